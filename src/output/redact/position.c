#include "output/redact/position.h"

#include <strings.h>

#define MAX_LABEL_GAP 24

static bool has_choice(struct rdt_pos pos, const char *choices, bool behind)
{
	size_t room = (size_t)(behind ? pos.at - pos.start : pos.end - pos.at);
	char nearest = rdt_pos_char(pos, behind ? -1 : 0);

	/* Mostly no choice has even the byte beside the position. */
	if (!room || !strchr(choices, nearest | (rdt_is_alpha(nearest) ? 0x20 : 0)))
		return false;
	while (*choices) {
		size_t len = (size_t)(strchrnul(choices, '|') - choices);

		if (len <= room) {
			const char *from = behind ? pos.at - len : pos.at;

			if ((*from | 0x20) == (*choices | 0x20) && !strncasecmp(from, choices, len))
				return true;
		}
		choices += len + (choices[len] == '|');
	}
	return false;
}

bool rdt_pos_before(struct rdt_pos pos, const char *choices)
{
	return has_choice(pos, choices, false);
}

bool rdt_pos_after(struct rdt_pos pos, const char *choices)
{
	return has_choice(pos, choices, true);
}

bool rdt_pos_labelled(struct rdt_pos pos, const char *choices)
{
	for (int gap = 0;
	     gap < MAX_LABEL_GAP && rdt_pos_char(pos, -1) && strchr(" \t:=\"'<([", pos.at[-1]);
	     gap++)
		pos.at--;
	return rdt_pos_after(pos, choices);
}

bool rdt_is_among(struct rdt_str word, const char *list)
{
	for (const char *at = list; at && at[1]; at = strchr(at + 1, ' '))
		if (!strncasecmp(at + 1, word.ptr, word.len) &&
		    strnlen(at + 1, word.len) == word.len && at[1 + word.len] == ' ')
			return true;
	return false;
}

size_t rdt_count_if(struct rdt_str text, bool (*is)(char))
{
	size_t count = 0;

	for (size_t i = 0; i < text.len; i++)
		count += is(text.ptr[i]);
	return count;
}

size_t rdt_count_byte(struct rdt_str text, char byte)
{
	size_t count = 0;

	for (size_t i = 0; i < text.len; i++)
		count += text.ptr[i] == byte;
	return count;
}

size_t rdt_run_at(struct rdt_pos pos, size_t offset, bool (*is)(char))
{
	size_t len = 0;

	while (is(rdt_pos_char(pos, (ptrdiff_t)(offset + len))))
		len++;
	return len;
}
