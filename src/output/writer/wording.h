/* Short texts that several outputs word alike. None is escaped. */
#ifndef RDT_OUTPUT_WRITER_WORDING_H
#define RDT_OUTPUT_WRITER_WORDING_H

#include "util/value.h"
#include "util/vec.h"

#include <inttypes.h>

/* Adds to a text in parts, after `separator` unless it is the first. */
void rdt_add_part(struct rdt_buf *text, const char *separator, const char *format, ...)
	RDT_PRINTF(3, 4);
const char *rdt_join(struct rdt_heap *heap, const struct rdt_names *names, const char *separator);
/* Such as "a, b and 3 more". NULL for an empty list. */
const char *rdt_list_text(struct rdt_heap *heap, const struct rdt_names *names, size_t most);
/* "1 line", or "12,345 lines". The noun may be NULL. */
const char *rdt_count_text(struct rdt_heap *heap, uint64_t count, const char *noun);
/* The same without commas: "12345 lines". */
const char *rdt_plural(struct rdt_heap *heap, uint64_t count, const char *noun);

/* In UTC, by a format of strftime(). */
const char *rdt_date_text(struct rdt_heap *heap, int64_t wall_us, const char *format);
const char *rdt_hex_text(struct rdt_heap *heap, int64_t value);
/* The value of a register's field, such as "9" or "12 (0xc)". */
const char *rdt_field_value_text(struct rdt_heap *heap, uint64_t value);
/* "bit 3" or "bits 7:0". */
const char *rdt_bits_text(struct rdt_heap *heap, unsigned msb, unsigned lsb);

/* NULL unless the field has text. */
const char *rdt_field_text(struct rdt_heap *heap, const struct rdt_fields *fields,
                           const char *name);
/* A line of a log with blanks for its NULs, and for its tabs, which are hard to read as \x09. */
const char *rdt_quoted_line(struct rdt_heap *heap, struct rdt_str line);

#endif
