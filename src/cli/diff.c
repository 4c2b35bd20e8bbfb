/* rdmatriage diff */
#include "cli/logs.h"
#include "cli/output.h"

static enum cli_status run_diff(struct cli *cli)
{
	enum rdt_status status;

	if (cli->operands.count != 2)
		cli_misuse(cli, "diff takes two logs or databases, GOOD and BAD; put a run's "
		                "several files in a folder");
	int code = rdt_analysis_diff(cli_analysis(cli), cli->operands.at[0], cli->operands.at[1],
	                             cli_chosen(cli, &cli_text_or_json_option), stdout, &status);

	cli_check_printed(cli, NULL, code);
	return (enum cli_status)status;
}

static const struct cli_option *const options[] = {
	&cli_text_or_json_option,
	CLI_ANALYSIS_OPTIONS,
	NULL,
};

const struct cli_command cli_diff_command = {
	.name = "diff",
	.summary = "compare a run with one that worked",
	.usages = "[OPTION...] GOOD BAD",
	.description =
		"Each is a log, a folder or archive of logs, or a database from 'scan --db'.\n"
		"Shows findings that are new or gone, where connections depart, connect times\n"
		"that moved, registers and ports that differ, counters that rose, and messages\n"
		"that only BAD has. The status is 1 if BAD has a new finding of warning or\n"
		"worse, or an error counter rose.",
	.examples = "rdmatriage diff good.log bad.log\n"
		    "dmesg | rdmatriage diff --format json last-week.db -",
	.options = options,
	.run = run_diff,
};
