/* It does not use iconv, since glibc's loads a module for UTF-16, which a static program lacks. */
#include "log/format/encoding.h"

#include "log/format/lines.h"

#include <utf8proc.h>

#define SLICE_BYTES ((size_t)64 * 1024)
#define MIN_NARROW_BYTES 16
#define REPLACEMENT 0xfffd

static void add_character(struct rdt_buf *out, int32_t code)
{
	utf8proc_uint8_t *at = (utf8proc_uint8_t *)rdt_buf_reserve(out, 4);

	out->len += (size_t)utf8proc_encode_char(code, at);
}

static void add_unit(struct rdt_converter *converter, int32_t unit)
{
	int32_t high = converter->high_surrogate;
	bool is_low = (unit & 0xfc00) == 0xdc00;

	converter->high_surrogate = 0;
	if (high && is_low) {
		add_character(&converter->out, 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)));
		return;
	}
	if (high)
		add_character(&converter->out, REPLACEMENT);
	if ((unit & 0xfc00) == 0xd800)
		converter->high_surrogate = unit;
	else
		add_character(&converter->out, is_low ? REPLACEMENT : unit);
}

static void add_byte(struct rdt_converter *converter, unsigned char byte)
{
	bool little = converter->encoding == RDT_ENCODING_UTF16_LE;
	int32_t first = converter->byte, second = byte;

	if (converter->has_byte)
		add_unit(converter, little ? second << 8 | first : first << 8 | second);
	converter->byte = byte;
	converter->has_byte = !converter->has_byte;
}

static void add_as_wide(struct rdt_converter *converter)
{
	for (size_t i = 0; i < converter->narrow.len; i++)
		add_byte(converter, (unsigned char)converter->narrow.ptr[i]);
	converter->narrow.len = 0;
}

/* Both bytes of a Chinese character may be printable, but are seldom blanks. */
static bool is_narrow_line(struct rdt_str text)
{
	return text.len >= MIN_NARROW_BYTES && rdt_count_byte(text, ' ') >= 2;
}

/* A shell's `>>` adds 8-bit lines to a file that Windows began. */
static struct rdt_str convert(struct rdt_converter *converter, struct rdt_str bytes)
{
	struct rdt_buf *narrow = &converter->narrow;

	converter->out.len = 0;
	for (size_t i = 0; i < bytes.len; i++) {
		char byte = bytes.ptr[i];
		bool in_text = (byte >= ' ' && byte <= '~') || byte == '\t' ||
		               (byte == '\r' && narrow->len >= MIN_NARROW_BYTES);

		if (in_text && narrow->len < SLICE_BYTES) {
			rdt_buf_putc(narrow, byte);
		} else if (byte == '\n' && is_narrow_line(rdt_buf_str(narrow))) {
			rdt_buf_add(&converter->out, rdt_buf_str(narrow));
			rdt_buf_putc(&converter->out, '\n');
			narrow->len = 0;
			converter->has_byte = false;
		} else {
			add_as_wide(converter);
			add_byte(converter, (unsigned char)byte);
		}
	}
	return rdt_buf_str(&converter->out);
}

/* Takes one more of the first bytes. Returns them if they are no mark. */
static struct rdt_str read_mark(struct rdt_converter *converter, char byte)
{
	rdt_buf_putc(&converter->narrow, byte);
	struct rdt_str head = rdt_buf_str(&converter->narrow);

	if (head.len == 1 && (byte == '\xff' || byte == '\xfe'))
		return RDT_STR("");
	converter->narrow.len = 0;
	converter->encoding = RDT_ENCODING_NARROW;
	if (rdt_str_is(head, "\xff\xfe"))
		converter->encoding = RDT_ENCODING_UTF16_LE;
	else if (rdt_str_is(head, "\xfe\xff"))
		converter->encoding = RDT_ENCODING_UTF16_BE;
	return converter->encoding == RDT_ENCODING_NARROW ? head : RDT_STR("");
}

struct rdt_str rdt_converter_next(struct rdt_converter *converter, struct rdt_str *chunk)
{
	struct rdt_str slice = *chunk;

	if (converter->encoding != RDT_ENCODING_NARROW)
		slice = rdt_first_bytes(slice, converter->encoding ? SLICE_BYTES : 1);
	*chunk = rdt_str_skip(*chunk, slice.len);
	if (!converter->encoding)
		return read_mark(converter, *slice.ptr);
	return converter->encoding == RDT_ENCODING_NARROW ? slice : convert(converter, slice);
}

struct rdt_str rdt_converter_end(struct rdt_converter *converter)
{
	struct rdt_str rest = rdt_buf_str(&converter->narrow);

	if (!converter->encoding || is_narrow_line(rest))
		return rest;
	converter->out.len = 0;
	add_as_wide(converter);
	return rdt_buf_str(&converter->out);
}
