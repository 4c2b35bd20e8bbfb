/* Tells UTF-16 from 8-bit text by how a source starts, and turns it into UTF-8. */
#ifndef RDT_LOG_FORMAT_ENCODING_H
#define RDT_LOG_FORMAT_ENCODING_H

#include "util/str.h"

#define RDT_SNIFF_BYTES 256

enum rdt_encoding {
	RDT_ENCODING_UNDECIDED,
	RDT_ENCODING_NARROW,
	RDT_ENCODING_UTF16_LE,
	RDT_ENCODING_UTF16_BE,
};

/* Set `out.heap`, and leave the rest zero. */
struct rdt_decoder {
	enum rdt_encoding encoding;
	char head[RDT_SNIFF_BYTES];
	size_t head_len;
	bool head_has_nul;
	bool has_byte; /* half of a code unit has come */
	unsigned char byte;
	uint32_t high_surrogate; /* that waits for its partner, or 0 */
	struct rdt_buf narrow;   /* printable bytes in a row, which may be a line of 8-bit text */
	struct rdt_buf out;
};

/*
 * Takes bytes off `chunk`, and returns them as 8-bit text that lasts until the next call. Nothing
 * is held back past the end of its line.
 */
struct rdt_str rdt_decoder_next(struct rdt_decoder *decoder, struct rdt_str *chunk);
/* What was still held back. */
struct rdt_str rdt_decoder_end(struct rdt_decoder *decoder);

#endif
