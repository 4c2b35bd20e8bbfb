/* A trace shows again what its kernel log shows. Where both raise one fault, the log's stands. */
#include "triage/tracked.h"
#include "util/map.h"

#include <inttypes.h>

/* How far the two clocks may be apart when no common connection has aligned them. */
#define SLACK_US INT64_C(5000000)

static struct rdt_str key_of(struct rdt_buf *key, const struct rdt_finding *finding)
{
	const struct rdt_scope *scope = finding->scope;

	key->len = 0;
	rdt_buf_printf(key, "%" PRIx64 " %" PRIu32 " %s", finding->fingerprint, scope->boot,
	               scope->host ? scope->host : "");
	return rdt_buf_str(key);
}

static bool covers(const struct rdt_tracked *logged, int64_t traced_us, int64_t offset_us)
{
	int64_t first_us = logged->spans.at[0].first.time_us;
	int64_t last_us = rdt_last_span(logged)->last.time_us;

	if (traced_us == RDT_UNKNOWN || first_us == RDT_UNKNOWN || last_us == RDT_UNKNOWN)
		return true;
	return traced_us + offset_us >= first_us - SLACK_US &&
	       traced_us + offset_us <= last_us + SLACK_US;
}

/* `logged` are the log's findings with the same fingerprint. */
static bool repeats_log(const struct rdt_tracked *traced, const struct rdt_tracked_list *logged)
{
	int64_t offset_us = traced->finding.scope->to_log_us;
	bool first = false;
	bool last = false;

	rdt_vec_each(each, logged) {
		first |= covers(*each, traced->spans.at[0].first.time_us, offset_us);
		last |= covers(*each, rdt_last_span(traced)->last.time_us, offset_us);
	}
	return first && last;
}

void rdt_drop_trace_repeats(struct rdt_triage *triage, struct rdt_tracked_list *open)
{
	struct rdt_heap *heap = triage->settled;
	struct rdt_map logged = { .heap = heap };
	size_t kept = 0;

	rdt_vec_each(each, open) {
		if ((*each)->finding.scope->trace)
			continue;
		struct rdt_str key = key_of(&triage->key, &(*each)->finding);
		struct rdt_tracked_list *alike =
			RDT_MAP_ENTRY(&logged, key, struct rdt_tracked_list);

		rdt_vec_push(heap, alike, *each);
	}
	rdt_vec_each(each, open) {
		struct rdt_finding *finding = &(*each)->finding;
		const struct rdt_tracked_list *alike =
			finding->scope->trace ? rdt_map_get(&logged, key_of(&triage->key, finding))
					      : NULL;

		if (alike && repeats_log(*each, alike))
			finding->withdrawn = true;
		else
			open->at[kept++] = *each;
	}
	open->count = kept;
}
