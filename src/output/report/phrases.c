#include "output/report/phrases.h"
#include "util/clock.h"

#include "core/lookup.h"
#include "output/writer/page.h"
#include "rules/ruleset.h"
#include "triage/fleet/fleet.h"

#include <time.h>

#define SHOWN_UNEXPLAINED 5

const char *rdt_phrase_duration(struct rdt_heap *heap, int64_t us)
{
	long long seconds = (us + RDT_SECOND_US / 2) / RDT_SECOND_US;

	if (us < RDT_SECOND_US)
		return rdt_format(heap, "%d ms", (int)(us / 1000));
	if (us < 10 * RDT_SECOND_US)
		return rdt_format(heap, "%d.%d s", (int)(us / RDT_SECOND_US),
		                  (int)(us / 100000 % 10));
	if (seconds < 600)
		return rdt_format(heap, "%lld s", seconds);
	if (seconds < 7200)
		return rdt_format(heap, "%lld min", seconds / 60);
	return rdt_format(heap, "%lld h %lld min", seconds / 3600, seconds / 60 % 60);
}

const char *rdt_phrase_date(struct rdt_heap *heap, int64_t wall_us, bool with_year)
{
	time_t seconds = (time_t)(wall_us / RDT_SECOND_US);
	struct tm date = { 0 };

	if (wall_us == RDT_UNKNOWN)
		return "";
	(void)gmtime_r(&seconds, &date);
	return rdt_format(heap, "%s%02d-%02d %02d:%02d:%02d",
	                  with_year ? rdt_format(heap, "%04d-", date.tm_year + 1900) : "",
	                  date.tm_mon + 1, date.tm_mday, date.tm_hour, date.tm_min, date.tm_sec);
}

const char *rdt_phrase_status(struct rdt_heap *heap, const struct rdt_incident *incident)
{
	static const char *const wordings[][2] = {
		[RDT_OUTCOME_UNKNOWN] = { NULL, "seen for" },
		[RDT_OUTCOME_ONGOING] = { "ongoing", "ongoing," },
		[RDT_OUTCOME_RECOVERED] = { "recovered", "recovered after" },
		[RDT_OUTCOME_GAVE_UP] = { "gave up", "gave up after" },
	};

	/* The duration includes the quiet between them. */
	if (incident->outages > 1)
		return rdt_format(heap, "%u times in %s%s%s", incident->outages,
		                  rdt_phrase_duration(heap, incident->duration_us),
		                  wordings[incident->outcome][0] ? ", " : "",
		                  rdt_str_of(wordings[incident->outcome][0]).ptr);
	/* Under a second, a duration matters only for a recovery. */
	if (incident->duration_us <
	    (incident->outcome == RDT_OUTCOME_RECOVERED ? 1000 : RDT_SECOND_US))
		return wordings[incident->outcome][0];
	return rdt_format(heap, "%s %s", wordings[incident->outcome][1],
	                  rdt_phrase_duration(heap, incident->duration_us));
}

const char *rdt_phrase_start(struct rdt_heap *heap, const struct rdt_incident *incident)
{
	const struct rdt_scope *scope = incident->cause->scope;
	int64_t us = incident->cause->at.time_us;
	struct tm date;
	char text[64];

	if (!scope || us == RDT_UNKNOWN)
		return NULL;
	rdt_vec_each(each, &incident->findings)
		if ((*each)->scope == scope && (*each)->severity > RDT_INFO &&
		    (*each)->at.time_us != RDT_UNKNOWN && (*each)->at.time_us < us)
			us = (*each)->at.time_us;
	if (scope->wall_offset_us == RDT_UNKNOWN)
		return us < 0 ? NULL
		              : rdt_format(heap, "[%" PRId64 ".%03d]", us / RDT_SECOND_US,
		                           (int)(us / 1000 % 1000));
	time_t seconds = (time_t)((us + scope->wall_offset_us) / RDT_SECOND_US);

	if (!gmtime_r(&seconds, &date))
		return NULL;
	if (scope->wall_has_year)
		(void)strftime(text, sizeof(text), "%Y-%m-%d %H:%M:%S", &date);
	else
		(void)strftime(text, sizeof(text), "%b %d %H:%M:%S", &date);
	return rdt_strdup(heap, rdt_str_of(text));
}

const char *rdt_phrase_prose(struct rdt_heap *heap, const char *text)
{
	char *prose = rdt_strdup(heap, rdt_str_trim(rdt_str_of(text)));

	for (char *at = strchr(prose, '\n'); at; at = strchr(at, '\n'))
		*at = ' ';
	return prose;
}

static const char *base_name(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash && slash[1] ? slash + 1 : path;
}

/* The bytes of the folder that every path is in. */
static size_t common_folder(const struct rdt_sources *sources)
{
	const char *first = sources->at[0]->path;
	size_t len = (size_t)(base_name(first) - first);

	rdt_vec_each(source, sources) {
		while (len && (first[len - 1] != '/' || strncmp(first, (*source)->path, len) != 0))
			len--;
	}
	return len;
}

const char **rdt_phrase_file_names(struct rdt_heap *heap, const struct rdt_sources *sources)
{
	const char **names = rdt_alloc(heap, sources->count * sizeof(*names));
	struct rdt_map seen = { .heap = heap };

	for (size_t i = 0; i < sources->count; i++) {
		names[i] = base_name(sources->at[i]->path);
		if (!strcmp(sources->at[i]->path, "-"))
			names[i] = "stdin";
		rdt_map_put(&seen, rdt_str_of(names[i]), sources->at[i]);
	}
	if (seen.count < sources->count) {
		size_t shared = common_folder(sources);

		for (size_t i = 0; i < sources->count; i++)
			names[i] = sources->at[i]->path + shared;
	}
	return names;
}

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
		               rdt_page_count(text->heap, result->notes->unread.count, "file"));
	if (unknown && !result->incidents.count && rdt_result_is_understood(result))
		rdt_buf_printf(text, "; nothing was understood in %s",
		               unknown > 1
		                       ? rdt_page_count(text->heap, unknown, "file")
		                       : rdt_phrase_file_names(text->heap, result->sources)[last]);
}

/* Such as "1,000 hosts: no log from 2; faults on 51". */
static void add_fleet_answer(struct rdt_buf *text, const struct rdt_result *result, uint64_t lines)
{
	const struct rdt_fleet *fleet = result->fleet;
	struct rdt_heap *heap = text->heap;
	size_t heard = fleet->hosts.count - fleet->missing.count;

	rdt_buf_printf(text, "%s: ", rdt_page_count(heap, fleet->hosts.count, "host"));
	if (result->verdict == RDT_VERDICT_UNKNOWN)
		rdt_buf_puts(text, "verdict unknown: ");
	if (fleet->missing.count)
		rdt_buf_printf(text, "no log from %s%s",
		               rdt_page_count(heap, fleet->missing.count, NULL), heard ? "; " : "");
	if (fleet->faulty.count)
		rdt_buf_printf(text, "%s on %s",
		               result->verdict == RDT_VERDICT_FAULT ? "faults" : "warnings",
		               rdt_page_count(heap, fleet->faulty.count, NULL));
	else if (result->verdict == RDT_VERDICT_FAULT || result->verdict == RDT_VERDICT_WARNING)
		rdt_buf_printf(text, "%s%s only in the job's output",
		               fleet->missing.count && !heard ? "; " : "",
		               result->verdict == RDT_VERDICT_FAULT ? "faults" : "warnings");
	else if (result->verdict == RDT_VERDICT_CLEAN)
		rdt_buf_puts(text, rdt_phrase_no_faults(result));
	else if (heard && !rdt_result_is_understood(result))
		rdt_buf_puts(text, "nothing was understood");
	else if (!fleet->missing.count)
		rdt_buf_printf(text, "could not read all of %s; nothing found",
		               rdt_page_count(heap, result->notes->unread.count, "file"));
	else if (heard)
		rdt_buf_printf(text, "nothing found on the other %s",
		               rdt_page_count(heap, heard, NULL));
	if (heard)
		rdt_buf_printf(text, ", in %s", rdt_page_count(heap, lines, "line"));
	if (fleet->differing.count)
		rdt_buf_printf(text, "; %s differ%s from the rest",
		               rdt_page_count(heap, fleet->differing.count, NULL),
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
		rdt_page_count(text->heap, tests->recorded - counts[RDT_TEST_NOT_RUN], "test"));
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
			return rdt_phrase_file_names(heap, sources)[i];
	return rdt_page_count(heap, sources->count, "file");
}

void rdt_phrase_answer(struct rdt_buf *text, const struct rdt_result *result)
{
	const char *kernel = only_kernel(result->scopes);
	size_t incidents = result->incidents.count;
	uint64_t lines = 0;

	rdt_vec_each(source, result->sources)
		lines += (*source)->lines;
	if (result->fleet) {
		add_fleet_answer(text, result, lines);
		add_recorded_tests(text, result->tests);
		return;
	}
	rdt_buf_printf(text, "%s: ", input_name(text->heap, result));
	if (incidents)
		rdt_buf_puts(text,
		             rdt_page_count(text->heap, incidents,
		                            result->verdict == RDT_VERDICT_FAULT ? "incident"
		                                                                 : "warning"));
	else if (result->verdict == RDT_VERDICT_CLEAN)
		rdt_buf_puts(text, rdt_phrase_no_faults(result));
	else
		rdt_buf_printf(text, "verdict unknown: nothing was %s",
		               rdt_result_is_understood(result) ? "found" : "understood");
	if (lines || result->verdict != RDT_VERDICT_UNKNOWN || result->notes->unread.count)
		rdt_buf_printf(text, " in %s", rdt_page_count(text->heap, lines, "line"));
	else
		rdt_buf_puts(text, ", as the input is empty");
	if (kernel)
		rdt_buf_printf(text, " (kernel %s)", kernel);
	add_unchecked(text, result);
	add_recorded_tests(text, result->tests);
}

void rdt_phrase_title(struct rdt_buf *text, const struct rdt_finding *finding)
{
	if (finding->subject && !strstr(finding->title, finding->subject))
		rdt_buf_printf(text, "%s: ", finding->subject);
	rdt_buf_puts(text, finding->title);
}

void rdt_phrase_count(struct rdt_buf *text, const struct rdt_finding *finding)
{
	if (finding->count > 1)
		rdt_buf_printf(text, " x%s", rdt_page_count(text->heap, finding->count, NULL));
}

const char *rdt_stuck_tasks(struct rdt_heap *heap, const struct rdt_finding *finding)
{
	/* Any rule may have a field `tasks`. Only a kernel's stack gives `rdma_code`. */
	if (!finding->fields || !rdt_fields_find(finding->fields, "rdma_code"))
		return NULL;
	struct rdt_str tasks = rdt_fields_get(finding->fields, "tasks").text;

	return tasks.len ? rdt_strdup(heap, tasks) : NULL;
}

void rdt_phrase_summary(struct rdt_buf *text, const struct rdt_finding *finding)
{
	if (rdt_stuck_tasks(text->heap, finding))
		rdt_buf_puts(text, finding->title);
	else
		rdt_phrase_title(text, finding);
	rdt_phrase_count(text, finding);
}

const char *rdt_phrase_place(struct rdt_heap *heap, const char *file, uint64_t line)
{
	return file && line ? rdt_format(heap, "%s:%" PRIu64, file, line) : file;
}

const char *rdt_phrase_line(struct rdt_heap *heap, const char *file, uint64_t line)
{
	return file || !line ? rdt_phrase_place(heap, file, line)
	                     : rdt_format(heap, "line %" PRIu64, line);
}

const char *rdt_phrase_began(struct rdt_heap *heap, const struct rdt_finding *finding)
{
	return finding->began_in_test
	               ? rdt_format(heap, "began in the earlier test %s", finding->began_in_test)
	               : NULL;
}

static bool is_nearby(const struct rdt_incidents *incidents, size_t shown,
                      const struct rdt_unexplained *line)
{
	for (size_t i = 0; i < incidents->count && i < shown; i++)
		rdt_vec_each(each, &incidents->at[i]->nearby)
			if ((*each)->shape == line->shape && (*each)->count == line->count)
				return true;
	return false;
}

struct rdt_unexplained_lines rdt_unexplained_to_list(struct rdt_heap *heap,
                                                     const struct rdt_result *result, bool verbose,
                                                     size_t *left_out)
{
	struct rdt_unexplained_lines lines = { 0 };

	*left_out = 0;
	rdt_vec_each(line, &result->unexplained) {
		/* Every report gives the first incident in full, unless a fleet's groups stand for
		 * it. */
		if (is_nearby(&result->incidents, !result->fleet, *line))
			continue;
		if (verbose || lines.count < SHOWN_UNEXPLAINED)
			rdt_vec_push(heap, &lines, *line);
		else
			++*left_out;
	}
	return lines;
}

const struct rdt_finding *rdt_bug_to_explain(const struct rdt_ruleset *rules,
                                             const struct rdt_incident *incident)
{
	/* After the first bug, further ones are mostly its damage. */
	rdt_vec_each(each, &incident->findings) {
		const struct rdt_rule_info *rule = rdt_ruleset_find(rules, (*each)->rule);

		if (rule && rule->bug && (*each)->explanation && (*each)->severity > RDT_INFO)
			return *each == incident->cause ? NULL : *each;
	}
	return NULL;
}

const char *rdt_phrase_unexplained(struct rdt_heap *heap, const struct rdt_result *result,
                                   const char *const *file_names,
                                   const struct rdt_unexplained *line)
{
	const struct rdt_place *at = &line->line.at;

	return rdt_format(
		heap, "%s%s%s  %.*s",
		rdt_phrase_line(heap,
	                        result->sources->count > 1 ? file_names[at->source - 1] : NULL,
	                        at->line),
		line->count > 1 ? " x" : "",
		line->count > 1 ? rdt_page_count(heap, line->count, NULL) : "",
		RDT_STR_ARG(line->line.text));
}
