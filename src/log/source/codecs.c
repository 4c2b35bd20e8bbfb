#include "log/source/codecs.h"

#include "log/source/libarchive.h"

#include <errno.h>

#define ZLIB_CONST
#include <lzma.h>
#include <zlib.h>

#define GZIP_WINDOW (MAX_WBITS + 16)
/* xz -9 needs 65 MiB. */
#define MAX_XZ_MEMORY_BYTES (512U << 20)
#define ZSTD_BLOCK_HEADER_BYTES 3
#define LZ4_WORD_BYTES 4
#define LZ4_LEGACY_BLOCK_BYTES (8 << 20)

static _Noreturn void fail(const struct rdt_coding *coding, const char *how)
{
	rdt_raise(coding->heap, -EIO, "the %s data %s", coding->codec->name, how);
}

/* Empty while the library may still have output for the input that it took. */
static struct rdt_str next_input(const struct rdt_coding *coding)
{
	if (coding->was_full)
		return RDT_STR("");
	struct rdt_str input = rdt_stream_peek(coding->source, 1);

	if (!input.len)
		fail(coding, "is truncated");
	return input;
}

/*
 * zstd and lz4 do not say what they wrote in a call that fails, so a call gets one block at most.
 * Their hint is the size of the next block together with the header after it.
 */
static struct rdt_str next_block(const struct rdt_coding *coding, size_t hint, size_t header_bytes)
{
	struct rdt_str input = next_input(coding);
	size_t wanted = hint > header_bytes ? hint - header_bytes : hint;

	return (struct rdt_str){ input.ptr, input.len < wanted ? input.len : wanted };
}

static void advance(struct rdt_coding *coding, size_t taken_bytes, size_t written_bytes)
{
	rdt_stream_skip(coding->source, taken_bytes);
	coding->out += written_bytes;
	coding->room_bytes -= written_bytes;
	coding->was_full = !coding->room_bytes;
}

static void end_gzip(void *gzip)
{
	(void)inflateEnd(gzip);
}

static void begin_gzip(struct rdt_coding *coding)
{
	coding->state = RDT_NEW(coding->heap, z_stream);
	if (inflateInit2((z_stream *)coding->state, GZIP_WINDOW) != Z_OK)
		rdt_raise_nomem(coding->heap);
	rdt_defer(coding->heap, end_gzip, coding->state);
}

static bool step_gzip(struct rdt_coding *coding)
{
	z_stream *gzip = coding->state;
	struct rdt_str input = next_input(coding);

	gzip->next_in = (const Bytef *)input.ptr;
	gzip->avail_in = (uInt)input.len;
	gzip->next_out = (Bytef *)coding->out;
	gzip->avail_out = (uInt)coding->room_bytes;
	int code = inflate(gzip, Z_NO_FLUSH);

	advance(coding, input.len - gzip->avail_in, coding->room_bytes - gzip->avail_out);
	if (code == Z_MEM_ERROR)
		rdt_raise_nomem(coding->heap);
	if (code != Z_OK && code != Z_BUF_ERROR && code != Z_STREAM_END)
		fail(coding, "is corrupt");
	return code == Z_STREAM_END;
}

static void end_xz(void *xz)
{
	lzma_end(xz);
}

static void begin_xz(struct rdt_coding *coding)
{
	coding->state = RDT_NEW(coding->heap, lzma_stream);
	if (lzma_stream_decoder(coding->state, MAX_XZ_MEMORY_BYTES, 0) != LZMA_OK)
		rdt_raise_nomem(coding->heap);
	rdt_defer(coding->heap, end_xz, coding->state);
}

static bool step_xz(struct rdt_coding *coding)
{
	lzma_stream *xz = coding->state;
	struct rdt_str input = next_input(coding);

	xz->next_in = (const uint8_t *)input.ptr;
	xz->avail_in = input.len;
	xz->next_out = (uint8_t *)coding->out;
	xz->avail_out = coding->room_bytes;
	lzma_ret code = lzma_code(xz, LZMA_RUN);

	advance(coding, input.len - xz->avail_in, coding->room_bytes - xz->avail_out);
	if (code == LZMA_MEM_ERROR || code == LZMA_MEMLIMIT_ERROR)
		fail(coding, "needs too much memory");
	if (code != LZMA_OK && code != LZMA_STREAM_END)
		fail(coding, "is corrupt");
	return code == LZMA_STREAM_END;
}

struct bzip2 {
	const struct rdt_libbz2 *lib;
	bz_stream stream;
};

static void end_bzip2(void *self)
{
	struct bzip2 *bzip2 = self;

	(void)bzip2->lib->BZ2_bzDecompressEnd(&bzip2->stream);
}

static void begin_bzip2(struct rdt_coding *coding)
{
	struct rdt_stream_context *context = coding->source->context;
	struct bzip2 *bzip2 = coding->state = RDT_NEW(coding->heap, struct bzip2);

	if (!context->libbz2)
		context->libbz2 = rdt_libbz2_load(context->heap);
	bzip2->lib = context->libbz2;
	if (bzip2->lib->BZ2_bzDecompressInit(&bzip2->stream, 0, 0) != BZ_OK)
		rdt_raise_nomem(coding->heap);
	rdt_defer(coding->heap, end_bzip2, bzip2);
}

static bool step_bzip2(struct rdt_coding *coding)
{
	struct bzip2 *bzip2 = coding->state;
	bz_stream *stream = &bzip2->stream;
	struct rdt_str input = next_input(coding);

	stream->next_in = (char *)input.ptr;
	stream->avail_in = (unsigned)input.len;
	stream->next_out = coding->out;
	stream->avail_out = (unsigned)coding->room_bytes;
	int code = bzip2->lib->BZ2_bzDecompress(stream);

	advance(coding, input.len - stream->avail_in, coding->room_bytes - stream->avail_out);
	if (code == BZ_MEM_ERROR)
		rdt_raise_nomem(coding->heap);
	if (code != BZ_OK && code != BZ_STREAM_END)
		fail(coding, "is corrupt");
	return code == BZ_STREAM_END;
}

struct zstd {
	const struct rdt_libzstd *lib;
	ZSTD_DStream *stream;
	size_t hint;
};

static void end_zstd(void *self)
{
	struct zstd *zstd = self;

	(void)zstd->lib->ZSTD_freeDStream(zstd->stream);
}

static void begin_zstd(struct rdt_coding *coding)
{
	struct rdt_stream_context *context = coding->source->context;
	struct zstd *zstd = coding->state = RDT_NEW(coding->heap, struct zstd);

	if (!context->libzstd)
		context->libzstd = rdt_libzstd_load(context->heap);
	zstd->lib = context->libzstd;
	zstd->stream = zstd->lib->ZSTD_createDStream();
	if (!zstd->stream)
		rdt_raise_nomem(coding->heap);
	rdt_defer(coding->heap, end_zstd, zstd);
	zstd->hint = zstd->lib->ZSTD_initDStream(zstd->stream);
}

static bool step_zstd(struct rdt_coding *coding)
{
	struct zstd *zstd = coding->state;
	struct rdt_str input = next_block(coding, zstd->hint, ZSTD_BLOCK_HEADER_BYTES);
	ZSTD_inBuffer in = { input.ptr, input.len, 0 };
	ZSTD_outBuffer out = { coding->out, coding->room_bytes, 0 };

	zstd->hint = zstd->lib->ZSTD_decompressStream(zstd->stream, &out, &in);
	if (zstd->lib->ZSTD_isError(zstd->hint))
		fail(coding, rdt_format(coding->heap, "is corrupt or unsupported: %s",
		                        zstd->lib->ZSTD_getErrorName(zstd->hint)));
	advance(coding, in.pos, out.pos);
	return !zstd->hint;
}

struct lz4 {
	const struct rdt_liblz4 *lib;
	LZ4F_dctx *frame;
	size_t hint;
	char *block;         /* of the legacy form */
	struct rdt_str rest; /* of that block */
};

static struct lz4 *new_lz4(struct rdt_coding *coding)
{
	struct rdt_stream_context *context = coding->source->context;
	struct lz4 *lz4 = coding->state = RDT_NEW(coding->heap, struct lz4);

	if (!context->liblz4)
		context->liblz4 = rdt_liblz4_load(context->heap);
	lz4->lib = context->liblz4;
	return lz4;
}

static void end_lz4(void *self)
{
	struct lz4 *lz4 = self;

	(void)lz4->lib->LZ4F_freeDecompressionContext(lz4->frame);
}

static void begin_lz4(struct rdt_coding *coding)
{
	struct lz4 *lz4 = new_lz4(coding);

	if (lz4->lib->LZ4F_createDecompressionContext(&lz4->frame, LZ4F_VERSION))
		rdt_raise_nomem(coding->heap);
	rdt_defer(coding->heap, end_lz4, lz4);
	lz4->hint = LZ4_WORD_BYTES;
}

static bool step_lz4(struct rdt_coding *coding)
{
	struct lz4 *lz4 = coding->state;
	struct rdt_str input = next_block(coding, lz4->hint, LZ4_WORD_BYTES);
	size_t written = coding->room_bytes;

	lz4->hint = lz4->lib->LZ4F_decompress(lz4->frame, coding->out, &written, input.ptr,
	                                      &input.len, NULL);
	if (lz4->lib->LZ4F_isError(lz4->hint))
		fail(coding, "is corrupt");
	advance(coding, input.len, written);
	return !lz4->hint;
}

static void begin_lz4_legacy(struct rdt_coding *coding)
{
	new_lz4(coding)->block = rdt_realloc(coding->heap, NULL, LZ4_LEGACY_BLOCK_BYTES);
	rdt_stream_skip(coding->source, LZ4_WORD_BYTES);
}

/* The form has no end mark. It ends at other packed data, or a word that is no block's size. */
static bool decode_lz4_legacy_block(struct rdt_coding *coding, struct lz4 *lz4)
{
	struct rdt_str input = rdt_stream_head(coding->source);
	size_t bytes = 0;

	for (size_t i = LZ4_WORD_BYTES; input.len >= LZ4_WORD_BYTES && i--;)
		bytes = bytes << 8 | (unsigned char)input.ptr[i];
	if (!bytes || bytes > LZ4_COMPRESSBOUND(LZ4_LEGACY_BLOCK_BYTES) ||
	    !rdt_content_find_packed(input))
		return false;
	input = rdt_stream_peek(coding->source, LZ4_WORD_BYTES + bytes);
	if (input.len < LZ4_WORD_BYTES + bytes)
		fail(coding, "is truncated");
	int got = lz4->lib->LZ4_decompress_safe(input.ptr + LZ4_WORD_BYTES, lz4->block, (int)bytes,
	                                        LZ4_LEGACY_BLOCK_BYTES);

	if (got < 0)
		fail(coding, "is corrupt");
	rdt_stream_skip(coding->source, LZ4_WORD_BYTES + bytes);
	lz4->rest = (struct rdt_str){ lz4->block, (size_t)got };
	return true;
}

static bool step_lz4_legacy(struct rdt_coding *coding)
{
	struct lz4 *lz4 = coding->state;

	if (!lz4->rest.len && !decode_lz4_legacy_block(coding, lz4))
		return true;
	size_t bytes = lz4->rest.len < coding->room_bytes ? lz4->rest.len : coding->room_bytes;

	memcpy(coding->out, lz4->rest.ptr, bytes);
	lz4->rest = rdt_str_skip(lz4->rest, bytes);
	advance(coding, 0, bytes);
	return false;
}

const struct rdt_codec *rdt_codec_of(enum rdt_packing packing)
{
	static const struct rdt_codec codecs[] = {
		[RDT_GZIP] = { "gzip", begin_gzip, step_gzip },
		[RDT_XZ] = { "xz", begin_xz, step_xz },
		[RDT_ZSTD] = { "zstd", begin_zstd, step_zstd },
		[RDT_BZIP2] = { "bzip2", begin_bzip2, step_bzip2 },
		[RDT_LZ4] = { "lz4", begin_lz4, step_lz4 },
		[RDT_LZ4_LEGACY] = { "lz4", begin_lz4_legacy, step_lz4_legacy },
	};

	return packing < RDT_COUNT(codecs) && codecs[packing].name ? &codecs[packing] : NULL;
}
