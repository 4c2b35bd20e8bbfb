#include "rules/match/tags.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

static bool is_blank(char c)
{
	return c == ' ' || c == '\t';
}

/* Open MPI's "[1,0]<stdout>:", which runs straight into the message. */
static size_t rank_tag_len(struct rdt_str word)
{
	size_t len = 1;

	while (len < word.len && (rdt_is_digit(word.ptr[len]) || word.ptr[len] == ','))
		len++;

	struct rdt_str rest = rdt_str_skip(word, len);

	if (len > 1 && (rdt_str_starts(rest, "]<stdout>:") || rdt_str_starts(rest, "]<stderr>:")))
		return len + strlen("]<stdout>:");
	return 0;
}

static bool is_tag(struct rdt_str word)
{
	char last = word.ptr[word.len - 1];

	return last == ':' || (word.ptr[0] == '[' && last == ']') || rdt_str_is(word, "<intr>");
}

/* Up to the first blank. */
static size_t word_len(struct rdt_str text)
{
	size_t len = 0;

#ifdef __SSE2__
	for (; text.len - len >= 16; len += 16) {
		__m128i bytes = _mm_loadu_si128((const void *)(text.ptr + len));
		int blanks = _mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')) |
		                               _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\t')));

		if (blanks)
			return len + (size_t)__builtin_ctz((unsigned)blanks);
	}
#endif
	while (len < text.len && !is_blank(text.ptr[len]))
		len++;
	return len;
}

size_t rdt_tag_len(struct rdt_str text)
{
	struct rdt_str word = { text.ptr, word_len(text) };

	if (!word.len)
		return 0;

	size_t len = word.ptr[0] == '[' ? rank_tag_len(word) : 0;

	if (!len) {
		if (word.len == text.len || !is_tag(word))
			return 0;
		len = word.len;
	}
	while (len < text.len && is_blank(text.ptr[len]))
		len++;
	return len;
}
