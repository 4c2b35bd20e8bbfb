/* Draws when each fault began on each host, with the host that was first on top. */
#include "output/html/chart.h"
#include "output/html/filter.h"
#include "output/report/fleet.h"

#define LEFT 190
#define LANE_HEIGHT 16
#define HOST_COLUMNS 20
#define OWN_LANES 8 /* for the first hosts; the later ones share SHARED_LANES */
#define SHARED_LANES 12
#define MIN_SILENCE_US 30000000

/* When a fault began on the hosts of a lane. */
struct mark {
	const struct rdt_finding *finding;
	size_t group; /* past the last for a suspect's fault that is only info */
	size_t hosts;
	int64_t first, last;
};

struct lane {
	struct rdt_fleet_hosts hosts;
	RDT_VEC(struct mark) marks;
	int64_t first;
	bool is_suspect;
};

struct lanes {
	struct lane **at;
	size_t count, room;
};

static void add_mark(struct rdt_heap *heap, struct lane *lane, struct mark added)
{
	rdt_vec_each(mark, &lane->marks) {
		if (mark->group != added.group)
			continue;
		mark->hosts += added.hosts;
		mark->first = RDT_MIN(mark->first, added.first);
		mark->last = RDT_MAX(mark->last, added.last);
		return;
	}
	rdt_vec_push(heap, &lane->marks, added);
}

static int by_first(const void *left, const void *right)
{
	const struct lane *a = *(struct lane *const *)left, *b = *(struct lane *const *)right;
	int order = RDT_ORDER(a->first, b->first);

	return order ? order : strcmp(a->hosts.at[0]->name, b->hosts.at[0]->name);
}

static struct lane *lane_of(struct lanes *lanes, struct rdt_map *by_host,
                            struct rdt_fleet_host *host)
{
	struct lane *lane = rdt_map_entry(by_host, rdt_str_of(host->name), sizeof(*lane));

	if (!lane->hosts.count) {
		rdt_vec_push(by_host->heap, &lane->hosts, host);
		rdt_vec_push(by_host->heap, lanes, lane);
	}
	return lane;
}

static struct lanes lane_for_each_host(struct rdt_heap *heap, const struct rdt_fleet *fleet)
{
	struct rdt_map by_host = { .heap = heap };
	struct lanes lanes = { 0 };

	for (size_t i = 0; i < fleet->groups.count; i++)
		rdt_vec_each(start, &fleet->groups.at[i].starts)
			add_mark(heap, lane_of(&lanes, &by_host, start->host),
			         (struct mark){ fleet->groups.at[i].example, i, 1, start->wall_us,
			                        start->wall_us });
	rdt_vec_each(suspect, &fleet->suspects) {
		if (!suspect->host)
			continue;
		struct lane *lane = lane_of(&lanes, &by_host, suspect->host);

		lane->is_suspect = true;
		if (suspect->fault && suspect->fault->severity == RDT_INFO)
			add_mark(heap, lane,
			         (struct mark){ suspect->fault, fleet->groups.count, 1,
			                        suspect->fault_us, suspect->fault_us });
	}
	/* A suspect with no mark goes on top. */
	rdt_vec_each(lane, &lanes) {
		(*lane)->first = (*lane)->marks.count ? INT64_MAX : INT64_MIN;
		rdt_vec_each(mark, &(*lane)->marks)
			(*lane)->first = RDT_MIN((*lane)->first, mark->first);
	}
	rdt_vec_sort(&lanes, by_first);
	return lanes;
}

static struct lanes share_lanes(struct rdt_heap *heap, const struct lanes *single)
{
	size_t later = single->count > OWN_LANES ? single->count - OWN_LANES : 0;
	size_t share = (later + SHARED_LANES - 1) / SHARED_LANES;
	struct lanes lanes = { 0 };

	rdt_vec_each(lane, single) {
		struct lane *above = lanes.count > OWN_LANES ? lanes.at[lanes.count - 1] : NULL;

		if (!above || above->is_suspect || (*lane)->is_suspect ||
		    above->hosts.count >= share) {
			rdt_vec_push(heap, &lanes, *lane);
			continue;
		}
		rdt_vec_push(heap, &above->hosts, (*lane)->hosts.at[0]);
		rdt_vec_each(mark, &(*lane)->marks)
			add_mark(heap, above, *mark);
	}
	return lanes;
}

/* A cause is drawn last, so that what followed it in the same second does not cover it. */
static void put_marks(struct html *page, const struct html_axis *axis, const struct lane *lane,
                      int y)
{
	for (size_t i = lane->marks.count; i--;) {
		const struct mark *mark = &lane->marks.at[i];
		bool follows = mark->finding->incident && !rdt_is_cause(mark->finding);
		int from = html_axis_x(axis, mark->first), to = html_axis_x(axis, mark->last);

		html_chart_mark(page, from, to, y + LANE_HEIGHT / 2,
		                rdt_format(page->heap, "s%zu g%zu%s", html_colour(mark->group),
		                           mark->group, follows ? " hollow" : ""),
		                rdt_format(page->heap, "%s from %s: %s",
		                           rdt_count_text(page->heap, mark->hosts, "host"),
		                           html_chart_date(page->heap, mark->first),
		                           html_text(page, mark->finding->title)));
	}
}

static void put_lane(struct html *page, const struct html_axis *axis, const struct lane *lane,
                     int y)
{
	html_put(page, "<g class=\"lane");
	rdt_vec_each(host, &lane->hosts)
		html_put(page, "%s", html_host_class(page, *host));
	html_put(page, "\">");
	if (lane->is_suspect)
		html_chart_shade(page, y, LANE_HEIGHT);
	else
		html_put(page, "<path class=\"rule\" d=\"M%d %dH%d\"/>", LEFT, y + LANE_HEIGHT / 2,
		         HTML_CHART_RIGHT);
	html_put(page, "<text class=\"host%s\" x=\"4\" y=\"%d\">%s",
	         lane->is_suspect ? " name" : "", y + LANE_HEIGHT - 4,
	         html_fit(page, rdt_str_of(lane->hosts.at[0]->name), HOST_COLUMNS));
	if (lane->hosts.count > 1)
		html_put(page, " +%zu", lane->hosts.count - 1);
	html_put(page, "%s</text>", lane->is_suspect ? ", suspect" : "");
	if (!lane->marks.count)
		html_put(page, "<text class=\"faint\" x=\"%d\" y=\"%d\">%s</text>", LEFT,
		         y + LANE_HEIGHT - 4,
		         lane->hosts.at[0]->absence ? "gave no log"
		                                    : "logged no fault with a date");
	put_marks(page, axis, lane, y);
	html_put(page, "</g>\n");
}

void html_draw_fleet(struct html *page)
{
	struct lanes single = lane_for_each_host(page->heap, page->result->fleet);
	struct html_axis axis = { .time_text = html_chart_date };
	struct lanes lanes = share_lanes(page->heap, &single);
	int bottom = HTML_CHART_TOP + (int)lanes.count * LANE_HEIGHT;

	rdt_vec_each(lane, &lanes) {
		rdt_vec_each(mark, &(*lane)->marks) {
			html_axis_add(page, &axis, mark->first);
			html_axis_add(page, &axis, mark->last);
		}
	}
	if (lanes.count < 2 || !axis.instants.count)
		return;
	html_axis_divide(&axis, MIN_SILENCE_US, LEFT, HTML_CHART_RIGHT);
	html_put(
		page,
		"<figure class=\"hosts\">\n<figcaption><b>Hosts by time</b> <span class=\"count\">"
		"A mark is when a fault began, by the host's own clock. A hollow one followed from "
		"another.</span></figcaption>\n");
	html_open_svg(page, "hosts-by-time", HTML_CHART_WIDTH, bottom + HTML_CHART_FOOT,
	              "Hosts by time",
	              "A lane for each host with a fault, the earliest first and suspects shaded. "
	              "Long silences are cut out.");
	html_chart_axis(page, &axis, bottom);
	for (size_t i = 0; i < lanes.count; i++)
		put_lane(page, &axis, lanes.at[i], HTML_CHART_TOP + (int)i * LANE_HEIGHT);
	html_close_svg(page);
	html_put(page, "</figure>\n");
}
