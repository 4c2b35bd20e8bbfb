/* Decodes a number or a dump of bytes by a code table. */
#include "output/inspect/decode/decode.h"
#include "util/cursor.h"

#include <ctype.h>
#include <endian.h>
#include <errno.h>
#include <inttypes.h>

/* The end of a record, or a number as eight big-endian bytes. */
struct bytes {
	const unsigned char *at;
	size_t first; /* the offset of at[0] */
};

static const struct rdt_code_table *
table_named(const struct rdt_decoder *decoder, const struct rdt_code_table *owner, const char *name)
{
	const struct rdt_code_table *table = rdt_codes_table(decoder->codes, rdt_str_of(name));

	if (!table)
		rdt_raise(decoder->heap, -EINVAL,
		          "the table '%s' refers to '%s', which no rule file defines", owner->name,
		          name);
	return table;
}

static uint64_t low_bits(unsigned count)
{
	return UINT64_MAX >> (64 - count);
}

static int64_t field_value(const struct rdt_code_field *field, struct bytes bytes)
{
	uint64_t value = 0;

	for (size_t i = field->first; i <= field->last; i++)
		value = value << 8 | bytes.at[i - bytes.first];
	return (int64_t)(value >> field->lsb & low_bits(field->msb - field->lsb + 1));
}

static bool applies(const struct rdt_code_table *table, const struct rdt_code_field *field,
                    struct bytes bytes)
{
	if (!field->when)
		return true;
	rdt_vec_each(other, &table->fields)
		if (!strcmp(other->name, field->when))
			rdt_vec_each(value, &field->when_values)
				if (*value == field_value(other, bytes))
					return true;
	return false;
}

static const char *place_of(struct rdt_heap *heap, const struct rdt_code_table *table,
                            const struct rdt_code_field *field)
{
	const char *bits = rdt_bits_text(heap, field->msb, field->lsb);

	if (!table->length)
		return bits;
	const char *bytes = field->first == field->last
	                            ? rdt_format(heap, "byte %zu", field->first)
	                            : rdt_format(heap, "bytes %zu-%zu", field->first, field->last);

	if (field->msb - field->lsb + 1 == 8 * (field->last - field->first + 1))
		return bytes;
	return rdt_format(heap, "%s, %s", bytes, bits);
}

static struct rdt_decoded_field decode_field(const struct rdt_decoder *decoder,
                                             const struct rdt_code_table *table,
                                             const struct rdt_code_field *field, struct bytes bytes)
{
	struct rdt_decoded_field part = {
		.name = field->name,
		.place = place_of(decoder->heap, table, field),
		.width = field->msb - field->lsb + 1,
		.value = field_value(field, bytes),
		.meaning = field->about,
		.unconfirmed = field->unconfirmed,
	};

	part.ignorable = !table->length && !part.value && !field->codes;
	if (field->codes) {
		const struct rdt_code *code = rdt_codes_find(
			table_named(decoder, table, field->codes), rdt_int(part.value));

		part.code = code ? code->name : NULL;
		part.meaning = code ? code->meaning : "no known meaning";
	}
	return part;
}

static const char *in_brief(struct rdt_heap *heap, const struct rdt_decoded_field *part)
{
	const char *doubt = part->unconfirmed ? " (unconfirmed)" : "";

	if (part->width == 1 && part->value && !part->code)
		return rdt_format(heap, "%s%s", part->name, doubt);
	return rdt_format(heap, "%s 0x%0*" PRIx64 "%s%s", part->name, part->width == 8 ? 2 : 1,
	                  (uint64_t)part->value,
	                  part->code ? rdt_format(heap, " (%s)", part->code) : "", doubt);
}

/* Returns a summary of the fields that it adds, or "" if none is set. */
static const char *add_fields(const struct rdt_decoder *decoder, const struct rdt_code_table *table,
                              struct bytes bytes, struct rdt_decoded *decoded)
{
	struct rdt_names briefs = { 0 };

	rdt_vec_each(field, &table->fields) {
		if (!applies(table, field, bytes))
			continue;
		struct rdt_decoded_field part = decode_field(decoder, table, field, bytes);

		rdt_vec_push(decoder->heap, &decoded->fields, part);
		if (!part.ignorable)
			rdt_vec_push(decoder->heap, &briefs, in_brief(decoder->heap, &part));
	}
	return rdt_join(decoder->heap, &briefs, ", ");
}

static int64_t number_named(const struct rdt_decoder *decoder, const struct rdt_code_table *table,
                            const char *name)
{
	rdt_vec_each(code, &table->numbered)
		if (rdt_decode_same_name((*code)->name, name))
			return (*code)->number;
	if (!table->spelled)
		return RDT_UNKNOWN;
	char *lower = rdt_strdup(decoder->heap, rdt_str_of(name));

	for (char *c = lower; *c; c++)
		*c = (char)tolower((unsigned char)*c);
	const struct rdt_code *code =
		rdt_map_get(&table_named(decoder, table, table->spelled)->words, rdt_str_of(lower));

	return code ? rdt_value_int(rdt_text_or_null(code->name)) : RDT_UNKNOWN;
}

/* The text is tried as a name first, since a name may consist of hex digits. */
static int64_t number_of(const struct rdt_decoder *decoder, const struct rdt_code_table *table,
                         const char *text)
{
	bool minus = *text == '-';
	const struct rdt_code_table *names =
		minus && table->negative ? table_named(decoder, table, table->negative) : table;
	bool is_decimal = text[minus] && rdt_is_all(rdt_str_of(text + minus), rdt_is_digit);
	int64_t number = is_decimal ? RDT_UNKNOWN : number_named(decoder, names, text + minus);
	struct rdt_names choices = { 0 };

	if (number != RDT_UNKNOWN)
		return minus ? -number : number;
	if (rdt_decode_number(text, &number) && number != RDT_UNKNOWN)
		return number;
	rdt_vec_each(code, &table->numbered)
		rdt_vec_push(decoder->heap, &choices, (*code)->name);
	rdt_decode_refuse(decoder->heap,
	                  rdt_format(decoder->heap, "number, and no name of %s", table->name), text,
	                  choices);
}

/* Some drivers print hex with no 0x. */
static void note_hex_reading(struct rdt_heap *heap, const struct rdt_code_table *table,
                             struct rdt_decoded *decoded)
{
	int64_t number;

	if (!rdt_decode_number(rdt_format(heap, "0x%s", decoded->input), &number))
		return;
	const struct rdt_code *code = rdt_codes_find(table, rdt_int(number));

	if (code)
		rdt_names_printf(heap, &decoded->notes, "Read as hex, 0x%s is %s.", decoded->input,
		                 code->name);
}

static void add_number_fields(const struct rdt_decoder *decoder, const struct rdt_code_table *table,
                              struct rdt_decoded *decoded)
{
	struct rdt_heap *heap = decoder->heap;
	const uint64_t big_endian = htobe64((uint64_t)decoded->value);
	const struct bytes bytes = { (const unsigned char *)&big_endian, 0 };
	uint64_t rest = (uint64_t)decoded->value & ~(uint64_t)table->mask;
	const char *brief = add_fields(decoder, table, bytes, decoded);

	if (*brief)
		decoded->answer = table->numbered.count
		                          ? rdt_format(heap, "%s, with %s", decoded->answer, brief)
		                          : brief;
	decoded->known |= !table->numbered.count;
	rdt_vec_each(field, &table->fields)
		rest &= ~(low_bits(field->msb - field->lsb + 1) << field->lsb);
	if (rest)
		rdt_names_printf(heap, &decoded->notes, "Bits 0x%" PRIx64 " have no known meaning.",
		                 rest);
}

struct rdt_decoded rdt_decode_code(const struct rdt_decoder *decoder,
                                   const struct rdt_code_table *table, const char *text)
{
	struct rdt_heap *heap = decoder->heap;
	int64_t number = number_of(decoder, table, text);

	/* A negative int that was printed with %x or %u. */
	if ((table->sign_ignored || table->negative) && number > INT32_MAX && number <= UINT32_MAX)
		number -= (int64_t)UINT32_MAX + 1;
	if (number < 0 && table->negative)
		table = table_named(decoder, table, table->negative);
	const struct rdt_code *code = rdt_codes_find(table, rdt_int(number));
	struct rdt_decoded decoded = {
		.input = text,
		.heading = number < 10 ? rdt_format(heap, "%" PRId64, number)
		                       : rdt_field_value_text(heap, (uint64_t)number),
		.answer = code ? code->name : "no known meaning",
		.name = code ? code->name : NULL,
		.meaning = code ? code->meaning : NULL,
		.value = number,
		.address = RDT_UNKNOWN,
		.queue = RDT_UNKNOWN,
		.known = code != NULL,
	};

	if (!code)
		note_hex_reading(heap, table, &decoded);
	if (number >= 0)
		add_number_fields(decoder, table, &decoded);
	return decoded;
}

/* What comes before a line's last colon is its prefix and offset. */
static void read_row(struct rdt_heap *heap, struct rdt_str row, struct rdt_buf *bytes)
{
	struct rdt_str word;
	size_t start = row.len;

	while (start && row.ptr[start - 1] != ':' && row.ptr[start - 1] != ']')
		start--;
	for (row = rdt_str_trim(rdt_str_skip(row, start)); rdt_str_next_word(&row, &word);) {
		(void)rdt_str_take(&word, "0x");
		if (word.len % 2 || !rdt_is_all(word, rdt_is_hex))
			rdt_raise(heap, -EINVAL,
			          "'%.*s' is not bytes in hex, such as 25 or 250001a1",
			          RDT_STR_ARG(word));
		for (size_t i = 0; i < word.len; i += 2)
			rdt_buf_putc(bytes, (char)(16 * rdt_hex_digit(word.ptr[i]) +
			                           rdt_hex_digit(word.ptr[i + 1])));
	}
}

struct rdt_decoded rdt_decode_record(const struct rdt_decoder *decoder,
                                     const struct rdt_code_table *table, const char *text)
{
	struct rdt_buf bytes = { .heap = decoder->heap };
	struct rdt_decoded decoded = RDT_DECODED_TEXT;
	size_t least = 1;

	decoded.input = text;
	for (struct rdt_str rest = rdt_str_of(text); rest.len;)
		read_row(decoder->heap, rdt_take_line(&rest), &bytes);
	rdt_vec_each(field, &table->fields)
		if (table->length - field->first > least)
			least = table->length - field->first;
	if (bytes.len < least || bytes.len > table->length)
		rdt_raise(
			decoder->heap, -EINVAL,
			"%s takes %zu bytes, or at least the last %zu of them, and %zu were given",
			table->name, table->length, least, bytes.len);
	decoded.answer = add_fields(
		decoder, table,
		(struct bytes){ (const unsigned char *)bytes.ptr, table->length - bytes.len },
		&decoded);
	return decoded;
}
