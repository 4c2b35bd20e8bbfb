#include "log/source/unpack/unpack.h"

#include "log/source/unpack/decompress.h"

#include <stdio.h>

/* How far before its first NUL packed data may begin, and still be found. */
#define LOOK_BACK_BYTES 4096

/* The file itself, or what a run of compressed members in the level above gives. */
struct level {
	struct rdt_heap *heap; /* NULL for the file */
	struct rdt_stream *stream;
	bool after_packed; /* compressed data or an archive has just ended in it */
};

enum part {
	TEXT,
	ARCHIVE,
	END
};

struct rdt_unpacker {
	struct rdt_stream text;
	struct rdt_stream whole; /* only for its damage */
	unsigned layers, depth;
	struct level levels[RDT_MAX_LAYERS + 1];
	enum part part;
	enum rdt_packing packing; /* of the part */

	/* The end of the text that was given, and room for the start of the next block. */
	char seam[LOOK_BACK_BYTES + RDT_MAGIC_BYTES];
	size_t seam_bytes;
	bool before_packed; /* the block that was given last ends where packed data begins */
	bool line_is_open, was_compressed;

	struct rdt_heap *archive_heap;
	struct rdt_archive *archive;
	size_t archives, members;
	bool text_was_given;
	struct rdt_member member;
};

static void stop(struct rdt_unpacker *unpacker, const char *why)
{
	rdt_stream_fail(&unpacker->whole, NULL, why);
	unpacker->part = END;
}

static void stop_at_limit(struct rdt_unpacker *unpacker)
{
	char why[sizeof(unpacker->whole.damage)];

	(void)snprintf(why, sizeof(why),
	               "it nests archives and compression past the limit of %d layers",
	               RDT_MAX_LAYERS);
	stop(unpacker, why);
}

static bool is_at_fragment(struct rdt_stream *stream)
{
	struct rdt_str head = rdt_stream_head(stream);

	head.len = rdt_content_find_packed(head);
	return rdt_content_is_fragment(head);
}

static void begin_text(struct rdt_unpacker *unpacker, struct level *level)
{
	if (level->after_packed && is_at_fragment(level->stream))
		rdt_stream_fail(&unpacker->whole, level->stream,
		                "a later member is truncated or corrupt");
	level->after_packed = false;
	unpacker->seam_bytes = 0;
	unpacker->part = TEXT;
}

/* False if nothing more can be read. */
static bool leave_level(struct rdt_unpacker *unpacker, struct level *level)
{
	if (*level->stream->damage)
		stop(unpacker, level->stream->damage);
	if (*level->stream->damage || !unpacker->depth)
		return false;
	rdt_heap_free(level->heap);
	unpacker->levels[--unpacker->depth].after_packed = true;
	return true;
}

/* Goes into and out of compressed data until text or an archive comes. */
static void find_part(struct rdt_unpacker *unpacker)
{
	unpacker->part = END;
	for (;;) {
		struct level *level = &unpacker->levels[unpacker->depth];

		if (level->after_packed)
			rdt_stream_skip_padding(level->stream);
		struct rdt_str head = rdt_stream_peek(level->stream, RDT_MAGIC_BYTES);

		if (!head.len && leave_level(unpacker, level))
			continue;
		if (!head.len)
			return;
		unpacker->packing = rdt_content_packing(head);
		if (unpacker->packing == RDT_PLAIN) {
			begin_text(unpacker, level);
			return;
		}
		if (unpacker->layers + unpacker->depth >= RDT_MAX_LAYERS) {
			stop_at_limit(unpacker);
			return;
		}
		if (rdt_is_archive(unpacker->packing)) {
			unpacker->part = ARCHIVE;
			return;
		}
		struct rdt_heap *heap = rdt_heap_child(unpacker->text.heap);

		unpacker->was_compressed = true;
		unpacker->levels[++unpacker->depth] =
			(struct level){ heap, rdt_decompress(heap, level->stream), false };
	}
}

/* If packed data began in the text that was given before `block`, puts its start back. */
static bool returns_to_packed(struct rdt_unpacker *unpacker, struct rdt_stream *source,
                              struct rdt_str block)
{
	struct rdt_str before = { unpacker->seam, unpacker->seam_bytes };
	size_t more = RDT_MIN(block.len, RDT_MAGIC_BYTES);

	memcpy(unpacker->seam + before.len, block.ptr, more);
	size_t at = rdt_content_find_packed((struct rdt_str){ before.ptr, before.len + more });

	if (at < before.len)
		rdt_stream_put_back(source, rdt_str_skip(before, at));
	return at < before.len;
}

/* Empty where this stretch of text ends. */
static struct rdt_str next_plain(struct rdt_unpacker *unpacker)
{
	struct rdt_stream *source = unpacker->levels[unpacker->depth].stream;
	struct rdt_str block = unpacker->before_packed ? RDT_STR("") : rdt_stream_peek(source, 1);

	/* Every packing has a NUL soon after its start, so text costs one quick look. */
	if (!source->nul_free && memchr(block.ptr, 0, block.len)) {
		if (returns_to_packed(unpacker, source, block))
			return RDT_STR("");
		size_t at = rdt_content_find_packed(block);

		unpacker->before_packed = at < block.len;
		block.len = at;
	}
	rdt_stream_skip(source, block.len);
	rdt_keep_tail(unpacker->seam, &unpacker->seam_bytes, LOOK_BACK_BYTES, block);
	return block;
}

static struct rdt_str fill_text(struct rdt_stream *stream)
{
	struct rdt_unpacker *unpacker = (struct rdt_unpacker *)stream;

	while (unpacker->part == TEXT) {
		struct rdt_str block = next_plain(unpacker);

		if (block.len) {
			unpacker->line_is_open = block.ptr[block.len - 1] != '\n';
			return block;
		}
		unpacker->before_packed = false;
		find_part(unpacker);
		if (unpacker->part == TEXT && unpacker->line_is_open) {
			unpacker->line_is_open = false;
			return RDT_STR("\n");
		}
	}
	return RDT_STR("");
}

struct rdt_unpacker *rdt_unpack(struct rdt_heap *heap, struct rdt_stream *stream, unsigned layers)
{
	struct rdt_unpacker *unpacker = RDT_NEW(heap, struct rdt_unpacker);

	unpacker->text =
		(struct rdt_stream){ .heap = heap, .context = stream->context, .fill = fill_text };
	unpacker->layers = layers;
	unpacker->levels[0].stream = stream;
	unpacker->text_was_given = true;
	find_part(unpacker);
	return unpacker;
}

struct rdt_stream *rdt_unpack_text(struct rdt_unpacker *unpacker)
{
	return &unpacker->text;
}

bool rdt_unpack_was_compressed(const struct rdt_unpacker *unpacker)
{
	return unpacker->was_compressed;
}

bool rdt_unpack_at_archive(const struct rdt_unpacker *unpacker)
{
	return unpacker->part == ARCHIVE;
}

static bool next_in_archive(struct rdt_unpacker *unpacker)
{
	struct level *level = &unpacker->levels[unpacker->depth];

	if (!unpacker->archive) {
		unpacker->archive_heap = rdt_heap_child(unpacker->text.heap);
		unpacker->archive =
			rdt_archive_open(unpacker->archive_heap, level->stream, unpacker->packing);
		unpacker->archives++;
	}
	if (rdt_archive_next(unpacker->archive, &unpacker->member)) {
		unpacker->member.archive = unpacker->archives;
		unpacker->member.layers = unpacker->layers + unpacker->depth + 1;
		return true;
	}
	level->after_packed = true;
	if (*rdt_archive_damage(unpacker->archive))
		stop(unpacker, rdt_archive_damage(unpacker->archive));
	else if (level->stream->context->over_limit)
		unpacker->part = END;
	else
		find_part(unpacker);
	rdt_heap_free(unpacker->archive_heap);
	unpacker->archive = NULL;
	unpacker->text_was_given = false;
	return false;
}

static bool next_in_text(struct rdt_unpacker *unpacker)
{
	struct rdt_stream *text = &unpacker->text;

	if (unpacker->text_was_given) {
		rdt_stream_drain(text);
		if (unpacker->part == TEXT)
			unpacker->part = END;
		return false;
	}
	text->ended = unpacker->line_is_open = false;
	text->unread.len = 0;
	unpacker->text_was_given = true;
	unpacker->member = (struct rdt_member){
		.name = "", .is_file = true, .content = text, .layers = unpacker->layers + 1
	};
	return true;
}

const struct rdt_member *rdt_unpack_next(struct rdt_unpacker *unpacker)
{
	while (unpacker->part != END) {
		if (unpacker->part == TEXT ? next_in_text(unpacker) : next_in_archive(unpacker)) {
			unpacker->member.index = ++unpacker->members;
			return &unpacker->member;
		}
	}
	return NULL;
}

const char *rdt_unpack_damage(const struct rdt_unpacker *unpacker)
{
	return *unpacker->whole.damage ? unpacker->whole.damage : NULL;
}
