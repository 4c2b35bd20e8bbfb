/* Walks a folder. */
#include "log/source/catalog/catalog.h"
#include "log/source/catalog/results.h"
#include "log/source/catalog/value_files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

struct link {
	const char *path;
	unsigned depth;
};

struct walk {
	struct rdt_catalog *catalog;
	struct rdt_map seen;
	/* They wait until the end, so that a file is known by its own name and not by a link's. */
	RDT_VEC(struct link) links;
};

static const char *name_of(const struct walk *walk, const char *path)
{
	return path + strlen(walk->catalog->top);
}

static bool is_new(struct walk *walk, const struct stat *status)
{
	const uint64_t identity[] = { status->st_dev, status->st_ino };
	struct rdt_str key = { (const char *)identity, sizeof(identity) };

	if (rdt_map_get(&walk->seen, key))
		return false;
	rdt_map_put(&walk->seen, key, walk);
	return true;
}

/* `path` ends in a slash. The folder stands for a machine, unless it is in one's. */
static void add_unread_folder(struct walk *walk, const char *path, const char *why)
{
	struct rdt_input *input = rdt_catalog_add_unread(walk->catalog, name_of(walk, path), why);

	input->name.stem = rdt_last_part(input->folder);
	input->name.stem.len -= input->name.stem.len > 0;
	input->name.generic = true;
}

static int compare_names(const void *a, const void *b)
{
	return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

static void close_folder(void *folder)
{
	(void)closedir(folder);
}

/* The paths in a folder, in the order of their names. */
static struct rdt_names list_folder(struct walk *walk, struct rdt_heap *heap, const char *path)
{
	struct rdt_names paths = { 0 };
	DIR *folder = opendir(path);

	if (!folder) {
		add_unread_folder(walk, path, strerror(errno));
		return paths;
	}
	struct rdt_cleanup *closing = rdt_defer(heap, close_folder, folder);

	while (paths.count <= RDT_MAX_FILES) {
		errno = 0;
		const struct dirent *entry = readdir(folder);

		if (!entry && errno)
			add_unread_folder(walk, path, strerror(errno));
		if (!entry)
			break;
		if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
			rdt_vec_push(heap, &paths, rdt_format(heap, "%s%s", path, entry->d_name));
	}
	rdt_release(closing);
	rdt_vec_sort(&paths, compare_names);
	return paths;
}

static void visit_file(struct walk *walk, const char *path, const struct stat *status)
{
	struct rdt_catalog *catalog = walk->catalog;
	const char *name = name_of(walk, path);

	rdt_catalog_count(catalog);
	if (rdt_catalog_rules_out(catalog, name) || !S_ISREG(status->st_mode)) {
		rdt_skipped_add(&catalog->skipped, name);
		return;
	}
	/* Files of /proc claim no size, and reading one may block or take what it holds. */
	if (!status->st_size)
		(void)rdt_catalog_add_empty(catalog, name);
	if (!status->st_size || !is_new(walk, status))
		return;
	struct rdt_heap *scratch = rdt_heap_child(catalog->heap);
	struct rdt_stream *stream = rdt_stream_of_path(scratch, catalog->context, path);

	if (stream->error)
		(void)rdt_catalog_add_unread(catalog, name, stream->damage);
	else
		(void)rdt_catalog_consider(catalog, name, rdt_unpack(scratch, stream, 0), true);
	rdt_heap_free(scratch);
}

static void visit_folder(struct walk *walk, const char *path, const struct stat *status,
                         unsigned depth);

/* `folder` ends in a slash. */
static void visit_entries(struct walk *walk, struct rdt_heap *scratch, const char *folder,
                          unsigned depth)
{
	struct rdt_catalog *catalog = walk->catalog;
	struct rdt_names paths = list_folder(walk, scratch, folder);
	struct stat status;

	/* First, so that the thousands of other files of a sosreport are never opened. */
	rdt_vec_each(path, &paths)
		if (strstr(*path, "/sos_"))
			rdt_catalog_notice_sosreport(
				catalog, rdt_format(scratch, "%s/", name_of(walk, *path)));
	rdt_vec_each(path, &paths) {
		if (lstat(*path, &status))
			(void)rdt_catalog_add_unread(catalog, name_of(walk, *path),
			                             strerror(errno));
		else if (S_ISLNK(status.st_mode))
			rdt_vec_push(catalog->heap, &walk->links,
			             (struct link){ rdt_text_copy(catalog->heap, *path), depth });
		else if (S_ISDIR(status.st_mode))
			visit_folder(walk, *path, &status, depth + 1);
		else
			visit_file(walk, *path, &status);
	}
}

static void visit_folder(struct walk *walk, const char *path, const struct stat *status,
                         unsigned depth)
{
	if (!is_new(walk, status))
		return;
	struct rdt_heap *scratch = rdt_heap_child(walk->catalog->heap);
	const char *folder = rdt_format(scratch, "%s/", path);

	if (rdt_path_holds_no_logs(name_of(walk, folder)))
		rdt_skipped_add(&walk->catalog->skipped, name_of(walk, folder));
	else if (depth > RDT_MAX_FOLDER_DEPTH)
		add_unread_folder(walk, folder,
		                  rdt_format(scratch, "it nests folders past the limit of %d",
		                             RDT_MAX_FOLDER_DEPTH));
	else
		visit_entries(walk, scratch, folder, depth);
	rdt_heap_free(scratch);
}

/* Such files are this machine's state, and reading one can disturb a device. */
static bool is_kernel_state(const char *path)
{
	struct statfs system;

	return !statfs(path, &system) &&
	       (system.f_type == PROC_SUPER_MAGIC || system.f_type == SYSFS_MAGIC ||
	        system.f_type == DEBUGFS_MAGIC || system.f_type == TRACEFS_MAGIC);
}

static void visit_link(struct walk *walk, struct link link)
{
	struct rdt_catalog *catalog = walk->catalog;
	const char *name = name_of(walk, link.path);
	struct stat status;
	char target[PATH_MAX] = "";
	int error = stat(link.path, &status) ? errno : 0;

	if (readlink(link.path, target, sizeof(target) - 1) > 0 &&
	    rdt_catalog_take_link(catalog, name, target))
		return;
	if (!error && !S_ISDIR(status.st_mode)) {
		visit_file(walk, link.path, &status);
		return;
	}
	rdt_catalog_count(catalog);
	/* A sosreport's links lead to its own files, or to what it did not collect. */
	if (rdt_catalog_in_sosreport(catalog, name) || (error && rdt_value_files_in_sysfs(name)) ||
	    (!error && is_kernel_state(link.path)))
		rdt_skipped_add(&catalog->skipped, name);
	else if (error)
		(void)rdt_catalog_add_unread(catalog, name, strerror(error));
	else
		visit_folder(walk, link.path, &status, link.depth + 1);
}

/* A link to the folder or to one above it is a loop. It overwrites `above`. */
static void see_folders_above(struct walk *walk, char *above)
{
	struct stat status;

	for (char *end = above + strlen(above); end; end = strrchr(above, '/')) {
		*end = '\0';
		if (!stat(*above ? above : "/", &status))
			(void)is_new(walk, &status);
	}
}

void rdt_catalog_folder(struct rdt_catalog *catalog)
{
	bool has_slash = rdt_ends_with(rdt_str_of(catalog->path), "/");
	struct walk walk = { .catalog = catalog, .seen.heap = catalog->heap };
	struct rdt_heap *scratch = rdt_heap_child(catalog->heap);
	char resolved[PATH_MAX];

	catalog->top = rdt_format(catalog->heap, "%s%s", catalog->path, has_slash ? "" : "/");
	if (realpath(catalog->top, resolved)) {
		catalog->above = rdt_format(catalog->heap, "%s/", resolved);
		see_folders_above(&walk, resolved);
	}
	visit_entries(&walk, scratch, catalog->top, 0);
	rdt_heap_free(scratch);
	for (size_t i = 0; i < walk.links.count; i++)
		visit_link(&walk, walk.links.at[i]);
	rdt_catalog_finish(catalog);
	rdt_results_finish(catalog);
}
