/* Reads endpoints, controllers and CM events. db/read/cursor.h says how to step through them. */
#ifndef RDT_DB_READ_CONNECTIONS_H
#define RDT_DB_READ_CONNECTIONS_H

#include "db/read/cursor.h"

struct rdt_cm_event_row {
	int64_t source, line, time_us;
	int64_t endpoint_id, event, status;
	const char *name;
};

/* One end of a connection, or of an attempt at one. */
struct rdt_endpoint_row {
	struct rdt_row_place at;
	int64_t id, peer_id, boot_id, qid;
	const char *transport, *transport_label, *controller, *cm_id, *phase;
	const char *local_address, *remote_address;
	const char *state;              /* never NULL */
	bool closing, closed, failed;   /* whether `state` is that */
	bool established, disconnected; /* whether it ever logged that */
	bool active;
	int64_t established_line, established_us, closed_line, closed_us, connect_us, teardown_us;
	const struct rdt_endpoint_row *peer;    /* set only in a struct rdt_endpoint_rows */
	const struct rdt_cm_event_row *failure; /* set only by rdt_read_cm_failures() */
};

/* In the order of their ids, each linked to its peer if that is among them. */
struct rdt_endpoint_rows {
	struct rdt_endpoint_row *at;
	size_t count, room;
};

/* The first `most`. */
struct rdt_endpoint_rows rdt_read_endpoints(struct rdt_heap *heap, struct rdt_model *model,
                                            size_t most);
/* NULL if it is not there. */
struct rdt_endpoint_row *rdt_find_endpoint_row(const struct rdt_endpoint_rows *ends, int64_t id);
/* The latest first. */
const struct rdt_endpoint_row *rdt_read_latest_endpoints(struct rdt_heap *heap,
                                                         struct rdt_model *model, size_t most);
/* Endpoint `id` and the others that have served as the same queue, the latest first. */
const struct rdt_endpoint_row *
rdt_read_queue_endpoints(struct rdt_heap *heap, struct rdt_model *model, int64_t id, size_t most);

/* Which connections a picture has room for. A pair counts once, under its active end. */
struct rdt_connection_choice {
	RDT_VEC(int64_t) boot_ids;
	RDT_VEC(int64_t) named; /* ids of endpoints that are taken first, if there is a focus */
	int64_t focus; /* then those that lived nearest to this; RDT_UNKNOWN for the first */
	bool timed;    /* the focus is a time; otherwise it is a line number */
	size_t most;
};

/* Both ends of each. */
struct rdt_endpoint_rows rdt_read_chosen_connections(struct rdt_heap *heap, struct rdt_model *model,
                                                     const struct rdt_connection_choice *choice);

struct rdt_connection_count_row {
	int64_t boot_id, count;
	bool timed; /* some of them have a time */
};

const struct rdt_connection_count_row *rdt_read_connection_counts(struct rdt_heap *heap,
                                                                  struct rdt_model *model);

/* How far a connection or controller that was established has got in closing. */
struct rdt_ending_row {
	const char *transport_label; /* never NULL */
	int64_t ending;              /* 0: open; 1: closed; 2: both ends logged a disconnect too */
	bool is_controller;
};

const struct rdt_ending_row *rdt_read_connection_endings(struct rdt_heap *heap,
                                                         struct rdt_model *model);
const struct rdt_ending_row *rdt_read_controller_endings(struct rdt_heap *heap,
                                                         struct rdt_model *model);

struct rdt_controller_row {
	struct rdt_row_place at;
	int64_t id, boot_id, reconnects;
	const char *transport, *transport_label, *name, *state;
	bool active;
};

const struct rdt_controller_row *rdt_read_controllers(struct rdt_heap *heap,
                                                      struct rdt_model *model);
/* The latest first. */
const struct rdt_controller_row *rdt_read_latest_controllers(struct rdt_heap *heap,
                                                             struct rdt_model *model, size_t most);

const struct rdt_cm_event_row *rdt_read_cm_events(struct rdt_heap *heap, struct rdt_model *model);
/* Gives each end its last error, rejection or removal of the device, if it has one. */
void rdt_read_cm_failures(struct rdt_heap *heap, struct rdt_model *model,
                          const struct rdt_endpoint_rows *ends);
/* The events of what rdt_read_queue_endpoints() gives, in that order and then by line. */
const struct rdt_cm_event_row *rdt_read_queue_cm_events(struct rdt_heap *heap,
                                                        struct rdt_model *model, int64_t id,
                                                        size_t most_endpoints);

#endif
