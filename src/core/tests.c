#include "core/tests.h"

enum {
	MAX_NESTING = 8,
	MAX_NAME_BYTES = 256,
	MAX_CHANGES = 8192, /* how far back the start of a hang can be placed */
};

#define BEFORE_VARIANT " ["

const char *const rdt_test_status_names[] = { "", "pass", "fail", "not run", "unfinished", NULL };

struct level {
	const char *harness;
	struct rdt_test *test;
	int64_t from_us;
};

/* The moment at which the innermost test changed. */
struct change {
	int64_t time_us;
	const char *name;
};

struct scope_tests {
	struct level levels[MAX_NESTING];
	size_t depth;
	RDT_VEC(struct change) changes;
};

static struct rdt_str key_of(struct rdt_buf *key, const char *host, struct rdt_str name)
{
	key->len = 0;
	rdt_buf_puts(key, host);
	rdt_buf_putc(key, '\0');
	rdt_buf_add(key, name);
	return rdt_buf_str(key);
}

const struct rdt_test *rdt_tests_find(const struct rdt_tests *tests, struct rdt_buf *scratch,
                                      const char *host, const char *name)
{
	return name ? rdt_map_get(&tests->by_key, key_of(scratch, host, rdt_str_of(name))) : NULL;
}

void rdt_tests_add(struct rdt_tests *tests, struct rdt_test *test)
{
	struct rdt_buf key = { .heap = tests->heap };

	rdt_map_put(&tests->by_key, key_of(&key, test->host, rdt_str_of(test->name)), test);
	rdt_vec_push(tests->heap, tests, test);
	tests->recorded += test->outcome.status != RDT_TEST_UNRECORDED;
	rdt_buf_free(&key);
}

struct rdt_test *rdt_tests_get(struct rdt_tests *tests, const char *host, struct rdt_str name,
                               const struct rdt_place *at)
{
	struct rdt_buf key = { .heap = tests->heap };
	struct rdt_test *test = rdt_map_get(&tests->by_key, key_of(&key, host, name));

	if (!test && tests->count >= RDT_MAX_TESTS) {
		name = RDT_STR("(others)");
		test = rdt_map_get(&tests->by_key, key_of(&key, host, name));
		RDT_NOTE(tests->notes, RDT_NOTE_TOO_MANY_TESTS, .limit = RDT_MAX_TESTS);
	}
	if (!test) {
		test = RDT_NEW(tests->heap, struct rdt_test);
		*test = (struct rdt_test){ rdt_strdup(tests->heap, name), host, *at,
			                   .index = tests->count };
		rdt_tests_add(tests, test);
	}
	rdt_buf_free(&key);
	return test;
}

void rdt_tests_set_outcome(struct rdt_tests *tests, struct rdt_test *test,
                           const struct rdt_test_outcome *outcome)
{
	static const int ranks[RDT_TEST_STATUSES] = { [RDT_TEST_NOT_RUN] = 1,
		                                      [RDT_TEST_PASSED] = 2,
		                                      [RDT_TEST_UNFINISHED] = 3,
		                                      [RDT_TEST_FAILED] = 4 };
	struct rdt_heap *heap = tests->heap;

	if (ranks[outcome->status] <= ranks[test->outcome.status])
		return;
	tests->recorded += !test->outcome.status;
	test->outcome = (struct rdt_test_outcome){ outcome->status,
		                                   rdt_text_copy(heap, outcome->harness),
		                                   rdt_text_copy(heap, outcome->reason),
		                                   rdt_text_copy(heap, outcome->kernel),
		                                   rdt_text_copy(heap, outcome->variant),
		                                   rdt_text_copy(heap, outcome->file),
		                                   outcome->by_log };
}

static struct rdt_str run_key(struct rdt_buf *key, const char *host, struct rdt_str name,
                              struct rdt_str began)
{
	(void)key_of(key, host, name);
	rdt_buf_putc(key, '\0');
	rdt_buf_add(key, began);
	return rdt_buf_str(key);
}

struct rdt_test *rdt_tests_record(struct rdt_tests *tests, const char *host, const char *name,
                                  bool has_variants, const char *began,
                                  const struct rdt_test_outcome *outcome)
{
	struct rdt_buf text = { .heap = tests->heap };

	rdt_buf_puts(&text, name);
	if (has_variants && outcome->variant)
		rdt_buf_printf(&text, BEFORE_VARIANT "%s]", outcome->variant);
	struct rdt_test *test = rdt_tests_get(tests, host, rdt_buf_str(&text),
	                                      &(struct rdt_place){ .time_us = RDT_UNKNOWN });

	test->runs += outcome->status != RDT_TEST_NOT_RUN;
	rdt_tests_set_outcome(tests, test, outcome);
	if (*began && outcome->status != RDT_TEST_NOT_RUN)
		rdt_map_put(&tests->by_key,
		            run_key(&text, host, rdt_str_of(name), rdt_str_of(began)), test);
	rdt_buf_free(&text);
	return test;
}

struct rdt_test *rdt_tests_find_run(const struct rdt_tests *tests, const char *host,
                                    struct rdt_str name, struct rdt_str began)
{
	struct rdt_buf key = { .heap = tests->heap };
	struct rdt_test *test = rdt_map_get(&tests->by_key, run_key(&key, host, name, began));

	rdt_buf_free(&key);
	return test;
}

struct rdt_str rdt_test_without_variant(const char *name)
{
	struct rdt_str text = rdt_str_of(name);
	const char *variant = strstr(text.ptr, BEFORE_VARIANT);

	/* Only a results folder's tests have variants, and their names are GROUP/NNN. */
	if (variant && rdt_glob("*/???*]", text) && variant == strchr(text.ptr, ' '))
		text.len = (size_t)(variant - text.ptr);
	return text;
}

static void leave(struct scope_tests *state, const char *harness, int64_t now_us)
{
	size_t depth = 0;

	while (harness && depth < state->depth && strcmp(state->levels[depth].harness, harness))
		depth++;
	while (state->depth > depth) {
		const struct level *level = &state->levels[--state->depth];

		if (level->from_us != RDT_UNKNOWN && now_us > level->from_us &&
		    !level->test->outcome.status)
			level->test->duration_us += now_us - level->from_us;
	}
}

static void record_change(struct rdt_scope *scope, struct scope_tests *state)
{
	scope->test = state->depth ? state->levels[state->depth - 1].test->name : NULL;
	if (scope->now_us == RDT_UNKNOWN)
		return;
	/* Drop changes that are not before this one, so that the list stays in order of time. */
	while (state->changes.count &&
	       state->changes.at[state->changes.count - 1].time_us >= scope->now_us)
		state->changes.count--;
	if (state->changes.count == MAX_CHANGES) {
		state->changes.count = MAX_CHANGES / 2;
		memcpy(state->changes.at, state->changes.at + MAX_CHANGES / 2,
		       MAX_CHANGES / 2 * sizeof(struct change));
	}
	rdt_vec_push(scope->heap, &state->changes, (struct change){ scope->now_us, scope->test });
}

void rdt_tests_enter(struct rdt_scope *scope, const char *harness, struct rdt_test *test)
{
	if (!scope->slots[RDT_SLOT_TESTS])
		scope->slots[RDT_SLOT_TESTS] = RDT_NEW(scope->heap, struct scope_tests);
	struct scope_tests *state = scope->slots[RDT_SLOT_TESTS];

	leave(state, harness, scope->now_us);
	if (state->depth == MAX_NESTING)
		leave(state, state->levels[MAX_NESTING - 1].harness, scope->now_us);
	state->levels[state->depth++] = (struct level){ harness, test, scope->now_us };
	test->runs += !test->outcome.status;
	record_change(scope, state);
}

void rdt_tests_begin(struct rdt_tests *tests, struct rdt_scope *scope, const char *harness,
                     struct rdt_str name, const struct rdt_place *at)
{
	name = rdt_str_trim(name);
	if (!name.len)
		return;
	if (name.len > MAX_NAME_BYTES)
		name = rdt_str_trim((struct rdt_str){ name.ptr, MAX_NAME_BYTES });
	rdt_tests_enter(scope, harness, rdt_tests_get(tests, scope->host, name, at));
}

void rdt_tests_end(struct rdt_scope *scope, const char *harness)
{
	struct scope_tests *state = scope->slots[RDT_SLOT_TESTS];

	if (!state)
		return;
	leave(state, harness, scope->now_us);
	record_change(scope, state);
}

const char *rdt_test_at(const struct rdt_scope *scope, int64_t time_us)
{
	const struct scope_tests *state = scope->slots[RDT_SLOT_TESTS];
	size_t low = 0;

	for (size_t high = state ? state->changes.count : 0; low < high;) {
		size_t middle = low + (high - low) / 2;

		if (state->changes.at[middle].time_us <= time_us)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? state->changes.at[low - 1].name : NULL;
}
