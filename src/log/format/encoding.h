/*
 * Converts a source that begins with the byte-order mark of UTF-16 to UTF-8. Without a mark, UTF-16
 * and UTF-32 read as 8-bit text once their NULs are dropped, which is right for ASCII.
 */
#ifndef RDT_LOG_FORMAT_ENCODING_H
#define RDT_LOG_FORMAT_ENCODING_H

#include "util/str.h"

enum rdt_encoding {
	RDT_ENCODING_UNDECIDED,
	RDT_ENCODING_NARROW,
	RDT_ENCODING_UTF16_LE,
	RDT_ENCODING_UTF16_BE,
};

/* Set the heaps of the buffers, and leave the rest zero. */
struct rdt_converter {
	enum rdt_encoding encoding;
	bool has_byte; /* half of a code unit has come */
	unsigned char byte;
	int32_t high_surrogate; /* that waits for its partner, or 0 */
	struct rdt_buf narrow;  /* bytes that may yet prove to be a mark, or a line of 8-bit text */
	struct rdt_buf out;
};

/*
 * Takes bytes off `chunk`, and returns them as 8-bit text that lasts until the next call. Nothing
 * is held back past the end of its line.
 */
struct rdt_str rdt_converter_next(struct rdt_converter *converter, struct rdt_str *chunk);
/* What was still held back. */
struct rdt_str rdt_converter_end(struct rdt_converter *converter);

#endif
