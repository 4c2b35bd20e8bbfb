/* Reads the paths that were added to an analysis. */
#ifndef RDT_ANALYSIS_PATHS_H
#define RDT_ANALYSIS_PATHS_H

#include "analysis/handle.h"

/* Reads the logs among them, and leaves the saved databases for the pipeline's finish. */
void rdt_paths_read(struct rdt_analysis *analysis);
/* Reads files, folders and archives into `pipeline`. `has_others`: they are not all its input. */
void rdt_paths_read_logs(struct rdt_analysis *analysis, struct rdt_pipeline *pipeline,
                         const struct rdt_names *logs, bool has_others);
/* Finishes the pipeline, and tells `progress` that the wait is over. */
const struct rdt_result *rdt_paths_finish(struct rdt_analysis *analysis,
                                          struct rdt_pipeline *pipeline);
/*
 * Raises -EDOM if a setting is given that applies only to logs. `database` is the saved one among
 * the paths, or NULL if a model is taken just as it was saved.
 */
void rdt_refuse_settings_for_logs(const struct rdt_analysis *analysis, const char *database);

#endif
