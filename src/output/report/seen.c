#include "output/report/seen.h"

#include "db/read/state.h"
#include "triage/inventory/inventory.h"

#define MAX_NAMED_PORTS 8
#define MAX_GROUPS 4

/* Ports that are in the same condition. */
struct group {
	const char *condition;
	int rank; /* 2 if active, 1 in any other state, 0 if that is not shown */
	struct rdt_names names;
};

struct groups {
	struct group *at;
	size_t count, room;
};

/* Such as "active at 200 Gb/s" or "down (polling)". */
static const char *condition_of(struct rdt_heap *heap, const struct rdt_inventory_port *port)
{
	const char *state = rdt_port_fact_text(heap, port, RDT_PORT_STATE);
	const char *rate = rdt_port_fact_text(heap, port, RDT_PORT_RATE);
	const char *physical = rdt_port_fact_text(heap, port, RDT_PORT_PHYS_STATE);

	if (!state)
		return "whose state is not shown";
	if (rdt_port_is_active(port))
		return rate ? rdt_format(heap, "%s at %s", state, rate) : state;
	return physical && strcmp(physical, "up") != 0
	               ? rdt_format(heap, "%s (%s)", state, physical)
	               : state;
}

/* By rank, and then the commonest first. */
static int compare_groups(const void *left, const void *right)
{
	const struct group *a = left, *b = right;

	if (a->rank != b->rank)
		return RDT_ORDER(b->rank, a->rank);
	if (a->names.count != b->names.count)
		return RDT_ORDER(b->names.count, a->names.count);
	return strcmp(a->condition, b->condition);
}

/* A port that has neither a device nor a number goes by its machine. NULL if that leaves none. */
static const char *name_of(struct rdt_heap *heap, const struct rdt_port_id *id, bool with_hosts)
{
	if (!id->device && id->port == RDT_UNKNOWN)
		return with_hosts ? rdt_machine_name(heap, id) : NULL;
	return (with_hosts ? rdt_port_full_name : rdt_port_name)(heap, id);
}

/* Whether the names tell the ports of a group apart. */
static bool are_distinct(const struct rdt_names *names)
{
	for (size_t i = 0; i < names->count; i++)
		if (!names->at[i] || (i && !strcmp(names->at[i], names->at[i - 1])))
			return false;
	return true;
}

static struct groups group_ports(struct rdt_heap *heap, const struct rdt_inventory_ports *ports,
                                 bool with_hosts)
{
	struct groups groups = { 0 };
	struct rdt_map places = { .heap = heap };

	rdt_vec_each(port, ports) {
		const char *condition = condition_of(heap, port);
		size_t place = rdt_map_number(&places, rdt_str_of(condition));
		int rank =
			rdt_port_is_active(port) + (port->facts[RDT_PORT_STATE].type != RDT_NULL);

		if (place >= groups.count)
			rdt_vec_push(heap, &groups, (struct group){ condition, .rank = rank });
		rdt_vec_push(heap, &groups.at[place].names, name_of(heap, &port->id, with_hosts));
	}
	rdt_vec_sort(&groups, compare_groups);
	return groups;
}

static void add_ports(struct rdt_buf *text, const struct rdt_inventory_ports *ports)
{
	struct rdt_heap *heap = text->heap;
	size_t hosts = 1, others = 0;

	for (size_t i = 1; i < ports->count; i++)
		hosts += !rdt_same_text(ports->at[i].id.host, ports->at[i - 1].id.host) ||
		         ports->at[i].id.machine != ports->at[i - 1].id.machine;
	struct groups groups = group_ports(heap, ports, hosts > 1);
	size_t most_named = hosts > 1 ? 2 : MAX_NAMED_PORTS;

	rdt_buf_puts(text, rdt_count_text(heap, ports->count, "port"));
	if (hosts > 1)
		rdt_buf_printf(text, " on %s", rdt_count_text(heap, hosts, "machine"));
	for (size_t i = 0; i < groups.count; i++) {
		const struct rdt_names *names = &groups.at[i].names;

		if (i >= MAX_GROUPS)
			others += names->count;
		else
			rdt_buf_printf(text, "%s %s %s", i ? ";" : ":",
			               names->count > most_named || !are_distinct(names)
			                       ? rdt_count_text(heap, names->count, NULL)
			                       : rdt_list_text(heap, names, most_named),
			               groups.at[i].condition);
	}
	if (others)
		rdt_buf_printf(text, "; %s", rdt_count_text(heap, others, "other"));
}

static void add_objects(struct rdt_buf *text, struct rdt_model *model, bool has_ports)
{
	static const struct {
		const char *object, *noun;
		bool beside_ports; /* otherwise it is worth saying only if there are no ports */
	} kinds[] = {
		{ "remote", "fabric port", true },    { "device", "device", false },
		{ "interface", "interface", false },  { "pci", "PCIe function", false },
		{ "limit", "resource limit", false },
	};
	const struct rdt_object_total *total = rdt_read_object_totals(text->heap, model);

	while (rdt_cursor_next(total))
		for (size_t i = 0; i < RDT_COUNT(kinds); i++)
			if (rdt_same_text(total->object, kinds[i].object) &&
			    (kinds[i].beside_ports || !has_ports))
				rdt_add_part(text, "; ", "%s",
				             rdt_count_text(text->heap, (uint64_t)total->count,
				                            kinds[i].noun));
}

static bool has_objects(struct rdt_heap *heap, struct rdt_model *model)
{
	const struct rdt_object_total *total = rdt_read_object_totals(heap, model);
	bool found = rdt_cursor_next(total);

	rdt_cursor_close(total);
	return found;
}

const char *rdt_state_summary(struct rdt_heap *heap, const struct rdt_result *result)
{
	struct rdt_inventory_ports ports = { 0 };
	struct rdt_counter_totals totals = rdt_read_counter_totals(heap, result->model);
	struct rdt_buf text = { .heap = heap };

	/* Ports are read from a view, and making the views is a tenth of a short run. */
	if (has_objects(heap, result->model))
		ports = rdt_inventory_of_ports(heap, result->model, false);
	if (ports.count)
		add_ports(&text, &ports);
	add_objects(&text, result->model, ports.count);
	if (totals.counters > 0)
		rdt_add_part(&text, "; ", "%s%s",
		             rdt_count_text(heap, (uint64_t)totals.counters, "counter"),
		             totals.most_samples > 1 ? "" : ", read only once");
	return text.len ? rdt_buf_cstr(&text) : NULL;
}

const char *rdt_seen_summary(struct rdt_heap *heap, const struct rdt_result *result)
{
	const char *connections = rdt_connections_summary(heap, result);
	const char *state = rdt_state_summary(heap, result);

	if (connections && state)
		return rdt_format(heap, "%s; %s", connections, state);
	return connections ? connections : state;
}
