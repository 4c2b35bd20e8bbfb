/*
 * In: logs that are still being written, and an analysis with no other input.
 * Out: that analysis's result, notes and damage, kept up to date. api.c adds the feed and screen.
 * Uses: the rest of analysis, output, log, db, core, util.
 */
#ifndef RDT_ANALYSIS_LIVE_LIVE_H
#define RDT_ANALYSIS_LIVE_LIVE_H

#include "analysis/handle.h"
#include "output/screen/state.h"

/* These raise. The calls of the same names in rdmatriage_live.h say what they do. */
struct live_log;

struct live_log *live_open(struct rdt_analysis *analysis, const char *const *paths, size_t count,
                           bool follow);
int live_fd(const struct live_log *live);
int live_timeout_ms(const struct live_log *live);
/* Returns bits of enum rdt_live_change. */
unsigned live_step(struct live_log *live);
/* Makes the next step the last. */
void live_stop(struct live_log *live);
/* Starts to keep the latest lines. */
const struct screen_input *live_screen_input(struct live_log *live);

/* ports.c: reads sysfs now, without its counters. What it shows is no part of the analysis. */
struct screen_ports live_own_ports(struct rdt_analysis *analysis, struct rdt_heap *heap);

#endif
