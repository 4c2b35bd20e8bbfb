/*
 * An analysis of a log that is still being written. The caller polls rdt_live_fd() for at most
 * rdt_live_timeout_ms(), calls rdt_live_step(), and shows what changed.
 */
#ifndef RDT_ANALYSIS_LIVE_LIVE_H
#define RDT_ANALYSIS_LIVE_LIVE_H

#include "analysis/analysis.h"
#include "output/redact/redact.h"
#include "output/screen/state.h"

struct rdt_live_options {
	struct rdt_pipeline_options pipeline;
	const char *path;              /* a file, the kernel's log, or RDT_STDIN_PATH */
	const char *host;              /* may be NULL */
	bool follow;                   /* otherwise it finishes at the end of what is there */
	bool scrollback;               /* keeps the latest lines */
	struct rdt_redactor *redactor; /* if set, all that it gives out is redacted */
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
const struct screen_input *rdt_live_screen_input(struct rdt_live *live, const char *name);
/* Why some input could not be read, or NULL. */
const char *rdt_live_damage(const struct rdt_live *live);

#endif
