/* Which peer a finding is about, and which host that is. */
#include "triage/fleet/fleet_state.h"

#include <arpa/inet.h>

/* Stands in `owners` for an address that several hosts claim. */
static const char shared;

struct clues {
	const struct rdt_clue **at;
	size_t count, room;
};

/* One spelling of an address, or NULL if it is none. */
static const char *spelt(struct rdt_heap *heap, const char *text)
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
	return done ? rdt_strdup(heap, rdt_str_of(done)) : NULL;
}

/* Without brackets, port, zone or network. NULL for what every machine calls itself. */
static const char *bare(struct rdt_heap *heap, struct rdt_str text)
{
	static const char *const local[] = { "127.*", "0.0.0.0", "::", "::1", "localhost*", "" };
	char *name = rdt_strdup(heap, text);
	bool bracketed = *name == '[';

	name += bracketed;
	name[strcspn(name, "]@%<, ")] = '\0';
	const char *address = spelt(heap, name);
	char *port = strrchr(name, ':');

	if (!address && port && !bracketed) {
		*port = '\0';
		address = spelt(heap, name);
	}
	address = address ? address : name;
	for (size_t i = 0; i < RDT_COUNT(local); i++)
		if (rdt_glob(local[i], rdt_str_of(address)))
			return NULL;
	return address;
}

static void learn_owner(struct rdt_fleet_state *survey, const struct rdt_clue *clue)
{
	const char *address = bare(survey->heap, rdt_str_of(clue->value));
	void *host = rdt_fleet_host_named(survey, clue->host);
	const void *known = rdt_map_get(&survey->owners, rdt_str_of(address));

	if (address && host)
		rdt_map_put(&survey->owners, rdt_str_of(address),
		            known && known != host ? (void *)&shared : host);
}

static struct rdt_str dial_key(struct rdt_heap *heap, const char *host, uint32_t boot,
                               const char *field, struct rdt_str value)
{
	return rdt_str_of(rdt_format(heap, "%s\n%u\n%s\n%.*s", host ? host : "", boot, field,
	                             RDT_STR_ARG(value)));
}

static void learn_dial(struct rdt_fleet_state *survey, const struct rdt_clue *clue)
{
	struct rdt_str key = dial_key(survey->heap, clue->host, clue->boot, clue->kind->same,
	                              rdt_str_of(clue->key));
	struct clues *dials = rdt_map_get(&survey->dialled, key);

	if (!dials) {
		dials = RDT_NEW(survey->heap, struct clues);
		rdt_map_put(&survey->dialled, key, dials);
	}
	rdt_vec_push(survey->heap, dials, clue);
	rdt_free(key.ptr);
}

void rdt_peers_learn(struct rdt_fleet_state *survey)
{
	survey->mixed_stand_ins = rdt_scopes_mix_stand_ins(survey->result->scopes);
	rdt_vec_each(clue, &survey->clues) {
		if (clue->value && clue->kind->role == RDT_CLUE_OWN_ADDRESS)
			learn_owner(survey, clue);
		if (clue->value && clue->key && clue->kind->role == RDT_CLUE_PEER_ADDRESS)
			learn_dial(survey, clue);
	}
}

static bool precedes(const struct rdt_clue *clue, const struct rdt_place *at)
{
	return clue->source != at->source ? clue->source < at->source : clue->line <= at->line;
}

/* A controller's name is used again, so it is the last connect before the finding that counts. */
static const char *dialled(const struct rdt_fleet_state *survey, const struct rdt_finding *finding,
                           const char *field)
{
	struct rdt_str value = rdt_fields_get(finding->fields, field).text;
	const char *address = NULL;

	if (!value.len || !finding->scope)
		return NULL;
	const struct clues *dials =
		rdt_map_get(&survey->dialled, dial_key(survey->heap, finding->scope->host,
	                                               finding->scope->boot, field, value));

	for (size_t i = 0; dials && i < dials->count && precedes(dials->at[i], &finding->at); i++)
		address = dials->at[i]->value;
	return address;
}

const char *rdt_peer_of(const struct rdt_fleet_state *survey, const struct rdt_finding *finding)
{
	if (survey->mixed_stand_ins && finding->scope && finding->scope->redacted)
		return NULL;
	rdt_vec_each(field, &survey->knowledge->peer_fields) {
		struct rdt_str peer = rdt_fields_get(finding->fields, *field).text;

		if (peer.len)
			return bare(survey->heap, peer);
	}
	rdt_vec_each(kind, &survey->knowledge->clues) {
		const char *peer = kind->same ? dialled(survey, finding, kind->same) : NULL;

		if (peer)
			return bare(survey->heap, rdt_str_of(peer));
	}
	return NULL;
}

struct rdt_fleet_host *rdt_peer_owner(const struct rdt_fleet_state *survey, const char *peer)
{
	void *owner = rdt_map_get(&survey->owners, rdt_str_of(peer));

	if (owner)
		return owner == &shared ? NULL : owner;
	return rdt_fleet_find_host(survey, peer);
}
