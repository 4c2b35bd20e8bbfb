#include "cli/metrics.h"

#include "cli/logs.h"
#include "cli/output.h"
#include "cli/stop.h"
#include "util/clock.h"

#include <sys/stat.h>

#define CHANGE_INTERVAL_US RDT_SECOND_US
#define HEARTBEAT_US RDT_MINUTE_US

struct writing {
	struct rdt_heap *heap;
	const struct cli *cli;
};

const char *cli_metrics_path(const struct cli *cli)
{
	const char *path = cli_value(cli, &cli_metrics_option);

	if (rdt_same_text(path, "-"))
		cli_misuse(cli, "--metrics needs a file, and cannot write to standard output");
	return path;
}

void cli_check_metrics(struct cli *cli)
{
	const char *path = cli_metrics_path(cli);

	if (!path)
		return;
	cli_check(cli, rdt_analysis_check_target(cli_analysis(cli), path, false,
	                                         cli->operands.count ? cli->operands.at[0] : "-",
	                                         "--metrics"));
	cli_check_writable(cli, path);
}

static void write_file(void *arg)
{
	const struct writing *writing = arg;
	struct rdt_atomic_file *file = cli_file_open(writing->heap, cli_metrics_path(writing->cli));
	FILE *out = rdt_atomic_file_stream(file);

	/* The collector runs as another user, whatever our umask is. */
	if (rdt_atomic_file_temporary(file))
		(void)fchmod(fileno(out), 0644);
	cli_check_file(writing->cli, out, cli_metrics_path(writing->cli),
	               rdt_analysis_metrics(writing->cli->analysis, out));
	rdt_atomic_file_commit(file);
}

void cli_write_metrics(const struct cli *cli)
{
	if (cli_metrics_path(cli))
		write_file(&(struct writing){ cli->heap, cli });
}

struct cli_metrics_timer cli_metrics_start(struct cli *cli)
{
	const char *path = cli_metrics_path(cli);
	int64_t now_us = rdt_monotonic_us();

	/* Zeros written before the log's backlog is read would clear an alert at each restart. */
	return (struct cli_metrics_timer){ .cli = cli,
		                           .written_us = now_us,
		                           .due_us =
		                                   path ? now_us + CHANGE_INTERVAL_US : INT64_MAX };
}

void cli_metrics_tick(struct cli_metrics_timer *timer, bool findings_changed)
{
	int64_t now_us = rdt_monotonic_us();

	if (timer->due_us == INT64_MAX)
		return;
	if (findings_changed)
		timer->due_us = timer->written_us + CHANGE_INTERVAL_US;
	if (now_us < timer->due_us)
		return;
	struct writing writing = { rdt_heap_child(timer->cli->heap), timer->cli };
	bool failed = rdt_try(writing.heap, write_file, &writing);

	if (failed && !timer->failing)
		cli_complain_redacted(timer->cli, rdt_heap_error(writing.heap));
	rdt_heap_free(writing.heap);
	timer->failing = failed;
	timer->written_us = now_us;
	timer->due_us = now_us + HEARTBEAT_US;
}
