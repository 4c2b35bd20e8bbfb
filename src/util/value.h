/* Typed values, and the named ones that events and findings carry. */
#ifndef RDT_UTIL_VALUE_H
#define RDT_UTIL_VALUE_H

#include "util/str.h"

enum rdt_type {
	RDT_NULL,
	RDT_INT,
	RDT_TEXT,
};

struct rdt_value {
	enum rdt_type type;
	int64_t number;
	struct rdt_str text; /* empty unless the type is RDT_TEXT */
};

#define RDT_NO_VALUE ((struct rdt_value){ RDT_NULL, 0, { "", 0 } })
/* A time or other number that is not known. */
#define RDT_UNKNOWN INT64_MIN

static inline struct rdt_value rdt_int(int64_t number)
{
	return (struct rdt_value){ RDT_INT, number, { "", 0 } };
}

static inline struct rdt_value rdt_int_or_null(int64_t number)
{
	return number == RDT_UNKNOWN ? RDT_NO_VALUE : rdt_int(number);
}

static inline struct rdt_value rdt_text(struct rdt_str text)
{
	return (struct rdt_value){ RDT_TEXT, 0, text };
}

static inline struct rdt_value rdt_text_or_null(const char *text)
{
	return text ? rdt_text(rdt_str_of(text)) : RDT_NO_VALUE;
}

/* A copy whose text is on `heap`. */
static inline struct rdt_value rdt_value_clone(struct rdt_heap *heap, struct rdt_value value)
{
	if (value.type == RDT_TEXT)
		value.text.ptr = rdt_strdup(heap, value.text);
	return value;
}

/* An integer, or text that reads as one in decimal or with "0x". Otherwise RDT_UNKNOWN. */
static inline int64_t rdt_value_int(struct rdt_value value)
{
	int64_t number = RDT_UNKNOWN;

	if (value.type == RDT_INT)
		return value.number;
	return value.text.len && rdt_str_to_int(value.text, 10, &number) ? number : RDT_UNKNOWN;
}

/* Numbers compare as numbers however they are written. A null equals nothing. */
bool rdt_value_equal(struct rdt_value a, struct rdt_value b);
void rdt_value_print(struct rdt_buf *out, struct rdt_value value);

/* Names outlive every analysis that uses them; text is borrowed. No field is null. */
struct rdt_field {
	const char *name;
	struct rdt_value value;
};

struct rdt_fields {
	struct rdt_field *at;
	size_t count, room;
};

/* Quicker than strcmp() for field names, which mostly differ early or are the same pointer. */
static inline bool rdt_same_name(const char *a, const char *b)
{
	if (*a != *b || (*a && a[1] != b[1]))
		return false;
	if (a == b)
		return true;
	/* Against a literal, the compiler knows the length and unrolls this. */
	if (__builtin_constant_p(strlen(b))) {
#pragma GCC unroll 16
		for (size_t i = 2; i <= strlen(b); i++)
			if (a[i] != b[i])
				return false;
		return true;
	}
	for (; *a && *a == *b; a++)
		b++;
	return *a == *b;
}

static inline struct rdt_field *rdt_fields_find(const struct rdt_fields *fields, const char *name)
{
	struct rdt_field *field = fields->at;

	for (size_t left = fields->count; left; left--, field++)
		if (rdt_same_name(field->name, name))
			return field;
	return NULL;
}

/* Null when absent. */
static inline struct rdt_value rdt_fields_get(const struct rdt_fields *fields, const char *name)
{
	const struct rdt_field *field = rdt_fields_find(fields, name);

	return field ? field->value : RDT_NO_VALUE;
}

/* Adds or replaces a field; a null value removes it. */
void rdt_fields_set(struct rdt_heap *heap, struct rdt_fields *fields, const char *name,
                    struct rdt_value value);
/* Makes `to`, which grows on `heap`, hold the fields of `from`. It borrows their text. */
void rdt_fields_assign(struct rdt_heap *heap, struct rdt_fields *to, const struct rdt_fields *from);
/* A copy that owns its text, in one block for rdt_free(). Never pass it to rdt_fields_set(). */
struct rdt_fields *rdt_fields_clone(struct rdt_heap *heap, const struct rdt_fields *fields);

#endif
