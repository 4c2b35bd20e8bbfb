/* What the machine and the user have configured: where it is, and the paths in config.yaml. */
#ifndef RDT_ANALYSIS_CONFIG_H
#define RDT_ANALYSIS_CONFIG_H

#include "analysis/handle.h"

/* The machine's folder and then the user's. They need not exist. */
struct rdt_names rdt_config_folders(struct rdt_heap *heap);
/* Takes a setting's paths from the configuration, unless it has some. Warns of any that is gone. */
void rdt_config_take_paths(struct rdt_analysis *analysis, enum rdt_path_setting which);
/*
 * Calls use(arg) if the setting has paths. If they are from the configuration, it does so only when
 * the log needs them, and a failure only warns.
 */
void rdt_use_paths(struct rdt_analysis *analysis, enum rdt_path_setting which, bool is_needed,
                   void (*use)(void *), void *arg);

#endif
