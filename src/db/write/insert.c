/* Inserts a batch with one statement, which reads it through a virtual table. */
#include "db/write/batch.h"

#include "util/text.h"

#include <errno.h>

#define MIN_ROWS_TO_BIND 256
#define SOURCE "t_batch"
#define SOURCE_SCHEMA                                                                              \
	"CREATE TABLE x(c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15,c16,c17,c18,c19,"       \
	"c20,c21,c22,c23,c24,c25,c26,c27,c28,c29,c30,c31,c32,c33,c34,c35,c36,c37,c38,c39,c40)"

static struct rdt_cell_table *table_of(sqlite3_vtab_cursor *cursor)
{
	return RDT_OWNER(cursor, struct rdt_cell_table, cursor);
}

static int source_connect(sqlite3 *db, void *source, int argc, const char *const *argv,
                          sqlite3_vtab **out, char **error)
{
	(void)argc;
	(void)argv;
	(void)error;
	*out = source;
	return sqlite3_declare_vtab(db, SOURCE_SCHEMA);
}

static int source_disconnect(sqlite3_vtab *source)
{
	(void)source;
	return SQLITE_OK;
}

static int source_plan(sqlite3_vtab *source, sqlite3_index_info *plan)
{
	(void)source;
	(void)plan;
	return SQLITE_OK;
}

static int cursor_open(sqlite3_vtab *source, sqlite3_vtab_cursor **out)
{
	*out = &RDT_OWNER(source, struct rdt_cell_table, base)->cursor;
	return SQLITE_OK;
}

static int cursor_close(sqlite3_vtab_cursor *cursor)
{
	(void)cursor;
	return SQLITE_OK;
}

/* The one scan begins where rdt_insert_cells() has put `row`. */
static int cursor_start(sqlite3_vtab_cursor *cursor, int plan, const char *plan_text, int argc,
                        sqlite3_value **argv)
{
	(void)cursor;
	(void)plan;
	(void)plan_text;
	(void)argc;
	(void)argv;
	return SQLITE_OK;
}

static int cursor_next(sqlite3_vtab_cursor *cursor)
{
	table_of(cursor)->row += table_of(cursor)->columns;
	return SQLITE_OK;
}

static int cursor_ended(sqlite3_vtab_cursor *cursor)
{
	return table_of(cursor)->row == table_of(cursor)->end;
}

static int cursor_column(sqlite3_vtab_cursor *cursor, sqlite3_context *result, int column)
{
	const struct rdt_cell *cell = table_of(cursor)->row + column;

	if (cell->type == RDT_INT)
		sqlite3_result_int64(result, cell->number);
	else if (cell->type == RDT_TEXT)
		sqlite3_result_text(result, cell->text, (int)cell->len, SQLITE_STATIC);
	return SQLITE_OK;
}

static int cursor_rowid(sqlite3_vtab_cursor *cursor, sqlite3_int64 *rowid)
{
	*rowid = table_of(cursor)->end - table_of(cursor)->row;
	return SQLITE_OK;
}

/* With no xCreate it belongs to the connection, and leaves no trace in the file. */
static const sqlite3_module source_module = {
	.xConnect = source_connect,
	.xBestIndex = source_plan,
	.xDisconnect = source_disconnect,
	.xOpen = cursor_open,
	.xClose = cursor_close,
	.xFilter = cursor_start,
	.xNext = cursor_next,
	.xEof = cursor_ended,
	.xColumn = cursor_column,
	.xRowid = cursor_rowid,
};

static void check(const struct rdt_inserter *inserter, int code)
{
	rdt_db_check_on(inserter->heap, inserter->model, code);
}

static bool same(const struct rdt_cell *a, const struct rdt_cell *b)
{
	if (a->type != b->type)
		return false;
	if (a->type == RDT_TEXT)
		return a->len == b->len && !memcmp(a->text, b->text, a->len);
	return a->type == RDT_NULL || a->number == b->number;
}

/* A bit for each column that has one value in all rows. Binding that is cheaper than reading it. */
static uint64_t constant_columns(const struct rdt_cells *cells, size_t columns)
{
	uint64_t constant = 0;

	if (cells->count < MIN_ROWS_TO_BIND * columns)
		return 0;
	for (size_t column = 0; column < columns; column++) {
		const struct rdt_cell first = cells->at[column];
		size_t at = column + columns;

		while (at < cells->count && same(&first, &cells->at[at]))
			at += columns;
		constant |= (uint64_t)(at >= cells->count) << column;
	}
	return constant;
}

static void read_columns(struct rdt_inserter *inserter, struct rdt_table *table)
{
	const char *sql = rdt_format(inserter->scratch, "PRAGMA table_info(%s)", table->name);
	const char **names = rdt_alloc(inserter->heap, table->columns * sizeof(*names));
	sqlite3_stmt *info = NULL;
	size_t count = 0;

	check(inserter, sqlite3_prepare_v2(inserter->model->db, sql, -1, &info, NULL));
	struct rdt_cleanup *cleanup = rdt_defer(inserter->heap, rdt_db_finalize, info);

	for (; sqlite3_step(info) == SQLITE_ROW; count++) {
		const char *name = (const char *)sqlite3_column_text(info, 1);

		if (!name)
			rdt_raise_nomem(inserter->heap);
		if (count >= table->columns)
			continue;
		names[count] = rdt_text_copy(inserter->heap, name);
		table->default_one |= (uint64_t)(sqlite3_column_type(info, 4) != SQLITE_NULL)
		                      << count;
	}
	check(inserter, sqlite3_reset(info));
	rdt_release(cleanup);
	if (count != table->columns)
		rdt_raise(inserter->heap, -EINVAL, "%s has %zu columns, not %zu", table->name,
		          count, table->columns);
	table->column_names = names;
}

/* Trailing columns that hold their default are left out. Leaving out others would be slower. */
static size_t columns_to_give(const struct rdt_table *table, const struct rdt_cell *row,
                              uint64_t constant)
{
	size_t given = table->columns;

	for (; given > 1 && constant >> (given - 1) & 1U; given--) {
		const struct rdt_cell *cell = &row[given - 1];
		bool is_one = cell->type == RDT_INT && cell->number == 1;

		if (table->default_one >> (given - 1) & 1U ? !is_one : cell->type != RDT_NULL)
			break;
	}
	return given;
}

static void prepare_insert(struct rdt_inserter *inserter, struct rdt_table *table)
{
	sqlite3 *db = inserter->model->db;
	struct rdt_buf sql = { .heap = inserter->scratch };

	if (!inserter->registered)
		check(inserter,
		      sqlite3_create_module(db, SOURCE, &source_module, &inserter->source));
	inserter->registered = true;
	rdt_release(table->finalize);
	table->finalize = NULL;
	rdt_buf_printf(&sql, "INSERT OR REPLACE INTO %s", table->name);
	if (table->given < table->columns) {
		for (size_t column = 0; column < table->given; column++)
			rdt_buf_printf(&sql, "%c%s", column ? ',' : '(',
			               table->column_names[column]);
		rdt_buf_putc(&sql, ')');
	}
	rdt_buf_puts(&sql, " SELECT ");
	for (size_t column = 0; column < table->given; column++)
		rdt_buf_printf(&sql, "%s%c%zu", column ? "," : "",
		               table->constant >> column & 1U ? '?' : 'c', column + 1);
	rdt_buf_puts(&sql, " FROM " SOURCE);
	check(inserter, sqlite3_prepare_v2(db, rdt_buf_cstr(&sql), -1, &table->insert, NULL));
	table->finalize = rdt_defer(inserter->heap, rdt_db_finalize, table->insert);
}

static int bind_cell(sqlite3_stmt *statement, int at, const struct rdt_cell *cell)
{
	if (cell->type == RDT_INT)
		return sqlite3_bind_int64(statement, at, cell->number);
	if (cell->type == RDT_TEXT)
		return sqlite3_bind_text(statement, at, cell->text, (int)cell->len, SQLITE_STATIC);
	return sqlite3_bind_null(statement, at);
}

void rdt_insert_begin(const struct rdt_inserter *inserter)
{
	sqlite3 *db = inserter->model->db;

	if (sqlite3_get_autocommit(db))
		check(inserter, sqlite3_exec(db, "BEGIN", NULL, NULL, NULL));
}

void rdt_insert_cells(struct rdt_inserter *inserter, struct rdt_table *table,
                      struct rdt_cells *cells)
{
	if (!cells->count)
		return;
	uint64_t constant = constant_columns(cells, table->columns);

	if (constant && !table->column_names)
		read_columns(inserter, table);
	size_t given = columns_to_give(table, cells->at, constant);

	if (!table->insert || constant != table->constant || given != table->given) {
		table->given = given;
		table->constant = constant;
		prepare_insert(inserter, table);
	}
	for (size_t i = 0; i < given; i++)
		if (constant >> i & 1U)
			check(inserter, bind_cell(table->insert, (int)i + 1, &cells->at[i]));
	rdt_insert_begin(inserter);
	inserter->source.row = cells->at;
	inserter->source.end = cells->at + cells->count;
	inserter->source.columns = table->columns;
	(void)sqlite3_step(table->insert);
	inserter->source.row = inserter->source.end = NULL;
	cells->count = 0;
	check(inserter, sqlite3_reset(table->insert));
}

struct rdt_cell rdt_insert_text(struct rdt_inserter *inserter, struct rdt_str text)
{
	if (!rdt_text_is_ascii(text)) {
		struct rdt_buf repaired = { .heap = inserter->scratch };

		rdt_text_repair(&repaired, text);
		text = rdt_buf_str(&repaired);
	}
	return (struct rdt_cell){ .type = RDT_TEXT, .len = (uint32_t)text.len, .text = text.ptr };
}

static void insert_rows(struct rdt_inserter *inserter, struct rdt_table *table,
                        struct rdt_str batch)
{
	for (const char *at = batch.ptr; at < batch.ptr + batch.len;) {
		struct rdt_cell *cell =
			rdt_cells_add(inserter->heap, &inserter->cells, table->columns);

		for (const struct rdt_cell *end = cell + table->columns; cell < end; cell++) {
			at = rdt_unpack_column(at, cell);
			if (cell->type == RDT_TEXT)
				*cell = rdt_insert_text(inserter,
				                        (struct rdt_str){ cell->text, cell->len });
		}
	}
	rdt_insert_cells(inserter, table, &inserter->cells);
}

void rdt_insert_batch(struct rdt_inserter *inserter, struct rdt_table *table, struct rdt_str batch)
{
	inserter->scratch = rdt_heap_child(inserter->heap);
	/* Events are packed in their own way, and have no row of columns until they are split. */
	if (table->columns)
		insert_rows(inserter, table, batch);
	else
		rdt_insert_events(inserter, batch);
	rdt_heap_free(inserter->scratch);
}
