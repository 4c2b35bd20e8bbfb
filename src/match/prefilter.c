/*
 * The scan looks only at the 4-byte grams that start at every fourth byte of the message. A
 * literal can lie at any of four alignments, so it is filed under one gram for each. The gram picks
 * a word of a Bloom filter that fits the cache, and bits of it. Where the literal has room, the
 * next byte or the next gram picks them, which turns nearly all ordinary text away. The rest is
 * confirmed against the whole literal.
 */
#include "match/prefilter.h"

#include "util/cpu.h"
#include "util/prefetch.h"
#include "util/vec.h"

#define PAIR_BYTES 8
#define NEXT_CLASSES 8 /* into which the byte after a gram is sorted */
#define WORD_BITS 14
#define BUCKET_BITS 15
#define COST_BITS 16
#define ORDINARY_COST 24
#define SECOND_FACTOR 0x85ebca6bU

_Static_assert(RDT_LONG_LITERAL_BYTES == 2 * RDT_GRAM_BYTES - 1, "each alignment needs a gram");

struct needle {
	uint32_t pattern;
	uint32_t start, len; /* in the filter's text */
	uint32_t twin; /* the index, plus one, of another needle with this text and no entries */
};

/* What a needle is filed under at one alignment. */
struct key {
	uint32_t gram, second; /* the next gram, or as much of it as the literal has */
	uint32_t needle;
	uint8_t offset; /* of the gram in the needle */
	bool paired;    /* it has all of `second`; otherwise only the class of that counts */
};

/* The needle's two ends tell it from others with the key, without a look at the needle itself. */
struct entry {
	uint32_t head, tail;
	uint32_t needle;
	uint8_t offset, len;
};

struct rdt_prefilter {
	struct rdt_heap *heap;
	struct rdt_buf text;
	RDT_VEC(struct needle) hashed, searched;
	bool vectors;
	struct entry *entries;
	uint32_t buckets[(1 << BUCKET_BITS) + 1]; /* where the entries of each begin */
	uint32_t words[1 << WORD_BITS];
};

/*
 * A word's low byte is for the literals that end within the next gram, and the rest for the others.
 * Kept apart, the many literals that share a common gram do not let all text through as short ones.
 */
static uint32_t bits_of_gram(uint32_t hashed)
{
	return 1U << (16 + (hashed >> 14 & 15));
}

static uint32_t next_class(uint32_t second)
{
	unsigned char next;

	memcpy(&next, &second, 1);
	return next % NEXT_CLASSES;
}

static uint32_t bits_of_five(uint32_t hashed, uint32_t second)
{
	return bits_of_gram(hashed) | 1U << next_class(second);
}

static uint32_t bits_of_pair(uint32_t hashed, uint32_t second)
{
	return bits_of_gram(hashed) | 1U << (8 + (second * SECOND_FACTOR >> 29)) |
	       1U << (16 + (second * SECOND_FACTOR >> 25 & 15));
}

struct rdt_prefilter *rdt_prefilter_new(struct rdt_heap *heap)
{
	struct rdt_prefilter *filter = RDT_NEW(heap, struct rdt_prefilter);

	filter->heap = heap;
	filter->text.heap = heap;
	return filter;
}

bool rdt_prefilter_add(struct rdt_prefilter *filter, uint32_t id, const struct rdt_literals *set)
{
	bool all_hashed = true;

	for (size_t i = 0; i < set->count; i++) {
		struct needle needle = { id, (uint32_t)filter->text.len, set->at[i].len, 0 };

		rdt_buf_add(&filter->text, (struct rdt_str){ set->at[i].text, needle.len });
		if (needle.len >= RDT_LONG_LITERAL_BYTES) {
			rdt_vec_push(filter->heap, &filter->hashed, needle);
		} else {
			rdt_vec_push(filter->heap, &filter->searched, needle);
			all_hashed = false;
		}
	}
	return all_hashed;
}

static void add_costs(uint8_t *costs, struct rdt_str text)
{
	for (size_t at = 0; at + RDT_GRAM_BYTES <= text.len; at++) {
		uint8_t *cost =
			&costs[rdt_gram_hash(rdt_gram_at(text.ptr + at)) >> (32 - COST_BITS)];

		*cost = (uint8_t)(*cost + (*cost < UINT8_MAX));
	}
}

static uint32_t cost_at(const uint8_t *costs, const char *bytes)
{
	return costs[rdt_gram_hash(rdt_gram_at(bytes)) >> (32 - COST_BITS)];
}

static struct key cheapest_key(const uint8_t *costs, struct rdt_str text, uint32_t alignment)
{
	bool paired = alignment + PAIR_BYTES <= text.len;
	uint32_t best = paired ? UINT32_MAX : alignment;

	/* The offset rides in the low byte, which keeps the loop free of branches. */
	for (uint32_t at = alignment; at + PAIR_BYTES <= text.len; at += RDT_GRAM_BYTES) {
		uint32_t cost = 2 * cost_at(costs, text.ptr + at) +
		                cost_at(costs, text.ptr + at + RDT_GRAM_BYTES);

		best = (cost << 8 | at) < best ? cost << 8 | at : best;
	}
	best &= UINT8_MAX;
	struct key key = { .gram = rdt_gram_at(text.ptr + best),
		           .offset = (uint8_t)best,
		           .paired = paired };

	memcpy(&key.second, text.ptr + best + RDT_GRAM_BYTES,
	       paired ? RDT_GRAM_BYTES : text.len - best - RDT_GRAM_BYTES);
	return key;
}

static struct rdt_str needle_text(const struct rdt_prefilter *filter, const struct needle *needle)
{
	return (struct rdt_str){ filter->text.ptr + needle->start, needle->len };
}

static uint32_t bucket_of(uint32_t gram, uint32_t second, bool paired)
{
	if (paired)
		return (rdt_gram_hash(gram) + second * SECOND_FACTOR) >> (32 - BUCKET_BITS);
	return rdt_gram_hash(gram) >> (32 - BUCKET_BITS) ^ next_class(second);
}

/* A gram that ends its literal may be followed by anything. Returns how many it added. */
static size_t add_key(struct key *keys, struct key key, size_t literal_bytes)
{
	keys[0] = key;
	if ((size_t)key.offset + RDT_GRAM_BYTES < literal_bytes)
		return 1;
	for (unsigned char next = 0; next < NEXT_CLASSES; next++) {
		memcpy(&key.second, &next, 1);
		keys[next] = key;
	}
	return NEXT_CLASSES;
}

static void file_keys(struct rdt_prefilter *filter, const struct key *keys, size_t count)
{
	for (const struct key *key = keys; key < keys + count; key++)
		filter->buckets[bucket_of(key->gram, key->second, key->paired)]++;
	for (size_t i = 1; i < RDT_COUNT(filter->buckets); i++)
		filter->buckets[i] += filter->buckets[i - 1];
	filter->entries = rdt_realloc(filter->heap, NULL, count * sizeof(*filter->entries));
	for (const struct key *key = keys; key < keys + count; key++) {
		struct rdt_str text = needle_text(filter, &filter->hashed.at[key->needle]);
		uint32_t hashed = rdt_gram_hash(key->gram);

		filter->entries[--filter->buckets[bucket_of(key->gram, key->second, key->paired)]] =
			(struct entry){ rdt_gram_at(text.ptr),
			                rdt_gram_at(text.ptr + text.len - RDT_GRAM_BYTES),
			                key->needle, key->offset, (uint8_t)text.len };
		filter->words[hashed >> (32 - WORD_BITS)] |=
			key->paired ? bits_of_pair(hashed, key->second)
				    : bits_of_five(hashed, key->second);
	}
}

/* Chains each needle to the first that has its text, and returns the indices of those firsts. */
static size_t find_distinct(struct rdt_prefilter *filter, uint32_t *distinct)
{
	struct needle *needles = filter->hashed.at;
	size_t slots = 4 * filter->hashed.count + 1, count = 0;
	uint32_t *table = rdt_alloc(filter->heap, slots * sizeof(*table));

	for (uint32_t i = 0; i < filter->hashed.count; i++) {
		struct rdt_str text = needle_text(filter, needles + i);
		size_t slot = rdt_hash(RDT_HASH_START, text) % slots;

		while (table[slot] &&
		       !rdt_str_equal(needle_text(filter, needles + table[slot] - 1), text))
			slot = (slot + 1) % slots;
		if (table[slot]) {
			needles[i].twin = needles[table[slot] - 1].twin;
			needles[table[slot] - 1].twin = i + 1;
		} else {
			table[slot] = i + 1;
			distinct[count++] = i;
		}
	}
	rdt_free(table);
	return count;
}

void rdt_prefilter_seal(struct rdt_prefilter *filter, const struct rdt_ordinary *ordinary)
{
	/* A gram that many literals share is probably common in logs too, and slow to confirm. */
	uint8_t *costs = rdt_alloc(filter->heap, 1 << COST_BITS);
	uint32_t *distinct = rdt_alloc(filter->heap, filter->hashed.count * sizeof(*distinct));
	size_t needles = find_distinct(filter, distinct), count = 0;
	/* Only at one alignment can a gram end its literal. */
	struct key *keys = rdt_realloc(
		filter->heap, NULL, needles * (RDT_GRAM_BYTES - 1 + NEXT_CLASSES) * sizeof(*keys));

	for (size_t word = 0; word < RDT_COUNT(ordinary->bits); word++)
		for (uint64_t bits = ordinary->bits[word]; bits; bits &= bits - 1)
			costs[word * 64 + (size_t)__builtin_ctzll(bits)] = ORDINARY_COST;
	for (size_t i = 0; i < needles; i++)
		add_costs(costs, needle_text(filter, &filter->hashed.at[distinct[i]]));
	for (uint32_t i = 0; i < needles * RDT_GRAM_BYTES; i++) {
		uint32_t needle = distinct[i / RDT_GRAM_BYTES];
		struct rdt_str text = needle_text(filter, &filter->hashed.at[needle]);
		struct key key = cheapest_key(costs, text, i % RDT_GRAM_BYTES);

		key.needle = needle;
		count += add_key(keys + count, key, text.len);
	}
	rdt_free(distinct);
	file_keys(filter, keys, count);
	rdt_free(keys);
	rdt_free(costs);
#ifdef RDT_AVX2
	filter->vectors = rdt_cpu_has_avx2();
#endif
}

void rdt_prefilter_avoid_vectors(struct rdt_prefilter *filter)
{
	filter->vectors = false;
}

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

/* Where a scan's findings go. */
struct finds {
	struct rdt_heap *heap;
	struct rdt_sightings *sightings;
};

static inline void sight(const struct finds *finds, const struct needle *needle, size_t at)
{
	rdt_vec_push(finds->heap, finds->sightings,
	             (struct rdt_sighting){ (uint32_t)at, needle->len, needle->pattern });
}

__attribute__((noinline)) static void confirm(const struct rdt_prefilter *filter,
                                              const struct entry *entry, const char *text,
                                              size_t at, const struct finds *finds)
{
	const struct needle *needles = filter->hashed.at;

	if (entry->len > PAIR_BYTES &&
	    memcmp(text + at, filter->text.ptr + needles[entry->needle].start, entry->len) != 0)
		return;
	for (uint32_t each = entry->needle + 1; each; each = needles[each - 1].twin)
		sight(finds, &needles[each - 1], at);
}

/* Tries the entries of a bucket on the gram at `at`. */
static inline void try_bucket(const struct rdt_prefilter *filter, uint32_t bucket,
                              struct rdt_str text, size_t at, const struct finds *finds)
{
	for (uint32_t i = filter->buckets[bucket], end = filter->buckets[bucket + 1]; i < end;
	     i++) {
		const struct entry *entry = &filter->entries[i];
		size_t start = at - entry->offset;

		if (entry->offset <= at && start + entry->len <= text.len &&
		    !((rdt_gram_at(text.ptr + start) ^ entry->head) |
		      (rdt_gram_at(text.ptr + start + entry->len - RDT_GRAM_BYTES) ^ entry->tail)))
			confirm(filter, entry, text.ptr, start, finds);
	}
}

static void scan_words(const struct rdt_prefilter *filter, struct rdt_str text, size_t from,
                       const struct finds *finds)
{
	for (size_t at = from; at + RDT_GRAM_BYTES <= text.len; at += RDT_GRAM_BYTES) {
		uint32_t gram = rdt_gram_at(text.ptr + at), hashed = rdt_gram_hash(gram);
		uint32_t clear = ~filter->words[hashed >> (32 - WORD_BITS)];
		uint32_t second = second_gram(text, at);

		if (!(clear & bits_of_five(hashed, second)))
			try_bucket(filter, bucket_of(gram, second, false), text, at, finds);
		if (!(clear & bits_of_pair(hashed, second)))
			try_bucket(filter, bucket_of(gram, second, true), text, at, finds);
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
struct suspects {
	size_t count;
	uint16_t at[2 * BATCH_BYTES / RDT_GRAM_BYTES], bucket[2 * BATCH_BYTES / RDT_GRAM_BYTES];
};

/* For up to eight vectors. `at` is counted from `batch`. */
RDT_AVX2 static inline void add_suspects(const struct rdt_prefilter *filter, const char *batch,
                                         size_t at, size_t vectors, struct suspects *suspects)
{
	struct passes passed = { 0, 0 };
	size_t count = suspects->count;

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

		suspects->at[count] = (uint16_t)gram_at;
		suspects->bucket[count] = (uint16_t)bucket_of(gram, second, false);
		count += passed.five >> index & 1;
		suspects->at[count] = (uint16_t)gram_at;
		suspects->bucket[count] = (uint16_t)bucket_of(gram, second, true);
		count += passed.pair >> index & 1;
	}
	suspects->count = count;
}

/* Drops those with an empty bucket, and begins to fetch the entries of the others. */
static inline void sift(const struct rdt_prefilter *filter, struct suspects *suspects)
{
	size_t kept = 0;

	for (size_t i = 0; i < suspects->count; i++) {
		const uint32_t *bucket = &filter->buckets[suspects->bucket[i]];

		rdt_prefetch(filter->entries + bucket[0], 1);
		suspects->at[kept] = suspects->at[i];
		suspects->bucket[kept] = suspects->bucket[i];
		kept += bucket[0] != bucket[1];
	}
	suspects->count = kept;
}

/* Returns how far it got. */
RDT_AVX2 static size_t scan_vectors(const struct rdt_prefilter *filter, struct rdt_str text,
                                    const struct finds *finds)
{
	size_t end = text.len < RDT_GRAM_BYTES
	                     ? 0
	                     : (text.len - RDT_GRAM_BYTES) / sizeof(__m256i) * sizeof(__m256i);
	struct suspects suspects;

	for (size_t from = 0; from < end; from += BATCH_BYTES) {
		size_t bytes = end - from < BATCH_BYTES ? end - from : BATCH_BYTES, at = 0;

		suspects.count = 0;
		for (; at + STRETCH_BYTES <= bytes; at += STRETCH_BYTES)
			add_suspects(filter, text.ptr + from, at, STRETCH_BYTES / sizeof(__m256i),
			             &suspects);
		add_suspects(filter, text.ptr + from, at, (bytes - at) / sizeof(__m256i),
		             &suspects);
		sift(filter, &suspects);
		for (size_t i = 0; i < suspects.count; i++)
			try_bucket(filter, suspects.bucket[i], text, from + suspects.at[i], finds);
	}
	return end;
}
#endif

bool rdt_prefilter_is_quick(const struct rdt_prefilter *filter)
{
	return !filter->searched.count;
}

void rdt_prefilter_scan(const struct rdt_prefilter *filter, struct rdt_str text,
                        struct rdt_heap *heap, struct rdt_sightings *sightings)
{
	const struct finds finds = { heap, sightings };
	size_t done = 0;

	sightings->count = 0;
#ifdef RDT_AVX2
	if (filter->vectors)
		done = scan_vectors(filter, text, &finds);
#endif
	scan_words(filter, text, done, &finds);
	rdt_vec_each(needle, &filter->searched) {
		const char *found = text.len < needle->len
		                            ? NULL
		                            : memmem(text.ptr, text.len,
		                                     filter->text.ptr + needle->start, needle->len);

		if (found)
			sight(&finds, needle, (size_t)(found - text.ptr));
	}
}
