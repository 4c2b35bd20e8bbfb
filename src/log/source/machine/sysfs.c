#include "log/source/machine/sysfs.h"

#include "util/cursor.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define DEVICES "/class/infiniband"
#define INTERFACES "/class/net"
#define MAX_VALUE_BYTES 4096
#define MAX_LISTING_MIB 64
#define MAX_FULL_VIRTUAL_FUNCTIONS 16
/* The tables of GIDs and partition keys have hundreds of empty entries, and jobs use the first. */
#define MAX_EMPTY_INDEX 15
/* Each failure may put a line in the kernel's log, and the rest of the folder would fail too. */
#define MAX_FAILURES_IN_FOLDER 3

enum purpose {
	LIST_VALUES,
	LIST_COUNTERS,
	FIND_INTERFACES,
};

/* Paths are from the root, and begin with a slash. */
struct walk {
	struct rdt_sysfs *sysfs;
	struct rdt_heap *heap;
	enum purpose purpose;
};

static void note_unread(struct rdt_sysfs *sysfs, const char *path, int error)
{
	if (!sysfs->unread++)
		sysfs->first_unread =
			rdt_format(sysfs->heap, RDT_SYSFS_PATH "%s: %s", path, strerror(error));
}

static bool is_of_running_kernel(const char *path)
{
	struct rdt_str text = rdt_str_of(path);

	return rdt_str_is(text, RDT_SYSFS_PATH) || rdt_str_starts(text, RDT_SYSFS_PATH "/") ||
	       rdt_str_starts(text, "/proc/");
}

static void close_folder(void *folder)
{
	(void)closedir(folder);
}

/* NULL if there is none. It is closed with the walk's heap. */
static DIR *open_folder(const struct walk *walk, const char *path)
{
	const char *root = walk->sysfs->root, *full = rdt_format(walk->heap, "%s%s", root, path);
	char resolved[PATH_MAX];

	/* A copy of sysfs may have kept a link into the real one. */
	if (!is_of_running_kernel(root) && realpath(full, resolved) &&
	    is_of_running_kernel(resolved)) {
		note_unread(walk->sysfs, path, EXDEV);
		return NULL;
	}
	DIR *folder = opendir(full);

	if (folder)
		rdt_defer(walk->heap, close_folder, folder);
	else if (errno != ENOENT && errno != ENOTDIR)
		note_unread(walk->sysfs, path, errno);
	return folder;
}

static int by_version(const void *left, const void *right)
{
	return strverscmp(*(const char *const *)left, *(const char *const *)right);
}

/* A name that could pass for an option, or for more than one word or line, is no kernel's. */
static bool is_plain_name(const char *name)
{
	for (const char *c = name; *c; c++)
		if ((unsigned char)*c <= ' ' || *c == '/' || *c == ':')
			return false;
	return *name && *name != '.' && *name != '-';
}

/* Those that match, with 2 before 10. A name without a wildcard is taken on trust. */
static struct rdt_names names_in(struct rdt_heap *heap, DIR *folder, const char *glob)
{
	struct rdt_names names = { 0 };

	if (!strpbrk(glob, "*?")) {
		rdt_vec_push(heap, &names, glob);
		return names;
	}
	if (folder)
		rewinddir(folder);
	for (const struct dirent *entry; folder && (entry = readdir(folder));)
		if (is_plain_name(entry->d_name) && rdt_glob(glob, rdt_str_of(entry->d_name)))
			rdt_vec_push(heap, &names, rdt_text_copy(heap, entry->d_name));
	rdt_vec_sort(&names, by_version);
	return names;
}

/* The text of a file, or the last part of a link's target. Returns 0 or an errno. */
static int read_value(int folder, const char *name, char value[MAX_VALUE_BYTES])
{
	struct stat status;
	ssize_t got;

	if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW))
		return errno;
	if (S_ISLNK(status.st_mode)) {
		got = readlinkat(folder, name, value, MAX_VALUE_BYTES - 1);
		value[got < 0 ? 0 : got] = '\0';
		const char *last = basename(value);

		memmove(value, last, strlen(last) + 1);
		return 0;
	}
	if (!S_ISREG(status.st_mode))
		return S_ISDIR(status.st_mode) ? EISDIR : ENOENT;
	int fd = openat(folder, name, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);

	if (fd < 0)
		return errno;
	got = read(fd, value, MAX_VALUE_BYTES - 1);
	int error = got < 0 ? errno : 0;

	(void)close(fd);
	value[got < 0 ? 0 : got] = '\0';
	return error;
}

static void add_lines(struct rdt_sysfs *sysfs, const char *path, const char *value)
{
	sysfs->is_cut |= sysfs->listing.len >> 20 >= MAX_LISTING_MIB;
	for (struct rdt_str rest = rdt_str_of(value); rest.len && !sysfs->is_cut;) {
		struct rdt_str line = rdt_take_line(&rest);

		if (line.len)
			rdt_buf_printf(&sysfs->listing, RDT_SYSFS_PATH "%s:%.*s\n", path,
			               RDT_STR_ARG(line));
	}
}

static void add_interface(struct rdt_sysfs *sysfs, const char *text)
{
	char name[NAME_MAX + 1];

	(void)snprintf(name, sizeof(name), "%.*s", (int)strcspn(text, "\n"), text);
	if (is_plain_name(name) && !rdt_names_have(&sysfs->interfaces, name))
		rdt_vec_push(sysfs->heap, &sysfs->interfaces, rdt_text_copy(sysfs->heap, name));
}

static bool is_far_empty_entry(const char *name, const char *value)
{
	int64_t index = 0;

	return !value[strspn(value, "0x:\n")] && rdt_str_to_int(rdt_str_of(name), 10, &index) &&
	       index > MAX_EMPTY_INDEX;
}

/* Returns whether it is a counter whose read failed. */
static bool read_file(const struct walk *walk, DIR *folder, const char *above, const char *name)
{
	struct rdt_sysfs *sysfs = walk->sysfs;
	const char *path = rdt_format(walk->heap, "%s/%s", above, name);
	bool is_counter = walk->purpose == LIST_COUNTERS;
	char value[MAX_VALUE_BYTES] = "";

	if (is_counter && rdt_map_get(&sysfs->failed, rdt_str_of(path)))
		return false;
	int error = read_value(dirfd(folder), name, value);

	if (walk->purpose == FIND_INTERFACES) {
		add_interface(sysfs, error == EISDIR ? name : value);
		return false;
	}
	if (!error && !is_far_empty_entry(name, value))
		add_lines(sysfs, path, value);
	if (!error || error == ENOENT || error == EISDIR)
		return false;
	/* So the kernel answers for an unused GID, or for the speed of a link that is down. */
	if (!is_counter && (error == EINVAL || error == ENODATA || error == EOPNOTSUPP))
		return false;
	note_unread(sysfs, path, error);
	if (is_counter)
		rdt_map_put(&sysfs->failed, rdt_str_of(path), sysfs);
	return is_counter;
}

static void read_folder(struct walk walk, const char *path, const struct rdt_names *globs)
{
	struct rdt_sysfs *sysfs = walk.sysfs;
	size_t failures = 0;

	if (sysfs->is_cut || rdt_map_get(&sysfs->failed, rdt_str_of(path)))
		return;
	walk.heap = rdt_heap_child(walk.heap);
	DIR *folder = open_folder(&walk, path);

	for (size_t i = 0; folder && i < globs->count; i++) {
		struct rdt_names names = names_in(walk.heap, folder, globs->at[i]);

		rdt_vec_each(name, &names)
			if (failures < MAX_FAILURES_IN_FOLDER)
				failures += read_file(&walk, folder, path, *name);
			else
				sysfs->unread++;
	}
	if (failures == MAX_FAILURES_IN_FOLDER)
		rdt_map_put(&sysfs->failed, rdt_str_of(path), sysfs);
	rdt_heap_free(walk.heap);
}

/* The folders below `top` that a glob of several parts stands for. */
static struct rdt_names folders_below(const struct walk *walk, const char *top, const char *glob)
{
	struct rdt_heap *heap = walk->heap;
	struct rdt_names paths = { 0 };
	char *rest = rdt_strdup(heap, rdt_str_of(glob));

	rdt_vec_push(heap, &paths, top);
	for (const char *part; (part = strsep(&rest, "/"));) {
		struct rdt_names deeper = { 0 };

		if (!*part || !strcmp(part, "."))
			continue;
		rdt_vec_each(path, &paths) {
			DIR *folder = strpbrk(part, "*?") ? open_folder(walk, *path) : NULL;
			struct rdt_names names = names_in(heap, folder, part);

			rdt_vec_each(name, &names)
				rdt_vec_push(heap, &deeper,
				             rdt_format(heap, "%s/%s", *path, *name));
		}
		paths = deeper;
	}
	return paths;
}

static void read_list(struct rdt_sysfs *sysfs, const char *class, const char *name,
                      const struct rdt_sysfs_list *list, enum purpose purpose)
{
	const struct walk walk = { sysfs, rdt_heap_child(sysfs->heap), purpose };
	const char *top = rdt_format(walk.heap, "%s/%s", class, name);

	rdt_vec_each(files, list) {
		struct rdt_names folders = folders_below(&walk, top, files->folder);

		rdt_vec_each(folder, &folders)
			read_folder(walk, *folder, &files->names);
	}
	rdt_heap_free(walk.heap);
}

static bool is_virtual_function(const struct walk *walk, const char *device)
{
	struct stat status;

	return !lstat(
		rdt_format(walk->heap, "%s" DEVICES "/%s/device/physfn", walk->sysfs->root, device),
		&status);
}

static void find_devices(struct rdt_sysfs *sysfs)
{
	struct rdt_heap *heap = sysfs->heap;
	const struct walk walk = { .sysfs = sysfs, .heap = rdt_heap_child(heap) };
	struct rdt_names all = names_in(heap, open_folder(&walk, DEVICES), "*");

	rdt_vec_each(device, &all) {
		struct rdt_names *kind = is_virtual_function(&walk, *device)
		                                 ? &sysfs->virtual_functions
		                                 : &sysfs->devices;

		rdt_vec_push(heap, kind, *device);
	}
	if (sysfs->virtual_functions.count <= MAX_FULL_VIRTUAL_FUNCTIONS) {
		sysfs->devices = all;
		sysfs->virtual_functions.count = 0;
	}
	rdt_heap_free(walk.heap);
}

struct rdt_sysfs *rdt_sysfs_open(struct rdt_heap *heap,
                                 const struct rdt_machine_knowledge *knowledge, const char *root)
{
	struct rdt_sysfs *sysfs = RDT_NEW(heap, struct rdt_sysfs);
	char resolved[PATH_MAX];

	if (!realpath(rdt_format(heap, "%s/.", root), resolved) || access(resolved, X_OK) ||
	    access(rdt_format(heap, "%s/", root), F_OK)) {
		int error = errno;

		rdt_raise(heap, -error, "cannot read %s as sysfs: %s", root, strerror(error));
	}
	sysfs->heap = sysfs->listing.heap = sysfs->failed.heap = heap;
	sysfs->knowledge = knowledge;
	sysfs->root = rdt_text_copy(heap, resolved);
	find_devices(sysfs);
	rdt_vec_each(device, &sysfs->devices)
		read_list(sysfs, DEVICES, *device, &knowledge->interface_names, FIND_INTERFACES);
	return sysfs;
}

static void add_time(struct rdt_buf *listing)
{
	struct timespec now = { 0 };
	struct tm date = { 0 };
	char text[sizeof("2026-03-03T09:14:07")] = "";

	(void)clock_gettime(CLOCK_REALTIME, &now);
	(void)strftime(text, sizeof(text), "%FT%T", gmtime_r(&now.tv_sec, &date));
	rdt_buf_printf(listing, "sampled at %s.%06ld+00:00\n", text, now.tv_nsec / 1000);
}

void rdt_sysfs_sample(struct rdt_sysfs *sysfs, bool with_counters)
{
	const struct rdt_machine_knowledge *knowledge = sysfs->knowledge;

	add_time(&sysfs->listing);
	rdt_vec_each(device, &sysfs->devices) {
		read_list(sysfs, DEVICES, *device, &knowledge->device, LIST_VALUES);
		if (with_counters)
			read_list(sysfs, DEVICES, *device, &knowledge->device_counters,
			          LIST_COUNTERS);
	}
	rdt_vec_each(device, &sysfs->virtual_functions)
		read_list(sysfs, DEVICES, *device, &knowledge->virtual_function, LIST_VALUES);
	rdt_vec_each(interface, &sysfs->interfaces) {
		read_list(sysfs, INTERFACES, *interface, &knowledge->interface, LIST_VALUES);
		/* The kernel keeps these itself, so reading them asks nothing of an adapter. */
		read_list(sysfs, INTERFACES, *interface, &knowledge->interface_counters,
		          LIST_COUNTERS);
	}
}

struct rdt_names rdt_sysfs_remarks(const struct rdt_sysfs *sysfs)
{
	struct rdt_heap *heap = sysfs->heap;
	struct rdt_names remarks = { 0 };

	if (sysfs->unread)
		rdt_vec_push(heap, &remarks,
		             rdt_format(heap, "could not read %s%s", sysfs->first_unread,
		                        sysfs->unread > 1 ? rdt_format(heap, "; nor %zu more",
		                                                       sysfs->unread - 1)
		                                          : ""));
	if (sysfs->virtual_functions.count)
		rdt_vec_push(heap, &remarks,
		             rdt_format(heap,
		                        "the GIDs, counters and interfaces of the %zu virtual "
		                        "functions were not read, as there are more than %d",
		                        sysfs->virtual_functions.count,
		                        MAX_FULL_VIRTUAL_FUNCTIONS));
	if (sysfs->is_cut)
		rdt_vec_push(heap, &remarks,
		             rdt_format(heap, "sysfs was read only up to %d MiB", MAX_LISTING_MIB));
	return remarks;
}
