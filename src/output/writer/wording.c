#include "output/writer/wording.h"

#include "util/clock.h"

#include <stdio.h>
#include <time.h>

void rdt_add_part(struct rdt_buf *text, const char *separator, const char *format, ...)
{
	va_list args;

	rdt_buf_puts(text, text->len ? separator : "");
	va_start(args, format);
	rdt_buf_vprintf(text, format, args);
	va_end(args);
}

const char *rdt_join(struct rdt_heap *heap, const struct rdt_names *names, const char *separator)
{
	struct rdt_buf text = { .heap = heap };

	rdt_vec_each(name, names)
		rdt_buf_printf(&text, "%s%s", name == names->at ? "" : separator, *name);
	return rdt_buf_cstr(&text);
}

const char *rdt_list_text(struct rdt_heap *heap, const struct rdt_names *names, size_t most)
{
	if (names->count <= most)
		return names->count ? rdt_join(heap, names, ", ") : NULL;
	return rdt_format(heap, "%s and %zu more",
	                  rdt_join(heap, &(struct rdt_names){ names->at, most, most }, ", "),
	                  names->count - most);
}

const char *rdt_count_text(struct rdt_heap *heap, uint64_t count, const char *noun)
{
	struct rdt_buf text = { .heap = heap };
	char digits[24];
	int len = snprintf(digits, sizeof(digits), "%" PRIu64, count);

	for (int i = 0; i < len; i++) {
		if (i && (len - i) % 3 == 0)
			rdt_buf_putc(&text, ',');
		rdt_buf_putc(&text, digits[i]);
	}
	if (noun)
		rdt_buf_printf(&text, " %s%s", noun, count == 1 ? "" : "s");
	return rdt_buf_cstr(&text);
}

const char *rdt_plural(struct rdt_heap *heap, uint64_t count, const char *noun)
{
	return rdt_format(heap, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

const char *rdt_date_text(struct rdt_heap *heap, int64_t wall_us, const char *format)
{
	time_t seconds = (time_t)(wall_us / RDT_SECOND_US);
	struct tm date = { 0 };
	char text[64];

	(void)gmtime_r(&seconds, &date);
	return rdt_strdup(heap,
	                  (struct rdt_str){ text, strftime(text, sizeof(text), format, &date) });
}

const char *rdt_hex_text(struct rdt_heap *heap, int64_t value)
{
	return rdt_format(heap, "0x%" PRIx64, (uint64_t)value);
}

const char *rdt_field_value_text(struct rdt_heap *heap, uint64_t value)
{
	if (value < 10)
		return rdt_format(heap, "%" PRIu64, value);
	return rdt_format(heap, "%" PRIu64 " (0x%" PRIx64 ")", value, value);
}

const char *rdt_bits_text(struct rdt_heap *heap, unsigned msb, unsigned lsb)
{
	return msb == lsb ? rdt_format(heap, "bit %u", msb)
	                  : rdt_format(heap, "bits %u:%u", msb, lsb);
}

const char *rdt_field_text(struct rdt_heap *heap, const struct rdt_fields *fields, const char *name)
{
	struct rdt_str text = rdt_fields_get(fields, name).text;

	return text.len ? rdt_strdup(heap, text) : NULL;
}

const char *rdt_quoted_line(struct rdt_heap *heap, struct rdt_str line)
{
	char *text = rdt_strdup(heap, line);

	for (size_t i = 0; i < line.len; i++)
		if (text[i] == '\t' || !text[i])
			text[i] = ' ';
	return text;
}
