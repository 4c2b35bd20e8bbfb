/* The words that several formats use. None of them is escaped for any medium. */
#ifndef RDT_OUTPUT_REPORT_PHRASES_H
#define RDT_OUTPUT_REPORT_PHRASES_H

#include "output/report/report.h"

/* FILE:LINE. NULL if `file` is. */
const char *rdt_phrase_place(struct rdt_heap *heap, const char *file, uint64_t line);
/* The same, but "line 12" where the file goes without saying and is NULL. */
const char *rdt_phrase_line(struct rdt_heap *heap, const char *file, uint64_t line);
/* The same, with the file if the report has several. NULL if it has no source. */
const char *rdt_report_place(const struct rdt_report *report, const struct rdt_place *at);
const char *rdt_phrase_duration(struct rdt_heap *heap, int64_t us);
/* "03-03 09:14:07", after the year if that is wanted. Empty for RDT_UNKNOWN. */
const char *rdt_phrase_date(struct rdt_heap *heap, int64_t wall_us, bool with_year);
/* Such as "recovered after 36 s". NULL when neither the outcome nor the duration is known. */
const char *rdt_phrase_status(struct rdt_heap *heap, const struct rdt_incident *incident);
/* When it began: a date, or the seconds since boot in brackets. NULL if the log has no times. */
const char *rdt_phrase_start(struct rdt_heap *heap, const struct rdt_incident *incident);
/* On one line, though its author broke it into several. */
const char *rdt_phrase_prose(struct rdt_heap *heap, const char *text);
/* With the subject in front, unless the title names it. */
const char *rdt_phrase_title(struct rdt_heap *heap, const struct rdt_finding *finding);
/* " x3", or nothing for one. */
const char *rdt_phrase_count(struct rdt_heap *heap, uint64_t count);
/* Those two together. */
const char *rdt_phrase_counted_title(struct rdt_heap *heap, const struct rdt_finding *finding);
/* The names of the stuck tasks that it stands for, or NULL. */
const char *rdt_stuck_tasks(struct rdt_heap *heap, const struct rdt_finding *finding);
/* As rdt_phrase_title(), but stuck tasks keep their bare title. */
const char *rdt_phrase_summary(struct rdt_heap *heap, const struct rdt_finding *finding);
/* That it began in an earlier test, or NULL. */
const char *rdt_phrase_began(struct rdt_heap *heap, const struct rdt_finding *finding);

#define RDT_UNEXPLAINED_HEADING "Not understood, and may matter"
/* Its place, its count and its text. */
const char *rdt_phrase_unexplained(const struct rdt_report *report,
                                   const struct rdt_unexplained *line);
/* Those that a report for people lists at its end, and how many more there are. */
struct rdt_unexplained_lines rdt_unexplained_to_list(const struct rdt_report *report,
                                                     size_t *left_out);
/* A kernel bug that the incident's cause set off, which keeps its own explanation. May be NULL. */
const struct rdt_finding *rdt_bug_to_explain(const struct rdt_ruleset *rules,
                                             const struct rdt_incident *incident);

/* answer.c */

/* Such as "a.log: 1 incident in 304 lines (kernel 6.1.0)". */
const char *rdt_phrase_answer(struct rdt_heap *heap, const struct rdt_result *result);
/* For a clean verdict. It claims less if some lines look like failures. */
const char *rdt_phrase_no_faults(const struct rdt_result *result);

/* shown_notes.c: the notes that a report for people shows. */
struct rdt_names rdt_shown_notes(const struct rdt_report *report);

#endif
