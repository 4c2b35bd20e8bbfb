/*
 * A streaming 64-bit hash that tells one log from another; it is no defence against forgery.
 * Saved databases hold its results, so it is the same on every machine and must never change.
 */
#ifndef RDT_LOG_RECORDS_DIGEST_H
#define RDT_LOG_RECORDS_DIGEST_H

#include "util/str.h"

#define RDT_DIGEST_LANES 4

/* Starts zeroed. */
struct rdt_digest {
	uint64_t lanes[RDT_DIGEST_LANES];
	uint64_t total_bytes;
	char partial[RDT_DIGEST_LANES * sizeof(uint64_t)];
};

void rdt_digest_add(struct rdt_digest *digest, struct rdt_str bytes);
uint64_t rdt_digest_value(const struct rdt_digest *digest);

#endif
