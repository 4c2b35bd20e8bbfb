#include "output/screen/pattern.h"

#include <stdio.h>

/* The letter of an escape such as \S is none. */
static bool has_capital(const char *text)
{
	for (; *text; text++) {
		if (rdt_is_upper(*text))
			return true;
		text += *text == '\\' && text[1];
	}
	return false;
}

const char *screen_pattern_set(struct screen_pattern *pattern, struct rdt_heap *parent,
                               const char *text, bool is_filter)
{
	struct rdt_heap *heap = rdt_heap_child(parent);
	bool negated = is_filter && *text == '!' && text[1];
	const char *body = text + negated, *flags = has_capital(body) ? "" : "(?i)";
	const char *source = rdt_format(heap, "%s%s", flags, body);
	const char *problem = rdt_regex_check(heap, body, NULL);

	problem = problem ? problem : rdt_regex_check(heap, source, NULL);
	if (problem) {
		struct rdt_buf quoted = { .heap = heap };

		rdt_buf_puts(&quoted, flags);
		for (; *body; body++)
			rdt_buf_printf(&quoted, "\\x%02x", (unsigned char)*body);
		source = rdt_buf_cstr(&quoted);
	}
	struct rdt_regex *regex = rdt_regex_compile(rdt_regex_runner_new(heap), source);

	rdt_heap_free(pattern->heap);
	*pattern = (struct screen_pattern){ .negated = negated, .heap = heap, .regex = regex };
	(void)snprintf(pattern->text, sizeof(pattern->text), "%s", text);
	return problem;
}

static bool matches(const struct screen_pattern *pattern, struct rdt_str text)
{
	return rdt_regex_match(pattern->regex, text.len ? text : RDT_STR(""), NULL, NULL) ==
	       RDT_REGEX_MATCH;
}

bool screen_pattern_admits(const struct screen_pattern *pattern, struct rdt_str text)
{
	return !pattern->text[0] || matches(pattern, text) != pattern->negated;
}

static bool continues_character(const char *byte, struct rdt_str text)
{
	return byte < text.ptr + text.len && (*byte & 0xc0) == 0x80;
}

struct rdt_str screen_pattern_find(const struct screen_pattern *pattern, struct rdt_str text)
{
	if (!pattern->text[0] || !text.len || !matches(pattern, text))
		return (struct rdt_str){ 0 };
	struct rdt_str match = rdt_regex_matched(pattern->regex, text);
	const char *end = match.ptr + match.len;

	/* It matches bytes, and half a character cannot be shown. */
	while (match.len && match.ptr > text.ptr && continues_character(match.ptr, text))
		match.ptr--;
	while (match.len && continues_character(end, text))
		end++;
	return (struct rdt_str){ match.ptr, (size_t)(end - match.ptr) };
}
