/* rdmatriage doctor */
#include "cli/reports.h"
#include "util/text.h"

static const struct cli_option no_state_option = {
	.name = "no-state",
	.passing = CLI_PASS_LAST,
	.help = "judge by the log alone",
};

static const struct cli_option min_age_option = {
	.name = "min-age",
	.passing = CLI_PASS_LAST,
	.argument = "SECONDS",
	.help = "let a fault in the log have this long to recover (0)",
};

static const struct cli_option max_age_option = {
	.name = "max-age",
	.passing = CLI_PASS_LAST,
	.argument = "SECONDS",
	.help = "pass over one whose last sign is older (3600)",
};

static const struct cli_option now_option = {
	.name = "now",
	.passing = CLI_PASS_LAST,
	.argument = "SECONDS",
	.help = "the time since boot; for a FILE, by default its last line's",
};

static const struct cli_option brief_option = {
	.name = "brief",
	.help = "print only the machine's own faults, one to a line",
};

static void print_faults(const struct cli *cli)
{
	const char *fault;

	for (size_t i = 0; (fault = rdt_analysis_own_fault(cli->analysis, i)); i++)
		(void)puts(rdt_text_safe(cli->heap, fault));
}

static enum cli_status run_doctor(struct cli *cli)
{
	bool is_brief = cli_given(cli, &brief_option);
	enum rdt_status status;
	const char *reason;

	if (is_brief && (cli_given(cli, &cli_format_option) || cli_given(cli, &cli_output_option)))
		cli_misuse(cli, "--brief takes the place of the report; --report can save one too");
	struct cli_reports reports = cli_plan_reports(cli);

	cli_set_flag(cli, "doctor", true);
	/* A health check must be quick, and shows no sites or fixes. */
	if (!is_brief)
		cli_take_configured_paths(cli);
	cli_check(cli, rdt_analysis_finish(cli->analysis));
	cli_check(cli, rdt_analysis_health(cli->analysis, &status, &reason));
	const struct cli_report *last = &reports.at[reports.count - 1];
	bool is_unjudged = status == RDT_STATUS_UNJUDGED && !rdt_analysis_damage(cli->analysis);

	/* A person who has no adapter needs the one line, and no report that finds no fault. */
	if (is_brief || (is_unjudged && !rdt_analysis_incident(cli->analysis, 0) && !last->path &&
	                 !strcmp(last->format, "text")))
		reports.count--;
	cli_write_reports(cli, &reports);
	if (is_brief)
		print_faults(cli);
	if (is_unjudged)
		cli_complain(reason);
	return (enum cli_status)status;
}

static const struct cli_option *const options[] = {
	CLI_MACHINE_OPTIONS, &no_state_option,     &min_age_option,
	&max_age_option,     &now_option,          &brief_option,
	CLI_REPORT_OPTIONS,  CLI_ANALYSIS_OPTIONS, NULL,
};

const struct cli_command cli_doctor_command = {
	.name = "doctor",
	.summary = "judge this machine now, by its ports and its kernel's log",
	.usages = "[OPTION...] [FILE...]",
	.description =
		"Reads the RDMA devices in sysfs, with the kernel's log or else the FILEs, and\n"
		"changes nothing. The status is 1 for an error of this machine's own that has\n"
		"not recovered, never for an old one or a peer's, and 2 if it could not judge.",
	.examples = "sudo rdmatriage doctor\n"
		    "sudo rdmatriage doctor --watch 10\n"
		    "rdmatriage doctor job.out",
	.options = options,
	.run = run_doctor,
	.reads_machine = true,
};
