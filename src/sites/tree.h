/* One source tree: the list of its files and their keys, which a cache keeps between runs. */
#ifndef RDT_SITES_TREE_H
#define RDT_SITES_TREE_H

#include "sites/keys.h"
#include "util/pool.h"

/* A file or a folder. A folder's files come right after it. */
struct rdt_tree_entry {
	uint64_t stamp; /* changes whenever it does; 0 if it must be looked at again */
	uint32_t path;  /* an offset in `paths` */
	uint32_t is_folder;
};

struct rdt_tree_table {
	RDT_VEC(struct rdt_tree_entry) entries;
	struct rdt_keys keys; /* sorted by hash */
	struct rdt_str paths; /* relative to the tree, each with a NUL; the tree itself is "." */
};

struct rdt_tree {
	const char *name; /* as the user gave it */
	int fd;
	struct rdt_tree_table table;
};

/* Adds to `warnings` what does not stop the work. */
struct rdt_tree *rdt_tree_open(struct rdt_heap *heap, const char *name, struct rdt_pool *pool,
                               struct rdt_names *warnings);
/* Borrows the keys that have this hash. */
struct rdt_keys rdt_tree_find(const struct rdt_tree *tree, uint32_t hash);

static inline const char *rdt_tree_path(const struct rdt_tree_table *table, size_t entry)
{
	return table->paths.ptr + table->entries.at[entry].path;
}

/* tree_files.c */

/* Replaces the content of `text`. False if it is no regular file, is huge, or cannot be read. */
bool rdt_read_source(int folder, const char *path, struct rdt_buf *text);
/* The entries and paths as they are now. Adds the folders that cannot be read to `unread`. */
struct rdt_tree_table rdt_tree_list(struct rdt_heap *heap, const struct rdt_tree *tree,
                                    struct rdt_names *unread);
/* Whether every file and folder is as the tree's table has it. */
bool rdt_tree_is_current(const struct rdt_tree *tree, struct rdt_pool *pool);

/* tree_cache.c */

/* Leaves the tree's table empty if the cache is missing, damaged or of another version. */
void rdt_tree_cache_load(struct rdt_heap *heap, struct rdt_tree *tree);
/* Returns NULL, or why it could not. */
const char *rdt_tree_cache_save(struct rdt_heap *heap, const struct rdt_tree *tree);

#endif
