#include "output/screen/pattern.h"

#include <strings.h>

static const char *find_folded(struct rdt_str text, struct rdt_str word)
{
	for (size_t at = 0; at + word.len <= text.len; at++)
		if ((text.ptr[at] | 0x20) == (word.ptr[0] | 0x20) &&
		    !strncasecmp(text.ptr + at, word.ptr, word.len))
			return text.ptr + at;
	return NULL;
}

struct rdt_str screen_pattern_find(const char *words, struct rdt_str text)
{
	struct rdt_str first = { 0 };
	bool exact = strpbrk(words, "ABCDEFGHIJKLMNOPQRSTUVWXYZ");

	while (*words && text.len) {
		struct rdt_str word = { words, strcspn(words, "|") };
		const char *at = exact ? memmem(text.ptr, text.len, word.ptr, word.len)
		                       : find_folded(text, word);

		if (word.len && at && (!first.len || at < first.ptr))
			first = (struct rdt_str){ at, word.len };
		words += word.len + (words[word.len] == '|');
	}
	return first;
}

bool screen_pattern_admits(const struct screen_pattern *pattern, struct rdt_str text)
{
	if (pattern->text[0] == '!')
		return !screen_pattern_find(pattern->text + 1, text).len;
	return !pattern->text[0] || screen_pattern_find(pattern->text, text).len;
}
