/* The frame of the page: its head, the verdict, and the sections in order. */
#include "output/html/html.h"
#include "output/report/seen.h"
#include "util/embedded.h"

#define POLICY "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
#define MAX_NOTES 30
#define ANSWER_COLUMNS 600

static void put_notes(struct html *page)
{
	html_list(page, rdt_shown_notes(page->report), MAX_NOTES, "note", html_prose);
}

static void put_unexplained(struct html *page)
{
	size_t left_out;
	struct rdt_unexplained_lines lines = rdt_unexplained_to_list(page->report, &left_out);

	if (!lines.count)
		return;
	html_put(page, "<p>These lines look like failures, and no rule knows them.</p>\n"
	               "<ul class=\"notes\">\n");
	rdt_vec_each(line, &lines)
		html_put(page, "<li><code>%s</code></li>\n",
		         html_fit(page, rdt_str_of(rdt_phrase_unexplained(page->report, *line)),
		                  ANSWER_COLUMNS));
	html_put(page, "</ul>\n");
	html_left_out(page, left_out, "line", HTML_SEE_VERBOSE);
}

static const struct {
	const char *id, *heading;
	html_section *write;
} sections[] = {
	{ "jobs", "Jobs", html_jobs },
	{ "fleet", "Fleet", html_fleet },
	{ "incidents", "Incidents", html_incidents },
	{ "unexplained", "Not understood", put_unexplained },
	{ "gate", "Gate", html_gate },
	{ "tests", "Tests", html_tests },
	{ "notes", "Notes", put_notes },
	{ "ports", "Ports", html_ports },
	{ "queues", "Queues", html_lanes },
	{ "waits", "Wait chains", html_waits },
	{ "registers", "Registers", html_registers },
	{ "evidence", "Evidence", html_evidence },
};

static void put_head(struct html *page, const char *title)
{
	html_put(page,
	         "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\"/>\n"
	         "<meta http-equiv=\"Content-Security-Policy\" content=\"" POLICY "\"/>\n"
	         "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
	         "<title>%s</title>\n<style>\n%s%s</style>\n</head>\n<body>\n",
	         title, rdt_html_styles[0].text, rdt_buf_cstr(&page->styles));
}

static void put_verdict(struct html *page, const char *answer)
{
	static const char *const gate_looks[] = { "good", "error", "warning" };
	const struct rdt_judgement *judgement = page->gate;
	const struct rdt_incidents *incidents = &page->result->incidents;
	const char *look =
		incidents->count ? rdt_severity_names[incidents->at[0]->severity] : "good";
	const char *seen = rdt_seen_summary(page->heap, page->result);

	if (page->result->verdict == RDT_VERDICT_UNKNOWN)
		look = "warning";
	html_put(page, "<header class=\"%s\">\n<p class=\"brand\">rdmatriage %s</p>\n",
	         judgement ? gate_looks[judgement->verdict] : look, judgement ? "gate" : "report");
	if (judgement) {
		html_put(page, "<h1>%s</h1>\n<p>%s</p>\n",
		         html_text(page, rdt_phrase_verdict(page->heap, judgement)), answer);
	} else {
		/* The kernel's release is long, and no part of the answer. */
		const char *kernel = strstr(answer, " (kernel ");

		html_put(page, "<h1>%.*s<small>%s</small></h1>\n",
		         (int)(kernel ? (size_t)(kernel - answer) : strlen(answer)), answer,
		         kernel ? kernel : "");
	}
	if (seen)
		html_put(page, "<p>Seen: %s.</p>\n", html_prose(page, seen));
	html_put(page, "</header>\n");
}

static const char *body_of(struct html *page, html_section *write)
{
	page->out = (struct rdt_buf){ .heap = page->heap };
	write(page);
	return rdt_buf_cstr(&page->out);
}

void rdt_report_html(const struct rdt_report *report)
{
	struct rdt_heap *own = report->heap;
	const struct rdt_result *result = report->result;
	struct html page = { .report = report,
		             .heap = own,
		             .result = result,
		             .gate = report->gate,
		             .verbose = report->verbose,
		             .out.heap = own,
		             .styles.heap = own,
		             .host_classes.heap = own,
		             .numbers.heap = own,
		             .lines_by_key.heap = own };
	const char *bodies[RDT_COUNT(sections)];

	/* The incidents number the findings, which the sections above them cite too. */
	const char *incidents = body_of(&page, html_incidents);

	for (size_t i = 0; i < RDT_COUNT(sections); i++)
		bodies[i] = sections[i].write == html_incidents ? incidents
		                                                : body_of(&page, sections[i].write);
	const char *title =
		html_fit(&page, rdt_str_of(rdt_phrase_answer(own, result)), ANSWER_COLUMNS);

	page.out = (struct rdt_buf){ .heap = own };
	put_head(&page, title);
	put_verdict(&page, title);
	html_put(&page, "<nav aria-label=\"Sections\">");
	for (size_t i = 0; i < RDT_COUNT(sections); i++)
		if (*bodies[i])
			html_put(&page, "<a href=\"#%s\">%s</a> ", sections[i].id,
			         sections[i].heading);
	html_put(&page, "</nav>\n<main>\n");
	for (size_t i = 0; i < RDT_COUNT(sections); i++)
		if (*bodies[i])
			html_put(&page, "<section id=\"%s\">\n<h2>%s</h2>\n%s</section>\n",
			         sections[i].id, sections[i].heading, bodies[i]);
	html_put(&page, "</main>\n<footer>rdmatriage " RDT_VERSION "</footer>\n</body>\n</html>\n");
	(void)fwrite(page.out.ptr, 1, page.out.len, report->out);
}
