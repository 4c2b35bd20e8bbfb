/*
 * Cuts an event into what it shares with others and what it does not. Two prints of one message
 * mostly differ in the line's prefix and in one word, such as a pointer or a pid. Where the cuts
 * fall decides only how much is shared: the view joins the pieces again.
 */
#ifndef RDT_DB_WRITE_SPLIT_H
#define RDT_DB_WRITE_SPLIT_H

#include "db/write/batch.h"

/* The line is prefix, before, word, after. The word, unless empty, also ends a field's value. */
struct rdt_split {
	const struct rdt_packed_event *event;
	struct rdt_str prefix, before, after;
	struct rdt_str fields; /* packed */
	struct rdt_str word;   /* inside `fields`; for a pid, empty and at their end */
	size_t digits;
	uint32_t pid_fields; /* if the word is a pid, a bit for each field that it is or ends */
	bool stamped;        /* the prefix follows from the time */
	uint64_t number;     /* what the word says, read as hexadecimal */
};

/* A second as dmesg prints it, up to the point. Zero it to begin with. */
struct rdt_second {
	int64_t us;
	size_t len; /* of the end of `text` */
	char text[24];
};

/* Cuts the prefix off the packed event at `at`, and returns where the next one is. */
const char *rdt_split_begin(struct rdt_split *split, const char *at, struct rdt_second *last);
void rdt_split_find_word(struct rdt_split *split);

static inline struct rdt_str rdt_between(const char *from, const char *to)
{
	return (struct rdt_str){ from, (size_t)(to - from) };
}

static inline const char *rdt_end_of(struct rdt_str str)
{
	return str.ptr + str.len;
}

/* Adds eight digits to `number`. They are valid if printing them again gives the same bytes. */
static inline bool rdt_read_eight(const char *digits, uint64_t *number)
{
	const uint64_t each = 0x0101010101010101U;
	uint64_t bytes;

	memcpy(&bytes, digits, sizeof(bytes));
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
	bytes = __builtin_bswap64(bytes);
#endif
	uint64_t values = ((bytes & each * 15) + (bytes >> 6 & each) * 9) & each * 15;
	uint64_t printed =
		values + each * '0' + ((values + each * 6) >> 4 & each) * ('a' - '9' - 1);

	values = (values | values >> 4) & 0x00ff00ff00ff00ffU;
	values = (values | values >> 8) & 0x0000ffff0000ffffU;
	*number = *number << 32 | (uint32_t)(values | values >> 16);
	return printed == bytes;
}

/* Only lower case, as the view prints it. */
static inline bool rdt_read_hex(struct rdt_str word, uint64_t *number)
{
	uint64_t sum = 0;

	for (; word.len >= 8; word = rdt_str_skip(word, 8))
		if (!rdt_read_eight(word.ptr, &sum))
			return false;
	for (size_t i = 0; i < word.len; i++) {
		char digit = word.ptr[i];

		if (!rdt_is_digit(digit) && (digit < 'a' || digit > 'f'))
			return false;
		sum = sum << 4 | (uint64_t)rdt_hex_digit(digit);
	}
	*number = sum;
	return true;
}

#endif
