/*
 * libarchive and three of the compression libraries that it depends on, each loaded on first need.
 * They take longer to load than a small log takes to analyse, and most runs never see packed data.
 * RDT_LINK_LIBARCHIVE links them instead.
 */
#ifndef RDT_LOG_SOURCE_LIBARCHIVE_H
#define RDT_LOG_SOURCE_LIBARCHIVE_H

#include "util/heap.h"

#include <archive.h>
#include <archive_entry.h>
#include <bzlib.h>
#include <lz4.h>
#include <lz4frame.h>
#include <zstd.h>

/* clang-format off */
#define RDT_LIBARCHIVE_CALLS(X) \
	X(archive_read_new) X(archive_read_free) X(archive_read_open) X(archive_read_next_header) \
	X(archive_read_data_block) X(archive_read_header_position) X(archive_filter_bytes) \
	X(archive_read_support_format_tar) X(archive_read_support_format_zip_streamable) \
	X(archive_error_string) X(archive_entry_pathname) X(archive_entry_pathname_utf8) \
	X(archive_entry_filetype) X(archive_entry_hardlink) X(archive_entry_symlink) \
	X(archive_entry_size)
#define RDT_LIBZSTD_CALLS(X) \
	X(ZSTD_createDStream) X(ZSTD_initDStream) X(ZSTD_freeDStream) X(ZSTD_decompressStream) \
	X(ZSTD_isError) X(ZSTD_getErrorName)
#define RDT_LIBBZ2_CALLS(X) X(BZ2_bzDecompressInit) X(BZ2_bzDecompress) X(BZ2_bzDecompressEnd)
#define RDT_LIBLZ4_CALLS(X) \
	X(LZ4F_createDecompressionContext) X(LZ4F_freeDecompressionContext) X(LZ4F_decompress) \
	X(LZ4F_isError) X(LZ4_decompress_safe)

#define RDT_DECLARE(name) __typeof__(name) *(name);
struct rdt_libarchive { RDT_LIBARCHIVE_CALLS(RDT_DECLARE) };
struct rdt_libzstd { RDT_LIBZSTD_CALLS(RDT_DECLARE) };
struct rdt_libbz2 { RDT_LIBBZ2_CALLS(RDT_DECLARE) };
struct rdt_liblz4 { RDT_LIBLZ4_CALLS(RDT_DECLARE) };
#undef RDT_DECLARE
/* clang-format on */

/* Each raises if its library is not installed. */
const struct rdt_libarchive *rdt_libarchive_load(struct rdt_heap *heap);
const struct rdt_libzstd *rdt_libzstd_load(struct rdt_heap *heap);
const struct rdt_libbz2 *rdt_libbz2_load(struct rdt_heap *heap);
const struct rdt_liblz4 *rdt_liblz4_load(struct rdt_heap *heap);

#endif
