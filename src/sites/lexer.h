/* Cuts C and C++ into tokens. It takes any bytes, and never fails. */
#ifndef RDT_SITES_LEXER_H
#define RDT_SITES_LEXER_H

#include "util/vec.h"

enum rdt_token_kind {
	RDT_TOKEN_NAME,
	RDT_TOKEN_STRING,    /* its text lacks the quotes, and still has the escapes */
	RDT_TOKEN_CONSTANT,  /* a number, a character or a raw string */
	RDT_TOKEN_MARK,      /* one byte of punctuation, or "##" or "::" */
	RDT_TOKEN_DIRECTIVE, /* all that follows the '#', continued lines included */
};

struct rdt_token {
	struct rdt_str text;
	uint32_t line;
	uint8_t kind;
	bool is_of_call; /* a string that the call itself has, and no macro added */
};

struct rdt_tokens {
	struct rdt_token *at;
	size_t count, room;
};

struct rdt_lexer {
	const char *at, *end;
	uint32_t line;
	bool in_directive;
};

struct rdt_lexer rdt_lexer_of_file(struct rdt_str text);
struct rdt_lexer rdt_lexer_of_directive(const struct rdt_token *directive);
/* False at the end. */
bool rdt_lexer_next(struct rdt_lexer *lexer, struct rdt_token *token);
/* Adds the bytes that a string stands for. Controls other than a newline become blanks. */
void rdt_string_decode(struct rdt_buf *out, struct rdt_str text);

static inline bool rdt_token_is(const struct rdt_token *token, char mark)
{
	return token->kind == RDT_TOKEN_MARK && token->text.len == 1 && token->text.ptr[0] == mark;
}

/* Borrows those from `first` up to `end`. */
static inline struct rdt_tokens rdt_tokens_part(struct rdt_tokens all, size_t first, size_t end)
{
	return (struct rdt_tokens){ end > first ? all.at + first : NULL,
		                    end > first ? end - first : 0, 0 };
}

#endif
