#include "output/inspect/show/outliers.h"

#include "db/read/results.h"

#include <inttypes.h>
#include <stdlib.h>

/* A time stands out at this multiple of the median of enough others, and this far above it. */
#define SLOW_FACTOR 4
#define MIN_SAMPLES 5
#define CONNECT_MARGIN_US 5000
#define CLOSE_MARGIN_US 100000

struct marker {
	struct rdt_show *show;
	const struct rdt_endpoint_rows *ends;
	const char **texts;
};

static void mark(const struct marker *marker, const struct rdt_endpoint_row *end, const char *what)
{
	const char **text = &marker->texts[end - marker->ends->at];

	*text = rdt_format(marker->show->heap, "%s%s%s end %s", *text ? *text : "",
	                   *text ? "; " : "", end->active ? "active" : "passive", what);
}

static void mark_failure(const struct marker *marker, const struct rdt_endpoint_row *end)
{
	const struct rdt_cm_event_row *event = end->failure;
	struct rdt_buf text = { .heap = marker->show->heap };

	rdt_buf_puts(&text, end->failed ? "failed to connect" : "failed");
	if (event && event->name)
		rdt_buf_printf(&text, ": %s", event->name);
	else if (event)
		rdt_buf_printf(&text, ": event %" PRId64, event->event);
	if (event && event->status && event->status != RDT_UNKNOWN)
		rdt_buf_printf(&text, ", status %" PRId64, event->status);
	mark(marker, end, rdt_buf_cstr(&text));
	rdt_buf_free(&text);
}

/* Ends are compared within a group. An admin queue does more work, so it is in another. */
struct sample {
	uint64_t group[3];
	int64_t us;
	const struct rdt_endpoint_row *end;
};

static int by_group(const void *left, const void *right)
{
	const struct sample *a = left, *b = right;
	int order = memcmp(a->group, b->group, sizeof(a->group));

	return order ? order : RDT_ORDER(a->us, b->us);
}

static void mark_slow(const struct marker *marker, bool to_close)
{
	struct rdt_heap *heap = marker->show->heap;
	struct sample *samples = rdt_alloc(heap, (marker->ends->count + 1) * sizeof(*samples));
	int64_t margin_us = to_close ? CLOSE_MARGIN_US : CONNECT_MARGIN_US;
	size_t count = 0;

	rdt_vec_each(end, marker->ends) {
		struct sample sample = { { (uintptr_t)rdt_show_boot(marker->show, end->boot_id),
			                   (uintptr_t)end->transport,
			                   end->active * 2U + (end->qid == 0) },
			                 to_close ? end->teardown_us : end->connect_us,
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
			    samples[i].us - median >= margin_us)
				mark(marker, samples[i].end,
				     rdt_format(heap,
				                "was slow to %s: %" PRId64 " times the median",
				                to_close ? "close" : "connect",
				                samples[i].us / median));
	}
	rdt_free(samples);
}

static struct rdt_str queue_key(struct rdt_show *show, int64_t boot_id, bool active,
                                struct rdt_str controller, int64_t qid)
{
	show->key.len = 0;
	rdt_buf_printf(&show->key, "%" PRId64 " %d %" PRId64 " %.*s",
	               rdt_show_boot(show, boot_id)->clock, active, qid, RDT_STR_ARG(controller));
	return rdt_buf_str(&show->key);
}

/* The side that starts a disconnect often logs none, so only what a finding backs is marked. */
static void mark_missed_disconnects(const struct marker *marker)
{
	struct rdt_show *show = marker->show;
	struct rdt_finding_rows findings = rdt_read_findings(show->heap, show->model);
	struct rdt_map reported = { .heap = show->heap };

	rdt_vec_each(row, &findings) {
		const struct rdt_fields *fields = row->finding.fields;

		if (!row->finding.withdrawn && rdt_names_match(&show->display->missed_disconnects,
		                                               rdt_str_of(row->finding.rule)))
			rdt_map_put(
				&reported,
				queue_key(show, row->scope_id,
			                  rdt_str_is(rdt_fields_get(fields, "side").text, "active"),
			                  rdt_fields_get(fields, "ctrl").text,
			                  rdt_value_int(rdt_fields_get(fields, "qid"))),
				show);
	}
	rdt_vec_each(end, marker->ends) {
		const struct rdt_endpoint_row *peer = end->peer;

		if (!reported.count || !end->established || end->disconnected || !peer ||
		    !(peer->closing || peer->closed))
			continue;
		struct rdt_str name = rdt_str_of((end->active ? end : peer)->controller);

		if (rdt_map_get(&reported,
		                queue_key(show, end->boot_id, end->active, name, end->qid)) ||
		    rdt_map_get(&reported,
		                queue_key(show, end->boot_id, end->active, name, RDT_UNKNOWN)))
			mark(marker, end, "logged no disconnect");
	}
}

const char **rdt_show_outliers(struct rdt_show *show, const struct rdt_endpoint_rows *ends)
{
	struct marker marker = { show, ends,
		                 rdt_alloc(show->heap, (ends->count + 1) * sizeof(*marker.texts)) };

	rdt_vec_each(end, ends)
		if (end->failed || end->failure)
			mark_failure(&marker, end);
	mark_slow(&marker, false);
	mark_slow(&marker, true);
	mark_missed_disconnects(&marker);
	return marker.texts;
}
