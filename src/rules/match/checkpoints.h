/*
 * Backtracking is slow when it reaches one place of a regex at one byte of the subject again and
 * again, though what failed from there once must fail each time. So for a long subject the regex
 * gets checkpoints, as PCRE2 callouts, and each lets a match pass once at each byte. That gives the
 * same match in linear time.
 */
#ifndef RDT_RULES_MATCH_CHECKPOINTS_H
#define RDT_RULES_MATCH_CHECKPOINTS_H

#include "util/str.h"

/* As many as PCRE2 has callout numbers. Checkpoint 0 is only counted, and may be passed often. */
#define RDT_MAX_CHECKPOINTS 256

struct rdt_checkpoints {
	const char *regex; /* with the callouts */
	size_t count;
	/*
	 * Not 0 for a checkpoint that ends a lookahead or an atomic group: the first one inside.
	 * A path that gets this far has not failed, so the visits to those are to be forgotten.
	 */
	uint8_t first_inside[RDT_MAX_CHECKPOINTS];
};

/* `regex` is valid. NULL if it is not understood, as with a back reference or recursion. */
const struct rdt_checkpoints *rdt_checkpoints_insert(struct rdt_heap *heap, const char *regex);

#endif
