#include "log/source/stream.h"

#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

#define HEAD_BYTES 8192
#define SMALL_BLOCK_BYTES 65536
#define USUAL_PIPE_BYTES 65536

struct file_stream {
	struct rdt_stream stream;
	int fd;
	bool begun, widened;
	char *block;
	size_t room;
};

struct memory_stream {
	struct rdt_stream stream;
	struct rdt_str rest;
};

void rdt_stream_fail(struct rdt_stream *stream, const struct rdt_stream *source, const char *why)
{
	stream->ended = true;
	if (*stream->damage)
		return;
	if (source && *source->damage) {
		why = source->damage;
		stream->error = source->error;
	}
	(void)snprintf(stream->damage, sizeof(stream->damage), "%s",
	               why && *why ? why : "the data is damaged");
}

void rdt_stream_expanded(struct rdt_stream *stream, size_t bytes)
{
	struct rdt_stream_context *context = stream->context;

	context->expanded_bytes += bytes;
	if (context->expanded_bytes >
	    ((uint64_t)RDT_EXPANSION_GIB << 30) + context->stored_bytes * RDT_EXPANSION_RATIO)
		context->over_limit = true;
}

void rdt_stream_stored(struct rdt_stream *stream, size_t bytes)
{
	struct rdt_stream_context *context = stream->context;

	context->stored_bytes += bytes;
	if (context->progress)
		context->progress->tell(context->progress, context->stored_bytes);
}

static void fail_with_errno(struct rdt_stream *stream)
{
	stream->error = errno;
	rdt_stream_fail(stream, NULL, strerror(stream->error));
}

/* A full pipe of the usual size holds too little to share among threads. It may well be no pipe. */
static void widen_pipe(struct file_stream *file)
{
	file->widened = true;
	if (fcntl(file->fd, F_GETPIPE_SZ) == USUAL_PIPE_BYTES)
		(void)fcntl(file->fd, F_SETPIPE_SZ, (int)RDT_BLOCK_BYTES);
}

static struct rdt_str fill_from_file(struct rdt_stream *stream)
{
	struct file_stream *file = (struct file_stream *)stream;

	while (!stream->ended) {
		/* Of many files, only the head is wanted. */
		size_t wanted = !file->begun           ? HEAD_BYTES
		                : stream->small_blocks ? SMALL_BLOCK_BYTES
		                                       : RDT_BLOCK_BYTES;

		if (file->room < wanted) {
			file->block = rdt_realloc(stream->heap, file->block, wanted);
			file->room = wanted;
		}
		ssize_t got = read(file->fd, file->block, wanted);

		if (got >= 0) {
			file->begun = true;
			if (got >= USUAL_PIPE_BYTES && !file->widened)
				widen_pipe(file);
			rdt_stream_stored(stream, (size_t)got);
			return (struct rdt_str){ file->block, (size_t)got };
		}
		/* Whoever shares our standard input may have made it non-blocking. */
		if (errno == EAGAIN)
			poll(&(struct pollfd){ .fd = file->fd, .events = POLLIN }, 1, -1);
		else if (errno != EINTR)
			fail_with_errno(stream);
	}
	return RDT_STR("");
}

struct rdt_stream *rdt_stream_of_fd(struct rdt_heap *heap, struct rdt_stream_context *context,
                                    int fd)
{
	struct file_stream *file = RDT_NEW(heap, struct file_stream);

	file->stream =
		(struct rdt_stream){ .heap = heap, .context = context, .fill = fill_from_file };
	file->fd = fd;
	return &file->stream;
}

struct rdt_stream *rdt_stream_of_path(struct rdt_heap *heap, struct rdt_stream_context *context,
                                      const char *path)
{
	struct file_stream *file = (struct file_stream *)rdt_stream_of_fd(heap, context, -1);
	int *fd = rdt_fd_new(heap);

	file->fd = *fd = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
	if (*fd < 0)
		fail_with_errno(&file->stream);
	return &file->stream;
}

int rdt_stream_fd(const struct rdt_stream *stream)
{
	return ((const struct file_stream *)stream)->fd;
}

void rdt_stream_seek(struct rdt_stream *stream, uint64_t offset)
{
	stream->unread.len = 0;
	stream->ended = *stream->damage;
	if (lseek(rdt_stream_fd(stream), (off_t)offset, SEEK_SET) < 0)
		fail_with_errno(stream);
}

static struct rdt_str fill_from_memory(struct rdt_stream *stream)
{
	struct rdt_str *rest = &((struct memory_stream *)stream)->rest;
	struct rdt_str block = rdt_first_bytes(*rest, RDT_BLOCK_BYTES);

	*rest = rdt_str_skip(*rest, block.len);
	return block;
}

struct rdt_stream *rdt_stream_of_bytes(struct rdt_heap *heap, struct rdt_stream_context *context,
                                       struct rdt_str bytes)
{
	struct memory_stream *memory = RDT_NEW(heap, struct memory_stream);

	memory->stream =
		(struct rdt_stream){ .heap = heap, .context = context, .fill = fill_from_memory };
	memory->rest = bytes;
	return &memory->stream;
}

static struct rdt_str fill(struct rdt_stream *stream)
{
	if (stream->ended || stream->context->over_limit)
		return RDT_STR("");
	struct rdt_str block = stream->fill(stream);

	stream->ended |= !block.len;
	return block;
}

struct rdt_str rdt_stream_next(struct rdt_stream *stream)
{
	struct rdt_str block = stream->unread;

	stream->unread.len = 0;
	return block.len ? block : fill(stream);
}

static void set_unread(struct rdt_stream *stream, const struct rdt_buf *joined)
{
	rdt_free(stream->joined);
	stream->joined = joined->ptr;
	stream->unread = rdt_buf_str(joined);
}

struct rdt_str rdt_stream_peek(struct rdt_stream *stream, size_t bytes)
{
	if (!stream->unread.len)
		stream->unread = fill(stream);
	/* A pipe may give a byte at a time. */
	if (stream->unread.len < bytes && !stream->ended) {
		struct rdt_buf joined = { .heap = stream->heap };

		(void)rdt_stream_copy(stream, &joined, bytes - 1);
		set_unread(stream, &joined);
	}
	return stream->unread;
}

struct rdt_str rdt_stream_head(struct rdt_stream *stream)
{
	return rdt_first_bytes(rdt_stream_peek(stream, HEAD_BYTES), HEAD_BYTES);
}

void rdt_stream_skip(struct rdt_stream *stream, size_t bytes)
{
	if (bytes)
		stream->unread = rdt_str_skip(stream->unread, bytes);
}

void rdt_stream_skip_padding(struct rdt_stream *stream)
{
	for (struct rdt_str block; (block = rdt_stream_peek(stream, 1)).len && !*block.ptr;) {
		size_t zeros = 1;

		while (zeros < block.len && !block.ptr[zeros])
			zeros++;
		rdt_stream_skip(stream, zeros);
	}
}

bool rdt_stream_copy(struct rdt_stream *stream, struct rdt_buf *out, size_t limit)
{
	while (out->len <= limit) {
		struct rdt_str block = rdt_stream_next(stream);

		if (!block.len)
			return true;
		rdt_buf_add(out, block);
	}
	return false;
}

void rdt_stream_drain(struct rdt_stream *stream)
{
	while (rdt_stream_next(stream).len)
		continue;
}

void rdt_stream_put_back(struct rdt_stream *stream, struct rdt_str bytes)
{
	struct rdt_buf joined = { .heap = stream->heap };

	rdt_buf_add(&joined, bytes);
	rdt_buf_add(&joined, stream->unread);
	set_unread(stream, &joined);
}

void rdt_keep_tail(char *tail, size_t *len, size_t room, struct rdt_str bytes)
{
	size_t fresh = RDT_MIN(bytes.len, room);
	size_t kept = *len + fresh > room ? room - fresh : *len;

	memmove(tail, tail + *len - kept, kept);
	memcpy(tail + kept, bytes.ptr + bytes.len - fresh, fresh);
	*len = kept + fresh;
}
