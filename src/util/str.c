#include "util/str.h"

#include <stdio.h>

/* clang-format off */
const bool rdt_word_bytes[256] = {
	['0'] = 1, ['1'] = 1, ['2'] = 1, ['3'] = 1, ['4'] = 1, ['5'] = 1, ['6'] = 1, ['7'] = 1,
	['8'] = 1, ['9'] = 1, ['A'] = 1, ['B'] = 1, ['C'] = 1, ['D'] = 1, ['E'] = 1, ['F'] = 1,
	['G'] = 1, ['H'] = 1, ['I'] = 1, ['J'] = 1, ['K'] = 1, ['L'] = 1, ['M'] = 1, ['N'] = 1,
	['O'] = 1, ['P'] = 1, ['Q'] = 1, ['R'] = 1, ['S'] = 1, ['T'] = 1, ['U'] = 1, ['V'] = 1,
	['W'] = 1, ['X'] = 1, ['Y'] = 1, ['Z'] = 1, ['a'] = 1, ['b'] = 1, ['c'] = 1, ['d'] = 1,
	['e'] = 1, ['f'] = 1, ['g'] = 1, ['h'] = 1, ['i'] = 1, ['j'] = 1, ['k'] = 1, ['l'] = 1,
	['m'] = 1, ['n'] = 1, ['o'] = 1, ['p'] = 1, ['q'] = 1, ['r'] = 1, ['s'] = 1, ['t'] = 1,
	['u'] = 1, ['v'] = 1, ['w'] = 1, ['x'] = 1, ['y'] = 1, ['z'] = 1, ['_'] = 1,
};
/* clang-format on */

static bool is_blank(char c)
{
	return c == ' ' || (c >= '\t' && c <= '\r');
}

struct rdt_str rdt_str_trim(struct rdt_str str)
{
	while (str.len && is_blank(str.ptr[0]))
		str = rdt_str_skip(str, 1);
	while (str.len && is_blank(str.ptr[str.len - 1]))
		str.len--;
	return str;
}

static bool separates_words(char c)
{
	return c <= ',' && (c == ',' || is_blank(c));
}

bool rdt_str_next_word(struct rdt_str *list, struct rdt_str *word)
{
	struct rdt_str rest = *list;
	size_t len = 0;

	while (rest.len && separates_words(rest.ptr[0]))
		rest = rdt_str_skip(rest, 1);
	while (len < rest.len && !separates_words(rest.ptr[len]))
		len++;
	if (len)
		*word = (struct rdt_str){ rest.ptr, len };
	*list = len ? rdt_str_skip(rest, len) : rest;
	return len > 0;
}

bool rdt_str_to_int(struct rdt_str str, unsigned base, int64_t *out)
{
	bool negative = str.len && str.ptr[0] == '-';
	uint64_t number = 0;

	if (negative)
		str = rdt_str_skip(str, 1);
	if (str.len > 2 && str.ptr[0] == '0' && (str.ptr[1] | 0x20) == 'x') {
		str = rdt_str_skip(str, 2);
		base = 16;
	}
	for (size_t i = 0; i < str.len; i++) {
		int digit = rdt_hex_digit(str.ptr[i]);

		if (digit < 0 || (unsigned)digit >= base ||
		    __builtin_mul_overflow(number, base, &number) ||
		    __builtin_add_overflow(number, (unsigned)digit, &number))
			return false;
	}
	if (str.len)
		*out = (int64_t)(negative ? -number : number);
	return str.len > 0;
}

bool rdt_glob(const char *pattern, struct rdt_str text)
{
	const char *after_star = NULL;
	size_t retry = 0;

	for (size_t at = 0; at < text.len;) {
		if (*pattern == '*') {
			after_star = ++pattern;
			retry = at;
		} else if (*pattern && (*pattern == '?' || *pattern == text.ptr[at])) {
			pattern++;
			at++;
		} else if (after_star) {
			pattern = after_star;
			at = ++retry;
		} else {
			return false;
		}
	}
	while (*pattern == '*')
		pattern++;
	return !*pattern;
}

bool rdt_glob_any_word(const char *pattern, struct rdt_str list)
{
	bool anchored = *pattern != '*' && *pattern != '?';
	struct rdt_str word;

	for (struct rdt_str rest = list; rest.len;) {
		const char *at = anchored ? memchr(rest.ptr, *pattern, rest.len) : rest.ptr;

		if (!at)
			break;
		rest = rdt_str_skip(rest, (size_t)(at - rest.ptr));
		if (anchored && at != list.ptr && !separates_words(at[-1]))
			rest = rdt_str_skip(rest, 1);
		else if (rdt_str_next_word(&rest, &word) && rdt_glob(pattern, word))
			return true;
	}
	return false;
}

enum {
	LONGEST_WORD = 64
};

static size_t edit_distance(const char *a, const char *b)
{
	size_t row[LONGEST_WORD + 1];
	size_t len = strlen(b);

	if (len > LONGEST_WORD)
		return SIZE_MAX;
	for (size_t j = 0; j <= len; j++)
		row[j] = j;
	for (; *a; a++) {
		size_t diagonal = row[0]++;

		for (size_t j = 1; j <= len; j++) {
			size_t replace = diagonal + (*a != b[j - 1]);
			size_t shift = (row[j] < row[j - 1] ? row[j] : row[j - 1]) + 1;

			diagonal = row[j];
			row[j] = replace < shift ? replace : shift;
		}
	}
	return row[len];
}

const char *rdt_closest(const char *word, const char *const *choices)
{
	size_t least = strlen(word) > 4 ? 3 : 2;
	const char *best = NULL;

	for (; *choices; choices++) {
		size_t distance = edit_distance(word, *choices);

		if (distance < least) {
			least = distance;
			best = *choices;
		}
	}
	return best;
}

uint64_t rdt_hash(uint64_t hash, struct rdt_str bytes)
{
	for (size_t i = 0; i < bytes.len; i++)
		hash = (hash ^ (unsigned char)bytes.ptr[i]) * 0x100000001b3U;
	return hash;
}

char *rdt_strdup(struct rdt_heap *heap, struct rdt_str str)
{
	char *copy = rdt_realloc(heap, NULL, str.len + 1);

	if (str.len)
		memcpy(copy, str.ptr, str.len);
	copy[str.len] = '\0';
	return copy;
}

char *rdt_text_copy(struct rdt_heap *heap, const char *text)
{
	return text ? rdt_strdup(heap, rdt_str_of(text)) : NULL;
}

char *rdt_format(struct rdt_heap *heap, const char *format, ...)
{
	struct rdt_buf buf = { .heap = heap };
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(&buf, format, args);
	va_end(args);
	return buf.ptr;
}

char *rdt_buf_reserve(struct rdt_buf *buf, size_t bytes)
{
	if (!buf->ptr || buf->room - buf->len <= bytes) {
		size_t room = buf->len + bytes + 1;

		if (room < buf->room * 2)
			room = buf->room * 2;
		if (room < 64)
			room = 64;
		buf->ptr = rdt_realloc(buf->heap, buf->ptr, room);
		buf->room = room;
	}
	return buf->ptr + buf->len;
}

void rdt_buf_int(struct rdt_buf *buf, int64_t number)
{
	uint64_t left = number < 0 ? -(uint64_t)number : (uint64_t)number;
	char digits[24];
	size_t at = sizeof(digits);

	do {
		digits[--at] = (char)('0' + left % 10);
		left /= 10;
	} while (left);
	if (number < 0)
		digits[--at] = '-';
	rdt_buf_add(buf, (struct rdt_str){ digits + at, sizeof(digits) - at });
}

void rdt_buf_vprintf(struct rdt_buf *buf, const char *format, va_list args)
{
	va_list again;

	va_copy(again, args);
	int len = vsnprintf(NULL, 0, format, again);
	va_end(again);
	if (len < 0)
		rdt_raise_nomem(buf->heap);
	(void)vsnprintf(rdt_buf_reserve(buf, (size_t)len), (size_t)len + 1, format, args);
	buf->len += (size_t)len;
}

void rdt_buf_printf(struct rdt_buf *buf, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(buf, format, args);
	va_end(args);
}

const char *rdt_buf_cstr(struct rdt_buf *buf)
{
	*rdt_buf_reserve(buf, 0) = '\0';
	return buf->ptr;
}

void rdt_buf_free(struct rdt_buf *buf)
{
	rdt_free(buf->ptr);
	*buf = (struct rdt_buf){ .heap = buf->heap };
}
