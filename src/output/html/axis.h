/* A time axis that cuts out long silences, and gives each burst between them a scale of its own. */
#ifndef RDT_OUTPUT_HTML_AXIS_H
#define RDT_OUTPUT_HTML_AXIS_H

#include "output/html/html.h"

#define HTML_MAX_CUTS 7
#define HTML_CUT_WIDTH 42
#define HTML_CHARACTER_WIDTH 6
#define HTML_CHART_WIDTH 920

struct html_burst {
	int64_t first, last;
	int left, right; /* of its band, which reaches a little past both */
};

/* Set the first member, add at least one instant, and then call html_axis_divide(). */
struct html_axis {
	/* NULL if the instants are line numbers. */
	const char *(*time_text)(struct rdt_heap *heap, int64_t time_us);
	struct rdt_numbers instants;
	struct html_burst bursts[HTML_MAX_CUTS + 1];
	size_t count;
};

struct html_axis_labels {
	int top, bottom;    /* of the picture's lanes */
	int start_y, cut_y; /* of the labels: when a burst begins, and how long a cut lasts */
	int start_gap;      /* the least room between two labels of a start */
};

/* Does nothing for RDT_UNKNOWN. */
void html_axis_add(struct html *page, struct html_axis *axis, int64_t instant);
/* Divides the width among the bursts. No gap under `min_silence` is cut. */
void html_axis_divide(struct html_axis *axis, int64_t min_silence, int left, int right);
int html_axis_x(const struct html_axis *axis, int64_t instant);
const char *html_axis_text(struct html *page, const struct html_axis *axis, int64_t instant);
/* Draws its brackets, cuts and labels. */
void html_axis_draw(struct html *page, const struct html_axis *axis,
                    const struct html_axis_labels *labels);

#endif
