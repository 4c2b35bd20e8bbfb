#include "util/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

void rdt_fd_close(int *fd)
{
	if (*fd >= 0)
		(void)close(*fd);
	*fd = -1;
}

static void release_fd(void *fd)
{
	rdt_fd_close(fd);
}

int *rdt_fd_new(struct rdt_heap *heap)
{
	int *fd = RDT_NEW(heap, int);

	*fd = -1;
	rdt_defer(heap, release_fd, fd);
	return fd;
}

sigset_t rdt_signal_set(const int *numbers)
{
	sigset_t set;

	sigemptyset(&set);
	while (*numbers)
		sigaddset(&set, *numbers++);
	return set;
}

struct rdt_child rdt_spawn(struct rdt_heap *heap, char *const *words, char *const *variables,
                           const sigset_t *mask)
{
	struct rdt_child child = { .outputs = { rdt_fd_new(heap), rdt_fd_new(heap) } };
	const sigset_t ignored_here = RDT_SIGNALS(SIGPIPE, SIGXFSZ);
	int pipes[2][2] = { { -1, -1 }, { -1, -1 } }, error = 0;
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;

	(void)posix_spawn_file_actions_init(&actions);
	(void)posix_spawnattr_init(&attributes);
	(void)posix_spawnattr_setsigdefault(&attributes, &ignored_here);
	(void)posix_spawnattr_setflags(
		&attributes,
		POSIX_SPAWN_SETSIGDEF | (mask ? POSIX_SPAWN_SETSIGMASK : POSIX_SPAWN_SETPGROUP));
	if (mask)
		(void)posix_spawnattr_setsigmask(&attributes, mask);
	else
		error = posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null",
		                                         O_RDONLY, 0);
	for (int i = 0; i < 2 && !error; i++)
		error = pipe2(pipes[i], O_CLOEXEC)
		                ? errno
		                : posix_spawn_file_actions_adddup2(&actions, pipes[i][1],
		                                                   STDOUT_FILENO + i);
	if (!error)
		error = posix_spawnp(&child.pid, words[0], &actions, &attributes, words, variables);
	(void)posix_spawn_file_actions_destroy(&actions);
	(void)posix_spawnattr_destroy(&attributes);
	for (int i = 0; i < 2; i++) {
		*child.outputs[i] = pipes[i][0];
		rdt_fd_close(&pipes[i][1]);
	}
	return error ? (struct rdt_child){ .error = error } : child;
}
