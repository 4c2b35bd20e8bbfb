/* Register values and their fields, beside what the register held before. */
#include "output/writer/grid.h"

#include <inttypes.h>

/* A table without --all ends with the dump that passes this. */
#define MAX_ROWS 1000

/* Numbers may be RDT_UNKNOWN, and words NULL. */
struct reading {
	struct rdt_show_place at;
	int64_t id, dump, address, queue, value, previous_line;
	const char *name, *map, *access;
	uint64_t previous; /* if there is a previous_line */
};

/* A whole register, or one of its fields. */
struct item {
	const char *field;
	int64_t msb, lsb;
	uint64_t value, previous;
};

struct listing {
	struct rdt_show *show;
	struct rdt_query *registers, *fields;
	bool at_field;         /* `fields` stands at a row */
	struct rdt_map latest; /* a reading of each register */
	struct reading reading;
	struct item item;
	size_t readings, zeros;
	bool any_shown;
	char hex[sizeof("0x") + 16];
};

static void recall_previous(struct listing *listing)
{
	struct reading *reading = &listing->reading;
	const uint64_t key[] = { (uintptr_t)reading->at.boot, (uintptr_t)reading->name,
		                 (uint64_t)reading->address, (uint64_t)reading->queue };
	struct rdt_str bytes = { (const char *)key, sizeof(key) };
	struct reading *latest = rdt_map_get(&listing->latest, bytes);

	reading->previous_line = latest ? latest->at.line : RDT_UNKNOWN;
	reading->previous = (uint64_t)(latest ? latest->value : reading->value);
	if (!latest) {
		latest = RDT_NEW(listing->show->heap, struct reading);
		rdt_map_put(&listing->latest, bytes, latest);
	}
	*latest = *reading;
}

static bool next_reading(struct listing *listing)
{
	struct rdt_query *query = listing->registers;
	struct reading *reading = &listing->reading;
	size_t column = RDT_SHOW_PLACE_COLUMNS;

	if (!rdt_query_next(query))
		return false;
	reading->at = rdt_show_place(listing->show, query);
	reading->id = rdt_show_int(query, column++);
	reading->dump = rdt_show_int(query, column++);
	reading->address = rdt_show_int(query, column++);
	reading->queue = rdt_show_int(query, column++);
	reading->value = rdt_show_int(query, column++);
	reading->name = rdt_show_word(listing->show, query, column++);
	reading->map = rdt_show_word(listing->show, query, column++);
	reading->access = rdt_show_word(listing->show, query, column);
	recall_previous(listing);
	listing->readings++;
	listing->item = (struct item){ NULL, RDT_UNKNOWN, RDT_UNKNOWN, (uint64_t)reading->value,
		                       reading->previous };
	return true;
}

static uint64_t bits_of(uint64_t value, int64_t msb, int64_t lsb)
{
	return lsb < 0 || msb < lsb || msb > 63 ? 0 : (value & UINT64_MAX >> (63 - msb)) >> lsb;
}

static bool next_field(struct listing *listing)
{
	struct rdt_query *query = listing->fields;

	if (!listing->at_field || rdt_show_int(query, 0) > listing->reading.id)
		return false;
	int64_t msb = rdt_show_int(query, 2), lsb = rdt_show_int(query, 3);

	listing->item = (struct item){ rdt_show_word(listing->show, query, 1), msb, lsb,
		                       (uint64_t)rdt_show_int(query, 4),
		                       bits_of(listing->reading.previous, msb, lsb) };
	listing->at_field = rdt_query_next(query);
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
	"register", "queue",   "field",         "value",   "value_hex",
	"previous", "changed", "previous_line", "msb",     "lsb",
	"address",  "map",     "access",        "dump_id", RDT_SHOW_PLACE_KEYS,
};

static bool next_row(void *self, struct rdt_value *row)
{
	struct listing *listing = self;
	const struct reading *reading = &listing->reading;
	const struct item *item = &listing->item;

	if (!next_item(listing))
		return false;
	listing->any_shown = true;
	bool is_first = reading->previous_line == RDT_UNKNOWN;

	(void)snprintf(listing->hex, sizeof(listing->hex), "0x%" PRIx64, item->value);
	*row++ = rdt_text_or_null(reading->name);
	*row++ = rdt_int_or_null(reading->queue);
	*row++ = rdt_text_or_null(item->field);
	*row++ = rdt_int((int64_t)item->value);
	*row++ = rdt_text_or_null(listing->hex);
	*row++ = is_first ? RDT_NO_VALUE : rdt_int((int64_t)item->previous);
	*row++ = is_first ? RDT_NO_VALUE : rdt_int(item->value != item->previous);
	*row++ = rdt_int_or_null(reading->previous_line);
	*row++ = rdt_int_or_null(item->msb);
	*row++ = rdt_int_or_null(item->lsb);
	*row++ = rdt_int_or_null(reading->address);
	*row++ = rdt_text_or_null(reading->map);
	*row++ = rdt_text_or_null(reading->access);
	*row++ = rdt_int_or_null(reading->dump);
	(void)rdt_show_put_place(listing->show, &reading->at, row);
	return true;
}

static const char *field_value(struct rdt_heap *heap, uint64_t value)
{
	if (value < 10)
		return rdt_format(heap, "%" PRIu64, value);
	return rdt_format(heap, "%" PRIu64 " (0x%" PRIx64 ")", value, value);
}

static void add_field(struct rdt_grid *grid, const struct reading *reading, const struct item *item)
{
	struct rdt_heap *heap = grid->heap;
	struct rdt_str name = rdt_str_of(item->field);
	const char *prefix = rdt_format(heap, "%s_", reading->name ? reading->name : "");
	bool changed = item->value != item->previous;

	if (rdt_str_starts(name, prefix))
		name = rdt_str_skip(name, strlen(prefix));
	rdt_grid_add(grid, &(struct rdt_grid_row){
				   .cells = {
					   changed ? "*" : NULL,
					   NULL,
					   NULL,
					   item->msb == item->lsb
						   ? rdt_format(heap, "[%" PRId64 "]", item->lsb)
						   : rdt_format(heap, "[%" PRId64 ":%" PRId64 "]",
	                                                        item->msb, item->lsb),
					   rdt_format(heap, "  %.*s", RDT_STR_ARG(name)),
					   field_value(heap, item->value),
					   changed ? rdt_format(heap, "was %s",
	                                                        field_value(heap, item->previous))
						   : NULL,
				   } });
}

static void add_register(struct rdt_grid *grid, const struct reading *reading,
                         const struct item *item)
{
	struct rdt_heap *heap = grid->heap;
	bool changed = item->value != item->previous;
	bool written = rdt_str_is(rdt_str_of(reading->access), "write");
	const char *history = reading->previous_line == RDT_UNKNOWN ? NULL : "same";

	if (changed)
		history = rdt_format(heap, "was 0x%" PRIx64 " at line %" PRId64, item->previous,
		                     reading->previous_line);
	rdt_grid_add(grid, &(struct rdt_grid_row){
				   .cells = {
					   changed ? "*" : NULL,
					   rdt_show_number(heap, reading->at.line),
					   rdt_show_number(heap, reading->queue),
					   reading->address == RDT_UNKNOWN
						   ? NULL
						   : rdt_format(heap, "0x%" PRIx64,
	                                                        (uint64_t)reading->address),
					   reading->name,
					   rdt_format(heap, "0x%" PRIx64 "%s", item->value,
	                                              written ? " written" : ""),
					   history,
				   } });
}

/* Prints the dump, or the run of accesses, that the listing stands at. False if it was the last. */
static bool print_block(struct listing *listing, size_t *rows)
{
	const struct rdt_show *show = listing->show;
	const struct reading first = listing->reading, *reading = &listing->reading;
	struct rdt_grid grid = {
		.heap = rdt_heap_child(show->heap),
		.alignment = "lrrrlll",
		.heading.cells = { "", "LINE", "QUEUE", "ADDRESS", "REGISTER", "VALUE", "BEFORE" },
	};
	struct rdt_buf title = { .heap = grid.heap };
	const char *boot = rdt_show_boot_name(show, grid.heap, first.at.boot);
	bool more, is_dump = first.dump != RDT_UNKNOWN;

	do {
		(listing->item.field ? add_field : add_register)(&grid, reading, &listing->item);
		more = next_item(listing);
	} while (more && reading->dump == first.dump && reading->at.boot == first.at.boot &&
	         reading->at.source == first.at.source &&
	         (is_dump || listing->item.field || grid.rows.count < MAX_ROWS));
	rdt_buf_printf(&title, "%s from %s", is_dump ? "Dump" : "Single accesses",
	               rdt_show_where(show, grid.heap, &first.at));
	if (*boot)
		rdt_buf_printf(&title, ", on %s", boot);
	if (is_dump && first.map)
		rdt_buf_printf(&title, ", decoded as %s", first.map);
	(void)fputs(*rows ? "\n" : "", show->out);
	rdt_show_prose(grid.heap, "", rdt_buf_cstr(&title), show->out);
	rdt_grid_print(&grid, show->out);
	*rows += grid.rows.count;
	rdt_heap_free(grid.heap);
	return more;
}

static void print_table(struct listing *listing)
{
	struct rdt_show *show = listing->show;
	bool more = next_item(listing);
	size_t rows = 0;

	while (more && (show->all || rows < MAX_ROWS) && !ferror(show->out))
		more = print_block(listing, &rows);
	if (more && !show->all)
		rdt_show_remark(
			show,
			rdt_format(
				show->heap,
				"The table stops before %s. --all, csv and json go on to the end.",
				rdt_show_where(show, show->heap, &listing->reading.at)));
	if (listing->zeros)
		rdt_show_remark(show, rdt_format(show->heap,
		                                 "Registers and fields that are zero and did not "
		                                 "change are hidden (%zu). --all shows them.",
		                                 listing->zeros));
}

void rdt_show_registers(struct rdt_show *show)
{
	struct listing listing = {
		.show = show,
		.registers = rdt_show_query(show, "SELECT " RDT_SHOW_PLACE
		                                  ", id, dump_id, address, queue, value, name, "
		                                  "map, access FROM registers ORDER BY id"),
		.fields = rdt_show_query(show,
		                         "SELECT register_id, name, msb, lsb, value FROM "
		                         "register_fields ORDER BY register_id, msb DESC, name"),
		.latest.heap = show->heap,
	};

	listing.at_field = rdt_query_next(listing.fields);
	if (show->format == RDT_SHOW_TABLE) {
		print_table(&listing);
	} else {
		rdt_rows_write_from(
			show->heap,
			&(struct rdt_row_source){ keys, RDT_COUNT(keys), next_row, &listing },
			show->format, show->out);
		if (listing.readings && !listing.any_shown)
			rdt_show_remark(show, "Every register is zero. --all shows them.");
	}
	if (listing.readings)
		return;
	rdt_show_remark(show,
	                "No registers to show: the input has no register dump, read or write.");
	rdt_show_remark(show, "They come from QDMA's error interrupts, from dma-ctl's 'reg dump' "
	                      "and 'q dump', and from RecoNIC's register dumps and debug lines.");
}
