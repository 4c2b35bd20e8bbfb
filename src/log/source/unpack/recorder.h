/* Passes a pipe on, and keeps what came through, so that an archive in it can be read twice. */
#ifndef RDT_LOG_SOURCE_UNPACK_RECORDER_H
#define RDT_LOG_SOURCE_UNPACK_RECORDER_H

#include "log/source/stream.h"

#define RDT_MAX_RECORDED_MIB 256

struct rdt_recorder {
	struct rdt_stream stream;
	struct rdt_stream *source;
	struct rdt_buf kept;
	struct rdt_str block;
	bool stopped; /* by the limit, by lack of memory, or by its user */
};

struct rdt_recorder *rdt_recorder_new(struct rdt_heap *heap, struct rdt_stream *source);

#endif
