/* Opens a tree, and finds the keys of the files that its cache lacks. */
#include "sites/tree.h"

#include "util/map.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define FILES_PER_JOB 64
#define GONE UINT32_MAX

/* What one thread has found, on a heap of its own. */
struct worker {
	struct rdt_heap *heap;
	const struct update *update;
	size_t job;
	struct rdt_buf text;
	struct rdt_keys keys;
	struct rdt_names unread;
	int failure;
};

struct update {
	struct rdt_heap *scratch;
	const struct rdt_tree *tree;
	struct rdt_tree_table table;
	RDT_VEC(uint32_t) changed;
	struct rdt_names unread;
	struct worker workers[RDT_MAX_WORKERS];
};

static void scan_files(void *self)
{
	struct worker *worker = self;
	const struct update *update = worker->update;
	size_t first = worker->job * FILES_PER_JOB;

	for (size_t i = first; i < first + FILES_PER_JOB && i < update->changed.count; i++) {
		uint32_t file = update->changed.at[i];
		const char *path = rdt_tree_path(&update->table, file);

		if (rdt_read_source(update->tree->fd, path, &worker->text))
			rdt_keys_of_file(worker->heap, &worker->keys, file, path,
			                 rdt_buf_str(&worker->text));
		else
			rdt_vec_push(worker->heap, &worker->unread, path);
	}
}

static void run_job(void *self, size_t slot, size_t job)
{
	struct worker *worker = &((struct update *)self)->workers[slot / RDT_POOL_DEPTH];

	worker->job = job;
	if (!worker->failure)
		worker->failure = rdt_try(worker->heap, scan_files, worker);
}

static void free_heap(void *heap)
{
	rdt_heap_free(heap);
}

static void scan_changed(struct update *update, struct rdt_pool *pool)
{
	size_t jobs = (update->changed.count + FILES_PER_JOB - 1) / FILES_PER_JOB;
	struct rdt_heap *scratch = update->scratch;

	for (size_t i = 0; i < rdt_pool_workers(pool); i++) {
		struct rdt_heap *heap = rdt_heap_new();

		if (!heap)
			rdt_raise_nomem(scratch);
		rdt_defer(scratch, free_heap, heap);
		update->workers[i] =
			(struct worker){ .heap = heap, .update = update, .text.heap = heap };
	}
	rdt_pool_submit(pool, (struct rdt_pool_round){ update, run_job, 0, jobs,
	                                               jobs > 1 && rdt_pool_start(pool) });
	for (size_t job = 0; job < jobs; job++)
		rdt_pool_take(pool, job);
	rdt_pool_stop(pool);
	for (size_t i = 0; i < rdt_pool_workers(pool); i++) {
		const struct worker *worker = &update->workers[i];

		if (worker->failure)
			rdt_raise_nomem(scratch);
		rdt_vec_each(key, &worker->keys)
			rdt_vec_push(scratch, &update->table.keys, *key);
		rdt_vec_each(path, &worker->unread)
			rdt_vec_push(scratch, &update->unread, *path);
	}
}

/* Lists the files that have changed, and gives the new number of each old one that has not. */
static const uint32_t *compare_files(struct update *update)
{
	const struct rdt_tree_table *old = &update->tree->table, *table = &update->table;
	struct rdt_heap *scratch = update->scratch;
	uint32_t *numbers = rdt_alloc(scratch, (old->entries.count + 1) * sizeof(*numbers));
	struct rdt_map by_path = { .heap = scratch };

	for (size_t i = 0; i < old->entries.count; i++) {
		numbers[i] = GONE;
		rdt_map_put(&by_path, rdt_str_of(rdt_tree_path(old, i)), &old->entries.at[i]);
	}
	for (uint32_t i = 0; i < table->entries.count; i++) {
		const struct rdt_tree_entry *before =
			rdt_map_get(&by_path, rdt_str_of(rdt_tree_path(table, i)));

		if (before && before->stamp && before->stamp == table->entries.at[i].stamp)
			numbers[before - old->entries.at] = i;
		else if (!table->entries.at[i].is_folder)
			rdt_vec_push(scratch, &update->changed, i);
	}
	return numbers;
}

static int compare_keys(const void *a, const void *b)
{
	return RDT_ORDER(((const struct rdt_key *)a)->hash, ((const struct rdt_key *)b)->hash);
}

/* Sorts the new keys, and merges in those of the old ones that still hold. */
static struct rdt_keys merge_keys(struct rdt_heap *heap, struct rdt_keys *added,
                                  const struct rdt_keys *old, const uint32_t *numbers)
{
	struct rdt_keys all = { .room = added->count + old->count + 1 };
	size_t next = 0;

	all.at = rdt_alloc(heap, all.room * sizeof(*all.at));
	rdt_vec_sort(added, compare_keys);
	rdt_vec_each(key, old) {
		if (numbers[key->file] == GONE)
			continue;
		while (next < added->count && added->at[next].hash < key->hash)
			all.at[all.count++] = added->at[next++];
		all.at[all.count] = *key;
		all.at[all.count++].file = numbers[key->file] & (RDT_MAX_TREE_FILES - 1);
	}
	while (next < added->count)
		all.at[all.count++] = added->at[next++];
	return all;
}

static void update_table(struct rdt_heap *heap, struct rdt_tree *tree, struct rdt_pool *pool,
                         struct rdt_names *warnings)
{
	struct update update = { .tree = tree };

	update.table = rdt_tree_list(heap, tree, &update.unread);
	update.scratch = rdt_heap_child(heap);
	const uint32_t *numbers = compare_files(&update);

	scan_changed(&update, pool);
	update.table.keys = merge_keys(heap, &update.table.keys, &tree->table.keys, numbers);
	tree->table = update.table;
	if (!tree->table.keys.count)
		rdt_raise(heap, -EINVAL,
		          "%s is no source tree: it has no C or C++ file that can be read",
		          tree->name);
	rdt_names_sort(&update.unread);
	if (update.unread.count)
		rdt_vec_push(heap, warnings,
		             rdt_format(heap,
		                        "cannot read %s in the source tree %s (%zu in all), so "
		                        "sites may be missing",
		                        update.unread.at[0], tree->name, update.unread.count));
	/* With no stamp, what could not be read is tried again, and reported again. */
	rdt_vec_each(entry, &tree->table.entries)
		if (rdt_names_have(&update.unread, tree->table.paths.ptr + entry->path))
			entry->stamp = 0;
	rdt_heap_free(update.scratch);
}

static void close_tree(void *tree)
{
	(void)close(((struct rdt_tree *)tree)->fd);
}

struct rdt_tree *rdt_tree_open(struct rdt_heap *heap, const char *name, struct rdt_pool *pool,
                               struct rdt_names *warnings)
{
	struct rdt_tree *tree = RDT_NEW(heap, struct rdt_tree);

	tree->name = rdt_text_copy(heap, name);
	tree->fd = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	if (tree->fd < 0 && errno == ENOTDIR)
		rdt_raise(heap, -ENOTDIR,
		          "%s is no source tree: give the folder that holds the unpacked source",
		          name);
	if (tree->fd < 0)
		rdt_raise(heap, -errno, "cannot open the source tree %s: %s", name,
		          strerror(errno));
	rdt_defer(heap, close_tree, tree);
	rdt_tree_cache_load(heap, tree);
	if (rdt_tree_is_current(tree, pool))
		return tree;
	update_table(heap, tree, pool, warnings);
	const char *problem = rdt_tree_cache_save(heap, tree);

	if (problem)
		rdt_vec_push(
			heap, warnings,
			rdt_format(heap,
		                   "the index of %s is not cached, and is made again on each "
		                   "run (%s); set XDG_CACHE_HOME to a folder that you can write",
		                   name, problem));
	return tree;
}

struct rdt_keys rdt_tree_find(const struct rdt_tree *tree, uint32_t hash)
{
	const struct rdt_keys *keys = &tree->table.keys;
	size_t first = 0, end = keys->count;

	while (first < end) {
		size_t middle = first + (end - first) / 2;

		if (keys->at[middle].hash < hash)
			first = middle + 1;
		else
			end = middle;
	}
	while (end < keys->count && keys->at[end].hash == hash)
		end++;
	return (struct rdt_keys){ keys->at + first, end - first, 0 };
}
