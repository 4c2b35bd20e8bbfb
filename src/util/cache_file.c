#include "util/cache_file.h"

#include "util/atomic_file.h"
#include "util/environment.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

struct header {
	uint64_t checksum;
	uint64_t part_bytes[RDT_CACHE_PARTS];
};

static char *cache_folder(struct rdt_heap *heap)
{
	const char *cache = rdt_path_variable("XDG_CACHE_HOME");
	const char *home = rdt_path_variable("HOME");

	if (cache)
		return rdt_format(heap, "%s/rdmatriage/", cache);
	return home ? rdt_format(heap, "%s/.cache/rdmatriage/", home) : NULL;
}

/* Makes each folder whose name a '/' ends. Returns NULL, or why it could not. */
static const char *make_folders(struct rdt_heap *heap, char *path)
{
	for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
		*slash = '\0';
		if (mkdir(path, 0700) && errno != EEXIST)
			return rdt_format(heap, "cannot make %s: %s", path, strerror(errno));
		*slash = '/';
	}
	return NULL;
}

/*
 * Under $XDG_CACHE_HOME/rdmatriage or else ~/.cache/rdmatriage, which it makes private to the user.
 * Every spelling of a folder gives the same file. NULL if there is no place for it, and then
 * `problem` says why.
 */
static const char *cache_path(struct rdt_heap *heap, const char *kind, const char *folder,
                              const char **problem)
{
	char *cache = cache_folder(heap);

	*problem = cache ? make_folders(heap, cache) : "neither XDG_CACHE_HOME nor HOME is set";
	if (*problem)
		return NULL;
	char *real = realpath(folder, NULL);
	uint64_t hash = rdt_hash(RDT_HASH_START, rdt_str_of(real ? real : folder));

	free(real);
	return rdt_format(heap, "%s%s-%016" PRIx64, cache, kind, hash);
}

/* Should the hash change with its library, the cache is only made again. */
static struct header header_of(const struct rdt_cache_file *file)
{
	struct header header = { .checksum = file->maker };

	for (size_t i = 0; i < RDT_CACHE_PARTS; i++) {
		header.checksum = rdt_quick_hash(header.checksum, file->parts[i]);
		header.part_bytes[i] = file->parts[i].len;
	}
	return header;
}

static void unmap(void *self)
{
	const struct rdt_str *content = self;

	(void)munmap((void *)content->ptr, content->len);
}

/* Empty if it cannot be read. */
static struct rdt_str map_file(struct rdt_heap *heap, const char *path)
{
	struct rdt_str *content = RDT_NEW(heap, struct rdt_str);
	int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	struct stat status;

	if (fd < 0)
		return RDT_STR("");
	content->len = fstat(fd, &status) ? 0 : (size_t)status.st_size;
	content->ptr = mmap(NULL, content->len, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0);
	(void)close(fd);
	if (content->ptr == MAP_FAILED)
		return RDT_STR("");
	rdt_defer(heap, unmap, content);
	return *content;
}

bool rdt_cache_file_load(struct rdt_heap *heap, struct rdt_cache_file *file)
{
	const char *problem, *path = cache_path(heap, file->kind, file->folder, &problem);
	struct rdt_str rest = path ? map_file(heap, path) : RDT_STR("");
	struct header header;

	if (rest.len < sizeof(header))
		return false;
	memcpy(&header, rest.ptr, sizeof(header));
	rest = rdt_str_skip(rest, sizeof(header));
	for (size_t i = 0; i < RDT_CACHE_PARTS; i++) {
		if (header.part_bytes[i] > rest.len)
			return false;
		file->parts[i] = (struct rdt_str){ rest.ptr, (size_t)header.part_bytes[i] };
		rest = rdt_str_skip(rest, file->parts[i].len);
	}
	return !rest.len && header.checksum == header_of(file).checksum;
}

struct saving {
	struct rdt_heap *heap;
	const char *path;
	const struct rdt_cache_file *file;
};

static void save(void *self)
{
	const struct saving *saving = self;
	struct rdt_atomic_file *out = rdt_atomic_file_open(saving->heap, saving->path);
	const struct rdt_str *parts = saving->file->parts;
	struct header header = header_of(saving->file);

	(void)fwrite(&header, sizeof(header), 1, rdt_atomic_file_stream(out));
	for (size_t i = 0; i < RDT_CACHE_PARTS; i++)
		if (parts[i].len)
			(void)fwrite(parts[i].ptr, 1, parts[i].len, rdt_atomic_file_stream(out));
	rdt_atomic_file_commit(out);
}

const char *rdt_cache_file_save(struct rdt_heap *heap, const struct rdt_cache_file *file)
{
	const char *problem, *path = cache_path(heap, file->kind, file->folder, &problem);
	struct saving saving = { rdt_heap_child(heap), path, file };

	if (path && rdt_try(saving.heap, save, &saving))
		problem = rdt_text_copy(heap, rdt_heap_error(saving.heap));
	rdt_heap_free(saving.heap);
	return problem;
}
