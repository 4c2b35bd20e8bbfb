#include "rules/run/field_steps.h"

#include <inttypes.h>

/* Text that is not a number stays as it is. */
static struct rdt_value convert(struct rdt_value value, enum rdt_field_type type,
                                struct rdt_scratch *scratch)
{
	int64_t number = value.number;

	if (type == RDT_AS_STRING || value.type == RDT_NULL ||
	    (value.type == RDT_TEXT &&
	     !rdt_str_to_int(value.text, type == RDT_AS_INT ? 10 : 16, &number)))
		return value;
	if (type != RDT_AS_HEX64)
		return rdt_int(number);
	scratch->buf.len = 0;
	rdt_buf_printf(&scratch->buf, "0x%" PRIx64, (uint64_t)number);
	return rdt_text(rdt_scratch_take(scratch, 0));
}

void rdt_field_steps_type(const struct rdt_field_steps *steps, struct rdt_fields *fields,
                          struct rdt_scratch *scratch)
{
	rdt_vec_each(field, fields) {
		if (field->value.type == RDT_INT && !steps->types.count)
			continue;
		enum rdt_field_type type = rdt_field_type_of(steps, field->name);

		if (type != RDT_AS_STRING)
			field->value = convert(field->value, type, scratch);
	}
}

void rdt_field_steps_compute(const struct rdt_field_steps *steps, struct rdt_fields *fields,
                             struct rdt_scratch *scratch)
{
	const struct rdt_env env = { .fields = fields, .scratch = scratch };

	rdt_vec_each(formula, &steps->formulas) {
		struct rdt_value value = rdt_template_value(formula->template, &env);

		value = convert(value, rdt_field_type_of(steps, formula->field), scratch);
		rdt_fields_set(scratch->arena.heap, fields, formula->field, value);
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
		field->value.text =
			rdt_scratch_text(scratch, rdt_int(negative ? -code->number : code->number));
		changed = true;
	}
	return changed;
}
