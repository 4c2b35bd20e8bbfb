#include "fixes/fixes.h"

#include "fixes/catalogue.h"
#include "fixes/compare.h"

#define MAX_FIXES 5
/* One whose score is this far below the best one's is another bug in the same code. */
#define MAX_SCORE_GAP 4.0
/* Bugs seldom last for this many mainline releases, which take about three years. */
#define FAR_RELEASES 16
/* A quote is compared only if it has the last words of a message, or one of the top frames. */
#define KEY_WORDS 3
#define KEY_FRAMES 2

struct search {
	struct rdt_heap *heap; /* of the answers */
	struct rdt_catalogue catalogue;
	struct rdt_comparer comparer;
	/* By function, or by words in a row: the queries that are worth comparing with a quote. */
	struct rdt_map by_key;
};

/* A query, and the entries that share a key with it. */
struct lookup {
	struct rdt_symptom symptom;
	RDT_VEC(const struct rdt_fix_entry *) candidates;
};

struct lookups {
	struct lookup **at;
	size_t count, room;
};

struct match {
	const struct rdt_fix_entry *entry;
	struct rdt_agreement agreement;
	struct rdt_fix_range range;
	struct rdt_fix_verdict verdict;
};

struct matches {
	struct match *at;
	size_t count, room;
};

static void add_key(struct search *search, struct rdt_str key, struct lookup *lookup)
{
	struct lookups *lookups = rdt_map_get(&search->by_key, key);

	if (!lookups) {
		lookups = RDT_NEW(search->by_key.heap, struct lookups);
		rdt_map_put(&search->by_key, key, lookups);
	}
	if (!lookups->count || lookups->at[lookups->count - 1] != lookup)
		rdt_vec_push(search->by_key.heap, lookups, lookup);
}

/* The last KEY_WORDS, or all if there are fewer. */
static struct rdt_str last_words(struct rdt_str words)
{
	size_t start = words.len, blanks = 0;

	while (start && (words.ptr[start - 1] != ' ' || ++blanks <= KEY_WORDS))
		start--;
	return rdt_str_skip(words, start);
}

static void add_keys(struct search *search, struct lookup *lookup)
{
	const struct rdt_symptom *symptom = &lookup->symptom;

	for (size_t i = 0; i < KEY_FRAMES && i < symptom->calls.count; i++)
		add_key(search, symptom->calls.at[i].function, lookup);
	if (symptom->calls.work.len)
		add_key(search, symptom->calls.work, lookup);
	for (size_t i = 0; i < RDT_TELLING_MESSAGES && i < symptom->messages.count; i++)
		add_key(search, last_words(symptom->messages.at[i].words), lookup);
}

static void add_candidate(struct search *search, struct rdt_str key,
                          const struct rdt_fix_entry *entry)
{
	const struct lookups *lookups = rdt_map_get(&search->by_key, key);

	for (size_t i = 0; lookups && i < lookups->count; i++) {
		struct lookup *lookup = lookups->at[i];
		size_t count = lookup->candidates.count;

		if (!count || lookup->candidates.at[count - 1] != entry)
			rdt_vec_push(search->by_key.heap, &lookup->candidates, entry);
	}
}

static void add_candidates(struct search *search, const struct rdt_fix_entry *entry)
{
	struct rdt_str rest = rdt_str_of(entry->quote.stacks), line, word;

	while (rdt_next_line(&rest, &line))
		while (rdt_str_next_word(&line, &word))
			add_candidate(search, rdt_quoted_function(word), entry);
	for (rest = rdt_str_of(entry->quote.words); rdt_next_line(&rest, &line);)
		for (size_t i = 0; i < line.len; i++)
			if (line.ptr[i] == ' ')
				add_candidate(search,
				              last_words((struct rdt_str){ line.ptr, i + 1 }),
				              entry);
}

/* A backport or a patch of a fix that has matched already only adds its releases. */
static void add_match(struct search *search, struct rdt_heap *heap, struct matches *matches,
                      struct match match, const struct rdt_kernel *kernel)
{
	rdt_vec_each(other, matches) {
		if (!rdt_is_same_fix(other->entry, match.entry))
			continue;
		if (!rdt_catalogue_add_range(heap, &search->catalogue, match.entry, kernel,
		                             &other->range))
			return;
		if (match.agreement.score > other->agreement.score)
			other->agreement = match.agreement;
		if (*other->entry->patch && (!*match.entry->patch || !*other->entry->commit))
			other->entry = match.entry;
		return;
	}
	if (rdt_catalogue_add_range(heap, &search->catalogue, match.entry, kernel, &match.range))
		rdt_vec_push(heap, matches, match);
}

/* How far the log's kernel is from the one in the quote, or else from the fix; 0 if unknown. */
static unsigned distance_of(const struct match *match, const struct rdt_kernel *kernel)
{
	struct rdt_str quoted = rdt_str_of(match->entry->quote.kernel);
	const struct rdt_releases *fixed = &match->range.fixed;
	struct rdt_release release;

	if (kernel->origin == RDT_KERNEL_UNSEEN || match->range.of_driver)
		return 0;
	if (rdt_take_release(&quoted, &release))
		return rdt_release_distance(&kernel->release, &release);
	return fixed->count ? rdt_release_distance(&kernel->release, &fixed->at[fixed->count - 1])
	                    : 0;
}

/* Two bugs can share their frames, so the versions count too. False if they rule the match out. */
static bool weigh_versions(struct rdt_heap *heap, struct match *match,
                           const struct rdt_kernel *kernel)
{
	unsigned distance = distance_of(match, kernel);

	match->verdict = rdt_judge_fix(heap, kernel, &match->range);

	bool is_missing = match->verdict.status == RDT_FIX_MISSING;
	bool is_unlikely = match->verdict.status == RDT_FIX_PRESENT || match->verdict.lacks_bug;
	bool is_far = distance >= FAR_RELEASES && !(is_missing && match->range.knows_bug);
	double distance_cost = (double)RDT_MIN(distance, FAR_RELEASES) / FAR_RELEASES;

	match->agreement.score += is_missing - 2 * is_unlikely - distance_cost;
	return !(match->agreement.is_weak && is_far);
}

static int compare_matches(const void *a, const void *b)
{
	const struct match *x = a, *y = b;
	int order = RDT_ORDER(y->agreement.score, x->agreement.score);

	if (!order)
		order = strcmp(x->entry->subject, y->entry->subject);
	return order ? order : strcmp(x->entry->commit, y->entry->commit);
}

static struct rdt_fix describe(struct rdt_heap *heap, const struct match *match)
{
	const struct rdt_fix_entry *entry = match->entry;
	struct rdt_fix fix = {
		.commit = *entry->commit ? rdt_text_copy(heap, entry->commit) : NULL,
		.patch = *entry->patch ? rdt_text_copy(heap, entry->patch) : NULL,
		.subject = rdt_text_copy(heap, entry->subject),
		.status = match->verdict.status,
		.why = rdt_format(heap, "%s %s", match->agreement.why, match->verdict.why),
	};

	rdt_vec_each(release, &match->range.fixed)
		rdt_vec_push(heap, &fix.fixed_in, rdt_text_copy(heap, release->name));
	return fix;
}

static bool is_fix(const struct search *search, const struct rdt_fix_entry *entry)
{
	return *entry->culprits || !rdt_names_match(&search->comparer.reading->knowledge.rewordings,
	                                            rdt_str_of(entry->subject));
}

static void answer(struct search *search, const struct lookup *lookup, struct rdt_fix_query *query)
{
	struct rdt_heap *heap = rdt_heap_child(search->by_key.heap);
	struct matches matches = { 0 }, ranked = { 0 };

	rdt_vec_each(entry, &lookup->candidates) {
		struct match match = { .entry = *entry,
			               .agreement = rdt_compare_quote(&search->comparer, heap,
			                                              &lookup->symptom,
			                                              &(*entry)->quote) };

		/* A commit that rewords a message quotes it too. */
		if (match.agreement.is_of_message && match.agreement.is_weak &&
		    !is_fix(search, *entry))
			continue;
		if (match.agreement.score > 0)
			add_match(search, heap, &matches, match, query->kernel);
	}
	rdt_vec_each(match, &matches)
		if (weigh_versions(heap, match, query->kernel))
			rdt_vec_push(heap, &ranked, *match);
	rdt_vec_sort(&ranked, compare_matches);
	rdt_vec_each(match, &ranked)
		if (query->fixes.count < MAX_FIXES &&
		    match->agreement.score + MAX_SCORE_GAP >= ranked.at[0].agreement.score)
			rdt_vec_push(search->heap, &query->fixes, describe(search->heap, match));
	rdt_heap_free(heap);
}

void rdt_search_fixes(struct rdt_heap *heap, const struct rdt_fix_reading *reading,
                      const struct rdt_names *paths, struct rdt_fix_queries *queries)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct search search = { .heap = heap,
		                 .catalogue = rdt_catalogue_open(scratch, reading, paths),
		                 .comparer = { .reading = reading, .functions.heap = scratch },
		                 .by_key.heap = scratch };
	struct lookup *lookups = rdt_alloc(scratch, (queries->count + 1) * sizeof(*lookups));
	struct rdt_buf log_words = { .heap = scratch };

	for (size_t i = 0; i < queries->count; i++) {
		lookups[i].symptom = rdt_read_symptom(&search.comparer, scratch, &queries->at[i]);
		add_keys(&search, &lookups[i]);
		rdt_vec_each(message, &lookups[i].symptom.messages)
			rdt_buf_printf(&log_words, "%.*s\n", RDT_STR_ARG(message->words));
	}
	search.comparer.log_words = rdt_buf_str(&log_words);
	rdt_vec_each(index, &search.catalogue.indexes)
		for (size_t i = 0; search.by_key.count && i < index->entries.count; i++)
			add_candidates(&search, &index->entries.at[i]);
	for (size_t i = 0; i < queries->count; i++)
		answer(&search, &lookups[i], &queries->at[i]);
	rdt_heap_free(scratch);
}
