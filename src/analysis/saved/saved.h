/*
 * In: the paths of saved databases.
 * Out: their sources, boots, events, findings and incidents, added to an analysis under new ids.
 * Uses: triage, rules, db, core, util.
 *
 * Saved findings keep the links that they were saved with, since the lines between them are gone.
 */
#ifndef RDT_ANALYSIS_SAVED_SAVED_H
#define RDT_ANALYSIS_SAVED_SAVED_H

#include "core/result.h"
#include "db/read/results.h"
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

	struct rdt_map seen;          /* what is there already; each key starts with its kind */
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
	uint32_t attempt_offset;
};

/*
 * Adds the databases, leaving out the boots that are there already. Boots that name no host get
 * `host`, or if that is NULL and `name_hosts` is set, a name that tells their databases apart.
 */
void rdt_saved_add(struct rdt_saved *saved, const struct rdt_names *paths, const char *host,
                   bool name_hosts);

/* hosts.c: for each path, the host for its boots that name none, or rdt_saved_repeat to skip it. */
extern const char rdt_saved_repeat[];
const char **rdt_saved_name_hosts(struct rdt_heap *heap, const struct rdt_names *paths);

/* findings.c */
void rdt_saved_add_findings(const struct rdt_saved_file *file);
/* Adds the saved findings and incidents to a result that was just settled. */
void rdt_saved_join(struct rdt_saved *saved);

/* replay.c: runs the user's rules on the saved events, and notes those that need the logs. */
void rdt_saved_replay(struct rdt_saved *saved, struct rdt_engine *engine);

#endif
