/* Renders a finding's templates, and the part of its title that its repeats must share. */
#include "triage/tracked.h"

/* The built-in titles are parsed at each use, which is too slow for each event. */
static const struct rdt_template *parsed_title(struct rdt_triage *triage,
                                               const struct rdt_rule *rule)
{
	const struct rdt_template **title = &triage->of_rule[rule->index].title;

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
			tracked->rendered = false;
		}
	}
}

/* Leaves out the fields in which the repeats differ. */
static struct rdt_str title_of(struct rdt_triage *triage, const struct rdt_tracked *tracked)
{
	const struct rdt_template *title = parsed_title(triage, tracked->rule);
	struct rdt_env env =
		without(triage, tracked->rule, tracked->finding.fields, tracked->varied);

	/* A title that cannot do without a field keeps the first value of it. */
	if (tracked->varied && rdt_template_value(title, &env).type == RDT_NULL)
		env.fields = tracked->finding.fields;
	return rdt_template_text(title, &env);
}

static const char *keep(struct rdt_heap *heap, struct rdt_str text)
{
	return text.len ? rdt_strdup(heap, text) : NULL;
}

void rdt_tracked_render(struct rdt_triage *triage, struct rdt_tracked *tracked)
{
	struct rdt_finding *finding = &tracked->finding;
	const struct rdt_rule *rule = tracked->rule;
	const struct rdt_env env = { .fields = finding->fields, .scratch = &triage->scratch };

	if (tracked->rendered)
		return;
	struct rdt_heap *heap = rdt_heap_child(tracked->heap);

	rdt_heap_free(tracked->text);
	tracked->text = heap;
	tracked->rendered = true;
	struct rdt_str title = title_of(triage, tracked);

	title = title.len ? title : rdt_str_of(rule->info.id);
	finding->title = finding->mixed
	                         ? rdt_format(heap, "%.*s, and others like it", RDT_STR_ARG(title))
	                         : rdt_strdup(heap, title);
	finding->explanation = keep(heap, rdt_template_text(rule->explanation, &env));
	finding->points_to = keep(heap, rdt_template_value(rule->points_to, &env).text);
	finding->next = (struct rdt_names){ 0 };
	rdt_vec_each(template, &rule->next) {
		const char *step = keep(heap, rdt_template_command(*template, &env));

		if (step)
			rdt_vec_push(heap, &finding->next, step);
	}
	rdt_arena_reset(&triage->scratch.arena);
}
