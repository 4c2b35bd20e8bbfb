#include "rules/match/matcher.h"

#include "rules/match/prefilter.h"
#include "util/cpu.h"
#include "util/zeroed.h"

#define NO_ID UINT32_MAX
/* A long line of figures may hold a literal's zeroed text thousands of times. */
#define MAX_DIGIT_CHECKS 64
#define RECENT_TEXTS 512
/* Guards only slow a pattern that mostly matches. A match adds to its score, a miss takes 1. */
#define SCORE_OF_MATCH 4
#define SCORE_TO_SKIP_GUARDS 128

struct pattern {
	const char *regex;
	const uint8_t *needs;
	uint32_t key;      /* in the prefilter */
	uint32_t same_key; /* the id of the next pattern with that key, or NO_ID */
	uint8_t start_len; /* of the text after `^`, which a subject must start with */
	bool searched, anchored;
};

struct ids {
	uint32_t *at;
	size_t count, room;
};

struct rdt_patterns {
	struct rdt_heap *heap;
	RDT_VEC(struct pattern) all;
	struct ids searched;
	struct ids unfiltered; /* searched, and with no literal: candidates on every line */
	const struct rdt_prefilter *filter;
	bool own_filter; /* the build's lacks a pattern */
	bool vectors;
	uint32_t key_count;
	uint32_t *by_key;              /* the id of the first pattern, or NO_ID */
	struct rdt_ordinary *ordinary; /* made when first needed */
};

/* What one thread knows of a pattern. */
struct compiled {
	struct rdt_regex *regex; /* NULL until first needed */
	const uint8_t *first_bytes;
	const uint8_t *guards; /* likewise */
	uint32_t considered;   /* the number of the last zeroed text in which it had a hit */
	uint8_t score;
	bool awaits_digits; /* it passed the guards there, and its hits so far have digits */
};

/* The candidates of a zeroed text that was asked about lately, if they are few. */
struct remembered {
	uint64_t hash;
	uint32_t count;
	struct rdt_candidate at[14];
};

struct rdt_matcher {
	const struct rdt_patterns *patterns;
	bool exhaustive;
	struct rdt_regex_runner *runner;
	struct compiled *compiled; /* by id */
	struct rdt_heap *heap;
	struct rdt_literal_hits hits;
	struct rdt_str prescanned;
	struct rdt_literal_hits prescan;
	size_t passed; /* hits of the prescan that lie before the last message */
	RDT_VEC(struct rdt_candidate) found;
	uint32_t *ids; /* of those that are left, with room for every id */
	struct rdt_buf scratch;
	struct rdt_str zeroed; /* whose candidates they are */
	uint32_t number;       /* of that zeroed text */
	size_t digit_hits;     /* in it so far */
	bool noted;            /* it is in `triples` */
	struct rdt_triples triples;
	uint64_t seed; /* of the hashes in `recent` */
	struct remembered recent[RECENT_TEXTS];
};

struct rdt_patterns *rdt_patterns_new(struct rdt_heap *heap)
{
	struct rdt_patterns *patterns = RDT_NEW(heap, struct rdt_patterns);

	patterns->heap = heap;
	return patterns;
}

static const struct rdt_ordinary *ordinary_of(struct rdt_patterns *patterns)
{
	if (!patterns->ordinary) {
		patterns->ordinary = RDT_NEW(patterns->heap, struct rdt_ordinary);
		rdt_ordinary_init(patterns->ordinary);
	}
	return patterns->ordinary;
}

uint32_t rdt_patterns_add_known(struct rdt_patterns *patterns,
                                const struct rdt_known_pattern *known, bool searched)
{
	uint32_t id = (uint32_t)patterns->all.count;
	struct pattern pattern = {
		.regex = known->regex,
		.needs = known->needs,
		.key = known->key,
		.start_len = (uint8_t)rdt_needs_start_len(known->needs),
		.searched = searched,
		.anchored = *known->regex == '^',
	};

	if (searched) {
		rdt_vec_push(patterns->heap, &patterns->searched, id);
		if (!*rdt_needs_literals(known->needs))
			rdt_vec_push(patterns->heap, &patterns->unfiltered, id);
		patterns->own_filter |= !known->filter;
		patterns->filter = known->filter;
		patterns->key_count = known->key_count;
	}
	rdt_vec_push(patterns->heap, &patterns->all, pattern);
	return id;
}

uint32_t rdt_patterns_add(struct rdt_patterns *patterns, const char *regex, bool searched)
{
	struct rdt_buf needs = { .heap = patterns->heap };

	rdt_needs_find(regex, ordinary_of(patterns), &needs);
	return rdt_patterns_add_known(
		patterns,
		&(struct rdt_known_pattern){ .regex = regex, .needs = (const uint8_t *)needs.ptr },
		searched);
}

static void build_filter(struct rdt_patterns *patterns)
{
	const uint8_t **needs = rdt_alloc(patterns->heap, patterns->all.count * sizeof(*needs));

	patterns->key_count = (uint32_t)patterns->all.count;
	rdt_vec_each(id, &patterns->searched) {
		patterns->all.at[*id].key = *id;
		needs[*id] = patterns->all.at[*id].needs;
	}
	patterns->filter = rdt_prefilter_build(patterns->heap, needs, patterns->key_count,
	                                       ordinary_of(patterns));
	rdt_free((const void *)needs);
}

void rdt_patterns_seal(struct rdt_patterns *patterns)
{
	if (patterns->own_filter || !patterns->filter)
		build_filter(patterns);
	patterns->by_key = rdt_alloc(patterns->heap, patterns->key_count * sizeof(uint32_t));
	for (size_t key = 0; key < patterns->key_count; key++)
		patterns->by_key[key] = NO_ID;
	rdt_vec_each(id, &patterns->searched) {
		struct pattern *pattern = &patterns->all.at[*id];

		pattern->same_key = patterns->by_key[pattern->key];
		patterns->by_key[pattern->key] = *id;
	}
#ifdef RDT_AVX2
	patterns->vectors = rdt_cpu_has_avx2();
#endif
}

const struct rdt_prefilter *rdt_patterns_filter(const struct rdt_patterns *patterns)
{
	return patterns->filter;
}

void rdt_patterns_avoid_vectors(struct rdt_patterns *patterns)
{
	patterns->vectors = false;
}

bool rdt_patterns_prefiltered(const struct rdt_patterns *patterns, uint32_t id)
{
	const uint8_t *at = rdt_needs_literals(patterns->all.at[id].needs);
	size_t count = *at++, hashed = 0;

	while (hashed < count && rdt_needs_take(&at).len >= RDT_LONG_LITERAL_BYTES)
		hashed++;
	return !patterns->all.at[id].searched || (count && hashed == count);
}

struct rdt_matcher *rdt_matcher_new(struct rdt_heap *heap, const struct rdt_patterns *patterns,
                                    bool exhaustive)
{
	struct rdt_matcher *matcher = RDT_NEW(heap, struct rdt_matcher);
	size_t count = patterns->all.count;

	matcher->patterns = patterns;
	matcher->exhaustive = exhaustive;
	matcher->seed = rdt_secret_seed(0);
	matcher->runner = rdt_regex_runner_new(heap);
	matcher->compiled = rdt_alloc(heap, count * sizeof(*matcher->compiled));
	matcher->heap = matcher->scratch.heap = heap;
	matcher->ids = rdt_alloc(heap, count * sizeof(uint32_t));
	return matcher;
}

/* There are seldom more than a few. */
static void add_in_order(struct rdt_matcher *matcher, struct rdt_candidate candidate)
{
	size_t at = matcher->found.count;

	rdt_vec_push(matcher->heap, &matcher->found, candidate);
	for (; at && matcher->found.at[at - 1].id > candidate.id; at--)
		matcher->found.at[at] = matcher->found.at[at - 1];
	matcher->found.at[at] = candidate;
}

static void begin_text(struct rdt_matcher *matcher, struct rdt_str zeroed)
{
	if (matcher->number == UINT32_MAX) {
		for (size_t id = 0; id < matcher->patterns->all.count; id++)
			matcher->compiled[id].considered = 0;
		matcher->number = 0;
	}
	matcher->number++;
	matcher->zeroed = zeroed;
	matcher->noted = false;
	matcher->digit_hits = 0;
	matcher->found.count = 0;
}

static void compile(struct rdt_matcher *matcher, uint32_t id)
{
	struct compiled *compiled = &matcher->compiled[id];

	compiled->regex = rdt_regex_compile(matcher->runner, matcher->patterns->all.at[id].regex);
	compiled->first_bytes = rdt_regex_first_bytes(compiled->regex);
}

static bool passes_guards(struct rdt_matcher *matcher, uint32_t id)
{
	struct compiled *compiled = &matcher->compiled[id];

	if (!compiled->guards)
		compiled->guards = rdt_needs_guards(matcher->patterns->all.at[id].needs);
	if (!*compiled->guards || compiled->score >= SCORE_TO_SKIP_GUARDS)
		return true;
	if (!matcher->noted)
		rdt_triples_note(&matcher->triples, matcher->zeroed);
	matcher->noted = true;
	return rdt_guards_pass(compiled->guards, &matcher->triples);
}

/* The hit is at `at` in the zeroed text. */
static void add_candidates(struct rdt_matcher *matcher, const struct rdt_literal_hit *hit,
                           size_t at)
{
	const struct rdt_patterns *patterns = matcher->patterns;
	/* A short literal is found once at most, and a later one may have the right digits. */
	bool checks_digits = hit->len >= RDT_LONG_LITERAL_BYTES && at <= UINT16_MAX &&
	                     memchr(matcher->zeroed.ptr + at, '0', hit->len) &&
	                     matcher->digit_hits++ < MAX_DIGIT_CHECKS;

	for (uint32_t i = 1; i <= hit->keys[0]; i++) {
		for (uint32_t id = patterns->by_key[hit->keys[i]]; id != NO_ID;
		     id = patterns->all.at[id].same_key) {
			struct compiled *compiled = &matcher->compiled[id];
			bool is_added = compiled->considered == matcher->number
			                        ? compiled->awaits_digits
			                        : passes_guards(matcher, id);

			if (is_added)
				add_in_order(matcher,
				             (struct rdt_candidate){
						     id, (uint16_t)at,
						     (uint16_t)(checks_digits ? hit->len : 0) });
			compiled->considered = matcher->number;
			compiled->awaits_digits = is_added && checks_digits;
		}
	}
}

static struct rdt_candidates found(const struct rdt_matcher *matcher)
{
	return (struct rdt_candidates){ matcher->found.at, (uint32_t)matcher->found.count, false };
}

static struct rdt_candidates scan(struct rdt_matcher *matcher, struct rdt_str zeroed)
{
	const struct rdt_patterns *patterns = matcher->patterns;

	begin_text(matcher, zeroed);
	rdt_prefilter_scan(patterns->filter, patterns->vectors, zeroed, matcher->heap,
	                   &matcher->hits);
	rdt_vec_each(hit, &matcher->hits)
		add_candidates(matcher, hit, hit->at);
	rdt_vec_each(id, &patterns->unfiltered)
		if (passes_guards(matcher, *id))
			add_in_order(matcher, (struct rdt_candidate){ .id = *id });
	return found(matcher);
}

static struct rdt_candidates scan_or_recall(struct rdt_matcher *matcher, struct rdt_str zeroed)
{
	uint64_t hash = rdt_quick_hash(matcher->seed, zeroed);
	struct remembered *known = &matcher->recent[hash % RECENT_TEXTS];

	if (known->hash == hash)
		return (struct rdt_candidates){ known->at, known->count, false };
	struct rdt_candidates candidates = scan(matcher, zeroed);

	if (candidates.count <= RDT_COUNT(known->at)) {
		known->hash = hash;
		for (known->count = 0; known->count < candidates.count; known->count++)
			known->at[known->count] = candidates.at[known->count];
	}
	return candidates;
}

size_t rdt_matcher_narrow(struct rdt_matcher *matcher, struct rdt_str message,
                          struct rdt_candidates candidates, const uint32_t **ids)
{
	size_t count = 0;

	for (size_t i = 0; i < candidates.count; i++) {
		struct rdt_candidate each = candidates.at[i];

		if (each.at + each.len <= message.len &&
		    (!count || matcher->ids[count - 1] != each.id) &&
		    (!each.len ||
		     rdt_needs_has_literal(matcher->patterns->all.at[each.id].needs,
		                           (struct rdt_str){ message.ptr + each.at, each.len })))
			matcher->ids[count++] = each.id;
	}
	*ids = matcher->ids;
	return count;
}

static struct rdt_str zero_digits(struct rdt_matcher *matcher, struct rdt_str message)
{
	return rdt_zero_digits(message, rdt_buf_reserve(&matcher->scratch, message.len));
}

size_t rdt_matcher_candidates(struct rdt_matcher *matcher, struct rdt_str message,
                              const uint32_t **ids)
{
	if (matcher->exhaustive) {
		*ids = matcher->patterns->searched.at;
		return matcher->patterns->searched.count;
	}
	return rdt_matcher_narrow(matcher, message,
	                          scan_or_recall(matcher, zero_digits(matcher, message)), ids);
}

void rdt_matcher_prescan(struct rdt_matcher *matcher, struct rdt_str zeroed_texts)
{
	const struct rdt_patterns *patterns = matcher->patterns;

	matcher->prescanned.ptr = NULL;
	if (patterns->unfiltered.count || !rdt_prefilter_is_quick(patterns->filter))
		return;
	rdt_prefilter_scan(patterns->filter, patterns->vectors, zeroed_texts, matcher->heap,
	                   &matcher->prescan);
	matcher->prescanned = zeroed_texts;
	matcher->passed = 0;
}

struct rdt_candidates rdt_matcher_prescanned(struct rdt_matcher *matcher, struct rdt_str zeroed)
{
	if (!matcher->prescanned.ptr)
		return scan(matcher, zeroed);
	size_t from = (size_t)(zeroed.ptr - matcher->prescanned.ptr), to = from + zeroed.len;

	begin_text(matcher, zeroed);
	for (; matcher->passed < matcher->prescan.count; matcher->passed++) {
		const struct rdt_literal_hit *hit = &matcher->prescan.at[matcher->passed];

		if (hit->at > to)
			break;
		if (hit->at >= from && hit->at + hit->len <= to)
			add_candidates(matcher, hit, hit->at - from);
	}
	return found(matcher);
}

__attribute__((noinline)) static bool match_here(struct rdt_matcher *matcher, uint32_t id,
                                                 struct rdt_str subject, bool *gave_up,
                                                 struct rdt_heap *heap, struct rdt_fields *fields)
{
	const struct pattern *pattern = &matcher->patterns->all.at[id];
	struct compiled *compiled = &matcher->compiled[id];

	if (pattern->start_len && memcmp(subject.ptr, pattern->regex + 1, pattern->start_len) != 0)
		return false;
	if (!compiled->regex)
		compile(matcher, id);
	enum rdt_regex_answer answer = rdt_regex_match(compiled->regex, subject, heap, fields);

	*gave_up |= answer == RDT_REGEX_GAVE_UP;
	return answer == RDT_REGEX_MATCH;
}

/* Most tries end here, on one byte. */
static inline bool may_match(const struct pattern *pattern, const struct compiled *compiled,
                             struct rdt_str subject)
{
	struct rdt_str start = { pattern->regex + 1, pattern->start_len };

	if (start.len)
		return subject.len >= start.len &&
		       subject.ptr[start.len - 1] == start.ptr[start.len - 1];
	if (!subject.len || !compiled->regex)
		return true;
	unsigned first = (unsigned char)*subject.ptr;

	return compiled->first_bytes[first / 8] >> first % 8 & 1;
}

static inline bool match_after_tags(struct rdt_matcher *matcher, uint32_t id,
                                    struct rdt_subject *subject, struct rdt_heap *heap,
                                    struct rdt_fields *fields)
{
	const struct pattern *pattern = &matcher->patterns->all.at[id];
	struct rdt_str message = subject->message.len ? subject->message : RDT_STR("");

	for (size_t i = 0;; i++) {
		if (may_match(pattern, &matcher->compiled[id], message) &&
		    match_here(matcher, id, message, &subject->gave_up, heap, fields))
			return true;
		if (i == RDT_MAX_TAGS || !pattern->anchored)
			return false;
		if (i == subject->tags_known)
			subject->tag_lens[subject->tags_known++] = rdt_tag_len(message);
		if (!subject->tag_lens[i])
			return false;
		message = rdt_str_skip(message, subject->tag_lens[i]);
	}
}

/* Whether a pattern gives up must not depend on whether its guards were tried. */
__attribute__((noinline)) static bool could_match(struct rdt_matcher *matcher, uint32_t id,
                                                  struct rdt_str message)
{
	struct rdt_triples triples = { 0 };

	rdt_triples_note(&triples, zero_digits(matcher, message));
	return rdt_guards_pass(rdt_needs_guards(matcher->patterns->all.at[id].needs), &triples);
}

bool rdt_matcher_try(struct rdt_matcher *matcher, uint32_t id, struct rdt_subject *subject,
                     struct rdt_heap *heap, struct rdt_fields *fields)
{
	bool gave_up = subject->gave_up;
	bool matched = match_after_tags(matcher, id, subject, heap, fields);
	uint8_t *score = &matcher->compiled[id].score;

	if (matched && *score <= UINT8_MAX - SCORE_OF_MATCH)
		*score += SCORE_OF_MATCH;
	else if (!matched && *score)
		--*score;
	if (subject->gave_up && !gave_up)
		subject->gave_up = could_match(matcher, id, subject->message);
	return matched;
}

bool rdt_matcher_run(struct rdt_matcher *matcher, uint32_t id, struct rdt_str message,
                     struct rdt_heap *heap, struct rdt_fields *fields)
{
	return rdt_matcher_try(matcher, id, &(struct rdt_subject){ .message = message }, heap,
	                       fields);
}
