/* A finding's title, and the part of it that its repeats must share. */
#include "triage/tracked.h"

/* The built-in titles are parsed at each use, which is too slow for each event. */
static const struct rdt_template *parsed_title(struct rdt_triage *triage,
                                               const struct rdt_rule *rule)
{
	const struct rdt_template **title = &triage->titles[rule->index];

	if (!*title)
		*title = rdt_template_resolve(triage->heap, rule->title);
	return *title;
}

/* The fields, but for those of the rule's `fold_across` whose bit is set. */
static struct rdt_env without(struct rdt_triage *triage, const struct rdt_rule *rule,
                              const struct rdt_fields *fields, uint64_t bits)
{
	if (!bits || !rule->fold_across.count)
		return (struct rdt_env){ .fields = fields, .scratch = &triage->scratch };
	triage->title_fields.count = 0;
	rdt_vec_each(field, fields) {
		bool hidden = false;

		for (size_t i = 0; i < rule->fold_across.count; i++)
			hidden |= bits >> (i % 64) & 1 &&
			          rdt_same_name(rule->fold_across.at[i], field->name);
		if (!hidden)
			rdt_vec_push(triage->heap, &triage->title_fields, *field);
	}
	return (struct rdt_env){ .fields = &triage->title_fields, .scratch = &triage->scratch };
}

struct rdt_str rdt_title_to_share(struct rdt_triage *triage, const struct rdt_rule *rule,
                                  const struct rdt_fields *fields)
{
	const struct rdt_env env = without(triage, rule, fields, UINT64_MAX);

	return rdt_template_text(parsed_title(triage, rule), &env);
}

void rdt_title_compare(struct rdt_tracked *tracked, const struct rdt_fields *fields)
{
	const struct rdt_names *names = &tracked->rule->fold_across;

	for (size_t i = 0; i < names->count; i++) {
		uint64_t bit = UINT64_C(1) << (i % 64);

		if (tracked->varied & bit)
			continue;
		struct rdt_value kept = rdt_fields_get(tracked->finding.fields, names->at[i]);
		struct rdt_value value = rdt_fields_get(fields, names->at[i]);

		if (kept.type != RDT_NULL && value.type != RDT_NULL &&
		    !rdt_value_equal(kept, value)) {
			tracked->varied |= bit;
			tracked->worded = false;
		}
	}
}

struct rdt_str rdt_title_of(struct rdt_triage *triage, const struct rdt_tracked *tracked)
{
	const struct rdt_template *title = parsed_title(triage, tracked->rule);
	struct rdt_env env =
		without(triage, tracked->rule, tracked->finding.fields, tracked->varied);

	/* A title that cannot do without a field keeps the first value of it. */
	if (tracked->varied && rdt_template_value(title, &env).type == RDT_NULL)
		env.fields = tracked->finding.fields;
	return rdt_template_text(title, &env);
}
