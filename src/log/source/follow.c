#include "log/source/follow.h"

#include "log/source/kmsg.h"
#include "log/source/operands.h"
#include "log/source/stream.h"
#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/inotify.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#define BLOCK_BYTES 65536
#define KMSG_RECORDS 512
/* The end of what was read. If the file no longer has it there, the file was rewritten. */
#define MARK_BYTES 128

enum kind {
	KIND_FILE,
	KIND_KMSG,
	KIND_PIPE,
};

struct rdt_follower {
	struct rdt_heap *heap;
	struct rdt_reader *reader;
	struct rdt_notes *notes;
	struct rdt_follow_options options;
	enum kind kind;
	int fd;      /* -1 until the log is there */
	int *own_fd; /* holds it too, if it has to be closed here */
	int *inotify, watch;
	struct stat opened;
	struct rdt_source *source;
	off_t offset;
	char mark[MARK_BYTES];
	size_t mark_len;
	char block[BLOCK_BYTES];
};

static _Noreturn void fail(const struct rdt_follower *follower, int error)
{
	rdt_raise(follower->heap, -error, "%s: %s", follower->options.path, strerror(error));
}

static struct rdt_source *begin_source(struct rdt_follower *follower)
{
	struct rdt_source *source =
		rdt_reader_begin(follower->reader, follower->options.path, follower->options.host);

	source->live = true;
	follower->source = source;
	follower->offset = 0;
	follower->mark_len = 0;
	return source;
}

/* False if there is no such file at the moment. */
static bool open_path(struct rdt_follower *follower)
{
	int fd = open(follower->options.path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);

	if (fd < 0 && errno == ENOENT)
		return false;
	if (fd < 0)
		fail(follower, errno);
	rdt_fd_close(follower->own_fd);
	follower->fd = *follower->own_fd = fd;
	if (fstat(fd, &follower->opened))
		fail(follower, errno);
	if (S_ISDIR(follower->opened.st_mode))
		fail(follower, EISDIR);
	if (*follower->inotify >= 0) {
		(void)inotify_rm_watch(*follower->inotify, follower->watch);
		follower->watch =
			inotify_add_watch(*follower->inotify, follower->options.path, IN_MODIFY);
	}
	return true;
}

static struct rdt_str read_block(struct rdt_follower *follower)
{
	ssize_t got = pread(follower->fd, follower->block, BLOCK_BYTES, follower->offset);

	if (got < 0)
		fail(follower, errno);
	struct rdt_str block = { follower->block, (size_t)got };

	rdt_keep_tail(follower->mark, &follower->mark_len, MARK_BYTES, block);
	follower->offset += got;
	return block;
}

/* Counted, so that a finding's line is the one that an editor shows. */
static uint64_t skip_lines(struct rdt_follower *follower)
{
	uint64_t lines = 0;

	while (follower->offset < follower->opened.st_size) {
		struct rdt_str rest = read_block(follower);

		if (!rest.len)
			break;
		lines += rdt_count_byte(rest, '\n');
	}
	return lines;
}

static void start_file(struct rdt_follower *follower)
{
	struct rdt_str above = rdt_path_folder(follower->options.path);
	const char *folder = rdt_format(follower->heap, "%.*s.", RDT_STR_ARG(above));

	/* Without inotify, the file is still looked at every RDT_FOLLOW_POLL_MS. */
	*follower->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
	if (*follower->inotify >= 0)
		(void)inotify_add_watch(*follower->inotify, folder, IN_CREATE | IN_MOVED_TO);
	if (!open_path(follower) && (!follower->options.from_now || access(folder, F_OK)))
		fail(follower, ENOENT);
	struct rdt_source *source = begin_source(follower);

	if (follower->options.from_now && follower->fd >= 0)
		source->skipped_lines = skip_lines(follower);
}

static enum kind kind_of(const char *path)
{
	struct stat status;

	if (rdt_path_is_stdin(path))
		return KIND_PIPE;
	if (!strcmp(path, RDT_KMSG_PATH))
		return KIND_KMSG;
	if (stat(path, &status) || S_ISREG(status.st_mode))
		return KIND_FILE;
	return S_ISCHR(status.st_mode) && status.st_rdev == makedev(1, 11) ? KIND_KMSG : KIND_PIPE;
}

struct rdt_follower *rdt_follow_open(struct rdt_heap *heap, struct rdt_reader *reader,
                                     struct rdt_notes *notes, struct rdt_follow_options options)
{
	struct rdt_follower *follower = RDT_NEW(heap, struct rdt_follower);

	follower->heap = heap;
	follower->reader = reader;
	follower->notes = notes;
	follower->options = options;
	follower->kind = kind_of(options.path);
	follower->fd = follower->watch = -1;
	follower->own_fd = rdt_fd_new(heap);
	follower->inotify = rdt_fd_new(heap);
	if (follower->kind == KIND_FILE) {
		start_file(follower);
		return follower;
	}
	if (follower->kind == KIND_KMSG)
		follower->fd = rdt_kmsg_open(heap, options.path);
	else if (rdt_path_is_stdin(options.path))
		follower->fd = STDIN_FILENO;
	else if (!open_path(follower))
		fail(follower, ENOENT);
	if (follower->kind == KIND_KMSG && options.from_now && lseek(follower->fd, 0, SEEK_END) < 0)
		fail(follower, errno);
	(void)begin_source(follower);
	return follower;
}

int rdt_follow_fd(const struct rdt_follower *follower)
{
	return follower->kind == KIND_FILE ? *follower->inotify : follower->fd;
}

bool rdt_follow_is_file(const struct rdt_follower *follower)
{
	return follower->kind == KIND_FILE;
}

bool rdt_follow_is_pipe(const struct rdt_follower *follower)
{
	return follower->kind == KIND_PIPE;
}

struct rdt_source *rdt_follow_source(const struct rdt_follower *follower)
{
	return follower->source;
}

bool rdt_follow_found(const struct rdt_follower *follower)
{
	return follower->fd >= 0;
}

static bool was_rewritten(const struct rdt_follower *follower)
{
	char there[MARK_BYTES];
	ssize_t len = (ssize_t)follower->mark_len;

	return len && (pread(follower->fd, there, (size_t)len, follower->offset - len) != len ||
	               memcmp(there, follower->mark, (size_t)len));
}

/* A daemon goes on writing to the renamed file until it is told, so an empty new one means wait. */
static bool was_replaced(const struct rdt_follower *follower)
{
	struct stat now;

	if (stat(follower->options.path, &now) ||
	    (now.st_dev == follower->opened.st_dev && now.st_ino == follower->opened.st_ino))
		return false;
	/* So that its first write is noticed at once. */
	if (*follower->inotify >= 0)
		(void)inotify_add_watch(*follower->inotify, follower->options.path, IN_MODIFY);
	return now.st_size > 0;
}

static enum rdt_follow_state feed_file(struct rdt_follower *follower)
{
	while (*follower->inotify >= 0 &&
	       read(*follower->inotify, follower->block, BLOCK_BYTES) > 0)
		;
	if (follower->fd < 0 && !open_path(follower))
		return RDT_FOLLOW_IDLE;
	if (was_rewritten(follower)) {
		RDT_NOTE(follower->notes, RDT_NOTE_TRUNCATED, .path = follower->options.path);
		(void)begin_source(follower);
	}
	/* Asked before the read, so that nothing written to the old file in between is lost. */
	bool replaced = was_replaced(follower);
	struct rdt_str bytes = read_block(follower);

	if (bytes.len) {
		rdt_reader_feed(follower->reader, bytes);
		return RDT_FOLLOW_MORE;
	}
	if (!replaced || !open_path(follower))
		return RDT_FOLLOW_IDLE;
	RDT_NOTE(follower->notes, RDT_NOTE_ROTATED, .path = follower->options.path);
	(void)begin_source(follower);
	return RDT_FOLLOW_MORE;
}

/* Standard input is shared with the shell, so it is asked first and not made non-blocking. */
static enum rdt_follow_state feed_pipe(struct rdt_follower *follower)
{
	if (poll(&(struct pollfd){ .fd = follower->fd, .events = POLLIN }, 1, 0) <= 0)
		return RDT_FOLLOW_IDLE;
	ssize_t got = read(follower->fd, follower->block, BLOCK_BYTES);

	if (got < 0 && (errno == EAGAIN || errno == EINTR))
		return RDT_FOLLOW_IDLE;
	if (got < 0)
		fail(follower, errno);
	if (!got)
		return RDT_FOLLOW_ENDED;
	rdt_reader_feed(follower->reader, (struct rdt_str){ follower->block, (size_t)got });
	return RDT_FOLLOW_MORE;
}

enum rdt_follow_state rdt_follow_feed(struct rdt_follower *follower)
{
	if (follower->kind == KIND_FILE)
		return feed_file(follower);
	if (follower->kind == KIND_PIPE)
		return feed_pipe(follower);
	return rdt_kmsg_feed(follower->heap, follower->fd, follower->reader, follower->notes,
	                     KMSG_RECORDS)
	               ? RDT_FOLLOW_MORE
	               : RDT_FOLLOW_IDLE;
}
