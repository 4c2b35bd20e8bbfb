/* Checks lines that were rejoined by their looks against what the rules make of them. */
#ifndef RDT_LOG_PASTE_JOINED_H
#define RDT_LOG_PASTE_JOINED_H

#include "core/meaning.h"

/* One line of the file within the joined text. */
struct rdt_joined_line {
	size_t at, len;
	uint64_t number;
};

/*
 * `lines` are those that were added to the first line of `text`. Returns how many of them to keep
 * there, so that no known message is lost: the rest are lines of their own.
 */
size_t rdt_joined_lines_to_keep(const struct rdt_lookup *lookup, struct rdt_str text,
                                const struct rdt_joined_line *lines, size_t count);

#endif
