/* Refuses a source that is not text. It watches the bytes go by, and delays none. */
#ifndef RDT_LOG_SOURCE_BINARY_H
#define RDT_LOG_SOURCE_BINARY_H

#include "core/meaning.h"

/* Set `heap`, `path` and perhaps `lookup`, and leave the rest zero. */
struct rdt_binary_check {
	struct rdt_heap *heap;
	const char *path;
	const struct rdt_lookup *lookup;
	bool passed;
	bool noisy; /* it began as a binary file does, and a line of a log is awaited */
	char magic[18];
	size_t magic_len;
	size_t bytes; /* NULs aside, which a crash can leave any number of */
	size_t controls, text_bytes;
	size_t line_bytes, line_ascii; /* since the last line end or control */
	char line[256];                /* how the latest printable bytes begin */
	size_t line_len;
	bool has_log_line;
};

/* Both raise for a binary source, with the command that converts it where one is known. */
void rdt_binary_check_feed(struct rdt_binary_check *check, struct rdt_str bytes);
void rdt_binary_check_end(struct rdt_binary_check *check);

#endif
