/* Runs a command under the gate. */
#ifndef RDT_CLI_WRAP_H
#define RDT_CLI_WRAP_H

#include "cli/cli.h"

/*
 * Runs cli->wrapped, and tells cli->analysis of it. Its standard output is passed on to the
 * descriptor `stdout_to`. Raises if it cannot be started.
 */
void cli_wrap(struct cli *cli, int stdout_to);

#endif
