/* The Test Anything Protocol, version 13. */
#include "core/lookup.h"
#include "output/report/phrases.h"
#include "output/report/report.h"
#include "output/writer/notes.h"
#include "util/text.h"

static void put_comments(struct rdt_heap *heap, struct rdt_names lines, FILE *out)
{
	rdt_vec_each(line, &lines)
		(void)fprintf(out, "# %s\n", rdt_text_safe(heap, *line));
}

/* A bare # would begin a directive, which can hide a failure. */
static void put_description(const char *text, FILE *out)
{
	for (; *text; text++) {
		if (*text == '#' || *text == '\\')
			(void)fputc('\\', out);
		(void)fputc(*text, out);
	}
	(void)fputc('\n', out);
}

void rdt_report_tap(struct rdt_heap *heap, const struct rdt_result *result,
                    const struct rdt_report_options *options, FILE *out)
{
	struct rdt_heap *own = rdt_heap_child(heap);
	const struct rdt_judgement *judgement = rdt_report_judgement(own, result, options);
	size_t number = 0;

	(void)fprintf(out, "TAP version 13\n1..%zu\n", judgement->cases.count);
	rdt_vec_each(item, &judgement->cases) {
		(void)fprintf(out, "%s %zu - ", item->problem ? "not ok" : "ok", ++number);
		put_description(rdt_text_safe(own, rdt_phrase_case(own, result, item)), out);
		if (item->problem && !item->findings.count)
			(void)fprintf(out, "# %s\n", rdt_text_safe(own, item->problem));
		rdt_vec_each(finding, &item->findings)
			put_comments(own, rdt_phrase_finding(own, result, judgement, *finding),
			             out);
	}
	put_comments(own, rdt_notes_text(own, result->notes), out);
	put_comments(own, rdt_phrase_remarks(own, judgement), out);
	(void)fprintf(out, "# %s\n", rdt_text_safe(own, rdt_phrase_verdict(own, judgement)));
	rdt_heap_free(own);
}
