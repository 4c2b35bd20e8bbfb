#include "cli/select.h"

#include "log/format/entries.h"

#define FIRST_YEAR 1970
#define LAST_YEAR 2999

static const char *form_name(size_t index)
{
	if (!index--)
		return "auto";
	for (size_t i = 0; rdt_prefix_form_name(i); i++)
		if (!index--)
			return rdt_prefix_form_name(i);
	for (const char *const *name = rdt_framing_names; *name; name++)
		if (!index--)
			return *name;
	return NULL;
}

const struct cli_option cli_input_form_option = {
	.name = "input-form",
	.passing = CLI_PASS_LAST,
	.argument = "NAME",
	.help = "how the logs were saved",
	.choice = form_name,
};

const struct cli_option cli_since_option = {
	.name = "since",
	.passing = CLI_PASS_LAST,
	.argument = "TIME",
	.help = "skip lines before this: seconds since boot, or an ISO date",
};

const struct cli_option cli_until_option = {
	.name = "until",
	.passing = CLI_PASS_LAST,
	.argument = "TIME",
	.help = "skip lines after this",
};

const struct cli_option cli_boot_option = {
	.name = "boot",
	.passing = CLI_PASS_LAST,
	.argument = "N",
	.help = "read only this boot of each host: 1 is the first, and -1 the last",
};

const struct cli_option cli_host_option = {
	.name = "host",
	.passing = CLI_PASS_LAST,
	.argument = "GLOB",
	.help = "read only the hosts whose names match",
};

const struct cli_option cli_year_option = {
	.name = "year",
	.passing = CLI_PASS_LAST,
	.argument = "YEAR",
	.help = "the year in which a log that gives none begins",
};

static struct rdt_bound bound_of(const struct cli *cli, const struct cli_option *option)
{
	const char *text = cli_value(cli, option);
	struct rdt_bound bound = { 0 };

	if (text && !rdt_bound_parse(rdt_str_of(text), option == &cli_until_option, &bound))
		cli_misuse(cli,
		           "--%s takes seconds since boot, such as 812.5, or a date, such as "
		           "2026-03-03 or 2026-03-03T09:14:07; not '%s'",
		           option->name, text);
	return bound;
}

static bool is_backwards(const struct rdt_bound *since, const struct rdt_bound *until)
{
	return since->kind && since->kind == until->kind &&
	       since->time.has_zone == until->time.has_zone &&
	       rdt_date_utc_us(&since->time) > rdt_date_utc_us(&until->time);
}

/* 0 if the option was not given. */
static int64_t number_of(const struct cli *cli, const struct cli_option *option, int64_t least,
                         int64_t most, const char *wanted)
{
	const char *text = cli_value(cli, option);
	int64_t number = 0;

	if (text &&
	    (strlen(text) > RDT_MAX_DIGITS || !rdt_str_to_int(rdt_str_of(text), 10, &number) ||
	     number < least || number > most))
		cli_misuse(cli, "--%s cannot be '%s': %s", option->name, text, wanted);
	return number;
}

static int32_t boot_of(const struct cli *cli)
{
	int32_t boot = (int32_t)number_of(cli, &cli_boot_option, -INT32_MAX, INT32_MAX,
	                                  "boots count from 1, the first, or from -1, the last");

	if (!boot && cli_given(cli, &cli_boot_option))
		boot = -1;
	if (boot < 0 && (cli->wrapped || !strcmp(cli->command->name, "tail")))
		cli_misuse(cli,
		           "--boot %s counts from the last boot, which is not known in a log that "
		           "goes on; count from 1, or scan a saved log",
		           cli_value(cli, &cli_boot_option));
	return boot;
}

void cli_select(const struct cli *cli, struct rdt_reader_options *options)
{
	struct rdt_selection *selection = &options->selection;
	size_t form = cli_choice(cli, &cli_input_form_option);

	options->form = form ? form_name(form) : NULL;
	options->year = (int32_t)number_of(cli, &cli_year_option, FIRST_YEAR, LAST_YEAR,
	                                   "give a year of four digits, from 1970");
	selection->since = bound_of(cli, &cli_since_option);
	selection->until = bound_of(cli, &cli_until_option);
	if (is_backwards(&selection->since, &selection->until))
		cli_misuse(cli, "--since is later than --until");
	selection->host = cli_value(cli, &cli_host_option);
	selection->boot = boot_of(cli);
}
