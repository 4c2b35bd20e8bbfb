/*
 * `rdmatriage --complete WORD...`, which is private to the scripts in scripts/completion/. It
 * prints a line for each candidate, with a tab and its help if it has any. The line FILES says that
 * the name of a file will do as well. After an '=', candidates are for the rest of the word.
 */
#include "cli/shared_options.h"

#define FILES ":files"

static void offer(const char *typed, const char *word, const char *help)
{
	if (rdt_str_starts(rdt_str_of(word), typed))
		printf("%s%s%s\n", word, help ? "\t" : "", help ? help : "");
}

static void offer_option(const struct cli *cli, const struct cli_option *option, const char *typed)
{
	offer(typed, rdt_format(cli->heap, "--%s", option->name), option->help);
}

static void offer_values(const struct cli *cli, const struct cli_option *option, const char *typed)
{
	const char *argument = option->argument ? option->argument : "";
	bool is_format = option == &cli_report_option && !strchr(typed, '=');
	struct rdt_names choices = cli_choices(cli->heap, is_format ? &cli_format_option : option);

	rdt_vec_each(choice, &choices)
		offer(typed, is_format ? rdt_format(cli->heap, "%s=", *choice) : *choice, NULL);
	if (!choices.count &&
	    (strstr(argument, "FILE") || strstr(argument, "PATH") || strstr(argument, "DIR")))
		puts(FILES);
}

static void offer_operands(struct cli *cli, const char *typed)
{
	struct rdt_names words = { 0 };

	if (!cli->command->suggest || cli->command->suggest(cli, &words))
		puts(FILES);
	rdt_vec_each(word, &words)
		offer(typed, *word, NULL);
}

/* `word` is as in -f, --format or --format=json. */
static const struct cli_option *option_in(const struct cli *cli, const char *word)
{
	if (word[0] != '-' || !word[1])
		return NULL;
	struct rdt_str name = { word + 2, strcspn(word + 2, "=") };

	for (const struct cli_option *const *option = cli->command->options; *option; option++)
		if (word[1] == '-' ? rdt_str_is(name, (*option)->name)
		                   : word[1] == (*option)->letter && !word[2])
			return *option;
	return NULL;
}

/* Takes in a finished word. Returns the option, if it is one, whose value is the next word. */
static const struct cli_option *take_word(struct cli *cli, const char *word)
{
	const struct cli_option *option = option_in(cli, word);

	if (word[0] != '-' || !word[1])
		rdt_vec_push(cli->heap, &cli->operands, word);
	if (option && !option->argument)
		rdt_vec_push(cli->heap, &cli->settings, (struct cli_setting){ option, "" });
	return option && option->argument && !strchr(word, '=') ? option : NULL;
}

static void offer_word(struct cli *cli, const char *typed)
{
	const struct cli_option *option = option_in(cli, typed);
	const char *equals = strchr(typed, '=');

	if (option && equals) {
		offer_values(cli, option, equals + 1);
	} else if (*typed == '-') {
		for (const struct cli_option *const *each = cli->command->options; *each; each++)
			offer_option(cli, *each, typed);
		offer_option(cli, &cli_help_option, typed);
	} else {
		offer_operands(cli, typed);
	}
}

void cli_complete(struct cli *cli, int count, char **words)
{
	const struct cli_command *named = count > 1 ? cli_command_find(words[0]) : NULL;
	const struct cli_option *pending = NULL;
	const char *typed = count ? words[count - 1] : "";

	cli->command = named ? named : &cli_scan_command;
	for (int i = named ? 1 : 0; i < count - 1; i++) {
		if (!pending && !strcmp(words[i], "--")) {
			puts(FILES);
			return;
		}
		pending = pending ? NULL : take_word(cli, words[i]);
	}
	for (size_t i = 0; count <= 1 && cli_commands[i]; i++)
		offer(typed, cli_commands[i]->name, cli_commands[i]->summary);
	if (count == 1 && *typed == '-')
		offer(typed, "--version", "print the version");
	if (pending)
		offer_values(cli, pending, typed);
	else
		offer_word(cli, typed);
}
