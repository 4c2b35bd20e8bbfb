/*
 * Messages that carry both addresses of their end, as tracepoints do. The addresses tell the end,
 * its peer, its side and its upper layer, which a driver's own lines leave to be inferred.
 */
#include "track/cm/cm.h"

#define KEY_BYTES (3 * (RDT_CM_NAME_BYTES + 1))
#define MAX_SERVICES 65536
/* A healthy connect takes milliseconds, and some drivers give up well before our timeout. */
#define ABANDONED_US (2 * RDT_SECOND_US)

/* An id is unique only on its device, so an end's key is its id and both addresses. */
struct key {
	char text[KEY_BYTES];
	size_t len;
};

static void add_word(struct key *key, struct rdt_str word)
{
	if (key->len)
		key->text[key->len++] = ' ';
	memcpy(key->text + key->len, word.ptr, word.len);
	key->len += word.len;
}

static struct rdt_str key_text(const struct key *key)
{
	return (struct rdt_str){ key->text, key->len };
}

/* A field that can be part of a key, or "?". */
static struct rdt_str word_in(const struct rdt_fields *fields, const char *name)
{
	struct rdt_str text = rdt_fields_get(fields, name).text;

	if (!text.len || text.len > RDT_CM_NAME_BYTES)
		return RDT_STR("?");
	for (size_t i = 0; i < text.len; i++)
		if ((unsigned char)text.ptr[i] <= ' ' || text.ptr[i] == ',')
			return RDT_STR("?");
	return text;
}

static struct rdt_cm_identity split_key(struct rdt_str key)
{
	struct rdt_cm_identity identity = { key, key, key };

	(void)rdt_str_next_word(&key, &identity.id);
	(void)rdt_str_next_word(&key, &identity.local);
	(void)rdt_str_next_word(&key, &identity.remote);
	return identity;
}

struct rdt_cm_identity rdt_cm_identity_of(const struct rdt_cm_endpoint *end)
{
	struct rdt_str id = { end->cm_id, end->id_len };

	if (end->conns->addressed)
		return split_key(id);
	return (struct rdt_cm_identity){ id, RDT_STR(""), RDT_STR("") };
}

static struct rdt_str route_key(struct key *key, struct rdt_str from, struct rdt_str to)
{
	key->len = 0;
	add_word(key, from);
	add_word(key, to);
	return key_text(key);
}

/* Of "192.0.2.1:4420" or "[2001:db8::1]:4420". 0 if it has none. */
static int64_t port_of(struct rdt_str address)
{
	size_t at = address.len;
	int64_t port = 0;

	while (at && address.ptr[at - 1] != ':')
		at--;
	return at && rdt_str_to_int(rdt_str_skip(address, at), 10, &port) ? port : 0;
}

bool rdt_cm_addressed_is_probe(const struct rdt_cm_endpoint *end)
{
	return rdt_cm_has_port(&end->conns->transport->probe_ports,
	                       port_of(rdt_str_of(end->controller->name)));
}

/* The transport that listens on an address, or NULL. */
static const struct rdt_cm_transport *service_at(struct rdt_cm *cm, struct rdt_scope *scope,
                                                 struct rdt_str address)
{
	const struct rdt_cm_conns *known =
		rdt_map_get(&rdt_cm_scope_of(cm, scope)->services, address);
	int64_t port = port_of(address);

	if (known)
		return known->transport;
	rdt_vec_each(transport, &cm->knowledge->transports)
		if (rdt_cm_has_port(&(*transport)->ports, port))
			return *transport;
	return NULL;
}

static struct rdt_cm_endpoint *known_end(const struct rdt_cm_conns *conns, struct rdt_str key)
{
	struct rdt_cm_endpoint *active = rdt_cm_endpoint_named(conns, RDT_CM_ACTIVE, key);
	struct rdt_cm_endpoint *passive = rdt_cm_endpoint_named(conns, RDT_CM_PASSIVE, key);

	return !passive || (active && active->id > passive->id) ? active : passive;
}

/* When the trace starts late, no first event tells the side. */
static enum rdt_cm_side find_side(const struct rdt_cm_message *message,
                                  const struct rdt_cm_identity *identity)
{
	struct rdt_cm_conns *conns = message->conns;
	int64_t event = rdt_cm_number(message, "event");

	if (event == RDT_CM_CONNECT_REQUEST)
		return RDT_CM_PASSIVE;
	if (event >= 0 && event <= RDT_CM_CONNECT_RESPONSE)
		return RDT_CM_ACTIVE;
	const struct rdt_cm_endpoint *end = known_end(conns, message->id);

	if (end)
		return end->side;
	if (service_at(conns->cm, conns->scope, identity->remote) ||
	    rdt_map_get(&conns->names[RDT_CM_ACTIVE], identity->remote))
		return RDT_CM_ACTIVE;
	if (service_at(conns->cm, conns->scope, identity->local) ||
	    rdt_map_get(&conns->names[RDT_CM_PASSIVE], identity->local))
		return RDT_CM_PASSIVE;
	/* The kernel picks an active side's port from the top of the range. */
	return port_of(identity->local) < port_of(identity->remote) ? RDT_CM_PASSIVE
	                                                            : RDT_CM_ACTIVE;
}

static void do_serves(const struct rdt_cm_message *message);

void rdt_cm_addressed_message(struct rdt_cm *cm, const struct rdt_cm_role *role,
                              const struct rdt_event *event)
{
	const struct rdt_cm_identity identity = { word_in(event->fields, "id"),
		                                  word_in(event->fields, "src"),
		                                  word_in(event->fields, "dst") };
	const struct rdt_cm_transport *transport = NULL;
	struct key key;

	/* A listener, or an id that is only bound. */
	if (!port_of(identity.remote))
		return;
	if (role->verb->act != do_serves) {
		transport = service_at(cm, event->scope, identity.remote);
		if (!transport)
			transport = service_at(cm, event->scope, identity.local);
	}
	key.len = 0;
	add_word(&key, identity.id);
	add_word(&key, identity.local);
	add_word(&key, identity.remote);
	struct rdt_cm_message message = {
		.conns = rdt_cm_conns_of(cm, event->scope, transport ? transport : role->transport,
		                         true),
		.line = event->lines,
		.fields = event->fields,
		.id = key_text(&key),
	};

	message.side = role->side == RDT_CM_SIDES ? find_side(&message, &identity) : role->side;
	message.controller = message.side == RDT_CM_ACTIVE ? identity.remote : identity.local;
	rdt_cm_act(role, &message);
}

/* A new active end has no peer yet: one with matching addresses is from an old connection. */
static void pair(struct rdt_cm_endpoint *end)
{
	struct rdt_cm_identity identity = rdt_cm_identity_of(end);
	struct rdt_map *routes = &end->conns->routes;
	struct key key;
	struct rdt_cm_endpoint *peer =
		rdt_map_get(routes, route_key(&key, identity.remote, identity.local));

	rdt_map_put(routes, route_key(&key, identity.local, identity.remote), end);
	if (!peer || peer->side == end->side || peer->peer_id != RDT_UNKNOWN)
		return;
	if (end->from_start && (end->side == RDT_CM_ACTIVE || !rdt_cm_is_connecting(peer)))
		return;
	end->peer = peer;
	end->peer_id = peer->id;
	peer->peer = end;
	peer->peer_id = end->id;
	rdt_cm_mark_dirty(peer);
}

void rdt_cm_addressed_forget(const struct rdt_cm_endpoint *end)
{
	struct rdt_cm_identity identity = rdt_cm_identity_of(end);
	struct key key;
	struct rdt_str route = route_key(&key, identity.local, identity.remote);

	if (rdt_map_get(&end->conns->routes, route) == end)
		rdt_map_remove(&end->conns->routes, route);
}

static struct rdt_cm_endpoint *open_end(const struct rdt_cm_message *message,
                                        enum rdt_cm_endpoint_state state)
{
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_open(message);

	end->state = state;
	end->from_start = rdt_cm_begins_life(rdt_cm_number(message, "event"));
	rdt_cm_endpoint_join(end, rdt_cm_controller_get(message, RDT_CM_CONNECTED));
	rdt_cm_endpoint_set_last(end, message);
	pair(end);
	return end;
}

static enum rdt_cm_endpoint_state state_before(int64_t event)
{
	if (event < RDT_CM_CONNECT_REQUEST)
		return RDT_CM_END_RESOLVING;
	return event < RDT_CM_DISCONNECTED ? RDT_CM_END_CONNECTING : RDT_CM_END_ESTABLISHED;
}

static void do_event(const struct rdt_cm_message *message)
{
	int64_t event = rdt_cm_number(message, "event");
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_by_id(message);
	bool progress = event == RDT_CM_ROUTE_RESOLVED || event == RDT_CM_ESTABLISHED;

	if (event < 0)
		return;
	if (!end || rdt_cm_begins_life(event) || (progress && !rdt_cm_is_connecting(end)))
		end = open_end(message, state_before(event));
	rdt_cm_advance(end, message);
}

static struct rdt_cm_endpoint *connecting_end(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_by_id(message);

	return rdt_cm_is_open(end) ? end : open_end(message, RDT_CM_END_CONNECTING);
}

static void do_phase(const struct rdt_cm_message *message)
{
	rdt_cm_endpoint_set_last(connecting_end(message), message);
}

static void do_requesting(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = connecting_end(message);

	end->conns->shows_closes = true;
	if (!rdt_cm_is_connecting(end))
		return;
	end->state = RDT_CM_END_CONNECTING;
	rdt_cm_endpoint_set_last(end, message);
	if (!rdt_cm_addressed_is_probe(end))
		rdt_cm_timer_start(end->conns, &end->conns->connects, &end->timer);
}

static void do_closing(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_by_id(message);

	message->conns->shows_closes = true;
	rdt_cm_pending_closing(end ? end : open_end(message, RDT_CM_END_ESTABLISHED), message);
}

/* Destroying a connected id disconnects it too. */
static void do_destroyed(const struct rdt_cm_message *message)
{
	struct rdt_cm_endpoint *end = rdt_cm_endpoint_by_id(message);

	if (!end)
		return;
	if (rdt_cm_is_connecting(end) && !rdt_list_empty(&end->timer.link)) {
		int64_t waited_us =
			rdt_cm_elapsed_us(end->last->at.time_us, message->line->at.time_us);

		if (waited_us >= ABANDONED_US)
			rdt_cm_report_stall(end, "cm.stall", waited_us);
	}
	rdt_cm_pending_closing(end, message);
	rdt_cm_endpoint_close(end, message->line);
}

/* Ends that are already followed under another transport must stay there. */
static bool is_followed(const struct rdt_cm_conns *conns, struct rdt_str address)
{
	const struct rdt_cm_scope *state = conns->scope->slots[RDT_SLOT_CM];

	rdt_vec_each(other, &state->used)
		if ((*other)->addressed && rdt_map_get(&(*other)->names[RDT_CM_ACTIVE], address))
			return true;
	return false;
}

static void do_serves(const struct rdt_cm_message *message)
{
	struct rdt_cm_conns *conns = message->conns;
	struct rdt_map *services = &rdt_cm_scope_of(conns->cm, conns->scope)->services;

	if (services->count == MAX_SERVICES || rdt_map_get(services, message->controller) ||
	    is_followed(conns, message->controller))
		return;
	rdt_map_put(services, message->controller, conns);
	if (services->count == MAX_SERVICES)
		RDT_NOTE(conns->cm->context.notes, RDT_NOTE_TOO_MANY_SERVERS,
		         .limit = MAX_SERVICES);
}

const struct rdt_cm_verb rdt_cm_addressed_verbs[] = {
	{ "event", do_event, RDT_CM_SIDES },
	{ "phase", do_phase, RDT_CM_SIDES },
	{ "closing", do_closing, RDT_CM_SIDES },
	{ "destroyed", do_destroyed, RDT_CM_SIDES },
	{ "requesting", do_requesting, RDT_CM_ACTIVE },
	{ "serves", do_serves, RDT_CM_ACTIVE },
	{ 0 },
};
