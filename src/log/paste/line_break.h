/* What the words on either side of a line break say about whether one message runs across it. */
#ifndef RDT_LOG_PASTE_LINE_BREAK_H
#define RDT_LOG_PASTE_LINE_BREAK_H

#include "util/str.h"

enum rdt_break {
	RDT_BREAK_APART,    /* the second line is a prompt, prose or a program's own message */
	RDT_BREAK_UNLIKELY, /* the second line starts as a message would */
	RDT_BREAK_POSSIBLE,
	RDT_BREAK_LIKELY, /* the first line is unfinished */
	RDT_BREAK_FRAME,  /* within a stack frame or a register's row, at any width */
};

/* `message` is the first line without its prefixes, and may be empty. `next` is not. */
enum rdt_break rdt_judge_break(struct rdt_str message, struct rdt_str next);

#endif
