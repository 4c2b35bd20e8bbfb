#include "output/screen/rows.h"

#include "util/text.h"

#include <inttypes.h>

#define MARGIN_COLUMNS 9
#define MIN_WRAP_COLUMNS 16

struct screen_row *screen_row_at(struct screen_rows *rows, struct screen_place place)
{
	struct screen_row *row = RDT_NEW(rows->heap, struct screen_row);

	*row = (struct screen_row){ rows->heap, rows->utf8, .place = place };
	rdt_vec_push(rows->heap, rows, row);
	return row;
}

struct screen_row *screen_row_new(struct screen_rows *rows)
{
	return screen_row_at(rows, (struct screen_place){ 0 });
}

static struct rdt_str escape(const struct screen_row *row, struct rdt_str text)
{
	struct rdt_buf safe = { .heap = row->heap };
	size_t start = 0;

	for (size_t i = 0; i < text.len; i++) {
		unsigned char byte = (unsigned char)text.ptr[i];

		if (byte != '\t' && (byte < 0x80 || row->utf8))
			continue;
		rdt_text_escape(&safe, (struct rdt_str){ text.ptr + start, i - start });
		if (byte == '\t')
			rdt_buf_putc(&safe, ' ');
		else
			rdt_buf_printf(&safe, "\\x%02x", byte);
		start = i + 1;
	}
	if (start < text.len)
		rdt_text_escape(&safe, rdt_str_skip(text, start));
	return rdt_buf_str(&safe);
}

static void add_safe(struct screen_row *row, enum rdt_span_style style, struct rdt_str text)
{
	rdt_vec_push(row->heap, &row->spans, (struct screen_span){ style, text });
	row->width += rdt_text_width(text);
}

void screen_add(struct screen_row *row, enum rdt_span_style style, struct rdt_str text)
{
	add_safe(row, style, escape(row, text));
}

void screen_puts(struct screen_row *row, enum rdt_span_style style, const char *text)
{
	screen_add(row, style, rdt_str_of(text));
}

void screen_addf(struct screen_row *row, enum rdt_span_style style, const char *format, ...)
{
	struct rdt_buf text = { .heap = row->heap };
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(&text, format, args);
	va_end(args);
	screen_add(row, style, rdt_buf_str(&text));
	rdt_buf_free(&text);
}

void screen_pad(struct screen_row *row, enum rdt_span_style style, size_t column)
{
	if (row->width < column)
		screen_addf(row, style, "%*s", (int)(column - row->width), "");
}

void screen_tab(struct screen_row *row, size_t column)
{
	screen_pad(row, RDT_SPAN_PLAIN, RDT_MAX(column, row->width + 2));
}

enum rdt_span_style screen_severity_style(enum rdt_severity severity)
{
	if (severity == RDT_INFO)
		return RDT_SPAN_ACCENT;
	return severity == RDT_WARNING ? RDT_SPAN_WARNING : RDT_SPAN_BAD;
}

void screen_add_severity(struct screen_row *row, enum rdt_severity severity)
{
	screen_addf(row, screen_severity_style(severity), "%-*s", MARGIN_COLUMNS,
	            rdt_severity_names[severity]);
}

void screen_add_time(struct screen_row *row, int64_t time_us)
{
	if (time_us == RDT_UNKNOWN)
		return;
	int64_t size = imaxabs(time_us);

	screen_addf(row, RDT_SPAN_FAINT, "[%s%*" PRId64 ".%06" PRId64 "] ", time_us < 0 ? "-" : "",
	            time_us < 0 ? 0 : 5, size / 1000000, size % 1000000);
}

void screen_add_wrapped(struct screen_rows *rows, enum rdt_span_style style, const char *text,
                        size_t width)
{
	struct screen_row *first = rows->at[rows->count - 1];
	size_t indent = first->width;
	size_t room = width > indent + MIN_WRAP_COLUMNS ? width - indent : MIN_WRAP_COLUMNS;
	struct rdt_str rest = escape(first, rdt_str_of(text));

	add_safe(first, style, rdt_text_wrap(&rest, room));
	while (rest.len) {
		struct screen_row *row = screen_row_at(rows, first->place);

		screen_pad(row, RDT_SPAN_PLAIN, indent);
		add_safe(row, style, rdt_text_wrap(&rest, room));
	}
}

/* A wide character that is cut in two leaves a blank. */
static struct rdt_str skip_columns(struct screen_row *row, struct rdt_str text, size_t *skip,
                                   size_t end)
{
	while (*skip && text.len) {
		struct rdt_str part = rdt_text_fit(text, *skip);
		size_t width = rdt_text_width(part);

		if (width > *skip)
			screen_pad(row, RDT_SPAN_PLAIN, RDT_MIN(row->width + 1, end));
		*skip = screen_less(*skip, width);
		text = rdt_str_skip(text, part.len);
	}
	return text;
}

void screen_add_clipped(struct screen_row *row, const struct screen_row *from, size_t skip,
                        size_t end)
{
	for (size_t i = 0; i < from->spans.count; i++) {
		struct screen_span span = from->spans.at[i];

		if (i >= from->fixed)
			span.text = skip_columns(row, span.text, &skip, end);
		size_t room = screen_less(end, row->width);
		struct rdt_str part = rdt_text_fit(span.text, room);

		if (rdt_text_width(part) > room)
			return;
		add_safe(row, span.style, part);
		if (part.len < span.text.len)
			return;
	}
}

struct rdt_str screen_row_text(struct screen_row *row)
{
	row->text.heap = row->heap;
	row->text.len = 0;
	rdt_vec_each(span, &row->spans)
		rdt_buf_add(&row->text, span->text);
	return rdt_buf_str(&row->text);
}
