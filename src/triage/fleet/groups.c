/* Groups the findings by fingerprint, and finds those that began on many hosts together. */
#include "triage/fleet/state.h"

struct rdt_fleet_hosts rdt_onsets_hosts(struct rdt_heap *heap, const struct rdt_onsets *onsets)
{
	struct rdt_fleet_hosts hosts = { 0 };

	rdt_vec_each(onset, onsets)
		if (onset == onsets->at || onset->host != onset[-1].host)
			rdt_vec_push(heap, &hosts, onset->host);
	return hosts;
}

struct start {
	int64_t wall_us;
	struct rdt_fleet_host *host;
	size_t *in_window; /* counts its host's starts that are inside the sliding window */
};

static int compare_starts(const void *left, const void *right)
{
	const struct start *a = left, *b = right;

	return RDT_ORDER(a->wall_us, b->wall_us);
}

struct rdt_fleet_burst rdt_onsets_burst(struct rdt_heap *heap, const struct rdt_onsets *onsets,
                                        int64_t span_us)
{
	struct start *starts = rdt_alloc(heap, onsets->count * sizeof(*starts));
	size_t *counters = rdt_alloc(heap, onsets->count * sizeof(*counters));
	size_t count = 0, host = 0, hosts = 0, most = 0, from = 0, to = 0;
	struct rdt_fleet_burst burst = { .first_us = RDT_UNKNOWN, .last_us = RDT_UNKNOWN };

	rdt_vec_each(onset, onsets) {
		host += onset != onsets->at && onset->host != onset[-1].host;
		if (onset->wall_us != RDT_UNKNOWN)
			starts[count++] =
				(struct start){ onset->wall_us, onset->host, &counters[host] };
	}
	qsort(starts, count, sizeof(*starts), compare_starts);
	for (size_t first = 0, last = 0; last < count; last++) {
		hosts += !(*starts[last].in_window)++;
		for (; starts[first].wall_us < starts[last].wall_us - span_us; first++)
			hosts -= !--*starts[first].in_window;
		if (hosts > most) {
			most = hosts;
			from = first;
			to = last + 1;
		}
	}
	memset(counters, 0, onsets->count * sizeof(*counters));
	for (size_t i = from; i < to; i++) {
		if (!(*starts[i].in_window)++)
			rdt_vec_push(heap, &burst.hosts, starts[i].host);
		burst.first_us = starts[from].wall_us;
		burst.last_us = starts[i].wall_us;
	}
	rdt_vec_sort(&burst.hosts, rdt_fleet_compare_hosts);
	rdt_free(counters);
	rdt_free(starts);
	return burst;
}

/* A cause tells more than a consequence, and a large incident more than a small one. */
static bool is_better_example(const struct rdt_finding *a, const struct rdt_finding *b)
{
	if (!rdt_is_cause(a) || !rdt_is_cause(b))
		return rdt_is_cause(a);
	if (a->incident->severity != b->incident->severity)
		return a->incident->severity > b->incident->severity;
	return a->incident->findings.count > b->incident->findings.count;
}

static struct rdt_fleet_group group_of(struct rdt_heap *heap, const struct rdt_onsets *onsets)
{
	struct rdt_fleet_group group = { .example = onsets->at[0].finding,
		                         .hosts = rdt_onsets_hosts(heap, onsets) };
	struct rdt_fleet_burst burst = rdt_onsets_burst(heap, onsets, RDT_FLEET_TOGETHER_US);

	rdt_vec_each(onset, onsets) {
		group.count += onset->finding->count;
		group.severity = RDT_MAX(group.severity, onset->finding->severity);
		if (is_better_example(onset->finding, group.example))
			group.example = onset->finding;
		if (onset->wall_us != RDT_UNKNOWN &&
		    (!group.starts.count ||
		     group.starts.at[group.starts.count - 1].host != onset->host))
			rdt_vec_push(heap, &group.starts,
			             (struct rdt_fleet_start){ onset->host, onset->wall_us });
	}
	/* A common fault hits a few hosts in one minute by chance, so ask for a quarter of them. */
	if (burst.hosts.count >= RDT_FLEET_MIN_HOSTS && burst.hosts.count * 4 >= group.hosts.count)
		group.together = burst;
	return group;
}

static enum rdt_severity weight(const struct rdt_fleet_group *group)
{
	return rdt_is_cause(group->example) ? group->example->incident->severity : group->severity;
}

static int compare_groups(const void *left, const void *right)
{
	const struct rdt_fleet_group *a = left, *b = right;

	if (rdt_is_cause(a->example) != rdt_is_cause(b->example))
		return rdt_is_cause(a->example) ? -1 : 1;
	if (weight(a) != weight(b))
		return weight(a) > weight(b) ? -1 : 1;
	if (a->hosts.count != b->hosts.count)
		return a->hosts.count > b->hosts.count ? -1 : 1;
	return a->example->fingerprint < b->example->fingerprint ? -1 : 1;
}

void rdt_groups_make(struct rdt_fleet_state *state)
{
	struct rdt_heap *heap = state->heap;
	struct rdt_fleet *fleet = state->fleet;
	struct rdt_map by_fingerprint = { .heap = heap };
	RDT_VEC(struct rdt_onsets *) lists = { 0 };

	rdt_vec_each(onset, &state->onsets) {
		struct rdt_str key = RDT_BYTES(onset->finding->fingerprint);
		struct rdt_onsets *onsets = RDT_MAP_ENTRY(&by_fingerprint, key, struct rdt_onsets);

		if (!onsets->count)
			rdt_vec_push(heap, &lists, onsets);
		rdt_vec_push(heap, onsets, *onset);
	}
	rdt_vec_each(onsets, &lists) {
		struct rdt_fleet_group group = group_of(heap, *onsets);

		group.is_remote = rdt_ruleset_among(state->rules, group.example->rule,
		                                    &state->knowledge->peer_faults);
		rdt_vec_push(heap, &fleet->groups, group);
	}
	rdt_vec_sort(&fleet->groups, compare_groups);
}
