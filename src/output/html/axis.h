/* A time axis that cuts out long silences, and gives each burst between them a scale of its own. */
#ifndef RDT_OUTPUT_HTML_AXIS_H
#define RDT_OUTPUT_HTML_AXIS_H

#include "util/vec.h"

#include <stdint.h>

#define HTML_MAX_CUTS 7
#define HTML_CUT_WIDTH 42

struct html_instants {
	int64_t *at;
	size_t count, room;
};

struct html_burst {
	int64_t first, last;
	int left, right; /* of its band, which reaches a little past both */
};

struct html_axis {
	struct html_burst bursts[HTML_MAX_CUTS + 1];
	size_t count;
};

/* Sorts `instants`, of which there is at least one. No gap under `min_silence` is cut. */
struct html_axis html_axis_make(struct html_instants *instants, int64_t min_silence, int left,
                                int right);
int html_axis_x(const struct html_axis *axis, int64_t instant);

#endif
