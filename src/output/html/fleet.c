/* The summary of a fleet, and its faults by fingerprint. */
#include "output/report/fleet.h"

#include "output/html/filter.h"

/* The card that tells a fault may be another host's than the group's example. */
static const char *chip_of(struct html *page, const struct rdt_fleet_group *group)
{
	rdt_vec_each(finding, &page->shown)
		if ((*finding)->fingerprint == group->example->fingerprint)
			return html_chip(page, *finding);
	return "";
}

static void put_summary(struct html *page, const struct rdt_fleet *fleet)
{
	struct rdt_fleet_lines lines = rdt_fleet_summary(page->heap, fleet);

	if (!lines.count)
		return;
	html_put(page, "<article class=\"summary %s\"><dl>\n",
	         fleet->suspects.count || fleet->missing.count ? "error" : "info");
	rdt_vec_each(line, &lines)
		html_put(page, "<dt>%s</dt><dd>%s%s%s</dd>\n", line->label,
		         line->alarming ? "<strong>" : "", html_hosts(page, line->text),
		         line->alarming ? "</strong>" : "");
	html_put(page, "</dl></article>\n");
}

static void put_groups(struct html *page, const struct rdt_fleet *fleet)
{
	size_t i = 0;

	html_put(page, "<table class=\"faults\">\n<thead><tr><th scope=\"col\">Fault</th><th "
	               "scope=\"col\">Severity</th><th scope=\"col\">Count</th><th "
	               "scope=\"col\">Hosts</th></tr></thead>\n<tbody>\n");
	for (; i < rdt_report_limit(page->report, fleet->groups.count, HTML_MAX_GROUPS); i++) {
		const struct rdt_fleet_group *group = &fleet->groups.at[i];
		const char *severity = rdt_severity_names[group->severity];

		html_put(page,
		         "<tr class=\"%s%s\"><td>%s%s %s</td><td><b class=\"%s\">%s</b></td><td>%s"
		         "</td><td>%s</td></tr>\n",
		         severity, html_group_classes(page, i),
		         html_colour_key(page, i, !rdt_is_cause(group->example)),
		         html_text(page, rdt_fleet_title(page->heap, group)), chip_of(page, group),
		         severity, severity, rdt_count_text(page->heap, group->hosts.count, NULL),
		         html_hosts(page, rdt_fleet_ranges(page->heap, &group->hosts)));
	}
	html_put(page, "</tbody>\n</table>\n");
	html_left_out(page, fleet->groups.count - i, "fault", HTML_SEE_VERBOSE);
}

void html_fleet(struct html *page)
{
	const struct rdt_fleet *fleet = page->result->fleet;

	if (!fleet)
		return;
	/* A job's origin rests on more than the fleet's suspects do, and they may contradict it. */
	if (page->result->jobs.count && page->result->jobs.at[0].failed && !fleet->missing.count)
		return;
	put_summary(page, fleet);
	if (!fleet->groups.count)
		return;
	html_put_filter(page);
	html_draw_fleet(page);
	put_groups(page, fleet);
}
