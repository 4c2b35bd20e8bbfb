/* The CM tracker's hooks: a message goes to its verb, ticks expire timers, gaps cancel them. */
#include "track/cm/both_ends.h"

#include <inttypes.h>
#include <stdio.h>

#define NUMBER_BYTES 24

static size_t conns_count(const struct rdt_cm *cm)
{
	return 2 * cm->knowledge->transports.count;
}

static struct rdt_cm_scope *state_in(const struct rdt_scope *scope)
{
	return scope->slots[RDT_SLOT_CM];
}

static struct rdt_cm_conns *new_conns(struct rdt_cm *cm, struct rdt_scope *scope,
                                      const struct rdt_cm_transport *transport)
{
	struct rdt_cm_conns *conns = RDT_NEW(scope->heap, struct rdt_cm_conns);
	struct rdt_list *lists[] = {
		&conns->open.list,          &conns->closed.list,
		&conns->controllers,        &conns->anonymous,
		&conns->candidates,         &conns->admins,
		&conns->anonymous_awaiting, &conns->connects,
		&conns->destroys,           &conns->dirty,
		&conns->teardowns,          &conns->pending_disconnects,
		&conns->open.tally.link,    &conns->closed.tally.link,
	};

	conns->cm = cm;
	conns->scope = scope;
	conns->heap = scope->heap;
	conns->transport = transport;
	conns->flush_us = RDT_UNKNOWN;
	conns->routes.heap = scope->heap;
	for (size_t side = 0; side < RDT_CM_SIDES; side++)
		conns->names[side].heap = scope->heap;
	for (size_t i = 0; i < RDT_COUNT(lists); i++)
		rdt_list_init(lists[i]);
	rdt_defer(scope->heap, rdt_cm_leave_tallies, conns);
	return conns;
}

struct rdt_cm_scope *rdt_cm_scope_of(struct rdt_cm *cm, struct rdt_scope *scope)
{
	if (!scope->slots[RDT_SLOT_CM]) {
		struct rdt_cm_scope *state =
			rdt_alloc(scope->heap, sizeof(*state) + conns_count(cm) * sizeof(void *));

		state->services.heap = scope->heap;
		scope->slots[RDT_SLOT_CM] = state;
		rdt_vec_push(cm->context.heap, &cm->scopes, scope);
	}
	return scope->slots[RDT_SLOT_CM];
}

struct rdt_cm_conns *rdt_cm_conns_of(struct rdt_cm *cm, struct rdt_scope *scope,
                                     const struct rdt_cm_transport *transport, bool addressed)
{
	struct rdt_cm_scope *state = rdt_cm_scope_of(cm, scope);
	struct rdt_cm_conns **conns = &state->conns[2 * transport->index + addressed];

	if (!*conns) {
		*conns = new_conns(cm, scope, transport);
		(*conns)->addressed = addressed;
		state->used.count = 0;
		for (size_t i = 0; i < conns_count(cm); i++)
			if (state->conns[i])
				rdt_vec_push(scope->heap, &state->used, state->conns[i]);
	}
	return *conns;
}

struct rdt_cm *rdt_cm_new(const struct rdt_cm_knowledge *knowledge,
                          const struct rdt_tracker_context *context)
{
	struct rdt_cm *cm = RDT_NEW(context->heap, struct rdt_cm);

	cm->knowledge = knowledge;
	cm->context = *context;
	rdt_list_init(&cm->all_open.link);
	rdt_list_init(&cm->all_closed.link);
	cm->endpoints = rdt_model_table(context->model, "t_endpoints");
	cm->controllers = rdt_model_table(context->model, "t_controllers");
	cm->transports = rdt_model_table(context->model, "t_transports");
	cm->event_names = rdt_model_table(context->model, "t_cm_event_names");
	return cm;
}

static void *start(const void *knowledge, const struct rdt_tracker_context *context)
{
	struct rdt_cm *cm = rdt_cm_new(knowledge, context);

	cm->unconfirmed = RDT_NEW(context->heap, struct rdt_map);
	cm->unconfirmed->heap = context->heap;
	return cm;
}

/* A field as text that can be kept as a C string. */
static inline struct rdt_str name_in(const struct rdt_fields *fields, const char *field,
                                     char digits[NUMBER_BYTES])
{
	struct rdt_value value = rdt_fields_get(fields, field);

	if (value.type == RDT_INT) {
		(void)snprintf(digits, NUMBER_BYTES, "%" PRId64, value.number);
		return rdt_str_of(digits);
	}
	if (!value.text.len)
		return RDT_STR("");
	value.text.len = strnlen(value.text.ptr, RDT_MIN(value.text.len, RDT_CM_NAME_BYTES));
	return value.text;
}

void rdt_cm_act(const struct rdt_cm_role *role, const struct rdt_cm_message *message)
{
	role->verb->act(message);
	rdt_cm_endpoints_trim(message->conns);
	rdt_cm_controllers_trim(message->conns);
}

static void on_event(void *state, const void *any_role, const struct rdt_event *event)
{
	const struct rdt_cm_role *role = any_role;

	if (role->addressed) {
		rdt_cm_addressed_message(state, role, event);
		return;
	}
	if (((struct rdt_cm *)state)->context.may_join_ends)
		rdt_cm_record(state, role, event);
	char controller_digits[NUMBER_BYTES];
	char id_digits[NUMBER_BYTES];
	const struct rdt_cm_message message = {
		.conns = rdt_cm_conns_of(state, event->scope, role->transport, false),
		.side = role->side,
		.line = event->lines,
		.fields = event->fields,
		.controller = name_in(event->fields, role->controller_field, controller_digits),
		.id = name_in(event->fields, "id", id_digits),
	};

	rdt_cm_act(role, &message);
}

void rdt_cm_timer_start(struct rdt_cm_conns *conns, struct rdt_list *list,
                        struct rdt_cm_timer *timer)
{
	rdt_list_remove(&timer->link);
	rdt_list_append(list, &timer->link);
	timer->due_us = RDT_UNKNOWN;
	if (conns->scope->now_us == RDT_UNKNOWN)
		return;
	timer->due_us = conns->scope->now_us + conns->transport->timeout_us;
	rdt_scope_wake(conns->scope, timer->due_us);
}

/* Takes the next timer that has run out off its list. If there is none, asks for the next tick. */
static struct rdt_cm_timer *next_due(struct rdt_cm_conns *conns, struct rdt_list *list)
{
	while (!rdt_list_empty(list)) {
		struct rdt_cm_timer *timer = RDT_OWNER(list->next, struct rdt_cm_timer, link);

		if (timer->due_us == RDT_UNKNOWN) {
			/* It began before the log had times. */
			rdt_cm_timer_start(conns, list, timer);
		} else if (timer->due_us > conns->scope->now_us) {
			rdt_scope_wake(conns->scope, timer->due_us);
			break;
		} else {
			rdt_list_remove(&timer->link);
			return timer;
		}
	}
	return NULL;
}

static void report_stalls(struct rdt_cm_conns *conns, struct rdt_list *list, const char *name)
{
	for (struct rdt_cm_timer *timer; (timer = next_due(conns, list));) {
		struct rdt_cm_endpoint *end = RDT_CM_END(timer, timer);

		end->overdue_us = timer->due_us;
		rdt_cm_report_stall(end, name, conns->transport->timeout_us);
	}
}

static struct rdt_cm_controller *teardown_owner(struct rdt_list *link)
{
	return RDT_OWNER(link, struct rdt_cm_controller, teardown.timer.link);
}

static void expire_timers(struct rdt_cm_conns *conns)
{
	report_stalls(conns, &conns->connects, "cm.stall");
	report_stalls(conns, &conns->destroys, "cm.stuck");
	for (struct rdt_cm_timer *timer; (timer = next_due(conns, &conns->teardowns));)
		rdt_cm_teardown_finish(teardown_owner(&timer->link), "silence", NULL);
	for (struct rdt_cm_timer *timer; (timer = next_due(conns, &conns->pending_disconnects));)
		rdt_cm_pending_report_missing(RDT_CM_END(timer, timer), "silence", NULL);
	if (conns->flush_us > conns->scope->now_us)
		rdt_scope_wake(conns->scope, conns->flush_us);
	else
		rdt_cm_flush(conns);
}

static void on_tick(void *state, struct rdt_scope *scope)
{
	(void)state;
	if (scope->now_us != RDT_UNKNOWN)
		rdt_vec_each(conns, &state_in(scope)->used)
			expire_timers(*conns);
}

static void empty_list(struct rdt_list *list)
{
	while (!rdt_list_empty(list))
		rdt_list_remove(list->next);
}

/* The lost lines may hold what the timers and the pairing wait for. */
static void lose_lines(struct rdt_cm_conns *conns)
{
	conns->epoch++;
	conns->last_request = NULL;
	empty_list(&conns->connects);
	empty_list(&conns->destroys);
	empty_list(&conns->candidates);
	empty_list(&conns->admins);
	rdt_list_each(link, &conns->pending_disconnects)
		rdt_cm_teardown_leave(RDT_CM_END(link, timer.link));
	empty_list(&conns->pending_disconnects);
	rdt_list_each(link, &conns->teardowns)
		rdt_cm_teardown_cancel(teardown_owner(link));
}

static void on_gap(void *state, struct rdt_scope *scope, struct rdt_str function)
{
	if (!state_in(scope))
		return;
	rdt_cm_record_gap(state, scope, function);
	rdt_vec_each(conns, &state_in(scope)->used)
		if (!function.len || rdt_names_match(&(*conns)->transport->rate_limited, function))
			lose_lines(*conns);
}

static void on_scope_end(void *state, struct rdt_scope *scope)
{
	(void)state;
	rdt_vec_each(conns, &state_in(scope)->used) {
		rdt_list_each(link, &(*conns)->teardowns)
			rdt_cm_teardown_log_ends(teardown_owner(link));
		rdt_cm_flush(*conns);
	}
}

static void on_store(void *state, struct rdt_scope *scope)
{
	(void)state;
	rdt_vec_each(conns, &state_in(scope)->used)
		rdt_cm_flush(*conns);
}

static void on_finish(void *state)
{
	rdt_cm_merge_traces(state);
	rdt_cm_join_ends(state);
}

static const char *const emits[] = {
	"cm.failure",     "cm.stall", "cm.stuck", "cm.dropped", "cm.unpaired",
	"cm.unconfirmed", "cm.late",  "cm.up",    NULL,
};

const struct rdt_tracker rdt_cm_tracker = {
	.section = "transports",
	.role = "cm",
	.emits = emits,
	.slot = RDT_SLOT_CM,
	.knowledge_bytes = sizeof(struct rdt_cm_knowledge),
	.load_section = rdt_cm_load_section,
	.load_role = rdt_cm_load_role,
	.start = start,
	.event = on_event,
	.tick = on_tick,
	.store = on_store,
	.gap = on_gap,
	.scope_end = on_scope_end,
	.finish = on_finish,
};
