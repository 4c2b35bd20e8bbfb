/* The steps of the commands that write a report: scan, gate and doctor. */
#ifndef RDT_CLI_REPORTS_H
#define RDT_CLI_REPORTS_H

#include "cli/logs.h"
#include "cli/metrics.h"
#include "cli/output.h"

struct cli_report {
	const char *format;
	const char *path; /* NULL for standard output */
};

struct cli_reports {
	struct cli_report *at;
	size_t count, room;
};

/*
 * Adds the logs to the analysis. Raises now, before any is read, if a report or the database could
 * not be written later, or would replace a file that must be kept.
 */
struct cli_reports cli_plan_reports(struct cli *cli);
/* Saves the database too. */
void cli_write_reports(struct cli *cli, const struct cli_reports *reports);

#endif
