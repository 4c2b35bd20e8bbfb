/* The options that say how logs are read, and which part of them. */
#ifndef RDT_CLI_SELECT_H
#define RDT_CLI_SELECT_H

#include "cli/cli.h"
#include "log/reader.h"

extern const struct cli_option cli_input_form_option, cli_since_option, cli_until_option;
extern const struct cli_option cli_boot_option, cli_host_option, cli_year_option;

#define CLI_SELECT_OPTIONS                                                                         \
	&cli_input_form_option, &cli_since_option, &cli_until_option, &cli_boot_option,            \
		&cli_host_option, &cli_year_option

/* Fills in what those options set, or raises a misuse. */
void cli_select(const struct cli *cli, struct rdt_reader_options *options);

#endif
