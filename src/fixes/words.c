#include "fixes/words.h"

#define MAX_ERRNO_DIGITS 3
#define MAX_CODE_BYTES 10
/* No word is this long and made of the letters a to f. */
#define MIN_LETTER_NUMBER_BYTES 8

static bool is_no_word(char c)
{
	return !rdt_is_word(c);
}

/* Such as 17, 0x1f, ffff8881, or the "af" of the PCI address 0000:af:00.0. */
static bool is_number(struct rdt_str word, struct rdt_str gap_before, struct rdt_str rest)
{
	bool has_digit = false;

	if (rdt_is_digit(word.ptr[0]))
		return true;
	for (size_t i = 0; i < word.len; i++) {
		if (!rdt_is_hex(word.ptr[i]))
			return false;
		has_digit |= rdt_is_digit(word.ptr[i]);
	}
	return has_digit || word.len >= MIN_LETTER_NUMBER_BYTES || rdt_str_is(gap_before, ":") ||
	       (rest.len > 1 && rest.ptr[0] == ':' && rdt_is_hex(rest.ptr[1]));
}

static bool is_errno(struct rdt_str word, struct rdt_str gap_before)
{
	return gap_before.len > 1 && rdt_ends_with(gap_before, "-") &&
	       word.len <= MAX_ERRNO_DIGITS && rdt_is_all(word, rdt_is_digit);
}

static bool names_code(const struct rdt_fix_knowledge *knowledge, struct rdt_str word)
{
	rdt_vec_each(code, &knowledge->codes)
		if (rdt_str_is(word, *code))
			return true;
	return false;
}

static void add_word(struct rdt_buf *out, struct rdt_str word, bool with_digits)
{
	char *to = rdt_buf_reserve(out, word.len + 1);
	size_t len = 0;

	for (size_t i = 0; i < word.len; i++)
		if (with_digits || !rdt_is_digit(word.ptr[i]))
			to[len++] = (char)(word.ptr[i] | (rdt_is_alpha(word.ptr[i]) ? 0x20 : 0));
	to[len++] = ' ';
	out->len += len;
}

void rdt_add_words(struct rdt_buf *out, const struct rdt_fix_knowledge *knowledge,
                   struct rdt_str message)
{
	struct rdt_str previous = RDT_STR("");

	for (;;) {
		struct rdt_str gap = rdt_str_take_while(&message, is_no_word);
		struct rdt_str word = rdt_str_take_while(&message, rdt_is_word);

		if (!word.len)
			return;
		if (!is_number(word, gap, message)) {
			add_word(out, word, false);
		} else if (is_errno(word, gap)) {
			rdt_buf_putc(out, '-');
			add_word(out, word, true);
		} else if (word.len <= MAX_CODE_BYTES && names_code(knowledge, previous)) {
			add_word(out, word, true);
		}
		previous = word;
	}
}

size_t rdt_count_words(struct rdt_str words)
{
	size_t count = 0;

	for (size_t i = 0; i < words.len; i++)
		count += words.ptr[i] == ' ';
	return count;
}

bool rdt_words_have(struct rdt_str words, struct rdt_str part)
{
	for (size_t from = 0; part.len && from < words.len;) {
		const char *found = memmem(words.ptr + from, words.len - from, part.ptr, part.len);

		if (!found)
			break;
		if (found == words.ptr || found[-1] == ' ' || found[-1] == '\n')
			return true;
		from = (size_t)(found - words.ptr) + 1;
	}
	return false;
}
