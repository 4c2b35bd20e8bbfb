/* Tells an earlier report from a log, though it quotes logs and may be named like one. */
#ifndef RDT_OUTPUT_REPORT_SIGNATURE_H
#define RDT_OUTPUT_REPORT_SIGNATURE_H

#include "util/str.h"

/* Whether a file begins as a report in one of rdt_formats does, or as the metrics do. */
bool rdt_report_has_signature(struct rdt_heap *heap, struct rdt_str head);

#endif
