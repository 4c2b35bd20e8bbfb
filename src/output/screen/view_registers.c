/* Register reads and writes in the order of the log, and the fields of the chosen one. */
#include "db/read/registers.h"
#include "output/screen/views.h"

#include <inttypes.h>

static bool list(struct rdt_screen *screen, struct screen_rows *rows)
{
	const struct rdt_register_row *each = rdt_read_latest_registers(
		rows->heap, screen->input->result->model, SCREEN_MAX_LISTED);

	while (rdt_cursor_next(each)) {
		struct screen_row *row = screen_start_row(screen, rows, each->id, &each->at);
		size_t start = row->width;

		screen_addf(row, RDT_SPAN_PLAIN, "0x%08" PRIx64 "  ", (uint64_t)each->value);
		screen_puts(row, RDT_SPAN_STRONG, each->name);
		screen_tab(row, start + 44);
		screen_puts(row, RDT_SPAN_FAINT, each->access);
		if (each->address != RDT_UNKNOWN)
			screen_addf(row, RDT_SPAN_FAINT, " at 0x%" PRIx64, (uint64_t)each->address);
		if (each->queue != RDT_UNKNOWN)
			screen_addf(row, RDT_SPAN_ACCENT, "  queue %" PRId64, each->queue);
	}
	return rows->count == SCREEN_MAX_LISTED;
}

static void detail(struct rdt_screen *screen, const struct screen_row *chosen,
                   struct screen_rows *rows)
{
	const struct rdt_register_field_row *field = rdt_read_register_fields(
		rows->heap, screen->input->result->model, (int64_t)chosen->key, true);
	struct screen_row *heading = screen_row_at(rows, chosen->place);

	while (rows->count <= SCREEN_MAX_LISTED && rdt_cursor_next(field)) {
		struct screen_row *row = screen_row_at(rows, chosen->place);
		uint64_t value = (uint64_t)field->value;
		enum rdt_span_style style = value ? RDT_SPAN_STRONG : RDT_SPAN_PLAIN;
		const char *bits = field->msb == field->lsb
		                           ? rdt_format(rows->heap, "%" PRId64, field->lsb)
		                           : rdt_format(rows->heap, "%" PRId64 ":%" PRId64,
		                                        field->msb, field->lsb);

		screen_addf(row, RDT_SPAN_FAINT, "%5s  ", bits);
		screen_puts(row, style, field->name);
		screen_tab(row, screen->width < SCREEN_NARROW ? 0 : 48);
		screen_addf(row, style, "%" PRIu64, value);
		if (value > 9)
			screen_addf(row, RDT_SPAN_PLAIN, " (0x%" PRIx64 ")", value);
	}
	rdt_cursor_close(field);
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
