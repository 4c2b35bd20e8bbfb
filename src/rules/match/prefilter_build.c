/* Files each literal under its rarest grams. */
#include "rules/match/prefilter_table.h"

#include "util/map.h"
#include "util/zeroed.h"

#define ORDINARY_COST 24
#define MIN_TABLE_BITS 6

/* The zeroed text of a literal, and the patterns that need it. */
struct needle {
	struct rdt_str text;
	RDT_VEC(uint32_t) patterns;
	uint32_t cell;
};

/* What a needle is filed under at one alignment. */
struct key {
	const struct needle *needle;
	uint8_t offset; /* of the gram in the needle */
	enum side side;
};

struct builder {
	struct rdt_heap *heap;
	RDT_VEC(struct needle *) needles;
	RDT_VEC(struct key) keys;
	size_t short_count;
	size_t needle_cells;
};

static void add_needles(struct builder *builder, const uint8_t *const *needs, size_t count)
{
	struct rdt_map by_text = { .heap = builder->heap };

	for (uint32_t pattern = 0; pattern < count; pattern++) {
		const uint8_t *at = needs[pattern] ? rdt_needs_literals(needs[pattern]) : NULL;

		for (size_t left = at ? *at++ : 0; left; left--) {
			char zeroed[RDT_MAX_LITERAL_BYTES];
			struct rdt_str text = rdt_zero_digits(rdt_needs_take(&at), zeroed);
			struct needle *needle = rdt_map_get(&by_text, text);

			if (!needle) {
				needle = RDT_NEW(builder->heap, struct needle);
				needle->text = (struct rdt_str){ rdt_strdup(builder->heap, text),
					                         text.len };
				rdt_map_put(&by_text, text, needle);
				rdt_vec_push(builder->heap, &builder->needles, needle);
				builder->short_count += text.len < RDT_LONG_LITERAL_BYTES;
				builder->needle_cells += cells_for(text.len) + 1;
			}
			if (needle->patterns.count &&
			    needle->patterns.at[needle->patterns.count - 1] == pattern)
				continue;
			rdt_vec_push(builder->heap, &needle->patterns, pattern);
			builder->needle_cells++;
		}
	}
}

static void add_costs(uint8_t *costs, struct rdt_str text)
{
	for (size_t at = 0; at + RDT_GRAM_BYTES <= text.len; at++) {
		uint8_t *cost = &costs[rdt_gram_slot(text.ptr + at)];

		*cost = (uint8_t)(*cost + (*cost < UINT8_MAX));
	}
}

/* A key is as rare as the rarest gram in its bytes, and a longer one is rarer. */
static uint32_t key_cost(const uint8_t *costs, struct rdt_str text, size_t offset, enum side side)
{
	size_t before = side == TWO_BEFORE ? SIDE_BYTES : 0;
	size_t after = side == NEXT_GRAM ? RDT_GRAM_BYTES : SIDE_BYTES - before;
	uint32_t least = UINT8_MAX;

	if (offset < before || offset + RDT_GRAM_BYTES + after > text.len)
		return UINT32_MAX;
	for (size_t at = offset - before; at <= offset + after; at++)
		least = RDT_MIN(least, costs[rdt_gram_slot(text.ptr + at)]);
	return (side == NEXT_GRAM ? 2 : 4) * least + costs[rdt_gram_slot(text.ptr + offset)];
}

static struct key cheapest_key(const uint8_t *costs, const struct needle *needle, size_t alignment)
{
	struct key best = { .needle = needle };
	uint32_t least = UINT32_MAX;

	for (size_t offset = alignment; offset < needle->text.len; offset += RDT_GRAM_BYTES) {
		for (enum side side = 0; side < SIDES; side++) {
			uint32_t cost = key_cost(costs, needle->text, offset, side);

			if (cost < least)
				best = (struct key){ needle, (uint8_t)offset, side };
			least = RDT_MIN(least, cost);
		}
	}
	return best;
}

static void choose_keys(struct builder *builder, const struct rdt_ordinary *ordinary)
{
	/* A gram that many literals share is probably common in logs too, and slow to confirm. */
	uint8_t *costs = rdt_alloc(builder->heap, RDT_GRAM_SLOTS);

	for (size_t word = 0; word < RDT_COUNT(ordinary->bits); word++)
		for (uint64_t bits = ordinary->bits[word]; bits; bits &= bits - 1)
			costs[word * 64 + (size_t)__builtin_ctzll(bits)] = ORDINARY_COST;
	rdt_vec_each(needle, &builder->needles)
		add_costs(costs, (*needle)->text);
	rdt_vec_each(needle, &builder->needles) {
		if ((*needle)->text.len < RDT_LONG_LITERAL_BYTES)
			continue;
		for (size_t alignment = 0; alignment < RDT_GRAM_BYTES; alignment++)
			rdt_vec_push(builder->heap, &builder->keys,
			             cheapest_key(costs, *needle, alignment));
	}
}

/* For a table with a few slots for each key. */
static uint32_t table_bits(size_t keys, uint32_t most)
{
	uint32_t bits = MIN_TABLE_BITS;

	while (bits < most && (size_t)1 << bits < 4 * keys)
		bits++;
	return bits;
}

static struct rdt_prefilter *lay_out(struct rdt_heap *heap, const struct builder *builder)
{
	const size_t entry_cells = cells_for(sizeof(struct entry));
	uint32_t word_bits = table_bits(builder->keys.count, MAX_WORD_BITS);
	uint32_t bucket_bits = table_bits(builder->keys.count, MAX_BUCKET_BITS);
	struct rdt_prefilter head = { .word_shift = 32 - word_bits,
		                      .bucket_shift = 32 - bucket_bits,
		                      .buckets_at = 1U << word_bits,
		                      .short_count = (uint32_t)builder->short_count };

	head.entries_at = head.buckets_at + (1U << bucket_bits) + 1;
	head.short_at = head.entries_at + (uint32_t)(builder->keys.count * entry_cells);
	head.cell_count = head.short_at +
	                  (uint32_t)(builder->short_count * entry_cells + builder->needle_cells);
	return memcpy(rdt_alloc(heap, rdt_prefilter_bytes(&head)), &head, sizeof(head));
}

static void fill_needles(struct rdt_prefilter *filter, const struct builder *builder)
{
	struct entry *next_short = (void *)(filter->cells + filter->short_at);
	uint32_t *cell = filter->cells + filter->cell_count - builder->needle_cells;

	rdt_vec_each(each, &builder->needles) {
		struct needle *needle = *each;

		needle->cell = (uint32_t)(cell - filter->cells);
		memcpy(cell, needle->text.ptr, needle->text.len);
		cell += cells_for(needle->text.len);
		*cell++ = (uint32_t)needle->patterns.count;
		rdt_vec_each(pattern, &needle->patterns)
			*cell++ = *pattern;
		if (needle->text.len < RDT_LONG_LITERAL_BYTES)
			*next_short++ = (struct entry){ .needle = needle->cell,
				                        .len = (uint16_t)needle->text.len };
	}
}

static void fill_buckets(struct rdt_prefilter *filter, const struct builder *builder)
{
	uint32_t *buckets = filter->cells + filter->buckets_at, shift = filter->bucket_shift;
	struct entry *entries = (void *)(filter->cells + filter->entries_at);

	rdt_vec_each(key, &builder->keys)
		buckets[key_hash(key->needle->text.ptr + key->offset, key->side) >> shift]++;
	for (size_t i = 1; i < filter->entries_at - filter->buckets_at; i++)
		buckets[i] += buckets[i - 1];
	rdt_vec_each(key, &builder->keys) {
		struct rdt_str text = key->needle->text;
		uint32_t hash = key_hash(text.ptr + key->offset, key->side);

		entries[--buckets[hash >> shift]] =
			(struct entry){ rdt_gram_at(text.ptr),
			                rdt_gram_at(text.ptr + text.len - RDT_GRAM_BYTES),
			                key->needle->cell, key->offset, (uint16_t)text.len };
		filter->cells[word_of(filter, text.ptr + key->offset)] |= bits_of(hash);
	}
}

const struct rdt_prefilter *rdt_prefilter_build(struct rdt_heap *heap, const uint8_t *const *needs,
                                                size_t count, const struct rdt_ordinary *ordinary)
{
	struct builder builder = { .heap = rdt_heap_lasting_child(heap) };

	add_needles(&builder, needs, count);
	choose_keys(&builder, ordinary);
	struct rdt_prefilter *filter = lay_out(heap, &builder);

	fill_needles(filter, &builder);
	fill_buckets(filter, &builder);
	rdt_heap_free(builder.heap);
	return filter;
}

size_t rdt_prefilter_bytes(const struct rdt_prefilter *filter)
{
	return sizeof(*filter) + filter->cell_count * sizeof(*filter->cells);
}
