/*
 * What the parts of the pipeline share. start.c joins the stages, route.c hands each record and
 * event on to them, and settle.c makes a result of what they have found.
 */
#ifndef RDT_ANALYSIS_PIPELINE_PIPELINE_H
#define RDT_ANALYSIS_PIPELINE_PIPELINE_H

#include "analysis/analysis.h"
#include "analysis/pipeline/last_words.h"
#include "analysis/pipeline/unknown_rows.h"
#include "analysis/saved/saved.h"
#include "rules/run/recognise.h"
#include "track/job/ranks.h"
#include "track/trackers.h"
#include "triage/triage.h"
#include "triage/unexplained.h"

struct rdt_pipeline {
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	struct rdt_pipeline_options options;
	struct rdt_notes notes;
	struct rdt_tests tests;
	struct rdt_reader *reader;
	struct rdt_recogniser *recogniser;
	struct rdt_tracker_context context;
	void *trackers[RDT_TRACKER_COUNT];
	struct rdt_ranks *ranks; /* the job tracker */
	uint32_t source;         /* of the last record */
	struct rdt_engine *engine;
	struct rdt_sequencer *sequencer;
	struct rdt_triage *triage;
	struct rdt_unexplained_set unexplained;
	struct rdt_kept_words last_words;
	struct rdt_unknown_rows unknown_rows;
	const struct rdt_record *record; /* that is being recognised, or NULL */
	bool is_state;                   /* that record was read as a machine's state */
	bool is_known;                   /* a pattern matched it */
	bool is_event;                   /* by itself */
	bool stores_all;                 /* every event, and not only those of a queried topic */
	bool previews;                   /* the derived events will come again */
	struct rdt_map seen_events;      /* by name, those that enable a query */
	struct rdt_map repeated;         /* the hashes of the events that have that mark */
	struct rdt_heap *origins;        /* of jobs, as found while the logs go on */
	struct rdt_saved saved;
	struct rdt_result result;
};

struct rdt_record_sink rdt_pipeline_record_sink(struct rdt_pipeline *pipeline);
struct rdt_event_sink rdt_pipeline_event_sink(struct rdt_pipeline *pipeline);
/* For an event that no line is, such as one that a tracker derives. */
void rdt_pipeline_take_derived(void *pipeline, const struct rdt_event *event);

#endif
