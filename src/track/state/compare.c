/* What only a comparison shows of a port or GID: its siblings, its addresses and its use. */
#include "track/state/state.h"

#include <inttypes.h>

#define GID_TEXT_BYTES 39
#define PREFIX_TEXT_BYTES 19
#define MAX_PKEYS_LISTED 32

bool rdt_object_is(const struct rdt_state_object *object, const char *name, const char *word)
{
	return rdt_str_is(rdt_object_value(object, name).text, word);
}

/* NULL if the object has no GID. */
static const char *gid_kind(const struct rdt_state_object *entry)
{
	struct rdt_value gid = rdt_object_value(entry, "gid");

	if (gid.text.len != GID_TEXT_BYTES)
		return NULL;
	/* An empty entry of an InfiniBand port has the subnet's prefix and no GUID. */
	if (rdt_state_is_zero(rdt_text(rdt_str_skip(gid.text, PREFIX_TEXT_BYTES))) &&
	    (rdt_state_is_zero(gid) || rdt_str_starts(gid.text, "fe80:")))
		return "zero";
	if (rdt_str_starts(gid.text, "0000:0000:0000:0000:0000:ffff:"))
		return "ipv4";
	return rdt_str_starts(gid.text, "fe80:") ? "link-local" : "global";
}

static bool gid_is(const struct rdt_state_object *entry, const char *kind)
{
	return rdt_str_is(rdt_str_of(gid_kind(entry)), kind);
}

/* A table of GIDs may be all that shows its port. */
static void attach_to_port(struct rdt_state *self, struct rdt_state_machine *machine,
                           const struct rdt_state_object *entry)
{
	struct rdt_state_object *port =
		rdt_objects_find(self, &machine->objects, RDT_OBJECT_PORT, &entry->key);

	if (!port) {
		port = RDT_NEW(self->heap, struct rdt_state_object);
		*port = (struct rdt_state_object){ .kind = RDT_OBJECT_PORT,
			                           .line = entry->line,
			                           .tools = entry->tools };
		rdt_fields_set(self->heap, &port->key, "dev", rdt_object_value(entry, "dev"));
		rdt_fields_set(self->heap, &port->key, "port", rdt_object_value(entry, "port"));
		rdt_objects_add(self, &machine->objects, port);
	}
	/* A table may have a thousand empty entries, and those must not crowd out the rest. */
	bool empty = rdt_object_is_empty(entry);

	if ((empty ? port->entries.count : port->set_entries++) < RDT_MAX_STATE_COMPARED)
		rdt_vec_push(self->heap, &port->entries, entry);
	else if (!empty)
		RDT_NOTE(self->context.notes, RDT_NOTE_TOO_MANY_OBJECTS,
		         .limit = RDT_MAX_STATE_COMPARED);
}

static void count_port(struct rdt_state_machine *machine, struct rdt_state_object *port)
{
	struct rdt_state_reading *implied = rdt_object_reading(port, "implied_state");

	if (implied && !rdt_object_reading(port, "state"))
		implied->name = "state";
	bool active = rdt_object_is(port, "state", "active");

	machine->infiniband_ports += rdt_object_is(port, "link_layer", "InfiniBand");
	if (!rdt_object_reading(port, "state")) {
		machine->unknown_ports +=
			port->readings.count && rdt_fields_find(&port->key, "port");
		return;
	}
	machine->ports++;
	machine->linked_ports += !rdt_object_is(port, "state", "down");
	machine->active_ports += active;
	/* Without a link layer, a LID tells: RoCE has none. */
	machine->active_infiniband_ports +=
		active && (rdt_object_is(port, "link_layer", "InfiniBand") ||
	                   rdt_object_value(port, "lid").number > 0);
	if (active && !machine->first_active)
		machine->first_active = port;
}

/* What `pdsh ibstat | grep Rate` leaves of a port. */
static bool is_bare_rate(const struct rdt_state_object *port)
{
	return !rdt_fields_find(&port->key, "dev") && !rdt_object_reading(port, "state") &&
	       rdt_value_int(rdt_object_value(port, "rate")) > 0;
}

static void count_bare_rate(struct rdt_state *self, const struct rdt_state_object *port)
{
	int64_t rate = rdt_value_int(rdt_object_value(port, "rate"));

	rdt_vec_each(known, &self->bare_rates) {
		if (known->rate == rate) {
			known->ports++;
			return;
		}
	}
	if (self->bare_rates.count < RDT_MAX_STATE_COMPARED)
		rdt_vec_push(self->heap, &self->bare_rates,
		             (struct rdt_state_rate){ rate, 1, port });
}

static void count_remote(struct rdt_state *self, struct rdt_state_machine *machine,
                         const struct rdt_state_object *remote)
{
	struct rdt_str node = rdt_object_value(remote, "remote").text;
	const struct rdt_state_reading *state = rdt_object_reading(remote, "state");

	self->linked_remotes += state && !(rdt_str_is(state->first.text, "down") &&
	                                   rdt_str_is(state->value.text, "down"));
	if (!node.len || !remote->readings.count || !rdt_fields_find(&remote->key, "port"))
		return;
	machine->node_ports.heap = self->heap;
	++*RDT_MAP_ENTRY(&machine->node_ports, node, int64_t);
}

void rdt_machine_complete(struct rdt_state *self, struct rdt_state_machine *machine)
{
	rdt_scope_learn(self->heap, machine->scope, RDT_STATE_FACT, rdt_int(1));
	for (size_t i = 0; i < machine->objects.all.count; i++) {
		struct rdt_state_object *object = machine->objects.all.at[i];

		rdt_vec_push(self->heap, &machine->of_kind[object->kind], object);
		if (object->kind == RDT_OBJECT_GID || object->kind == RDT_OBJECT_PKEY)
			attach_to_port(self, machine, object);
		if (object->kind == RDT_OBJECT_PORT)
			count_port(machine, object);
		if (object->kind == RDT_OBJECT_PORT && is_bare_rate(object))
			count_bare_rate(self, object);
		if (object->kind == RDT_OBJECT_GID)
			machine->routable_gids +=
				gid_is(object, "ipv4") || gid_is(object, "global");
		if (object->kind == RDT_OBJECT_REMOTE)
			count_remote(self, machine, object);
	}
	if (machine->of_kind[RDT_OBJECT_PORT].count > RDT_MAX_STATE_COMPARED)
		RDT_NOTE(self->context.notes, RDT_NOTE_TOO_MANY_OBJECTS,
		         .limit = RDT_MAX_STATE_COMPARED);
}

static bool differ(struct rdt_value a, struct rdt_value b)
{
	return a.type != RDT_NULL && b.type != RDT_NULL && !rdt_value_equal(a, b);
}

/* A machine may have slower adapters for storage, so only those of one model are compared. */
static bool are_siblings(struct rdt_state *self, const struct rdt_state_machine *machine,
                         const struct rdt_state_object *port, const struct rdt_state_facts *facts)
{
	static const char *const models[] = { "part_id", "board_id" };

	/* grep may have left only the rates. */
	if ((rdt_object_reading(port, "state") && !rdt_object_is(port, "state", "active")) ||
	    differ(rdt_object_value(port, "link_layer"), rdt_fact(facts, "link_layer")))
		return false;
	const struct rdt_state_object *device =
		rdt_objects_find(self, &machine->objects, RDT_OBJECT_DEVICE, &port->key);

	for (size_t i = 0; i < RDT_COUNT(models); i++)
		if (differ(rdt_object_value(device, models[i]), rdt_fact(facts, models[i])))
			return false;
	return true;
}

static void add_siblings(struct rdt_state *self, const struct rdt_state_machine *machine,
                         struct rdt_state_facts *facts)
{
	const struct rdt_state_object *best = NULL;
	int64_t own_rate = rdt_value_int(rdt_fact(facts, "rate"));
	int64_t best_rate = 0, at_best = 0, at_own = 0;

	for (size_t i = 0; own_rate != RDT_UNKNOWN && i < machine->of_kind[RDT_OBJECT_PORT].count &&
	                   i < RDT_MAX_STATE_COMPARED;
	     i++) {
		const struct rdt_state_object *port = machine->of_kind[RDT_OBJECT_PORT].at[i];
		int64_t rate = rdt_value_int(rdt_object_value(port, "rate"));

		if (rate <= 0 || !are_siblings(self, machine, port, facts))
			continue;
		if (rate > best_rate) {
			best = port;
			best_rate = rate;
			at_best = 0;
		}
		at_best += rate == best_rate;
		at_own += rate == own_rate;
	}
	if (!best)
		return;
	rdt_facts_add(facts, "best_rate", rdt_int(best_rate),
	              rdt_object_reading(best, "rate")->line);
	rdt_facts_add(facts, "best_dev", rdt_object_value(best, "dev"), NULL);
	rdt_facts_add(facts, "best_width", rdt_object_value(best, "width"), NULL);
	rdt_facts_add(facts, "at_best_rate", rdt_int(at_best), NULL);
	rdt_facts_add(facts, "at_this_rate", rdt_int(at_own), NULL);
}

/* Such ports show no model or state, so those of all machines are compared. */
static void add_bare_siblings(const struct rdt_state *self, const struct rdt_state_object *port,
                              struct rdt_state_facts *facts)
{
	const struct rdt_state_rate *best = self->bare_rates.at;

	rdt_vec_each(each, &self->bare_rates) {
		if (each->rate > best->rate)
			best = each;
		if (each->rate == rdt_value_int(rdt_object_value(port, "rate")))
			rdt_facts_add(facts, "at_this_rate", rdt_int(each->ports), NULL);
	}
	rdt_facts_add(facts, "best_rate", rdt_int(best->rate),
	              rdt_object_reading(best->first, "rate")->line);
	rdt_facts_add(facts, "best_width", rdt_object_value(best->first, "width"), NULL);
	rdt_facts_add(facts, "at_best_rate", rdt_int(best->ports), NULL);
}

bool rdt_object_is_empty(const struct rdt_state_object *object)
{
	if (object->kind == RDT_OBJECT_PKEY)
		return !(rdt_object_value(object, "pkey").number & 0x7fff);
	return object->kind == RDT_OBJECT_GID && (!gid_kind(object) || gid_is(object, "zero"));
}

static struct rdt_value address_of(struct rdt_heap *heap, const struct rdt_state_object *entry)
{
	struct rdt_value gid = rdt_object_value(entry, "gid");
	int64_t high = 0, low = 0;

	if (!gid_is(entry, "ipv4") ||
	    !rdt_str_to_int((struct rdt_str){ gid.text.ptr + GID_TEXT_BYTES - 9, 4 }, 16, &high) ||
	    !rdt_str_to_int(rdt_str_skip(gid.text, GID_TEXT_BYTES - 4), 16, &low))
		return gid;
	return rdt_text_or_null(rdt_format(heap, "%" PRId64 ".%" PRId64 ".%" PRId64 ".%" PRId64,
	                                   high >> 8, high & 255, low >> 8, low & 255));
}

/* Accepts NULL. */
static void add_prefix(struct rdt_state_facts *facts, const struct rdt_state_reading *gid)
{
	if (gid && gid->value.text.len == GID_TEXT_BYTES && !rdt_state_is_zero(gid->value))
		rdt_facts_add(facts, "subnet_prefix",
		              rdt_text((struct rdt_str){ gid->value.text.ptr, PREFIX_TEXT_BYTES }),
		              gid->line);
}

static int64_t index_of(const struct rdt_state_object *entry)
{
	return rdt_value_int(rdt_object_value(entry, "gid_index"));
}

static void add_gids(const struct rdt_state_object *port, struct rdt_state_facts *facts)
{
	const struct rdt_state_object *routable = NULL, *first = NULL;
	int64_t listed = 0, set = 0;

	rdt_vec_each(each, &port->entries) {
		const struct rdt_state_object *entry = *each;

		if (!gid_kind(entry))
			continue;
		listed++;
		set += !gid_is(entry, "zero");
		if (!gid_is(entry, "zero") && (!first || index_of(entry) < index_of(first)))
			first = entry;
		if (index_of(entry) == 0 && !gid_is(entry, "zero"))
			add_prefix(facts, rdt_object_reading(entry, "gid"));
		if (!rdt_object_is(entry, "gid_type", "RoCE v2"))
			continue;
		if (gid_is(entry, "ipv4") ? !routable || !gid_is(routable, "ipv4")
		                          : !routable && gid_is(entry, "global"))
			routable = entry;
	}
	add_prefix(facts, rdt_object_reading(port, "default_gid"));
	if (listed) {
		rdt_facts_add(facts, "gids", rdt_int(set), NULL);
		rdt_facts_add(facts, "gids_listed", rdt_int(listed), NULL);
	}
	if (first)
		rdt_facts_add(facts, "first_gid_index", rdt_object_value(first, "gid_index"),
		              rdt_object_reading(first, "gid")->line);
	if (!routable)
		return;
	rdt_facts_add(facts, "routable_index", rdt_object_value(routable, "gid_index"),
	              rdt_object_reading(routable, "gid")->line);
	rdt_facts_add(facts, "routable_address", address_of(facts->heap, routable), NULL);
}

/* The top bit of a key is full membership, and the rest names the partition. */
static void add_pkeys(const struct rdt_state_object *port, struct rdt_state_facts *facts)
{
	struct rdt_buf all = { .heap = facts->heap }, full = { .heap = facts->heap };
	const struct rdt_line *line = NULL;
	size_t count = 0;

	rdt_vec_each(entry, &port->entries) {
		const struct rdt_state_reading *pkey = rdt_object_reading(*entry, "pkey");
		unsigned key = pkey ? (unsigned)pkey->value.number & 0xffffU : 0;

		if (!(key & 0x7fffU) || count++ >= MAX_PKEYS_LISTED)
			continue;
		line = line ? line : pkey->line;
		rdt_buf_printf(&all, "%s0x%04x", all.len ? " " : "", key & 0x7fffU);
		if (key & 0x8000U)
			rdt_buf_printf(&full, "%s0x%04x", full.len ? " " : "", key & 0x7fffU);
	}
	if (!line || count > MAX_PKEYS_LISTED)
		return;
	rdt_facts_add(facts, "partitions", rdt_text(rdt_buf_str(&all)), line);
	rdt_facts_add(facts, "full_partitions", rdt_text(rdt_buf_str(&full)), NULL);
}

/* A log is about its own host. One with no state of its own may be about the only machine. */
static bool is_about(const struct rdt_state *self, const struct rdt_state_use *use,
                     const struct rdt_state_machine *machine)
{
	return use->scope == machine->scope ||
	       (self->machines.count == 1 && self->uses_are_of_one_host);
}

static void add_use(const struct rdt_state *self, const struct rdt_state_machine *machine,
                    struct rdt_state_facts *facts)
{
	static const char *const keys[] = { "dev", "port", "netdev" };

	rdt_vec_each(use, &self->uses) {
		bool fits = is_about(self, use, machine), names_it = false;

		for (size_t i = 0; fits && i < RDT_COUNT(keys); i++) {
			struct rdt_value used = rdt_fields_get(use->fields, keys[i]);
			struct rdt_value own = rdt_fact(facts, keys[i]);

			fits = !differ(used, own);
			names_it |= strcmp(keys[i], "port") != 0 && rdt_value_equal(used, own);
		}
		if (!fits)
			continue;
		int64_t index = rdt_value_int(rdt_fields_get(use->fields, "gid_index"));

		if (names_it)
			rdt_facts_add(facts, "in_use", rdt_int(1), use->line);
		if (index >= 0)
			rdt_facts_add(facts, "used_index", rdt_int(index), use->line);
	}
}

static void add_used_gid(const struct rdt_state_object *port, struct rdt_state_facts *facts)
{
	struct rdt_value index = rdt_fact(facts, "used_index");

	rdt_vec_each(entry, &port->entries) {
		if (!gid_kind(*entry) ||
		    !rdt_value_equal(index, rdt_object_value(*entry, "gid_index")))
			continue;
		const struct rdt_line *line = rdt_object_reading(*entry, "gid")->line;

		rdt_facts_add(facts, "used_kind", rdt_text_or_null(gid_kind(*entry)), line);
		rdt_facts_add(facts, "used_type", rdt_object_value(*entry, "gid_type"), line);
	}
}

void rdt_compare_port(struct rdt_state *self, const struct rdt_state_machine *machine,
                      const struct rdt_state_object *port, struct rdt_state_facts *facts)
{
	if (self->machines.count > 1 && is_bare_rate(port))
		add_bare_siblings(self, port, facts);
	else
		add_siblings(self, machine, facts);
	add_gids(port, facts);
	add_pkeys(port, facts);
	add_use(self, machine, facts);
	add_used_gid(port, facts);
}

void rdt_compare_gid(const struct rdt_state_object *gid, struct rdt_state_facts *facts)
{
	rdt_facts_add(facts, "gid_kind", rdt_text_or_null(gid_kind(gid)), NULL);
	if (gid_is(gid, "ipv4"))
		rdt_facts_add(facts, "address", address_of(facts->heap, gid), NULL);
}
