#include "db/read/connections.h"

#include <inttypes.h>
#include <stdlib.h>

/* Takes an endpoint's id and a limit. */
#define SAME_QUEUE                                                                                 \
	"(SELECT e.* FROM endpoints c, endpoints e WHERE c.id = %" PRId64 " AND (e.id = c.id OR"   \
	" (e.qid = c.qid AND e.controller IS c.controller AND e.side IS c.side AND"                \
	" e.transport IS c.transport AND e.host IS c.host AND e.boot IS c.boot))"                  \
	" ORDER BY e.id DESC LIMIT %zu)"

static const struct rdt_column endpoint_columns[] = {
	RDT_COLUMNS_OF_PLACE(rdt_endpoint_row),
	RDT_COLUMN(rdt_endpoint_row, id),
	RDT_COLUMN(rdt_endpoint_row, peer_id),
	RDT_COLUMN(rdt_endpoint_row, boot_id),
	RDT_COLUMN(rdt_endpoint_row, qid),
	RDT_COLUMN(rdt_endpoint_row, transport),
	RDT_COLUMN(rdt_endpoint_row, transport_label),
	RDT_COLUMN(rdt_endpoint_row, controller),
	RDT_COLUMN(rdt_endpoint_row, cm_id),
	RDT_COLUMN(rdt_endpoint_row, phase),
	RDT_COLUMN(rdt_endpoint_row, local_address),
	RDT_COLUMN(rdt_endpoint_row, remote_address),
	RDT_COLUMN_AS(rdt_endpoint_row, state, "ifnull(state, '')"),
	RDT_COLUMN_AS(rdt_endpoint_row, closing, "state = 'closing'"),
	RDT_COLUMN_AS(rdt_endpoint_row, closed, "state = 'closed'"),
	RDT_COLUMN_AS(rdt_endpoint_row, failed, "state = 'failed'"),
	RDT_COLUMN(rdt_endpoint_row, established),
	RDT_COLUMN(rdt_endpoint_row, disconnected),
	RDT_COLUMN_AS(rdt_endpoint_row, active, "side = 'active'"),
	RDT_COLUMN(rdt_endpoint_row, established_line),
	RDT_COLUMN(rdt_endpoint_row, established_us),
	RDT_COLUMN(rdt_endpoint_row, closed_line),
	RDT_COLUMN(rdt_endpoint_row, closed_us),
	RDT_COLUMN(rdt_endpoint_row, connect_us),
	RDT_COLUMN(rdt_endpoint_row, teardown_us),
	{ 0 },
};

static const struct rdt_column controller_columns[] = {
	RDT_COLUMNS_OF_PLACE(rdt_controller_row),
	RDT_COLUMN(rdt_controller_row, id),
	RDT_COLUMN(rdt_controller_row, reconnects),
	RDT_COLUMN(rdt_controller_row, transport),
	RDT_COLUMN(rdt_controller_row, transport_label),
	RDT_COLUMN(rdt_controller_row, name),
	RDT_COLUMN(rdt_controller_row, state),
	RDT_COLUMN_AS(rdt_controller_row, active, "side = 'active'"),
	{ 0 },
};

static const struct rdt_column cm_event_columns[] = {
	RDT_COLUMN_AS(rdt_cm_event_row, source, "source_id"),
	RDT_COLUMN(rdt_cm_event_row, line),
	RDT_COLUMN(rdt_cm_event_row, time_us),
	RDT_COLUMN(rdt_cm_event_row, endpoint_id),
	RDT_COLUMN(rdt_cm_event_row, event),
	RDT_COLUMN(rdt_cm_event_row, status),
	RDT_COLUMN(rdt_cm_event_row, name),
	{ 0 },
};

#define ENDPOINTS endpoint_columns, sizeof(struct rdt_endpoint_row)
#define CONTROLLERS controller_columns, sizeof(struct rdt_controller_row)
#define CM_EVENTS cm_event_columns, sizeof(struct rdt_cm_event_row)

static int by_id(const void *id, const void *end)
{
	int64_t a = *(const int64_t *)id, b = ((const struct rdt_endpoint_row *)end)->id;

	return (a > b) - (a < b);
}

const struct rdt_endpoint_row *rdt_find_endpoint_row(const struct rdt_endpoint_rows *ends,
                                                     int64_t id)
{
	return ends->count ? bsearch(&id, ends->at, ends->count, sizeof(*ends->at), by_id) : NULL;
}

static struct rdt_endpoint_rows pair_up(struct rdt_heap *heap, const struct rdt_endpoint_row *row)
{
	struct rdt_endpoint_rows ends = { 0 };

	while (rdt_cursor_next(row))
		rdt_vec_push(heap, &ends, *row);
	rdt_vec_each(end, &ends)
		end->peer = rdt_find_endpoint_row(&ends, end->peer_id);
	return ends;
}

struct rdt_endpoint_rows rdt_read_endpoints(struct rdt_heap *heap, struct rdt_model *model,
                                            size_t most)
{
	/* SIZE_MAX becomes -1, which SQLite takes as no limit. */
	return pair_up(heap, rdt_cursor_open(heap, model, ENDPOINTS,
	                                     "endpoints ORDER BY id LIMIT %td", (ptrdiff_t)most));
}

const struct rdt_endpoint_row *rdt_read_latest_endpoints(struct rdt_heap *heap,
                                                         struct rdt_model *model, size_t most)
{
	return rdt_cursor_open(heap, model, ENDPOINTS, "endpoints ORDER BY id DESC LIMIT %zu",
	                       most);
}

const struct rdt_endpoint_row *
rdt_read_queue_endpoints(struct rdt_heap *heap, struct rdt_model *model, int64_t id, size_t most)
{
	return rdt_cursor_open(heap, model, ENDPOINTS, SAME_QUEUE " ORDER BY id DESC", id, most);
}

const struct rdt_controller_row *rdt_read_controllers(struct rdt_heap *heap,
                                                      struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, CONTROLLERS, "controllers ORDER BY id");
}

const struct rdt_controller_row *rdt_read_latest_controllers(struct rdt_heap *heap,
                                                             struct rdt_model *model, size_t most)
{
	return rdt_cursor_open(heap, model, CONTROLLERS, "controllers ORDER BY id DESC LIMIT %zu",
	                       most);
}

const struct rdt_cm_event_row *rdt_read_cm_events(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, CM_EVENTS, "cm_events");
}

const struct rdt_cm_event_row *rdt_read_cm_failures(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, CM_EVENTS,
	                       "cm_events WHERE event IN (1, 3, 6, 7, 8, 11) ORDER BY line");
}

const struct rdt_cm_event_row *rdt_read_queue_cm_events(struct rdt_heap *heap,
                                                        struct rdt_model *model, int64_t id,
                                                        size_t most_endpoints)
{
	return rdt_cursor_open(heap, model, CM_EVENTS,
	                       "cm_events WHERE endpoint_id IN (SELECT id FROM " SAME_QUEUE
	                       ") ORDER BY endpoint_id DESC, line",
	                       id, most_endpoints);
}
