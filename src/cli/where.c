/* rdmatriage where */
#include "cli/logs.h"
#include "cli/output.h"

static enum cli_status run_where(struct cli *cli)
{
	const char *format = cli_chosen(cli, &cli_text_or_json_option);

	cli_set_flag(cli, "no-save", true);
	cli_add_logs(cli);
	cli_check_printed(cli, NULL, rdt_analysis_where(cli->analysis, format, stdout));
	return CLI_DONE;
}

static const struct cli_option *const options[] = {
	&cli_source_option,
	&cli_text_or_json_option,
	CLI_ANALYSIS_OPTIONS,
	NULL,
};

const struct cli_command cli_where_command = {
	.name = "where",
	.summary = "find the source code that printed each line of a log",
	.usages = "--source DIR [OPTION...] [FILE...]",
	.description =
		"Gives the file, line and function of the call that printed each line, and of\n"
		"the function in each stack frame. DIR holds C or C++ source: a kernel, a driver,\n"
		"rdma-core or NCCL. No rule needs to know the line. If several calls fit, all are\n"
		"listed; if none fits well, none is. The first run indexes DIR, and caches that.",
	.examples = "dmesg | rdmatriage where --source ~/linux\n"
		    "rdmatriage where --source ~/nccl --source ~/rdma-core --format json job.out",
	.options = options,
	.run = run_where,
};
