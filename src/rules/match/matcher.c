#include "rules/match/matcher.h"

#include "rules/match/prefilter.h"

struct pattern {
	const char *regex;
	struct rdt_str start; /* what an anchored pattern's subject must start with */
	bool prefiltered, anchored;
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
	struct rdt_prefilter *filter;
	struct rdt_ordinary ordinary;
};

struct compiled {
	struct rdt_regex *regex; /* NULL until first needed */
	const uint8_t *first_bytes;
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
	uint32_t *ids; /* the candidates; it and `is_candidate` have room for every id */
	bool *is_candidate;
	size_t count;
};

struct rdt_patterns *rdt_patterns_new(struct rdt_heap *heap)
{
	struct rdt_patterns *patterns = RDT_NEW(heap, struct rdt_patterns);

	patterns->heap = heap;
	patterns->filter = rdt_prefilter_new(heap);
	rdt_ordinary_init(&patterns->ordinary);
	return patterns;
}

uint32_t rdt_patterns_add_known(struct rdt_patterns *patterns, const char *regex, bool searched,
                                struct rdt_str start, const struct rdt_literals *literals)
{
	uint32_t id = (uint32_t)patterns->all.count;
	struct pattern pattern = {
		.regex = regex,
		.start = start,
		.prefiltered = !searched,
		.anchored = *regex == '^',
	};

	if (searched) {
		rdt_vec_push(patterns->heap, &patterns->searched, id);
		if (literals->count)
			pattern.prefiltered = rdt_prefilter_add(patterns->filter, id, literals);
		else
			rdt_vec_push(patterns->heap, &patterns->unfiltered, id);
	}
	rdt_vec_push(patterns->heap, &patterns->all, pattern);
	return id;
}

uint32_t rdt_patterns_add(struct rdt_patterns *patterns, const char *regex, bool searched)
{
	struct rdt_literals literals;
	struct rdt_str start = rdt_literals_extract(regex, &patterns->ordinary, &literals);

	return rdt_patterns_add_known(patterns, regex, searched, start, &literals);
}

void rdt_patterns_seal(struct rdt_patterns *patterns)
{
	rdt_prefilter_seal(patterns->filter, &patterns->ordinary);
}

void rdt_patterns_avoid_vectors(struct rdt_patterns *patterns)
{
	rdt_prefilter_avoid_vectors(patterns->filter);
}

bool rdt_patterns_prefiltered(const struct rdt_patterns *patterns, uint32_t id)
{
	return patterns->all.at[id].prefiltered;
}

struct rdt_matcher *rdt_matcher_new(struct rdt_heap *heap, const struct rdt_patterns *patterns,
                                    bool exhaustive)
{
	struct rdt_matcher *matcher = RDT_NEW(heap, struct rdt_matcher);
	size_t count = patterns->all.count;

	matcher->patterns = patterns;
	matcher->exhaustive = exhaustive;
	matcher->runner = rdt_regex_runner_new(heap);
	matcher->compiled = rdt_alloc(heap, count * sizeof(*matcher->compiled));
	matcher->heap = heap;
	matcher->ids = rdt_alloc(heap, count * sizeof(uint32_t));
	matcher->is_candidate = rdt_alloc(heap, count * sizeof(bool));
	return matcher;
}

/* There are seldom more than a few. */
static void sort_ids(uint32_t *ids, size_t count)
{
	for (size_t i = 1; i < count; i++) {
		uint32_t id = ids[i];
		size_t at = i;

		for (; at && ids[at - 1] > id; at--)
			ids[at] = ids[at - 1];
		ids[at] = id;
	}
}

static void forget_candidates(struct rdt_matcher *matcher)
{
	while (matcher->count)
		matcher->is_candidate[matcher->ids[--matcher->count]] = false;
}

static void add_candidate(struct rdt_matcher *matcher, uint32_t id)
{
	if (!matcher->is_candidate[id])
		matcher->ids[matcher->count++] = id;
	matcher->is_candidate[id] = true;
}

size_t rdt_matcher_candidates(struct rdt_matcher *matcher, struct rdt_str message,
                              const uint32_t **ids)
{
	const struct rdt_patterns *patterns = matcher->patterns;

	if (matcher->exhaustive) {
		*ids = patterns->searched.at;
		return patterns->searched.count;
	}
	forget_candidates(matcher);
	rdt_prefilter_scan(patterns->filter, message, matcher->heap, &matcher->hits);
	rdt_vec_each(hit, &matcher->hits)
		add_candidate(matcher, hit->pattern);
	rdt_vec_each(id, &patterns->unfiltered)
		add_candidate(matcher, *id);
	sort_ids(matcher->ids, matcher->count);
	*ids = matcher->ids;
	return matcher->count;
}

void rdt_matcher_prescan(struct rdt_matcher *matcher, struct rdt_str text)
{
	const struct rdt_patterns *patterns = matcher->patterns;

	matcher->prescanned.ptr = NULL;
	if (matcher->exhaustive || patterns->unfiltered.count ||
	    !rdt_prefilter_is_quick(patterns->filter))
		return;
	rdt_prefilter_scan(patterns->filter, text, matcher->heap, &matcher->prescan);
	matcher->prescanned = text;
	matcher->passed = 0;
}

const char *rdt_matcher_next_hit(const struct rdt_matcher *matcher)
{
	struct rdt_str text = matcher->prescanned;

	if (!text.ptr)
		return NULL;
	return text.ptr + (matcher->passed < matcher->prescan.count
	                           ? matcher->prescan.at[matcher->passed].at
	                           : text.len);
}

size_t rdt_matcher_prescanned(struct rdt_matcher *matcher, struct rdt_str message,
                              const uint32_t **ids)
{
	if (!matcher->prescanned.ptr)
		return rdt_matcher_candidates(matcher, message, ids);
	size_t from = (size_t)(message.ptr - matcher->prescanned.ptr), to = from + message.len;

	forget_candidates(matcher);
	for (; matcher->passed < matcher->prescan.count; matcher->passed++) {
		const struct rdt_literal_hit *hit = &matcher->prescan.at[matcher->passed];

		if (hit->at > to)
			break;
		if (hit->at >= from && hit->at + hit->len <= to)
			add_candidate(matcher, hit->pattern);
	}
	sort_ids(matcher->ids, matcher->count);
	*ids = matcher->ids;
	return matcher->count;
}

__attribute__((noinline)) static bool match_here(struct rdt_matcher *matcher, uint32_t id,
                                                 struct rdt_str subject, bool *gave_up,
                                                 struct rdt_heap *heap, struct rdt_fields *fields)
{
	const struct pattern *pattern = &matcher->patterns->all.at[id];
	struct compiled *compiled = &matcher->compiled[id];

	if (pattern->start.len && memcmp(subject.ptr, pattern->start.ptr, pattern->start.len) != 0)
		return false;
	if (!compiled->regex) {
		compiled->regex = rdt_regex_compile(matcher->runner, pattern->regex);
		compiled->first_bytes = rdt_regex_first_bytes(compiled->regex);
	}
	enum rdt_regex_answer answer = rdt_regex_match(compiled->regex, subject, heap, fields);

	*gave_up |= answer == RDT_REGEX_GAVE_UP;
	return answer == RDT_REGEX_MATCH;
}

/* Most tries end here, on one byte. */
static inline bool may_match(const struct pattern *pattern, const struct compiled *compiled,
                             struct rdt_str subject)
{
	struct rdt_str start = pattern->start;

	if (start.len)
		return subject.len >= start.len &&
		       subject.ptr[start.len - 1] == start.ptr[start.len - 1];
	if (!subject.len || !compiled->regex)
		return true;
	unsigned first = (unsigned char)*subject.ptr;

	return compiled->first_bytes[first / 8] >> first % 8 & 1;
}

bool rdt_matcher_try(struct rdt_matcher *matcher, uint32_t id, struct rdt_subject *subject,
                     struct rdt_heap *heap, struct rdt_fields *fields)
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

bool rdt_matcher_run(struct rdt_matcher *matcher, uint32_t id, struct rdt_str message,
                     struct rdt_heap *heap, struct rdt_fields *fields)
{
	return rdt_matcher_try(matcher, id, &(struct rdt_subject){ .message = message }, heap,
	                       fields);
}
