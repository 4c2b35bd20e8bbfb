/* rdmatriage tail */
#include "analysis/handle.h"
#include "analysis/live/live.h"
#include "cli/logs.h"
#include "cli/metrics.h"
#include "cli/output.h"
#include "cli/tui/tui.h"
#include "log/source/file.h"
#include "log/source/kmsg.h"
#include "output/report/feed.h"
#include "output/writer/notes.h"
#include "util/clock.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum line_format {
	LINES_TEXT,
	LINES_JSON,
};

static const char *line_format(size_t index)
{
	static const char *const names[] = { "text", "jsonl", NULL };

	return names[index];
}

static const struct cli_option format_option = {
	.name = "format",
	.letter = 'f',
	.argument = "NAME",
	.help = "print lines in this form, even on a terminal",
	.choice = line_format,
};

static const struct cli_option verbose_option = {
	.name = "verbose",
	.letter = 'v',
	.help = "print lines of text for info findings too",
};

static const struct cli_option no_follow_option = {
	.name = "no-follow",
	.help = "take the log as finished, and wait for nothing more",
};

static void close_fd(void *fd)
{
	(void)close(*(int *)fd);
}

/* Readable once the program is told to stop. */
static int catch_stop(struct rdt_heap *heap)
{
	int *fd = RDT_NEW(heap, int);
	sigset_t stops;

	sigemptyset(&stops);
	sigaddset(&stops, SIGINT);
	sigaddset(&stops, SIGTERM);
	*fd = signalfd(-1, &stops, SFD_CLOEXEC);
	if (*fd < 0)
		rdt_raise(heap, -errno, "cannot catch signals: %s", strerror(errno));
	rdt_defer(heap, close_fd, fd);
	(void)sigprocmask(SIG_BLOCK, &stops, NULL);
	return *fd;
}

static int sooner(int timeout_ms, int64_t due_us)
{
	if (due_us == INT64_MAX)
		return timeout_ms;
	int64_t left_ms = (due_us - rdt_monotonic_us()) / 1000 + 1;

	if (left_ms < 0)
		return 0;
	return timeout_ms < 0 || left_ms < timeout_ms ? (int)left_ms : timeout_ms;
}

static void print_lines(struct cli *cli, struct rdt_live *live)
{
	const struct rdt_result *result = rdt_live_result(live);
	struct rdt_feed feed = { .heap = cli->heap,
		                 .out = stdout,
		                 .json = cli_choice(cli, &format_option) == LINES_JSON,
		                 .verbose = cli_given(cli, &verbose_option),
		                 .told.heap = cli->heap };
	struct cli_metrics_timer metrics = cli_metrics_start(cli);
	int stop = catch_stop(cli->heap);
	size_t notes = 0;

	while (!rdt_live_is_finished(live) && !ferror(stdout)) {
		struct pollfd waits[] = { { rdt_live_fd(live), POLLIN, 0 },
			                  { stop, POLLIN, 0 },
			                  { STDOUT_FILENO, 0, 0 } };

		(void)poll(waits, RDT_COUNT(waits),
		           sooner(sooner(rdt_live_timeout_ms(live), rdt_feed_due_us(&feed)),
		                  metrics.due_us));
		if (waits[2].revents)
			return; /* its reader has gone */
		unsigned changes = waits[1].revents ? rdt_live_finish(live) : rdt_live_step(live);
		int64_t now_us = rdt_monotonic_us();

		if (changes & RDT_LIVE_FINDINGS || now_us >= rdt_feed_due_us(&feed))
			rdt_feed_update(&feed, result, now_us, changes & RDT_LIVE_FINISHED);
		if (!(changes & RDT_LIVE_FINISHED))
			cli_metrics_tick(&metrics, changes & RDT_LIVE_FINDINGS);
		for (; notes < result->notes->all.count; notes++)
			cli_complain(
				rdt_format(cli->heap, "note: %s",
			                   rdt_note_text(cli->heap, result->notes->all.at[notes])));
	}
}

static void show_screen(struct cli *cli, struct rdt_live *live, const char *path)
{
	const struct tui_options options = {
		strcmp(path, RDT_STDIN_PATH)
			? rdt_redacted(cli->analysis->redactor, cli->heap, rdt_redact_path, path)
			: "standard input",
		cli_wants_colour(cli, stdout)
	};

	tui_run(cli->heap, live, &options);
}

/* A service's standard input is /dev/null, which is no log. */
static const char *path_to_follow(struct cli *cli)
{
	struct stat input;

	if (cli->operands.count > 1)
		cli_misuse(cli, "tail follows one log; 'scan' reads several");
	if (cli->operands.count)
		return cli->operands.at[0];
	return fstat(STDIN_FILENO, &input) || S_ISCHR(input.st_mode) ? RDT_KMSG_PATH
	                                                             : RDT_STDIN_PATH;
}

static enum cli_status run_tail(struct cli *cli)
{
	cli_check_metrics(cli);
	bool screen = isatty(STDOUT_FILENO) && !cli_given(cli, &format_option) &&
	              !cli_metrics_path(cli) && !rdt_str_is(rdt_str_of(getenv("TERM")), "dumb");
	cli_set_flag(cli, "no-save", !screen);
	const struct rdt_live_options options = { .pipeline = rdt_analysis_start(
							  cli->analysis, RDT_STAGE_TAKEN, true),
		                                  .path = path_to_follow(cli),
		                                  .host = cli_value(cli, &cli_as_host_option),
		                                  .follow = !cli_given(cli, &no_follow_option),
		                                  .scrollback = screen,
		                                  .redactor = cli->analysis->redactor };
	struct rdt_live *live = rdt_live_open(cli->heap, cli->analysis->rules->set, &options);

	cli->analysis->result = rdt_live_result(live);
	if (screen)
		show_screen(cli, live, options.path);
	else
		print_lines(cli, live);
	cli->analysis->damage = rdt_live_damage(live);
	cli_write_metrics(cli);
	return CLI_DONE;
}

static const struct cli_option *const options[] = {
	&format_option,
	&verbose_option,
	&no_follow_option,
	&cli_color_option,
	&cli_metrics_option,
	CLI_ANALYSIS_OPTIONS,
	NULL,
};

static const char *const examples[] = {
	"sudo rdmatriage tail",
	"ssh -n node dmesg -w | rdmatriage tail",
	"rdmatriage tail --format jsonl /var/log/kern.log",
	NULL,
};

const struct cli_command cli_tail_command = {
	.name = "tail",
	.summary = "follow a log on a live screen, or as a stream of findings",
	.usages = (const char *const[]){ "[OPTION...] [FILE]", NULL },
	.description =
		"Follows FILE, a pipe on standard input, or else the running kernel's log. On a\n"
		"terminal it shows a screen, where ? lists the keys. Otherwise it prints a line\n"
		"for each finding that is new, has changed or was withdrawn.",
	.examples = examples,
	.options = options,
	.run = run_tail,
};
