/* Groups the findings by fingerprint, and finds those that began on many hosts together. */
#include "triage/fleet/fleet_state.h"
#include "util/hostlist.h"

#include <stdlib.h>

static int compare_hosts(const void *a, const void *b)
{
	return rdt_hostlist_compare((*(struct rdt_fleet_host *const *)a)->name,
	                            (*(struct rdt_fleet_host *const *)b)->name);
}

void rdt_hosts_sort(struct rdt_fleet_hosts *hosts)
{
	if (hosts->count)
		qsort((void *)hosts->at, hosts->count, sizeof(void *), compare_hosts);
}

struct rdt_fleet_hosts rdt_signs_hosts(struct rdt_heap *heap, const struct rdt_signs *signs)
{
	struct rdt_fleet_hosts hosts = { 0 };

	rdt_vec_each(sign, signs)
		if (sign == signs->at || sign->host != sign[-1].host)
			rdt_vec_push(heap, &hosts, sign->host);
	return hosts;
}

struct onset {
	int64_t wall_us;
	struct rdt_fleet_host *host;
	size_t *in_window; /* how many of its host's are */
};

static int compare_onsets(const void *left, const void *right)
{
	const struct onset *a = left, *b = right;

	return (a->wall_us > b->wall_us) - (a->wall_us < b->wall_us);
}

struct rdt_fleet_burst rdt_signs_burst(struct rdt_heap *heap, const struct rdt_signs *signs,
                                       int64_t span_us)
{
	struct onset *onsets = rdt_alloc(heap, signs->count * sizeof(*onsets));
	size_t *counters = rdt_alloc(heap, signs->count * sizeof(*counters));
	size_t count = 0, host = 0, hosts = 0, most = 0, from = 0, to = 0;
	struct rdt_fleet_burst burst = { .first_us = RDT_UNKNOWN, .last_us = RDT_UNKNOWN };

	rdt_vec_each(sign, signs) {
		host += sign != signs->at && sign->host != sign[-1].host;
		if (sign->wall_us != RDT_UNKNOWN)
			onsets[count++] =
				(struct onset){ sign->wall_us, sign->host, &counters[host] };
	}
	qsort(onsets, count, sizeof(*onsets), compare_onsets);
	for (size_t first = 0, last = 0; last < count; last++) {
		hosts += !(*onsets[last].in_window)++;
		for (; onsets[first].wall_us < onsets[last].wall_us - span_us; first++)
			hosts -= !--*onsets[first].in_window;
		if (hosts > most) {
			most = hosts;
			from = first;
			to = last + 1;
		}
	}
	memset(counters, 0, signs->count * sizeof(*counters));
	for (size_t i = from; i < to; i++) {
		if (!(*onsets[i].in_window)++)
			rdt_vec_push(heap, &burst.hosts, onsets[i].host);
		burst.first_us = onsets[from].wall_us;
		burst.last_us = onsets[i].wall_us;
	}
	rdt_hosts_sort(&burst.hosts);
	rdt_free(counters);
	rdt_free(onsets);
	return burst;
}

/* A cause tells more than a consequence, and a large incident more than a small one. */
static bool tells_more(const struct rdt_finding *a, const struct rdt_finding *b)
{
	if (!rdt_is_cause(a) || !rdt_is_cause(b))
		return rdt_is_cause(a);
	if (a->incident->severity != b->incident->severity)
		return a->incident->severity > b->incident->severity;
	return a->incident->findings.count > b->incident->findings.count;
}

static struct rdt_fleet_group group_of(struct rdt_heap *heap, const struct rdt_signs *signs)
{
	struct rdt_fleet_group group = { .example = signs->at[0].finding,
		                         .hosts = rdt_signs_hosts(heap, signs) };
	struct rdt_fleet_burst burst = rdt_signs_burst(heap, signs, RDT_FLEET_TOGETHER_US);

	rdt_vec_each(sign, signs) {
		group.count += sign->finding->count;
		if (sign->finding->severity > group.severity)
			group.severity = sign->finding->severity;
		if (tells_more(sign->finding, group.example))
			group.example = sign->finding;
	}
	/* Of a fault that is always somewhere, a few fall in one minute by chance. */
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

void rdt_groups_make(struct rdt_fleet_state *survey)
{
	struct rdt_heap *heap = survey->heap;
	struct rdt_fleet *fleet = survey->fleet;
	struct rdt_map by_fingerprint = { .heap = heap };
	RDT_VEC(struct rdt_signs *) lists = { 0 };

	rdt_vec_each(sign, &survey->signs) {
		struct rdt_str key = { (const char *)&sign->finding->fingerprint,
			               sizeof(uint64_t) };
		struct rdt_signs *signs = rdt_map_get(&by_fingerprint, key);

		if (!signs) {
			signs = RDT_NEW(heap, struct rdt_signs);
			rdt_map_put(&by_fingerprint, key, signs);
			rdt_vec_push(heap, &lists, signs);
		}
		rdt_vec_push(heap, signs, *sign);
	}
	rdt_vec_each(signs, &lists) {
		struct rdt_fleet_group group = group_of(heap, *signs);

		group.is_remote = rdt_ruleset_among(survey->rules, group.example->rule,
		                                    &survey->knowledge->peer_faults);
		rdt_vec_push(heap, &fleet->groups, group);
	}
	if (fleet->groups.count)
		qsort(fleet->groups.at, fleet->groups.count, sizeof(*fleet->groups.at),
		      compare_groups);
}
