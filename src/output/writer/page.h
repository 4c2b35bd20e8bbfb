/*
 * In: text that may hold any byte, rows of values, typed notes.
 * Out: text for a terminal (here), JSON (json.h), XML and HTML (xml.h), table or CSV (rows.h).
 * Uses: db, core, util.
 *
 * This is the text layout: paragraphs and aligned columns, escaped, wrapped, and coloured on
 * request.
 */
#ifndef RDT_OUTPUT_WRITER_PAGE_H
#define RDT_OUTPUT_WRITER_PAGE_H

#include "output/writer/wording.h"

#include <stdio.h>

#define RDT_PAGE_COLUMNS 100
#define RDT_GRID_MAX_COLUMNS 12

enum rdt_style {
	RDT_STYLE_PLAIN,
	RDT_STYLE_STRONG,
	RDT_STYLE_FAINT,
	RDT_STYLE_GOOD,
	RDT_STYLE_WARNING,
	RDT_STYLE_BAD,
};

struct rdt_page {
	struct rdt_heap *heap;
	FILE *out;
	bool colour;
};

/* Any string may be NULL. `text` and `tail` are escaped; `lead` and `hang` must be safe. */
struct rdt_paragraph {
	const char *lead; /* starts the first line */
	const char *hang; /* starts the others, padded to the width of `lead` */
	const char *text;
	const char *tail;        /* at the right edge of the first line, or below if it is long */
	const char *break_after; /* ends in a blank; the best place to break a long line */
	enum rdt_style lead_style, style;
	size_t max_lines; /* after which the text is cut short with "..."; 0 for no limit */
	size_t indent;    /* the column at which further lines begin; 0 for the width of `lead` */
	size_t min_room;  /* the text gets this many columns, even past the right edge */
};

void rdt_page_put(const struct rdt_page *page, struct rdt_paragraph paragraph);
#define RDT_PARAGRAPH(page, ...) rdt_page_put((page), (struct rdt_paragraph){ __VA_ARGS__ })
/* The common paragraph: `text` wrapped beside `lead`, which is safe or NULL. */
void rdt_page_text(const struct rdt_page *page, const char *lead, const char *text);
void rdt_page_printf(const struct rdt_page *page, const char *lead, const char *format, ...)
	RDT_PRINTF(3, 4);
/* Escaped, but never wrapped. */
void rdt_page_line(const struct rdt_page *page, const char *text);
void rdt_page_blank(const struct rdt_page *page);

/* Adds escaped text, padded to `width`, and the gap before the next column. */
void rdt_page_add_cell(struct rdt_buf *line, const char *cell, size_t width, bool align_right);

struct rdt_grid_row {
	const char *cells[RDT_GRID_MAX_COLUMNS]; /* NULL is empty */
	const char *note;                        /* goes on a line of its own below; may be NULL */
};

/* Aligned columns. Set the first three members. An empty column is left out, and the last wraps. */
struct rdt_grid {
	struct rdt_heap *heap;
	const char *alignment;       /* 'l' or 'r' for each column */
	struct rdt_grid_row heading; /* may be empty */
	RDT_VEC(struct rdt_grid_row) rows;
	size_t widths[RDT_GRID_MAX_COLUMNS];
};

/* Keeps an escaped copy of the cells. */
void rdt_grid_add(struct rdt_grid *grid, const struct rdt_grid_row *row);
/* The column of the page at which the grid's last column begins. */
size_t rdt_grid_last_start(const struct rdt_grid *grid);
void rdt_grid_print(const struct rdt_grid *grid, FILE *out);

/* Whether the environment names a UTF-8 locale. */
bool rdt_page_is_utf8(void);

#endif
