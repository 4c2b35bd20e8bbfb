#include "cli/redaction.h"

#include "cli/logs.h"
#include "cli/output.h"

static void learn_left_out(void *redactor, struct rdt_str host, struct rdt_str text,
                           struct rdt_str message)
{
	rdt_redactor_learn_line(redactor, host, text, message);
}

static void learn_record(void *redactor, const struct rdt_record *record)
{
	rdt_redactor_learn_line(redactor, rdt_str_of(record->scope->host), record->line.text,
	                        record->message);
}

void cli_redaction_watch(struct cli *cli, struct rdt_pipeline_options *options)
{
	if (!cli_redactor(cli))
		return;
	options->reader.left_out = learn_left_out;
	options->reader.left_out_self = cli->redactor;
	/* A command's output is shown while the log is still being read. */
	if (cli->wrapped) {
		options->observe = learn_record;
		options->observer = cli->redactor;
	}
}

struct complaint {
	struct cli *cli;
	const char *message;
};

static void redact_complaint(void *arg)
{
	struct complaint *complaint = arg;
	struct cli *cli = complaint->cli;

	/* The complaint may be about the user's rules. */
	if (!cli->redactor) {
		struct rdt_ruleset *rules = rdt_ruleset_new_without_tests(cli->heap);

		rdt_ruleset_seal(rules, false);
		cli->redactor = rdt_redactor_new(cli->heap, rules, rdt_prefix_split);
	}
	rdt_redactor_learn_host(cli->redactor, cli_value(cli, &cli_as_host_option));
	rdt_vec_each(path, &cli->operands)
		rdt_redactor_learn_path(cli->redactor, *path);
	rdt_vec_each(setting, &cli->settings)
		if (setting->option->argument &&
		    (rdt_str_is(RDT_STR("FILE"), setting->option->argument) ||
		     setting->option->is_input))
			rdt_redactor_learn_path(cli->redactor, setting->value);
	complaint->message =
		rdt_redacted(cli->redactor, cli->heap, rdt_redact_note, complaint->message);
}

void cli_complain_shown(struct cli *cli, const char *message)
{
	struct complaint complaint = { cli, message };

	if (cli_given(cli, &cli_redact_option) && rdt_try(cli->heap, redact_complaint, &complaint))
		complaint.message = "out of memory";
	cli_complain(complaint.message);
}
