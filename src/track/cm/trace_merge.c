/*
 * A kernel log and its trace may show the same end. They share no id, but a driver prints each CM
 * event right after its tracepoint, so twins have their events at the same times. The log's row
 * stays, and gains what only the trace knows.
 */
#include "db/endpoint_flags.h"
#include "track/cm/cm.h"
#include "track/cm/trace_clock.h"

#include <inttypes.h>
#include <stdlib.h>

#define MAX_MARKS 2000000

#define MARKS_SQL                                                                                  \
	"SELECT v.scope_id, e.local_address IS NOT NULL,"                                          \
	" v.event * 2 + " RDT_END_HAS("e.flags",                                                   \
	                              RDT_END_PASSIVE) ", v.time_us, e.id, e.peer_id, t.name"      \
						       " FROM t_cm_events v CROSS JOIN "           \
						       "t_endpoints e ON e.id = v.endpoint_id"     \
						       " CROSS JOIN t_transports t ON t.id = "     \
						       "e.transport_id WHERE v.event < 64"

#define GAINED_FLAGS RDT_END_SQL((RDT_END_WAS_ESTABLISHED | RDT_END_DISCONNECTED))

#define TWINS_SQL "CREATE TEMP TABLE twins (traced INTEGER PRIMARY KEY, logged INTEGER UNIQUE)"

static const char merge_sql[] =
	"UPDATE t_endpoints SET (local_address, remote_address, peer_id, flags) ="
	" (SELECT t.local_address, t.remote_address, ifnull(t_endpoints.peer_id, t.peer_id),"
	"  t_endpoints.flags | (t.flags & " GAINED_FLAGS ")"
	"  FROM twins JOIN t_endpoints t ON t.id = traced WHERE logged = t_endpoints.id)"
	" WHERE id IN (SELECT logged FROM twins);"
	"UPDATE t_endpoints SET peer_id = (SELECT logged FROM twins WHERE traced = peer_id)"
	" WHERE peer_id IN (SELECT traced FROM twins);"
	"DELETE FROM t_endpoints WHERE id IN (SELECT traced FROM twins);"
	"DELETE FROM t_cm_events WHERE rowid IN (SELECT v.rowid FROM t_cm_events v"
	" JOIN twins ON traced = v.endpoint_id"
	" JOIN (SELECT DISTINCT endpoint_id, event FROM t_cm_events) l"
	" ON l.endpoint_id = logged AND l.event = v.event);"
	"UPDATE t_cm_events SET endpoint_id = (SELECT logged FROM twins WHERE traced = endpoint_id)"
	" WHERE endpoint_id IN (SELECT traced FROM twins);"
	"DELETE FROM twins";

/* What the log and the trace show of one boot of one host. */
struct boot {
	struct rdt_scope *trace;
	struct rdt_cm_marks logged, traced;
};

struct merger {
	struct rdt_cm *cm;
	struct rdt_heap *heap;
	RDT_VEC(struct boot *) boots;
	struct rdt_map boot_of_scope;
	bool *twinned; /* by endpoint id */
	struct rdt_table *twins;
};

static struct rdt_str id_key(const uint32_t *id)
{
	return (struct rdt_str){ (const char *)id, sizeof(*id) };
}

static void find_boots(struct merger *merger)
{
	struct rdt_map by_name = { .heap = merger->heap };

	rdt_vec_each(each, &merger->cm->scopes) {
		struct rdt_scope *scope = *each;
		struct rdt_str name =
			rdt_str_of(rdt_format(merger->heap, "%" PRIu32 " %s", scope->boot,
		                              scope->host ? scope->host : ""));
		struct boot *boot = rdt_map_get(&by_name, name);

		if (!boot) {
			boot = RDT_NEW(merger->heap, struct boot);
			rdt_map_put(&by_name, name, boot);
			rdt_vec_push(merger->heap, &merger->boots, boot);
		}
		if (scope->trace)
			boot->trace = scope;
		rdt_map_put(&merger->boot_of_scope, id_key(&scope->id), boot);
	}
}

/* A transport with no port of its own is where a trace puts what it cannot name. */
static uint64_t transport_bits(const struct rdt_cm *cm, struct rdt_str name, bool traced)
{
	rdt_vec_each(transport, &cm->knowledge->transports)
		if (rdt_str_is(name, (*transport)->name) && (!traced || (*transport)->ports.count))
			return UINT64_C(1) << (*transport)->index % 64;
	return UINT64_MAX;
}

static void read_marks(struct merger *merger)
{
	struct rdt_query *query =
		rdt_query_tables(merger->heap, merger->cm->context.model, MARKS_SQL);

	for (int64_t order = 0; rdt_query_next(query); order++) {
		uint32_t scope_id = (uint32_t)rdt_query_value(query, 0).number;
		bool traced = rdt_query_value(query, 1).number;
		struct boot *boot = rdt_map_get(&merger->boot_of_scope, id_key(&scope_id));
		struct rdt_cm_marks *marks = traced ? &boot->traced : &boot->logged;
		struct rdt_cm_mark mark = {
			.kind = rdt_query_value(query, 2).number,
			.time_us = rdt_value_int(rdt_query_value(query, 3)),
			.order = order,
			.end = rdt_query_value(query, 4).number,
			.peer = rdt_query_value(query, 5).number,
			.transports =
				transport_bits(merger->cm, rdt_query_value(query, 6).text, traced),
		};

		if (order == MAX_MARKS) {
			RDT_NOTE(merger->cm->context.notes, RDT_NOTE_TOO_MANY_TO_MERGE,
			         .limit = MAX_MARKS);
			break;
		}
		rdt_vec_push(merger->heap, marks, mark);
	}
	rdt_query_close(query);
}

static int by_kind_and_time(const void *left, const void *right)
{
	const struct rdt_cm_mark *a = left;
	const struct rdt_cm_mark *b = right;

	if (a->kind != b->kind)
		return a->kind < b->kind ? -1 : 1;
	if (a->time_us != b->time_us)
		return a->time_us < b->time_us ? -1 : 1;
	return (a->order > b->order) - (a->order < b->order);
}

/* Sorts the marks, and says whether all have a time. */
static bool sort_marks(struct rdt_cm_marks *marks)
{
	qsort(marks->at, marks->count, sizeof(*marks->at), by_kind_and_time);
	rdt_vec_each(mark, marks)
		if (mark->time_us == RDT_UNKNOWN)
			return false;
	return true;
}

static void drop_unlogged_transports(struct boot *boot)
{
	uint64_t logged = 0;
	size_t kept = 0;

	rdt_vec_each(mark, &boot->logged)
		logged |= mark->transports;
	rdt_vec_each(mark, &boot->traced)
		if (mark->transports & logged)
			boot->traced.at[kept++] = *mark;
	boot->traced.count = kept;
}

static bool twin_ends(struct merger *merger, int64_t traced, int64_t logged)
{
	if (!traced || !logged || merger->twinned[traced] || merger->twinned[logged])
		return false;
	merger->twinned[traced] = merger->twinned[logged] = true;
	RDT_PUT(merger->twins, rdt_int(traced), rdt_int(logged));
	return true;
}

/* The side that starts a disconnect may have no event in a late trace, but its peer has. */
static void twin(struct merger *merger, const struct rdt_cm_mark *traced,
                 const struct rdt_cm_mark *logged)
{
	if (traced->transports & logged->transports && twin_ends(merger, traced->end, logged->end))
		(void)twin_ends(merger, traced->peer, logged->peer);
}

static void match_by_time(struct merger *merger, const struct boot *boot, int64_t offset_us,
                          int64_t within_us)
{
	for (size_t t = 0, l = 0; t < boot->traced.count && l < boot->logged.count;) {
		const struct rdt_cm_mark *traced = &boot->traced.at[t];
		const struct rdt_cm_mark *logged = &boot->logged.at[l];
		int64_t time_us = traced->time_us + offset_us;
		bool same = traced->kind == logged->kind;

		if (merger->twinned[traced->end] || traced->kind < logged->kind ||
		    (same && time_us < logged->time_us - within_us))
			t++;
		else if (merger->twinned[logged->end] || !same ||
		         time_us > logged->time_us + within_us)
			l++;
		else
			twin(merger, &boot->traced.at[t++], logged);
	}
}

/* With no times, the two are taken to have been saved together: they agree at the end. */
static void match_by_order(struct merger *merger, const struct boot *boot)
{
	for (size_t t = boot->traced.count, l = boot->logged.count; t && l;) {
		const struct rdt_cm_mark *traced = &boot->traced.at[t - 1];
		const struct rdt_cm_mark *logged = &boot->logged.at[l - 1];

		if (merger->twinned[traced->end] || traced->kind > logged->kind)
			t--;
		else if (merger->twinned[logged->end] || traced->kind < logged->kind)
			l--;
		else
			twin(merger, &boot->traced.at[--t], logged);
	}
}

static void match_boot(struct merger *merger, struct boot *boot)
{
	drop_unlogged_transports(boot);
	if (!boot->traced.count)
		return;
	bool log_timed = sort_marks(&boot->logged);

	if (!sort_marks(&boot->traced) || !log_timed) {
		match_by_order(merger, boot);
		return;
	}
	int64_t offset_us = rdt_cm_align(&boot->logged, &boot->traced);

	if (offset_us == RDT_UNKNOWN)
		return;
	if (boot->trace)
		boot->trace->to_log_us = offset_us;
	if (!rdt_cm_marks_coarse(&boot->logged)) {
		match_by_time(merger, boot, offset_us, RDT_CM_TIGHT_US);
		match_by_time(merger, boot, offset_us, RDT_CM_LOOSE_US);
	}
	match_by_time(merger, boot, offset_us, RDT_CM_COARSE_US);
}

void rdt_cm_merge_twins(struct rdt_cm *cm)
{
	if (!cm->any_addressed || !cm->any_plain)
		return;
	struct rdt_heap *heap = rdt_heap_child(cm->context.heap);
	struct merger merger = { .cm = cm, .heap = heap, .boot_of_scope.heap = heap };

	merger.twinned = rdt_alloc(heap, (size_t)cm->last_endpoint + 1);
	rdt_model_detach_cm_events(cm->context.model);
	rdt_model_change(cm->context.model, TWINS_SQL);
	merger.twins = rdt_model_table(cm->context.model, "twins");
	find_boots(&merger);
	read_marks(&merger);
	rdt_vec_each(boot, &merger.boots)
		match_boot(&merger, *boot);
	rdt_model_change(cm->context.model, merge_sql);
	rdt_heap_free(heap);
}
