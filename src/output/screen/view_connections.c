/* Each controller's queues as a row of cells, and the timeline of the chosen one. */
#include "db/read/connections.h"
#include "output/report/phrases.h"
#include "output/screen/views.h"

#include <inttypes.h>

#define MAX_CONTROLLERS 500
#define MAX_ENDPOINTS 8192
#define MAX_UNNUMBERED 64 /* endpoints with no queue id that one controller shows */
#define MAX_ATTEMPTS 16   /* endpoints in the timeline of one queue */
#define MAX_EVENTS 500
#define NAME_COLUMNS 24
#define CELLS_COLUMN 38

static const struct state {
	const char *name, *letter;
	enum rdt_span_style style;
} states[] = {
	{ "established", "E", RDT_SPAN_GOOD },   { "resolving", "r", RDT_SPAN_WARNING },
	{ "connecting", "c", RDT_SPAN_WARNING }, { "closing", "d", RDT_SPAN_WARNING },
	{ "closed", ".", RDT_SPAN_FAINT },       { "failed", "X", RDT_SPAN_BAD },
	{ "connected", "", RDT_SPAN_GOOD },      { "removed", "", RDT_SPAN_FAINT },
};

struct queue {
	int64_t qid;
	int64_t endpoint; /* the latest that served as this queue */
	const struct state *state;
};

struct controller {
	uint64_t key;
	const char *host, *label;
	int64_t boot;
	struct rdt_controller_row latest; /* zero if only endpoints name it */
	struct screen_place place;
	RDT_VEC(struct queue) queues;
	size_t unnumbered;
};

struct listing {
	struct rdt_map seen; /* the controllers, by what tells them apart */
	RDT_VEC(struct controller *) controllers;
};

static const struct state *state_of(const char *name)
{
	static const struct state other = { "", "?", RDT_SPAN_WARNING };

	for (size_t i = 0; i < RDT_COUNT(states); i++)
		if (rdt_same_text(name, states[i].name))
			return &states[i];
	return &other;
}

/* The latest row that names a controller comes first, and gives it its place. */
static struct controller *controller_of(struct listing *listing, const struct rdt_row_place *at,
                                        const char *transport, const char *transport_label,
                                        bool active, const char *name)
{
	struct rdt_heap *heap = listing->seen.heap;
	const char *host = at->host ? at->host : "", *kind = transport ? transport : "";
	struct rdt_str identity = rdt_str_of(rdt_format(heap, "%s/%" PRId64 "/%s/%d/%s", host,
	                                                at->boot, kind, active, name ? name : ""));
	struct controller *controller = RDT_MAP_ENTRY(&listing->seen, identity, struct controller);

	if (controller->label)
		return controller;
	controller->key = rdt_hash(RDT_HASH_START, identity);
	controller->host = host;
	controller->label = rdt_format(heap, "%s%s%s%s", transport_label ? transport_label : kind,
	                               active ? "" : " target", name ? " " : "", name ? name : "");
	controller->boot = at->boot;
	controller->place = screen_place_of(at);
	rdt_vec_push(heap, &listing->controllers, controller);
	return controller;
}

static void add_queue(struct listing *listing, const struct rdt_endpoint_row *end)
{
	struct controller *controller =
		controller_of(listing, &end->at, end->transport, end->transport_label, end->active,
	                      end->controller);

	if (end->qid == RDT_UNKNOWN && controller->unnumbered++ >= MAX_UNNUMBERED)
		return;
	rdt_vec_each(queue, &controller->queues)
		if (end->qid != RDT_UNKNOWN && queue->qid == end->qid)
			return;
	rdt_vec_push(listing->seen.heap, &controller->queues,
	             (struct queue){ end->qid, end->id, state_of(end->state) });
}

static int by_qid(const void *left, const void *right)
{
	const struct queue *a = left, *b = right;

	if (a->qid != b->qid) /* as unsigned, so that the unknown come last */
		return (uint64_t)a->qid < (uint64_t)b->qid ? -1 : 1;
	return RDT_ORDER(a->endpoint, b->endpoint);
}

static int by_name(const void *left, const void *right)
{
	const struct controller *a = *(struct controller *const *)left,
				*b = *(struct controller *const *)right;
	int order = strverscmp(a->host, b->host);

	order = order ? order : RDT_ORDER(b->boot, a->boot);
	order = order ? order : strverscmp(a->label, b->label);
	return order ? order : RDT_ORDER(a->place.line, b->place.line);
}

static struct screen_row *start_row(struct rdt_screen *screen, struct screen_rows *rows,
                                    const struct controller *controller, size_t first_queue)
{
	struct screen_row *row = screen_row_at(rows, controller->place);

	row->key = controller->key + first_queue;
	screen_add_host(screen, row, controller->host);
	screen_puts(row, first_queue ? RDT_SPAN_FAINT : RDT_SPAN_STRONG, controller->label);
	if (controller->boot > 1)
		screen_addf(row, RDT_SPAN_FAINT, " boot %" PRId64, controller->boot);
	screen_tab(row, screen->width < SCREEN_NARROW ? 0 : NAME_COLUMNS);
	if (!first_queue)
		screen_puts(row, state_of(controller->latest.state)->style,
		            controller->latest.state);
	screen_tab(row, screen->width < SCREEN_NARROW ? 0 : CELLS_COLUMN);
	return row;
}

static void put_controller(struct rdt_screen *screen, struct screen_rows *rows,
                           struct controller *controller)
{
	struct screen_row *row = start_row(screen, rows, controller, 0);

	rdt_vec_sort(&controller->queues, by_qid);
	for (size_t i = 0; i < controller->queues.count; i++) {
		const struct queue *queue = &controller->queues.at[i];
		const char *number = queue->qid == RDT_UNKNOWN
		                             ? ""
		                             : rdt_format(rows->heap, "%" PRId64 ":", queue->qid);

		if (row->cells.count && row->width + strlen(number) + 3 > screen->width)
			row = start_row(screen, rows, controller, i);
		rdt_vec_push(rows->heap, &row->cells,
		             (struct screen_cell){ row->spans.count, queue->endpoint });
		screen_addf(row, queue->state->style, "[%s%s]", number, queue->state->letter);
	}
	if (controller->latest.reconnects > 0)
		screen_addf(row, RDT_SPAN_FAINT, "  %s",
		            rdt_count_text(rows->heap, (uint64_t)controller->latest.reconnects,
		                           "reconnect"));
}

static bool list(struct rdt_screen *screen, struct screen_rows *rows)
{
	struct rdt_heap *heap = rdt_heap_child(rows->heap);
	struct rdt_model *model = screen->input->result->model;
	struct listing listing = { .seen.heap = heap };
	size_t controllers = 0, endpoints = 0;
	const struct rdt_controller_row *row =
		rdt_read_latest_controllers(heap, model, MAX_CONTROLLERS);

	for (; rdt_cursor_next(row); controllers++) {
		struct controller *controller =
			controller_of(&listing, &row->at, row->transport, row->transport_label,
		                      row->active, row->name);

		if (!controller->latest.id)
			controller->latest = *row;
	}
	const struct rdt_endpoint_row *end = rdt_read_latest_endpoints(heap, model, MAX_ENDPOINTS);

	for (; rdt_cursor_next(end); endpoints++)
		add_queue(&listing, end);
	rdt_vec_sort(&listing.controllers, by_name);
	rdt_vec_each(controller, &listing.controllers)
		put_controller(screen, rows, *controller);
	rdt_heap_free(heap);
	return controllers == MAX_CONTROLLERS || endpoints == MAX_ENDPOINTS;
}

static void add_duration(struct screen_row *row, const char *lead, int64_t us)
{
	if (us != RDT_UNKNOWN)
		screen_addf(row, RDT_SPAN_PLAIN, "%s%s", lead, rdt_phrase_duration(row->heap, us));
}

static void put_endpoint(struct screen_row *row, const struct rdt_endpoint_row *end)
{
	row->place = screen_place_of(&end->at);
	if (end->qid == RDT_UNKNOWN)
		screen_puts(row, RDT_SPAN_STRONG, "Connection ");
	else
		screen_addf(row, RDT_SPAN_STRONG, "Queue %" PRId64 " ", end->qid);
	screen_puts(row, state_of(end->state)->style, end->state);
	add_duration(row, ", connected in ", end->connect_us);
	add_duration(row, ", torn down in ", end->teardown_us);
	if (end->local_address && end->remote_address)
		screen_addf(row, RDT_SPAN_PLAIN, ", %s to %s", end->local_address,
		            end->remote_address);
	else if (end->cm_id)
		screen_addf(row, RDT_SPAN_PLAIN, ", id %s", end->cm_id);
}

/* A new row, put in the order of their lines among those from `first` on. */
static struct screen_row *start_event(struct screen_rows *rows, size_t first,
                                      struct rdt_row_place at)
{
	struct screen_row *row = screen_row_at(rows, screen_place_of(&at));

	for (size_t i = rows->count - 1; i > first && rows->at[i - 1]->place.line > row->place.line;
	     i--) {
		rows->at[i] = rows->at[i - 1];
		rows->at[i - 1] = row;
	}
	screen_addf(row, RDT_SPAN_FAINT, "%7" PRIu64 " > ", row->place.line);
	screen_add_time(row, at.time_us);
	return row;
}

static void put_event(struct screen_rows *rows, size_t first, const struct rdt_cm_event_row *event)
{
	struct screen_row *row = start_event(
		rows, first,
		(struct rdt_row_place){ event->source, event->line, .time_us = event->time_us });

	screen_addf(row, RDT_SPAN_PLAIN, "%s (%" PRId64 ")", event->name ? event->name : "",
	            event->event == RDT_UNKNOWN ? 0 : event->event);
	if (event->status && event->status != RDT_UNKNOWN)
		screen_addf(row, RDT_SPAN_WARNING, "  status %" PRId64, event->status);
}

/* Each endpoint that has served as the same queue as `id`, the latest first, with its events. */
static void put_timeline(struct rdt_model *model, struct screen_rows *rows, int64_t id)
{
	const struct rdt_endpoint_row *end =
		rdt_read_queue_endpoints(rows->heap, model, id, MAX_ATTEMPTS);
	const struct rdt_cm_event_row *event =
		rdt_read_queue_cm_events(rows->heap, model, id, MAX_ATTEMPTS);
	bool more = rdt_cursor_next(event);

	while (rdt_cursor_next(end)) {
		size_t first = rows->count;
		struct rdt_row_place closed = { end->at.source, end->closed_line,
			                        .time_us = end->closed_us };

		put_endpoint(screen_row_new(rows), end);
		for (; more && event->endpoint_id == end->id && rows->count <= MAX_EVENTS;
		     more = rdt_cursor_next(event))
			put_event(rows, first, event);
		if (closed.line > 0)
			screen_puts(start_event(rows, first, closed), RDT_SPAN_PLAIN, end->state);
	}
	rdt_cursor_close(event);
	rows->count = RDT_MIN(rows->count, MAX_EVENTS);
}

static void detail(struct rdt_screen *screen, const struct screen_row *chosen,
                   struct screen_rows *rows)
{
	if (chosen->cells.count) {
		put_timeline(screen->input->result->model, rows,
		             screen_chosen_cell(screen, chosen)->id);
		return;
	}
	screen_row_at(rows, chosen->place);
	screen_add_wrapped(rows, RDT_SPAN_FAINT,
	                   "The log shows no queue of this controller. Following queues takes the "
	                   "driver's debug messages.",
	                   screen->width);
}

void screen_put_queue_legend(struct screen_row *row)
{
	for (size_t i = 0; *states[i].letter; i++) {
		screen_addf(row, states[i].style, "%s", states[i].letter);
		screen_addf(row, RDT_SPAN_FAINT, " %s ", states[i].name);
	}
}

const struct screen_view screen_connections_view = {
	.name = "Connections",
	.empty = "No connections in the log.",
	.opens = "timeline",
	.changes = RDT_LIVE_MODEL,
	.list = list,
	.detail = detail,
};
