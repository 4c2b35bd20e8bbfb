/*
 * Shows without peeling that what follows a line's prefixes is plain: a message alone, with no more
 * prefixes, no notice, and no second line glued to it. It is given the zeroed text, and its answer
 * holds whatever the digits are.
 */
#ifndef RDT_LOG_FAST_PLAIN_H
#define RDT_LOG_FAST_PLAIN_H

#include "log/format/framing.h"
#include "log/format/peeled.h"

/* How many bytes after the text are overwritten. */
#define RDT_PLAIN_REACH_BYTES 96

/* A hash, never 0, of all that the answer depends on in the prefixes. */
uint64_t rdt_plain_context(const struct rdt_prefix *prefix);
/* The message without the blanks round it, or NULL if in doubt. `text[len]` is the newline. */
struct rdt_str rdt_plain_message(const struct rdt_prefix *prefix,
                                 const struct rdt_framing_starts *forms, char *text, size_t len);

#endif
