#include "rules/match/regex.h"

#include "rules/match/meter.h"

#include <errno.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/*
 * PCRE2's own count starts again at each byte where a match may begin, and leaves out the bytes
 * that a repeat passes. So it bounds only a quick try on a short subject, and all else is metered.
 */
#define QUICK_BYTES 512
#define QUICK_STEPS 4096
#define STEPS_PER_BYTE 256
/* PCRE2 also counts each alternative that it tries between two checkpoints. */
#define PCRE2_STEPS_PER_STEP 4
#define FIRST_STACK_KIB 32
#define MAX_STACK_KIB 32768
/* The interpreter's frames are far larger than those of compiled code. */
#define MAX_HEAP_KIB 262144
#define ERROR_BYTES 256

struct rdt_regex_runner {
	struct rdt_heap *heap;
	pcre2_match_context *quick;
	pcre2_match_context *metered; /* this and the next two are made when first needed */
	pcre2_jit_stack *stack;
	struct rdt_meter *meter;
	pcre2_match_data *data;    /* big enough for every regex compiled so far */
	const PCRE2_SIZE *offsets; /* in `data` */
};

/* Groups of one name are next to each other, and share the pointer to it. */
struct group {
	const char *name;
	size_t number;
};

/* Backwards, so that the first of a name to take part in a match wins. */
struct groups {
	struct group *at;
	size_t count, room;
};

struct program {
	pcre2_code *code;
	bool jit, jit_tried;
};

struct rdt_regex {
	struct rdt_regex_runner *runner;
	const char *text;
	struct program plain;
	struct program metered;                    /* with callouts; compiled when first needed */
	const struct rdt_checkpoints *checkpoints; /* NULL if the callouts are PCRE2's own */
	struct groups groups;
	uint8_t first_bytes[32]; /* a bit for each byte that a matching subject can begin with */
};

static void free_runner(void *object)
{
	struct rdt_regex_runner *runner = object;

	pcre2_match_data_free(runner->data);
	pcre2_match_context_free(runner->quick);
	pcre2_match_context_free(runner->metered);
	pcre2_jit_stack_free(runner->stack);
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
	runner->quick = pcre2_match_context_create(NULL);
	if (!runner->quick)
		rdt_raise_nomem(heap);
	pcre2_set_match_limit(runner->quick, QUICK_STEPS);
	pcre2_set_heap_limit(runner->quick, MAX_HEAP_KIB);
	return runner;
}

/* Logs are bytes, often not valid UTF-8, so no pattern may switch UTF mode on. */
static pcre2_code *compile(struct rdt_heap *heap, const char *text, uint32_t options,
                           const char **problem)
{
	int error;
	PCRE2_SIZE offset;
	pcre2_code *code =
		pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED,
	                      options | PCRE2_DUPNAMES | PCRE2_NEVER_UTF, &error, &offset, NULL);

	if (code)
		return code;
	if (error == PCRE2_ERROR_HEAP_FAILED)
		rdt_raise_nomem(heap);
	PCRE2_UCHAR message[ERROR_BYTES] = "";

	pcre2_get_error_message(error, message, sizeof(message));
	*problem = rdt_format(heap, "%s at offset %zu", (const char *)message, offset);
	return NULL;
}

/* PCRE2's table is sorted by name. A row has the group's number in two bytes, and then its name. */
static struct groups list_groups(struct rdt_heap *heap, const pcre2_code *code)
{
	struct groups groups = { 0 };
	PCRE2_SPTR table = NULL;
	uint32_t rows = 0, row_bytes = 0;
	const char *name = "";

	pcre2_pattern_info(code, PCRE2_INFO_NAMETABLE, (void *)&table);
	pcre2_pattern_info(code, PCRE2_INFO_NAMECOUNT, &rows);
	pcre2_pattern_info(code, PCRE2_INFO_NAMEENTRYSIZE, &row_bytes);
	while (rows--) {
		PCRE2_SPTR row = table + (size_t)rows * row_bytes;

		if (strcmp(name, (const char *)row + 2) != 0)
			name = (const char *)row + 2;
		rdt_vec_push(heap, &groups, (struct group){ name, (size_t)row[0] << 8 | row[1] });
	}
	return groups;
}

const char *rdt_regex_check(struct rdt_heap *heap, const char *regex, struct rdt_names *groups)
{
	const char *problem = NULL;
	pcre2_code *code = compile(heap, regex, 0, &problem);

	if (!code)
		return problem;

	struct rdt_cleanup *cleanup = rdt_defer(heap, free_code, code);
	struct groups all = list_groups(heap, code);

	for (size_t i = all.count; groups && i--;)
		if (!i || all.at[i].name != all.at[i - 1].name)
			rdt_vec_push(heap, groups, rdt_text_copy(heap, all.at[i].name));
	rdt_free(all.at);
	rdt_release(cleanup);
	return NULL;
}

struct rdt_names rdt_regex_groups(struct rdt_heap *heap, const struct rdt_node *node,
                                  const char *regex)
{
	struct rdt_names groups = { 0 };
	const char *problem = rdt_regex_check(heap, regex, &groups);

	if (problem)
		rdt_node_fail(heap, node, "bad pattern: %s", problem);
	return groups;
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

	pcre2_pattern_info(regex->plain.code, PCRE2_INFO_ALLOPTIONS, &options);
	pcre2_pattern_info(regex->plain.code, PCRE2_INFO_FIRSTCODETYPE, &type);
	pcre2_pattern_info(regex->plain.code, PCRE2_INFO_FIRSTCODEUNIT, &byte);
	pcre2_pattern_info(regex->plain.code, PCRE2_INFO_FIRSTBITMAP, (void *)&bitmap);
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

/* Its code is NULL if there is a problem. */
static struct program build(struct rdt_heap *heap, const char *text, uint32_t options,
                            const char **problem)
{
	pcre2_code *code = compile(heap, text, options, problem);

	if (code)
		rdt_defer(heap, free_code, code);
	return (struct program){ .code = code };
}

/* This costs four times what compiling does, so it waits until the regex is first run. */
static bool compile_to_machine_code(struct program *program)
{
	size_t jit_bytes = 0;

	/* JIT is missing on some CPUs, and refused where memory may not be made executable. */
	if (!program->jit_tried && !pcre2_jit_compile(program->code, PCRE2_JIT_COMPLETE)) {
		pcre2_pattern_info(program->code, PCRE2_INFO_JITSIZE, &jit_bytes);
		program->jit = jit_bytes > 0;
	}
	program->jit_tried = true;
	return program->jit;
}

struct rdt_regex *rdt_regex_compile(struct rdt_regex_runner *runner, const char *text)
{
	struct rdt_regex *regex = RDT_NEW(runner->heap, struct rdt_regex);
	const char *problem = NULL;

	regex->runner = runner;
	regex->text = text;
	regex->plain = build(runner->heap, text, 0, &problem);
	if (!regex->plain.code)
		rdt_raise(runner->heap, -EINVAL, "bad regular expression '%s': %s", text, problem);
	reserve_captures(runner, regex->plain.code);
	regex->groups = list_groups(runner->heap, regex->plain.code);
	find_first_bytes(regex);
	return regex;
}

static inline int execute(struct program *program, struct rdt_str subject, pcre2_match_data *data,
                          pcre2_match_context *context)
{
	if (program->jit || compile_to_machine_code(program))
		return pcre2_jit_match(program->code, (PCRE2_SPTR)subject.ptr, subject.len, 0, 0,
		                       data, context);
	return pcre2_match(program->code, (PCRE2_SPTR)subject.ptr, subject.len, 0, PCRE2_NO_JIT,
	                   data, context);
}

static int on_callout(pcre2_callout_block *block, void *meter)
{
	static const int results[] = { [RDT_METER_GO_ON] = 0,
		                       [RDT_METER_BACKTRACK] = 1,
		                       [RDT_METER_STOP] = PCRE2_ERROR_CALLOUT };

	return results[rdt_meter_pass(meter, block->callout_number, block->current_position)];
}

static void prepare_runner(struct rdt_regex_runner *runner, bool jit)
{
	if (!runner->metered) {
		runner->meter = rdt_meter_new(runner->heap);
		runner->metered = pcre2_match_context_copy(runner->quick);
		if (!runner->metered)
			rdt_raise_nomem(runner->heap);
		pcre2_set_callout(runner->metered, on_callout, runner->meter);
	}
	if (jit && !runner->stack) {
		runner->stack = pcre2_jit_stack_create((size_t)FIRST_STACK_KIB << 10,
		                                       (size_t)MAX_STACK_KIB << 10, NULL);
		if (!runner->stack)
			rdt_raise_nomem(runner->heap);
		pcre2_jit_stack_assign(runner->metered, NULL, runner->stack);
	}
}

/* Callouts can make a regex too large to compile, and then PCRE2's count is all that is left. */
static void build_metered(struct rdt_regex *regex)
{
	struct rdt_heap *heap = regex->runner->heap;
	const char *problem = NULL;

	regex->checkpoints = rdt_checkpoints_insert(heap, regex->text);
	if (regex->checkpoints)
		regex->metered = build(heap, regex->checkpoints->regex, 0, &problem);
	if (regex->metered.code)
		return;
	regex->checkpoints = NULL;
	regex->metered = build(heap, regex->text, PCRE2_AUTO_CALLOUT, &problem);
	if (!regex->metered.code)
		regex->metered = regex->plain;
}

__attribute__((noinline)) static int execute_metered(struct rdt_regex *regex,
                                                     struct rdt_str subject)
{
	struct rdt_regex_runner *runner = regex->runner;
	size_t steps = (subject.len + QUICK_BYTES) * STEPS_PER_BYTE;

	if (!regex->metered.code)
		build_metered(regex);
	prepare_runner(runner, compile_to_machine_code(&regex->metered));
	rdt_meter_start(runner->meter, regex->checkpoints, subject.len, steps);
	pcre2_set_match_limit(
		runner->metered,
		(uint32_t)RDT_MIN((uint64_t)steps * PCRE2_STEPS_PER_STEP, UINT32_MAX));
	return execute(&regex->metered, subject, runner->data, runner->metered);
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

struct rdt_str rdt_regex_matched(const struct rdt_regex *regex, struct rdt_str subject)
{
	const PCRE2_SIZE *offsets = regex->runner->offsets;

	/* With \K a match can end before it starts. */
	return (struct rdt_str){ subject.ptr + offsets[0],
		                 offsets[1] > offsets[0] ? offsets[1] - offsets[0] : 0 };
}

const uint8_t *rdt_regex_first_bytes(const struct rdt_regex *regex)
{
	return regex->first_bytes;
}

enum rdt_regex_answer rdt_regex_match(struct rdt_regex *regex, struct rdt_str subject,
                                      struct rdt_heap *heap, struct rdt_fields *fields)
{
	struct rdt_regex_runner *runner = regex->runner;
	int pairs = subject.len <= QUICK_BYTES
	                    ? execute(&regex->plain, subject, runner->data, runner->quick)
	                    : PCRE2_ERROR_MATCHLIMIT;

	if (pairs < 0 && pairs != PCRE2_ERROR_NOMATCH)
		pairs = execute_metered(regex, subject);
	if (pairs == PCRE2_ERROR_NOMATCH)
		return RDT_REGEX_NO_MATCH;
	if (pairs == PCRE2_ERROR_NOMEMORY)
		rdt_raise_nomem(runner->heap);
	if (pairs < 0)
		return RDT_REGEX_GAVE_UP;
	if (fields)
		take_groups(regex, subject.ptr, (size_t)pairs, heap, fields);
	return RDT_REGEX_MATCH;
}

enum rdt_regex_answer rdt_regex_match_start(struct rdt_regex *regex, struct rdt_str start)
{
	int pairs = pcre2_match(regex->plain.code, (PCRE2_SPTR)start.ptr, start.len, 0,
	                        PCRE2_PARTIAL_HARD | PCRE2_NO_JIT, regex->runner->data,
	                        regex->runner->quick);

	if (pairs == PCRE2_ERROR_NOMATCH)
		return RDT_REGEX_NO_MATCH;
	return pairs < 0 ? RDT_REGEX_GAVE_UP : RDT_REGEX_MATCH;
}
