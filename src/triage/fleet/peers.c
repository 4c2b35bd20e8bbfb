/* Which peer a finding is about, and which host that is. */
#include "triage/fleet/state.h"

#include <arpa/inet.h>

/* Stands in `owners` for an address that several hosts claim. */
static const char shared;

struct facts {
	const struct rdt_fact **at;
	size_t count, room;
};

/* One spelling of an address, or NULL if it is none. */
static const char *canonical_address(struct rdt_heap *heap, const char *text)
{
	struct in6_addr six;
	struct in_addr four;
	char out[INET6_ADDRSTRLEN];
	const char *done = NULL;

	if (inet_pton(AF_INET, text, &four) == 1)
		done = inet_ntop(AF_INET, &four, out, sizeof(out));
	else if (inet_pton(AF_INET6, text, &six) == 1)
		done = IN6_IS_ADDR_V4MAPPED(&six)
		               ? inet_ntop(AF_INET, six.s6_addr + 12, out, sizeof(out))
		               : inet_ntop(AF_INET6, &six, out, sizeof(out));
	return rdt_text_copy(heap, done);
}

/* Without brackets, port, zone or network. NULL for a loopback or wildcard address. */
static const char *bare_address(struct rdt_heap *heap, struct rdt_str text)
{
	static const char *const local[] = { "127.*", "0.0.0.0", "::", "::1", "localhost*", "" };
	char *name = rdt_strdup(heap, text);
	bool bracketed = *name == '[';

	name += bracketed;
	name[strcspn(name, "]@%<, ")] = '\0';
	const char *address = canonical_address(heap, name);
	char *port = strrchr(name, ':');

	if (!address && port && !bracketed) {
		*port = '\0';
		address = canonical_address(heap, name);
	}
	address = address ? address : name;
	for (size_t i = 0; i < RDT_COUNT(local); i++)
		if (rdt_glob(local[i], rdt_str_of(address)))
			return NULL;
	return address;
}

static void learn_owner(struct rdt_fleet_state *state, const struct rdt_fact *fact)
{
	const char *address = bare_address(state->heap, rdt_str_of(fact->value));
	void *host = rdt_fleet_host_named(state, fact->host);
	const void *known = rdt_map_get(&state->owners, rdt_str_of(address));

	if (address && host)
		rdt_map_put(&state->owners, rdt_str_of(address),
		            known && known != host ? (void *)&shared : host);
}

static struct rdt_str connect_key(struct rdt_heap *heap, const char *host, uint32_t boot,
                                  const char *field, struct rdt_str value)
{
	return rdt_str_of(rdt_format(heap, "%s\n%u\n%s\n%.*s", host ? host : "", boot, field,
	                             RDT_STR_ARG(value)));
}

static void learn_connect(struct rdt_fleet_state *state, const struct rdt_fact *fact)
{
	struct rdt_str key = connect_key(state->heap, fact->host, fact->boot, fact->kind->same,
	                                 rdt_str_of(fact->key));
	struct facts *connects = RDT_MAP_ENTRY(&state->connects, key, struct facts);

	rdt_vec_push(state->heap, connects, fact);
	rdt_free(key.ptr);
}

void rdt_peers_learn(struct rdt_fleet_state *state)
{
	state->mixed_stand_ins = rdt_scopes_mix_stand_ins(state->result->scopes);
	rdt_vec_each(fact, &state->facts) {
		if (fact->value && fact->kind->role == RDT_FACT_OWN_ADDRESS)
			learn_owner(state, fact);
		if (fact->value && fact->key && fact->kind->role == RDT_FACT_PEER_ADDRESS)
			learn_connect(state, fact);
	}
}

static bool precedes(const struct rdt_fact *fact, const struct rdt_place *at)
{
	return fact->source != at->source ? fact->source < at->source : fact->line <= at->line;
}

/* A controller's name is used again, so it is the last connect before the finding that counts. */
static const char *connected_to(const struct rdt_fleet_state *state,
                                const struct rdt_finding *finding, const char *field)
{
	struct rdt_str value = rdt_fields_get(finding->fields, field).text;
	const char *address = NULL;

	if (!value.len || !finding->scope)
		return NULL;
	const struct facts *connects =
		rdt_map_get(&state->connects, connect_key(state->heap, finding->scope->host,
	                                                  finding->scope->boot, field, value));

	for (size_t i = 0;
	     connects && i < connects->count && precedes(connects->at[i], &finding->at); i++)
		address = connects->at[i]->value;
	return address;
}

const char *rdt_peer_of(const struct rdt_fleet_state *state, const struct rdt_finding *finding)
{
	if (state->mixed_stand_ins && finding->scope && finding->scope->redacted)
		return NULL;
	rdt_vec_each(field, &state->knowledge->peer_fields) {
		struct rdt_str peer = rdt_fields_get(finding->fields, *field).text;

		if (peer.len)
			return bare_address(state->heap, peer);
	}
	rdt_vec_each(kind, &state->knowledge->facts) {
		const char *peer = kind->same ? connected_to(state, finding, kind->same) : NULL;

		if (peer)
			return bare_address(state->heap, rdt_str_of(peer));
	}
	return NULL;
}

struct rdt_fleet_host *rdt_peer_owner(const struct rdt_fleet_state *state, const char *peer)
{
	void *owner = rdt_map_get(&state->owners, rdt_str_of(peer));

	if (owner)
		return owner == &shared ? NULL : owner;
	return rdt_fleet_find_host(state, peer);
}
