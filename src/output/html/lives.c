#include "output/html/lives.h"
#include "db/model.h"

#include <stdlib.h>

/* A pair counts under its active end. */
#define IS_LIFE "(e.side = 'active' OR e.peer_id IS NULL)"
#define END_COLUMNS(e)                                                                             \
	e ".id, " e ".state, " e ".boot_id, " e ".source_id, " e ".line, " e                       \
	  ".established_line, " e ".closed_line, " e ".time_us, " e ".established_us, " e          \
	  ".closed_us, " e ".connect_us, " e ".teardown_us"

enum {
	ID,
	STATE,
	BOOT,
	SOURCE,
	LINES,
	TIMES = LINES + 3,
	CONNECT = TIMES + 3,
	TEARDOWN,
	END_WIDTH
};
enum {
	SIDE = 2 * END_WIDTH,
	LABEL,
	CONTROLLER,
	QID,
	ADDRESS
};

/* The scope onto whose clock this one's offset leads. */
static const struct rdt_scope *clock_of(const struct html *page, const struct rdt_scope *scope)
{
	if (scope->partner || !scope->trace)
		return scope->partner ? scope->partner : scope;
	rdt_vec_each(log, page->result->scopes)
		if (!(*log)->trace && (*log)->boot == scope->boot &&
		    rdt_str_is(rdt_str_of((*log)->host), scope->host))
			return (*log)->partner ? scope : *log;
	return scope;
}

static const struct rdt_scope *scope_by_id(const struct html *page, int64_t id)
{
	const struct rdt_scopes *scopes = page->result->scopes;

	return id >= 1 && (size_t)id <= scopes->count ? scopes->at[id - 1] : NULL;
}

int64_t html_instant_of(const struct html *page, const struct html_chart *chart,
                        const struct rdt_finding *finding)
{
	if (!finding->scope || !finding->at.line || clock_of(page, finding->scope) != chart->clock)
		return RDT_UNKNOWN;
	if (!chart->timed)
		return (int64_t)finding->at.line;
	return finding->at.time_us == RDT_UNKNOWN ? RDT_UNKNOWN
	                                          : finding->at.time_us + finding->scope->to_log_us;
}

static void take_chart(struct html *page, struct html_charts *charts, struct html_chart *chart)
{
	if (chart->total)
		rdt_vec_push(page->heap, charts, *chart);
	chart->total = 0;
}

struct html_charts html_find_charts(struct html *page)
{
	size_t count = page->result->scopes->count;
	struct html_chart *by_id = rdt_alloc(page->heap, (count + 1) * sizeof(*by_id));
	struct rdt_query *query = html_query(
		page, "SELECT boot_id, count(*), count(time_us) FROM endpoints e WHERE " IS_LIFE
		      " GROUP BY 1");
	struct html_charts charts = { 0 };

	while (rdt_query_next(query)) {
		const struct rdt_scope *scope = scope_by_id(page, html_int_at(query, 0));

		if (!scope)
			continue;
		const struct rdt_scope *clock = clock_of(page, scope);

		by_id[clock->id].clock = clock;
		by_id[clock->id].total += (size_t)html_int_at(query, 1);
		by_id[clock->id].timed |= html_int_at(query, 2) > 0;
	}
	rdt_query_close(query);
	rdt_vec_each(finding, &page->shown)
		if ((*finding)->scope)
			take_chart(page, &charts, &by_id[clock_of(page, (*finding)->scope)->id]);
	for (size_t id = 1; id <= count; id++)
		take_chart(page, &charts, &by_id[id]);
	return charts;
}

/* The instant of the first finding about a connection, or else of any. */
static int64_t find_focus(struct html *page, const struct html_chart *chart)
{
	int64_t focus = RDT_UNKNOWN;

	rdt_vec_each(finding, &page->shown) {
		int64_t instant = html_instant_of(page, chart, *finding);

		if (instant != RDT_UNKNOWN &&
		    (html_field(page, *finding, "ctrl") || html_field(page, *finding, "transport")))
			return instant;
		focus = focus == RDT_UNKNOWN ? instant : focus;
	}
	return focus;
}

/* Ends that a finding names come first, and then those that lived nearest to the focus. */
static const char *preference(struct html *page, const struct html_chart *chart)
{
	struct rdt_buf named = { .heap = page->heap };
	int64_t focus = find_focus(page, chart);

	if (focus == RDT_UNKNOWN)
		return "e.id";
	rdt_vec_each(finding, &page->shown) {
		int64_t id = (*finding)->fields
		                     ? rdt_value_int(rdt_fields_get((*finding)->fields, "endpoint"))
		                     : RDT_UNKNOWN;

		if (id != RDT_UNKNOWN)
			rdt_buf_printf(&named, ",%" PRId64, id);
	}
	const char *ids = rdt_buf_cstr(&named);
	const char *began = chart->timed ? "e.time_us + b.offset_us" : "e.line";
	const char *closed = chart->timed ? "e.closed_us + b.offset_us" : "e.closed_line";

	return rdt_format(
		page->heap,
		"(e.id IN (0%s) OR ifnull(e.peer_id, -1) IN (0%s)) DESC, max(0, %s - (%" PRId64 "),"
		" (e.state IN ('closed', 'failed')) * (%" PRId64 " - ifnull(%s, %s))), e.id",
		ids, ids, began, focus, focus, closed, began);
}

static struct html_end read_end(struct html *page, const struct html_chart *chart,
                                struct rdt_query *row, size_t base)
{
	const struct rdt_scope *scope = scope_by_id(page, html_int_at(row, base + BOOT));
	int64_t at[3];

	if (!scope)
		return (struct html_end){ 0 };
	for (size_t i = 0; i < 3; i++) {
		at[i] = html_int_at(row, base + (chart->timed ? TIMES : LINES) + i);
		if (chart->timed && at[i] != RDT_UNKNOWN)
			at[i] += scope->to_log_us;
	}
	if (at[0] == RDT_UNKNOWN)
		return (struct html_end){ 0 };
	struct html_end end = { .state = html_text_at(page, row, base + STATE),
		                .key = HTML_KEY(html_int_at(row, base + SOURCE),
		                                html_int_at(row, base + LINES)),
		                .id = html_int_at(row, base + ID),
		                .began = at[0],
		                .established = at[1],
		                .closing = RDT_UNKNOWN,
		                .closed = at[2],
		                .connect_us = html_int_at(row, base + CONNECT),
		                .teardown_us = html_int_at(row, base + TEARDOWN),
		                .until = at[2] };

	if (chart->timed && end.closed != RDT_UNKNOWN && end.teardown_us > 0)
		end.closing = end.closed - end.teardown_us;
	return end;
}

static const char *read_name(struct html *page, struct rdt_query *row, bool passive)
{
	const char *label = html_text_at(page, row, LABEL),
		   *controller = html_text_at(page, row, CONTROLLER);
	const char *address = html_text_at(page, row, ADDRESS);
	const char *name = label ? label : "RDMA";

	if (controller)
		name = passive ? rdt_format(page->heap, "ctrl %s", controller) : controller;
	else if (address)
		name = rdt_format(page->heap, "%s %s", name, address);
	return html_int_at(row, QID) == RDT_UNKNOWN
	               ? name
	               : rdt_format(page->heap, "%s queue %" PRId64, name, html_int_at(row, QID));
}

static int64_t start_of(const struct html_life *life)
{
	return life->ends[!life->ends[0].state].began;
}

static int by_start(const void *a, const void *b)
{
	int64_t left = start_of(a), right = start_of(b);

	if (left == right) {
		left = ((const struct html_life *)a)->ends[0].key;
		right = ((const struct html_life *)b)->ends[0].key;
	}
	return (left > right) - (left < right);
}

static bool is_over(const struct html_end *end)
{
	return end->state && (!strcmp(end->state, "closed") || !strcmp(end->state, "failed"));
}

/* A close that is only inferred is drawn at the peer's close, or else at the last sign of life. */
static void bound_ends(struct html_life *life)
{
	for (size_t i = 0; i < 2; i++) {
		struct html_end *end = &life->ends[i];
		const struct html_end *peer = &life->ends[!i];

		if (!is_over(end) || end->closed != RDT_UNKNOWN)
			continue;
		end->until = end->established > end->began ? end->established : end->began;
		end->vague = !peer->state || peer->closed < end->until;
		if (!end->vague)
			end->until = peer->closed;
	}
}

static bool can_follow(const struct html_life *earlier, const struct html_life *life)
{
	for (size_t i = 0; i < 2; i++)
		if (earlier->ends[i].state &&
		    (!is_over(&earlier->ends[i]) || earlier->ends[i].until > start_of(life)))
			return false;
	return !strcmp(earlier->name, life->name);
}

/* The lives of one queue share a lane, unless they overlap. */
static void deal_lanes(struct html *page, struct html_chart *chart)
{
	struct html_life **latest = rdt_alloc(page->heap, chart->lives.count * sizeof(*latest));

	qsort(chart->lives.at, chart->lives.count, sizeof(*chart->lives.at), by_start);
	rdt_vec_each(life, &chart->lives) {
		bound_ends(life);
		while (life->lane < chart->lanes && !can_follow(latest[life->lane], life))
			life->lane++;
		if (life->lane < chart->lanes)
			latest[life->lane]->next = start_of(life);
		else
			chart->lanes++;
		latest[life->lane] = life;
	}
}

void html_choose_lives(struct html *page, struct html_chart *chart, size_t max_lives)
{
	struct rdt_buf boots = { .heap = page->heap };

	rdt_vec_each(scope, page->result->scopes)
		if (clock_of(page, *scope) == chart->clock)
			rdt_buf_printf(&boots, ",%u", (*scope)->id);
	struct rdt_query *query = html_query(
		page,
		"SELECT " END_COLUMNS("a") ", " END_COLUMNS(
			"p") ", a.side, a.transport_label, a.controller, a.qid,"
			     " a.remote_address FROM (SELECT e.id FROM endpoints e CROSS JOIN "
			     "boots b ON b.id = e.boot_id"
			     " WHERE " IS_LIFE
			     " AND e.boot_id IN (0%s) AND e.%s IS NOT NULL ORDER BY %s LIMIT %zu) c"
			     " CROSS JOIN endpoints a ON a.id = c.id LEFT JOIN endpoints p ON p.id "
			     "= a.peer_id",
		rdt_buf_cstr(&boots), chart->timed ? "time_us" : "line", preference(page, chart),
		max_lives);

	while (rdt_query_next(query)) {
		bool passive = rdt_str_is(rdt_query_value(query, SIDE).text, "passive");
		struct html_life life = { .name = read_name(page, query, passive),
			                  .next = RDT_UNKNOWN };

		life.ends[passive] = read_end(page, chart, query, 0);
		life.ends[!passive] = read_end(page, chart, query, END_WIDTH);
		rdt_vec_push(page->heap, &chart->lives, life);
	}
	rdt_query_close(query);
	if (chart->lives.count)
		deal_lanes(page, chart);
}
