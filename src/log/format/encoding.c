#include "log/format/encoding.h"

#define SLICE_BYTES ((size_t)64 * 1024)
/* Enough to tell UTF-16 from a stray NUL before the first line end. */
#define MIN_WIDE_BYTES 32
#define MIN_NARROW_BYTES 16
#define REPLACEMENT 0xfffd

static enum rdt_encoding sniff(struct rdt_str head)
{
	size_t nuls[2] = { 0, 0 };

	/* UTF-32, with its mark or without, reads as narrow text once its NULs are dropped. */
	if (rdt_str_starts(head, "\xff\xfe") && (head.len < 4 || head.ptr[2] || head.ptr[3]))
		return RDT_ENCODING_UTF16_LE;
	if (rdt_str_starts(head, "\xfe\xff"))
		return RDT_ENCODING_UTF16_BE;
	for (size_t i = 0; i < head.len; i++)
		nuls[i % 2] += !head.ptr[i];
	if (nuls[1] > head.len / 4 && nuls[0] <= nuls[1] / 8)
		return RDT_ENCODING_UTF16_LE;
	if (nuls[0] > head.len / 4 && nuls[1] <= nuls[0] / 8)
		return RDT_ENCODING_UTF16_BE;
	return RDT_ENCODING_NARROW;
}

static void add_character(struct rdt_buf *out, uint32_t code)
{
	static const unsigned char leads[] = { 0x00, 0xc0, 0xe0, 0xf0 };
	size_t more = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);

	rdt_buf_putc(out, (char)(leads[more] | code >> 6 * more));
	while (more--)
		rdt_buf_putc(out, (char)(0x80 | (code >> 6 * more & 0x3f)));
}

static void add_unit(struct rdt_decoder *decoder, uint32_t unit)
{
	uint32_t high = decoder->high_surrogate;
	bool is_low = (unit & 0xfc00) == 0xdc00;

	decoder->high_surrogate = 0;
	if (high && is_low) {
		add_character(&decoder->out, 0x10000 + ((high & 0x3ff) << 10 | (unit & 0x3ff)));
		return;
	}
	if (high)
		add_character(&decoder->out, REPLACEMENT);
	if ((unit & 0xfc00) == 0xd800)
		decoder->high_surrogate = unit;
	else
		add_character(&decoder->out, is_low ? REPLACEMENT : unit);
}

static void add_byte(struct rdt_decoder *decoder, unsigned char byte)
{
	bool little = decoder->encoding == RDT_ENCODING_UTF16_LE;
	uint32_t first = decoder->byte, second = byte;

	if (decoder->has_byte)
		add_unit(decoder, little ? second << 8 | first : first << 8 | second);
	decoder->byte = byte;
	decoder->has_byte = !decoder->has_byte;
}

static void add_as_wide(struct rdt_decoder *decoder)
{
	for (size_t i = 0; i < decoder->narrow.len; i++)
		add_byte(decoder, (unsigned char)decoder->narrow.ptr[i]);
	decoder->narrow.len = 0;
}

/* Both bytes of a Chinese character may be printable, but are seldom blanks. */
static bool is_narrow_line(struct rdt_str text)
{
	size_t blanks = 0;

	for (size_t i = 0; i < text.len; i++)
		blanks += text.ptr[i] == ' ';
	return text.len >= MIN_NARROW_BYTES && blanks >= 2;
}

/* A shell's `>>` adds 8-bit lines to a file that Windows began. */
static struct rdt_str decode(struct rdt_decoder *decoder, struct rdt_str bytes)
{
	struct rdt_buf *narrow = &decoder->narrow;

	if (decoder->encoding == RDT_ENCODING_NARROW)
		return bytes;
	decoder->out.len = 0;
	for (size_t i = 0; i < bytes.len; i++) {
		char byte = bytes.ptr[i];
		bool in_text = (byte >= ' ' && byte <= '~') || byte == '\t' ||
		               (byte == '\r' && narrow->len >= MIN_NARROW_BYTES);

		if (in_text && narrow->len < SLICE_BYTES) {
			rdt_buf_putc(narrow, byte);
		} else if (byte == '\n' && is_narrow_line(rdt_buf_str(narrow))) {
			rdt_buf_add(&decoder->out, rdt_buf_str(narrow));
			rdt_buf_putc(&decoder->out, '\n');
			narrow->len = 0;
			decoder->has_byte = false;
		} else {
			add_as_wide(decoder);
			add_byte(decoder, (unsigned char)byte);
		}
	}
	return rdt_buf_str(&decoder->out);
}

static struct rdt_str decide(struct rdt_decoder *decoder)
{
	struct rdt_str head = { decoder->head, decoder->head_len };

	decoder->encoding = sniff(head);
	decoder->narrow.heap = decoder->out.heap;
	return decode(decoder, head);
}

/* True once the head is enough to decide by. */
static bool add_to_head(struct rdt_decoder *decoder, char byte)
{
	decoder->head[decoder->head_len++] = byte;
	decoder->head_has_nul |= !byte;
	if (decoder->head_len == sizeof(decoder->head))
		return true;
	if (decoder->head_has_nul)
		return decoder->head_len >= MIN_WIDE_BYTES && (byte == '\n' || byte == '\r');
	return decoder->head_len > 1 && (byte == '\n' || byte == '\r');
}

struct rdt_str rdt_decoder_next(struct rdt_decoder *decoder, struct rdt_str *chunk)
{
	struct rdt_str slice = *chunk;

	if (!decoder->encoding) {
		*chunk = rdt_str_skip(*chunk, 1);
		return add_to_head(decoder, *slice.ptr) ? decide(decoder) : RDT_STR("");
	}
	if (decoder->encoding != RDT_ENCODING_NARROW && slice.len > SLICE_BYTES)
		slice.len = SLICE_BYTES;
	*chunk = rdt_str_skip(*chunk, slice.len);
	return decode(decoder, slice);
}

struct rdt_str rdt_decoder_end(struct rdt_decoder *decoder)
{
	decoder->out.len = 0;
	struct rdt_str rest = decoder->encoding ? RDT_STR("") : decide(decoder);

	if (decoder->encoding == RDT_ENCODING_NARROW)
		return rest;
	if (is_narrow_line(rdt_buf_str(&decoder->narrow)))
		rdt_buf_add(&decoder->out, rdt_buf_str(&decoder->narrow));
	else
		add_as_wide(decoder);
	decoder->narrow.len = 0;
	return rdt_buf_str(&decoder->out);
}
