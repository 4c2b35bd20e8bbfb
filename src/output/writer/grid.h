/* Text for a terminal: aligned columns and wrapped prose. Both escape what they are given. */
#ifndef RDT_OUTPUT_WRITER_GRID_H
#define RDT_OUTPUT_WRITER_GRID_H

#include "output/inspect/show/show.h"

#define RDT_GRID_MAX_COLUMNS 12

struct rdt_grid_row {
	const char *cells[RDT_GRID_MAX_COLUMNS]; /* NULL is empty */
	const char *note;                        /* goes on a line of its own below; may be NULL */
};

/* A column with no text is left out, and the last one wraps. */
struct rdt_grid {
	struct rdt_heap *heap;
	const char *alignment;       /* 'l' or 'r' for each column */
	struct rdt_grid_row heading; /* may be empty */
	RDT_VEC(struct rdt_grid_row) rows;
	size_t widths[RDT_GRID_MAX_COLUMNS];
};

void rdt_grid_add(struct rdt_grid *grid, const struct rdt_grid_row *row);
/* The screen column at which the last of the grid's begins. */
size_t rdt_grid_last_start(const struct rdt_grid *grid);
void rdt_grid_print(const struct rdt_grid *grid, FILE *out);

/* Prints `label`, then `text`, wrapped to stand beside it. */
void rdt_show_prose(struct rdt_heap *heap, const char *label, const char *text, FILE *out);

#endif
