/* Undoes what terminals, browsers, word processors and escaping did to a line. */
#ifndef RDT_LOG_PASTE_CLEAN_H
#define RDT_LOG_PASTE_CLEAN_H

#include "util/str.h"

/* Each of these returns `text` itself if it needs no change, and otherwise rewrites `out`. */

/*
 * Drops escape sequences, NULs and invisible characters, and makes blanks, dashes and quotes ASCII.
 * `keep_quotes` spares curly double quotes, which may be inside a JSON string.
 */
struct rdt_str rdt_clean(struct rdt_buf *out, struct rdt_str text, bool keep_quotes);
/*
 * Replaces \xNN once. Unless `all`, only for bytes that do not print: a writer that leaves
 * backslashes alone escapes no others, and "\x2d" is then part of a systemd unit's name.
 */
struct rdt_str rdt_unescape(struct rdt_buf *out, struct rdt_str text, bool all);

#endif
