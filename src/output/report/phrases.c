#include "output/report/phrases.h"

#include "rules/ruleset.h"
#include "util/clock.h"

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
	if (wall_us == RDT_UNKNOWN)
		return "";
	return rdt_date_text(heap, wall_us, with_year ? "%Y-%m-%d %H:%M:%S" : "%m-%d %H:%M:%S");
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
	return rdt_date_text(heap, us + scope->wall_offset_us,
	                     scope->wall_has_year ? "%Y-%m-%d %H:%M:%S" : "%b %d %H:%M:%S");
}

const char *rdt_phrase_prose(struct rdt_heap *heap, const char *text)
{
	char *prose = rdt_strdup(heap, rdt_str_trim(rdt_str_of(text)));

	for (char *at = strchr(prose, '\n'); at; at = strchr(at, '\n'))
		*at = ' ';
	return prose;
}

const char *rdt_phrase_title(struct rdt_heap *heap, const struct rdt_finding *finding)
{
	if (finding->subject && !strstr(finding->title, finding->subject))
		return rdt_format(heap, "%s: %s", finding->subject, finding->title);
	return finding->title;
}

const char *rdt_phrase_count(struct rdt_heap *heap, uint64_t count)
{
	return count > 1 ? rdt_format(heap, " x%s", rdt_count_text(heap, count, NULL)) : "";
}

const char *rdt_phrase_counted_title(struct rdt_heap *heap, const struct rdt_finding *finding)
{
	return rdt_format(heap, "%s%s", rdt_phrase_title(heap, finding),
	                  rdt_phrase_count(heap, finding->count));
}

const char *rdt_stuck_tasks(struct rdt_heap *heap, const struct rdt_finding *finding)
{
	/* Any rule may have a field `tasks`. Only a kernel's stack gives `rdma_code`. */
	return rdt_fields_find(finding->fields, "rdma_code")
	               ? rdt_field_text(heap, finding->fields, "tasks")
	               : NULL;
}

const char *rdt_phrase_summary(struct rdt_heap *heap, const struct rdt_finding *finding)
{
	return rdt_stuck_tasks(heap, finding) ? finding->title : rdt_phrase_title(heap, finding);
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

const char *rdt_report_place(const struct rdt_report *report, const struct rdt_place *at)
{
	if (!rdt_result_path(report->result, at->source))
		return NULL;
	const char *file = report->file_names[at->source - 1];

	return rdt_phrase_line(report->heap, report->result->sources->count > 1 ? file : NULL,
	                       at->line);
}

const char *rdt_phrase_began(struct rdt_heap *heap, const struct rdt_finding *finding)
{
	return finding->began_in_test
	               ? rdt_format(heap, "began in the earlier test %s", finding->began_in_test)
	               : NULL;
}

/* Every report gives the first incident in full, unless a fleet's groups stand for it. */
static bool is_shown_nearby(const struct rdt_result *result, const struct rdt_unexplained *line)
{
	if (result->fleet || !result->incidents.count)
		return false;
	rdt_vec_each(each, &result->incidents.at[0]->nearby)
		if ((*each)->shape == line->shape && (*each)->count == line->count)
			return true;
	return false;
}

struct rdt_unexplained_lines rdt_unexplained_to_list(const struct rdt_report *report,
                                                     size_t *left_out)
{
	struct rdt_unexplained_lines lines = { 0 };

	rdt_vec_each(line, &report->result->unexplained)
		if (!is_shown_nearby(report->result, *line))
			rdt_vec_push(report->heap, &lines, *line);
	*left_out = lines.count - rdt_report_limit(report, lines.count, SHOWN_UNEXPLAINED);
	lines.count -= *left_out;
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

const char *rdt_phrase_unexplained(const struct rdt_report *report,
                                   const struct rdt_unexplained *line)
{
	return rdt_format(report->heap, "%s%s  %.*s", rdt_report_place(report, &line->line.at),
	                  rdt_phrase_count(report->heap, line->count),
	                  RDT_STR_ARG(line->line.text));
}
