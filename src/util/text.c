#include "util/text.h"

#include "util/ci_commands.h"

#define REPLACEMENT "\xef\xbf\xbd"
#define STRAY UINT32_MAX

struct character {
	uint32_t code; /* STRAY for a byte that begins no character */
	size_t bytes;
};

struct range {
	uint32_t first, last;
};

static const struct range controls[] = {
	{ 0x0000, 0x001f }, { 0x007f, 0x009f }, { 0x061c, 0x061c }, { 0x200e, 0x200f },
	{ 0x2028, 0x202e }, { 0x2066, 0x2069 }, { 0xfeff, 0xfeff }, { 0xfffe, 0xffff },
};

static const struct range zero_width[] = {
	{ 0x0300, 0x036f }, { 0x1ab0, 0x1aff }, { 0x1dc0, 0x1dff }, { 0x200b, 0x200d },
	{ 0x20d0, 0x20ff }, { 0xfe00, 0xfe0f }, { 0xfe20, 0xfe2f },
};

static const struct range double_width[] = {
	{ 0x1100, 0x115f }, { 0x2e80, 0xa4cf },   { 0xac00, 0xd7a3 },
	{ 0xf900, 0xfaff }, { 0xfe30, 0xfe6f },   { 0xff00, 0xff60 },
	{ 0xffe0, 0xffe6 }, { 0x1f300, 0x1faff }, { 0x20000, 0x3fffd },
};

/* The ranges are in order. */
static bool among(uint32_t code, const struct range *ranges, size_t count)
{
	for (size_t i = 0; i < count && code >= ranges[i].first; i++)
		if (code <= ranges[i].last)
			return true;
	return false;
}

/* The first character of text that is not empty. */
static struct character decode(struct rdt_str text)
{
	static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
	const struct character stray = { STRAY, 1 };
	const unsigned char *at = (const unsigned char *)text.ptr;

	if (at[0] < 0x80)
		return (struct character){ at[0], 1 };
	size_t bytes = 2U + (at[0] >= 0xe0) + (at[0] >= 0xf0);

	if (at[0] < 0xc2 || at[0] > 0xf4 || bytes > text.len)
		return stray;
	uint32_t code = at[0] & (0x7fU >> bytes);

	for (size_t i = 1; i < bytes; i++) {
		if ((at[i] & 0xc0) != 0x80)
			return stray;
		code = code << 6 | (at[i] & 0x3fU);
	}
	if (code < least[bytes] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return stray;
	return (struct character){ code, bytes };
}

/* Moves the first `bytes` of `text` to `out`. */
static void move(struct rdt_buf *out, struct rdt_str *text, size_t bytes)
{
	rdt_buf_add(out, (struct rdt_str){ text->ptr, bytes });
	*text = rdt_str_skip(*text, bytes);
}

/* How many leading bytes are ASCII other than NUL. Every stored text passes here. */
static size_t ascii_bytes(struct rdt_str text)
{
	size_t at = 0;

	for (uint64_t word; at + sizeof(word) <= text.len; at += sizeof(word)) {
		memcpy(&word, text.ptr + at, sizeof(word));
		if ((word | (word - 0x0101010101010101U)) & 0x8080808080808080U)
			break;
	}
	while (at < text.len && (signed char)text.ptr[at] > 0)
		at++;
	return at;
}

bool rdt_text_is_ascii(struct rdt_str text)
{
	return ascii_bytes(text) == text.len;
}

void rdt_text_repair(struct rdt_buf *out, struct rdt_str text)
{
	while (text.len) {
		move(out, &text, ascii_bytes(text));
		if (!text.len)
			return;
		struct character next = decode(text);

		if (next.code && next.code != STRAY) {
			move(out, &text, next.bytes);
		} else {
			rdt_buf_add(out, RDT_STR(REPLACEMENT));
			text = rdt_str_skip(text, 1);
		}
	}
}

static bool begins_ci_command(struct rdt_str text, const char *line_command)
{
	return text.ptr == line_command || (*text.ptr == '#' && rdt_ci_is_inline_command(text));
}

/* Moves the first character of text that is not empty. */
static void escape_character(struct rdt_buf *out, struct rdt_str *text)
{
	struct character next = decode(*text);

	if (next.code != STRAY && !among(next.code, controls, RDT_COUNT(controls)))
		rdt_buf_add(out, (struct rdt_str){ text->ptr, next.bytes });
	else if (next.bytes == 1)
		rdt_buf_printf(out, "\\x%02x", (unsigned char)text->ptr[0]);
	else
		rdt_buf_printf(out, "\\u%04x", next.code);
	*text = rdt_str_skip(*text, next.bytes);
}

void rdt_text_escape(struct rdt_buf *out, struct rdt_str text)
{
	const char *line_command = rdt_ci_line_command(text);

	while (text.len) {
		if (begins_ci_command(text, line_command)) {
			rdt_buf_printf(out, "\\x%02x", (unsigned char)text.ptr[0]);
			text = rdt_str_skip(text, 1);
		} else {
			escape_character(out, &text);
		}
	}
}

const char *rdt_text_safe(struct rdt_heap *heap, const char *text)
{
	struct rdt_buf out = { .heap = heap };

	rdt_text_escape(&out, rdt_str_of(text));
	return rdt_buf_cstr(&out);
}

void rdt_text_markup(struct rdt_buf *out, struct rdt_str text)
{
	static const char specials[] = "<>&\"'";
	static const char *const entities[] = { "&lt;", "&gt;", "&amp;", "&quot;", "&#39;" };
	const char *line_command = rdt_ci_line_command(text);

	while (text.len) {
		const char *special = *text.ptr ? strchr(specials, *text.ptr) : NULL;

		if (!special && !begins_ci_command(text, line_command)) {
			escape_character(out, &text);
			continue;
		}
		if (special)
			rdt_buf_puts(out, entities[special - specials]);
		else
			rdt_buf_printf(out, "&#%d;", *text.ptr);
		text = rdt_str_skip(text, 1);
	}
}

static size_t plain_json_bytes(struct rdt_str text)
{
	const uint64_t ones = 0x0101010101010101U;
	size_t at = 0;

	/* Each term sets the top bit of a byte that is too high, too low, a quote or the '#'
	 * next to it, or a backslash. */
	for (uint64_t word; at + sizeof(word) <= text.len; at += sizeof(word)) {
		memcpy(&word, text.ptr + at, sizeof(word));
		if ((word | (word + ones) | (word - ones * ' ') |
		     (((word | ones) ^ ones * '#') - ones) | ((word ^ ones * '\\') - ones)) &
		    ones << 7)
			break;
	}
	while (at < text.len && text.ptr[at] >= ' ' && text.ptr[at] <= '~' && text.ptr[at] != '"' &&
	       text.ptr[at] != '#' && text.ptr[at] != '\\')
		at++;
	return at;
}

void rdt_text_json(struct rdt_buf *out, struct rdt_str text)
{
	rdt_buf_putc(out, '"');
	while (text.len) {
		move(out, &text, plain_json_bytes(text));
		if (!text.len)
			break;
		struct character next = decode(text);

		/* SQLite's JSON functions end a string at \u0000. */
		if (!next.code || next.code == STRAY)
			rdt_buf_add(out, RDT_STR(REPLACEMENT));
		else if (next.code == '"' || next.code == '\\')
			rdt_buf_printf(out, "\\%c", text.ptr[0]);
		else if (among(next.code, controls, RDT_COUNT(controls)) ||
		         rdt_ci_is_inline_command(text))
			rdt_buf_printf(out, "\\u%04x", next.code);
		else
			rdt_buf_add(out, (struct rdt_str){ text.ptr, next.bytes });
		text = rdt_str_skip(text, next.bytes);
	}
	rdt_buf_putc(out, '"');
}

void rdt_text_json_fields(struct rdt_buf *out, const struct rdt_fields *fields)
{
	rdt_buf_putc(out, '{');
	for (size_t i = 0; fields && i < fields->count; i++) {
		const struct rdt_field *field = &fields->at[i];

		if (i)
			rdt_buf_putc(out, ',');
		rdt_text_json(out, rdt_str_of(field->name));
		rdt_buf_putc(out, ':');
		if (field->value.type == RDT_INT)
			rdt_buf_int(out, field->value.number);
		else
			rdt_text_json(out, field->value.text);
	}
	rdt_buf_putc(out, '}');
}

static size_t width_of(uint32_t code)
{
	if (among(code, zero_width, RDT_COUNT(zero_width)))
		return 0;
	return among(code, double_width, RDT_COUNT(double_width)) ? 2 : 1;
}

size_t rdt_text_width(struct rdt_str text)
{
	size_t width = 0;

	while (text.len) {
		struct character next = decode(text);

		width += width_of(next.code);
		text = rdt_str_skip(text, next.bytes);
	}
	return width;
}

struct rdt_str rdt_text_fit(struct rdt_str text, size_t columns)
{
	size_t at = 0;
	size_t width = 0;

	while (at < text.len) {
		struct character next = decode(rdt_str_skip(text, at));

		width += width_of(next.code);
		if (at && width > columns)
			break;
		at += next.bytes;
	}
	return (struct rdt_str){ text.ptr, at };
}

struct rdt_str rdt_text_split(struct rdt_str text, size_t columns)
{
	struct rdt_str line = rdt_text_fit(text, columns);
	const char *command = rdt_ci_line_command(rdt_str_skip(text, line.len));

	if (!command)
		return line;
	/* The next line is to begin with the character before, or failing that the second colon. */
	while (line.len && ((text.ptr[line.len] & 0xc0) == 0x80 ||
	                    rdt_ci_line_command(rdt_str_skip(text, line.len))))
		line.len--;
	if (!line.len)
		line.len = (size_t)(command - text.ptr) + 1;
	return line;
}

struct rdt_str rdt_text_wrap(struct rdt_str *text, size_t columns)
{
	struct rdt_str line = rdt_text_fit(*text, columns);

	if (line.len < text->len) {
		size_t blank = line.len;

		while (blank &&
		       (text->ptr[blank] != ' ' || rdt_ci_line_command(rdt_str_skip(*text, blank))))
			blank--;
		line.len = blank ? blank : rdt_text_split(*text, columns).len;
	}
	*text = rdt_str_skip(*text, line.len);
	while (text->len && text->ptr[0] == ' ')
		*text = rdt_str_skip(*text, 1);
	while (line.len && line.ptr[line.len - 1] == ' ')
		line.len--;
	return line;
}
