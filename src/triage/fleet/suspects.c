/* Names the few hosts or addresses that the logs single out, or says why there are none. */
#include "triage/fleet/state.h"

#define MAX_SUSPECTS 3
/* Faults further apart are not one event. Timeouts take minutes to show. */
#define RELATED_US (15 * RDT_FLEET_TOGETHER_US)
/* A recovered fault is old once its log has gone on for so long. */
#define OLD_US (60 * RDT_FLEET_TOGETHER_US)

const char *const rdt_confidence_names[] = { "low", "medium", "high" };

/* A peer that hosts fail to reach. */
struct peer {
	struct rdt_fleet_host *host; /* may be NULL */
	const char *address;
	struct rdt_onsets onsets;
	struct rdt_fleet_hosts witnesses;
	int64_t first_us;
};

struct search {
	struct rdt_fleet_state *state;
	struct rdt_onsets own;          /* faults of a host's own hardware */
	struct rdt_onsets unknown_peer; /* failures to reach a peer that is no known host */
	struct rdt_onsets remote;       /* all failures to reach a peer */
	int64_t latest_us;              /* when the last fault of any host began, or RDT_UNKNOWN */
	RDT_VEC(struct peer *) peers;   /* those with the most witnesses first */
};

/* A fault of the host's own RDMA hardware. A PCIe error at a disk or a GPU does not count. */
static bool is_own(const struct rdt_fleet_state *state, const struct rdt_finding *finding)
{
	return finding->incident && finding->incident->rdma &&
	       rdt_ruleset_among(state->rules, finding->rule, &state->knowledge->own_faults);
}

/* A host whose own adapter failed reaches nobody, and that says nothing about its peers. */
static bool is_remote(const struct rdt_fleet_state *state, const struct rdt_finding *finding)
{
	for (const struct rdt_finding *cause = finding->follows; cause; cause = cause->follows)
		if (is_own(state, cause))
			return false;
	return rdt_ruleset_among(state->rules, finding->rule, &state->knowledge->peer_faults);
}

static void add_peer_failure(struct search *search, struct rdt_map *peers,
                             const struct rdt_onset *onset)
{
	struct rdt_heap *heap = search->state->heap;
	const char *address = rdt_peer_of(search->state, onset->finding);
	struct rdt_fleet_host *owner = address ? rdt_peer_owner(search->state, address) : NULL;

	rdt_vec_push(heap, &search->remote, *onset);
	if (!owner)
		rdt_vec_push(heap, &search->unknown_peer, *onset);
	if (!address || owner == onset->host)
		return;
	struct rdt_str key = rdt_str_of(owner ? rdt_format(heap, " %s", owner->name) : address);
	struct peer *peer = RDT_MAP_ENTRY(peers, key, struct peer);

	if (!peer->address) {
		*peer = (struct peer){ .host = owner, .address = address };
		rdt_vec_push(heap, &search->peers, peer);
	}
	rdt_vec_push(heap, &peer->onsets, *onset);
}

/* The witnesses are the hosts in the largest burst of failures, and those that have no clock. */
static void find_witnesses(struct rdt_heap *heap, struct peer *peer)
{
	struct rdt_fleet_burst burst = rdt_onsets_burst(heap, &peer->onsets, RELATED_US);
	struct rdt_onsets related = { 0 };

	rdt_vec_each(onset, &peer->onsets)
		if (onset->wall_us == RDT_UNKNOWN ||
		    (onset->wall_us >= burst.first_us && onset->wall_us <= burst.last_us))
			rdt_vec_push(heap, &related, *onset);
	peer->witnesses = rdt_onsets_hosts(heap, &related);
	peer->first_us = burst.first_us;
}

static int compare_peers(const void *left, const void *right)
{
	const struct peer *a = *(struct peer *const *)left, *b = *(struct peer *const *)right;

	if (a->witnesses.count != b->witnesses.count)
		return a->witnesses.count > b->witnesses.count ? -1 : 1;
	return strcmp(a->address, b->address);
}

static void classify_onsets(struct search *search)
{
	struct rdt_fleet_state *state = search->state;
	struct rdt_map peers = { .heap = state->heap };

	rdt_vec_each(onset, &state->onsets) {
		search->latest_us = RDT_MAX(search->latest_us, onset->wall_us);
		if (is_own(state, onset->finding))
			rdt_vec_push(state->heap, &search->own, *onset);
		else if (is_remote(state, onset->finding))
			add_peer_failure(search, &peers, onset);
	}
	rdt_vec_each(peer, &search->peers)
		find_witnesses(state->heap, *peer);
	rdt_vec_sort(&search->peers, compare_peers);
}

static int64_t lead_of(const struct rdt_onset *own, int64_t theirs_us)
{
	return own->wall_us == RDT_UNKNOWN || theirs_us == RDT_UNKNOWN ? RDT_UNKNOWN
	                                                               : theirs_us - own->wall_us;
}

/* Whether a host's own fault began with the others' failures at `theirs_us`, or shortly before. */
static bool may_explain(const struct rdt_onset *own, int64_t theirs_us)
{
	int64_t lead_us = lead_of(own, theirs_us);

	return lead_us == RDT_UNKNOWN ||
	       (lead_us >= -RDT_FLEET_TOGETHER_US && lead_us <= RELATED_US);
}

static int64_t last_line_us(const struct rdt_finding *finding)
{
	int64_t last_us = finding->at.time_us;

	rdt_vec_each(line, &finding->evidence)
		last_us = RDT_MAX(last_us, (*line)->at.time_us);
	return last_us;
}

/*
 * For a fault that no clock ties to failures at `theirs_us`: whether it had long been over when the
 * last of the other hosts' faults began.
 */
static bool is_long_over(const struct search *search, const struct rdt_onset *own,
                         int64_t theirs_us)
{
	const struct rdt_finding *finding = own->finding;
	const struct rdt_scope *scope = finding->scope;
	int64_t last_us = last_line_us(finding);
	bool recovered = finding->incident->outcome == RDT_OUTCOME_RECOVERED;

	if (lead_of(own, theirs_us) != RDT_UNKNOWN || last_us == RDT_UNKNOWN ||
	    search->state->fleet->faulty.count < 2)
		return false;
	if (own->wall_us != RDT_UNKNOWN && search->latest_us != RDT_UNKNOWN &&
	    search->state->fleet->undated.count == 0)
		return search->latest_us - (last_us + scope->wall_offset_us) > RELATED_US &&
		       (recovered || scope->boot < own->host->boots);
	/* With no clock in common, its own log can still show that it is old. */
	return recovered && scope->logged_us != RDT_UNKNOWN && scope->logged_us - last_us > OLD_US;
}

/* The host's worst fault of its own that fits the time, which may be RDT_UNKNOWN. Or NULL. */
static const struct rdt_onset *own_fault(const struct search *search,
                                         const struct rdt_fleet_host *host, int64_t theirs_us)
{
	const struct rdt_onset *worst = NULL;

	rdt_vec_each(own, &search->own)
		if (own->host == host && may_explain(own, theirs_us) &&
		    !is_long_over(search, own, theirs_us) &&
		    (!worst || own->finding->severity > worst->finding->severity))
			worst = own;
	return worst;
}

/* A port that goes down is only info in its own log, unless others lose that host just then. */
static const struct rdt_onset *own_info(const struct rdt_fleet_state *state,
                                        const struct peer *peer)
{
	rdt_vec_each(info, &state->info_onsets)
		if (info->host == peer->host && peer->first_us != RDT_UNKNOWN &&
		    may_explain(info, peer->first_us) &&
		    rdt_ruleset_among(state->rules, info->finding->rule,
		                      &state->knowledge->own_faults))
			return info;
	return NULL;
}

static void suspect_peer(struct search *search, const struct peer *peer, bool alone)
{
	const struct rdt_onset *own = own_fault(search, peer->host, peer->first_us);

	own = own ? own : own_info(search->state, peer);
	struct rdt_fleet_suspect suspect = {
		.host = peer->host,
		.address = peer->address,
		.confidence = (own && own->finding->severity >= RDT_ERROR) ||
		                              ((own || alone) && peer->first_us != RDT_UNKNOWN)
		                      ? RDT_CONFIDENCE_MEDIUM
		                      : RDT_CONFIDENCE_LOW,
		.fault = own ? own->finding : NULL,
		.fault_us = own ? own->wall_us : RDT_UNKNOWN,
		.witnesses = peer->witnesses,
		.lead_us = own ? lead_of(own, peer->first_us) : RDT_UNKNOWN,
	};

	if (own && own->finding->severity >= RDT_ERROR && peer->witnesses.count > 1 &&
	    suspect.lead_us != RDT_UNKNOWN)
		suspect.confidence = RDT_CONFIDENCE_HIGH;
	rdt_vec_push(search->state->heap, &search->state->fleet->suspects, suspect);
}

/* Peers that have a fault of their own to match what the others say. */
static void suspect_confirmed_peers(struct search *search)
{
	rdt_vec_each(peer, &search->peers)
		if ((*peer)->host && own_fault(search, (*peer)->host, (*peer)->first_us))
			suspect_peer(search, *peer, false);
}

static bool is_suspect(const struct rdt_fleet *fleet, const struct rdt_fleet_host *host)
{
	rdt_vec_each(suspect, &fleet->suspects)
		if (host && suspect->host == host)
			return true;
	return false;
}

/* Peers that many fail to reach, if few peers account for most such failures. */
static void suspect_common_peers(struct search *search)
{
	struct rdt_fleet *fleet = search->state->fleet;
	size_t many = fleet->hosts.count > RDT_FLEET_MIN_HOSTS + 1 ? RDT_FLEET_MIN_HOSTS : 2;
	size_t leaders = 0, theirs = 0, all = 0;

	rdt_vec_each(peer, &search->peers) {
		size_t count = (*peer)->witnesses.count;

		all += count;
		if (count >= many && 2 * count >= search->peers.at[0]->witnesses.count) {
			leaders++;
			theirs += count;
		}
	}
	if (leaders > MAX_SUSPECTS || 2 * theirs <= all) {
		if (search->peers.count > MAX_SUSPECTS)
			fleet->no_suspect = RDT_NO_SUSPECT_MANY_PEERS;
		return;
	}
	for (size_t i = 0; i < leaders; i++)
		if (!is_suspect(fleet, search->peers.at[i]->host))
			suspect_peer(search, search->peers.at[i], leaders == 1);
}

/* A host that has a fault of its own, but that no other host's log names. */
static void suspect_host(struct search *search, struct rdt_fleet_host *host, int64_t theirs_us)
{
	struct rdt_fleet_state *state = search->state;
	const struct rdt_onset *own = own_fault(search, host, theirs_us);
	struct rdt_onsets next = { 0 };
	int64_t first_us = RDT_UNKNOWN;

	if (!own || own->finding->severity < RDT_ERROR)
		return;
	rdt_vec_each(onset, &search->unknown_peer) {
		if (onset->host == host || lead_of(own, onset->wall_us) == RDT_UNKNOWN ||
		    !may_explain(own, onset->wall_us))
			continue;
		rdt_vec_push(state->heap, &next, *onset);
		if (first_us == RDT_UNKNOWN || onset->wall_us < first_us)
			first_us = onset->wall_us;
	}
	/* Other hosts failed together, and nothing ties this one to their failures. */
	if (!next.count && theirs_us != RDT_UNKNOWN)
		return;
	struct rdt_fleet_suspect suspect = {
		.host = host,
		.confidence = next.count || state->fleet->faulty.count == 1 ? RDT_CONFIDENCE_MEDIUM
		                                                            : RDT_CONFIDENCE_LOW,
		.fault = own->finding,
		.witnesses = rdt_onsets_hosts(state->heap, &next),
		.lead_us = lead_of(own, first_us),
	};

	rdt_vec_push(state->heap, &state->fleet->suspects, suspect);
}

static void suspect_faulty_hosts(struct search *search)
{
	struct rdt_fleet_state *state = search->state;
	struct rdt_fleet *fleet = state->fleet;
	struct rdt_fleet_burst theirs = rdt_onsets_burst(state->heap, &search->remote, RELATED_US);
	/* A suspect must fit the time of the others' failures only if several hosts had them. */
	int64_t theirs_us = theirs.hosts.count > 1 ? theirs.first_us : RDT_UNKNOWN;
	struct rdt_onsets serious = { 0 };

	rdt_vec_each(own, &search->own)
		if (own->finding->severity >= RDT_ERROR && may_explain(own, theirs_us) &&
		    !is_long_over(search, own, theirs_us))
			rdt_vec_push(state->heap, &serious, *own);
	struct rdt_fleet_hosts hosts = rdt_onsets_hosts(state->heap, &serious);

	if (hosts.count > MAX_SUSPECTS ||
	    (hosts.count > 1 && 2 * hosts.count >= fleet->hosts.count - fleet->missing.count)) {
		fleet->no_suspect = RDT_NO_SUSPECT_MANY_FAULTY;
		return;
	}
	rdt_vec_each(host, &hosts)
		if (!is_suspect(fleet, *host) && fleet->suspects.count < MAX_SUSPECTS)
			suspect_host(search, *host, theirs_us);
}

static void suspect_differing_hosts(struct rdt_fleet_state *state)
{
	struct rdt_fleet *fleet = state->fleet;

	if (fleet->differing.count > MAX_SUSPECTS)
		return;
	rdt_vec_each(difference, &fleet->differences) {
		struct rdt_fleet_suspect suspect = {
			.host = difference->host,
			.confidence = difference->aspect <= RDT_ASPECT_RATE ? RDT_CONFIDENCE_MEDIUM
			                                                    : RDT_CONFIDENCE_LOW,
			.lead_us = RDT_UNKNOWN,
			.only_differs = true,
		};

		if (!difference->is_better && !is_suspect(fleet, suspect.host) &&
		    fleet->suspects.count < MAX_SUSPECTS)
			rdt_vec_push(state->heap, &fleet->suspects, suspect);
	}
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

void rdt_suspects_find(struct rdt_fleet_state *state)
{
	struct search search = { .state = state, .latest_us = RDT_UNKNOWN };
	struct rdt_fleet *fleet = state->fleet;

	classify_onsets(&search);
	suspect_confirmed_peers(&search);
	suspect_common_peers(&search);
	suspect_faulty_hosts(&search);
	if (fleet->suspects.count > MAX_SUSPECTS) {
		fleet->suspects.count = 0;
		fleet->no_suspect = RDT_NO_SUSPECT_MANY_IMPLICATED;
	}
	suspect_differing_hosts(state);
	rank(fleet);
	if (fleet->suspects.count || !fleet->faulty.count)
		fleet->no_suspect = RDT_NO_SUSPECT_MOOT;
	else if (!fleet->no_suspect)
		fleet->no_suspect = RDT_NO_SUSPECT_NOTHING_STANDS_OUT;
}
