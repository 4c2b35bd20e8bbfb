/* Reads PCRE2 syntax as tokens, in as much detail as finding literals needs. */
#ifndef RDT_RULES_MATCH_SYNTAX_H
#define RDT_RULES_MATCH_SYNTAX_H

#include "util/str.h"

enum rdt_token_type {
	RDT_TOKEN_END,
	RDT_TOKEN_UNKNOWN,    /* not understood, so nothing about the regex is certain */
	RDT_TOKEN_TEXT,       /* these bytes in turn; a quantifier only ever follows a single one */
	RDT_TOKEN_ONE_OF,     /* one of these bytes */
	RDT_TOKEN_ANY,        /* text that cannot be listed */
	RDT_TOKEN_EMPTY,      /* consumes nothing */
	RDT_TOKEN_GROUP,      /* opens a group */
	RDT_TOKEN_LOOKAROUND, /* opens a group that consumes nothing */
	RDT_TOKEN_CASELESS,   /* opens a group whose letters match in either case */
	RDT_TOKEN_BAR,
	RDT_TOKEN_CLOSE,
};

struct rdt_token {
	enum rdt_token_type type;
	struct rdt_str bytes;
};

enum rdt_repeat {
	RDT_REPEAT_ONCE,
	RDT_REPEAT_OPTIONAL,
	RDT_REPEAT_ONE_OR_MORE,
	RDT_REPEAT_ANY,
};

/* Set `at` to the regex, and leave the rest zero. */
struct rdt_syntax {
	const char *at;
	bool quoting; /* inside \Q...\E */
};

struct rdt_token rdt_syntax_token(struct rdt_syntax *syntax);
/* Takes the quantifier, if one is next. */
enum rdt_repeat rdt_syntax_repeat(struct rdt_syntax *syntax);
/* The unescaped text at the start of `regex` that no quantifier applies to. */
struct rdt_str rdt_syntax_plain(const char *regex);

#endif
