/* Follows controllers, which works with debug lines off too, and numbers their queues. */
#include "track/cm/cm.h"

#define MAX_CONTROLLERS 65536

struct rdt_cm_controller *rdt_cm_controller_find(const struct rdt_cm_message *message)
{
	return rdt_map_get(&message->conns->names[message->side], message->controller);
}

void rdt_cm_controller_unref(struct rdt_cm_controller *controller)
{
	if (--controller->users)
		return;
	rdt_free(controller->dropped);
	rdt_free(controller);
}

static void release_name(struct rdt_cm_controller *controller)
{
	rdt_cm_teardown_cancel(controller);
	rdt_map_remove(&controller->conns->names[controller->side], rdt_str_of(controller->name));
	rdt_list_remove(&controller->age);
	rdt_cm_controller_unref(controller);
}

void rdt_cm_controllers_trim(struct rdt_cm_conns *conns)
{
	if (conns->names[RDT_CM_ACTIVE].count + conns->names[RDT_CM_PASSIVE].count <=
	    MAX_CONTROLLERS)
		return;
	release_name(RDT_OWNER(conns->controllers.next, struct rdt_cm_controller, age));
	if (!conns->controllers_overflowed)
		RDT_NOTE(conns->cm->context.notes, RDT_NOTE_TOO_MANY_CONTROLLERS,
		         .limit = MAX_CONTROLLERS, .name = conns->transport->label);
	conns->controllers_overflowed = true;
}

/* Makes a new controller of that name. It gets a row when its state is next set. */
static struct rdt_cm_controller *create(const struct rdt_cm_message *message,
                                        enum rdt_cm_controller_state state)
{
	struct rdt_cm_conns *conns = message->conns;
	struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

	if (controller) {
		rdt_cm_teardown_finish(controller, "reused", message->line);
		release_name(controller);
	}
	controller = rdt_alloc(conns->heap, sizeof(*controller) + message->controller.len + 1);
	memcpy(controller->name, message->controller.ptr, message->controller.len);
	controller->conns = conns;
	controller->side = message->side;
	controller->state = state;
	controller->first = message->line->at;
	controller->users = 1;
	rdt_list_init(&controller->ends);
	rdt_list_init(&controller->teardown.starters);
	rdt_list_init(&controller->teardown.awaiting);
	rdt_list_init(&controller->teardown.timer.link);
	rdt_list_append(&conns->controllers, &controller->age);
	rdt_map_put(&conns->names[message->side], message->controller, controller);
	return controller;
}

void rdt_cm_controller_set(struct rdt_cm_controller *controller, enum rdt_cm_controller_state state)
{
	controller->state = state;
	rdt_cm_put_controller(controller);
}

struct rdt_cm_controller *rdt_cm_controller_get(const struct rdt_cm_message *message,
                                                enum rdt_cm_controller_state state)
{
	struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

	if (!controller)
		controller = create(message, state);
	if (!controller->id)
		rdt_cm_put_controller(controller);
	return controller;
}

/*
 * For a line that shows a live controller: the name of a removed one then starts a new one. But a
 * connect that was under way when the removal began still belongs to the old one.
 */
static struct rdt_cm_controller *get_current(const struct rdt_cm_message *message)
{
	const struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

	if (controller && controller->state >= RDT_CM_REMOVED && !controller->attempt)
		create(message, RDT_CM_CONNECTING);
	return rdt_cm_controller_get(message, RDT_CM_CONNECTING);
}

/* Closes its ends, but for `kept`. Without queues, they are connections of their own. */
static void close_ends(struct rdt_cm_controller *controller, const struct rdt_cm_endpoint *kept)
{
	if (!controller->conns->transport->queues)
		return;
	rdt_list_each(link, &controller->ends)
		if (RDT_CM_END(link, sibling) != kept)
			rdt_cm_endpoint_close(RDT_CM_END(link, sibling), NULL);
}

void rdt_cm_forget_drop(struct rdt_cm_controller *controller)
{
	rdt_free(controller->dropped);
	controller->dropped = NULL;
}

/* Once it closes its queues itself, it need not log a disconnect for the peer's close. */
static void cancel_peer_teardown(struct rdt_cm_controller *controller)
{
	if (controller->teardown.starter == RDT_CM_PASSIVE)
		rdt_cm_teardown_cancel(controller);
}

static void begin_attempt(struct rdt_cm_controller *controller, struct rdt_cm_endpoint *end)
{
	rdt_cm_forget_drop(controller);
	cancel_peer_teardown(controller);
	close_ends(controller, end);
	controller->attempt = true;
	controller->troubled = controller->all_known = false;
	controller->announced = controller->numbered = 0;
	controller->admin = NULL;
	if (!controller->conns->transport->queues)
		return;
	if (controller->state == RDT_CM_CONNECTED)
		rdt_cm_controller_set(controller, RDT_CM_RESETTING);
	if (end->from_start) {
		controller->admin = end;
		end->qid = 0;
		end->qid_presumed = true;
	}
}

/* The log began, or lost lines, among the I/O queues: the first one seen was not queue 0. */
static void unset_presumed_admin(struct rdt_cm_controller *controller)
{
	if (!controller->admin || !controller->admin->qid_presumed)
		return;
	rdt_cm_set_qid(controller->admin, RDT_UNKNOWN);
	controller->admin = NULL;
}

/* The controller has moved on, so its latest connect had an answer even if the log lacks it. */
static void stop_waiting(const struct rdt_cm_controller *controller)
{
	if (!controller->conns->transport->queues || !rdt_cm_is_connecting(controller->latest))
		return;
	rdt_list_remove(&controller->latest->timer.link);
	rdt_list_remove(&controller->latest->pairing);
}

static bool continues_attempt(const struct rdt_cm_controller *controller)
{
	const struct rdt_cm_endpoint *latest = controller->latest;

	return controller->conns->transport->queues && controller->attempt &&
	       rdt_cm_is_open(latest) && (!latest->peer || rdt_cm_is_open(latest->peer));
}

void rdt_cm_controller_connect(struct rdt_cm_endpoint *end, const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *controller = get_current(message);

	stop_waiting(controller);
	rdt_cm_endpoint_join(end, controller);
	if (controller->attempt && controller->numbered < controller->announced &&
	    controller->epoch == end->epoch) {
		end->qid = ++controller->numbered;
		controller->attempt = controller->numbered < controller->announced;
	} else if (continues_attempt(controller)) {
		unset_presumed_admin(controller);
	} else {
		begin_attempt(controller, end);
	}
	controller->latest = end;
}

/* By now the peer has answered a new connect, so it has had every earlier disconnect. */
static void finish_former_teardown(struct rdt_cm_controller *controller,
                                   const struct rdt_line *line)
{
	if (controller->state != RDT_CM_REMOVED)
		rdt_cm_teardown_finish(controller, "reused", line);
}

static void do_queues(const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *controller = get_current(message);
	struct rdt_cm_endpoint *admin = controller->latest;
	uint64_t epoch = message->conns->epoch;
	int64_t count = rdt_cm_number(message, "count");

	if (!controller->attempt || !rdt_cm_is_open(admin) || admin->qid > 0 ||
	    admin->epoch != epoch)
		admin = NULL;
	stop_waiting(controller);
	cancel_peer_teardown(controller);
	finish_former_teardown(controller, message->line);
	if (admin) {
		rdt_cm_set_qid(admin, 0);
		close_ends(controller, admin);
	}
	controller->admin = admin;
	controller->all_known = admin && admin->from_start && admin->established;
	controller->epoch = epoch;
	controller->announced = count > 0 ? count : 0;
	controller->numbered = 0;
	controller->attempt = true;
	if (controller->state == RDT_CM_RESETTING)
		rdt_cm_controller_set(controller, RDT_CM_CONNECTED);
}

static void do_queues_up(const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

	if (!controller)
		return;
	unset_presumed_admin(controller);
	controller->attempt = false;
	/* Debug lines were turned off after queue 0. */
	if (!controller->numbered)
		controller->all_known = false;
}

static void do_up(const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *controller = get_current(message);

	stop_waiting(controller);
	controller->attempt = controller->troubled = false;
	if (controller->state == RDT_CM_REMOVED)
		return;
	if (!controller->announced)
		finish_former_teardown(controller, message->line);
	if (controller->state == RDT_CM_RECOVERING || controller->state == RDT_CM_RECONNECTING)
		controller->reconnects++;
	if (rdt_cm_is_open(controller->latest) && !controller->conns->transport->queues)
		rdt_cm_endpoint_set_last(controller->latest, message);
	rdt_cm_controller_set(controller, RDT_CM_CONNECTED);
	rdt_cm_report_up(controller, message->line);
}

static void do_troubled(const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

	if (controller)
		controller->troubled = true;
}

/* If an unexpected disconnect came just before, that is reported as the cause. */
static void give_up_connections(struct rdt_cm_controller *controller, const struct rdt_line *line)
{
	if (controller->dropped) {
		struct rdt_cm_derived event;

		rdt_cm_derive_controller(&event, controller);
		rdt_cm_add_field(&event, "connecting", rdt_int(!controller->dropped_live));
		rdt_cm_add_line(&event, controller->dropped);
		if (controller->teardown.starter == RDT_CM_PASSIVE)
			rdt_cm_add_line(&event, controller->teardown.line);
		rdt_cm_add_line(&event, line);
		rdt_cm_emit(&event, "cm.dropped");
		rdt_cm_forget_drop(controller);
	}
	rdt_cm_teardown_cancel(controller);
	close_ends(controller, NULL);
	controller->attempt = controller->all_known = false;
}

static void do_recovering(const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *controller = rdt_cm_controller_get(message, RDT_CM_RECOVERING);

	give_up_connections(controller, message->line);
	if (controller->state != RDT_CM_RECOVERING)
		rdt_cm_controller_set(controller, RDT_CM_RECOVERING);
}

static void do_reconnecting(const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *controller = rdt_cm_controller_get(message, RDT_CM_RECONNECTING);

	/* An attempt that fails for any reason closes what it had connected. */
	if (!controller->dropped_live)
		rdt_cm_forget_drop(controller);
	give_up_connections(controller, message->line);
	controller->attempts++;
	rdt_cm_controller_set(controller, RDT_CM_RECONNECTING);
}

/* PCIe controllers reset too, so this alone makes no row. */
static void do_resetting(const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

	if (!controller) {
		create(message, RDT_CM_RESETTING);
		return;
	}
	rdt_cm_forget_drop(controller);
	cancel_peer_teardown(controller);
	if (controller->state == RDT_CM_CONNECTED)
		rdt_cm_controller_set(controller, RDT_CM_RESETTING);
}

static void do_removing(const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

	if (controller && controller->state == RDT_CM_REMOVED)
		return;
	if (!controller)
		controller = create(message, RDT_CM_REMOVED);
	rdt_cm_forget_drop(controller);
	cancel_peer_teardown(controller);
	/* With debug lines off, nothing shows whether a connect is still under way. */
	if (rdt_list_empty(&controller->ends))
		controller->attempt = false;
	rdt_cm_teardown_removal(controller, message->line);
	rdt_cm_controller_set(controller, RDT_CM_REMOVED);
}

static void do_failed(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *request = message->conns->last_request;

	if (message->side == RDT_CM_PASSIVE) {
		if (rdt_cm_is_connecting(request))
			rdt_cm_endpoint_close(request, message->line);
		return;
	}
	struct rdt_cm_controller *controller = rdt_cm_controller_get(message, RDT_CM_FAILED);

	if (rdt_cm_is_connecting(controller->latest))
		rdt_cm_endpoint_close(controller->latest, message->line);
	give_up_connections(controller, message->line);
	if (controller->state == RDT_CM_CONNECTING && controller->conns->transport->queues)
		rdt_cm_controller_set(controller, RDT_CM_FAILED);
}

static void do_created(const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *former = rdt_cm_controller_find(message);

	/* Old kernels count for each subsystem, so a former one with open ends may live on. */
	if (former && former->state != RDT_CM_REMOVED && rdt_list_empty(&former->ends))
		rdt_cm_controller_set(former, RDT_CM_REMOVED);
	struct rdt_cm_controller *controller = create(message, RDT_CM_CONNECTED);

	message->conns->expired = false;
	rdt_cm_put_controller(controller);
	rdt_cm_pair_controller(controller);
}

/* The active controller whose disconnects this passive one awaits. Such ends are listed first. */
static struct rdt_cm_controller *awaited_teardown(const struct rdt_cm_controller *controller)
{
	if (rdt_list_empty(&controller->ends))
		return NULL;
	const struct rdt_cm_endpoint *end = RDT_CM_END(controller->ends.next, sibling);

	return end->awaiting_disconnect ? end->teardown_of : NULL;
}

static void end_passive(struct rdt_cm_controller *controller, const char *why,
                        const struct rdt_line *line)
{
	struct rdt_cm_controller *active = awaited_teardown(controller);

	if (active)
		rdt_cm_teardown_report_missing(active, why, line);
	close_ends(controller, NULL);
	if (controller->state != RDT_CM_REMOVED)
		rdt_cm_controller_set(controller, RDT_CM_REMOVED);
}

static void do_expired(const struct rdt_cm_message *message)
{
	message->conns->expired = true;
	message->conns->expired_us = message->line->at.time_us;
	end_passive(rdt_cm_controller_get(message, RDT_CM_REMOVED), "expired", message->line);
}

/* The same words come when a live controller's keep-alive interval is changed. */
static void do_stopped(const struct rdt_cm_message *message)
{
	struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

	if (controller && (awaited_teardown(controller) || rdt_list_empty(&controller->ends)))
		end_passive(controller, "ended", message->line);
}

/* It changes no endpoint. Its recording helps to line up two logs. */
static void do_refusal(const struct rdt_cm_message *message)
{
	(void)message;
}

const struct rdt_cm_verb rdt_cm_controller_verbs[] = {
	{ "failed", do_failed, RDT_CM_SIDES },
	{ "refusal", do_refusal, RDT_CM_SIDES },
	{ "queues", do_queues, RDT_CM_ACTIVE },
	{ "queues-up", do_queues_up, RDT_CM_ACTIVE },
	{ "up", do_up, RDT_CM_ACTIVE },
	{ "troubled", do_troubled, RDT_CM_ACTIVE },
	{ "recovering", do_recovering, RDT_CM_ACTIVE },
	{ "reconnecting", do_reconnecting, RDT_CM_ACTIVE },
	{ "resetting", do_resetting, RDT_CM_ACTIVE },
	{ "removing", do_removing, RDT_CM_ACTIVE },
	{ "created", do_created, RDT_CM_PASSIVE },
	{ "expired", do_expired, RDT_CM_PASSIVE },
	{ "stopped", do_stopped, RDT_CM_PASSIVE },
	{ 0 },
};
