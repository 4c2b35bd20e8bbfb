/* Child processes, and the descriptors and signals that a program waits on. */
#ifndef RDT_UTIL_PROCESS_H
#define RDT_UTIL_PROCESS_H

#include "util/heap.h"

#include <signal.h>

/* Holds -1 at first. The descriptor that it holds when `heap` is freed is closed. */
int *rdt_fd_new(struct rdt_heap *heap);
/* Leaves -1, and accepts it. */
void rdt_fd_close(int *fd);

/* `numbers` ends with 0. */
sigset_t rdt_signal_set(const int *numbers);
#define RDT_SIGNALS(...) rdt_signal_set((const int[]){ __VA_ARGS__, 0 })

struct rdt_child {
	pid_t pid;
	int *outputs[2]; /* pipes from its standard output and error */
	int error;       /* the errno, if it could not be started */
};

/*
 * Looks for the program in PATH. With a signal `mask`, it shares our input and process group. With
 * NULL, it has no input and a group of its own. The pipes are closed with `heap`.
 */
struct rdt_child rdt_spawn(struct rdt_heap *heap, char *const *words, char *const *variables,
                           const sigset_t *mask);

#endif
