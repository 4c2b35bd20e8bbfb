#include "output/report/connections.h"

#include "db/endpoint_flags.h"
#include "db/model.h"
#include "output/writer/page.h"

#define UNCONFIRMED_RULE "cm.disconnect-unconfirmed"

/* How far one end got: 0 is open, 1 closed, and 2 closed with a logged disconnect. */
#define ENDING(flags)                                                                              \
	RDT_END_IN(flags, RDT_END_IS_CLOSED) " * (1 + " RDT_END_HAS(flags, RDT_END_DISCONNECTED) ")"

/* One pass with no sort, since a log can hold hundreds of thousands of endpoints. */
#define CONNECTIONS_SQL                                                                            \
	"SELECT t.label, min(" ENDING("e.flags") ", ifnull(" ENDING(                               \
		"p.flags") ", 1))"                                                                 \
			   " FROM t_endpoints e CROSS JOIN t_transports t ON t.id = "              \
			   "e.transport_id"                                                        \
			   " LEFT JOIN t_endpoints p ON p.id = e.peer_id"                          \
			   " WHERE (NOT " RDT_END_HAS(                                             \
				   "e.flags",                                                      \
				   RDT_END_PASSIVE) " OR e.peer_id IS NULL)"                       \
						    " AND " RDT_END_HAS("e.flags",                 \
	                                                                RDT_END_WAS_ESTABLISHED)

/* Where both sides are in the log, each controller is there twice. */
#define CONTROLLERS_SQL                                                                            \
	"SELECT transport_label, state = 'removed', name IS NULL FROM t_controllers"               \
	" WHERE state NOT IN ('connecting', 'failed') AND (side = 'active'"                        \
	" OR transport NOT IN (SELECT transport FROM t_controllers WHERE side = 'active'))"

struct tally {
	const char *transport;
	uint64_t count, confirmed, closed;
	bool nameless; /* its transport has connections, and no controllers */
};

struct tallies {
	struct tally *at;
	size_t count, room;
};

static struct tally *tally_for(struct rdt_heap *heap, struct tallies *tallies, struct rdt_str name)
{
	rdt_vec_each(tally, tallies) {
		if (rdt_str_is(name, tally->transport))
			return tally;
	}
	rdt_vec_push(heap, tallies, (struct tally){ .transport = rdt_strdup(heap, name) });
	return &tallies->at[tallies->count - 1];
}

/* The query gives a transport and the ENDING that both ends reached, and may add `nameless`. */
static struct tallies count_rows(struct rdt_heap *heap, struct rdt_model *model, const char *sql)
{
	struct rdt_query *query = rdt_query_tables(heap, model, sql);
	struct tallies tallies = { 0 };

	while (rdt_query_next(query)) {
		struct tally *tally = tally_for(heap, &tallies, rdt_query_value(query, 0).text);
		int64_t ending = rdt_query_value(query, 1).number;

		tally->nameless = rdt_query_columns(query) > 2 && rdt_query_value(query, 2).number;
		tally->count++;
		tally->closed += ending >= 1;
		tally->confirmed += ending == 2;
	}
	rdt_query_close(query);
	return tallies;
}

static uint64_t count_unconfirmed(const struct rdt_result *result)
{
	uint64_t count = 0;

	rdt_vec_each(finding, &result->findings) {
		if (!strcmp((*finding)->rule, UNCONFIRMED_RULE))
			count += (*finding)->count;
	}
	return count;
}

static void add_tally(struct rdt_buf *text, const struct tally *tally, const char *noun,
                      const char *begun, const char *ended)
{
	struct rdt_heap *heap = text->heap;
	const char *what = rdt_format(heap, "%s %s", tally->transport, noun);

	rdt_buf_printf(text, "%s%s %s", text->len ? "; " : "",
	               rdt_page_count(heap, tally->count, what), begun);
	if (tally->closed == tally->count)
		rdt_buf_printf(text, " and %s", ended);
	else if (tally->closed)
		rdt_buf_printf(text, ", %s %s", rdt_page_count(heap, tally->closed, NULL), ended);
}

const char *rdt_connections_summary(struct rdt_heap *heap, const struct rdt_result *result)
{
	struct tallies connections = count_rows(heap, result->model, CONNECTIONS_SQL);
	uint64_t unconfirmed = count_unconfirmed(result);
	struct rdt_buf text = { .heap = heap };

	rdt_vec_each(tally, &connections) {
		add_tally(&text, tally, "connection", "established", "closed");
		if (tally->confirmed == tally->count)
			rdt_buf_puts(&text, " on both sides");
	}
	/* With debug lines off a log shows only controllers, and incidents say more about those. */
	if (!connections.count && !result->incidents.count) {
		struct tallies controllers = count_rows(heap, result->model, CONTROLLERS_SQL);

		rdt_vec_each(tally, &controllers) {
			if (tally->nameless)
				add_tally(&text, tally, "connection", "established", "closed");
			else
				add_tally(&text, tally, "controller", "connected", "removed");
		}
	}
	if (unconfirmed)
		rdt_buf_printf(&text, "%s%s not logged by the side that began %s (harmless)",
		               text.len ? "; " : "",
		               rdt_page_count(heap, unconfirmed, "disconnect"),
		               unconfirmed == 1 ? "it" : "them");
	return text.len ? rdt_buf_cstr(&text) : NULL;
}
