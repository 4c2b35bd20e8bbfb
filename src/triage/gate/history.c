#include "triage/gate/history.h"

#include "core/tests.h"
#include "triage/gate/saved_report.h"
#include "util/map.h"

#include <errno.h>
#include <glob.h>
#include <sys/stat.h>

#define REMEDY "save each run with '--report json=FILE'"

const char *const rdt_trend_names[] = { "new", "flaky", "always", "gone" };

/* Of the last item that has one, and that is of the finding's boot if there is a finding. */
static const char *kernel_in(struct rdt_past *past, const json_t *list, const json_t *finding)
{
	for (size_t i = json_array_size(list); i--;) {
		const json_t *item = json_array_get(list, i);

		if (rdt_saved_text(item, "kernel").len &&
		    (!finding ||
		     (json_equal(json_object_get(item, "host"), json_object_get(finding, "host")) &&
		      json_equal(json_object_get(item, "boot"), json_object_get(finding, "boot")))))
			return rdt_strdup(past->heap, rdt_saved_text(item, "kernel"));
	}
	return NULL;
}

static void add_name(struct rdt_heap *heap, struct rdt_names *names, struct rdt_str name)
{
	rdt_vec_each(known, names)
		if (rdt_str_is(name, *known))
			return;
	if (name.len)
		rdt_vec_push(heap, names, rdt_strdup(heap, name));
}

static void add_finding(struct rdt_past *past, const json_t *report, struct rdt_saved_finding saved)
{
	struct rdt_past_fault *fault = RDT_MAP_ENTRY(
		&past->by_fingerprint, RDT_BYTES(saved.fingerprint), struct rdt_past_fault);
	struct rdt_str test = rdt_test_without_variant(rdt_saved_text(saved.json, "test").ptr);
	size_t run = past->runs.count - 1;

	if (!fault->sightings.count) {
		fault->fingerprint = saved.fingerprint;
		rdt_vec_push(past->heap, &past->faults, fault);
	}
	if (!fault->sightings.count || fault->sightings.at[fault->sightings.count - 1].run != run) {
		const char *kernel = kernel_in(past, json_object_get(report, "boots"), saved.json);

		rdt_vec_push(past->heap, &fault->sightings,
		             (struct rdt_sighting){
				     run, .kernel = kernel ? kernel : past->runs.at[run].kernel });
		fault->rule = rdt_strdup(past->heap, rdt_saved_text(saved.json, "rule"));
		fault->title = rdt_strdup(past->heap, rdt_saved_text(saved.json, "title"));
	}
	fault->sightings.at[fault->sightings.count - 1].count += saved.count;
	fault->count += saved.count;
	fault->outside_tests |= !test.len;
	fault->severity = RDT_MAX(fault->severity, saved.severity);
	add_name(past->heap, &fault->tests, test);
}

static struct rdt_past_run run_of(struct rdt_past *past, const json_t *report, const char *path)
{
	const json_t *boots = json_object_get(report, "boots");
	const json_t *tests = json_object_get(report, "tests");
	struct rdt_past_run run = {
		rdt_text_copy(past->heap, path), kernel_in(past, boots, NULL),
		!rdt_str_is(rdt_saved_text(report, "verdict"), "unknown") &&
			!json_array_size(json_object_get(report, "unread")) &&
			!rdt_str_is(rdt_saved_text(json_object_get(report, "gate"), "verdict"),
		                    "incomplete"),
		.names_tests = json_array_size(tests) > 0, .tests.heap = past->heap
	};

	if (!run.kernel)
		run.kernel = kernel_in(past, tests, NULL);
	for (size_t i = 0; i < json_array_size(boots); i++)
		add_name(past->heap, &past->hosts,
		         rdt_saved_text(json_array_get(boots, i), "host"));
	for (size_t i = 0; i < json_array_size(tests); i++) {
		const json_t *test = json_array_get(tests, i);
		struct rdt_str status = rdt_saved_text(test, "status");

		if (!rdt_str_is(status, rdt_test_status_names[RDT_TEST_NOT_RUN]) &&
		    !rdt_str_is(status, rdt_test_status_names[RDT_TEST_UNFINISHED]))
			rdt_map_put(&run.tests,
			            rdt_test_without_variant(rdt_saved_text(test, "name").ptr),
			            past);
	}
	return run;
}

static void add_report(struct rdt_past *past, const char *path)
{
	struct rdt_heap *scratch = rdt_heap_child(past->heap);
	struct rdt_saved_report report = rdt_saved_report_read(scratch, path, REMEDY);
	struct rdt_past_run run = run_of(past, report.json, path);

	rdt_vec_push(past->heap, &past->runs, run);
	rdt_vec_each(finding, &report.findings)
		if (finding->severity > RDT_INFO)
			add_finding(past, report.json, *finding);
	rdt_heap_free(scratch);
}

static void free_glob(void *found)
{
	globfree(found);
}

static int compare_paths(const void *a, const void *b)
{
	return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static void add_folder(struct rdt_past *past, const char *path)
{
	glob_t *found = RDT_NEW(past->heap, glob_t);
	struct rdt_buf folder = { .heap = past->heap };
	int flags = 0;

	for (const char *at = path; *at; at++)
		rdt_buf_printf(&folder, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
	if (!rdt_glob("*/", rdt_str_of(path)))
		rdt_buf_putc(&folder, '/');
	(void)rdt_defer(past->heap, free_glob, found);
	for (const char *const *below = (const char *const[]){ "", "*/", NULL }; *below; below++) {
		int error =
			glob(rdt_format(past->heap, "%s%s*.json", rdt_buf_cstr(&folder), *below),
		             flags, NULL, found);

		if (error == GLOB_NOSPACE)
			rdt_raise_nomem(past->heap);
		flags = GLOB_APPEND;
	}
	if (!found->gl_pathc)
		rdt_raise(past->heap, -ENOENT, "%s holds no readable *.json; " REMEDY, path);
	qsort((void *)found->gl_pathv, found->gl_pathc, sizeof(char *), compare_paths);
	for (size_t i = 0; i < found->gl_pathc; i++)
		add_report(past, found->gl_pathv[i]);
}

void rdt_past_add(struct rdt_past *past, const char *path)
{
	struct stat status;

	if (!stat(path, &status) && S_ISDIR(status.st_mode))
		add_folder(past, path);
	else
		add_report(past, path);
}

/* A run that left out the fault's tests says nothing of it. One with no markers may be any test. */
static bool could_show(const struct rdt_past_run *run, const struct rdt_past_fault *fault)
{
	bool has_its_test = fault->outside_tests || !run->names_tests;

	rdt_vec_each(test, &fault->tests)
		has_its_test |= rdt_map_get(&run->tests, rdt_str_of(*test)) != NULL;
	return run->is_whole && has_its_test;
}

static enum rdt_trend trend_of(const char *marks)
{
	const char *first = strchr(marks, 'X'), *last = strrchr(marks, 'X');

	if (memchr(first, '.', (size_t)(last - first)))
		return RDT_TREND_FLAKY;
	if (strchr(last, '.'))
		return RDT_TREND_GONE;
	return strchr(marks, '.') ? RDT_TREND_NEW : RDT_TREND_ALWAYS;
}

static int compare_faults(const void *left, const void *right)
{
	const struct rdt_past_fault *a = *(void *const *)left, *b = *(void *const *)right;

	if (a->trend != b->trend)
		return a->trend < b->trend ? -1 : 1;
	if (a->severity != b->severity)
		return a->severity > b->severity ? -1 : 1;
	if (a->sightings.at->run != b->sightings.at->run)
		return a->sightings.at->run > b->sightings.at->run ? -1 : 1;
	return RDT_ORDER(a->fingerprint, b->fingerprint);
}

void rdt_past_settle(struct rdt_past *past)
{
	rdt_vec_each(each, &past->faults) {
		struct rdt_past_fault *fault = *each;

		fault->marks = rdt_alloc(past->heap, past->runs.count + 1);
		for (size_t i = 0; i < past->runs.count; i++)
			fault->marks[i] = could_show(&past->runs.at[i], fault) ? '.' : '?';
		rdt_vec_each(sighting, &fault->sightings)
			fault->marks[sighting->run] = 'X';
		for (size_t i = 0; i < past->runs.count; i++)
			fault->chances += fault->marks[i] != '?';
		fault->trend = trend_of(fault->marks);
		rdt_names_sort(&fault->tests);
	}
	rdt_vec_sort(&past->faults, compare_faults);
}
