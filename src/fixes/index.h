/* What was read from one clone or folder of patches, and its cache. */
#ifndef RDT_FIXES_INDEX_H
#define RDT_FIXES_INDEX_H

#include "fixes/history.h"
#include "fixes/quote.h"
#include "fixes/trailers.h"

/* A commit or patch that quotes a log. Text that is unknown is empty. */
struct rdt_fix_entry {
	const char *commit; /* for a backport, the upstream one */
	const char *patch;
	const char *subject;
	const char *culprits; /* ids between blanks */
	const char *releases; /* of a patch: the tags that its header or folder names */
	struct rdt_quote quote;
};

/* A file of the folder or a ref of the clone, as it was when it was read. */
struct rdt_fix_input {
	const char *name;
	const char *state;   /* a file's size and time, or a ref's id */
	const char *problem; /* empty if there is none */
};

struct rdt_fix_inputs {
	struct rdt_fix_input *at;
	size_t count, room;
};

struct rdt_fix_index {
	struct rdt_fix_inputs inputs; /* by name */
	RDT_VEC(struct rdt_fix_entry) entries;
	struct rdt_history history; /* empty for patches */
};

/* Copies the entry's text to `heap`. The trailers give its culprits, and perhaps its commit. */
void rdt_fix_index_add(struct rdt_heap *heap, struct rdt_fix_index *index,
                       struct rdt_fix_entry entry, const struct rdt_trailers *trailers);
void rdt_sort_fix_inputs(struct rdt_fix_inputs *inputs);
/* NULL if there is none. */
const struct rdt_fix_input *rdt_find_fix_input(const struct rdt_fix_inputs *inputs,
                                               const char *name);
bool rdt_same_fix_inputs(const struct rdt_fix_inputs *a, const struct rdt_fix_inputs *b);

/* Empty if the cache is absent, corrupt, or made by other rules or another version. */
struct rdt_fix_index rdt_fix_index_load(struct rdt_heap *heap,
                                        const struct rdt_fix_reading *reading, const char *path);
/* Warns if it cannot. */
void rdt_fix_index_save(struct rdt_heap *heap, const struct rdt_fix_reading *reading,
                        const char *path, const struct rdt_fix_index *index);

/* These two bring the cache up to date. */

/* clone.c: raises if the clone cannot give a right answer. */
struct rdt_fix_index rdt_index_clone(struct rdt_heap *heap, const struct rdt_fix_reading *reading,
                                     const char *path);
/* patches.c: warns of files that it cannot use, and raises if none is a patch. */
struct rdt_fix_index rdt_index_patches(struct rdt_heap *heap, const struct rdt_fix_reading *reading,
                                       const char *path);

#endif
