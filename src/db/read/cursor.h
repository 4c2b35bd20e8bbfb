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

#include "db/model.h"

struct rdt_layout;

struct rdt_row_place {
	int64_t source, line, time_us;
	const char *host;
	int64_t boot; /* its number on that host */
};

/* A source and a line as one number, which sorts in the order of the input. */
#define RDT_LINE_BITS 40
#define RDT_LINE_KEY(source, line) ((int64_t)(source) << RDT_LINE_BITS | (int64_t)(line))
#define RDT_LINE_KEY_SQL "(source_id << 40 | line)"

/* False after the last row. Takes what the reader returned, and never a copy of the row. */
bool rdt_cursor_next(const void *row);
/* Ends the query before its last row. Freeing the heap does that too. */
void rdt_cursor_close(const void *row);

/* The rest is for writing a reader, with db/layout.h. */

/* A layout whose FROM is given with each query. */
#define RDT_CURSOR_LAYOUT(...) RDT_LAYOUT("", __VA_ARGS__)
/* The column that has the member's name. The second is for a number that may use all 64 bits. */
#define RDT_COLUMN(name) RDT_MEMBER(#name, name)
#define RDT_WIDE_COLUMN(name) RDT_MEMBER_WITH(#name, name, .type = RDT_MEMBER_NUMBER)
/* Fills the member `at`. */
#define RDT_PLACE_MEMBER                                                                           \
	RDT_MEMBER("source_id", at.source), RDT_MEMBER("line", at.line),                           \
		RDT_MEMBER("time_us", at.time_us), RDT_MEMBER("host", at.host),                    \
		RDT_MEMBER("boot", at.boot)

/* `from` is a format for all that follows the word FROM. */
void *rdt_cursor_open(struct rdt_heap *heap, struct rdt_model *model,
                      const struct rdt_layout *layout, const char *from, ...) RDT_PRINTF(4, 5);
/* The numbers with commas between them, for SQL's IN. */
const char *rdt_sql_list(struct rdt_heap *heap, const int64_t *numbers, size_t count);

#endif
