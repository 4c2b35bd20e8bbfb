/* Register reads and writes in the order of the log, and the fields of the chosen one. */
#include "cli/tui/views.h"

#include <inttypes.h>

enum {
	ID,
	SOURCE,
	LINE,
	TIME,
	HOST,
	ACCESS,
	ADDRESS,
	NAME,
	VALUE,
	QUEUE
};

static bool list(struct tui_screen *screen, struct tui_rows *rows)
{
	struct rdt_query *query = tui_query(
		screen, rows->heap,
		"SELECT id, source_id, line, time_us, host, access, address, name, value, queue"
		" FROM (SELECT * FROM registers ORDER BY id DESC LIMIT %d) ORDER BY id",
		TUI_MAX_LISTED);

	while (rdt_query_next(query)) {
		struct tui_row *row = tui_row_new(rows);

		row->key = (uint64_t)tui_int_at(query, ID);
		row->place = tui_place_at(query, SOURCE);
		tui_add_origin(screen, row, tui_int_at(query, TIME),
		               tui_text_at(rows->heap, query, HOST));
		size_t start = row->width;

		tui_addf(row, TUI_PLAIN, "0x%08" PRIx64 "  ", (uint64_t)tui_int_at(query, VALUE));
		tui_add(row, TUI_STRONG, rdt_query_value(query, NAME).text);
		tui_tab(row, start + 44);
		tui_add(row, TUI_FAINT, rdt_query_value(query, ACCESS).text);
		if (tui_int_at(query, ADDRESS) != RDT_UNKNOWN)
			tui_addf(row, TUI_FAINT, " at 0x%" PRIx64,
			         (uint64_t)tui_int_at(query, ADDRESS));
		if (tui_int_at(query, QUEUE) != RDT_UNKNOWN)
			tui_addf(row, TUI_ACCENT, "  queue %" PRId64, tui_int_at(query, QUEUE));
	}
	rdt_query_close(query);
	return rows->count == TUI_MAX_LISTED;
}

static void detail(struct tui_screen *screen, const struct tui_row *chosen, struct tui_rows *rows)
{
	struct rdt_query *query = tui_query(
		screen, rows->heap,
		"SELECT iif(msb = lsb, msb, msb || ':' || lsb), name, value FROM register_fields"
		" WHERE register_id = %" PRIu64 " ORDER BY lsb DESC LIMIT %d",
		chosen->key, TUI_MAX_LISTED);
	struct tui_row *heading = tui_row_new(rows);

	heading->place = chosen->place;
	while (rdt_query_next(query)) {
		struct tui_row *row = tui_row_new(rows);
		uint64_t value = (uint64_t)tui_int_at(query, 2);

		row->place = chosen->place;
		tui_addf(row, TUI_FAINT, "%5s  ", tui_text_at(rows->heap, query, 0));
		tui_add(row, value ? TUI_STRONG : TUI_PLAIN, rdt_query_value(query, 1).text);
		tui_tab(row, screen->width < TUI_NARROW ? 0 : 48);
		tui_addf(row, value ? TUI_STRONG : TUI_PLAIN, "%" PRIu64, value);
		if (value > 9)
			tui_addf(row, TUI_PLAIN, " (0x%" PRIx64 ")", value);
	}
	rdt_query_close(query);
	if (rows->count > 1)
		tui_addf(heading, TUI_ACCENT, " Bits  Fields at line %" PRIu64, chosen->place.line);
	else
		tui_addf(heading, TUI_FAINT,
		         "No map gives fields for the register at line %" PRIu64 ".",
		         chosen->place.line);
}

const struct tui_view tui_registers_view = {
	.name = "Registers",
	.empty = "No registers in the log.",
	.opens = "fields",
	.changes = RDT_LIVE_MODEL,
	.list = list,
	.detail = detail,
};
