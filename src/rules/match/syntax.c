#include "rules/match/syntax.h"

/* A larger class multiplies literals for little gain. */
#define MAX_LISTED_CLASS 4

static const bool special[256] = {
	['\0'] = true, ['\\'] = true, ['^'] = true, ['$'] = true, ['.'] = true,
	['['] = true,  ['|'] = true,  ['('] = true, [')'] = true, ['?'] = true,
	['*'] = true,  ['+'] = true,  ['{'] = true,
};

static bool one_of(char c, const char *set)
{
	return c && strchr(set, c);
}

/* A token whose bytes, if it has any, are the last of the `len` that it takes. */
static struct rdt_token take(struct rdt_syntax *syntax, size_t len, enum rdt_token_type type)
{
	syntax->at += len;
	return (struct rdt_token){ type, { syntax->at - 1, 1 } };
}

static struct rdt_token bare(enum rdt_token_type type)
{
	return (struct rdt_token){ type, RDT_STR("") };
}

static void skip_quote_marks(struct rdt_syntax *syntax)
{
	const char *at = syntax->at;

	for (; at[0] == '\\' && (at[1] == 'E' || (at[1] == 'Q' && !syntax->quoting)); at += 2)
		syntax->quoting = at[1] == 'Q';
	syntax->at = at;
}

struct rdt_str rdt_syntax_plain(const char *regex)
{
	size_t len = 0;

	while (!special[(unsigned char)regex[len]])
		len++;

	/* A quantifier reaches back across an empty \Q\E. */
	const char *next = regex + len;
	bool quantified = one_of(*next, "?*+{") || (*next == '\\' && one_of(next[1], "EQ"));

	return (struct rdt_str){ regex, len && quantified ? len - 1 : len };
}

static struct rdt_token read_escape(struct rdt_syntax *syntax)
{
	const char *at = syntax->at + 1;

	if (*at && !rdt_is_alnum(*at))
		return take(syntax, 2, RDT_TOKEN_TEXT);
	if (*at == 't') {
		syntax->at += 2;
		return (struct rdt_token){ RDT_TOKEN_TEXT, RDT_STR("\t") };
	}
	if (one_of(*at, "SdwsDWhHvVRnrefa"))
		return take(syntax, 2, RDT_TOKEN_ANY);
	if (one_of(*at, "bBAzZGK"))
		return take(syntax, 2, RDT_TOKEN_EMPTY);
	if (*at == 'x' && rdt_is_hex(at[1]) && rdt_is_hex(at[2]))
		return take(syntax, 4, RDT_TOKEN_ANY);
	return bare(RDT_TOKEN_UNKNOWN);
}

/* The length of a class's member such as "a", "\]" or "[:alpha:]", or 0 if it is unclear. */
static size_t member_len(const char *at)
{
	if (at[0] == '\\')
		return at[1] && !one_of(at[1], "QEc") ? 2 : 0;
	if (at[0] == '[' && one_of(at[1], ":.=")) {
		size_t len = 2 + strspn(at + 2, "^abcdefghijklmnopqrstuvwxyz");

		return at[1] == ':' && at[len] == ':' && at[len + 1] == ']' ? len + 2 : 0;
	}
	return at[0] ? 1 : 0;
}

static struct rdt_token read_class(struct rdt_syntax *syntax)
{
	bool listed = syntax->at[1] != '^';
	const char *first = syntax->at + (listed ? 1 : 2);
	const char *at = first;

	/* A bracket that comes first is a member. */
	do {
		size_t len = member_len(at);

		if (!len)
			return bare(RDT_TOKEN_UNKNOWN);
		if (len > 1 || (*at == '-' && at != first && at[1] != ']'))
			listed = false;
		at += len;
	} while (*at != ']');
	syntax->at = at + 1;
	if (!listed || at - first > MAX_LISTED_CLASS)
		return bare(RDT_TOKEN_ANY);
	return (struct rdt_token){ RDT_TOKEN_ONE_OF, { first, (size_t)(at - first) } };
}

static struct rdt_token read_name(struct rdt_syntax *syntax, size_t len, char closer)
{
	while (rdt_is_word(syntax->at[len]))
		len++;
	if (syntax->at[len] != closer)
		return bare(RDT_TOKEN_UNKNOWN);
	return take(syntax, len + 1, RDT_TOKEN_GROUP);
}

static struct rdt_token read_flags(struct rdt_syntax *syntax)
{
	size_t count = strspn(syntax->at + 2, "imnsJU-");
	bool caseless = memchr(syntax->at + 2, 'i', count);
	char end = syntax->at[2 + count];

	if (end == ':')
		return take(syntax, count + 3, caseless ? RDT_TOKEN_CASELESS : RDT_TOKEN_GROUP);
	if (end == ')' && !caseless)
		return take(syntax, count + 3, RDT_TOKEN_EMPTY);
	return bare(RDT_TOKEN_UNKNOWN);
}

static struct rdt_token read_opening(struct rdt_syntax *syntax)
{
	const char *at = syntax->at;

	/* A verb, "(*", fails later as a quantifier with nothing before it. */
	if (at[1] != '?')
		return take(syntax, 1, RDT_TOKEN_GROUP);
	switch (at[2]) {
	case ':':
	case '>':
	case '|':
		return take(syntax, 3, RDT_TOKEN_GROUP);
	case '=':
	case '!':
		return take(syntax, 3, RDT_TOKEN_LOOKAROUND);
	case '<':
		if (at[3] == '=' || at[3] == '!')
			return take(syntax, 4, RDT_TOKEN_LOOKAROUND);
		return read_name(syntax, 3, '>');
	case '\'':
		return read_name(syntax, 3, '\'');
	case 'P':
		return at[3] == '<' ? read_name(syntax, 4, '>') : bare(RDT_TOKEN_UNKNOWN);
	default:
		return read_flags(syntax);
	}
}

struct rdt_token rdt_syntax_token(struct rdt_syntax *syntax)
{
	skip_quote_marks(syntax);
	if (!*syntax->at)
		return bare(RDT_TOKEN_END);
	if (syntax->quoting)
		return take(syntax, 1, RDT_TOKEN_TEXT);

	switch (*syntax->at) {
	case '\\':
		return read_escape(syntax);
	case '[':
		return read_class(syntax);
	case '(':
		return read_opening(syntax);
	case ')':
		return take(syntax, 1, RDT_TOKEN_CLOSE);
	case '|':
		return take(syntax, 1, RDT_TOKEN_BAR);
	case '.':
		return take(syntax, 1, RDT_TOKEN_ANY);
	case '^':
	case '$':
		return take(syntax, 1, RDT_TOKEN_EMPTY);
	case '?':
	case '*':
	case '+':
		return bare(RDT_TOKEN_UNKNOWN);
	case '{':
		/* Whether "{,3}" and "{ 3 }" are quantifiers depends on PCRE2's release. */
		if (one_of(syntax->at[1], "0123456789, \t"))
			return bare(RDT_TOKEN_UNKNOWN);
		return take(syntax, 1, RDT_TOKEN_TEXT);
	default:
		break;
	}
	struct rdt_str plain = rdt_syntax_plain(syntax->at);

	if (!plain.len)
		return take(syntax, 1, RDT_TOKEN_TEXT);
	syntax->at += plain.len;
	return (struct rdt_token){ RDT_TOKEN_TEXT, plain };
}

/* The length of "{2}", "{2,}" or "{2,5}", or 0 for anything else. */
static size_t counted_len(const char *at)
{
	static const char digits[] = "0123456789";
	size_t len = 1 + strspn(at + 1, digits);

	if (len == 1)
		return 0;
	if (at[len] == ',')
		len += 1 + strspn(at + len + 1, digits);
	return at[len] == '}' ? len + 1 : 0;
}

enum rdt_repeat rdt_syntax_repeat(struct rdt_syntax *syntax)
{
	skip_quote_marks(syntax);

	const char *at = syntax->at;
	size_t len = *at == '{' ? counted_len(at) : *at == '?' || *at == '*' || *at == '+';

	if (syntax->quoting || !len)
		return RDT_REPEAT_ONCE;
	/* Lazy and possessive quantifiers match nothing that the greedy one cannot. */
	syntax->at += len + (at[len] == '?' || at[len] == '+');
	if (*at == '?')
		return RDT_REPEAT_OPTIONAL;
	return *at == '+' || (*at == '{' && at[1] != '0') ? RDT_REPEAT_ONE_OR_MORE : RDT_REPEAT_ANY;
}
