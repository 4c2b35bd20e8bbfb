#include "db/json_columns.h"

#include "util/text.h"

#include <jansson.h>

static void release(void *json)
{
	json_decref(json);
}

/* NULL if it is not JSON. */
static json_t *parse(struct rdt_heap *heap, struct rdt_str text)
{
	json_error_t error;
	json_t *json = json_loadb(text.ptr, text.len, JSON_ALLOW_NUL, &error);

	if (!json && json_error_code(&error) == json_error_out_of_memory)
		rdt_raise_nomem(heap);
	return json;
}

static struct rdt_str copy_of(struct rdt_heap *heap, const json_t *string)
{
	struct rdt_str text = { json_is_string(string) ? json_string_value(string) : "",
		                json_string_length(string) };

	return (struct rdt_str){ rdt_strdup(heap, text), text.len };
}

bool rdt_fields_from_json(struct rdt_heap *heap, struct rdt_fields *fields, struct rdt_str json)
{
	json_t *object = parse(heap, json), *value;
	struct rdt_cleanup *cleanup = rdt_defer(heap, release, object);
	bool valid = object;
	const char *name;

	json_object_foreach(object, name, value)
	{
		struct rdt_field field = { rdt_strdup(heap, rdt_str_of(name)),
			                   json_is_integer(value)
			                           ? rdt_int(json_integer_value(value))
			                           : rdt_text(copy_of(heap, value)) };

		rdt_vec_push(heap, fields, field);
	}
	rdt_release(cleanup);
	return valid;
}

bool rdt_strings_from_json(struct rdt_heap *heap, struct rdt_names *strings, struct rdt_str json)
{
	json_t *array = parse(heap, json);
	struct rdt_cleanup *cleanup = rdt_defer(heap, release, array);
	bool valid = array;

	for (size_t i = 0; i < json_array_size(array); i++)
		rdt_vec_push(heap, strings, copy_of(heap, json_array_get(array, i)).ptr);
	rdt_release(cleanup);
	return valid;
}

void rdt_strings_to_json(struct rdt_buf *out, const struct rdt_names *strings)
{
	rdt_buf_putc(out, '[');
	for (size_t i = 0; i < strings->count; i++) {
		rdt_buf_puts(out, i ? "," : "");
		rdt_text_json(out, rdt_str_of(strings->at[i]));
	}
	rdt_buf_putc(out, ']');
}
