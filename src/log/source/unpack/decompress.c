#include "log/source/unpack/decompress.h"

#include "log/source/content.h"
#include "log/source/unpack/libarchive.h"

#include <endian.h>
#include <errno.h>
#include <zlib.h>

#define GZIP_TRAILER_BYTES 8
#define LZ4_MAGIC_BYTES 4
#define LZ4_CHECKSUM_OF_NOTHING "\x05\x5d\xcc\x02"

static const struct filter {
	const char *name;
	int code;
	int (*enable)(struct archive *handle);
	size_t spared_bytes; /* for end_member() to look at */
} filters[] = {
	[RDT_GZIP] = { "gzip", ARCHIVE_FILTER_GZIP, archive_read_support_filter_gzip,
	               GZIP_TRAILER_BYTES },
	[RDT_XZ] = { "xz", ARCHIVE_FILTER_XZ, archive_read_support_filter_xz, 0 },
	[RDT_ZSTD] = { "zstd", ARCHIVE_FILTER_ZSTD, archive_read_support_filter_zstd, 0 },
	[RDT_BZIP2] = { "bzip2", ARCHIVE_FILTER_BZIP2, archive_read_support_filter_bzip2, 0 },
	[RDT_LZ4] = { "lz4", ARCHIVE_FILTER_LZ4, archive_read_support_filter_lz4, LZ4_MAGIC_BYTES },
};

struct decompressor {
	struct rdt_stream stream;
	struct rdt_stream *source;
	struct rdt_buf out;

	/* The member being read. */
	struct rdt_heap *heap; /* NULL between members */
	const struct filter *filter;
	struct rdt_libarchive lib;
	bool is_empty;
	uint32_t crc, bytes; /* of its output, as a gzip trailer has them */
};

static _Noreturn void fail(const struct decompressor *self, const char *how)
{
	rdt_raise(self->heap, -EIO, "the %s data %s", self->filter->name, how);
}

static _Noreturn void fail_to_read(const struct decompressor *self)
{
	fail(self, self->lib.exhausted ? "is truncated" : "is corrupt, or other data follows it");
}

/* False if none begins here. */
static bool begin_member(struct decompressor *self)
{
	struct archive_entry *entry;

	rdt_stream_skip_padding(self->source);
	enum rdt_packing packing =
		rdt_content_packing(rdt_stream_peek(self->source, RDT_MAGIC_BYTES));

	if (packing == RDT_PLAIN || rdt_is_archive(packing))
		return false;
	self->heap = rdt_heap_child(self->stream.heap);
	self->filter = &filters[packing];
	self->crc = self->bytes = 0;
	rdt_libarchive_init(&self->lib, self->heap, self->source);
	self->lib.spared_bytes = self->filter->spared_bytes;
	self->lib.stops_at_gzip_header = packing == RDT_GZIP;
	/* A libarchive that was built without the filter warns, and would run a program instead. */
	if (self->filter->enable(self->lib.handle) != ARCHIVE_OK)
		fail(self, "is not supported by this libarchive");
	if (archive_read_append_filter(self->lib.handle, self->filter->code) != ARCHIVE_OK ||
	    archive_read_support_format_raw(self->lib.handle) != ARCHIVE_OK ||
	    archive_read_support_format_empty(self->lib.handle) != ARCHIVE_OK ||
	    !rdt_libarchive_open(&self->lib))
		fail_to_read(self);
	/* A member that fails in its first block opens as an empty one, with the error set. */
	if (archive_error_string(self->lib.handle))
		fail_to_read(self);
	int code = archive_read_next_header(self->lib.handle, &entry);

	self->is_empty = code == ARCHIVE_EOF;
	if (code != ARCHIVE_OK && !self->is_empty)
		fail_to_read(self);
	return true;
}

static void end_member(struct decompressor *self)
{
	size_t spared = self->filter->spared_bytes;

	if (rdt_libarchive_catch_up(&self->lib) <= spared)
		fail_to_read(self);
	struct rdt_str last = rdt_stream_peek(self->source, spared);
	const uint32_t trailer[] = { htole32(self->crc), htole32(self->bytes) };

	/* libarchive checks the checksum of every compression but gzip. */
	if (self->filter->code == ARCHIVE_FILTER_GZIP &&
	    memcmp(last.ptr, trailer, sizeof(trailer)) != 0)
		fail(self, self->lib.exhausted && self->is_empty ? "is truncated" : "is corrupt");
	/* The lz4 filter uses up the start of whatever follows a frame, unless that was empty. */
	if (self->filter->code != ARCHIVE_FILTER_LZ4 || self->lib.exhausted ||
	    rdt_str_starts(last, LZ4_CHECKSUM_OF_NOTHING))
		rdt_stream_skip(self->source, spared);
	rdt_heap_free(self->heap);
	self->heap = NULL;
}

/* A filter's blocks are too small to share among threads, so several are gathered. */
static void gather(void *arg)
{
	struct decompressor *self = arg;

	while (self->out.len < RDT_BLOCK_BYTES && (self->heap || begin_member(self))) {
		const void *bytes = NULL;
		size_t len = 0;
		la_int64_t offset;
		int code = self->is_empty ? ARCHIVE_EOF
		                          : archive_read_data_block(self->lib.handle, &bytes, &len,
		                                                    &offset);

		if (code == ARCHIVE_EOF) {
			end_member(self);
			continue;
		}
		if (code != ARCHIVE_OK)
			fail_to_read(self);
		if (self->filter->code == ARCHIVE_FILTER_GZIP)
			self->crc = (uint32_t)crc32(self->crc, bytes, (uInt)len);
		self->bytes += (uint32_t)len;
		rdt_buf_add(&self->out, (struct rdt_str){ bytes, len });
	}
}

static struct rdt_str fill(struct rdt_stream *stream)
{
	struct decompressor *self = (struct decompressor *)stream;

	self->out.len = 0;
	if (rdt_try(stream->heap, gather, self))
		rdt_stream_fail(stream, self->source, rdt_heap_error(stream->heap));
	stream->ended |= self->out.len < RDT_BLOCK_BYTES;
	rdt_stream_expanded(stream, self->out.len);
	return rdt_buf_str(&self->out);
}

struct rdt_stream *rdt_decompress(struct rdt_heap *heap, struct rdt_stream *source)
{
	struct decompressor *self = RDT_NEW(heap, struct decompressor);

	self->stream =
		(struct rdt_stream){ .heap = heap, .context = source->context, .fill = fill };
	self->source = source;
	self->out.heap = heap;
	return &self->stream;
}
