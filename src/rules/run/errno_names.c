#include "rules/run/errno_names.h"

/* The name of the last group that opens before `end`. Empty if there is none. */
static struct rdt_str group_before(const char *pattern, const char *end)
{
	while (end-- > pattern)
		if (!strncmp(end, "(?<", 3) && rdt_is_word(end[3]))
			return (struct rdt_str){ end + 3, strcspn(end + 3, ">") };
	return RDT_STR("");
}

void rdt_errno_fields_find(const struct rdt_ruleset *rules, const char *pattern,
                           struct rdt_wording *wording)
{
	const struct rdt_node *piece = rdt_map_get(&rules->macros, RDT_STR("errname"));

	if (!piece || !*piece->text)
		return;
	for (const char *at = pattern; (at = strstr(at, piece->text)); at++) {
		struct rdt_str name = group_before(pattern, at);

		if (name.len)
			rdt_vec_push(rules->heap, &wording->errno_fields,
			             rdt_strdup(rules->heap, name));
	}
}

bool rdt_errno_fields_number(const struct rdt_ruleset *rules, const struct rdt_wording *wording,
                             struct rdt_fields *fields, struct rdt_scratch *scratch)
{
	bool changed = false;

	rdt_vec_each(name, &wording->errno_fields) {
		struct rdt_field *field = rdt_fields_find(fields, *name);
		struct rdt_str text = field ? field->value.text : RDT_STR("");
		bool negative = rdt_str_starts(text, "-E");

		if (!negative && !rdt_str_starts(text, "E"))
			continue;
		const struct rdt_code *code = rdt_codes_find(
			rdt_codes_table(rules->codes, RDT_STR("errno")), field->value);

		if (!field || !code)
			continue;
		scratch->buf.len = 0;
		rdt_buf_int(&scratch->buf, negative ? -code->number : code->number);
		field->value.text.len = scratch->buf.len;
		field->value.text.ptr = rdt_arena_copy(&scratch->arena, rdt_buf_str(&scratch->buf));
		scratch->buf.len = 0;
		changed = true;
	}
	return changed;
}
