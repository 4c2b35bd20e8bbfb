/* Looks around a position in a text. */
#include "output/redact/scan.h"

#include <strings.h>

#define MAX_LABEL_GAP 24

static bool has_choice(struct rdt_spot spot, const char *choices, bool behind)
{
	size_t room = (size_t)(behind ? spot.at - spot.start : spot.end - spot.at);
	char nearest = rdt_spot_char(spot, behind ? -1 : 0);

	/* Mostly no choice has even the byte beside the spot. */
	if (!room || !strchr(choices, nearest | (rdt_is_alpha(nearest) ? 0x20 : 0)))
		return false;
	while (*choices) {
		size_t len = (size_t)(strchrnul(choices, '|') - choices);

		if (len <= room) {
			const char *from = behind ? spot.at - len : spot.at;

			if ((*from | 0x20) == (*choices | 0x20) && !strncasecmp(from, choices, len))
				return true;
		}
		choices += len + (choices[len] == '|');
	}
	return false;
}

bool rdt_spot_sees(struct rdt_spot spot, const char *choices)
{
	return has_choice(spot, choices, false);
}

bool rdt_spot_follows(struct rdt_spot spot, const char *choices)
{
	return has_choice(spot, choices, true);
}

bool rdt_spot_labelled(struct rdt_spot spot, const char *choices)
{
	for (int gap = 0;
	     gap < MAX_LABEL_GAP && rdt_spot_char(spot, -1) && strchr(" \t:=\"'<([", spot.at[-1]);
	     gap++)
		spot.at--;
	return rdt_spot_follows(spot, choices);
}
