/* Reads numbers and names as people paste them, and words the refusals. */
#include "output/inspect/decode/decode.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

/* The list of choices has to fit in an error message. */
#define MAX_CHOICES_BYTES 700

bool rdt_decode_number(const char *text, int64_t *number)
{
	bool negative = *text == '-';
	const char *digits = text + negative;
	bool hex = digits[0] == '0' || digits[strspn(digits, "0123456789")];
	char *end;

	if (rdt_hex_digit(digits[0]) < 0)
		return false;
	errno = 0;
	uint64_t size = strtoull(digits, &end, hex ? 16 : 10);

	if (errno || *end || (negative && size > INT64_MAX))
		return false;
	*number = negative ? -(int64_t)size : (int64_t)size;
	return true;
}

static int folded(char c)
{
	return c == '-' || c == '_' ? ' ' : tolower((unsigned char)c);
}

bool rdt_decode_same_name(const char *a, const char *b)
{
	for (; *a && folded(*a) == folded(*b); a++)
		b++;
	return !*a && !*b;
}

const char *rdt_decode_join(struct rdt_heap *heap, const struct rdt_names *names,
                            const char *between)
{
	struct rdt_buf text = { .heap = heap };

	rdt_vec_each(name, names)
		rdt_buf_printf(&text, "%s%s", name == names->at ? "" : between, *name);
	return rdt_buf_cstr(&text);
}

void rdt_decode_refuse(struct rdt_heap *heap, const char *what, const char *word,
                       struct rdt_names choices)
{
	struct rdt_buf list = { .heap = heap };
	size_t count = choices.count, shown = 0;

	for (; shown < count && list.len < MAX_CHOICES_BYTES; shown++)
		rdt_buf_printf(&list, "%s%s", shown ? ", " : "", choices.at[shown]);
	if (shown < count)
		rdt_buf_printf(&list, " and %zu more", count - shown);
	rdt_vec_push(heap, &choices, NULL);
	const char *like = rdt_closest(word, choices.at);

	rdt_raise(heap, -EINVAL, "'%.80s' is no %s%s The choices are: %s", word, what,
	          like ? rdt_format(heap, "; did you mean '%s'?", like) : ".",
	          count ? rdt_buf_cstr(&list) : "none");
}

const char *rdt_decode_bits(struct rdt_heap *heap, unsigned msb, unsigned lsb)
{
	return msb == lsb ? rdt_format(heap, "bit %u", msb)
	                  : rdt_format(heap, "bits %u:%u", msb, lsb);
}
