#include "output/screen/views.h"

struct rdt_query *screen_query(struct rdt_screen *screen, struct rdt_heap *heap, const char *format,
                               ...)
{
	struct rdt_buf sql = { .heap = heap };
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(&sql, format, args);
	va_end(args);
	return rdt_query_scan(heap, screen->input->result->model, rdt_buf_cstr(&sql));
}

const char *screen_text_at(struct rdt_heap *heap, struct rdt_query *query, size_t column)
{
	struct rdt_value value = rdt_query_value(query, column);

	if (value.type == RDT_INT)
		return rdt_format(heap, "%lld", (long long)value.number);
	return value.text.len ? rdt_strdup(heap, value.text) : "";
}

int64_t screen_int_at(struct rdt_query *query, size_t column)
{
	return rdt_value_int(rdt_query_value(query, column));
}

struct screen_place screen_place_at(struct rdt_query *query, size_t column)
{
	return (struct screen_place){ (uint32_t)rdt_query_value(query, column).number,
		                      (uint64_t)rdt_query_value(query, column + 1).number };
}
