/*
 * Joins the two ends of a connection. No line names both, and at a disconnect their lines
 * interleave, so the only evidence is that a request arrives between its sender's events 2 and 9.
 */
#include "track/cm/cm.h"

/* Requests further apart than this are not taken for queues of one controller. */
#define SAME_CONNECT_US (5 * RDT_SECOND_US)

void rdt_cm_set_qid(struct rdt_cm_endpoint *end, int64_t qid)
{
	struct rdt_cm_endpoint *both[] = { end, end->peer };

	for (size_t i = 0; i < RDT_COUNT(both) && both[i]; i++) {
		both[i]->qid = qid;
		both[i]->qid_presumed = false;
		if (qid != 0 && both[i]->side == RDT_CM_PASSIVE)
			rdt_list_remove(&both[i]->pairing);
		rdt_cm_mark_dirty(both[i]);
	}
}

static void pair(struct rdt_cm_endpoint *active, struct rdt_cm_endpoint *passive)
{
	const struct rdt_cm_endpoint *admin = active->controller->admin;

	rdt_list_remove(&active->pairing);
	active->peer = passive;
	active->peer_id = passive->id;
	passive->peer = active;
	passive->peer_id = active->id;
	passive->qid = active->qid;
	if (active->qid == 0)
		rdt_list_append(&active->conns->admins, &passive->pairing);
	else if (admin && admin->peer)
		rdt_cm_endpoint_join(passive, admin->peer->controller);
	rdt_cm_mark_dirty(active);
}

void rdt_cm_unpair(struct rdt_cm_endpoint *active)
{
	struct rdt_cm_endpoint *passive = active->peer;

	if (!passive)
		return;
	active->peer = passive->peer = NULL;
	active->peer_id = passive->peer_id = RDT_UNKNOWN;
	rdt_cm_teardown_leave(passive);
	rdt_cm_set_qid(passive, RDT_UNKNOWN);
	rdt_cm_endpoint_join(passive, NULL);
	rdt_cm_mark_dirty(active);
}

/* With only the passive side in the log, the requests after a controller's first count up. */
static void number_after(const struct rdt_cm_endpoint *previous, struct rdt_cm_endpoint *request)
{
	if (!rdt_cm_is_open(previous) || previous->peer_id != RDT_UNKNOWN ||
	    !previous->controller || previous->qid == RDT_UNKNOWN ||
	    rdt_cm_elapsed_us(previous->first.time_us, request->first.time_us) > SAME_CONNECT_US)
		return;
	request->qid = previous->qid + 1;
	rdt_cm_endpoint_join(request, previous->controller);
}

void rdt_cm_pair_request(struct rdt_cm_endpoint *request)
{
	struct rdt_cm_conns *conns = request->conns;
	struct rdt_cm_endpoint *previous = conns->last_request;
	struct rdt_list *candidates = &conns->candidates;

	conns->last_request = request;
	if (!rdt_list_empty(candidates)) {
		if (candidates->next == candidates->prev)
			pair(RDT_CM_END(candidates->next, pairing), request);
	} else if (previous && rdt_cm_is_connecting(previous->peer)) {
		/* Two requests for one sender: either may be from another machine. */
		rdt_cm_unpair(previous->peer);
	} else if (conns->transport->queues) {
		number_after(previous, request);
	}
}

/* Only a queue that its sender saw established can send the command that makes a controller. */
static struct rdt_cm_endpoint *take_paired_admin(struct rdt_cm_conns *conns)
{
	struct rdt_cm_endpoint *found = NULL;
	struct rdt_list *link = conns->admins.next;
	size_t fitting = 0;

	for (int i = 0; i < RDT_CM_MAX_CANDIDATES && link != &conns->admins; i++) {
		struct rdt_cm_endpoint *end = RDT_CM_END(link, pairing);

		link = link->next;
		if (rdt_cm_is_connecting(end->peer))
			continue;
		rdt_list_remove(&end->pairing);
		if (rdt_cm_is_open(end->peer)) {
			found = end;
			fitting++;
		}
	}
	/* The other controller's line is still to come, and must not claim the latest request. */
	if (fitting > 1)
		conns->last_request = NULL;
	return fitting == 1 ? found : NULL;
}

void rdt_cm_pair_controller(struct rdt_cm_controller *controller)
{
	struct rdt_cm_conns *conns = controller->conns;
	struct rdt_cm_endpoint *admin = take_paired_admin(conns);

	if (!admin) {
		admin = conns->last_request;
		if (!rdt_cm_is_open(admin) || (admin->peer && admin->qid != RDT_UNKNOWN) ||
		    (admin->controller && admin->qid == 0))
			return;
	}
	if (conns->transport->queues)
		rdt_cm_set_qid(admin, 0);
	rdt_cm_endpoint_join(admin, controller);
}
