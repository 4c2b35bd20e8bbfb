/* The first line of a report. */
#include "output/report/phrases.h"
#include "triage/fleet/fleet.h"

/* NULL unless the log shows exactly one release. */
static const char *only_kernel(const struct rdt_scopes *scopes)
{
	const char *kernel = NULL;

	rdt_vec_each(scope, scopes) {
		if (kernel && (*scope)->kernel && strcmp(kernel, (*scope)->kernel))
			return NULL;
		kernel = kernel ? kernel : (*scope)->kernel;
	}
	return kernel;
}

const char *rdt_phrase_no_faults(const struct rdt_result *result)
{
	return result->unexplained.count ? "no known fault" : "no faults";
}

/* Names the files that the answer does not cover. */
static void add_unchecked(struct rdt_buf *text, const struct rdt_result *result)
{
	size_t unknown = 0, last = 0;

	for (size_t i = 0; i < result->sources->count; i++) {
		const struct rdt_source *source = result->sources->at[i];

		if (!rdt_source_is_understood(source) && !source->live) {
			unknown++;
			last = i;
		}
	}
	if (result->notes->unread.count)
		rdt_buf_printf(text, "; could not read all of %s",
		               rdt_count_text(text->heap, result->notes->unread.count, "file"));
	if (unknown && !result->incidents.count && rdt_result_is_understood(result))
		rdt_buf_printf(text, "; nothing was understood in %s",
		               unknown > 1
		                       ? rdt_count_text(text->heap, unknown, "file")
		                       : rdt_report_file_names(text->heap, result->sources)[last]);
}

/* Such as "1,000 hosts: no log from 2; faults on 51". */
static void add_fleet_answer(struct rdt_buf *text, const struct rdt_result *result, uint64_t lines)
{
	const struct rdt_fleet *fleet = result->fleet;
	struct rdt_heap *heap = text->heap;
	size_t with_log = fleet->hosts.count - fleet->missing.count;

	rdt_buf_printf(text, "%s: ", rdt_count_text(heap, fleet->hosts.count, "host"));
	if (result->verdict == RDT_VERDICT_UNKNOWN)
		rdt_buf_puts(text, "verdict unknown: ");
	if (fleet->missing.count)
		rdt_buf_printf(text, "no log from %s%s",
		               rdt_count_text(heap, fleet->missing.count, NULL),
		               with_log ? "; " : "");
	if (fleet->faulty.count)
		rdt_buf_printf(text, "%s on %s",
		               result->verdict == RDT_VERDICT_FAULT ? "faults" : "warnings",
		               rdt_count_text(heap, fleet->faulty.count, NULL));
	else if (result->verdict == RDT_VERDICT_FAULT || result->verdict == RDT_VERDICT_WARNING)
		rdt_buf_printf(text, "%s%s only in the job's output",
		               fleet->missing.count && !with_log ? "; " : "",
		               result->verdict == RDT_VERDICT_FAULT ? "faults" : "warnings");
	else if (result->verdict == RDT_VERDICT_CLEAN)
		rdt_buf_puts(text, rdt_phrase_no_faults(result));
	else if (with_log && !rdt_result_is_understood(result))
		rdt_buf_puts(text, "nothing was understood");
	else if (!fleet->missing.count)
		rdt_buf_printf(text, "could not read all of %s; nothing found",
		               rdt_count_text(heap, result->notes->unread.count, "file"));
	else if (with_log)
		rdt_buf_printf(text, "nothing found on the other %s",
		               rdt_count_text(heap, with_log, NULL));
	if (with_log)
		rdt_buf_printf(text, ", in %s", rdt_count_text(heap, lines, "line"));
	if (fleet->differing.count)
		rdt_buf_printf(text, "; %s differ%s from the rest",
		               rdt_count_text(heap, fleet->differing.count, NULL),
		               fleet->differing.count == 1 ? "s" : "");
}

/* Of a results folder, whose logs alone would make a failed run look clean. */
static void add_recorded_tests(struct rdt_buf *text, const struct rdt_tests *tests)
{
	size_t counts[RDT_TEST_STATUSES] = { 0 };

	if (!tests->recorded)
		return;
	rdt_vec_each(test, tests)
		counts[(*test)->outcome.status]++;
	rdt_buf_printf(
		text, "; the harness passed %zu of %s", counts[RDT_TEST_PASSED],
		rdt_count_text(text->heap, tests->recorded - counts[RDT_TEST_NOT_RUN], "test"));
}

static bool holds_all(const struct rdt_source *folder, const struct rdt_sources *sources)
{
	rdt_vec_each(source, sources)
		if (!rdt_str_starts(rdt_str_of((*source)->path), folder->path))
			return false;
	return true;
}

/* A results folder is a source itself, and its name says more than a count of files. */
static const char *input_name(struct rdt_heap *heap, const struct rdt_result *result)
{
	const struct rdt_sources *sources = result->sources;

	for (size_t i = 0; i < sources->count; i++)
		if (sources->count == 1 ||
		    (result->tests->recorded && holds_all(sources->at[i], sources)))
			return rdt_report_file_names(heap, sources)[i];
	return rdt_count_text(heap, sources->count, "file");
}

static void add_answer(struct rdt_buf *text, const struct rdt_result *result, uint64_t lines)
{
	const char *kernel = only_kernel(result->scopes);
	size_t incidents = result->incidents.count;

	rdt_buf_printf(text, "%s: ", input_name(text->heap, result));
	if (incidents)
		rdt_buf_puts(text,
		             rdt_count_text(text->heap, incidents,
		                            result->verdict == RDT_VERDICT_FAULT ? "incident"
		                                                                 : "warning"));
	else if (result->verdict == RDT_VERDICT_CLEAN)
		rdt_buf_puts(text, rdt_phrase_no_faults(result));
	else
		rdt_buf_printf(text, "verdict unknown: nothing was %s",
		               rdt_result_is_understood(result) ? "found" : "understood");
	if (lines || result->verdict != RDT_VERDICT_UNKNOWN || result->notes->unread.count)
		rdt_buf_printf(text, " in %s", rdt_count_text(text->heap, lines, "line"));
	else
		rdt_buf_puts(text, ", as the input is empty");
	if (kernel)
		rdt_buf_printf(text, " (kernel %s)", kernel);
	add_unchecked(text, result);
}

const char *rdt_phrase_answer(struct rdt_heap *heap, const struct rdt_result *result)
{
	struct rdt_buf text = { .heap = heap };
	uint64_t lines = 0;

	rdt_vec_each(source, result->sources)
		lines += (*source)->lines;
	if (result->fleet)
		add_fleet_answer(&text, result, lines);
	else
		add_answer(&text, result, lines);
	add_recorded_tests(&text, result->tests);
	return rdt_buf_cstr(&text);
}
