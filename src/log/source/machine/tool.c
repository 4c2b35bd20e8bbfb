#include "log/source/machine/tool.h"

#include "util/clock.h"
#include "util/process.h"
#include "util/vec.h"

#include <errno.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#define BLOCK_BYTES 65536
#define WAIT_STEP_MS 2
/* A program that is stuck in a driver outlives SIGKILL. */
#define KILL_WAIT_US 500000

/* Makes its pid 0 once it has ended. */
static bool wait_until(struct rdt_child *child, int *status, int64_t due_us)
{
	while (!waitpid(child->pid, status, WNOHANG)) {
		if (rdt_monotonic_us() >= due_us)
			return false;
		(void)poll(NULL, 0, WAIT_STEP_MS);
	}
	child->pid = 0;
	return true;
}

static void kill_group(void *object)
{
	struct rdt_child *child = object;

	if (!child->pid)
		return;
	(void)kill(-child->pid, SIGKILL);
	(void)wait_until(child, NULL, rdt_monotonic_us() + KILL_WAIT_US);
}

static char **words_of(struct rdt_heap *heap, const char *command)
{
	RDT_VEC(char *) words = { 0 };
	char *rest = rdt_strdup(heap, rdt_str_of(command));

	for (char *word; (word = strsep(&rest, " "));)
		rdt_vec_push(heap, &words, word);
	rdt_vec_push(heap, &words, NULL);
	return words.at;
}

/* The rules know the tools' output in English. */
static char **environment(struct rdt_heap *heap)
{
	RDT_VEC(char *) entries = { 0 };

	for (char **entry = environ; entry && *entry; entry++)
		if (!rdt_str_starts(rdt_str_of(*entry), "LC_ALL="))
			rdt_vec_push(heap, &entries, *entry);
	rdt_vec_push(heap, &entries, rdt_strdup(heap, RDT_STR("LC_ALL=C")));
	rdt_vec_push(heap, &entries, NULL);
	return entries.at;
}

static enum rdt_tool_end follow(struct rdt_child *child, struct rdt_tool_run *run, int64_t due_us)
{
	struct rdt_buf *const texts[] = { &run->output, &run->errors };
	int status = 0;

	while (*child->outputs[0] >= 0 || *child->outputs[1] >= 0) {
		struct pollfd waits[] = { { *child->outputs[0], POLLIN, 0 },
			                  { *child->outputs[1], POLLIN, 0 } };

		if (rdt_monotonic_us() >= due_us)
			return RDT_TOOL_TOO_SLOW;
		if ((run->output.len + run->errors.len) >> 20 >= RDT_MAX_TOOL_MIB)
			return RDT_TOOL_TOO_LONG;
		if (poll(waits, 2, rdt_sooner_ms(-1, due_us)) <= 0)
			continue;
		for (int i = 0; i < 2; i++) {
			if (!waits[i].revents)
				continue;
			ssize_t got = read(waits[i].fd, rdt_buf_reserve(texts[i], BLOCK_BYTES),
			                   BLOCK_BYTES);

			if (got > 0)
				texts[i]->len += (size_t)got;
			else if (!got || errno != EINTR)
				rdt_fd_close(child->outputs[i]);
		}
	}
	if (!wait_until(child, &status, due_us))
		return RDT_TOOL_TOO_SLOW;
	return status ? RDT_TOOL_FAILED : RDT_TOOL_SUCCEEDED;
}

struct rdt_tool_run rdt_tool_run(struct rdt_heap *heap, const char *command, int64_t limit_us)
{
	struct rdt_tool_run run = { .output.heap = heap, .errors.heap = heap };
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_child *child = RDT_NEW(scratch, struct rdt_child);

	rdt_defer(scratch, kill_group, child);
	*child = rdt_spawn(scratch, words_of(scratch, command), environment(scratch), NULL);
	if (child->error) {
		run.end = child->error == ENOENT ? RDT_TOOL_MISSING : RDT_TOOL_FAILED;
		rdt_buf_puts(&run.errors, strerror(child->error));
	} else {
		run.end = follow(child, &run, rdt_monotonic_us() + limit_us);
	}
	rdt_heap_free(scratch);
	return run;
}
