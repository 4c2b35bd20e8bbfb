/*
 * What prefilter_build.c builds and prefilter_scan.c reads.
 *
 * The scan looks only at the 4-byte grams that start at every fourth byte of the message. A
 * literal can lie at any of four alignments, so it is filed under one gram for each. The gram picks
 * a word of a Bloom filter that fits the cache, and bits of it. Where the literal has room, the
 * next byte or the next gram picks them, which turns nearly all ordinary text away. The rest is
 * confirmed against the whole literal.
 */
#ifndef RDT_RULES_MATCH_PREFILTER_TABLE_H
#define RDT_RULES_MATCH_PREFILTER_TABLE_H

#include "rules/match/prefilter.h"
#include "util/vec.h"

#define PAIR_BYTES 8
#define NEXT_CLASSES 8 /* into which the byte after a gram is sorted */
#define WORD_BITS 14
#define BUCKET_BITS 15
#define SECOND_FACTOR 0x85ebca6bU

_Static_assert(RDT_LONG_LITERAL_BYTES == 2 * RDT_GRAM_BYTES - 1, "each alignment needs a gram");

struct needle {
	uint32_t pattern;
	uint32_t start, len; /* in the filter's text */
	uint32_t duplicate;  /* 1 + the index of the next needle with this text; 0 for none */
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
static inline uint32_t bits_of_gram(uint32_t hashed)
{
	return 1U << (16 + (hashed >> 14 & 15));
}

static inline uint32_t next_class(uint32_t second)
{
	unsigned char next;

	memcpy(&next, &second, 1);
	return next % NEXT_CLASSES;
}

static inline uint32_t bits_of_five(uint32_t hashed, uint32_t second)
{
	return bits_of_gram(hashed) | 1U << next_class(second);
}

static inline uint32_t bits_of_pair(uint32_t hashed, uint32_t second)
{
	return bits_of_gram(hashed) | 1U << (8 + (second * SECOND_FACTOR >> 29)) |
	       1U << (16 + (second * SECOND_FACTOR >> 25 & 15));
}

static inline uint32_t bucket_of(uint32_t gram, uint32_t second, bool paired)
{
	if (paired)
		return (rdt_gram_hash(gram) + second * SECOND_FACTOR) >> (32 - BUCKET_BITS);
	return rdt_gram_hash(gram) >> (32 - BUCKET_BITS) ^ next_class(second);
}

#endif
