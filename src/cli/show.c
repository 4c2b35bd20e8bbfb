/* rdmatriage show */
#include "output/inspect/show/show.h"

#include "cli/logs.h"
#include "cli/output.h"

static const char *const subjects[] = { "connections", "stacks", "registers", "timeline", NULL };
static void (*const printers[])(struct rdt_show *) = { rdt_show_connections, rdt_show_stacks,
	                                               rdt_show_registers, rdt_show_timeline };

_Static_assert(RDT_COUNT(printers) + 1 == RDT_COUNT(subjects), "a printer for each subject");

#define SUBJECTS "connections, stacks, registers or timeline"

static const struct cli_option all_option = {
	.name = "all",
	.letter = 'a',
	.help = "hide nothing: zeros, harmless findings, the rest of a long table",
};

static const struct cli_option raw_option = {
	.name = "raw",
	.help = "print stacks as the kernel did, for decode_stacktrace.sh",
};

static size_t take_subject(struct cli *cli)
{
	const char *word = cli_take_operand(cli, "a subject (" SUBJECTS ")");
	const char *like = rdt_closest(word, subjects);

	for (size_t i = 0; subjects[i]; i++)
		if (!strcmp(word, subjects[i]))
			return i;
	if (like)
		cli_misuse(cli, "cannot show '%s'; did you mean '%s'?", word, like);
	cli_misuse(cli, "cannot show '%s'; the subject comes first, and is " SUBJECTS, word);
}

/* What a program will read gets nothing but rows. */
static void print_remarks(const struct rdt_show *show)
{
	bool for_program = show->raw || show->format != RDT_SHOW_TABLE;

	cli_flush_stdout(show->heap);
	rdt_vec_each(remark, &show->remarks) {
		if (for_program)
			cli_complain(*remark);
		else
			rdt_show_text(show, "", *remark);
	}
}

static enum cli_status run_show(struct cli *cli)
{
	void (*print)(struct rdt_show *) = printers[take_subject(cli)];
	struct rdt_show show = {
		.heap = cli->heap,
		.out = stdout,
		.format = (int)cli_choice(cli, &cli_row_format_option),
		.all = cli_given(cli, &all_option),
		.raw = cli_given(cli, &raw_option),
	};

	if (show.raw && print != rdt_show_stacks)
		cli_misuse(cli, "--raw applies only to stacks");
	if (show.raw && show.format != RDT_SHOW_TABLE)
		cli_misuse(cli, "--raw prints the kernel's own form, so it takes no --format");
	show.model = cli_model(cli);
	rdt_show_begin(&show, cli_rules(cli));
	print(&show);
	print_remarks(&show);
	return CLI_DONE;
}

static bool suggest(struct cli *cli, struct rdt_names *words)
{
	for (size_t i = 0; !cli->operands.count && subjects[i]; i++)
		rdt_vec_push(cli->heap, words, subjects[i]);
	return cli->operands.count;
}

static const struct cli_option *const options[] = {
	&cli_row_format_option, &all_option,          &raw_option,
	&cli_saved_db_option,   CLI_ANALYSIS_OPTIONS, NULL,
};

static const char *const examples[] = {
	"rdmatriage show connections host.log target.log",
	"rdmatriage show stacks --raw kern.log | scripts/decode_stacktrace.sh vmlinux",
	"rdmatriage show registers --db run.db --format csv",
	NULL,
};

const struct cli_command cli_show_command = {
	.name = "show",
	.summary = "list the connections, stacks, registers or timeline of logs",
	.usages = (const char *const[]){ "[OPTION...] SUBJECT [FILE...]",
	                                 "[OPTION...] --db FILE SUBJECT", NULL },
	.description = "SUBJECT is one of:\n"
		       "  connections  each queue's life, with both ends; ! marks what stands out\n"
		       "  stacks       call traces, folded by signature, the commonest first\n"
		       "  registers    values and named fields; * marks what changed\n"
		       "  timeline     boots, tests, controllers, queues and findings, in order",
	.examples = examples,
	.options = options,
	.run = run_show,
	.suggest = suggest,
};
