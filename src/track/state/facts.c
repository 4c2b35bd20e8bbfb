/* Gathers the fields of an object's event: its own readings, and then those of its relatives. */
#include "track/state/state.h"

void rdt_facts_add(struct rdt_state_facts *facts, const char *name, struct rdt_value value,
                   const struct rdt_line *line)
{
	if (value.type == RDT_NULL || rdt_fields_find(&facts->fields, name))
		return;
	rdt_vec_push(facts->heap, &facts->fields, (struct rdt_field){ name, value });
	if (line)
		rdt_vec_push(facts->heap, &facts->lines, (struct rdt_named_line){ name, line });
}

static const char *prefixed(struct rdt_state *self, struct rdt_heap *heap, const char *prefix,
                            const char *name)
{
	return rdt_map_intern(&self->names, rdt_str_of(rdt_format(heap, "%s%s", prefix, name)));
}

void rdt_facts_add_all(struct rdt_state_facts *facts, const struct rdt_state_facts *more)
{
	rdt_vec_each(field, &more->fields)
		rdt_facts_add(facts, field->name, field->value, NULL);
	rdt_vec_each(line, &more->lines)
		rdt_vec_push(facts->heap, &facts->lines, *line);
}

void rdt_facts_add_peer(struct rdt_state *self, struct rdt_state_facts *facts,
                        const struct rdt_state_facts *peer)
{
	rdt_vec_each(field, &peer->fields)
		rdt_facts_add(facts, prefixed(self, facts->heap, "peer_", field->name),
		              field->value, NULL);
	rdt_vec_each(line, &peer->lines)
		rdt_vec_push(
			facts->heap, &facts->lines,
			(struct rdt_named_line){ prefixed(self, facts->heap, "peer_", line->name),
		                                 line->line });
	if (peer->scope != facts->scope)
		rdt_facts_add(facts, "peer", rdt_text_or_null(peer->scope->host), NULL);
}

/* Accepts NULL. */
static void add_object(struct rdt_state *self, struct rdt_state_facts *facts,
                       const struct rdt_state_object *object)
{
	if (!object)
		return;
	rdt_vec_each(key, &object->key)
		rdt_facts_add(facts, key->name, key->value, object->line);
	rdt_vec_each(reading, &object->readings) {
		if (!reading->is_field)
			continue;
		rdt_facts_add(facts, reading->name, reading->value, reading->line);
		if (!rdt_value_equal(reading->first, reading->value))
			rdt_facts_add(facts, prefixed(self, facts->heap, "was_", reading->name),
			              reading->first, reading->first_line);
	}
}

/* The first object of a kind that has the value which the facts have for `field`. */
static const struct rdt_state_object *holder(const struct rdt_state_machine *machine,
                                             enum rdt_object_kind kind,
                                             const struct rdt_state_facts *facts, const char *field)
{
	struct rdt_value wanted = rdt_fact(facts, field);

	for (size_t i = 0; wanted.type != RDT_NULL && i < machine->of_kind[kind].count &&
	                   i < RDT_MAX_STATE_COMPARED;
	     i++)
		if (rdt_value_equal(rdt_object_value(machine->of_kind[kind].at[i], field), wanted))
			return machine->of_kind[kind].at[i];
	return NULL;
}

static const struct rdt_state_object *named(struct rdt_state *self,
                                            const struct rdt_state_machine *machine,
                                            enum rdt_object_kind kind,
                                            const struct rdt_state_facts *facts)
{
	const char *key = rdt_object_keys[kind][0];

	if (key && !rdt_fields_find(&facts->fields, key))
		return NULL;
	return rdt_objects_find(self, &machine->objects, kind, &facts->fields);
}

static const struct rdt_state_object *port_of(struct rdt_state *self,
                                              const struct rdt_state_machine *machine,
                                              const struct rdt_state_object *object,
                                              const struct rdt_state_facts *facts)
{
	if (object->kind == RDT_OBJECT_PORT)
		return object;
	if (object->kind == RDT_OBJECT_GID || object->kind == RDT_OBJECT_PKEY)
		return rdt_objects_find(self, &machine->objects, RDT_OBJECT_PORT, &object->key);
	if (object->kind == RDT_OBJECT_INTERFACE || object->kind == RDT_OBJECT_PART)
		return holder(machine, RDT_OBJECT_PORT, facts, "netdev");
	return NULL;
}

static struct rdt_value tools_of(struct rdt_heap *heap, const struct rdt_state_object *object)
{
	struct rdt_buf list = { .heap = heap };

	rdt_vec_each(tool, &object->tools)
		rdt_buf_printf(&list, "%s%s", list.len ? " " : "", *tool);
	return rdt_text(rdt_buf_str(&list));
}

/* Null for several files, or a sample that was taken whatever the machine's health. */
static struct rdt_value paste_lines(const struct rdt_state *self)
{
	const struct rdt_sources *sources = self->context.sources;

	if (self->has_sample || sources->count != 1 || sources->at[0]->is_sample ||
	    sources->at[0]->live)
		return RDT_NO_VALUE;
	return rdt_int((int64_t)(sources->at[0]->lines - self->empty_lines));
}

static struct rdt_value node_ports(const struct rdt_state_machine *machine,
                                   const struct rdt_state_object *remote)
{
	struct rdt_str node = rdt_object_value(remote, "remote").text;
	const int64_t *count = node.len ? rdt_map_get(&machine->node_ports, node) : NULL;

	return count ? rdt_int(*count) : RDT_NO_VALUE;
}

struct rdt_state_facts rdt_state_facts_of(struct rdt_state *self, struct rdt_heap *heap,
                                          const struct rdt_state_machine *machine,
                                          const struct rdt_state_object *object)
{
	struct rdt_state_facts facts = { .heap = heap, .scope = machine->scope };

	add_object(self, &facts, object);
	rdt_facts_add(&facts, "object", rdt_text_or_null(rdt_object_names[object->kind]), NULL);
	rdt_facts_add(&facts, "tools", tools_of(heap, object), NULL);
	if (machine->number > 1)
		rdt_facts_add(&facts, "machine_number", rdt_int(machine->number), NULL);
	if (self->machines.count > 1)
		rdt_facts_add(&facts, "machines", rdt_int((int64_t)self->machines.count), NULL);
	rdt_facts_add(&facts, "paste_lines", paste_lines(self), NULL);
	if (object->kind == RDT_OBJECT_REMOTE) {
		rdt_facts_add(&facts, "node_ports", node_ports(machine, object), NULL);
		rdt_facts_add(&facts, "linked_remotes", rdt_int(self->linked_remotes), NULL);
		return facts;
	}
	const struct rdt_state_object *port = port_of(self, machine, object, &facts);
	const struct rdt_state_object *device = NULL;

	add_object(self, &facts, port);
	if (port || rdt_fields_find(&facts.fields, "dev"))
		device =
			rdt_objects_find(self, &machine->objects, RDT_OBJECT_DEVICE, &facts.fields);
	add_object(self, &facts,
	           device ? device : holder(machine, RDT_OBJECT_DEVICE, &facts, "pci"));
	if (object->kind == RDT_OBJECT_GID)
		rdt_compare_gid(object, &facts);
	if (port)
		rdt_compare_port(self, machine, port, &facts);
	add_object(self, &facts, named(self, machine, RDT_OBJECT_INTERFACE, &facts));
	add_object(self, &facts, named(self, machine, RDT_OBJECT_PCI, &facts));
	add_object(self, &facts, named(self, machine, RDT_OBJECT_PROCESS, &facts));
	add_object(self, &facts, named(self, machine, RDT_OBJECT_MACHINE, &facts));
	rdt_facts_add(&facts, "routable_gids", rdt_int(machine->routable_gids), NULL);
	rdt_facts_add(&facts, "ports", rdt_int(machine->ports), NULL);
	rdt_facts_add(&facts, "active_ports", rdt_int(machine->active_ports), NULL);
	rdt_facts_add(&facts, "unknown_ports", rdt_int(machine->unknown_ports), NULL);
	rdt_facts_add(&facts, "infiniband_ports", rdt_int(machine->infiniband_ports), NULL);
	rdt_facts_add(&facts, "linked_ports", rdt_int(machine->linked_ports), NULL);
	rdt_facts_add(&facts, "active_infiniband_ports", rdt_int(machine->active_infiniband_ports),
	              NULL);
	if (machine->first_active) {
		rdt_facts_add(&facts, "active_dev", rdt_object_value(machine->first_active, "dev"),
		              rdt_object_reading(machine->first_active, "state")->line);
		rdt_facts_add(&facts, "active_port",
		              rdt_object_value(machine->first_active, "port"), NULL);
	}
	return facts;
}
