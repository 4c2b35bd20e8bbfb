/* Writes the rows of a query. */
#ifndef RDT_OUTPUT_WRITER_ROWS_H
#define RDT_OUTPUT_WRITER_ROWS_H

#include "db/model.h"

#include <stdio.h>

/* The default comes first, and NULL ends it. */
extern const char *const rdt_row_formats[];

/* `format` is an index into rdt_row_formats. Write errors are left in the stream. */
void rdt_rows_write(struct rdt_heap *heap, struct rdt_query *query, int format, FILE *out);

/* Rows that no single query gives. */
struct rdt_row_source {
	const char *const *names;
	size_t columns;
	/* Fills in a row, whose text lasts until the next call. False after the last. */
	bool (*next)(void *self, struct rdt_value *row);
	void *self;
};

void rdt_rows_write_from(struct rdt_heap *heap, const struct rdt_row_source *source, int format,
                         FILE *out);

#endif
