/* Finds the counters among the registers that moved from GOOD to BAD. */
#include "output/inspect/diff/diff.h"

static bool has_several_hosts(const struct rdt_counter_histories *histories)
{
	rdt_vec_each(history, histories)
		if (!rdt_same_text(history->at.host, histories->at[0].at.host))
			return true;
	return false;
}

static struct rdt_str key_of(struct rdt_heap *heap, const struct rdt_counter_history *history,
                             bool by_host)
{
	return rdt_str_of(rdt_format(heap, "%s\n%s\n%s",
	                             by_host && history->at.host ? history->at.host : "",
	                             history->map, history->name));
}

/* Each counter's last boot. */
static struct rdt_map latest_of(struct rdt_heap *heap,
                                const struct rdt_counter_histories *histories, bool by_host)
{
	struct rdt_map latest = { .heap = heap };

	rdt_vec_each(history, histories)
		rdt_map_put(&latest, key_of(heap, history, by_host), history);
	return latest;
}

static struct rdt_counter_history compare(const struct rdt_counter_history *good,
                                          struct rdt_counter_history bad)
{
	bool cleared = bad.counter->counting.clear_on_read;

	bad.first = cleared ? (int64_t)good->total : good->last;
	bad.last = cleared ? (int64_t)bad.total : bad.last;
	struct rdt_counter_step step = rdt_counter_step(bad.counter, bad.first, bad.last);

	bad.rise = step.rise;
	bad.wrapped = step.wrapped;
	bad.fell = step.fell;
	return bad;
}

bool rdt_diff_is_risen_error(const struct rdt_counter_history *moved)
{
	const struct rdt_counting *counting = &moved->counter->counting;

	return counting->of != RDT_COUNTS_TRAFFIC && moved->rise &&
	       (!counting->clear_on_read || (uint64_t)moved->last > (uint64_t)moved->first);
}

void rdt_diff_register_counters(struct rdt_diff *diff)
{
	struct rdt_heap *heap = diff->heap;
	const struct rdt_register_maps *maps = rdt_ruleset_register_maps(diff->rules);
	struct rdt_counter_histories good =
		rdt_counters_read(heap, diff->runs[RDT_GOOD].model, maps);
	struct rdt_counter_histories bad = rdt_counters_read(heap, diff->runs[RDT_BAD].model, maps);
	bool by_host = has_several_hosts(&good) || has_several_hosts(&bad);
	struct rdt_map before = latest_of(heap, &good, by_host),
		       after = latest_of(heap, &bad, by_host);

	rdt_vec_each(history, &bad) {
		struct rdt_str key = key_of(heap, history, by_host);
		const struct rdt_counter_history *old = rdt_map_get(&before, key);

		if (rdt_map_get(&after, key) != history)
			continue;
		if (!by_host)
			history->at.host = NULL;
		if (old)
			rdt_vec_push(heap, &diff->moved, compare(old, *history));
		else if (history->counter->counting.of != RDT_COUNTS_TRAFFIC && history->last)
			rdt_diff_note(diff, "Only BAD shows %s of %s, which is above zero.",
			              history->name, history->map);
	}
	rdt_counters_keep_moved(&diff->moved);
	rdt_vec_each(moved, &diff->moved)
		diff->risen_register_errors += rdt_diff_is_risen_error(moved);
}
