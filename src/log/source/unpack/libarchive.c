#include "log/source/unpack/libarchive.h"

/* One byte less than a gzip header, and more than a trailer. */
#define GZIP_CUT_BYTES 9

uint64_t rdt_libarchive_catch_up(struct rdt_libarchive *lib)
{
	uint64_t used = (uint64_t)archive_filter_bytes(lib->handle, -1);
	size_t spared = lib->spared_bytes;

	if (used > lib->taken_bytes + spared) {
		rdt_stream_skip(lib->source, (size_t)(used - spared - lib->taken_bytes));
		lib->taken_bytes = used - spared;
	}
	return used;
}

/*
 * libarchive runs gzip members together, but each has a checksum of its own. So a block is cut
 * short inside whatever looks like a header. Compressed data is used up at once; if those bytes
 * are still unused when more are asked for, they do begin the next member.
 */
static size_t cut_in_gzip_header(struct rdt_str bytes, size_t given)
{
	size_t from = given < GZIP_CUT_BYTES ? 0 : given - GZIP_CUT_BYTES + 1;
	const char *header = memmem(bytes.ptr + from, bytes.len - from, "\x1f\x8b\x08", 3);
	size_t cut = header ? (size_t)(header - bytes.ptr) + GZIP_CUT_BYTES : bytes.len;

	return cut < bytes.len ? cut : bytes.len;
}

static void find_block(void *self)
{
	struct rdt_libarchive *lib = self;
	uint64_t used = rdt_libarchive_catch_up(lib);
	size_t given = (size_t)(lib->given_bytes - lib->taken_bytes);

	lib->block = RDT_STR("");
	if (lib->stops_at_gzip_header && used && lib->given_bytes - used == GZIP_CUT_BYTES)
		return;
	struct rdt_str bytes = rdt_stream_peek(lib->source, given + 1);

	if (lib->stops_at_gzip_header)
		bytes.len = cut_in_gzip_header(bytes, given);
	lib->block = rdt_str_skip(bytes, given);
	lib->given_bytes += lib->block.len;
	lib->exhausted = !lib->block.len;
}

static la_ssize_t give_block(struct archive *handle, void *self, const void **bytes)
{
	struct rdt_libarchive *lib = self;
	struct rdt_stream *source = lib->source;

	(void)handle;
	/* A failure must not unwind through libarchive's frames. */
	if (rdt_try(source->heap, find_block, lib)) {
		rdt_stream_fail(source, NULL, rdt_heap_error(source->heap));
		return ARCHIVE_FATAL;
	}
	*bytes = lib->block.ptr;
	return (la_ssize_t)lib->block.len;
}

static void free_handle(void *handle)
{
	(void)archive_read_free(handle);
}

void rdt_libarchive_init(struct rdt_libarchive *lib, struct rdt_heap *heap,
                         struct rdt_stream *source)
{
	*lib = (struct rdt_libarchive){ archive_read_new(), .source = source };
	if (!lib->handle)
		rdt_raise_nomem(heap);
	rdt_defer(heap, free_handle, lib->handle);
}

bool rdt_libarchive_open(struct rdt_libarchive *lib)
{
	return archive_read_open(lib->handle, lib, NULL, give_block, NULL) == ARCHIVE_OK;
}
