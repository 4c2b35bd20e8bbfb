#include "output/html/html.h"

#include "output/writer/xml.h"
#include "util/text.h"

#define NAME_COLUMNS 240
#define PROSE_COLUMNS 1200
#define COLOURS 5 /* the classes s0 to s4 of report.css; s5 is grey */
#define ELLIPSIS "&#8230;"

void html_put(struct html *page, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(&page->out, format, args);
	va_end(args);
}

const char *html_fit(struct html *page, struct rdt_str text, size_t columns)
{
	struct rdt_buf safe = { .heap = page->heap }, out = { .heap = page->heap };
	size_t max_bytes = columns < SIZE_MAX / 4 ? 2 * columns + 16 : SIZE_MAX;

	rdt_text_escape(&safe, text);
	struct rdt_str part = rdt_buf_str(&safe);

	if (part.len > columns)
		part = rdt_text_fit(part, columns);
	/* Entities and combining marks take many bytes for a column, so bytes are limited too. */
	for (rdt_xml_escape(&out, part); out.len > max_bytes; rdt_xml_escape(&out, part)) {
		part.len = part.len * 3 / 4;
		while (part.len && (part.ptr[part.len] & 0xc0) == 0x80)
			part.len--;
		out.len = 0;
	}
	if (part.len < safe.len)
		rdt_buf_puts(&out, ELLIPSIS);
	rdt_buf_free(&safe);
	return rdt_buf_cstr(&out);
}

const char *html_text(struct html *page, const char *text)
{
	return html_fit(page, rdt_str_of(text), page->verbose ? SIZE_MAX : NAME_COLUMNS);
}

const char *html_prose(struct html *page, const char *text)
{
	const char *rest = html_fit(page, rdt_str_of(rdt_phrase_prose(page->heap, text)),
	                            page->verbose ? SIZE_MAX : PROSE_COLUMNS);
	struct rdt_buf out = { .heap = page->heap };

	for (;;) {
		const char *open = strchr(rest, '`');
		const char *close = open ? strchr(open + 1, '`') : NULL;

		if (!close)
			break;
		rdt_buf_printf(&out, "%.*s<code>%.*s</code>", (int)(open - rest), rest,
		               (int)(close - open - 1), open + 1);
		rest = close + 1;
	}
	rdt_buf_puts(&out, rest);
	return rdt_buf_cstr(&out);
}

const char *html_hosts(struct html *page, const char *text)
{
	struct rdt_buf out = { .heap = page->heap };

	for (const char *rest = html_text(page, text); *rest; rest++) {
		rdt_buf_putc(&out, *rest);
		if (*rest == ',' && rest[1] != ' ')
			rdt_buf_puts(&out, "<wbr/>");
	}
	return rdt_buf_cstr(&out);
}

const char *html_span(struct html *page, int64_t us)
{
	if (us < 1000)
		return rdt_format(page->heap, "%" PRId64 " &#181;s", us);
	if (us < 100000)
		return rdt_format(page->heap, "%d.%d ms", (int)(us / 1000), (int)(us / 100 % 10));
	return rdt_phrase_duration(page->heap, us);
}

void html_left_out(struct html *page, size_t count, const char *noun, const char *remedy)
{
	if (count)
		html_put(page, "<p class=\"omitted\">Left out: %s. %s</p>\n",
		         rdt_count_text(page->heap, count, noun), remedy);
}

void html_list(struct html *page, struct rdt_names items, size_t most, const char *noun,
               html_markup *markup)
{
	size_t shown = rdt_report_limit(page->report, items.count, most);

	if (!items.count)
		return;
	html_put(page, "<ul class=\"notes\">\n");
	for (size_t i = 0; i < shown; i++)
		html_put(page, "<li>%s</li>\n", markup(page, items.at[i]));
	html_put(page, "</ul>\n");
	html_left_out(page, items.count - shown, noun, HTML_SEE_VERBOSE);
}

void html_term(struct html *page, const char *term, const char *prose)
{
	if (prose)
		html_put(page, "<dt>%s</dt><dd>%s</dd>\n", term, html_prose(page, prose));
}

void html_steps(struct html *page, const struct rdt_names *steps)
{
	if (!steps->count)
		return;
	html_put(page, "<dt>Next</dt><dd><ol>\n");
	rdt_vec_each(step, steps)
		html_put(page, "<li>%s</li>\n", html_prose(page, *step));
	html_put(page, "</ol></dd>\n");
}

void html_open_svg(struct html *page, const char *id, int width, int height, const char *title,
                   const char *description)
{
	html_put(page,
	         "<div class=\"scroll\"><svg viewBox=\"0 0 %d %d\" width=\"%d\" height=\"%d\" "
	         "role=\"group\""
	         " aria-label=\"%s\" aria-describedby=\"%s\">\n<desc id=\"%s\">%s</desc>\n",
	         width, height, width, height, title, id, id, description);
}

void html_close_svg(struct html *page)
{
	html_put(page, "</svg></div>\n");
}

size_t html_colour(size_t index)
{
	return index < COLOURS ? index : COLOURS;
}

const char *html_colour_key(struct html *page, size_t index, bool hollow)
{
	return rdt_format(
		page->heap,
		"<svg viewBox=\"0 0 18 12\" width=\"18\" height=\"12\" aria-hidden=\"true\">"
		"<rect class=\"mark s%zu%s\" x=\"1\" y=\"1\" width=\"10\" height=\"10\" "
		"rx=\"5\"/></svg>",
		html_colour(index), hollow ? " hollow" : "");
}
