/* A libarchive handle that reads a stream, and takes from it only the bytes that it has used. */
#ifndef RDT_LOG_SOURCE_UNPACK_LIBARCHIVE_H
#define RDT_LOG_SOURCE_UNPACK_LIBARCHIVE_H

#include "log/source/stream.h"

#include <archive.h>
#include <archive_entry.h>

/* Positions count from where the source stood when it was opened. */
struct rdt_libarchive {
	struct archive *handle;
	struct rdt_stream *source;
	uint64_t taken_bytes, given_bytes;
	struct rdt_str block; /* that was given last */
};

/* Makes the handle, which is freed with `heap`. Choose its format, then open it. */
void rdt_libarchive_init(struct rdt_libarchive *lib, struct rdt_heap *heap,
                         struct rdt_stream *source);
bool rdt_libarchive_open(struct rdt_libarchive *lib);
/* Takes from the source what libarchive has used. Returns the sum. */
uint64_t rdt_libarchive_catch_up(struct rdt_libarchive *lib);

#endif
