/* Runs a command under the gate. */
#ifndef RDT_CLI_WRAP_H
#define RDT_CLI_WRAP_H

#include "analysis/analysis.h"
#include "cli/cli.h"
#include "triage/gate/judge.h"

struct cli_wrap_options {
	const char *log;  /* to follow */
	const char *host; /* may be NULL */
	int stdout_to;    /* the descriptor that gets the command's standard output */
};

/*
 * Runs cli->wrapped. Feeds the pipeline what the log gains meanwhile, and then the command's own
 * output. Raises if it cannot be started. Sets cli->incomplete if the log could not be followed.
 */
const struct rdt_command_result *cli_wrap(struct cli *cli, struct rdt_pipeline *pipeline,
                                          struct cli_wrap_options options);

#endif
