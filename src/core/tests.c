#include "core/tests.h"

enum {
	MAX_NESTING = 8,
	MAX_NAME_BYTES = 256,
	MAX_CHANGES = 8192, /* how far back the start of a hang can be placed */
};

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
		*test = (struct rdt_test){
			rdt_strdup(tests->heap, name), host, *at, tests->count, 0, 0
		};
		rdt_tests_add(tests, test);
	}
	rdt_buf_free(&key);
	return test;
}

static void leave(struct scope_tests *state, const char *harness, int64_t now_us)
{
	size_t depth = 0;

	while (harness && depth < state->depth && strcmp(state->levels[depth].harness, harness))
		depth++;
	while (state->depth > depth) {
		const struct level *level = &state->levels[--state->depth];

		if (level->from_us != RDT_UNKNOWN && now_us > level->from_us)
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

void rdt_tests_begin(struct rdt_tests *tests, struct rdt_scope *scope, const char *harness,
                     struct rdt_str name, const struct rdt_place *at)
{
	name = rdt_str_trim(name);
	if (!name.len)
		return;
	if (name.len > MAX_NAME_BYTES)
		name = rdt_str_trim((struct rdt_str){ name.ptr, MAX_NAME_BYTES });
	if (!scope->slots[RDT_SLOT_TESTS])
		scope->slots[RDT_SLOT_TESTS] = RDT_NEW(scope->heap, struct scope_tests);
	struct scope_tests *state = scope->slots[RDT_SLOT_TESTS];
	struct rdt_test *test = rdt_tests_get(tests, scope->host, name, at);

	leave(state, harness, scope->now_us);
	if (state->depth == MAX_NESTING)
		leave(state, state->levels[MAX_NESTING - 1].harness, scope->now_us);
	state->levels[state->depth++] = (struct level){ harness, test, scope->now_us };
	test->runs++;
	record_change(scope, state);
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
