/* rdmatriage show */
#include "cli/logs.h"
#include "cli/output.h"

static const struct cli_option all_option = {
	.name = "all",
	.passing = CLI_PASS_LAST,
	.letter = 'a',
	.help = "hide nothing: zeros, harmless findings, the rest of a long table",
};

static const struct cli_option raw_option = {
	.name = "raw",
	.passing = CLI_PASS_LAST,
	.help = "print stacks as the kernel did, for decode_stacktrace.sh",
};

static const struct cli_option subject_operand = {
	.library_choices = &(const enum rdt_choices){ RDT_CHOICES_SUBJECT },
};

static const char *take_subject(struct cli *cli)
{
	const char *listed = cli_choices_text(cli->heap, &subject_operand);
	const char *word = cli_take_operand(cli, rdt_format(cli->heap, "a subject (%s)", listed));
	struct rdt_names subjects = cli_choices(cli->heap, &subject_operand);

	if (rdt_names_have(&subjects, word))
		return word;
	rdt_vec_push(cli->heap, &subjects, NULL);
	const char *like = rdt_closest(word, subjects.at);

	if (like)
		cli_misuse(cli, "cannot show '%s'; did you mean '%s'?", word, like);
	cli_misuse(cli, "cannot show '%s'; the subject comes first, and is %s", word, listed);
}

static enum cli_status run_show(struct cli *cli)
{
	const char *subject = take_subject(cli), *format = cli_chosen(cli, &cli_row_format_option);

	if (cli_given(cli, &raw_option) && strcmp(subject, "stacks"))
		cli_misuse(cli, "--raw applies only to stacks");
	if (cli_given(cli, &raw_option) && strcmp(format, "table"))
		cli_misuse(cli, "--raw prints the kernel's own form, so it takes no --format");
	cli_check_printed(cli, NULL, rdt_analysis_show(cli_model(cli), subject, format, stdout));
	return CLI_DONE;
}

static bool suggest(struct cli *cli, struct rdt_names *words)
{
	if (!cli->operands.count)
		*words = cli_choices(cli->heap, &subject_operand);
	return cli->operands.count;
}

static const struct cli_option *const options[] = {
	&cli_row_format_option, &all_option,          &raw_option,
	&cli_saved_db_option,   CLI_ANALYSIS_OPTIONS, NULL,
};

const struct cli_command cli_show_command = {
	.name = "show",
	.summary = "list connections, stacks, registers, a timeline, ports, counters and more",
	.usages = "[OPTION...] SUBJECT [FILE...]\n"
		  "[OPTION...] --db FILE SUBJECT",
	.description =
		"SUBJECT is one of:\n"
		"  connections  each queue's life, with both ends; ! marks what stands out\n"
		"  stacks       call traces, folded by signature, the commonest first\n"
		"  registers    values and named fields; * marks what changed\n"
		"  timeline     boots, tests, controllers, queues and findings, in order\n"
		"  ports        the last known state, rate, MTU and firmware of each port\n"
		"  counters     values and rises, errors first; ! marks an error that rose\n"
		"  ranks        the ranks of a job by host, with their pids, GPUs and adapters\n"
		"  lives        each life of a rule file's state machines; ! marks a fault",
	.examples = "rdmatriage show connections host.log target.log\n"
		    "rdmatriage show stacks --raw kern.log | scripts/decode_stacktrace.sh vmlinux\n"
		    "rdmatriage show registers --db run.db --format csv",
	.options = options,
	.run = run_show,
	.suggest = suggest,
};
