/* Lets a signal handler know of the temporary file behind an atomic one, so that it can unlink it.
 */
#ifndef RDT_UTIL_WATCHED_FILE_H
#define RDT_UTIL_WATCHED_FILE_H

#include "util/atomic_file.h"

struct rdt_file_watcher {
	/* Gets the file's name, with signals blocked, and NULL once the heap goes. May be NULL. */
	void (*tell)(void *context, const char *temporary);
	void *context;
};

/* As rdt_atomic_file_open(). */
struct rdt_atomic_file *rdt_watched_file_open(struct rdt_heap *heap, const char *path,
                                              struct rdt_file_watcher watcher);

#endif
