/* What a report says that it saw. It is not escaped for any medium. */
#ifndef RDT_OUTPUT_REPORT_SEEN_H
#define RDT_OUTPUT_REPORT_SEEN_H

#include "core/result.h"
#include "output/writer/wording.h"

/* Such as "33 NVMe connections established and closed on both sides". NULL if there were none. */
const char *rdt_connections_summary(struct rdt_heap *heap, const struct rdt_result *result);
/* The ports and counters of the input. NULL if it shows none. */
const char *rdt_state_summary(struct rdt_heap *heap, const struct rdt_result *result);
/* The same, after its connections. */
const char *rdt_seen_summary(struct rdt_heap *heap, const struct rdt_result *result);

#endif
