#include "cli/progress.h"

#include "cli/stop.h"
#include "log/source/operands.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#define FIRST_DRAW_S 1.0
#define REDRAW_S 0.1

enum {
	BAR_COLUMNS = 24,
	USUAL_COLUMNS = 80,
	LINE_BYTES = 128
};

struct bar {
	struct rdt_progress progress;
	uint64_t total_bytes; /* 0 if unknown */
	double began_s, due_s;
};

struct size {
	char text[24];
};

static double now_s(void)
{
	struct timespec now;

	(void)clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static struct size size_of(double bytes)
{
	static const char *const units[] = { "B", "KiB", "MiB", "GiB", "TiB" };
	struct size size;
	size_t unit = 0;

	while (bytes >= 1000 && unit + 1 < RDT_COUNT(units)) {
		bytes /= 1024;
		unit++;
	}
	(void)snprintf(size.text, sizeof(size.text), "%.*f %s", unit > 0, bytes, units[unit]);
	return size;
}

/* Short of the last column, where some terminals wrap. */
static size_t usable_columns(void)
{
	struct winsize window;

	if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) || !window.ws_col)
		return USUAL_COLUMNS - 1;
	return window.ws_col - 1U;
}

static bool in_background(void)
{
	pid_t foreground = tcgetpgrp(STDERR_FILENO);

	return foreground > 0 && foreground != getpgrp();
}

static void draw(const struct bar *bar, uint64_t bytes, double seconds)
{
	struct size done = size_of((double)bytes), rate = size_of((double)bytes / seconds);
	size_t columns = usable_columns();
	char line[LINE_BYTES];

	if (bar->total_bytes && bytes <= bar->total_bytes) {
		double share = (double)bytes / (double)bar->total_bytes;
		char cells[BAR_COLUMNS];

		memset(cells, '-', sizeof(cells));
		memset(cells, '#', (size_t)(share * BAR_COLUMNS));
		(void)snprintf(line, sizeof(line), "Reading %3d%% [%.*s] %s of %s, %s/s",
		               (int)(share * 100), BAR_COLUMNS, cells, done.text,
		               size_of((double)bar->total_bytes).text, rate.text);
	} else {
		(void)snprintf(line, sizeof(line), "Reading %s, %s/s", done.text, rate.text);
	}
	if (columns < sizeof(line))
		line[columns] = '\0';
	cli_status_show(line);
}

static void tell(struct rdt_progress *progress, uint64_t bytes)
{
	struct bar *bar = (struct bar *)progress;
	double now = now_s();

	if (now < bar->due_s)
		return;
	bar->due_s = now + REDRAW_S;
	if (!in_background())
		draw(bar, bytes, now - bar->began_s);
}

struct rdt_progress *cli_progress_new(struct rdt_heap *heap, const struct rdt_names *paths)
{
	if (!isatty(STDERR_FILENO) || rdt_str_is(rdt_str_of(getenv("TERM")), "dumb"))
		return NULL;
	struct bar *bar = RDT_NEW(heap, struct bar);
	bool all_sized = true;

	rdt_vec_each(path, paths) {
		struct stat status;

		if (rdt_input_status(*path, &status))
			continue;
		/* Somebody is typing or pasting where the bar would be. */
		if (!strcmp(*path, RDT_STDIN_PATH) && isatty(STDIN_FILENO))
			return NULL;
		all_sized &= S_ISREG(status.st_mode);
		bar->total_bytes += (uint64_t)status.st_size;
	}
	if (!all_sized)
		bar->total_bytes = 0;
	bar->progress.tell = tell;
	bar->began_s = now_s();
	bar->due_s = bar->began_s + FIRST_DRAW_S;
	return &bar->progress;
}
