#include "fixes/catalogue.h"

#include <unistd.h>

static bool has_file(struct rdt_heap *heap, const char *folder, const char *name)
{
	return !access(rdt_format(heap, "%s/%s", folder, name), F_OK);
}

/* A patch queue is often kept in git, and then its files matter and not its history. */
static bool is_queue(struct rdt_heap *heap, const char *path)
{
	return has_file(heap, path, "series") || has_file(heap, path, "series.conf") ||
	       (has_file(heap, path, "releases") && has_file(heap, path, "active_kernel_versions"));
}

static bool is_clone(struct rdt_heap *heap, const char *path)
{
	return *path && (has_file(heap, path, ".git") ||
	                 (has_file(heap, path, "HEAD") && has_file(heap, path, "objects")));
}

struct rdt_catalogue rdt_catalogue_open(struct rdt_heap *heap,
                                        const struct rdt_fix_reading *reading,
                                        const struct rdt_names *paths)
{
	struct rdt_catalogue catalogue = { 0 };

	rdt_vec_each(path, paths) {
		struct rdt_fix_index index = is_clone(heap, *path) && !is_queue(heap, *path)
		                                     ? rdt_index_clone(heap, reading, *path)
		                                     : rdt_index_patches(heap, reading, *path);

		rdt_vec_push(heap, &catalogue.indexes, index);
	}
	return catalogue;
}

bool rdt_is_same_fix(const struct rdt_fix_entry *a, const struct rdt_fix_entry *b)
{
	return (*a->commit && !strcmp(a->commit, b->commit)) ||
	       ((*a->patch || *b->patch) && !strcmp(a->subject, b->subject));
}

static void add_named_releases(struct rdt_heap *heap, const char *names,
                               struct rdt_releases *releases)
{
	struct rdt_str rest = rdt_str_of(names), name;
	struct rdt_release release;

	while (rdt_str_next_word(&rest, &name))
		if (rdt_read_tag(rdt_strdup(heap, name), true, &release))
			rdt_add_first_release(heap, releases, release);
}

/* Whether a clone of the kernel has the commit. */
static bool add_culprit(struct rdt_heap *heap, const struct rdt_catalogue *catalogue,
                        struct rdt_str id, struct rdt_releases *broken)
{
	struct rdt_releases reverts = { 0 };
	bool found = false;

	rdt_vec_each(index, &catalogue->indexes)
		if (index->history.is_kernel)
			found |= rdt_history_find(heap, &index->history, id, broken, &reverts);
	return found;
}

/* An ABI name stands for some stable update, so the clone must have that branch. */
static bool covers(const struct rdt_history *history, const struct rdt_kernel *kernel)
{
	struct rdt_release release = kernel->release;

	release.update += kernel->origin == RDT_KERNEL_ABI;
	return rdt_history_reaches(history, &release);
}

bool rdt_catalogue_add_range(struct rdt_heap *heap, const struct rdt_catalogue *catalogue,
                             const struct rdt_fix_entry *entry, const struct rdt_kernel *kernel,
                             struct rdt_fix_range *range)
{
	struct rdt_str culprits = rdt_str_of(entry->culprits), id;
	bool exists = *entry->patch;
	bool knows_bug = culprits.len;

	add_named_releases(heap, entry->releases, &range->fixed);
	rdt_vec_each(index, &catalogue->indexes) {
		if (!rdt_history_find(heap, &index->history, rdt_str_of(entry->commit),
		                      &range->fixed, &range->reverted))
			continue;
		exists = true;
		range->of_driver |= !index->history.is_kernel;
		range->covers_kernel |= covers(&index->history, kernel);
	}
	while (rdt_str_next_word(&culprits, &id))
		knows_bug &= add_culprit(heap, catalogue, id, &range->broken);
	range->knows_bug |= knows_bug;
	return exists;
}
