#include "output/html/lives.h"

/* The scope onto whose clock this one's offset leads. */
static const struct rdt_scope *clock_of(const struct html *page, const struct rdt_scope *scope)
{
	if (scope->partner || !scope->trace)
		return scope->partner ? scope->partner : scope;
	rdt_vec_each(log, page->result->scopes)
		if (!(*log)->trace && (*log)->boot == scope->boot &&
		    rdt_same_text((*log)->host, scope->host))
			return (*log)->partner ? scope : *log;
	return scope;
}

static const struct rdt_scope *scope_by_id(const struct html *page, int64_t id)
{
	const struct rdt_scopes *scopes = page->result->scopes;

	return id >= 1 && (size_t)id <= scopes->count ? scopes->at[id - 1] : NULL;
}

static int64_t instant_at(const struct html_chart *chart, const struct rdt_scope *scope,
                          int64_t line, int64_t time_us)
{
	if (!chart->timed)
		return line;
	return time_us == RDT_UNKNOWN ? RDT_UNKNOWN : time_us + scope->to_log_us;
}

int64_t html_instant_of(const struct html *page, const struct html_chart *chart,
                        const struct rdt_finding *finding)
{
	if (!finding->scope || !finding->at.line || clock_of(page, finding->scope) != chart->clock)
		return RDT_UNKNOWN;
	return instant_at(chart, finding->scope, (int64_t)finding->at.line, finding->at.time_us);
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
	const struct rdt_connection_count_row *row =
		rdt_read_connection_counts(page->heap, page->result->model);
	struct html_charts charts = { 0 };

	while (rdt_cursor_next(row)) {
		const struct rdt_scope *scope = scope_by_id(page, row->boot_id);

		if (!scope)
			continue;
		const struct rdt_scope *clock = clock_of(page, scope);

		by_id[clock->id].clock = clock;
		by_id[clock->id].total += (size_t)row->count;
		by_id[clock->id].timed |= row->timed;
	}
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
		    (rdt_field_text(page->heap, (*finding)->fields, "ctrl") ||
		     rdt_field_text(page->heap, (*finding)->fields, "transport")))
			return instant;
		focus = focus == RDT_UNKNOWN ? instant : focus;
	}
	return focus;
}

static struct html_end place_end(const struct html *page, const struct html_chart *chart,
                                 const struct rdt_endpoint_row *row)
{
	const struct rdt_scope *scope = row ? scope_by_id(page, row->boot_id) : NULL;

	if (!scope || (chart->timed ? row->at.time_us : row->at.line) == RDT_UNKNOWN)
		return (struct html_end){ 0 };
	struct html_end end = {
		row, instant_at(chart, scope, row->at.line, row->at.time_us),
		instant_at(chart, scope, row->established_line, row->established_us), RDT_UNKNOWN,
		.closed = instant_at(chart, scope, row->closed_line, row->closed_us)
	};

	end.until = end.closed;
	if (chart->timed && end.closed != RDT_UNKNOWN && row->teardown_us > 0)
		end.closing = end.closed - row->teardown_us;
	return end;
}

static const char *name_of(struct rdt_heap *heap, const struct rdt_endpoint_row *row)
{
	const char *name = row->transport_label ? row->transport_label : "RDMA";

	if (row->controller && *row->controller)
		name = row->active ? row->controller : rdt_format(heap, "ctrl %s", row->controller);
	else if (row->remote_address && *row->remote_address)
		name = rdt_format(heap, "%s %s", name, row->remote_address);
	return row->qid == RDT_UNKNOWN ? name
	                               : rdt_format(heap, "%s queue %" PRId64, name, row->qid);
}

static int64_t start_of(const struct html_life *life)
{
	return life->ends[!life->ends[0].row].began;
}

static int64_t first_line_of(const struct html_life *life)
{
	const struct rdt_endpoint_row *active = life->ends[0].row;

	return active ? RDT_LINE_KEY(active->at.source, active->at.line) : 0;
}

static int by_start(const void *a, const void *b)
{
	int order = RDT_ORDER(start_of(a), start_of(b));

	return order ? order : RDT_ORDER(first_line_of(a), first_line_of(b));
}

static bool is_over(const struct html_end *end)
{
	return end->row && (end->row->closed || end->row->failed);
}

/* A close that is only inferred is drawn at the peer's close, or else at its own last line. */
static void bound_ends(struct html_life *life)
{
	for (size_t i = 0; i < 2; i++) {
		struct html_end *end = &life->ends[i];
		const struct html_end *peer = &life->ends[!i];

		if (!is_over(end) || end->closed != RDT_UNKNOWN)
			continue;
		end->until = RDT_MAX(end->established, end->began);
		end->vague = !peer->row || peer->closed < end->until;
		if (!end->vague)
			end->until = peer->closed;
	}
}

static bool can_follow(const struct html_life *earlier, const struct html_life *life)
{
	for (size_t i = 0; i < 2; i++)
		if (earlier->ends[i].row &&
		    (!is_over(&earlier->ends[i]) || earlier->ends[i].until > start_of(life)))
			return false;
	return !strcmp(earlier->name, life->name);
}

/* The lives of one queue share a lane, unless they overlap. */
static void assign_lanes(struct html *page, struct html_chart *chart)
{
	struct html_life **latest = rdt_alloc(page->heap, chart->lives.count * sizeof(*latest));

	rdt_vec_sort(&chart->lives, by_start);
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

int64_t html_endpoint_of(const struct rdt_finding *finding)
{
	return rdt_value_int(rdt_fields_get(finding->fields, "endpoint"));
}

void html_choose_lives(struct html *page, struct html_chart *chart, size_t max_lives)
{
	struct rdt_connection_choice choice = { .focus = find_focus(page, chart),
		                                .timed = chart->timed,
		                                .most = max_lives };

	rdt_vec_each(scope, page->result->scopes)
		if (clock_of(page, *scope) == chart->clock)
			rdt_vec_push(page->heap, &choice.boot_ids, (*scope)->id);
	rdt_vec_each(finding, &page->shown)
		if (html_endpoint_of(*finding) != RDT_UNKNOWN)
			rdt_vec_push(page->heap, &choice.named, html_endpoint_of(*finding));
	struct rdt_endpoint_rows rows =
		rdt_read_chosen_connections(page->heap, page->result->model, &choice);

	rdt_vec_each(row, &rows) {
		if (!row->active && row->peer_id != RDT_UNKNOWN)
			continue;
		struct html_life life = { .name = name_of(page->heap, row), .next = RDT_UNKNOWN };

		life.ends[!row->active] = place_end(page, chart, row);
		life.ends[row->active] = place_end(page, chart, row->peer);
		rdt_vec_push(page->heap, &chart->lives, life);
	}
	if (chart->lives.count)
		assign_lanes(page, chart);
}
