/* Register values and their fields, beside what the register held before. */
#include "db/read/registers.h"
#include "output/inspect/counters.h"
#include "output/inspect/show/show.h"

#include <inttypes.h>

/* A table without --all ends with the dump that passes this. */
#define MAX_ROWS 1000

struct reading {
	const struct rdt_register_row *row; /* the cursor */
	const struct rdt_register_maps *maps;
	struct rdt_show_place at;
	int64_t previous_line; /* of the same register, or RDT_UNKNOWN */
	uint64_t previous;     /* its value there, or else its present one */
};

/* A whole register, or one of its fields. */
struct item {
	const char *field;
	int64_t msb, lsb;
	uint64_t value, previous;
};

struct listing {
	struct rdt_show *show;
	const struct rdt_register_field_row *fields;
	bool at_field;         /* `fields` stands at a row */
	struct rdt_map latest; /* a reading of each register */
	struct reading reading;
	struct item item;
	size_t readings, zeros;
};

static bool next_reading(struct listing *listing)
{
	struct reading *reading = &listing->reading;
	const struct rdt_register_row *row = reading->row;

	if (!rdt_cursor_next(row))
		return false;
	reading->at = rdt_show_place(listing->show, row->at, 0);
	const uint64_t key[] = { (uintptr_t)reading->at.boot, (uintptr_t)row->name,
		                 (uint64_t)row->address, (uint64_t)row->queue };
	size_t known = listing->latest.count;
	struct rdt_register_row *latest =
		rdt_map_entry(&listing->latest, RDT_BYTES(key), sizeof(*latest));
	bool is_first = listing->latest.count > known;

	reading->previous_line = is_first ? RDT_UNKNOWN : latest->at.line;
	reading->previous = (uint64_t)(is_first ? row : latest)->value;
	*latest = *row;
	listing->readings++;
	listing->item = (struct item){ NULL, RDT_UNKNOWN, RDT_UNKNOWN, (uint64_t)row->value,
		                       reading->previous };
	return true;
}

static uint64_t bits_of(uint64_t value, int64_t msb, int64_t lsb)
{
	return lsb < 0 || msb < lsb || msb > 63 ? 0 : (value & UINT64_MAX >> (63 - msb)) >> lsb;
}

static bool next_field(struct listing *listing)
{
	const struct rdt_register_field_row *field = listing->fields;

	if (!listing->at_field || field->register_id > listing->reading.row->id)
		return false;
	listing->item = (struct item){ field->name, field->msb, field->lsb, (uint64_t)field->value,
		                       bits_of(listing->reading.previous, field->msb, field->lsb) };
	listing->at_field = rdt_cursor_next(field);
	return true;
}

/* A value that has just become zero is news, and is not hidden. */
static bool next_item(struct listing *listing)
{
	while (next_field(listing) || next_reading(listing)) {
		if (listing->show->all || listing->item.value || listing->item.previous)
			return true;
		listing->zeros++;
	}
	return false;
}

static const char *const keys[] = {
	"register",          "queue", "field", "value",   "value_hex", "previous", "changed",
	"previous_line",     "msb",   "lsb",   "address", "map",       "access",   "dump_id",
	RDT_SHOW_PLACE_KEYS, NULL,
};

static void put_row(const struct listing *listing, struct rdt_row_writer *rows)
{
	const struct reading *reading = &listing->reading;
	const struct item *item = &listing->item;
	bool is_first = reading->previous_line == RDT_UNKNOWN;
	char hex[sizeof("0x") + 16];

	(void)snprintf(hex, sizeof(hex), "0x%" PRIx64, item->value);
	rdt_put_text_cell(rows, reading->row->name);
	rdt_put_number_cell(rows, reading->row->queue);
	rdt_put_text_cell(rows, item->field);
	rdt_put_cell(rows, rdt_int((int64_t)item->value));
	rdt_put_text_cell(rows, hex);
	rdt_put_cell(rows, is_first ? RDT_NO_VALUE : rdt_int((int64_t)item->previous));
	rdt_put_cell(rows, is_first ? RDT_NO_VALUE : rdt_int(item->value != item->previous));
	rdt_put_number_cell(rows, reading->previous_line);
	rdt_put_number_cell(rows, item->msb);
	rdt_put_number_cell(rows, item->lsb);
	rdt_put_number_cell(rows, reading->row->address);
	rdt_put_text_cell(rows, reading->row->map);
	rdt_put_text_cell(rows, reading->row->access);
	rdt_put_number_cell(rows, reading->row->dump_id);
	rdt_show_put_place(listing->show, rows, reading->at);
}

static void print_rows(struct listing *listing)
{
	struct rdt_row_writer *rows = rdt_show_rows(listing->show, keys);
	size_t shown = 0;

	for (; !ferror(listing->show->out) && next_item(listing); shown++)
		put_row(listing, rows);
	rdt_row_writer_end(rows);
	if (listing->readings && !shown)
		rdt_show_remark(listing->show, "Every register is zero. --all shows them.");
}

/* With its name, if the rules in use have one for it. */
static const char *value_text(struct rdt_heap *heap, const struct reading *reading,
                              const struct item *item, uint64_t value)
{
	const struct rdt_register_row *row = reading->row;
	const struct rdt_register_map *map =
		rdt_register_map_named(reading->maps, rdt_str_of(row->map));
	const struct rdt_register *reg = rdt_register_named(map, rdt_str_of(row->name)).reg;
	const char *text = rdt_field_value_text(heap, value);

	for (size_t i = 0; reg && i < reg->fields.count; i++) {
		const struct rdt_register_state *state =
			rdt_register_state(&reg->fields.at[i], (int64_t)value);

		if (state && !strcmp(reg->fields.at[i].name, item->field))
			return rdt_format(heap, "%s %s", text, state->name);
	}
	return text;
}

static void add_field(struct rdt_grid *grid, const struct reading *reading, const struct item *item)
{
	struct rdt_heap *heap = grid->heap;
	struct rdt_str name = rdt_str_of(item->field);
	const char *prefix = rdt_format(heap, "%s_", reading->row->name ? reading->row->name : "");
	bool changed = item->value != item->previous;

	(void)rdt_str_take(&name, prefix);
	const char *bits = item->msb == item->lsb ? rdt_format(heap, "[%" PRId64 "]", item->lsb)
	                                          : rdt_format(heap, "[%" PRId64 ":%" PRId64 "]",
	                                                       item->msb, item->lsb);
	const char *before = changed ? rdt_format(heap, "was %s",
	                                          value_text(heap, reading, item, item->previous))
	                             : NULL;
	struct rdt_grid_row row = { .cells = { changed ? "*" : NULL, NULL, NULL, bits,
		                               rdt_format(heap, "  %.*s", RDT_STR_ARG(name)),
		                               value_text(heap, reading, item, item->value),
		                               before } };

	rdt_grid_add(grid, &row);
}

static void add_register(struct rdt_grid *grid, const struct reading *reading,
                         const struct item *item)
{
	struct rdt_heap *heap = grid->heap;
	bool changed = item->value != item->previous;
	struct rdt_str access = rdt_str_of(reading->row->access);
	const char *remark = rdt_str_is(access, "write")          ? " written"
	                     : rdt_str_is(access, RDT_UNANSWERED) ? " no answer"
	                                                          : "";
	const char *history = reading->previous_line == RDT_UNKNOWN ? NULL : "same";

	if (changed)
		history = rdt_format(heap, "was 0x%" PRIx64 " at line %" PRId64, item->previous,
		                     reading->previous_line);
	const char *address = reading->row->address == RDT_UNKNOWN
	                              ? NULL
	                              : rdt_hex_text(heap, reading->row->address);
	const char *value = rdt_format(heap, "0x%" PRIx64 "%s", item->value, remark);
	struct rdt_grid_row row = { .cells = { changed ? "*" : NULL,
		                               rdt_show_number(heap, reading->at.line),
		                               rdt_show_number(heap, reading->row->queue), address,
		                               reading->row->name, value, history } };

	rdt_grid_add(grid, &row);
}

/* Prints the dump, or the run of accesses, that the listing stands at. False if it was the last. */
static bool print_block(struct listing *listing, size_t *rows)
{
	const struct rdt_show *show = listing->show;
	const struct reading *reading = &listing->reading;
	const struct rdt_register_row first = *reading->row;
	const struct rdt_show_place at = reading->at;
	struct rdt_grid grid = {
		.heap = rdt_heap_child(show->heap),
		.alignment = "lrrrlll",
		.heading.cells = { "", "LINE", "QUEUE", "ADDRESS", "REGISTER", "VALUE", "BEFORE" },
	};
	struct rdt_buf title = { .heap = grid.heap };
	const char *boot = rdt_show_boot_name(show, grid.heap, at.boot);
	bool more, is_dump = first.dump_id != RDT_UNKNOWN;

	do {
		(listing->item.field ? add_field : add_register)(&grid, reading, &listing->item);
		more = next_item(listing);
	} while (more && reading->row->dump_id == first.dump_id && reading->at.boot == at.boot &&
	         reading->at.source == at.source &&
	         (is_dump || listing->item.field || grid.rows.count < MAX_ROWS));
	rdt_buf_printf(&title, "%s from %s", is_dump ? "Dump" : "Single accesses",
	               rdt_show_where(show, grid.heap, &at));
	if (*boot)
		rdt_buf_printf(&title, ", on %s", boot);
	if (is_dump && first.map)
		rdt_buf_printf(&title, ", decoded as %s", first.map);
	(void)fputs(*rows ? "\n" : "", show->out);
	rdt_page_text(&show->page, "", rdt_buf_cstr(&title));
	rdt_grid_print(&grid, show->out);
	*rows += grid.rows.count;
	rdt_heap_free(grid.heap);
	return more;
}

static void print_counters(struct rdt_show *show)
{
	struct rdt_counter_histories moved =
		rdt_counters_read(show->heap, show->model, rdt_ruleset_register_maps(show->rules));

	rdt_counters_keep_moved(&moved);
	if (!moved.count)
		return;
	rdt_page_text(&show->page, "", "Counters that moved, errors and drops first");
	rdt_vec_each(history, &moved) {
		struct rdt_show_place at = rdt_show_place(show, history->at, 0);

		rdt_page_printf(&show->page, "  ", "%s %s, by %s", history->map,
		                rdt_counter_history_text(show->heap, history),
		                rdt_show_where(show, show->heap, &at));
	}
	(void)fputs("\n", show->out);
}

static void print_table(struct listing *listing)
{
	struct rdt_show *show = listing->show;
	bool more = next_item(listing);
	size_t rows = 0;

	print_counters(show);
	while (more && (show->all || rows < MAX_ROWS) && !ferror(show->out))
		more = print_block(listing, &rows);
	if (more && !show->all)
		rdt_show_remark(show,
		                "The table stops before %s. --all, csv and json go on to the end.",
		                rdt_show_where(show, show->heap, &listing->reading.at));
	if (listing->zeros)
		rdt_show_remark(show,
		                "Registers and fields that are zero and did not "
		                "change are hidden (%zu). --all shows them.",
		                listing->zeros);
}

void rdt_show_registers(struct rdt_show *show)
{
	struct listing listing = {
		.show = show,
		.reading.row = rdt_read_registers(show->heap, show->model),
		.reading.maps = rdt_ruleset_register_maps(show->rules),
		.fields = rdt_read_all_register_fields(show->heap, show->model),
		.latest.heap = show->heap,
	};

	listing.at_field = rdt_cursor_next(listing.fields);
	if (show->format == RDT_SHOW_TABLE)
		print_table(&listing);
	else
		print_rows(&listing);
	if (listing.readings)
		return;
	rdt_show_remark(show,
	                "No registers to show: the input has no register dump, read or write.");
	rdt_show_remark(show, "They come from QDMA's error interrupts, from dma-ctl's 'reg dump' "
	                      "and 'q dump', and from RecoNIC's register dumps and debug lines. "
	                      "For a hex dump, name its map with --map.");
}
