/*
 * The shape of a message: its words, with # for each number, pointer and id. The rules' filter
 * `shape` is another function: fingerprints rest on that one, while this one is free to improve.
 */
#include "output/inspect/diff/diff.h"
#include "util/cursor.h"

#define MAX_SHAPE_BYTES 240
/* From this length, a word of hex letters or with several numbers in it is an id. */
#define ID_LETTERS 6

static struct rdt_str word_at(struct rdt_str text)
{
	return rdt_str_take_while(&text, rdt_is_alnum);
}

static bool is_hex(struct rdt_str word)
{
	return word.len && rdt_is_all(word, rdt_is_hex);
}

static size_t numbers_in(struct rdt_str word)
{
	size_t count = 0;

	for (size_t i = 0; i < word.len; i++)
		count += rdt_is_digit(word.ptr[i]) && (!i || !rdt_is_digit(word.ptr[i - 1]));
	return count;
}

static bool joins_numbers(char c)
{
	return c == ' ' || c == ':' || c == '.' || c == '-' || c == ',' || c == '/';
}

/* How much of the shape's end is a # and what joins it to the next one; 0 if it ends otherwise. */
static size_t open_number(const struct rdt_buf *shape)
{
	const char *end = shape->ptr ? shape->ptr + shape->len : NULL;

	if (!end || shape->len < 2)
		return 0;
	if (end[-2] == '#' && joins_numbers(end[-1]))
		return 2;
	return shape->len > 2 && end[-3] == '#' && end[-2] == ':' && joins_numbers(end[-1]) ? 3 : 0;
}

/* Short hex with no digit, as in a MAC or a dump, counts as a number only next to other hex. */
static bool is_number(const struct rdt_buf *shape, struct rdt_str word, struct rdt_str rest)
{
	size_t numbers = numbers_in(word);

	if (rdt_str_starts(word, "0x") || (numbers > 1 && word.len > ID_LETTERS + 1))
		return true;
	if (!is_hex(word))
		return false;
	if (numbers || word.len >= ID_LETTERS)
		return true;
	if (word.len % 2)
		return false;
	return open_number(shape) ||
	       (rest.len && joins_numbers(rest.ptr[0]) &&
	        is_hex(word_at(rdt_str_skip(rest, rdt_str_starts(rest, "::") ? 2 : 1))));
}

/* A run of numbers, such as an address or a dump, is one. */
static void add_number(struct rdt_buf *shape)
{
	shape->len -= open_number(shape);
	rdt_buf_putc(shape, '#');
}

static void add_word(struct rdt_buf *shape, struct rdt_str word)
{
	for (size_t i = 0; i < word.len; i++) {
		if (!rdt_is_digit(word.ptr[i]))
			rdt_buf_putc(shape, word.ptr[i]);
		else if (!i || !rdt_is_digit(word.ptr[i - 1]))
			rdt_buf_putc(shape, '#');
	}
}

static size_t hidden_pointer(struct rdt_str text)
{
	static const char *const spellings[] = { "(____ptrval____)", "(ptrval)" };

	for (size_t i = 0; text.ptr[0] == '(' && i < RDT_COUNT(spellings); i++)
		if (rdt_str_starts(text, spellings[i]))
			return strlen(spellings[i]);
	return 0;
}

/* Blanks that pad a number to a width come and go with its size. */
static void add_mark(struct rdt_buf *shape, char c)
{
	if (c != ' ' && c != '\t' && c != '\0')
		rdt_buf_putc(shape, c);
	else if (shape->len && !strchr(" [(=", shape->ptr[shape->len - 1]))
		rdt_buf_putc(shape, ' ');
}

/* Dynamic debug adds "module:function: " or not, by its flags. */
static struct rdt_str without_origin(struct rdt_str message)
{
	size_t len = 0, colons = 0;

	for (; len < message.len && (rdt_is_word(message.ptr[len]) || message.ptr[len] == ':');
	     len++)
		colons += message.ptr[len] == ':';
	if (colons < 2 || len == message.len || message.ptr[len - 1] != ':' ||
	    message.ptr[len] != ' ')
		return message;
	return rdt_str_skip(message, len + 1);
}

void rdt_shape_of(struct rdt_buf *shape, struct rdt_str message)
{
	message = without_origin(message);
	shape->len = 0;
	while (message.len && shape->len < MAX_SHAPE_BYTES) {
		struct rdt_str word = word_at(message);
		size_t taken = word.len ? word.len : hidden_pointer(message);

		if (!taken)
			add_mark(shape, message.ptr[0]);
		else if (!word.len || is_number(shape, word, rdt_str_skip(message, word.len)))
			add_number(shape);
		else
			add_word(shape, word);
		message = rdt_str_skip(message, taken ? taken : 1);
	}
	if (shape->len > MAX_SHAPE_BYTES)
		shape->len = MAX_SHAPE_BYTES;
}
