#include "log/source/decompress.h"

#include "log/source/codecs.h"

struct decoder {
	struct rdt_stream stream;
	struct rdt_coding coding; /* its heap is NULL between members */
	char *block;
};

static bool begin_member(struct decoder *decoder)
{
	struct rdt_coding *coding = &decoder->coding;

	rdt_stream_skip_padding(coding->source);
	coding->codec =
		rdt_codec_of(rdt_content_packing(rdt_stream_peek(coding->source, RDT_MAGIC_BYTES)));
	if (!coding->codec)
		return false;
	coding->heap = rdt_heap_child(decoder->stream.heap);
	coding->was_full = false;
	coding->codec->begin(coding);
	return true;
}

static void decode_block(void *self)
{
	struct decoder *decoder = self;
	struct rdt_coding *coding = &decoder->coding;

	while (coding->room_bytes && (coding->heap || begin_member(decoder))) {
		if (coding->codec->step(coding)) {
			rdt_heap_free(coding->heap);
			coding->heap = NULL;
		}
	}
}

static struct rdt_str fill(struct rdt_stream *stream)
{
	struct decoder *decoder = (struct decoder *)stream;

	decoder->coding.out = decoder->block;
	decoder->coding.room_bytes = RDT_BLOCK_BYTES;
	if (rdt_try(stream->heap, decode_block, decoder))
		rdt_stream_fail(stream, decoder->coding.source, rdt_heap_error(stream->heap));
	size_t len = RDT_BLOCK_BYTES - decoder->coding.room_bytes;

	stream->ended |= len < RDT_BLOCK_BYTES;
	rdt_stream_expanded(stream, len);
	return (struct rdt_str){ decoder->block, len };
}

struct rdt_stream *rdt_decompress(struct rdt_heap *heap, struct rdt_stream *source)
{
	struct decoder *decoder = RDT_NEW(heap, struct decoder);

	decoder->stream =
		(struct rdt_stream){ .heap = heap, .context = source->context, .fill = fill };
	decoder->coding.source = source;
	decoder->block = rdt_realloc(heap, NULL, RDT_BLOCK_BYTES);
	return &decoder->stream;
}
