/*
 * A kernel log and its trace may show the same end. They share no id, but a driver prints each CM
 * event right after its tracepoint, so both show its events at the same times. The log's row
 * stays, and gains what only the trace knows.
 */
#include "db/write/endpoints.h"
#include "track/cm/cm.h"
#include "track/cm/trace_clock.h"
#include "util/map.h"

#include <inttypes.h>

#define MAX_MARKS 2000000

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
	bool *matched; /* by endpoint id */
};

static void find_boots(struct merger *merger)
{
	struct rdt_map by_name = { .heap = merger->heap };

	rdt_vec_each(each, &merger->cm->scopes) {
		struct rdt_scope *scope = *each;
		struct rdt_str name =
			rdt_str_of(rdt_format(merger->heap, "%" PRIu32 " %s", scope->boot,
		                              scope->host ? scope->host : ""));
		size_t known = by_name.count;
		struct boot *boot = RDT_MAP_ENTRY(&by_name, name, struct boot);

		if (by_name.count > known)
			rdt_vec_push(merger->heap, &merger->boots, boot);
		if (scope->trace)
			boot->trace = scope;
		rdt_map_put(&merger->boot_of_scope, RDT_BYTES(scope->id), boot);
	}
}

/* A trace files unknown ports under a transport that has none, so that one may be any. */
static uint64_t transport_bits(const struct rdt_cm *cm, const char *name, bool traced)
{
	rdt_vec_each(transport, &cm->knowledge->transports)
		if (rdt_same_text(name, (*transport)->name) &&
		    (!traced || (*transport)->ports.count))
			return UINT64_C(1) << (*transport)->index % 64;
	return UINT64_MAX;
}

static void read_marks(struct merger *merger)
{
	const struct rdt_merge_event *row =
		rdt_merge_begin(merger->heap, merger->cm->context.model);

	for (int64_t order = 0; rdt_cursor_next(row); order++) {
		struct boot *boot = rdt_map_get(&merger->boot_of_scope, RDT_BYTES(row->scope_id));
		struct rdt_cm_marks *marks = row->traced ? &boot->traced : &boot->logged;
		struct rdt_cm_mark mark = { .kind = row->event * 2 + row->passive,
			                    .time_us = row->time_us,
			                    .order = order,
			                    .end = row->endpoint_id,
			                    .peer = row->peer_id,
			                    .transports = transport_bits(merger->cm, row->transport,
			                                                 row->traced) };

		if (order == MAX_MARKS) {
			RDT_NOTE(merger->cm->context.notes, RDT_NOTE_TOO_MANY_TO_MERGE,
			         .limit = MAX_MARKS);
			break;
		}
		rdt_vec_push(merger->heap, marks, mark);
	}
	rdt_cursor_close(row);
}

static int by_kind_and_time(const void *left, const void *right)
{
	const struct rdt_cm_mark *a = left;
	const struct rdt_cm_mark *b = right;

	if (a->kind != b->kind)
		return RDT_ORDER(a->kind, b->kind);
	return a->time_us != b->time_us ? RDT_ORDER(a->time_us, b->time_us)
	                                : RDT_ORDER(a->order, b->order);
}

/* Sorts the marks, and says whether all have a time. */
static bool sort_marks(struct rdt_cm_marks *marks)
{
	rdt_vec_sort(marks, by_kind_and_time);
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

static bool match_ends(struct merger *merger, int64_t traced, int64_t logged)
{
	if (!traced || !logged || merger->matched[traced] || merger->matched[logged])
		return false;
	merger->matched[traced] = merger->matched[logged] = true;
	rdt_merge_add(merger->cm->context.model, traced, logged);
	return true;
}

/* The side that starts a disconnect may have no event in a late trace, but its peer has. */
static void match_marks(struct merger *merger, const struct rdt_cm_mark *traced,
                        const struct rdt_cm_mark *logged)
{
	if (traced->transports & logged->transports && match_ends(merger, traced->end, logged->end))
		(void)match_ends(merger, traced->peer, logged->peer);
}

static void match_by_time(struct merger *merger, const struct boot *boot, int64_t offset_us,
                          int64_t within_us)
{
	for (size_t t = 0, l = 0; t < boot->traced.count && l < boot->logged.count;) {
		const struct rdt_cm_mark *traced = &boot->traced.at[t];
		const struct rdt_cm_mark *logged = &boot->logged.at[l];
		int64_t time_us = traced->time_us + offset_us;
		bool same = traced->kind == logged->kind;

		if (merger->matched[traced->end] || traced->kind < logged->kind ||
		    (same && time_us < logged->time_us - within_us))
			t++;
		else if (merger->matched[logged->end] || !same ||
		         time_us > logged->time_us + within_us)
			l++;
		else
			match_marks(merger, &boot->traced.at[t++], logged);
	}
}

/* With no times, the two are taken to have been saved together: they agree at the end. */
static void match_by_order(struct merger *merger, const struct boot *boot)
{
	for (size_t t = boot->traced.count, l = boot->logged.count; t && l;) {
		const struct rdt_cm_mark *traced = &boot->traced.at[t - 1];
		const struct rdt_cm_mark *logged = &boot->logged.at[l - 1];

		if (merger->matched[traced->end] || traced->kind > logged->kind)
			t--;
		else if (merger->matched[logged->end] || traced->kind < logged->kind)
			l--;
		else
			match_marks(merger, &boot->traced.at[--t], logged);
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

void rdt_cm_merge_traces(struct rdt_cm *cm)
{
	if (!cm->any_addressed || !cm->any_plain)
		return;
	struct rdt_heap *heap = rdt_heap_child(cm->context.heap);
	struct merger merger = { .cm = cm, .heap = heap, .boot_of_scope.heap = heap };

	merger.matched = rdt_alloc(heap, (size_t)cm->last_endpoint + 1);
	find_boots(&merger);
	read_marks(&merger);
	rdt_vec_each(boot, &merger.boots)
		match_boot(&merger, *boot);
	rdt_merge_finish(cm->context.model);
	rdt_heap_free(heap);
}
