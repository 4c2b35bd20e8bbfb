/* Reads the `transports` section and the `cm` roles. */
#include "track/cm/cm.h"

#define DEFAULT_TIMEOUT_US (10 * RDT_SECOND_US)

const char *const rdt_cm_side_names[] = { "active", "passive", NULL };

#define MAX_VERBS 32

static struct rdt_cm_transport *find_transport(const struct rdt_cm_knowledge *knowledge,
                                               const char *name)
{
	rdt_vec_each(transport, &knowledge->transports)
		if (!strcmp((*transport)->name, name))
			return *transport;
	return NULL;
}

static struct rdt_cm_transport *add_transport(struct rdt_heap *heap,
                                              struct rdt_cm_knowledge *knowledge, const char *name)
{
	struct rdt_cm_transport *transport = RDT_NEW(heap, struct rdt_cm_transport);

	*transport = (struct rdt_cm_transport){
		.index = knowledge->transports.count,
		.name = name,
		.label = name,
		.side_labels = { "client", "server" },
		.report_connects = true,
		.timeout_us = DEFAULT_TIMEOUT_US,
	};
	rdt_vec_push(heap, &knowledge->transports, transport);
	return transport;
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

	transport->label = rdt_key_text(heap, node, "label", transport->label);
	for (size_t side = 0; side < RDT_CM_SIDES; side++)
		transport->side_labels[side] = rdt_key_text(heap, node, rdt_cm_side_names[side],
		                                            transport->side_labels[side]);
	transport->queues = rdt_key_bool(heap, node, "queues", transport->queues);
	transport->report_connects =
		rdt_key_bool(heap, node, "report_connects", transport->report_connects);
	transport->timeout_us = rdt_key_duration_us(heap, node, "timeout", transport->timeout_us);
	if (transport->timeout_us <= 0)
		rdt_node_fail(heap, node, "a transport's timeout must be longer than 0");
	load_ports(heap, &transport->ports, rdt_node_get(node, "ports"));
	load_ports(heap, &transport->probe_ports, rdt_node_get(node, "probe_ports"));
	if (rate_limited)
		transport->rate_limited = rdt_node_names(heap, rate_limited);
}

void rdt_cm_load_section(struct rdt_heap *heap, void *knowledge, const struct rdt_node *section)
{
	for (size_t i = 0; i < rdt_node_pairs(heap, section); i++) {
		const char *name = rdt_node_key(section, i)->text;
		struct rdt_cm_transport *transport = find_transport(knowledge, name);

		load_transport(heap, transport ? transport : add_transport(heap, knowledge, name),
		               rdt_node_value(section, i));
	}
}

static const struct rdt_cm_verb *load_verb(struct rdt_heap *heap, const struct rdt_node *node,
                                           bool addressed)
{
	const struct rdt_cm_verb *tables[] = { addressed ? rdt_cm_addressed_verbs
		                                         : rdt_cm_endpoint_verbs,
		                               rdt_cm_controller_verbs };
	const struct rdt_cm_verb *verbs[MAX_VERBS];
	const char *names[MAX_VERBS + 1] = { NULL };
	size_t count = 0;

	for (size_t i = 0; i < (addressed ? 1 : RDT_COUNT(tables)); i++) {
		for (const struct rdt_cm_verb *verb = tables[i]; verb->name && count < MAX_VERBS;
		     verb++) {
			names[count] = verb->name;
			verbs[count++] = verb;
		}
	}
	return verbs[rdt_node_choice(heap, node, names, 0)];
}

const void *rdt_cm_load_role(struct rdt_heap *heap, const void *knowledge,
                             const struct rdt_node *node)
{
	static const char *const keys[] = { "transport",  "side",      "do",
		                            "controller", "addressed", NULL };

	rdt_node_check_keys(heap, node, keys);
	const struct rdt_node *transport = rdt_node_need(heap, node, "transport");
	bool addressed = rdt_key_bool(heap, node, "addressed", false);
	const struct rdt_cm_verb *verb =
		load_verb(heap, rdt_node_need(heap, node, "do"), addressed);
	const struct rdt_node *side = addressed && verb->side == RDT_CM_SIDES
	                                      ? rdt_node_get(node, "side")
	                                      : rdt_node_need(heap, node, "side");
	struct rdt_cm_role *role = RDT_NEW(heap, struct rdt_cm_role);

	role->transport = find_transport(knowledge, rdt_node_text(heap, transport));
	if (!role->transport)
		rdt_node_fail(heap, transport, "no transport is named '%s': add it to 'transports'",
		              transport->text);
	role->side = (enum rdt_cm_side)rdt_node_choice(heap, side, rdt_cm_side_names, RDT_CM_SIDES);
	if (verb->side != RDT_CM_SIDES && verb->side != role->side)
		rdt_node_fail(heap, side, "'%s' is something that only the %s side does",
		              verb->name, rdt_cm_side_names[!role->side]);
	role->addressed = addressed;
	role->verb = verb;
	role->controller_field = rdt_key_text(heap, node, "controller", "ctrl");
	return role;
}
