/* Reported stacks in the order of the log, and the frames of the chosen one. */
#include "cli/tui/views.h"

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

static bool list(struct tui_screen *screen, struct tui_rows *rows)
{
	struct rdt_query *query = tui_query(
		screen, rows->heap,
		"SELECT id, source_id, line, time_us, host, kind, comm || coalesce(':' || pid, ''),"
		" coalesce(wait_site, (SELECT function FROM frames WHERE stack_id = s.id AND "
		"reliable"
		" ORDER BY depth LIMIT 1), '') || coalesce(' (' || wait || ')', '') ||"
		" coalesce(', ' || seconds || ' s', '')"
		" FROM (SELECT * FROM stacks ORDER BY id DESC LIMIT %d) s ORDER BY id",
		TUI_MAX_LISTED);

	while (rdt_query_next(query)) {
		struct tui_row *row = tui_row_new(rows);

		row->key = (uint64_t)tui_int_at(query, ID);
		row->place = tui_place_at(query, SOURCE);
		tui_add_origin(screen, row, tui_int_at(query, TIME),
		               tui_text_at(rows->heap, query, HOST));
		size_t start = row->width;

		tui_add(row, TUI_WARNING, rdt_query_value(query, KIND).text);
		tui_tab(row, start + 11);
		tui_add(row, TUI_STRONG, rdt_query_value(query, TASK).text);
		tui_tab(row, start + 33);
		tui_add(row, TUI_PLAIN, rdt_query_value(query, ABOUT).text);
	}
	rdt_query_close(query);
	return rows->count == TUI_MAX_LISTED;
}

static void detail(struct tui_screen *screen, const struct tui_row *chosen, struct tui_rows *rows)
{
	struct rdt_query *query = tui_query(
		screen, rows->heap,
		"SELECT depth, function, module, reliable, function = wait_site FROM frames"
		" JOIN stacks ON id = stack_id WHERE stack_id = %" PRIu64
		" ORDER BY depth LIMIT %d",
		chosen->key, TUI_MAX_LISTED);
	struct tui_row *row = tui_row_new(rows);

	row->place = chosen->place;
	tui_addf(row, TUI_ACCENT, "Stack at line %" PRIu64 ", innermost frame first",
	         chosen->place.line);
	while (rdt_query_next(query)) {
		bool reliable = tui_int_at(query, 3) == 1, site = tui_int_at(query, 4) == 1;
		struct rdt_str module = rdt_query_value(query, 2).text;

		row = tui_row_new(rows);
		row->place = chosen->place;
		tui_addf(row, TUI_FAINT, "%4" PRId64 " %c ", tui_int_at(query, 0),
		         reliable ? ' ' : '?');
		tui_add(row,
		        !reliable ? TUI_FAINT
		        : site    ? TUI_STRONG
		                  : TUI_PLAIN,
		        rdt_query_value(query, 1).text);
		if (module.len)
			tui_addf(row, TUI_ACCENT, " [%.*s]", RDT_STR_ARG(module));
		if (reliable && site)
			tui_addf(row, TUI_WARNING, "  <- waits here");
	}
	rdt_query_close(query);
}

const struct tui_view tui_stacks_view = {
	.name = "Stacks",
	.empty = "No stacks in the log.",
	.opens = "frames",
	.changes = RDT_LIVE_MODEL,
	.list = list,
	.detail = detail,
};
