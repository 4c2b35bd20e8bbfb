/* Finds the hosts whose ports differ from those of the hosts that have the same adapters. */
#include "triage/fleet/state.h"
#include "triage/inventory/inventory.h"

#include <inttypes.h>

/* A value is rare if one host has it, or at most one host in this many. */
#define RARE_ONE_IN 20

const char *const rdt_aspect_names[] = { "active_ports", "rate", "mtu", "firmware" };

/* The ports of one host. */
struct machine {
	struct rdt_fleet_host *host;
	const struct rdt_inventory_port *ports;
	size_t count;
	const char *models, *kind;
};

struct sample {
	const struct machine *machine;
	const char *value;
	int64_t number; /* RDT_UNKNOWN if more is not better */
};

/* One thing that the machines of a kind should agree on, such as the rate of mlx5_0/1. */
struct property {
	enum rdt_aspect aspect;
	const char *subject;
	RDT_VEC(struct sample) samples;
};

struct search {
	struct rdt_fleet_state *state;
	struct rdt_heap *heap;
	RDT_VEC(struct machine) machines;
	RDT_VEC(struct property *) properties;
	struct rdt_map by_key;
	struct rdt_map differences; /* by host, aspect and values: one more than the index */
};

static size_t *tally(struct rdt_map *counts, const char *key)
{
	return RDT_MAP_ENTRY(counts, rdt_str_of(key), size_t);
}

static const char *models_of(struct rdt_heap *heap, const struct machine *machine)
{
	struct rdt_names models = { 0 };
	struct rdt_buf text = { .heap = heap };

	for (size_t i = 0; i < machine->count; i++) {
		const char *model = rdt_port_fact_text(heap, &machine->ports[i], RDT_PORT_MODEL);

		if (model && !rdt_names_have(&models, model))
			rdt_vec_push(heap, &models, model);
	}
	rdt_names_sort(&models);
	rdt_vec_each(model, &models)
		rdt_buf_printf(&text, "%s\n", *model);
	return rdt_buf_cstr(&text);
}

static void list_machines(struct search *search, const struct rdt_inventory_ports *ports)
{
	rdt_vec_each(port, ports) {
		struct rdt_fleet_host *host = rdt_fleet_host_named(search->state, port->id.host);
		size_t count = search->machines.count;

		if (!host || !port->id.host || port->id.machine > 1)
			continue;
		if (count && search->machines.at[count - 1].host == host)
			search->machines.at[count - 1].count++;
		else
			rdt_vec_push(search->heap, &search->machines,
			             (struct machine){ .host = host, .ports = port, .count = 1 });
	}
}

/*
 * Machines of one kind have the same models of adapter and as many ports. One that is alone with
 * its number of ports may have lost an adapter, so it joins the commonest kind with its models.
 */
static void sort_into_kinds(struct search *search)
{
	struct rdt_map sizes = { .heap = search->heap }, commonest = { .heap = search->heap };

	rdt_vec_each(machine, &search->machines) {
		machine->models = models_of(search->heap, machine);
		machine->kind = rdt_format(search->heap, "%s%zu", machine->models, machine->count);
		const char *leader = rdt_map_get(&commonest, rdt_str_of(machine->models));
		size_t size = ++*tally(&sizes, machine->kind);

		if (!leader || size > *tally(&sizes, leader))
			rdt_map_put(&commonest, rdt_str_of(machine->models), (void *)machine->kind);
	}
	rdt_vec_each(machine, &search->machines)
		if (*tally(&sizes, machine->kind) == 1)
			machine->kind = rdt_map_get(&commonest, rdt_str_of(machine->models));
}

/* Only samples with the same `context` are compared. */
static void add_sample(struct search *search, enum rdt_aspect aspect, const char *subject,
                       const char *context, struct sample sample)
{
	if (!sample.value)
		return;
	struct rdt_str key = rdt_str_of(
		rdt_format(search->heap, "%s\n%d\n%s\n%s", sample.machine->kind, (int)aspect,
	                   rdt_str_of(subject).ptr, rdt_str_of(context).ptr));
	struct property *property = RDT_MAP_ENTRY(&search->by_key, key, struct property);
	size_t count = property->samples.count;

	if (!count) {
		*property = (struct property){ .aspect = aspect, .subject = subject };
		rdt_vec_push(search->heap, &search->properties, property);
	}
	if (!count || property->samples.at[count - 1].machine != sample.machine)
		rdt_vec_push(search->heap, &property->samples, sample);
}

static struct sample sample_of(struct rdt_heap *heap, const struct machine *machine,
                               const struct rdt_inventory_port *port, enum rdt_port_fact fact)
{
	return (struct sample){ machine, rdt_port_fact_text(heap, port, fact),
		                fact == RDT_PORT_RATE ? rdt_value_int(port->facts[fact])
		                                      : RDT_UNKNOWN };
}

static void add_samples(struct search *search, const struct machine *machine)
{
	struct rdt_heap *heap = search->heap;
	int64_t active = 0;
	bool has_states = false;

	for (size_t i = 0; i < machine->count; i++) {
		const struct rdt_inventory_port *port = &machine->ports[i];
		const char *name = rdt_port_name(heap, &port->id);
		const char *layer = rdt_port_fact_text(heap, port, RDT_PORT_LINK_LAYER);
		bool has_state = port->facts[RDT_PORT_STATE].type != RDT_NULL;

		add_sample(search, RDT_ASPECT_FIRMWARE, port->id.device,
		           rdt_port_fact_text(heap, port, RDT_PORT_MODEL),
		           sample_of(heap, machine, port, RDT_PORT_FIRMWARE));
		has_states |= has_state;
		active += rdt_port_is_active(port);
		/* A port without a link shows a rate and an MTU that mean nothing. */
		if (has_state && !rdt_port_is_active(port))
			continue;
		add_sample(search, RDT_ASPECT_RATE, name, layer,
		           sample_of(heap, machine, port, RDT_PORT_RATE));
		add_sample(search, RDT_ASPECT_MTU, name, layer,
		           sample_of(heap, machine, port, RDT_PORT_MTU));
		add_sample(search, RDT_ASPECT_MTU, rdt_port_fact_text(heap, port, RDT_PORT_NETDEV),
		           name, sample_of(heap, machine, port, RDT_PORT_NETDEV_MTU));
	}
	if (has_states)
		add_sample(
			search, RDT_ASPECT_ACTIVE_PORTS, NULL, NULL,
			(struct sample){ machine, rdt_format(heap, "%" PRId64, active), active });
}

static void add_difference(struct search *search, const struct property *property,
                           const struct sample *odd, const struct sample *usual, size_t usual_hosts)
{
	struct rdt_heap *heap = search->state->heap;
	struct rdt_fleet *fleet = search->state->fleet;
	struct rdt_fleet_host *host = odd->machine->host;
	size_t *place = tally(&search->differences,
	                      rdt_format(search->heap, "%s\n%d\n%s\n%s", host->name,
	                                 (int)property->aspect, odd->value, usual->value));

	if (!*place) {
		rdt_vec_push(
			heap, &fleet->differences,
			(struct rdt_fleet_difference){ .host = host,
		                                       .aspect = property->aspect,
		                                       .value = rdt_text_copy(heap, odd->value),
		                                       .usual = rdt_text_copy(heap, usual->value),
		                                       .usual_hosts = usual_hosts,
		                                       .is_better = usual->number != RDT_UNKNOWN &&
		                                                    odd->number > usual->number });
		*place = fleet->differences.count;
	}
	struct rdt_fleet_difference *difference = &fleet->differences.at[*place - 1];

	difference->usual_hosts = RDT_MIN(difference->usual_hosts, usual_hosts);
	if (property->subject)
		rdt_vec_push(heap, &difference->subjects, rdt_text_copy(heap, property->subject));
}

static void find_rare_values(struct search *search, const struct property *property)
{
	struct rdt_map counts = { .heap = rdt_heap_child(search->heap) };
	const struct sample *usual = NULL;
	size_t hosts = property->samples.count, most = 0;

	rdt_vec_each(sample, &property->samples) {
		size_t count = ++*tally(&counts, sample->value);

		if (count > most) {
			most = count;
			usual = sample;
		}
	}
	/* Unless two in three agree, there is no usual value to differ from. */
	if (usual && 3 * most >= 2 * hosts) {
		rdt_vec_each(sample, &property->samples) {
			size_t count = *tally(&counts, sample->value);

			if (count < most && (count == 1 || count * RARE_ONE_IN <= hosts))
				add_difference(search, property, sample, usual, most);
		}
	}
	rdt_heap_free(counts.heap);
}

static int compare_differences(const void *left, const void *right)
{
	const struct rdt_fleet_difference *a = left, *b = right;

	if (a->aspect != b->aspect)
		return RDT_ORDER(a->aspect, b->aspect);
	if (a->host != b->host)
		return rdt_fleet_compare_hosts(&a->host, &b->host);
	int order = strcmp(a->value, b->value);

	return order ? order : strcmp(a->usual, b->usual);
}

void rdt_differences_find(struct rdt_fleet_state *state)
{
	struct rdt_heap *heap = rdt_heap_child(state->heap);
	struct search search = {
		.state = state, .heap = heap, .by_key.heap = heap, .differences.heap = heap
	};
	struct rdt_inventory_ports ports =
		rdt_inventory_of_ports(heap, state->result->model, false);

	list_machines(&search, &ports);
	sort_into_kinds(&search);
	rdt_vec_each(machine, &search.machines)
		add_samples(&search, machine);
	rdt_vec_each(property, &search.properties)
		find_rare_values(&search, *property);
	rdt_vec_sort(&state->fleet->differences, compare_differences);
	rdt_vec_each(difference, &state->fleet->differences) {
		if (!difference->host->differs)
			rdt_vec_push(state->heap, &state->fleet->differing, difference->host);
		difference->host->differs = true;
	}
	rdt_vec_sort(&state->fleet->differing, rdt_fleet_compare_hosts);
	rdt_heap_free(heap);
}
