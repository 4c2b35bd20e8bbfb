/* What was worked out from recent short texts. A log shows the same lines again and again. */
#ifndef RDT_UTIL_RECENT_H
#define RDT_UTIL_RECENT_H

#include "util/str.h"

struct rdt_recent;

/* Fills in a zeroed answer, which may borrow from `text`. */
typedef void rdt_work_out(void *self, struct rdt_str text, void *answer);

/* Without `work_out`, an answer is zero until the caller changes it, and may be zero again later.
 */
struct rdt_recent *rdt_recent_new(struct rdt_heap *heap, size_t answer_bytes,
                                  rdt_work_out *work_out, void *self);
/* The answer lasts until the next call, and no longer than `text`. */
void *rdt_recent_answer(struct rdt_recent *recent, struct rdt_str text);

#endif
