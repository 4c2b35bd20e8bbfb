/*
 * Finds addresses in the lines of register dumps: by the register that a word is read from, and by
 * its bytes. A line is judged alone, since a stream shows it before its dump has ended.
 */
#include "output/redact/redactor.h"

#define MAX_ROW_BYTES 64
/* Of an address that goes on in the next row, or began in the one before. */
#define MIN_EDGE_BYTES 2
/* od pads its offsets to this many, in octal and in decimal. */
#define OD_OFFSET_DIGITS 7

struct row {
	size_t words, count;
	unsigned char printed[MAX_ROW_BYTES], swapped[MAX_ROW_BYTES]; /* within each word */
	struct word {
		struct rdt_str text;
		uint64_t value, bytes; /* a bit for each byte of the row that it holds */
	} word[MAX_ROW_BYTES];
};

static uint64_t bits(size_t first, size_t count)
{
	return UINT64_MAX >> (MAX_ROW_BYTES - count) << first;
}

static void read_row(struct row *row, struct rdt_str words)
{
	row->words = row->count = 0;
	for (struct rdt_str digits; rdt_str_next_word(&words, &digits);) {
		bool octal = digits.len == 3 || digits.len == 6;
		size_t bytes = digits.len / (octal ? 3 : 2);
		int64_t value;

		if (!bytes || bytes > sizeof(value) || row->count + bytes > MAX_ROW_BYTES ||
		    !rdt_str_to_int(digits, octal ? 8 : 16, &value))
			return;
		row->word[row->words++] =
			(struct word){ digits, (uint64_t)value, bits(row->count, bytes) };
		for (size_t i = 0; i < bytes; i++)
			row->swapped[row->count + i] = row->printed[row->count + bytes - 1 - i] =
				(unsigned char)((uint64_t)value >> 8 * i);
		row->count += bytes;
	}
}

/* One row does not tell the radix of its address, so each that it may have counts. */
static uint64_t register_bytes(const struct rdt_redactor *redactor, struct rdt_value address,
                               size_t count)
{
	static const unsigned radixes[] = { 16, 8, 10 };
	struct rdt_str digits = address.text;
	bool may_be_od = digits.len == OD_OFFSET_DIGITS ||
	                 (digits.len > OD_OFFSET_DIGITS && *digits.ptr != '0');
	uint64_t mask = 0;

	for (size_t i = 0; i < (may_be_od ? RDT_COUNT(radixes) : 1); i++)
		if (address.type == RDT_INT || rdt_str_to_int(digits, radixes[i], &address.number))
			mask |= rdt_address_register_bytes(redactor, address.number, count);
	return mask;
}

/* What the bytes of an address are in a row: all of it, its start or its end. */
enum piece {
	WHOLE,
	START,
	END,
};

static struct rdt_str piece_key(char *key, enum piece piece, const unsigned char *bytes,
                                size_t count)
{
	key[0] = (char)piece;
	memcpy(key + 1, bytes, count);
	return (struct rdt_str){ key, 1 + count };
}

static void add_piece(struct rdt_redactor *redactor, enum piece piece, const unsigned char *bytes,
                      size_t count)
{
	char key[1 + RDT_GID_BYTES];

	if (rdt_mixed_bytes(bytes, count) >= (piece == END && count == MIN_EDGE_BYTES ? 1 : 2))
		rdt_map_put(&redactor->pieces, piece_key(key, piece, bytes, count), redactor);
}

/* Most logs have no rows, so this waits for one. */
static void index_addresses(struct rdt_redactor *redactor)
{
	for (; redactor->indexed < redactor->learnt.count; redactor->indexed++) {
		struct rdt_str address = redactor->learnt.at[redactor->indexed]->address;
		const unsigned char *bytes = (const unsigned char *)address.ptr;
		unsigned char reversed[RDT_GID_BYTES];

		if (address.len > RDT_GID_BYTES)
			continue;
		for (size_t i = 0; i < address.len; i++)
			reversed[i] = bytes[address.len - 1 - i];
		add_piece(redactor, WHOLE, bytes, address.len);
		/* As a little-endian CPU stores it, unless it then is a small number. */
		if (rdt_mixed_bytes(bytes, address.len) > 2)
			add_piece(redactor, WHOLE, reversed, address.len);
		for (size_t len = MIN_EDGE_BYTES; len < address.len; len++) {
			add_piece(redactor, START, bytes, len);
			add_piece(redactor, END, bytes + address.len - len, len);
		}
	}
}

static uint64_t known_bytes(const struct rdt_redactor *redactor, const unsigned char *bytes,
                            size_t count)
{
	char key[1 + RDT_GID_BYTES];
	uint64_t mask = 0;

	for (size_t len = MIN_EDGE_BYTES; len <= count && len <= RDT_GID_BYTES; len++) {
		const struct rdt_map *pieces = &redactor->pieces;
		bool is_size =
			len == RDT_IPV4_BYTES || len == RDT_MAC_BYTES || len % RDT_GUID_BYTES == 0;

		for (size_t at = 0; is_size && at + len <= count; at++)
			if (rdt_map_get(pieces, piece_key(key, WHOLE, bytes + at, len)))
				mask |= bits(at, len);
		if (count < RDT_GUID_BYTES)
			continue;
		if (rdt_map_get(pieces, piece_key(key, END, bytes, len)))
			mask |= bits(0, len);
		if (rdt_map_get(pieces, piece_key(key, START, bytes + count - len, len)))
			mask |= bits(count - len, len);
	}
	return mask;
}

bool rdt_identify_words(struct rdt_redactor *redactor, struct rdt_value address,
                        struct rdt_str words)
{
	struct rdt_pos pos = rdt_pos_of(words);
	const char *replaced = words.ptr; /* up to here by the walk, which has a stand-in for it */
	bool any = false;
	struct row row;

	read_row(&row, words);
	index_addresses(redactor);
	uint64_t held = register_bytes(redactor, address, row.count);
	uint64_t known = known_bytes(redactor, row.printed, row.count) |
	                 known_bytes(redactor, row.swapped, row.count);

	for (const struct word *word = row.word; word < row.word + row.words; word++) {
		pos.at = word->text.ptr;
		if (pos.at >= replaced && !held)
			replaced = pos.at + rdt_find_dumped_address(redactor, pos).len;
		if (pos.at < replaced) {
			any = true;
		} else if (word->value && (word->bytes & (held | known) ||
		                           (address.type == RDT_NULL &&
		                            (redactor->follows_address ||
		                             rdt_shares_register_value(redactor, word->value))))) {
			rdt_identify(redactor, word->text, &redactor->blank_digits);
			any = true;
		}
	}
	return any;
}

void rdt_identify_column(struct rdt_redactor *redactor, struct rdt_str text)
{
	text = rdt_str_trim(text);
	/* The frame of hexdump -C and of od. */
	if (text.len > 1 && (*text.ptr == '|' || *text.ptr == '>') &&
	    text.ptr[text.len - 1] == (*text.ptr == '|' ? '|' : '<'))
		text = (struct rdt_str){ text.ptr + 1, text.len - 2 };
	rdt_identify(redactor, text, &redactor->blank_text);
}

bool rdt_is_address_reading(struct rdt_redactor *redactor, const struct rdt_fields *fields)
{
	int64_t value = rdt_value_int(rdt_fields_get(fields, "value"));

	return value != RDT_UNKNOWN &&
	       (rdt_is_address_register(redactor, rdt_fields_get(fields, "name").text) ||
	        register_bytes(redactor, rdt_fields_get(fields, "address"),
	                       (uint64_t)value >> 32 ? sizeof(uint64_t) : sizeof(uint32_t)));
}

/* A tool may print the value twice: in hex, and in decimal with or without a sign. */
static void identify_number(struct rdt_redactor *redactor, struct rdt_str message, int64_t value)
{
	if (rdt_register_stand_in(redactor, value) == value)
		return;
	for (struct rdt_pos pos = rdt_pos_of(message); pos.at < pos.end;) {
		struct rdt_str word = { pos.at, rdt_run_at(pos, 0, rdt_is_alnum) };
		int64_t hex = 0, decimal = 0;

		(void)rdt_str_to_int(word, 16, &hex);
		(void)rdt_str_to_int(word, 10, &decimal);
		if (rdt_pos_char(pos, -1) == '-')
			decimal = (uint32_t)(0 - (uint64_t)decimal);
		if (hex == value || decimal == value)
			rdt_identify(redactor,
			             rdt_str_skip(word, rdt_pos_before(pos, "0x") ? 2 : 0),
			             &redactor->blank_digits);
		pos.at += word.len ? word.len : 1;
	}
}

/* What follows `part` in the text. */
static struct rdt_str after(struct rdt_str text, struct rdt_str part)
{
	const char *at = part.len ? memmem(text.ptr, text.len, part.ptr, part.len) : NULL;

	return at ? rdt_str_skip(text, (size_t)(at - text.ptr) + part.len) : text;
}

void rdt_identify_reading(struct rdt_redactor *redactor, struct rdt_str message,
                          const struct rdt_fields *fields)
{
	struct rdt_value address = rdt_fields_get(fields, "address");
	struct rdt_str words = rdt_fields_get(fields, "words").text;

	message = after(message, address.text);
	struct rdt_str column = after(message, words);

	if (column.len < message.len) {
		words.ptr = column.ptr - words.len;
		if (rdt_identify_words(redactor, address, words))
			rdt_identify_column(redactor, column);
		redactor->follows_address = false;
	} else if (rdt_is_address_reading(redactor, fields)) {
		identify_number(redactor, message, rdt_value_int(rdt_fields_get(fields, "value")));
	} else if (fields->count == 1 && address.type != RDT_NULL) {
		redactor->follows_address = register_bytes(redactor, address, sizeof(uint64_t));
	}
}

bool rdt_may_be_reading(struct rdt_str text)
{
	bool follows_number = false;

	for (struct rdt_pos pos = rdt_pos_of(text); pos.at < pos.end;) {
		size_t len = rdt_run_at(pos, 0, rdt_is_alnum), digits = rdt_digits_at(pos, 16);

		if (len && ((follows_number && digits == len && len > 1) ||
		            (digits == 1 && rdt_pos_before(pos, "0x"))))
			return true;
		if (len || (*pos.at != ' ' && *pos.at != '\t' && *pos.at != ':'))
			follows_number = len && digits == len;
		pos.at += len ? len : 1;
	}
	return false;
}

void rdt_put_blank(const struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_hit hit)
{
	char digit = redactor->keeps_forms ? '0' : 'x';

	for (size_t i = 0; out && i < hit.len; i++)
		rdt_buf_putc(out, (char)(hit.alias == &redactor->blank_text ? '.' : digit));
}
