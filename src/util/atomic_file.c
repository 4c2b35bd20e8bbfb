#include "util/atomic_file.h"

#include "util/str.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_LINKS 40
#define MAX_ATTEMPTS 1000

struct rdt_atomic_file {
	struct rdt_heap *heap;
	const char *path;      /* as given */
	const char *target;    /* with links followed */
	const char *temporary; /* NULL when writing directly, and once renamed */
	FILE *stream;
};

static _Noreturn void fail(const struct rdt_atomic_file *file)
{
	int code = errno ? errno : EIO;

	rdt_raise(file->heap, -code, "cannot write %s: %s", file->path, strerror(code));
}

static void discard(void *object)
{
	struct rdt_atomic_file *file = object;

	if (file->stream)
		(void)fclose(file->stream);
	if (file->temporary)
		(void)unlink(file->temporary);
}

/* The length of the path's folder, with its slash. */
static int folder_bytes(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? (int)(slash - path) + 1 : 0;
}

/* Such a name stands for an open descriptor, whose owner would not see a replacement. */
static bool names_descriptor(const char *path)
{
	return rdt_str_starts(rdt_str_of(path), "/dev/fd/") ||
	       rdt_glob("/proc/*/fd/*", rdt_str_of(path));
}

static bool is_replaceable(const char *target, const struct stat *old)
{
	return S_ISREG(old->st_mode) && !names_descriptor(target);
}

/* Unlike realpath(), this also follows a link to a file that is not there yet. */
static const char *follow_links(const struct rdt_atomic_file *file)
{
	const char *path = file->path;
	char link[PATH_MAX];

	for (int depth = 0; depth < MAX_LINKS; depth++) {
		ssize_t len = readlink(path, link, sizeof(link));

		if (len <= 0 || names_descriptor(path))
			return path;
		path = rdt_format(file->heap, "%.*s%.*s", link[0] == '/' ? 0 : folder_bytes(path),
		                  path, (int)len, link);
	}
	errno = ELOOP;
	fail(file);
}

static int create_temporary(struct rdt_atomic_file *file, mode_t mode)
{
	for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
		const char *name = rdt_format(file->heap, "%.*s.rdmatriage-%ld-%d.tmp",
		                              folder_bytes(file->target), file->target,
		                              (long)getpid(), attempt);
		int fd = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);

		if (fd >= 0)
			file->temporary = name;
		if (fd >= 0 || errno != EEXIST)
			return fd;
	}
	return -1;
}

static int open_content(struct rdt_atomic_file *file)
{
	struct stat old;

	if (stat(file->target, &old))
		return errno == ENOENT && *file->target ? create_temporary(file, 0666) : -1;
	if (!is_replaceable(file->target, &old))
		return open(file->target, O_WRONLY | O_APPEND | O_NOCTTY | O_CLOEXEC);
	/* A rename would succeed on a file that its owner made read-only. */
	if (access(file->target, W_OK))
		return -1;
	int fd = create_temporary(file, 0600);

	/* Some file systems have no modes, and the content matters more. */
	if (fd >= 0)
		(void)fchmod(fd, old.st_mode & 0777);
	return fd;
}

bool rdt_atomic_file_would_replace(struct rdt_heap *heap, const char *path)
{
	const char *target = follow_links(&(struct rdt_atomic_file){ .heap = heap, .path = path });
	struct stat old;

	return !stat(target, &old) && is_replaceable(target, &old);
}

struct rdt_atomic_file *rdt_atomic_file_open(struct rdt_heap *heap, const char *path)
{
	struct rdt_atomic_file *file = RDT_NEW(heap, struct rdt_atomic_file);

	file->heap = heap;
	file->path = rdt_strdup(heap, rdt_str_of(path));
	file->target = follow_links(file);
	rdt_defer(heap, discard, file);
	int fd = open_content(file);

	if (fd < 0)
		fail(file);
	file->stream = fdopen(fd, "w");
	if (!file->stream) {
		(void)close(fd);
		rdt_raise_nomem(heap);
	}
	return file;
}

FILE *rdt_atomic_file_stream(struct rdt_atomic_file *file)
{
	return file->stream;
}

const char *rdt_atomic_file_path(const struct rdt_atomic_file *file)
{
	return file->temporary ? file->temporary : file->target;
}

const char *rdt_atomic_file_temporary(const struct rdt_atomic_file *file)
{
	return file->temporary;
}

void rdt_atomic_file_commit(struct rdt_atomic_file *file)
{
	FILE *stream = file->stream;

	if (fflush(stream) || ferror(stream) || (file->temporary && fsync(fileno(stream))))
		fail(file);
	file->stream = NULL;
	if (fclose(stream) || (file->temporary && rename(file->temporary, file->target)))
		fail(file);
	file->temporary = NULL;
}
