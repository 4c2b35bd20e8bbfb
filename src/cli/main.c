#include "cli/logs.h"
#include "cli/output.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

struct program {
	struct cli cli;
	int argc;
	char **argv;
	enum cli_status status;
};

/* With no command named, a first operand that is no file may have been meant as one. */
static void refuse_misspelt_command(const struct cli *cli, const char *word)
{
	if (!*word || !access(word, F_OK))
		return;
	const char *like = strpbrk(word, "-./") ? NULL : cli_command_like(cli->heap, word);

	if (cli_command_find(word))
		rdt_raise(cli->heap, -EINVAL, "the command '%s' must come before its options",
		          word);
	if (!strcmp(word, "version"))
		like = "--version";
	if (like)
		rdt_raise(cli->heap, -ENOENT,
		          "no file or command is called '%s'; did you mean '%s'?", word, like);
}

static enum cli_status dispatch(struct cli *cli, int argc, char **argv)
{
	const char *first = argc > 1 ? argv[1] : "";
	const struct cli_command *named = cli_command_find(first);

	if (!strcmp(first, "--version") || !strcmp(first, "-V")) {
		printf("rdmatriage %s\n", rdt_version());
		return CLI_DONE;
	}
	if (!strcmp(first, "--complete")) {
		cli_complete(cli, argc - 2, argv + 2);
		return CLI_DONE;
	}
	cli->command = named ? named : &cli_scan_command;
	if (named) {
		cli_parse(cli, argc - 1, argv + 1);
	} else {
		/* Before the options, which scan may not know if another command was meant. */
		refuse_misspelt_command(cli, first);
		cli_parse(cli, argc, argv);
		if (cli->operands.count)
			refuse_misspelt_command(cli, cli->operands.at[0]);
	}
	if (!cli_given(cli, &cli_help_option))
		return cli->command->run(cli);
	if (named)
		cli_print_help(cli->heap, named);
	else
		cli_print_overview(cli->heap);
	return CLI_DONE;
}

static void run(void *arg)
{
	struct program *program = arg;

	program->status = dispatch(&program->cli, program->argc, program->argv);
	cli_flush_stdout(program->cli.heap);
}

int main(int argc, char **argv)
{
	struct program program = { .cli.heap = rdt_heap_new(), .argc = argc, .argv = argv };
	struct rdt_heap *heap = program.cli.heap;

	if (!heap) {
		cli_complain("out of memory");
		return CLI_TROUBLE;
	}
	/* Let the write fail instead, so that temporary files go and a verdict is still given. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	bool raised = rdt_try(heap, run, &program);
	const struct cli *cli = &program.cli;

	if (raised) {
		cli_complain_redacted(&program.cli, rdt_heap_error(heap));
		program.status = CLI_TROUBLE;
	}
	int status = (int)program.status;

	if (cli->command && cli->command->exit_status)
		status = cli->command->exit_status(cli, argv, program.status, raised);
	else if (cli->analysis && rdt_analysis_damage(cli->analysis))
		status = CLI_TROUBLE;
	rdt_heap_free(heap);
	return status;
}
