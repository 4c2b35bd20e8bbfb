/* rdmatriage rules */
#include "cli/logs.h"
#include "cli/output.h"

#include <unistd.h>

static struct rdt_rules *open_rules(const struct cli *cli)
{
	struct rdt_rules *rules = cli_open_rules(cli, 0);

	if (rdt_rules_note(rules))
		cli_complain(rdt_rules_note(rules));
	return rules;
}

static enum cli_status print_rules(const struct cli *cli, const char *format)
{
	struct rdt_rules *rules = open_rules(cli);
	int code = rdt_rules_list(rules, cli->operands.at, cli->operands.count, format, stdout);

	cli_check_printed(cli, rules, code);
	return CLI_DONE;
}

static enum cli_status list_rules(struct cli *cli)
{
	return print_rules(cli, cli_chosen(cli, &cli_text_or_json_option));
}

static enum cli_status show_rules(struct cli *cli)
{
	if (!cli->operands.count)
		cli_misuse(cli, "rules show needs the id of a rule");
	return print_rules(cli, "full");
}

static void add_as_rule_file(struct cli *cli, const char *path)
{
	rdt_vec_push(cli->heap, &cli->settings, (struct cli_setting){ &cli_rules_option, path });
}

static enum cli_status check_rules(struct cli *cli)
{
	rdt_vec_each(path, &cli->operands)
		add_as_rule_file(cli, *path);
	struct rdt_rules *rules = open_rules(cli);
	enum rdt_status status;

	cli_check_printed(cli, rules, rdt_rules_check(rules, stdout, &status));
	return (enum cli_status)status;
}

/* By its look as well, so that a mistyped path is reported as a missing file. */
static bool is_path(const char *operand)
{
	struct rdt_str text = rdt_str_of(operand);

	return strchr(operand, '/') || rdt_glob("*.yaml", text) || rdt_glob("*.yml", text) ||
	       !access(operand, F_OK);
}

static enum cli_status test_rules(struct cli *cli)
{
	struct rdt_names globs = { 0 };
	enum rdt_status status;

	rdt_vec_each(operand, &cli->operands) {
		if (is_path(*operand))
			add_as_rule_file(cli, *operand);
		else
			rdt_vec_push(cli->heap, &globs, *operand);
	}
	struct rdt_rules *rules = open_rules(cli);

	cli_check_printed(cli, rules,
	                  rdt_rules_test(rules, globs.at, globs.count, stdout, &status));
	return (enum cli_status)status;
}

static const struct action {
	const char *name;
	enum cli_status (*run)(struct cli *cli);
} actions[] = {
	{ "list", list_rules },
	{ "show", show_rules },
	{ "check", check_rules },
	{ "test", test_rules },
};

#define ACTION_NAMES "list, show, check or test"

static enum cli_status run_rules(struct cli *cli)
{
	const char *name = cli_take_operand(cli, ACTION_NAMES);

	for (size_t i = 0; i < RDT_COUNT(actions); i++) {
		if (strcmp(actions[i].name, name))
			continue;
		if (actions[i].run != list_rules &&
		    strcmp(cli_chosen(cli, &cli_text_or_json_option), "text"))
			cli_misuse(cli, "only 'rules list' has other formats");
		return actions[i].run(cli);
	}
	cli_misuse(cli, "rules takes " ACTION_NAMES ", not '%s'", name);
}

static bool suggest(struct cli *cli, struct rdt_names *words)
{
	if (!cli->operands.count) {
		for (size_t i = 0; i < RDT_COUNT(actions); i++)
			rdt_vec_push(cli->heap, words, actions[i].name);
		return false;
	}
	if (!strcmp(cli->operands.at[0], "check"))
		return true;
	struct rdt_rules *rules = cli_open_rules(cli, RDT_RULES_NO_TESTS);

	for (size_t i = 0; rdt_rules_id(rules, i); i++)
		rdt_vec_push(cli->heap, words, rdt_rules_id(rules, i));
	return !strcmp(cli->operands.at[0], "test");
}

static const char *const usages[] = {
	"list [OPTION...] [GLOB...]",
	"show [OPTION...] ID...",
	"check [OPTION...] [PATH...]",
	"test [OPTION...] [PATH...] [GLOB...]",
	NULL,
};

static const char *const examples[] = {
	"rdmatriage rules list 'nvme.*'",
	"rdmatriage rules show cm.unpaired-disconnect",
	"rdmatriage rules test acme.yaml",
	NULL,
};

const struct cli_command cli_rules_command = {
	.name = "rules",
	.summary = "list, show, check or test rules, your own too",
	.usages = usages,
	.description =
		"  list   prints each rule's id, severity and title\n"
		"  show   prints what a rule means, what to do about it, and its definition\n"
		"  check  validates the rules, and warns of what should be mended\n"
		"  test   runs the rules' tests, and exits with 1 if any fails; given rule\n"
		"         files, it leaves out the built-in rules that none changes\n\n"
		"A PATH is a rule file or a folder of them: see rdmatriage-rules(5).",
	.examples = examples,
	.options = (const struct cli_option *const[]){ &cli_text_or_json_option, &cli_rules_option,
	                                               &cli_no_config_option, NULL },
	.suggest = suggest,
	.run = run_rules,
};
