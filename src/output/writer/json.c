#include "output/writer/json.h"

#include "util/ci_commands.h"
#include "util/text.h"

json_t *rdt_json_set(struct rdt_json *writer, json_t *object, const char *key, json_t *value)
{
	if (json_object_set_new(object, key, value))
		rdt_raise_nomem(writer->heap);
	return value;
}

json_t *rdt_json_append(struct rdt_json *writer, json_t *array, json_t *value)
{
	if (json_array_append_new(array, value))
		rdt_raise_nomem(writer->heap);
	return value;
}

static const char *repaired(struct rdt_json *writer, struct rdt_str text)
{
	writer->scratch.len = 0;
	rdt_text_repair(&writer->scratch, text);
	return rdt_buf_cstr(&writer->scratch);
}

json_t *rdt_json_string(struct rdt_json *writer, struct rdt_str text)
{
	return json_string_nocheck(repaired(writer, text));
}

void rdt_json_text(struct rdt_json *writer, json_t *object, const char *key, const char *text)
{
	rdt_json_set(writer, object, key,
	             text ? rdt_json_string(writer, rdt_str_of(text)) : json_null());
}

void rdt_json_number(struct rdt_json *writer, json_t *object, const char *key, int64_t number)
{
	rdt_json_set(writer, object, key,
	             number == RDT_UNKNOWN ? json_null() : json_integer(number));
}

void rdt_json_ordinal(struct rdt_json *writer, json_t *object, const char *key, uint64_t number)
{
	rdt_json_number(writer, object, key, number ? (int64_t)number : RDT_UNKNOWN);
}

void rdt_json_texts(struct rdt_json *writer, json_t *object, const char *key,
                    const struct rdt_names *texts)
{
	json_t *array = rdt_json_set(writer, object, key, json_array());

	rdt_vec_each(text, texts)
		rdt_json_append(writer, array, rdt_json_string(writer, rdt_str_of(*text)));
}

void rdt_json_fields(struct rdt_json *writer, json_t *object, const struct rdt_fields *fields)
{
	if (!fields)
		return;
	rdt_vec_each(field, fields) {
		char *key = rdt_strdup(writer->heap,
		                       rdt_str_of(repaired(writer, rdt_str_of(field->name))));

		rdt_json_set(writer, object, key,
		             field->value.type == RDT_INT
		                     ? json_integer(field->value.number)
		                     : rdt_json_string(writer, field->value.text));
		rdt_free(key);
	}
}

static void release(void *root)
{
	json_decref(root);
}

struct rdt_json rdt_json_begin(struct rdt_heap *parent, const struct rdt_result *result)
{
	struct rdt_heap *heap = rdt_heap_child(parent);
	json_t *root = json_object();

	if (!root)
		rdt_raise_nomem(heap);
	rdt_defer(heap, release, root);
	return (struct rdt_json){ heap, result, { .heap = heap }, root };
}

/* jansson hands over each stretch of a string that needs no escape in one piece. */
static int put_piece(const char *bytes, size_t len, void *out)
{
	const char *end = bytes + len;

	for (const char *at = bytes; (at = memchr(at, '#', (size_t)(end - at))); at++) {
		if (!rdt_ci_is_inline_command((struct rdt_str){ at, (size_t)(end - at) }))
			continue;
		(void)fwrite(bytes, 1, (size_t)(at - bytes), out);
		(void)fputs("\\u0023", out);
		bytes = at + 1;
	}
	len = (size_t)(end - bytes);
	return fwrite(bytes, 1, len, out) == len ? 0 : -1;
}

void rdt_json_end(struct rdt_json *writer, size_t flags, FILE *out)
{
	if (json_dump_callback(writer->root, put_piece, out, flags | JSON_ENSURE_ASCII) &&
	    !ferror(out))
		rdt_raise_nomem(writer->heap);
	(void)fputc('\n', out);
	rdt_heap_free(writer->heap);
}

void rdt_json_fingerprint(struct rdt_json *writer, json_t *object, const char *key,
                          uint64_t fingerprint)
{
	char text[17];

	(void)snprintf(text, sizeof(text), RDT_FINGERPRINT, fingerprint);
	rdt_json_text(writer, object, key, text);
}
