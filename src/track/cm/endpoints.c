/* Keeps endpoints, and finds the one that a message is about. */
#include "track/cm/cm.h"

#include "util/cursor.h"
#include "util/prefetch.h"

#define MAX_OPEN 100000
#define MAX_CLOSED 4096
#define MAX_OPEN_ELSEWHERE 65536
#define MAX_CLOSED_ELSEWHERE 16384
#define MAX_PHASE_BYTES 128

/* "(____ptrval____)", "(ptrval)" and "(null)" are all in parentheses. */
static bool identifies(struct rdt_str id)
{
	return id.len && id.ptr[0] != '(';
}

static inline bool has_id(const void *item, struct rdt_str id)
{
	const struct rdt_cm_endpoint *end = item;

	return rdt_str_equal(id, (struct rdt_str){ end->cm_id, end->id_len });
}

struct rdt_cm_endpoint *rdt_cm_endpoint_named(const struct rdt_cm_conns *conns,
                                              enum rdt_cm_side side, struct rdt_str id)
{
	void **found = rdt_index_find(&conns->ids[side], rdt_index_hash(id), id, has_id);

	return found ? *found : NULL;
}

struct rdt_cm_endpoint *rdt_cm_endpoint_by_id(const struct rdt_cm_message *message)
{
	return identifies(message->id)
	               ? rdt_cm_endpoint_named(message->conns, message->side, message->id)
	               : NULL;
}

/* `former` may be NULL. */
static void take_id(struct rdt_cm_endpoint *end, const struct rdt_cm_endpoint *former)
{
	struct rdt_cm_conns *conns = end->conns;
	struct rdt_index *ids = &conns->ids[end->side];

	if (former)
		rdt_index_remove(ids, end->id_hash, former);
	rdt_index_reserve(conns->heap, ids, conns->open.count + conns->closed.count + 1);
	rdt_index_add(ids, end->id_hash, end);
}

struct rdt_cm_endpoint *rdt_cm_endpoint_open(const struct rdt_cm_message *message)
{
	struct rdt_cm_conns *conns = message->conns;
	struct rdt_cm_endpoint *former = rdt_cm_endpoint_by_id(message);
	struct rdt_cm_endpoint *end = rdt_alloc(conns->heap, sizeof(*end) + message->id.len + 1);
	struct rdt_list *links[] = { &end->in_teardown, &end->sibling, &end->pairing,
		                     &end->order,       &end->dirty,   &end->timer.link };

	/* An address is handed out again only after a free. */
	if (former)
		rdt_cm_endpoint_close(former, NULL);
	for (size_t i = 0; i < RDT_COUNT(links); i++)
		rdt_list_init(links[i]);
	memcpy(end->cm_id, message->id.ptr, message->id.len);
	end->id_len = (uint32_t)message->id.len;
	end->id_hash = rdt_index_hash(message->id);
	end->conns = conns;
	end->id = ++conns->cm->last_endpoint;
	end->side = message->side;
	end->epoch = conns->epoch;
	end->first = message->line->at;
	end->peer_id = end->qid = RDT_UNKNOWN;
	end->established_us = end->closing_us = end->closed_us = end->overdue_us = RDT_UNKNOWN;
	end->anonymous = !identifies(message->id);
	if (!end->anonymous)
		take_id(end, former);
	else if (end->side == RDT_CM_PASSIVE)
		rdt_list_append(&conns->anonymous, &end->order);
	rdt_list_append(&conns->open.list, &end->age);
	conns->open.count++;
	conns->cm->any_addressed |= conns->addressed;
	conns->cm->any_plain |= !conns->addressed;
	rdt_cm_mark_dirty(end);
	return end;
}

/* The member of a list of open ends that `link` belongs to. */
static struct rdt_cm_endpoint *member(struct rdt_list *link, enum rdt_cm_side side)
{
	return side == RDT_CM_ACTIVE ? RDT_CM_END(link, sibling) : RDT_CM_END(link, order);
}

/* The active side connects one id at a time, while the passive side's event 9 may lag. */
static struct rdt_cm_endpoint *next_to_connect(struct rdt_list *list, enum rdt_cm_side side,
                                               int64_t event)
{
	bool resolving = event == RDT_CM_ROUTE_RESOLVED || event == RDT_CM_ROUTE_ERROR;
	struct rdt_cm_endpoint *found = NULL;
	struct rdt_list *link = list->prev;

	for (int i = 0; i < RDT_CM_MAX_CANDIDATES && link != list; i++, link = link->prev) {
		struct rdt_cm_endpoint *end = member(link, side);

		if (!end->anonymous || !rdt_cm_is_connecting(end) ||
		    (resolving && end->state != RDT_CM_END_RESOLVING))
			continue;
		found = end;
		if (side == RDT_CM_ACTIVE)
			break;
	}
	return found;
}

/* Queues close in the order in which they connected, except that queue 0 is last. */
static struct rdt_cm_endpoint *next_to_close(struct rdt_list *list, enum rdt_cm_side side)
{
	struct rdt_cm_endpoint *admin = NULL;
	struct rdt_list *link = list->next;

	for (int i = 0; i < RDT_CM_MAX_CANDIDATES && link != list; i++, link = link->next) {
		struct rdt_cm_endpoint *end = member(link, side);

		if (!end->anonymous || end->disconnected || rdt_cm_is_connecting(end))
			continue;
		if (admin && end->controller != admin->controller)
			break;
		if (end->qid != 0)
			return end;
		if (admin)
			break;
		admin = end;
	}
	return admin;
}

static struct rdt_cm_endpoint *next_passive_to_close(struct rdt_cm_conns *conns)
{
	struct rdt_cm_endpoint *end = next_to_close(&conns->anonymous_awaiting, RDT_CM_PASSIVE);

	if (end)
		return end;
	end = next_to_close(&conns->anonymous, RDT_CM_PASSIVE);
	/* It could be any controller's, so no end can now be said to lack a disconnect. */
	if (end && conns->names[RDT_CM_ACTIVE].count > 1)
		conns->epoch++;
	return end;
}

/* An unknown id may belong to an end whose id was hidden, before the kernel could hash pointers. */
struct rdt_cm_endpoint *rdt_cm_endpoint_find(const struct rdt_cm_message *message, int64_t event)
{
	struct rdt_cm_conns *conns = message->conns;
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_by_id(message);
	struct rdt_list *list = &conns->anonymous;

	if (end)
		return end;
	if (event > RDT_CM_DEVICE_REMOVAL && !identifies(message->id) &&
	    conns->last_disconnected[message->side])
		return conns->last_disconnected[message->side];
	if (message->side == RDT_CM_ACTIVE) {
		struct rdt_cm_controller *controller = rdt_cm_controller_find(message);

		if (!controller)
			return NULL;
		list = &controller->ends;
	}
	if (event <= RDT_CM_ESTABLISHED) {
		end = next_to_connect(list, message->side, event);
		if (end || event != RDT_CM_UNREACHABLE)
			return end;
	}
	if (message->side == RDT_CM_PASSIVE && event == RDT_CM_DISCONNECTED)
		return next_passive_to_close(conns);
	return next_to_close(list, message->side);
}

void rdt_cm_endpoint_set_last(struct rdt_cm_endpoint *end, const struct rdt_cm_message *message)
{
	struct rdt_heap *heap = end->conns->heap;
	struct rdt_str phase = rdt_fields_get(message->fields, "phase").text;

	end->last = rdt_line_replace(heap, end->last, message->line);
	if (phase.len) {
		char *copy = rdt_strdup(heap, rdt_first_bytes(phase, MAX_PHASE_BYTES));

		rdt_free(end->phase);
		end->phase = copy;
	}
	rdt_cm_mark_dirty(end);
}

void rdt_cm_endpoint_close(struct rdt_cm_endpoint *end, const struct rdt_line *line)
{
	struct rdt_cm_conns *conns = end->conns;

	if (line && !end->closed_line) {
		end->closed_line = line->at.line;
		end->closed_us = line->at.time_us;
		rdt_cm_mark_dirty(end);
	}
	if (!rdt_cm_is_open(end))
		return;
	end->state = rdt_cm_is_connecting(end) ? RDT_CM_END_FAILED : RDT_CM_END_CLOSED;
	if (conns->addressed)
		rdt_cm_teardown_leave(end);
	rdt_list_remove(&end->sibling);
	rdt_list_remove(&end->pairing);
	rdt_list_remove(&end->order);
	rdt_list_remove(&end->timer.link);
	rdt_list_remove(&end->age);
	rdt_list_append(&conns->closed.list, &end->age);
	conns->open.count--;
	conns->closed.count++;
	rdt_cm_mark_dirty(end);
}

void rdt_cm_endpoint_join(struct rdt_cm_endpoint *end, struct rdt_cm_controller *controller)
{
	struct rdt_cm_controller *former = end->controller;

	rdt_list_remove(&end->sibling);
	end->controller = controller;
	if (controller) {
		controller->users++;
		if (rdt_cm_is_open(end))
			rdt_list_append(&controller->ends, &end->sibling);
	}
	if (former) {
		if (former->admin == end)
			former->admin = NULL;
		if (former->latest == end)
			former->latest = NULL;
		rdt_cm_controller_unref(former);
	}
	rdt_cm_mark_dirty(end);
}

static void forget(struct rdt_cm_endpoint *end)
{
	struct rdt_cm_conns *conns = end->conns;

	if (rdt_cm_is_open(end) && end->controller)
		end->controller->all_known = false;
	(rdt_cm_is_open(end) ? &conns->open : &conns->closed)->count--;
	rdt_cm_flush_endpoint(end);
	rdt_cm_teardown_leave(end);
	rdt_cm_endpoint_join(end, NULL);
	rdt_index_remove(&conns->ids[end->side], end->id_hash, end);
	if (conns->addressed)
		rdt_cm_addressed_forget(end);
	if (end->peer)
		end->peer->peer = NULL;
	if (conns->last_request == end)
		conns->last_request = NULL;
	if (conns->last_disconnected[end->side] == end)
		conns->last_disconnected[end->side] = NULL;
	if (conns->last_destroying[end->side] == end)
		conns->last_destroying[end->side] = NULL;
	rdt_list_remove(&end->age);
	rdt_list_remove(&end->pairing);
	rdt_list_remove(&end->order);
	rdt_list_remove(&end->dirty);
	rdt_list_remove(&end->timer.link);
	rdt_free(end->last);
	rdt_free(end->phase);
	rdt_free(end);
}

/* The oldest closed ends have left the CPU cache. The first was prefetched by the last call. */
static void prefetch_closed(const struct rdt_cm_conns *conns)
{
	const struct rdt_cm_endpoint *next = RDT_CM_END(conns->closed.list.next, age);

	rdt_index_prefetch(&conns->ids[next->side], next->id_hash);
	rdt_prefetch_block(next->last, 2 * sizeof(*next->last));
	rdt_prefetch_block(RDT_CM_END(next->age.next, age), sizeof(*next));
}

static void leave(struct rdt_cm_tally *all, struct rdt_cm_tally *tally)
{
	rdt_list_remove(&tally->link);
	all->count -= tally->count;
	tally->count = 0;
}

void rdt_cm_leave_tallies(void *self)
{
	struct rdt_cm_conns *conns = self;

	leave(&conns->cm->all_open, &conns->open.tally);
	leave(&conns->cm->all_closed, &conns->closed.tally);
}

/* Whether neither time nor the end of the log will conclude anything from it. */
static bool is_settled(const struct rdt_cm_endpoint *end)
{
	const struct rdt_cm_controller *controller = end->controller;

	return !end->teardown_of && rdt_list_empty(&end->timer.link) &&
	       !(controller && controller->admin == end && controller->teardown.line);
}

static void forget_settled(struct rdt_list *ends)
{
	rdt_list_each(link, ends) {
		struct rdt_cm_endpoint *end = RDT_CM_END(link, age);
		bool is_open = rdt_cm_is_open(end);

		if (!is_settled(end) || (end->peer && (!is_settled(end->peer) ||
		                                       (!is_open && rdt_cm_is_open(end->peer)))))
			continue;
		end->conns->forgot_open |= is_open;
		forget(end);
	}
}

/* A fleet's scopes stay open long after their logs are read, so the quiet ones are trimmed. */
static void tally(struct rdt_cm_tally *all, struct rdt_cm_ends *own, size_t most_elsewhere)
{
	leave(all, &own->tally);
	while (all->count > most_elsewhere) {
		struct rdt_cm_ends *quietest =
			RDT_OWNER(all->link.next, struct rdt_cm_ends, tally.link);

		leave(all, &quietest->tally);
		forget_settled(&quietest->list);
	}
	rdt_list_append(&all->link, &own->tally.link);
	own->tally.count = own->count;
	all->count += own->count;
}

void rdt_cm_endpoints_trim(struct rdt_cm_conns *conns)
{
	while (conns->closed.count > MAX_CLOSED) {
		forget(RDT_CM_END(conns->closed.list.next, age));
		prefetch_closed(conns);
	}
	if (!conns->overflowed && (conns->open.count > MAX_OPEN || conns->forgot_open)) {
		RDT_NOTE(conns->cm->context.notes, RDT_NOTE_TOO_MANY_ENDPOINTS,
		         .limit = conns->forgot_open ? MAX_OPEN_ELSEWHERE : MAX_OPEN,
		         .name = conns->transport->label);
		conns->overflowed = true;
	}
	while (conns->open.count > MAX_OPEN)
		forget(RDT_CM_END(conns->open.list.next, age));
	if (conns->closed.tally.count != conns->closed.count)
		tally(&conns->cm->all_closed, &conns->closed, MAX_CLOSED_ELSEWHERE);
	if (conns->open.tally.count != conns->open.count)
		tally(&conns->cm->all_open, &conns->open, MAX_OPEN_ELSEWHERE);
}
