/* The options that several commands take. */
#ifndef RDT_CLI_SHARED_OPTIONS_H
#define RDT_CLI_SHARED_OPTIONS_H

#include "cli/cli.h"

extern const struct cli_option cli_rules_option, cli_no_config_option, cli_test_marker_option;
extern const struct cli_option cli_as_host_option, cli_jobs_option, cli_redact_option;
extern const struct cli_option cli_input_form_option, cli_since_option, cli_until_option;
extern const struct cli_option cli_boot_option, cli_host_option, cli_year_option, cli_map_option;
extern const struct cli_option cli_saved_db_option;

/* For the table of each command that analyses logs. */
#define CLI_ANALYSIS_OPTIONS                                                                       \
	&cli_rules_option, &cli_no_config_option, &cli_as_host_option, &cli_test_marker_option,    \
		&cli_jobs_option, &cli_redact_option, &cli_input_form_option, &cli_since_option,   \
		&cli_until_option, &cli_boot_option, &cli_host_option, &cli_year_option,           \
		&cli_map_option

extern const struct cli_option cli_format_option, cli_output_option, cli_report_option;
extern const struct cli_option cli_verbose_option, cli_color_option, cli_save_option;
extern const struct cli_option cli_metrics_option, cli_source_option, cli_debug_option;
extern const struct cli_option cli_fixes_option, cli_no_redact_option, cli_expect_hosts_option;
/* Two other kinds of --format. */
extern const struct cli_option cli_text_or_json_option, cli_row_format_option;

/* For each that writes a report. */
#define CLI_REPORT_OPTIONS                                                                         \
	&cli_format_option, &cli_output_option, &cli_report_option, &cli_verbose_option,           \
		&cli_color_option, &cli_save_option, &cli_metrics_option, &cli_source_option,      \
		&cli_debug_option, &cli_fixes_option, &cli_no_redact_option

extern const struct cli_option cli_sysfs_option, cli_watch_option, cli_no_counters_option;

/* For each that reads the machine. */
#define CLI_MACHINE_OPTIONS &cli_sysfs_option, &cli_watch_option, &cli_no_counters_option

#endif
