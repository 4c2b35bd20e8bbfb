/*
 * With addresses in the log, each endpoint knows its peer. When one disconnects, start a timer for
 * the other. Without addresses that can only be done for a whole controller: see teardown.c.
 */
#include "track/cm/cm.h"

/* A connect that begins later than this after a disconnect is no attempt to repair it. */
#define RECONNECT_US (60 * RDT_SECOND_US)

static void expect_disconnect(struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	if (!end || end->state != RDT_CM_END_ESTABLISHED || end->broken ||
	    end->epoch != end->conns->epoch)
		return;
	end->state = RDT_CM_END_CLOSING;
	end->closing_us = line->at.time_us;
	end->awaiting_disconnect = true;
	end->teardown_of = end->controller;
	rdt_list_append(&end->controller->teardown.awaiting, &end->in_teardown);
	rdt_cm_timer_start(end->conns, &end->conns->pending_disconnects, &end->timer);
	rdt_cm_mark_dirty(end);
}

static void stop_expecting(struct rdt_cm_endpoint *end)
{
	if (!end || !end->awaiting_disconnect)
		return;
	rdt_cm_teardown_leave(end);
	rdt_list_remove(&end->timer.link);
}

void rdt_cm_pending_report_missing(struct rdt_cm_endpoint *end, const char *why,
                                   const struct rdt_line *line)
{
	struct rdt_cm_derived event;
	int64_t count = 0;

	if (!end->awaiting_disconnect)
		return;
	struct rdt_list *awaiting = &end->teardown_of->teardown.awaiting;
	int64_t now_us = line ? line->at.time_us : end->timer.due_us;

	rdt_cm_derive(&event, end, false);
	rdt_cm_add_line(&event, end->peer ? end->peer->last : end->last);
	rdt_cm_add_line(&event, line);
	/* Report those that closed together. A later disconnect may still be on its way. */
	rdt_list_each(link, awaiting) {
		struct rdt_cm_endpoint *other = RDT_CM_END(link, in_teardown);

		if (rdt_cm_elapsed_us(end->closing_us, other->closing_us) > RDT_CM_CROSSING_US)
			break;
		if (other->peer)
			rdt_cm_add_line(&event, other->peer->last);
		other->overdue_us = now_us;
		stop_expecting(other);
		count++;
	}
	rdt_cm_add_field(&event, "queues", rdt_int(count));
	rdt_cm_add_field(&event, "why", rdt_text_or_null(why));
	rdt_cm_emit(&event, "cm.unpaired");
}

void rdt_cm_pending_closing(struct rdt_cm_endpoint *end, const struct rdt_cm_message *message)
{
	const struct rdt_line *line = message->line;

	if (!rdt_cm_is_open(end) || rdt_cm_is_connecting(end) || end->closed_first)
		return;
	if (rdt_cm_elapsed_us(end->closing_us, line->at.time_us) > RDT_CM_CROSSING_US)
		rdt_cm_pending_report_missing(end, "ended", line);
	stop_expecting(end);
	if (end->state != RDT_CM_END_CLOSING)
		end->closing_us = line->at.time_us;
	end->state = RDT_CM_END_CLOSING;
	end->closed_first = true;
	rdt_cm_endpoint_set_last(end, message);
	if (!end->broken)
		expect_disconnect(end->peer, line);
}

static bool drop_is_recent(const struct rdt_cm_endpoint *end, int64_t time_us)
{
	const struct rdt_cm_controller *server = end->controller;

	return server->dropped && server->epoch == end->conns->epoch &&
	       rdt_cm_elapsed_us(server->dropped->at.time_us, time_us) <= RECONNECT_US;
}

/* A server may disconnect on purpose, so the drop is reported only if the reconnect fails. */
void rdt_cm_pending_disconnected(struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	struct rdt_cm_controller *server = end->controller;

	if (end->side != RDT_CM_ACTIVE || end->closed_first || end->broken ||
	    end->epoch != end->conns->epoch || !rdt_cm_is_open(end) || rdt_cm_is_connecting(end) ||
	    drop_is_recent(end, line->at.time_us))
		return;
	rdt_cm_forget_drop(server);
	server->dropped = rdt_line_clone(end->conns->heap, line);
	server->epoch = end->conns->epoch;
}

void rdt_cm_pending_established(struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	if (end->side != RDT_CM_ACTIVE)
		return;
	rdt_cm_forget_drop(end->controller);
	rdt_cm_report_up(end->controller, line);
}

void rdt_cm_pending_failed(struct rdt_cm_endpoint *end)
{
	struct rdt_cm_controller *server = end->controller;
	struct rdt_cm_derived event;

	if (!rdt_cm_is_connecting(end)) {
		end->broken = true;
		stop_expecting(end);
		stop_expecting(end->peer);
		return;
	}
	if (end->conns->shows_closes && drop_is_recent(end, end->first.time_us)) {
		rdt_cm_derive_controller(&event, server);
		rdt_cm_add_field(&event, "connecting", rdt_int(false));
		rdt_cm_add_line(&event, server->dropped);
		rdt_cm_add_line(&event, end->last);
		rdt_cm_emit(&event, "cm.dropped");
	}
	rdt_cm_forget_drop(server);
}
