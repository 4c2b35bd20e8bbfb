#include "log/paste/joined.h"

#include "log/format/prefix.h"

/* No pattern needs more lines than these, and each try costs the length of all before it. */
#define MAX_SPANNED_LINES 8

static struct rdt_meaning meaning_of_part(const struct rdt_lookup *lookup, struct rdt_str text,
                                          size_t from, size_t to)
{
	struct rdt_str part = rdt_drop_end_blanks((struct rdt_str){ text.ptr + from, to - from });

	return rdt_meaning_of(lookup, rdt_prefix_of(part).message);
}

/* Whether the text stops at a device or a process, as in "0000:3b:00.0:" or "(pid 71):". */
static bool ends_in_label(struct rdt_str text)
{
	text = rdt_drop_end_blanks(text);
	return text.len > 2 && rdt_ends_with(text, ":") &&
	       rdt_is_digit(text.ptr[text.len - 2 - rdt_ends_with(text, "):")]);
}

size_t rdt_joined_lines_to_keep(const struct rdt_lookup *lookup, struct rdt_str text,
                                const struct rdt_joined_line *lines, size_t count)
{
	struct rdt_meaning kept = meaning_of_part(lookup, text, 0, lines->at);
	struct rdt_meaning apart = { 0 }; /* of the lines after those kept, each on its own */
	size_t keep = 0;

	for (size_t i = 0; i < count; i++) {
		size_t end = lines[i].at + lines[i].len;
		struct rdt_meaning alone = meaning_of_part(lookup, text, lines[i].at, end);

		for (size_t n = 0; n < alone.count; n++)
			rdt_meaning_add(&apart, alone.messages[n]);
		struct rdt_meaning whole =
			i < MAX_SPANNED_LINES ? meaning_of_part(lookup, text, 0, end) : kept;

		/* A message that is known without its label is still the label's. */
		bool labelled = i == keep && (!kept.count || kept.generic) &&
		                ends_in_label(rdt_first_bytes(text, lines[i].at)) &&
		                !rdt_meaning_loses(&whole, &apart);

		if (labelled || rdt_meaning_spans(&whole, &kept, &apart) ||
		    (!apart.count && !rdt_meaning_loses(&whole, &kept))) {
			keep = i + 1;
			kept = whole;
			apart.count = 0;
		}
	}
	return keep;
}
