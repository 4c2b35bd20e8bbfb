/* Reads the `transports` section and the `cm` roles. */
#include "track/cm/cm.h"

#define DEFAULT_TIMEOUT_US (10 * RDT_CM_SECOND_US)

const char *const rdt_cm_side_names[] = { "active", "passive", NULL };

#define ACTIVE (1U << RDT_CM_ACTIVE)
#define PASSIVE (1U << RDT_CM_PASSIVE)

struct verb {
	const char *name;
	void (*act)(const struct rdt_cm_message *message);
	unsigned sides;
};

static const struct verb addressed_verbs[] = {
	{ "event", rdt_cm_addressed_event, ACTIVE | PASSIVE },
	{ "phase", rdt_cm_addressed_phase, ACTIVE | PASSIVE },
	{ "closing", rdt_cm_addressed_closing, ACTIVE | PASSIVE },
	{ "destroyed", rdt_cm_addressed_destroyed, ACTIVE | PASSIVE },
	{ "requesting", rdt_cm_addressed_requesting, ACTIVE },
	{ "serves", rdt_cm_addressed_serves, ACTIVE },
};

static const struct verb verbs[] = {
	{ "event", rdt_cm_do_event, ACTIVE | PASSIVE },
	{ "phase", rdt_cm_do_phase, ACTIVE | PASSIVE },
	{ "closing", rdt_cm_do_closing, ACTIVE | PASSIVE },
	{ "destroying", rdt_cm_do_destroying, ACTIVE | PASSIVE },
	{ "step", rdt_cm_do_step, ACTIVE | PASSIVE },
	{ "destroyed", rdt_cm_do_destroyed, ACTIVE | PASSIVE },
	{ "failed", rdt_cm_do_failed, ACTIVE | PASSIVE },
	{ "refusal", rdt_cm_do_refusal, ACTIVE | PASSIVE },
	{ "queues", rdt_cm_do_queues, ACTIVE },
	{ "queues-up", rdt_cm_do_queues_up, ACTIVE },
	{ "up", rdt_cm_do_up, ACTIVE },
	{ "troubled", rdt_cm_do_troubled, ACTIVE },
	{ "recovering", rdt_cm_do_recovering, ACTIVE },
	{ "reconnecting", rdt_cm_do_reconnecting, ACTIVE },
	{ "resetting", rdt_cm_do_resetting, ACTIVE },
	{ "removing", rdt_cm_do_removing, ACTIVE },
	{ "created", rdt_cm_do_created, PASSIVE },
	{ "expired", rdt_cm_do_expired, PASSIVE },
	{ "stopped", rdt_cm_do_stopped, PASSIVE },
};

void *rdt_cm_new_knowledge(struct rdt_heap *heap)
{
	struct rdt_cm_knowledge *knowledge = RDT_NEW(heap, struct rdt_cm_knowledge);

	knowledge->heap = heap;
	return knowledge;
}

static struct rdt_cm_transport *find_transport(const struct rdt_cm_knowledge *knowledge,
                                               const char *name)
{
	rdt_vec_each(transport, &knowledge->transports)
		if (!strcmp((*transport)->name, name))
			return *transport;
	return NULL;
}

static struct rdt_cm_transport *add_transport(struct rdt_cm_knowledge *knowledge, const char *name)
{
	struct rdt_cm_transport *transport = RDT_NEW(knowledge->heap, struct rdt_cm_transport);

	*transport = (struct rdt_cm_transport){
		.index = knowledge->transports.count,
		.name = name,
		.label = name,
		.side_labels = { "client", "server" },
		.report_connects = true,
		.timeout_us = DEFAULT_TIMEOUT_US,
	};
	rdt_vec_push(knowledge->heap, &knowledge->transports, transport);
	return transport;
}

static const char *text_or(struct rdt_heap *heap, const struct rdt_node *map, const char *key,
                           const char *absent)
{
	const char *text = rdt_node_text(heap, rdt_node_get(map, key));

	return text ? text : absent;
}

bool rdt_cm_has_port(const struct rdt_cm_ports *ports, int64_t port)
{
	rdt_vec_each(each, ports)
		if (*each == port)
			return true;
	return false;
}

static void load_ports(struct rdt_heap *heap, struct rdt_cm_ports *ports,
                       const struct rdt_node *node)
{
	if (!node)
		return;
	struct rdt_names words = rdt_node_names(heap, node);

	ports->count = 0;
	rdt_vec_each(word, &words) {
		int64_t port = 0;

		if (!rdt_str_to_int(rdt_str_of(*word), 10, &port) || port < 1 || port > UINT16_MAX)
			rdt_node_fail(heap, node, "'%s' is not a port from 1 to 65535", *word);
		rdt_vec_push(heap, ports, port);
	}
}

/* A known transport keeps what the entry does not give. */
static void load_transport(struct rdt_heap *heap, struct rdt_cm_transport *transport,
                           const struct rdt_node *node)
{
	static const char *const keys[] = {
		"label",           "active",       "passive", "queues",      "timeout",
		"report_connects", "rate_limited", "ports",   "probe_ports", NULL
	};

	rdt_node_check_keys(heap, node, keys);
	const struct rdt_node *rate_limited = rdt_node_get(node, "rate_limited");

	transport->label = text_or(heap, node, "label", transport->label);
	for (size_t side = 0; side < RDT_CM_SIDES; side++)
		transport->side_labels[side] =
			text_or(heap, node, rdt_cm_side_names[side], transport->side_labels[side]);
	transport->queues = rdt_node_bool(heap, rdt_node_get(node, "queues"), transport->queues);
	transport->report_connects = rdt_node_bool(heap, rdt_node_get(node, "report_connects"),
	                                           transport->report_connects);
	transport->timeout_us =
		rdt_node_duration_us(heap, rdt_node_get(node, "timeout"), transport->timeout_us);
	if (transport->timeout_us <= 0)
		rdt_node_fail(heap, node, "a transport's timeout must be longer than 0");
	load_ports(heap, &transport->ports, rdt_node_get(node, "ports"));
	load_ports(heap, &transport->probe_ports, rdt_node_get(node, "probe_ports"));
	if (rate_limited)
		transport->rate_limited = rdt_node_names(heap, rate_limited);
}

void rdt_cm_load_section(void *knowledge, const struct rdt_node *section)
{
	struct rdt_cm_knowledge *known = knowledge;
	size_t count = rdt_node_pairs(known->heap, section);

	for (size_t i = 0; i < count; i++) {
		const char *name = rdt_node_text(known->heap, rdt_node_key(section, i));
		struct rdt_cm_transport *transport = find_transport(known, name);

		load_transport(known->heap, transport ? transport : add_transport(known, name),
		               rdt_node_value(section, i));
	}
}

static const struct verb *load_verb(struct rdt_heap *heap, const struct rdt_node *node,
                                    bool addressed)
{
	const struct verb *known = addressed ? addressed_verbs : verbs;
	size_t count = addressed ? RDT_COUNT(addressed_verbs) : RDT_COUNT(verbs);
	const char *names[RDT_COUNT(verbs) + RDT_COUNT(addressed_verbs)] = { NULL };

	for (size_t i = 0; i < count; i++)
		names[i] = known[i].name;
	return &known[rdt_node_choice(heap, node, names, 0)];
}

const void *rdt_cm_load_role(void *knowledge, const struct rdt_node *node)
{
	static const char *const keys[] = { "transport",  "side",      "do",
		                            "controller", "addressed", NULL };
	const struct rdt_cm_knowledge *known = knowledge;
	struct rdt_heap *heap = known->heap;

	rdt_node_check_keys(heap, node, keys);
	const struct rdt_node *transport = rdt_node_need(heap, node, "transport");
	bool addressed = rdt_node_bool(heap, rdt_node_get(node, "addressed"), false);
	const struct verb *verb = load_verb(heap, rdt_node_need(heap, node, "do"), addressed);
	const struct rdt_node *side = addressed && verb->sides == (ACTIVE | PASSIVE)
	                                      ? rdt_node_get(node, "side")
	                                      : rdt_node_need(heap, node, "side");
	struct rdt_cm_role *role = RDT_NEW(heap, struct rdt_cm_role);

	role->transport = find_transport(known, rdt_node_text(heap, transport));
	if (!role->transport)
		rdt_node_fail(heap, transport, "no transport is named '%s': add it to 'transports'",
		              transport->text);
	role->side = (enum rdt_cm_side)rdt_node_choice(heap, side, rdt_cm_side_names, RDT_CM_SIDES);
	if (side && !(verb->sides & 1U << role->side))
		rdt_node_fail(heap, side, "'%s' is something that only the %s side does",
		              verb->name, rdt_cm_side_names[!role->side]);
	role->addressed = addressed;
	role->verb = verb->act;
	role->controller_field = text_or(heap, node, "controller", "ctrl");
	return role;
}
