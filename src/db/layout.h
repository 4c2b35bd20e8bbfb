/* Maps the columns of a table to the members of a struct, for reading and writing alike. */
#ifndef RDT_DB_LAYOUT_H
#define RDT_DB_LAYOUT_H

#include "db/model.h"

/* A saved file may be damaged, so reading brings each value into its type's range. */
enum rdt_member_type {
	RDT_MEMBER_ROWID,   /* no member: SQLite numbers the rows */
	RDT_MEMBER_FLAG,    /* bool */
	RDT_MEMBER_SMALL,   /* uint32_t */
	RDT_MEMBER_COUNT,   /* uint64_t */
	RDT_MEMBER_TIME,    /* int64_t within +-2^60; RDT_UNKNOWN is null */
	RDT_MEMBER_NUMBER,  /* any int64_t; RDT_UNKNOWN is null */
	RDT_MEMBER_STRING,  /* const char *; NULL is null */
	RDT_MEMBER_TEXT,    /* struct rdt_str */
	RDT_MEMBER_DIGEST,  /* as in struct rdt_source; empty is null */
	RDT_MEMBER_WORD,    /* an enum, stored as one of `words` */
	RDT_MEMBER_FIELDS,  /* struct rdt_fields *, stored as a JSON object */
	RDT_MEMBER_STRINGS, /* struct rdt_names, stored as a JSON array */
};

struct rdt_member {
	const char *name;
	enum rdt_member_type type;
	size_t offset;
	bool zero_is_null; /* for ids and line numbers, which start at 1 */
	const char *const *words;
};

/* To write rows, list every column of the table, in its order. */
struct rdt_layout {
	const char *table;
	size_t row_bytes;
	const struct rdt_member *columns;
	size_t count;
};

/* Define RDT_ROW as the struct's type before using these. */
#define RDT_LAYOUT(table, ...)                                                                     \
	{                                                                                          \
		table, sizeof(RDT_ROW), (const struct rdt_member[]){ __VA_ARGS__ },                \
			RDT_COUNT(((const struct rdt_member[]){ __VA_ARGS__ }))                    \
	}
#define RDT_MEMBER_WITH(column, member, ...)                                                       \
	{                                                                                          \
		.name = column, .offset = offsetof(RDT_ROW, member), __VA_ARGS__                   \
	}
#define RDT_MEMBER(column, member) RDT_MEMBER_WITH(column, member, .type = RDT_TYPE_OF(member))
#define RDT_OPTIONAL(column, member)                                                               \
	RDT_MEMBER_WITH(column, member, .type = RDT_TYPE_OF(member), .zero_is_null = true)
#define RDT_WORD(column, member, names)                                                            \
	RDT_MEMBER_WITH(column, member, .type = RDT_MEMBER_WORD, .words = names)
/* clang-format off */
#define RDT_ROWID { .name = "id", .type = RDT_MEMBER_ROWID }
#define RDT_TYPE_OF(member) _Generic(((RDT_ROW *)0)->member, \
	bool: RDT_MEMBER_FLAG, uint32_t: RDT_MEMBER_SMALL, uint64_t: RDT_MEMBER_COUNT, \
	int64_t: RDT_MEMBER_TIME, const char *: RDT_MEMBER_STRING, struct rdt_str: RDT_MEMBER_TEXT, \
	struct rdt_fields *: RDT_MEMBER_FIELDS, struct rdt_names: RDT_MEMBER_STRINGS)
/* clang-format on */

/* Queues the row in the layout's table. */
void rdt_layout_put(struct rdt_model *model, const struct rdt_layout *layout, const void *row);
/* Selects the layout's columns. `rest` follows the table's name, as in "ORDER BY id". */
struct rdt_query *rdt_layout_select(struct rdt_heap *heap, struct rdt_model *model,
                                    const struct rdt_layout *layout, const char *rest);
/* Fills `row` from the query's next; false after the last. Text is copied to `heap`. Without a heap
 * it is borrowed until the next row, and no column may be JSON. */
bool rdt_layout_next(struct rdt_heap *heap, struct rdt_query *query,
                     const struct rdt_layout *layout, void *row);
/* Every row, as an array on `heap`. */
void *rdt_layout_read(struct rdt_heap *heap, struct rdt_model *model,
                      const struct rdt_layout *layout, const char *rest, size_t *count);

#endif
