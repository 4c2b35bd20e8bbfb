/* rdmatriage gate */
#include "output/report/gate.h"
#include "cli/fleet.h"
#include "cli/reports.h"
#include "cli/wrap.h"
#include "log/source/file.h"
#include "log/source/kmsg.h"

#include <errno.h>
#include <time.h>
#include <unistd.h>

/* The default comes first. */
static const enum rdt_severity thresholds[] = { RDT_ERROR, RDT_CRITICAL, RDT_WARNING, RDT_INFO };

static const char *threshold(size_t index)
{
	return index < RDT_COUNT(thresholds) ? rdt_severity_names[thresholds[index]] : NULL;
}

static const struct cli_option fail_on_option = {
	.name = "fail-on",
	.argument = "SEVERITY",
	.help = "the least severity that fails",
	.choice = threshold,
};

static const struct cli_option waivers_option = {
	.name = "waivers",
	.argument = "FILE",
	.help = "let the faults in this YAML file through; may be repeated",
	.is_input = true,
};

static const struct cli_option baseline_option = {
	.name = "baseline",
	.argument = "FILE",
	.help = "fail only on what this JSON report lacks; may be repeated",
	.is_input = true,
};

static const struct cli_option expect_option = {
	.name = "expect",
	.argument = "RULE",
	.help = "fail unless this fires, and not on it; may be repeated",
};

static const struct cli_option min_lines_option = {
	.name = "min-lines",
	.argument = "N",
	.help = "give no verdict on fewer lines; with 0, even an empty log can pass",
};

static const struct cli_option strict_option = {
	.name = "strict",
	.help = "give no verdict if lines were lost or not read whole",
};

static const struct cli_option log_option = {
	.name = "log",
	.argument = "FILE",
	.help = "with a COMMAND, follow this in place of the kernel's log",
	.is_input = true,
};

static const char *today(struct rdt_heap *heap)
{
	time_t now = time(NULL);
	struct tm date = { 0 };

	(void)gmtime_r(&now, &date);
	return rdt_format(heap, "%04d-%02d-%02d", date.tm_year + 1900, date.tm_mon + 1,
	                  date.tm_mday);
}

/* A misspelt rule would fail every run, and for the wrong reason. */
static void check_expected(const struct cli *cli, const char *glob)
{
	struct rdt_names ids = { 0 };

	for (size_t i = 0; i < rdt_ruleset_count(cli->rules); i++) {
		const struct rdt_rule_info *rule = rdt_ruleset_rule(cli->rules, i);

		if (rule->enabled && rdt_ruleset_names(cli->rules, rule->id, glob))
			return;
		if (rule->enabled)
			rdt_vec_push(cli->heap, &ids, rule->id);
	}
	rdt_vec_push(cli->heap, &ids, NULL);
	const char *like = rdt_closest(glob, ids.at);

	rdt_raise(cli->heap, -ENOENT, "--expect: no rule matches '%s'%s", glob,
	          like ? rdt_format(cli->heap, "; did you mean %s?", like)
	               : " (see 'rdmatriage rules list')");
}

static struct rdt_policy *read_policy(struct cli *cli)
{
	struct rdt_policy *policy = RDT_NEW(cli->heap, struct rdt_policy);
	struct rdt_names waivers = cli_values(cli, &waivers_option);
	struct rdt_names baselines = cli_values(cli, &baseline_option);
	struct rdt_pipeline_options reading = cli_pipeline_options(cli, false);

	*policy = (struct rdt_policy){ .fail_on = thresholds[cli_choice(cli, &fail_on_option)],
		                       .rules = cli_rules(cli),
		                       .today = today(cli->heap),
		                       .expected = cli_values(cli, &expect_option),
		                       .min_lines = cli_number(cli, &min_lines_option, 0),
		                       .any_input = !cli_number(cli, &min_lines_option, 1),
		                       .selecting = !rdt_selects_all(&reading.reader.selection),
		                       .strict = cli_given(cli, &strict_option) };
	rdt_vec_each(path, &waivers)
		rdt_waivers_read(cli->heap, *path, &policy->waivers);
	rdt_vec_each(path, &baselines) {
		policy->baseline.by_fingerprint.heap = cli->heap;
		rdt_baseline_read(&policy->baseline, *path);
	}
	rdt_vec_each(glob, &policy->expected)
		check_expected(cli, *glob);
	return policy;
}

static void check_usage(const struct cli *cli)
{
	if (cli->wrapped && !*cli->wrapped)
		cli_misuse(cli, "a command to run must follow --");
	if (cli->wrapped && cli->operands.count)
		cli_misuse(cli, "give logs or a command, not both; --log follows a file");
	if (!cli->wrapped && cli_given(cli, &log_option))
		cli_misuse(cli, "--log needs a command to run, after --");
	if (rdt_str_is(rdt_str_of(cli_value(cli, &log_option)), RDT_STDIN_PATH))
		cli_misuse(cli, "--log needs a file, as standard input is the command's");
}

/* Annotations belong among a step's output. Any other format is read by a parser. */
static bool stdout_is_parsed(const struct cli_reports *reports)
{
	rdt_vec_each(report, reports)
		if (!report->path && strcmp(report->format->name, "text") &&
		    strcmp(report->format->name, "github"))
			return true;
	return false;
}

static const struct rdt_result *run_command(struct cli *cli, const struct cli_reports *reports,
                                            struct rdt_policy *policy)
{
	struct rdt_pipeline_options reading =
		cli_pipeline_options(cli, cli_given(cli, &cli_save_option));
	struct rdt_pipeline *pipeline = rdt_pipeline_new(cli->heap, cli_rules(cli), &reading);
	const char *log = cli_value(cli, &log_option);

	policy->command =
		cli_wrap(cli, pipeline,
	                 (struct cli_wrap_options){
				 log ? log : RDT_KMSG_PATH, cli_value(cli, &cli_as_host_option),
				 stdout_is_parsed(reports) ? STDERR_FILENO : STDOUT_FILENO });
	return rdt_pipeline_finish(pipeline);
}

/* What reports quote from the policy. What it matches by stays, and meets the originals. */
static void redact_policy(struct cli *cli, struct rdt_policy *policy)
{
	struct rdt_redactor *redactor = cli->redactor;
	struct rdt_heap *heap = cli->heap;

	policy->damage = rdt_redacted(redactor, heap, rdt_redact_note, policy->damage);
	rdt_vec_each(waiver, &policy->waivers) {
		waiver->place = rdt_redacted(redactor, heap, rdt_redact_text, waiver->place);
		waiver->reason = rdt_redacted(redactor, heap, rdt_redact_text, waiver->reason);
	}
	rdt_vec_each(known, &policy->baseline)
		(*known)->title = rdt_redacted(redactor, heap, rdt_redact_text, (*known)->title);
	if (!policy->command)
		return;
	struct rdt_command_result *command = RDT_NEW(heap, struct rdt_command_result);

	command->name = rdt_redacted(redactor, heap, rdt_redact_path, policy->command->name);
	command->failure = rdt_redacted(redactor, heap, rdt_redact_text, policy->command->failure);
	policy->command = command;
}

static enum cli_status run_gate(struct cli *cli)
{
	check_usage(cli);
	struct cli_reports reports = cli_plan_reports(cli);
	struct rdt_policy *policy = read_policy(cli);
	struct rdt_names expected = cli_expected_hosts(cli);
	struct rdt_fold_judge judge = rdt_policy_fold_judge(policy);

	cli->judge = &judge;
	const struct rdt_result *result =
		cli->wrapped ? run_command(cli, &reports, policy)
			     : cli_analyse_unredacted(cli, cli_given(cli, &cli_save_option));

	result = cli_shown_with_fleet(cli, result, &expected);
	policy->damage = cli->incomplete;
	if (cli->redactor)
		redact_policy(cli, policy);
	const struct rdt_judgement *judgement = rdt_judge(cli->heap, result, policy);

	cli_write_reports(cli, &reports, result, judgement);
	if (judgement->verdict == RDT_GATE_UNJUDGED && !cli->incomplete)
		cli_complain(rdt_format(cli->heap, "cannot judge: %s",
		                        rdt_phrase_reason(cli->heap, judgement)));
	return (enum cli_status)judgement->verdict;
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

static const char *const examples[] = {
	"rdmatriage gate --waivers known.yaml --report junit=dmesg.xml console.log",
	"rdmatriage gate --baseline last-week.json console.log",
	"rdmatriage gate --expect port.down -- ./pull-the-cable.sh",
	NULL,
};

const struct cli_command cli_gate_command = {
	.name = "gate",
	.summary = "pass or fail logs, or a command, for CI",
	.usages =
		(const char *const[]){ "[OPTION...] [FILE...]", "[OPTION...] -- COMMAND...", NULL },
	.description =
		"Analyses the logs as scan does, and gives a verdict on the whole and on each\n"
		"test. With a COMMAND it runs that, and judges its status, its output and what\n"
		"the kernel logs meanwhile. The status is 0 for a pass, 1 for a failure, and 2\n"
		"if it could not judge.",
	.examples = examples,
	.options = options,
	.run = run_gate,
	.wraps = true,
};
