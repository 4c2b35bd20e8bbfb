#include "output/report/text.h"

#include "output/report/jobs.h"
#include "output/report/phrases.h"
#include "output/report/seen.h"

/* Past these, an incident gets one line, and then only a place in a count. */
#define FULL_INCIDENTS 5
#define LISTED_INCIDENTS 15
/* How far back to look for the same advice. */
#define RECENT_INCIDENTS 16
#define MAX_RANK_LINES 2

static void put_job(const struct rdt_report *report, const struct rdt_job *job)
{
	struct rdt_heap *heap = report->heap;

	RDT_PARAGRAPH(&report->page, .text = rdt_job_headline(heap, report->result, job),
	              .break_after = "; ", .style = RDT_STYLE_BAD);
	rdt_text_labelled(report, "Blame", rdt_job_blame_text(job));
	rdt_text_labelled(report, "How", job->explanation);
	if (job->affected)
		RDT_PARAGRAPH(
			&report->page, .lead = "  Ranks ", .lead_style = RDT_STYLE_STRONG,
			.text = rdt_format(heap, "%s timed out or lost a peer", job->affected),
			.max_lines = report->verbose ? 0 : MAX_RANK_LINES);
	rdt_text_steps(report, &job->next);
	rdt_page_blank(&report->page);
}

static void put_jobs(const struct rdt_report *report)
{
	size_t shown = rdt_jobs_to_show(report), left_out = rdt_jobs_left_out(report);

	for (size_t i = 0; i < shown; i++)
		put_job(report, &report->result->jobs.at[i]);
	if (!left_out)
		return;
	rdt_page_printf(&report->page, NULL, "and %s, which --verbose shows",
	                rdt_count_text(report->heap, left_out, "more failed job"));
	rdt_page_blank(&report->page);
}

static bool same_advice(const struct rdt_finding *a, const struct rdt_finding *b)
{
	bool same = a->explanation && rdt_same_text(a->explanation, b->explanation) &&
	            rdt_same_text(a->points_to, b->points_to) && a->next.count == b->next.count;

	for (size_t i = 0; same && i < a->next.count; i++)
		same = rdt_same_text(a->next.at[i], b->next.at[i]);
	return same;
}

static const struct rdt_incident *explained_by(const struct rdt_report *report,
                                               const struct rdt_incidents *incidents, size_t index)
{
	for (size_t i = 0; i < index && i < RECENT_INCIDENTS; i++)
		if (same_advice(incidents->at[i]->cause, incidents->at[index]->cause) &&
		    (report->verbose || !rdt_text_is_excused(report, incidents->at[i])))
			return incidents->at[i];
	return NULL;
}

static void put_incidents(const struct rdt_report *report)
{
	const struct rdt_incidents ranked = rdt_text_failing_first(report), *incidents = &ranked;
	struct rdt_heap *heap = report->heap;
	size_t i = 0;

	for (; i < rdt_report_limit(report, incidents->count, FULL_INCIDENTS); i++) {
		rdt_page_blank(&report->page);
		rdt_text_incident(report, incidents->at[i], explained_by(report, incidents, i),
		                  NULL);
	}
	if (i == incidents->count)
		return;
	const char *rest = rdt_count_text(heap, incidents->count - i, "more incident");

	rdt_page_blank(&report->page);
	rdt_page_printf(&report->page, NULL, "%s (--verbose shows each in full):", rest);
	for (; i < incidents->count && i < LISTED_INCIDENTS; i++)
		rdt_text_finding(report, incidents->at[i]->cause, incidents->at[i]->severity);
	if (i < incidents->count)
		rdt_page_printf(&report->page, NULL, "and %s",
		                rdt_count_text(heap, incidents->count - i, "other"));
}

static void put_info(const struct rdt_report *report)
{
	size_t shown = 0;

	rdt_vec_each(finding, &report->result->findings) {
		if ((*finding)->incident)
			continue;
		if (!shown++)
			rdt_page_blank(&report->page);
		rdt_text_finding(report, *finding, (*finding)->severity);
	}
}

static void put_unexplained(const struct rdt_report *report)
{
	size_t left_out;
	struct rdt_unexplained_lines lines = rdt_unexplained_to_list(report, &left_out);

	if (!lines.count)
		return;
	rdt_page_blank(&report->page);
	RDT_PARAGRAPH(&report->page, .text = RDT_UNEXPLAINED_HEADING ":",
	              .style = RDT_STYLE_STRONG);
	rdt_vec_each(line, &lines)
		RDT_PARAGRAPH(&report->page, .lead = "  - ",
		              .text = rdt_phrase_unexplained(report, *line),
		              .max_lines = report->verbose ? 0 : 3);
	if (left_out)
		rdt_page_printf(&report->page, "  ", "and %zu more, which --verbose shows",
		                left_out);
}

static void put_remarks(const struct rdt_report *report, const char *seen)
{
	struct rdt_names notes = rdt_shown_notes(report);

	if (seen || notes.count)
		rdt_page_blank(&report->page);
	if (seen)
		RDT_PARAGRAPH(&report->page, .lead = "Seen: ", .text = seen, .break_after = "; ");
	rdt_vec_each(note, &notes)
		rdt_page_text(&report->page, "Note: ", *note);
}

void rdt_report_text(const struct rdt_report *report)
{
	const struct rdt_result *result = report->result;
	bool clean = result->verdict == RDT_VERDICT_CLEAN;
	const char *connections = clean ? rdt_connections_summary(report->heap, result) : NULL;
	const char *answer = rdt_phrase_answer(report->heap, result);

	put_jobs(report);
	if (connections)
		answer = rdt_format(report->heap, "%s; %s", answer, connections);
	RDT_PARAGRAPH(&report->page, .text = answer, .break_after = "; ",
	              .style = clean ? RDT_STYLE_GOOD : RDT_STYLE_STRONG);
	/* A job's origin rests on more than the fleet's suspect does. */
	if (result->fleet && (!rdt_jobs_to_show(report) || result->fleet->missing.count))
		rdt_text_fleet(report);
	else
		put_incidents(report);
	if (report->verbose || (report->gate && report->gate->policy->fail_on == RDT_INFO))
		put_info(report);
	put_unexplained(report);
	put_remarks(report, (clean ? rdt_state_summary : rdt_seen_summary)(report->heap, result));
	if (report->gate)
		rdt_text_gate(report);
	else if (result->tests->recorded)
		rdt_text_tests(report);
}
