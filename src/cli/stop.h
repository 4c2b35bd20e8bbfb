/* Tidies up when a signal ends the program, which then dies by that signal. */
#ifndef RDT_CLI_STOP_H
#define RDT_CLI_STOP_H

#include "util/atomic_file.h"

/* Shows `line` on standard error in place of the last. It must fit in one row. */
void cli_status_show(const char *line);
/* Does nothing if no line is shown. A signal erases it too. */
void cli_status_erase(void);
/* Names the one file that a signal unlinks, or with NULL none. */
void cli_unlink_on_stop(void *unused, const char *path);
/* As rdt_atomic_file_open(), for one file at a time. A signal leaves nothing of it behind. */
struct rdt_atomic_file *cli_file_open(struct rdt_heap *heap, const char *path);

#endif
