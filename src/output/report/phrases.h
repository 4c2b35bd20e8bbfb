/* The words that several formats use. None of them is escaped for any medium. */
#ifndef RDT_OUTPUT_REPORT_PHRASES_H
#define RDT_OUTPUT_REPORT_PHRASES_H

#include "core/result.h"

/* Such as "a.log: 1 incident in 304 lines (kernel 6.1.0)". */
void rdt_phrase_answer(struct rdt_buf *text, const struct rdt_result *result);
/* For each source, a name that is as short as tells them apart. */
const char **rdt_phrase_file_names(struct rdt_heap *heap, const struct rdt_sources *sources);
/* FILE:LINE. NULL if `file` is. */
const char *rdt_phrase_place(struct rdt_heap *heap, const char *file, uint64_t line);
const char *rdt_phrase_duration(struct rdt_heap *heap, int64_t us);
/* Such as "recovered after 36 s". NULL when neither the outcome nor the duration is known. */
const char *rdt_phrase_status(struct rdt_heap *heap, const struct rdt_incident *incident);
/* On one line, though its author broke it into several. */
const char *rdt_phrase_prose(struct rdt_heap *heap, const char *text);
/* With the subject in front, unless the title names it. */
void rdt_phrase_title(struct rdt_buf *text, const struct rdt_finding *finding);
/* " x3", or nothing for one. */
void rdt_phrase_count(struct rdt_buf *text, const struct rdt_finding *finding);
/* Both of those, but stuck tasks keep their bare title. */
void rdt_phrase_summary(struct rdt_buf *text, const struct rdt_finding *finding);
/* That it began in an earlier test, or NULL. */
const char *rdt_phrase_began(struct rdt_heap *heap, const struct rdt_finding *finding);

/* For a clean verdict. It claims less if some lines look like failures. */
const char *rdt_phrase_no_faults(const struct rdt_result *result);

#define RDT_UNEXPLAINED_HEADING "Not understood, and may matter"
/* Its place, its count and its text. */
const char *rdt_phrase_unexplained(struct rdt_heap *heap, const char *const *file_names,
                                   const struct rdt_unexplained *line);
/* How many of the unexplained lines a report for people shows. */
size_t rdt_phrase_unexplained_shown(const struct rdt_result *result, bool verbose);

#endif
