/* Styled rows of text, safe for a terminal: what the views make. */
#ifndef RDT_OUTPUT_SCREEN_ROWS_H
#define RDT_OUTPUT_SCREEN_ROWS_H

#include "rdmatriage_live.h"

#include "core/terms.h"
#include "util/str.h"
#include "util/vec.h"

struct screen_span {
	enum rdt_span_style style;
	struct rdt_str text;
};

/* A line of the log. Lines count from 1, so a zeroed one is nowhere. */
struct screen_place {
	uint32_t source;
	uint64_t line;
};

/* A span that can be chosen within its row. */
struct screen_cell {
	size_t span;
	int64_t id;
};

struct screen_row {
	struct rdt_heap *heap;
	bool utf8; /* otherwise all text is made ASCII */
	RDT_VEC(struct screen_span) spans;
	size_t width;
	size_t fixed;     /* the spans that stay when it is scrolled sideways */
	uint64_t key;     /* names what it shows, so that the cursor finds it again in a new list */
	const void *data; /* what its view keeps for the detail */
	struct screen_place place;
	struct rdt_buf text; /* for screen_row_text() */
	RDT_VEC(struct screen_cell) cells;
};

/* Set `heap` and `utf8`, and leave the rest zero. */
struct screen_rows {
	struct rdt_heap *heap;
	bool utf8;
	struct screen_row **at;
	size_t count, room;
};

/* An empty row that is in no list, with the heap and encoding of another row or of a list. */
#define SCREEN_ROW_LIKE(other) ((struct screen_row){ .heap = (other)->heap, .utf8 = (other)->utf8 })

struct screen_row *screen_row_new(struct screen_rows *rows);
/* A new row that leads to that line of the log. */
struct screen_row *screen_row_at(struct screen_rows *rows, struct screen_place place);
/* These escape their text. screen_puts() accepts NULL. */
void screen_puts(struct screen_row *row, enum rdt_span_style style, const char *text);
void screen_add(struct screen_row *row, enum rdt_span_style style, struct rdt_str text);
void screen_addf(struct screen_row *row, enum rdt_span_style style, const char *format, ...)
	RDT_PRINTF(3, 4);
/* Adds blanks up to `column`. */
void screen_pad(struct screen_row *row, enum rdt_span_style style, size_t column);
/* Ends a column of a table: pads to `column`, and by two blanks at least. */
void screen_tab(struct screen_row *row, size_t column);
/* The severity's name, padded to a margin's width. */
void screen_add_severity(struct screen_row *row, enum rdt_severity severity);
/* As dmesg prints it, with a blank after it. Nothing for RDT_UNKNOWN. */
void screen_add_time(struct screen_row *row, int64_t time_us);
/* Continues the last row, and wraps at `width` into new ones with its indent and place. */
void screen_add_wrapped(struct screen_rows *rows, enum rdt_span_style style, const char *text,
                        size_t width);
/* Adds what fits of `from` before column `end`, less `skip` columns after its fixed spans. */
void screen_add_clipped(struct screen_row *row, const struct screen_row *from, size_t skip,
                        size_t end);
/* Without its styles. */
struct rdt_str screen_row_text(struct screen_row *row);

enum rdt_span_style screen_severity_style(enum rdt_severity severity);

/* a - b, and no less than 0. */
static inline size_t screen_less(size_t a, size_t b)
{
	return a > b ? a - b : 0;
}

#endif
