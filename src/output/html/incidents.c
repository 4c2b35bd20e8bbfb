/* Each incident: its cause, what followed, why, and what to do. */
#include "output/html/cards.h"
#include "output/html/filter.h"
#include "output/report/outline.h"

#define MAX_INCIDENTS 20
#define MAX_SECTION_BYTES (150 * 1024)
#define MAX_BRIEF_INCIDENTS 30
#define MAX_LONE_FINDINGS 20
#define MAX_DEPTH 12 /* deeper rows are not indented further */
#define QUOTE_COLUMNS 300
#define TASK_COLUMNS 48

size_t html_number(const struct html *page, const struct rdt_finding *finding)
{
	const size_t *number = rdt_map_get(&page->numbers, RDT_BYTES(finding->id));

	return number ? *number : 0;
}

const char *html_chip(struct html *page, const struct rdt_finding *finding)
{
	size_t number = html_number(page, finding);

	return number ? rdt_format(page->heap, "<a class=\"chip %s\" href=\"#f%zu\">%zu</a>",
	                           rdt_severity_names[finding->severity], number, number)
	              : "";
}

static size_t give_number(struct html *page, const struct rdt_finding *finding)
{
	size_t *number = rdt_map_entry(&page->numbers, RDT_BYTES(finding->id), sizeof(*number));

	rdt_vec_push(page->heap, &page->shown, finding);
	*number = page->shown.count;
	return *number;
}

static void put_detail(struct html *page, const char *label, const char *text)
{
	if (text)
		html_put(page, " <span>%s%s</span>", label, html_text(page, text));
}

static void put_standing(struct html *page, const struct rdt_finding *finding)
{
	if (!page->gate)
		return;
	const char *excuse = rdt_phrase_excuse(page->heap, page->gate, finding);

	if (excuse)
		html_put(page, " <b class=\"good\">%s</b>", html_text(page, excuse));
	else if (rdt_standing_of(page->gate, finding) == RDT_STANDING_FAILS)
		html_put(page, " <b class=\"error\">fails the gate</b>");
}

static void put_finding(struct html *page, const struct rdt_finding *finding, const char *role)
{
	const char *severity = rdt_severity_names[finding->severity];
	const char *tasks = rdt_stuck_tasks(page->heap, finding);
	size_t number = give_number(page, finding);

	html_put(page,
	         "<div class=\"finding\" id=\"f%zu\"><span class=\"chip %s\">%zu</span><div>%s",
	         number, severity, number,
	         html_text(page, rdt_phrase_summary(page->heap, finding)));
	if (finding->count > 1)
		html_put(page, " <span class=\"count\">&#215;%s</span>",
		         rdt_count_text(page->heap, finding->count, NULL));
	html_put(page, "<p class=\"meta\">%s<span class=\"%s\">%s</span>", role, severity,
	         severity);
	if (tasks && !strstr(finding->title, tasks))
		html_put(
			page, " <span>%s</span>",
			html_fit(page, rdt_str_of(tasks), page->verbose ? SIZE_MAX : TASK_COLUMNS));
	put_detail(page, "", finding->relation);
	put_detail(page, "", finding->inferred ? "link inferred" : NULL);
	if (!finding->follows || !rdt_same_text(finding->follows->at.test, finding->at.test))
		put_detail(page, "in ", finding->at.test);
	put_detail(page, "", rdt_phrase_began(page->heap, finding));
	html_put(page, " <code>%s</code>", html_text(page, finding->rule));
	put_standing(page, finding);
	html_put(page, "</p></div>%s</div>\n",
	         html_place(page, RDT_LINE_KEY(finding->at.source, finding->at.line)));
}

static void put_tree(struct html *page, const struct rdt_incident *incident)
{
	struct rdt_outline outline = rdt_outline_make(page->heap, incident, page->verbose);
	size_t open = 0; /* lists, each with an open item */

	rdt_vec_each(row, &outline.rows) {
		size_t wanted = RDT_MIN(row->depth, MAX_DEPTH) + 1;
		const char *role =
			row->finding == incident->cause ? "<b>cause</b> " : "<b>also</b> ";

		for (; open > wanted; open--)
			html_put(page, "</li></ul>");
		html_put(page, "%s<li>",
		         open == wanted ? "</li>"
		         : open         ? "<ul>"
		                        : "<ul class=\"tree\">");
		open = wanted;
		put_finding(page, row->finding, row->depth ? "" : role);
	}
	for (; open; open--)
		html_put(page, "</li></ul>");
	html_left_out(page, outline.hidden.count, "more finding", HTML_SEE_VERBOSE);
}

static void put_advice(struct html *page, const struct html_card *card)
{
	const struct rdt_incident *incident = card->incident;
	const struct rdt_finding *cause = incident->cause;
	const struct rdt_finding *bug = rdt_bug_to_explain(page->result->rules, incident);

	html_put(page, "<dl>\n");
	html_put_where(page, card);
	if (cause->evidence.count)
		html_put(page, "<dt>Log</dt><dd><samp>%s</samp></dd>\n",
		         html_fit(page, rdt_str_trim(cause->evidence.at[0]->text), QUOTE_COLUMNS));
	rdt_vec_each(line, &incident->nearby)
		html_put(page, "<dt>Near</dt><dd><samp>%s</samp></dd>\n",
		         html_fit(page, rdt_str_of(rdt_phrase_unexplained(page->report, *line)),
		                  QUOTE_COLUMNS));
	html_term(page, "Why", cause->explanation);
	html_term(page, "Bug", bug ? bug->explanation : NULL);
	if (cause->points_to)
		html_put(page, "<dt>Points to</dt><dd>The %s</dd>\n",
		         html_text(page, cause->points_to));
	html_fixes(page, incident);
	html_steps(page, &cause->next);
	html_sites(page, incident);
	html_put(page, "</dl>\n");
}

static void put_incident(struct html *page, const struct html_card *card)
{
	const struct rdt_incident *incident = card->incident;
	const char *severity = rdt_severity_names[incident->severity];

	html_put(page,
	         "<article class=\"%s%s\">\n<div class=\"heading\"><span class=\"badge\">%s</span>"
	         " <span class=\"status\">%s</span> <h3>%s</h3> <span "
	         "class=\"status\">%s</span></div>\n",
	         severity, html_incident_classes(page, incident), severity,
	         html_text(page, rdt_phrase_start(page->heap, incident)),
	         html_text(page, incident->title), html_card_status(page, card));
	put_tree(page, incident);
	put_advice(page, card);
	html_put(page, "</article>\n");
}

static void put_briefly(struct html *page, const struct html_cards *cards, size_t first)
{
	size_t i = first;

	html_put(page, "<article class=\"info\">\n<h3>Further incidents</h3>\n");
	for (; i < cards->count && i < first + MAX_BRIEF_INCIDENTS; i++) {
		const struct rdt_incident *incident = cards->at[i]->incident;

		html_put(page, "<div class=\"brief%s\">", html_incident_classes(page, incident));
		put_finding(page, incident->cause, "<b>cause</b> ");
		html_put(page, "</div>");
	}
	html_left_out(page, cards->count - i, "more incident", HTML_SEE_VERBOSE);
	html_put(page, "</article>\n");
}

/* Info that belongs to no incident matters only when it is asked for, or fails the gate. */
static void put_lone_findings(struct html *page)
{
	size_t count = 0;

	rdt_vec_each(each, &page->result->findings) {
		bool fails = page->gate && rdt_standing_of(page->gate, *each) == RDT_STANDING_FAILS;

		if ((*each)->incident || !(page->verbose || fails))
			continue;
		if (!count++)
			html_put(page, "<article class=\"info\">\n<h3>In no incident</h3>\n");
		if (page->verbose || count <= MAX_LONE_FINDINGS)
			put_finding(page, *each, "");
	}
	if (!page->verbose && count > MAX_LONE_FINDINGS)
		html_left_out(page, count - MAX_LONE_FINDINGS, "more finding", HTML_SEE_VERBOSE);
	if (count)
		html_put(page, "</article>\n");
}

void html_incidents(struct html *page)
{
	struct html_cards cards = html_choose_cards(page);
	size_t i = 0;

	for (; i < cards.count &&
	       (page->verbose || (i < MAX_INCIDENTS && page->out.len < MAX_SECTION_BYTES));
	     i++)
		put_incident(page, cards.at[i]);
	if (i < cards.count)
		put_briefly(page, &cards, i);
	put_lone_findings(page);
	html_cite_findings(page);
}
