/* What follows a | in an expression. No filter is given a null. */
#include "rules/expr/syntax.h"

#include <inttypes.h>

static struct rdt_value print_hex(struct rdt_value value, struct rdt_scratch *scratch,
                                  const char *prefix, int digits)
{
	int64_t number = rdt_value_int(value);
	size_t mark = scratch->buf.len;

	if (number == RDT_UNKNOWN)
		return RDT_NO_VALUE;
	rdt_buf_printf(&scratch->buf, "%s%0*" PRIx64, prefix, digits, (uint64_t)number);
	return rdt_text(rdt_scratch_take(scratch, mark));
}

static struct rdt_value hex(struct rdt_value value, struct rdt_scratch *scratch)
{
	return print_hex(value, scratch, "0x", 1);
}

static struct rdt_value hex2(struct rdt_value value, struct rdt_scratch *scratch)
{
	return print_hex(value, scratch, "", 2);
}

static struct rdt_value hex4(struct rdt_value value, struct rdt_scratch *scratch)
{
	return print_hex(value, scratch, "", 4);
}

static struct rdt_value unhex(struct rdt_value value, struct rdt_scratch *scratch)
{
	struct rdt_str words = rdt_scratch_text(scratch, value);
	size_t mark = scratch->buf.len;
	struct rdt_str word;
	int64_t number = 0;

	while (rdt_str_next_word(&words, &word))
		rdt_buf_add(&scratch->buf, word);
	return rdt_str_to_int(rdt_scratch_take(scratch, mark), 16, &number) ? rdt_int(number)
	                                                                    : RDT_NO_VALUE;
}

static struct rdt_value lower(struct rdt_value value, struct rdt_scratch *scratch)
{
	struct rdt_str text = rdt_scratch_text(scratch, value);
	char *copy = rdt_arena_copy(&scratch->arena, text);

	for (size_t i = 0; i < text.len; i++)
		if (rdt_is_alpha(copy[i]))
			copy[i] |= 0x20;
	return rdt_text((struct rdt_str){ copy, text.len });
}

/* The length of the number that starts the text: a whole hexadecimal word, or else digits. */
static size_t number_length(struct rdt_str text, bool starts_word)
{
	size_t hex_len = rdt_str_starts(text, "0x") ? 2 : 0;
	bool has_digit = hex_len > 0;

	for (; hex_len < text.len && rdt_is_hex(text.ptr[hex_len]); hex_len++)
		has_digit |= rdt_is_digit(text.ptr[hex_len]);
	if (starts_word && (has_digit || hex_len >= 8) &&
	    (hex_len == text.len || !rdt_is_word(text.ptr[hex_len])))
		return hex_len;
	return rdt_str_take_while(&text, rdt_is_digit).len;
}

struct rdt_value rdt_text_shape(struct rdt_value value, struct rdt_scratch *scratch)
{
	struct rdt_str text = rdt_scratch_text(scratch, value);
	size_t mark = scratch->buf.len;

	for (size_t at = 0; at < text.len;) {
		bool starts_word = !at || !rdt_is_word(text.ptr[at - 1]);
		size_t len = starts_word || rdt_is_digit(text.ptr[at])
		                     ? number_length(rdt_str_skip(text, at), starts_word)
		                     : 0;

		rdt_buf_add(&scratch->buf,
		            len ? RDT_STR("N") : (struct rdt_str){ text.ptr + at, 1 });
		at += len ? len : 1;
	}
	return rdt_text(rdt_scratch_take(scratch, mark));
}

/* 5.15.0-91 gives 515. A minor number past 99 counts as 99, to keep the order. */
static struct rdt_value release(struct rdt_value value, struct rdt_scratch *scratch)
{
	struct rdt_str text = rdt_scratch_text(scratch, value);
	int64_t parts[2] = { 0 };

	for (size_t i = 0; i < RDT_COUNT(parts); i++) {
		struct rdt_str digits = rdt_str_take_while(&text, rdt_is_digit);

		if (digits.len > 6 || !rdt_str_to_int(digits, 10, &parts[i]))
			return RDT_NO_VALUE;
		if (!rdt_str_take(&text, "."))
			text.len = 0;
	}
	return rdt_int(parts[0] * 100 + RDT_MIN(parts[1], 99));
}

const struct rdt_filter rdt_filters[] = {
	{ "hex", hex },         { "hex2", hex2 },   { "hex4", hex4 },
	{ "unhex", unhex },     { "lower", lower }, { "shape", rdt_text_shape },
	{ "release", release }, { NULL, NULL },
};
