/* Changes to endpoints whose rows are written already. */
#ifndef RDT_DB_WRITE_ENDPOINTS_H
#define RDT_DB_WRITE_ENDPOINTS_H

#include "db/read/cursor.h"

/* Only if the endpoint still begins at `first`. A `qid` of RDT_UNKNOWN leaves the old one. */
void rdt_endpoint_set_peer(struct rdt_model *model, int64_t id, const struct rdt_place *first,
                           int64_t peer_id, int64_t qid);

/* A CM event, with what matching a trace to its kernel log needs of its endpoint. */
struct rdt_merge_event {
	uint32_t scope_id;
	bool traced, passive;
	int64_t event, time_us, endpoint_id, peer_id; /* the last is 0 for none */
	const char *transport;
};

/* Begins a merge of the endpoints that both a trace and a kernel log show. Returns a cursor. */
const struct rdt_merge_event *rdt_merge_begin(struct rdt_heap *heap, struct rdt_model *model);
/* Once the events are closed. Each id may be given once. */
void rdt_merge_add(struct rdt_model *model, int64_t traced_id, int64_t logged_id);
/* Each logged endpoint gains the addresses and events of its traced one, which is deleted. */
void rdt_merge_finish(struct rdt_model *model);

#endif
