/* Reads the paths that were added to an analysis. */
#ifndef RDT_ANALYSIS_PATHS_H
#define RDT_ANALYSIS_PATHS_H

#include "analysis/handle.h"

/* Reads the logs among them, and leaves the saved databases for the pipeline's finish. */
void rdt_paths_read(struct rdt_analysis *analysis);
/* Reads files, folders and archives into `pipeline`. `has_others`: they are not all its input. */
void rdt_paths_read_logs(struct rdt_analysis *analysis, struct rdt_pipeline *pipeline,
                         const struct rdt_names *logs, bool has_others);
/* The name of a given setting that a saved database has no lines for, or NULL. */
const char *rdt_setting_for_lines(const struct rdt_analysis *analysis);

#endif
