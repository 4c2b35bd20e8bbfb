#include "rules/run/costly.h"

#include <inttypes.h>

/* One bad pattern must leave room for the report's other notes. */
#define MAX_NAMED 20

void rdt_costly_line(struct rdt_costly *costly, const struct rdt_pattern *regex,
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
		RDT_NOTE(costly->notes, RDT_NOTE_COSTLY_PATTERN, .path = source->path,
		         .line = at->line, .name = node->file, .count = node->line);
	else
		RDT_NOTE(costly->notes, RDT_NOTE_MORE_COSTLY_PATTERNS, .limit = MAX_NAMED);
}
