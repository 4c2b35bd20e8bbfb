/* Reported stacks in the order of the log, and the frames of the chosen one. */
#include "output/screen/views.h"

#include <inttypes.h>

enum {
	ID,
	SOURCE,
	LINE,
	TIME,
	HOST,
	KIND,
	TASK,
	ABOUT
};

static bool list(struct rdt_screen *screen, struct screen_rows *rows)
{
	struct rdt_query *query = screen_query(
		screen, rows->heap,
		"SELECT id, source_id, line, time_us, host, kind, comm || coalesce(':' || pid, ''),"
		" coalesce(wait_site, (SELECT function FROM frames WHERE stack_id = s.id AND "
		"reliable"
		" ORDER BY depth LIMIT 1), '') || coalesce(' (' || wait || ')', '') ||"
		" coalesce(', ' || seconds || ' s', '')"
		" FROM (SELECT * FROM stacks ORDER BY id DESC LIMIT %d) s ORDER BY id",
		SCREEN_MAX_LISTED);

	while (rdt_query_next(query)) {
		struct screen_row *row = screen_row_new(rows);

		row->key = (uint64_t)screen_int_at(query, ID);
		row->place = screen_place_at(query, SOURCE);
		screen_add_origin(screen, row, screen_int_at(query, TIME),
		                  screen_text_at(rows->heap, query, HOST));
		size_t start = row->width;

		screen_add(row, RDT_SPAN_WARNING, rdt_query_value(query, KIND).text);
		screen_tab(row, start + 11);
		screen_add(row, RDT_SPAN_STRONG, rdt_query_value(query, TASK).text);
		screen_tab(row, start + 33);
		screen_add(row, RDT_SPAN_PLAIN, rdt_query_value(query, ABOUT).text);
	}
	rdt_query_close(query);
	return rows->count == SCREEN_MAX_LISTED;
}

static void detail(struct rdt_screen *screen, const struct screen_row *chosen,
                   struct screen_rows *rows)
{
	struct rdt_query *query = screen_query(
		screen, rows->heap,
		"SELECT depth, function, module, reliable, function = wait_site FROM frames"
		" JOIN stacks ON id = stack_id WHERE stack_id = %" PRIu64
		" ORDER BY depth LIMIT %d",
		chosen->key, SCREEN_MAX_LISTED);
	struct screen_row *row = screen_row_new(rows);

	row->place = chosen->place;
	screen_addf(row, RDT_SPAN_ACCENT, "Stack at line %" PRIu64 ", innermost frame first",
	            chosen->place.line);
	while (rdt_query_next(query)) {
		bool reliable = screen_int_at(query, 3) == 1, site = screen_int_at(query, 4) == 1;
		struct rdt_str module = rdt_query_value(query, 2).text;

		row = screen_row_new(rows);
		row->place = chosen->place;
		screen_addf(row, RDT_SPAN_FAINT, "%4" PRId64 " %c ", screen_int_at(query, 0),
		            reliable ? ' ' : '?');
		screen_add(row,
		           !reliable ? RDT_SPAN_FAINT
		           : site    ? RDT_SPAN_STRONG
		                     : RDT_SPAN_PLAIN,
		           rdt_query_value(query, 1).text);
		if (module.len)
			screen_addf(row, RDT_SPAN_ACCENT, " [%.*s]", RDT_STR_ARG(module));
		if (reliable && site)
			screen_addf(row, RDT_SPAN_WARNING, "  <- waits here");
	}
	rdt_query_close(query);
}

const struct screen_view screen_stacks_view = {
	.name = "Stacks",
	.empty = "No stacks in the log.",
	.opens = "frames",
	.changes = RDT_LIVE_MODEL,
	.list = list,
	.detail = detail,
};
