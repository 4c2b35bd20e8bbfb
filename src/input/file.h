/* Reads files, folders and archives into the reader. */
#ifndef RDT_INPUT_FILE_H
#define RDT_INPUT_FILE_H

#include "input/plan.h"
#include "input/progress.h"
#include "record/reader.h"

#include <sys/stat.h>

/* Begins the note on a file that could not be read. Its path and " (" follow. */
#define RDT_UNREAD_NOTE "Could not read all of "

/* Raises if `path` is missing or unreadable. Does not open it, for it may be a FIFO. */
struct stat rdt_input_check(struct rdt_heap *heap, const char *path);
/*
 * Reads every log in `paths`, each as a source. `host`, which may be NULL, overrides the names that
 * the plan gives. Returns a sentence, which is also noted, for each file that could not be read to
 * its end. Raises past a limit. `progress` may be NULL.
 */
struct rdt_names rdt_inputs_read(struct rdt_heap *heap, struct rdt_reader *reader,
                                 struct rdt_notes *notes, const struct rdt_names *paths,
                                 const char *host, struct rdt_progress *progress);

#endif
