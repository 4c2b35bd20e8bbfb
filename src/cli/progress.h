/* A bar on standard error, for reading that takes over a second. */
#ifndef RDT_CLI_PROGRESS_H
#define RDT_CLI_PROGRESS_H

#include "log/source/progress.h"
#include "util/vec.h"

/* NULL if standard error is no terminal to draw on. cli_status_erase() removes the bar. */
struct rdt_progress *cli_progress_new(struct rdt_heap *heap, const struct rdt_names *paths);

#endif
