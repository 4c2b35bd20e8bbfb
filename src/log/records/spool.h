/* Keeps peeled lines in order, to be given back later: in memory, or else in an unlinked file. */
#ifndef RDT_LOG_RECORDS_SPOOL_H
#define RDT_LOG_RECORDS_SPOOL_H

#include "log/format/notices.h"

#include "log/boots/timeline.h"
#include <stdio.h>

/* All that is needed to make a line's record. Its text is borrowed. */
struct rdt_peeled_line {
	struct rdt_str text;
	uint64_t number;
	struct rdt_prefix *prefix; /* its message lies within `text` */
	struct rdt_notice notice;
	struct rdt_placing placing;
	uint64_t lost; /* messages known to be missing just before it */
	bool enveloped;
	struct rdt_str hints; /* a NULL pointer if the line filter has not seen it */
};

/* Set `held.heap`, and leave the rest zero. */
struct rdt_spool {
	struct rdt_buf held;
	uint64_t count;
	struct rdt_cleanup *closer; /* NULL until it has a file */
	FILE *file;
	uint64_t blocks; /* in the file */
};

/* So many bytes stay in memory. */
#define RDT_SPOOL_HELD_BYTES ((size_t)4 << 20)

/* Raises if the temporary file cannot be written. */
void rdt_spool_add(struct rdt_spool *spool, const struct rdt_peeled_line *line);
/* Gives each line to `take`, which must not add any, and leaves the spool empty. */
void rdt_spool_drain(struct rdt_spool *spool,
                     void (*take)(void *self, struct rdt_peeled_line *line), void *self);

#endif
