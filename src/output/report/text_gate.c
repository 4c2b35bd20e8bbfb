/* What a gate adds to the text report. */
#include "output/report/phrases.h"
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

bool rdt_text_is_excused(const struct rdt_text_report *report, const struct rdt_incident *incident)
{
	const struct rdt_judgement *judgement = report->judgement;

	return judgement && rdt_is_excused(rdt_standing_of(judgement, incident->cause)) &&
	       !fails(judgement, incident);
}

struct rdt_incidents rdt_text_failing_first(const struct rdt_text_report *report)
{
	struct rdt_incidents ranked = { 0 };

	if (!report->judgement)
		return report->result->incidents;
	for (int failing = 1; failing >= 0; failing--)
		rdt_vec_each(incident, &report->result->incidents)
			if (fails(report->judgement, *incident) == failing)
				rdt_vec_push(report->page.heap, &ranked, *incident);
	return ranked;
}

static void put_case(const struct rdt_text_report *report, const struct rdt_case *item)
{
	struct rdt_heap *heap = report->page.heap;
	const char *name = rdt_phrase_case(heap, report->result, item);

	rdt_page_put(&report->page,
	             (struct rdt_paragraph){
			     .lead = item->problem ? "  fail  " : "  pass  ",
			     .lead_style = item->problem ? RDT_STYLE_BAD : RDT_STYLE_GOOD,
			     .text = item->problem ? rdt_format(heap, "%s: %s", name, item->problem)
	                                           : name });
}

static void put_tests(const struct rdt_text_report *report)
{
	size_t tests = report->result->tests->count, failed = 0;

	if (!tests)
		return;
	rdt_vec_each(item, &report->judgement->cases)
		failed += item->test && item->problem;
	bool all = report->verbose || tests - failed <= MAX_PASSING_TESTS;

	rdt_page_blank(&report->page);
	rdt_page_put(&report->page,
	             (struct rdt_paragraph){ .lead = "Tests: ",
	                                     .text = rdt_format(report->page.heap,
	                                                        "%zu passed, %zu failed",
	                                                        tests - failed, failed) });
	rdt_vec_each(item, &report->judgement->cases)
		if ((item->test || item->findings.count) && (all || item->problem))
			put_case(report, item);
}

/* Not wrapped, so that it can be pasted. rdt_waiver_suggest() writes nothing unsafe. */
static void put_suggestions(const struct rdt_text_report *report)
{
	const struct rdt_findings *findings = &report->judgement->to_waive;
	bool has_file = report->judgement->policy->waivers.count;
	struct rdt_buf yaml = { .heap = report->page.heap };
	size_t shown = 0;

	if (!findings->count)
		return;
	rdt_buf_printf(&yaml, "\nTo waive %s, %s, with your own reason:\n%s",
	               findings->count > 1 ? "these" : "this",
	               has_file ? "add to your waivers" : "give --waivers a file like this one",
	               has_file ? "" : "format: 1\nwaivers:\n");
	for (; shown < findings->count && (report->verbose || shown < MAX_SUGGESTIONS); shown++)
		rdt_waiver_suggest(&yaml, findings->at[shown]);
	if (shown < findings->count)
		rdt_buf_printf(&yaml, "  # and %zu more with --verbose\n", findings->count - shown);
	(void)fputs(rdt_buf_cstr(&yaml), report->page.out);
}

/* The verdict is cut to one line, and nothing else tells of a failure that has no finding. */
static void add_cut_reasons(const struct rdt_text_report *report, struct rdt_names *remarks)
{
	struct rdt_heap *heap = report->page.heap;
	const char *verdict = rdt_text_safe(heap, rdt_phrase_verdict(heap, report->judgement));

	if (rdt_text_width(rdt_str_of(verdict)) <= RDT_PAGE_COLUMNS)
		return;
	rdt_vec_each(item, &report->judgement->cases)
		if (item->problem && !item->findings.count)
			rdt_vec_push(heap, remarks, item->problem);
}

void rdt_text_gate(const struct rdt_text_report *report)
{
	const struct rdt_judgement *judgement = report->judgement;
	struct rdt_names remarks = rdt_phrase_remarks(report->page.heap, judgement);

	add_cut_reasons(report, &remarks);
	put_tests(report);
	if (remarks.count)
		rdt_page_blank(&report->page);
	rdt_vec_each(remark, &remarks)
		rdt_page_put(&report->page,
		             (struct rdt_paragraph){ .lead = "Gate: ", .text = *remark });
	put_suggestions(report);
	rdt_page_blank(&report->page);
	rdt_page_put(&report->page,
	             (struct rdt_paragraph){
			     .text = rdt_phrase_verdict(report->page.heap, judgement),
			     .style = judgement->verdict ? RDT_STYLE_BAD : RDT_STYLE_GOOD,
			     .max_lines = 1 });
}
