#include "util/text.h"

#include "util/ci_commands.h"

#include <utf8proc.h>

#define REPLACEMENT "\xef\xbf\xbd"
#define STRAY UINT32_MAX

struct character {
	uint32_t code; /* STRAY for a byte that begins no character */
	size_t bytes;
};

/* Characters that move the cursor, break the line or change the direction of what follows. */
static bool is_control(uint32_t code)
{
	static const struct {
		uint32_t first, last;
	} ranges[] = {
		{ 0x0000, 0x001f }, { 0x007f, 0x009f }, { 0x061c, 0x061c }, { 0x200e, 0x200f },
		{ 0x2028, 0x202e }, { 0x2066, 0x2069 }, { 0xfeff, 0xfeff }, { 0xfffe, 0xffff },
	};

	for (size_t i = 0; i < RDT_COUNT(ranges) && code >= ranges[i].first; i++)
		if (code <= ranges[i].last)
			return true;
	return false;
}

/* `text` is not empty. */
static struct character first_character(struct rdt_str text)
{
	utf8proc_int32_t code = (unsigned char)*text.ptr;
	utf8proc_ssize_t bytes = 1;

	if (code >= 0x80)
		bytes = utf8proc_iterate((const utf8proc_uint8_t *)text.ptr,
		                         (utf8proc_ssize_t)text.len, &code);
	return bytes > 0 ? (struct character){ (uint32_t)code, (size_t)bytes }
	                 : (struct character){ STRAY, 1 };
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
		struct character next = first_character(text);

		if (next.code && next.code != STRAY) {
			move(out, &text, next.bytes);
		} else {
			rdt_buf_add(out, RDT_STR(REPLACEMENT));
			text = rdt_str_skip(text, 1);
		}
	}
}

size_t rdt_text_escape_first(struct rdt_buf *out, struct rdt_str text)
{
	struct character next = first_character(text);

	if (next.code != STRAY && !is_control(next.code))
		rdt_buf_add(out, (struct rdt_str){ text.ptr, next.bytes });
	else if (next.bytes == 1)
		rdt_buf_printf(out, "\\x%02x", (unsigned char)*text.ptr);
	else
		rdt_buf_printf(out, "\\u%04x", next.code);
	return next.bytes;
}

void rdt_text_escape(struct rdt_buf *out, struct rdt_str text)
{
	const char *line_command = rdt_ci_line_command(text);

	for (size_t bytes; text.len; text = rdt_str_skip(text, bytes)) {
		bytes = 1;
		if (text.ptr == line_command ||
		    (*text.ptr == '#' && rdt_ci_is_inline_command(text)))
			rdt_buf_printf(out, "\\x%02x", *text.ptr);
		else
			bytes = rdt_text_escape_first(out, text);
	}
}

const char *rdt_text_safe(struct rdt_heap *heap, const char *text)
{
	struct rdt_buf out = { .heap = heap };

	rdt_text_escape(&out, rdt_str_of(text));
	return rdt_buf_cstr(&out);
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

static void add_json_ascii(struct rdt_buf *out, uint32_t code)
{
	static const char controls[] = "\b\f\n\r\t", letters[] = "bfnrt";
	const char *control = code < ' ' ? strchr(controls, (int)code) : NULL;

	if (control)
		rdt_buf_printf(out, "\\%c", letters[control - controls]);
	else if (code >= ' ' && code < 0x80)
		rdt_buf_putc(out, (char)code);
	else if (code < 0x10000)
		rdt_buf_printf(out, "\\u%04X", code);
	else /* a UTF-16 surrogate pair */
		rdt_buf_printf(out, "\\u%04X\\u%04X", 0xd800 | (code - 0x10000) >> 10,
		               0xdc00 | (code & 0x3ff));
}

static void add_json_string(struct rdt_buf *out, struct rdt_str text, bool ascii)
{
	rdt_buf_putc(out, '"');
	while (text.len) {
		move(out, &text, plain_json_bytes(text));
		if (!text.len)
			break;
		struct character next = first_character(text);

		/* SQLite's JSON functions end a string at \u0000. */
		if (!next.code || next.code == STRAY)
			rdt_buf_puts(out, ascii ? "\\uFFFD" : REPLACEMENT);
		else if (next.code == '"' || next.code == '\\')
			rdt_buf_printf(out, "\\%c", text.ptr[0]);
		else if (rdt_ci_is_inline_command(text) || (!ascii && is_control(next.code)))
			rdt_buf_printf(out, "\\u%04x", next.code);
		else if (ascii)
			add_json_ascii(out, next.code);
		else
			rdt_buf_add(out, (struct rdt_str){ text.ptr, next.bytes });
		text = rdt_str_skip(text, next.bytes);
	}
	rdt_buf_putc(out, '"');
}

void rdt_text_json(struct rdt_buf *out, struct rdt_str text)
{
	add_json_string(out, text, false);
}

void rdt_text_json_ascii(struct rdt_buf *out, struct rdt_str text)
{
	add_json_string(out, text, true);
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

/* Text that is not escaped is measured too, so a control or a stray byte takes a column. */
static size_t width_of(uint32_t code)
{
	if (code < 0x7f || code == STRAY || is_control(code))
		return 1;
	return (size_t)utf8proc_charwidth((utf8proc_int32_t)code);
}

size_t rdt_text_width(struct rdt_str text)
{
	size_t width = 0;

	while (text.len) {
		struct character next = first_character(text);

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
		struct character next = first_character(rdt_str_skip(text, at));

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
