/* Reads files, folders and archives into the reader. */
#ifndef RDT_LOG_SOURCE_FILE_H
#define RDT_LOG_SOURCE_FILE_H

#include "log/reader.h"
#include "log/source/operands.h"
#include "log/source/progress.h"

/*
 * Reads every log in `paths`, each as a source. `host`, which may be NULL, overrides the names that
 * the plan gives. Each file that could not be read to its end goes on the notes' list.
 * Raises past a limit of the whole run, and if
 * the only path is a file that cannot be opened or is no text. `progress` may be NULL.
 */
void rdt_inputs_read(struct rdt_heap *heap, struct rdt_reader *reader, struct rdt_notes *notes,
                     const struct rdt_names *paths, const char *host,
                     struct rdt_progress *progress);
/* The same where there are other inputs to report on, so that no path is the only one. */
void rdt_inputs_read_more(struct rdt_heap *heap, struct rdt_reader *reader, struct rdt_notes *notes,
                          const struct rdt_names *paths, const char *host,
                          struct rdt_progress *progress);

#endif
