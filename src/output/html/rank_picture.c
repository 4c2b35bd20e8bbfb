/* Draws a job's ranks against time, with a table of what they reported as its key. */
#include "output/html/chart.h"
#include "output/html/rank_chart.h"

#define RANKS_RIGHT 72
#define HOSTS_LEFT 84
#define LEFT 236
#define LANE_HEIGHT 18
#define HOST_COLUMNS 16
#define RANKS_BYTES 48
#define MIN_SILENCE_US 5000000
#define MIN_SILENCE_LINES 200

struct drawing {
	struct html *page;
	const struct html_rank_chart *chart;
	struct html_axis axis;
	int bottom;
};

static void make_axis(struct drawing *drawing)
{
	struct html_axis *axis = &drawing->axis;

	axis->time_text = drawing->chart->timed ? html_chart_date : NULL;
	rdt_vec_each(lane, &drawing->chart->lanes) {
		html_axis_add(drawing->page, axis, lane->printed.first);
		html_axis_add(drawing->page, axis, lane->printed.last);
		rdt_vec_each(mark, &lane->marks) {
			html_axis_add(drawing->page, axis, mark->when.first);
			html_axis_add(drawing->page, axis, mark->when.last);
		}
	}
	html_axis_divide(axis, drawing->chart->timed ? MIN_SILENCE_US : MIN_SILENCE_LINES, LEFT,
	                 HTML_CHART_RIGHT);
}

static void put_axis(const struct drawing *drawing)
{
	struct html *page = drawing->page;
	int y = drawing->bottom;

	html_put(page,
	         "<text class=\"faint end\" x=\"%d\" y=\"12\">ranks</text><text class=\"faint\" "
	         "x=\"%d\" "
	         "y=\"12\">hosts</text><text class=\"faint\" x=\"%d\" y=\"%d\">lasts</text>\n",
	         RANKS_RIGHT, HOSTS_LEFT, HOSTS_LEFT, y + 17);
	html_chart_axis(page, &drawing->axis, y);
}

static void put_mark(const struct drawing *drawing, const struct html_rank_mark *mark, int middle)
{
	struct html *page = drawing->page;
	const struct rdt_finding *finding = drawing->chart->symptoms.at[mark->symptom].finding;
	int from = html_axis_x(&drawing->axis, mark->when.first),
	    to = html_axis_x(&drawing->axis, mark->when.last);

	html_chart_mark(page, from, to, middle,
	                rdt_format(page->heap, "s%zu%s", html_colour(mark->symptom),
	                           mark->dated ? "" : " undated"),
	                rdt_format(page->heap, "%s, %s %s: %s",
	                           rdt_count_text(page->heap, mark->ranks, "rank"),
	                           mark->dated ? "from" : "near",
	                           html_axis_text(page, &drawing->axis, mark->when.first),
	                           html_text(page, finding->rule)));
}

static void put_lane(const struct drawing *drawing, const struct html_rank_lane *lane, int y)
{
	struct html *page = drawing->page;
	const char *look = lane->is_origin ? " name" : lane->first == lane->last ? "" : " faint";
	int middle = y + LANE_HEIGHT / 2;

	html_put(page, "<g class=\"lane\">");
	if (lane->is_origin)
		html_chart_shade(page, y, LANE_HEIGHT);
	html_put(page, "<text class=\"end%s\" x=\"%d\" y=\"%d\">%" PRId64, look, RANKS_RIGHT,
	         middle + 4, lane->first);
	if (lane->last > lane->first)
		html_put(page, "-%" PRId64, lane->last);
	html_put(page, "</text><text class=\"host%s\" x=\"%d\" y=\"%d\">%s", look, HOSTS_LEFT,
	         middle + 4, html_fit(page, rdt_str_of(lane->host), HOST_COLUMNS));
	if (lane->hosts > 1)
		html_put(page, " +%zu", lane->hosts - 1);
	html_put(page, "</text>");
	if (lane->printed.first != RDT_UNKNOWN)
		html_put(page, "<path class=\"leader\" d=\"M%d %dH%dm0-4v8\"/>",
		         html_axis_x(&drawing->axis, lane->printed.first), middle,
		         html_axis_x(&drawing->axis, lane->printed.last));
	rdt_vec_each(mark, &lane->marks)
		put_mark(drawing, mark, middle);
	if (lane->is_origin && !lane->marks.count && drawing->chart->symptoms.count)
		html_put(page, "<text class=\"end name\" x=\"%d\" y=\"%d\">reported nothing</text>",
		         HTML_CHART_RIGHT - 6, middle + 4);
	html_put(page, "</g>\n");
}

const char *html_ranks(struct html *page, const char *folded, size_t max_bytes)
{
	struct rdt_buf text = { .heap = page->heap };

	for (const char *rest = folded; *rest; rest++) {
		rdt_buf_putc(&text, *rest);
		if (*rest != ',')
			continue;
		rdt_buf_putc(&text, ' ');
		if (text.len > max_bytes && !page->verbose) {
			rdt_buf_puts(&text, "...");
			break;
		}
	}
	return html_text(page, rdt_buf_cstr(&text));
}

static void put_symptoms(const struct drawing *drawing)
{
	struct html *page = drawing->page;
	const struct html_rank_chart *chart = drawing->chart;

	if (!chart->symptoms.count)
		return;
	html_put(page, "<table class=\"symptoms\">\n<thead><tr><th scope=\"col\">First report</th>"
	               "<th scope=\"col\">From</th><th scope=\"col\">Count</th><th "
	               "scope=\"col\">Ranks</th></tr></thead>\n<tbody>\n");
	for (size_t i = 0; i < chart->symptoms.count; i++) {
		const struct html_symptom *symptom = &chart->symptoms.at[i];
		struct rdt_buf ranks = { .heap = page->heap };

		rdt_ranks_fold(&ranks, symptom->ranks.at, symptom->ranks.count);
		html_put(page, "<tr><td>%s%s %s</td><td>%s</td><td>%s</td><td>%s</td></tr>\n",
		         html_colour_key(page, i, false), html_text(page, symptom->finding->title),
		         html_chip(page, symptom->finding),
		         symptom->dated ? html_axis_text(page, &drawing->axis, symptom->instant)
		                        : "no date",
		         rdt_count_text(page->heap, symptom->ranks.count, NULL),
		         html_ranks(page, rdt_buf_cstr(&ranks), RANKS_BYTES));
	}
	html_put(page, "</tbody>\n</table>\n");
}

static const char *caption(const struct drawing *drawing)
{
	const struct html_rank_chart *chart = drawing->chart;
	bool undated = false;

	rdt_vec_each(lane, &chart->lanes)
		rdt_vec_each(mark, &lane->marks)
			undated |= !mark->dated;
	return rdt_format(
		drawing->page->heap, "%sA thin line runs from a lane's first %s to its last.%s%s",
		chart->symptoms.count ? "A mark is what its ranks first reported. " : "",
		chart->timed ? "dated line" : "line", undated ? " A hollow mark has no date." : "",
		chart->timed        ? ""
		: chart->many_files ? " Few lines have dates, and line numbers of different files "
				      "do not compare."
				    : " Few lines have dates, so the axis is the file's order.");
}

void html_draw_ranks(struct html *page, const struct html_rank_chart *chart, const char *id)
{
	struct drawing drawing = { .page = page,
		                   .chart = chart,
		                   .bottom =
		                           HTML_CHART_TOP + (int)chart->lanes.count * LANE_HEIGHT };
	const char *title = chart->timed ? "Ranks by time" : "Ranks by line";

	make_axis(&drawing);
	html_put(page,
	         "<figure class=\"ranks\">\n<figcaption><b>%s</b> <span "
	         "class=\"count\">%s</span></figcaption>\n",
	         title, caption(&drawing));
	html_open_svg(page, id, HTML_CHART_WIDTH, drawing.bottom + HTML_CHART_FOOT, title,
	              "A lane for each range of ranks, with the origin shaded. Long silences are "
	              "cut out.");
	put_axis(&drawing);
	for (size_t i = 0; i < chart->lanes.count; i++)
		put_lane(&drawing, &chart->lanes.at[i], HTML_CHART_TOP + (int)i * LANE_HEIGHT);
	html_close_svg(page);
	put_symptoms(&drawing);
	html_put(page, "</figure>\n");
}
