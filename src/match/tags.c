#include "match/tags.h"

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
	const char *blank = text.len ? memchr(text.ptr, ' ', text.len) : NULL;
	size_t len = blank ? (size_t)(blank - text.ptr) : text.len;
	const char *tab = len ? memchr(text.ptr, '\t', len) : NULL;

	return tab ? (size_t)(tab - text.ptr) : len;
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
