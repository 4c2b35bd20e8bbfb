/* What the steps of rdt_fleet_compare() share. */
#ifndef RDT_TRIAGE_FLEET_STATE_H
#define RDT_TRIAGE_FLEET_STATE_H

#include "rules/knowledge/fleet.h"
#include "triage/fleet/fleet.h"
#include "util/map.h"

/* An event of the `fleet` section: it gives an address, or says that a log is missing. */
struct rdt_fact {
	const struct rdt_fact_kind *kind;
	const char *host, *value, *key; /* each may be NULL */
	uint32_t source, boot;
	uint64_t line;
};

/* The start of a finding: its host, and its time on the clock that all hosts share. */
struct rdt_onset {
	const struct rdt_finding *finding;
	struct rdt_fleet_host *host;
	int64_t wall_us; /* when it began, or RDT_UNKNOWN */
};

struct rdt_onsets {
	struct rdt_onset *at;
	size_t count, room;
};

struct rdt_fleet_state {
	struct rdt_heap *heap;
	const struct rdt_result *result;
	const struct rdt_ruleset *rules;
	const struct rdt_fleet_knowledge *knowledge;
	struct rdt_fleet *fleet;
	RDT_VEC(struct rdt_fact) facts;
	struct rdt_onsets onsets;      /* of warning or worse: by host, and then by time */
	struct rdt_onsets info_onsets; /* dated info findings, such as a port that went down */
	struct rdt_map by_name;        /* struct rdt_fleet_host */
	struct rdt_map by_label;       /* the same, by what precedes the domain */
	struct rdt_map owners;         /* the same, by address */
	bool mixed_stand_ins;    /* runs were redacted apart, so equal stand-ins prove nothing */
	struct rdt_map connects; /* the facts that give the peer of a host's controller */
};

/* hosts.c */

/* Lists the hosts, and which of them gave no log. */
void rdt_fleet_list_hosts(struct rdt_fleet_state *state, const struct rdt_names *expected);
/* By its name, with or without a domain. NULL unless exactly one fits. */
struct rdt_fleet_host *rdt_fleet_find_host(const struct rdt_fleet_state *state, const char *name);
/* NULL for a boot that names no host and shows nothing. */
struct rdt_fleet_host *rdt_fleet_host_named(const struct rdt_fleet_state *state, const char *name);
/* By name, for qsort(). */
int rdt_fleet_compare_hosts(const void *a, const void *b);

/* groups.c */

void rdt_groups_make(struct rdt_fleet_state *state);
/* These two take onsets that are ordered by host. Each host counts once. */
struct rdt_fleet_hosts rdt_onsets_hosts(struct rdt_heap *heap, const struct rdt_onsets *onsets);
struct rdt_fleet_burst rdt_onsets_burst(struct rdt_heap *heap, const struct rdt_onsets *onsets,
                                        int64_t span_us);

/* peers.c */

void rdt_peers_learn(struct rdt_fleet_state *state);
/* The address or name, without a port, of the other end of what failed. NULL if unknown. */
const char *rdt_peer_of(const struct rdt_fleet_state *state, const struct rdt_finding *finding);
/* NULL unless the logs show exactly one. */
struct rdt_fleet_host *rdt_peer_owner(const struct rdt_fleet_state *state, const char *peer);

/* differences.c */

void rdt_differences_find(struct rdt_fleet_state *state);

/* suspects.c */

void rdt_suspects_find(struct rdt_fleet_state *state);

#endif
