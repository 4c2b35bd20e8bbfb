/* Brings what different tools print for one field into one spelling. */
#include "track/state/state.h"

#include <arpa/inet.h>

#define MAX_VALUE_BYTES 256
#define GUID_DIGITS 16

bool rdt_state_match(struct rdt_state *self, const char *pattern, struct rdt_str text,
                     struct rdt_fields *captures)
{
	const uintptr_t key = (uintptr_t)pattern;
	struct rdt_regex *regex = rdt_map_get(&self->regexes, RDT_BYTES(key));

	if (!self->runner)
		self->runner = rdt_regex_runner_new(self->heap);
	if (!regex) {
		regex = rdt_regex_compile(self->runner, pattern);
		rdt_map_put(&self->regexes, RDT_BYTES(key), regex);
	}
	captures->count = 0;
	return rdt_regex_match(regex, text, self->heap, captures) == RDT_REGEX_MATCH;
}

const struct rdt_state_value *rdt_state_value_of(const struct rdt_state *self, const char *field)
{
	static const struct rdt_state_value plain = { .type = RDT_STATE_AUTO };
	const struct rdt_state_value *value =
		rdt_map_get(&self->knowledge->values, rdt_str_of(field));

	return value ? value : &plain;
}

bool rdt_state_is_zero(struct rdt_value value)
{
	for (size_t i = 0; i < value.text.len; i++)
		if (rdt_hex_digit(value.text.ptr[i]) > 0)
			return false;
	return value.type == RDT_TEXT;
}

static struct rdt_value leading_number(struct rdt_str text, bool hex)
{
	int64_t number = 0;
	bool negative = rdt_str_take(&text, "-");

	hex |= rdt_str_take(&text, "0x");
	if (!rdt_str_to_int(rdt_str_take_while(&text, hex ? rdt_is_hex : rdt_is_digit),
	                    hex ? 16 : 10, &number))
		return RDT_NO_VALUE;
	return rdt_int(negative && number > 0 ? -number : number);
}

/* 0x0002c90300a1b2c3, from that, from 0002:c903:00a1:b2c3, or without its leading zeros. */
static struct rdt_value guid(struct rdt_buf *out)
{
	struct rdt_str text = rdt_buf_str(out);
	char digits[GUID_DIGITS];
	size_t count = 0;

	rdt_str_take(&text, "0x");
	for (size_t i = 0; i < text.len; i++) {
		if (text.ptr[i] == ':')
			continue;
		if (!rdt_is_hex(text.ptr[i]) || count == GUID_DIGITS)
			return RDT_NO_VALUE;
		digits[count++] = text.ptr[i];
	}
	/* The tools print a zero GUID in full, so a shorter one was blanked by hand. */
	if (count < GUID_DIGITS && rdt_state_is_zero(rdt_text(text)))
		return RDT_NO_VALUE;
	out->len = 0;
	rdt_buf_printf(out, "0x%.*s%.*s", (int)(GUID_DIGITS - count), "0000000000000000",
	               (int)count, digits);
	return rdt_text(rdt_buf_str(out));
}

/* Eight groups of four digits, as sysfs has it. */
static struct rdt_value gid(struct rdt_buf *out)
{
	unsigned char bytes[16];

	if (inet_pton(AF_INET6, rdt_buf_cstr(out), bytes) != 1)
		return RDT_NO_VALUE;
	out->len = 0;
	for (size_t i = 0; i < sizeof(bytes); i += 2)
		rdt_buf_printf(out, "%s%02x%02x", i ? ":" : "", bytes[i], bytes[i + 1]);
	return rdt_text(rdt_buf_str(out));
}

static struct rdt_value word(const struct rdt_node *words, struct rdt_str text)
{
	for (size_t i = 0; i < words->count; i++)
		rdt_node_each(glob, rdt_node_value(words, i))
			if (rdt_glob(glob->text, text))
				return rdt_text_or_null(rdt_node_key(words, i)->text);
	return RDT_NO_VALUE;
}

struct rdt_value rdt_state_convert(struct rdt_state *self, const char *field,
                                   struct rdt_value printed)
{
	const struct rdt_state_value *form = rdt_state_value_of(self, field);
	struct rdt_str text = rdt_str_trim(printed.text);
	struct rdt_buf *lower = &self->text;
	int64_t number = 0;

	if (printed.type != RDT_TEXT)
		return printed;
	if (!text.len)
		return RDT_NO_VALUE;
	text.len = RDT_MIN(text.len, MAX_VALUE_BYTES);
	lower->len = 0;
	if (form->type == RDT_STATE_PCI && rdt_glob("??:??.?", text))
		rdt_buf_puts(lower, "0000:");
	for (size_t i = 0; i < text.len; i++)
		rdt_buf_putc(lower, (char)(text.ptr[i] | (rdt_is_alpha(text.ptr[i]) ? ' ' : 0)));
	if (form->words)
		return word(form->words, rdt_buf_str(lower));
	switch (form->type) {
	case RDT_STATE_AUTO:
		return rdt_str_to_int(text, 10, &number) ? rdt_int(number) : rdt_text(text);
	case RDT_STATE_TEXT:
		return rdt_text(text);
	case RDT_STATE_INT:
	case RDT_STATE_HEX:
		return leading_number(rdt_buf_str(lower), form->type == RDT_STATE_HEX);
	case RDT_STATE_GUID:
		return guid(lower);
	case RDT_STATE_GID:
		return gid(lower);
	default:
		return rdt_text(rdt_buf_str(lower));
	}
}
