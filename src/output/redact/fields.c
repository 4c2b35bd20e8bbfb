/* Redacts the fields of events and findings, by what their names say that they hold. */
#include "output/redact/redactor.h"

#include <endian.h>
#include <inttypes.h>

/*
 * Fields that a tracker fills with words of its own. For the CM `peer` is a role, and for a stack
 * `client` is a function: neither is a host.
 */
static bool is_our_word(const struct rdt_fields *fields, const char *name)
{
	if (!strcmp(name, "client"))
		return rdt_fields_find(fields, "frames");
	return rdt_fields_find(fields, "who") && rdt_fields_find(fields, "transport") &&
	       rdt_is_among(rdt_str_of(name), " transport label side who peer phase fault ");
}

static bool is_version(const char *name, struct rdt_str text)
{
	return text.len && rdt_is_digit(*text.ptr) && !memchr(text.ptr, ' ', text.len) &&
	       rdt_is_among(rdt_str_of(name), " version firmware kernel ");
}

static void redact_text_field(struct rdt_redactor *redactor, struct rdt_buf *out,
                              const struct rdt_fields *fields, const struct rdt_field *field)
{
	struct rdt_str text = field->value.text;

	if (is_version(field->name, text)) {
		rdt_redact_version(redactor, out, text);
	} else if (is_our_word(fields, field->name)) {
		rdt_redact_walk(redactor, out, text, RDT_BY_KNOWLEDGE);
	} else {
		rdt_identify_value(redactor, rdt_field_holding(&redactor->knowledge, field->name),
		                   text);
		rdt_redact_text(redactor, out, text);
	}
}

/* A rule may have made a number of a GUID. Returns NULL for any other. */
static struct rdt_alias *number_alias(struct rdt_redactor *redactor, const struct rdt_field *field)
{
	const uint64_t big_endian = htobe64((uint64_t)field->value.number);
	const unsigned char *bytes = (const unsigned char *)&big_endian;

	if (!rdt_is_distinctive(bytes) ||
	    (!rdt_is_guid(redactor, bytes) &&
	     rdt_field_holding(&redactor->knowledge, field->name) != RDT_HOLDS_GUID))
		return NULL;
	struct rdt_alias *alias =
		rdt_alias_address(redactor, RDT_ALIAS_GUID, bytes, RDT_GUID_BYTES);
	struct rdt_buf *decimal = &redactor->value;

	redactor->replaced = redactor->replaced_id = true;
	/* A title that quotes the field has it in decimal. */
	decimal->len = 0;
	rdt_buf_int(decimal, field->value.number);
	rdt_known_add(redactor, rdt_buf_str(decimal), alias);
	decimal->len = 0;
	return alias;
}

/* What the fields say of a register, as they were before any was replaced. */
struct reading {
	struct rdt_value address;
	bool hides_value, hides_row;
};

static struct reading reading_of(struct rdt_redactor *redactor, const struct rdt_fields *fields)
{
	struct reading reading = { rdt_fields_get(fields, "address"),
		                   rdt_is_address_reading(redactor, fields), false };
	struct rdt_str words = rdt_fields_get(fields, "words").text;

	reading.hides_row = words.len && rdt_identify_words(redactor, reading.address, words);
	redactor->identified.count = 0;
	return reading;
}

/* False if the field holds nothing of an address register. A number's stand-in is put in place. */
static bool redact_register_field(struct rdt_redactor *redactor, struct rdt_buf *out,
                                  const struct reading *reading, struct rdt_field *field)
{
	struct rdt_value *value = &field->value;

	if (reading->hides_row && rdt_is_among(rdt_str_of(field->name), " words text ")) {
		if (!strcmp(field->name, "words"))
			(void)rdt_identify_words(redactor, reading->address, value->text);
		else
			rdt_identify_column(redactor, value->text);
		rdt_redact_walk(redactor, out, value->text, RDT_BY_LOG);
		return true;
	}
	if ((!(reading->hides_value && !strcmp(field->name, "value")) &&
	     !rdt_is_address_field(redactor, field->name)) ||
	    rdt_value_int(*value) == RDT_UNKNOWN)
		return false;
	redactor->replaced = redactor->replaced_id = true;
	int64_t stand_in = rdt_register_stand_in(redactor, rdt_value_int(*value));

	if (out && value->type == RDT_INT)
		value->number = stand_in;
	else if (out)
		rdt_buf_printf(out, "0x%" PRIx64, (uint64_t)stand_in);
	return true;
}

void rdt_redact_fields(struct rdt_redactor *redactor, const char *rule, struct rdt_fields *fields,
                       struct rdt_arena *texts)
{
	struct rdt_buf *out = texts ? &redactor->value : NULL;
	const struct reading reading = reading_of(redactor, fields);

	redactor->rule = rule ? rdt_ruleset_find(redactor->rules, rule) : NULL;
	redactor->fields_count++;
	redactor->in_fields = true;
	rdt_vec_each(field, fields) {
		struct rdt_alias *alias = NULL;

		redactor->value.len = 0;
		if (!redact_register_field(redactor, out, &reading, field)) {
			if (field->value.type == RDT_TEXT)
				redact_text_field(redactor, out, fields, field);
			else if ((alias = number_alias(redactor, field)))
				rdt_alias_put(redactor, out, alias);
		}
		if (out && (alias || field->value.type == RDT_TEXT))
			field->value = rdt_text((struct rdt_str){
				rdt_arena_copy(texts,
			                       (struct rdt_str){ rdt_buf_cstr(out), out->len + 1 }),
				out->len });
	}
	redactor->in_fields = false;
}
