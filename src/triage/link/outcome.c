/* How an incident ended, and how long it lasted. */
#include "triage/tracked.h"

#include "util/clock.h"

/* Events of one incident that are closer than this belong to one outage. */
#define SAME_OUTAGE_US (2 * RDT_MINUTE_US)

/* The longest that a link of the built-in kinds reaches past its cause. */
#define MAX_REACH_US (10 * RDT_MINUTE_US)

struct interval {
	int64_t from_us, to_us;
};

/* Whether it, or anything that followed from it, recovered since then. */
static bool shown_recovered(const struct rdt_tracked *tracked, const struct rdt_place *since)
{
	for (const struct rdt_tracked *at = tracked; at; at = rdt_tracked_next(tracked, at))
		if (at->finding.outcome == RDT_OUTCOME_RECOVERED && rdt_last_span(at)->ended &&
		    rdt_place_compare(&rdt_last_span(at)->end, since) > 0)
			return true;
	return false;
}

/*
 * The latest outcome counts. But a finding whose rule has its own `recovered_by`, such as a
 * controller's, is not ended by the recovery of its cause, such as a link's. The reverse does
 * hold: a connection that came back shows that its link did.
 */
static enum rdt_outcome outcome_of(const struct rdt_incident *incident)
{
	enum rdt_outcome outcome = RDT_OUTCOME_UNKNOWN;
	const struct rdt_place *latest = NULL;
	bool awaited = false;

	rdt_vec_each(finding, &incident->findings) {
		const struct rdt_tracked *tracked = rdt_tracked_of(*finding);
		const struct rdt_span *span = rdt_last_span(tracked);
		const struct rdt_place *at = span->ended ? &span->end : &span->last;

		if ((*finding)->outcome == RDT_OUTCOME_UNKNOWN || (*finding)->severity == RDT_INFO)
			continue;
		if (!latest || rdt_place_compare(at, latest) > 0) {
			latest = at;
			outcome = (*finding)->outcome;
		}
		awaited = awaited ||
		          ((*finding)->outcome == RDT_OUTCOME_ONGOING && tracked->rule->can_end &&
		           !shown_recovered(tracked, &span->first));
	}
	return awaited && outcome == RDT_OUTCOME_RECOVERED ? RDT_OUTCOME_ONGOING : outcome;
}

static bool can_explain(const struct rdt_tracked *cause, int64_t time_us)
{
	rdt_vec_each(span, &cause->spans) {
		int64_t over_us = span->ended ? span->end.time_us : span->last.time_us;
		bool goes_on = !span->ended && cause->finding.outcome == RDT_OUTCOME_ONGOING;

		if (over_us == RDT_UNKNOWN || span->first.time_us == RDT_UNKNOWN ||
		    (time_us >= span->first.time_us - SAME_OUTAGE_US &&
		     (goes_on || time_us <= over_us + MAX_REACH_US)))
			return true;
	}
	return false;
}

bool rdt_outlives_cause(const struct rdt_tracked *tracked)
{
	int64_t before_us = RDT_UNKNOWN;

	rdt_vec_each(span, &tracked->spans) {
		int64_t time_us = span->first.time_us;
		bool explained = before_us == RDT_UNKNOWN || time_us == RDT_UNKNOWN ||
		                 time_us <= before_us + SAME_OUTAGE_US;

		for (const struct rdt_tracked *cause = tracked->parent; cause && !explained;
		     cause = cause->parent)
			explained = can_explain(cause, time_us);
		if (!explained)
			return true;
		before_us = span->last.time_us;
	}
	return false;
}

static int by_start(const void *left, const void *right)
{
	const struct interval *a = left;
	const struct interval *b = right;

	return RDT_ORDER(a->from_us, b->from_us);
}

static void measure(struct rdt_heap *heap, struct rdt_incident *incident)
{
	RDT_VEC(struct interval) intervals = { 0 };

	rdt_vec_each(finding, &incident->findings) {
		rdt_vec_each(span, &rdt_tracked_of(*finding)->spans) {
			int64_t to_us = span->ended ? span->end.time_us : span->last.time_us;

			if (span->first.time_us != RDT_UNKNOWN && to_us >= span->first.time_us &&
			    (*finding)->severity > RDT_INFO)
				rdt_vec_push(
					heap, &intervals,
					(struct interval){ span->first.time_us - span->lasted_us,
				                           to_us });
		}
	}
	incident->duration_us = RDT_UNKNOWN;
	if (!intervals.at)
		return;
	rdt_vec_sort(&intervals, by_start);
	int64_t reached_us = intervals.at[0].from_us;

	incident->outages = 1;
	rdt_vec_each(interval, &intervals) {
		incident->outages += interval->from_us - reached_us > SAME_OUTAGE_US;
		reached_us = RDT_MAX(reached_us, interval->to_us);
	}
	if (reached_us > intervals.at[0].from_us)
		incident->duration_us = reached_us - intervals.at[0].from_us;
	rdt_free(intervals.at);
}

void rdt_incident_conclude(struct rdt_heap *heap, struct rdt_incident *incident)
{
	incident->outcome = outcome_of(incident);
	measure(heap, incident);
}
