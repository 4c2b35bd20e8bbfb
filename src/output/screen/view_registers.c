/* Register reads and writes in the order of the log, and the fields of the chosen one. */
#include "output/screen/views.h"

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

static bool list(struct rdt_screen *screen, struct screen_rows *rows)
{
	struct rdt_query *query = screen_query(
		screen, rows->heap,
		"SELECT id, source_id, line, time_us, host, access, address, name, value, queue"
		" FROM (SELECT * FROM registers ORDER BY id DESC LIMIT %d) ORDER BY id",
		SCREEN_MAX_LISTED);

	while (rdt_query_next(query)) {
		struct screen_row *row = screen_row_new(rows);

		row->key = (uint64_t)screen_int_at(query, ID);
		row->place = screen_place_at(query, SOURCE);
		screen_add_origin(screen, row, screen_int_at(query, TIME),
		                  screen_text_at(rows->heap, query, HOST));
		size_t start = row->width;

		screen_addf(row, RDT_SPAN_PLAIN, "0x%08" PRIx64 "  ",
		            (uint64_t)screen_int_at(query, VALUE));
		screen_add(row, RDT_SPAN_STRONG, rdt_query_value(query, NAME).text);
		screen_tab(row, start + 44);
		screen_add(row, RDT_SPAN_FAINT, rdt_query_value(query, ACCESS).text);
		if (screen_int_at(query, ADDRESS) != RDT_UNKNOWN)
			screen_addf(row, RDT_SPAN_FAINT, " at 0x%" PRIx64,
			            (uint64_t)screen_int_at(query, ADDRESS));
		if (screen_int_at(query, QUEUE) != RDT_UNKNOWN)
			screen_addf(row, RDT_SPAN_ACCENT, "  queue %" PRId64,
			            screen_int_at(query, QUEUE));
	}
	rdt_query_close(query);
	return rows->count == SCREEN_MAX_LISTED;
}

static void detail(struct rdt_screen *screen, const struct screen_row *chosen,
                   struct screen_rows *rows)
{
	struct rdt_query *query = screen_query(
		screen, rows->heap,
		"SELECT iif(msb = lsb, msb, msb || ':' || lsb), name, value FROM register_fields"
		" WHERE register_id = %" PRIu64 " ORDER BY lsb DESC LIMIT %d",
		chosen->key, SCREEN_MAX_LISTED);
	struct screen_row *heading = screen_row_new(rows);

	heading->place = chosen->place;
	while (rdt_query_next(query)) {
		struct screen_row *row = screen_row_new(rows);
		uint64_t value = (uint64_t)screen_int_at(query, 2);

		row->place = chosen->place;
		screen_addf(row, RDT_SPAN_FAINT, "%5s  ", screen_text_at(rows->heap, query, 0));
		screen_add(row, value ? RDT_SPAN_STRONG : RDT_SPAN_PLAIN,
		           rdt_query_value(query, 1).text);
		screen_tab(row, screen->width < SCREEN_NARROW ? 0 : 48);
		screen_addf(row, value ? RDT_SPAN_STRONG : RDT_SPAN_PLAIN, "%" PRIu64, value);
		if (value > 9)
			screen_addf(row, RDT_SPAN_PLAIN, " (0x%" PRIx64 ")", value);
	}
	rdt_query_close(query);
	if (rows->count > 1)
		screen_addf(heading, RDT_SPAN_ACCENT, " Bits  Fields at line %" PRIu64,
		            chosen->place.line);
	else
		screen_addf(heading, RDT_SPAN_FAINT,
		            "No map gives fields for the register at line %" PRIu64 ".",
		            chosen->place.line);
}

const struct screen_view screen_registers_view = {
	.name = "Registers",
	.empty = "No registers in the log.",
	.opens = "fields",
	.changes = RDT_LIVE_MODEL,
	.list = list,
	.detail = detail,
};
