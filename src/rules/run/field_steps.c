/* Turns captured text into the fields that a rule file asks for. */
#include "rules/rule.h"

#include <inttypes.h>

static inline bool is_integer_by_default(const char *name)
{
	if (name[0] == 'q')
		return !strcmp(name, "qid") || !strcmp(name, "qp") || !strcmp(name, "queue");
	return name[0] && name[1] == 'q' && (!strcmp(name, "cqhead") || !strcmp(name, "sqpi"));
}

static inline enum rdt_field_type type_of(const struct rdt_field_steps *field_steps,
                                          const char *name)
{
	for (size_t i = 0; i < field_steps->types.count; i++)
		if (rdt_same_name(field_steps->types.at[i].field, name))
			return field_steps->types.at[i].type;
	return is_integer_by_default(name) ? RDT_AS_INT : RDT_AS_STRING;
}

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
	struct rdt_str text = rdt_buf_str(&scratch->buf);

	text.ptr = rdt_arena_copy(&scratch->arena, text);
	scratch->buf.len = 0;
	return rdt_text(text);
}

void rdt_field_steps_type(const struct rdt_field_steps *field_steps, struct rdt_fields *fields,
                          struct rdt_scratch *scratch)
{
	rdt_vec_each(field, fields) {
		enum rdt_field_type type = type_of(field_steps, field->name);

		if (type != RDT_AS_STRING)
			field->value = convert(field->value, type, scratch);
	}
}

enum rdt_field_type rdt_field_steps_type_of(const struct rdt_field_steps *field_steps,
                                            const char *name)
{
	return type_of(field_steps, name);
}

int64_t rdt_typed_number(enum rdt_field_type type, struct rdt_str capture)
{
	int64_t number;

	if (type == RDT_AS_STRING)
		return RDT_STAYS_TEXT;
	if (type == RDT_AS_HEX64)
		return RDT_UNKNOWN;
	if (!rdt_str_to_int(capture, type == RDT_AS_INT ? 10 : 16, &number))
		return RDT_STAYS_TEXT;
	return number == RDT_STAYS_TEXT ? RDT_UNKNOWN : number;
}

bool rdt_field_steps_apply(const struct rdt_field_steps *field_steps, struct rdt_fields *fields,
                           struct rdt_scratch *scratch)
{
	const struct rdt_env env = { .fields = fields, .scratch = scratch };

	rdt_vec_each(formula, &field_steps->formulas) {
		struct rdt_value value = rdt_template_value(formula->template, &env);

		value = convert(value, type_of(field_steps, formula->field), scratch);
		rdt_fields_set(scratch->arena.heap, fields, formula->field, value);
	}
	return !field_steps->when || rdt_expr_holds(field_steps->when, &env);
}
