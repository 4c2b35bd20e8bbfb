#include "output/redact/stream.h"

#include "output/redact/scan.h"

#define MAX_HELD_BYTES 65536

/* A progress bar ends its line with a carriage return. */
static bool ends_line(char c)
{
	return c == '\n' || c == '\r';
}

static struct rdt_str take_line(struct rdt_str *rest)
{
	struct rdt_str line = { rest->ptr, 0 };

	while (line.len < rest->len && !ends_line(line.ptr[line.len]))
		line.len++;
	*rest = rdt_str_skip(*rest, line.len + (line.len < rest->len));
	return line;
}

/* Gives out the first `len` bytes that are held. */
static struct rdt_str let_go(struct rdt_redactor *redactor, struct rdt_redacted_stream *stream,
                             size_t len)
{
	const struct rdt_str whole = { stream->held.ptr, len };

	stream->out.heap = redactor->heap;
	stream->out.len = 0;
	if (!len)
		return RDT_STR("");
	for (struct rdt_str rest = whole; rest.len;) {
		struct rdt_str line = take_line(&rest);
		struct rdt_str host, message = redactor->split(line, &host);

		rdt_redactor_learn_line(redactor, host, line, message);
	}
	for (struct rdt_str rest = whole; rest.len;) {
		struct rdt_str line = take_line(&rest);

		rdt_redact_text(redactor, &stream->out, line);
		rdt_keep(&stream->out, line.ptr + line.len, rest.ptr);
	}
	stream->held.len -= len;
	memmove(stream->held.ptr, stream->held.ptr + len, stream->held.len);
	return rdt_buf_str(&stream->out);
}

struct rdt_str rdt_redact_stream(struct rdt_redactor *redactor, struct rdt_redacted_stream *stream,
                                 struct rdt_str bytes)
{
	struct rdt_buf *held = &stream->held;
	size_t unended = 0;

	held->heap = redactor->heap;
	rdt_buf_add(held, bytes);
	while (unended < bytes.len && !ends_line(bytes.ptr[bytes.len - 1 - unended]))
		unended++;
	if (unended < bytes.len)
		return let_go(redactor, stream, held->len - unended);
	if (held->len <= MAX_HELD_BYTES)
		return RDT_STR("");
	/* No name has a blank in it. */
	const char *blank = memrchr(held->ptr, ' ', held->len);

	return let_go(redactor, stream, blank ? (size_t)(blank + 1 - held->ptr) : held->len);
}

struct rdt_str rdt_redact_stream_end(struct rdt_redactor *redactor,
                                     struct rdt_redacted_stream *stream)
{
	return let_go(redactor, stream, stream->held.len);
}
