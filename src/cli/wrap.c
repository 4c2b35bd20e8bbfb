#include "cli/wrap.h"

#include "cli/logs.h"
#include "util/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#define BLOCK_BYTES 65536
/* A syslog daemon writes a little after the kernel, so a file is followed until it is quiet. */
#define QUIET_MS 200
/* What is still being printed this long after the command's end is not the command's. */
#define MAX_LINGER_US 2000000

static const int forwarded[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM };

/* The command's standard output or error. */
struct stream {
	int from, to; /* `from` is -1 at its end, and `to` once nobody reads it */
	int child_end;
	bool mid_line;
};

struct wrap {
	struct cli *cli;
	int log_fd, log_timeout_ms; /* from rdt_command_follow() */
	struct stream streams[2];
	int signals;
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

static void close_fd(int *fd)
{
	if (*fd >= 0)
		(void)close(*fd);
	*fd = -1;
}

static void release(void *object)
{
	struct wrap *wrap = object;

	for (size_t i = 0; i < RDT_COUNT(wrap->streams); i++) {
		close_fd(&wrap->streams[i].from);
		close_fd(&wrap->streams[i].child_end);
	}
	close_fd(&wrap->signals);
	(void)sigprocmask(SIG_SETMASK, &wrap->former_mask, NULL);
}

static void prepare(struct wrap *wrap)
{
	sigset_t caught;

	for (size_t i = 0; i < RDT_COUNT(wrap->streams); i++) {
		int ends[2];

		if (pipe2(ends, O_CLOEXEC))
			fail(wrap, errno);
		wrap->streams[i].from = ends[0];
		wrap->streams[i].child_end = ends[1];
	}
	/* Were it ignored, as a parent may leave it, the status would be lost. */
	(void)signal(SIGCHLD, SIG_DFL);
	sigemptyset(&caught);
	sigaddset(&caught, SIGCHLD);
	for (size_t i = 0; i < RDT_COUNT(forwarded); i++)
		sigaddset(&caught, forwarded[i]);
	(void)sigprocmask(SIG_BLOCK, &caught, NULL);
	wrap->signals = signalfd(-1, &caught, SFD_CLOEXEC | SFD_NONBLOCK);
	if (wrap->signals < 0)
		fail(wrap, errno);
}

static void spawn(struct wrap *wrap)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t defaults; /* the signals that this program ignores */
	int error = 0;

	sigemptyset(&defaults);
	sigaddset(&defaults, SIGPIPE);
	sigaddset(&defaults, SIGXFSZ);
	(void)posix_spawn_file_actions_init(&actions);
	(void)posix_spawnattr_init(&attributes);
	(void)posix_spawnattr_setsigmask(&attributes, &wrap->former_mask);
	(void)posix_spawnattr_setsigdefault(&attributes, &defaults);
	(void)posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
	for (int i = 0; i < 2 && !error; i++)
		error = posix_spawn_file_actions_adddup2(&actions, wrap->streams[i].child_end,
		                                         STDOUT_FILENO + i);
	if (!error)
		error = posix_spawnp(&wrap->child, wrap->cli->wrapped[0], &actions, &attributes,
		                     wrap->cli->wrapped, environ);
	(void)posix_spawn_file_actions_destroy(&actions);
	(void)posix_spawnattr_destroy(&attributes);
	close_fd(&wrap->streams[0].child_end);
	close_fd(&wrap->streams[1].child_end);
	if (error)
		fail(wrap, error);
}

static void take_signals(struct wrap *wrap)
{
	struct signalfd_siginfo info;

	while (read(wrap->signals, &info, sizeof(info)) == sizeof(info)) {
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
			                  { wrap->signals, POLLIN, 0 } };

		(void)poll(waits, RDT_COUNT(waits), -1);
		if (waits[1].revents)
			take_signals(wrap);
		if (!waits[0].revents)
			continue;
		ssize_t written = write(stream->to, bytes.ptr, bytes.len < 4096 ? bytes.len : 4096);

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
	ssize_t got = read(stream->from, wrap->block, BLOCK_BYTES);

	if (got <= 0) {
		close_fd(&stream->from);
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
		{ wrap->streams[0].from, POLLIN, 0 },
		{ wrap->streams[1].from, POLLIN, 0 },
		{ wrap->signals, POLLIN, 0 },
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
	struct wrap *wrap = RDT_NEW(cli->heap, struct wrap);

	wrap->cli = cli;
	wrap->signals = -1;
	wrap->streams[0] = (struct stream){ .from = -1, .to = stdout_to, .child_end = -1 };
	wrap->streams[1] = (struct stream){ .from = -1, .to = STDERR_FILENO, .child_end = -1 };
	(void)sigprocmask(SIG_BLOCK, NULL, &wrap->former_mask);
	struct rdt_cleanup *cleanup = rdt_defer(cli->heap, release, wrap);

	cli_check(cli, rdt_command_begin(cli->analysis, cli->wrapped[0]));
	prepare(wrap);
	spawn(wrap);
	read_log(wrap);
	while (wrap->child)
		(void)step(wrap, wrap->log_timeout_ms);
	drain(wrap);
	cli_check(cli, rdt_command_end(cli->analysis, wrap->status));
	take_signals(wrap);
	rdt_release(cleanup);
}
