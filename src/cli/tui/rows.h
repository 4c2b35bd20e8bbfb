/* Styled rows of text, safe for a terminal: what the views make and the painter shows. */
#ifndef RDT_CLI_TUI_ROWS_H
#define RDT_CLI_TUI_ROWS_H

#include "core/terms.h"
#include "util/str.h"
#include "util/vec.h"

enum tui_style {
	TUI_PLAIN,
	TUI_STRONG,
	TUI_FAINT,
	TUI_ACCENT,
	TUI_GOOD,
	TUI_WARNING,
	TUI_BAD,
	TUI_BAR,
	TUI_CHOSEN,
	TUI_MATCH,
	TUI_STYLE_COUNT,
};

struct tui_span {
	enum tui_style style;
	struct rdt_str text;
};

/* A line of the log. Lines count from 1, so a zeroed one is nowhere. */
struct tui_place {
	uint32_t source;
	uint64_t line;
};

/* A span that can be chosen within its row. */
struct tui_cell {
	size_t span;
	int64_t id;
};

struct tui_row {
	struct rdt_heap *heap;
	bool utf8; /* otherwise all text is made ASCII */
	RDT_VEC(struct tui_span) spans;
	size_t width;
	size_t fixed; /* the spans that stay when it is scrolled sideways */
	uint64_t key; /* what it shows, in a form that outlives the row */
	struct tui_place place;
	RDT_VEC(struct tui_cell) cells;
};

/* Set `heap` and `utf8`, and leave the rest zero. */
struct tui_rows {
	struct rdt_heap *heap;
	bool utf8;
	struct tui_row **at;
	size_t count, room;
};

struct tui_row *tui_row_new(struct tui_rows *rows);
/* These escape their text. */
void tui_add(struct tui_row *row, enum tui_style style, struct rdt_str text);
void tui_addf(struct tui_row *row, enum tui_style style, const char *format, ...) RDT_PRINTF(3, 4);
/* Adds blanks up to `column`. */
void tui_pad(struct tui_row *row, enum tui_style style, size_t column);
/* Ends a column of a table: pads to `column`, and by two blanks at least. */
void tui_tab(struct tui_row *row, size_t column);
/* The severity's name, padded to a margin's width. */
void tui_add_severity(struct tui_row *row, enum rdt_severity severity);
/* As dmesg prints it, with a blank after it. Nothing for RDT_UNKNOWN. */
void tui_add_time(struct tui_row *row, int64_t time_us);
/* Continues the last row, and wraps at `width` into new ones with its indent and place. */
void tui_add_wrapped(struct tui_rows *rows, enum tui_style style, const char *text, size_t width);
/* Adds what fits of `from` before column `end`, less `skip` columns after its fixed spans. */
void tui_add_clipped(struct tui_row *row, const struct tui_row *from, size_t skip, size_t end);
/* Without its styles. */
void tui_row_print(struct rdt_buf *out, const struct tui_row *row);

enum tui_style tui_severity_style(enum rdt_severity severity);

static inline size_t tui_min(size_t a, size_t b)
{
	return a < b ? a : b;
}

/* a - b, and no less than 0. */
static inline size_t tui_less(size_t a, size_t b)
{
	return a > b ? a - b : 0;
}

#endif
