/* rdmatriage query */
#include "cli/logs.h"
#include "cli/output.h"

#include <unistd.h>

static enum cli_status run_query(struct cli *cli)
{
	const char *sql = cli_take_operand(cli, "an SQL statement");

	if (!access(sql, F_OK))
		cli_misuse(cli, "%s is a file; the SQL statement comes first", sql);
	/* Bad SQL is just as bad on an empty model, and that spares reading the logs. */
	if (!cli_given(cli, &cli_saved_db_option))
		cli_check(cli, rdt_analysis_query(cli_analysis(cli), sql, NULL, NULL));
	else
		cli->builtin_rules_only = !cli_given(cli, &cli_redact_option);
	cli_check_printed(cli, NULL,
	                  rdt_analysis_query(cli_model(cli), sql,
	                                     cli_chosen(cli, &cli_row_format_option), stdout));
	return CLI_DONE;
}

static const struct cli_option *const options[] = {
	&cli_row_format_option,
	&cli_saved_db_option,
	CLI_ANALYSIS_OPTIONS,
	NULL,
};

const struct cli_command cli_query_command = {
	.name = "query",
	.summary = "run SQL on the model of logs, or on a saved one",
	.usages = "[OPTION...] SQL [FILE...]\n"
		  "[OPTION...] --db FILE SQL",
	.description =
		"Runs one read-only SQLite statement on the model. Its main views are sources,\n"
		"events, endpoints, connections, cm_events, stacks, frames, registers,\n"
		"register_fields, findings and incidents.",
	.examples =
		"rdmatriage query 'SELECT qid, side, state, connect_us FROM endpoints' host.log\n"
		"rdmatriage query --db run.db --format csv 'SELECT rule, line FROM findings'\n"
		"rdmatriage query --db run.db --format json 'SELECT * FROM stacks'",
	.options = options,
	.run = run_query,
};
