/* Steps through the members of one tar or zip. */
#ifndef RDT_LOG_SOURCE_UNPACK_ARCHIVE_H
#define RDT_LOG_SOURCE_UNPACK_ARCHIVE_H

#include "log/source/content.h"
#include "log/source/stream.h"

struct rdt_archive;

/* It is valid until the next member. */
struct rdt_member {
	const char *name;   /* mere text */
	const char *target; /* of a symbolic link; otherwise NULL */
	uint64_t bytes;     /* 0 if the archive does not say */
	bool is_folder, is_file;
	struct rdt_stream *content;

	/* Set by rdt_unpack_next(). */
	size_t index;    /* from 1, through all the archives of the file */
	size_t archive;  /* which of those holds it, from 1; 0 for text between them */
	unsigned layers; /* around it */
};

struct rdt_archive *rdt_archive_open(struct rdt_heap *heap, struct rdt_stream *source,
                                     enum rdt_packing packing);
/* False on damage, and after the last member. Then whatever follows is left in the source. */
bool rdt_archive_next(struct rdt_archive *archive, struct rdt_member *member);
/* Why the members ended early; empty if they did not. */
const char *rdt_archive_damage(const struct rdt_archive *archive);

#endif
