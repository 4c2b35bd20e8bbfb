/* What reports say of a job and its origin. The words are not escaped for any medium. */
#ifndef RDT_OUTPUT_REPORT_JOBS_H
#define RDT_OUTPUT_REPORT_JOBS_H

#include "output/report/report.h"

/* Such as "job 4411: failed at 09:10:02; it began on node17, rank 139 of 512". */
const char *rdt_job_headline(struct rdt_heap *heap, const struct rdt_result *result,
                             const struct rdt_job *job);
/* Such as "the application; not the network". */
const char *rdt_job_blame_text(const struct rdt_job *job);
/* How many jobs, from the first, a report for people opens with. */
size_t rdt_jobs_to_show(const struct rdt_report *report);
/* How many more failed. */
size_t rdt_jobs_left_out(const struct rdt_report *report);

#endif
