#include "util/watched_file.h"

#include <signal.h>
#include <sys/stat.h>

struct opening {
	struct rdt_heap *heap;
	const char *path;
	struct rdt_file_watcher watcher;
	struct rdt_atomic_file *file;
};

static void tell_gone(void *arg)
{
	const struct rdt_file_watcher *watcher = arg;

	watcher->tell(watcher->context, NULL);
}

static void open_file(void *arg)
{
	struct opening *opening = arg;

	rdt_defer(opening->heap, tell_gone, &opening->watcher);
	opening->file = rdt_atomic_file_open(opening->heap, opening->path);
	opening->watcher.tell(opening->watcher.context, rdt_atomic_file_temporary(opening->file));
}

struct rdt_atomic_file *rdt_watched_file_open(struct rdt_heap *heap, const char *path,
                                              struct rdt_file_watcher watcher)
{
	sigset_t all, former;
	struct stat status;

	/* What is no regular file needs no temporary one, and opening a FIFO may wait for ever. */
	if (!watcher.tell || (!stat(path, &status) && !S_ISREG(status.st_mode)))
		return rdt_atomic_file_open(heap, path);
	struct opening *opening = RDT_NEW(heap, struct opening);

	*opening = (struct opening){ heap, path, watcher, NULL };
	sigfillset(&all);
	(void)pthread_sigmask(SIG_BLOCK, &all, &former);
	int code = rdt_try(heap, open_file, opening);

	(void)pthread_sigmask(SIG_SETMASK, &former, NULL);
	if (code)
		rdt_raise(heap, code, "%s", rdt_heap_error(heap));
	return opening->file;
}
