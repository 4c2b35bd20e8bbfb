#include "match/regex.h"

#include "match/matcher.h"

#include <errno.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define MAX_STEPS 10000000
#define MAX_BACKTRACK_KIB 32768
#define ERROR_BYTES 256

struct rdt_regex_runner {
	struct rdt_heap *heap;
	pcre2_match_context *limits;
	pcre2_match_data *data;    /* big enough for every regex compiled so far */
	const PCRE2_SIZE *offsets; /* in `data` */
};

/* PCRE2's table of named groups, sorted by name. */
struct group_table {
	PCRE2_SPTR rows;
	uint32_t count, row_bytes;
};

/* Groups of one name are next to each other, and share the pointer to it. */
struct group {
	const char *name;
	size_t number;
};

struct rdt_regex {
	struct rdt_regex_runner *runner;
	const char *text;
	pcre2_code *code;
	bool jit;
	RDT_VEC(struct group) groups; /* backwards, so that the first of a name to take part wins */
	uint8_t first_bytes[32]; /* a bit for each byte that a matching subject can begin with */
};

static void free_runner(void *object)
{
	struct rdt_regex_runner *runner = object;

	pcre2_match_data_free(runner->data);
	pcre2_match_context_free(runner->limits);
}

static void free_code(void *code)
{
	pcre2_code_free(code);
}

struct rdt_regex_runner *rdt_regex_runner_new(struct rdt_heap *heap)
{
	struct rdt_regex_runner *runner = RDT_NEW(heap, struct rdt_regex_runner);

	runner->heap = heap;
	rdt_defer(heap, free_runner, runner);
	runner->limits = pcre2_match_context_create(NULL);
	if (!runner->limits)
		rdt_raise_nomem(heap);
	pcre2_set_match_limit(runner->limits, MAX_STEPS);
	pcre2_set_heap_limit(runner->limits, MAX_BACKTRACK_KIB);
	return runner;
}

static const char *describe(struct rdt_heap *heap, int error)
{
	PCRE2_UCHAR text[ERROR_BYTES] = "";

	pcre2_get_error_message(error, text, sizeof(text));
	return rdt_strdup(heap, rdt_str_of((const char *)text));
}

/* Logs are bytes, often not valid UTF-8, so no pattern may switch UTF mode on. */
static pcre2_code *compile(struct rdt_heap *heap, const char *text, const char **problem)
{
	int error;
	PCRE2_SIZE offset;
	pcre2_code *code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
	                                 PCRE2_DUPNAMES | PCRE2_NEVER_UTF, &error, &offset, NULL);

	if (code)
		return code;
	if (error == PCRE2_ERROR_HEAP_FAILED)
		rdt_raise_nomem(heap);
	*problem = rdt_format(heap, "%s at offset %zu", describe(heap, error), offset);
	return NULL;
}

static struct group_table group_table(const pcre2_code *code)
{
	struct group_table table = { 0 };

	pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, (void *)&table.rows);
	pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &table.count);
	pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &table.row_bytes);
	return table;
}

static const char *group_name(const struct group_table *table, size_t row)
{
	return (const char *)table->rows + row * table->row_bytes + 2;
}

static size_t group_number(const struct group_table *table, size_t row)
{
	PCRE2_SPTR bytes = table->rows + row * table->row_bytes;

	return (size_t)bytes[0] << 8 | bytes[1];
}

const char *rdt_regex_check(struct rdt_heap *heap, const char *regex, struct rdt_names *groups)
{
	const char *problem = NULL;
	pcre2_code *code = compile(heap, regex, &problem);

	if (!code)
		return problem;

	struct rdt_cleanup *cleanup = rdt_defer(heap, free_code, code);
	struct group_table table = group_table(code);

	for (size_t row = 0; groups && row < table.count; row++) {
		const char *name = group_name(&table, row);

		if (!row || strcmp(name, group_name(&table, row - 1)) != 0)
			rdt_vec_push(heap, groups, rdt_strdup(heap, rdt_str_of(name)));
	}
	rdt_release(cleanup);
	return NULL;
}

static void reserve_captures(struct rdt_regex_runner *runner, const pcre2_code *code)
{
	uint32_t captures = 0;

	pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &captures);
	if (runner->data && captures < pcre2_get_ovector_count(runner->data))
		return;

	pcre2_match_data *data = pcre2_match_data_create(captures + 1, NULL);

	if (!data)
		rdt_raise_nomem(runner->heap);
	pcre2_match_data_free(runner->data);
	runner->data = data;
	runner->offsets = pcre2_get_ovector_pointer(data);
}

static void find_first_bytes(struct rdt_regex *regex)
{
	const uint8_t *bitmap = NULL;
	uint32_t options = 0, type = 0, byte = 0;

	pcre2_pattern_info(regex->code, PCRE2_INFO_ALLOPTIONS, &options);
	pcre2_pattern_info(regex->code, PCRE2_INFO_FIRSTCODETYPE, &type);
	pcre2_pattern_info(regex->code, PCRE2_INFO_FIRSTCODEUNIT, &byte);
	pcre2_pattern_info(regex->code, PCRE2_INFO_FIRSTBITMAP, (void *)&bitmap);
	bool anchored = options & PCRE2_ANCHORED;

	if (anchored && type == 1) {
		/* PCRE2 does not tell whether case counts. */
		regex->first_bytes[byte / 8] |= (uint8_t)(1U << byte % 8);
		regex->first_bytes[(byte ^ 0x20) / 8] |= (uint8_t)(1U << byte % 8);
	} else if (anchored && bitmap) {
		memcpy(regex->first_bytes, bitmap, sizeof(regex->first_bytes));
	} else {
		memset(regex->first_bytes, 0xff, sizeof(regex->first_bytes));
	}
}

static void list_groups(struct rdt_regex *regex)
{
	struct group_table table = group_table(regex->code);
	const char *name = "";

	for (size_t row = table.count; row--;) {
		if (strcmp(name, group_name(&table, row)) != 0)
			name = group_name(&table, row);
		rdt_vec_push(regex->runner->heap, &regex->groups,
		             (struct group){ name, group_number(&table, row) });
	}
}

struct rdt_regex *rdt_regex_compile(struct rdt_regex_runner *runner, const char *text)
{
	struct rdt_regex *regex = RDT_NEW(runner->heap, struct rdt_regex);
	const char *problem = NULL;
	size_t jit_bytes = 0;

	regex->runner = runner;
	regex->text = text;
	regex->code = compile(runner->heap, text, &problem);
	if (!regex->code)
		rdt_raise(runner->heap, -EINVAL, "bad regular expression '%s': %s", text, problem);
	rdt_defer(runner->heap, free_code, regex->code);
	reserve_captures(runner, regex->code);
	list_groups(regex);
	find_first_bytes(regex);
	/* JIT is missing on some CPUs, and refused where memory may not be made executable. */
	if (!pcre2_jit_compile(regex->code, PCRE2_JIT_COMPLETE))
		pcre2_pattern_info(regex->code, PCRE2_INFO_JITSIZE, &jit_bytes);
	regex->jit = jit_bytes > 0;
	return regex;
}

static int execute(const struct rdt_regex *regex, struct rdt_str subject)
{
	const struct rdt_regex_runner *runner = regex->runner;

	if (regex->jit) {
		int result = pcre2_jit_match(regex->code, (PCRE2_SPTR)subject.ptr, subject.len, 0,
		                             0, runner->data, runner->limits);

		/* The interpreter backtracks on the heap, which has more room. */
		if (result != PCRE2_ERROR_JIT_STACKLIMIT)
			return result;
	}
	return pcre2_match(regex->code, (PCRE2_SPTR)subject.ptr, subject.len, 0, PCRE2_NO_JIT,
	                   runner->data, runner->limits);
}

static _Noreturn void fail(const struct rdt_regex *regex, struct rdt_str subject, int error)
{
	struct rdt_heap *heap = regex->runner->heap;

	if (error == PCRE2_ERROR_NOMEMORY)
		rdt_raise_nomem(heap);
	rdt_raise(heap, -E2BIG,
	          "the regular expression '%.600s' is too costly on a message of %zu bytes "
	          "(%s); anchor it, or take out nested repeats",
	          regex->text, subject.len, describe(heap, error));
}

static void take_groups(const struct rdt_regex *regex, const char *subject, size_t pairs,
                        struct rdt_heap *heap, struct rdt_fields *fields)
{
	const PCRE2_SIZE *offsets = regex->runner->offsets;
	const char *last = NULL;
	size_t count = 0;

	while (fields->room < regex->groups.count)
		fields->at = rdt_vec_grow(heap, fields->at, &fields->room, sizeof(*fields->at));
	for (size_t i = 0; i < regex->groups.count; i++) {
		struct group group = regex->groups.at[i];
		size_t start = offsets[2 * group.number];

		if (group.number >= pairs || start == PCRE2_UNSET)
			continue;
		count += group.name != last;
		fields->at[count - 1].name = last = group.name;
		fields->at[count - 1].value = rdt_text(
			(struct rdt_str){ subject + start, offsets[2 * group.number + 1] - start });
	}
	fields->count = count;
}

const uint8_t *rdt_regex_first_bytes(const struct rdt_regex *regex)
{
	return regex->first_bytes;
}

bool rdt_regex_match(const struct rdt_regex *regex, struct rdt_str subject, struct rdt_heap *heap,
                     struct rdt_fields *fields)
{
	int pairs = execute(regex, subject);

	if (pairs == PCRE2_ERROR_NOMATCH)
		return false;
	if (pairs < 0)
		fail(regex, subject, pairs);
	if (fields)
		take_groups(regex, subject.ptr, (size_t)pairs, heap, fields);
	return true;
}
