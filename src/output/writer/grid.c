#include "output/writer/grid.h"

#include "util/text.h"

#define GAP 2
/* A longer cell pushes its own row out of line, and not the whole grid. */
#define MAX_CELL_WIDTH 48
#define MIN_WRAP_WIDTH 40

static size_t width_of(const char *text)
{
	return rdt_text_width(rdt_str_of(text));
}

static size_t larger(size_t a, size_t b)
{
	return a > b ? a : b;
}

void rdt_grid_add(struct rdt_grid *grid, const struct rdt_grid_row *row)
{
	struct rdt_grid_row safe = { .note = row->note };

	for (size_t i = 0; grid->alignment[i]; i++) {
		if (!row->cells[i] || !*row->cells[i])
			continue;
		safe.cells[i] = rdt_text_safe(grid->heap, row->cells[i]);
		size_t width = larger(width_of(safe.cells[i]), width_of(grid->heading.cells[i]));

		grid->widths[i] =
			larger(grid->widths[i], width < MAX_CELL_WIDTH ? width : MAX_CELL_WIDTH);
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

/* Prints what `line` holds and then `text`, whose further lines begin at `indent`. */
static void finish_line(struct rdt_buf *line, struct rdt_str text, size_t indent, FILE *out)
{
	size_t room =
		indent + MIN_WRAP_WIDTH < RDT_SHOW_WIDTH ? RDT_SHOW_WIDTH - indent : MIN_WRAP_WIDTH;

	do {
		if (text.len)
			rdt_buf_add(line, rdt_text_wrap(&text, room));
		while (line->len && line->ptr[line->len - 1] == ' ')
			line->len--;
		(void)fprintf(out, "%s\n", rdt_buf_cstr(line));
		line->len = 0;
		rdt_buf_printf(line, "%*s", (int)indent, "");
	} while (text.len);
	rdt_buf_free(line);
}

void rdt_show_prose(struct rdt_heap *heap, const char *label, const char *text, FILE *out)
{
	struct rdt_buf line = { .heap = heap }, safe = { .heap = heap };

	rdt_buf_puts(&line, label);
	rdt_text_escape(&safe, rdt_str_of(text));
	finish_line(&line, rdt_buf_str(&safe), width_of(label), out);
	rdt_buf_free(&safe);
}

static void print_row(const struct rdt_grid *grid, const struct rdt_grid_row *row, FILE *out)
{
	struct rdt_buf line = { .heap = grid->heap };
	size_t last = strlen(grid->alignment) - 1;

	for (size_t i = 0; i < last; i++) {
		if (!grid->widths[i])
			continue;
		const char *cell = row->cells[i] ? row->cells[i] : "";
		int spare = (int)(larger(grid->widths[i], width_of(cell)) - width_of(cell));
		int before = grid->alignment[i] == 'r' ? spare : 0;

		rdt_buf_printf(&line, "%*s%s%*s", before, "", cell, spare - before + GAP, "");
	}
	finish_line(&line, rdt_str_of(grid->widths[last] ? row->cells[last] : NULL),
	            rdt_grid_last_start(grid), out);
	if (row->note)
		rdt_show_prose(grid->heap, "     ^ ", row->note, out);
}

void rdt_grid_print(const struct rdt_grid *grid, FILE *out)
{
	if (grid->heading.cells[0])
		print_row(grid, &grid->heading, out);
	rdt_vec_each(row, &grid->rows)
		print_row(grid, row, out);
}
