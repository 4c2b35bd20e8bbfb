/* Lets the threads that read a log ask the rules which of its lines matter. */
#ifndef RDT_CORE_LINE_FILTER_H
#define RDT_CORE_LINE_FILTER_H

#include "util/str.h"

/* Where the empty hints of a line point, if no rule or event matches any part of it. */
extern const char rdt_no_literal[];

/*
 * All the hints of a line that at most a pattern for ordinary lines matches. Those were not tried,
 * as they tell only that a file is a log.
 */
extern const uint64_t rdt_ordinary_hint;

static inline bool rdt_hints_are_ordinary(struct rdt_str hints)
{
	return hints.len == sizeof(rdt_ordinary_hint) &&
	       !memcmp(hints.ptr, &rdt_ordinary_hint, sizeof(rdt_ordinary_hint));
}

/* A pattern that may match a message, if the digits in `len` bytes at `at` are its literal's. */
struct rdt_candidate {
	uint32_t id;
	uint16_t at, len;
};

/* Those of one zeroed text. */
struct rdt_candidates {
	const struct rdt_candidate *at;
	uint32_t count;
	bool are_ordinary; /* each such line gets rdt_ordinary_hint, and `at` is not needed */
};

/* What became of a message's candidates. */
enum rdt_tried {
	RDT_NONE_TRIED,  /* it has none, or its digits rule them out */
	RDT_NONE_MISSED, /* no part of it can be a known message that the whole is not */
	RDT_SOME_MISSED, /* such a part may follow a lead, or be glued to another line */
};

/* Looks at messages ahead of their records. */
struct rdt_line_filter {
	void *self;
	/* What one thread needs, on its own heap; for the reader's thread that is NULL. */
	void *(*open)(void *self, struct rdt_heap *heap);
	/* Searches the zeroed texts (util/zeroed.h) of many messages in one pass. */
	void (*prescan)(void *state, struct rdt_str zeroed_texts);
	/* Of each of those in turn, for every message with it. Valid until the next call. */
	struct rdt_candidates (*candidates)(void *state, struct rdt_str zeroed);
	/* Adds the record's `hints`, as whole 8-byte words: none if no pattern matches. */
	enum rdt_tried (*look)(void *state, struct rdt_str message,
	                       struct rdt_candidates candidates, struct rdt_buf *hints);
};

#endif
