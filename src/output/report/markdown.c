/* Markdown for a job summary or a bug report, as GitHub and GitLab render it. */
#include "db/read/cursor.h"
#include "output/report/fleet.h"
#include "output/report/gate.h"
#include "output/report/jobs.h"
#include "output/report/outline.h"
#include "output/report/phrases.h"
#include "output/report/seen.h"
#include "output/report/sites.h"
#include "output/writer/xml.h"
#include "util/text.h"

/* A job summary may hold 1 MiB. */
#define MAX_INCIDENTS 25
#define MAX_QUOTED_LINES 12
#define MAX_QUOTED_COLUMNS 300
#define MAX_TEST_ROWS 100

static bool is_markup(const char *text, const char *at)
{
	/* Inside a word, as in most names from the kernel, it is no emphasis. */
	if (*at == '_')
		return at == text || !(rdt_is_word(at[-1]) && at[-1] != '_' && rdt_is_word(at[1]));
	if (*at == ':')
		return at[1] && at[1] != ' ' && !rdt_is_digit(at[1]); /* a URL or an emoji */
	if (*at == '.')
		return at - text >= 3 && !strncmp(at - 3, "www", 3);
	return strchr("\\`*[]|~#$@!", *at) || (at == text && strchr("-+=", *at));
}

static const char *plain(const struct rdt_report *report, const char *raw)
{
	const char *text = rdt_text_safe(report->heap, rdt_phrase_prose(report->heap, raw));
	struct rdt_buf out = { .heap = report->heap };

	for (const char *at = text; *at; at++) {
		if (strchr("<>&", *at))
			rdt_xml_escape(&out, (struct rdt_str){ at, 1 });
		else
			rdt_buf_printf(&out, "%s%c", is_markup(text, at) ? "\\" : "", *at);
	}
	return rdt_buf_cstr(&out);
}

/* Writes plain text between two pieces of Markdown. Nothing for NULL. */
static void put(const struct rdt_report *report, const char *before, const char *raw,
                const char *after)
{
	if (raw)
		(void)fprintf(report->out, "%s%s%s", before, plain(report, raw), after);
}

static void put_steps(const struct rdt_report *report, const struct rdt_names *steps)
{
	(void)fputs("**Next.**\n\n", report->out);
	for (size_t i = 0; i < steps->count; i++)
		(void)fprintf(report->out, "%zu. %s\n", i + 1, plain(report, steps->at[i]));
}

/* The fence is longer than any run of backticks inside. */
static void put_block(const struct rdt_report *report, const char *language, const char *safe_text)
{
	struct rdt_buf fence = { .heap = report->heap };

	rdt_buf_puts(&fence, "```");
	for (const char *at = safe_text; (at = strchr(at, '`')); at += strspn(at, "`"))
		while (fence.len <= strspn(at, "`"))
			rdt_buf_putc(&fence, '`');
	(void)fprintf(report->out, "\n%s%s\n%s%s\n", rdt_buf_cstr(&fence), language, safe_text,
	              rdt_buf_cstr(&fence));
}

static int by_place(const void *a, const void *b)
{
	const struct rdt_place *first = &(*(const struct rdt_line *const *)a)->at;
	const struct rdt_place *second = &(*(const struct rdt_line *const *)b)->at;

	return RDT_ORDER(RDT_LINE_KEY(first->source, first->line),
	                 RDT_LINE_KEY(second->source, second->line));
}

/* The most telling lines, in the order of the log. */
static void put_evidence(const struct rdt_report *report, const struct rdt_finding *finding)
{
	struct rdt_buf text = { .heap = report->heap };
	RDT_VEC(const struct rdt_line *) lines = { 0 };

	rdt_vec_each(line, &finding->evidence)
		if (report->verbose || lines.count < MAX_QUOTED_LINES)
			rdt_vec_push(report->heap, &lines, *line);
	rdt_vec_sort(&lines, by_place);
	rdt_vec_each(line, &lines) {
		rdt_buf_printf(&text, "%6" PRIu64 "  ", (*line)->at.line);
		rdt_text_escape(&text, rdt_text_fit((*line)->text, MAX_QUOTED_COLUMNS));
		rdt_buf_putc(&text, '\n');
	}
	if (text.len)
		put_block(report, "text", rdt_buf_cstr(&text));
}

static void put_sites(const struct rdt_report *report, const struct rdt_finding *finding)
{
	struct rdt_heap *heap = report->heap;
	struct rdt_buf code = { .heap = heap }, frames = { .heap = heap };
	const struct rdt_site *site = finding->site;
	struct rdt_names lines = site ? rdt_site_code(heap, site) : (struct rdt_names){ 0 };

	if (site)
		put(report, "\n**Printed by** ", rdt_phrase_site(heap, site), "\n");
	for (size_t i = 0; i < lines.count; i++)
		rdt_buf_printf(&code, "%c %5" PRIu32 "  %s\n", rdt_code_mark(&site->code.at[i]),
		               site->code.at[i].number, rdt_text_safe(heap, lines.at[i]));
	if (code.len)
		put_block(report, "text", rdt_buf_cstr(&code));
	if (!report->verbose || !rdt_has_frame_sites(finding))
		return;
	rdt_vec_each(frame, &finding->frame_sites)
		rdt_buf_printf(&frames, "%s  %s\n", rdt_text_safe(heap, frame->frame),
		               rdt_text_safe(heap, rdt_phrase_frame_site(heap, frame)));
	put_block(report, "text", rdt_buf_cstr(&frames));
}

static void put_fixes(const struct rdt_report *report, const struct rdt_incident *incident)
{
	struct rdt_heap *heap = report->heap;
	struct rdt_fixes fixes = rdt_incident_fixes(heap, incident);

	for (size_t i = 0; i < rdt_fixes_to_show(&fixes, report->verbose); i++)
		(void)fprintf(report->out, "\n**Fix.** %s. %s %s\n",
		              plain(report, rdt_phrase_fix(heap, &fixes.at[i])),
		              plain(report, rdt_phrase_fix_status(heap, &fixes.at[i])),
		              plain(report, rdt_phrase_fix_why(heap, &fixes.at[i])));
}

static void put_row(const struct rdt_report *report, const struct rdt_outline_row *row)
{
	const struct rdt_finding *finding = row->finding;
	const char *began = rdt_phrase_began(report->heap, finding);
	const char *excuse =
		report->gate ? rdt_phrase_excuse(report->heap, report->gate, finding) : NULL;
	struct rdt_buf text = { .heap = report->heap };

	rdt_buf_puts(&text, rdt_phrase_summary(report->heap, finding));
	rdt_buf_puts(&text, rdt_phrase_count(report->heap, finding->count));
	if (finding->relation)
		rdt_buf_printf(&text, "; %s", finding->relation);
	rdt_buf_puts(&text, finding->inferred ? " (inferred)" : "");
	if (finding->at.source)
		rdt_buf_printf(&text, ", at %s", rdt_report_place(report, &finding->at));
	if (finding->at.test)
		rdt_buf_printf(&text, " in %s", finding->at.test);
	if (began)
		rdt_buf_printf(&text, "; it %s", began);
	(void)fprintf(report->out, "%*s- `%s` %s", (int)(2 * row->depth), "", finding->rule,
	              plain(report, rdt_buf_cstr(&text)));
	put(report, " (**", excuse, "**)");
	(void)fputc('\n', report->out);
}

static void put_incident(const struct rdt_report *report, const struct rdt_incident *incident)
{
	const struct rdt_finding *cause = incident->cause;
	struct rdt_outline outline = rdt_outline_make(report->heap, incident, report->verbose);
	const struct rdt_finding *bug = rdt_bug_to_explain(report->result->rules, incident);

	(void)fprintf(report->out, "\n### %s: %s", rdt_severity_names[incident->severity],
	              plain(report, incident->title));
	put(report, ", from ", rdt_phrase_start(report->heap, incident), "");
	put(report, " (", rdt_phrase_status(report->heap, incident), ")");
	(void)fputs("\n\n", report->out);
	rdt_vec_each(row, &outline.rows)
		put_row(report, row);
	if (outline.hidden.count)
		(void)fprintf(report->out, "- and %zu more\n", outline.hidden.count);
	put_evidence(report, cause);
	put_sites(report, cause);
	rdt_vec_each(line, &incident->nearby)
		put(report, "\n**Near.** ", rdt_phrase_unexplained(report, *line), "\n");
	put(report, "\n**Why.** ", cause->explanation, "\n");
	put(report, "\n**Bug.** ", bug ? bug->explanation : NULL, "\n");
	put(report, "\n**Points to** the ", cause->points_to, ".\n");
	put_fixes(report, incident);
	if (cause->next.count) {
		rdt_page_blank(&report->page);
		put_steps(report, &cause->next);
	}
}

static void put_tests(const struct rdt_report *report, const struct rdt_judgement *judgement)
{
	bool all = report->verbose || judgement->cases.count <= MAX_TEST_ROWS;
	size_t left_out = 0;

	(void)fputs("\n| Test | Verdict | Why |\n|---|---|---|\n", report->out);
	rdt_vec_each(item, &judgement->cases) {
		if (item->problem.kind || all)
			(void)fprintf(report->out, "| %s | %s | %s |\n",
			              plain(report, rdt_phrase_case(report, item)),
			              rdt_case_is_skipped(item) ? "not run"
			                                        : rdt_gate_names[item->verdict],
			              plain(report, rdt_phrase_why(report->heap, item)));
		else
			left_out++;
	}
	if (left_out)
		(void)fprintf(report->out, "| %zu others | pass | |\n", left_out);
}

static void put_list(const struct rdt_report *report, const char *heading, struct rdt_names items)
{
	if (items.count)
		(void)fprintf(report->out, "\n### %s\n\n", heading);
	rdt_vec_each(item, &items)
		put(report, "- ", *item, "\n");
}

static void put_unexplained(const struct rdt_report *report)
{
	size_t left_out;
	struct rdt_unexplained_lines listed = rdt_unexplained_to_list(report, &left_out);
	struct rdt_names lines = { 0 };

	rdt_vec_each(line, &listed)
		rdt_vec_push(report->heap, &lines, rdt_phrase_unexplained(report, *line));
	put_list(report, RDT_UNEXPLAINED_HEADING, lines);
}

static void put_gate(const struct rdt_report *report)
{
	const struct rdt_findings *findings = &report->gate->to_waive;
	struct rdt_buf yaml = { .heap = report->heap };

	put_list(report, "Waivers and baseline", rdt_phrase_remarks(report->heap, report->gate));
	for (size_t i = 0; i < rdt_report_limit(report, findings->count, MAX_INCIDENTS); i++)
		rdt_waiver_suggest(&yaml, findings->at[i]);
	if (!yaml.len)
		return;
	(void)fputs("\n### To waive\n", report->out);
	put_block(report, "yaml", rdt_buf_cstr(&yaml));
}

static void put_fleet(const struct rdt_report *report, const struct rdt_fleet *fleet)
{
	struct rdt_fleet_lines lines = rdt_fleet_summary(report->heap, fleet);
	size_t i = 0;

	rdt_vec_each(line, &lines)
		(void)fprintf(report->out, "\n**%s:** %s\n", line->label,
		              plain(report, line->text));
	if (fleet->groups.count)
		(void)fputs("\n| Severity | Fault | Hosts |\n|---|---|---|\n", report->out);
	for (; i < rdt_report_limit(report, fleet->groups.count, MAX_TEST_ROWS); i++) {
		const struct rdt_fleet_group *group = &fleet->groups.at[i];

		(void)fprintf(report->out, "| %s | %s | %s |\n",
		              rdt_severity_names[group->severity],
		              plain(report, rdt_fleet_title(report->heap, group)),
		              plain(report, rdt_fleet_ranges(report->heap, &group->hosts)));
	}
	if (i < fleet->groups.count)
		(void)fprintf(report->out, "| | %zu others | |\n", fleet->groups.count - i);
}

static void put_job(const struct rdt_report *report, const struct rdt_job *job)
{
	put(report, "## ", rdt_job_headline(report->heap, report->result, job), "\n\n");
	put(report, "**Blame:** ", rdt_job_blame_text(job), ".\n\n");
	put(report, "**How.** ", job->explanation, "\n\n");
	put(report, "**Ranks** ", job->affected, " timed out or lost a peer.\n\n");
	if (job->next.count) {
		put_steps(report, &job->next);
		rdt_page_blank(&report->page);
	}
}

static void put_jobs(const struct rdt_report *report)
{
	size_t shown = rdt_jobs_to_show(report), left_out = rdt_jobs_left_out(report);

	for (size_t i = 0; i < shown; i++)
		put_job(report, &report->result->jobs.at[i]);
	if (left_out)
		(void)fprintf(report->out, "And %s, which `--verbose` shows.\n\n",
		              rdt_count_text(report->heap, left_out, "more failed job"));
}

void rdt_report_markdown(const struct rdt_report *report)
{
	struct rdt_heap *heap = report->heap;
	const struct rdt_result *result = report->result;
	struct rdt_incidents incidents = rdt_fleet_incidents(heap, result);
	size_t shown = rdt_report_limit(report, incidents.count, MAX_INCIDENTS);

	if (report->gate)
		put(report, "## ", rdt_phrase_verdict(heap, report->gate), "\n\n");
	put_jobs(report);
	put(report, report->gate ? "" : "## ", rdt_phrase_answer(heap, result), "\n");
	if (result->fleet)
		put_fleet(report, result->fleet);
	put(report, "\nSeen: ", rdt_seen_summary(heap, result), ".\n");
	if (result->tests->count)
		put_tests(report, report->judgement);
	for (size_t i = 0; i < shown; i++)
		put_incident(report, incidents.at[i]);
	if (shown < incidents.count)
		(void)fprintf(report->out, "\nAnd %zu more, which `--verbose` shows.\n",
		              incidents.count - shown);
	put_unexplained(report);
	put_list(report, "Notes", rdt_shown_notes(report));
	if (report->gate)
		put_gate(report);
}
