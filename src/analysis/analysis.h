/*
 * In: the calls of include/, with paths, bytes, a live log or saved databases.
 * Out: results, and the reports that output/ writes from them.
 * Uses: output, import, sites, fixes, triage, track, rules, db, log, core, util.
 *
 * This is the pipeline, from bytes to incidents. Its calls raise; the api*.c files wrap them.
 */
#ifndef RDT_ANALYSIS_ANALYSIS_H
#define RDT_ANALYSIS_ANALYSIS_H

#include "core/result.h"
#include "log/reader.h"
#include "rules/ruleset.h"
#include "rules/tracker.h"

struct rdt_pipeline_options {
	struct rdt_reader_options reader;
	size_t threads;  /* that it may use in all; 0 is the same as 1 */
	bool portable;   /* skim with no vector code that is chosen at run time */
	bool exhaustive; /* try every pattern on every line */
	bool live;       /* the log goes on, so nothing may wait for its end */
	bool no_query;   /* only rules, the fleet and reports that show no events read the model */
	bool several;    /* such logs are followed, and may be two ends of a connection */
	/* With `no_query`, picks more events to store. May be NULL. */
	bool (*wants_stored)(void *sifter, const struct rdt_event *event);
	void *sifter;
	/* If set, it sees at least each line that is no event and that `notable` may match. */
	void (*see_notable)(void *self, struct rdt_str text, struct rdt_str message);
	void *see_notable_self;
	const struct rdt_patterns *notable;
	struct rdt_names saved;   /* databases to take in when it finishes */
	const char *saved_host;   /* for their boots that name none; may be NULL */
	bool name_saved_hosts;    /* even if there is only one */
	const char *first_note;   /* may be NULL */
	const char *register_map; /* of the dumps that name none; may be NULL */
	bool *used_patterns;      /* if set, marks by its id each pattern that takes a line */
	struct rdt_fold_judge judge;
	/* If set, it sees each record first. */
	void (*observe)(void *observer, const struct rdt_record *record);
	void *observer;
	bool observe_no_state; /* `observe` skips the lines that are read as a machine's state */
};

struct rdt_pipeline;

/* The rules are sealed, and outlive the pipeline. */
struct rdt_pipeline *rdt_pipeline_new(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                      const struct rdt_pipeline_options *options);
/* Feed this reader, and leave finishing it to rdt_pipeline_finish(). */
struct rdt_reader *rdt_pipeline_reader(struct rdt_pipeline *pipeline);
struct rdt_notes *rdt_pipeline_notes(struct rdt_pipeline *pipeline);
/* What is read next does not belong to the tests that are under way. */
void rdt_pipeline_end_tests(struct rdt_pipeline *pipeline);
/* Sets the options `saved` and `saved_host`. */
void rdt_pipeline_add_saved(struct rdt_pipeline *pipeline, struct rdt_names paths,
                            const char *host);
/* Ends the input, runs the SQL rules, links the findings and completes the model. */
const struct rdt_result *rdt_pipeline_finish(struct rdt_pipeline *pipeline);

/* For a log that goes on */

/* Its findings are those of the last settling. */
const struct rdt_result *rdt_pipeline_result(const struct rdt_pipeline *pipeline);
/* Goes up whenever settling could give another result. */
uint64_t rdt_pipeline_revision(const struct rdt_pipeline *pipeline);
bool rdt_pipeline_has_queries(const struct rdt_pipeline *pipeline);
/* Whether a host's log and its target's are there to be joined. */
bool rdt_pipeline_has_two_ends(const struct rdt_pipeline *pipeline);
/* Joins them as they are so far. Settle next. */
void rdt_pipeline_join_ends(struct rdt_pipeline *pipeline);
/* Links the findings so far, after running the SQL rules if asked to. */
void rdt_pipeline_settle(struct rdt_pipeline *pipeline, bool with_queries);
/* Brings the model up to date. */
void rdt_pipeline_store(struct rdt_pipeline *pipeline);
/* The scope has had no input for this much real time, so what was held back for more is let go. */
void rdt_pipeline_pause(struct rdt_pipeline *pipeline, struct rdt_scope *scope, int64_t quiet_us);
/* Takes the scope's clock to be `now_us`, until its next line. */
void rdt_pipeline_advance(struct rdt_pipeline *pipeline, struct rdt_scope *scope, int64_t now_us);

struct rdt_selftest {
	size_t rules;              /* that have tests */
	size_t passed;             /* cases */
	struct rdt_names failures; /* "FILE:LINE:COLUMN: ..." for each case that failed */
};

/* Runs the `tests` of one rule, by its index, and adds to the tally. */
void rdt_selftest_rule(struct rdt_heap *heap, const struct rdt_ruleset *rules, size_t index,
                       struct rdt_selftest *tally);
/* One whole log. `used_patterns` is as in the pipeline's options. */
const struct rdt_result *rdt_analyse_text(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                          const char *log, bool *used_patterns);
/* "FILE:LINE:COLUMN: ..." for each untested pattern or advice, failing example and long text. */
struct rdt_names rdt_builtin_rule_problems(struct rdt_heap *heap, const struct rdt_ruleset *rules);

#endif
