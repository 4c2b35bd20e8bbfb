/* Tries the offsets that would make a traced event one of the log's, and keeps the best fit. */
#include "track/cm/trace_clock.h"
#include "util/clock.h"
#include "util/vec.h"

#include <stdlib.h>

/* Two clocks that both count from boot are this near, and a calendar is at least that far. */
#define NEAR_US (5 * RDT_SECOND_US)
#define CALENDAR_US (365 * RDT_DAY_US)

enum {
	ANCHORS = 8,       /* traced events that offsets are taken from */
	NEIGHBOURS = 1024, /* logged events tried for each, on either side of its time */
	SAMPLES = 64,      /* traced events that an offset is judged by */
	MIN_PROOF = 4,     /* exact fits needed for an offset that the clocks do not explain */
};

struct search {
	const struct rdt_cm_marks *logged, *traced;
	bool coarse;
	int64_t from_us, to_us; /* the stretch in which the log shows CM events */
	int64_t offset_us;
	int score;
};

bool rdt_cm_marks_coarse(const struct rdt_cm_marks *marks)
{
	for (size_t i = 0; i < marks->count; i++)
		if (marks->at[i].time_us % RDT_SECOND_US)
			return false;
	return true;
}

/* The index of the first mark that is not before this kind and time. */
static size_t place_of(const struct rdt_cm_marks *marks, int64_t kind, int64_t time_us)
{
	size_t low = 0;

	for (size_t high = marks->count; low < high;) {
		size_t middle = low + (high - low) / 2;
		const struct rdt_cm_mark *mark = &marks->at[middle];

		if (mark->kind < kind || (mark->kind == kind && mark->time_us < time_us))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

static bool has_near(const struct rdt_cm_marks *marks, int64_t kind, int64_t time_us,
                     int64_t within_us)
{
	size_t at = place_of(marks, kind, time_us - within_us);

	return at < marks->count && marks->at[at].kind == kind &&
	       marks->at[at].time_us <= time_us + within_us;
}

static bool has_kind(const struct rdt_cm_marks *marks, int64_t kind)
{
	return place_of(marks, kind, INT64_MIN) < place_of(marks, kind + 1, INT64_MIN);
}

/* One connect looks much like another, so an unlikely offset must fit nearly all, and exactly. */
static int score_of(const struct search *search, int64_t offset_us)
{
	const struct rdt_cm_marks *logged = search->logged;
	int expected = 0;
	int tight = 0;
	int loose = 0;
	int coarse = 0;

	for (size_t i = 0; i < search->traced->count; i += search->traced->count / SAMPLES + 1) {
		int64_t kind = search->traced->at[i].kind;
		int64_t time_us = search->traced->at[i].time_us + offset_us;

		expected += time_us >= search->from_us && time_us <= search->to_us &&
		            has_kind(logged, kind);
		if (!has_near(logged, kind, time_us, RDT_CM_COARSE_US))
			continue;
		coarse++;
		loose += has_near(logged, kind, time_us, RDT_CM_LOOSE_US);
		tight += has_near(logged, kind, time_us, RDT_CM_TIGHT_US);
	}
	if (search->coarse)
		return coarse;
	if (llabs(offset_us) > NEAR_US && llabs(offset_us) < CALENDAR_US &&
	    (tight < MIN_PROOF || tight * 5 < expected * 4))
		return 0;
	return coarse + loose + tight;
}

static void try_anchor(struct search *search, const struct rdt_cm_mark *anchor)
{
	const struct rdt_cm_marks *logged = search->logged;
	size_t middle = place_of(logged, anchor->kind, anchor->time_us);

	for (size_t i = middle > NEIGHBOURS ? middle - NEIGHBOURS : 0;
	     i < logged->count && i < middle + NEIGHBOURS; i++) {
		int64_t offset_us = logged->at[i].time_us - anchor->time_us;
		int score = logged->at[i].kind == anchor->kind ? score_of(search, offset_us) : 0;

		if (score > search->score || (score && score == search->score &&
		                              llabs(offset_us) < llabs(search->offset_us))) {
			search->score = score;
			search->offset_us = offset_us;
		}
	}
}

int64_t rdt_cm_align(const struct rdt_cm_marks *logged, const struct rdt_cm_marks *traced)
{
	struct search search = { .logged = logged,
		                 .traced = traced,
		                 .coarse = rdt_cm_marks_coarse(logged),
		                 .from_us = INT64_MAX,
		                 .to_us = INT64_MIN,
		                 .offset_us = RDT_UNKNOWN };

	rdt_vec_each(mark, logged) {
		search.from_us = RDT_MIN(search.from_us, mark->time_us);
		search.to_us = RDT_MAX(search.to_us, mark->time_us);
	}
	/* The log may cover only one end of the trace, so try each kind's first and last. */
	for (size_t i = 0; i < traced->count; i++) {
		const struct rdt_cm_mark *mark = &traced->at[i];

		if (i % (traced->count / ANCHORS + 1) == 0 || i + 1 == traced->count ||
		    mark[-1].kind != mark->kind || mark[1].kind != mark->kind)
			try_anchor(&search, mark);
	}
	return search.offset_us;
}
