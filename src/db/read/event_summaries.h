/* Asks questions of all events at once, in one pass of SQL each. results.h reads whole events. */
#ifndef RDT_DB_READ_EVENT_SUMMARIES_H
#define RDT_DB_READ_EVENT_SUMMARIES_H

#include "db/read/cursor.h"

/* Each reader names the members that it fills in. */
struct rdt_event_summary {
	struct rdt_place at;
	uint32_t boot_id;
	const char *name, *text;
	int64_t count;
};

/* `at` and `boot_id` of each boot's first event in each source, in the order of the input. */
const struct rdt_event_summary *rdt_read_boot_starts(struct rdt_heap *heap,
                                                     struct rdt_model *model);
/* Each `name` once. */
const struct rdt_event_summary *rdt_read_event_names(struct rdt_heap *heap,
                                                     struct rdt_model *model);
/* Each `name` with its `count`, and `at` and `text` of its first event; in the order of those. */
const struct rdt_event_summary *rdt_read_event_counts(struct rdt_heap *heap,
                                                      struct rdt_model *model);
/* `at` and `text` of the events on these lines. */
const struct rdt_event_summary *rdt_read_event_texts(struct rdt_heap *heap, struct rdt_model *model,
                                                     const int64_t *line_keys, size_t count);

#endif
