/* rdmatriage rules */
#include "cli/logs.h"
#include "cli/output.h"
#include "cli/stop.h"

#include <unistd.h>

static const struct cli_option yaml_option = {
	.name = "yaml",
	.help = "show: print the definition, as a rule file",
};

static const struct cli_option name_option = {
	.name = "name",
	.argument = "NAME",
	.help = "import: call the map NAME",
};

static const struct cli_option only_option = {
	.name = "only",
	.argument = "GLOB",
	.help = "import: take only these defines, peripherals or address blocks",
};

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
	return print_rules(cli, cli_given(cli, &yaml_option) ? "yaml" : "full");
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

	return strchr(operand, '/') || rdt_ends_with(text, ".yaml") ||
	       rdt_ends_with(text, ".yml") || !access(operand, F_OK);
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

static enum cli_status import_maps(struct cli *cli)
{
	const char *path = cli_value(cli, &cli_output_option);
	struct rdt_names globs = cli_values(cli, &only_option);
	struct rdt_buf only = { .heap = cli->heap };
	struct rdt_atomic_file *file = NULL;

	if (!cli->operands.count)
		cli_misuse(cli, "rules import needs a C header, or an IP-XACT or CMSIS-SVD file");
	if (path && strcmp(path, "-") != 0) {
		if (cli_is_operand(cli, path))
			cli_misuse(cli, "%s is being imported; give --output another name", path);
		file = cli_file_open(cli->heap, path);
	}
	rdt_vec_each(glob, &globs)
		rdt_buf_printf(&only, "%s,", *glob);
	/* The configured rules may hold an earlier import of this map, whose name it is to keep. */
	cli->builtin_rules_only = true;
	struct rdt_rules *rules = cli_open_rules(cli, RDT_RULES_NO_TESTS);

	cli_check_printed(cli, rules,
	                  rdt_rules_import(rules, cli->operands.at, cli->operands.count,
	                                   cli_value(cli, &name_option), rdt_buf_cstr(&only),
	                                   file ? rdt_atomic_file_stream(file) : stdout, stderr));
	if (file)
		rdt_atomic_file_commit(file);
	return CLI_DONE;
}

static const struct action {
	const char *name;
	enum cli_status (*run)(struct cli *cli);
	const struct cli_option *own[3]; /* that no other action takes */
} actions[] = {
	{ "list", list_rules, { NULL } },
	{ "show", show_rules, { &yaml_option } },
	{ "check", check_rules, { NULL } },
	{ "test", test_rules, { NULL } },
	{ "import", import_maps, { &name_option, &only_option, &cli_output_option } },
};

#define ACTION_NAMES "list, show, check, test or import"

static void refuse_options_of_others(const struct cli *cli, const struct action *chosen)
{
	for (const struct action *other = actions; other < actions + RDT_COUNT(actions); other++)
		for (size_t i = 0; other != chosen && i < RDT_COUNT(other->own); i++)
			if (other->own[i] && cli_given(cli, other->own[i]))
				cli_misuse(cli, "only 'rules %s' takes --%s", other->name,
				           other->own[i]->name);
}

static enum cli_status run_rules(struct cli *cli)
{
	const char *name = cli_take_operand(cli, ACTION_NAMES);

	for (size_t i = 0; i < RDT_COUNT(actions); i++) {
		if (strcmp(actions[i].name, name))
			continue;
		if (actions[i].run != list_rules &&
		    strcmp(cli_chosen(cli, &cli_text_or_json_option), "text"))
			cli_misuse(cli, "only 'rules list' has other formats");
		refuse_options_of_others(cli, &actions[i]);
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
	if (!strcmp(cli->operands.at[0], "check") || !strcmp(cli->operands.at[0], "import"))
		return true;
	struct rdt_rules *rules = cli_open_rules(cli, RDT_RULES_NO_TESTS);

	for (size_t i = 0; rdt_rules_id(rules, i); i++)
		rdt_vec_push(cli->heap, words, rdt_rules_id(rules, i));
	return !strcmp(cli->operands.at[0], "test");
}

const struct cli_command cli_rules_command = {
	.name = "rules",
	.summary = "list, show, check or test rules, or import a register map",
	.usages = "list [OPTION...] [GLOB...]\n"
		  "show [OPTION...] ID...\n"
		  "check [OPTION...] [PATH...]\n"
		  "test [OPTION...] [PATH...] [GLOB...]\n"
		  "import [OPTION...] FILE...",
	.description =
		"  list    prints each rule's id, severity and title\n"
		"  show    prints what a rule means, when it fires, and what to do about it\n"
		"  check   validates the rules, and warns of what should be mended\n"
		"  test    runs the rules' tests, and exits with 1 if any fails; given rule\n"
		"          files, it leaves out the built-in rules that none changes\n"
		"  import  turns C headers, or IP-XACT or CMSIS-SVD files, into register maps,\n"
		"          and names what it left out\n\n"
		"A PATH is a rule file or a folder of them: see rdmatriage-rules(5).",
	.examples = "rdmatriage rules list 'nvme.*'\n"
		    "rdmatriage rules show cm.unpaired-disconnect\n"
		    "rdmatriage rules test acme.yaml\n"
		    "rdmatriage rules import acme_regs.h -o acme-map.yaml",
	.options = (const struct cli_option *const[]){ &cli_text_or_json_option, &yaml_option,
	                                               &name_option, &only_option,
	                                               &cli_output_option, &cli_rules_option,
	                                               &cli_no_config_option, NULL },
	.suggest = suggest,
	.run = run_rules,
};
