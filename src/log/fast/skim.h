/*
 * In: a large text, or the blocks of files.
 * Out: its ordinary lines, already peeled and filtered.
 * Uses: log/format, log/paste, core, util.
 *
 * Reads ahead in a text, on several threads if it may. For each ordinary line, it does what needs
 * no knowledge of the lines before: finds its end, peels its prefixes and tries the patterns. It
 * changes no result, since any line that it leaves out is read the long way.
 */
#ifndef RDT_LOG_FAST_SKIM_H
#define RDT_LOG_FAST_SKIM_H

#include "core/line_filter.h"
#include "log/fast/skimmed.h"
#include "util/pool.h"

/* Numbered blocks of text that any thread can get, such as those of files. */
struct rdt_supply {
	void *self;
	/* Returns how many bytes it put in `buffer`: RDT_PIECE_BYTES at most. Must not raise. */
	size_t (*load)(void *self, size_t worker, size_t block, char *buffer);
	size_t blocks;
	uint64_t bytes;
};

struct rdt_skimmer;
struct rdt_skimmed_entry;

/* Without `vectors` it uses the portable code, whatever the CPU can do. */
struct rdt_skimmer *rdt_skimmer_new(struct rdt_heap *heap, struct rdt_line_filter filter,
                                    struct rdt_pool *pool, bool vectors);
struct rdt_pool *rdt_skimmer_pool(const struct rdt_skimmer *skimmer);
/* Sets the threads to load and skim the blocks from `first`. With no supply, they just stop. */
void rdt_skimmer_supply(struct rdt_skimmer *skimmer, const struct rdt_supply *supply, size_t first);
/*
 * A block of the supply, later than any before, or empty if memory is short. It lasts until the
 * next of these two calls, and is not skimmed again when it is fed.
 */
struct rdt_str rdt_skimmer_fetch(struct rdt_skimmer *skimmer, size_t block);

/* `text` must last until rdt_skimmer_stop(). */
void rdt_skimmer_start(struct rdt_skimmer *skimmer, struct rdt_str text);
/*
 * The skimmed lines that follow each other from `at`, which never goes back. They last until the
 * next call.
 */
size_t rdt_skimmer_run(struct rdt_skimmer *skimmer, const char *at,
                       const struct rdt_skimmed **lines);
/* The same for the journal's JSON: some entries from `at` on, with perhaps other lines between. */
size_t rdt_skimmer_entries(struct rdt_skimmer *skimmer, const char *at,
                           const struct rdt_skimmed_entry **entries);
/* So many of the lines will not be asked for again. */
void rdt_skimmer_pass(struct rdt_skimmer *skimmer, size_t count);
void rdt_skimmer_stop(struct rdt_skimmer *skimmer);

#endif
