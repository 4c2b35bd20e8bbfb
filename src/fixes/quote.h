/* Finds the stacks and messages that a commit's message quotes among its prose. */
#ifndef RDT_FIXES_QUOTE_H
#define RDT_FIXES_QUOTE_H

#include "fixes/reading.h"

/* Follows the name of a function that is in a module. */
#define RDT_MODULE_MARK '@'
/* Comes before the function of a work item, which is named beside a stack and is no frame. */
#define RDT_WORK_MARK '&'
/* Stands for the kind of a stack that the author wrote out, as in "a() -> b()". */
#define RDT_CHAIN_MARK 'c'

/* All are text, so that a cache needs no parsing. None is NULL. */
struct rdt_quote {
	/*
	 * A line for each. Its first word is the digit of its enum rdt_report_kind, or
	 * RDT_CHAIN_MARK, and the rest are its functions, the innermost first.
	 */
	const char *stacks;
	const char *words;  /* of each paragraph that may hold messages, as one line */
	const char *lines;  /* the words of each line that is surely a message */
	const char *kernel; /* the release that it shows */
};

/* A word of `stacks`, without its marks. */
static inline struct rdt_str rdt_quoted_function(struct rdt_str word)
{
	word = rdt_str_skip(word, word.ptr[0] == RDT_WORK_MARK);
	return rdt_str_take_while(&word, rdt_is_word);
}

/* Adds a function, or the work item's, to a line of `stacks`. */
void rdt_add_quoted_function(struct rdt_buf *stack, struct rdt_quoted_line line);
/* Sets `function` from a name with "+0x" after it, anywhere in the line, unless it is stale. */
struct rdt_quoted_line rdt_named_function(struct rdt_str message);
enum rdt_report_kind rdt_headline_kind(const struct rdt_fix_knowledge *knowledge,
                                       struct rdt_str message);
/* A quick test. If it fails, the message quotes nothing. */
bool rdt_may_quote(struct rdt_str body);
/* False if it quotes nothing. */
bool rdt_read_quote(struct rdt_heap *heap, const struct rdt_fix_reading *reading,
                    struct rdt_str body, struct rdt_quote *quote);

#endif
