#include "log/source/unpack/recorder.h"

static void keep_block(void *self)
{
	struct rdt_recorder *recorder = self;

	rdt_buf_add(&recorder->kept, recorder->block);
}

static struct rdt_str fill_and_keep(struct rdt_stream *stream)
{
	struct rdt_recorder *recorder = (struct rdt_recorder *)stream;

	recorder->block = rdt_stream_next(recorder->source);
	if (*recorder->source->damage)
		rdt_stream_fail(stream, recorder->source, NULL);
	recorder->stopped |=
		(recorder->kept.len + recorder->block.len) >> 20 >= RDT_MAX_RECORDED_MIB;
	if (!recorder->stopped && rdt_try(recorder->kept.heap, keep_block, recorder))
		recorder->stopped = true;
	return recorder->block;
}

struct rdt_recorder *rdt_recorder_new(struct rdt_heap *heap, struct rdt_stream *source)
{
	struct rdt_recorder *recorder = RDT_NEW(heap, struct rdt_recorder);

	recorder->stream = (struct rdt_stream){ .heap = heap,
		                                .context = source->context,
		                                .fill = fill_and_keep };
	recorder->source = source;
	recorder->kept.heap = heap;
	return recorder;
}
