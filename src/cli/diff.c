/* rdmatriage diff */
#include "output/inspect/diff/diff.h"
#include "cli/logs.h"
#include "cli/output.h"
#include "log/source/file.h"

/* Both are checked before either is read, so that a mistyped name does not cost a long wait. */
static void take_runs(struct cli *cli, struct rdt_diff *diff)
{
	static const struct cli_option *const for_logs[] = { &cli_as_host_option,
		                                             &cli_test_marker_option,
		                                             CLI_SELECT_OPTIONS };
	struct stat status[RDT_RUN_COUNT];

	if (cli->operands.count != RDT_RUN_COUNT)
		cli_misuse(cli, "diff takes two logs or databases, GOOD and BAD; put a run's "
		                "several files in a folder");
	for (int i = 0; i < RDT_RUN_COUNT; i++) {
		struct rdt_diff_run *run = &diff->runs[i];

		run->path = cli->operands.at[i];
		status[i] = rdt_input_check(cli->heap, run->path);
		run->saved = rdt_model_is_saved(cli->heap, run->path);
		if (run->saved)
			run->model = rdt_model_open(cli->heap, run->path);
	}
	bool same = status[RDT_GOOD].st_dev == status[RDT_BAD].st_dev &&
	            status[RDT_GOOD].st_ino == status[RDT_BAD].st_ino;

	if (same && (S_ISFIFO(status[RDT_BAD].st_mode) ||
	             (!strcmp(diff->runs[RDT_GOOD].path, RDT_STDIN_PATH) &&
	              !strcmp(diff->runs[RDT_BAD].path, RDT_STDIN_PATH))))
		cli_misuse(cli, "%s can be read only once, so it cannot be both GOOD and BAD",
		           diff->runs[RDT_BAD].path);
	for (size_t i = 0; i < RDT_COUNT(for_logs); i++)
		if (diff->runs[RDT_GOOD].saved && diff->runs[RDT_BAD].saved &&
		    cli_given(cli, for_logs[i]))
			cli_misuse(cli, "--%s applies to logs, and cannot change a saved model",
			           for_logs[i]->name);
}

static void read_logs(struct cli *cli, struct rdt_diff *diff)
{
	struct rdt_pipeline_options options = cli_pipeline_options(cli, false);

	if (!diff->runs[RDT_GOOD].saved && !diff->runs[RDT_BAD].saved)
		options.observer = rdt_shapes_new(diff);
	for (int i = 0; i < RDT_RUN_COUNT; i++) {
		if (options.observer)
			options.observe =
				i == RDT_GOOD ? rdt_shapes_observe_good : rdt_shapes_observe_bad;
		if (!diff->runs[i].saved)
			diff->runs[i].model =
				cli_analyse_path(cli, diff->runs[i].path, &options)->model;
	}
}

static enum cli_status run_diff(struct cli *cli)
{
	struct rdt_diff diff = { .heap = cli->heap };

	take_runs(cli, &diff);
	diff.rules = cli_rules(cli);
	diff.redactor = cli_redactor(cli);
	read_logs(cli, &diff);
	rdt_diff_compare(&diff);
	if (cli_choice(cli, &cli_text_or_json_option))
		rdt_diff_print_json(&diff, stdout);
	else
		rdt_diff_print_text(&diff, stdout);
	if (rdt_diff_new_faults(&diff))
		return CLI_VERDICT;
	/* Two logs of no known kind can still be compared by their messages. */
	return diff.runs[RDT_BAD].unknown && !diff.runs[RDT_GOOD].unknown ? CLI_TROUBLE : CLI_DONE;
}

static const struct cli_option *const options[] = {
	&cli_text_or_json_option,
	CLI_ANALYSIS_OPTIONS,
	NULL,
};

static const char *const examples[] = {
	"rdmatriage diff good.log bad.log",
	"dmesg | rdmatriage diff --format json last-week.db -",
	NULL,
};

const struct cli_command cli_diff_command = {
	.name = "diff",
	.summary = "compare a run with one that worked",
	.usages = (const char *const[]){ "[OPTION...] GOOD BAD", NULL },
	.description =
		"Each is a log, a folder or archive of logs, or a database from 'scan --db'.\n"
		"Shows findings that are new or gone, where connections depart, connect times\n"
		"that moved, registers that differ, and messages that only BAD has. The status\n"
		"is 1 if BAD has a new finding of warning or worse.",
	.examples = examples,
	.options = options,
	.run = run_diff,
};
