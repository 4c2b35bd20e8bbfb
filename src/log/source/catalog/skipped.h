/* The files that were passed over, for the note that names them. */
#ifndef RDT_LOG_SOURCE_CATALOG_SKIPPED_H
#define RDT_LOG_SOURCE_CATALOG_SKIPPED_H

#include "core/notes.h"

/* Set `heap`, and leave the rest zero. */
struct rdt_skipped {
	struct rdt_heap *heap;
	size_t count;
	struct rdt_names log_like, others; /* the first few of each */
};

void rdt_skipped_add(struct rdt_skipped *skipped, const char *name);
/* Adds a few of their names, those like a log's first, and the count of the rest. */
struct rdt_file_list rdt_skipped_files(const struct rdt_skipped *skipped);

#endif
