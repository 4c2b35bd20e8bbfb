#include "output/html/filter.h"

#include "output/report/fleet.h"

#define MAX_HOST_CHOICES 500
#define CHOICE_COLUMNS 90

static const struct rdt_fleet_group *group_of(const struct rdt_fleet *fleet,
                                              const struct rdt_finding *finding)
{
	rdt_vec_each(group, &fleet->groups)
		if (group->example->fingerprint == finding->fingerprint)
			return group;
	return NULL;
}

const char *html_group_classes(struct html *page, size_t group)
{
	return rdt_format(page->heap, " fault g%zu c%zu", group, group);
}

const char *html_incident_classes(struct html *page, const struct rdt_incident *incident)
{
	const struct rdt_fleet *fleet = page->result->fleet;
	struct rdt_buf classes = { .heap = page->heap };

	if (!fleet)
		return "";
	rdt_buf_puts(&classes, " fault");
	rdt_vec_each(finding, &incident->findings) {
		const struct rdt_fleet_group *group = group_of(fleet, *finding);

		if (group)
			rdt_buf_printf(&classes, " g%td", group - fleet->groups.at);
		if (group && *finding == incident->cause)
			rdt_buf_printf(&classes, " c%td", group - fleet->groups.at);
	}
	return rdt_buf_cstr(&classes);
}

const char *html_host_class(struct html *page, const struct rdt_fleet_host *host)
{
	const char *name = rdt_map_get(&page->host_classes, rdt_str_of(host->name));

	return name ? name : "";
}

static void put_hosts(struct html *page, const struct rdt_fleet *fleet)
{
	struct rdt_map faults = { .heap = page->heap }; /* a list of classes, by host */
	size_t count = 0;

	rdt_vec_each(group, &fleet->groups) {
		rdt_vec_each(host, &group->hosts) {
			struct rdt_buf *list =
				rdt_map_entry(&faults, rdt_str_of((*host)->name), sizeof(*list));

			list->heap = page->heap;
			rdt_add_part(list, ",", ".c%td", group - fleet->groups.at);
		}
	}
	html_put(page, "<label>Host <select><option>all</option>\n");
	rdt_vec_each(host, &fleet->hosts) {
		struct rdt_buf *list = rdt_map_get(&faults, rdt_str_of((*host)->name));

		if (!list || (++count > MAX_HOST_CHOICES && !page->verbose))
			continue;
		rdt_map_put(&page->host_classes, rdt_str_of((*host)->name),
		            rdt_format(page->heap, " h%zu", count));
		html_put(page, "<option id=\"only-h%zu\">%s</option>\n", count,
		         html_fit(page, rdt_str_of((*host)->name), CHOICE_COLUMNS));
		rdt_buf_printf(
			&page->styles,
			"main:has(#only-h%zu:checked) :is(.fault:not(%s),.hosts .lane:not(.h%zu))"
			"{display:var(--hide);opacity:.2}\n",
			count, rdt_buf_cstr(list), count);
	}
	if (count > MAX_HOST_CHOICES && !page->verbose)
		html_put(page, "<option disabled=\"disabled\">%zu more with --verbose</option>\n",
		         count - MAX_HOST_CHOICES);
	html_put(page, "</select></label>\n");
}

static void put_faults(struct html *page, const struct rdt_fleet *fleet)
{
	html_put(page, "<label>Fault <select><option>all</option>\n");
	for (size_t i = 0; i < rdt_report_limit(page->report, fleet->groups.count, HTML_MAX_GROUPS);
	     i++) {
		const char *title = rdt_fleet_title(page->heap, &fleet->groups.at[i]);

		html_put(page, "<option id=\"only-g%zu\">%s</option>\n", i,
		         html_fit(page, rdt_str_of(title), CHOICE_COLUMNS));
		rdt_buf_printf(
			&page->styles,
			"main:has(#only-g%zu:checked) :is(.fault,.hosts .lane .mark):not(.g%zu)"
			"{display:var(--hide);opacity:.2}\n",
			i, i);
	}
	html_put(page, "</select></label>\n");
}

void html_put_filter(struct html *page)
{
	html_put(page, "<div class=\"filter\" role=\"search\"><b>Show only</b>\n");
	put_hosts(page, page->result->fleet);
	put_faults(page, page->result->fleet);
	html_put(page, "</div>\n");
}
