/* A result in Prometheus's text format. No label holds text from a log. */
#ifndef RDT_OUTPUT_REPORT_METRICS_H
#define RDT_OUTPUT_REPORT_METRICS_H

#include "core/result.h"

#include <stdio.h>
#include <time.h>

/* `damaged` says that some input could not be read. Write errors are left in the stream. */
void rdt_report_metrics(struct rdt_heap *heap, const struct rdt_result *result, bool damaged,
                        time_t now, FILE *out);

#endif
