/*
 * Takes saved databases back into an analysis. Their findings keep the links that they were saved
 * with, since the lines between them are gone.
 */
#ifndef RDT_ANALYSIS_SAVED_SAVED_H
#define RDT_ANALYSIS_SAVED_SAVED_H

#include "core/result.h"
#include "rules/run/engine.h"

/* What an analysis has taken in. Set all up to `result`, and the heap of `seen`. */
struct rdt_saved {
	struct rdt_heap *heap;
	const struct rdt_ruleset *rules;
	struct rdt_sources *sources;
	struct rdt_scopes *scopes;
	struct rdt_tests *tests;
	struct rdt_notes *notes;
	struct rdt_unexplained_set *unexplained;
	struct rdt_result *result;

	struct rdt_map seen;          /* sources and boots, by what tells a repeat */
	struct rdt_findings findings; /* by id, from 1 */
	struct rdt_incidents incidents;
	size_t first_scope; /* the index of the first that it added */
	struct rdt_heap *joined;
};

/* One database being read. */
struct rdt_saved_file {
	struct rdt_saved *saved;
	struct rdt_heap *heap;
	struct rdt_model *model;
	struct rdt_renumbering sources, scopes;
	int64_t endpoint_offset;
};

/*
 * Adds the databases, but for what one of them repeats of another. Those that name no host get
 * `host`, or if that is NULL and `name_hosts` is set, a name that tells them apart.
 */
void rdt_saved_add(struct rdt_saved *saved, const struct rdt_names *paths, const char *host,
                   bool name_hosts);

/* hosts.c: for each path, the host for the boots that name none; or this if it is a repeat. */
extern const char rdt_saved_repeat[];
const char **rdt_saved_name_hosts(struct rdt_heap *heap, const struct rdt_names *paths);

/* findings.c */
void rdt_saved_add_findings(const struct rdt_saved_file *file);
/* Adds the saved findings and incidents to a result that was just settled. */
void rdt_saved_join(struct rdt_saved *saved);
/* Of a JSON object. The names and text are on `heap`. */
struct rdt_fields *rdt_saved_fields(struct rdt_heap *heap, struct rdt_str json);

/* replay.c: runs the user's rules on the saved events, and notes those that need the logs. */
void rdt_saved_replay(struct rdt_saved *saved, struct rdt_engine *engine);

static inline int64_t rdt_saved_number(struct rdt_query *row, size_t column)
{
	return rdt_value_int(rdt_query_value(row, column));
}

/* 0 for a null, or for anything else that is no count. */
static inline uint64_t rdt_saved_count(struct rdt_query *row, size_t column)
{
	return rdt_saved_number(row, column) > 0 ? (uint64_t)rdt_saved_number(row, column) : 0;
}

/* Within the range of struct rdt_place. */
static inline int64_t rdt_saved_time(struct rdt_query *row, size_t column)
{
	int64_t us = rdt_saved_number(row, column);

	return us > -(INT64_C(1) << 60) && us < INT64_C(1) << 60 ? us : RDT_UNKNOWN;
}

/* NULL for a null. */
static inline const char *rdt_saved_text(struct rdt_heap *heap, struct rdt_query *row,
                                         size_t column)
{
	struct rdt_value value = rdt_query_value(row, column);

	return value.type == RDT_TEXT ? rdt_strdup(heap, value.text) : NULL;
}

#endif
