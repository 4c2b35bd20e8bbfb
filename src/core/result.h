/* Everything that an analysis found: what each output format is written from. */
#ifndef RDT_CORE_RESULT_H
#define RDT_CORE_RESULT_H

#include "core/finding.h"
#include "core/job.h"
#include "core/notes.h"
#include "core/source.h"
#include "core/tests.h"

struct rdt_fleet;
struct rdt_model;
struct rdt_ruleset;

struct rdt_result {
	enum rdt_verdict verdict;
	const struct rdt_sources *sources;
	const struct rdt_scopes *scopes;
	const struct rdt_tests *tests;
	struct rdt_attempts attempts;   /* of the jobs whose output it read; not of saved ones */
	struct rdt_incidents incidents; /* the most important first */
	struct rdt_findings findings;   /* the open ones, by id */
	struct rdt_findings withdrawn;  /* once shown, until rdt_triage_forget_withdrawn() */
	struct rdt_unexplained_lines unexplained;
	/* Empty until the input has ended, unless several logs are followed. */
	struct rdt_jobs jobs;
	const struct rdt_notes *notes;
	struct rdt_names fired_notes; /* the ids of those that came from rule files */
	uint64_t events;              /* recognised messages */
	uint64_t conclusions;         /* the events that trackers derived */
	struct rdt_model *model;
	struct rdt_model *counted_model; /* for counts alone: the same, but never redacted */
	bool few_events;                 /* the model has only those that a scan itself reads */
	const struct rdt_ruleset *rules;
	const struct rdt_fleet *fleet; /* NULL until hosts are compared, and for a single host */
	const struct rdt_names *own_faults; /* NULL unless a machine was judged */
};

/* Whether it has a line of a known kind. A followed log, which is source 1, may be silent. */
static inline bool rdt_source_is_understood(const struct rdt_source *source)
{
	return source->log_lines || (source->live && source->id == 1 && !source->lines);
}

/* Whether any of the input is. */
static inline bool rdt_result_is_understood(const struct rdt_result *result)
{
	rdt_vec_each(source, result->sources)
		if (rdt_source_is_understood(*source))
			return true;
	/* A collector's error may be an info finding. */
	rdt_vec_each(finding, &result->findings)
		if ((*finding)->severity > RDT_INFO)
			return true;
	return false;
}

/* Whether some boots have stand-ins that the others do not share. */
static inline bool rdt_scopes_mix_stand_ins(const struct rdt_scopes *scopes)
{
	rdt_vec_each(scope, scopes)
		if ((*scope)->redaction != scopes->at[0]->redaction)
			return true;
	return false;
}

static inline bool rdt_scopes_name_several_hosts(const struct rdt_scopes *scopes)
{
	const char *first = NULL;

	rdt_vec_each(scope, scopes) {
		if (first && (*scope)->host && strcmp(first, (*scope)->host))
			return true;
		first = first ? first : (*scope)->host;
	}
	return false;
}

#endif
