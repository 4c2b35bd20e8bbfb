/* What became of the connections in a log, in a few words. */
#include "db/read/connections.h"
#include "output/report/seen.h"
#include "rules/knowledge/display.h"

struct tally {
	const char *transport;
	uint64_t count, confirmed, closed;
	bool of_controllers;
};

struct tallies {
	struct tally *at;
	size_t count, room;
};

static struct tallies count_rows(struct rdt_heap *heap, const struct rdt_ending_row *row)
{
	struct rdt_map transports = { .heap = heap };
	struct tallies tallies = { 0 };

	while (rdt_cursor_next(row)) {
		size_t i = rdt_map_number(&transports, RDT_BYTES(row->transport_label));

		if (i >= tallies.count)
			rdt_vec_push(heap, &tallies,
			             (struct tally){ .transport = row->transport_label });
		tallies.at[i].of_controllers = row->is_controller;
		tallies.at[i].count++;
		tallies.at[i].closed += row->ending >= 1;
		tallies.at[i].confirmed += row->ending == 2;
	}
	return tallies;
}

static uint64_t count_unconfirmed(const struct rdt_result *result)
{
	const struct rdt_names *rules =
		&rdt_ruleset_display(result->rules)->unconfirmed_disconnects;
	uint64_t count = 0;

	rdt_vec_each(finding, &result->findings)
		if (rdt_names_match(rules, rdt_str_of((*finding)->rule)))
			count += (*finding)->count;
	return count;
}

static void add_tally(struct rdt_buf *text, const struct tally *tally)
{
	struct rdt_heap *heap = text->heap;
	const char *noun = tally->of_controllers ? "controller" : "connection";
	const char *begun = tally->of_controllers ? "connected" : "established";
	const char *ended = tally->of_controllers ? "removed" : "closed";
	const char *what = rdt_format(heap, "%s %s", tally->transport, noun);

	rdt_add_part(text, "; ", "%s %s", rdt_count_text(heap, tally->count, what), begun);
	if (tally->closed == tally->count)
		rdt_buf_printf(text, " and %s", ended);
	else if (tally->closed)
		rdt_buf_printf(text, ", %s %s", rdt_count_text(heap, tally->closed, NULL), ended);
	if (tally->confirmed == tally->count)
		rdt_buf_puts(text, " on both sides");
}

const char *rdt_connections_summary(struct rdt_heap *heap, const struct rdt_result *result)
{
	struct tallies tallies =
		count_rows(heap, rdt_read_connection_endings(heap, result->counted_model));
	uint64_t unconfirmed = count_unconfirmed(result);
	struct rdt_buf text = { .heap = heap };

	/* With debug lines off a log shows only controllers, and incidents say more about those. */
	if (!tallies.count && !result->incidents.count)
		tallies =
			count_rows(heap, rdt_read_controller_endings(heap, result->counted_model));
	rdt_vec_each(tally, &tallies)
		add_tally(&text, tally);
	if (unconfirmed)
		rdt_add_part(&text, "; ", "%s not logged by the side that began %s (harmless)",
		             rdt_count_text(heap, unconfirmed, "disconnect"),
		             unconfirmed == 1 ? "it" : "them");
	return text.len ? rdt_buf_cstr(&text) : NULL;
}
