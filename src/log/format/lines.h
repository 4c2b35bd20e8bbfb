/* Splits bytes into lines. What comes out does not depend on how the bytes were chunked. */
#ifndef RDT_LOG_FORMAT_LINES_H
#define RDT_LOG_FORMAT_LINES_H

#include "util/cursor.h"

#include <endian.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define RDT_MAX_LINE_BYTES 65536

/* Borrowed for the length of a call, and without its line end. */
struct rdt_raw_line {
	struct rdt_str text;
	uint64_t number;
	bool odd;      /* may hold a byte that rdt_find_odd() stops at */
	bool cut;      /* to RDT_MAX_LINE_BYTES */
	bool in_chunk; /* the text lasts as long as the chunk that was fed */
	bool is_value; /* the answer to rdt_lines_expect_value(), byte for byte */
};

struct rdt_line_sink {
	void *self;
	void (*line)(void *self, const struct rdt_raw_line *line);
	/* A run of NULs stands where text was lost. */
	void (*hole)(void *self, uint64_t line);
};

/* Set `held.heap` and `sink`, and leave the rest zero. */
struct rdt_lines {
	struct rdt_line_sink sink;
	uint64_t ended;      /* lines so far */
	struct rdt_buf held; /* the start of a line whose end has not come yet */
	bool held_cut;
	bool begun;         /* a piece of the current line has been sent */
	bool seen_lf;       /* from then on a bare CR parts messages, but is no new line */
	bool unsettled;     /* the next byte is not simply the start of a line */
	uint64_t crs, nuls; /* the runs that the bytes so far end in */
	enum {
		RDT_VALUE_NONE,
		RDT_VALUE_LENGTH,
		RDT_VALUE_BYTES
	} value;
	uint64_t value_left;
};

/* With the first byte lowest. */
static inline uint64_t rdt_word_at(const char *at)
{
	uint64_t word;

	memcpy(&word, at, sizeof(word));
	return le64toh(word);
}

/* What follows a line's indentation and its `> ` marks. */
static inline struct rdt_str rdt_skip_margin(struct rdt_str text)
{
	while (text.len && (rdt_is_blank(*text.ptr) || *text.ptr == '>'))
		text = rdt_str_skip(text, 1);
	return text;
}

static inline size_t rdt_count_byte(struct rdt_str text, char byte)
{
	size_t count = 0;

	for (const char *at; text.len && (at = memchr(text.ptr, byte, text.len)); count++)
		text = rdt_str_skip(text, (size_t)(at + 1 - text.ptr));
	return count;
}

/* Where the next line begins, or else `end`. */
static inline const char *rdt_after_newline(const char *at, const char *end)
{
	const char *newline = memchr(at, '\n', (size_t)(end - at));

	return newline ? newline + 1 : end;
}

/* The first control byte, backslash or byte over 127, or else `end`. Every byte comes by here. */
static inline const char *rdt_find_odd(const char *at, const char *end)
{
#ifdef __SSE2__
	for (; end - at >= 16; at += 16) {
		__m128i bytes = _mm_loadu_si128((const void *)at);
		/* The comparison is signed, so bytes over 127 are below the blank too. */
		int odd =
			_mm_movemask_epi8(_mm_or_si128(_mm_cmplt_epi8(bytes, _mm_set1_epi8(' ')),
		                                       _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\'))));

		if (odd)
			return at + __builtin_ctz((unsigned)odd);
	}
#endif
	for (const uint64_t each = 0x0101010101010101U; end - at >= 8; at += 8) {
		uint64_t word = rdt_word_at(at);

		if ((word | (word - each * ' ') | ((word ^ each * '\\') - each)) & each * 0x80)
			break;
	}
	while (at < end && (signed char)*at >= ' ' && *at != '\\')
		at++;
	return at;
}

/*
 * Takes the next line off `chunk` if it is a whole and ordinary one, as nearly all are. Otherwise
 * call rdt_lines_step().
 */
static inline bool rdt_lines_next_plain(struct rdt_lines *lines, struct rdt_str *chunk,
                                        struct rdt_str *text)
{
	if (lines->unsettled || !lines->seen_lf)
		return false;
	size_t len = (size_t)(rdt_find_odd(chunk->ptr, chunk->ptr + chunk->len) - chunk->ptr);

	if (len == chunk->len || chunk->ptr[len] != '\n' || len > RDT_MAX_LINE_BYTES)
		return false;
	*text = (struct rdt_str){ chunk->ptr, len };
	*chunk = rdt_str_skip(*chunk, len + 1);
	lines->ended++;
	return true;
}

/* Takes some bytes off `chunk`, which is not empty, and sends what they complete to the sink. */
void rdt_lines_step(struct rdt_lines *lines, struct rdt_str *chunk);
/*
 * Called while a line is handled: a 64-bit little-endian length and that many bytes may follow it,
 * as in the journal's export format. If they do, they are sent as one value.
 */
void rdt_lines_expect_value(struct rdt_lines *lines);
void rdt_lines_end(struct rdt_lines *lines);

#endif
