/* rdmatriage merge */
#include "cli/logs.h"
#include "cli/output.h"

static enum cli_status run_merge(struct cli *cli)
{
	const char *target = cli_take_operand(cli, "a database to write, and those to add to it");

	if (!cli->operands.count)
		cli_misuse(cli, "merge needs the databases to add to %s", target);
	if (!strcmp(target, "-"))
		cli_misuse(cli, "merge needs a file, and cannot write to standard output");
	/* With none of the user's rules, every finding is kept as it is. */
	cli->builtin_rules_only = true;
	cli_check(cli, rdt_analysis_check_target(cli_analysis(cli), target, true, NULL, "merge"));
	cli_check_writable(cli, target);
	cli_add_logs(cli);
	cli_check_printed(cli, NULL, rdt_analysis_merge(cli->analysis, target, stdout));
	return CLI_DONE;
}

static const struct cli_option *const options[] = { NULL };

const struct cli_command cli_merge_command = {
	.name = "merge",
	.summary = "join saved databases into one",
	.usages = "OUT.db IN.db...",
	.description =
		"Adds the databases that 'scan --db' saved to OUT.db, which is made if need be.\n"
		"What it holds already is not added again.",
	.examples = "rdmatriage merge fleet.db node*.db\n"
		    "rdmatriage fleet.db",
	.options = options,
	.run = run_merge,
};
