/* The CM tracker's hooks: each message goes to its verb, ticks expire timers, and gaps cancel them.
 */
#include "track/cm/both_ends.h"

#include <inttypes.h>
#include <stdio.h>

#define NUMBER_BYTES 24

static size_t net_count(const struct rdt_cm *cm)
{
	return 2 * cm->knowledge->transports.count;
}

static struct rdt_cm_net *net_at(const struct rdt_scope *scope, size_t index)
{
	const struct rdt_cm_scope *state = scope->slots[RDT_SLOT_CM];

	return state ? state->nets[index] : NULL;
}

static struct rdt_cm_net *new_net(struct rdt_cm *cm, struct rdt_scope *scope,
                                  const struct rdt_cm_transport *transport)
{
	struct rdt_cm_net *net = RDT_NEW(scope->heap, struct rdt_cm_net);
	struct rdt_list *lists[] = {
		&net->open,       &net->closed, &net->controllers,        &net->anonymous,
		&net->candidates, &net->admins, &net->anonymous_awaiting, &net->connects,
		&net->destroys,   &net->dirty,  &net->teardowns,          &net->pending_disconnects,
	};

	net->cm = cm;
	net->scope = scope;
	net->heap = scope->heap;
	net->transport = transport;
	net->flush_us = RDT_UNKNOWN;
	net->routes.heap = scope->heap;
	for (size_t side = 0; side < RDT_CM_SIDES; side++)
		net->names[side].heap = scope->heap;
	for (size_t i = 0; i < RDT_COUNT(lists); i++)
		rdt_list_init(lists[i]);
	return net;
}

struct rdt_cm_scope *rdt_cm_scope_of(struct rdt_cm *cm, struct rdt_scope *scope)
{
	if (!scope->slots[RDT_SLOT_CM]) {
		struct rdt_cm_scope *state =
			rdt_alloc(scope->heap, sizeof(*state) + net_count(cm) * sizeof(void *));

		state->services.heap = scope->heap;
		scope->slots[RDT_SLOT_CM] = state;
		rdt_vec_push(cm->context.heap, &cm->scopes, scope);
	}
	return scope->slots[RDT_SLOT_CM];
}

struct rdt_cm_net *rdt_cm_net_of(struct rdt_cm *cm, struct rdt_scope *scope,
                                 const struct rdt_cm_transport *transport, bool addressed)
{
	struct rdt_cm_net **net =
		&rdt_cm_scope_of(cm, scope)->nets[2 * transport->index + addressed];

	if (!*net) {
		*net = new_net(cm, scope, transport);
		(*net)->addressed = addressed;
	}
	return *net;
}

static void *start(const void *knowledge, const struct rdt_tracker_context *context)
{
	struct rdt_cm *cm = RDT_NEW(context->heap, struct rdt_cm);

	cm->knowledge = knowledge;
	cm->context = *context;
	rdt_cm_open_tables(cm);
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
	if (value.text.len > RDT_CM_NAME_BYTES)
		value.text.len = RDT_CM_NAME_BYTES;
	value.text.len = strnlen(value.text.ptr, value.text.len);
	return value.text;
}

void rdt_cm_act(const struct rdt_cm_role *role, const struct rdt_cm_message *message)
{
	role->verb->act(message);
	rdt_cm_endpoints_trim(message->net);
	rdt_cm_controllers_trim(message->net);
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
		.net = rdt_cm_net_of(state, event->scope, role->transport, false),
		.side = role->side,
		.line = event->lines,
		.fields = event->fields,
		.controller = name_in(event->fields, role->controller_field, controller_digits),
		.id = name_in(event->fields, "id", id_digits),
	};

	rdt_cm_act(role, &message);
}

void rdt_cm_timer_start(struct rdt_cm_net *net, struct rdt_list *list, struct rdt_cm_timer *timer)
{
	rdt_list_remove(&timer->link);
	rdt_list_append(list, &timer->link);
	timer->due_us = RDT_UNKNOWN;
	if (net->scope->now_us == RDT_UNKNOWN)
		return;
	timer->due_us = net->scope->now_us + net->transport->timeout_us;
	rdt_scope_wake(net->scope, timer->due_us);
}

/* Takes the next timer that has run out off its list. If there is none, asks for the next tick. */
static struct rdt_cm_timer *next_due(struct rdt_cm_net *net, struct rdt_list *list)
{
	while (!rdt_list_empty(list)) {
		struct rdt_cm_timer *timer = RDT_OWNER(list->next, struct rdt_cm_timer, link);

		if (timer->due_us == RDT_UNKNOWN) {
			/* It began before the log had times. */
			rdt_cm_timer_start(net, list, timer);
		} else if (timer->due_us > net->scope->now_us) {
			rdt_scope_wake(net->scope, timer->due_us);
			break;
		} else {
			rdt_list_remove(&timer->link);
			return timer;
		}
	}
	return NULL;
}

static void report_stalls(struct rdt_cm_net *net, struct rdt_list *list, const char *name)
{
	for (struct rdt_cm_timer *timer; (timer = next_due(net, list));) {
		struct rdt_cm_endpoint *end = RDT_CM_END(timer, timer);

		end->overdue_us = timer->due_us;
		rdt_cm_report_stall(end, name, net->transport->timeout_us);
	}
}

static struct rdt_cm_controller *teardown_owner(struct rdt_list *link)
{
	return RDT_OWNER(link, struct rdt_cm_controller, teardown.timer.link);
}

static void tick_net(struct rdt_cm_net *net)
{
	report_stalls(net, &net->connects, "cm.stall");
	report_stalls(net, &net->destroys, "cm.stuck");
	for (struct rdt_cm_timer *timer; (timer = next_due(net, &net->teardowns));)
		rdt_cm_teardown_finish(teardown_owner(&timer->link), "silence", NULL);
	for (struct rdt_cm_timer *timer; (timer = next_due(net, &net->pending_disconnects));)
		rdt_cm_pending_report_missing(RDT_CM_END(timer, timer), "silence", NULL);
	if (net->flush_us > net->scope->now_us)
		rdt_scope_wake(net->scope, net->flush_us);
	else
		rdt_cm_flush(net);
}

static void on_tick(void *state, struct rdt_scope *scope)
{
	const struct rdt_cm *cm = state;

	for (size_t i = 0; i < net_count(cm); i++)
		if (net_at(scope, i) && scope->now_us != RDT_UNKNOWN)
			tick_net(net_at(scope, i));
}

static void empty_list(struct rdt_list *list)
{
	while (!rdt_list_empty(list))
		rdt_list_remove(list->next);
}

static void on_gap(void *state, struct rdt_scope *scope, struct rdt_str function)
{
	struct rdt_cm *cm = state;

	rdt_cm_record_gap(cm, scope, function);
	for (size_t i = 0; i < net_count(cm); i++) {
		struct rdt_cm_net *net = net_at(scope, i);

		if (!net ||
		    (function.len && !rdt_names_match(&net->transport->rate_limited, function)))
			continue;
		net->epoch++;
		net->last_request = NULL;
		empty_list(&net->connects);
		empty_list(&net->destroys);
		empty_list(&net->candidates);
		empty_list(&net->admins);
		rdt_list_each(link, &net->pending_disconnects)
			rdt_cm_teardown_leave(RDT_CM_END(link, timer.link));
		empty_list(&net->pending_disconnects);
		rdt_list_each(link, &net->teardowns)
			rdt_cm_teardown_cancel(teardown_owner(link));
	}
}

static void on_scope_end(void *state, struct rdt_scope *scope)
{
	const struct rdt_cm *cm = state;

	for (size_t i = 0; i < net_count(cm); i++) {
		struct rdt_cm_net *net = net_at(scope, i);

		if (!net)
			continue;
		rdt_list_each(link, &net->teardowns)
			rdt_cm_teardown_log_ends(teardown_owner(link));
		rdt_cm_flush(net);
	}
}

static void on_store(void *state, struct rdt_scope *scope)
{
	for (size_t i = 0; i < net_count(state); i++)
		if (net_at(scope, i))
			rdt_cm_flush(net_at(scope, i));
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
