/* rdmatriage scan */
#include "cli/reports.h"

static enum cli_status run_scan(struct cli *cli)
{
	struct cli_reports reports = cli_plan_reports(cli);

	cli_check(cli, rdt_analysis_finish(cli->analysis));
	cli_write_reports(cli, &reports);
	return CLI_DONE;
}

static const struct cli_option *const options[] = {
	&cli_expect_hosts_option,
	CLI_REPORT_OPTIONS,
	CLI_ANALYSIS_OPTIONS,
	NULL,
};

const struct cli_command cli_scan_command = {
	.name = "scan",
	.summary = "analyse logs and report their incidents, cause first",
	.usages = "[OPTION...] [FILE...]",
	.description =
		"Analyses the logs and reports their incidents, the worst first. A FILE may be\n"
		"compressed, a folder or an archive. With no FILE it reads standard input, or on\n"
		"a terminal the running kernel's log. The status is 0 whatever it finds.",
	.examples = "dmesg | rdmatriage\n"
		    "rdmatriage host.log target.log\n"
		    "rdmatriage scan --format json --db run.db host.log",
	.options = options,
	.run = run_scan,
};
