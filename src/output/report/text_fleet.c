/* The text report on many hosts: an overview that fits a terminal, and then each fault once. */
#include "output/report/fleet.h"
#include "output/report/text.h"
#include "util/text.h"

#define SCREEN_LINES 24
#define LABEL_COLUMNS 10
#define FULL_GROUPS 5
#define LISTED_GROUPS 40
#define RANGE_COLUMNS 36

/* Returns the most lines that it took. */
static size_t put_line(const struct rdt_report *report, const struct rdt_fleet_line *line,
                       size_t max_lines)
{
	struct rdt_heap *heap = report->heap;
	struct rdt_str rest = rdt_str_of(rdt_text_safe(heap, line->text));
	size_t lines = 0;

	RDT_PARAGRAPH(&report->page, .lead = rdt_format(heap, "%-*s", LABEL_COLUMNS, line->label),
	              .lead_style = line->alarming ? RDT_STYLE_BAD : RDT_STYLE_STRONG,
	              .text = line->text, .max_lines = report->verbose ? 0 : max_lines);
	for (; rest.len && lines < max_lines; lines++)
		(void)rdt_text_wrap(&rest, RDT_PAGE_COLUMNS - LABEL_COLUMNS);
	return lines;
}

/* Takes one line, unless the report is verbose. */
static void put_row(const struct rdt_report *report, const struct rdt_fleet_group *group)
{
	struct rdt_heap *heap = report->heap;
	const char *hosts = rdt_fleet_ranges(heap, &group->hosts);

	if (strlen(hosts) > RANGE_COLUMNS && !report->verbose)
		hosts = rdt_format(heap, "%.*s...",
		                   RDT_STR_ARG(rdt_text_fit(rdt_str_of(hosts), RANGE_COLUMNS - 3)));
	if (group->hosts.count > 1)
		hosts = rdt_format(heap, "%s (%s)", hosts,
		                   rdt_count_text(heap, group->hosts.count, NULL));
	struct rdt_paragraph row =
		rdt_text_badge(rdt_is_cause(group->example) ? group->example->incident->severity
	                                                    : group->severity);

	row.text = rdt_format(heap, "%s: %s", hosts, rdt_fleet_title(heap, group));
	row.max_lines = report->verbose ? 0 : 1;
	rdt_page_put(&report->page, row);
}

static void put_rest(const struct rdt_report *report, size_t count, const char *where)
{
	if (count)
		rdt_page_printf(&report->page, NULL, "and %s, %s",
		                rdt_count_text(report->heap, count, "more fault"), where);
}

/* Returns how many groups had room. */
static size_t put_overview(const struct rdt_report *report, const struct rdt_fleet *fleet)
{
	struct rdt_fleet_lines lines = rdt_fleet_summary(report->heap, fleet);
	/* The answer, two blank lines, and the count of what had no room. */
	size_t used = 4, shown = 0;

	if (lines.count)
		rdt_page_blank(&report->page);
	rdt_vec_each(line, &lines)
		used += put_line(report, line, line->alarming && fleet->suspects.count < 2 ? 3 : 2);
	if (fleet->groups.count)
		rdt_page_blank(&report->page);
	for (; shown < fleet->groups.count && (report->verbose || used + shown < SCREEN_LINES);
	     shown++)
		put_row(report, &fleet->groups.at[shown]);
	put_rest(report, fleet->groups.count - shown, "below");
	return shown;
}

static bool belongs_to_suspect(const struct rdt_fleet *fleet, const struct rdt_incident *incident)
{
	rdt_vec_each(suspect, &fleet->suspects)
		if (suspect->fault && suspect->fault->incident == incident)
			return true;
	return false;
}

static void put_detail(const struct rdt_report *report, const struct rdt_fleet_group *group)
{
	rdt_page_blank(&report->page);
	rdt_text_incident(report, group->example->incident, NULL,
	                  group->hosts.count > 1 ? rdt_fleet_ranges(report->heap, &group->hosts)
	                                         : NULL);
}

void rdt_text_fleet(const struct rdt_report *report)
{
	const struct rdt_fleet *fleet = report->result->fleet;
	size_t listed = put_overview(report, fleet), full = 0;

	for (int suspects = 1; suspects >= 0; suspects--)
		rdt_vec_each(group, &fleet->groups)
			if (rdt_is_cause(group->example) &&
			    belongs_to_suspect(fleet, group->example->incident) == suspects &&
			    (report->verbose || full++ < FULL_GROUPS))
				put_detail(report, group);
	if (listed < fleet->groups.count)
		rdt_page_blank(&report->page);
	for (; listed < fleet->groups.count && listed < LISTED_GROUPS; listed++)
		put_row(report, &fleet->groups.at[listed]);
	put_rest(report, fleet->groups.count - listed, "which --verbose shows");
}
