#include "log/source/unpack/libarchive.h"

uint64_t rdt_libarchive_catch_up(struct rdt_libarchive *lib)
{
	uint64_t used = (uint64_t)archive_filter_bytes(lib->handle, -1);

	if (used > lib->taken_bytes) {
		rdt_stream_skip(lib->source, (size_t)(used - lib->taken_bytes));
		lib->taken_bytes = used;
	}
	return used;
}

static void find_block(void *self)
{
	struct rdt_libarchive *lib = self;

	(void)rdt_libarchive_catch_up(lib);
	size_t given = (size_t)(lib->given_bytes - lib->taken_bytes);

	lib->block = rdt_str_skip(rdt_stream_peek(lib->source, given + 1), given);
	lib->given_bytes += lib->block.len;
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
