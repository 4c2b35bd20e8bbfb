/* Saves the report and the database under names that nothing has yet. */
#include "db/model.h"
#include "output/report/report.h"
#include "output/screen/screen.h"
#include "util/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

struct saving {
	struct rdt_heap *heap;
	struct rdt_screen *screen;
	const char *report, *database; /* set while they are ours, and still empty */
};

/* Creates an empty file. False if the name is taken. */
static bool claim(struct rdt_heap *heap, const char *path)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
	int error = errno;

	if (fd < 0 && error != EEXIST)
		rdt_raise(heap, -error, "%s: %s", strerror(error), path);
	if (fd >= 0)
		close(fd);
	return fd >= 0;
}

static const char *claim_names(struct saving *saving)
{
	time_t now = time(NULL);
	struct tm local = { 0 };
	char dated[64] = "";

	localtime_r(&now, &local);
	strftime(dated, sizeof(dated), "rdmatriage-%Y%m%d-%H%M%S", &local);
	for (unsigned n = 1;; n++) {
		const char *stem = n > 1 ? rdt_format(saving->heap, "%s-%u", dated, n)
		                         : rdt_format(saving->heap, "%s", dated);
		const char *report = rdt_format(saving->heap, "%s.txt", stem);
		const char *database = rdt_format(saving->heap, "%s.db", stem);

		if (!claim(saving->heap, report))
			continue;
		saving->report = report;
		if (claim(saving->heap, database)) {
			saving->database = database;
			return stem;
		}
		unlink(report);
		saving->report = NULL;
	}
}

static void save(void *arg)
{
	struct saving *saving = arg;
	const struct screen_input *input = saving->screen->input;
	const char *stem = claim_names(saving);
	struct rdt_atomic_file *file = rdt_atomic_file_open(saving->heap, saving->report);

	input->update_model(input->owner);
	rdt_report_write(rdt_format_find("text"), saving->heap, input->result,
	                 &(struct rdt_report_options){ .verbose = true },
	                 rdt_atomic_file_stream(file));
	rdt_atomic_file_commit(file);
	saving->report = NULL;
	rdt_model_save(input->result->model, saving->database);
	saving->database = NULL;
	screen_say(saving->screen, RDT_SPAN_GOOD, "Saved %s.txt and .db", stem);
}

void screen_save(struct rdt_screen *screen)
{
	struct saving saving = { .heap = rdt_heap_child(screen->heap), .screen = screen };
	sigset_t ending, before;

	/* Ending the program now would leave half a file behind. */
	sigemptyset(&ending);
	sigaddset(&ending, SIGINT);
	sigaddset(&ending, SIGTERM);
	sigaddset(&ending, SIGHUP);
	sigprocmask(SIG_BLOCK, &ending, &before);
	if (rdt_try(saving.heap, save, &saving))
		screen_say(screen, RDT_SPAN_BAD, "%s: %s",
		           saving.database && !saving.report ? "Saved the report, but no database"
		                                             : "Not saved",
		           rdt_heap_error(saving.heap));
	if (saving.report)
		unlink(saving.report);
	if (saving.database)
		unlink(saving.database);
	rdt_heap_free(saving.heap);
	sigprocmask(SIG_SETMASK, &before, NULL);
}
