/* A swimlane of each queue's life, with both ends and the findings on one clock. */
#include "output/html/axis.h"
#include "output/html/lives.h"

#define MAX_CHARTS 3
#define MAX_LIVES 130 /* over all charts */
#define MAX_LIVES_OF_CHART 66
#define MAX_PINS 20
#define PIN_ROWS 4
#define PIN_SIZE 22
#define LEFT 168
#define RIGHT (HTML_CHART_WIDTH - 12)
#define NAME_COLUMNS 21
#define LANE_HEIGHT 26
#define BAR_HEIGHT 7
#define MIN_SILENCE_US 50000
#define MIN_SILENCE_LINES 100

static const char *const side_names[] = { "host or client", "target or server" };

struct pin {
	const struct rdt_finding *finding;
	int64_t instant;
	int x, row;
};

struct drawing {
	struct html *page;
	const struct html_chart *chart;
	struct html_axis axis;
	RDT_VEC(struct pin) pins;
	size_t unpinned;
	int top, bottom; /* of the lanes */
};

static const char *time_text(struct rdt_heap *heap, int64_t time_us)
{
	int64_t ms = (time_us < 0 ? -time_us : time_us) / 1000;

	return rdt_format(heap, "%s%" PRId64 ".%03d s", time_us < 0 ? "-" : "", ms / 1000,
	                  (int)(ms % 1000));
}

static void make_axis(struct drawing *drawing)
{
	struct html *page = drawing->page;

	drawing->axis.time_text = drawing->chart->timed ? time_text : NULL;
	rdt_vec_each(life, &drawing->chart->lives) {
		for (const struct html_end *end = life->ends; end < life->ends + 2; end++) {
			const int64_t at[] = { end->began, end->established, end->closing,
				               end->closed };

			for (size_t i = 0; end->row && i < RDT_COUNT(at); i++)
				html_axis_add(page, &drawing->axis, at[i]);
		}
	}
	rdt_vec_each(finding, &page->shown) {
		struct pin pin = { .finding = *finding,
			           .instant = html_instant_of(page, drawing->chart, *finding) };

		if (pin.instant == RDT_UNKNOWN)
			continue;
		if (drawing->pins.count == MAX_PINS) {
			drawing->unpinned++;
			continue;
		}
		rdt_vec_push(page->heap, &drawing->pins, pin);
		html_axis_add(page, &drawing->axis, pin.instant);
	}
	html_axis_divide(&drawing->axis, drawing->chart->timed ? MIN_SILENCE_US : MIN_SILENCE_LINES,
	                 LEFT, RIGHT);
}

static bool collides(const struct pin *first, const struct pin *pin)
{
	for (; first < pin; first++)
		if (first->row == pin->row && first->x - pin->x < PIN_SIZE &&
		    pin->x - first->x < PIN_SIZE)
			return true;
	return false;
}

/* Returns the height that they take. */
static int stack_pins(struct drawing *drawing)
{
	int rows = 0;

	rdt_vec_each(pin, &drawing->pins) {
		pin->x = html_axis_x(&drawing->axis, pin->instant);
		while (pin->row < PIN_ROWS && collides(drawing->pins.at, pin))
			pin->row++;
		if (pin->row == PIN_ROWS)
			drawing->unpinned++;
		else if (pin->row == rows)
			rows++;
	}
	return rows * PIN_SIZE;
}

static void put_pins(const struct drawing *drawing)
{
	struct html *page = drawing->page;

	rdt_vec_each(pin, &drawing->pins)
		if (pin->row < PIN_ROWS)
			html_put(page, "<path class=\"drop %s\" d=\"M%d %dV%d\"/>\n",
			         rdt_severity_names[pin->finding->severity], pin->x,
			         drawing->top - 16 - pin->row * PIN_SIZE, drawing->bottom);
	rdt_vec_each(pin, &drawing->pins) {
		const char *severity = rdt_severity_names[pin->finding->severity];
		size_t number = html_number(page, pin->finding);
		int y = drawing->top - 16 - pin->row * PIN_SIZE;

		if (pin->row < PIN_ROWS)
			html_put(page,
			         "<a class=\"pin %s\" href=\"#f%zu\"><title>%s at %s: "
			         "%s</title><circle cx=\"%d\" cy=\"%d\""
			         " r=\"10\"/><text x=\"%d\" y=\"%d\">%zu</text></a>\n",
			         severity, number, severity,
			         html_axis_text(page, &drawing->axis, pin->instant),
			         html_text(page, pin->finding->title), pin->x, y, pin->x, y + 4,
			         number);
	}
	if (drawing->pins.count)
		html_put(page, "<text class=\"faint\" x=\"0\" y=\"%d\">findings</text>\n",
		         drawing->top - 12);
}

/* Below the lanes: how long each burst and cut lasts, and then when each burst begins. */
static void put_axis(const struct drawing *drawing)
{
	struct html *page = drawing->page;
	int y = drawing->bottom;

	html_put(page,
	         "<text class=\"faint\" x=\"0\" y=\"%d\">lasts</text><text class=\"faint\" x=\"0\" "
	         "y=\"%d\">begins at</text>\n",
	         y + 17, y + 35);
	html_axis_draw(page, &drawing->axis,
	               &(struct html_axis_labels){ .top = drawing->top,
	                                           .bottom = y,
	                                           .start_y = y + 35,
	                                           .cut_y = y + 17,
	                                           .start_gap = HTML_CHARACTER_WIDTH });
}

static void put_bar(struct html *page, const char *look, int from, int to, int y)
{
	int height = strcmp(look, "up") ? BAR_HEIGHT : 3;

	html_put(page, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"/>", look,
	         from, y + (BAR_HEIGHT - height) / 2, RDT_MAX(to - from, 3), height);
}

enum ending {
	CLOSED,
	INFERRED,
	FAILED,
	OPEN
};

static enum ending ending_of(const struct html_end *end)
{
	if (end->row->failed)
		return FAILED;
	if (end->until == RDT_UNKNOWN)
		return OPEN;
	return end->closed == RDT_UNKNOWN ? INFERRED : CLOSED;
}

static void put_ending(struct html *page, enum ending ending, int x, int y)
{
	static const char *const marks[][2] = {
		[CLOSED] = { "stop", "m0-1v9" },
		[INFERRED] = { "guess", "m0 3.5a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0" },
		[FAILED] = { "cross", "m-4-.5l8 8m0-8l-8 8" },
		[OPEN] = { "stop", "m-4-.5l5 4l-5 4" },
	};

	html_put(page, "<path class=\"%s\" d=\"M%d %d%s\"/>", marks[ending][0], x, y,
	         marks[ending][1]);
}

static const char *describe(const struct drawing *drawing, const struct html_end *end)
{
	struct html *page = drawing->page;
	struct rdt_buf text = { .heap = page->heap };

	if (!end->row)
		return "not in the log";
	if (end->row->connect_us != RDT_UNKNOWN)
		rdt_buf_printf(&text, "connected in %s, ", html_span(page, end->row->connect_us));
	rdt_buf_printf(&text, "%s%s", ending_of(end) == OPEN ? "still " : "",
	               html_text(page, end->row->state));
	if (end->closed != RDT_UNKNOWN)
		rdt_buf_printf(&text, " at %s", html_axis_text(page, &drawing->axis, end->closed));
	else if (ending_of(end) == INFERRED)
		rdt_buf_puts(&text, " (inferred)");
	return rdt_buf_cstr(&text);
}

static void put_end(const struct drawing *drawing, const struct html_life *life, int side)
{
	const struct html_end *end = &life->ends[side];
	const struct html_axis *axis = &drawing->axis;
	struct html *page = drawing->page;
	int y = drawing->top + (int)life->lane * LANE_HEIGHT + 4 + side * (BAR_HEIGHT + 4);
	int stop = end->until == RDT_UNKNOWN ? RIGHT + 6 : html_axis_x(axis, end->until);
	int start = html_axis_x(axis, end->began);
	bool up = end->established != RDT_UNKNOWN;
	/* In a log that starts late, an end's first line is not its connect. */
	bool connected = up || ending_of(end) == FAILED || !strcmp(end->row->state, "connecting") ||
	                 !strcmp(end->row->state, "resolving");

	html_put(page, "<a%s><title>%s, %s: %s</title>",
	         html_cite(page, RDT_LINE_KEY(end->row->at.source, end->row->at.line)),
	         html_fit(page, rdt_str_of(life->name), 3 * NAME_COLUMNS), side_names[side],
	         describe(drawing, end));
	if (up || !connected)
		put_bar(page, "up", up ? html_axis_x(axis, end->established) : start, stop, y);
	if (connected)
		put_bar(page, "connecting", start, up ? html_axis_x(axis, end->established) : stop,
		        y);
	if (end->closing != RDT_UNKNOWN)
		put_bar(page, "closing", html_axis_x(axis, end->closing), stop, y);
	if (end->vague && ending_of(end) == INFERRED) {
		int latest = life->next == RDT_UNKNOWN ? RIGHT : html_axis_x(axis, life->next) - 8;

		if (latest > stop) {
			html_put(page, "<path class=\"vague\" d=\"M%d %d.5H%d\"/>", stop,
			         y + BAR_HEIGHT / 2, latest);
			stop = latest;
		}
	}
	put_ending(page, ending_of(end), stop, y);
	html_put(page, "</a>\n");
}

/* Marks where a finding's line crosses the connection that it names. */
static void mark_named_ends(const struct drawing *drawing, const struct html_life *life, int y)
{
	rdt_vec_each(pin, &drawing->pins) {
		int64_t id = html_endpoint_of(pin->finding);
		const struct rdt_endpoint_row *active = life->ends[0].row,
					      *passive = life->ends[1].row;

		if ((active && active->id == id) || (passive && passive->id == id))
			html_put(drawing->page,
			         "<path class=\"blame %s\" d=\"M%d %dl6 6l-6 6l-6-6z\"/>\n",
			         rdt_severity_names[pin->finding->severity], pin->x,
			         y + LANE_HEIGHT / 2 - 6);
	}
}

static void put_lanes(const struct drawing *drawing)
{
	struct html *page = drawing->page;
	size_t named = 0;

	rdt_vec_each(life, &drawing->chart->lives) {
		int y = drawing->top + (int)life->lane * LANE_HEIGHT;

		if (life->lane == named) {
			named++;
			html_put(page,
			         "<path class=\"rule\" d=\"M0 %dH%d\"/><text x=\"0\" "
			         "y=\"%d\">%s</text>"
			         "<text class=\"side\" x=\"%d\" y=\"%d\">H</text><text "
			         "class=\"side\" x=\"%d\" y=\"%d\">T</text>\n",
			         y, RIGHT, y + 17,
			         html_fit(page, rdt_str_of(life->name), NAME_COLUMNS), LEFT - 9,
			         y + 11, LEFT - 9, y + 22);
		}
		for (int side = 0; side < 2; side++)
			if (life->ends[side].row)
				put_end(drawing, life, side);
		mark_named_ends(drawing, life, y);
	}
}

static void put_key(struct html *page)
{
	static const char *const bars[][2] = { { "connecting", "connecting" },
		                               { "up", "established" },
		                               { "closing", "closing" } };
	static const char *const endings[] = { "closed", "closed, time unknown", "failed",
		                               "still open" };
	const char *open =
		"<li><svg viewBox=\"0 0 22 11\" width=\"22\" height=\"11\" aria-hidden=\"true\">";

	html_put(page, "<ul class=\"key\">\n");
	for (size_t i = 0; i < RDT_COUNT(bars); i++) {
		html_put(page, "%s", open);
		put_bar(page, bars[i][0], 1, 21, 2);
		html_put(page, "</svg>%s</li>\n", bars[i][1]);
	}
	for (enum ending ending = CLOSED; ending <= OPEN; ending++) {
		html_put(page, "%s", open);
		put_ending(page, ending, 13, 2);
		html_put(page, "</svg>%s</li>\n", endings[ending]);
	}
	html_put(page,
	         "%s<path class=\"blame error\" d=\"M13 .5l5 5l-5 5l-5-5z\"/></svg>named by a "
	         "finding</li>\n</ul>\n",
	         open);
}

static void put_table(const struct drawing *drawing)
{
	struct html *page = drawing->page;

	html_put(page, "<details><summary>As a table</summary><div "
	               "class=\"scroll\"><table>\n<thead><tr><th>Queue</th>"
	               "<th>Began</th><th>Host or client</th><th>Target or "
	               "server</th></tr></thead>\n<tbody>\n");
	rdt_vec_each(life, &drawing->chart->lives) {
		const struct html_end *first = &life->ends[!life->ends[0].row];

		html_put(page,
		         "<tr><th scope=\"row\">%s</th><td>%s</td><td>%s</td><td>%s</td></tr>\n",
		         html_fit(page, rdt_str_of(life->name), 3 * NAME_COLUMNS),
		         html_axis_text(page, &drawing->axis, first->began),
		         describe(drawing, &life->ends[0]), describe(drawing, &life->ends[1]));
	}
	html_put(page, "</tbody></table></div></details>\n");
}

static void put_chart(struct html *page, const struct html_chart *chart, bool several)
{
	struct drawing drawing = { .page = page, .chart = chart };
	const char *count =
		rdt_format(page->heap, "Connections and attempts: %zu", chart->lives.count);

	make_axis(&drawing);
	drawing.top = stack_pins(&drawing) + 6;
	drawing.bottom = drawing.top + (int)chart->lanes * LANE_HEIGHT;
	html_put(page, "<figure>\n");
	if (several || chart->clock->host)
		html_put(page, "<figcaption><b>On the clock of %s%sboot %u</b></figcaption>\n",
		         html_text(page, chart->clock->host), chart->clock->host ? ", " : "",
		         chart->clock->boot);
	put_key(page);
	html_open_svg(
		page, rdt_format(page->heap, "queues-%u", chart->clock->id), HTML_CHART_WIDTH,
		drawing.bottom + 42, "The life of each queue",
		rdt_format(page->heap, "%s, from %s. The table that follows lists them.", count,
	                   html_axis_text(page, &drawing.axis, drawing.axis.bursts[0].first)));
	put_axis(&drawing);
	put_lanes(&drawing);
	put_pins(&drawing);
	html_close_svg(page);
	put_table(&drawing);
	html_left_out(page, chart->total - chart->lives.count, "connection",
	              drawing.pins.count
	                      ? "These are the nearest to a fault; the <code>endpoints</code> view "
	                        "has all."
	                      : "These are the first; the <code>endpoints</code> view has all.");
	html_left_out(page, drawing.unpinned, "mark", "There is no room for more findings.");
	html_put(page, "</figure>\n");
}

void html_lanes(struct html *page)
{
	struct html_charts charts = html_find_charts(page);
	size_t room = MAX_LIVES, i = 0;

	if (!charts.count)
		return;
	html_put(page, "<p class=\"lead\">In each lane H is the host or client, and T the target "
	               "or server. "
	               "Shaded bands are silences that were cut short, and each stretch between "
	               "them has its own scale.</p>\n");
	for (; i < charts.count && i < MAX_CHARTS && room; i++) {
		html_choose_lives(page, &charts.at[i], RDT_MIN(room, MAX_LIVES_OF_CHART));
		room -= charts.at[i].lives.count;
		if (charts.at[i].lives.count)
			put_chart(page, &charts.at[i], charts.count > 1);
	}
	html_left_out(page, charts.count - i, "more boot",
	              "The <code>endpoints</code> view has their connections.");
}
