/* Finds the literals in a text, with vectors or without. */
#include "rules/match/prefilter_table.h"

#include "util/cpu.h"
#include "util/prefetch.h"

#define BATCH_GRAMS 1024
#define BATCH_BYTES ((size_t)BATCH_GRAMS * RDT_GRAM_BYTES)

/* Where a scan puts its hits. */
struct output {
	struct rdt_heap *heap;
	struct rdt_literal_hits *hits;
};

static inline const struct entry *entries_at(const struct rdt_prefilter *filter, uint32_t cell)
{
	return (const void *)(filter->cells + cell);
}

static inline void add_hit(const struct rdt_prefilter *filter, const struct entry *entry, size_t at,
                           const struct output *output)
{
	rdt_vec_push(
		output->heap, output->hits,
		(struct rdt_literal_hit){ (uint32_t)at, entry->len,
	                                  filter->cells + entry->needle + cells_for(entry->len) });
}

__attribute__((noinline)) static void confirm(const struct rdt_prefilter *filter,
                                              const struct entry *entry, const char *text,
                                              size_t at, const struct output *output)
{
	if (entry->len <= PAIR_BYTES ||
	    !memcmp(text + at, filter->cells + entry->needle, entry->len))
		add_hit(filter, entry, at, output);
}

/* Tries the entries of a bucket on the gram at `at`. */
static inline void try_bucket(const struct rdt_prefilter *filter, uint32_t bucket,
                              struct rdt_str text, size_t at, const struct output *output)
{
	const uint32_t *buckets = filter->cells + filter->buckets_at;

	for (uint32_t i = buckets[bucket], end = buckets[bucket + 1]; i < end; i++) {
		const struct entry *entry = entries_at(filter, filter->entries_at) + i;
		size_t start = at - entry->offset;

		if (entry->offset <= at && start + entry->len <= text.len &&
		    !((rdt_gram_at(text.ptr + start) ^ entry->head) |
		      (rdt_gram_at(text.ptr + start + entry->len - RDT_GRAM_BYTES) ^ entry->tail)))
			confirm(filter, entry, text.ptr, start, output);
	}
}

/* The keys of a batch that pass the Bloom filter, in order. */
struct candidates {
	size_t count;
	struct candidate {
		uint32_t at, bucket;
	} at[SIDES * (BATCH_GRAMS + 2)];
};

/* No branch here depends on the gram, since none could be predicted. */
static inline void test_gram(const struct rdt_prefilter *filter, const char *gram, size_t at,
                             uint32_t word, struct candidates *candidates)
{
	size_t count = candidates->count;

#pragma GCC unroll 3
	for (enum side side = 0; side < SIDES; side++) {
		uint32_t hash = key_hash(gram, side);

		candidates->at[count] =
			(struct candidate){ (uint32_t)at, hash >> filter->bucket_shift };
		count += !(bits_of(hash) & ~word);
	}
	candidates->count = count;
}

/* For a gram whose sides may lie outside the text. */
static void test_outer_gram(const struct rdt_prefilter *filter, struct rdt_str text, size_t at,
                            struct candidates *candidates)
{
	char copy[RDT_GRAM_BYTES + PAIR_BYTES] = { 0 }, *gram = copy + RDT_GRAM_BYTES;
	size_t before = at ? SIDE_BYTES : 0;

	memcpy(gram - before, text.ptr + at - before, before + RDT_MIN(text.len - at, PAIR_BYTES));
	test_gram(filter, gram, at, filter->cells[word_of(filter, gram)], candidates);
}

static void test_grams(const struct rdt_prefilter *filter, const char *text, size_t at, size_t end,
                       struct candidates *candidates)
{
	for (; at < end; at += RDT_GRAM_BYTES) {
		uint32_t word = filter->cells[word_of(filter, text + at)];

		if (word)
			test_gram(filter, text + at, at, word, candidates);
	}
}

#ifdef RDT_AVX2
#define VECTOR_GRAMS 8
#define STRETCH_GRAMS 64 /* a bit for each fills a word */

/* In each lane's lowest bit, whether the word has the bits of the hash. */
RDT_AVX2 static inline __m256i has_bits(__m256i words, __m256i hash)
{
	return _mm256_srlv_epi32(words, _mm256_srli_epi32(hash, 27)) &
	       _mm256_srlv_epi32(words, _mm256_srli_epi32(hash, 22) & _mm256_set1_epi32(31));
}

RDT_AVX2 static inline __m256i load(const void *bytes)
{
	return _mm256_loadu_si256(bytes);
}

/* A bit for each of eight grams that passes with any side. */
RDT_AVX2 static inline uint64_t test_vector(const char *grams, const uint32_t *words)
{
	const __m256i factor = _mm256_set1_epi32((int)SIDE_FACTOR), low = _mm256_set1_epi32(0xffff);
	__m256i gram = _mm256_mullo_epi32(load(grams), _mm256_set1_epi32((int)RDT_GRAM_FACTOR));
	__m256i before = _mm256_andnot_si256(low, load(grams - RDT_GRAM_BYTES));
	__m256i next = load(grams + RDT_GRAM_BYTES), bits = load(words);
	__m256i passed =
		has_bits(bits, _mm256_add_epi32(gram, _mm256_mullo_epi32(before, factor))) |
		has_bits(bits, _mm256_add_epi32(gram, _mm256_mullo_epi32(next & low, factor))) |
		has_bits(bits, _mm256_add_epi32(gram, _mm256_mullo_epi32(next, factor)));

	return (uint64_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_slli_epi32(passed, 31)));
}

/* Tests the grams that fill whole vectors, and returns where the rest begin. */
RDT_AVX2 static size_t test_vectors(const struct rdt_prefilter *filter, const char *text, size_t at,
                                    size_t end, struct candidates *candidates)
{
	size_t count = (end - at) / sizeof(__m256i) * VECTOR_GRAMS;
	uint32_t words[BATCH_GRAMS];
	uint64_t passed[BATCH_GRAMS / STRETCH_GRAMS + 1] = { 0 };
	const char *grams = text + at;

	/* Plain loads are several times as quick as the gather instruction. */
#pragma GCC unroll 8
	for (size_t i = 0; i < count; i++)
		words[i] = filter->cells[word_of(filter, grams + i * RDT_GRAM_BYTES)];
	for (size_t i = 0; i < count; i += VECTOR_GRAMS)
		((uint8_t *)passed)[i / VECTOR_GRAMS] =
			(uint8_t)test_vector(grams + i * RDT_GRAM_BYTES, words + i);
	for (size_t first = 0; first < count; first += STRETCH_GRAMS) {
		for (uint64_t bits = passed[first / STRETCH_GRAMS]; bits; bits &= bits - 1) {
			size_t i = first + (size_t)__builtin_ctzll(bits);

			test_gram(filter, grams + i * RDT_GRAM_BYTES, at + i * RDT_GRAM_BYTES,
			          words[i], candidates);
		}
	}
	return at + count * RDT_GRAM_BYTES;
}
#endif

/* Drops those with an empty bucket, and begins to fetch the entries of the others. */
static inline void drop_empty_buckets(const struct rdt_prefilter *filter,
                                      struct candidates *candidates)
{
	size_t kept = 0;

	for (size_t i = 0; i < candidates->count; i++) {
		const uint32_t *bucket =
			filter->cells + filter->buckets_at + candidates->at[i].bucket;

		rdt_prefetch(entries_at(filter, filter->entries_at) + bucket[0], 1);
		candidates->at[kept] = candidates->at[i];
		kept += bucket[0] != bucket[1];
	}
	candidates->count = kept;
}

static void scan_hashed(const struct rdt_prefilter *filter, bool vectors, struct rdt_str text,
                        const struct output *output)
{
	struct candidates candidates;
	size_t at = RDT_GRAM_BYTES;

	if (text.len < RDT_LONG_LITERAL_BYTES)
		return;
	/* The grams before this have a whole gram after them. */
	size_t inner = (text.len - RDT_GRAM_BYTES) / RDT_GRAM_BYTES * RDT_GRAM_BYTES;

	candidates.count = 0;
	test_outer_gram(filter, text, 0, &candidates);
	do {
		size_t end = RDT_MIN(at + BATCH_BYTES, inner);

#ifdef RDT_AVX2
		if (vectors && at < end)
			at = test_vectors(filter, text.ptr, at, end, &candidates);
#endif
		test_grams(filter, text.ptr, at, end, &candidates);
		at = end;
		if (at && at == inner)
			test_outer_gram(filter, text, at, &candidates);
		drop_empty_buckets(filter, &candidates);
		for (size_t i = 0; i < candidates.count; i++)
			try_bucket(filter, candidates.at[i].bucket, text, candidates.at[i].at,
			           output);
		candidates.count = 0;
	} while (at < inner);
	(void)vectors;
}

bool rdt_prefilter_is_quick(const struct rdt_prefilter *filter)
{
	return !filter->short_count;
}

void rdt_prefilter_scan(const struct rdt_prefilter *filter, bool vectors, struct rdt_str text,
                        struct rdt_heap *heap, struct rdt_literal_hits *hits)
{
	const struct output output = { heap, hits };
	const struct entry *entry = entries_at(filter, filter->short_at);

	hits->count = 0;
	scan_hashed(filter, vectors, text, &output);
	for (size_t left = filter->short_count; left; left--, entry++) {
		const char *found = text.len < entry->len
		                            ? NULL
		                            : memmem(text.ptr, text.len,
		                                     filter->cells + entry->needle, entry->len);

		if (found)
			add_hit(filter, entry, (size_t)(found - text.ptr), &output);
	}
}
