/*
 * Replaces a file all at once or not at all. The new file keeps the old one's mode, and a symbolic
 * link stays a link. A target that cannot be replaced, such as a pipe or /dev/stdout, is written
 * directly.
 */
#ifndef RDT_UTIL_ATOMIC_FILE_H
#define RDT_UTIL_ATOMIC_FILE_H

#include "util/heap.h"

#include <stdio.h>

struct rdt_atomic_file;

/* Whether there is a file whose content a commit would take the place of. */
bool rdt_atomic_file_would_replace(struct rdt_heap *heap, const char *path);
/* Unless it is committed, what was written is thrown away with `heap`. */
struct rdt_atomic_file *rdt_atomic_file_open(struct rdt_heap *heap, const char *path);
FILE *rdt_atomic_file_stream(struct rdt_atomic_file *file);
/* Where the content is until the commit, for a library that opens files by name. */
const char *rdt_atomic_file_path(const struct rdt_atomic_file *file);
/* The file to unlink if the program is killed. NULL if there is none. */
const char *rdt_atomic_file_temporary(const struct rdt_atomic_file *file);
/* Closes the stream and puts the content in place. Raises if any write failed. */
void rdt_atomic_file_commit(struct rdt_atomic_file *file);

#endif
