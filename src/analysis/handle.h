/* What is behind the handles of include/, for the files that implement it. */
#ifndef RDT_ANALYSIS_HANDLE_H
#define RDT_ANALYSIS_HANDLE_H

#include "analysis/analysis.h"
#include "output/redact/redact.h"
#include "rdmatriage.h"
#include "triage/gate/judge.h"
#include "util/watched_file.h"

#include <errno.h>
#include <sys/stat.h>

struct rdt_rules {
	struct rdt_heap *heap;
	struct rdt_ruleset *set;
	struct rdt_names paths; /* of the user's rule files and folders */
	const char *note;       /* that names the configured ones, or NULL */
	struct rdt_names kinds; /* for rdt_rules_kind() */
	bool has_own;           /* the caller added some, beside the configured ones */
	bool has_markers, lacks_tests, sealed;
	int failure; /* that left the set half built */
};

/* Bits. */
enum rdt_stage {
	RDT_STAGE_OPEN = 1,    /* nothing has been read, so every setting can change */
	RDT_STAGE_FEEDING = 2, /* a source has been begun */
	RDT_STAGE_COMMAND = 4, /* a command is running */
	RDT_STAGE_RAN = 8,     /* and has ended */
	RDT_STAGE_FINISHED = 16,
	RDT_STAGE_LOADED = 32, /* it has a saved model, and no result */
	RDT_STAGE_TAKEN = 64,  /* by live following, a comparison, a merge or a collection */
};

struct rdt_machine_settings {
	const char *sysfs; /* may be NULL */
	int64_t watch_us, tool_limit_us, min_age_us, max_age_us;
	int64_t now_us; /* RDT_UNKNOWN unless it is given */
	bool doctor, no_state, no_counters;
};

/* The settings that config.yaml can give. */
enum rdt_path_setting {
	RDT_SOURCE_TREES,
	RDT_DEBUG_FOLDERS,
	RDT_FIX_PATHS,
	RDT_PATH_SETTINGS,
};

/* Their names, and then NULL. */
extern const char *const rdt_path_settings[];

struct rdt_settings {
	struct rdt_pipeline_options pipeline;
	const char *host; /* for lines that name none; may be NULL */
	const char *log;  /* to follow while a command runs; may be NULL */
	const char *boot; /* as it was given; may be NULL */
	struct rdt_names expected_hosts;
	struct rdt_names files; /* that settings name as input */
	struct rdt_names paths[RDT_PATH_SETTINGS];
	const char *configured_in[RDT_PATH_SETTINGS]; /* the file that gave those; or NULL */
	struct rdt_policy policy;
	struct rdt_machine_settings machine;
	const char *for_lines; /* the name of a given setting that needs logs, or NULL */
	bool gate, redact, no_redact, no_save, no_query, no_fleet, no_sites;
	bool colour, verbose, all, raw;
};

struct rdt_analysis {
	struct rdt_heap *heap;
	struct rdt_analysis_options options;
	struct rdt_rules *rules; /* sealed */
	struct rdt_settings settings;
	struct rdt_redactor *redactor;     /* NULL without the setting */
	struct rdt_redactor *bug_redactor; /* for a bug report without that setting; may be NULL */
	struct rdt_names paths;
	struct rdt_pipeline *pipeline; /* NULL until something is read */
	struct rdt_buf head;           /* the first bytes of the source that is being fed */
	struct rdt_command *command;
	struct rdt_machine *machine; /* NULL without the setting "doctor" */
	enum rdt_stage stage;
	int failure; /* that left it half way through a change */

	/* Whoever takes the analysis may set the first two, which the metrics are written from. */
	const struct rdt_result *result; /* as it may be shown */
	const char *damage;              /* why some input could not be read, or NULL */
	struct rdt_model *model;
	const struct rdt_judgement *judgement; /* NULL unless it is a gate */
	struct rdt_names notes;
};

/* The arguments of a public call, on their way through rdt_try(). */
struct rdt_call {
	struct rdt_rules *rules;
	struct rdt_analysis *analysis;
	struct rdt_heap *scratch; /* freed when the call returns */
	const char *name, *value, *format;
	const char *const *list;
	size_t count;
	struct rdt_str bytes;
	int64_t number;
	FILE *out;
	enum rdt_status *status;
	void *answer;
};

typedef void rdt_call_work(struct rdt_call *call);

/* A zeroed handle on a heap of its own, which is its first member. NULL when out of memory. */
void *rdt_handle_new(size_t bytes);
/* Leaves `message` as the heap's error, and returns `code`. */
int rdt_refuse(struct rdt_heap *heap, int code, const char *message);
/* The same, but an analysis that has failed keeps its own code and message. */
int rdt_analysis_refuse(struct rdt_analysis *analysis, int code, const char *message);
/* Returns 0 if the analysis has not failed and is in one of `stages`. */
int rdt_analysis_check_stage(struct rdt_analysis *analysis, unsigned stages);
/* Runs the work, flushes call.out if that is set, and returns what was raised. */
int rdt_call_try(struct rdt_heap *heap, rdt_call_work *work, struct rdt_call call);
/* The same, if rdt_analysis_check_stage() allows it. */
int rdt_analysis_try(unsigned stages, rdt_call_work *work, struct rdt_call call);
/* The same for work that changes the analysis, which cannot go on if that fails. */
int rdt_analysis_advance(unsigned stages, rdt_call_work *work, struct rdt_call call);
/* For work on a finished analysis that sets call->status, and a reason in call->answer. */
int rdt_analysis_status(struct rdt_analysis *analysis, rdt_call_work *work, enum rdt_status *status,
                        const char **reason);

/* The rest are for the work, and may raise. */

/* The scratch heap, for work that writes to call->out, which must not be NULL. */
struct rdt_heap *rdt_call_heap(const struct rdt_call *call);
void rdt_call_flush(const struct rdt_call *call);
/* Whether call->format is "json". The only other is "text". */
bool rdt_call_wants_json(const struct rdt_call *call);
/* Raises -EINVAL if `argument`, which the message calls `what`, is NULL. */
static inline void rdt_require(struct rdt_heap *heap, const void *argument, const char *what)
{
	if (!argument)
		rdt_raise(heap, -EINVAL, "this call needs %s, and got NULL", what);
}

/* The same for each of a list, which it copies. */
struct rdt_names rdt_require_list(struct rdt_heap *heap, const char *const *list, size_t count);
/* Raises if the setting "no-query" is on. */
void rdt_require_events(const struct rdt_analysis *analysis);
/* Tells the redactor, if there is one, of a path that a message may name. It may be NULL. */
void rdt_analysis_learn_path(const struct rdt_analysis *analysis, const char *path);
/* Passes a message to the caller's `warn`, with stand-ins if need be. It can be a callback. */
void rdt_analysis_warn(void *analysis, const char *message);
/* Also keeps the first such message as the damage. */
void rdt_analysis_warn_damage(struct rdt_analysis *analysis, const char *message);
/*
 * Ends RDT_STAGE_OPEN, and gives what the settings say about a pipeline. `endless`: the log is
 * still being written. The rules for that pipeline are analysis->rules->set.
 */
struct rdt_pipeline_options rdt_analysis_start(struct rdt_analysis *analysis, enum rdt_stage stage,
                                               bool endless);

/* api_rules.c */

/* Seals the set, unless that has been done. Returns the rules' failure. */
int rdt_rules_seal(struct rdt_rules *rules, bool thorough);
/* Raises that `glob` matches none of `ids`, and suggests one. */
_Noreturn void rdt_refuse_rule_glob(struct rdt_heap *heap, const char *prefix, const char *glob,
                                    struct rdt_names ids);
bool rdt_file_is_among(const char *path, const struct rdt_names *others);

/* api_inspect.c: what rdt_analysis_show() can show. NULL past the end. */
const char *rdt_subject_name(size_t index);

/* api_settings.c */

struct rdt_settings rdt_default_settings(const struct rdt_ruleset *rules);
/* Raises that no `what` has that name. */
size_t rdt_choice_index(struct rdt_heap *heap, enum rdt_choices list, const char *what,
                        const char *name);

static inline struct rdt_file_watcher rdt_analysis_watcher(const struct rdt_analysis *analysis)
{
	return (struct rdt_file_watcher){ analysis->options.temporary, analysis->options.context };
}

static inline bool rdt_is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
