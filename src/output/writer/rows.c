#include "output/writer/rows.h"

#include "output/writer/json.h"
#include "output/writer/page.h"
#include "util/text.h"

/* A table's columns are sized from its first rows, so that the rest need not be held. */
#define MEASURED_ROWS 1000
#define MEASURED_BYTES (4 << 20)
#define MAX_COLUMN_WIDTH 120

struct column {
	const char *name;
	size_t width;
	bool has_numbers, has_text;
};

struct rdt_row_writer {
	struct rdt_heap *heap;
	const struct format *format;
	FILE *out;
	RDT_VEC(struct column) columns;
	size_t at;             /* the column of the next cell */
	struct rdt_buf text;   /* not yet written */
	struct rdt_names held; /* a table's first cells, until it is measured */
	size_t held_bytes;
	struct rdt_json *json;
};

/* A real number comes as text, with `is_number` set. */
struct format {
	void (*begin)(struct rdt_row_writer *rows);
	void (*put)(struct rdt_row_writer *rows, struct rdt_value value, bool is_number);
	void (*end)(struct rdt_row_writer *rows);
};

static void flush(struct rdt_row_writer *rows)
{
	(void)fwrite(rdt_buf_cstr(&rows->text), 1, rows->text.len, rows->out);
	rows->text.len = 0;
}

static bool ends_row(const struct rdt_row_writer *rows)
{
	return rows->at + 1 == rows->columns.count;
}

static const char *escaped(struct rdt_row_writer *rows, struct rdt_value value)
{
	struct rdt_buf cell = { .heap = rows->heap };

	if (value.type == RDT_INT)
		rdt_buf_int(&cell, value.number);
	else
		rdt_text_escape(&cell, value.text);
	return rdt_buf_cstr(&cell);
}

/* Frees the cell. */
static void print_table_cell(struct rdt_row_writer *rows, size_t at, const char *cell)
{
	const struct column *column = &rows->columns.at[at];

	rdt_page_add_cell(&rows->text, cell, column->width,
	                  column->has_numbers && !column->has_text);
	rdt_free(cell);
	if (at + 1 < rows->columns.count)
		return;
	while (rows->text.len && rows->text.ptr[rows->text.len - 1] == ' ')
		rows->text.len--;
	rdt_buf_putc(&rows->text, '\n');
	flush(rows);
}

static void hold_cell(struct rdt_row_writer *rows, struct column *column, struct rdt_value value)
{
	const char *cell = escaped(rows, value);
	size_t width = rdt_text_width(rdt_str_of(cell));

	if (width > column->width && width <= MAX_COLUMN_WIDTH)
		column->width = width;
	rdt_vec_push(rows->heap, &rows->held, cell);
}

static void print_held(struct rdt_row_writer *rows)
{
	for (size_t i = 0; i < rows->held.count; i++)
		print_table_cell(rows, i % rows->columns.count, rows->held.at[i]);
	rows->held.count = 0;
}

static void begin_table(struct rdt_row_writer *rows)
{
	rdt_vec_each(column, &rows->columns)
		hold_cell(rows, column, rdt_text(rdt_str_of(column->name)));
}

static void put_table(struct rdt_row_writer *rows, struct rdt_value value, bool is_number)
{
	struct column *column = &rows->columns.at[rows->at];

	if (!rows->held.count) {
		print_table_cell(rows, rows->at, escaped(rows, value));
		return;
	}
	column->has_numbers |= is_number;
	column->has_text |= !is_number && value.type == RDT_TEXT;
	rows->held_bytes += value.text.len;
	hold_cell(rows, column, value);
	if (ends_row(rows) && (rows->held.count > MEASURED_ROWS * rows->columns.count ||
	                       rows->held_bytes >= MEASURED_BYTES))
		print_held(rows);
}

static void add_csv_text(struct rdt_row_writer *rows, struct rdt_str text)
{
	const char *cell = escaped(rows, rdt_text(text));
	/* An empty text is quoted to tell it from NULL. */
	const char *quote = !*cell || strpbrk(cell, ",\"") ? "\"" : "";

	rdt_buf_puts(&rows->text, quote);
	/* A spreadsheet would run it as a formula. */
	if (strspn(cell + strspn(cell, " "), "=+-@"))
		rdt_buf_putc(&rows->text, '\'');
	for (const char *at = cell; *at; at++) {
		if (*at == '"')
			rdt_buf_putc(&rows->text, '"');
		rdt_buf_putc(&rows->text, *at);
	}
	rdt_buf_puts(&rows->text, quote);
	rdt_free(cell);
}

/* The header is written with the first row, so a query that fails at once leaves none behind. */
static void begin_csv(struct rdt_row_writer *rows)
{
	rdt_vec_each(column, &rows->columns) {
		rdt_buf_puts(&rows->text, rows->text.len ? "," : "");
		add_csv_text(rows, rdt_str_of(column->name));
	}
	rdt_buf_puts(&rows->text, "\r\n");
}

static void put_csv(struct rdt_row_writer *rows, struct rdt_value value, bool is_number)
{
	if (is_number)
		rdt_value_print(&rows->text, value);
	else if (value.type == RDT_TEXT)
		add_csv_text(rows, value.text);
	rdt_buf_puts(&rows->text, ends_row(rows) ? "\r\n" : ",");
	if (ends_row(rows))
		flush(rows);
}

/* A name that is taken becomes name:1, name:2 and so on, as in SQLite's subqueries. */
static void begin_json(struct rdt_row_writer *rows)
{
	struct rdt_map taken = { .heap = rows->heap };

	rdt_vec_each(column, &rows->columns) {
		struct rdt_buf name = { .heap = rows->heap };

		rdt_text_repair(&name, rdt_str_of(column->name));
		column->name = rdt_buf_cstr(&name);
		for (size_t n = 1; !rdt_map_add(&taken, rdt_str_of(column->name)); n++)
			column->name = rdt_format(rows->heap, "%s:%zu", name.ptr, n);
	}
	rows->json = rdt_json_begin(rows->heap, RDT_JSON_ROWS, rows->out);
}

static void put_json(struct rdt_row_writer *rows, struct rdt_value value, bool is_number)
{
	const char *key = rows->columns.at[rows->at].name;

	if (!rows->at)
		rdt_json_object(rows->json, NULL);
	if (is_number && value.type == RDT_TEXT)
		rdt_json_literal(rows->json, key, value.text);
	else
		rdt_json_value(rows->json, key, value);
	if (ends_row(rows))
		rdt_json_close(rows->json);
}

static void end_json(struct rdt_row_writer *rows)
{
	rdt_json_end(rows->json);
}

const char *const rdt_row_formats[] = { "table", "csv", "json", NULL };
static const struct format formats[] = {
	{ begin_table, put_table, print_held },
	{ begin_csv, put_csv, flush },
	{ begin_json, put_json, end_json },
};

_Static_assert(RDT_COUNT(formats) + 1 == RDT_COUNT(rdt_row_formats), "a writer for each format");

struct rdt_row_writer *rdt_row_writer_begin(struct rdt_heap *parent, const char *const *names,
                                            int format, FILE *out)
{
	struct rdt_heap *heap = rdt_heap_child(parent);
	struct rdt_row_writer *rows = RDT_NEW(heap, struct rdt_row_writer);

	*rows = (struct rdt_row_writer){ heap, &formats[format], out, .text.heap = heap };
	for (; *names; names++)
		rdt_vec_push(heap, &rows->columns, (struct column){ .name = *names });
	rows->format->begin(rows);
	return rows;
}

static void put(struct rdt_row_writer *rows, struct rdt_value value, bool is_real)
{
	rows->format->put(rows, value, is_real || value.type == RDT_INT);
	rows->at = ends_row(rows) ? 0 : rows->at + 1;
}

void rdt_put_cell(struct rdt_row_writer *rows, struct rdt_value value)
{
	put(rows, value, false);
}

void rdt_put_text_cell(struct rdt_row_writer *rows, const char *text)
{
	put(rows, rdt_text_or_null(text), false);
}

void rdt_put_number_cell(struct rdt_row_writer *rows, int64_t number)
{
	put(rows, rdt_int_or_null(number), false);
}

void rdt_row_writer_end(struct rdt_row_writer *rows)
{
	rows->format->end(rows);
	rdt_heap_free(rows->heap);
}

void rdt_rows_write(struct rdt_heap *heap, struct rdt_query *query, int format, FILE *out)
{
	size_t columns = rdt_query_columns(query);
	const char **names = rdt_alloc(heap, (columns + 1) * sizeof(*names));

	/* SQLite may free the names when it takes the first step. */
	for (size_t i = 0; i < columns; i++)
		names[i] = rdt_strdup(heap, rdt_str_of(rdt_query_column_name(query, i)));
	struct rdt_row_writer *rows = rdt_row_writer_begin(heap, names, format, out);

	while (!ferror(out) && rdt_query_next(query)) {
		for (size_t i = 0; i < columns; i++) {
			struct rdt_value value = rdt_query_value(query, i);

			put(rows, value, value.type == RDT_TEXT && rdt_query_is_real(query, i));
		}
	}
	rdt_row_writer_end(rows);
}
