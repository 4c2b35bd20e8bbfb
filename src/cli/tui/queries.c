#include "cli/tui/views.h"

struct rdt_query *tui_query(struct tui_screen *screen, struct rdt_heap *heap, const char *format,
                            ...)
{
	struct rdt_buf sql = { .heap = heap };
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(&sql, format, args);
	va_end(args);
	return rdt_query_scan(heap, screen->model, rdt_buf_cstr(&sql));
}

const char *tui_text_at(struct rdt_heap *heap, struct rdt_query *query, size_t column)
{
	struct rdt_value value = rdt_query_value(query, column);

	if (value.type == RDT_INT)
		return rdt_format(heap, "%lld", (long long)value.number);
	return value.text.len ? rdt_strdup(heap, value.text) : "";
}

int64_t tui_int_at(struct rdt_query *query, size_t column)
{
	return rdt_value_int(rdt_query_value(query, column));
}

struct tui_place tui_place_at(struct rdt_query *query, size_t column)
{
	return (struct tui_place){ (uint32_t)rdt_query_value(query, column).number,
		                   (uint64_t)rdt_query_value(query, column + 1).number };
}

void tui_add_host(const struct tui_screen *screen, struct tui_row *row, const char *host)
{
	if (screen->several_hosts && host && *host)
		tui_addf(row, TUI_ACCENT, "%s ", host);
}

void tui_add_origin(const struct tui_screen *screen, struct tui_row *row, int64_t time_us,
                    const char *host)
{
	if (screen->width >= TUI_NARROW)
		tui_add_time(row, time_us);
	tui_add_host(screen, row, host);
}
