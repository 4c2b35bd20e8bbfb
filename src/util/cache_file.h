/* A file in the cache: a few arrays as they are in memory, under one checksum. */
#ifndef RDT_UTIL_CACHE_FILE_H
#define RDT_UTIL_CACHE_FILE_H

#include "util/str.h"

#define RDT_CACHE_PARTS 5
/* The items of a growing array, as a part. They must have no padding. */
#define RDT_CACHE_PART(vec)                                                                        \
	((struct rdt_str){ (const char *)(vec)->at, (vec)->count * sizeof(*(vec)->at) })

struct rdt_cache_file {
	const char *kind, *folder; /* what it holds, and about which folder */
	uint64_t maker;            /* a hash of all else that the content depends on */
	/* The first is aligned to 8 bytes, and each of the others follows with no gap. */
	struct rdt_str parts[RDT_CACHE_PARTS];
};

/* Maps the parts, until `heap` goes. False if the file is missing, damaged or another maker's. */
bool rdt_cache_file_load(struct rdt_heap *heap, struct rdt_cache_file *file);
/* Returns NULL, or why it could not. */
const char *rdt_cache_file_save(struct rdt_heap *heap, const struct rdt_cache_file *file);

#endif
