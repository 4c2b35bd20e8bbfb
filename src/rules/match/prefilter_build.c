/* Files each literal under its rarest grams. */
#include "rules/match/prefilter_table.h"

#include "util/cpu.h"

#define COST_BITS 16
#define ORDINARY_COST 24

/* What a needle is filed under at one alignment. */
struct key {
	uint32_t gram, second; /* the next gram, or as much of it as the literal has */
	uint32_t needle;
	uint8_t offset; /* of the gram in the needle */
	bool paired;    /* it has all of `second`; otherwise only the class of that counts */
};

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

static void fill_buckets(struct rdt_prefilter *filter, const struct key *keys, size_t count)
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
			needles[i].duplicate = needles[table[slot] - 1].duplicate;
			needles[table[slot] - 1].duplicate = i + 1;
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
	fill_buckets(filter, keys, count);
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
