/*
 * With its operand forgotten, as in `--metrics *.log`, an option takes the first input for the file
 * to write. Nothing then reads that file, so only its content and its name can save it.
 */
#ifndef RDT_CLI_OVERWRITE_H
#define RDT_CLI_OVERWRITE_H

#include "cli/cli.h"

/*
 * Raises if writing to `target`, which `option` names, would replace an input, or what is evidently
 * a log, a database or an archive. Accepts NULL. It may load the rules.
 */
void cli_check_overwrite(struct cli *cli, const struct cli_option *option, const char *target);

#endif
