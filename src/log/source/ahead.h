/*
 * Has the reader's threads read plain files ahead of it, each block by the thread that skims it.
 * Whatever is not as planned, such as a file that grows or is replaced, is read the usual way.
 */
#ifndef RDT_LOG_SOURCE_AHEAD_H
#define RDT_LOG_SOURCE_AHEAD_H

#include "log/fast/skim.h"
#include "log/source/input.h"
#include "log/source/stream.h"

struct rdt_ahead;

/* It must not outlast the skimmer. The threads stop reading when `heap` is freed. */
struct rdt_ahead *rdt_ahead_new(struct rdt_heap *heap, struct rdt_skimmer *skimmer);
/*
 * As rdt_stream_of_path(), for an input that is a file. Those from it to `end` are to be read in
 * turn. No earlier stream of `ahead` may be used again, unless it gave packed data.
 */
struct rdt_stream *rdt_ahead_open(struct rdt_ahead *ahead, struct rdt_heap *heap,
                                  struct rdt_stream_context *context, const struct rdt_input *input,
                                  const struct rdt_input *end);
/* Other text is to come, and needs the threads. */
void rdt_ahead_pause(struct rdt_ahead *ahead);

#endif
