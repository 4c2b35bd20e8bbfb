#include "triage/inventory/inventory.h"

#include "db/json_columns.h"
#include "db/read/state.h"
#include "rules/knowledge/display.h"
#include "util/hostlist.h"

#include <inttypes.h>

const struct rdt_port_fact_name rdt_port_facts[RDT_PORT_FACT_COUNT] = {
	[RDT_PORT_STATE] = { "state", "state", "" },
	[RDT_PORT_PHYS_STATE] = { "phys_state", "phys_state", "" },
	[RDT_PORT_LINK_LAYER] = { "link_layer", "link_layer", "" },
	[RDT_PORT_RATE] = { "rate", "rate", " Gb/s" },
	[RDT_PORT_WIDTH] = { "width", "width", "X" },
	[RDT_PORT_MTU] = { "mtu", "active_mtu", "" },
	[RDT_PORT_LID] = { "lid", "lid", "" },
	[RDT_PORT_SM_LID] = { "sm_lid", "sm_lid", "" },
	[RDT_PORT_NETDEV] = { "netdev", "netdev", "" },
	[RDT_PORT_NETDEV_MTU] = { "netdev_mtu", "mtu", "" },
	[RDT_PORT_FIRMWARE] = { "firmware", "firmware", "" },
	[RDT_PORT_MODEL] = { "part_id", "part_id", "" },
};

static int compare_names(const char *a, const char *b)
{
	return rdt_hostlist_compare(rdt_str_of(a).ptr, rdt_str_of(b).ptr);
}

static int compare_ids(const struct rdt_port_id *a, const struct rdt_port_id *b)
{
	int order = compare_names(a->host, b->host);

	if (!order)
		order = RDT_ORDER(a->machine, b->machine);
	if (!order)
		order = compare_names(a->device, b->device);
	return order ? order : RDT_ORDER(a->port, b->port);
}

static int compare_places(const struct rdt_row_place *a, const struct rdt_row_place *b)
{
	return a->source != b->source ? RDT_ORDER(a->source, b->source)
	                              : RDT_ORDER(a->line, b->line);
}

static int compare_ports(const void *left, const void *right)
{
	const struct rdt_inventory_port *a = left, *b = right;
	int order = compare_ids(&a->id, &b->id);

	return order ? order : compare_places(&a->at, &b->at);
}

static int compare_counters(const void *left, const void *right)
{
	const struct rdt_inventory_counter *a = left, *b = right;
	int order = compare_ids(&a->id, &b->id);

	if (!order)
		order = strcmp(a->name, b->name);
	return order ? order : compare_places(&a->at, &b->at);
}

static bool is_remote(const struct rdt_object_row *row)
{
	return rdt_same_text(row->object, "remote");
}

static struct rdt_inventory_port port_of(struct rdt_heap *heap, const struct rdt_object_row *row)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_fields fields = { 0 };

	(void)rdt_fields_from_json(scratch, &fields, rdt_str_of(row->fields));
	struct rdt_buf name = { .heap = scratch };

	rdt_value_print(&name, rdt_fields_get(&fields, is_remote(row) ? "remote" : "dev"));
	struct rdt_str device = rdt_buf_str(&name);
	struct rdt_inventory_port port = {
		.id = { row->at.host, device.len ? rdt_strdup(heap, device) : NULL, row->machine,
		        rdt_value_int(rdt_fields_get(&fields, "port")) },
		.at = row->at,
	};

	for (size_t i = 0; i < RDT_PORT_FACT_COUNT; i++)
		port.facts[i] =
			rdt_value_clone(heap, rdt_fields_get(&fields, rdt_port_facts[i].field));
	rdt_heap_free(scratch);
	return port;
}

struct rdt_inventory_ports rdt_inventory_of_ports(struct rdt_heap *heap, struct rdt_model *model,
                                                  bool with_remote)
{
	const struct rdt_object_row *row = rdt_read_port_objects(heap, model);
	struct rdt_inventory_ports ports = { 0 };
	size_t kept = 0;

	while (rdt_cursor_next(row))
		if (with_remote || !is_remote(row))
			rdt_vec_push(heap, &ports, port_of(heap, row));
	rdt_vec_sort(&ports, compare_ports);
	/* Each boot and each saved run has its own row for a port, if it has a name. */
	rdt_vec_each(port, &ports) {
		bool named = port->id.device && port->id.port != RDT_UNKNOWN;

		if (kept && named && !compare_ids(&ports.at[kept - 1].id, &port->id)) {
			kept--;
			for (size_t i = 0; i < RDT_PORT_FACT_COUNT; i++)
				if (port->facts[i].type == RDT_NULL)
					port->facts[i] = ports.at[kept].facts[i];
		}
		ports.at[kept++] = *port;
	}
	ports.count = kept;
	return ports;
}

static const char *owner_of(struct rdt_heap *heap, const struct rdt_counter_row *row)
{
	const char *const names[] = { row->remote, row->dev, row->netdev, row->pci };

	for (size_t i = 0; i < RDT_COUNT(names); i++)
		if (names[i])
			return row->part ? rdt_format(heap, "%s %s", names[i], row->part)
			                 : names[i];
	return row->part;
}

struct rdt_inventory_counters rdt_inventory_of_counters(struct rdt_heap *heap,
                                                        struct rdt_model *model,
                                                        const struct rdt_ruleset *rules)
{
	const struct rdt_names *errors = &rdt_ruleset_display(rules)->error_classes;
	const struct rdt_counter_row *row = rdt_read_counters(heap, model);
	struct rdt_inventory_counters counters = { 0 };
	size_t kept = 0;

	while (rdt_cursor_next(row)) {
		struct rdt_inventory_counter counter = {
			.id = { row->at.host, owner_of(heap, row), row->machine, row->port },
			.name = row->name,
			.class_name = row->class_name,
			.value = row->value,
			.rise = row->rise,
			.span_us = row->span_us,
			.is_error = row->class_name && rdt_names_have(errors, row->class_name),
			.is_stuck = row->stuck,
			.was_reset = row->reset,
			.at = row->at,
		};

		if (row->name && row->value >= 0)
			rdt_vec_push(heap, &counters, counter);
	}
	rdt_vec_sort(&counters, compare_counters);
	rdt_vec_each(counter, &counters) {
		if (kept && !compare_ids(&counters.at[kept - 1].id, &counter->id) &&
		    !strcmp(counters.at[kept - 1].name, counter->name))
			kept--;
		counters.at[kept++] = *counter;
	}
	counters.count = kept;
	return counters;
}

const char *rdt_machine_name(struct rdt_heap *heap, const struct rdt_port_id *id)
{
	if (id->machine <= 1)
		return id->host;
	if (!id->host)
		return rdt_format(heap, "machine %" PRId64, id->machine);
	return rdt_format(heap, "%s (machine %" PRId64 ")", id->host, id->machine);
}

const char *rdt_port_name(struct rdt_heap *heap, const struct rdt_port_id *id)
{
	if (id->port == RDT_UNKNOWN)
		return id->device ? id->device : "an unnamed port";
	if (!id->device)
		return rdt_format(heap, "port %" PRId64, id->port);
	return rdt_format(heap, "%s/%" PRId64, id->device, id->port);
}

const char *rdt_port_full_name(struct rdt_heap *heap, const struct rdt_port_id *id)
{
	const char *machine = rdt_machine_name(heap, id), *port = rdt_port_name(heap, id);

	return machine ? rdt_format(heap, "%s %s", machine, port) : port;
}

const char *rdt_port_fact_text(struct rdt_heap *heap, const struct rdt_inventory_port *port,
                               enum rdt_port_fact fact)
{
	struct rdt_buf text = { .heap = heap };

	if (port->facts[fact].type == RDT_NULL)
		return NULL;
	rdt_value_print(&text, port->facts[fact]);
	rdt_buf_puts(&text, rdt_port_facts[fact].unit);
	return rdt_buf_cstr(&text);
}

bool rdt_port_is_active(const struct rdt_inventory_port *port)
{
	return rdt_str_is(port->facts[RDT_PORT_STATE].text, "active");
}
