/*
 * Checks that a close reaches the other side, for logs without addresses.
 *
 * The side that starts a disconnect destroys its id without waiting for the reply, so it often
 * logs no event 10 (DISCONNECTED). The other side always logs one, so its ends are awaited.
 */
#include "track/cm/both_ends.h"

/* More queues than this are reported together. */
#define MAX_SINGLY 4
/* A starter's own event 10 comes within this time of its peer's, or not at all. */
#define REPLY_US (RDT_SECOND_US / 10)

static void begin(struct rdt_cm_controller *controller, enum rdt_cm_side starter,
                  const struct rdt_line *line)
{
	struct rdt_cm_teardown *teardown = &controller->teardown;

	if (!teardown->line) {
		teardown->line = rdt_line_clone(controller->conns->heap, line);
		teardown->starter = starter;
	}
	rdt_cm_timer_start(controller->conns, &controller->conns->teardowns, &teardown->timer);
}

static void add_to_teardown(struct rdt_cm_controller *controller, struct rdt_cm_endpoint *end,
                            bool awaiting_disconnect)
{
	struct rdt_cm_teardown *teardown = &controller->teardown;

	end->teardown_of = controller;
	end->awaiting_disconnect = awaiting_disconnect;
	end->closing_us = teardown->line->at.time_us;
	if (end->state == RDT_CM_END_ESTABLISHED)
		end->state = RDT_CM_END_CLOSING;
	rdt_list_append(awaiting_disconnect ? &teardown->awaiting : &teardown->starters,
	                &end->in_teardown);
	rdt_cm_mark_dirty(end);
}

static bool can_join_teardown(const struct rdt_cm_endpoint *end)
{
	return rdt_cm_is_open(end) && !end->teardown_of && !end->disconnected &&
	       end->overdue_us == RDT_UNKNOWN;
}

static bool can_expect_disconnect(const struct rdt_cm_endpoint *end)
{
	return can_join_teardown(end) && end->epoch == end->conns->epoch &&
	       end->peer->established && !end->closed_first;
}

static void expect_disconnect(struct rdt_cm_controller *controller, struct rdt_cm_endpoint *end)
{
	add_to_teardown(controller, end, true);
	controller->teardown.awaiting_total++;
	if (end->side == RDT_CM_ACTIVE)
		return;
	if (end->anonymous) {
		rdt_list_remove(&end->order);
		rdt_list_append(&end->conns->anonymous_awaiting, &end->order);
	}
	if (end->controller) {
		/* Appending to a list's first member puts it at the front. */
		rdt_list_remove(&end->sibling);
		rdt_list_append(end->controller->ends.next, &end->sibling);
	}
}

void rdt_cm_teardown_leave(struct rdt_cm_endpoint *end)
{
	rdt_list_remove(&end->in_teardown);
	end->teardown_of = NULL;
	end->awaiting_disconnect = false;
}

void rdt_cm_teardown_removal(struct rdt_cm_controller *controller, const struct rdt_line *line)
{
	if (rdt_list_empty(&controller->ends))
		return;
	rdt_free(controller->teardown.line);
	controller->teardown.line = NULL;
	begin(controller, RDT_CM_ACTIVE, line);
	rdt_list_each(link, &controller->ends) {
		struct rdt_cm_endpoint *end = RDT_CM_END(link, sibling);

		if (can_join_teardown(end) && !rdt_cm_is_connecting(end))
			add_to_teardown(controller, end, false);
		if (can_expect_disconnect(end->peer))
			expect_disconnect(controller, end->peer);
	}
}

/* The controller for the teardown of the end's connection. NULL if `starter` may not start one. */
static struct rdt_cm_controller *teardown_owner(const struct rdt_cm_endpoint *end,
                                                enum rdt_cm_side starter)
{
	const struct rdt_cm_endpoint *active = end->side == RDT_CM_ACTIVE ? end : end->peer;
	struct rdt_cm_controller *controller = active ? active->controller : NULL;

	/* A controller whose name was reused is off the list. */
	if (!controller || rdt_list_empty(&controller->age))
		return NULL;
	return !controller->teardown.line || controller->teardown.starter == starter ? controller
	                                                                             : NULL;
}

void rdt_cm_teardown_disconnected(struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	struct rdt_cm_endpoint *peer = end->peer;
	struct rdt_cm_controller *controller = end->teardown_of;

	/* A teardown that makes progress is not overdue, however many queues it has. */
	if (controller)
		begin(controller, controller->teardown.starter, line);
	rdt_cm_teardown_leave(end);
	controller = teardown_owner(end, RDT_CM_ACTIVE);
	/* An end with a hidden id was matched by a guess, so expect nothing of its peer. */
	if (!controller || !rdt_cm_is_open(end) || end->anonymous)
		return;
	if (end->side == RDT_CM_ACTIVE && can_expect_disconnect(peer)) {
		begin(controller, RDT_CM_ACTIVE, line);
		expect_disconnect(controller, peer);
	} else if (end->side == RDT_CM_PASSIVE && !end->closed_first && can_join_teardown(peer) &&
	           peer->established) {
		begin(controller, RDT_CM_ACTIVE, line);
		add_to_teardown(controller, peer, false);
	}
}

void rdt_cm_teardown_closing(struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	struct rdt_cm_controller *controller = end->teardown_of;

	if (end->awaiting_disconnect) {
		int64_t began_us = controller->teardown.timer.due_us == RDT_UNKNOWN
		                           ? RDT_UNKNOWN
		                           : controller->teardown.timer.due_us -
		                                     end->conns->transport->timeout_us;

		if (rdt_cm_elapsed_us(began_us, line->at.time_us) > RDT_CM_CROSSING_US)
			rdt_cm_teardown_report_missing(controller, "ended", line);
		rdt_cm_teardown_leave(end);
		return;
	}
	controller = teardown_owner(end, end->side);
	if (!controller || end->teardown_of || end->anonymous ||
	    !can_expect_disconnect(end->peer) || !end->peer->established || controller->troubled)
		return;
	if (end->side == RDT_CM_PASSIVE && controller->state != RDT_CM_CONNECTED)
		return;
	begin(controller, end->side, line);
	add_to_teardown(controller, end, false);
	expect_disconnect(controller, end->peer);
}

/* Whether each end of the list deserves an event of its own. */
static bool report_singly(struct rdt_list *ends, size_t whole, size_t *count)
{
	bool numbered = true;

	*count = 0;
	rdt_list_each(link, ends) {
		const struct rdt_cm_endpoint *end = RDT_CM_END(link, in_teardown);

		numbered = numbered && !end->anonymous && end->qid != RDT_UNKNOWN;
		++*count;
	}
	return *count == 1 || (numbered && *count <= MAX_SINGLY && *count < whole);
}

/* Emits one event for each end of the list, or one for all. */
static void report(const struct rdt_cm_controller *controller, struct rdt_list *ends,
                   const char *why, const struct rdt_line *line)
{
	const struct rdt_cm_teardown *teardown = &controller->teardown;
	size_t whole = why ? teardown->awaiting_total : (size_t)controller->announced + 1;
	size_t count = 0;
	bool singly = report_singly(ends, whole, &count);

	rdt_list_each(link, ends) {
		const struct rdt_cm_endpoint *end = RDT_CM_END(link, in_teardown);
		struct rdt_cm_derived event;

		rdt_cm_derive(&event, end, singly && !end->anonymous);
		rdt_cm_add_field(&event, "queues", rdt_int(singly ? 1 : (int64_t)count));
		rdt_cm_add_field(&event, "why", rdt_text_or_null(why));
		rdt_cm_add_line(&event, teardown->line);
		if (singly && !end->anonymous && end->peer && !rdt_cm_is_open(end->peer) &&
		    end->peer->closed_line)
			rdt_cm_add_line(&event, end->peer->last);
		rdt_cm_add_line(&event, line);
		if (singly && !end->anonymous)
			rdt_cm_add_line(&event, end->last);
		/* The report's summary counts these by connection. */
		if (!why && !singly)
			event.repeats = count;
		rdt_cm_emit(&event, why ? "cm.unpaired" : "cm.unconfirmed");
		if (!singly)
			break;
	}
}

/* A log that is later played together with its peer's must not count an end a second time. */
static void report_unconfirmed(struct rdt_cm_controller *controller)
{
	const struct rdt_cm *cm = controller->conns->cm;

	rdt_list_each(link, &controller->teardown.starters) {
		struct rdt_cm_endpoint *end = RDT_CM_END(link, in_teardown);

		if (rdt_cm_is_recorded(end->conns)) {
			rdt_map_put(cm->unconfirmed, RDT_BYTES(end->id), cm->unconfirmed);
		} else if (cm->pairs_only && rdt_map_get(cm->unconfirmed, RDT_BYTES(end->id))) {
			rdt_cm_teardown_leave(end);
			rdt_cm_endpoint_close(end, NULL);
		}
	}
	report(controller, &controller->teardown.starters, NULL, NULL);
}

void rdt_cm_teardown_report_missing(struct rdt_cm_controller *controller, const char *why,
                                    const struct rdt_line *line)
{
	struct rdt_cm_teardown *teardown = &controller->teardown;

	report(controller, &teardown->awaiting, why, line);
	rdt_list_each(link, &teardown->awaiting) {
		struct rdt_cm_endpoint *end = RDT_CM_END(link, in_teardown);

		end->overdue_us = line ? line->at.time_us : teardown->timer.due_us;
		rdt_cm_teardown_leave(end);
		/* The missing reply is part of what was just reported. */
		if (end->peer && end->peer->teardown_of) {
			rdt_cm_teardown_leave(end->peer);
			rdt_cm_endpoint_close(end->peer, NULL);
		}
	}
}

void rdt_cm_teardown_cancel(struct rdt_cm_controller *controller)
{
	struct rdt_cm_teardown *teardown = &controller->teardown;

	rdt_list_each(link, &teardown->awaiting)
		rdt_cm_teardown_leave(RDT_CM_END(link, in_teardown));
	rdt_list_each(link, &teardown->starters) {
		rdt_cm_teardown_leave(RDT_CM_END(link, in_teardown));
		rdt_cm_endpoint_close(RDT_CM_END(link, in_teardown), NULL);
	}
	rdt_list_remove(&teardown->timer.link);
	rdt_free(teardown->line);
	teardown->line = NULL;
	teardown->starter = RDT_CM_ACTIVE;
	teardown->awaiting_total = 0;
}

void rdt_cm_teardown_finish(struct rdt_cm_controller *controller, const char *why,
                            const struct rdt_line *line)
{
	if (!controller->teardown.line)
		return;
	rdt_cm_teardown_report_missing(controller, why, line);
	report_unconfirmed(controller);
	rdt_cm_teardown_cancel(controller);
}

/* The end of the log expires no timer. Only what is certain by then is reported. */
void rdt_cm_teardown_log_ends(struct rdt_cm_controller *controller)
{
	const struct rdt_cm_endpoint *admin = controller->admin;
	/* Queue 0 is closed only after the other ids have been destroyed. */
	bool others_gone = controller->teardown.starter == RDT_CM_ACTIVE && admin &&
	                   (admin->disconnected || (admin->peer && admin->peer->disconnected));

	rdt_list_each(link, &controller->teardown.starters) {
		struct rdt_cm_endpoint *end = RDT_CM_END(link, in_teardown);
		bool answered = end->peer && end->peer->disconnected;

		if (others_gone && end != admin)
			continue;
		if (answered &&
		    rdt_cm_elapsed_us(end->peer->closed_us, end->conns->scope->now_us) > REPLY_US)
			continue;
		rdt_cm_teardown_leave(end);
		if (answered)
			rdt_cm_endpoint_close(end, NULL);
	}
	report_unconfirmed(controller);
	rdt_cm_teardown_cancel(controller);
}
