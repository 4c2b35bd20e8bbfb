#include "cli/wrap.h"

#include "cli/redaction.h"
#include "log/source/follow.h"
#include "output/redact/redact.h"
#include "util/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/utsname.h>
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
	struct rdt_buf line; /* kept until it is whole, so that the two do not mix */
	bool mid_line;
	struct rdt_redacted_stream shown; /* used only with a redactor */
};

struct wrap {
	struct cli *cli;
	struct rdt_follower *follower; /* NULL once it has ended or failed */
	enum rdt_follow_state log_state;
	struct stream streams[2];
	FILE *spool;
	int signals;
	sigset_t former_mask;
	pid_t child; /* 0 once it has ended */
	int status;
	char block[BLOCK_BYTES];
};

static _Noreturn void fail(const struct wrap *wrap, const char *what, int error)
{
	rdt_raise(wrap->cli->heap, -error, "cannot %s %s: %s", what, wrap->cli->wrapped[0],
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
	if (wrap->spool)
		(void)fclose(wrap->spool);
	(void)sigprocmask(SIG_SETMASK, &wrap->former_mask, NULL);
}

static void open_spool(struct wrap *wrap)
{
	const char *folder = rdt_str_of(getenv("TMPDIR")).len ? getenv("TMPDIR") : "/tmp";
	char *path = rdt_format(wrap->cli->heap, "%s/rdmatriage-XXXXXX", folder);
	int fd = mkostemp(path, O_CLOEXEC);

	if (fd < 0)
		rdt_raise(wrap->cli->heap, -errno, "cannot keep the command's output in %s: %s",
		          folder, strerror(errno));
	(void)unlink(path);
	wrap->spool = fdopen(fd, "w+");
	if (!wrap->spool) {
		(void)close(fd);
		rdt_raise_nomem(wrap->cli->heap);
	}
}

static void prepare(struct wrap *wrap)
{
	sigset_t caught;

	open_spool(wrap);
	for (size_t i = 0; i < RDT_COUNT(wrap->streams); i++) {
		int ends[2];

		if (pipe2(ends, O_CLOEXEC))
			fail(wrap, "run", errno);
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
		fail(wrap, "run", errno);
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
		fail(wrap, "run", error);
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

static void show(struct wrap *wrap, struct stream *stream, struct rdt_str bytes)
{
	pass_on(wrap, stream,
	        wrap->cli->redactor ? rdt_redact_stream(wrap->cli->redactor, &stream->shown, bytes)
	                            : bytes);
}

static void spool_line(struct wrap *wrap, struct stream *stream, struct rdt_str end)
{
	(void)fwrite(rdt_buf_str(&stream->line).ptr, 1, stream->line.len, wrap->spool);
	(void)fwrite(end.ptr, 1, end.len, wrap->spool);
	stream->line.len = 0;
}

static void read_stream(struct wrap *wrap, struct stream *stream)
{
	ssize_t got = read(stream->from, wrap->block, BLOCK_BYTES);

	if (got <= 0) {
		close_fd(&stream->from);
		return;
	}
	struct rdt_str bytes = { wrap->block, (size_t)got };
	const char *last = memrchr(bytes.ptr, '\n', bytes.len);
	size_t whole = last ? (size_t)(last - bytes.ptr) + 1 : 0;

	show(wrap, stream, bytes);
	stream->mid_line = whole < bytes.len;
	if (whole || stream->line.len > BLOCK_BYTES)
		spool_line(wrap, stream, (struct rdt_str){ bytes.ptr, whole });
	rdt_buf_add(&stream->line, rdt_str_skip(bytes, whole));
}

static void feed_log(void *arg)
{
	struct wrap *wrap = arg;

	wrap->log_state = rdt_follow_feed(wrap->follower);
}

static void give_up_judging(struct wrap *wrap, const char *why)
{
	cli_complain_shown(wrap->cli, why);
	if (!wrap->cli->incomplete)
		wrap->cli->incomplete = rdt_strdup(wrap->cli->heap, rdt_str_of(why));
}

/* Trouble with the log must not cut the test short. */
static void read_log(struct wrap *wrap)
{
	if (wrap->follower && rdt_try(wrap->cli->heap, feed_log, wrap)) {
		give_up_judging(wrap, rdt_heap_error(wrap->cli->heap));
		wrap->log_state = RDT_FOLLOW_ENDED;
	}
	if (wrap->log_state == RDT_FOLLOW_ENDED)
		wrap->follower = NULL;
}

/* Returns whether anything came. */
static bool step(struct wrap *wrap, int patience_ms)
{
	struct pollfd waits[] = {
		{ wrap->streams[0].from, POLLIN, 0 },
		{ wrap->streams[1].from, POLLIN, 0 },
		{ wrap->signals, POLLIN, 0 },
		{ wrap->follower ? rdt_follow_fd(wrap->follower) : -1, POLLIN, 0 },
	};
	int ready =
		poll(waits, RDT_COUNT(waits), wrap->log_state == RDT_FOLLOW_MORE ? 0 : patience_ms);

	for (size_t i = 0; i < RDT_COUNT(wrap->streams); i++)
		if (waits[i].revents)
			read_stream(wrap, &wrap->streams[i]);
	if (waits[2].revents)
		take_signals(wrap);
	bool was_busy = wrap->log_state == RDT_FOLLOW_MORE;

	read_log(wrap);
	return ready > 0 || was_busy || wrap->log_state == RDT_FOLLOW_MORE;
}

static void drain(struct wrap *wrap, const char *log)
{
	int64_t deadline_us = rdt_monotonic_us() + MAX_LINGER_US;
	int quiet_ms = wrap->follower && rdt_follow_is_file(wrap->follower) ? QUIET_MS : 0;

	/* A daemon that the command left behind may hold the pipes for ever. */
	while (step(wrap, quiet_ms) && rdt_monotonic_us() < deadline_us)
		;
	for (int blocks = 0; wrap->log_state == RDT_FOLLOW_MORE && blocks < 16384; blocks++)
		read_log(wrap);
	if (wrap->log_state == RDT_FOLLOW_MORE)
		give_up_judging(wrap, rdt_format(wrap->cli->heap,
		                                 "%s grows faster than it can be read", log));
	if (wrap->follower && !rdt_follow_found(wrap->follower))
		give_up_judging(wrap, rdt_format(wrap->cli->heap, "%s: %s", log, strerror(ENOENT)));
	for (struct stream *stream = wrap->streams; stream < wrap->streams + 2; stream++) {
		if (stream->line.len)
			spool_line(wrap, stream, RDT_STR("\n"));
		if (wrap->cli->redactor)
			pass_on(wrap, stream,
			        rdt_redact_stream_end(wrap->cli->redactor, &stream->shown));
		if (stream->mid_line && stream->to == STDOUT_FILENO)
			pass_on(wrap, stream, RDT_STR("\n"));
	}
}

static void feed_output(struct wrap *wrap, struct rdt_pipeline *pipeline, const char *host)
{
	struct rdt_reader *reader = rdt_pipeline_reader(pipeline);

	rdt_reader_end(reader);
	rdt_pipeline_end_tests(pipeline);
	rdt_reader_begin(reader, "output", host)->live = true;
	rdt_reader_accept_binary(reader);
	if (fflush(wrap->spool) || ferror(wrap->spool) || fseek(wrap->spool, 0, SEEK_SET))
		fail(wrap, "keep the output of", errno ? errno : EIO);
	for (size_t got; (got = fread(wrap->block, 1, BLOCK_BYTES, wrap->spool));)
		rdt_reader_feed(reader, (struct rdt_str){ wrap->block, got });
	if (ferror(wrap->spool))
		fail(wrap, "read back the output of", errno);
}

static const char *failure_of(struct rdt_heap *heap, int status)
{
	if (WIFSIGNALED(status))
		return rdt_format(heap, "was killed by signal %d (%s)", WTERMSIG(status),
		                  strsignal(WTERMSIG(status)));
	return WEXITSTATUS(status) ? rdt_format(heap, "exited with status %d", WEXITSTATUS(status))
	                           : NULL;
}

/* The command runs here, so it may print this machine's name before any line shows it to be one. */
static void learn_own_names(struct rdt_redactor *redactor, const char *host)
{
	struct utsname machine;

	rdt_redactor_learn_host(redactor, host);
	if (!uname(&machine))
		rdt_redactor_learn_host(redactor, machine.nodename);
}

const struct rdt_command_result *cli_wrap(struct cli *cli, struct rdt_pipeline *pipeline,
                                          struct cli_wrap_options options)
{
	struct rdt_command_result *result = RDT_NEW(cli->heap, struct rdt_command_result);
	struct wrap *wrap = RDT_NEW(cli->heap, struct wrap);

	wrap->cli = cli;
	wrap->signals = -1;
	wrap->streams[0] = (struct stream){
		.from = -1, .to = options.stdout_to, .child_end = -1, .line.heap = cli->heap
	};
	wrap->streams[1] = wrap->streams[0];
	wrap->streams[1].to = STDERR_FILENO;
	if (cli->redactor)
		learn_own_names(cli->redactor, options.host);
	(void)sigprocmask(SIG_BLOCK, NULL, &wrap->former_mask);
	struct rdt_cleanup *cleanup = rdt_defer(cli->heap, release, wrap);

	wrap->follower = rdt_follow_open(
		cli->heap, rdt_pipeline_reader(pipeline), rdt_pipeline_notes(pipeline),
		(struct rdt_follow_options){ options.log, options.host, true });
	prepare(wrap);
	spawn(wrap);
	while (wrap->child)
		(void)step(wrap, RDT_FOLLOW_POLL_MS);
	drain(wrap, options.log);
	feed_output(wrap, pipeline, options.host);
	take_signals(wrap);
	rdt_release(cleanup);
	*result =
		(struct rdt_command_result){ cli->wrapped[0], failure_of(cli->heap, wrap->status) };
	return result;
}
