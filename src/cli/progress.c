#include "cli/progress.h"

#include "cli/output.h"
#include "cli/stop.h"
#include "util/clock.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define FIRST_DRAW_S 1.0
#define REDRAW_S 0.1

enum {
	BAR_COLUMNS = 24,
	USUAL_COLUMNS = 80,
	LINE_BYTES = 128
};

struct cli_bar {
	double began_s, due_s;
};

struct size {
	char text[24];
};

static double now_s(void)
{
	return (double)rdt_monotonic_us() / 1e6;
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

static void draw(uint64_t bytes, uint64_t total_bytes, double seconds)
{
	struct size done = size_of((double)bytes), rate = size_of((double)bytes / seconds);
	size_t columns = usable_columns();
	char line[LINE_BYTES];

	if (total_bytes && bytes <= total_bytes) {
		double share = (double)bytes / (double)total_bytes;
		char cells[BAR_COLUMNS];

		memset(cells, '-', sizeof(cells));
		memset(cells, '#', (size_t)(share * BAR_COLUMNS));
		(void)snprintf(line, sizeof(line), "Reading %3d%% [%.*s] %s of %s, %s/s",
		               (int)(share * 100), BAR_COLUMNS, cells, done.text,
		               size_of((double)total_bytes).text, rate.text);
	} else {
		(void)snprintf(line, sizeof(line), "Reading %s, %s/s", done.text, rate.text);
	}
	if (columns < sizeof(line))
		line[columns] = '\0';
	cli_status_show(line);
}

static void restart(struct cli_bar *bar)
{
	bar->began_s = now_s();
	bar->due_s = bar->began_s + FIRST_DRAW_S;
}

void cli_bar_update(struct cli_bar *bar, uint64_t bytes, uint64_t total_bytes)
{
	if (!bar)
		return;
	if (!bytes) {
		cli_status_erase();
		restart(bar);
		return;
	}
	double now = now_s();

	if (now < bar->due_s)
		return;
	bar->due_s = now + REDRAW_S;
	if (!in_background())
		draw(bytes, total_bytes, now - bar->began_s);
}

struct cli_bar *cli_bar_new(const struct cli *cli)
{
	if (!isatty(STDERR_FILENO) || cli_terminal_is_dumb())
		return NULL;
	/* Somebody is typing or pasting where the bar would be. */
	if (rdt_names_have(&cli->operands, "-") && isatty(STDIN_FILENO))
		return NULL;
	struct cli_bar *bar = RDT_NEW(cli->heap, struct cli_bar);

	restart(bar);
	return bar;
}
