/* Finds the literals in a text, with vectors or without. */
#include "rules/match/prefilter_table.h"

#include "util/cpu.h"
#include "util/prefetch.h"

/* Where a scan puts its hits. */
struct output {
	struct rdt_heap *heap;
	struct rdt_literal_hits *hits;
};

/* Padded with NULs where the text ends. */
static inline uint32_t second_gram(struct rdt_str text, size_t at)
{
	char gram[RDT_GRAM_BYTES] = { 0 };

	if (at + PAIR_BYTES <= text.len)
		return rdt_gram_at(text.ptr + at + RDT_GRAM_BYTES);
	for (size_t i = at + RDT_GRAM_BYTES; i < text.len; i++)
		gram[i - at - RDT_GRAM_BYTES] = text.ptr[i];
	return rdt_gram_at(gram);
}

static inline void add_hit(const struct output *output, const struct needle *needle, size_t at)
{
	rdt_vec_push(output->heap, output->hits,
	             (struct rdt_literal_hit){ (uint32_t)at, needle->len, needle->pattern });
}

__attribute__((noinline)) static void confirm(const struct rdt_prefilter *filter,
                                              const struct entry *entry, const char *text,
                                              size_t at, const struct output *output)
{
	const struct needle *needles = filter->hashed.at;

	if (entry->len > PAIR_BYTES &&
	    memcmp(text + at, filter->text.ptr + needles[entry->needle].start, entry->len) != 0)
		return;
	for (uint32_t each = entry->needle + 1; each; each = needles[each - 1].duplicate)
		add_hit(output, &needles[each - 1], at);
}

/* Tries the entries of a bucket on the gram at `at`. */
static inline void try_bucket(const struct rdt_prefilter *filter, uint32_t bucket,
                              struct rdt_str text, size_t at, const struct output *output)
{
	for (uint32_t i = filter->buckets[bucket], end = filter->buckets[bucket + 1]; i < end;
	     i++) {
		const struct entry *entry = &filter->entries[i];
		size_t start = at - entry->offset;

		if (entry->offset <= at && start + entry->len <= text.len &&
		    !((rdt_gram_at(text.ptr + start) ^ entry->head) |
		      (rdt_gram_at(text.ptr + start + entry->len - RDT_GRAM_BYTES) ^ entry->tail)))
			confirm(filter, entry, text.ptr, start, output);
	}
}

static void scan_words(const struct rdt_prefilter *filter, struct rdt_str text,
                       const struct output *output)
{
	for (size_t at = 0; at + RDT_GRAM_BYTES <= text.len; at += RDT_GRAM_BYTES) {
		uint32_t gram = rdt_gram_at(text.ptr + at), hashed = rdt_gram_hash(gram);
		uint32_t clear = ~filter->words[hashed >> (32 - WORD_BITS)];
		uint32_t second = second_gram(text, at);

		if (!(clear & bits_of_five(hashed, second)))
			try_bucket(filter, bucket_of(gram, second, false), text, at, output);
		if (!(clear & bits_of_pair(hashed, second)))
			try_bucket(filter, bucket_of(gram, second, true), text, at, output);
	}
}

#ifdef RDT_AVX2
#define BATCH_BYTES 4096
#define STRETCH_BYTES 256 /* a bit for each gram fills a word */

/* In each lane's lowest bit, the bit of `words` that `key` names once shifted and masked. */
RDT_AVX2 static inline __m256i bit_at(__m256i words, __m256i key, int shift, int mask)
{
	return _mm256_srlv_epi32(words, _mm256_srli_epi32(key, shift) & _mm256_set1_epi32(mask));
}

RDT_AVX2 static inline uint64_t lowest_bits(__m256i lanes)
{
	return (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_slli_epi32(lanes, 31)));
}

/* A bit for each gram that passes the filter, with the next byte and with the next gram. */
struct passes {
	uint64_t five, pair;
};

RDT_AVX2 static inline struct passes test_grams(const struct rdt_prefilter *filter,
                                                const char *bytes)
{
	__m256i first = _mm256_mullo_epi32(_mm256_loadu_si256((const void *)bytes),
	                                   _mm256_set1_epi32((int)RDT_GRAM_FACTOR));
	__m256i next = _mm256_loadu_si256((const void *)(bytes + RDT_GRAM_BYTES));
	__m256i second = _mm256_mullo_epi32(next, _mm256_set1_epi32((int)SECOND_FACTOR));
	__m256i words =
		_mm256_i32gather_epi32((const void *)filter->words,
	                               _mm256_srli_epi32(first, 32 - WORD_BITS), sizeof(uint32_t));
	__m256i middle = _mm256_srli_epi32(words, 8), high = _mm256_srli_epi32(words, 16);
	__m256i gram = bit_at(high, first, 14, 15);

	return (struct passes){ lowest_bits(gram & bit_at(words, next, 0, NEXT_CLASSES - 1)),
		                lowest_bits(gram & bit_at(middle, second, 29, 7) &
		                            bit_at(high, second, 25, 15)) };
}

/* The grams of a batch that may be in a literal, in order. */
struct candidates {
	size_t count;
	uint16_t at[2 * BATCH_BYTES / RDT_GRAM_BYTES], bucket[2 * BATCH_BYTES / RDT_GRAM_BYTES];
};

/* For up to eight vectors. `at` is counted from `batch`. */
RDT_AVX2 static inline void add_candidates(const struct rdt_prefilter *filter, const char *batch,
                                           size_t at, size_t vectors, struct candidates *candidates)
{
	struct passes passed = { 0, 0 };
	size_t count = candidates->count;

	while (vectors--) {
		struct passes more = test_grams(filter, batch + at + vectors * sizeof(__m256i));

		passed.five = passed.five << 8 | more.five;
		passed.pair = passed.pair << 8 | more.pair;
	}
	/* No branch here depends on a gram, since none could be predicted. */
	for (uint64_t any = passed.five | passed.pair; any; any &= any - 1) {
		size_t index = (size_t)__builtin_ctzll(any), gram_at = at + RDT_GRAM_BYTES * index;
		uint32_t gram = rdt_gram_at(batch + gram_at),
			 second = rdt_gram_at(batch + gram_at + RDT_GRAM_BYTES);

		candidates->at[count] = (uint16_t)gram_at;
		candidates->bucket[count] = (uint16_t)bucket_of(gram, second, false);
		count += passed.five >> index & 1;
		candidates->at[count] = (uint16_t)gram_at;
		candidates->bucket[count] = (uint16_t)bucket_of(gram, second, true);
		count += passed.pair >> index & 1;
	}
	candidates->count = count;
}

/* Drops those with an empty bucket, and begins to fetch the entries of the others. */
static inline void drop_empty_buckets(const struct rdt_prefilter *filter,
                                      struct candidates *candidates)
{
	size_t kept = 0;

	for (size_t i = 0; i < candidates->count; i++) {
		const uint32_t *bucket = &filter->buckets[candidates->bucket[i]];

		rdt_prefetch(filter->entries + bucket[0], 1);
		candidates->at[kept] = candidates->at[i];
		candidates->bucket[kept] = candidates->bucket[i];
		kept += bucket[0] != bucket[1];
	}
	candidates->count = kept;
}

static inline void try_candidates(const struct rdt_prefilter *filter, struct candidates *candidates,
                                  struct rdt_str text, size_t from, const struct output *output)
{
	drop_empty_buckets(filter, candidates);
	for (size_t i = 0; i < candidates->count; i++)
		try_bucket(filter, candidates->bucket[i], text, from + candidates->at[i], output);
	candidates->count = 0;
}

RDT_AVX2 static void scan_vectors(const struct rdt_prefilter *filter, struct rdt_str text,
                                  const struct output *output)
{
	if (text.len < RDT_GRAM_BYTES)
		return;
	size_t end = (text.len - RDT_GRAM_BYTES) / sizeof(__m256i) * sizeof(__m256i);
	char rest[sizeof(__m256i) + RDT_GRAM_BYTES] = { 0 };
	struct candidates candidates;

	memcpy(rest, text.ptr + end, text.len - end);
	candidates.count = 0;
	for (size_t from = 0; from < end; from += BATCH_BYTES) {
		size_t bytes = end - from < BATCH_BYTES ? end - from : BATCH_BYTES, at = 0;

		for (; at + STRETCH_BYTES <= bytes; at += STRETCH_BYTES)
			add_candidates(filter, text.ptr + from, at, STRETCH_BYTES / sizeof(__m256i),
			               &candidates);
		add_candidates(filter, text.ptr + from, at, (bytes - at) / sizeof(__m256i),
		               &candidates);
		try_candidates(filter, &candidates, text, from, output);
	}
	add_candidates(filter, rest, 0, 1, &candidates);
	try_candidates(filter, &candidates, text, end, output);
}
#endif

static void scan_hashed(const struct rdt_prefilter *filter, struct rdt_str text,
                        const struct output *output)
{
#ifdef RDT_AVX2
	if (filter->vectors) {
		scan_vectors(filter, text, output);
		return;
	}
#endif
	scan_words(filter, text, output);
}

bool rdt_prefilter_is_quick(const struct rdt_prefilter *filter)
{
	return !filter->searched.count;
}

void rdt_prefilter_scan(const struct rdt_prefilter *filter, struct rdt_str text,
                        struct rdt_heap *heap, struct rdt_literal_hits *hits)
{
	const struct output output = { heap, hits };

	hits->count = 0;
	scan_hashed(filter, text, &output);
	rdt_vec_each(needle, &filter->searched) {
		const char *found = text.len < needle->len
		                            ? NULL
		                            : memmem(text.ptr, text.len,
		                                     filter->text.ptr + needle->start, needle->len);

		if (found)
			add_hit(&output, needle, (size_t)(found - text.ptr));
	}
}
