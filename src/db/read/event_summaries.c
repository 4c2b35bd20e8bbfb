#include "db/read/event_summaries.h"

#include "db/layout.h"

/* Where a query has min(), SQLite takes a group's other columns from the row that gave it. */
#define RDT_ROW struct rdt_event_summary
static const struct rdt_layout start_layout =
	RDT_CURSOR_LAYOUT(RDT_MEMBER("source_id", at.source), RDT_MEMBER("min(line)", at.line),
                          RDT_MEMBER("time_us", at.time_us), RDT_MEMBER("scope_id", boot_id));
static const struct rdt_layout name_layout = RDT_CURSOR_LAYOUT(RDT_MEMBER("DISTINCT name", name));
static const struct rdt_layout count_layout =
	RDT_CURSOR_LAYOUT(RDT_MEMBER("source_id", at.source), RDT_MEMBER("line", at.line),
                          RDT_COLUMN(name), RDT_COLUMN(text), RDT_MEMBER("sum(repeats)", count));
static const struct rdt_layout text_layout = RDT_CURSOR_LAYOUT(
	RDT_MEMBER("source_id", at.source), RDT_MEMBER("line", at.line), RDT_COLUMN(text));

const struct rdt_event_summary *rdt_read_boot_starts(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &start_layout,
	                       "t_events LEFT JOIN t_scopes s ON s.id = scope_id"
	                       " GROUP BY host, boot, source_id ORDER BY 1, 2");
}

const struct rdt_event_summary *rdt_read_event_names(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &name_layout, "events");
}

const struct rdt_event_summary *rdt_read_event_counts(struct rdt_heap *heap,
                                                      struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &count_layout, "events GROUP BY name ORDER BY min(id)");
}

const struct rdt_event_summary *rdt_read_event_texts(struct rdt_heap *heap, struct rdt_model *model,
                                                     const int64_t *line_keys, size_t count)
{
	return rdt_cursor_open(heap, model, &text_layout,
	                       "events WHERE " RDT_LINE_KEY_SQL " IN (%s)",
	                       rdt_sql_list(heap, line_keys, count));
}
