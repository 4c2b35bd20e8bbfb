#include "analysis/live/logs.h"

#include "log/source/content.h"
#include "log/source/file.h"
#include "log/source/follow.h"
#include "log/source/plan/plan.h"
#include "util/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/epoll.h>
#include <unistd.h>

#define READ_SLICE_US 4000

/* After each of these times with no input, lines held back for more may be released. */
static const int64_t pauses_us[] = { 10000, RDT_BRIEF_PAUSE_US, 2000000, 3000000, 5000000 };

struct log {
	const char *path, *host;
	struct rdt_follower *follower; /* NULL for what is read all at once */
	struct rdt_turn *turn;
	enum rdt_follow_state state;
	int64_t last_read_us;
	size_t pauses; /* how many of pauses_us have passed since then */
};

/* The time of a boot's latest line, and the real time at which that was read. */
struct anchor {
	int64_t logged_us, real_us;
};

struct live_logs {
	struct rdt_heap *heap;
	struct rdt_pipeline *pipeline;
	struct rdt_reader *reader;
	RDT_VEC(struct log) all;
	RDT_VEC(struct anchor) anchors; /* by the index of the boot */
	struct rdt_map by_source;       /* the followed log that has that id */
	size_t next;                    /* whose turn it is */
	int epoll;
	bool follow;
	int64_t written_us, wake_us;
};

static bool can_follow(struct rdt_heap *heap, const char *path)
{
	struct stat status;
	char head[RDT_MAGIC_BYTES];

	if (rdt_path_is_stdin(path) || stat(path, &status) ||
	    !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
		return true;
	(void)rdt_input_check(heap, path);
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t got = fd < 0 ? -1 : read(fd, head, sizeof(head));

	if (fd >= 0)
		(void)close(fd);
	return got >= 0 && rdt_content_packing((struct rdt_str){ head, (size_t)got }) == RDT_PLAIN;
}

static void add_log(struct live_logs *logs, const char *path, const char *host, bool followed)
{
	struct log log = {
		.path = path, .host = host, .state = RDT_FOLLOW_MORE, .pauses = RDT_COUNT(pauses_us)
	};

	log.turn = followed && can_follow(logs->heap, path) ? rdt_turn_new(logs->reader) : NULL;
	rdt_vec_push(logs->heap, &logs->all, log);
}

/* A program's lines are also in the journal and in syslog, but in no log of the kernel alone. */
static bool may_hold(struct rdt_heap *heap, const struct rdt_input *log,
                     const struct rdt_input *other)
{
	enum rdt_log_kind kind = log->name.kind;

	if (kind == RDT_LOG_OTHER || other->name.kind != RDT_LOG_OTHER)
		return kind != RDT_LOG_OTHER;
	/* Nothing shows what a pipe or an empty file will get, and a job's output begins empty. */
	if (rdt_input_check(heap, other->path).st_size == 0)
		return false;
	return other->is_kernel_log || kind == RDT_LOG_JOURNAL || kind == RDT_LOG_SYSLOG;
}

/* A scan finds the messages that two logs share once it has all of the first, which is too late. */
static void refuse_copies(struct rdt_heap *heap, const struct rdt_input *a,
                          const struct rdt_input *b, bool one_host)
{
	struct stat first = rdt_input_check(heap, a->path), second = rdt_input_check(heap, b->path);

	if (first.st_dev == second.st_dev && first.st_ino == second.st_ino)
		rdt_raise(heap, -EINVAL, "%s and %s are the same log; name it once",
		          rdt_path_spoken(a->path), rdt_path_spoken(b->path));
	if (a->log_id == b->log_id || !a->may_overlap || !b->may_overlap || a->is_trace ||
	    b->is_trace || !(may_hold(heap, a, b) || may_hold(heap, b, a)))
		return;
	if (one_host || rdt_same_text(a->host, b->host))
		rdt_raise(heap, -EINVAL,
		          "%s and %s are logs of one machine, so its messages would count twice; "
		          "follow one of them, or scan both",
		          rdt_path_spoken(a->path), rdt_path_spoken(b->path));
}

static void plan(struct live_logs *logs, const struct rdt_names *paths, const char *host)
{
	struct rdt_inputs inputs =
		rdt_operands(logs->heap, paths, rdt_reader_aids(logs->reader)->output_test);

	/* An empty file has its lines yet to come, as a pipe has. */
	rdt_vec_each(input, &inputs) {
		input->is_kernel_log |= input->is_empty && !input->is_job_output;
		input->is_extra &= !input->is_empty;
		input->is_empty = false;
	}
	rdt_inputs_plan(logs->heap, &inputs);
	rdt_vec_each(input, &inputs) {
		bool is_rotated = input + 1 < inputs.at + inputs.count &&
		                  input[1].log_id == input->log_id &&
		                  input[1].name.age < input->name.age;
		const char *own = input->machine_name ? input->machine_name : input->host;

		for (const struct rdt_input *earlier = inputs.at; earlier < input; earlier++)
			refuse_copies(logs->heap, earlier, input, host);
		add_log(logs, input->path, host || input->is_hostless ? host : own, !is_rotated);
	}
}

static void close_epoll(void *logs)
{
	(void)close(((struct live_logs *)logs)->epoll);
}

static void start(struct live_logs *logs, struct log *log)
{
	rdt_reader_swap(logs->reader, log->turn);
	log->follower =
		rdt_follow_open(logs->heap, logs->reader, rdt_pipeline_notes(logs->pipeline),
	                        (struct rdt_follow_options){ log->path, log->host, false });
	rdt_reader_swap(logs->reader, log->turn);
	int fd = rdt_follow_fd(log->follower);

	/* EPERM is for a file on standard input, or /dev/null: these never make a reader wait. */
	if (fd >= 0 &&
	    epoll_ctl(logs->epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){ .events = EPOLLIN }) &&
	    errno != EPERM)
		rdt_raise(logs->heap, -errno, "cannot wait for %s: %s", rdt_path_spoken(log->path),
		          strerror(errno));
}

struct live_logs *live_logs_open(struct rdt_heap *heap, struct rdt_pipeline *pipeline,
                                 const struct rdt_names *paths, const char *host, bool follow)
{
	struct live_logs *logs = RDT_NEW(heap, struct live_logs);

	*logs = (struct live_logs){ .heap = heap,
		                    .pipeline = pipeline,
		                    .reader = rdt_pipeline_reader(pipeline),
		                    .by_source.heap = heap,
		                    .follow = follow,
		                    .wake_us = INT64_MAX,
		                    .epoll = epoll_create1(EPOLL_CLOEXEC) };
	if (logs->epoll < 0)
		rdt_raise(heap, -errno, "cannot wait for input: %s", strerror(errno));
	rdt_defer(heap, close_epoll, logs);
	if (paths->count == 1)
		add_log(logs, paths->at[0], host, true);
	else
		plan(logs, paths, host);
	rdt_vec_each(log, &logs->all)
		if (log->turn)
			start(logs, log);
	return logs;
}

int live_logs_fd(const struct live_logs *logs)
{
	return logs->epoll;
}

int64_t live_logs_written_us(const struct live_logs *logs)
{
	return logs->written_us;
}

int64_t live_logs_due_us(const struct live_logs *logs)
{
	int64_t due_us = logs->wake_us;

	rdt_vec_each(log, &logs->all) {
		if (log->state == RDT_FOLLOW_MORE)
			return 0;
		if (log->pauses < RDT_COUNT(pauses_us))
			due_us = rdt_earlier_us(due_us, log->last_read_us + pauses_us[log->pauses]);
		if (log->state == RDT_FOLLOW_IDLE && rdt_follow_is_file(log->follower))
			due_us = rdt_earlier_us(due_us,
			                        rdt_monotonic_us() + RDT_FOLLOW_POLL_MS * 1000);
	}
	return due_us;
}

static void read_whole(struct live_logs *logs, struct log *log)
{
	struct rdt_names path = { &log->path, 1, 1 };

	logs->written_us = rdt_monotonic_us();
	rdt_inputs_read(logs->heap, logs->reader, rdt_pipeline_notes(logs->pipeline), &path,
	                logs->all.count > 1, log->host, NULL);
	log->state = RDT_FOLLOW_ENDED;
}

static void end(struct live_logs *logs, struct log *log)
{
	(void)epoll_ctl(logs->epoll, EPOLL_CTL_DEL, rdt_follow_fd(log->follower), NULL);
	rdt_reader_swap(logs->reader, log->turn);
	rdt_reader_end(logs->reader);
	rdt_reader_swap(logs->reader, log->turn);
	log->state = RDT_FOLLOW_ENDED;
}

static void read_block(struct live_logs *logs, struct log *log)
{
	logs->written_us = rdt_monotonic_us();
	rdt_reader_swap(logs->reader, log->turn);
	log->state = rdt_follow_feed(log->follower);
	rdt_reader_swap(logs->reader, log->turn);
	if (log->state == RDT_FOLLOW_MORE) {
		rdt_map_put(&logs->by_source, RDT_BYTES(rdt_follow_source(log->follower)->id), log);
		log->last_read_us = rdt_monotonic_us();
		log->pauses = logs->follow ? 0 : RDT_COUNT(pauses_us);
		return;
	}
	/* A pipe that is merely slow has not reached its end. */
	if (log->state == RDT_FOLLOW_ENDED || (!logs->follow && !rdt_follow_is_pipe(log->follower)))
		end(logs, log);
}

/* A block from each in turn, so that a flood in one holds up no other. */
static void read_a_while(struct live_logs *logs)
{
	int64_t until_us = rdt_monotonic_us() + READ_SLICE_US;
	size_t count = logs->all.count;

	for (size_t idle = 0, turns = 1; idle < count; turns++) {
		struct log *log = &logs->all.at[logs->next++ % count];

		if (log->state != RDT_FOLLOW_ENDED)
			read_block(logs, log);
		idle = log->state == RDT_FOLLOW_MORE ? 0 : idle + 1;
		if (turns >= count && rdt_monotonic_us() > until_us)
			return;
	}
}

static struct log *log_of(const struct live_logs *logs, const struct rdt_scope *scope)
{
	return rdt_map_get(&logs->by_source, RDT_BYTES(scope->last_source));
}

static void release_held(struct live_logs *logs, struct log *log, int64_t quiet_us)
{
	logs->written_us = log->last_read_us;
	rdt_reader_swap(logs->reader, log->turn);
	rdt_reader_pause(logs->reader);
	rdt_reader_swap(logs->reader, log->turn);
	rdt_vec_each(scope, rdt_reader_scopes(logs->reader))
		if (!log_of(logs, *scope) || log_of(logs, *scope) == log)
			rdt_pipeline_pause(logs->pipeline, *scope, quiet_us);
}

/* Moves a boot's clock on while no line comes, so that rules which wait can fire. */
static void advance_clock(struct live_logs *logs, struct rdt_scope *scope, struct anchor *anchor,
                          int64_t real_us)
{
	if (!scope->heap || scope->logged_us == RDT_UNKNOWN)
		return;
	if (anchor->logged_us != scope->logged_us)
		*anchor = (struct anchor){ scope->logged_us, real_us };
	int64_t ahead_us = anchor->real_us - anchor->logged_us;

	if (real_us - ahead_us > scope->wake_us)
		rdt_pipeline_advance(logs->pipeline, scope, real_us - ahead_us);
	if (scope->wake_us != INT64_MAX)
		logs->wake_us = rdt_earlier_us(logs->wake_us, scope->wake_us + ahead_us + 1);
}

/* For the logs that wait for more. One that has ended is not silent, so its clock stops. */
static void pass_time(struct live_logs *logs)
{
	const struct rdt_scopes *scopes = rdt_reader_scopes(logs->reader);
	int64_t now_us = rdt_monotonic_us();

	rdt_vec_each(log, &logs->all)
		while (log->state != RDT_FOLLOW_MORE && log->pauses < RDT_COUNT(pauses_us) &&
		       now_us >= log->last_read_us + pauses_us[log->pauses])
			release_held(logs, log, pauses_us[log->pauses++]);
	logs->wake_us = INT64_MAX;
	for (size_t i = 0; i < scopes->count; i++) {
		const struct log *log = log_of(logs, scopes->at[i]);

		if (i == logs->anchors.count)
			rdt_vec_push(logs->heap, &logs->anchors, (struct anchor){ RDT_UNKNOWN, 0 });
		if (log && log->state == RDT_FOLLOW_IDLE)
			advance_clock(logs, scopes->at[i], &logs->anchors.at[i], now_us);
	}
}

bool live_logs_read(struct live_logs *logs)
{
	bool goes_on = false;

	/* These come first, since they may hold what came before a followed log. */
	rdt_vec_each(log, &logs->all)
		if (!log->follower && log->state != RDT_FOLLOW_ENDED)
			read_whole(logs, log);
	read_a_while(logs);
	rdt_vec_each(log, &logs->all)
		goes_on |= log->state != RDT_FOLLOW_ENDED;
	if (goes_on && logs->follow)
		pass_time(logs);
	return goes_on;
}

void live_logs_end(struct live_logs *logs)
{
	rdt_vec_each(log, &logs->all)
		if (log->follower && log->state != RDT_FOLLOW_ENDED)
			end(logs, log);
}
