/* rdmatriage tail */
#include "cli/logs.h"
#include "cli/metrics.h"
#include "cli/output.h"
#include "cli/tui/tui.h"
#include "util/clock.h"
#include "util/process.h"

#include <errno.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct cli_option format_option = {
	.name = "format",
	.letter = 'f',
	.argument = "NAME",
	.help = "print lines in this form, even on a terminal",
	.choices = "text jsonl",
};

static const struct cli_option verbose_option = {
	.name = "verbose",
	.letter = 'v',
	.passing = CLI_PASS_LAST,
	.help = "print lines of text for info findings too",
};

static const struct cli_option no_follow_option = {
	.name = "no-follow",
	.help = "take the log as finished, and wait for nothing more",
};

static const struct cli_option sysfs_option = {
	.name = "sysfs",
	.passing = CLI_PASS_LAST,
	.argument = "DIR",
	.help = "read this in place of /sys for the view of ports",
	.is_input = true,
};

/* Readable once the program is told to stop. */
static int catch_stop(struct rdt_heap *heap)
{
	const sigset_t stops = RDT_SIGNALS(SIGINT, SIGTERM);
	int *fd = rdt_fd_new(heap);

	*fd = signalfd(-1, &stops, SFD_CLOEXEC);
	if (*fd < 0)
		rdt_raise(heap, -errno, "cannot catch signals: %s", strerror(errno));
	(void)sigprocmask(SIG_BLOCK, &stops, NULL);
	return *fd;
}

static void print_lines(struct cli *cli, struct rdt_live *live)
{
	struct cli_metrics_timer metrics = cli_metrics_start(cli);
	int stop = catch_stop(cli->heap);
	unsigned changes = 0;
	size_t notes = 0;

	cli_check(cli, rdt_live_add_feed(live, cli_chosen(cli, &format_option), stdout));
	while (!(changes & RDT_LIVE_FINISHED) && !ferror(stdout)) {
		struct pollfd waits[] = { { rdt_live_fd(live), POLLIN, 0 },
			                  { stop, POLLIN, 0 },
			                  { STDOUT_FILENO, 0, 0 } };

		(void)poll(waits, RDT_COUNT(waits),
		           rdt_sooner_ms(rdt_live_timeout_ms(live), metrics.due_us));
		if (waits[2].revents)
			return; /* its reader has gone */
		cli_check(cli,
		          (waits[1].revents ? rdt_live_finish : rdt_live_step)(live, &changes));
		if (!(changes & RDT_LIVE_FINISHED))
			cli_metrics_tick(&metrics, changes & RDT_LIVE_FINDINGS);
		for (const char *note; (note = rdt_analysis_note(cli->analysis, notes)); notes++)
			cli_complain(rdt_format(cli->heap, "note: %s", note));
	}
}

/* A service's standard input is /dev/null, which is no log. */
static const char *usual_log(void)
{
	struct stat input;

	return fstat(STDIN_FILENO, &input) || S_ISCHR(input.st_mode) ? "/dev/kmsg" : "-";
}

static enum cli_status run_tail(struct cli *cli)
{
	cli_check_metrics(cli);
	bool screen = isatty(STDOUT_FILENO) && !cli_given(cli, &format_option) &&
	              !cli_metrics_path(cli) && !cli_terminal_is_dumb();
	const char *usual = usual_log();
	struct rdt_names paths =
		cli->operands.count ? cli->operands : (struct rdt_names){ &usual, 1, 1 };
	unsigned flags = cli_given(cli, &no_follow_option) ? RDT_LIVE_NO_FOLLOW : 0;
	struct rdt_live *live;

	/* Only the screen can save. */
	cli_set_flag(cli, "no-save", !screen);
	cli_check(cli, rdt_live_open_all(cli_analysis(cli), paths.at, paths.count, flags, &live));
	if (screen)
		tui_run(cli, live);
	else
		print_lines(cli, live);
	cli_write_metrics(cli);
	return CLI_DONE;
}

static const struct cli_option *const options[] = {
	&format_option,    &verbose_option,     &no_follow_option,    &sysfs_option,
	&cli_color_option, &cli_metrics_option, CLI_ANALYSIS_OPTIONS, NULL,
};

const struct cli_command cli_tail_command = {
	.name = "tail",
	.summary = "follow logs on a live screen, or as a stream of findings",
	.usages = "[OPTION...] [FILE...]",
	.description =
		"Follows the FILEs on one timeline, a pipe on standard input, or else the running\n"
		"kernel's log. On a terminal it shows a screen, where ? lists the keys. Otherwise\n"
		"it prints a line for each finding that is new, has changed or was withdrawn.",
	.examples = "sudo rdmatriage tail\n"
		    "ssh -n node dmesg -w | rdmatriage tail\n"
		    "rdmatriage tail host.log target.log\n"
		    "rdmatriage tail --format jsonl /var/log/kern.log",
	.options = options,
	.run = run_tail,
};
