/* The options and the steps that all commands which analyse logs share. */
#ifndef RDT_CLI_LOGS_H
#define RDT_CLI_LOGS_H

#include "analysis/analysis.h"
#include "cli/cli.h"
#include "cli/config.h"
#include "cli/select.h"
#include "output/redact/redact.h"

extern const struct cli_option cli_rules_option, cli_as_host_option, cli_saved_db_option;
extern const struct cli_option cli_test_marker_option, cli_jobs_option, cli_redact_option;

/* For the table of each such command. */
#define CLI_ANALYSIS_OPTIONS                                                                       \
	&cli_rules_option, &cli_no_config_option, &cli_as_host_option, &cli_test_marker_option,    \
		&cli_jobs_option, &cli_redact_option, CLI_SELECT_OPTIONS

/* The run's one analysis, with the rules and the settings that the options give, and no input. */
struct rdt_analysis *cli_analysis(struct cli *cli);
/* Raises the error of cli->analysis, if `code` is not 0. */
void cli_check(const struct cli *cli, int code);

/* The built-in rules, the configured ones and those of --rules, not yet sealed. */
struct rdt_ruleset *cli_load_rules(const struct cli *cli);
/* Raises if `target`, which `option` names for writing, is a log or another option's input. */
void cli_protect_inputs(const struct cli *cli, const struct cli_option *option, const char *target);
/* Loads and seals cli->rules, if that has not been done. */
const struct rdt_ruleset *cli_rules(struct cli *cli);
/* The run's one mapping of stand-ins, or NULL without --redact. */
struct rdt_redactor *cli_redactor(struct cli *cli);
/* The result as it may be shown. Only cli_analyse() and cli_model() give theirs so. */
const struct rdt_result *cli_shown(struct cli *cli, const struct rdt_result *result);
/* What the options say about reading logs. `to_save`: the model will be kept. */
struct rdt_pipeline_options cli_pipeline_options(struct cli *cli, bool to_save);
/*
 * Analyses the operands, or standard input, or the running kernel's log if that is a terminal.
 * Sets cli->incomplete if an input is damaged.
 */
const struct rdt_result *cli_analyse(struct cli *cli, bool to_save);
/* The same, for a caller that will pass it to cli_shown(). */
const struct rdt_result *cli_analyse_unredacted(struct cli *cli, bool to_save);
/* The same for one log, folder or archive, whatever the operands are. */
const struct rdt_result *cli_analyse_path(struct cli *cli, const char *path,
                                          const struct rdt_pipeline_options *options);
/* The saved model that cli_saved_db_option names, read-only, or else that of the logs. */
struct rdt_model *cli_model(struct cli *cli);

#endif
