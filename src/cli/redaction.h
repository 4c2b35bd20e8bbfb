/* What --redact does beside the reports: to error messages, and to lines that reach no model. */
#ifndef RDT_CLI_REDACTION_H
#define RDT_CLI_REDACTION_H

#include "analysis/analysis.h"
#include "cli/cli.h"

/* Has the pipeline show the redactor, if there is one, the lines that it would not get to see. */
void cli_redaction_watch(struct cli *cli, struct rdt_pipeline_options *options);
/* As cli_complain(), with stand-ins under --redact. It never raises. */
void cli_complain_shown(struct cli *cli, const char *message);

#endif
