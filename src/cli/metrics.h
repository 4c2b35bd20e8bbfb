/* The file that --metrics names, for node_exporter's textfile collector. */
#ifndef RDT_CLI_METRICS_H
#define RDT_CLI_METRICS_H

#include "cli/cli.h"

/* The file, or NULL if none was asked for. */
const char *cli_metrics_path(const struct cli *cli);
/* For tail. Raises now if the file could not be written later, or must be kept. */
void cli_check_metrics(struct cli *cli);
/* From cli->analysis. Does nothing without the option. */
void cli_write_metrics(const struct cli *cli);

/* Keeps the file in step with a result that changes. */
struct cli_metrics_timer {
	struct cli *cli;
	int64_t written_us;
	int64_t due_us; /* when to call cli_metrics_tick() again, or INT64_MAX */
	bool failing;
};

/* A failure to write is only reported, and tried again. */
struct cli_metrics_timer cli_metrics_start(struct cli *cli);
void cli_metrics_tick(struct cli_metrics_timer *timer, bool findings_changed);

#endif
