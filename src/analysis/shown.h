/* A finished result as reports show it: with its hosts compared, and with stand-ins if need be. */
#ifndef RDT_ANALYSIS_SHOWN_H
#define RDT_ANALYSIS_SHOWN_H

#include "analysis/handle.h"

const struct rdt_result *rdt_result_to_show(struct rdt_analysis *analysis,
                                            const struct rdt_result *result);
/* For a bug report, which has stand-ins by default: the analysis's result, or a copy on `heap`. */
const struct rdt_result *rdt_result_to_post(struct rdt_analysis *analysis, struct rdt_heap *heap);

#endif
