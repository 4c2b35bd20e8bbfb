/*
 * In: the stream of a file.
 * Out: its text, and the members of its archives.
 * Uses: log/source, core, util, libarchive.
 *
 * Takes a file apart. It may be any run of text, compressed data and archives, as cat joins them,
 * and so may what is compressed.
 */
#ifndef RDT_LOG_SOURCE_UNPACK_UNPACK_H
#define RDT_LOG_SOURCE_UNPACK_UNPACK_H

#include "log/source/unpack/archive.h"

/* Archives and compressions, one inside another. A .tar.gz is two. */
#define RDT_MAX_LAYERS 8

struct rdt_unpacker;

/* `layers` are those around the stream. */
struct rdt_unpacker *rdt_unpack(struct rdt_heap *heap, struct rdt_stream *stream, unsigned layers);
/* The text before the first archive, decompressed and joined. Reading it may raise. */
struct rdt_stream *rdt_unpack_text(struct rdt_unpacker *unpacker);
bool rdt_unpack_was_compressed(const struct rdt_unpacker *unpacker);
/* Whether an archive comes next: at the start, or once the text has been read. */
bool rdt_unpack_at_archive(const struct rdt_unpacker *unpacker);
/*
 * The members of every archive. Text between or after them comes as a member too. NULL after the
 * last, and on damage.
 */
const struct rdt_member *rdt_unpack_next(struct rdt_unpacker *unpacker);
/* Why not all of the file has come so far, or NULL. */
const char *rdt_unpack_damage(const struct rdt_unpacker *unpacker);

#endif
