#include "output/writer/page.h"

#include "util/text.h"

#include <stdlib.h>

#define GAP 2
/* A longer cell pushes its own row out of line, and not the whole grid. */
#define MAX_CELL_COLUMNS 48
/* Neither a tail nor the cells of a grid leave wrapped text less room than this. */
#define MIN_TEXT_COLUMNS 40
#define ELLIPSIS "..."

static const char *const styles[] = {
	[RDT_STYLE_STRONG] = "1",     [RDT_STYLE_FAINT] = "2",  [RDT_STYLE_GOOD] = "1;32",
	[RDT_STYLE_WARNING] = "1;33", [RDT_STYLE_BAD] = "1;31",
};

/* Returns the width of `text`. */
static size_t put(const struct rdt_page *page, struct rdt_str text, enum rdt_style style)
{
	if (page->colour && styles[style] && text.len)
		(void)fprintf(page->out, "\033[%sm%.*s\033[0m", styles[style], RDT_STR_ARG(text));
	else
		(void)fprintf(page->out, "%.*s", RDT_STR_ARG(text));
	return rdt_text_width(text);
}

static void pad(const struct rdt_page *page, size_t from, size_t to)
{
	for (; from < to; from++)
		(void)fputc(' ', page->out);
}

void rdt_page_blank(const struct rdt_page *page)
{
	(void)fputc('\n', page->out);
}

/* Takes line `number` off `text`, and returns its width. */
static size_t put_line(const struct rdt_page *page, const struct rdt_paragraph *paragraph,
                       struct rdt_str *text, size_t room, size_t number)
{
	struct rdt_str fits = rdt_text_fit(*text, room);
	const char *mark = paragraph->break_after;

	if (fits.len < text->len && number == paragraph->max_lines) {
		size_t width =
			put(page, rdt_text_fit(*text, room - strlen(ELLIPSIS)), paragraph->style);

		text->len = 0;
		return width + put(page, RDT_STR(ELLIPSIS), paragraph->style);
	}
	if (fits.len < text->len && mark) {
		const char *found = memmem(fits.ptr, fits.len, mark, strlen(mark));

		if (found)
			room = rdt_text_width(
				       (struct rdt_str){ fits.ptr, (size_t)(found - fits.ptr) }) +
			       strlen(mark) - 1;
	}
	return put(page, rdt_text_wrap(text, room), paragraph->style);
}

/* Ends the line, which has reached `column`. */
static void put_tail(const struct rdt_page *page, struct rdt_str tail, size_t column)
{
	do {
		struct rdt_str part = rdt_text_split(tail, RDT_PAGE_COLUMNS - column);

		if (part.len)
			pad(page, column, RDT_PAGE_COLUMNS - rdt_text_width(part));
		(void)put(page, part, RDT_STYLE_PLAIN);
		rdt_page_blank(page);
		tail = rdt_str_skip(tail, part.len);
	} while (tail.len);
}

void rdt_page_put(const struct rdt_page *page, struct rdt_paragraph paragraph)
{
	struct rdt_heap *heap = rdt_heap_child(page->heap);
	struct rdt_str text = rdt_str_of(rdt_text_safe(heap, paragraph.text));
	struct rdt_str tail = rdt_str_of(rdt_text_safe(heap, paragraph.tail));
	struct rdt_str lead = rdt_str_of(paragraph.lead);

	while (!text.len && !tail.len && lead.len && lead.ptr[lead.len - 1] == ' ')
		lead.len--;
	size_t lead_width = put(page, lead, paragraph.lead_style);
	size_t indent = paragraph.indent ? paragraph.indent : lead_width;
	size_t room = indent + paragraph.min_room > RDT_PAGE_COLUMNS && paragraph.min_room
	                      ? paragraph.min_room
	                      : RDT_PAGE_COLUMNS - indent;
	size_t tail_room = tail.len ? rdt_text_width(tail) + GAP : 0;
	size_t width = rdt_text_width(text);
	bool beside = tail_room + RDT_MIN(width, MIN_TEXT_COLUMNS) <= room;

	if (beside)
		room -= tail_room;
	for (size_t line = 1; line == 1 || text.len; line++) {
		if (line > 1)
			pad(page, put(page, rdt_str_of(paragraph.hang), RDT_STYLE_PLAIN), indent);
		width = put_line(page, &paragraph, &text, room, line);
		put_tail(page, beside && line == 1 ? tail : RDT_STR(""), indent + width);
	}
	if (!beside && tail.len)
		put_tail(page, tail, 0);
	rdt_heap_free(heap);
}

void rdt_page_text(const struct rdt_page *page, const char *lead, const char *text)
{
	RDT_PARAGRAPH(page, .lead = lead, .text = text);
}

void rdt_page_printf(const struct rdt_page *page, const char *lead, const char *format, ...)
{
	struct rdt_buf text = { .heap = page->heap };
	va_list args;

	va_start(args, format);
	rdt_buf_vprintf(&text, format, args);
	va_end(args);
	rdt_page_text(page, lead, rdt_buf_cstr(&text));
	rdt_buf_free(&text);
}

void rdt_page_line(const struct rdt_page *page, const char *text)
{
	const char *safe = rdt_text_safe(page->heap, text);

	(void)fprintf(page->out, "%s\n", safe);
	rdt_free(safe);
}

static size_t width_of(const char *text)
{
	return rdt_text_width(rdt_str_of(text));
}

void rdt_page_add_cell(struct rdt_buf *line, const char *cell, size_t width, bool align_right)
{
	size_t used = width_of(cell);
	int spare = used < width ? (int)(width - used) : 0;
	int before = align_right ? spare : 0;

	rdt_buf_printf(line, "%*s%s%*s", before, "", cell ? cell : "", spare - before + GAP, "");
}

void rdt_grid_add(struct rdt_grid *grid, const struct rdt_grid_row *row)
{
	struct rdt_grid_row safe = { .note = row->note };

	for (size_t i = 0; grid->alignment[i]; i++) {
		if (!row->cells[i] || !*row->cells[i])
			continue;
		safe.cells[i] = rdt_text_safe(grid->heap, row->cells[i]);
		size_t width = RDT_MAX(width_of(safe.cells[i]), width_of(grid->heading.cells[i]));

		grid->widths[i] = RDT_MAX(grid->widths[i], RDT_MIN(width, MAX_CELL_COLUMNS));
	}
	rdt_vec_push(grid->heap, &grid->rows, safe);
}

size_t rdt_grid_last_start(const struct rdt_grid *grid)
{
	size_t start = 0;

	for (size_t i = 0; grid->alignment[i + 1]; i++)
		start += grid->widths[i] ? grid->widths[i] + GAP : 0;
	return start;
}

static void print_row(const struct rdt_grid *grid, const struct rdt_grid_row *row, FILE *out)
{
	const struct rdt_page page = { grid->heap, out, false };
	struct rdt_buf lead = { .heap = grid->heap };
	size_t last = strlen(grid->alignment) - 1;

	for (size_t i = 0; i < last; i++)
		if (grid->widths[i])
			rdt_page_add_cell(&lead, row->cells[i], grid->widths[i],
			                  grid->alignment[i] == 'r');
	RDT_PARAGRAPH(&page, .lead = rdt_buf_cstr(&lead),
	              .text = grid->widths[last] ? row->cells[last] : NULL,
	              .indent = rdt_grid_last_start(grid), .min_room = MIN_TEXT_COLUMNS);
	if (row->note)
		rdt_page_text(&page, "     ^ ", row->note);
	rdt_buf_free(&lead);
}

void rdt_grid_print(const struct rdt_grid *grid, FILE *out)
{
	if (grid->heading.cells[0])
		print_row(grid, &grid->heading, out);
	rdt_vec_each(row, &grid->rows)
		print_row(grid, row, out);
}

/* Read from the environment, since a library must not call setlocale(). */
bool rdt_page_is_utf8(void)
{
	static const char *const variables[] = { "LC_ALL", "LC_CTYPE", "LANG" };

	for (size_t i = 0; i < RDT_COUNT(variables); i++) {
		const char *locale = getenv(variables[i]);

		if (locale && *locale)
			return strcasestr(locale, "utf-8") || strcasestr(locale, "utf8");
	}
	return false;
}
