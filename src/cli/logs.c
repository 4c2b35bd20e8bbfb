#include "cli/logs.h"

#include "cli/output.h"
#include "cli/progress.h"
#include "cli/stop.h"

#include <errno.h>
#include <sched.h>
#include <unistd.h>

#define USUAL_MAX_THREADS 8

static void free_rules(void *rules)
{
	rdt_rules_free(rules);
}

static void close_analysis(void *analysis)
{
	rdt_analysis_close(analysis);
}

void cli_check(const struct cli *cli, int code)
{
	if (code == -EDOM)
		cli_misuse(cli, "%s", rdt_analysis_error(cli->analysis));
	if (code)
		rdt_raise(cli->heap, code, "%s", rdt_analysis_error(cli->analysis));
}

void cli_check_printed(const struct cli *cli, const struct rdt_rules *rules, int code)
{
	if (code && ferror(stdout))
		cli_stdout_failed(cli->heap, -code);
	else if (code && rules)
		rdt_raise(cli->heap, code, "%s", rdt_rules_error(rules));
	else
		cli_check(cli, code);
}

void cli_check_file(const struct cli *cli, FILE *out, const char *path, int code)
{
	if (code && ferror(out))
		rdt_raise(cli->heap, code, "cannot write %s: %s", path, strerror(-code));
	cli_check(cli, code);
}

struct rdt_rules *cli_open_rules(const struct cli *cli, unsigned flags)
{
	struct rdt_names paths = cli_values(cli, &cli_rules_option);
	struct rdt_names markers = cli_values(cli, &cli_test_marker_option);
	struct rdt_rules *rules;

	if (!cli->builtin_rules_only && !cli_given(cli, &cli_no_config_option))
		flags |= RDT_RULES_CONFIGURED;
	int code = rdt_rules_open(paths.at, paths.count, flags, &rules);

	rdt_defer(cli->heap, free_rules, rules);
	for (size_t i = 0; !code && i < markers.count; i++)
		code = rdt_rules_add_test_marker(rules, markers.at[i]);
	if (code)
		rdt_raise(cli->heap, code, "%s", rdt_rules_error(rules));
	return rules;
}

static void show_progress(void *cli, uint64_t bytes, uint64_t total_bytes)
{
	cli_bar_update(((struct cli *)cli)->bar, bytes, total_bytes);
}

static void warn(void *cli, const char *message)
{
	(void)cli;
	cli_complain(message);
}

/* A bug report has stand-ins unless the user says otherwise. */
static bool redacts_bug_report(const struct cli *cli)
{
	rdt_vec_each(given, &cli->settings)
		if ((given->option == &cli_format_option && !strcmp(given->value, "bug")) ||
		    (given->option == &cli_report_option &&
		     rdt_str_starts(rdt_str_of(given->value), "bug=")))
			return !cli_given(cli, &cli_no_redact_option);
	return false;
}

/* Redaction comes first, so that it covers a complaint about any other setting. */
static void open_analysis(struct cli *cli, struct rdt_rules *rules)
{
	const struct rdt_analysis_options options = { .size = sizeof(options),
		                                      .rules = rules,
		                                      .context = cli,
		                                      .progress = show_progress,
		                                      .warn = warn,
		                                      .temporary = cli_unlink_on_stop };
	const char *host = cli_value(cli, &cli_as_host_option);
	int code = rdt_analysis_open(&options, &cli->analysis);

	rdt_defer(cli->heap, close_analysis, cli->analysis);
	cli_check(cli, code);
	cli_check(cli, rdt_analysis_set(cli->analysis, "no-redact",
	                                redacts_bug_report(cli) ? "no" : "yes"));
	if (!cli_given(cli, &cli_redact_option))
		return;
	cli_check(cli, rdt_analysis_set(cli->analysis, "redact", NULL));
	cli_check(cli, host ? rdt_analysis_set(cli->analysis, "as-host", host) : 0);
	cli->redacting = true;
}

static const char *usual_jobs(struct rdt_heap *heap)
{
	cpu_set_t allowed;
	int cpus = sched_getaffinity(0, sizeof(allowed), &allowed) ? 1 : CPU_COUNT(&allowed);

	return rdt_format(heap, "%d", RDT_MIN(cpus, USUAL_MAX_THREADS));
}

static void pass_setting(struct cli *cli, const struct cli_setting *given)
{
	const struct cli_option *option = given->option;
	const char *value = option->passing == CLI_PASS_ALL ? given->value : cli_value(cli, option);
	int code = rdt_analysis_set(cli->analysis, option->name, option->argument ? value : NULL);

	/* -EDOM points to the command's help, which is of no use for a mistake within a file. */
	cli_check(cli, code == -EINVAL && !option->is_input ? -EDOM : code);
}

void cli_take_configured_paths(struct cli *cli)
{
	if (cli_given(cli, &cli_no_config_option))
		return;
	for (const struct cli_option *const *option = cli->command->options; *option; option++)
		if ((*option)->is_configurable)
			cli_check(cli,
			          rdt_analysis_set(cli->analysis, "configured", (*option)->name));
}

struct rdt_analysis *cli_analysis(struct cli *cli)
{
	if (cli->analysis)
		return cli->analysis;
	open_analysis(cli, cli_open_rules(cli, RDT_RULES_NO_TESTS));
	cli_check(cli, rdt_analysis_set(cli->analysis, "jobs", usual_jobs(cli->heap)));
	rdt_vec_each(given, &cli->settings)
		if (given->option->passing)
			pass_setting(cli, given);
	if (!cli->command->reads_machine)
		cli_take_configured_paths(cli);
	cli->bar = cli_bar_new(cli);
	return cli->analysis;
}

void cli_set_flag(struct cli *cli, const char *name, bool value)
{
	cli_check(cli, rdt_analysis_set(cli_analysis(cli), name, value ? "yes" : "no"));
}

void cli_add_logs(struct cli *cli)
{
	struct rdt_analysis *analysis = cli_analysis(cli);

	rdt_vec_each(path, &cli->operands)
		cli_check(cli, rdt_analysis_add_path(analysis, *path));
	if (!cli->operands.count && !cli->wrapped && !cli->command->reads_machine)
		cli_check(cli, rdt_analysis_add_path(analysis,
		                                     isatty(STDIN_FILENO) ? "/dev/kmsg" : "-"));
}

struct rdt_analysis *cli_model(struct cli *cli)
{
	static const struct cli_option *const for_logs[] = { CLI_ANALYSIS_OPTIONS };
	const char *path = cli_value(cli, &cli_saved_db_option);

	if (!path) {
		cli_set_flag(cli, "no-save", true);
		cli_set_flag(cli, "no-fleet", true);
		cli_set_flag(cli, "no-sites", true);
		cli_add_logs(cli);
		cli_check(cli, rdt_analysis_finish(cli->analysis));
		return cli->analysis;
	}
	if (cli->operands.count)
		cli_misuse(cli,
		           "give logs or --db, not both; it is 'scan --db' that saves a model");
	for (size_t i = 0; i < RDT_COUNT(for_logs); i++)
		if (for_logs[i] != &cli_redact_option && for_logs[i] != &cli_no_config_option &&
		    cli_given(cli, for_logs[i]))
			cli_misuse(cli, "--%s applies to logs, and cannot change a saved model",
			           for_logs[i]->name);
	cli_check(cli, rdt_analysis_load(cli_analysis(cli), path));
	return cli->analysis;
}

struct complaint {
	struct cli *cli;
	const char *message;
};

static void redact_complaint(void *arg)
{
	struct complaint *complaint = arg;
	struct cli *cli = complaint->cli;
	struct rdt_names paths = { 0 };

	/* The complaint may be about the user's rules. */
	if (!cli->redacting)
		open_analysis(cli, NULL);
	rdt_vec_each(path, &cli->operands)
		rdt_vec_push(cli->heap, &paths, *path);
	rdt_vec_each(given, &cli->settings)
		if (given->option->is_input || rdt_same_text(given->option->argument, "FILE"))
			rdt_vec_push(cli->heap, &paths, given->value);
	complaint->message =
		rdt_analysis_redact(cli->analysis, complaint->message, paths.at, paths.count);
}

void cli_complain_redacted(struct cli *cli, const char *message)
{
	struct complaint complaint = { cli, message };

	if (cli_given(cli, &cli_redact_option) && rdt_try(cli->heap, redact_complaint, &complaint))
		complaint.message = NULL;
	cli_complain(complaint.message ? complaint.message : "out of memory");
}
