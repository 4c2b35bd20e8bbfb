#include "log/paste/clean.h"

#include "log/format/lines.h"

#include <utf8proc.h>

#define ESC '\033'

struct lookalike {
	int32_t first, last;
	const char *ascii;
};

/* In rising order. */
static const struct lookalike lookalikes[] = {
	{ 0x00a0, 0x00a0, " " },   /* no-break space */
	{ 0x00ad, 0x00ad, "" },    /* soft hyphen */
	{ 0x2000, 0x200a, " " },   /* typographic spaces */
	{ 0x200b, 0x200f, "" },    /* zero-width characters and direction marks */
	{ 0x2010, 0x2015, "-" },   /* hyphens and dashes */
	{ 0x2018, 0x201b, "'" },   /* curly quotes */
	{ 0x201c, 0x201f, "\"" },  /* curly double quotes */
	{ 0x2026, 0x2026, "..." }, /* ellipsis */
	{ 0x202f, 0x202f, " " },   /* narrow no-break space */
	{ 0x2060, 0x2060, "" },    /* word joiner */
	{ 0x2212, 0x2212, "-" },   /* minus */
	{ 0x3000, 0x3000, " " },   /* ideographic space */
	{ 0xfeff, 0xfeff, "" },    /* byte-order mark */
};

/* So many bytes give way to `ascii`, or stay if that is NULL. */
struct change {
	size_t len;
	const char *ascii;
};

static size_t skip_range(struct rdt_str text, size_t at, char low, char high)
{
	while (at < text.len && text.ptr[at] >= low && text.ptr[at] <= high)
		at++;
	return at;
}

/* Where the next BEL or ESC is, or else the end. */
static size_t find_terminator(struct rdt_str text, size_t at)
{
	while (at < text.len && text.ptr[at] != '\a' && text.ptr[at] != ESC)
		at++;
	return at;
}

/* The length of the ECMA-48 sequence that `text` starts with. */
static size_t escape_length(struct rdt_str text)
{
	size_t at;

	/* Jenkins hides its notes as concealed text. */
	if (rdt_str_starts(text, "\033[8mha:"))
		return find_terminator(text, 1);
	if (rdt_str_starts(text, "\033]") || rdt_str_starts(text, "\033P") ||
	    rdt_str_starts(text, "\033_")) {
		at = find_terminator(text, 2);
		/* Line noise can open a string that nothing closes: the message must stay. */
		if (at == text.len)
			return 2;
		return at + (text.ptr[at] == '\a');
	}
	if (rdt_str_starts(text, "\033[")) {
		at = skip_range(text, 2, '0', '?');
		/* A stray ESC before a kernel stamp. */
		if (at < text.len && (text.ptr[at] == ' ' || text.ptr[at] == '.'))
			return 1;
		at = skip_range(text, at, '!', '/');
	} else {
		at = skip_range(text, 1, '!', '/');
	}
	return at + (at < text.len && text.ptr[at] >= '0' && text.ptr[at] <= '~');
}

static struct change change_character(struct rdt_str text, bool keep_quotes)
{
	int32_t code;
	utf8proc_ssize_t len = utf8proc_iterate((const utf8proc_uint8_t *)text.ptr,
	                                        (utf8proc_ssize_t)text.len, &code);

	/* The no-break space of Latin-1, and the mark of UTF-16 that was added to a narrow file. */
	if (*text.ptr == '\xa0')
		return (struct change){ 1, " " };
	if (rdt_str_starts(text, "\xff\xfe") || rdt_str_starts(text, "\xfe\xff"))
		return (struct change){ 2, "" };
	if (len < 0)
		return (struct change){ 1, NULL };
	for (size_t i = 0; i < RDT_COUNT(lookalikes) && code >= lookalikes[i].first; i++)
		if (code <= lookalikes[i].last && !(keep_quotes && *lookalikes[i].ascii == '"'))
			return (struct change){ (size_t)len, lookalikes[i].ascii };
	return (struct change){ (size_t)len, NULL };
}

static struct change change_at(struct rdt_str text, bool keep_quotes)
{
	if (*text.ptr == ESC)
		return (struct change){ escape_length(text), "" };
	if (*text.ptr & 0x80)
		return change_character(text, keep_quotes);
	if (rdt_str_starts(text, "\\\\"))
		return (struct change){ 2, NULL };
	/* Markdown escapes the underscores of a name. The tree of ps has a blank after its own. */
	if (rdt_str_starts(text, "\\_") && rdt_is_alnum(rdt_peek(text, 2)))
		return (struct change){ 1, "" };
	/* Shift-in follows colour codes on the Linux console, and form feeds part pages. */
	if (!*text.ptr || *text.ptr == '\017' || *text.ptr == '\f')
		return (struct change){ 1, "" };
	return (struct change){ 1, NULL };
}

/* Adds what is left from `kept` on, unless nothing before it was changed. */
static struct rdt_str finish(struct rdt_buf *out, struct rdt_str text, const char *kept)
{
	if (kept == text.ptr)
		return text;
	rdt_buf_add(out, rdt_str_skip(text, (size_t)(kept - text.ptr)));
	return rdt_buf_str(out);
}

struct rdt_str rdt_clean(struct rdt_buf *out, struct rdt_str text, bool keep_quotes)
{
	const char *kept = text.ptr, *end = text.ptr + text.len;

	out->len = 0;
	for (const char *at = rdt_find_odd(kept, end); at < end; at = rdt_find_odd(at, end)) {
		struct change change =
			change_at((struct rdt_str){ at, (size_t)(end - at) }, keep_quotes);

		if (change.ascii) {
			rdt_buf_add(out, (struct rdt_str){ kept, (size_t)(at - kept) });
			rdt_buf_puts(out, change.ascii);
			kept = at + change.len;
		}
		at += change.len;
	}
	return finish(out, text, kept);
}

struct rdt_str rdt_unescape(struct rdt_buf *out, struct rdt_str text, bool all)
{
	const char *kept = text.ptr, *end = text.ptr + text.len;

	out->len = 0;
	for (const char *at = kept; end - at >= 4; at++) {
		at = memchr(at, '\\', (size_t)(end - at) - 3);
		if (!at)
			break;
		int high = rdt_hex_digit(at[2]), low = rdt_hex_digit(at[3]);
		int byte = high * 16 + low;

		if (at[1] != 'x' || high < 0 || low < 0 || (!all && byte >= ' ' && byte <= '~'))
			continue;
		rdt_buf_add(out, (struct rdt_str){ kept, (size_t)(at - kept) });
		rdt_buf_putc(out, (char)byte);
		kept = at + 4;
	}
	return finish(out, text, kept);
}
