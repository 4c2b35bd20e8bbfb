/* Gathers the hosts, clues and signs that the other steps work on. */
#include "db/model.h"
#include "triage/fleet/fleet_state.h"
#include "util/hostlist.h"

#include <stdlib.h>

const char *const rdt_confidence_names[] = { "low", "medium", "high" };

const char *rdt_fleet_ranges(struct rdt_heap *heap, const struct rdt_fleet_hosts *hosts)
{
	struct rdt_names names = { 0 };

	rdt_vec_each(host, hosts)
		rdt_vec_push(heap, &names, (*host)->name);
	return rdt_hostlist_fold(heap, names);
}

static const char *text_at(struct rdt_heap *heap, struct rdt_query *row, size_t column)
{
	struct rdt_str text = rdt_query_value(row, column).text;

	return text.len ? rdt_strdup(heap, text) : NULL;
}

/* One pass over the events, with two columns for each kind of clue. */
static const char *clue_sql(const struct rdt_fleet_state *survey)
{
	struct rdt_buf sql = { .heap = survey->heap };

	rdt_buf_puts(&sql, "SELECT name, host, source_id, boot, line");
	rdt_vec_each(kind, &survey->knowledge->clues)
		for (int key = 0; key <= 1; key++)
			rdt_buf_printf(&sql,
			               ", CASE name WHEN '%s' THEN '' || json_extract(fields, "
			               "'$.%s') END",
			               kind->event, key && kind->same ? kind->same : kind->field);
	rdt_buf_puts(&sql, " FROM events WHERE name IN (''");
	rdt_vec_each(kind, &survey->knowledge->clues)
		rdt_buf_printf(&sql, ", '%s'", kind->event);
	rdt_buf_puts(&sql, ") ORDER BY source_id, line");
	return rdt_buf_cstr(&sql);
}

static void read_clues(struct rdt_fleet_state *survey)
{
	struct rdt_heap *heap = survey->heap;
	struct rdt_query *row = rdt_query_scan(heap, survey->result->model, clue_sql(survey));

	while (rdt_query_next(row)) {
		for (size_t i = 0; i < survey->knowledge->clues.count; i++) {
			const struct rdt_clue_kind *kind = &survey->knowledge->clues.at[i];

			if (!rdt_str_is(rdt_query_value(row, 0).text, kind->event))
				continue;
			struct rdt_clue clue = { .kind = kind,
				                 .host = text_at(heap, row, 1),
				                 .source = (uint32_t)rdt_query_value(row, 2).number,
				                 .boot = (uint32_t)rdt_query_value(row, 3).number,
				                 .line = (uint64_t)rdt_query_value(row, 4).number,
				                 .value = text_at(heap, row, 5 + 2 * i),
				                 .key = text_at(heap, row, 6 + 2 * i) };

			rdt_vec_push(heap, &survey->clues, clue);
		}
	}
	rdt_query_close(row);
}

/* Dates with a year do not compare with those without, so the commoner sort is the clock. */
static bool is_dated(const struct rdt_fleet *fleet, const struct rdt_scope *scope)
{
	return scope && scope->wall_offset_us != RDT_UNKNOWN &&
	       scope->wall_has_year == fleet->has_year;
}

static void choose_clock(struct rdt_fleet_state *survey)
{
	int64_t votes = 0;

	rdt_vec_each(scope, survey->result->scopes)
		if ((*scope)->wall_offset_us != RDT_UNKNOWN)
			votes += (*scope)->wall_has_year ? 1 : -1;
	survey->fleet->has_year = votes >= 0;
}

static int64_t wall_time(const struct rdt_fleet *fleet, const struct rdt_finding *finding)
{
	int64_t first_us = finding->at.time_us;

	if (first_us == RDT_UNKNOWN || !is_dated(fleet, finding->scope))
		return RDT_UNKNOWN;
	/* The telling line need not be the first, but a line from long before is only context. */
	rdt_vec_each(line, &finding->evidence) {
		const struct rdt_place *at = &(*line)->at;

		if (at->source == finding->at.source && at->time_us < first_us &&
		    at->time_us >= finding->at.time_us - RDT_FLEET_TOGETHER_US)
			first_us = at->time_us;
	}
	return first_us + finding->scope->wall_offset_us;
}

static int compare_signs(const void *left, const void *right)
{
	const struct rdt_sign *a = left, *b = right;

	if (a->host != b->host)
		return rdt_hostlist_compare(a->host->name, b->host->name);
	if (a->wall_us != b->wall_us)
		return a->wall_us < b->wall_us ? -1 : 1;
	if (a->finding->at.line != b->finding->at.line)
		return a->finding->at.line < b->finding->at.line ? -1 : 1;
	return strcmp(a->finding->rule, b->finding->rule);
}

static void read_signs(struct rdt_fleet_state *survey)
{
	rdt_vec_each(each, &survey->result->findings) {
		const struct rdt_finding *finding = *each;
		struct rdt_sign sign = {
			finding,
			rdt_fleet_host_named(survey, finding->scope ? finding->scope->host : NULL),
			wall_time(survey->fleet, finding),
		};

		if (finding->severity == RDT_INFO) {
			if (sign.host && sign.wall_us != RDT_UNKNOWN)
				rdt_vec_push(survey->heap, &survey->asides, sign);
			continue;
		}
		sign.host->faulty = true;
		sign.host->dated |= sign.wall_us != RDT_UNKNOWN;
		rdt_vec_push(survey->heap, &survey->signs, sign);
	}
	if (survey->signs.count)
		qsort(survey->signs.at, survey->signs.count, sizeof(*survey->signs.at),
		      compare_signs);
}

/* Spares the log of one or two hosts a pass over its events. */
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
	rdt_vec_each(kind, &rdt_ruleset_fleet(rules)->clues)
		if (kind->role == RDT_CLUE_NO_LOG &&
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
	struct rdt_fleet_state survey = { .heap = heap,
		                          .result = result,
		                          .rules = rules,
		                          .knowledge = rdt_ruleset_fleet(rules),
		                          .fleet = fleet,
		                          .by_name.heap = heap,
		                          .by_label.heap = heap,
		                          .owners.heap = heap,
		                          .dialled.heap = heap };

	fleet->has_expected = expected->count;
	read_clues(&survey);
	rdt_fleet_list_hosts(&survey, expected);
	if (!expected->count && fleet->hosts.count < RDT_FLEET_MIN_HOSTS)
		return NULL;
	rdt_vec_each(scope, result->scopes) {
		struct rdt_fleet_host *host = rdt_fleet_host_named(&survey, (*scope)->host);

		if (host && (*scope)->boot > host->boots)
			host->boots = (*scope)->boot;
	}
	choose_clock(&survey);
	read_signs(&survey);
	rdt_vec_each(host, &fleet->hosts) {
		if ((*host)->absence)
			rdt_vec_push(heap, &fleet->missing, *host);
		if ((*host)->faulty)
			rdt_vec_push(heap, &fleet->faulty, *host);
		if ((*host)->faulty && !(*host)->dated)
			rdt_vec_push(heap, &fleet->undated, *host);
	}
	rdt_groups_make(&survey);
	rdt_peers_learn(&survey);
	rdt_suspects_find(&survey);
	return fleet;
}
