/*
 * Turns printed rows into bytes at addresses. Several tools print rows that look alike and differ
 * in the radix of the address or the order of bytes, so both are settled only after the last row.
 */
#include "track/regs/rows.h"

#define MAX_ROWS 16384
#define NO_ADDRESS UINT64_MAX

static const unsigned radixes[RDT_RADIX_COUNT] = { 16, 8, 10 };

/* A pattern's capture is a number already if it has 0x. */
static bool number_of(struct rdt_value value, unsigned radix, uint64_t *number)
{
	int64_t read = value.number;

	if (value.type != RDT_INT && !(value.text.len && rdt_str_to_int(value.text, radix, &read)))
		return false;
	*number = (uint64_t)read;
	return true;
}

static void add_word(struct rdt_row *row, uint64_t word, size_t bytes)
{
	while (bytes--)
		row->bytes[row->count++] = (unsigned char)(word >> 8 * bytes);
}

static bool read_words(struct rdt_str words, bool octal, struct rdt_row *row)
{
	struct rdt_str digits;
	uint64_t word;

	while (rdt_str_next_word(&words, &digits)) {
		size_t bytes = digits.len * (octal ? 3 : 4) / 8;

		if (!row->word)
			row->word = bytes;
		if (!bytes || bytes > sizeof(word) || row->count + bytes > sizeof(row->bytes) ||
		    !number_of(rdt_text(digits), octal ? 8 : 16, &word))
			return false;
		add_word(row, word, bytes);
	}
	return true;
}

bool rdt_row_read(const struct rdt_register_role *role, const struct rdt_event *event,
                  struct rdt_row_command *command, struct rdt_row *row)
{
	struct rdt_value address = rdt_fields_get(event->fields, "address");
	uint64_t value;

	*row = (struct rdt_row){ .line = &event->lines[0], .order = role->order };
	if (address.type == RDT_NULL)
		address = rdt_int_or_null(command->address);
	command->address = RDT_UNKNOWN;
	for (size_t i = 0; i < RDT_RADIX_COUNT; i++)
		if (!number_of(address, radixes[i], &row->printed[i]))
			row->printed[i] = NO_ADDRESS;
	if (row->printed[RDT_HEX] > INT64_MAX / 2)
		return false;
	if (!number_of(rdt_fields_get(event->fields, "value"), 16, &value))
		return read_words(rdt_fields_get(event->fields, "words").text, role->octal_words,
		                  row);
	add_word(row, value, sizeof(value));
	return true;
}

bool rdt_rows_end_before(const struct rdt_rows *rows, const struct rdt_register_role *role,
                         const struct rdt_row *row)
{
	if (!rows->heap || !row->count)
		return false;
	if (strcmp(rows->form->tool, role->tool) != 0)
		return true;
	if (row->printed[RDT_HEX] > rows->highest)
		return false;
	/* Single reads come in any order, and belong together until one is repeated. */
	if (row->word && row->count > row->word)
		return true;
	rdt_vec_each(old, &rows->all)
		if (old->printed[RDT_HEX] == row->printed[RDT_HEX])
			return true;
	return false;
}

static unsigned char byte_of(const struct rdt_row *row, enum rdt_byte_order order, size_t index)
{
	size_t word = row->word ? row->word : row->count, start = index - index % word;

	if (order == RDT_AS_PRINTED)
		return row->bytes[index];
	if (start + word > row->count)
		word = row->count - start;
	return row->bytes[start + word - 1 - (index - start)];
}

static bool reads_as(const struct rdt_row *row, enum rdt_byte_order order, struct rdt_str text)
{
	char shown[RDT_MAX_ROW_BYTES];

	for (size_t i = 0; i < row->count; i++) {
		unsigned char byte = byte_of(row, order, i);

		shown[i] = (char)(byte >= ' ' && byte <= '~' ? byte : '.');
	}
	return rdt_str_equal(rdt_str_trim((struct rdt_str){ shown, row->count }),
	                     rdt_str_trim(text));
}

void rdt_rows_add(struct rdt_heap *parent, struct rdt_rows *rows,
                  const struct rdt_register_role *role, struct rdt_row row, struct rdt_str text)
{
	if (!rows->heap)
		*rows = (struct rdt_rows){ .heap = rdt_heap_child(parent), .form = role };
	rows->cut = rows->all.count == MAX_ROWS;
	if (rows->cut)
		return;
	if (text.len && !rows->shown) {
		bool as_printed = reads_as(&row, RDT_AS_PRINTED, text);

		if (as_printed != reads_as(&row, RDT_LITTLE_ENDIAN, text))
			rows->shown = as_printed ? RDT_AS_PRINTED : RDT_LITTLE_ENDIAN;
	}
	rows->highest = RDT_MAX(rows->highest, row.printed[RDT_HEX]);
	row.line = rdt_line_clone(rows->heap, row.line);
	rdt_vec_push(rows->heap, &rows->all, row);
}

/* How many rows begin where the one before ends. Negative if an address is not of the radix. */
static int64_t fit_of(const struct rdt_rows *rows, enum rdt_radix radix)
{
	int64_t fit = 0;

	rdt_vec_each(row, &rows->all) {
		if (row->printed[radix] == NO_ADDRESS)
			return -1;
		if (row == rows->all.at || !row[-1].count)
			continue;
		uint64_t step = row->printed[radix] - row[-1].printed[radix];

		fit += row[-1].repeats ? step % row[-1].count == 0 : step == row[-1].count;
	}
	return fit;
}

static enum rdt_radix radix_of(const struct rdt_rows *rows, const struct rdt_register_role *command)
{
	const struct rdt_register_role *form = rows->form;

	if (form->radixes.count < 2)
		return form->radixes.count ? form->radixes.at[0] : RDT_HEX;
	enum rdt_radix best = (command && command->radixes.count ? command : form)->radixes.at[0];

	rdt_vec_each(radix, &form->radixes)
		if (fit_of(rows, *radix) > fit_of(rows, best))
			best = *radix;
	return fit_of(rows, best) < 0 ? RDT_HEX : best;
}

static int by_address(const void *left, const void *right)
{
	return RDT_ORDER(((const struct rdt_row *)left)->address,
	                 ((const struct rdt_row *)right)->address);
}

void rdt_rows_settle(struct rdt_rows *rows, const struct rdt_row_command *command)
{
	enum rdt_radix radix = radix_of(rows, command->role);
	const struct rdt_row *last = &rows->all.at[rows->all.count - 1];

	rows->ends_in_repeats = last->repeats;
	rdt_vec_each(row, &rows->all) {
		row->address = row->printed[radix];
		row->span = row->count;
		if (row->repeats && row->word && row != last &&
		    row[1].printed[radix] > row->address)
			row->span = row[1].printed[radix] - row->address;
		else if (row->repeats && row->word)
			row->span *= 2;
		if (rows->shown)
			row->order = rows->shown;
		else if (rows->form->order_varies && command->role && command->role->order)
			row->order = command->role->order;
	}
	rows->all.count -= !last->count;
	rdt_vec_sort(&rows->all, by_address);
}

static const struct rdt_row *row_at(const struct rdt_rows *rows, uint64_t address)
{
	size_t low = 0, high = rows->all.count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;

		if (rows->all.at[middle].address <= address)
			low = middle + 1;
		else
			high = middle;
	}
	return low ? &rows->all.at[low - 1] : NULL;
}

/* A value printed without its width has that of the map's registers, unless it is too large. */
static uint64_t span_of(const struct rdt_row *row, const struct rdt_register_map *map)
{
	static const unsigned char zeros[4];

	if (row->word || memcmp(row->bytes, zeros, sizeof(zeros)) != 0)
		return row->span;
	return map->width ? map->width / 8 : sizeof(uint32_t);
}

const struct rdt_row *rdt_rows_value(const struct rdt_rows *rows,
                                     const struct rdt_register_map *map, uint64_t address,
                                     unsigned width, int64_t *value)
{
	size_t bytes = width / 8;
	uint64_t sum = 0;

	for (size_t i = 0; i < bytes; i++) {
		const struct rdt_row *row = row_at(rows, address + i);

		if (!row || address + i - row->address >= span_of(row, map))
			return NULL;
		uint64_t byte = byte_of(row, row->order, (address + i - row->address) % row->count);

		sum |= byte << 8 * (map->big_endian ? bytes - 1 - i : i);
	}
	*value = (int64_t)sum;
	return row_at(rows, address);
}
