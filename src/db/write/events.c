/* Queues events and CM events as a log is read. event_shapes.c turns them into rows. */
#include "db/write/batch.h"

/* Sends the queue of events if it holds `bytes` or more, and returns it. */
static const struct rdt_buf *send_if_full(struct rdt_model *model, size_t bytes)
{
	if (!model->events)
		model->events = rdt_model_table(model, "t_events");
	if (model->events->queued.len >= bytes)
		rdt_writer_send(model->events, true);
	if (!model->events->queued.len)
		model->latest_event = 0;
	return &model->events->queued;
}

static void queue_event(struct rdt_model *model, const struct rdt_event *event)
{
	const struct rdt_line *line = &event->lines[0];
	const struct rdt_field *field = event->fields ? event->fields->at : NULL;
	size_t count = event->fields ? event->fields->count : 0;
	size_t bytes = sizeof(struct rdt_packed_event) + _Alignof(struct rdt_packed_event) +
	               line->text.len;

	for (size_t i = 0; i < count; i++)
		bytes += sizeof(field->name) + RDT_PACKED_VALUE_BYTES + field[i].value.text.len;
	struct rdt_packed_event *packed = (void *)rdt_table_reserve(model->events, bytes);
	char *fields = rdt_pack((char *)(packed + 1), line->text.ptr, line->text.len);
	char *to = fields;

	for (size_t i = 0; i < count; i++) {
		to = rdt_pack(to, (const void *)&field[i].name, sizeof(field->name));
		to = rdt_pack_value(to, &field[i].value);
	}
	*packed = (struct rdt_packed_event){
		.name = event->name,
		.repeats = (int64_t)event->repeats,
		.line = (int64_t)line->at.line,
		.time_us = line->at.time_us,
		.cm = { 0, 0, 0 },
		.scope_id = event->scope->id,
		.source_id = line->at.source,
		.text_bytes = (uint32_t)line->text.len,
		.field_bytes = (uint32_t)(to - fields),
	};
	model->events->queued.len += rdt_packed_event_bytes(packed);
}

void rdt_model_put_event(struct rdt_model *model, const struct rdt_event *event)
{
	model->latest_event = send_if_full(model, RDT_BATCH_BYTES)->len;
	queue_event(model, event);
}

/* A full batch waits a little, since a CM event may yet join the latest message. */
void rdt_model_put_conclusion(struct rdt_model *model, const struct rdt_event *event)
{
	(void)send_if_full(model, (size_t)2 * RDT_BATCH_BYTES);
	queue_event(model, event);
}

bool rdt_db_event_is_queued(const struct rdt_model *model, const char *name)
{
	for (size_t at = 0; model->events && at < model->events->queued.len;) {
		const struct rdt_packed_event *packed = (void *)(model->events->queued.ptr + at);

		if (!strcmp(packed->name, name))
			return true;
		at += rdt_packed_event_bytes(packed);
	}
	return false;
}

/* The latest message's event, if it is still queued and is of this place. */
static struct rdt_packed_event *queued_at(const struct rdt_model *model, const struct rdt_place *at)
{
	if (!model->events || !model->events->queued.len)
		return NULL;
	struct rdt_packed_event *packed = (void *)(model->events->queued.ptr + model->latest_event);

	return packed->line == (int64_t)at->line && packed->source_id == at->source ? packed : NULL;
}

void rdt_model_put_cm_event(struct rdt_model *model, const struct rdt_scope *scope,
                            const struct rdt_place *at, int64_t endpoint_id, int64_t event,
                            int64_t status)
{
	struct rdt_packed_event *packed = queued_at(model, at);

	if (packed && !packed->cm.endpoint_id && packed->scope_id == scope->id &&
	    packed->time_us == at->time_us) {
		packed->cm.endpoint_id = endpoint_id;
		packed->cm.event = event;
		packed->cm.status = status;
		return;
	}
	if (!model->cm_events)
		model->cm_events = rdt_model_table(model, "t_cm_events");
	const struct rdt_value row[] = { RDT_PLACE_COLUMNS(scope, *at), rdt_int(endpoint_id),
		                         rdt_int(event), rdt_int_or_null(status) };

	rdt_table_pack(model->cm_events, row, RDT_COUNT(row));
}

void rdt_model_detach_cm_events(struct rdt_model *model)
{
	rdt_model_change(model,
	                 "INSERT INTO t_cm_events " RDT_ATTACHED_CM_EVENTS_SQL ";"
	                 "UPDATE t_events SET endpoint_id = NULL WHERE endpoint_id IS NOT NULL");
}

/* The index is costly, and only SQL rules need it. */
static void index_lines(void *model)
{
	rdt_db_exec(model,
	            "CREATE INDEX IF NOT EXISTS i_events_line ON t_events (source_id, line)");
}

bool rdt_model_find_line(struct rdt_model *model, struct rdt_heap *heap, uint32_t source,
                         uint64_t number, uint32_t *scope_id, struct rdt_line *line)
{
	rdt_db_flush(model);
	if (!model->find_line) {
		if (!sqlite3_db_readonly(model->db, "main"))
			rdt_db_change(model, index_lines);
		rdt_db_build(model, RDT_STAGE_VIEWS);
		model->find_line =
			rdt_db_prepare(model, "SELECT e.scope_id, e.time_us, v.text"
		                              " FROM t_events e CROSS JOIN events v ON v.id = e.id"
		                              " WHERE e.source_id = ? AND e.line = ? LIMIT 1");
	}
	sqlite3_stmt *row = model->find_line;

	(void)sqlite3_reset(row);
	(void)sqlite3_bind_int64(row, 1, source);
	(void)sqlite3_bind_int64(row, 2, (int64_t)number);
	bool found = sqlite3_step(row) == SQLITE_ROW;

	if (found) {
		const char *text = (const char *)sqlite3_column_text(row, 2);
		bool timed = sqlite3_column_type(row, 1) != SQLITE_NULL;

		*scope_id = (uint32_t)sqlite3_column_int64(row, 0);
		*line = (struct rdt_line){
			.at = { .source = source,
			        .line = number,
			        .time_us = timed ? sqlite3_column_int64(row, 1) : RDT_UNKNOWN },
			.text = rdt_str_of(rdt_strdup(heap, rdt_str_of(text))),
		};
	}
	rdt_db_check(model, sqlite3_reset(row));
	return found;
}
