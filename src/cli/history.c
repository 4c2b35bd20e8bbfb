/* rdmatriage history */
#include "cli/logs.h"
#include "cli/output.h"

static enum cli_status run_history(struct cli *cli)
{
	if (!cli->operands.count)
		cli_misuse(cli, "history needs the JSON reports of some runs, the oldest first");
	cli->builtin_rules_only = !cli_given(cli, &cli_redact_option);
	struct rdt_analysis *analysis = cli_analysis(cli);

	rdt_vec_each(path, &cli->operands)
		cli_check(cli, rdt_analysis_add_path(analysis, *path));
	cli_check_printed(
		cli, NULL,
		rdt_analysis_history(analysis, cli_chosen(cli, &cli_text_or_json_option), stdout));
	return CLI_DONE;
}

static const struct cli_option *const options[] = {
	&cli_text_or_json_option,
	&cli_redact_option,
	NULL,
};

const struct cli_command cli_history_command = {
	.name = "history",
	.summary = "tell new faults from flaky ones, over many runs",
	.usages = "[OPTION...] REPORT...",
	.description =
		"Each REPORT is a run's JSON report from gate or scan, the oldest first, or a\n"
		"folder of them, which is read in the order of their names. Shows each fault's\n"
		"first and last run and kernel, how often it comes, and whether it is new, flaky,\n"
		"always there or gone.",
	.examples = "rdmatriage history reports/\n"
		    "rdmatriage history --format json monday.json tuesday.json",
	.options = options,
	.run = run_history,
};
