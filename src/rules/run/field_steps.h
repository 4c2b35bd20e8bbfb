/* Turns captured text into the fields that a rule file asks for. */
#ifndef RDT_RULES_RUN_FIELD_STEPS_H
#define RDT_RULES_RUN_FIELD_STEPS_H

#include "rules/rule.h"

static inline enum rdt_field_type rdt_field_type_of(const struct rdt_field_steps *steps,
                                                    const char *name)
{
	for (size_t i = 0; i < steps->types.count; i++)
		if (rdt_same_name(steps->types.at[i].field, name))
			return steps->types.at[i].type;
	return steps->defaults->integer_bits & rdt_name_bit(name) &&
	                       rdt_names_have(&steps->defaults->integers, name)
	               ? RDT_AS_INT
	               : RDT_AS_STRING;
}

/* Converts the captured fields to their types. */
void rdt_field_steps_type(const struct rdt_field_steps *steps, struct rdt_fields *fields,
                          struct rdt_scratch *scratch);
/* Adds the computed fields, growing `fields` on the scratch's heap. */
void rdt_field_steps_compute(const struct rdt_field_steps *steps, struct rdt_fields *fields,
                             struct rdt_scratch *scratch);

static inline bool rdt_field_steps_when(const struct rdt_field_steps *steps,
                                        const struct rdt_fields *fields,
                                        struct rdt_scratch *scratch)
{
	return !steps->when || rdt_expr_holds(steps->when, &(struct rdt_env){ .fields = fields,
	                                                                      .scratch = scratch });
}

/* Puts numbers for errnos that the log names, as %pe does. Returns whether it changed any field. */
bool rdt_errno_fields_number(const struct rdt_ruleset *rules, const struct rdt_wording *wording,
                             struct rdt_fields *fields, struct rdt_scratch *scratch);

#endif
