/* Skims `journalctl -o json`: finds each line's entry, and tries the patterns on it. */
#ifndef RDT_LOG_FAST_JOURNAL_PIECE_H
#define RDT_LOG_FAST_JOURNAL_PIECE_H

#include "log/fast/zeroed_table.h"
#include "log/format/journal.h"

/* journalctl's shortest line has a cursor, two times and a boot id. */
#define RDT_MAX_PIECE_ENTRIES (RDT_PIECE_BYTES / 128)

struct rdt_skimmed_entry {
	struct rdt_str line;            /* with its line end */
	struct rdt_journal_entry entry; /* whose message is one clean line */
};

struct rdt_journal_piece {
	size_t count, message_bytes;
	struct rdt_skimmed_entry entries[RDT_MAX_PIECE_ENTRIES];
	char messages[RDT_PIECE_BYTES]; /* together, so that the reader's CPU fetches little */
	uint64_t hints[RDT_PIECE_BYTES / 8];
};

/* Takes the usual lines of those that begin in the first `bytes` of `text`. */
void rdt_journal_piece_find(struct rdt_journal_piece *piece, struct rdt_str text, size_t bytes);
/* If this raises, the entries that it has not reached have no hints. */
void rdt_journal_piece_hint(struct rdt_journal_piece *piece, struct rdt_zeroed_table *table,
                            struct rdt_buf *scratch);

#endif
