/* Tells text, even with noise in it, from binary data. Nothing else in the library does. */
#ifndef RDT_LOG_FORMAT_BINARY_H
#define RDT_LOG_FORMAT_BINARY_H

#include "util/str.h"

/* Text must come within this: what a serial line at the wrong speed gives in 25 minutes. */
#define RDT_MAX_NOISE_BYTES ((size_t)16 << 20)

enum rdt_binary_content {
	RDT_HOLDS_NO_LOG,
	RDT_HOLDS_JOURNAL,
	RDT_HOLDS_TRACE,
};

/* A file format that is known by its first bytes. */
struct rdt_binary_format {
	const char *magic;         /* `?` stands for any byte */
	const char *what, *remedy; /* NULL if there is nothing particular to say */
	enum rdt_binary_content holds;
	bool needs_nul; /* text may begin with the magic too */
};

/* NULL for text, and for binary data of no known format. */
const struct rdt_binary_format *rdt_binary_format_of(struct rdt_str head);

/* Watches bytes go by. Starts zeroed. */
struct rdt_binary_check {
	char head[18];
	size_t head_len;
	/* NULs are not counted: a crash leaves runs of them, and UTF-16 is half NULs. */
	size_t bytes, controls;
	size_t printable, blanks; /* in the run of ASCII that the bytes end in */
	bool after_nul;
	bool has_text_line;  /* a line ends in a few words of ASCII, as noise never does */
	bool starts_quietly; /* the first few KiB have few control bytes */
};

/* Of all of `bytes`, as if nothing followed. */
struct rdt_binary_check rdt_binary_check_of(struct rdt_str bytes);
/* Stops at the first line of text. */
void rdt_binary_check_feed(struct rdt_binary_check *check, struct rdt_str bytes);
void rdt_binary_check_end(struct rdt_binary_check *check);
/* Whether it has about as many control bytes as random data. */
bool rdt_binary_check_is_noisy(const struct rdt_binary_check *check);
/* "is a binary file, not a text log; ...", with the command that converts it if one is known. */
const char *rdt_binary_refusal(struct rdt_heap *heap, const struct rdt_binary_check *check,
                               const char *path);
/*
 * For a reader that cannot look ahead. Takes the next bytes, or none at the end, and returns true
 * once they are text. Raises once they are not.
 */
bool rdt_binary_check_passes(struct rdt_binary_check *check, struct rdt_heap *heap,
                             const char *path, struct rdt_str bytes);

static inline bool rdt_binary_check_is_text(const struct rdt_binary_check *check)
{
	return check->has_text_line || check->starts_quietly;
}

#endif
