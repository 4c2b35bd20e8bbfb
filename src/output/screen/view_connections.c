/* Each controller's queues as a row of cells, and the timeline of the chosen one. */
#include "output/report/phrases.h"
#include "output/screen/views.h"
#include "output/writer/page.h"
#include "util/map.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_CONTROLLERS 500
#define MAX_ENDPOINTS 8192
#define MAX_UNNUMBERED 64 /* cells of a controller for ends with no queue id */
#define MAX_LIVES 16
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
	int64_t qid, endpoint; /* its latest */
	const struct state *state;
};

struct controller {
	uint64_t key;
	const char *host, *label, *state;
	int64_t id, boot, reconnects;
	struct screen_place place;
	RDT_VEC(struct queue) queues;
	size_t unnumbered;
};

struct survey {
	struct rdt_map seen;
	RDT_VEC(struct controller *) controllers;
};

static const struct state *state_of(struct rdt_str name)
{
	static const struct state other = { "", "?", RDT_SPAN_WARNING };

	for (size_t i = 0; i < RDT_COUNT(states); i++)
		if (rdt_str_is(name, states[i].name))
			return &states[i];
	return &other;
}

/* Both queries start with the same columns, and give the latest first. */
enum {
	IDENTITY,
	HOST,
	BOOT,
	LABEL,
	ID,
	STATE,
	NUMBER,
	SOURCE
};

#define COLUMNS(name)                                                                              \
	"printf('%%s/%%s/%%s/%%s/%%s', host, boot, transport, side, " name "), host, boot,"        \
	" coalesce(transport_label, transport) || iif(side = 'passive', ' target', '') ||"         \
	" coalesce(' ' || " name ", ''), id, state"

static struct controller *controller_of(struct survey *survey, struct rdt_query *query)
{
	struct rdt_heap *heap = survey->seen.heap;
	struct rdt_str identity = rdt_query_value(query, IDENTITY).text;
	struct controller *controller = rdt_map_get(&survey->seen, identity);

	if (controller)
		return controller;
	controller = RDT_NEW(heap, struct controller);
	controller->key = rdt_hash(RDT_HASH_START, identity);
	controller->host = screen_text_at(heap, query, HOST);
	controller->label = screen_text_at(heap, query, LABEL);
	controller->boot = rdt_query_value(query, BOOT).number;
	controller->state = "";
	controller->place = screen_place_at(query, SOURCE);
	rdt_map_put(&survey->seen, rdt_str_of(rdt_strdup(heap, identity)), controller);
	rdt_vec_push(heap, &survey->controllers, controller);
	return controller;
}

static void add_queue(struct survey *survey, struct rdt_query *query)
{
	struct controller *controller = controller_of(survey, query);
	int64_t qid = screen_int_at(query, NUMBER);

	if (qid == RDT_UNKNOWN && controller->unnumbered++ >= MAX_UNNUMBERED)
		return;
	rdt_vec_each(queue, &controller->queues)
		if (qid != RDT_UNKNOWN && queue->qid == qid)
			return;
	rdt_vec_push(survey->seen.heap, &controller->queues,
	             (struct queue){ qid, screen_int_at(query, ID),
	                             state_of(rdt_query_value(query, STATE).text) });
}

static int by_qid(const void *left, const void *right)
{
	const struct queue *a = left, *b = right;

	if (a->qid != b->qid) /* as unsigned, so that the unknown come last */
		return (uint64_t)a->qid < (uint64_t)b->qid ? -1 : 1;
	return (a->endpoint > b->endpoint) - (a->endpoint < b->endpoint);
}

static int by_name(const void *left, const void *right)
{
	const struct controller *a = *(struct controller *const *)left,
				*b = *(struct controller *const *)right;
	int order = strverscmp(a->host, b->host);

	order = order ? order : (a->boot < b->boot) - (a->boot > b->boot);
	order = order ? order : strverscmp(a->label, b->label);
	return order ? order : (a->place.line > b->place.line) - (a->place.line < b->place.line);
}

static struct screen_row *start_row(struct rdt_screen *screen, struct screen_rows *rows,
                                    const struct controller *controller, size_t first_queue)
{
	struct screen_row *row = screen_row_new(rows);

	row->key = controller->key + first_queue;
	row->place = controller->place;
	screen_add_host(screen, row, controller->host);
	screen_add(row, first_queue ? RDT_SPAN_FAINT : RDT_SPAN_STRONG,
	           rdt_str_of(controller->label));
	if (controller->boot > 1)
		screen_addf(row, RDT_SPAN_FAINT, " boot %" PRId64, controller->boot);
	screen_tab(row, screen->width < SCREEN_NARROW ? 0 : NAME_COLUMNS);
	if (!first_queue)
		screen_add(row, state_of(rdt_str_of(controller->state))->style,
		           rdt_str_of(controller->state));
	screen_tab(row, screen->width < SCREEN_NARROW ? 0 : CELLS_COLUMN);
	return row;
}

static void put_controller(struct rdt_screen *screen, struct screen_rows *rows,
                           struct controller *controller)
{
	struct screen_row *row = start_row(screen, rows, controller, 0);

	if (controller->queues.count)
		qsort(controller->queues.at, controller->queues.count, sizeof(struct queue),
		      by_qid);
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
	if (controller->reconnects > 0)
		screen_addf(
			row, RDT_SPAN_FAINT, "  %s",
			rdt_page_count(rows->heap, (uint64_t)controller->reconnects, "reconnect"));
}

static bool list(struct rdt_screen *screen, struct screen_rows *rows)
{
	struct rdt_heap *heap = rdt_heap_child(rows->heap);
	struct survey survey = { .seen.heap = heap };
	size_t controllers = 0, endpoints = 0;
	struct rdt_query *query =
		screen_query(screen, heap,
	                     "SELECT " COLUMNS("name") ", reconnects, source_id, line FROM "
	                                               "controllers ORDER BY id DESC LIMIT %d",
	                     MAX_CONTROLLERS);

	for (; rdt_query_next(query); controllers++) {
		struct controller *controller = controller_of(&survey, query);

		if (controller->id)
			continue;
		controller->id = screen_int_at(query, ID);
		controller->state = screen_text_at(heap, query, STATE);
		controller->reconnects = screen_int_at(query, NUMBER);
	}
	query = screen_query(
		screen, heap,
		"SELECT " COLUMNS("controller") ", qid, source_id, line FROM endpoints "
						"ORDER BY id DESC LIMIT %d",
		MAX_ENDPOINTS);
	for (; rdt_query_next(query); endpoints++)
		add_queue(&survey, query);
	if (survey.controllers.count)
		qsort(survey.controllers.at, survey.controllers.count,
		      sizeof(*survey.controllers.at), by_name);
	rdt_vec_each(controller, &survey.controllers)
		put_controller(screen, rows, *controller);
	rdt_heap_free(heap);
	return controllers == MAX_CONTROLLERS || endpoints == MAX_ENDPOINTS;
}

static void add_known(struct screen_row *row, const char *lead, const char *text)
{
	if (*text)
		screen_addf(row, RDT_SPAN_PLAIN, "%s%s", lead, text);
}

static void add_duration(struct screen_row *row, const char *lead, int64_t us)
{
	if (us != RDT_UNKNOWN)
		add_known(row, lead, rdt_phrase_duration(row->heap, us));
}

static void put_life(struct screen_row *row, struct rdt_query *query)
{
	const char *qid = screen_text_at(row->heap, query, 7);
	struct rdt_str state = rdt_query_value(query, 6).text;

	screen_addf(row, RDT_SPAN_STRONG, "%s%s ", *qid ? "Queue " : "Connection", qid);
	screen_add(row, state_of(state)->style, state);
	add_duration(row, ", connected in ", screen_int_at(query, 8));
	add_duration(row, ", torn down in ", screen_int_at(query, 9));
	add_known(row, ", ", screen_text_at(row->heap, query, 10));
}

enum entry {
	LIFE,
	EVENT,
	CLOSE
};

static void put_timeline(struct rdt_screen *screen, struct screen_rows *rows, int64_t endpoint)
{
	struct rdt_query *query = screen_query(
		screen, rows->heap,
		"WITH lives AS (SELECT e.* FROM endpoints c, endpoints e WHERE c.id = %" PRId64
		" AND (e.id = c.id OR (e.qid = c.qid AND e.controller IS c.controller"
		" AND e.side IS c.side AND e.transport IS c.transport AND e.host IS c.host"
		" AND e.boot IS c.boot)) ORDER BY e.id DESC LIMIT %d)"
		" SELECT id, 0 AS entry, source_id, line, time_us, 0, state, qid, connect_us, "
		"teardown_us,"
		" coalesce(local_address || ' to ' || remote_address, 'id ' || cm_id) FROM lives"
		" UNION ALL SELECT endpoint_id, 1, source_id, line, time_us, status,"
		" printf('%%s (%%d)', name, event), 0, 0, 0, 0"
		" FROM cm_events WHERE endpoint_id IN (SELECT id FROM lives)"
		" UNION ALL SELECT id, 2, source_id, closed_line, closed_us, 0, state, 0, 0, 0, 0"
		" FROM lives WHERE closed_line ORDER BY id DESC, line, entry LIMIT %d",
		endpoint, MAX_LIVES, MAX_EVENTS);

	while (rdt_query_next(query)) {
		struct screen_row *row = screen_row_new(rows);
		int64_t status = rdt_query_value(query, 5).number;

		row->place = screen_place_at(query, 2);
		if (screen_int_at(query, 1) == LIFE) {
			put_life(row, query);
			continue;
		}
		screen_addf(row, RDT_SPAN_FAINT, "%7" PRIu64 " > ", row->place.line);
		screen_add_time(row, screen_int_at(query, 4));
		screen_add(row, RDT_SPAN_PLAIN, rdt_query_value(query, 6).text);
		if (status)
			screen_addf(row, RDT_SPAN_WARNING, "  status %" PRId64, status);
	}
	rdt_query_close(query);
}

static void detail(struct rdt_screen *screen, const struct screen_row *chosen,
                   struct screen_rows *rows)
{
	if (chosen->cells.count) {
		put_timeline(
			screen, rows,
			chosen->cells
				.at[screen_min(screen_page(screen)->cell, chosen->cells.count - 1)]
				.id);
		return;
	}
	screen_row_new(rows)->place = chosen->place;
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
