/* Makes bytes from a log fit for UTF-8 files and terminals. Nothing here depends on the locale. */
#ifndef RDT_UTIL_TEXT_H
#define RDT_UTIL_TEXT_H

#include "util/str.h"
#include "util/value.h"

/* Whether every byte is ASCII other than NUL, so that there is nothing to repair. */
bool rdt_text_is_ascii(struct rdt_str text);
/* Adds `text` as valid UTF-8: a NUL, and each byte that is part of no character, becomes U+FFFD. */
void rdt_text_repair(struct rdt_buf *out, struct rdt_str text);
/*
 * Adds `text` so that a terminal shows it and obeys none of it. Controls and stray bytes become
 * \xNN, and C1, direction and line-separator characters \uNNNN. So that no CI runner obeys it
 * either, the first byte of a command to one becomes \xNN too; `text` is taken to begin a line.
 */
void rdt_text_escape(struct rdt_buf *out, struct rdt_str text);
/* The same, as a new string. Accepts NULL. */
const char *rdt_text_safe(struct rdt_heap *heap, const char *text);
/* Escapes only the first character, with no thought for CI runners. Returns its length. */
size_t rdt_text_escape_first(struct rdt_buf *out, struct rdt_str text);
/* Adds a JSON string, quotes included, that is also safe for a terminal and a CI runner. */
void rdt_text_json(struct rdt_buf *out, struct rdt_str text);
/* The same, with all that is not ASCII as \uNNNN. */
void rdt_text_json_ascii(struct rdt_buf *out, struct rdt_str text);
/* Adds a JSON object, as the model stores it. */
void rdt_text_json_fields(struct rdt_buf *out, const struct rdt_fields *fields);

/* The terminal columns that escaped text takes. */
size_t rdt_text_width(struct rdt_str text);
/* The longest start of escaped text that fits in `columns`, and at least one character. */
struct rdt_str rdt_text_fit(struct rdt_str text, size_t columns);
/* The same, but what is left never begins with a command to a CI runner. */
struct rdt_str rdt_text_split(struct rdt_str text, size_t columns);
/* Takes the next line off escaped text as that does, but breaks at a blank if it can. */
struct rdt_str rdt_text_wrap(struct rdt_str *text, size_t columns);

#endif
