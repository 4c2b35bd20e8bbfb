/*
 * A CI runner obeys commands in what a step prints, so text from a log must not make one. GitHub's
 * takes "::NAME::" at the start of a line and "##[NAME]" anywhere, for the names that it knows.
 * Azure's takes "##vso[" anywhere, and TeamCity's "##teamcity[".
 */
#ifndef RDT_UTIL_CI_COMMANDS_H
#define RDT_UTIL_CI_COMMANDS_H

#include "util/str.h"

/* Whether `text` begins with a command that counts anywhere in a line. Its first byte is '#'. */
bool rdt_ci_is_inline_command(struct rdt_str text);
/* The first ':' of the command that a line would be if it began with `text`. NULL if none. */
const char *rdt_ci_line_command(struct rdt_str text);

#endif
