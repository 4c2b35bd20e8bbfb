/* Puts a gate's judgement into words. None of them is escaped for any medium. */
#ifndef RDT_OUTPUT_REPORT_GATE_H
#define RDT_OUTPUT_REPORT_GATE_H

#include "output/report/report.h"

/* Why a case did not pass, or NULL if it did. */
const char *rdt_phrase_problem(struct rdt_heap *heap, const struct rdt_problem *problem);
/* Such as "blktests: fail (output)", or NULL if no harness recorded the case. */
const char *rdt_phrase_outcome(struct rdt_heap *heap, const struct rdt_case *item);
/* Both of those, as far as it has them, or NULL. */
const char *rdt_phrase_why(struct rdt_heap *heap, const struct rdt_case *item);
/* Whether it passed only in that its harness did not run it. */
bool rdt_case_is_skipped(const struct rdt_case *item);
/* Why the gate as a whole passed or did not. */
const char *rdt_phrase_reason(struct rdt_heap *heap, const struct rdt_judgement *judgement);
/* Why the gate lets it through, or NULL. */
const char *rdt_phrase_excuse(struct rdt_heap *heap, const struct rdt_judgement *judgement,
                              const struct rdt_finding *finding);
/* Such as "PASS: nothing at error or worse in 448 lines". */
const char *rdt_phrase_verdict(struct rdt_heap *heap, const struct rdt_judgement *judgement);
/* Its name, and its host if there are others. */
const char *rdt_phrase_case(const struct rdt_report *report, const struct rdt_case *item);
/* A sentence for each waiver that needs attention, and each fault that has gone. */
struct rdt_names rdt_phrase_remarks(struct rdt_heap *heap, const struct rdt_judgement *judgement);
/* The result's notes, and then those remarks. */
struct rdt_names rdt_phrase_notes_and_remarks(const struct rdt_report *report);
/* A heading, then indented lines. Only a cause gets its explanation and steps. */
struct rdt_names rdt_phrase_finding(const struct rdt_report *report,
                                    const struct rdt_finding *finding);

/* Adds an item for a waiver file that waives this finding and little else. It is safe to print. */
void rdt_waiver_suggest(struct rdt_buf *yaml, const struct rdt_finding *finding);

#endif
