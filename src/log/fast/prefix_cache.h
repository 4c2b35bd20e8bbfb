/*
 * Nearly every line of a big log begins as the one before it did, but for the fraction of its
 * stamp. Such a line is skimmed here, without being peeled. Anything in doubt is left to the
 * peeler.
 */
#ifndef RDT_LOG_FAST_PREFIX_CACHE_H
#define RDT_LOG_FAST_PREFIX_CACHE_H

#include "log/fast/skimmed.h"

/*
 * Fills in up to `room` lines that follow lines[-1] and are like it, and returns how many. They
 * begin before `limit`, in a text that goes on to `end`.
 */
typedef size_t rdt_skim_alike_fn(struct rdt_skimmed *lines, size_t room, const char *limit,
                                 const char *end);

/* The quickest for this CPU, or without `vectors` the portable one. */
rdt_skim_alike_fn *rdt_choose_alike(bool vectors);

#endif
