#include "db/read/connections.h"

#include "db/endpoint_flags.h"
#include "db/layout.h"

#include <inttypes.h>
#include <stdlib.h>

/* ADDR_ERROR, ROUTE_ERROR, CONNECT_ERROR, UNREACHABLE, REJECTED and DEVICE_REMOVAL. */
#define FAILURE_EVENTS "1, 3, 6, 7, 8, 11"
/* A pair counts under its active end. */
#define COUNTS_ONCE "(e.side = 'active' OR e.peer_id IS NULL)"
#define ENDING(flags)                                                                              \
	RDT_END_IN(flags, RDT_END_IS_CLOSED) " * (1 + " RDT_END_HAS(flags, RDT_END_DISCONNECTED) ")"

/* Takes an endpoint's id and a limit. */
#define SAME_QUEUE                                                                                 \
	"(SELECT e.* FROM endpoints c, endpoints e WHERE c.id = %" PRId64 " AND (e.id = c.id OR"   \
	" (e.qid = c.qid AND e.controller IS c.controller AND e.side IS c.side AND"                \
	" e.transport IS c.transport AND e.host IS c.host AND e.boot IS c.boot))"                  \
	" ORDER BY e.id DESC LIMIT %zu)"

#define RDT_ROW struct rdt_endpoint_row
static const struct rdt_layout endpoint_layout = RDT_CURSOR_LAYOUT(
	RDT_PLACE_MEMBER, RDT_COLUMN(id), RDT_COLUMN(peer_id), RDT_COLUMN(boot_id), RDT_COLUMN(qid),
	RDT_COLUMN(transport), RDT_COLUMN(transport_label), RDT_COLUMN(controller),
	RDT_COLUMN(cm_id), RDT_COLUMN(phase), RDT_COLUMN(local_address), RDT_COLUMN(remote_address),
	RDT_MEMBER("ifnull(state, '')", state), RDT_MEMBER("state = 'closing'", closing),
	RDT_MEMBER("state = 'closed'", closed), RDT_MEMBER("state = 'failed'", failed),
	RDT_COLUMN(established), RDT_COLUMN(disconnected), RDT_MEMBER("side = 'active'", active),
	RDT_COLUMN(established_line), RDT_COLUMN(established_us), RDT_COLUMN(closed_line),
	RDT_COLUMN(closed_us), RDT_COLUMN(connect_us), RDT_COLUMN(teardown_us));
#undef RDT_ROW

#define RDT_ROW struct rdt_controller_row
static const struct rdt_layout controller_layout = RDT_CURSOR_LAYOUT(
	RDT_PLACE_MEMBER, RDT_COLUMN(id), RDT_COLUMN(reconnects),
	RDT_MEMBER("(SELECT scope_id FROM t_controllers t WHERE t.id = controllers.id)", boot_id),
	RDT_COLUMN(transport), RDT_COLUMN(transport_label), RDT_COLUMN(name), RDT_COLUMN(state),
	RDT_MEMBER("side = 'active'", active));
#undef RDT_ROW

#define RDT_ROW struct rdt_cm_event_row
static const struct rdt_layout cm_event_layout = RDT_CURSOR_LAYOUT(
	RDT_MEMBER("source_id", source), RDT_COLUMN(line), RDT_COLUMN(time_us),
	RDT_COLUMN(endpoint_id), RDT_COLUMN(event), RDT_WIDE_COLUMN(status), RDT_COLUMN(name));
#undef RDT_ROW

#define RDT_ROW struct rdt_connection_count_row
static const struct rdt_layout connection_count_layout = RDT_CURSOR_LAYOUT(
	RDT_COLUMN(boot_id), RDT_MEMBER("count(*)", count), RDT_MEMBER("count(time_us)", timed));
#undef RDT_ROW

#define RDT_ROW struct rdt_ending_row
static const struct rdt_layout connection_ending_layout = RDT_CURSOR_LAYOUT(
	RDT_MEMBER("ifnull(t.label, '')", transport_label),
	RDT_MEMBER("min(" ENDING("e.flags") ", ifnull(" ENDING("p.flags") ", 1))", ending));
static const struct rdt_layout controller_ending_layout = RDT_CURSOR_LAYOUT(
	RDT_MEMBER("ifnull(transport_label, '')", transport_label),
	RDT_MEMBER("state = 'removed'", ending), RDT_MEMBER("name IS NOT NULL", is_controller));
#undef RDT_ROW

static int by_id(const void *id, const void *end)
{
	return RDT_ORDER(*(const int64_t *)id, ((const struct rdt_endpoint_row *)end)->id);
}

struct rdt_endpoint_row *rdt_find_endpoint_row(const struct rdt_endpoint_rows *ends, int64_t id)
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
	return pair_up(heap, rdt_cursor_open(heap, model, &endpoint_layout,
	                                     "endpoints ORDER BY id LIMIT %td", (ptrdiff_t)most));
}

const struct rdt_endpoint_row *rdt_read_latest_endpoints(struct rdt_heap *heap,
                                                         struct rdt_model *model, size_t most)
{
	return rdt_cursor_open(heap, model, &endpoint_layout,
	                       "endpoints ORDER BY id DESC LIMIT %zu", most);
}

const struct rdt_endpoint_row *
rdt_read_queue_endpoints(struct rdt_heap *heap, struct rdt_model *model, int64_t id, size_t most)
{
	return rdt_cursor_open(heap, model, &endpoint_layout, SAME_QUEUE " ORDER BY id DESC", id,
	                       most);
}

static const char *order_of(struct rdt_heap *heap, const struct rdt_connection_choice *choice)
{
	const char *ids = rdt_sql_list(heap, choice->named.at, choice->named.count);
	const char *began = choice->timed ? "e.time_us + b.offset_us" : "e.line";
	const char *closed = choice->timed ? "e.closed_us + b.offset_us" : "e.closed_line";

	if (choice->focus == RDT_UNKNOWN)
		return "e.id";
	return rdt_format(
		heap,
		"(e.id IN (%s) OR ifnull(e.peer_id, -1) IN (%s)) DESC, max(0, %s - (%" PRId64 "),"
		" (e.state IN ('closed', 'failed')) * (%" PRId64 " - ifnull(%s, %s))), e.id",
		ids, ids, began, choice->focus, choice->focus, closed, began);
}

struct rdt_endpoint_rows rdt_read_chosen_connections(struct rdt_heap *heap, struct rdt_model *model,
                                                     const struct rdt_connection_choice *choice)
{
	const struct rdt_endpoint_row *row = rdt_cursor_open(
		heap, model, &endpoint_layout,
		"endpoints WHERE id IN (WITH c AS (SELECT e.id, e.peer_id FROM endpoints e"
		" CROSS JOIN boots b ON b.id = e.boot_id WHERE " COUNTS_ONCE
		" AND e.boot_id IN (%s) AND e.%s IS NOT NULL ORDER BY %s LIMIT %zu)"
		" SELECT id FROM c UNION SELECT peer_id FROM c) ORDER BY id",
		rdt_sql_list(heap, choice->boot_ids.at, choice->boot_ids.count),
		choice->timed ? "time_us" : "line", order_of(heap, choice), choice->most);

	return pair_up(heap, row);
}

const struct rdt_connection_count_row *rdt_read_connection_counts(struct rdt_heap *heap,
                                                                  struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &connection_count_layout,
	                       "endpoints e WHERE " COUNTS_ONCE " GROUP BY boot_id");
}

/* Every report asks this, so it makes one pass over the tables, with no view and no sort. */
const struct rdt_ending_row *rdt_read_connection_endings(struct rdt_heap *heap,
                                                         struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &connection_ending_layout,
	                       "t_endpoints e CROSS JOIN t_transports t ON t.id = e.transport_id"
	                       " LEFT JOIN t_endpoints p ON p.id = e.peer_id"
	                       " WHERE (NOT e.flags & %d OR e.peer_id IS NULL) AND e.flags & %d",
	                       RDT_END_PASSIVE, RDT_END_WAS_ESTABLISHED);
}

/* A transport with no controllers keeps a nameless one for each connection. */
const struct rdt_ending_row *rdt_read_controller_endings(struct rdt_heap *heap,
                                                         struct rdt_model *model)
{
	/* Where both sides are in the log, each controller is there twice. */
	return rdt_cursor_open(heap, model, &controller_ending_layout,
	                       "t_controllers WHERE state NOT IN ('connecting', 'failed')"
	                       " AND (side = 'active' OR transport NOT IN"
	                       " (SELECT transport FROM t_controllers WHERE side = 'active'))");
}

const struct rdt_controller_row *rdt_read_controllers(struct rdt_heap *heap,
                                                      struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &controller_layout, "controllers ORDER BY id");
}

const struct rdt_controller_row *rdt_read_latest_controllers(struct rdt_heap *heap,
                                                             struct rdt_model *model, size_t most)
{
	return rdt_cursor_open(heap, model, &controller_layout,
	                       "controllers ORDER BY id DESC LIMIT %zu", most);
}

const struct rdt_cm_event_row *rdt_read_cm_events(struct rdt_heap *heap, struct rdt_model *model)
{
	return rdt_cursor_open(heap, model, &cm_event_layout, "cm_events");
}

void rdt_read_cm_failures(struct rdt_heap *heap, struct rdt_model *model,
                          const struct rdt_endpoint_rows *ends)
{
	const struct rdt_cm_event_row *event =
		rdt_cursor_open(heap, model, &cm_event_layout,
	                        "cm_events WHERE event IN (" FAILURE_EVENTS ") ORDER BY line");

	while (rdt_cursor_next(event)) {
		struct rdt_endpoint_row *end = rdt_find_endpoint_row(ends, event->endpoint_id);

		if (end)
			end->failure =
				memcpy(rdt_alloc(heap, sizeof(*event)), event, sizeof(*event));
	}
}

const struct rdt_cm_event_row *rdt_read_queue_cm_events(struct rdt_heap *heap,
                                                        struct rdt_model *model, int64_t id,
                                                        size_t most_endpoints)
{
	return rdt_cursor_open(heap, model, &cm_event_layout,
	                       "cm_events WHERE endpoint_id IN (SELECT id FROM " SAME_QUEUE
	                       ") ORDER BY endpoint_id DESC, line",
	                       id, most_endpoints);
}
