/* Reduces a log's line to what stays the same from one machine to the next. */
#ifndef RDT_FIXES_WORDS_H
#define RDT_FIXES_WORDS_H

#include "fixes/reading.h"

/*
 * Adds the words of a message in lower case, each with a blank after it. Numbers, addresses and
 * the digits in names are left out, but error codes stay.
 */
void rdt_add_words(struct rdt_buf *out, const struct rdt_fix_knowledge *knowledge,
                   struct rdt_str message);
size_t rdt_count_words(struct rdt_str words);
/* Whether `words` has all of `part` in a row. Both are as rdt_add_words() makes them. */
bool rdt_words_have(struct rdt_str words, struct rdt_str part);

#endif
