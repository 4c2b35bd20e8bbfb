/* Writes rows of values as a table, CSV or JSON. Write errors are left in the stream. */
#ifndef RDT_OUTPUT_WRITER_ROWS_H
#define RDT_OUTPUT_WRITER_ROWS_H

#include "db/model.h"

#include <stdio.h>

/* The default comes first, and NULL ends it. */
extern const char *const rdt_row_formats[];

/* `format` is an index into rdt_row_formats. */
void rdt_rows_write(struct rdt_heap *heap, struct rdt_query *query, int format, FILE *out);

/* For rows that no single query gives. NULL ends the names of the columns. */
struct rdt_row_writer *rdt_row_writer_begin(struct rdt_heap *parent, const char *const *names,
                                            int format, FILE *out);
/* Each writes the next cell. A row ends with its last column. NULL and RDT_UNKNOWN give null. */
void rdt_put_cell(struct rdt_row_writer *rows, struct rdt_value value);
void rdt_put_text_cell(struct rdt_row_writer *rows, const char *text);
void rdt_put_number_cell(struct rdt_row_writer *rows, int64_t number);
/* Writes what is still held, and frees the writer. */
void rdt_row_writer_end(struct rdt_row_writer *rows);

#endif
