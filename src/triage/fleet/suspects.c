/* Names the few hosts or addresses that the logs single out, or says why there are none. */
#include "triage/fleet/fleet_state.h"

#include <stdlib.h>

#define MAX_SUSPECTS 3
/* Faults further apart are not one event. Timeouts take minutes to show. */
#define RELATED_US (15 * RDT_FLEET_TOGETHER_US)

#define OLD_US (60 * RDT_FLEET_TOGETHER_US)

/* A peer that hosts fail to reach. */
struct peer {
	struct rdt_fleet_host *host; /* may be NULL */
	const char *address;
	struct rdt_signs signs;
	struct rdt_fleet_hosts witnesses;
	int64_t first_us;
};

struct inquiry {
	struct rdt_fleet_state *survey;
	struct rdt_signs own;      /* faults of a host's own hardware */
	struct rdt_signs unplaced; /* failures to reach a peer that is not known to be some host */
	struct rdt_signs remote;   /* all failures to reach a peer */
	int64_t latest_us;         /* when the last fault of any host began, or RDT_UNKNOWN */
	RDT_VEC(struct peer *) peers; /* those with the most witnesses first */
};

/* A PCIe error at a disk or a GPU is not the fabric's business. */
static bool is_own(const struct rdt_fleet_state *survey, const struct rdt_finding *finding)
{
	return finding->incident && finding->incident->rdma &&
	       rdt_ruleset_among(survey->rules, finding->rule, &survey->knowledge->own_faults);
}

/* A host whose own adapter failed reaches nobody, and that says nothing about its peers. */
static bool is_remote(const struct rdt_fleet_state *survey, const struct rdt_finding *finding)
{
	for (const struct rdt_finding *cause = finding->follows; cause; cause = cause->follows)
		if (is_own(survey, cause))
			return false;
	return rdt_ruleset_among(survey->rules, finding->rule, &survey->knowledge->peer_faults);
}

static void blame(struct inquiry *inquiry, struct rdt_map *peers, const struct rdt_sign *sign)
{
	struct rdt_heap *heap = inquiry->survey->heap;
	const char *address = rdt_peer_of(inquiry->survey, sign->finding);
	struct rdt_fleet_host *owner = address ? rdt_peer_owner(inquiry->survey, address) : NULL;

	rdt_vec_push(heap, &inquiry->remote, *sign);
	if (!owner)
		rdt_vec_push(heap, &inquiry->unplaced, *sign);
	if (!address || owner == sign->host)
		return;
	struct rdt_str key = rdt_str_of(owner ? rdt_format(heap, " %s", owner->name) : address);
	struct peer *peer = rdt_map_get(peers, key);

	if (!peer) {
		peer = RDT_NEW(heap, struct peer);
		*peer = (struct peer){ .host = owner, .address = address };
		rdt_map_put(peers, key, peer);
		rdt_vec_push(heap, &inquiry->peers, peer);
	}
	rdt_vec_push(heap, &peer->signs, *sign);
}

/* The hosts whose failures were one event, with those that no clock tells from it. */
static void hear_witnesses(struct rdt_heap *heap, struct peer *peer)
{
	struct rdt_fleet_burst burst = rdt_signs_burst(heap, &peer->signs, RELATED_US);
	struct rdt_signs related = { 0 };

	rdt_vec_each(sign, &peer->signs)
		if (sign->wall_us == RDT_UNKNOWN ||
		    (sign->wall_us >= burst.first_us && sign->wall_us <= burst.last_us))
			rdt_vec_push(heap, &related, *sign);
	peer->witnesses = rdt_signs_hosts(heap, &related);
	peer->first_us = burst.first_us;
}

static int compare_peers(const void *left, const void *right)
{
	const struct peer *a = *(struct peer *const *)left, *b = *(struct peer *const *)right;

	if (a->witnesses.count != b->witnesses.count)
		return a->witnesses.count > b->witnesses.count ? -1 : 1;
	return strcmp(a->address, b->address);
}

static void sort_signs(struct inquiry *inquiry)
{
	struct rdt_fleet_state *survey = inquiry->survey;
	struct rdt_map peers = { .heap = survey->heap };

	rdt_vec_each(sign, &survey->signs) {
		if (sign->wall_us > inquiry->latest_us)
			inquiry->latest_us = sign->wall_us;
		if (is_own(survey, sign->finding))
			rdt_vec_push(survey->heap, &inquiry->own, *sign);
		else if (is_remote(survey, sign->finding))
			blame(inquiry, &peers, sign);
	}
	rdt_vec_each(peer, &inquiry->peers)
		hear_witnesses(survey->heap, *peer);
	if (inquiry->peers.count)
		qsort((void *)inquiry->peers.at, inquiry->peers.count, sizeof(void *),
		      compare_peers);
}

static int64_t lead_of(const struct rdt_sign *own, int64_t theirs_us)
{
	return own->wall_us == RDT_UNKNOWN || theirs_us == RDT_UNKNOWN ? RDT_UNKNOWN
	                                                               : theirs_us - own->wall_us;
}

/* Whether it began before or with theirs, and may have lasted until then. */
static bool may_explain(const struct rdt_sign *own, int64_t theirs_us)
{
	int64_t lead_us = lead_of(own, theirs_us);

	return lead_us == RDT_UNKNOWN ||
	       (lead_us >= -RDT_FLEET_TOGETHER_US && lead_us <= RELATED_US);
}

static int64_t last_line_us(const struct rdt_finding *finding)
{
	int64_t last_us = finding->at.time_us;

	rdt_vec_each(line, &finding->evidence)
		if ((*line)->at.time_us > last_us)
			last_us = (*line)->at.time_us;
	return last_us;
}

/*
 * For a fault that no clock ties to failures at `theirs_us`: whether it had long been over when the
 * last of the other hosts' faults began.
 */
static bool is_long_over(const struct inquiry *inquiry, const struct rdt_sign *own,
                         int64_t theirs_us)
{
	const struct rdt_finding *finding = own->finding;
	const struct rdt_scope *scope = finding->scope;
	int64_t last_us = last_line_us(finding);
	bool recovered = finding->incident->outcome == RDT_OUTCOME_RECOVERED;

	if (lead_of(own, theirs_us) != RDT_UNKNOWN || last_us == RDT_UNKNOWN ||
	    inquiry->survey->fleet->faulty.count < 2)
		return false;
	if (own->wall_us != RDT_UNKNOWN && inquiry->latest_us != RDT_UNKNOWN &&
	    inquiry->survey->fleet->undated.count == 0)
		return inquiry->latest_us - (last_us + scope->wall_offset_us) > RELATED_US &&
		       (recovered || scope->boot < own->host->boots);
	/* With no clock in common, its own log can still show that it is old. */
	return recovered && scope->logged_us != RDT_UNKNOWN && scope->logged_us - last_us > OLD_US;
}

/* The host's worst fault of its own that fits the time, which may be RDT_UNKNOWN. Or NULL. */
static const struct rdt_sign *own_fault(const struct inquiry *inquiry,
                                        const struct rdt_fleet_host *host, int64_t theirs_us)
{
	const struct rdt_sign *worst = NULL;

	rdt_vec_each(own, &inquiry->own)
		if (own->host == host && may_explain(own, theirs_us) &&
		    !is_long_over(inquiry, own, theirs_us) &&
		    (!worst || own->finding->severity > worst->finding->severity))
			worst = own;
	return worst;
}

/* A port that goes down is harmless in its host's own log, until others lose that host just then.
 */
static const struct rdt_sign *own_aside(const struct rdt_fleet_state *survey,
                                        const struct peer *peer)
{
	rdt_vec_each(aside, &survey->asides)
		if (aside->host == peer->host && peer->first_us != RDT_UNKNOWN &&
		    may_explain(aside, peer->first_us) &&
		    rdt_ruleset_among(survey->rules, aside->finding->rule,
		                      &survey->knowledge->own_faults))
			return aside;
	return NULL;
}

static void accuse_peer(struct inquiry *inquiry, const struct peer *peer, bool alone)
{
	const struct rdt_sign *own = own_fault(inquiry, peer->host, peer->first_us);

	own = own ? own : own_aside(inquiry->survey, peer);
	struct rdt_fleet_suspect suspect = {
		.host = peer->host,
		.address = peer->address,
		.confidence = (own && own->finding->severity >= RDT_ERROR) ||
		                              ((own || alone) && peer->first_us != RDT_UNKNOWN)
		                      ? RDT_CONFIDENCE_MEDIUM
		                      : RDT_CONFIDENCE_LOW,
		.fault = own ? own->finding : NULL,
		.witnesses = peer->witnesses,
		.lead_us = own ? lead_of(own, peer->first_us) : RDT_UNKNOWN,
	};

	if (own && own->finding->severity >= RDT_ERROR && peer->witnesses.count > 1 &&
	    suspect.lead_us != RDT_UNKNOWN)
		suspect.confidence = RDT_CONFIDENCE_HIGH;
	rdt_vec_push(inquiry->survey->heap, &inquiry->survey->fleet->suspects, suspect);
}

/* Peers that have a fault of their own to match what the others say. */
static void accuse_confirmed_peers(struct inquiry *inquiry)
{
	rdt_vec_each(peer, &inquiry->peers)
		if ((*peer)->host && own_fault(inquiry, (*peer)->host, (*peer)->first_us))
			accuse_peer(inquiry, *peer, false);
}

static bool is_accused(const struct rdt_fleet *fleet, const struct rdt_fleet_host *host)
{
	rdt_vec_each(suspect, &fleet->suspects)
		if (host && suspect->host == host)
			return true;
	return false;
}

/* Peers that many fail to reach, if few peers account for most such failures. */
static void accuse_common_peers(struct inquiry *inquiry)
{
	struct rdt_fleet *fleet = inquiry->survey->fleet;
	size_t many = fleet->hosts.count > RDT_FLEET_MIN_HOSTS + 1 ? RDT_FLEET_MIN_HOSTS : 2;
	size_t leaders = 0, theirs = 0, all = 0;

	rdt_vec_each(peer, &inquiry->peers) {
		size_t count = (*peer)->witnesses.count;

		all += count;
		if (count >= many && 2 * count >= inquiry->peers.at[0]->witnesses.count) {
			leaders++;
			theirs += count;
		}
	}
	if (leaders > MAX_SUSPECTS || 2 * theirs <= all) {
		if (inquiry->peers.count > MAX_SUSPECTS)
			fleet->doubt = "hosts fail to reach many peers, and none stands out";
		return;
	}
	for (size_t i = 0; i < leaders; i++)
		if (!is_accused(fleet, inquiry->peers.at[i]->host))
			accuse_peer(inquiry, inquiry->peers.at[i], leaders == 1);
}

/* A host with a fault of its own that nobody names. */
static void accuse_host(struct inquiry *inquiry, struct rdt_fleet_host *host, int64_t theirs_us)
{
	struct rdt_fleet_state *survey = inquiry->survey;
	const struct rdt_sign *own = own_fault(inquiry, host, theirs_us);
	struct rdt_signs next = { 0 };
	int64_t first_us = RDT_UNKNOWN;

	if (!own || own->finding->severity < RDT_ERROR)
		return;
	rdt_vec_each(sign, &inquiry->unplaced) {
		if (sign->host == host || lead_of(own, sign->wall_us) == RDT_UNKNOWN ||
		    !may_explain(own, sign->wall_us))
			continue;
		rdt_vec_push(survey->heap, &next, *sign);
		if (first_us == RDT_UNKNOWN || sign->wall_us < first_us)
			first_us = sign->wall_us;
	}
	/* The others' failures have a suspect already, and this host has no part in them. */
	if (!next.count && theirs_us != RDT_UNKNOWN)
		return;
	struct rdt_fleet_suspect suspect = {
		.host = host,
		.confidence = next.count || survey->fleet->faulty.count == 1 ? RDT_CONFIDENCE_MEDIUM
		                                                             : RDT_CONFIDENCE_LOW,
		.fault = own->finding,
		.witnesses = rdt_signs_hosts(survey->heap, &next),
		.lead_us = lead_of(own, first_us),
	};

	rdt_vec_push(survey->heap, &survey->fleet->suspects, suspect);
}

static void accuse_faulty_hosts(struct inquiry *inquiry)
{
	struct rdt_fleet_state *survey = inquiry->survey;
	struct rdt_fleet *fleet = survey->fleet;
	struct rdt_fleet_burst theirs = rdt_signs_burst(survey->heap, &inquiry->remote, RELATED_US);
	/* One host's lost connection is no event that a suspect must explain. */
	int64_t theirs_us = theirs.hosts.count > 1 ? theirs.first_us : RDT_UNKNOWN;
	struct rdt_signs serious = { 0 };

	rdt_vec_each(own, &inquiry->own)
		if (own->finding->severity >= RDT_ERROR && may_explain(own, theirs_us) &&
		    !is_long_over(inquiry, own, theirs_us))
			rdt_vec_push(survey->heap, &serious, *own);
	struct rdt_fleet_hosts hosts = rdt_signs_hosts(survey->heap, &serious);

	if (hosts.count > MAX_SUSPECTS ||
	    (hosts.count > 1 && 2 * hosts.count >= fleet->hosts.count - fleet->missing.count)) {
		fleet->doubt = "too many hosts have adapter or link faults for one to stand out";
		return;
	}
	rdt_vec_each(host, &hosts)
		if (!is_accused(fleet, *host) && fleet->suspects.count < MAX_SUSPECTS)
			accuse_host(inquiry, *host, theirs_us);
}

/* Stable, so that those with more witnesses stay in front. */
static void rank(struct rdt_fleet *fleet)
{
	struct rdt_fleet_suspect *all = fleet->suspects.at;

	for (size_t i = 1; i < fleet->suspects.count; i++) {
		for (size_t j = i; j && all[j].confidence > all[j - 1].confidence; j--) {
			struct rdt_fleet_suspect moved = all[j];

			all[j] = all[j - 1];
			all[j - 1] = moved;
		}
	}
}

void rdt_suspects_find(struct rdt_fleet_state *survey)
{
	struct inquiry inquiry = { .survey = survey, .latest_us = RDT_UNKNOWN };
	struct rdt_fleet *fleet = survey->fleet;

	sort_signs(&inquiry);
	accuse_confirmed_peers(&inquiry);
	accuse_common_peers(&inquiry);
	accuse_faulty_hosts(&inquiry);
	if (fleet->suspects.count > MAX_SUSPECTS) {
		fleet->suspects.count = 0;
		fleet->doubt = "too many hosts are implicated for one to stand out";
	}
	rank(fleet);
	if (fleet->suspects.count || !fleet->faulty.count)
		fleet->doubt = NULL;
	else if (!fleet->doubt)
		fleet->doubt = "nothing in these logs singles out a host or a peer";
}
