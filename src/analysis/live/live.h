/*
 * An analysis of a log that is still being written. The caller polls rdt_live_fd() for at most
 * rdt_live_timeout_ms(), calls rdt_live_step(), and shows what changed.
 */
#ifndef RDT_ANALYSIS_LIVE_LIVE_H
#define RDT_ANALYSIS_LIVE_LIVE_H

#include "analysis/analysis.h"
#include "analysis/live/scrollback.h"
#include "output/redact/redact.h"

struct rdt_live_options {
	struct rdt_pipeline_options pipeline;
	const char *path;              /* a file, the kernel's log, or RDT_STDIN_PATH */
	const char *host;              /* may be NULL */
	bool follow;                   /* otherwise it finishes at the end of what is there */
	bool scrollback;               /* keeps the latest lines */
	struct rdt_redactor *redactor; /* if set, all that it gives out is redacted */
};

/* Bits. */
enum rdt_live_change {
	RDT_LIVE_LINES = 1,    /* more were read */
	RDT_LIVE_MODEL = 2,    /* its views may have changed */
	RDT_LIVE_FINDINGS = 4, /* every earlier pointer to a finding or incident is now invalid */
	RDT_LIVE_FINISHED = 8, /* the input has ended, and nothing will change again */
};

struct rdt_live;

/* What is compressed, an archive or a folder cannot be followed, and is read in the first step. */
struct rdt_live *rdt_live_open(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                               const struct rdt_live_options *options);
/* -1 if there is nothing to poll. */
int rdt_live_fd(const struct rdt_live *live);
/* 0 while there is work to do, and -1 if only the descriptor can bring any. */
int rdt_live_timeout_ms(const struct rdt_live *live);
/* Works for a few milliseconds at most, and never waits. Returns what changed. */
unsigned rdt_live_step(struct rdt_live *live);
/* Stops reading, and concludes as `scan` does at the end of a log. Returns what changed. */
unsigned rdt_live_finish(struct rdt_live *live);
bool rdt_live_is_finished(const struct rdt_live *live);

/* Always the same object. Its findings and incidents change only with RDT_LIVE_FINDINGS. */
const struct rdt_result *rdt_live_result(const struct rdt_live *live);
/*
 * Brings every view of the model up to date, for queries or for saving. Changes no finding. With a
 * redactor it gives a copy, which lasts until the next call.
 */
struct rdt_model *rdt_live_model(struct rdt_live *live);
/* Empty unless the option was set. */
const struct rdt_scrollback *rdt_live_scrollback(const struct rdt_live *live);
/* Why some input could not be read, or NULL. */
const char *rdt_live_damage(const struct rdt_live *live);

struct rdt_live_totals {
	uint64_t lines;
	uint64_t lost_lines; /* overruns, gaps and rate limits */
};

struct rdt_live_totals rdt_live_totals(const struct rdt_live *live);

#endif
