/*
 * In: the events of patterns that have a `cm` role, the clock, and news of lost lines.
 * Out: rows for endpoints, controllers and CM events, and the derived events `cm.*`.
 * Uses: rules, db, core, util.
 *
 * An *end*, or endpoint, is one life of one CM id. A driver's debug lines name an end by its id at
 * most, so its peer and controller are inferred. A trace is *addressed*: it gives both addresses.
 * docs/reference/connections.md describes the behaviour.
 */
#ifndef RDT_TRACK_CM_CM_H
#define RDT_TRACK_CM_CM_H

#include "db/endpoint_flags.h"
#include "track/evidence.h"
#include "track/trackers.h"
#include "util/clock.h"
#include "util/list.h"
#include "util/map.h"

/* Closes on both sides that lie this near each other have crossed on the wire. */
#define RDT_CM_CROSSING_US RDT_SECOND_US
/* Longer than any real id or name, and a bound on what a hostile log can make us keep. */
#define RDT_CM_NAME_BYTES 128
/* How many candidates an inference looks at. Beyond that, it would be a guess anyway. */
#define RDT_CM_MAX_CANDIDATES 16

/* The kernel's enum rdma_cm_event_type. */
enum rdt_cm_event {
	RDT_CM_ADDR_RESOLVED = 0,
	RDT_CM_ADDR_ERROR = 1,
	RDT_CM_ROUTE_RESOLVED = 2,
	RDT_CM_ROUTE_ERROR = 3,
	RDT_CM_CONNECT_REQUEST = 4,
	RDT_CM_CONNECT_RESPONSE = 5,
	RDT_CM_CONNECT_ERROR = 6,
	RDT_CM_UNREACHABLE = 7,
	RDT_CM_REJECTED = 8,
	RDT_CM_ESTABLISHED = 9,
	RDT_CM_DISCONNECTED = 10,
	RDT_CM_DEVICE_REMOVAL = 11,
	RDT_CM_ADDR_CHANGE = 14,
};

enum rdt_cm_side {
	RDT_CM_ACTIVE,
	RDT_CM_PASSIVE,
	RDT_CM_SIDES,
};

extern const char *const rdt_cm_side_names[];

/* Knowledge */

struct rdt_cm_ports {
	int64_t *at;
	size_t count, room;
};

struct rdt_cm_transport {
	size_t index;
	const char *name, *label;
	const char *side_labels[RDT_CM_SIDES];
	bool queues;          /* a controller connects queue 0, then the rest, one at a time */
	bool report_connects; /* a failed or stalled connect is a fault by itself */
	int64_t timeout_us;
	struct rdt_names rate_limited;   /* globs of functions */
	struct rdt_cm_ports ports;       /* on which its passive side listens */
	struct rdt_cm_ports probe_ports; /* tried first, so that a failure there means nothing */
};

struct rdt_cm_knowledge {
	RDT_VEC(struct rdt_cm_transport *) transports;
};

struct rdt_cm_message;

/* A value of a role's `do` key. Each table of them ends with a NULL name. */
struct rdt_cm_verb {
	const char *name;
	void (*act)(const struct rdt_cm_message *message);
	enum rdt_cm_side side; /* that does it; RDT_CM_SIDES for either */
};

extern const struct rdt_cm_verb rdt_cm_endpoint_verbs[], rdt_cm_controller_verbs[],
	rdt_cm_addressed_verbs[];

struct rdt_cm_role {
	const struct rdt_cm_transport *transport;
	enum rdt_cm_side side; /* RDT_CM_SIDES if the message does not tell */
	bool addressed;        /* the message has both addresses of its end */
	const struct rdt_cm_verb *verb;
	const char *controller_field;
};

void rdt_cm_load_section(struct rdt_heap *heap, void *knowledge, const struct rdt_node *section);
const void *rdt_cm_load_role(struct rdt_heap *heap, const void *knowledge,
                             const struct rdt_node *node);
bool rdt_cm_has_port(const struct rdt_cm_ports *ports, int64_t port);

/* State */

/* Counts ends across scopes. Those whose count has not changed for longest come first. */
struct rdt_cm_tally {
	struct rdt_list link;
	size_t count; /* 0 while it is on no list */
};

/* The open ends of one struct rdt_cm_conns, or the closed ones. */
struct rdt_cm_ends {
	struct rdt_list list; /* the oldest first */
	size_t count;
	struct rdt_cm_tally tally;
};

/* One analysis. */
struct rdt_cm {
	const struct rdt_cm_knowledge *knowledge;
	struct rdt_tracker_context context;
	struct rdt_table *endpoints, *controllers, *transports, *event_names;
	int64_t last_endpoint, last_controller;
	uint64_t named_events;                         /* a bit for each row of `event_names` */
	RDT_VEC(struct rdt_scope *) scopes;            /* those that have had a message */
	RDT_VEC(struct rdt_cm_recording *) recordings; /* see both_ends.h */
	size_t recorded;
	bool previews;   /* the logs go on, so the two ends will be joined again */
	bool has_joined; /* two ends, the last time that it tried */
	bool too_many_recorded;
	struct rdt_map *unconfirmed; /* by id, the ends of recordings that were reported as such */
	bool pairs_only;             /* it replays two logs, and only adds peers to their rows */
	struct rdt_cm_tally all_open, all_closed; /* each heads a list of those of conns */
	bool any_addressed, any_plain;            /* which kinds of end there have been */
};

/* All timers of a list run equally long, so it is in the order of `due_us`. */
struct rdt_cm_timer {
	struct rdt_list link;
	int64_t due_us; /* RDT_UNKNOWN while the log has no times */
};

/* The closing of a controller's connections, by either side. */
struct rdt_cm_teardown {
	struct rdt_line *line; /* that began it; NULL when there is none */
	enum rdt_cm_side starter;
	struct rdt_list starters; /* ends of the side that began it, which may log a disconnect */
	struct rdt_list awaiting; /* ends of the other side, which must log one */
	size_t awaiting_total;
	struct rdt_cm_timer timer;
};

enum rdt_cm_controller_state {
	RDT_CM_CONNECTING,
	RDT_CM_CONNECTED,
	RDT_CM_RESETTING,
	RDT_CM_RECOVERING,
	RDT_CM_RECONNECTING,
	RDT_CM_REMOVED,
	RDT_CM_FAILED,
};

/*
 * A controller, from when its name appears until the name is reused. A transport without
 * controllers has one nameless one. Among addressed ends it has no row, and stands for a listening
 * address.
 */
struct rdt_cm_controller {
	struct rdt_cm_conns *conns;
	int64_t id; /* 0 until it has a row */
	enum rdt_cm_side side;
	enum rdt_cm_controller_state state;
	struct rdt_place first;
	int64_t reconnects, attempts;
	size_t users;         /* endpoints that point here, and one while it holds its name */
	struct rdt_list age;  /* in `conns->controllers` */
	struct rdt_list ends; /* the open ones */
	struct rdt_cm_endpoint *admin, *latest;

	bool attempt;      /* its queues are being connected */
	bool all_known;    /* the log holds the connect from its start */
	uint64_t epoch;    /* in which its queues were announced */
	int64_t announced; /* I/O queues */
	int64_t numbered;  /* those of them seen so far */

	bool troubled;            /* it has its own reason to disconnect */
	struct rdt_line *dropped; /* a disconnect that it may not have asked for */
	bool dropped_live;
	struct rdt_cm_teardown teardown; /* only the active side's is used */
	char name[];
};

enum rdt_cm_endpoint_state {
	RDT_CM_END_RESOLVING = RDT_END_IS_RESOLVING,
	RDT_CM_END_CONNECTING = RDT_END_IS_CONNECTING,
	RDT_CM_END_ESTABLISHED = RDT_END_IS_ESTABLISHED,
	RDT_CM_END_CLOSING = RDT_END_IS_CLOSING,
	RDT_CM_END_CLOSED = RDT_END_IS_CLOSED,
	RDT_CM_END_FAILED = RDT_END_IS_FAILED,
};

/* One life of one CM id. */
struct rdt_cm_endpoint {
	struct rdt_cm_conns *conns;
	int64_t id, peer_id, qid;
	enum rdt_cm_side side;
	enum rdt_cm_endpoint_state state;
	struct rdt_cm_controller *controller;
	struct rdt_cm_endpoint *peer;
	uint64_t epoch;

	bool anonymous;    /* its lines are told from others' by order alone */
	bool from_start;   /* its first event is in the log */
	bool established;  /* it logged event 9 */
	bool disconnected; /* it logged event 10 */
	bool closed_first; /* it began to close before any event 10 */
	bool answered;     /* it logged a close after its event 10 */
	bool destroying;   /* it logs the steps of its close */
	bool broken;       /* its connection has failed, so no close need reach it */
	bool qid_presumed; /* it counts as queue 0 only because none came before it */

	struct rdt_place first;
	uint64_t established_line, closed_line;
	int64_t established_us, closing_us, closed_us;
	int64_t overdue_us; /* when the line that was reported missing was due */
	struct rdt_line *last;
	char *phase;

	struct rdt_cm_controller *teardown_of;
	bool awaiting_disconnect;
	struct rdt_list in_teardown; /* in that teardown's `starters` or `awaiting` */
	struct rdt_list age;         /* in conns' `open` or `closed` */
	struct rdt_list sibling;     /* in its controller's `ends` */
	struct rdt_list pairing;     /* in conns' `candidates` or `admins` */
	struct rdt_list order;       /* in conns' `anonymous` or `anonymous_awaiting` */
	struct rdt_list dirty;
	struct rdt_cm_timer timer; /* in one of conns' lists of timers */
	uint32_t id_hash, id_len;
	char cm_id[]; /* if addressed: "ID LOCAL REMOTE" */
};

/* The connections of one transport in one scope: either the addressed ones, or the others. */
struct rdt_cm_conns {
	struct rdt_cm *cm;
	struct rdt_scope *scope;
	struct rdt_heap *heap;
	const struct rdt_cm_transport *transport;
	bool addressed;    /* its ends are known by their addresses, as in a trace */
	bool listed;       /* its transport has a row */
	bool shows_closes; /* it tells who asks for a disconnect, which iWARP does not */
	uint64_t epoch;    /* counts gaps in the log: an older end may have lost its lines */

	struct rdt_index ids[RDT_CM_SIDES]; /* the latest end with each */
	struct rdt_map names[RDT_CM_SIDES];
	struct rdt_map routes; /* the latest end with each pair of addresses */
	struct rdt_cm_ends open, closed;
	struct rdt_list controllers;
	bool forgot_open;                              /* while it was quiet */
	bool overflowed, controllers_overflowed;       /* a cap was reached, and that is noted */
	struct rdt_list anonymous, anonymous_awaiting; /* open passive ends */
	struct rdt_list candidates; /* unpaired active ends between events 2 and 9 */
	struct rdt_list admins;     /* paired passive ends of queue 0 that await a controller */
	struct rdt_cm_endpoint *last_request;
	struct rdt_cm_endpoint *last_disconnected[RDT_CM_SIDES], *last_destroying[RDT_CM_SIDES];
	bool expired;
	int64_t expired_us;

	struct rdt_list connects, destroys, teardowns, pending_disconnects; /* timers */
	struct rdt_list dirty;
	int64_t flush_us;
};

/* A scope's slot. */
struct rdt_cm_scope {
	struct rdt_map services; /* the transport that a listening address is known to serve */
	struct rdt_cm_recording *recording;  /* NULL until it has a message */
	RDT_VEC(struct rdt_cm_conns *) used; /* those of `conns` that exist, in that order */
	struct rdt_cm_conns *conns[]; /* two for each transport, NULL until their first message */
};

/* An event that has a role. */
struct rdt_cm_message {
	struct rdt_cm_conns *conns;
	enum rdt_cm_side side;
	const struct rdt_line *line;
	const struct rdt_fields *fields;
	struct rdt_str controller, id; /* empty when the message has none */
};

static inline bool rdt_cm_is_open(const struct rdt_cm_endpoint *end)
{
	return end && end->state < RDT_CM_END_CLOSED;
}

static inline bool rdt_cm_is_connecting(const struct rdt_cm_endpoint *end)
{
	return end && end->state < RDT_CM_END_ESTABLISHED;
}

static inline int64_t rdt_cm_elapsed_us(int64_t from_us, int64_t to_us)
{
	return from_us == RDT_UNKNOWN || to_us == RDT_UNKNOWN ? RDT_UNKNOWN : to_us - from_us;
}

static inline int64_t rdt_cm_number(const struct rdt_cm_message *message, const char *field)
{
	return rdt_value_int(rdt_fields_get(message->fields, field));
}

#define RDT_CM_END(link, member) RDT_OWNER(link, struct rdt_cm_endpoint, member)

/* tracker.c */
struct rdt_cm *rdt_cm_new(const struct rdt_cm_knowledge *knowledge,
                          const struct rdt_tracker_context *context);
struct rdt_cm_scope *rdt_cm_scope_of(struct rdt_cm *cm, struct rdt_scope *scope);
struct rdt_cm_conns *rdt_cm_conns_of(struct rdt_cm *cm, struct rdt_scope *scope,
                                     const struct rdt_cm_transport *transport, bool addressed);
/* Calls the verb, and then drops what is over the limits. */
void rdt_cm_act(const struct rdt_cm_role *role, const struct rdt_cm_message *message);
/* Restarts the timer if it is running. */
void rdt_cm_timer_start(struct rdt_cm_conns *conns, struct rdt_list *list,
                        struct rdt_cm_timer *timer);

/* endpoints.c: keeping and finding ends */
struct rdt_cm_endpoint *rdt_cm_endpoint_open(const struct rdt_cm_message *message);
/* The end that the message's id names; if the id is hidden, the one that `event` fits next. */
struct rdt_cm_endpoint *rdt_cm_endpoint_find(const struct rdt_cm_message *message, int64_t event);
struct rdt_cm_endpoint *rdt_cm_endpoint_named(const struct rdt_cm_conns *conns,
                                              enum rdt_cm_side side, struct rdt_str id);
struct rdt_cm_endpoint *rdt_cm_endpoint_by_id(const struct rdt_cm_message *message);
void rdt_cm_endpoint_set_last(struct rdt_cm_endpoint *end, const struct rdt_cm_message *message);
/* `line` is NULL when the close is inferred. A closed end stays for a while, for late events. */
void rdt_cm_endpoint_close(struct rdt_cm_endpoint *end, const struct rdt_line *line);
/* `controller` may be NULL. */
void rdt_cm_endpoint_join(struct rdt_cm_endpoint *end, struct rdt_cm_controller *controller);
/* Takes a struct rdt_cm_conns off the lists of tallies. */
void rdt_cm_leave_tallies(void *conns);
/* Frees what is over the caps, in any scope. No pointer to an end may be held across it. */
void rdt_cm_endpoints_trim(struct rdt_cm_conns *conns);

/* events.c */
/* Takes the message's event through the end's state machine. */
void rdt_cm_advance(struct rdt_cm_endpoint *end, const struct rdt_cm_message *message);
bool rdt_cm_begins_life(int64_t event);
/* Emits cm.stall or cm.stuck. */
void rdt_cm_report_stall(struct rdt_cm_endpoint *end, const char *name, int64_t waited_us);

/* controllers.c */
struct rdt_cm_controller *rdt_cm_controller_find(const struct rdt_cm_message *message);
/* Makes one in `state` if the name is new. */
struct rdt_cm_controller *rdt_cm_controller_get(const struct rdt_cm_message *message,
                                                enum rdt_cm_controller_state state);
void rdt_cm_controller_set(struct rdt_cm_controller *controller,
                           enum rdt_cm_controller_state state);
void rdt_cm_controller_unref(struct rdt_cm_controller *controller);
/* Gives an end that is connecting its controller and its qid. */
void rdt_cm_controller_connect(struct rdt_cm_endpoint *end, const struct rdt_cm_message *message);
void rdt_cm_forget_drop(struct rdt_cm_controller *controller);
void rdt_cm_controllers_trim(struct rdt_cm_conns *conns);

/* pairing.c */
void rdt_cm_pair_request(struct rdt_cm_endpoint *request);
void rdt_cm_unpair(struct rdt_cm_endpoint *active);
/* Sets the qid of an end and its peer. */
void rdt_cm_set_qid(struct rdt_cm_endpoint *end, int64_t qid);
/* Finds the admin queue of a controller that the passive side has just made. */
void rdt_cm_pair_controller(struct rdt_cm_controller *controller);

/* teardown.c. `why` is the field of that name in cm.unpaired; a `line` may be NULL. */
void rdt_cm_teardown_removal(struct rdt_cm_controller *controller, const struct rdt_line *line);
void rdt_cm_teardown_disconnected(struct rdt_cm_endpoint *end, const struct rdt_line *line);
void rdt_cm_teardown_closing(struct rdt_cm_endpoint *end, const struct rdt_line *line);
/* Reports the ends that are still awaiting a disconnect. */
void rdt_cm_teardown_report_missing(struct rdt_cm_controller *controller, const char *why,
                                    const struct rdt_line *line);
/* Does that, reports the starters that logged no disconnect, and ends the teardown. */
void rdt_cm_teardown_finish(struct rdt_cm_controller *controller, const char *why,
                            const struct rdt_line *line);
/* Ends the teardown and concludes nothing. */
void rdt_cm_teardown_cancel(struct rdt_cm_controller *controller);
void rdt_cm_teardown_log_ends(struct rdt_cm_controller *controller);
void rdt_cm_teardown_leave(struct rdt_cm_endpoint *end);

/* addressed.c: messages that name their end by its addresses */
struct rdt_cm_identity {
	struct rdt_str id, local, remote; /* the addresses are empty unless it is addressed */
};

struct rdt_cm_identity rdt_cm_identity_of(const struct rdt_cm_endpoint *end);
void rdt_cm_addressed_message(struct rdt_cm *cm, const struct rdt_cm_role *role,
                              const struct rdt_event *event);
bool rdt_cm_addressed_is_probe(const struct rdt_cm_endpoint *end);
void rdt_cm_addressed_forget(const struct rdt_cm_endpoint *end);

/* pending_disconnect.c: what each step of an addressed end means for the disconnects awaited */
void rdt_cm_pending_closing(struct rdt_cm_endpoint *end, const struct rdt_cm_message *message);
void rdt_cm_pending_disconnected(struct rdt_cm_endpoint *end, const struct rdt_line *line);
void rdt_cm_pending_established(struct rdt_cm_endpoint *end, const struct rdt_line *line);
/* A connect failed or stalled, or an established connection broke. */
void rdt_cm_pending_failed(struct rdt_cm_endpoint *end);
/* Reports the end's missing disconnect, with those that went missing with it. */
void rdt_cm_pending_report_missing(struct rdt_cm_endpoint *end, const char *why,
                                   const struct rdt_line *line);

/* trace_merge.c: leaves one row for each end that both a log and its trace show. */
void rdt_cm_merge_traces(struct rdt_cm *cm);

/* rows.c */
/* Marks the end's row as out of date. It is written within FLUSH_US of log time. */
void rdt_cm_mark_dirty(struct rdt_cm_endpoint *end);
void rdt_cm_flush_endpoint(struct rdt_cm_endpoint *end);
void rdt_cm_flush(struct rdt_cm_conns *conns);
void rdt_cm_put_controller(struct rdt_cm_controller *controller);
void rdt_cm_put_event(const struct rdt_cm_endpoint *end, const struct rdt_place *at, int64_t event,
                      int64_t status);

/* derived.c: building an event for the rules */
struct rdt_cm_derived {
	struct rdt_cm_conns *conns;
	struct rdt_field fields[16];
	size_t field_count;
	struct rdt_event_lines lines;
	uint64_t repeats;
};

/* Starts with the fields that name the end, or its whole controller. */
void rdt_cm_derive(struct rdt_cm_derived *event, const struct rdt_cm_endpoint *end, bool with_qid);
void rdt_cm_derive_controller(struct rdt_cm_derived *event,
                              const struct rdt_cm_controller *controller);
/* These ignore a null value, and a line that is NULL or there already. */
void rdt_cm_add_field(struct rdt_cm_derived *event, const char *name, struct rdt_value value);
void rdt_cm_add_line(struct rdt_cm_derived *event, const struct rdt_line *line);
void rdt_cm_emit(struct rdt_cm_derived *event, const char *name);
void rdt_cm_report_up(const struct rdt_cm_controller *controller, const struct rdt_line *line);

#endif
