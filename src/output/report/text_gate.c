/* What a gate adds to the text report. */
#include "output/report/gate.h"
#include "output/report/text.h"
#include "util/text.h"

#define MAX_PASSING_TESTS 20 /* past this, only those that fail are listed */
#define MAX_SUGGESTIONS 20

static bool fails(const struct rdt_judgement *judgement, const struct rdt_incident *incident)
{
	rdt_vec_each(finding, &incident->findings)
		if (rdt_standing_of(judgement, *finding) == RDT_STANDING_FAILS)
			return true;
	return false;
}

bool rdt_text_is_excused(const struct rdt_report *report, const struct rdt_incident *incident)
{
	const struct rdt_judgement *judgement = report->gate;

	return judgement && rdt_is_excused(rdt_standing_of(judgement, incident->cause)) &&
	       !fails(judgement, incident);
}

struct rdt_incidents rdt_text_failing_first(const struct rdt_report *report)
{
	struct rdt_incidents ranked = { 0 };

	if (!report->gate)
		return report->result->incidents;
	for (int failing = 1; failing >= 0; failing--)
		rdt_vec_each(incident, &report->result->incidents)
			if (fails(report->gate, *incident) == failing)
				rdt_vec_push(report->heap, &ranked, *incident);
	return ranked;
}

static void put_case(const struct rdt_report *report, const struct rdt_case *item)
{
	static const char *const leads[] = { "  pass  ", "  fail  ", "  ?     " };
	const char *name = rdt_phrase_case(report, item);
	const char *why = rdt_phrase_why(report->heap, item);

	RDT_PARAGRAPH(&report->page,
	              .lead = rdt_case_is_skipped(item) ? "  skip  " : leads[item->verdict],
	              .lead_style = item->verdict ? RDT_STYLE_BAD : RDT_STYLE_GOOD,
	              .text = why ? rdt_format(report->heap, "%s: %s", name, why) : name);
}

void rdt_text_tests(const struct rdt_report *report)
{
	size_t counts[RDT_GATE_UNJUDGED + 1] = { 0 }, skipped = 0;
	struct rdt_buf text = { .heap = report->heap };

	if (!report->result->tests->count)
		return;
	rdt_vec_each(item, &report->judgement->cases) {
		skipped += rdt_case_is_skipped(item);
		counts[item->verdict] += item->test && !rdt_case_is_skipped(item);
	}
	bool all = report->verbose || counts[RDT_GATE_PASS] + skipped <= MAX_PASSING_TESTS;

	rdt_buf_printf(&text, "%zu passed, %zu failed", counts[RDT_GATE_PASS],
	               counts[RDT_GATE_FAIL]);
	if (counts[RDT_GATE_UNJUDGED])
		rdt_buf_printf(&text, ", %zu unfinished", counts[RDT_GATE_UNJUDGED]);
	if (skipped)
		rdt_buf_printf(&text, ", %zu not run", skipped);
	rdt_page_blank(&report->page);
	rdt_page_text(&report->page, "Tests: ", rdt_buf_cstr(&text));
	rdt_vec_each(item, &report->judgement->cases)
		if ((item->test || item->findings.count) &&
		    (all || item->problem.kind ||
		     (item->test && item->test->outcome.status == RDT_TEST_FAILED)))
			put_case(report, item);
}

/* Not wrapped, so that it can be pasted. rdt_waiver_suggest() writes nothing unsafe. */
static void put_suggestions(const struct rdt_report *report)
{
	const struct rdt_findings *findings = &report->gate->to_waive;
	bool has_file = report->gate->policy->waivers.count;
	struct rdt_buf yaml = { .heap = report->heap };
	size_t shown = 0;

	if (!findings->count)
		return;
	rdt_buf_printf(&yaml, "\nTo waive %s, %s, with your own reason:\n%s",
	               findings->count > 1 ? "these" : "this",
	               has_file ? "add to your waivers" : "give --waivers a file like this one",
	               has_file ? "" : "format: 1\nwaivers:\n");
	for (; shown < rdt_report_limit(report, findings->count, MAX_SUGGESTIONS); shown++)
		rdt_waiver_suggest(&yaml, findings->at[shown]);
	if (shown < findings->count)
		rdt_buf_printf(&yaml, "  # and %zu more with --verbose\n", findings->count - shown);
	(void)fputs(rdt_buf_cstr(&yaml), report->out);
}

/* If the verdict does not fit its one line, a failed check would be told nowhere else. */
static void add_cut_reasons(const struct rdt_report *report, struct rdt_names *remarks)
{
	struct rdt_heap *heap = report->heap;
	const char *verdict = rdt_text_safe(heap, rdt_phrase_verdict(heap, report->gate));

	if (rdt_text_width(rdt_str_of(verdict)) <= RDT_PAGE_COLUMNS)
		return;
	rdt_vec_each(item, &report->gate->cases)
		if (rdt_is_failed_check(item))
			rdt_vec_push(heap, remarks, rdt_phrase_problem(heap, &item->problem));
}

void rdt_text_gate(const struct rdt_report *report)
{
	const struct rdt_judgement *judgement = report->gate;
	struct rdt_names remarks = rdt_phrase_remarks(report->heap, judgement);

	add_cut_reasons(report, &remarks);
	rdt_text_tests(report);
	if (remarks.count)
		rdt_page_blank(&report->page);
	rdt_vec_each(remark, &remarks)
		rdt_page_text(&report->page, "Gate: ", *remark);
	put_suggestions(report);
	rdt_page_blank(&report->page);
	RDT_PARAGRAPH(&report->page, .text = rdt_phrase_verdict(report->heap, judgement),
	              .style = judgement->verdict ? RDT_STYLE_BAD : RDT_STYLE_GOOD, .max_lines = 1);
}
