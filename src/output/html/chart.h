/* What the charts of hosts and of ranks share: a lane for each, with marks along a time axis. */
#ifndef RDT_OUTPUT_HTML_CHART_H
#define RDT_OUTPUT_HTML_CHART_H

#include "output/html/axis.h"

#define HTML_CHART_RIGHT (HTML_CHART_WIDTH - 4)
#define HTML_CHART_TOP 20
/* Below the lanes, for the labels of the axis. */
#define HTML_CHART_FOOT 34

const char *html_chart_date(struct rdt_heap *heap, int64_t time_us);
/* Above the lanes: when each burst begins. Below them: how long each burst and cut lasts. */
void html_chart_axis(struct html *page, const struct html_axis *axis, int bottom);
/* Shades the lane of an origin or a suspect. */
void html_chart_shade(struct html *page, int y, int height);
/* `classes` and `title` are markup. */
void html_chart_mark(struct html *page, int from_x, int to_x, int middle_y, const char *classes,
                     const char *title);

#endif
