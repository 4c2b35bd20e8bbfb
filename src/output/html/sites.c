/* An incident's known fixes, the code that printed its lines, and where its frames are. */
#include "output/report/sites.h"
#include "output/html/html.h"
#include "output/report/outline.h"

#define MAX_SITES 3
#define MAX_FRAMES 40

void html_fixes(struct html *page, const struct rdt_incident *incident)
{
	struct rdt_fixes fixes = rdt_incident_fixes(page->heap, incident);
	size_t count = rdt_fixes_to_show(&fixes, page->verbose);

	for (size_t i = 0; i < count; i++) {
		const struct rdt_fix *fix = &fixes.at[i];

		html_put(page,
		         "<dt>Fix</dt><dd><p>%s</p><b class=\"%s\">%s</b> "
		         "<span class=\"meta\">%s</span></dd>\n",
		         html_text(page, rdt_phrase_fix(page->heap, fix)),
		         fix->status == RDT_FIX_MISSING ? "error" : "info",
		         html_text(page, rdt_phrase_fix_status(page->heap, fix)),
		         html_prose(page, rdt_phrase_fix_why(page->heap, fix)));
	}
}

static void put_code(struct html *page, const struct rdt_site *site)
{
	struct rdt_names lines = rdt_site_code(page->heap, site);

	html_put(page, "<div class=\"log code\">\n");
	for (size_t i = 0; i < lines.count; i++) {
		const struct rdt_code_line *line = &site->code.at[i];

		if (i && line->number > line[-1].number + 1)
			html_put(page, "<div><i>&#8942;</i></div>\n");
		html_put(page, "<div%s><i>%" PRIu32 "</i><samp>%s</samp></div>\n",
		         line->is_condition ? " class=\"condition\""
		         : line->is_message ? " class=\"message\""
		                            : "",
		         line->number, html_text(page, lines.at[i]));
	}
	html_put(page, "</div>");
}

static void put_frames(struct html *page, const struct rdt_finding *finding)
{
	const struct rdt_frame_sites *frames = &finding->frame_sites;
	size_t count = rdt_report_limit(page->report, frames->count, MAX_FRAMES);

	html_put(page, "<dt>Frames</dt><dd>%s<table class=\"frames\">\n", html_chip(page, finding));
	for (size_t i = 0; i < count; i++)
		html_put(page, "<tr><td><samp>%s</samp></td><td>%s</td></tr>\n",
		         html_text(page, frames->at[i].frame),
		         html_text(page, rdt_phrase_frame_site(page->heap, &frames->at[i])));
	html_put(page, "</table>");
	html_left_out(page, frames->count - count, "more frame", HTML_SEE_VERBOSE);
	html_put(page, "</dd>\n");
}

void html_sites(struct html *page, const struct rdt_incident *incident)
{
	struct rdt_outline outline = rdt_outline_make(page->heap, incident, page->verbose);
	size_t shown = 0;

	rdt_vec_each(row, &outline.rows) {
		const struct rdt_finding *finding = row->finding;
		bool has_frames = rdt_has_frame_sites(finding);

		if (!(finding->site || has_frames) || (shown++ >= MAX_SITES && !page->verbose))
			continue;
		if (finding->site) {
			html_put(page, "<dt>Code</dt><dd>%s %s", html_chip(page, finding),
			         html_text(page, rdt_phrase_site(page->heap, finding->site)));
			if (finding->site->code.count)
				put_code(page, finding->site);
			html_put(page, "</dd>\n");
		}
		if (has_frames)
			put_frames(page, finding);
	}
}
