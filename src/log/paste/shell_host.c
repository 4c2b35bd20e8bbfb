#include "log/paste/shell_host.h"

#include "log/format/peeled.h"

/* No underscore, which a device's name has and a host's has not. */
static bool is_host_byte(char byte)
{
	return rdt_is_alnum(byte) || byte == '-' || byte == '.';
}

/* With no digit it may be a person's word, as in "Output:". With only digits it is a rank. */
static bool is_numbered_name(struct rdt_str name)
{
	size_t digits = 0;

	for (size_t i = 0; i < name.len; i++)
		digits += rdt_is_digit(name.ptr[i]);
	return digits && digits < name.len && name.len <= RDT_MAX_HOST_BYTES;
}

struct rdt_str rdt_host_of_listing(struct rdt_str message, const struct rdt_lookup *lookup)
{
	struct rdt_str name = rdt_str_take_while(&message, is_host_byte);

	if (rdt_str_take(&message, ": ") && is_numbered_name(name) &&
	    rdt_meaning_of(lookup, rdt_skip_blanks(message)).opens_listing)
		return name;
	return RDT_STR("");
}
