/*
 * A line that lost its newline has the next one at its end. A crash or `cat` does that to a log,
 * and a prompt or a progress bar does it to whatever shares its terminal.
 */
#ifndef RDT_LOG_PASTE_GLUED_H
#define RDT_LOG_PASTE_GLUED_H

#include "core/meaning.h"
#include "log/format/prefix.h"

/* Where one line ends within a message, and the next begins. */
struct rdt_junction {
	const char *end, *next;
};

/* False for nearly every line, and then neither of the following finds anything. */
bool rdt_may_be_glued(const struct rdt_prefix *prefix);
/* A kernel stamp that can only be the start of another line. */
bool rdt_find_sure_junction(const struct rdt_prefix *prefix, struct rdt_junction *junction);
/* A place where a line may have begun, if the rules know a part and would miss it in the whole. */
bool rdt_find_known_junction(const struct rdt_prefix *prefix, const struct rdt_lookup *lookup,
                             struct rdt_junction *junction);

#endif
