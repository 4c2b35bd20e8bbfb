#include "cli/reports.h"

#include "cli/stop.h"
#include "util/map.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>

/* One spelling for a path whose last part need not exist. */
static const char *canonical(struct rdt_heap *heap, const char *path)
{
	const char *slash = strrchr(path, '/');
	const char *name = slash ? slash + 1 : path;
	char resolved[PATH_MAX];

	if (realpath(path, resolved))
		return rdt_text_copy(heap, resolved);
	if (realpath(rdt_format(heap, "%.*s.", (int)(name - path), path), resolved))
		return rdt_format(heap, "%s/%s", resolved, name);
	return path;
}

/* `targets` maps the files so far to the options that named them. */
static void add_target(struct cli *cli, struct rdt_map *targets, const struct cli_option *option,
                       const char *path)
{
	struct rdt_str key = rdt_str_of(path ? canonical(cli->heap, path) : "");
	const struct cli_option *earlier = rdt_map_get(targets, key);

	if (earlier && !rdt_str_is(key, "/dev/null"))
		rdt_raise(cli->heap, -EINVAL, "--%s and --%s both name %s", earlier->name,
		          option->name, path ? path : "standard output");
	rdt_map_put(targets, key, (void *)option);
	if (!path)
		return;
	cli_check(cli,
	          rdt_analysis_check_target(cli->analysis, path, option == &cli_save_option, NULL,
	                                    rdt_format(cli->heap, "--%s", option->name)));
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
	struct rdt_names formats = cli_choices(cli->heap, &cli_format_option);

	if (rdt_names_have(&formats, name))
		return (struct cli_report){ name, file_or_null(equals + 1) };
	rdt_raise(cli->heap, -EINVAL, "--report takes %s, not '%s'",
	          cli_choices_text(cli->heap, &cli_format_option), name);
}

/* Whether a report says where in the source each finding's line was printed. */
static bool shows_sites(const struct cli *cli, const struct cli_reports *reports)
{
	rdt_vec_each(report, reports)
		if (strcmp(report->format, "text") && strcmp(report->format, "junit") &&
		    strcmp(report->format, "tap") && strcmp(report->format, "github"))
			return true;
	return cli_given(cli, &cli_verbose_option);
}

static bool shows_events(const struct cli_reports *reports)
{
	rdt_vec_each(report, reports)
		if (!strcmp(report->format, "html") || !strcmp(report->format, "bug"))
			return true;
	return false;
}

struct cli_reports cli_plan_reports(struct cli *cli)
{
	const char *database = cli_value(cli, &cli_save_option);
	struct rdt_names others = cli_values(cli, &cli_report_option);
	struct cli_report first = { cli_chosen(cli, &cli_format_option),
		                    file_or_null(cli_value(cli, &cli_output_option)) };
	struct rdt_map targets = { .heap = cli->heap };
	struct cli_reports reports = { 0 };

	if (database && !file_or_null(database))
		cli_misuse(cli, "--db needs a file, and cannot write to standard output");
	cli_set_flag(cli, "no-save", !database);
	cli_add_logs(cli);
	if (database)
		add_target(cli, &targets, &cli_save_option, database);
	if (cli_metrics_path(cli))
		add_target(cli, &targets, &cli_metrics_option, cli_metrics_path(cli));
	add_target(cli, &targets, &cli_output_option, first.path);
	rdt_vec_each(value, &others) {
		struct cli_report report = parse_report(cli, *value);

		add_target(cli, &targets, &cli_report_option, report.path);
		rdt_vec_push(cli->heap, &reports, report);
	}
	/* Last, so that no verdict is printed before a write that may yet fail. */
	rdt_vec_push(cli->heap, &reports, first);
	cli_set_flag(cli, "no-sites", !shows_sites(cli, &reports));
	cli_set_flag(cli, "no-query", !database && !shows_events(&reports));
	return reports;
}

void cli_write_reports(struct cli *cli, const struct cli_reports *reports)
{
	const char *database = cli_value(cli, &cli_save_option);

	if (database)
		cli_check(cli, rdt_analysis_save(cli->analysis, database));
	cli_write_metrics(cli);
	rdt_vec_each(report, reports) {
		struct rdt_atomic_file *file =
			report->path ? cli_file_open(cli->heap, report->path) : NULL;
		FILE *out = file ? rdt_atomic_file_stream(file) : stdout;

		cli_set_flag(cli, "color", cli_wants_colour(cli, out));
		int code = rdt_analysis_report(cli->analysis, report->format, out);

		if (file) {
			cli_check_file(cli, out, report->path, code);
			rdt_atomic_file_commit(file);
		} else {
			cli_check_printed(cli, NULL, code);
		}
	}
}
