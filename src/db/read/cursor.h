/*
 * Reads the rows of a query into a struct, one at a time.
 *
 * A reader such as rdt_read_stacks() returns a cursor: a pointer to one row struct, which each
 * rdt_cursor_next() fills in anew.
 *
 *	const struct rdt_stack_row *stack = rdt_read_stacks(heap, model);
 *
 *	while (rdt_cursor_next(stack))
 *		puts(stack->kind);
 *
 * A null is read as RDT_UNKNOWN, NULL or false. Texts last as long as `heap`, so a row may be
 * copied and kept. Equal texts from one cursor are one pointer.
 */
#ifndef RDT_DB_READ_CURSOR_H
#define RDT_DB_READ_CURSOR_H

#include "util/value.h"
#include "util/vec.h"

struct rdt_model;

struct rdt_row_place {
	int64_t source, line, time_us;
	const char *host;
	int64_t boot; /* its number on that host */
};

/* False after the last row. Takes what the reader returned, and never a copy of the row. */
bool rdt_cursor_next(const void *row);
/* Ends the query before its last row. Freeing the heap does that too. */
void rdt_cursor_close(const void *row);

/* The rest is for writing a reader. */

enum rdt_column_type {
	RDT_COLUMN_NUMBER,
	RDT_COLUMN_FLAG,
	RDT_COLUMN_TEXT,
};

struct rdt_column {
	const char *sql; /* NULL ends a list */
	size_t offset;
	enum rdt_column_type type;
};

/* Fills `member` of struct `row` from an SQL expression. */
#define RDT_COLUMN_AS(row, member, sql)                                                                    \
	{                                                                                                  \
		(sql), offsetof(struct row, member),                                                     \
	  _Generic(((struct row *)0)->member,                                                      \
		  int64_t: RDT_COLUMN_NUMBER,                                                      \
		  bool: RDT_COLUMN_FLAG,                                                           \
		  const char *: RDT_COLUMN_TEXT) \
	}
/* The same, from the column that has the member's name. */
#define RDT_COLUMN(row, member) RDT_COLUMN_AS(row, member, #member)
/* Fills the member `at`. */
#define RDT_COLUMNS_OF_PLACE(row)                                                                  \
	RDT_COLUMN_AS(row, at.source, "source_id"), RDT_COLUMN_AS(row, at.line, "line"),           \
		RDT_COLUMN_AS(row, at.time_us, "time_us"), RDT_COLUMN_AS(row, at.host, "host"),    \
		RDT_COLUMN_AS(row, at.boot, "boot")

/* Selects `columns`. `from` is a format for all that follows the word FROM. */
void *rdt_cursor_open(struct rdt_heap *heap, struct rdt_model *model,
                      const struct rdt_column *columns, size_t row_bytes, const char *from, ...)
	RDT_PRINTF(5, 6);
/* The numbers with commas between them, for SQL's IN. */
const char *rdt_sql_list(struct rdt_heap *heap, const int64_t *numbers, size_t count);

#endif
