/* Workflow commands for GitHub Actions. Every line is one, so that no log text can begin another.
 */
#include "core/lookup.h"
#include "output/report/phrases.h"
#include "output/report/report.h"
#include "output/writer/notes.h"
#include "util/text.h"

#define IN_MESSAGE "%"
#define IN_PROPERTY "%:,"

static void put(struct rdt_heap *heap, const char *text, const char *special, FILE *out)
{
	for (const char *at = rdt_text_safe(heap, text); *at; at++) {
		if (strchr(special, *at))
			(void)fprintf(out, "%%%02X", (unsigned char)*at);
		else
			(void)fputc(*at, out);
	}
}

static void put_remark(struct rdt_heap *heap, const char *level, const char *text, FILE *out)
{
	(void)fprintf(out, "::%s title=rdmatriage::", level);
	put(heap, text, IN_MESSAGE, out);
	(void)fputc('\n', out);
}

static void put_finding(struct rdt_heap *heap, const struct rdt_result *result,
                        const struct rdt_judgement *judgement, const struct rdt_finding *finding,
                        FILE *out)
{
	enum rdt_standing standing = rdt_standing_of(judgement, finding);
	const char *path = rdt_result_path(result, finding->at.source), *test = finding->at.test;
	struct rdt_names lines = rdt_phrase_finding(heap, result, judgement, finding);

	if (rdt_is_excused(standing))
		(void)fputs("::notice ", out);
	else
		(void)fputs(standing == RDT_STANDING_FAILS ? "::error " : "::warning ", out);
	if (path && strcmp(path, "-")) {
		(void)fputs("file=", out);
		put(heap, path, IN_PROPERTY, out);
		(void)fprintf(out, ",line=%" PRIu64 ",", finding->at.line);
	}
	(void)fputs("title=", out);
	put(heap, test ? rdt_format(heap, "%s in %s", finding->rule, test) : finding->rule,
	    IN_PROPERTY, out);
	rdt_vec_each(line, &lines) {
		(void)fputs(line == lines.at ? "::" : "%0A", out);
		put(heap, *line, IN_MESSAGE, out);
	}
	(void)fputc('\n', out);
}

void rdt_report_github(struct rdt_heap *heap, const struct rdt_result *result,
                       const struct rdt_report_options *options, FILE *out)
{
	struct rdt_heap *own = rdt_heap_child(heap);
	const struct rdt_judgement *judgement = rdt_report_judgement(own, result, options);
	struct rdt_names notes = rdt_notes_text(own, result->notes);
	struct rdt_names remarks = rdt_phrase_remarks(own, judgement);

	/* GitHub shows ten of each level for a step, so the causes go first. */
	for (int causes = 1; causes >= 0; causes--)
		rdt_vec_each(item, &judgement->cases)
			rdt_vec_each(finding, &item->findings)
				if (((*finding)->follows == NULL) == causes)
					put_finding(own, result, judgement, *finding, out);
	rdt_vec_each(note, &notes)
		put_remark(own, "notice", *note, out);
	rdt_vec_each(remark, &remarks)
		put_remark(own, "notice", *remark, out);
	if (options->judgement)
		put_remark(own, judgement->verdict ? "error" : "notice",
		           rdt_phrase_verdict(own, judgement), out);
	rdt_heap_free(own);
}
