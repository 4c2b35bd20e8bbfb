#include "output/html/chart.h"

#define MARK_SIZE 10

const char *html_chart_date(struct rdt_heap *heap, int64_t time_us)
{
	return rdt_phrase_date(heap, time_us, false);
}

void html_chart_axis(struct html *page, const struct html_axis *axis, int bottom)
{
	html_axis_draw(page, axis,
	               &(struct html_axis_labels){ .top = HTML_CHART_TOP,
	                                           .bottom = bottom,
	                                           .start_y = 12,
	                                           .cut_y = bottom + 29,
	                                           .start_gap = -HTML_CHARACTER_WIDTH });
}

void html_chart_shade(struct html *page, int y, int height)
{
	html_put(page, "<rect class=\"origin\" x=\"0\" y=\"%d\" width=\"%d\" height=\"%d\"/>", y,
	         HTML_CHART_RIGHT, height);
}

void html_chart_mark(struct html *page, int from_x, int to_x, int middle_y, const char *classes,
                     const char *title)
{
	html_put(page,
	         "<rect class=\"mark %s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"%d\">"
	         "<title>%s</title></rect>",
	         classes, from_x - MARK_SIZE / 2, middle_y - MARK_SIZE / 2,
	         to_x - from_x + MARK_SIZE, MARK_SIZE, MARK_SIZE / 2, title);
}
