/* Markdown for a job summary or a bug report, as GitHub and GitLab render it. */
#include "core/lookup.h"
#include "output/report/connections.h"
#include "output/report/fleet.h"
#include "output/report/outline.h"
#include "output/report/phrases.h"
#include "output/report/report.h"
#include "output/writer/notes.h"
#include "output/writer/xml.h"
#include "util/text.h"

/* A job summary may hold 1 MiB. */
#define MAX_INCIDENTS 25
#define MAX_QUOTED_LINES 12
#define MAX_QUOTED_COLUMNS 300
#define MAX_TEST_ROWS 100

struct markdown {
	struct rdt_heap *heap;
	const struct rdt_result *result;
	const struct rdt_judgement *judgement; /* NULL outside a gate */
	const char **file_names;
	bool verbose;
	FILE *out;
};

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

static const char *plain(const struct markdown *page, const char *raw)
{
	const char *text = rdt_text_safe(page->heap, rdt_phrase_prose(page->heap, raw));
	struct rdt_buf out = { .heap = page->heap };

	for (const char *at = text; *at; at++) {
		if (strchr("<>&", *at))
			rdt_xml_escape(&out, (struct rdt_str){ at, 1 });
		else
			rdt_buf_printf(&out, "%s%c", is_markup(text, at) ? "\\" : "", *at);
	}
	return rdt_buf_cstr(&out);
}

/* The fence is longer than any run of backticks inside. */
static void put_block(const struct markdown *page, const char *language, const char *safe_text)
{
	struct rdt_buf fence = { .heap = page->heap };

	rdt_buf_puts(&fence, "```");
	for (const char *at = safe_text; (at = strchr(at, '`')); at += strspn(at, "`"))
		while (fence.len <= strspn(at, "`"))
			rdt_buf_putc(&fence, '`');
	(void)fprintf(page->out, "\n%s%s\n%s%s\n", rdt_buf_cstr(&fence), language, safe_text,
	              rdt_buf_cstr(&fence));
}

static void put_evidence(const struct markdown *page, const struct rdt_finding *finding)
{
	struct rdt_buf text = { .heap = page->heap };

	for (size_t i = 0; i < finding->evidence.count && (page->verbose || i < MAX_QUOTED_LINES);
	     i++) {
		const struct rdt_line *line = finding->evidence.at[i];

		rdt_buf_printf(&text, "%6" PRIu64 "  ", line->at.line);
		rdt_text_escape(&text, rdt_text_fit(line->text, MAX_QUOTED_COLUMNS));
		rdt_buf_putc(&text, '\n');
	}
	if (text.len)
		put_block(page, "text", rdt_buf_cstr(&text));
}

static void put_row(const struct markdown *page, const struct rdt_outline_row *row)
{
	const struct rdt_finding *finding = row->finding;
	const char *began = rdt_phrase_began(page->heap, finding);
	const char *excuse =
		page->judgement ? rdt_phrase_excuse(page->heap, page->judgement, finding) : NULL;
	struct rdt_buf text = { .heap = page->heap };

	if (rdt_fields_get(finding->fields, "tasks").text.len)
		rdt_buf_puts(&text, finding->title);
	else
		rdt_phrase_title(&text, finding);
	rdt_phrase_count(&text, finding);
	if (finding->relation)
		rdt_buf_printf(&text, "; %s", finding->relation);
	rdt_buf_puts(&text, finding->inferred ? " (inferred)" : "");
	if (finding->at.source)
		rdt_buf_printf(&text, ", at %s",
		               rdt_phrase_place(page->heap,
		                                page->file_names[finding->at.source - 1],
		                                finding->at.line));
	if (finding->at.test)
		rdt_buf_printf(&text, " in %s", finding->at.test);
	if (began)
		rdt_buf_printf(&text, "; it %s", began);
	(void)fprintf(page->out, "%*s- `%s` %s", (int)(2 * row->depth), "", finding->rule,
	              plain(page, rdt_buf_cstr(&text)));
	if (excuse)
		(void)fprintf(page->out, " (**%s**)", plain(page, excuse));
	(void)fputc('\n', page->out);
}

static void put_incident(const struct markdown *page, const struct rdt_incident *incident)
{
	const struct rdt_finding *cause = incident->cause;
	struct rdt_outline outline = rdt_outline_make(page->heap, incident, page->verbose);
	const char *status = rdt_phrase_status(page->heap, incident);

	(void)fprintf(page->out, "\n### %s: %s%s%s%s\n\n", rdt_severity_names[incident->severity],
	              plain(page, incident->title), status ? " (" : "", status ? status : "",
	              status ? ")" : "");
	rdt_vec_each(row, &outline.rows)
		put_row(page, row);
	if (outline.hidden.count)
		(void)fprintf(page->out, "- and %zu more\n", outline.hidden.count);
	put_evidence(page, cause);
	if (cause->explanation)
		(void)fprintf(page->out, "\n**Why.** %s\n", plain(page, cause->explanation));
	if (cause->points_to)
		(void)fprintf(page->out, "\n**Points to** the %s.\n",
		              plain(page, cause->points_to));
	if (cause->next.count)
		(void)fputs("\n**Next.**\n\n", page->out);
	for (size_t i = 0; i < cause->next.count; i++)
		(void)fprintf(page->out, "%zu. %s\n", i + 1, plain(page, cause->next.at[i]));
}

static void put_tests(const struct markdown *page, const struct rdt_judgement *judgement)
{
	bool all = page->verbose || judgement->cases.count <= MAX_TEST_ROWS;
	size_t left_out = 0;

	(void)fputs("\n| Test | Verdict | Why |\n|---|---|---|\n", page->out);
	rdt_vec_each(item, &judgement->cases) {
		if (item->problem || all)
			(void)fprintf(page->out, "| %s | %s | %s |\n",
			              plain(page, rdt_phrase_case(page->heap, page->result, item)),
			              rdt_gate_names[item->verdict], plain(page, item->problem));
		else
			left_out++;
	}
	if (left_out)
		(void)fprintf(page->out, "| %zu others | pass | |\n", left_out);
}

static void put_list(const struct markdown *page, const char *heading, struct rdt_names items)
{
	if (items.count)
		(void)fprintf(page->out, "\n### %s\n\n", heading);
	rdt_vec_each(item, &items)
		(void)fprintf(page->out, "- %s\n", plain(page, *item));
}

static void put_unexplained(const struct markdown *page)
{
	struct rdt_names lines = { 0 };

	for (size_t i = 0; i < rdt_phrase_unexplained_shown(page->result, page->verbose); i++)
		rdt_vec_push(page->heap, &lines,
		             rdt_phrase_unexplained(page->heap, page->file_names,
		                                    page->result->unexplained.at[i]));
	put_list(page, RDT_UNEXPLAINED_HEADING, lines);
}

static void put_gate(const struct markdown *page)
{
	const struct rdt_findings *findings = &page->judgement->to_waive;
	struct rdt_buf yaml = { .heap = page->heap };

	put_list(page, "Waivers and baseline", rdt_phrase_remarks(page->heap, page->judgement));
	for (size_t i = 0; i < findings->count && (page->verbose || i < MAX_INCIDENTS); i++)
		rdt_waiver_suggest(&yaml, findings->at[i]);
	if (!yaml.len)
		return;
	(void)fputs("\n### To waive\n", page->out);
	put_block(page, "yaml", rdt_buf_cstr(&yaml));
}

static void put_fleet(const struct markdown *page, const struct rdt_fleet *fleet)
{
	struct rdt_fleet_lines lines = rdt_fleet_summary(page->heap, fleet);
	size_t i = 0;

	rdt_vec_each(line, &lines)
		(void)fprintf(page->out, "\n**%s:** %s\n", line->label, plain(page, line->text));
	if (fleet->groups.count)
		(void)fputs("\n| Severity | Fault | Hosts |\n|---|---|---|\n", page->out);
	for (; i < fleet->groups.count && (page->verbose || i < MAX_TEST_ROWS); i++) {
		const struct rdt_fleet_group *group = &fleet->groups.at[i];

		(void)fprintf(page->out, "| %s | %s | %s |\n", rdt_severity_names[group->severity],
		              plain(page, rdt_fleet_title(page->heap, group)),
		              plain(page, rdt_fleet_ranges(page->heap, &group->hosts)));
	}
	if (i < fleet->groups.count)
		(void)fprintf(page->out, "| | %zu others | |\n", fleet->groups.count - i);
}

void rdt_report_markdown(struct rdt_heap *heap, const struct rdt_result *result,
                         const struct rdt_report_options *options, FILE *out)
{
	struct rdt_heap *own = rdt_heap_child(heap);
	const struct markdown page = { own,
		                       result,
		                       options->judgement,
		                       rdt_phrase_file_names(own, result->sources),
		                       options->verbose,
		                       out };
	const char *connections = rdt_connections_summary(own, result);
	struct rdt_buf answer = { .heap = own };
	struct rdt_incidents incidents = rdt_fleet_incidents(own, result);
	size_t shown = 0;

	rdt_phrase_answer(&answer, result);
	if (page.judgement)
		(void)fprintf(out, "## %s\n\n",
		              plain(&page, rdt_phrase_verdict(own, page.judgement)));
	(void)fprintf(out, "%s%s\n", page.judgement ? "" : "## ",
	              plain(&page, rdt_buf_cstr(&answer)));
	if (result->fleet)
		put_fleet(&page, result->fleet);
	if (connections)
		(void)fprintf(out, "\nSeen: %s.\n", plain(&page, connections));
	if (result->tests->count)
		put_tests(&page, rdt_report_judgement(own, result, options));
	for (; shown < incidents.count && (page.verbose || shown < MAX_INCIDENTS); shown++)
		put_incident(&page, incidents.at[shown]);
	if (shown < incidents.count)
		(void)fprintf(out, "\nAnd %zu more, which `--verbose` shows.\n",
		              incidents.count - shown);
	put_unexplained(&page);
	put_list(&page, "Notes", rdt_notes_text(own, result->notes));
	if (page.judgement)
		put_gate(&page);
	rdt_heap_free(own);
}
