/* Gathers the facts and onsets of a result, and runs the steps that compare its hosts. */
#include "db/json_columns.h"
#include "db/read/results.h"
#include "triage/fleet/state.h"
#include "util/hostlist.h"

/* NULL if the field is absent or empty. */
static const char *field_text(struct rdt_heap *heap, const struct rdt_fields *fields,
                              const char *name)
{
	struct rdt_buf text = { .heap = heap };

	rdt_value_print(&text, rdt_fields_get(fields, name));
	return text.len ? rdt_buf_cstr(&text) : NULL;
}

static void add_facts(struct rdt_fleet_state *state, const struct rdt_event_row *event)
{
	struct rdt_heap *heap = state->heap, *scratch = rdt_heap_child(heap);
	struct rdt_fields fields = { 0 };

	(void)rdt_fields_from_json(scratch, &fields, event->fields);
	rdt_vec_each(kind, &state->knowledge->facts) {
		if (!rdt_str_is(event->name, kind->event))
			continue;
		struct rdt_fact fact = { .kind = kind,
			                 .host = event->host && *event->host
			                                 ? rdt_text_copy(heap, event->host)
			                                 : NULL,
			                 .value = field_text(heap, &fields, kind->field),
			                 .key = kind->same ? field_text(heap, &fields, kind->same)
			                                   : NULL,
			                 .source = event->line.at.source,
			                 .boot = event->boot,
			                 .line = event->line.at.line };

		rdt_vec_push(heap, &state->facts, fact);
	}
	rdt_heap_free(scratch);
}

static void read_facts(struct rdt_fleet_state *state)
{
	struct rdt_names names = { 0 };

	rdt_vec_each(kind, &state->knowledge->facts)
		rdt_vec_push(state->heap, &names, kind->event);
	struct rdt_query *events =
		rdt_events_open(state->heap, state->result->model, &names, RDT_EVENTS_BY_LINE);

	for (struct rdt_event_row event; rdt_events_next(events, &event);)
		add_facts(state, &event);
	rdt_query_close(events);
}

/* Dates with a year do not compare with those without, so the commoner sort is the clock. */
static bool is_dated(const struct rdt_fleet *fleet, const struct rdt_scope *scope)
{
	return scope && scope->wall_offset_us != RDT_UNKNOWN &&
	       scope->wall_has_year == fleet->has_year;
}

static void choose_clock(struct rdt_fleet_state *state)
{
	int64_t votes = 0;

	rdt_vec_each(scope, state->result->scopes)
		if ((*scope)->wall_offset_us != RDT_UNKNOWN)
			votes += (*scope)->wall_has_year ? 1 : -1;
	state->fleet->has_year = votes >= 0;
}

static int64_t wall_time(const struct rdt_fleet *fleet, const struct rdt_finding *finding)
{
	int64_t first_us = finding->at.time_us;

	if (first_us == RDT_UNKNOWN || !is_dated(fleet, finding->scope))
		return RDT_UNKNOWN;
	/* It may begin before its main line, but evidence from long before is only context. */
	rdt_vec_each(line, &finding->evidence) {
		const struct rdt_place *at = &(*line)->at;

		if (at->source == finding->at.source && at->time_us < first_us &&
		    at->time_us >= finding->at.time_us - RDT_FLEET_TOGETHER_US)
			first_us = at->time_us;
	}
	return first_us + finding->scope->wall_offset_us;
}

static int compare_onsets(const void *left, const void *right)
{
	const struct rdt_onset *a = left, *b = right;

	if (a->host != b->host)
		return rdt_hostlist_compare(a->host->name, b->host->name);
	if (a->wall_us != b->wall_us)
		return RDT_ORDER(a->wall_us, b->wall_us);
	if (a->finding->at.line != b->finding->at.line)
		return RDT_ORDER(a->finding->at.line, b->finding->at.line);
	return strcmp(a->finding->rule, b->finding->rule);
}

static void read_onsets(struct rdt_fleet_state *state)
{
	rdt_vec_each(each, &state->result->findings) {
		const struct rdt_finding *finding = *each;
		struct rdt_onset onset = {
			finding,
			rdt_fleet_host_named(state, finding->scope ? finding->scope->host : NULL),
			wall_time(state->fleet, finding),
		};

		if (!onset.host)
			continue;
		if (finding->severity == RDT_INFO) {
			if (onset.wall_us != RDT_UNKNOWN)
				rdt_vec_push(state->heap, &state->info_onsets, onset);
			continue;
		}
		onset.host->faulty = true;
		onset.host->dated |= onset.wall_us != RDT_UNKNOWN;
		rdt_vec_push(state->heap, &state->onsets, onset);
	}
	rdt_vec_sort(&state->onsets, compare_onsets);
}

/* A quick test, so that the events of one or two hosts need not be read. */
static bool may_be_fleet(struct rdt_heap *heap, const struct rdt_result *result,
                         const struct rdt_ruleset *rules)
{
	struct rdt_map names = { .heap = heap };
	size_t silent = result->notes->unread.count;

	rdt_vec_each(scope, result->scopes)
		rdt_map_put(&names, rdt_str_of((*scope)->host), *scope);
	rdt_vec_each(source, result->sources)
		silent += !(*source)->lines;
	if (names.count + silent >= RDT_FLEET_MIN_HOSTS)
		return true;
	rdt_vec_each(kind, &rdt_ruleset_fleet(rules)->facts)
		if (kind->role == RDT_FACT_NO_LOG &&
		    rdt_model_has_event(result->model, heap, kind->event))
			return true;
	return false;
}

struct rdt_fleet *rdt_fleet_compare(struct rdt_heap *heap, const struct rdt_result *result,
                                    const struct rdt_ruleset *rules,
                                    const struct rdt_names *expected)
{
	if (!expected->count && !may_be_fleet(heap, result, rules))
		return NULL;
	struct rdt_fleet *fleet = RDT_NEW(heap, struct rdt_fleet);
	struct rdt_fleet_state state = { .heap = heap,
		                         .result = result,
		                         .rules = rules,
		                         .knowledge = rdt_ruleset_fleet(rules),
		                         .fleet = fleet,
		                         .by_name.heap = heap,
		                         .by_label.heap = heap,
		                         .owners.heap = heap,
		                         .connects.heap = heap };

	fleet->has_expected = expected->count;
	read_facts(&state);
	rdt_fleet_list_hosts(&state, expected);
	if (!expected->count && fleet->hosts.count < RDT_FLEET_MIN_HOSTS)
		return NULL;
	rdt_vec_each(scope, result->scopes) {
		struct rdt_fleet_host *host = rdt_fleet_host_named(&state, (*scope)->host);

		if (host && (*scope)->boot > host->boots)
			host->boots = (*scope)->boot;
	}
	choose_clock(&state);
	read_onsets(&state);
	rdt_vec_each(host, &fleet->hosts) {
		if ((*host)->absence)
			rdt_vec_push(heap, &fleet->missing, *host);
		if ((*host)->faulty)
			rdt_vec_push(heap, &fleet->faulty, *host);
		if ((*host)->faulty && !(*host)->dated)
			rdt_vec_push(heap, &fleet->undated, *host);
	}
	rdt_groups_make(&state);
	rdt_peers_learn(&state);
	rdt_differences_find(&state);
	rdt_suspects_find(&state);
	return fleet;
}
