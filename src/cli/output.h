/* Where results and complaints go. */
#ifndef RDT_CLI_OUTPUT_H
#define RDT_CLI_OUTPUT_H

#include "cli/shared_options.h"

/* Raises now if the file could not be written later. Leaves nothing behind. */
void cli_check_writable(const struct cli *cli, const char *path);
/* Whether it is the same file as one of the operands. */
bool cli_is_operand(const struct cli *cli, const char *path);
bool cli_terminal_is_dumb(void);
/* By --color, NO_COLOR and the kind of stream. */
bool cli_wants_colour(const struct cli *cli, FILE *stream);

/* Raises that errno, unless it is because the reader has gone, as `head` does. */
void cli_stdout_failed(struct rdt_heap *heap, int error);
/* Calls that if a write has failed. */
void cli_flush_stdout(struct rdt_heap *heap);
/* Prints "rdmatriage: MESSAGE" on standard error, escaped. Never raises. */
void cli_complain(const char *message);

#endif
