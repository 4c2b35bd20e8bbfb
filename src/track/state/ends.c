/* When the input shows just two machines, pairs their ports as the two ends of a connection. */
#include "track/state/state.h"

#define MAX_PORTS_OF_END 64

struct end {
	const struct rdt_state_machine *machine;
	RDT_VEC(struct rdt_state_facts) ports;
};

/* The ports that are in use, or else all that are not known to be down. */
static void choose_ports(struct rdt_state *self, struct rdt_heap *heap, struct end *end)
{
	bool any_in_use = false;

	rdt_vec_each(port, &end->machine->of_kind[RDT_OBJECT_PORT]) {
		if (end->ports.count == MAX_PORTS_OF_END)
			return;
		if (rdt_object_reading(*port, "state") && !rdt_object_is(*port, "state", "active"))
			continue;
		struct rdt_state_facts facts = rdt_state_facts_of(self, heap, end->machine, *port);
		bool in_use = rdt_fact(&facts, "in_use").type != RDT_NULL;

		if (in_use && !any_in_use)
			end->ports.count = 0;
		any_in_use |= in_use;
		if (in_use == any_in_use)
			rdt_vec_push(heap, &end->ports, facts);
	}
}

static void emit_pair(struct rdt_state *self, const struct end *ends,
                      const struct rdt_state_facts *own, const struct rdt_state_facts *peer)
{
	struct rdt_state_facts both = { .heap = own->heap, .scope = own->scope };

	rdt_facts_add_all(&both, own);
	rdt_facts_add_peer(self, &both, peer);
	rdt_facts_add(&both, "only_pair", rdt_int(ends[0].ports.count * ends[1].ports.count == 1),
	              NULL);
	struct rdt_state_object *port =
		rdt_objects_find(self, &ends[0].machine->objects, RDT_OBJECT_PORT, &own->fields);

	if (port)
		port->other_end = rdt_objects_find(self, &ends[1].machine->objects, RDT_OBJECT_PORT,
		                                   &peer->fields);
	if (own->lines.count)
		rdt_state_emit(self, RDT_ENDS_EVENT, own->lines.at->line, &both);
}

/* Two samples of one machine, such as before.txt and after.txt, are no two ends. */
static bool is_same_port(const struct rdt_state *self, const struct rdt_state_facts *a,
                         const struct rdt_state_facts *b)
{
	rdt_vec_each(field, &a->fields)
		if (rdt_state_value_of(self, field->name)->identifies &&
		    !rdt_state_is_zero(field->value) &&
		    rdt_value_equal(field->value, rdt_fact(b, field->name)))
			return true;
	return false;
}

void rdt_state_compare_ends(struct rdt_state *self)
{
	struct end ends[2] = { 0 };
	size_t count = 0;

	rdt_vec_each(machine, &self->machines) {
		if (!(*machine)->of_kind[RDT_OBJECT_PORT].count)
			continue;
		if (count == RDT_COUNT(ends))
			return;
		ends[count++].machine = *machine;
	}
	if (count < RDT_COUNT(ends))
		return;
	struct rdt_heap *heap = rdt_heap_child(self->heap);

	choose_ports(self, heap, &ends[0]);
	choose_ports(self, heap, &ends[1]);
	rdt_vec_each(own, &ends[0].ports)
		rdt_vec_each(peer, &ends[1].ports)
			if (!is_same_port(self, own, peer) &&
			    (ends[0].ports.count * ends[1].ports.count == 1 ||
			     (rdt_value_equal(rdt_fact(own, "dev"), rdt_fact(peer, "dev")) &&
			      rdt_value_equal(rdt_fact(own, "port"), rdt_fact(peer, "port")))))
				emit_pair(self, ends, own, peer);
	rdt_heap_free(heap);
}
