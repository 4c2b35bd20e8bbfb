/* Looks around a position in a text. */
#ifndef RDT_OUTPUT_REDACT_POSITION_H
#define RDT_OUTPUT_REDACT_POSITION_H

#include "util/str.h"

struct rdt_pos {
	const char *start, *at, *end;
};

static inline struct rdt_str rdt_between(const char *from, const char *to)
{
	return (struct rdt_str){ from, (size_t)(to - from) };
}

/* NUL outside the text. */
static inline char rdt_pos_char(struct rdt_pos pos, ptrdiff_t offset)
{
	if (offset < pos.start - pos.at || offset >= pos.end - pos.at)
		return '\0';
	return pos.at[offset];
}

static inline struct rdt_pos rdt_pos_plus(struct rdt_pos pos, size_t bytes)
{
	pos.at += bytes;
	return pos;
}

static inline struct rdt_pos rdt_pos_of(struct rdt_str text)
{
	return (struct rdt_pos){ text.ptr, text.ptr, text.ptr + text.len };
}

/* Whether the text after or before the position is, in any case, one of "lower|case|words". */
bool rdt_pos_before(struct rdt_pos pos, const char *choices);
bool rdt_pos_after(struct rdt_pos pos, const char *choices);
/* The same, with any blanks, quotes, brackets, colons and equals signs between. */
bool rdt_pos_labelled(struct rdt_pos pos, const char *choices);
/* Whether it is in a list that has a blank on both sides of each word. */
bool rdt_is_among(struct rdt_str word, const char *list);

size_t rdt_count_if(struct rdt_str text, bool (*is)(char));
size_t rdt_count_byte(struct rdt_str text, char byte);
/* How many such characters stand in a row, from `offset` bytes on. */
size_t rdt_run_at(struct rdt_pos pos, size_t offset, bool (*is)(char));

#endif
