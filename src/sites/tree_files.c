/* Lists and reads the files of a tree, and tells if they have changed. */
#include "sites/tree.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdatomic.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define MAX_FILE_BYTES (64 << 20)
#define ENTRIES_PER_JOB 1024
#define SECOND_NS 1000000000

bool rdt_read_source(int folder, const char *path, struct rdt_buf *text)
{
	struct stat status;

	text->len = 0;
	if (fstatat(folder, path, &status, 0) || !S_ISREG(status.st_mode) ||
	    status.st_size > MAX_FILE_BYTES)
		return false;
	size_t bytes = (size_t)status.st_size;
	char *to = rdt_buf_reserve(text, bytes);
	int fd = openat(folder, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	ssize_t got = 0;

	if (fd < 0)
		return false;
	while (text->len < bytes && (got = read(fd, to + text->len, bytes - text->len)) > 0)
		text->len += (size_t)got;
	(void)close(fd);
	return got >= 0;
}

static int64_t nanoseconds(struct timespec time)
{
	return (int64_t)((uint64_t)time.tv_sec * SECOND_NS + (uint64_t)time.tv_nsec);
}

static uint64_t stamp_of(const struct stat *status)
{
	int64_t facts[] = { status->st_size, (int64_t)status->st_ino, nanoseconds(status->st_mtim),
		            nanoseconds(status->st_ctim) };

	return rdt_quick_hash(0, RDT_BYTES(facts)) | 1;
}

struct listing {
	struct rdt_heap *heap;
	const struct rdt_tree *tree;
	struct rdt_tree_table table;
	struct rdt_buf paths;
	struct rdt_names folders;
	char root[PATH_MAX];
};

/* A second change within one tick of the file system's clock would leave the same stamp. */
static bool is_too_recent(const struct stat *status)
{
	int64_t tick_ns = status->st_ctim.tv_nsec ? SECOND_NS / 50 : 2 * (int64_t)SECOND_NS;
	struct timespec now = { 0 };

	(void)clock_gettime(CLOCK_REALTIME, &now);
	return llabs(nanoseconds(now) - nanoseconds(status->st_ctim)) < tick_ns;
}

static void add_entry(struct listing *listing, const char *path, const struct stat *status)
{
	if (listing->table.entries.count == RDT_MAX_TREE_FILES || listing->paths.len > INT32_MAX)
		rdt_raise(listing->heap, -EFBIG, "%s has too many files for a source tree",
		          listing->tree->name);
	rdt_vec_push(listing->heap, &listing->table.entries,
	             (struct rdt_tree_entry){ is_too_recent(status) ? 0 : stamp_of(status),
	                                      (uint32_t)listing->paths.len,
	                                      S_ISDIR(status->st_mode) });
	rdt_buf_add(&listing->paths, (struct rdt_str){ path, strlen(path) + 1 });
}

static bool is_source_name(const char *name)
{
	const char *dot = strrchr(name, '.');

	return dot && !fnmatch(".@(c|h|cc|cpp|cxx|hh|hpp|hxx|cu|cuh|inl)", dot,
	                       FNM_EXTMATCH | FNM_CASEFOLD);
}

/* A link to a file of the same tree would give each of its sites twice. */
static bool leads_outside(const struct listing *listing, const char *path)
{
	char target[PATH_MAX];
	size_t len = strlen(listing->root);

	return realpath(rdt_format(listing->heap, "%s/%s", listing->root, path), target) &&
	       (strncmp(target, listing->root, len) != 0 || target[len] != '/');
}

static void add_child(struct listing *listing, const char *folder, int fd, const char *name)
{
	struct stat status;

	if (fstatat(fd, name, &status, AT_SYMLINK_NOFOLLOW))
		return;
	char *path = strcmp(folder, ".") ? rdt_format(listing->heap, "%s/%s", folder, name)
	                                 : rdt_text_copy(listing->heap, name);

	if (S_ISDIR(status.st_mode)) {
		rdt_vec_push(listing->heap, &listing->folders, path);
		return;
	}
	if (is_source_name(name) &&
	    (!S_ISLNK(status.st_mode) ||
	     (leads_outside(listing, path) && !fstatat(fd, name, &status, 0))) &&
	    S_ISREG(status.st_mode))
		add_entry(listing, path, &status);
	rdt_free(path);
}

static void close_folder(void *folder)
{
	(void)closedir(folder);
}

static bool list_folder(struct listing *listing, const char *path)
{
	struct stat status;

	if (fstatat(listing->tree->fd, path, &status, 0))
		return false;
	add_entry(listing, path, &status);
	int fd = openat(listing->tree->fd, path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	DIR *folder = fd < 0 ? NULL : fdopendir(fd);

	if (!folder) {
		if (fd >= 0)
			(void)close(fd);
		return false;
	}
	struct rdt_cleanup *cleanup = rdt_defer(listing->heap, close_folder, folder);

	for (const struct dirent *child; (child = readdir(folder));)
		if (child->d_name[0] != '.' &&
		    (child->d_type != DT_REG || is_source_name(child->d_name)))
			add_child(listing, path, fd, child->d_name);
	rdt_release(cleanup);
	return true;
}

struct rdt_tree_table rdt_tree_list(struct rdt_heap *heap, const struct rdt_tree *tree,
                                    struct rdt_names *unread)
{
	struct listing listing = { .heap = heap, .tree = tree, .paths.heap = heap };

	if (!realpath(tree->name, listing.root))
		rdt_raise(heap, -errno, "cannot read %s: %s", tree->name, strerror(errno));
	rdt_vec_push(heap, &listing.folders, ".");
	for (size_t i = 0; i < listing.folders.count; i++)
		if (!list_folder(&listing, listing.folders.at[i]))
			rdt_vec_push(heap, unread, listing.folders.at[i]);
	listing.table.paths = rdt_buf_str(&listing.paths);
	return listing.table;
}

struct check {
	const struct rdt_tree *tree;
	atomic_bool has_changed;
};

/* Files are looked up from their open folder, which spares the kernel most of each path. */
static void check_entries(void *self, size_t slot, size_t job)
{
	struct check *check = self;
	const struct rdt_tree_table *table = &check->tree->table;
	size_t end = (job + 1) * ENTRIES_PER_JOB;
	int root = check->tree->fd, folder = -1;

	(void)slot;
	for (size_t i = job * ENTRIES_PER_JOB;
	     i < end && i < table->entries.count && !check->has_changed; i++) {
		const struct rdt_tree_entry *entry = &table->entries.at[i];
		const char *path = rdt_tree_path(table, i);
		struct stat status;
		int failed;

		if (entry->is_folder) {
			if (folder >= 0)
				(void)close(folder);
			folder = openat(root, path, O_PATH | O_DIRECTORY | O_CLOEXEC);
			failed = folder < 0 || fstat(folder, &status);
		} else {
			failed = folder < 0 ? fstatat(root, path, &status, 0)
			                    : fstatat(folder, basename(path), &status, 0);
		}
		if (failed || stamp_of(&status) != entry->stamp)
			check->has_changed = true;
	}
	if (folder >= 0)
		(void)close(folder);
}

bool rdt_tree_is_current(const struct rdt_tree *tree, struct rdt_pool *pool)
{
	struct check check = { tree, false };
	size_t jobs = (tree->table.entries.count + ENTRIES_PER_JOB - 1) / ENTRIES_PER_JOB;

	if (!jobs)
		return false;
	rdt_pool_submit(pool, (struct rdt_pool_round){ &check, check_entries, 0, jobs,
	                                               jobs > 1 && rdt_pool_start(pool) });
	for (size_t job = 0; job < jobs; job++)
		rdt_pool_take(pool, job);
	rdt_pool_stop(pool);
	return !check.has_changed;
}
