/* Finds the interfaces and ports whose MTU differs from that of the others on their subnet. */
#include "track/state/state.h"

#include <arpa/inet.h>
#include <inttypes.h>

/* A GID holds an address without its prefix length. */
#define ASSUMED_PREFIX 24

/* Takes the first IPv4 address of a list such as "fe80::1/64 192.0.2.5/24". */
static void take_address(struct rdt_state *self, struct rdt_state_member *member,
                         struct rdt_str list)
{
	static const char pattern[] = "(?<![\\w:.])(?<address>(?:\\d{1,3}\\.){3}\\d{1,3})"
				      "(?:/(?<prefix>\\d\\d?))?";
	struct in_addr address;
	char text[INET_ADDRSTRLEN];

	if (!list.len || !rdt_state_match(self, pattern, list, &self->parts))
		return;
	const char *own =
		rdt_map_intern(&self->names, rdt_fields_get(&self->parts, "address").text);
	int64_t prefix = rdt_value_int(rdt_fields_get(&self->parts, "prefix"));

	prefix = prefix == RDT_UNKNOWN ? ASSUMED_PREFIX : prefix;
	if (prefix < 1 || prefix > 32 || inet_pton(AF_INET, own, &address) != 1)
		return;
	address.s_addr &= htonl(UINT32_MAX << (32 - prefix));
	inet_ntop(AF_INET, &address, text, sizeof(text));
	member->address = own;
	member->group = rdt_format(self->heap, "%s/%" PRId64, text, prefix);
}

void rdt_state_add_member(struct rdt_state *self, const struct rdt_state_machine *machine,
                          const struct rdt_state_object *object,
                          const struct rdt_state_facts *facts)
{
	struct rdt_state_member member = { .machine = machine,
		                           .object = object,
		                           .order = self->members.count,
		                           .mtu = rdt_value_int(rdt_fact(facts, "mtu")),
		                           .path_mtu =
		                                   rdt_value_int(rdt_fact(facts, "active_mtu")) };
	struct rdt_value state = rdt_fact(facts, "state");
	bool is_port = object->kind == RDT_OBJECT_PORT;

	/* An interface that has a port is compared as that port. */
	if (!is_port &&
	    (object->kind != RDT_OBJECT_INTERFACE || rdt_fact(facts, "dev").type != RDT_NULL))
		return;
	if ((member.mtu <= 0 && member.path_mtu <= 0) ||
	    rdt_value_int(rdt_fact(facts, "carrier")) == 0 ||
	    rdt_value_int(rdt_fact(facts, "enabled")) == 0 ||
	    (state.type != RDT_NULL && !rdt_str_is(state.text, "active")))
		return;
	take_address(self, &member, rdt_fact(facts, "ip_addresses").text);
	if (!member.group)
		take_address(self, &member, rdt_fact(facts, "routable_address").text);
	if (!member.group && is_port && rdt_str_is(rdt_fact(facts, "link_layer").text, "Ethernet"))
		member.group = rdt_format(self->heap, "machine %" PRIu32 " %" PRId64,
		                          machine->scope->id, machine->number);
	if (member.group)
		rdt_vec_push(self->heap, &self->members, member);
}

static int compare_mtus(const struct rdt_state_member *a, const struct rdt_state_member *b)
{
	return a->mtu != b->mtu ? RDT_ORDER(b->mtu, a->mtu) : RDT_ORDER(b->path_mtu, a->path_mtu);
}

static int by_group_and_mtu(const void *left, const void *right)
{
	const struct rdt_state_member *a = left, *b = right;
	int order = strcmp(a->group, b->group);

	order = order ? order : compare_mtus(a, b);
	return order ? order : RDT_ORDER(a->order, b->order);
}

static bool differ(int64_t a, int64_t b)
{
	return a > 0 && b > 0 && a != b;
}

static void emit_odd(struct rdt_state *self, const struct rdt_state_member *odd,
                     const struct rdt_state_member *usual, size_t usual_count)
{
	if (!differ(odd->mtu, usual->mtu) && !differ(odd->path_mtu, usual->path_mtu))
		return;
	/* Each host's container bridge has the same address, and so has a second sample. */
	if (odd->address && odd->address == usual->address)
		return;
	struct rdt_heap *heap = rdt_heap_child(self->heap);
	struct rdt_state_facts both = rdt_state_facts_of(self, heap, odd->machine, odd->object);
	struct rdt_state_facts peer = rdt_state_facts_of(self, heap, usual->machine, usual->object);

	rdt_facts_add_peer(self, &both, &peer);
	rdt_facts_add(&both, "subnet", rdt_text_or_null(odd->address ? odd->group : NULL), NULL);
	rdt_facts_add(&both, "same_machine", rdt_int(odd->machine == usual->machine), NULL);
	rdt_facts_add(&both, "peers_alike", rdt_int((int64_t)usual_count), NULL);
	rdt_facts_add(&both, "are_ends",
	              rdt_int(odd->object->other_end == usual->object ||
	                      usual->object->other_end == odd->object),
	              NULL);
	rdt_state_emit(self, RDT_SUBNET_EVENT, odd->object->line, &both);
	rdt_heap_free(heap);
}

/* The usual MTU is the commonest, and of two as common the larger. */
static void compare_group(struct rdt_state *self, const struct rdt_state_member *members,
                          size_t count)
{
	size_t usual = 0, most = 0;

	for (size_t i = 0, start = 0; i < count; i++) {
		start = compare_mtus(members + start, members + i) ? i : start;
		if (i - start + 1 > most) {
			most = i - start + 1;
			usual = start;
		}
	}
	for (size_t i = 0; i < count; i++)
		emit_odd(self, members + i, members + usual, most);
}

void rdt_state_compare_subnets(struct rdt_state *self)
{
	rdt_vec_sort(&self->members, by_group_and_mtu);
	const struct rdt_state_member *all = self->members.at;

	for (size_t i = 1, start = 0; i <= self->members.count; i++) {
		if (i < self->members.count && !strcmp(all[i].group, all[start].group))
			continue;
		compare_group(self, all + start, i - start);
		start = i;
	}
}
