/*
 * Closes between addressed ends. Their pairs are exact and each close is shown, so every end has a
 * debt and a wait of its own, where cm_teardown.c must reason about a whole controller.
 */
#include "track/cm/cm.h"

/* A connect that begins later than this after a disconnect is no attempt to repair it. */
#define RECONNECT_US (60 * RDT_CM_SECOND_US)

static void oblige(struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	if (!end || end->state != RDT_CM_END_ESTABLISHED || end->excused ||
	    end->epoch != end->net->epoch)
		return;
	end->state = RDT_CM_END_CLOSING;
	end->closing_us = line->at.time_us;
	end->owes = true;
	end->teardown_of = end->controller;
	rdt_list_append(&end->controller->teardown.debtors, &end->duty);
	rdt_cm_timer_start(end->net, &end->net->debts, &end->timer);
	rdt_cm_touch(end);
}

static void release(struct rdt_cm_endpoint *end)
{
	if (!end || !end->owes)
		return;
	rdt_cm_teardown_leave(end);
	rdt_list_remove(&end->timer.link);
}

void rdt_cm_debts_collect(struct rdt_cm_endpoint *end, const char *why, const struct rdt_line *line)
{
	struct rdt_cm_derived event;
	int64_t count = 0;

	if (!end->owes)
		return;
	struct rdt_list *debtors = &end->teardown_of->teardown.debtors;
	int64_t now_us = line ? line->at.time_us : end->timer.due_us;

	rdt_cm_derive(&event, end, false);
	rdt_cm_add_line(&event, end->peer ? end->peer->last : end->last);
	rdt_cm_add_line(&event, line);
	/* The list is in the order of the closes, and a later one may still be on its way. */
	rdt_list_each(link, debtors) {
		struct rdt_cm_endpoint *debtor = RDT_CM_END(link, duty);

		if (rdt_cm_elapsed_us(end->closing_us, debtor->closing_us) > RDT_CM_CROSSING_US)
			break;
		if (debtor->peer)
			rdt_cm_add_line(&event, debtor->peer->last);
		debtor->overdue_us = now_us;
		release(debtor);
		count++;
	}
	rdt_cm_add_field(&event, "queues", rdt_int(count));
	rdt_cm_add_field(&event, "why", rdt_text_or_null(why));
	rdt_cm_emit(&event, "cm.unpaired");
}

void rdt_cm_debts_closing(struct rdt_cm_endpoint *end, const struct rdt_cm_message *message)
{
	const struct rdt_line *line = message->line;

	if (!rdt_cm_is_open(end) || rdt_cm_is_connecting(end) || end->closed_first)
		return;
	if (rdt_cm_elapsed_us(end->closing_us, line->at.time_us) > RDT_CM_CROSSING_US)
		rdt_cm_debts_collect(end, "ended", line);
	release(end);
	if (end->state != RDT_CM_END_CLOSING)
		end->closing_us = line->at.time_us;
	end->state = RDT_CM_END_CLOSING;
	end->closed_first = true;
	rdt_cm_endpoint_saw(end, message);
	if (!end->excused)
		oblige(end->peer, line);
}

static void forget_drop(struct rdt_cm_controller *server)
{
	rdt_free(server->dropped);
	server->dropped = NULL;
}

static bool drop_is_recent(const struct rdt_cm_endpoint *end, int64_t time_us)
{
	const struct rdt_cm_controller *server = end->controller;

	return server->dropped && server->epoch == end->net->epoch &&
	       rdt_cm_elapsed_us(server->dropped->at.time_us, time_us) <= RECONNECT_US;
}

/* A server may well hang up first. Only a reconnect that fails shows that it was not wanted. */
void rdt_cm_debts_disconnected(struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	struct rdt_cm_controller *server = end->controller;

	if (end->side != RDT_CM_ACTIVE || end->closed_first || end->excused ||
	    end->epoch != end->net->epoch || !rdt_cm_is_open(end) || rdt_cm_is_connecting(end) ||
	    drop_is_recent(end, line->at.time_us))
		return;
	forget_drop(server);
	server->dropped = rdt_line_clone(end->net->heap, line);
	server->epoch = end->net->epoch;
}

void rdt_cm_debts_established(struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	struct rdt_cm_derived event;

	if (end->side != RDT_CM_ACTIVE)
		return;
	forget_drop(end->controller);
	rdt_cm_derive_controller(&event, end->controller);
	rdt_cm_add_line(&event, line);
	rdt_cm_emit(&event, "cm.up");
}

void rdt_cm_debts_failed(struct rdt_cm_endpoint *end)
{
	struct rdt_cm_controller *server = end->controller;
	struct rdt_cm_derived event;

	if (!rdt_cm_is_connecting(end)) {
		end->excused = true;
		release(end);
		release(end->peer);
		return;
	}
	if (end->net->shows_closes && drop_is_recent(end, end->first.time_us)) {
		rdt_cm_derive_controller(&event, server);
		rdt_cm_add_field(&event, "connecting", rdt_int(false));
		rdt_cm_add_line(&event, server->dropped);
		rdt_cm_add_line(&event, end->last);
		rdt_cm_emit(&event, "cm.dropped");
	}
	forget_drop(server);
}
