/*
 * Reads ahead in a text, on several threads if it may. For each ordinary line, it does what needs
 * no knowledge of the lines before: finds its end, peels its prefixes and tries the patterns. It
 * changes no result, since any line that it leaves out is read the long way.
 */
#ifndef RDT_LOG_FAST_SKIM_H
#define RDT_LOG_FAST_SKIM_H

#include "core/line_filter.h"
#include "log/format/prefix.h"
#include "util/pool.h"

/* What one thread skims at a time. */
#define RDT_PIECE_BYTES ((size_t)64 << 10)

struct rdt_skimmed {
	const char *text;
	const struct rdt_prefix *prefix; /* of this line or an earlier one, but for the following */
	int64_t kernel_us, wall_us;
	const char *hints;
	uint32_t caller;
	uint16_t len, message_at, hint_bytes;
	uint16_t bytes; /* with its line end */
	uint16_t dull;  /* how many from this one on have no hints, and a steady line after them */
	/* The line before is skimmed too, and has the same prefixes, with times that are no later.
	 */
	bool steady;
	bool logger_stamp; /* it has no prefix, but the stamp of a logging library */
};

/* Numbered blocks of text that any thread can get, such as those of files. */
struct rdt_supply {
	void *self;
	/* Returns how many bytes it put in `buffer`: RDT_PIECE_BYTES at most. Must not raise. */
	size_t (*load)(void *self, size_t worker, size_t block, char *buffer);
	size_t blocks;
	uint64_t bytes;
};

struct rdt_skimmer;

/* Without `vectors` it uses the portable code, whatever the CPU can do. */
struct rdt_skimmer *rdt_skimmer_new(struct rdt_heap *heap, struct rdt_line_filter screen,
                                    struct rdt_pool *pool, bool vectors);
/* Workers are numbered from 0. */
size_t rdt_skimmer_workers(const struct rdt_skimmer *skimmer);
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
/* So many of them will not be asked for again. */
void rdt_skimmer_pass(struct rdt_skimmer *skimmer, size_t count);
void rdt_skimmer_stop(struct rdt_skimmer *skimmer);

static inline struct rdt_str rdt_skimmed_message(const struct rdt_skimmed *line)
{
	return (struct rdt_str){ line->text + line->message_at,
		                 (size_t)(line->len - line->message_at) };
}

static inline void rdt_skimmed_prefix(const struct rdt_skimmed *line, struct rdt_prefix *prefix)
{
	*prefix = *line->prefix;
	prefix->message = rdt_skimmed_message(line);
	prefix->kernel_us = line->kernel_us;
	prefix->wall.local_us = line->wall_us;
	prefix->caller = line->caller;
}

#endif
