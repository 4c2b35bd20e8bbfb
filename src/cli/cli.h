/*
 * In: the command line, the terminal, signals, and a command to run under the gate.
 * Out: output files, messages on standard error, and the exit status.
 * Uses: include/, util.
 *
 * What every command is made of. A command is a file with a struct cli_command, and a row in the
 * table in commands.c. Parsing and help come from its options; errors are raised on cli->heap.
 */
#ifndef RDT_CLI_CLI_H
#define RDT_CLI_CLI_H

#include "rdmatriage.h"
#include "util/cursor.h"
#include "util/vec.h"

#include <stdio.h>

/* The same values as enum rdt_status. */
enum cli_status {
	CLI_DONE = 0,
	CLI_VERDICT = 1, /* the job was done, and the answer is no */
	CLI_TROUBLE = 2,
};

/* Which of an option's values cli_analysis() gives to the library, as the setting of that name. */
enum cli_passing {
	CLI_PASS_NONE,
	CLI_PASS_LAST,
	CLI_PASS_ALL,
};

struct cli_option {
	const char *name;
	char letter;          /* 0 if it has no short name */
	const char *argument; /* as help names it; NULL for a flag */
	const char *help;
	/* If the argument is one of a few words: those, the default first, or else the library's
	 * list. */
	const char *choices;
	const enum rdt_choices *library_choices;
	bool is_input;        /* it names a file that is read */
	bool is_configurable; /* config.yaml can give its values */
	enum cli_passing passing;
};

struct cli;
struct cli_bar;

struct cli_command {
	const char *name;
	const char *summary;
	const char *usages; /* a line for each: what follows the name */
	const char *description;
	const char *examples;                    /* a line for each */
	const struct cli_option *const *options; /* NULL-terminated; --help is implied */
	enum cli_status (*run)(struct cli *cli);
	/* For completion: adds what the next operand may be, and says whether a file may too. */
	bool (*suggest)(struct cli *cli, struct rdt_names *words);
	/* If set, it gives the exit status for that of `run`, or for an error that was raised. */
	int (*exit_status)(const struct cli *cli, char **argv, enum cli_status status, bool raised);
	bool takes_negatives; /* -110 and -ETIMEDOUT are operands */
	bool wraps;           /* what follows -- is a program to run */
	bool reads_machine;   /* with no operand it reads that, and not standard input */
};

struct cli_setting {
	const struct cli_option *option;
	const char *value;
};

/* One run of the program. */
struct cli {
	struct rdt_heap *heap;
	const struct cli_command *command;
	RDT_VEC(struct cli_setting) settings; /* in the order given */
	struct rdt_names operands;
	char **wrapped;                /* NULL-terminated: what follows --, if the command wraps */
	struct rdt_analysis *analysis; /* see cli_analysis() */
	struct cli_bar *bar;           /* of progress; may be NULL */
	bool builtin_rules_only;       /* the command has no use for configured ones */
	bool reading;   /* the gate has accepted its options, and is at its logs or command */
	bool redacting; /* the analysis has that setting */
};

/* commands.c */

extern const struct cli_command cli_scan_command, cli_query_command, cli_rules_command;
extern const struct cli_command cli_gate_command, cli_tail_command, cli_merge_command,
	cli_help_command;
extern const struct cli_command cli_show_command, cli_where_command, cli_history_command;
extern const struct cli_command cli_decode_command, cli_diff_command;
extern const struct cli_command cli_doctor_command, cli_collect_command;
/* NULL-terminated. */
extern const struct cli_command *const cli_commands[];

/* NULL if there is none. */
const struct cli_command *cli_command_find(const char *name);
/* The name of the command that `word` is a likely misspelling of, or NULL. */
const char *cli_command_like(struct rdt_heap *heap, const char *word);

/* options.c */

extern const struct cli_option cli_help_option;

/* Fills in the settings and operands of cli->command. argv[0] is skipped. */
void cli_parse(struct cli *cli, int argc, char **argv);
bool cli_given(const struct cli *cli, const struct cli_option *option);
/* The last value given, or NULL. */
const char *cli_value(const struct cli *cli, const struct cli_option *option);
struct rdt_names cli_values(const struct cli *cli, const struct cli_option *option);
/* The words that its argument may be. None if it may be anything. */
struct rdt_names cli_choices(struct rdt_heap *heap, const struct cli_option *option);
/* The choice that was made, or else the default. */
const char *cli_chosen(const struct cli *cli, const struct cli_option *option);
/* As "a, b or c". */
const char *cli_choices_text(struct rdt_heap *heap, const struct cli_option *option);
/* Takes the first operand, or raises that `what` is missing. */
const char *cli_take_operand(struct cli *cli, const char *what);
/* Raises a mistake in the command line, and says where help is. */
_Noreturn void cli_misuse(const struct cli *cli, const char *format, ...) RDT_PRINTF(2, 3);

/* complete.c */

/* Prints what the last of these words, which follow the program's name, could become. */
void cli_complete(struct cli *cli, int count, char **words);

/* help.c */

void cli_print_overview(struct rdt_heap *heap);
void cli_print_help(struct rdt_heap *heap, const struct cli_command *command);

#endif
