/* Help, written from the tables of commands and options. */
#include "cli/cli.h"
#include "util/text.h"

#include <errno.h>

#define HELP_COLUMNS 80
#define OPTION_HELP_COLUMN 24

static void print_option(struct rdt_heap *heap, const struct cli_option *option)
{
	struct rdt_buf names = { .heap = heap };
	struct rdt_names choices = cli_choices(heap, option);
	const char *help = option->help;

	if (option->letter)
		rdt_buf_printf(&names, "  -%c, --%s", option->letter, option->name);
	else
		rdt_buf_printf(&names, "      --%s", option->name);
	if (option->argument)
		rdt_buf_printf(&names, " %s", option->argument);
	if (choices.count)
		help = rdt_format(heap, "%s: %s (default: %s)", help,
		                  cli_choices_text(heap, option), choices.at[0]);
	struct rdt_str rest = rdt_str_of(help);
	const char *label = rdt_buf_cstr(&names);

	if (names.len >= OPTION_HELP_COLUMN) {
		puts(label);
		label = "";
	}
	for (; rest.len; label = "") {
		struct rdt_str line = rdt_text_wrap(&rest, HELP_COLUMNS - OPTION_HELP_COLUMN);

		printf("%-*s%.*s\n", OPTION_HELP_COLUMN, label, RDT_STR_ARG(line));
	}
}

static void print_options(struct rdt_heap *heap, const struct cli_command *command)
{
	for (const struct cli_option *const *option = command->options; *option; option++)
		print_option(heap, *option);
	print_option(heap, &cli_help_option);
}

static void print_examples(const struct cli_command *command)
{
	puts("\nExamples:");
	for (struct rdt_str rest = rdt_str_of(command->examples), line;
	     (line = rdt_take_line(&rest)).len;)
		printf("  %.*s\n", RDT_STR_ARG(line));
}

void cli_print_help(struct rdt_heap *heap, const struct cli_command *command)
{
	for (struct rdt_str rest = rdt_str_of(command->usages), line;
	     (line = rdt_take_line(&rest)).len;)
		printf("%-6s rdmatriage %s %.*s\n", line.ptr == command->usages ? "Usage:" : "",
		       command->name, RDT_STR_ARG(line));
	printf("\n%s\n\nOptions:\n", command->description);
	print_options(heap, command);
	print_examples(command);
}

void cli_print_overview(struct rdt_heap *heap)
{
	puts("Usage: rdmatriage [OPTION...] [FILE...]\n"
	     "       rdmatriage COMMAND [ARGUMENT...]\n"
	     "       rdmatriage --version\n\n"
	     "Reads kernel logs, traces and register dumps from a machine where RDMA went\n"
	     "wrong, and says what broke first, what followed and what to check next.\n\n"
	     "Commands:");
	for (const struct cli_command *const *command = cli_commands; *command; command++)
		printf("  %-8s %s\n", (*command)->name, (*command)->summary);
	puts("\nWith no command it runs scan, whose options are:");
	print_options(heap, &cli_scan_command);
	print_examples(&cli_scan_command);
	puts("\nExit status: 0 done, 1 a verdict of failure, 2 the job could not be done.\n"
	     "See 'rdmatriage help COMMAND' and rdmatriage(1) for more.");
}

static enum cli_status run_help(struct cli *cli)
{
	if (!cli->operands.count) {
		cli_print_overview(cli->heap);
		return CLI_DONE;
	}
	const char *name = cli->operands.at[0];
	const struct cli_command *command = cli_command_find(name);
	const char *like = command ? NULL : cli_command_like(cli->heap, name);

	if (like)
		rdt_raise(cli->heap, -EINVAL, "unknown command '%s'; did you mean '%s'?", name,
		          like);
	if (!command)
		rdt_raise(cli->heap, -EINVAL, "unknown command '%s' (see 'rdmatriage help')", name);
	cli_print_help(cli->heap, command);
	return CLI_DONE;
}

static bool suggest(struct cli *cli, struct rdt_names *words)
{
	for (size_t i = 0; !cli->operands.count && cli_commands[i]; i++)
		rdt_vec_push(cli->heap, words, cli_commands[i]->name);
	return false;
}

const struct cli_command cli_help_command = {
	.name = "help",
	.summary = "describe a command",
	.usages = "[COMMAND]",
	.description = "Describes a command and its options, or lists the commands.",
	.examples = "rdmatriage help query",
	.options = (const struct cli_option *const[]){ NULL },
	.run = run_help,
	.suggest = suggest,
};
