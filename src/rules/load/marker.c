/* Makes an event of a pattern that marks the start of a test. */
#include "rules/rule.h"
#include "util/text.h"

#include <errno.h>

/* Just past the opening bracket of the first group that captures and has no name, or NULL. */
static const char *first_plain_group(const char *regex)
{
	for (const char *at = regex, *class = NULL; *at; at++) {
		if (at[0] == '\\' && at[1] == 'Q') {
			at = strstr(at, "\\E");
			if (!at++)
				break;
		} else if (at[0] == '\\' && at[1]) {
			at++;
		} else if (class && at[0] == '[' && at[1] == ':' && strstr(at, ":]")) {
			at = strstr(at, ":]") + 1;
		} else if (class) {
			class = *at == ']' && at > class ? NULL : class;
		} else if (!strncmp(at, "(?#", 3) && strchr(at, ')')) {
			at = strchr(at, ')');
		} else if (*at == '[') {
			class = at + 1 + (at[1] == '^');
		} else if (*at == '(' && at[1] != '?' && at[1] != '*') {
			return at + 1;
		}
	}
	return NULL;
}

void rdt_ruleset_mark_tests(struct rdt_ruleset *rules, const char *regex)
{
	struct rdt_heap *heap = rules->heap;
	struct rdt_names groups = { 0 };
	const char *problem = rdt_regex_check(heap, regex, &groups);
	const char *plain = first_plain_group(regex), *group = "test";
	struct rdt_buf yaml = { .heap = heap };
	bool named = rdt_names_have(&groups, "test");

	if (problem)
		rdt_raise(heap, -EINVAL, "bad test marker '%s': %s", regex, problem);

	if (!named && plain)
		regex = rdt_format(heap, "%.*s?<test>%s", (int)(plain - regex), regex, plain);
	else if (!named && groups.count == 1)
		group = groups.at[0];
	else if (!named && groups.count)
		rdt_raise(heap, -EINVAL, "bad test marker '%s': call one of its groups 'test'",
		          regex);
	else if (!named)
		regex = rdt_format(heap, "%s(?<test>(?:%s).*)",
		                   *regex == '^' && !strchr(regex, '|') ? "^" : "", regex);
	rdt_buf_puts(&yaml, "format: 1\nevents:\n  - name: " RDT_OWN_MARKER "\n    match: ");
	rdt_text_json(&yaml, rdt_str_of(regex));
	rdt_buf_printf(&yaml, "\n    fields: {test: '{%s}'}\n    marks: test\n", group);
	rdt_ruleset_add_text(rules, "the test marker", rdt_buf_str(&yaml));
	rules->own_markers = true;
}
