#include "output/writer/json.h"

#include "core/lookup.h"
#include "util/text.h"

#define INDENT 2

static void flush(struct rdt_json *json)
{
	(void)fwrite(json->text.ptr, 1, json->text.len, json->out);
	json->text.len = 0;
}

static void put_string(struct rdt_json *json, struct rdt_str text)
{
	if (json->style == RDT_JSON_ROWS)
		rdt_text_json(&json->text, text);
	else
		rdt_text_json_ascii(&json->text, text);
}

/* Whether each value of the innermost object or array gets a line. */
static bool is_multiline(const struct rdt_json *json)
{
	return json->style == RDT_JSON_DOCUMENT ||
	       (json->style == RDT_JSON_ROWS && json->closers.len == 1);
}

static void new_line(struct rdt_json *json, size_t depth)
{
	rdt_buf_printf(&json->text, "\n%*s", (int)(depth * INDENT), "");
}

static void begin_value(struct rdt_json *json, const char *key)
{
	bool has_blanks = json->style != RDT_JSON_LINE;

	if (!json->is_empty)
		rdt_buf_puts(&json->text, has_blanks && !is_multiline(json) ? ", " : ",");
	if (is_multiline(json))
		new_line(json, json->closers.len);
	json->is_empty = false;
	if (key) {
		put_string(json, rdt_str_of(key));
		rdt_buf_puts(&json->text, has_blanks ? ": " : ":");
	}
}

static void open_brackets(struct rdt_json *json, const char *pair)
{
	rdt_buf_putc(&json->text, pair[0]);
	rdt_buf_putc(&json->closers, pair[1]);
	json->is_empty = true;
}

void rdt_json_object(struct rdt_json *json, const char *key)
{
	begin_value(json, key);
	open_brackets(json, "{}");
}

void rdt_json_array(struct rdt_json *json, const char *key)
{
	begin_value(json, key);
	open_brackets(json, "[]");
}

void rdt_json_close(struct rdt_json *json)
{
	if (!json->is_empty && is_multiline(json))
		new_line(json, json->closers.len - 1);
	rdt_buf_putc(&json->text, json->closers.ptr[--json->closers.len]);
	json->is_empty = false;
	if (json->style == RDT_JSON_ROWS && json->closers.len == 1)
		flush(json);
}

struct rdt_json *rdt_json_begin(struct rdt_heap *parent, enum rdt_json_style style, FILE *out)
{
	struct rdt_heap *heap = rdt_heap_child(parent);
	struct rdt_json *json = RDT_NEW(heap, struct rdt_json);

	*json = (struct rdt_json){ heap, style, out, .text.heap = heap, .closers.heap = heap };
	open_brackets(json, style == RDT_JSON_ROWS ? "[]" : "{}");
	return json;
}

void rdt_json_end(struct rdt_json *json)
{
	while (json->closers.len)
		rdt_json_close(json);
	rdt_buf_putc(&json->text, '\n');
	flush(json);
	rdt_heap_free(json->heap);
}

void rdt_json_literal(struct rdt_json *json, const char *key, struct rdt_str literal)
{
	begin_value(json, key);
	rdt_buf_add(&json->text, literal);
}

void rdt_json_value(struct rdt_json *json, const char *key, struct rdt_value value)
{
	begin_value(json, key);
	if (value.type == RDT_INT)
		rdt_buf_int(&json->text, value.number);
	else if (value.type == RDT_TEXT)
		put_string(json, value.text);
	else
		rdt_buf_puts(&json->text, "null");
}

void rdt_json_bool(struct rdt_json *json, const char *key, bool value)
{
	rdt_json_literal(json, key, rdt_str_of(value ? "true" : "false"));
}

void rdt_json_text(struct rdt_json *json, const char *key, const char *text)
{
	rdt_json_value(json, key, rdt_text_or_null(text));
}

void rdt_json_number(struct rdt_json *json, const char *key, int64_t number)
{
	rdt_json_value(json, key, rdt_int_or_null(number));
}

void rdt_json_ordinal(struct rdt_json *json, const char *key, uint64_t number)
{
	rdt_json_number(json, key, number ? (int64_t)number : RDT_UNKNOWN);
}

void rdt_json_texts(struct rdt_json *json, const char *key, const struct rdt_names *texts)
{
	rdt_json_array(json, key);
	rdt_vec_each(text, texts)
		rdt_json_value(json, NULL, rdt_text(rdt_str_of(*text)));
	rdt_json_close(json);
}

void rdt_json_fingerprint(struct rdt_json *json, const char *key, uint64_t fingerprint)
{
	begin_value(json, key);
	rdt_buf_printf(&json->text, "\"" RDT_FINGERPRINT "\"", fingerprint);
}
