#include "cli/output.h"

#include "cli/stop.h"
#include "util/text.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum colour_choice {
	COLOUR_AUTO,
	COLOUR_ALWAYS,
	COLOUR_NEVER,
};

static const char *colour_choice(size_t index)
{
	static const char *const names[] = { "auto", "always", "never", NULL };

	return names[index];
}

static const char *text_or_json(size_t index)
{
	static const char *const names[] = { "text", "json", NULL };

	return names[index];
}

const struct cli_option cli_text_or_json_option = {
	.name = "format",
	.letter = 'f',
	.argument = "NAME",
	.help = "the form of the answer",
	.choice = text_or_json,
};

static const char *row_format(size_t index)
{
	return rdt_choice(RDT_CHOICES_ROWS, index);
}

const struct cli_option cli_row_format_option = {
	.name = "format",
	.letter = 'f',
	.argument = "NAME",
	.help = "the form of the rows",
	.choice = row_format,
};

const struct cli_option cli_output_option = {
	.name = "output",
	.letter = 'o',
	.argument = "FILE",
	.help = "write to FILE instead of standard output",
};

const struct cli_option cli_color_option = {
	.name = "color",
	.argument = "WHEN",
	.help = "when to use colour",
	.choice = colour_choice,
};

void cli_check_writable(const struct cli *cli, const char *path)
{
	struct stat status;

	/* To open and close a FIFO would end its reader's input. */
	if (!stat(path, &status) && S_ISFIFO(status.st_mode))
		return;
	struct rdt_heap *scratch = rdt_heap_child(cli->heap);

	cli_file_open(scratch, path);
	rdt_heap_free(scratch);
}

bool cli_wants_colour(const struct cli *cli, FILE *stream)
{
	size_t choice = cli_choice(cli, &cli_color_option);

	if (choice != COLOUR_AUTO)
		return choice == COLOUR_ALWAYS;
	return isatty(fileno(stream)) && !rdt_str_of(getenv("NO_COLOR")).len &&
	       !rdt_str_is(rdt_str_of(getenv("TERM")), "dumb");
}

static bool reader_has_gone(void)
{
	struct pollfd pipe_end = { .fd = STDOUT_FILENO };

	return poll(&pipe_end, 1, 0) == 1 && pipe_end.revents & (POLLERR | POLLHUP);
}

void cli_stdout_failed(struct rdt_heap *heap, int error)
{
	if (error != EPIPE && !reader_has_gone())
		rdt_raise(heap, -error, "cannot write to standard output: %s", strerror(error));
	clearerr(stdout);
}

void cli_flush_stdout(struct rdt_heap *heap)
{
	/* If only an earlier write failed, its errno is lost by now. */
	int error = fflush(stdout) ? errno : EIO;

	if (ferror(stdout))
		cli_stdout_failed(heap, error);
}

struct complaint {
	struct rdt_heap *heap;
	const char *message;
};

static void print_complaint(void *arg)
{
	const struct complaint *complaint = arg;

	fprintf(stderr, "rdmatriage: %s\n", rdt_text_safe(complaint->heap, complaint->message));
}

void cli_complain(const char *message)
{
	struct complaint complaint = { rdt_heap_new(), message };

	cli_status_erase();
	if (!complaint.heap || rdt_try(complaint.heap, print_complaint, &complaint))
		fputs("rdmatriage: out of memory\n", stderr);
	rdt_heap_free(complaint.heap);
}
