#include "output/screen/pattern.h"

static bool is_upper(char c)
{
	return c >= 'A' && c <= 'Z';
}

static const char *find_folded(struct rdt_str text, struct rdt_str word)
{
	for (size_t at = 0; at + word.len <= text.len; at++) {
		size_t i = 0;

		while (i < word.len &&
		       (text.ptr[at + i] | (is_upper(text.ptr[at + i]) ? 0x20 : 0)) == word.ptr[i])
			i++;
		if (i == word.len)
			return text.ptr + at;
	}
	return NULL;
}

static struct rdt_str find(const char *words, struct rdt_str text)
{
	struct rdt_str first = { 0 };
	bool exact = false;

	for (const char *c = words; *c; c++)
		exact |= is_upper(*c);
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

struct rdt_str screen_pattern_find(const struct screen_pattern *pattern, struct rdt_str text)
{
	return find(pattern->text, text);
}

bool screen_pattern_admits(const struct screen_pattern *pattern, struct rdt_str text)
{
	if (pattern->text[0] == '!')
		return !find(pattern->text + 1, text).len;
	return !pattern->text[0] || find(pattern->text, text).len;
}
