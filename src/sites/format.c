#include "sites/format.h"

#include "util/cursor.h"

/* A pattern with many wildcards could otherwise take exponential time. */
#define MAX_STEPS 20000
#define MAX_WILDCARDS 128

static bool is_one_of(char c, const char *set)
{
	return c && strchr(set, c);
}

static bool is_size(char c)
{
	return is_one_of(c, "hlLqjzZt");
}

static bool is_flag_or_width(char c)
{
	return rdt_is_digit(c) || is_one_of(c, "-+ #'.*$");
}

/* The kernel takes all letters and digits after %p: see its Documentation/core-api. */
static char take_pointer(struct rdt_str *format)
{
	struct rdt_str kind = rdt_str_take_while(format, rdt_is_alnum);

	if (!kind.len || is_one_of(kind.ptr[0], "Kxa"))
		return RDT_ANY_POINTER;
	if (kind.ptr[0] == 'V')
		return RDT_ANY_FORMAT;
	if (is_one_of(kind.ptr[0], "Rr"))
		return RDT_ANY_HEAD;
	return is_one_of(kind.ptr[0], "IiMmUegN") ? RDT_ANY_WORD : RDT_ANY_TEXT;
}

struct rdt_conversion rdt_conversion_take(struct rdt_str *format)
{
	struct rdt_conversion conversion = { RDT_ANY_TEXT, 1, false };

	*format = rdt_str_skip(*format, 1);
	struct rdt_str width = rdt_str_take_while(format, is_flag_or_width);

	for (size_t i = 0; i < width.len; i++)
		conversion.arguments += width.ptr[i] == '*';
	conversion.is_padded = width.len;
	rdt_str_take_while(format, is_size);
	if (!format->len || format->ptr[0] == '\n')
		return conversion;
	char letter = format->ptr[0];

	*format = rdt_str_skip(*format, 1);
	if (letter == '%')
		return (struct rdt_conversion){ .wildcard = '%' };
	if (letter == 'm')
		conversion.arguments--;
	else if (letter == 'p')
		conversion.wildcard = take_pointer(format);
	else if (letter == 'c')
		conversion.wildcard = RDT_ANY_CHARACTER;
	else if (is_one_of(letter, "diuo"))
		conversion.wildcard = RDT_ANY_DECIMAL;
	else if (is_one_of(letter, "xX"))
		conversion.wildcard = RDT_ANY_HEX;
	else if (is_one_of(letter, "feEgG"))
		conversion.wildcard = RDT_ANY_WORD;
	return conversion;
}

const char *rdt_pattern_of(struct rdt_heap *heap, const char *text)
{
	static const struct {
		const char *name;
		char wildcard;
	} names[] = {
		{ "{word}", RDT_ANY_WORD },         { "{text}", RDT_ANY_TEXT },
		{ "{head}", RDT_ANY_HEAD },         { "{number}", RDT_ANY_DECIMAL },
		{ "{function}", RDT_THE_FUNCTION }, { "{file}", RDT_THE_FILE },
		{ "{line}", RDT_THE_LINE },         { "{module}", RDT_THE_MODULE },
	};
	struct rdt_buf pattern = { .heap = heap };

	for (struct rdt_str rest = rdt_str_of(text); rest.len;) {
		size_t i = 0;

		while (i < RDT_COUNT(names) && !rdt_str_take(&rest, names[i].name))
			i++;
		if (i < RDT_COUNT(names)) {
			rdt_buf_putc(&pattern, names[i].wildcard);
		} else {
			rdt_buf_putc(&pattern, rest.ptr[0]);
			rest = rdt_str_skip(rest, 1);
		}
	}
	return rdt_buf_cstr(&pattern);
}

struct matcher {
	const struct rdt_pattern_context *context;
	const char *start, *end;
	unsigned steps, depth;
	struct rdt_fit fit; /* filled in on the way back from a match */
};

static bool match(struct matcher *matcher, const char *pattern, const char *at);

/* Tries each length from `most` down to `least`. */
static bool match_run(struct matcher *matcher, const char *rest, const char *at, size_t least,
                      size_t most)
{
	for (size_t len = most + 1; len-- > least;)
		if (match(matcher, rest, at + len))
			return true;
	return false;
}

static bool match_number(struct matcher *matcher, char wildcard, const char *rest,
                         struct rdt_str text)
{
	bool is_decimal = wildcard == RDT_ANY_DECIMAL || wildcard == RDT_THE_LINE;
	int64_t number;

	if (wildcard == RDT_ANY_POINTER && rdt_str_starts(text, "(")) {
		const char *close = memchr(text.ptr, ')', text.len);

		return close && match(matcher, rest, close + 1);
	}
	if (!rdt_str_take(&text, is_decimal ? "-" : "0x"))
		rdt_str_take(&text, is_decimal ? "+" : "0X");
	struct rdt_str digits = rdt_str_take_while(&text, is_decimal ? rdt_is_digit : rdt_is_hex);

	if (!match_run(matcher, rest, digits.ptr, 1, digits.len))
		return false;
	matcher->fit.has_line |= wildcard == RDT_THE_LINE && rdt_str_to_int(digits, 10, &number) &&
	                         number >= matcher->context->first_line &&
	                         number <= matcher->context->last_line;
	return true;
}

/* A prefix does not stop in the middle of a sentence. */
static bool ends_prefix(struct rdt_str text)
{
	text = rdt_str_trim(text);
	return !text.len || is_one_of(text.ptr[text.len - 1], ":])>");
}

static bool match_text(struct matcher *matcher, char wildcard, const char *rest,
                       struct rdt_str text)
{
	unsigned words = 0;

	for (size_t len = 0; len <= text.len && matcher->steps < MAX_STEPS; len++) {
		if (len > 1 && rdt_is_blank(text.ptr[len - 2]) && !rdt_is_blank(text.ptr[len - 1]))
			words++;
		if (*rest > ' ' && (len == text.len || text.ptr[len] != *rest))
			continue;
		if ((wildcard == RDT_ANY_PREFIX &&
		     !ends_prefix((struct rdt_str){ text.ptr, len })) ||
		    !match(matcher, rest, text.ptr + len))
			continue;
		matcher->fit.extra_words += wildcard == RDT_ANY_HEAD ? 0 : words;
		matcher->fit.has_unknown_prefix |= wildcard == RDT_ANY_PREFIX && len;
		return true;
	}
	return false;
}

static bool match_word(struct matcher *matcher, const char *rest, struct rdt_str text)
{
	return match_run(matcher, rest, text.ptr, 1, rdt_first_word(text).len);
}

static bool match_name(struct matcher *matcher, const char *rest, struct rdt_str text,
                       struct rdt_str name)
{
	if (text.len < name.len || memcmp(text.ptr, name.ptr, name.len) != 0 ||
	    !match(matcher, rest, text.ptr + name.len))
		return false;
	matcher->fit.exact_bytes += (unsigned)name.len;
	return true;
}

/* The folders before a file's name depend on where it was built. */
static bool match_file(struct matcher *matcher, const char *rest, struct rdt_str text)
{
	for (; text.len && !rdt_is_blank(text.ptr[0]); text = rdt_str_skip(text, 1))
		if ((text.ptr == matcher->start || !rdt_is_word(text.ptr[-1])) &&
		    match_name(matcher, rest, text, matcher->context->file))
			return true;
	return false;
}

static bool match_wildcard(struct matcher *matcher, char wildcard, const char *rest,
                           struct rdt_str text)
{
	const struct rdt_pattern_context *context = matcher->context;

	switch (wildcard) {
	case RDT_ANY_WORD:
		return match_word(matcher, rest, text);
	case RDT_ANY_DECIMAL:
	case RDT_ANY_HEX:
	case RDT_ANY_POINTER:
	case RDT_THE_LINE:
		return match_number(matcher, wildcard, rest, text);
	case RDT_ANY_CHARACTER:
		return match_run(matcher, rest, text.ptr, 0, text.len > 0);
	case RDT_ANY_BLANKS:
		return match(matcher, rest, rdt_skip_blanks(text).ptr);
	case RDT_THE_FUNCTION:
		if (!context->function.len)
			return match_word(matcher, rest, text);
		if (!match_name(matcher, rest, text, context->function))
			return false;
		return matcher->fit.has_function = true;
	case RDT_THE_FILE:
		return context->file.len ? match_file(matcher, rest, text)
		                         : match_word(matcher, rest, text);
	case RDT_THE_MODULE:
		rdt_vec_each(module, context->modules)
			if (match_name(matcher, rest, text, rdt_str_of(*module)))
				return true;
		return !context->modules->count && match_word(matcher, rest, text);
	default:
		return match_text(matcher, wildcard, rest, text);
	}
}

static bool match(struct matcher *matcher, const char *pattern, const char *at)
{
	unsigned exact_bytes = 0;

	if (++matcher->steps > MAX_STEPS || matcher->depth > MAX_WILDCARDS)
		return false;
	for (; (unsigned char)*pattern >= ' '; pattern++) {
		if (*pattern != ' ') {
			if (at == matcher->end || *at++ != *pattern)
				return false;
			exact_bytes++;
			continue;
		}
		if (at > matcher->start && at < matcher->end && !rdt_is_blank(*at) &&
		    !rdt_is_blank(at[-1]))
			return false;
		while (at < matcher->end && rdt_is_blank(*at))
			at++;
	}
	matcher->depth++;
	bool fits = *pattern ? match_wildcard(matcher, *pattern, pattern + 1,
	                                      (struct rdt_str){ at, (size_t)(matcher->end - at) })
	                     : at == matcher->end;

	matcher->depth--;
	matcher->fit.exact_bytes += fits ? exact_bytes : 0;
	return fits;
}

bool rdt_pattern_match(const char *pattern, const struct rdt_pattern_context *context,
                       struct rdt_str message, struct rdt_fit *fit)
{
	struct matcher matcher = { .context = context,
		                   .start = message.ptr,
		                   .end = message.ptr + message.len };
	bool fits = match(&matcher, pattern, message.ptr);

	*fit = matcher.fit;
	return fits;
}
