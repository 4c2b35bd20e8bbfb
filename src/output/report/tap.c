/* The Test Anything Protocol, version 13. */
#include "output/report/gate.h"
#include "util/text.h"

static void put_comment(const struct rdt_report *report, const char *text)
{
	(void)fprintf(report->out, "# %s\n", rdt_text_safe(report->heap, text));
}

static void put_comments(const struct rdt_report *report, struct rdt_names lines)
{
	rdt_vec_each(line, &lines)
		put_comment(report, *line);
}

/* A bare # would begin a directive, which can hide a failure. */
static void put_description(const char *text, FILE *out)
{
	for (; *text; text++) {
		if (*text == '#' || *text == '\\')
			(void)fputc('\\', out);
		(void)fputc(*text, out);
	}
}

void rdt_report_tap(const struct rdt_report *report)
{
	const struct rdt_judgement *judgement = report->judgement;
	struct rdt_heap *heap = report->heap;
	size_t number = 0;

	(void)fprintf(report->out, "TAP version 13\n1..%zu\n", judgement->cases.count);
	rdt_vec_each(item, &judgement->cases) {
		(void)fprintf(report->out, "%s %zu - ", item->problem.kind ? "not ok" : "ok",
		              ++number);
		put_description(rdt_text_safe(heap, rdt_phrase_case(report, item)), report->out);
		(void)fputs(rdt_case_is_skipped(item) ? " # SKIP\n" : "\n", report->out);
		if (rdt_is_failed_check(item) || item->problem.test)
			put_comment(report, rdt_phrase_problem(heap, &item->problem));
		else if (rdt_phrase_outcome(heap, item))
			put_comment(report, rdt_phrase_outcome(heap, item));
		rdt_vec_each(finding, &item->findings)
			put_comments(report, rdt_phrase_finding(report, *finding));
	}
	put_comments(report, rdt_phrase_notes_and_remarks(report));
	put_comment(report, rdt_phrase_verdict(heap, judgement));
}
