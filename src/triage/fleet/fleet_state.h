/* What the steps of rdt_fleet_compare() share. */
#ifndef RDT_TRIAGE_FLEET_FLEET_STATE_H
#define RDT_TRIAGE_FLEET_FLEET_STATE_H

#include "rules/knowledge/fleet.h"
#include "triage/fleet/fleet.h"
#include "util/map.h"

/* An event that the rules' `fleet` section names. */
struct rdt_clue {
	const struct rdt_clue_kind *kind;
	const char *host, *value, *key; /* each may be NULL */
	uint32_t source, boot;
	uint64_t line;
};

/* A finding, with its host and time. */
struct rdt_sign {
	const struct rdt_finding *finding;
	struct rdt_fleet_host *host;
	int64_t wall_us; /* when it began, or RDT_UNKNOWN */
};

struct rdt_signs {
	struct rdt_sign *at;
	size_t count, room;
};

struct rdt_fleet_state {
	struct rdt_heap *heap;
	const struct rdt_result *result;
	const struct rdt_ruleset *rules;
	const struct rdt_fleet_knowledge *knowledge;
	struct rdt_fleet *fleet;
	RDT_VEC(struct rdt_clue) clues;
	struct rdt_signs signs;  /* of warning or worse: by host, and then by time */
	struct rdt_signs asides; /* dated info findings, such as a port that went down */
	struct rdt_map by_name;  /* struct rdt_fleet_host */
	struct rdt_map by_label; /* the same, by what precedes the domain */
	struct rdt_map owners;   /* the same, by address */
	bool mixed_stand_ins;    /* so a redacted address does not say which peer it is */
	struct rdt_map dialled;  /* the clues that give the peer of a host's controller */
};

/* roster.c */

/* Lists the hosts, and which of them gave no log. */
void rdt_fleet_list_hosts(struct rdt_fleet_state *survey, const struct rdt_names *expected);
/* By its name, with or without a domain. NULL unless exactly one fits. */
struct rdt_fleet_host *rdt_fleet_find_host(const struct rdt_fleet_state *survey, const char *name);
/* NULL for a boot that names no host and shows nothing. */
struct rdt_fleet_host *rdt_fleet_host_named(const struct rdt_fleet_state *survey, const char *name);

/* groups.c */

void rdt_groups_make(struct rdt_fleet_state *survey);
/* Of signs in the survey's order. Each host counts once. */
struct rdt_fleet_hosts rdt_signs_hosts(struct rdt_heap *heap, const struct rdt_signs *signs);
struct rdt_fleet_burst rdt_signs_burst(struct rdt_heap *heap, const struct rdt_signs *signs,
                                       int64_t span_us);
void rdt_hosts_sort(struct rdt_fleet_hosts *hosts);

/* peers.c */

void rdt_peers_learn(struct rdt_fleet_state *survey);
/* The address or name, without a port, of the other end of what failed. NULL if unknown. */
const char *rdt_peer_of(const struct rdt_fleet_state *survey, const struct rdt_finding *finding);
/* NULL unless the logs show exactly one. */
struct rdt_fleet_host *rdt_peer_owner(const struct rdt_fleet_state *survey, const char *peer);

/* suspects.c */

void rdt_suspects_find(struct rdt_fleet_state *survey);

#endif
