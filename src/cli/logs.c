#include "cli/logs.h"

#include "cli/output.h"
#include "cli/progress.h"
#include "cli/redaction.h"
#include "cli/stop.h"
#include "core/log_names.h"
#include "log/source/file.h"
#include "log/source/kmsg.h"
#include "output/writer/notes.h"
#include "util/map.h"

#include <errno.h>
#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <unistd.h>

#define USUAL_MAX_THREADS 8
#define MAX_THREADS 1024

const struct cli_option cli_rules_option = {
	.name = "rules",
	.letter = 'r',
	.argument = "PATH",
	.help = "add a rule file, or a folder of them; may be repeated",
	.is_input = true,
};

const struct cli_option cli_test_marker_option = {
	.name = "test-marker",
	.argument = "REGEX",
	.help = "begin a test at each such line, named by the first group",
};

const struct cli_option cli_jobs_option = {
	.name = "jobs",
	.passing = CLI_PASS_LAST,
	.letter = 'j',
	.argument = "N",
	.help = "use this many threads; by default one for each CPU, up to 8",
};

const struct cli_option cli_as_host_option = {
	.name = "as-host",
	.passing = CLI_PASS_LAST,
	.argument = "NAME",
	.help = "take lines that name no host as this one's",
};

const struct cli_option cli_redact_option = {
	.name = "redact",
	.passing = CLI_PASS_LAST,
	.help = "put stand-ins in place of hosts, addresses, NQNs and users",
};

const struct cli_option cli_saved_db_option = {
	.name = "db",
	.argument = "FILE",
	.help = "read the model that 'scan --db' saved, instead of logs",
};

static struct rdt_ruleset *with_own_rules(const struct cli *cli, struct rdt_ruleset *rules)
{
	struct rdt_names configured = cli_configured_rules(cli);
	struct rdt_names paths = cli_values(cli, &cli_rules_option);

	rdt_vec_each(path, &configured)
		rdt_ruleset_add_path(rules, *path);
	rdt_vec_each(path, &paths)
		rdt_ruleset_add_path(rules, *path);
	return rules;
}

struct rdt_ruleset *cli_load_rules(const struct cli *cli)
{
	return with_own_rules(cli, rdt_ruleset_new(cli->heap));
}

const struct rdt_ruleset *cli_rules(struct cli *cli)
{
	if (cli->rules)
		return cli->rules;
	struct rdt_ruleset *rules = with_own_rules(cli, rdt_ruleset_new_without_tests(cli->heap));
	struct rdt_names markers = cli_values(cli, &cli_test_marker_option);

	rdt_vec_each(marker, &markers)
		rdt_ruleset_mark_tests(rules, *marker);
	rdt_ruleset_seal(rules, false);
	return cli->rules = rules;
}

struct rdt_redactor *cli_redactor(struct cli *cli)
{
	if (!cli->redactor && cli_given(cli, &cli_redact_option))
		cli->redactor = rdt_redactor_new(cli->heap, cli_rules(cli), rdt_prefix_split);
	return cli->redactor;
}

const struct rdt_result *cli_shown(struct cli *cli, const struct rdt_result *result)
{
	return cli_redactor(cli) ? rdt_redact_result(cli->redactor, cli->heap, result) : result;
}

static size_t thread_count(const struct cli *cli)
{
	cpu_set_t allowed;
	int cpus = sched_getaffinity(0, sizeof(allowed), &allowed) ? 1 : CPU_COUNT(&allowed);
	uint64_t threads =
		cli_number(cli, &cli_jobs_option,
	                   (uint64_t)(cpus < USUAL_MAX_THREADS ? cpus : USUAL_MAX_THREADS));

	if (!threads || threads > MAX_THREADS)
		cli_misuse(cli, "--jobs takes a number from 1 to %d", MAX_THREADS);
	return (size_t)threads;
}

struct rdt_pipeline_options cli_pipeline_options(struct cli *cli, bool to_save)
{
	struct rdt_pipeline_options options = { .reader.digest = to_save,
		                                .threads = thread_count(cli),
		                                .first_note = cli_config_note(cli) };

	if (cli->judge)
		options.judge = *cli->judge;
	cli_select(cli, &options.reader);
	cli_redaction_watch(cli, &options);
	return options;
}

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

struct rdt_analysis *cli_analysis(struct cli *cli)
{
	struct rdt_analysis_options options = { .size = sizeof(options) };
	struct rdt_names paths = cli_values(cli, &cli_rules_option);
	struct rdt_names markers = cli_values(cli, &cli_test_marker_option);

	if (cli->analysis)
		return cli->analysis;
	(void)rdt_rules_open(
		paths.at, paths.count,
		RDT_RULES_NO_TESTS |
			(cli_given(cli, &cli_no_config_option) ? 0 : RDT_RULES_CONFIGURED),
		&options.rules);
	if (!options.rules)
		rdt_raise_nomem(cli->heap);
	rdt_defer(cli->heap, free_rules, options.rules);
	rdt_vec_each(marker, &markers)
		(void)rdt_rules_add_test_marker(options.rules, *marker);
	int code = rdt_analysis_open(&options, &cli->analysis);

	rdt_defer(cli->heap, close_analysis, cli->analysis);
	cli_check(cli, code);
	cli_check(cli, rdt_analysis_set(cli->analysis, "jobs",
	                                rdt_format(cli->heap, "%zu", thread_count(cli))));
	rdt_vec_each(given, &cli->settings) {
		const struct cli_option *option = given->option;

		if (!option->passing)
			continue;
		code = rdt_analysis_set(cli->analysis, option->name,
		                        option->argument ? cli_value(cli, option) : NULL);
		cli_check(cli, code == -EINVAL ? -EDOM : code);
	}
	return cli->analysis;
}

/* None stands for the running kernel's log. */
static struct rdt_names log_paths(const struct cli *cli)
{
	struct rdt_names paths = { 0 };

	if (cli->operands.count)
		return cli->operands;
	if (!cli->wrapped && !isatty(STDIN_FILENO))
		rdt_vec_push(cli->heap, &paths, RDT_STDIN_PATH);
	return paths;
}

/* The same for every name that a file has. */
static struct rdt_str identity_of(struct rdt_heap *heap, const struct stat *status)
{
	return rdt_str_of(
		rdt_format(heap, "%ju:%ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino));
}

static bool is_same_file(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_log_below(const char *path, const struct stat *folder)
{
	char above[PATH_MAX];
	struct stat status;

	if (!S_ISDIR(folder->st_mode) || !rdt_log_name_of(path).log_like || !realpath(path, above))
		return false;
	for (char *slash; (slash = strrchr(above, '/'));) {
		*slash = '\0';
		if (!stat(*above ? above : "/", &status) && is_same_file(&status, folder))
			return true;
	}
	return false;
}

void cli_protect_inputs(const struct cli *cli, const struct cli_option *option, const char *target)
{
	struct stat written, read;

	if (!target || stat(target, &written) || !S_ISREG(written.st_mode))
		return;
	struct rdt_names logs = log_paths(cli), configured = cli_configured_rules(cli);
	bool is_input = false;

	rdt_vec_each(path, &configured)
		is_input |= !stat(*path, &read) && is_same_file(&read, &written);
	rdt_vec_each(path, &logs)
		is_input |= !(rdt_path_is_stdin(*path) ? fstat(STDIN_FILENO, &read)
		                                       : stat(*path, &read)) &&
		            (is_same_file(&read, &written) || is_log_below(target, &read));
	rdt_vec_each(setting, &cli->settings)
		is_input |= setting->option->is_input && !stat(setting->value, &read) &&
		            is_same_file(&read, &written);
	if (is_input)
		rdt_raise(cli->heap, -EINVAL, "--%s would overwrite %s, which is an input",
		          option->name, target);
}

/* A log that is read twice would double every count, so `repeats` gets the later names. */
static struct rdt_names checked_logs(const struct cli *cli, struct rdt_names *repeats)
{
	struct rdt_names given = log_paths(cli), logs = { 0 };
	struct rdt_map seen = { .heap = cli->heap };

	rdt_vec_each(path, &given) {
		struct stat status;
		int error = rdt_input_status(*path, &status);

		if (error && given.count == 1)
			rdt_input_refuse(cli->heap, *path, error);
		struct rdt_str identity =
			error ? rdt_str_of(*path) : identity_of(cli->heap, &status);
		struct rdt_names *list = rdt_map_get(&seen, identity) ? repeats : &logs;

		rdt_vec_push(cli->heap, list, *path);
		rdt_map_put(&seen, identity, path);
	}
	return logs;
}

static void read_kernel_log(const struct cli *cli, struct rdt_pipeline *pipeline)
{
	struct rdt_reader *reader = rdt_pipeline_reader(pipeline);
	struct rdt_notes *notes = rdt_pipeline_notes(pipeline);
	int fd = rdt_kmsg_open(cli->heap, RDT_KMSG_PATH);

	rdt_reader_begin(reader, RDT_KMSG_PATH, cli_value(cli, &cli_as_host_option));
	if (rdt_kmsg_feed(cli->heap, fd, reader, notes, RDT_KMSG_WHOLE_RING))
		RDT_NOTE(notes, RDT_NOTE_KERNEL_TOO_FAST);
}

static void read_logs(struct cli *cli, struct rdt_pipeline *pipeline, const struct rdt_names *logs,
                      bool beside_databases)
{
	const struct rdt_notes *notes = rdt_pipeline_notes(pipeline);

	(beside_databases ? rdt_inputs_read_more : rdt_inputs_read)(
		cli->heap, rdt_pipeline_reader(pipeline), rdt_pipeline_notes(pipeline), logs,
		cli_value(cli, &cli_as_host_option), cli_progress_new(cli->heap, logs));

	if (cli->redactor)
		rdt_redactor_learn_inputs(cli->redactor, rdt_pipeline_result(pipeline));
	for (size_t i = 0; i < notes->unread.count && i < RDT_MAX_NOTES; i++)
		cli_complain(rdt_unread_text(cli->heap, &notes->unread.at[i]));
	if (notes->unread.at && !cli->incomplete)
		cli->incomplete = rdt_unread_text(cli->heap, notes->unread.at);
}

/* Moves the saved databases among `inputs` to a list of their own. */
static struct rdt_names take_databases(const struct cli *cli, struct rdt_names *inputs)
{
	static const struct cli_option *const for_lines[] = { &cli_test_marker_option,
		                                              CLI_SELECT_OPTIONS };
	struct rdt_names saved = { 0 }, logs = { 0 };

	rdt_vec_each(path, inputs) {
		struct rdt_names *list =
			strcmp(*path, RDT_STDIN_PATH) && rdt_model_is_saved(cli->heap, *path)
				? &saved
				: &logs;

		rdt_vec_push(cli->heap, list, *path);
	}
	for (size_t i = 0; saved.at && i < RDT_COUNT(for_lines); i++)
		if (cli_given(cli, for_lines[i]))
			cli_misuse(cli, "--%s applies to logs, and %s is a saved database",
			           for_lines[i]->name, saved.at[0]);
	*inputs = logs;
	return saved;
}

const struct rdt_result *cli_analyse_unredacted(struct cli *cli, bool to_save)
{
	const struct rdt_ruleset *rules = cli_rules(cli);
	struct rdt_names repeats = { 0 };
	struct rdt_names logs = checked_logs(cli, &repeats);
	struct rdt_pipeline_options options = cli_pipeline_options(cli, to_save);

	options.saved = take_databases(cli, &logs);
	options.saved_host = cli_value(cli, &cli_as_host_option);
	struct rdt_pipeline *pipeline = rdt_pipeline_new(cli->heap, rules, &options);

	rdt_vec_each(path, &repeats)
		RDT_NOTE(rdt_pipeline_notes(pipeline), RDT_NOTE_GIVEN_TWICE, .path = *path);
	if (logs.count ? logs.count == 1 && !strcmp(logs.at[0], RDT_KMSG_PATH)
	               : !options.saved.count)
		read_kernel_log(cli, pipeline);
	else if (logs.count)
		read_logs(cli, pipeline, &logs, options.saved.count > 0);
	const struct rdt_result *result = rdt_pipeline_finish(pipeline);

	cli_status_erase();
	return result;
}

const struct rdt_result *cli_analyse(struct cli *cli, bool to_save)
{
	return cli_shown(cli, cli_analyse_unredacted(cli, to_save));
}

const struct rdt_result *cli_analyse_path(struct cli *cli, const char *path,
                                          const struct rdt_pipeline_options *options)
{
	struct rdt_pipeline *pipeline = rdt_pipeline_new(cli->heap, cli_rules(cli), options);

	read_logs(cli, pipeline, &(struct rdt_names){ &path, 1, 1 }, false);
	const struct rdt_result *result = rdt_pipeline_finish(pipeline);

	cli_status_erase();
	return result;
}

struct rdt_model *cli_model(struct cli *cli)
{
	static const struct cli_option *const for_logs[] = { CLI_ANALYSIS_OPTIONS };
	const char *path = cli_value(cli, &cli_saved_db_option);

	if (!path)
		return cli_analyse(cli, false)->model;
	if (cli->operands.count)
		cli_misuse(cli,
		           "give logs or --db, not both; it is 'scan --db' that saves a model");
	for (size_t i = 0; i < RDT_COUNT(for_logs); i++)
		if (for_logs[i] != &cli_redact_option && for_logs[i] != &cli_no_config_option &&
		    cli_given(cli, for_logs[i]))
			cli_misuse(cli, "--%s applies to logs, and cannot change a saved model",
			           for_logs[i]->name);
	struct rdt_model *model = rdt_model_open(cli->heap, path);

	if (!cli_redactor(cli))
		return model;
	rdt_redactor_learn_model(cli->redactor, model);
	return rdt_redact_model(cli->redactor, cli->heap, model);
}
