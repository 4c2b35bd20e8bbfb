/*
 * Each compression, straight from its own library. libarchive's filters throw away the last
 * 64 KiB or more of a truncated file, which is where a crash is, and whatever follows a member.
 */
#ifndef RDT_LOG_SOURCE_UNPACK_CODECS_H
#define RDT_LOG_SOURCE_UNPACK_CODECS_H

#include "log/source/content.h"
#include "log/source/stream.h"

/* One member that is being decompressed. */
struct rdt_codec_state {
	struct rdt_heap *heap; /* lasts as long as the member */
	struct rdt_stream *source;
	const struct rdt_codec *codec;
	void *state;
	char *out;
	size_t room_bytes;
	bool was_full; /* the library may hold more output */
};

struct rdt_codec {
	const char *name;
	size_t state_bytes;
	/* Sets up the zeroed state. False if memory is short. */
	bool (*begin)(struct rdt_codec_state *member);
	/* True at the end of the member, where it leaves the source. Raises on damage, once `out`
	 * has moved past all that came before it. */
	bool (*step)(struct rdt_codec_state *member);
	void (*end)(void *state);
};

/* NULL for what is no compression. */
const struct rdt_codec *rdt_codec_of(enum rdt_packing packing);

#endif
