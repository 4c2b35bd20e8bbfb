/* Places a result's findings and their stacks in the source. */
#ifndef RDT_ANALYSIS_SITES_H
#define RDT_ANALYSIS_SITES_H

#include "analysis/handle.h"

struct rdt_site_forms;
struct rdt_source_index;

/* Those of the setting "source". */
struct rdt_source_index *rdt_open_source_trees(struct rdt_analysis *analysis,
                                               struct rdt_heap *heap);
/* Fills each finding's `site` and `frame_sites`. The result must not be redacted yet. */
void rdt_find_sites(struct rdt_analysis *analysis, const struct rdt_result *result);
/* For a log that goes on: the sites that lines name, of the findings with ids above `last_id`. */
void rdt_find_named_sites(struct rdt_analysis *analysis, const struct rdt_result *result,
                          struct rdt_site_forms *forms, uint32_t last_id);

#endif
