/* Writes endpoints, controllers and CM events to the tables of schema/20-cm.sql. */
#include "track/cm/cm.h"

#include "db/write/endpoints.h"
#include "util/prefetch.h"

/* Most ends open and close within this time, and are then written once. */
#define FLUSH_US (30 * RDT_SECOND_US)

static const char *const controller_states[] = {
	[RDT_CM_CONNECTING] = "connecting",
	[RDT_CM_CONNECTED] = "connected",
	[RDT_CM_RESETTING] = "resetting",
	[RDT_CM_RECOVERING] = "recovering",
	[RDT_CM_RECONNECTING] = "reconnecting",
	[RDT_CM_REMOVED] = "removed",
	[RDT_CM_FAILED] = "failed",
};

static struct rdt_value text(const char *string)
{
	return rdt_nonempty(rdt_str_of(string));
}

void rdt_cm_mark_dirty(struct rdt_cm_endpoint *end)
{
	struct rdt_cm_conns *conns = end->conns;

	if (!rdt_list_empty(&end->dirty))
		return;
	rdt_list_append(&conns->dirty, &end->dirty);
	if (conns->flush_us == RDT_UNKNOWN && conns->scope->now_us != RDT_UNKNOWN) {
		conns->flush_us = conns->scope->now_us + FLUSH_US;
		rdt_scope_wake(conns->scope, conns->flush_us);
	}
}

static int64_t transport_id(struct rdt_cm_conns *conns)
{
	int64_t id = (int64_t)conns->transport->index + 1;

	if (!conns->listed)
		RDT_PUT(conns->cm->transports, rdt_int(id), text(conns->transport->name),
		        text(conns->transport->label));
	conns->listed = true;
	return id;
}

static int64_t flags_of(const struct rdt_cm_endpoint *end)
{
	return end->state | (end->side == RDT_CM_PASSIVE ? RDT_END_PASSIVE : 0) |
	       (end->established ? RDT_END_WAS_ESTABLISHED : 0) |
	       (end->disconnected ? RDT_END_DISCONNECTED : 0) |
	       (end->from_start ? RDT_END_FROM_START : 0);
}

void rdt_cm_flush_endpoint(struct rdt_cm_endpoint *end)
{
	struct rdt_cm_conns *conns = end->conns;

	if (rdt_list_empty(&end->dirty))
		return;
	struct rdt_cm_identity identity = rdt_cm_identity_of(end);

	rdt_list_remove(&end->dirty);
	if (conns->cm->pairs_only) {
		if (end->peer_id != RDT_UNKNOWN && !conns->cm->previews)
			rdt_endpoint_set_peer(conns->cm->context.model, end->id, &end->first,
			                      end->peer_id, end->qid);
		return;
	}
	int64_t transport = transport_id(conns);

	RDT_PUT(conns->cm->endpoints, rdt_int(end->id), rdt_int(flags_of(end)),
	        rdt_int_or_null(end->peer_id), rdt_int(transport),
	        rdt_int((int64_t)end->first.line), rdt_int_or_null(end->first.time_us),
	        text(end->controller && !conns->addressed ? end->controller->name : NULL),
	        rdt_int_or_null(end->qid), rdt_nonempty(identity.id),
	        rdt_nonzero(end->established_line), rdt_int_or_null(end->established_us),
	        rdt_nonzero(end->closed_line), rdt_int_or_null(end->closed_us),
	        rdt_int_or_null(rdt_cm_elapsed_us(end->closing_us, end->closed_us)),
	        text(end->phase), rdt_nonempty(identity.local), rdt_nonempty(identity.remote),
	        rdt_int(conns->scope->id), rdt_int(end->first.source));
}

void rdt_cm_flush(struct rdt_cm_conns *conns)
{
	rdt_list_each(link, &conns->dirty) {
		if (link->next != &conns->dirty && link->next->next != &conns->dirty)
			rdt_prefetch_block(RDT_CM_END(link->next->next, dirty),
			                   sizeof(struct rdt_cm_endpoint));
		rdt_cm_flush_endpoint(RDT_CM_END(link, dirty));
	}
	conns->flush_us = RDT_UNKNOWN;
}

void rdt_cm_put_controller(struct rdt_cm_controller *controller)
{
	const struct rdt_cm_conns *conns = controller->conns;

	if (conns->addressed || conns->cm->pairs_only)
		return;
	if (!controller->id)
		controller->id = ++conns->cm->last_controller;
	RDT_PUT(conns->cm->controllers, rdt_int(controller->id),
	        RDT_PLACE_COLUMNS(conns->scope, controller->first), text(conns->transport->name),
	        text(conns->transport->label), text(rdt_cm_side_names[controller->side]),
	        text(controller->name), text(controller_states[controller->state]),
	        rdt_int(controller->reconnects), rdt_int(controller->attempts));
}

static void put_event_name(struct rdt_cm *cm, int64_t event)
{
	if (event >= 64 || cm->named_events >> event & 1U)
		return;
	const struct rdt_code *code = rdt_codes_find(
		rdt_codes_table(cm->context.codes, RDT_STR("cm-event")), rdt_int(event));

	cm->named_events |= UINT64_C(1) << event;
	if (code)
		RDT_PUT(cm->event_names, rdt_int(event), text(code->name));
}

void rdt_cm_put_event(const struct rdt_cm_endpoint *end, const struct rdt_place *at, int64_t event,
                      int64_t status)
{
	struct rdt_cm *cm = end->conns->cm;

	if (cm->pairs_only)
		return;
	put_event_name(cm, event);
	rdt_model_put_cm_event(cm->context.model, end->conns->scope, at, end->id, event, status);
}
