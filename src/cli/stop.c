#include "cli/stop.h"

#include "util/process.h"
#include "util/watched_file.h"

#include <limits.h>
#include <unistd.h>

#define CLEAR_TO_END "\033[K"

static const int stops[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };

static volatile sig_atomic_t status_shown;
/* Set only while the signals are blocked. Once it is renamed, unlinking it does nothing. */
static char temporary[PATH_MAX];

void cli_status_erase(void)
{
	static const char erase[] = "\r" CLEAR_TO_END;

	if (status_shown && write(STDERR_FILENO, erase, sizeof(erase) - 1) > 0)
		status_shown = 0;
}

static void stop(int number)
{
	const sigset_t only = RDT_SIGNALS(number);

	if (*temporary)
		(void)unlink(temporary);
	/* A terminal that takes no output could hold up the erasing, but not a second signal. */
	(void)signal(number, SIG_DFL);
	(void)sigprocmask(SIG_UNBLOCK, &only, NULL);
	cli_status_erase();
	(void)raise(number);
	/* The first process of a container survives its own signal. */
	_exit(128 + number);
}

/* One that is ignored, as under nohup, stays so. */
static void catch_stops(void)
{
	struct sigaction former, action = { .sa_handler = stop };

	for (size_t i = 0; i < RDT_COUNT(stops); i++)
		if (!sigaction(stops[i], NULL, &former) && former.sa_handler == SIG_DFL)
			(void)sigaction(stops[i], &action, NULL);
}

void cli_status_show(const char *line)
{
	if (!status_shown)
		catch_stops();
	status_shown = 1;
	fprintf(stderr, "\r%s" CLEAR_TO_END, line);
}

void cli_unlink_on_stop(void *unused, const char *path)
{
	(void)unused;
	if (path)
		catch_stops();
	(void)snprintf(temporary, sizeof(temporary), "%s", path ? path : "");
}

struct rdt_atomic_file *cli_file_open(struct rdt_heap *heap, const char *path)
{
	return rdt_watched_file_open(heap, path,
	                             (struct rdt_file_watcher){ cli_unlink_on_stop, NULL });
}
