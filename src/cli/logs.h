/* Turns the options that commands share into the library's rules and analysis. */
#ifndef RDT_CLI_LOGS_H
#define RDT_CLI_LOGS_H

#include "cli/shared_options.h"

/* The built-in rules, the configured ones and those of --rules. Freed with cli->heap. */
struct rdt_rules *cli_open_rules(const struct cli *cli, unsigned flags);
/* The run's one analysis, with the rules and the settings that the options give, and no input. */
struct rdt_analysis *cli_analysis(struct cli *cli);
/* Gives it the paths in config.yaml. cli_analysis() does, unless the command reads a machine. */
void cli_take_configured_paths(struct cli *cli);
/* Raises the error of cli->analysis, if `code` is not 0. */
void cli_check(const struct cli *cli, int code);
/* The same for a call that wrote to standard output. `rules` is NULL for a call on the analysis. */
void cli_check_printed(const struct cli *cli, const struct rdt_rules *rules, int code);
/* The same for a call on the analysis that wrote to `out`, which is the file `path`. */
void cli_check_file(const struct cli *cli, FILE *out, const char *path, int code);
/* Sets or clears a flag of the analysis. */
void cli_set_flag(struct cli *cli, const char *name, bool value);
/* Adds the operands, or standard input, or the running kernel's log if that is a terminal. */
void cli_add_logs(struct cli *cli);
/* Gives the analysis the saved model that cli_saved_db_option names, or else that of the logs. */
struct rdt_analysis *cli_model(struct cli *cli);
/* As cli_complain(), with stand-ins under --redact. It never raises. */
void cli_complain_redacted(struct cli *cli, const char *message);

#endif
