#include "db/layout.h"

#include "db/database.h"
#include "db/json_columns.h"
#include "util/text.h"

#define MAX_TIME_US (INT64_C(1) << 60)
#define DIGEST_BYTES sizeof(((struct rdt_source *)0)->digest)

/* JSON is built on `heap`. */
static struct rdt_value value_of(struct rdt_heap *heap, const struct rdt_member *column,
                                 const void *member)
{
	struct rdt_buf json = { .heap = heap };

	switch (column->type) {
	case RDT_MEMBER_ROWID:
		return RDT_NO_VALUE;
	case RDT_MEMBER_FLAG:
		return rdt_int(*(const bool *)member);
	case RDT_MEMBER_SMALL:
		return rdt_int(*(const uint32_t *)member);
	case RDT_MEMBER_COUNT:
	case RDT_MEMBER_TIME:
	case RDT_MEMBER_NUMBER:
		return rdt_int_or_null(*(const int64_t *)member);
	case RDT_MEMBER_STRING:
		return rdt_text_or_null(*(const char *const *)member);
	case RDT_MEMBER_TEXT:
		return rdt_text(*(const struct rdt_str *)member);
	case RDT_MEMBER_DIGEST:
		return rdt_text_or_null(*(const char *)member ? member : NULL);
	case RDT_MEMBER_WORD:
		return rdt_text_or_null(column->words[*(const unsigned *)member]);
	case RDT_MEMBER_FIELDS:
		rdt_text_json_fields(&json, *(struct rdt_fields *const *)member);
		break;
	case RDT_MEMBER_STRINGS:
		rdt_strings_to_json(&json, member);
		break;
	}
	return rdt_text(rdt_buf_str(&json));
}

void rdt_layout_put(struct rdt_model *model, const struct rdt_layout *layout, const void *row)
{
	struct rdt_heap *scratch = rdt_heap_child(model->heap);
	struct rdt_value *values = rdt_alloc(scratch, layout->count * sizeof(*values));

	for (size_t i = 0; i < layout->count; i++) {
		const struct rdt_member *column = &layout->columns[i];

		values[i] = value_of(scratch, column, (const char *)row + column->offset);
		if (column->zero_is_null && !values[i].number)
			values[i] = RDT_NO_VALUE;
	}
	rdt_table_put(rdt_model_table(model, layout->table), values, layout->count);
	rdt_heap_free(scratch);
}

static void set_member(struct rdt_heap *heap, const struct rdt_member *column, void *member,
                       struct rdt_value value)
{
	bool is_text = column->type == RDT_MEMBER_STRING || column->type == RDT_MEMBER_TEXT;
	int64_t number = is_text ? 0 : rdt_value_int(value);
	uint64_t count = number > 0 ? (uint64_t)number : 0;

	if (is_text && heap && value.type == RDT_TEXT)
		value.text.ptr = rdt_strdup(heap, value.text);
	switch (column->type) {
	case RDT_MEMBER_ROWID:
		break;
	case RDT_MEMBER_FLAG:
		*(bool *)member = count;
		break;
	case RDT_MEMBER_SMALL:
		*(uint32_t *)member = count <= UINT32_MAX ? (uint32_t)count : 0;
		break;
	case RDT_MEMBER_COUNT:
		*(uint64_t *)member = count;
		break;
	case RDT_MEMBER_TIME:
		*(int64_t *)member =
			number > -MAX_TIME_US && number < MAX_TIME_US ? number : RDT_UNKNOWN;
		break;
	case RDT_MEMBER_NUMBER:
		*(int64_t *)member = number;
		break;
	case RDT_MEMBER_STRING:
		*(const char **)member = value.type == RDT_TEXT ? value.text.ptr : NULL;
		break;
	case RDT_MEMBER_TEXT:
		*(struct rdt_str *)member = value.text;
		break;
	case RDT_MEMBER_DIGEST:
		(void)snprintf(member, DIGEST_BYTES, "%.*s", RDT_STR_ARG(value.text));
		break;
	case RDT_MEMBER_WORD:
		for (unsigned i = 0; column->words[i]; i++)
			if (rdt_str_is(value.text, column->words[i]))
				*(unsigned *)member = i;
		break;
	case RDT_MEMBER_FIELDS:
		*(struct rdt_fields **)member = RDT_NEW(heap, struct rdt_fields);
		(void)rdt_fields_from_json(heap, *(struct rdt_fields **)member, value.text);
		break;
	case RDT_MEMBER_STRINGS:
		(void)rdt_strings_from_json(heap, member, value.text);
		break;
	}
}

struct rdt_query *rdt_layout_select(struct rdt_heap *heap, struct rdt_model *model,
                                    const struct rdt_layout *layout, const char *rest)
{
	struct rdt_buf sql = { .heap = heap };

	for (size_t i = 0; i < layout->count; i++)
		rdt_buf_printf(&sql, "%s %s", i ? "," : "SELECT", layout->columns[i].name);
	rdt_buf_printf(&sql, " FROM %s %s", layout->table, rest);
	struct rdt_query *query = rdt_query_tables(heap, model, rdt_buf_cstr(&sql));

	rdt_buf_free(&sql);
	return query;
}

bool rdt_layout_next(struct rdt_heap *heap, struct rdt_query *query,
                     const struct rdt_layout *layout, void *row)
{
	if (!rdt_query_next(query))
		return false;
	memset(row, 0, layout->row_bytes);
	for (size_t i = 0; i < layout->count; i++)
		set_member(heap, &layout->columns[i], (char *)row + layout->columns[i].offset,
		           rdt_query_value(query, i));
	return true;
}

void *rdt_layout_read(struct rdt_heap *heap, struct rdt_model *model,
                      const struct rdt_layout *layout, const char *rest, size_t *count)
{
	struct rdt_query *query = rdt_layout_select(heap, model, layout, rest);
	char *rows = NULL;
	size_t room = 0;

	for (*count = 0;; ++*count) {
		if (*count == room)
			rows = rdt_vec_grow(heap, rows, &room, layout->row_bytes);
		if (!rdt_layout_next(heap, query, layout, rows + *count * layout->row_bytes))
			break;
	}
	rdt_query_close(query);
	return rows;
}
