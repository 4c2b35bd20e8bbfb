/* Makes a finding of the line that no rule knows and that ended a job. */
#ifndef RDT_ANALYSIS_PIPELINE_LAST_WORDS_H
#define RDT_ANALYSIS_PIPELINE_LAST_WORDS_H

#include "rules/tracker.h"
#include "track/job/ranks.h"
#include "triage/job/kept_words.h"
#include "triage/triage.h"

/*
 * The record reads like a failure, and only a pattern of last resort knows it. Returns whether it
 * is a fatal error in a job's output.
 */
bool rdt_last_words_see(struct rdt_kept_words *kept, struct rdt_ranks *ranks,
                        const struct rdt_record *record);
/* Gives `emit` an event for each, with `triage` told whose it is. */
void rdt_last_words_emit(const struct rdt_chosen_list *chosen, struct rdt_triage *triage,
                         void (*emit)(void *self, const struct rdt_event *event), void *self);
/* Takes them off that list. */
void rdt_last_words_explain(const struct rdt_chosen_list *chosen,
                            struct rdt_unexplained_lines *unexplained);

#endif
