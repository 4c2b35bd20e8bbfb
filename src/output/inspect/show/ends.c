#include "output/inspect/show/ends.h"

#include "db/read/results.h"

#include <inttypes.h>
#include <stdlib.h>

/* A time stands out at this multiple of the median of enough others, and this far above it. */
#define SLOW_FACTOR 4
#define MIN_SAMPLES 5
static const int64_t slow_margin_us[RDT_SHOW_TIMINGS] = { 5000, 100000 };

struct rdt_show_ends rdt_show_read_ends(struct rdt_show *show)
{
	struct rdt_endpoint_rows rows = rdt_read_endpoints(show->heap, show->model, SIZE_MAX);
	const struct rdt_cm_event_row *event = rdt_read_cm_failures(show->heap, show->model);
	struct rdt_show_ends ends = { rdt_alloc(show->heap, (rows.count + 1) * sizeof(*ends.at)),
		                      0 };

	rdt_vec_each(row, &rows)
		ends.at[ends.count++] =
			(struct rdt_show_end){ row, rdt_show_place(show, row->at, row->boot_id),
			                       .peer = row->peer ? &ends.at[row->peer - rows.at]
			                                         : NULL };
	while (rdt_cursor_next(event)) {
		const struct rdt_endpoint_row *row =
			rdt_find_endpoint_row(&rows, event->endpoint_id);

		if (row)
			ends.at[row - rows.at].failure = memcpy(
				rdt_alloc(show->heap, sizeof(*event)), event, sizeof(*event));
	}
	return ends;
}

/* Ends are compared within a group. An admin queue does more work, so it is in another. */
struct sample {
	uint64_t group[3];
	int64_t us;
	struct rdt_show_end *end;
};

static int by_group(const void *left, const void *right)
{
	const struct sample *a = left, *b = right;
	int order = memcmp(a->group, b->group, sizeof(a->group));

	return order ? order : RDT_ORDER(a->us, b->us);
}

static void mark_slow(struct rdt_show *show, struct rdt_show_ends *ends,
                      enum rdt_show_timing timing)
{
	struct sample *samples = rdt_alloc(show->heap, (ends->count + 1) * sizeof(*samples));
	size_t count = 0;

	rdt_vec_each(end, ends) {
		struct sample sample = { { (uintptr_t)end->at.boot, (uintptr_t)end->row->transport,
			                   end->row->active * 2U + (end->row->qid == 0) },
			                 rdt_show_took_us(end, timing),
			                 end };

		if (sample.us >= 0)
			samples[count++] = sample;
	}
	qsort(samples, count, sizeof(*samples), by_group);
	for (size_t first = 0, past = 0; first < count; first = past) {
		while (past < count &&
		       !memcmp(samples[first].group, samples[past].group, sizeof(samples->group)))
			past++;
		int64_t median = samples[first + (past - first - 1) / 2].us;

		/* A median of 0 comes from a clock too coarse to judge by. */
		for (size_t i = first; past - first >= MIN_SAMPLES && median && i < past; i++)
			if (samples[i].us / SLOW_FACTOR >= median &&
			    samples[i].us - median >= slow_margin_us[timing])
				samples[i].end->usual_us[timing] = median;
	}
	rdt_free(samples);
}

static struct rdt_str queue_key(struct rdt_show *show, const struct rdt_show_boot *boot,
                                bool active, struct rdt_str controller, int64_t qid)
{
	show->key.len = 0;
	rdt_buf_printf(&show->key, "%" PRId64 " %d %" PRId64 " %.*s", boot->clock, active, qid,
	               RDT_STR_ARG(controller));
	return rdt_buf_str(&show->key);
}

/* The side that starts a disconnect often logs none, so only what a finding backs is marked. */
static void mark_missed_disconnects(struct rdt_show *show, struct rdt_show_ends *ends)
{
	struct rdt_finding_rows findings = rdt_read_findings(show->heap, show->model);
	struct rdt_map reported = { .heap = show->heap };

	rdt_vec_each(row, &findings) {
		const struct rdt_fields *fields = row->finding.fields;

		if (!row->finding.withdrawn && rdt_names_match(&show->display->missed_disconnects,
		                                               rdt_str_of(row->finding.rule)))
			rdt_map_put(
				&reported,
				queue_key(show, rdt_show_boot(show, row->scope_id),
			                  rdt_str_is(rdt_fields_get(fields, "side").text, "active"),
			                  rdt_fields_get(fields, "ctrl").text,
			                  rdt_value_int(rdt_fields_get(fields, "qid"))),
				show);
	}
	rdt_vec_each(end, ends) {
		const struct rdt_endpoint_row *row = end->row, *peer = row->peer;

		if (!reported.count || !row->established || row->disconnected || !peer ||
		    !(peer->closing || peer->closed))
			continue;
		struct rdt_str name = rdt_str_of((row->active ? row : peer)->controller);

		end->missed_disconnect =
			rdt_map_get(&reported,
		                    queue_key(show, end->at.boot, row->active, name, row->qid)) ||
			rdt_map_get(&reported,
		                    queue_key(show, end->at.boot, row->active, name, RDT_UNKNOWN));
	}
}

void rdt_show_mark_ends(struct rdt_show *show, struct rdt_show_ends *ends)
{
	mark_slow(show, ends, RDT_SHOW_CONNECT);
	mark_slow(show, ends, RDT_SHOW_TEARDOWN);
	mark_missed_disconnects(show, ends);
}
