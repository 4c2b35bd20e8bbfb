/* The lines that a derived event quotes. */
#ifndef RDT_TRACK_EVIDENCE_H
#define RDT_TRACK_EVIDENCE_H

#include "core/record.h"

#define RDT_MAX_EVENT_LINES 24

struct rdt_event_lines {
	struct rdt_line at[RDT_MAX_EVENT_LINES];
	size_t count;
};

/* Adds the line, unless it is there already or there is no room. */
static inline void rdt_quote_line(struct rdt_event_lines *lines, const struct rdt_line *line)
{
	for (size_t i = 0; i < lines->count; i++)
		if (lines->at[i].at.order == line->at.order)
			return;
	if (lines->count < RDT_MAX_EVENT_LINES)
		lines->at[lines->count++] = *line;
}

#endif
