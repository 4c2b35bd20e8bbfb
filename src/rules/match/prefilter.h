/* Finds which of thousands of literals a message holds, in one pass over it. */
#ifndef RDT_RULES_MATCH_PREFILTER_H
#define RDT_RULES_MATCH_PREFILTER_H

#include "rules/match/literals.h"

/* A literal of that pattern, and where it is in the text. */
struct rdt_literal_hit {
	uint32_t at, len;
	uint32_t pattern;
};

struct rdt_literal_hits {
	struct rdt_literal_hit *at;
	size_t count, room;
};

struct rdt_prefilter;

struct rdt_prefilter *rdt_prefilter_new(struct rdt_heap *heap);
/* Returns whether every literal is long enough to be hashed; the others cost a search each. */
bool rdt_prefilter_add(struct rdt_prefilter *filter, uint32_t id, const struct rdt_literals *set);
void rdt_prefilter_seal(struct rdt_prefilter *filter, const struct rdt_ordinary *ordinary);
/* After sealing: uses the portable scan, whatever the CPU can do. */
void rdt_prefilter_avoid_vectors(struct rdt_prefilter *filter);
/* Whether every literal is long enough to be hashed. */
bool rdt_prefilter_is_quick(const struct rdt_prefilter *filter);
/*
 * Replaces `hits`, which grow on `heap`. Those of a line come before those of the next. A
 * literal that is too short to be hashed is found once at most, and last.
 */
void rdt_prefilter_scan(const struct rdt_prefilter *filter, struct rdt_str text,
                        struct rdt_heap *heap, struct rdt_literal_hits *hits);

#endif
