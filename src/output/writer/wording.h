/* Short texts that several outputs word alike. None is escaped. */
#ifndef RDT_OUTPUT_WRITER_WORDING_H
#define RDT_OUTPUT_WRITER_WORDING_H

#include "util/str.h"
#include "util/vec.h"

#include <inttypes.h>

/* Such as "a, b and 3 more". NULL for an empty list. */
static inline const char *rdt_list_text(struct rdt_heap *heap, const struct rdt_names *names,
                                        size_t most)
{
	struct rdt_buf text = { .heap = heap };

	for (size_t i = 0; i < names->count && i < most; i++)
		rdt_buf_printf(&text, "%s%s", i ? ", " : "", names->at[i]);
	if (names->count > most)
		rdt_buf_printf(&text, " and %zu more", names->count - most);
	return names->count ? rdt_buf_cstr(&text) : NULL;
}

/* The value of a register's field, such as "9" or "12 (0xc)". */
static inline const char *rdt_field_value_text(struct rdt_heap *heap, uint64_t value)
{
	if (value < 10)
		return rdt_format(heap, "%" PRIu64, value);
	return rdt_format(heap, "%" PRIu64 " (0x%" PRIx64 ")", value, value);
}

#endif
