#include "log/source/unpack/decompress.h"

#include "log/source/unpack/codecs.h"

struct decompressor {
	struct rdt_stream stream;
	struct rdt_codec_state member; /* its heap is NULL between members */
	char *block;
};

static bool begin_member(struct decompressor *decompressor)
{
	struct rdt_codec_state *member = &decompressor->member;

	rdt_stream_skip_padding(member->source);
	member->codec =
		rdt_codec_of(rdt_content_packing(rdt_stream_peek(member->source, RDT_MAGIC_BYTES)));
	if (!member->codec)
		return false;
	member->heap = rdt_heap_child(decompressor->stream.heap);
	member->was_full = false;
	member->codec->begin(member);
	return true;
}

static void fill_block(void *self)
{
	struct decompressor *decompressor = self;
	struct rdt_codec_state *member = &decompressor->member;

	while (member->room_bytes && (member->heap || begin_member(decompressor))) {
		if (member->codec->step(member)) {
			rdt_heap_free(member->heap);
			member->heap = NULL;
		}
	}
}

static struct rdt_str fill(struct rdt_stream *stream)
{
	struct decompressor *decompressor = (struct decompressor *)stream;

	decompressor->member.out = decompressor->block;
	decompressor->member.room_bytes = RDT_BLOCK_BYTES;
	if (rdt_try(stream->heap, fill_block, decompressor))
		rdt_stream_fail(stream, decompressor->member.source, rdt_heap_error(stream->heap));
	size_t len = RDT_BLOCK_BYTES - decompressor->member.room_bytes;

	stream->ended |= len < RDT_BLOCK_BYTES;
	rdt_stream_expanded(stream, len);
	return (struct rdt_str){ decompressor->block, len };
}

struct rdt_stream *rdt_decompress(struct rdt_heap *heap, struct rdt_stream *source)
{
	struct decompressor *decompressor = RDT_NEW(heap, struct decompressor);

	decompressor->stream =
		(struct rdt_stream){ .heap = heap, .context = source->context, .fill = fill };
	decompressor->member.source = source;
	decompressor->block = rdt_realloc(heap, NULL, RDT_BLOCK_BYTES);
	return &decompressor->stream;
}
