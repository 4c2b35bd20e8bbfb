#include "cli/shared_options.h"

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
	.help = "put stand-ins in place of hosts, addresses, NQNs and users",
};

const struct cli_option cli_saved_db_option = {
	.name = "db",
	.argument = "FILE",
	.help = "read the model that 'scan --db' saved, instead of logs",
};

const struct cli_option cli_no_config_option = {
	.name = "no-config",
	.help = "skip the rules and paths in /etc/rdmatriage and ~/.config",
};

const struct cli_option cli_input_form_option = {
	.name = "input-form",
	.passing = CLI_PASS_LAST,
	.argument = "NAME",
	.help = "how the logs were saved",
	.library_choices = &(const enum rdt_choices){ RDT_CHOICES_INPUT_FORM },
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

const struct cli_option cli_map_option = {
	.name = "map",
	.passing = CLI_PASS_LAST,
	.argument = "NAME",
	.help = "decode hex dumps and register reads by this register map",
};

const struct cli_option cli_format_option = {
	.name = "format",
	.letter = 'f',
	.argument = "NAME",
	.help = "the form of the report",
	.library_choices = &(const enum rdt_choices){ RDT_CHOICES_REPORT },
};

const struct cli_option cli_report_option = {
	.name = "report",
	.argument = "NAME=FILE",
	.help = "also write a report in that format; may be repeated",
};

const struct cli_option cli_verbose_option = {
	.name = "verbose",
	.passing = CLI_PASS_LAST,
	.letter = 'v',
	.help = "show every finding, with the lines that it rests on",
};

const struct cli_option cli_save_option = {
	.name = "db",
	.argument = "FILE",
	.help = "keep the model in this SQLite file, replacing an earlier one",
};

const struct cli_option cli_expect_hosts_option = {
	.name = "expect-hosts",
	.passing = CLI_PASS_ALL,
	.argument = "LIST",
	.help = "these, as in node[01-16], must have logs; may be repeated",
};

const struct cli_option cli_source_option = {
	.name = "source",
	.passing = CLI_PASS_ALL,
	.argument = "DIR",
	.help = "find where this source tree prints each line; may be repeated",
	.is_input = true,
	.is_configurable = true,
};

const struct cli_option cli_debug_option = {
	.name = "debug",
	.passing = CLI_PASS_ALL,
	.argument = "DIR",
	.help = "find each frame's line in this vmlinux and its modules",
	.is_input = true,
	.is_configurable = true,
};

const struct cli_option cli_fixes_option = {
	.name = "fixes",
	.passing = CLI_PASS_ALL,
	.argument = "PATH",
	.help = "look for known fixes in this git clone or folder of patches",
	.is_input = true,
	.is_configurable = true,
};

const struct cli_option cli_metrics_option = {
	.name = "metrics",
	.argument = "FILE",
	.help = "write Prometheus metrics to FILE, for node_exporter",
};

const struct cli_option cli_no_redact_option = {
	.name = "no-redact",
	.help = "keep the real hosts and addresses in a report of the format bug",
};

const struct cli_option cli_text_or_json_option = {
	.name = "format",
	.letter = 'f',
	.argument = "NAME",
	.help = "the form of the answer",
	.choices = "text json",
};

const struct cli_option cli_row_format_option = {
	.name = "format",
	.letter = 'f',
	.argument = "NAME",
	.help = "the form of the rows",
	.library_choices = &(const enum rdt_choices){ RDT_CHOICES_ROWS },
};

const struct cli_option cli_output_option = {
	.name = "output",
	.letter = 'o',
	.argument = "FILE",
	.help = "write to FILE instead of standard output",
};

const struct cli_option cli_color_option = {
	.name = "color",
	.argument = "WHEN",
	.help = "when to use colour",
	.choices = "auto always never",
};

const struct cli_option cli_sysfs_option = {
	.name = "sysfs",
	.passing = CLI_PASS_LAST,
	.argument = "DIR",
	.help = "read this in place of /sys, and nothing else of the machine",
	.is_input = true,
};

const struct cli_option cli_watch_option = {
	.name = "watch",
	.passing = CLI_PASS_LAST,
	.argument = "SECONDS",
	.help = "sample twice, this far apart, to see which counters rise",
};

const struct cli_option cli_no_counters_option = {
	.name = "no-counters",
	.passing = CLI_PASS_LAST,
	.help = "read no counters from sysfs",
};
