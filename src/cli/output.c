#include "cli/output.h"

#include "cli/stop.h"
#include "util/text.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

bool cli_is_operand(const struct cli *cli, const char *path)
{
	struct stat target, input;

	rdt_vec_each(operand, &cli->operands)
		if (!stat(path, &target) &&
		    !(strcmp(*operand, "-") ? stat(*operand, &input)
		                            : fstat(STDIN_FILENO, &input)) &&
		    input.st_dev == target.st_dev && input.st_ino == target.st_ino)
			return true;
	return false;
}

bool cli_terminal_is_dumb(void)
{
	return rdt_same_text(getenv("TERM"), "dumb");
}

bool cli_wants_colour(const struct cli *cli, FILE *stream)
{
	const char *when = cli_chosen(cli, &cli_color_option);

	if (strcmp(when, "auto") != 0)
		return !strcmp(when, "always");
	return isatty(fileno(stream)) && !rdt_str_of(getenv("NO_COLOR")).len &&
	       !cli_terminal_is_dumb();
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
