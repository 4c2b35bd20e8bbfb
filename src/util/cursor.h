/* Takes small things off the front of a text. After a failure the text may have moved. */
#ifndef RDT_UTIL_CURSOR_H
#define RDT_UTIL_CURSOR_H

#include "util/clock.h"
#include "util/str.h"

/* Any such number fits 32 bits. It also tells uptime from the epoch stamps of UCX and others. */
#define RDT_MAX_DIGITS 9

/* NUL past the end. */
static inline char rdt_peek(struct rdt_str text, size_t index)
{
	return (char)(index < text.len ? text.ptr[index] : '\0');
}

/* Whether the first four bytes of each are the same. Unlike memcmp(), it is never a call. */
static inline bool rdt_begins(const char *at, const char *wanted)
{
	uint32_t a, b;

	memcpy(&a, at, sizeof(a));
	memcpy(&b, wanted, sizeof(b));
	return a == b;
}

static inline bool rdt_is_name_byte(char c)
{
	return rdt_is_word(c) || c == '-' || c == '.';
}

static inline bool rdt_is_all(struct rdt_str text, bool (*wanted)(char))
{
	(void)rdt_str_take_while(&text, wanted);
	return !text.len;
}

static inline bool rdt_is_blank(char c)
{
	return c == ' ' || c == '\t' || c == '\r';
}

static inline struct rdt_str rdt_skip_blanks(struct rdt_str text)
{
	while (text.len && rdt_is_blank(*text.ptr))
		text = rdt_str_skip(text, 1);
	return text;
}

static inline struct rdt_str rdt_drop_end_blanks(struct rdt_str text)
{
	while (text.len && rdt_is_blank(text.ptr[text.len - 1]))
		text.len--;
	return text;
}

/* At least one. */
static inline bool rdt_take_blanks(struct rdt_str *text)
{
	size_t before = text->len;

	*text = rdt_skip_blanks(*text);
	return text->len < before;
}

static inline bool rdt_at_word_end(struct rdt_str text)
{
	return !text.len || rdt_is_blank(*text.ptr);
}

/* Everything up to the next blank. */
static inline struct rdt_str rdt_take_word(struct rdt_str *text)
{
	struct rdt_str word = { text->ptr, 0 };

	while (word.len < text->len && !rdt_is_blank(word.ptr[word.len]))
		word.len++;
	*text = rdt_str_skip(*text, word.len);
	return word;
}

static inline struct rdt_str rdt_first_word(struct rdt_str text)
{
	return rdt_take_word(&text);
}

/* Where `wanted` first occurs in `text`, or NULL. */
static inline const char *rdt_find(struct rdt_str text, struct rdt_str wanted)
{
	return memmem(text.ptr, text.len, wanted.ptr, wanted.len);
}

/* Everything up to the next newline, which goes too. */
static inline struct rdt_str rdt_take_line(struct rdt_str *text)
{
	const char *end = memchr(text->ptr, '\n', text->len);
	struct rdt_str line = { text->ptr, end ? (size_t)(end - text->ptr) : text->len };

	*text = rdt_str_skip(*text, line.len + (end != NULL));
	return line;
}

/* Returns how many digits there were. The number wraps if they are too many. */
static inline size_t rdt_take_digits(struct rdt_str *text, uint64_t *number)
{
	size_t digits = 0;
	uint64_t value = 0;

	for (; digits < text->len && rdt_is_digit(text->ptr[digits]); digits++)
		value = value * 10 + (uint64_t)(text->ptr[digits] - '0');
	*text = rdt_str_skip(*text, digits);
	*number = value;
	return digits;
}

static inline bool rdt_take_number(struct rdt_str *text, uint32_t *number)
{
	uint64_t value;
	size_t digits = rdt_take_digits(text, &value);

	*number = (uint32_t)value;
	return digits && digits <= RDT_MAX_DIGITS;
}

/* Up to 18 digits, so the number is a valid time too. */
static inline bool rdt_take_long_number(struct rdt_str *text, uint64_t *number)
{
	size_t digits = rdt_take_digits(text, number);

	return digits && digits <= 18;
}

/* The digits after a decimal point, as microseconds. Returns how many, or 0 for too many. */
static inline size_t rdt_take_fraction(struct rdt_str *text, int64_t *fraction_us)
{
	static const uint32_t nanoseconds[RDT_MAX_DIGITS + 1] = {
		0, 100000000, 10000000, 1000000, 100000, 10000, 1000, 100, 10, 1,
	};
	uint64_t value;
	size_t digits = rdt_take_digits(text, &value);

	if (digits > RDT_MAX_DIGITS)
		digits = 0;
	*fraction_us = (int64_t)(value * nanoseconds[digits] / 1000);
	return digits;
}

/* "812.104233". Returns the width of the fraction, or 0 for other text. */
static inline size_t rdt_take_seconds(struct rdt_str *text, int64_t *time_us)
{
	uint32_t seconds;

	if (!rdt_take_number(text, &seconds) || !rdt_str_take(text, "."))
		return 0;
	size_t digits = rdt_take_fraction(text, time_us);

	*time_us += seconds * RDT_SECOND_US;
	return digits;
}

/* All of it, if it is no longer than `bytes`. */
static inline struct rdt_str rdt_first_bytes(struct rdt_str text, size_t bytes)
{
	return (struct rdt_str){ text.ptr, text.len < bytes ? text.len : bytes };
}

/* In the pattern, `?` stands for any byte. */
static inline bool rdt_starts_like(struct rdt_str text, const char *pattern)
{
	return rdt_glob(pattern, rdt_first_bytes(text, strlen(pattern)));
}

static inline bool rdt_ends_with(struct rdt_str text, const char *ending)
{
	size_t len = strlen(ending);

	return text.len >= len && !memcmp(text.ptr + text.len - len, ending, len);
}

#endif
