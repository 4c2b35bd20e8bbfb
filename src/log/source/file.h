/*
 * In: the paths of files, folders and archives. follow.h and kmsg.h take live logs.
 * Out: the bytes of each log, fed to the reader in the order of the plan.
 * Uses: log, log/overlap, log/format, log/fast, core, util.
 */
#ifndef RDT_LOG_SOURCE_FILE_H
#define RDT_LOG_SOURCE_FILE_H

#include "log/reader.h"
#include "log/source/operands.h"
#include "log/source/stream.h"

/*
 * Reads every log in `paths`, each as a source. `host`, which may be NULL, overrides the names that
 * the plan gives. Each file that could not be read to its end goes on the notes' list. Raises past
 * a limit of the whole run, and if the only path is a file that cannot be opened or is no text,
 * unless the caller `has_others` to report on. `progress` may be NULL.
 */
void rdt_inputs_read(struct rdt_heap *heap, struct rdt_reader *reader, struct rdt_notes *notes,
                     const struct rdt_names *paths, bool has_others, const char *host,
                     struct rdt_progress *progress);

#endif
