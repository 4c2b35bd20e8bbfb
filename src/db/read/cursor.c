#include "db/read/cursor.h"

#include "db/model.h"
#include "util/list.h"
#include "util/map.h"

struct cursor {
	const struct rdt_column *columns;
	struct rdt_query *query; /* NULL once it is closed */
	struct rdt_map texts;
	int64_t row[];
};

void *rdt_cursor_open(struct rdt_heap *heap, struct rdt_model *model,
                      const struct rdt_column *columns, size_t row_bytes, const char *from, ...)
{
	struct cursor *cursor = rdt_alloc(heap, sizeof(*cursor) + row_bytes);
	struct rdt_buf sql = { .heap = heap };
	va_list args;

	for (const struct rdt_column *column = columns; column->sql; column++)
		rdt_buf_printf(&sql, "%s %s", sql.len ? "," : "SELECT", column->sql);
	rdt_buf_puts(&sql, " FROM ");
	va_start(args, from);
	rdt_buf_vprintf(&sql, from, args);
	va_end(args);
	cursor->columns = columns;
	cursor->texts.heap = heap;
	/* Creating the views takes time, and a query of a private table does without them. */
	cursor->query = (rdt_str_starts(rdt_str_of(from), "t_")
	                         ? rdt_query_tables
	                         : rdt_query_scan)(heap, model, rdt_buf_cstr(&sql));
	rdt_buf_free(&sql);
	return cursor->row;
}

static const char *intern(struct rdt_map *texts, struct rdt_value value)
{
	if (value.type != RDT_TEXT)
		return NULL;
	char *text = rdt_map_get(texts, value.text);

	if (!text) {
		text = rdt_strdup(texts->heap, value.text);
		rdt_map_put(texts, value.text, text);
	}
	return text;
}

bool rdt_cursor_next(const void *row)
{
	struct cursor *cursor = RDT_OWNER(row, struct cursor, row);

	if (!cursor->query || !rdt_query_next(cursor->query)) {
		rdt_cursor_close(row);
		return false;
	}
	for (size_t i = 0; cursor->columns[i].sql; i++) {
		struct rdt_value value = rdt_query_value(cursor->query, i);
		void *member = (char *)cursor->row + cursor->columns[i].offset;

		if (cursor->columns[i].type == RDT_COLUMN_TEXT)
			*(const char **)member = intern(&cursor->texts, value);
		else if (cursor->columns[i].type == RDT_COLUMN_FLAG)
			*(bool *)member = value.type == RDT_INT && value.number;
		else
			*(int64_t *)member = rdt_value_int(value);
	}
	return true;
}

void rdt_cursor_close(const void *row)
{
	struct cursor *cursor = RDT_OWNER(row, struct cursor, row);

	rdt_query_close(cursor->query);
	cursor->query = NULL;
}

const char *rdt_sql_list(struct rdt_heap *heap, const int64_t *numbers, size_t count)
{
	struct rdt_buf list = { .heap = heap };

	for (size_t i = 0; i < count; i++) {
		rdt_buf_puts(&list, i ? "," : "");
		rdt_buf_int(&list, numbers[i]);
	}
	return rdt_buf_cstr(&list);
}
