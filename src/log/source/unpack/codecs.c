#include "log/source/unpack/codecs.h"

#include <errno.h>

#define ZLIB_CONST
#include <bzlib.h>
#include <lz4.h>
#include <lz4frame.h>
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>

#define GZIP_WINDOW (MAX_WBITS + 16)
/* xz -9 needs 65 MiB. */
#define MAX_XZ_MEMORY_BYTES (512U << 20)
#define ZSTD_BLOCK_HEADER_BYTES 3
#define LZ4_WORD_BYTES 4
#define LZ4_LEGACY_BLOCK_BYTES (8 << 20)

static _Noreturn void fail(const struct rdt_codec_state *member, const char *how)
{
	rdt_raise(member->heap, -EIO, "the %s data %s", member->codec->name, how);
}

/* Empty while the library may still have output for the input that it took. */
static struct rdt_str next_input(const struct rdt_codec_state *member)
{
	if (member->was_full)
		return RDT_STR("");
	struct rdt_str input = rdt_stream_peek(member->source, 1);

	if (!input.len)
		fail(member, "is truncated");
	return input;
}

/*
 * zstd and lz4 do not say what they wrote in a call that fails, so a call gets one block at most.
 * Their hint is the size of the next block together with the header after it.
 */
static struct rdt_str next_block(const struct rdt_codec_state *member, size_t hint,
                                 size_t header_bytes)
{
	return rdt_first_bytes(next_input(member),
	                       hint > header_bytes ? hint - header_bytes : hint);
}

static void advance(struct rdt_codec_state *member, size_t taken_bytes, size_t written_bytes)
{
	rdt_stream_skip(member->source, taken_bytes);
	member->out += written_bytes;
	member->room_bytes -= written_bytes;
	member->was_full = !member->room_bytes;
}

static void end_gzip(void *gzip)
{
	(void)inflateEnd(gzip);
}

static bool begin_gzip(struct rdt_codec_state *member)
{
	return inflateInit2((z_stream *)member->state, GZIP_WINDOW) == Z_OK;
}

static bool step_gzip(struct rdt_codec_state *member)
{
	z_stream *gzip = member->state;
	struct rdt_str input = next_input(member);

	gzip->next_in = (const Bytef *)input.ptr;
	gzip->avail_in = (uInt)input.len;
	gzip->next_out = (Bytef *)member->out;
	gzip->avail_out = (uInt)member->room_bytes;
	int code = inflate(gzip, Z_NO_FLUSH);

	advance(member, input.len - gzip->avail_in, member->room_bytes - gzip->avail_out);
	if (code == Z_MEM_ERROR)
		rdt_raise_nomem(member->heap);
	if (code != Z_OK && code != Z_BUF_ERROR && code != Z_STREAM_END)
		fail(member, "is corrupt");
	return code == Z_STREAM_END;
}

static void end_xz(void *xz)
{
	lzma_end(xz);
}

static bool begin_xz(struct rdt_codec_state *member)
{
	return lzma_stream_decoder(member->state, MAX_XZ_MEMORY_BYTES, 0) == LZMA_OK;
}

static bool step_xz(struct rdt_codec_state *member)
{
	lzma_stream *xz = member->state;
	struct rdt_str input = next_input(member);

	xz->next_in = (const uint8_t *)input.ptr;
	xz->avail_in = input.len;
	xz->next_out = (uint8_t *)member->out;
	xz->avail_out = member->room_bytes;
	lzma_ret code = lzma_code(xz, LZMA_RUN);

	advance(member, input.len - xz->avail_in, member->room_bytes - xz->avail_out);
	if (code == LZMA_MEM_ERROR || code == LZMA_MEMLIMIT_ERROR)
		fail(member, "needs too much memory");
	if (code != LZMA_OK && code != LZMA_STREAM_END)
		fail(member, "is corrupt");
	return code == LZMA_STREAM_END;
}

static void end_bzip2(void *stream)
{
	(void)BZ2_bzDecompressEnd(stream);
}

static bool begin_bzip2(struct rdt_codec_state *member)
{
	return BZ2_bzDecompressInit(member->state, 0, 0) == BZ_OK;
}

static bool step_bzip2(struct rdt_codec_state *member)
{
	bz_stream *stream = member->state;
	struct rdt_str input = next_input(member);

	stream->next_in = (char *)input.ptr;
	stream->avail_in = (unsigned)input.len;
	stream->next_out = member->out;
	stream->avail_out = (unsigned)member->room_bytes;
	int code = BZ2_bzDecompress(stream);

	advance(member, input.len - stream->avail_in, member->room_bytes - stream->avail_out);
	if (code == BZ_MEM_ERROR)
		rdt_raise_nomem(member->heap);
	if (code != BZ_OK && code != BZ_STREAM_END)
		fail(member, "is corrupt");
	return code == BZ_STREAM_END;
}

struct zstd {
	ZSTD_DStream *stream;
	size_t hint;
};

static void end_zstd(void *self)
{
	struct zstd *zstd = self;

	(void)ZSTD_freeDStream(zstd->stream);
}

static bool begin_zstd(struct rdt_codec_state *member)
{
	struct zstd *zstd = member->state;

	zstd->stream = ZSTD_createDStream();
	if (zstd->stream)
		zstd->hint = ZSTD_initDStream(zstd->stream);
	return zstd->stream;
}

static bool step_zstd(struct rdt_codec_state *member)
{
	struct zstd *zstd = member->state;
	struct rdt_str input = next_block(member, zstd->hint, ZSTD_BLOCK_HEADER_BYTES);
	ZSTD_inBuffer in = { input.ptr, input.len, 0 };
	ZSTD_outBuffer out = { member->out, member->room_bytes, 0 };

	zstd->hint = ZSTD_decompressStream(zstd->stream, &out, &in);
	if (ZSTD_isError(zstd->hint))
		fail(member, rdt_format(member->heap, "is corrupt or unsupported: %s",
		                        ZSTD_getErrorName(zstd->hint)));
	advance(member, in.pos, out.pos);
	return !zstd->hint;
}

struct lz4 {
	LZ4F_dctx *frame;
	size_t hint;
	char *block;         /* of the legacy format */
	struct rdt_str rest; /* of that block */
};

static void end_lz4(void *self)
{
	struct lz4 *lz4 = self;

	(void)LZ4F_freeDecompressionContext(lz4->frame);
}

static bool begin_lz4(struct rdt_codec_state *member)
{
	struct lz4 *lz4 = member->state;

	lz4->hint = LZ4_WORD_BYTES;
	return !LZ4F_createDecompressionContext(&lz4->frame, LZ4F_VERSION);
}

static bool step_lz4(struct rdt_codec_state *member)
{
	struct lz4 *lz4 = member->state;
	struct rdt_str input = next_block(member, lz4->hint, LZ4_WORD_BYTES);
	size_t written = member->room_bytes;

	lz4->hint = LZ4F_decompress(lz4->frame, member->out, &written, input.ptr, &input.len, NULL);
	if (LZ4F_isError(lz4->hint))
		fail(member, "is corrupt");
	advance(member, input.len, written);
	return !lz4->hint;
}

static bool begin_lz4_legacy(struct rdt_codec_state *member)
{
	struct lz4 *lz4 = member->state;

	lz4->block = rdt_realloc(member->heap, NULL, LZ4_LEGACY_BLOCK_BYTES);
	rdt_stream_skip(member->source, LZ4_WORD_BYTES);
	return true;
}

/* The format has no end mark. It ends at other packed data, or a word that is no block's size. */
static bool read_lz4_legacy_block(struct rdt_codec_state *member, struct lz4 *lz4)
{
	struct rdt_str input = rdt_stream_head(member->source);
	size_t bytes = 0;

	for (size_t i = LZ4_WORD_BYTES; input.len >= LZ4_WORD_BYTES && i--;)
		bytes = bytes << 8 | (unsigned char)input.ptr[i];
	if (!bytes || bytes > LZ4_COMPRESSBOUND(LZ4_LEGACY_BLOCK_BYTES) ||
	    !rdt_content_find_packed(input))
		return false;
	input = rdt_stream_peek(member->source, LZ4_WORD_BYTES + bytes);
	if (input.len < LZ4_WORD_BYTES + bytes)
		fail(member, "is truncated");
	int got = LZ4_decompress_safe(input.ptr + LZ4_WORD_BYTES, lz4->block, (int)bytes,
	                              LZ4_LEGACY_BLOCK_BYTES);

	if (got < 0)
		fail(member, "is corrupt");
	rdt_stream_skip(member->source, LZ4_WORD_BYTES + bytes);
	lz4->rest = (struct rdt_str){ lz4->block, (size_t)got };
	return true;
}

static bool step_lz4_legacy(struct rdt_codec_state *member)
{
	struct lz4 *lz4 = member->state;

	if (!lz4->rest.len && !read_lz4_legacy_block(member, lz4))
		return true;
	size_t bytes = RDT_MIN(lz4->rest.len, member->room_bytes);

	memcpy(member->out, lz4->rest.ptr, bytes);
	lz4->rest = rdt_str_skip(lz4->rest, bytes);
	advance(member, 0, bytes);
	return false;
}

const struct rdt_codec *rdt_codec_of(enum rdt_packing packing)
{
	static const struct rdt_codec codecs[] = {
		[RDT_GZIP] = { "gzip", sizeof(z_stream), begin_gzip, step_gzip, end_gzip },
		[RDT_XZ] = { "xz", sizeof(lzma_stream), begin_xz, step_xz, end_xz },
		[RDT_ZSTD] = { "zstd", sizeof(struct zstd), begin_zstd, step_zstd, end_zstd },
		[RDT_BZIP2] = { "bzip2", sizeof(bz_stream), begin_bzip2, step_bzip2, end_bzip2 },
		[RDT_LZ4] = { "lz4", sizeof(struct lz4), begin_lz4, step_lz4, end_lz4 },
		[RDT_LZ4_LEGACY] = { "lz4", sizeof(struct lz4), begin_lz4_legacy, step_lz4_legacy,
		                     end_lz4 },
	};

	return packing < RDT_COUNT(codecs) && codecs[packing].name ? &codecs[packing] : NULL;
}
