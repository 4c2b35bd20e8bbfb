#include "output/inspect/show/ends.h"

#include <inttypes.h>
#include <stdlib.h>

/* A time stands out at this multiple of the median of enough others, and this far above it. */
#define SLOW_FACTOR 4
#define MIN_SAMPLES 5
static const int64_t slow_margin_us[RDT_SHOW_TIMINGS] = { 5000, 100000 };

static int by_id(const void *id, const void *element)
{
	int64_t a = *(const int64_t *)id, b = ((const struct rdt_show_end *)element)->id;

	return (a > b) - (a < b);
}

static struct rdt_show_end *find_end(const struct rdt_show_ends *ends, int64_t id)
{
	return ends->count ? bsearch(&id, ends->at, ends->count, sizeof(*ends->at), by_id) : NULL;
}

static struct rdt_show_end read_end(struct rdt_show *show, struct rdt_query *query)
{
	struct rdt_show_end end = { .at = rdt_show_place(show, query),
		                    .failure_line = RDT_UNKNOWN,
		                    .failure_us = RDT_UNKNOWN };
	size_t column = RDT_SHOW_PLACE_COLUMNS;

	end.id = rdt_show_int(query, column++);
	end.peer_id = rdt_show_int(query, column++);
	end.qid = rdt_show_int(query, column++);
	end.transport = rdt_show_word(show, query, column++);
	end.label = rdt_show_word(show, query, column++);
	end.controller = rdt_show_word(show, query, column++);
	end.cm_id = rdt_show_word(show, query, column++);
	end.state = rdt_show_word(show, query, column++);
	end.local = rdt_show_word(show, query, column++);
	end.remote = rdt_show_word(show, query, column++);
	end.active = rdt_show_int(query, column++) == 1;
	end.failed = rdt_show_int(query, column++) == 1;
	end.established = rdt_show_int(query, column++) == 1;
	end.disconnected = rdt_show_int(query, column++) == 1;
	end.established_line = rdt_show_int(query, column++);
	end.established_us = rdt_show_int(query, column++);
	end.closed_line = rdt_show_int(query, column++);
	end.closed_us = rdt_show_int(query, column++);
	end.took_us[RDT_SHOW_CONNECT] = rdt_show_int(query, column++);
	end.took_us[RDT_SHOW_TEARDOWN] = rdt_show_int(query, column);
	return end;
}

static void read_failures(struct rdt_show *show, const struct rdt_show_ends *ends)
{
	struct rdt_query *query = rdt_show_query(
		show, "SELECT endpoint_id, coalesce(name, 'event ' || event), status, line, time_us"
		      " FROM cm_events WHERE event IN (1, 3, 6, 7, 8, 11) ORDER BY line");

	while (rdt_query_next(query)) {
		struct rdt_show_end *end = find_end(ends, rdt_show_int(query, 0));

		if (!end)
			continue;
		end->failure = rdt_show_word(show, query, 1);
		end->failure_status = rdt_show_int(query, 2);
		end->failure_line = rdt_show_int(query, 3);
		end->failure_us = rdt_show_int(query, 4);
	}
}

struct rdt_show_ends rdt_show_read_ends(struct rdt_show *show)
{
	struct rdt_query *query = rdt_show_query(
		show,
		"SELECT " RDT_SHOW_PLACE ", id, peer_id, qid, transport,"
		" coalesce(transport_label, 'RDMA'), controller, cm_id, coalesce(state, ''),"
		" local_address, remote_address, side = 'active', state = 'failed', established,"
		" disconnected, established_line, established_us, closed_line, closed_us, "
		"connect_us, teardown_us"
		" FROM endpoints ORDER BY id");
	struct rdt_show_ends ends = { 0 };

	while (rdt_query_next(query))
		rdt_vec_push(show->heap, &ends, read_end(show, query));
	rdt_vec_each(end, &ends)
		end->peer = find_end(&ends, end->peer_id);
	read_failures(show, &ends);
	return ends;
}

/* Ends are alike if `like` is. An admin queue does more work than the others. */
struct sample {
	uint64_t like[3];
	int64_t us;
	struct rdt_show_end *end;
};

static int by_likeness(const void *left, const void *right)
{
	const struct sample *a = left, *b = right;
	int order = memcmp(a->like, b->like, sizeof(a->like));

	return order ? order : (a->us > b->us) - (a->us < b->us);
}

static void mark_slow(struct rdt_show *show, struct rdt_show_ends *ends,
                      enum rdt_show_timing timing)
{
	struct sample *samples = rdt_alloc(show->heap, (ends->count + 1) * sizeof(*samples));
	size_t count = 0;

	rdt_vec_each(end, ends)
		if (end->took_us[timing] >= 0)
			samples[count++] = (struct sample){ { (uintptr_t)end->at.boot,
				                              (uintptr_t)end->transport,
				                              end->active * 2U + (end->qid == 0) },
				                            end->took_us[timing],
				                            end };
	qsort(samples, count, sizeof(*samples), by_likeness);
	for (size_t first = 0, past = 0; first < count; first = past) {
		while (past < count &&
		       !memcmp(samples[first].like, samples[past].like, sizeof(samples->like)))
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

static struct rdt_str debt_key(struct rdt_show *show, const struct rdt_show_boot *boot, bool active,
                               const char *controller, int64_t qid)
{
	show->key.len = 0;
	rdt_buf_printf(&show->key, "%" PRId64 " %d %" PRId64 " %s", boot->clock, active, qid,
	               controller ? controller : "");
	return rdt_buf_str(&show->key);
}

/* The side that starts a disconnect often logs none, so only what a finding backs is marked. */
static void mark_missed_disconnects(struct rdt_show *show, struct rdt_show_ends *ends)
{
	struct rdt_query *query = rdt_show_query(
		show, "SELECT " RDT_SHOW_PLACE ", json_extract(fields, '$.side') = 'active',"
		      " json_extract(fields, '$.ctrl'), json_extract(fields, '$.qid')"
		      " FROM findings WHERE rule = 'cm.unpaired-disconnect' AND state = 'open'");
	struct rdt_map debts = { .heap = show->heap };

	while (rdt_query_next(query)) {
		const struct rdt_show_boot *boot = rdt_show_place(show, query).boot;
		size_t column = RDT_SHOW_PLACE_COLUMNS;

		rdt_map_put(&debts,
		            debt_key(show, boot, rdt_show_int(query, column) == 1,
		                     rdt_show_word(show, query, column + 1),
		                     rdt_show_int(query, column + 2)),
		            show);
	}
	rdt_vec_each(end, ends) {
		if (!debts.count || !end->established || end->disconnected || !end->peer ||
		    !rdt_str_starts(rdt_str_of(end->peer->state), "clos"))
			continue;
		const char *controller = (end->active ? end : end->peer)->controller;

		end->missed_disconnect =
			rdt_map_get(&debts, debt_key(show, end->at.boot, end->active, controller,
		                                     end->qid)) ||
			rdt_map_get(&debts, debt_key(show, end->at.boot, end->active, controller,
		                                     RDT_UNKNOWN));
	}
}

void rdt_show_mark_ends(struct rdt_show *show, struct rdt_show_ends *ends)
{
	mark_slow(show, ends, RDT_SHOW_CONNECT);
	mark_slow(show, ends, RDT_SHOW_TEARDOWN);
	mark_missed_disconnects(show, ends);
}
