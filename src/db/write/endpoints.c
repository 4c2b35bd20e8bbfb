#include "db/write/endpoints.h"

#include "db/database.h"
#include "db/endpoint_flags.h"
#include "db/layout.h"

#include <inttypes.h>

#define GAINED_FLAGS RDT_END_SQL((RDT_END_WAS_ESTABLISHED | RDT_END_DISCONNECTED))

void rdt_endpoint_set_peer(struct rdt_model *model, int64_t id, const struct rdt_place *first,
                           int64_t peer_id, int64_t qid)
{
	rdt_db_insert_held(model, true);
	rdt_db_exec(model,
	            "UPDATE t_endpoints SET peer_id = %" PRId64 ", qid = CASE WHEN %d THEN %" PRId64
	            " ELSE qid END"
	            " WHERE id = %" PRId64 " AND source_id = %" PRIu32 " AND line = %" PRIu64,
	            peer_id, qid != RDT_UNKNOWN, qid, id, first->source, first->line);
}

#define RDT_ROW struct rdt_merge_event
static const struct rdt_layout event_layout = RDT_CURSOR_LAYOUT(
	RDT_MEMBER("v.scope_id", scope_id), RDT_MEMBER("local_address IS NOT NULL", traced),
	RDT_MEMBER(RDT_END_HAS("flags", RDT_END_PASSIVE), passive), RDT_MEMBER("event", event),
	RDT_MEMBER_WITH("v.time_us", time_us, .type = RDT_MEMBER_NUMBER),
	RDT_MEMBER("e.id", endpoint_id), RDT_MEMBER("ifnull(peer_id, 0)", peer_id),
	RDT_MEMBER("name", transport));

const struct rdt_merge_event *rdt_merge_begin(struct rdt_heap *heap, struct rdt_model *model)
{
	rdt_model_detach_cm_events(model);
	rdt_model_change(
		model,
		"CREATE TEMP TABLE merged (traced INTEGER PRIMARY KEY, logged INTEGER UNIQUE)");
	return rdt_cursor_open(
		heap, model, &event_layout,
		"t_cm_events v CROSS JOIN t_endpoints e ON e.id = v.endpoint_id"
		" CROSS JOIN t_transports t ON t.id = e.transport_id WHERE event < 64");
}

void rdt_merge_add(struct rdt_model *model, int64_t traced_id, int64_t logged_id)
{
	RDT_PUT(rdt_model_table(model, "merged"), rdt_int(traced_id), rdt_int(logged_id));
}

void rdt_merge_finish(struct rdt_model *model)
{
	static const char sql[] =
		"UPDATE t_endpoints SET (local_address, remote_address, peer_id, flags) ="
		" (SELECT t.local_address, t.remote_address, ifnull(t_endpoints.peer_id, "
		"t.peer_id),"
		"  t_endpoints.flags | (t.flags & " GAINED_FLAGS ")"
		"  FROM merged JOIN t_endpoints t ON t.id = traced WHERE logged = t_endpoints.id)"
		" WHERE id IN (SELECT logged FROM merged);"
		"UPDATE t_endpoints SET peer_id = (SELECT logged FROM merged WHERE traced = "
		"peer_id)"
		" WHERE peer_id IN (SELECT traced FROM merged);"
		"DELETE FROM t_endpoints WHERE id IN (SELECT traced FROM merged);"
		"DELETE FROM t_cm_events WHERE rowid IN (SELECT v.rowid FROM t_cm_events v"
		" JOIN merged ON traced = v.endpoint_id"
		" JOIN (SELECT DISTINCT endpoint_id, event FROM t_cm_events) l"
		" ON l.endpoint_id = logged AND l.event = v.event);"
		"UPDATE t_cm_events SET endpoint_id = (SELECT logged FROM merged WHERE traced = "
		"endpoint_id)"
		" WHERE endpoint_id IN (SELECT traced FROM merged);"
		"DELETE FROM merged";

	rdt_model_change(model, sql);
}
