#include "cli/reports.h"

#include "cli/logs.h"
#include "cli/overwrite.h"
#include "cli/stop.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

static const char *report_format(size_t index)
{
	return rdt_formats[index].name;
}

const struct cli_option cli_format_option = {
	.name = "format",
	.letter = 'f',
	.argument = "NAME",
	.help = "the form of the report",
	.choice = report_format,
};

const struct cli_option cli_report_option = {
	.name = "report",
	.argument = "NAME=FILE",
	.help = "also write a report in that format; may be repeated",
};

const struct cli_option cli_verbose_option = {
	.name = "verbose",
	.letter = 'v',
	.help = "show every finding, with the lines that it rests on",
};

const struct cli_option cli_save_option = {
	.name = "db",
	.argument = "FILE",
	.help = "keep the model in this SQLite file, replacing an earlier one",
};

/* One spelling for a path whose last part need not exist. */
static const char *canonical(struct rdt_heap *heap, const char *path)
{
	const char *slash = strrchr(path, '/');
	const char *name = slash ? slash + 1 : path;
	char resolved[PATH_MAX];

	if (realpath(path, resolved))
		return rdt_strdup(heap, rdt_str_of(resolved));
	if (realpath(rdt_format(heap, "%.*s.", (int)(name - path), path), resolved))
		return rdt_format(heap, "%s/%s", resolved, name);
	return path;
}

/* `targets` maps the files so far to the options that named them. */
static void claim(struct cli *cli, struct rdt_map *targets, const struct cli_option *option,
                  const char *path)
{
	struct rdt_str key = rdt_str_of(path ? canonical(cli->heap, path) : "");
	const struct cli_option *rival = rdt_map_get(targets, key);

	if (rival && !rdt_str_is(key, "/dev/null"))
		rdt_raise(cli->heap, -EINVAL, "--%s and --%s both name %s", rival->name,
		          option->name, path ? path : "standard output");
	rdt_map_put(targets, key, (void *)option);
	if (!path)
		return;
	if (option == &cli_save_option) {
		cli_protect_inputs(cli, option, path);
		rdt_model_check_target(cli->heap, path);
	} else {
		cli_check_overwrite(cli, option, path);
	}
	cli_check_writable(cli, path);
}

static const char *file_or_null(const char *path)
{
	return path && strcmp(path, "-") ? path : NULL;
}

static struct cli_report parse_report(const struct cli *cli, const char *value)
{
	const char *equals = strchr(value, '=');

	if (!equals || !equals[1])
		cli_misuse(cli, "--report takes a format and a file, as in junit=results.xml");
	const char *name =
		rdt_strdup(cli->heap, (struct rdt_str){ value, (size_t)(equals - value) });
	const struct rdt_format *format = rdt_format_find(name);

	if (!format)
		rdt_raise(cli->heap, -EINVAL, "--report takes %s, not '%s'",
		          cli_choices_text(cli->heap, &cli_format_option), name);
	return (struct cli_report){ format, file_or_null(equals + 1) };
}

struct cli_reports cli_plan_reports(struct cli *cli)
{
	const char *database = cli_value(cli, &cli_save_option);
	struct rdt_names others = cli_values(cli, &cli_report_option);
	struct cli_report first = { &rdt_formats[cli_choice(cli, &cli_format_option)],
		                    file_or_null(cli_value(cli, &cli_output_option)) };
	struct rdt_map targets = { .heap = cli->heap };
	struct cli_reports reports = { 0 };

	if (database && !file_or_null(database))
		cli_misuse(cli, "--db needs a file, and cannot write to standard output");
	if (database)
		claim(cli, &targets, &cli_save_option, database);
	if (cli_metrics_path(cli))
		claim(cli, &targets, &cli_metrics_option, cli_metrics_path(cli));
	claim(cli, &targets, &cli_output_option, first.path);
	rdt_vec_each(value, &others) {
		struct cli_report report = parse_report(cli, *value);

		claim(cli, &targets, &cli_report_option, report.path);
		rdt_vec_push(cli->heap, &reports, report);
	}
	/* Last, so that no verdict is printed before a write that may yet fail. */
	rdt_vec_push(cli->heap, &reports, first);
	return reports;
}

void cli_write_reports(const struct cli *cli, const struct cli_reports *reports,
                       const struct rdt_result *result, const struct rdt_judgement *judgement)
{
	if (cli_given(cli, &cli_save_option))
		rdt_model_save_by(result->model, cli_value(cli, &cli_save_option), cli_file_open);
	cli_write_metrics(cli, result);
	rdt_vec_each(report, reports) {
		struct cli_output output = cli_output_open(cli, report->path);
		struct rdt_report_options style = { .colour = cli_wants_colour(cli, output.stream),
			                            .verbose = cli_given(cli, &cli_verbose_option),
			                            .judgement = judgement };

		rdt_report_write(report->format, cli->heap, result, &style, output.stream);
		cli_output_commit(output);
	}
}
