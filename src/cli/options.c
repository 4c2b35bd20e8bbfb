/* Parses a command line by the command's table of options. */
#include "cli/cli.h"

#include <errno.h>
#include <getopt.h>

/* getopt_long() returns this plus an option's index for its long name: more than any letter. */
#define FIRST_LONG 256
/* What it returns for an operand when its letters begin with '-'. */
#define OPERAND 1

const struct cli_option cli_help_option = { .name = "help",
	                                    .letter = 'h',
	                                    .help = "show this help" };

/* A command's options as getopt_long() takes them. */
struct parser {
	RDT_VEC(const struct cli_option *) options;
	RDT_VEC(struct option) long_options;
	struct rdt_buf letters;
};

void cli_misuse(const struct cli *cli, const char *format, ...)
{
	struct rdt_buf message = { .heap = cli->heap };
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(&message, format, args);
	va_end(args);
	rdt_raise(cli->heap, -EINVAL, "%s (see 'rdmatriage help %s')", rdt_buf_cstr(&message),
	          cli->command->name);
}

static void add_option(struct rdt_heap *heap, struct parser *parser,
                       const struct cli_option *option)
{
	struct option entry = { option->name, option->argument ? required_argument : no_argument,
		                NULL, FIRST_LONG + (int)parser->options.count };

	rdt_vec_push(heap, &parser->options, option);
	rdt_vec_push(heap, &parser->long_options, entry);
	if (option->letter)
		rdt_buf_printf(&parser->letters, "%c%s", option->letter,
		               option->argument ? ":" : "");
}

static struct parser new_parser(struct rdt_heap *heap, const struct cli_command *command)
{
	struct parser parser = { .letters = { .heap = heap } };

	/* Options may follow operands even under POSIXLY_CORRECT, and the messages are ours. */
	rdt_buf_puts(&parser.letters, "-:");
	add_option(heap, &parser, &cli_help_option);
	for (const struct cli_option *const *option = command->options; *option; option++)
		add_option(heap, &parser, *option);
	rdt_vec_push(heap, &parser.long_options, (struct option){ 0 });
	return parser;
}

static const struct cli_option *find_option(const struct parser *parser, int code)
{
	if (code >= FIRST_LONG)
		return parser->options.at[code - FIRST_LONG];
	rdt_vec_each(option, &parser->options)
		if (code && (*option)->letter == code)
			return *option;
	return NULL;
}

static _Noreturn void refuse_long(const struct cli *cli, const struct parser *parser,
                                  const char *word)
{
	const char *given = rdt_strdup(cli->heap, (struct rdt_str){ word, strcspn(word, "=") });
	struct rdt_names names = { 0 };

	rdt_vec_each(entry, &parser->long_options)
		rdt_vec_push(cli->heap, &names, entry->name);
	const char *like = rdt_closest(given + strspn(given, "-"), names.at);

	if (like)
		cli_misuse(cli, "unknown option %s; did you mean --%s?", given, like);
	cli_misuse(cli, "unknown option %s", given);
}

static _Noreturn void refuse_option(const struct cli *cli, const struct parser *parser,
                                    const char *word)
{
	const struct cli_option *option = find_option(parser, optopt);

	if (option && option->argument)
		cli_misuse(cli, "--%s needs a value: %s", option->name,
		           cli_choices(cli->heap, option).count
		                   ? cli_choices_text(cli->heap, option)
		                   : option->argument);
	if (option)
		cli_misuse(cli, "--%s takes no value", option->name);
	if (optopt)
		cli_misuse(cli, "unknown option -%c", optopt);
	refuse_long(cli, parser, word);
}

static void add_setting(struct cli *cli, const struct cli_option *option, const char *value)
{
	struct rdt_names choices = cli_choices(cli->heap, option);

	if (choices.count && !rdt_names_have(&choices, value))
		rdt_raise(cli->heap, -EINVAL, "--%s takes %s, not '%s'", option->name,
		          cli_choices_text(cli->heap, option), value);
	/* Most likely an unset shell variable. */
	if (option->argument && !*value)
		cli_misuse(cli, "the %s given to --%s is empty", option->argument, option->name);
	rdt_vec_push(cli->heap, &cli->settings, (struct cli_setting){ option, value });
}

static bool is_negative(const char *word)
{
	return word[0] == '-' && (rdt_is_digit(word[1]) || word[1] == 'E');
}

static int next_option(const struct cli *cli, const struct parser *parser, const char *letters,
                       int argc, char **argv)
{
	if (cli->command->takes_negatives && optind < argc && is_negative(argv[optind])) {
		optarg = argv[optind++];
		return OPERAND;
	}
	return getopt_long(argc, argv, letters, parser->long_options.at, NULL);
}

void cli_parse(struct cli *cli, int argc, char **argv)
{
	struct parser parser = new_parser(cli->heap, cli->command);
	const char *letters = rdt_buf_cstr(&parser.letters);
	int code, taken = 1;

	while ((code = next_option(cli, &parser, letters, argc, argv)) != -1) {
		const struct cli_option *option = find_option(&parser, code);

		if (code == OPERAND)
			rdt_vec_push(cli->heap, &cli->operands, optarg);
		else if (option)
			add_setting(cli, option, option->argument ? optarg : "");
		else if (!optopt && rdt_str_starts(rdt_str_of(argv[optind - 1]), "-- "))
			/* An SQL statement that begins with a comment. */
			rdt_vec_push(cli->heap, &cli->operands, argv[optind - 1]);
		else
			refuse_option(cli, &parser, argv[optind - 1]);
		taken = optind;
	}
	if (cli->command->wraps && taken < argc)
		cli->wrapped = argv + optind;
	for (int i = optind; i < argc && !cli->wrapped; i++)
		rdt_vec_push(cli->heap, &cli->operands, argv[i]);
}

const char *cli_value(const struct cli *cli, const struct cli_option *option)
{
	const char *value = NULL;

	rdt_vec_each(setting, &cli->settings)
		if (setting->option == option)
			value = setting->value;
	return value;
}

bool cli_given(const struct cli *cli, const struct cli_option *option)
{
	return cli_value(cli, option) != NULL;
}

struct rdt_names cli_values(const struct cli *cli, const struct cli_option *option)
{
	struct rdt_names values = { 0 };

	rdt_vec_each(setting, &cli->settings)
		if (setting->option == option)
			rdt_vec_push(cli->heap, &values, setting->value);
	return values;
}

struct rdt_names cli_choices(struct rdt_heap *heap, const struct cli_option *option)
{
	const enum rdt_choices *list = option->library_choices;
	struct rdt_names choices = { 0 };

	for (struct rdt_str rest = rdt_str_of(option->choices), word;
	     rdt_str_next_word(&rest, &word);)
		rdt_vec_push(heap, &choices, rdt_strdup(heap, word));
	for (size_t i = 0; list && rdt_choice(*list, i); i++)
		rdt_vec_push(heap, &choices, rdt_choice(*list, i));
	return choices;
}

const char *cli_chosen(const struct cli *cli, const struct cli_option *option)
{
	struct rdt_names choices = cli_choices(cli->heap, option);
	const char *value = cli_value(cli, option);

	return value || !choices.count ? value : choices.at[0];
}

const char *cli_choices_text(struct rdt_heap *heap, const struct cli_option *option)
{
	struct rdt_names choices = cli_choices(heap, option);
	struct rdt_buf text = { .heap = heap };

	for (size_t i = 0; i < choices.count; i++) {
		if (i)
			rdt_buf_puts(&text, i + 1 < choices.count ? ", " : " or ");
		rdt_buf_puts(&text, choices.at[i]);
	}
	return rdt_buf_cstr(&text);
}

const char *cli_take_operand(struct cli *cli, const char *what)
{
	struct rdt_names *operands = &cli->operands;

	if (!operands->count)
		cli_misuse(cli, "%s needs %s", cli->command->name, what);
	const char *first = operands->at[0];

	memmove(operands->at, operands->at + 1, --operands->count * sizeof(*operands->at));
	return first;
}
