/* Everything that an analysis found: what each output format is written from. */
#ifndef RDT_TRIAGE_RESULT_H
#define RDT_TRIAGE_RESULT_H

#include "model/model.h"
#include "record/reader.h"
#include "record/tests.h"
#include "triage/finding.h"
#include "triage/unexplained.h"

struct rdt_fleet;

struct rdt_result {
	enum rdt_verdict verdict;
	const struct rdt_sources *sources;
	const struct rdt_scopes *scopes;
	const struct rdt_tests *tests;
	struct rdt_incidents incidents; /* the most important first */
	struct rdt_findings findings;   /* the open ones, by id */
	struct rdt_findings
		withdrawn; /* since rdt_triage_forget_withdrawn(), of those that had ids */
	struct rdt_unexplained_lines unexplained;
	const struct rdt_notes *notes;
	struct rdt_names fired_notes; /* the ids of those that came from rule files */
	uint64_t events;              /* recognised messages */
	uint64_t conclusions;         /* the events that rebuilders derived */
	struct rdt_model *model;
	const struct rdt_fleet *fleet; /* NULL unless someone has surveyed it, and it has one */
};

/* Whether it has a line of some known kind. The log that is followed, which comes first, may also
 * be silent. */
static inline bool rdt_source_is_understood(const struct rdt_source *source)
{
	return source->log_lines || (source->live && source->id == 1 && !source->lines);
}

/* Whether any of the input is. */
bool rdt_result_is_understood(const struct rdt_result *result);

/* Whether some boots have stand-ins that the others do not share. */
static inline bool rdt_scopes_mix_stand_ins(const struct rdt_scopes *scopes)
{
	rdt_vec_each(scope, scopes)
		if ((*scope)->redaction != scopes->at[0]->redaction)
			return true;
	return false;
}

/* Replaces the model's sources, scopes, notes, findings, evidence and incidents with these. */
void rdt_result_store(struct rdt_heap *heap, const struct rdt_result *result);

#endif
