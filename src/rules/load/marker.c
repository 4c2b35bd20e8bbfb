/* Makes an event of a pattern that marks the start of a test. */
#include "rules/rule.h"
#include "util/text.h"

#include <errno.h>

/* The regex with its first unnamed group called `test`, or NULL. PCRE2 tells which bracket that is.
 */
static const char *name_first_group(struct rdt_heap *heap, const char *regex)
{
	for (const char *at = regex; (at = strchr(at, '(')); at++) {
		const char *named =
			rdt_format(heap, "%.*s(?<test>%s", (int)(at - regex), regex, at + 1);
		struct rdt_names groups = { 0 };

		if (!rdt_regex_check(heap, named, &groups) && rdt_names_have(&groups, "test"))
			return named;
	}
	return NULL;
}

/* For a regex with no group `test`: gives it one, or else sets `group` to its only named one. */
static const char *choose_group(struct rdt_heap *heap, const char *regex,
                                const struct rdt_names *groups, const char **group)
{
	const char *named = name_first_group(heap, regex);

	if (named)
		return named;
	if (!groups->count)
		return rdt_format(heap, "%s(?<test>(?:%s).*)",
		                  *regex == '^' && !strchr(regex, '|') ? "^" : "", regex);
	if (groups->count > 1)
		rdt_raise(heap, -EINVAL, "bad test marker '%s': call one of its groups 'test'",
		          regex);
	*group = groups->at[0];
	return regex;
}

void rdt_ruleset_mark_tests(struct rdt_ruleset *rules, const char *regex)
{
	struct rdt_heap *heap = rules->heap;
	struct rdt_names groups = { 0 };
	const char *problem = rdt_regex_check(heap, regex, &groups);
	const char *group = "test";
	struct rdt_buf yaml = { .heap = heap };

	if (problem)
		rdt_raise(heap, -EINVAL, "bad test marker '%s': %s", regex, problem);
	if (!rdt_names_have(&groups, "test"))
		regex = choose_group(heap, regex, &groups, &group);
	rdt_buf_puts(&yaml, "format: 1\nevents:\n  - name: " RDT_OWN_MARKER "\n    match: ");
	rdt_text_json(&yaml, rdt_str_of(regex));
	rdt_buf_printf(&yaml, "\n    fields: {test: '{%s}'}\n    marks: test\n", group);
	rdt_ruleset_add_text(rules, "the test marker", rdt_buf_str(&yaml));
	rules->own_markers = true;
}
