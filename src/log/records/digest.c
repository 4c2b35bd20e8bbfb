#include "log/records/digest.h"

#include "log/format/lines.h"

#define BLOCK_BYTES (RDT_DIGEST_LANES * sizeof(uint64_t))
#define GOLDEN_RATIO 0x9e3779b97f4a7c15U

/* One-to-one in each argument, so a change to a single word always changes the result. */
static uint64_t mix(uint64_t state, uint64_t word)
{
	state = (state ^ word) * GOLDEN_RATIO;
	state = (state ^ state >> 32) * GOLDEN_RATIO;
	return state ^ state >> 29;
}

/* The lanes are independent so that their multiplications overlap. */
static void add_block(uint64_t *restrict lanes, const char *restrict block)
{
	for (size_t i = 0; i < RDT_DIGEST_LANES; i++)
		lanes[i] = mix(lanes[i], rdt_word_at(block + i * sizeof(uint64_t)));
}

void rdt_digest_add(struct rdt_digest *digest, struct rdt_str bytes)
{
	while (bytes.len) {
		size_t held = digest->total_bytes % BLOCK_BYTES;
		size_t taken = bytes.len < BLOCK_BYTES - held ? bytes.len : BLOCK_BYTES - held;

		if (taken == BLOCK_BYTES) {
			add_block(digest->lanes, bytes.ptr);
		} else {
			memcpy(digest->partial + held, bytes.ptr, taken);
			if (held + taken == BLOCK_BYTES)
				add_block(digest->lanes, digest->partial);
		}
		digest->total_bytes += taken;
		bytes = rdt_str_skip(bytes, taken);
	}
}

uint64_t rdt_digest_value(const struct rdt_digest *digest)
{
	struct rdt_digest last = *digest;
	size_t held = last.total_bytes % BLOCK_BYTES;
	uint64_t value = mix(GOLDEN_RATIO, last.total_bytes);

	memset(last.partial + held, 0, BLOCK_BYTES - held);
	add_block(last.lanes, last.partial);
	for (size_t i = 0; i < RDT_DIGEST_LANES; i++)
		value = mix(value, last.lanes[i]);
	return value;
}
