/*
 * In: the bytes of one source.
 * Out: entries, one for each message, however it was encoded, framed, coloured or wrapped.
 * Uses: log/paste, log/fast, core, util.
 *
 * What is left on an entry is its prefixes: see prefix.h.
 */
#ifndef RDT_LOG_FORMAT_ENTRIES_H
#define RDT_LOG_FORMAT_ENTRIES_H

#include "log/format/framing.h"

struct rdt_entries;

/*
 * For one source, and freed with `heap`. `form` is NULL to detect the framing; one of
 * rdt_framing_names forces that, and any other name means plain lines. Raises for binary input.
 */
struct rdt_entries *rdt_entries_new(struct rdt_heap *heap, const char *path, const char *form,
                                    struct rdt_entry_sink sink, struct rdt_notes *notes);
void rdt_entries_accept_binary(struct rdt_entries *entries);
/* However the bytes are split, the entries are the same. */
void rdt_entries_feed(struct rdt_entries *entries, struct rdt_str bytes);
/* The input has paused: sends the whole lines held back in case they were wrapped. */
void rdt_entries_pause(struct rdt_entries *entries);
void rdt_entries_end(struct rdt_entries *entries);
const struct rdt_entry_counts *rdt_entries_counts(const struct rdt_entries *entries);

#endif
