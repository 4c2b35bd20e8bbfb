/* A bar on standard error, for reading that takes over a second. */
#ifndef RDT_CLI_PROGRESS_H
#define RDT_CLI_PROGRESS_H

#include "cli/cli.h"

/* NULL if standard error is no terminal to draw on. cli_status_erase() removes the bar. */
struct cli_bar *cli_bar_new(const struct cli *cli);
/* Accepts a NULL bar. The arguments are those of the library's `progress`. */
void cli_bar_update(struct cli_bar *bar, uint64_t bytes, uint64_t total_bytes);

#endif
