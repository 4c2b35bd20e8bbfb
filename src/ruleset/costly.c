#include "ruleset/costly.h"

#include <inttypes.h>

/* One bad pattern must leave room for the report's other notes. */
#define MAX_NAMED 20

void rdt_costly_line(struct rdt_costly *costly, const struct rdt_regex *regex,
                     const struct rdt_place *at)
{
	const struct rdt_node *node = regex->node;
	struct rdt_source *source = costly->sources->at[at->source - 1];

	if (at->source != costly->last.source || at->line != costly->last.line) {
		source->costly_lines++;
		source->unread_lines++;
	}
	costly->last = *at;
	if (costly->named++ < MAX_NAMED)
		rdt_note(costly->notes,
		         "%s:%" PRIu64 " was not fully checked: the pattern at %s:%u is too costly "
		         "on it. Anchor the pattern, or bound its repeats.",
		         source->path, at->line, node->file, node->line);
	else
		rdt_note(costly->notes,
		         "Patterns were too costly on more lines than the %d named. The view "
		         "sources counts them, in unread_lines.",
		         MAX_NAMED);
}
