/* Decompresses a stream. */
#ifndef RDT_LOG_SOURCE_UNPACK_DECOMPRESS_H
#define RDT_LOG_SOURCE_UNPACK_DECOMPRESS_H

#include "log/source/stream.h"

/*
 * Reads members that were joined with cat as one, whatever the compression of each. It ends at the
 * first bytes that begin no member, and leaves those in `source`.
 */
struct rdt_stream *rdt_decompress(struct rdt_heap *heap, struct rdt_stream *source);

#endif
