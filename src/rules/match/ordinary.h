/* The 4-byte grams that are frequent in logs. They affect speed only, never a result. */
#ifndef RDT_RULES_MATCH_ORDINARY_H
#define RDT_RULES_MATCH_ORDINARY_H

#include "util/str.h"

#define RDT_GRAM_BYTES 4
#define RDT_GRAM_SLOTS 65536

struct rdt_ordinary {
	uint64_t bits[RDT_GRAM_SLOTS / 64];
};

/* It must be zero to begin with. */
void rdt_ordinary_init(struct rdt_ordinary *ordinary);
void rdt_ordinary_add(struct rdt_ordinary *ordinary, struct rdt_str text);

static inline uint32_t rdt_gram_at(const char *bytes)
{
	uint32_t gram;

	memcpy(&gram, bytes, sizeof(gram));
	return gram;
}

#define RDT_GRAM_FACTOR 0x9e3779b1U

static inline uint32_t rdt_gram_hash(uint32_t gram)
{
	return gram * RDT_GRAM_FACTOR;
}

static inline uint32_t rdt_gram_slot(const char *gram)
{
	return rdt_gram_hash(rdt_gram_at(gram)) >> 16;
}

static inline bool rdt_is_ordinary(const struct rdt_ordinary *ordinary, const char *gram)
{
	uint32_t bit = rdt_gram_slot(gram);

	return ordinary->bits[bit / 64] >> bit % 64 & 1;
}

#endif
