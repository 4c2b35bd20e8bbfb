/* xxHash is inlined here alone, so that other files need not compile its long header. */
#include "util/str.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t rdt_quick_hash(uint64_t seed, struct rdt_str bytes)
{
	return XXH3_64bits_withSeed(bytes.ptr, bytes.len, seed);
}
