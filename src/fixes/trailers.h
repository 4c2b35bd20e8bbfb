/* The other commits that a commit's message names. */
#ifndef RDT_FIXES_TRAILERS_H
#define RDT_FIXES_TRAILERS_H

#include "fixes/reading.h"

#define RDT_ID_DIGITS 40
#define RDT_MAX_CULPRITS 8

/* Ids in hexadecimal, borrowed from the message. Each is empty if absent. */
struct rdt_trailers {
	struct rdt_str upstream; /* of which it is a backport */
	struct rdt_str reverted;
	struct rdt_str culprits[RDT_MAX_CULPRITS]; /* of its Fixes: tags; they may be short */
	size_t culprit_count;
	struct rdt_str mainline; /* the release that a distribution's header names */
};

struct rdt_trailers rdt_read_trailers(struct rdt_str message);

#endif
