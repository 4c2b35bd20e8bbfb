#include "output/writer/rows.h"

#include "output/writer/json.h"
#include "output/writer/page.h"
#include "util/map.h"
#include "util/text.h"

/* A table's columns are sized from its first rows, so that the rest need not be held. */
#define MEASURED_ROWS 1000
#define MEASURED_BYTES (4 << 20)
#define MAX_COLUMN_WIDTH 120

struct rows {
	struct rdt_heap *heap;
	struct rdt_query *query;
	size_t columns;
	struct rdt_buf line;
	FILE *out;
	const struct rdt_row_source *source; /* in place of `query` */
	struct rdt_value *row;               /* the latest of `source` */
};

static void write_line(struct rows *rows, const char *end)
{
	rdt_buf_puts(&rows->line, end);
	(void)fwrite(rdt_buf_cstr(&rows->line), 1, rows->line.len, rows->out);
	rows->line.len = 0;
}

static bool next_row(struct rows *rows)
{
	if (ferror(rows->out))
		return false;
	return rows->query ? rdt_query_next(rows->query)
	                   : rows->source->next(rows->source->self, rows->row);
}

static struct rdt_value value_of(const struct rows *rows, size_t column)
{
	return rows->query ? rdt_query_value(rows->query, column) : rows->row[column];
}

static struct rdt_str name_of(const struct rows *rows, size_t column)
{
	return rdt_str_of(rows->query ? rdt_query_column_name(rows->query, column)
	                              : rows->source->names[column]);
}

static bool is_number(const struct rows *rows, size_t column, struct rdt_value value)
{
	return value.type == RDT_INT || (rows->query && rdt_query_is_real(rows->query, column));
}

struct column {
	size_t width;
	bool has_numbers, has_text;
};

static char *table_cell(struct rows *rows, struct rdt_value value)
{
	struct rdt_buf cell = { .heap = rows->heap };

	if (value.type == RDT_INT)
		rdt_buf_int(&cell, value.number);
	else
		rdt_text_escape(&cell, value.text);
	(void)rdt_buf_cstr(&cell);
	return cell.ptr;
}

/* Adds the next of a row's cells, and frees it. */
static void put_table_cell(struct rows *rows, const struct column *columns, size_t at,
                           const char *cell)
{
	rdt_page_add_cell(&rows->line, cell, columns[at].width,
	                  columns[at].has_numbers && !columns[at].has_text);
	rdt_free(cell);
	if (at + 1 < rows->columns)
		return;
	while (rows->line.len && rows->line.ptr[rows->line.len - 1] == ' ')
		rows->line.len--;
	write_line(rows, "\n");
}

/* The header and the first rows, cell by cell. */
static struct rdt_names measure_table(struct rows *rows, struct column *columns)
{
	struct rdt_names cells = { 0 };
	size_t bytes = 0;

	for (size_t i = 0; i < rows->columns; i++)
		rdt_vec_push(rows->heap, &cells, table_cell(rows, rdt_text(name_of(rows, i))));
	for (size_t row = 0; row < MEASURED_ROWS && bytes < MEASURED_BYTES && next_row(rows);
	     row++) {
		for (size_t i = 0; i < rows->columns; i++) {
			struct rdt_value value = value_of(rows, i);

			if (is_number(rows, i, value))
				columns[i].has_numbers = true;
			else if (value.type == RDT_TEXT)
				columns[i].has_text = true;
			bytes += value.text.len;
			rdt_vec_push(rows->heap, &cells, table_cell(rows, value));
		}
	}
	return cells;
}

static void write_table(struct rows *rows)
{
	size_t count = rows->columns;
	struct column *columns = rdt_alloc(rows->heap, count * sizeof(*columns));
	struct rdt_names cells = measure_table(rows, columns);

	for (size_t i = 0; i < cells.count; i++) {
		size_t width = rdt_text_width(rdt_str_of(cells.at[i]));

		if (width > columns[i % count].width && width <= MAX_COLUMN_WIDTH)
			columns[i % count].width = width;
	}
	for (size_t i = 0; i < cells.count; i++)
		put_table_cell(rows, columns, i % count, cells.at[i]);
	while (next_row(rows))
		for (size_t i = 0; i < count; i++)
			put_table_cell(rows, columns, i, table_cell(rows, value_of(rows, i)));
}

static void put_csv_text(struct rows *rows, struct rdt_str text)
{
	char *cell = table_cell(rows, rdt_text(text));
	/* An empty text is quoted to tell it from NULL. */
	const char *quote = !*cell || strpbrk(cell, ",\"") ? "\"" : "";

	rdt_buf_puts(&rows->line, quote);
	/* A spreadsheet would run it as a formula. */
	if (strspn(cell + strspn(cell, " "), "=+-@"))
		rdt_buf_putc(&rows->line, '\'');
	for (const char *at = cell; *at; at++) {
		if (*at == '"')
			rdt_buf_putc(&rows->line, '"');
		rdt_buf_putc(&rows->line, *at);
	}
	rdt_buf_puts(&rows->line, quote);
	rdt_free(cell);
}

static void write_csv(struct rows *rows)
{
	/* A query that fails at once leaves no header behind. */
	bool more = next_row(rows);

	for (size_t i = 0; i < rows->columns; i++) {
		rdt_buf_puts(&rows->line, i ? "," : "");
		put_csv_text(rows, name_of(rows, i));
	}
	write_line(rows, "\r\n");
	for (; more; more = next_row(rows)) {
		for (size_t i = 0; i < rows->columns; i++) {
			struct rdt_value value = value_of(rows, i);

			rdt_buf_puts(&rows->line, i ? "," : "");
			if (is_number(rows, i, value))
				rdt_value_print(&rows->line, value);
			else if (value.type == RDT_TEXT)
				put_csv_text(rows, value.text);
		}
		write_line(rows, "\r\n");
	}
}

/* A name that is taken becomes name:1, name:2 and so on, as in SQLite's subqueries. */
static struct rdt_names json_keys(struct rows *rows)
{
	struct rdt_names keys = { 0 };
	struct rdt_map taken = { .heap = rows->heap };

	for (size_t i = 0; i < rows->columns; i++) {
		struct rdt_buf name = { .heap = rows->heap };

		rdt_text_repair(&name, name_of(rows, i));
		size_t len = name.len;

		for (size_t n = 1; rdt_map_get(&taken, rdt_buf_str(&name)); n++) {
			name.len = len;
			rdt_buf_printf(&name, ":%zu", n);
		}
		rdt_vec_push(rows->heap, &keys, rdt_buf_cstr(&name));
		rdt_map_put(&taken, rdt_buf_str(&name), rows);
	}
	return keys;
}

static void write_json(struct rows *rows)
{
	struct rdt_names keys = json_keys(rows);
	struct rdt_json *json = rdt_json_begin(rows->heap, RDT_JSON_ROWS, rows->out);

	while (next_row(rows)) {
		rdt_json_object(json, NULL);
		for (size_t i = 0; i < keys.count; i++) {
			struct rdt_value value = value_of(rows, i);

			if (value.type == RDT_TEXT && is_number(rows, i, value))
				rdt_json_literal(json, keys.at[i], value.text);
			else
				rdt_json_value(json, keys.at[i], value);
		}
		rdt_json_close(json);
	}
	rdt_json_end(json);
}

const char *const rdt_row_formats[] = { "table", "csv", "json", NULL };
static void (*const writers[])(struct rows *) = { write_table, write_csv, write_json };

_Static_assert(RDT_COUNT(writers) + 1 == RDT_COUNT(rdt_row_formats), "a writer for each format");

void rdt_rows_write(struct rdt_heap *heap, struct rdt_query *query, int format, FILE *out)
{
	struct rdt_heap *own = rdt_heap_child(heap);
	struct rows rows = { own, query, rdt_query_columns(query), { .heap = own }, .out = out };

	writers[format](&rows);
	rdt_heap_free(own);
}

void rdt_rows_write_from(struct rdt_heap *heap, const struct rdt_row_source *source, int format,
                         FILE *out)
{
	struct rdt_heap *own = rdt_heap_child(heap);
	struct rows rows = { .heap = own,
		             .columns = source->columns,
		             .line.heap = own,
		             .out = out,
		             .source = source };

	rows.row = rdt_alloc(own, rows.columns * sizeof(*rows.row));
	writers[format](&rows);
	rdt_heap_free(own);
}
