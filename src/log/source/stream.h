/*
 * Bytes that come in blocks: from a file, from memory, or decompressed from another stream.
 * A stream that fails gives what it had, then ends with `damage` set. Only running out of memory
 * raises.
 */
#ifndef RDT_LOG_SOURCE_STREAM_H
#define RDT_LOG_SOURCE_STREAM_H

#include "core/meaning.h"
#include "util/cursor.h"

/* Enough for several threads to share. */
#define RDT_BLOCK_BYTES ((size_t)1024 * 1024)

/* Compressed data may grow to this much, plus this many times the bytes that were read. */
#define RDT_EXPANSION_GIB 1
#define RDT_EXPANSION_RATIO 200

struct rdt_progress {
	/* Gets the bytes read so far, as stored: an archive may be read twice. Must not raise. */
	void (*tell)(struct rdt_progress *progress, uint64_t bytes);
};

/* What all the streams of one run share. */
struct rdt_stream_context {
	uint64_t stored_bytes, expanded_bytes;
	bool over_limit;
	struct rdt_progress *progress;      /* may be NULL */
	struct rdt_output_test output_test; /* for whoever describes the files */
};

struct rdt_stream {
	struct rdt_heap *heap;
	struct rdt_stream_context *context;
	/* The next block, valid until the next call. Empty at the end. */
	struct rdt_str (*fill)(struct rdt_stream *stream);
	struct rdt_str unread; /* looked at, and not yet taken */
	char *joined;          /* holds `unread` if that came in several blocks */
	/* What rdt_decompress() is to give for it, if other threads are at that already. */
	struct rdt_stream *decompressed;
	bool ended;
	bool small_blocks; /* are read while a decompressor takes them */
	bool nul_free;     /* no block so far held a NUL, so nobody need look for one */
	int error;         /* the errno, if the system refused to give the bytes */
	char damage[160];  /* why it ended early; empty if it did not */
};

/* Streams last as long as `heap`. A file that cannot be opened is a damaged stream. */
struct rdt_stream *rdt_stream_of_path(struct rdt_heap *heap, struct rdt_stream_context *context,
                                      const char *path);
struct rdt_stream *rdt_stream_of_fd(struct rdt_heap *heap, struct rdt_stream_context *context,
                                    int fd);
struct rdt_stream *rdt_stream_of_bytes(struct rdt_heap *heap, struct rdt_stream_context *context,
                                       struct rdt_str bytes);

/* These two are for the stream of a file. Seeking forgets what was peeked at. */
int rdt_stream_fd(const struct rdt_stream *stream);
void rdt_stream_seek(struct rdt_stream *stream, uint64_t offset);

struct rdt_str rdt_stream_next(struct rdt_stream *stream);
/*
 * What comes next, without taking it: at least `bytes`, unless the stream ends sooner. It is valid
 * until the next call.
 */
struct rdt_str rdt_stream_peek(struct rdt_stream *stream, size_t bytes);
/* The same for the next few KiB, and no more. */
struct rdt_str rdt_stream_head(struct rdt_stream *stream);
/* Takes some of the bytes that were just peeked at. */
void rdt_stream_skip(struct rdt_stream *stream, size_t bytes);
/* Passes the zeros with which tar, tapes and some copying tools pad a file. */
void rdt_stream_skip_padding(struct rdt_stream *stream);
/* Adds the stream to `out` until that holds more than `limit`. True if all of it fitted. */
bool rdt_stream_copy(struct rdt_stream *stream, struct rdt_buf *out, size_t limit);
void rdt_stream_drain(struct rdt_stream *stream);

/* Puts `bytes`, which it copies, back in front of what has not been taken. */
void rdt_stream_put_back(struct rdt_stream *stream, struct rdt_str bytes);

/* Adds `bytes` to the `*len` in `tail`, and keeps only the last `room` of them all. */
void rdt_keep_tail(char *tail, size_t *len, size_t room, struct rdt_str bytes);

/* For those who implement one. The first damage stands; that of `source` explains `why`. */
void rdt_stream_fail(struct rdt_stream *stream, const struct rdt_stream *source, const char *why);
/* Counts bytes as they are stored, and tells the progress. */
void rdt_stream_stored(struct rdt_stream *stream, size_t bytes);
/* Counts decompressed bytes. Past the limit every stream of the context ends. */
void rdt_stream_expanded(struct rdt_stream *stream, size_t bytes);

#endif
