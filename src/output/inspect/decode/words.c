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

	if (!rdt_is_hex(digits[0]))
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

void rdt_decode_refuse(struct rdt_heap *heap, const char *what, const char *word,
                       struct rdt_names choices)
{
	size_t shown = 0;

	for (size_t bytes = 0; shown < choices.count && bytes < MAX_CHOICES_BYTES; shown++)
		bytes += strlen(choices.at[shown]) + (shown ? strlen(", ") : 0);
	const char *list = rdt_list_text(heap, &choices, shown);

	rdt_vec_push(heap, &choices, NULL);
	const char *like = rdt_closest(word, choices.at);

	rdt_raise(heap, -EINVAL, "'%.80s' is no %s%s The choices are: %s", word, what,
	          like ? rdt_format(heap, "; did you mean '%s'?", like) : ".",
	          list ? list : "none");
}
