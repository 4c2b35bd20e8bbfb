/* The state machine of one endpoint. */
#include "track/cm/cm.h"

/* Linux's ETIMEDOUT as the logs have it, whatever this machine's is. */
#define STATUS_TIMED_OUT (-110)

bool rdt_cm_begins_life(int64_t event)
{
	return event == RDT_CM_ADDR_RESOLVED || event == RDT_CM_ADDR_ERROR ||
	       event == RDT_CM_CONNECT_REQUEST;
}

/* Event 7 also comes to established ids, when a link drops. */
static bool was_up_before_log(const struct rdt_cm_message *message, int64_t event)
{
	const struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

	if (event == RDT_CM_UNREACHABLE)
		return controller && (controller->state == RDT_CM_CONNECTED ||
		                      controller->state == RDT_CM_RECOVERING);
	return event >= RDT_CM_DISCONNECTED;
}

static struct rdt_cm_endpoint *open_established(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_open(message);

	end->state = RDT_CM_END_ESTABLISHED;
	if (end->side == RDT_CM_ACTIVE)
		rdt_cm_endpoint_join(end, rdt_cm_controller_get(message, RDT_CM_CONNECTED));
	return end;
}

static struct rdt_cm_endpoint *endpoint_for(const struct rdt_cm_message *message, int64_t event)
{
	struct rdt_cm_endpoint *end =
		rdt_cm_begins_life(event) ? NULL : rdt_cm_endpoint_find(message, event);
	bool progress = event == RDT_CM_ROUTE_RESOLVED || event == RDT_CM_ESTABLISHED;

	/* A connect step on an id that is past it: the id was reused, and the first lines lost. */
	if (end && (!progress || rdt_cm_is_connecting(end)))
		return end;
	if (was_up_before_log(message, event))
		return open_established(message);
	end = rdt_cm_endpoint_open(message);
	end->from_start = rdt_cm_begins_life(event);
	if (end->side == RDT_CM_ACTIVE)
		rdt_cm_controller_connect(end, message);
	else
		end->state = RDT_CM_END_CONNECTING;
	return end;
}

/* A line that was reported missing has come after all. */
static void report_late(struct rdt_cm_endpoint *end, const struct rdt_line *line,
                        const char *awaited)
{
	struct rdt_cm_derived event;

	if (end->overdue_us == RDT_UNKNOWN)
		return;
	rdt_cm_derive(&event, end, true);
	rdt_cm_add_field(&event, "awaited", rdt_text_or_null(awaited));
	rdt_cm_add_field(
		&event, "in_time",
		rdt_int(line->at.time_us != RDT_UNKNOWN && line->at.time_us < end->overdue_us));
	rdt_cm_add_line(&event, line);
	end->overdue_us = RDT_UNKNOWN;
	rdt_cm_emit(&event, "cm.late");
}

void rdt_cm_report_stall(struct rdt_cm_endpoint *end, const char *name, int64_t waited_us)
{
	struct rdt_cm_derived event;

	if (end->conns->addressed)
		rdt_cm_pending_failed(end);
	rdt_cm_derive(&event, end, true);
	rdt_cm_add_field(&event, "phase", rdt_text_or_null(end->phase));
	rdt_cm_add_field(&event, "resolved", rdt_int(end->state != RDT_CM_END_RESOLVING));
	rdt_cm_add_field(&event, "seconds", rdt_int(waited_us / RDT_SECOND_US));
	rdt_cm_add_line(&event, end->last);
	rdt_cm_emit(&event, name);
}

/* A trace also shows programs, which may pause between steps: there the request starts the wait. */
static void await_answer(struct rdt_cm_endpoint *end)
{
	if (end->side == RDT_CM_ACTIVE && !end->conns->addressed &&
	    end->conns->transport->report_connects)
		rdt_cm_timer_start(end->conns, &end->conns->connects, &end->timer);
}

static void on_route_resolved(struct rdt_cm_endpoint *end)
{
	end->state = RDT_CM_END_CONNECTING;
	if (end->conns->addressed)
		return;
	if (end->side == RDT_CM_ACTIVE && !end->peer && rdt_list_empty(&end->pairing))
		rdt_list_append(&end->conns->candidates, &end->pairing);
	await_answer(end);
}

static void on_established(struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	end->state = RDT_CM_END_ESTABLISHED;
	end->established = true;
	end->established_line = line->at.line;
	end->established_us = line->at.time_us;
	rdt_list_remove(&end->timer.link);
	if (end->side == RDT_CM_ACTIVE)
		rdt_list_remove(&end->pairing);
	if (end->conns->addressed)
		rdt_cm_pending_established(end, line);
}

static void fail_connect(struct rdt_cm_endpoint *end, const struct rdt_line *line, int64_t number)
{
	if (end->side == RDT_CM_ACTIVE && !end->conns->addressed) {
		/* A peer would have answered, so the paired request came from someone else. */
		if (number != RDT_CM_REJECTED)
			rdt_cm_unpair(end);
		end->controller->attempt = false;
	}
	rdt_cm_endpoint_close(end, line);
}

static bool must_connect(const struct rdt_cm_endpoint *end)
{
	return end->conns->addressed ? !rdt_cm_addressed_is_probe(end)
	                             : end->conns->transport->report_connects;
}

static void on_failure(struct rdt_cm_endpoint *end, const struct rdt_line *line, int64_t number,
                       int64_t status)
{
	bool connecting = rdt_cm_is_connecting(end) || end->state == RDT_CM_END_FAILED;
	struct rdt_cm_derived event;

	if (!connecting || number == RDT_CM_DEVICE_REMOVAL || must_connect(end)) {
		if (end->conns->addressed)
			rdt_cm_pending_failed(end);
		rdt_cm_derive(&event, end, true);
		rdt_cm_add_field(&event, "event", rdt_int(number));
		rdt_cm_add_field(&event, "status", rdt_int_or_null(status));
		rdt_cm_add_field(&event, "connecting", rdt_int(connecting));
		rdt_cm_add_line(&event, line);
		rdt_cm_emit(&event, "cm.failure");
	}
	if (connecting)
		fail_connect(end, line, number);
	else if (end->controller)
		end->controller->troubled = true;
}

/* Whether the log must hold the end's event 9, and does not. */
static bool never_established(const struct rdt_cm_endpoint *end)
{
	const struct rdt_cm_endpoint *active = end->side == RDT_CM_ACTIVE ? end : end->peer;

	if (end->established || end->anonymous || !active || end->epoch != end->conns->epoch)
		return false;
	if (active != end && !active->established)
		return false;
	return active->controller->all_known && active->controller->epoch == end->conns->epoch;
}

static void report_bad_disconnect(const struct rdt_cm_endpoint *end, const struct rdt_line *line,
                                  const char *why)
{
	struct rdt_cm_derived event;

	rdt_cm_derive(&event, end, true);
	rdt_cm_add_field(&event, "why", rdt_text_or_null(why));
	rdt_cm_add_line(&event, line);
	rdt_cm_emit(&event, "cm.unpaired");
}

/* A reset may print nothing before its disconnects, so later lines decide if this is a fault. */
static void note_possible_drop(const struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	struct rdt_cm_controller *controller = end->controller;
	bool asked_for = end->closed_first || (end->teardown_of && !end->awaiting_disconnect);
	bool live = controller->state == RDT_CM_CONNECTED;

	if (asked_for || controller->troubled || controller->dropped || !rdt_cm_is_open(end))
		return;
	if (!live && !controller->attempt && controller->state != RDT_CM_CONNECTING)
		return;
	controller->dropped = rdt_line_clone(end->conns->heap, line);
	controller->dropped_live = live;
}

static void on_disconnected(struct rdt_cm_endpoint *end, const struct rdt_line *line,
                            int64_t status)
{
	if (end->disconnected)
		return;
	if (status == STATUS_TIMED_OUT)
		report_bad_disconnect(end, line, "timeout");
	else if (never_established(end))
		report_bad_disconnect(end, line, "never-established");
	if (end->conns->addressed)
		rdt_cm_pending_disconnected(end, line);
	else if (end->side == RDT_CM_ACTIVE)
		note_possible_drop(end, line);
	if (!end->destroying)
		report_late(end, line, "disconnect");
	end->disconnected = true;
	end->conns->last_disconnected[end->side] = end;
	if (!end->conns->addressed)
		rdt_cm_teardown_disconnected(end, line);
	if (!end->destroying)
		rdt_cm_endpoint_close(end, line);
}

void rdt_cm_advance(struct rdt_cm_endpoint *end, const struct rdt_cm_message *message)
{
	const struct rdt_line *line = message->line;
	int64_t event = rdt_cm_number(message, "event");
	int64_t status = rdt_cm_number(message, "status");

	rdt_cm_endpoint_set_last(end, message);
	rdt_cm_put_event(end, &line->at, event, status);
	switch (event) {
	case RDT_CM_ADDR_RESOLVED:
		await_answer(end);
		break;
	case RDT_CM_ROUTE_RESOLVED:
		report_late(end, line, "answer");
		on_route_resolved(end);
		break;
	case RDT_CM_CONNECT_REQUEST:
		if (end->side == RDT_CM_PASSIVE && !end->conns->addressed)
			rdt_cm_pair_request(end);
		break;
	case RDT_CM_ESTABLISHED:
		report_late(end, line, "answer");
		on_established(end, line);
		break;
	case RDT_CM_DISCONNECTED:
		on_disconnected(end, line, status);
		break;
	case RDT_CM_ADDR_ERROR:
	case RDT_CM_ROUTE_ERROR:
	case RDT_CM_CONNECT_ERROR:
	case RDT_CM_UNREACHABLE:
	case RDT_CM_REJECTED:
	case RDT_CM_DEVICE_REMOVAL:
		on_failure(end, line, event, status);
		break;
	case RDT_CM_ADDR_CHANGE:
		if (end->controller)
			end->controller->troubled = true;
		break;
	default:
		break;
	}
}

static void do_event(const struct rdt_cm_message *message)
{
	int64_t event = rdt_cm_number(message, "event");

	if (event >= 0)
		rdt_cm_advance(endpoint_for(message, event), message);
}

static void do_phase(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_by_id(message);

	if (!end && message->side == RDT_CM_PASSIVE) {
		end = message->conns->last_request;
	} else if (!end) {
		const struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

		end = controller ? controller->latest : NULL;
	}
	if (rdt_cm_is_open(end) && !end->destroying)
		rdt_cm_endpoint_set_last(end, message);
}

/* With no id to go by, a close that follows a disconnect is that end's answer to it. */
static struct rdt_cm_endpoint *take_last_disconnected(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = message->conns->last_disconnected[message->side];

	if (!end || !end->anonymous || end->answered)
		return NULL;
	end->answered = true;
	return end;
}

/* A controller that expires closes its queues at once, and expects nothing of a silent peer. */
static bool follows_expiry(const struct rdt_cm_message *message)
{
	const struct rdt_cm_conns *conns = message->conns;

	return conns->expired &&
	       rdt_cm_elapsed_us(conns->expired_us, message->line->at.time_us) <= RDT_SECOND_US;
}

static void do_closing(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_by_id(message);
	bool expired = follows_expiry(message);

	if (!end)
		end = take_last_disconnected(message);
	if (!end && !expired)
		end = rdt_cm_endpoint_find(message, RDT_CM_DISCONNECTED);
	if (!end)
		return;
	if (rdt_cm_is_open(end) && !end->disconnected) {
		end->closed_first = true;
		rdt_cm_endpoint_set_last(end, message);
		if (end->awaiting_disconnect || !expired)
			rdt_cm_teardown_closing(end, message->line);
	}
	rdt_cm_endpoint_close(end, message->line);
}

static void do_destroying(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_by_id(message);

	if (!end)
		end = take_last_disconnected(message);
	if (!end)
		end = rdt_cm_endpoint_find(message, RDT_CM_DISCONNECTED);
	if (!end)
		end = open_established(message);
	end->destroying = end->answered = true;
	end->closed_first = !end->disconnected;
	end->closing_us = message->line->at.time_us;
	if (rdt_cm_is_open(end))
		end->state = RDT_CM_END_CLOSING;
	rdt_cm_endpoint_set_last(end, message);
	rdt_cm_timer_start(end->conns, &end->conns->destroys, &end->timer);
	end->conns->last_destroying[end->side] = end;
}

/* Of several at once, the lines do not say which: take the one that has waited longest. */
static struct rdt_cm_endpoint *being_destroyed(const struct rdt_cm_message *message)
{
	struct rdt_cm_conns *conns = message->conns;
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_by_id(message);

	if (!end && !rdt_list_empty(&conns->destroys))
		end = RDT_CM_END(conns->destroys.next, timer.link);
	if (!end || end->side != message->side)
		end = conns->last_destroying[message->side];
	return end && end->destroying ? end : NULL;
}

static void do_step(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = being_destroyed(message);

	if (!end)
		return;
	report_late(end, message->line, "step");
	rdt_cm_endpoint_set_last(end, message);
	rdt_cm_timer_start(end->conns, &end->conns->destroys, &end->timer);
}

static void do_destroyed(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = being_destroyed(message);

	if (!end)
		return;
	report_late(end, message->line, "step");
	rdt_cm_endpoint_set_last(end, message);
	rdt_list_remove(&end->timer.link);
	end->destroying = false;
	end->closed_line = 0;
	rdt_cm_endpoint_close(end, message->line);
	if (end->controller && rdt_list_empty(&end->controller->ends) &&
	    end->controller->state != RDT_CM_RECONNECTING)
		rdt_cm_controller_set(end->controller, RDT_CM_REMOVED);
}

const struct rdt_cm_verb rdt_cm_endpoint_verbs[] = {
	{ "event", do_event, RDT_CM_SIDES },
	{ "phase", do_phase, RDT_CM_SIDES },
	{ "closing", do_closing, RDT_CM_SIDES },
	{ "destroying", do_destroying, RDT_CM_SIDES },
	{ "step", do_step, RDT_CM_SIDES },
	{ "destroyed", do_destroyed, RDT_CM_SIDES },
	{ 0 },
};
