/* What a job's picture shows: its ranks in a few lanes, and what each first reported. */
#ifndef RDT_OUTPUT_HTML_RANK_CHART_H
#define RDT_OUTPUT_HTML_RANK_CHART_H

#include "output/html/html.h"

/* From the earliest instant to the latest. Both are RDT_UNKNOWN while it is empty. */
struct html_extent {
	int64_t first, last;
};

/* The ranks whose first finding is of one rule. */
struct html_symptom {
	const struct rdt_finding *finding; /* the earliest */
	int64_t instant;
	bool dated;
	RDT_VEC(int64_t) ranks;
};

/* Those ranks of a symptom that are in one lane. */
struct html_rank_mark {
	size_t symptom, ranks;
	struct html_extent when;
	bool dated; /* otherwise the lines near them gave the time */
};

struct html_rank_lane {
	int64_t first, last; /* ranks */
	const char *host;    /* raw text; the first of `hosts` */
	size_t hosts;
	bool is_origin;
	struct html_extent printed;
	RDT_VEC(struct html_rank_mark) marks; /* the one with the most ranks first */
};

struct html_rank_chart {
	bool timed;                            /* otherwise instants are line numbers */
	bool many_files;                       /* so line numbers do not compare */
	RDT_VEC(struct html_symptom) symptoms; /* the earliest first */
	RDT_VEC(struct html_rank_lane) lanes;  /* none if there is nothing to draw */
};

struct html_rank_chart html_chart_ranks(struct html *page, const struct rdt_job *job);

/* rank_picture.c */

/* Markup for folded ranks, which may break or be cut short only between two ranges. */
const char *html_ranks(struct html *page, const char *folded, size_t max_bytes);
/* `id` is unique in the page. */
void html_draw_ranks(struct html *page, const struct html_rank_chart *chart, const char *id);

#endif
