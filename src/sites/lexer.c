#include "sites/lexer.h"

struct rdt_lexer rdt_lexer_of_file(struct rdt_str text)
{
	rdt_str_take(&text, "\xef\xbb\xbf");
	return (struct rdt_lexer){ text.ptr, text.ptr + text.len, 1, false };
}

struct rdt_lexer rdt_lexer_of_directive(const struct rdt_token *directive)
{
	struct rdt_str text = directive->text;

	return (struct rdt_lexer){ text.ptr, text.ptr + text.len, directive->line, true };
}

/* Each of these takes the place of a construct's first byte, and returns the place after it. */

static const char *skip_escape(struct rdt_lexer *lexer, const char *at)
{
	if (++at < lexer->end && *at == '\r')
		at++;
	if (at == lexer->end)
		return at;
	lexer->line += *at == '\n';
	return at + 1;
}

/* Stops at the closing quote, or at the end of a line that lacks it. */
static const char *skip_quoted(struct rdt_lexer *lexer, const char *at)
{
	char quote = *at++;

	while (at < lexer->end && *at != quote && *at != '\n')
		at = *at == '\\' ? skip_escape(lexer, at) : at + 1;
	return at;
}

static const char *after_quote(const struct rdt_lexer *lexer, const char *at)
{
	return at + (at < lexer->end && *at != '\n');
}

static const char *skip_past(struct rdt_lexer *lexer, const char *at, struct rdt_str closer)
{
	for (; at < lexer->end; at++) {
		lexer->line += *at == '\n';
		if (*at == closer.ptr[0] && (size_t)(lexer->end - at) >= closer.len &&
		    !memcmp(at, closer.ptr, closer.len))
			return at + closer.len;
	}
	return at;
}

/* Returns `at` itself if no comment begins there. */
static const char *skip_comment(struct rdt_lexer *lexer, const char *at)
{
	if (lexer->end - at < 2 || (at[1] != '*' && at[1] != '/'))
		return at;
	if (at[1] == '*')
		return skip_past(lexer, at + 2, RDT_STR("*/"));
	while (at < lexer->end && *at != '\n')
		at = *at == '\\' ? skip_escape(lexer, at) : at + 1;
	return at;
}

static const char *skip_directive(struct rdt_lexer *lexer, const char *at)
{
	static const bool stops[256] = {
		['\n'] = true, ['\\'] = true, ['/'] = true, ['"'] = true, ['\''] = true
	};

	for (;;) {
		while (at < lexer->end && !stops[(unsigned char)*at])
			at++;
		if (at == lexer->end || *at == '\n')
			return at;
		if (*at == '\\') {
			at = skip_escape(lexer, at);
		} else if (*at == '/') {
			const char *after = skip_comment(lexer, at);

			at = after + (after == at);
		} else {
			at = after_quote(lexer, skip_quoted(lexer, at));
		}
	}
}

/* C++'s R"tag(text)tag", from its first quote. */
static const char *skip_raw_string(struct rdt_lexer *lexer, const char *at)
{
	char closer[20] = ")";
	size_t len = 1;

	while (++at < lexer->end && rdt_is_word(*at) && len < sizeof(closer) - 1)
		closer[len++] = *at;
	closer[len++] = '"';
	if (at == lexer->end || *at != '(')
		return at;
	return skip_past(lexer, at, (struct rdt_str){ closer, len });
}

static const char *skip_blanks(struct rdt_lexer *lexer, const char *at)
{
	while (at < lexer->end) {
		if ((unsigned char)*at <= ' ' || *at == '\\') {
			lexer->line += *at++ == '\n';
			continue;
		}
		const char *after = *at == '/' ? skip_comment(lexer, at) : at;

		if (after == at)
			break;
		at = after;
	}
	return at;
}

static const char *read_word(struct rdt_lexer *lexer, const char *start, struct rdt_token *token)
{
	bool is_number = rdt_is_digit(*start);
	const char *at = start;

	while (at < lexer->end && (rdt_is_word(*at) || (is_number && *at == '\'')))
		at++;
	token->kind = is_number ? RDT_TOKEN_CONSTANT : RDT_TOKEN_NAME;
	if (*start != 'R' || at != start + 1 || at == lexer->end || *at != '"')
		return at;
	token->kind = RDT_TOKEN_CONSTANT;
	return skip_raw_string(lexer, at);
}

bool rdt_lexer_next(struct rdt_lexer *lexer, struct rdt_token *token)
{
	const char *start = lexer->at = skip_blanks(lexer, lexer->at), *end;

	if (start == lexer->end)
		return false;
	*token = (struct rdt_token){ .line = lexer->line, .kind = RDT_TOKEN_MARK };
	if (rdt_is_word(*start)) {
		lexer->at = end = read_word(lexer, start, token);
	} else if (*start == '"' || *start == '\'') {
		token->kind = *start == '"' ? RDT_TOKEN_STRING : RDT_TOKEN_CONSTANT;
		end = skip_quoted(lexer, start++);
		lexer->at = after_quote(lexer, end);
	} else if (*start == '#' && !lexer->in_directive) {
		token->kind = RDT_TOKEN_DIRECTIVE;
		lexer->at = end = skip_directive(lexer, ++start);
	} else {
		end = start + 1;
		end += (*start == '#' || *start == ':') && end < lexer->end && *end == *start;
		lexer->at = end;
	}
	token->text = (struct rdt_str){ start, (size_t)(end - start) };
	return true;
}

/* Moves past what follows a backslash. Returns its byte, or -1 if it only joins two lines. */
static int take_escape(struct rdt_str *text)
{
	if (rdt_str_take(text, "\n") || rdt_str_take(text, "\r\n") || !text->len)
		return -1;
	int base = rdt_str_take(text, "x") ? 16 : 8, value = 0;
	size_t len = 0;

	for (; len < text->len && len < (base == 8 ? 3U : 2U); len++) {
		int digit = rdt_hex_digit(text->ptr[len]);

		if (digit < 0 || digit >= base)
			break;
		value = value * base + digit;
	}
	if (!len && text->len) {
		char letter = text->ptr[len++];

		value = rdt_is_alpha(letter) ? ' ' : (unsigned char)letter;
		if (letter == 'n')
			value = '\n';
	}
	*text = rdt_str_skip(*text, len);
	return value & 0xff;
}

void rdt_string_decode(struct rdt_buf *out, struct rdt_str text)
{
	char *to = rdt_buf_reserve(out, text.len);

	while (text.len) {
		int byte = (unsigned char)text.ptr[0];

		text = rdt_str_skip(text, 1);
		if (byte == '\\')
			byte = take_escape(&text);
		if (byte < 0)
			continue;
		*to++ = (char)(byte < ' ' && byte != '\n' ? ' ' : byte);
		out->len++;
	}
}
