/*
 * Fails one allocation, or all from one on, in each step of a use of the public API. The step must
 * fail with -ENOMEM or make no difference. Under ASan a leak fails the test too.
 *
 * The linker routes the library's own calls through the __wrap_ functions. libyaml has no hooks.
 * RDT_SWEEP sets how many allocations of each step and allocator are tried.
 */
#include "rdmatriage.h"
#include "support.h"

#include <dirent.h>
#include <errno.h>
#include <jansson.h>
#include <sqlite3.h>
#include <stdlib.h>
#include <unistd.h>

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum allocator {
	OURS,
	SQLITE,
	PCRE2,
	JANSSON,
	ALLOCATORS
};
enum step {
	LOAD,
	SEAL,
	OPEN,
	FEED,
	FINISH,
	TEXT,
	JSON,
	SAVE,
	STEPS
};

static const char *const allocator_names[] = { "ours", "SQLite", "PCRE2", "jansson" };
static const char *const step_names[] = { "load",   "seal", "open", "feed",
	                                  "finish", "text", "json", "save" };
/* Each try of the first two steps loads all the rules. */
static const size_t default_tries[] = { 4, 4, 16, 24, 16, 8, 8, 8 };

static struct {
	bool armed, lasting, struck;
	enum allocator allocator;
	size_t nth; /* from 1; 0 only counts */
	size_t seen[ALLOCATORS];
} fault;

static bool fails(enum allocator allocator)
{
	if (!fault.armed)
		return false;
	bool due = ++fault.seen[allocator] == fault.nth && allocator == fault.allocator;

	fault.struck |= due;
	if (!due && !(fault.struck && fault.lasting))
		return false;
	errno = ENOMEM;
	return true;
}

void *__real_malloc(size_t bytes);
void *__real_calloc(size_t count, size_t bytes);
void *__real_realloc(void *memory, size_t bytes);
__typeof__(pcre2_compile_8) __real_pcre2_compile_8;
__typeof__(pcre2_match_context_create_8) __real_pcre2_match_context_create_8;
__typeof__(pcre2_match_data_create_8) __real_pcre2_match_data_create_8;

static sqlite3_mem_methods sqlite_memory;
static pcre2_general_context *regex_memory;
static pcre2_compile_context *regex_compiler;

/* So that every allocation can fail. */
bool rdt_heaps_keep_spares(void)
{
	return false;
}

void *__wrap_malloc(size_t bytes)
{
	return fails(OURS) ? NULL : __real_malloc(bytes);
}

void *__wrap_calloc(size_t count, size_t bytes)
{
	return fails(OURS) ? NULL : __real_calloc(count, bytes);
}

void *__wrap_realloc(void *memory, size_t bytes)
{
	return fails(OURS) ? NULL : __real_realloc(memory, bytes);
}

pcre2_code *__wrap_pcre2_compile_8(PCRE2_SPTR text, PCRE2_SIZE len, uint32_t options, int *error,
                                   PCRE2_SIZE *offset, pcre2_compile_context *context)
{
	return __real_pcre2_compile_8(text, len, options, error, offset,
	                              context ? context : regex_compiler);
}

pcre2_match_context *__wrap_pcre2_match_context_create_8(pcre2_general_context *context)
{
	return __real_pcre2_match_context_create_8(context ? context : regex_memory);
}

pcre2_match_data *__wrap_pcre2_match_data_create_8(uint32_t pairs, pcre2_general_context *context)
{
	return __real_pcre2_match_data_create_8(pairs, context ? context : regex_memory);
}

static void *regex_malloc(size_t bytes, void *unused)
{
	(void)unused;
	return fails(PCRE2) ? NULL : __real_malloc(bytes);
}

static void regex_free(void *memory, void *unused)
{
	(void)unused;
	free(memory);
}

static void *sqlite_malloc(int bytes)
{
	return fails(SQLITE) ? NULL : sqlite_memory.xMalloc(bytes);
}

static void *sqlite_realloc(void *memory, int bytes)
{
	return fails(SQLITE) ? NULL : sqlite_memory.xRealloc(memory, bytes);
}

static void *jansson_malloc(size_t bytes)
{
	return fails(JANSSON) ? NULL : __real_malloc(bytes);
}

static void hook_allocators(void)
{
	ck_assert_int_eq(sqlite3_config(SQLITE_CONFIG_GETMALLOC, &sqlite_memory), SQLITE_OK);
	sqlite3_mem_methods hooks = sqlite_memory;

	hooks.xMalloc = sqlite_malloc;
	hooks.xRealloc = sqlite_realloc;
	ck_assert_int_eq(sqlite3_config(SQLITE_CONFIG_MALLOC, &hooks), SQLITE_OK);
	json_set_alloc_funcs(jansson_malloc, free);
	regex_memory = pcre2_general_context_create(regex_malloc, regex_free, NULL);
	regex_compiler = pcre2_compile_context_create(regex_memory);
}

/* The handles of one use of the API, and what it wrote. */
struct use {
	struct rdt_rules *rules;
	struct rdt_analysis *analysis;
	char *output[STEPS];
};

static struct rdt_str logs[5];
static const char *folder, *database;
static bool user_rules;

static void prepare(void)
{
	const char *temporary = getenv("TMPDIR");

	hook_allocators();
	logs[0] = test_read_file(FIXTURES "/lab/nvme-lost-disconnect-p-6.12.log");
	logs[1] = test_read_file(FIXTURES "/made-up/hung-nfsd.log");
	logs[2] = test_read_file(FIXTURES "/made-up/qdma-descriptor-error.log");
	logs[3] = test_read_file(FIXTURES "/made-up/reconic-thread.log");
	logs[4] = RDT_STR("[1.000000] acme a0: ring 4 stalled\n[2.000000] acme a0: ring 4 stalled");
	folder = mkdtemp(rdt_format(test_heap, "%s/rdt-XXXXXX", temporary ? temporary : "/tmp"));
	ck_assert_ptr_nonnull(folder);
	database = rdt_format(test_heap, "%s/saved.db", folder);
}

static int feed(struct rdt_analysis *analysis)
{
	int code = 0;

	for (size_t i = 0; !code && i < RDT_COUNT(logs); i++) {
		const char name[] = { (char)('a' + i), 0 };
		size_t half = logs[i].len / 2;

		code = rdt_analysis_begin(analysis, name, name);
		if (!code)
			code = rdt_analysis_feed(analysis, logs[i].ptr, half);
		if (!code)
			code = rdt_analysis_feed(analysis, logs[i].ptr + half, logs[i].len - half);
	}
	return code;
}

static int report(struct use *use, enum step step)
{
	size_t len;

	free(use->output[step]);
	FILE *out = open_memstream(&use->output[step], &len);
	int code = rdt_analysis_report(use->analysis, step_names[step], out);

	fclose(out);
	return code;
}

static int take(struct use *use, enum step step)
{
	struct rdt_analysis_options options = { .size = sizeof(options), .rules = use->rules };

	switch (step) {
	case LOAD:
		use->rules = rdt_rules_new();
		return use->rules
		               ? rdt_rules_add_path(use->rules, FIXTURES "/made-up/user-rules.yaml")
		               : -ENOMEM;
	case SEAL: /* which the first analysis to use the rules does */
	case OPEN:
		rdt_analysis_close(use->analysis);
		return rdt_analysis_open(&options, &use->analysis);
	case FEED:
		return feed(use->analysis);
	case FINISH:
		return rdt_analysis_finish(use->analysis);
	case SAVE:
		return rdt_analysis_save(use->analysis, database);
	default:
		return report(use, step);
	}
}

static int add_row(void *text, int count, char **values, char **names)
{
	for (int i = 0; i < count; i++)
		rdt_buf_printf(text, "%s=%s\n", names[i], values[i] ? values[i] : "NULL");
	return 0;
}

/* Reads the saved database back and removes it. */
static char *saved_rows(void)
{
	struct rdt_buf text = { .heap = test_heap };
	sqlite3 *db;

	ck_assert_int_eq(sqlite3_open_v2(database, &db, SQLITE_OPEN_READONLY, NULL), SQLITE_OK);
	ck_assert_int_eq(sqlite3_exec(db,
	                              "SELECT name FROM sqlite_master; SELECT * FROM sources;"
	                              "SELECT * FROM events; SELECT * FROM endpoints;"
	                              "SELECT * FROM frames; SELECT * FROM registers;"
	                              "SELECT * FROM findings; SELECT * FROM incidents",
	                              add_row, &text, NULL),
	                 SQLITE_OK);
	sqlite3_close(db);
	ck_assert_int_eq(unlink(database), 0);
	char *rows = strdup(rdt_buf_cstr(&text));

	rdt_buf_free(&text);
	return rows;
}

static void take_steps(struct use *use, enum step from, enum step until, const char *what)
{
	for (enum step step = from; step < until; step++)
		ck_assert_msg(!take(use, step), "%s: then %s failed: %s", what, step_names[step],
		              rdt_analysis_error(use->analysis));
}

static void end_use(struct use *use, const struct use *model)
{
	rdt_analysis_close(use->analysis);
	if (!model || use->rules != model->rules)
		rdt_rules_free(use->rules);
	for (size_t i = 0; i < STEPS; i++)
		free(use->output[i]);
}

static void check_folder_is_empty(const char *what)
{
	DIR *listing = opendir(folder);

	ck_assert_ptr_nonnull(listing);
	for (const struct dirent *entry; (entry = readdir(listing));)
		ck_assert_msg(!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, ".."),
		              "%s: left %s", what, entry->d_name);
	closedir(listing);
}

static void check_refuses(struct use *use, enum step failed)
{
	if (failed == LOAD && use->rules)
		ck_assert_int_eq(take(use, SEAL), -ENOMEM);
	if (!use->analysis)
		return;
	for (enum step step = FEED; step < STEPS; step++)
		ck_assert_int_eq(take(use, step), -ENOMEM);
	ck_assert_ptr_null(rdt_analysis_finding(use->analysis, 0));
}

static void check_output(struct use *use, const struct use *model, enum step step, const char *what)
{
	if (step == SAVE)
		use->output[SAVE] = saved_rows();
	ck_assert_msg(!strcmp(use->output[step], model->output[step]), "%s: %s differs", what,
	              step_names[step]);
}

/* After a failed report or save, another is either right or refused. */
static void check_retries(struct use *use, const struct use *model, const char *what)
{
	for (enum step step = TEXT; step < STEPS; step++) {
		int code = take(use, step);

		if (code)
			ck_assert_msg(code == -ENOMEM, "%s: then %s", what,
			              rdt_analysis_error(use->analysis));
		else
			check_output(use, model, step, what);
	}
}

static void check_completes(struct use *use, const struct use *model, enum step done,
                            const char *what)
{
	take_steps(use, done + 1, STEPS, what);
	for (enum step step = TEXT; step < STEPS; step++)
		check_output(use, model, step, what);
}

/* Takes `step` under the fault that is set, and compares what comes of it with `model`. */
static void try_step(const struct use *model, enum step step)
{
	struct use use = { .rules = step > SEAL ? model->rules : NULL };
	const char *what =
		rdt_format(test_heap, "%s, allocation %zu (%s, %s)", step_names[step], fault.nth,
	                   allocator_names[fault.allocator], fault.lasting ? "lasting" : "once");

	take_steps(&use, step > SEAL ? OPEN : LOAD, step, what);
	memset(fault.seen, 0, sizeof(fault.seen));
	fault.struck = false;
	fault.armed = true;
	int code = take(&use, step);

	fault.armed = false;
	if (code) {
		const char *error = step == LOAD && use.rules ? rdt_rules_error(use.rules)
		                                              : rdt_analysis_error(use.analysis);

		ck_assert_msg(fault.struck && code == -ENOMEM && strstr(error, "memory"),
		              "%s: gave %d, %s", what, code, error);
		check_folder_is_empty(what);
	}
	if (code && step <= FINISH)
		check_refuses(&use, step);
	else if (code)
		check_retries(&use, model, what);
	else
		check_completes(&use, model, step, what);
	end_use(&use, model);
}

/* One try in each of so many equal stretches of the step's allocations. */
static void sweep(const struct use *model, enum step step, size_t count, uint64_t *seed)
{
	const char *wanted = getenv("RDT_SWEEP");
	size_t tries = wanted ? strtoul(wanted, NULL, 10) : default_tries[step];

	tries = tries < count ? tries : count;
	for (size_t i = 0; i < tries; i++) {
		size_t first = i * count / tries;

		fault.nth = 1 + first + test_random(seed) % ((i + 1) * count / tries - first);
		for (int lasting = 0; lasting < 2; lasting++) {
			fault.lasting = lasting;
			try_step(model, step);
		}
	}
}

static void sweep_step(enum step step)
{
	struct use model = { 0 };
	size_t counts[ALLOCATORS];
	uint64_t seed = 1;

	prepare();
	take_steps(&model, LOAD, STEPS, "no failure");
	model.output[SAVE] = saved_rows();
	ck_assert(!user_rules || strstr(model.output[JSON], "acme.ring-stall"));
	ck_assert(!user_rules || strstr(model.output[JSON], "acme.busy-controller"));
	ck_assert(strstr(model.output[SAVE], "\nreliable=") &&
	          strstr(model.output[SAVE], "\nvalue_hex="));
	try_step(&model, step);
	memcpy(counts, fault.seen, sizeof(counts));
	ck_assert_uint_gt(counts[OURS], 0);
	for (fault.allocator = OURS; fault.allocator < ALLOCATORS; fault.allocator++)
		sweep(&model, step, counts[fault.allocator], &seed);
	end_use(&model, NULL);
	ck_assert_int_eq(sqlite3_memory_used(), 0);
	ck_assert_int_eq(rmdir(folder), 0);
}

START_TEST(a_step_fails_cleanly_or_makes_no_difference)
{
	user_rules = true;
	sweep_step((enum step)_i);
}
END_TEST

/* With no SQL rule, it is the first report or save that builds the views and indexes. */
START_TEST(so_does_one_that_completes_the_model)
{
	sweep_step(_i ? SAVE : TEXT);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("allocation");
	TCase *tests = test_case(suite, "sweep");

	tcase_add_loop_test(tests, a_step_fails_cleanly_or_makes_no_difference, 0, STEPS);
	tcase_add_loop_test(tests, so_does_one_that_completes_the_model, 0, 2);
	return suite;
}
