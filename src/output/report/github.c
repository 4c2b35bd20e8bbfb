/* Workflow commands for GitHub Actions. Each line is one, so no log text can begin another. */
#include "output/report/gate.h"
#include "util/text.h"

#define IN_MESSAGE "%"
#define IN_PROPERTY "%:,"

/* Writes `syntax` as it is, and then `text` with the `special` characters encoded. */
static void put(const struct rdt_report *report, const char *syntax, const char *text,
                const char *special)
{
	(void)fputs(syntax, report->out);
	for (const char *at = rdt_text_safe(report->heap, text); *at; at++)
		(void)fprintf(report->out, strchr(special, *at) ? "%%%02X" : "%c",
		              (unsigned char)*at);
}

static void put_remark(const struct rdt_report *report, const char *level, const char *text)
{
	(void)fprintf(report->out, "::%s ", level);
	put(report, "title=rdmatriage::", text, IN_MESSAGE);
	(void)fputc('\n', report->out);
}

static void put_finding(const struct rdt_report *report, const struct rdt_finding *finding)
{
	enum rdt_standing standing = rdt_standing_of(report->judgement, finding);
	const char *level = standing == RDT_STANDING_FAILS ? "error" : "warning";
	const char *path = rdt_result_path(report->result, finding->at.source);
	struct rdt_names lines = rdt_phrase_finding(report, finding);

	(void)fprintf(report->out, "::%s ", rdt_is_excused(standing) ? "notice" : level);
	if (path && strcmp(path, "-")) {
		put(report, "file=", path, IN_PROPERTY);
		(void)fprintf(report->out, ",line=%" PRIu64 ",", finding->at.line);
	}
	put(report, "title=",
	    finding->at.test ? rdt_format(report->heap, "%s in %s", finding->rule, finding->at.test)
	                     : finding->rule,
	    IN_PROPERTY);
	rdt_vec_each(line, &lines)
		put(report, line == lines.at ? "::" : "%0A", *line, IN_MESSAGE);
	(void)fputc('\n', report->out);
}

void rdt_report_github(const struct rdt_report *report)
{
	struct rdt_names notes = rdt_phrase_notes_and_remarks(report);

	/* GitHub shows ten of each level for a step, so the causes go first. */
	for (int causes = 1; causes >= 0; causes--)
		rdt_vec_each(item, &report->judgement->cases)
			rdt_vec_each(finding, &item->findings)
				if (((*finding)->follows == NULL) == causes)
					put_finding(report, *finding);
	rdt_vec_each(note, &notes)
		put_remark(report, "notice", *note);
	if (report->gate)
		put_remark(report, report->gate->verdict ? "error" : "notice",
		           rdt_phrase_verdict(report->heap, report->gate));
}
