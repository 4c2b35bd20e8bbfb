/* What became of the connections in a log, in a few words. */
#ifndef RDT_OUTPUT_REPORT_CONNECTIONS_H
#define RDT_OUTPUT_REPORT_CONNECTIONS_H

#include "core/result.h"

/* Such as "33 NVMe connections established and closed on both sides". NULL if there were none. */
const char *rdt_connections_summary(struct rdt_heap *heap, const struct rdt_result *result);

#endif
