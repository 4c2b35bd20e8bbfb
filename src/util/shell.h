/* Puts untrusted text into a command that a person will paste into a shell. */
#ifndef RDT_UTIL_SHELL_H
#define RDT_UTIL_SHELL_H

#include "util/str.h"

/* Whether the text could run a command, or redirect one, if it stood in a command as it is. */
bool rdt_shell_is_active(struct rdt_str text);
/*
 * Adds `value` to the command that begins at `start` in the buffer, so that it stays one word.
 * Where no quoting is sure to hold, it adds `name` in capitals for the reader to fill in.
 */
void rdt_shell_add(struct rdt_buf *command, size_t start, struct rdt_str value, const char *name);

#endif
