/*
 * In: regular expressions, and then messages.
 * Out: which of them match, with their captures. A literal prefilter picks what PCRE2 tries.
 * Uses: core, util.
 */
#ifndef RDT_RULES_MATCH_MATCHER_H
#define RDT_RULES_MATCH_MATCHER_H

#include "core/line_filter.h"
#include "rules/match/regex.h"
#include "rules/match/tags.h"
#include "util/value.h"
#include "util/vec.h"

/* The expressions. Once sealed they never change, and matchers on any thread may share them. */
struct rdt_patterns;
struct rdt_prefilter;

/* A pattern that the build has studied. */
struct rdt_known_pattern {
	const char *regex;
	const uint8_t *needs;               /* see needs.h */
	const struct rdt_prefilter *filter; /* the build's, or NULL if the pattern is not in it */
	uint32_t key, key_count;            /* in that filter */
};

struct rdt_patterns *rdt_patterns_new(struct rdt_heap *heap);
/*
 * Returns the pattern's id, counted from 0, and keeps `regex`. Compiles nothing. A pattern that
 * is not `searched` is never a candidate, and runs only when asked for by id.
 */
uint32_t rdt_patterns_add(struct rdt_patterns *patterns, const char *regex, bool searched);
uint32_t rdt_patterns_add_known(struct rdt_patterns *patterns,
                                const struct rdt_known_pattern *known, bool searched);
/* Builds a prefilter, unless the build's has every pattern that is searched for. */
void rdt_patterns_seal(struct rdt_patterns *patterns);
/* After sealing. */
const struct rdt_prefilter *rdt_patterns_filter(const struct rdt_patterns *patterns);
/* After sealing: uses the portable scan, whatever the CPU can do. */
void rdt_patterns_avoid_vectors(struct rdt_patterns *patterns);
/* False for a searched pattern that must be looked for separately on every line. */
bool rdt_patterns_prefiltered(const struct rdt_patterns *patterns, uint32_t id);

/* One thread's use of a set of patterns. It compiles each when first needed. */
struct rdt_matcher;

/* With `exhaustive` every searched pattern is a candidate: the prefilter's reference. */
struct rdt_matcher *rdt_matcher_new(struct rdt_heap *heap, const struct rdt_patterns *patterns,
                                    bool exhaustive);
/* The patterns that may match, in rising order, valid until the next such call. */
size_t rdt_matcher_candidates(struct rdt_matcher *matcher, struct rdt_str message,
                              const uint32_t **ids);
/* Searches many zeroed texts in one pass, which is quicker. They must not change. */
void rdt_matcher_prescan(struct rdt_matcher *matcher, struct rdt_str zeroed_texts);
/* The candidates of each of those in turn, or with no prescan of any. Valid until the next call. */
struct rdt_candidates rdt_matcher_prescanned(struct rdt_matcher *matcher, struct rdt_str zeroed);
/* As rdt_matcher_candidates(), from those of the message's zeroed text. */
size_t rdt_matcher_narrow(struct rdt_matcher *matcher, struct rdt_str message,
                          struct rdt_candidates candidates, const uint32_t **ids);
/*
 * On a match, replaces `fields` with the text of each named group that took part; names live as
 * long as the matcher. `^` also matches after each of the message's leading tags: see
 * rdmatriage-rules(5).
 */
bool rdt_matcher_run(struct rdt_matcher *matcher, uint32_t id, struct rdt_str message,
                     struct rdt_heap *heap, struct rdt_fields *fields);

/* A message that several patterns are tried on. Set `message`, and leave the rest zero. */
struct rdt_subject {
	struct rdt_str message;
	size_t tag_lens[RDT_MAX_TAGS], tags_known;
	bool gave_up; /* set, and never cleared, when a pattern runs out of steps or stack on it */
};

/* As rdt_matcher_run(), which cannot tell a pattern that gave up from one that does not match. */
bool rdt_matcher_try(struct rdt_matcher *matcher, uint32_t id, struct rdt_subject *subject,
                     struct rdt_heap *heap, struct rdt_fields *fields);

#endif
