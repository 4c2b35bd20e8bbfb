/* rdmatriage rules */
#include "cli/logs.h"
#include "cli/output.h"
#include "cli/rule_view.h"
#include "util/text.h"

#include <errno.h>
#include <unistd.h>

enum list_format {
	LIST_TEXT,
	LIST_JSON,
};

static const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}

/* A bare area, such as nvme, stands for all of its rules. */
static bool id_matches(const char *id, const char *glob)
{
	return rdt_glob(glob, rdt_str_of(id)) ||
	       (rdt_str_starts(rdt_str_of(id), glob) && id[strlen(glob)] == '.');
}

static void require_match(const struct cli *cli, const struct rdt_ruleset *rules, const char *glob)
{
	struct rdt_names ids = { 0 };

	for (size_t i = 0; i < rdt_ruleset_count(rules); i++) {
		const char *id = rdt_ruleset_rule(rules, i)->id;

		if (id_matches(id, glob))
			return;
		rdt_vec_push(cli->heap, &ids, id);
	}
	rdt_vec_push(cli->heap, &ids, NULL);
	const char *like = rdt_closest(glob, ids.at);

	if (like)
		rdt_raise(cli->heap, -ENOENT, "no rule matches '%s'; did you mean %s?", glob, like);
	rdt_raise(cli->heap, -ENOENT, "no rule matches '%s' (see 'rdmatriage rules list')", glob);
}

/* The operands are globs by now, and with none every rule is chosen. */
static bool is_chosen(const struct cli *cli, const struct rdt_rule_info *rule)
{
	rdt_vec_each(glob, &cli->operands)
		if (id_matches(rule->id, *glob))
			return true;
	return !cli->operands.count;
}

static const struct rdt_ruleset *load(const struct cli *cli, bool thorough)
{
	struct rdt_ruleset *rules = cli_load_rules(cli);
	const char *note = cli_config_note(cli);

	if (note)
		cli_complain(note);
	rdt_ruleset_seal(rules, thorough);
	rdt_vec_each(glob, &cli->operands)
		require_match(cli, rules, *glob);
	return rules;
}

static struct cli_rule_list chosen_rules(const struct cli *cli)
{
	const struct rdt_ruleset *rules = load(cli, false);
	struct cli_rule_list chosen = { 0 };

	for (size_t i = 0; i < rdt_ruleset_count(rules); i++)
		if (is_chosen(cli, rdt_ruleset_rule(rules, i)))
			rdt_vec_push(cli->heap, &chosen, rdt_ruleset_rule(rules, i));
	return chosen;
}

static enum cli_status list_rules(struct cli *cli)
{
	struct cli_rule_list chosen = chosen_rules(cli);

	if (cli_choice(cli, &cli_text_or_json_option) == LIST_JSON)
		cli_print_rules_json(cli->heap, &chosen);
	else
		cli_print_rule_table(cli->heap, &chosen);
	return CLI_DONE;
}

static enum cli_status show_rules(struct cli *cli)
{
	if (!cli->operands.count)
		cli_misuse(cli, "rules show needs the id of a rule");
	struct cli_rule_list chosen = chosen_rules(cli);

	rdt_vec_each(rule, &chosen) {
		if (rule != chosen.at)
			putchar('\n');
		cli_print_rule(cli->heap, *rule);
	}
	return CLI_DONE;
}

static void add_as_rule_file(struct cli *cli, const char *path)
{
	rdt_vec_push(cli->heap, &cli->settings, (struct cli_setting){ &cli_rules_option, path });
}

static enum cli_status check_rules(struct cli *cli)
{
	rdt_vec_each(path, &cli->operands)
		add_as_rule_file(cli, *path);
	cli->operands.count = 0;
	const struct rdt_ruleset *rules = load(cli, true);
	const struct rdt_names *warnings = rdt_ruleset_warnings(rules);
	size_t count = rdt_ruleset_count(rules), own = 0;

	rdt_vec_each(warning, warnings)
		puts(rdt_text_safe(cli->heap, *warning));
	for (size_t i = 0; i < count; i++)
		own += !rdt_ruleset_rule(rules, i)->builtin;
	/* A rule file may rightly take a built-in pattern's lines away from it. */
	struct rdt_names untested =
		own ? (struct rdt_names){ 0 } : rdt_untested_patterns(cli->heap, rules);

	rdt_vec_each(problem, &untested)
		puts(*problem);
	if (untested.count)
		return CLI_VERDICT;
	printf("ok: %zu rule%s", count, plural(count));
	if (own)
		printf(", %zu of them yours", own);
	if (warnings->count)
		printf("; %zu warning%s", warnings->count, plural(warnings->count));
	putchar('\n');
	return CLI_DONE;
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
	struct rdt_names operands = cli->operands;
	struct rdt_selftest tally = { 0 };

	cli->operands = (struct rdt_names){ 0 };
	rdt_vec_each(operand, &operands) {
		if (is_path(*operand))
			add_as_rule_file(cli, *operand);
		else
			rdt_vec_push(cli->heap, &cli->operands, *operand);
	}
	bool own_only = cli_given(cli, &cli_rules_option);
	const struct rdt_ruleset *rules = load(cli, !own_only);

	for (size_t i = 0; i < rdt_ruleset_count(rules); i++) {
		const struct rdt_rule_info *rule = rdt_ruleset_rule(rules, i);

		if (rule->enabled && !(own_only && rule->builtin) && is_chosen(cli, rule))
			rdt_selftest_rule(cli->heap, rules, i, &tally);
	}
	rdt_vec_each(failure, &tally.failures)
		puts(rdt_text_safe(cli->heap, *failure));
	printf("%zu rule%s tested: %zu passed, %zu failed\n", tally.rules, plural(tally.rules),
	       tally.passed, tally.failures.count);
	return tally.failures.count ? CLI_VERDICT : CLI_DONE;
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
		    cli_choice(cli, &cli_text_or_json_option) != LIST_TEXT)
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
	const struct rdt_ruleset *rules = cli_rules(cli);

	for (size_t i = 0; i < rdt_ruleset_count(rules); i++)
		rdt_vec_push(cli->heap, words, rdt_ruleset_rule(rules, i)->id);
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
