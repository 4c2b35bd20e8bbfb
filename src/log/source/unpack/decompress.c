#include "log/source/unpack/decompress.h"

#include "log/source/unpack/codecs.h"

/* Of many files, only the head is wanted. */
#define FIRST_BLOCK_BYTES 16384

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
	member->state = rdt_alloc(member->heap, member->codec->state_bytes);
	if (!member->codec->begin(member))
		rdt_raise_nomem(member->heap);
	rdt_defer(member->heap, member->codec->end, member->state);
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

size_t rdt_decompress_into(struct rdt_stream *stream, char *out, size_t room)
{
	struct rdt_codec_state *member = &((struct decompressor *)stream)->member;

	member->out = out;
	member->room_bytes = room;
	if (rdt_try(stream->heap, fill_block, stream))
		rdt_stream_fail(stream, member->source, rdt_heap_error(stream->heap));
	stream->ended |= member->room_bytes > 0;
	member->source->small_blocks = !stream->ended;
	rdt_stream_expanded(stream, room - member->room_bytes);
	return room - member->room_bytes;
}

static struct rdt_str fill(struct rdt_stream *stream)
{
	struct decompressor *decompressor = (struct decompressor *)stream;
	size_t room = decompressor->block ? RDT_BLOCK_BYTES : FIRST_BLOCK_BYTES;

	decompressor->block = rdt_realloc(stream->heap, decompressor->block, room);
	return (struct rdt_str){ decompressor->block,
		                 rdt_decompress_into(stream, decompressor->block, room) };
}

struct rdt_stream *rdt_decompress(struct rdt_heap *heap, struct rdt_stream *source)
{
	struct rdt_stream *begun = source->decompressed;

	source->decompressed = NULL;
	if (begun)
		return begun;
	struct decompressor *decompressor = RDT_NEW(heap, struct decompressor);

	decompressor->stream =
		(struct rdt_stream){ .heap = heap, .context = source->context, .fill = fill };
	decompressor->member.source = source;
	source->small_blocks = true;
	return &decompressor->stream;
}
