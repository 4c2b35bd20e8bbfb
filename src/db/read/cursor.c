#include "db/read/cursor.h"

#include "db/database.h"
#include "db/layout.h"
#include "util/list.h"
#include "util/map.h"

struct cursor {
	const struct rdt_layout *layout;
	struct rdt_query *query; /* NULL once it is closed */
	struct rdt_map texts;
	int64_t row[];
};

void *rdt_cursor_open(struct rdt_heap *heap, struct rdt_model *model,
                      const struct rdt_layout *layout, const char *from, ...)
{
	struct cursor *cursor = rdt_alloc(heap, sizeof(*cursor) + layout->row_bytes);
	struct rdt_buf sql = { .heap = heap };
	va_list args;

	va_start(args, from);
	rdt_buf_vprintf(&sql, from, args);
	va_end(args);
	/* Creating the views takes time, and a query of private tables does without them. */
	if (!rdt_str_starts(rdt_buf_str(&sql), "t_"))
		rdt_db_build(model, RDT_STAGE_VIEWS);
	cursor->layout = layout;
	cursor->texts.heap = heap;
	cursor->query = rdt_layout_select(heap, model, layout, rdt_buf_cstr(&sql));
	rdt_buf_free(&sql);
	return cursor->row;
}

bool rdt_cursor_next(const void *row)
{
	struct cursor *cursor = RDT_OWNER(row, struct cursor, row);
	const struct rdt_member *columns = cursor->layout->columns;

	if (!cursor->query || !rdt_layout_next(NULL, cursor->query, cursor->layout, cursor->row)) {
		rdt_cursor_close(row);
		return false;
	}
	for (size_t i = 0; i < cursor->layout->count; i++) {
		if (columns[i].type != RDT_MEMBER_STRING)
			continue;
		const char **text = (void *)((char *)cursor->row + columns[i].offset);

		if (*text)
			*text = rdt_map_intern(&cursor->texts, rdt_str_of(*text));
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
