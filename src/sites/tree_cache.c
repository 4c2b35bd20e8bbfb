/* Keeps a tree's table between runs. */
#include "sites/tree.h"
#include "util/cache_file.h"

/* Count up whenever the layout changes, or the keys that a file gives. */
#define CACHE_FORMAT "source 3 " RDT_VERSION

enum part {
	ENTRIES,
	KEYS,
	PATHS,
};

static struct rdt_cache_file cache_of(const struct rdt_tree *tree)
{
	return (struct rdt_cache_file){ "source", tree->name,
		                        .maker = rdt_hash(RDT_HASH_START, RDT_STR(CACHE_FORMAT)) };
}

static bool is_in_bounds(const struct rdt_tree_table *table)
{
	rdt_vec_each(entry, &table->entries)
		if (entry->path >= table->paths.len)
			return false;
	rdt_vec_each(key, &table->keys)
		if (key->file >= table->entries.count)
			return false;
	return table->paths.len && !table->paths.ptr[table->paths.len - 1];
}

void rdt_tree_cache_load(struct rdt_heap *heap, struct rdt_tree *tree)
{
	struct rdt_cache_file file = cache_of(tree);

	if (!rdt_cache_file_load(heap, &file))
		return;
	struct rdt_str entries = file.parts[ENTRIES], keys = file.parts[KEYS];
	struct rdt_tree_table table = {
		.entries = { (void *)entries.ptr, entries.len / sizeof(struct rdt_tree_entry), 0 },
		.keys = { (void *)keys.ptr, keys.len / sizeof(struct rdt_key), 0 },
		.paths = file.parts[PATHS],
	};

	if (is_in_bounds(&table))
		tree->table = table;
}

const char *rdt_tree_cache_save(struct rdt_heap *heap, const struct rdt_tree *tree)
{
	struct rdt_cache_file file = cache_of(tree);

	file.parts[ENTRIES] = RDT_CACHE_PART(&tree->table.entries);
	file.parts[KEYS] = RDT_CACHE_PART(&tree->table.keys);
	file.parts[PATHS] = tree->table.paths;
	return rdt_cache_file_save(heap, &file);
}
