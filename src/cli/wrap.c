#include "cli/wrap.h"

#include "cli/logs.h"
#include "util/clock.h"
#include "util/process.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#define BLOCK_BYTES 65536
/* A syslog daemon writes a little after the kernel, so a file is followed until it is quiet. */
#define QUIET_MS 200
/* What is still being printed this long after the command's end is not the command's. */
#define MAX_LINGER_US 2000000

/* The command's standard output or error. */
struct stream {
	int *from, to; /* `from` is -1 at its end, and `to` once nobody reads it */
	bool mid_line;
};

struct wrap {
	struct cli *cli;
	int log_fd, log_timeout_ms; /* from rdt_command_follow() */
	struct stream streams[2];
	int *signals;
	sigset_t former_mask;
	pid_t child; /* 0 once it has ended */
	int status;
	char block[BLOCK_BYTES];
};

static _Noreturn void fail(const struct wrap *wrap, int error)
{
	rdt_raise(wrap->cli->heap, -error, "cannot run %s: %s", wrap->cli->wrapped[0],
	          strerror(error));
}

static void restore_mask(void *mask)
{
	(void)sigprocmask(SIG_SETMASK, mask, NULL);
}

static void start(struct wrap *wrap, struct rdt_heap *heap, int stdout_to)
{
	/* All but the first are passed on to the command. */
	const sigset_t caught =
		RDT_SIGNALS(SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM);

	/* Were it ignored, as a parent may leave it, the status would be lost. */
	(void)signal(SIGCHLD, SIG_DFL);
	(void)sigprocmask(SIG_BLOCK, &caught, &wrap->former_mask);
	rdt_defer(heap, restore_mask, &wrap->former_mask);
	wrap->signals = rdt_fd_new(heap);
	*wrap->signals = signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
	if (*wrap->signals < 0)
		fail(wrap, errno);
	struct rdt_child child = rdt_spawn(heap, wrap->cli->wrapped, environ, &wrap->former_mask);

	if (child.error)
		fail(wrap, child.error);
	wrap->child = child.pid;
	wrap->streams[0] = (struct stream){ child.outputs[0], .to = stdout_to };
	wrap->streams[1] = (struct stream){ child.outputs[1], .to = STDERR_FILENO };
}

static void take_signals(struct wrap *wrap)
{
	struct signalfd_siginfo info;

	while (read(*wrap->signals, &info, sizeof(info)) == sizeof(info)) {
		/* A terminal sends its keys' signals to the command too. */
		bool from_keyboard = info.ssi_code == SI_KERNEL &&
		                     (info.ssi_signo == SIGINT || info.ssi_signo == SIGQUIT);

		if (wrap->child && info.ssi_signo != SIGCHLD && !from_keyboard)
			(void)kill(wrap->child, (int)info.ssi_signo);
	}
	if (wrap->child && waitpid(wrap->child, &wrap->status, WNOHANG) == wrap->child)
		wrap->child = 0;
}

/* In pieces that a ready pipe takes at once, so that a slow reader holds up no signal. */
static void pass_on(struct wrap *wrap, struct stream *stream, struct rdt_str bytes)
{
	while (bytes.len && stream->to >= 0) {
		struct pollfd waits[] = { { stream->to, POLLOUT, 0 },
			                  { *wrap->signals, POLLIN, 0 } };

		(void)poll(waits, RDT_COUNT(waits), -1);
		if (waits[1].revents)
			take_signals(wrap);
		if (!waits[0].revents)
			continue;
		ssize_t written = write(stream->to, bytes.ptr, RDT_MIN(bytes.len, PIPE_BUF));

		if (written > 0)
			bytes = rdt_str_skip(bytes, (size_t)written);
		else if (errno != EINTR && errno != EAGAIN)
			stream->to = -1;
	}
}

/* With no bytes, it passes on what the analysis has held back. */
static void take_output(struct wrap *wrap, struct stream *stream, struct rdt_str bytes)
{
	cli_check(wrap->cli, rdt_command_output(wrap->cli->analysis, stream != wrap->streams,
	                                        &bytes.ptr, &bytes.len));
	pass_on(wrap, stream, bytes);
}

static void read_stream(struct wrap *wrap, struct stream *stream)
{
	ssize_t got = read(*stream->from, wrap->block, BLOCK_BYTES);

	if (got <= 0) {
		rdt_fd_close(stream->from);
		return;
	}
	stream->mid_line = wrap->block[got - 1] != '\n';
	take_output(wrap, stream, (struct rdt_str){ wrap->block, (size_t)got });
}

static void read_log(struct wrap *wrap)
{
	cli_check(wrap->cli,
	          rdt_command_follow(wrap->cli->analysis, &wrap->log_fd, &wrap->log_timeout_ms));
}

/* Returns whether anything came. */
static bool step(struct wrap *wrap, int timeout_ms)
{
	struct pollfd waits[] = {
		{ *wrap->streams[0].from, POLLIN, 0 },
		{ *wrap->streams[1].from, POLLIN, 0 },
		{ *wrap->signals, POLLIN, 0 },
		{ wrap->log_fd, POLLIN, 0 },
	};
	bool was_busy = !wrap->log_timeout_ms;
	int ready = poll(waits, RDT_COUNT(waits), timeout_ms);

	for (size_t i = 0; i < RDT_COUNT(wrap->streams); i++)
		if (waits[i].revents)
			read_stream(wrap, &wrap->streams[i]);
	if (waits[2].revents)
		take_signals(wrap);
	read_log(wrap);
	return ready > 0 || was_busy || !wrap->log_timeout_ms;
}

static void drain(struct wrap *wrap)
{
	int64_t deadline_us = rdt_monotonic_us() + MAX_LINGER_US;

	/* A daemon that the command left behind may hold the pipes for ever. */
	while (step(wrap, wrap->log_timeout_ms > 0 ? QUIET_MS : 0) &&
	       rdt_monotonic_us() < deadline_us)
		;
	for (struct stream *stream = wrap->streams; stream < wrap->streams + 2; stream++) {
		take_output(wrap, stream, RDT_STR(""));
		if (stream->mid_line && stream->to == STDOUT_FILENO)
			pass_on(wrap, stream, RDT_STR("\n"));
	}
}

void cli_wrap(struct cli *cli, int stdout_to)
{
	struct rdt_heap *heap = rdt_heap_child(cli->heap);
	struct wrap *wrap = RDT_NEW(heap, struct wrap);

	wrap->cli = cli;
	cli_check(cli, rdt_command_begin(cli->analysis, cli->wrapped[0]));
	start(wrap, heap, stdout_to);
	read_log(wrap);
	while (wrap->child)
		(void)step(wrap, wrap->log_timeout_ms);
	drain(wrap);
	cli_check(cli, rdt_command_end(cli->analysis, wrap->status));
	take_signals(wrap);
	rdt_heap_free(heap);
}
