/* rdmatriage gate */
#include "cli/reports.h"
#include "cli/wrap.h"

#include <unistd.h>

/* What `git bisect run` takes for "cannot be tested", and the least that makes it stop. */
#define BISECT_SKIP 125
#define BISECT_ABORT 128
#define FINGERPRINT_DIGITS 16

static const struct cli_option fail_on_option = {
	.name = "fail-on",
	.passing = CLI_PASS_LAST,
	.argument = "SEVERITY",
	.help = "the least severity that fails",
	.library_choices = &(const enum rdt_choices){ RDT_CHOICES_FAIL_ON },
};

static const struct cli_option waivers_option = {
	.name = "waivers",
	.passing = CLI_PASS_ALL,
	.argument = "FILE",
	.help = "let the faults in this YAML file through; may be repeated",
	.is_input = true,
};

static const struct cli_option baseline_option = {
	.name = "baseline",
	.passing = CLI_PASS_ALL,
	.argument = "FILE",
	.help = "fail only on what this JSON report lacks; may be repeated",
	.is_input = true,
};

static const struct cli_option expect_option = {
	.name = "expect",
	.passing = CLI_PASS_ALL,
	.argument = "RULE",
	.help = "fail unless this fires, and not on it; or a fingerprint to bisect by",
};

static const struct cli_option min_lines_option = {
	.name = "min-lines",
	.passing = CLI_PASS_LAST,
	.argument = "N",
	.help = "give no verdict on fewer lines; with 0, even an empty log can pass",
};

static const struct cli_option strict_option = {
	.name = "strict",
	.passing = CLI_PASS_LAST,
	.help = "give no verdict if lines were lost or not read whole",
};

static const struct cli_option log_option = {
	.name = "log",
	.passing = CLI_PASS_LAST,
	.argument = "FILE",
	.help = "with a COMMAND, follow this in place of the kernel's log",
	.is_input = true,
};

static void check_usage(const struct cli *cli)
{
	if (cli->wrapped && !*cli->wrapped)
		cli_misuse(cli, "a command to run must follow --");
	if (cli->wrapped && cli->operands.count)
		cli_misuse(cli, "give logs or a command, not both; --log follows a file");
	if (!cli->wrapped && cli_given(cli, &log_option))
		cli_misuse(cli, "--log needs a command to run, after --");
	if (rdt_same_text(cli_value(cli, &log_option), "-"))
		cli_misuse(cli, "--log needs a file, as standard input is the command's");
}

/* Annotations belong among a step's output. Any other format is read by a parser. */
static bool stdout_is_parsed(const struct cli_reports *reports)
{
	rdt_vec_each(report, reports)
		if (!report->path && strcmp(report->format, "text") &&
		    strcmp(report->format, "github"))
			return true;
	return false;
}

static enum cli_status run_gate(struct cli *cli)
{
	check_usage(cli);
	struct cli_reports reports = cli_plan_reports(cli);
	enum rdt_status status;
	const char *reason;

	cli_set_flag(cli, "gate", true);
	if (cli->wrapped)
		cli_wrap(cli, stdout_is_parsed(&reports) ? STDERR_FILENO : STDOUT_FILENO);
	cli->reading = true;
	cli_check(cli, rdt_analysis_finish(cli->analysis));
	cli->reading = false;
	cli_check(cli, rdt_analysis_gate(cli->analysis, &status, &reason));
	cli_write_reports(cli, &reports);
	if (status == RDT_STATUS_UNJUDGED && !rdt_analysis_damage(cli->analysis))
		cli_complain(rdt_format(cli->heap, "cannot judge: %s", reason));
	return (enum cli_status)status;
}

/* One that was cut short counts too, so that the mistake stops `git bisect run`. */
static bool is_fingerprint(const char *word)
{
	return word && strlen(word) >= FINGERPRINT_DIGITS / 2 &&
	       rdt_is_all(rdt_str_of(word), rdt_is_hex);
}

/* The words are searched too, since parsing stops at the first mistake. */
static bool is_bisecting(const struct cli *cli, char **argv)
{
	for (; *argv && strcmp(*argv, "--") != 0; argv++) {
		struct rdt_str rest = rdt_str_of(*argv);

		if (rdt_str_take(&rest, "--expect") &&
		    is_fingerprint(rdt_str_take(&rest, "=") || rest.len ? rest.ptr : argv[1]))
			return true;
	}
	return is_fingerprint(cli_value(cli, &expect_option));
}

/* To git, 2 would mean a bad commit. A kernel that does not boot may leave no log at all. */
static int exit_status(const struct cli *cli, char **argv, enum cli_status status, bool raised)
{
	if (!is_bisecting(cli, argv))
		return cli->analysis && rdt_analysis_damage(cli->analysis) ? CLI_TROUBLE
		                                                           : (int)status;
	if (raised && !cli->reading)
		return BISECT_ABORT;
	return status == CLI_TROUBLE ? BISECT_SKIP : (int)status;
}

static const struct cli_option *const options[] = {
	&fail_on_option,
	&waivers_option,
	&baseline_option,
	&expect_option,
	&min_lines_option,
	&strict_option,
	&log_option,
	&cli_expect_hosts_option,
	CLI_REPORT_OPTIONS,
	CLI_ANALYSIS_OPTIONS,
	NULL,
};

const struct cli_command cli_gate_command = {
	.name = "gate",
	.summary = "pass or fail logs, or a command, for CI",
	.usages = "[OPTION...] [FILE...]\n"
		  "[OPTION...] -- COMMAND...",
	.description =
		"Analyses the logs as scan does, and gives a verdict on the whole and on each\n"
		"test. With a COMMAND it runs that, and judges its status, its output and what\n"
		"the kernel logs meanwhile. The status is 0 for a pass, 1 for a failure, and 2\n"
		"if it could not judge. A FILE may be the results folder of blktests or xfstests.\n"
		"With a fingerprint, --expect gives the statuses of 'git bisect run': 1 if that\n"
		"fault came, 0 if not, 125 if the log cannot tell, and 128 for a mistake.",
	.examples = "rdmatriage gate --waivers known.yaml --report junit=dmesg.xml console.log\n"
		    "rdmatriage gate --report junit=blktests.xml results/\n"
		    "rdmatriage gate --baseline last-week.json console.log\n"
		    "rdmatriage gate --expect port.down -- ./pull-the-cable.sh",
	.options = options,
	.run = run_gate,
	.exit_status = exit_status,
	.wraps = true,
};
