/* Writes kinds and decoded values as text or JSON. */
#include "output/inspect/decode/decode.h"
#include "output/writer/json.h"
#include "output/writer/page.h"
#include "util/text.h"

#include <inttypes.h>

static size_t wider(size_t width, const char *text)
{
	return strlen(text) > width ? strlen(text) : width;
}

static void add_cell(struct rdt_buf *lead, const char *text, size_t width)
{
	rdt_page_add_cell(lead, rdt_text_safe(lead->heap, text), width, false);
}

static void kinds_json(struct rdt_heap *heap, const struct rdt_kinds *kinds, FILE *out)
{
	struct rdt_json *json = rdt_json_begin(heap, RDT_JSON_DOCUMENT, out);

	rdt_json_number(json, "format", 1);
	rdt_json_each(kind, kinds, json, "kinds") {
		const char *takes = kind->table && kind->table->length ? "dump" : "code";

		rdt_json_text(json, "name", kind->name);
		rdt_json_text(json, "takes", kind->map ? "register" : takes);
		rdt_json_text(json, "about", kind->about);
	}
	rdt_json_end(json);
}

void rdt_kinds_print(struct rdt_heap *heap, const struct rdt_kinds *kinds, bool json, FILE *out)
{
	struct rdt_page page = { heap, out, false };
	size_t width = 0;

	if (json) {
		kinds_json(heap, kinds, out);
		return;
	}
	rdt_vec_each(kind, kinds)
		width = wider(width, kind->name);
	rdt_vec_each(kind, kinds) {
		struct rdt_buf lead = { .heap = heap };

		add_cell(&lead, kind->name, width);
		rdt_page_printf(&page, rdt_buf_cstr(&lead), "%s%s",
		                kind->map ? "REGISTER=VALUE: " : "",
		                kind->about ? kind->about : "(no description)");
	}
}

static const char *value_text(struct rdt_heap *heap, const struct rdt_decoded_field *part)
{
	if ((uint64_t)part->value < 10)
		return rdt_format(heap, "%" PRId64, part->value);
	return rdt_format(heap, "%s (%" PRIu64 ")", rdt_hex_text(heap, part->value),
	                  (uint64_t)part->value);
}

static const char *field_text(struct rdt_heap *heap, const struct rdt_decoded_field *part)
{
	struct rdt_buf text = { .heap = heap };

	if (part->variants.count)
		rdt_buf_printf(&text, "[%s] ", rdt_join(heap, &part->variants, ", "));
	if (part->code)
		rdt_buf_printf(&text, "%s%s ", part->code, part->meaning ? ":" : "");
	if (part->meaning)
		rdt_buf_printf(&text, "%s ", part->meaning);
	if (part->unconfirmed)
		rdt_buf_puts(&text, "(unconfirmed)");
	return rdt_strdup(heap, rdt_str_trim(rdt_buf_str(&text)));
}

static void print_fields(const struct rdt_page *page, const struct rdt_decoded *decoded)
{
	struct rdt_heap *heap = page->heap;
	size_t name = 0, place = 0, value = 0;

	rdt_vec_each(part, &decoded->fields) {
		if (part->ignorable)
			continue;
		name = wider(name, part->name);
		place = wider(place, part->place);
		value = wider(value, value_text(heap, part));
	}
	rdt_vec_each(part, &decoded->fields) {
		struct rdt_buf lead = { .heap = heap };
		const char *text = field_text(heap, part);

		rdt_buf_puts(&lead, "  ");
		add_cell(&lead, part->name, name);
		add_cell(&lead, part->place, place);
		if (*text)
			add_cell(&lead, value_text(heap, part), value);
		if (!part->ignorable)
			rdt_page_text(page, rdt_buf_cstr(&lead),
			              *text ? text : value_text(heap, part));
	}
}

static void print_text(const struct rdt_page *page, const struct rdt_kind *kind,
                       const struct rdt_decoded *decoded)
{
	if (decoded->ignorable)
		return;
	/* The first line is the whole answer. */
	rdt_page_line(page,
	              rdt_format(page->heap, "%s%s%s: %s", kind->name, decoded->heading ? " " : "",
	                         decoded->heading ? decoded->heading : "", decoded->answer));
	if (decoded->meaning)
		rdt_page_text(page, "  ", decoded->meaning);
	print_fields(page, decoded);
	rdt_vec_each(note, &decoded->notes)
		rdt_page_text(page, "  Note: ", *note);
}

/* A 64-bit value would not survive a reader that holds numbers as doubles. */
static void put_value(struct rdt_json *json, int64_t value)
{
	if (value >= INT32_MIN && value <= UINT32_MAX)
		rdt_json_number(json, "value", value);
	else
		rdt_json_text(json, "value", rdt_hex_text(json->heap, value));
}

static void field_json(struct rdt_json *json, const struct rdt_decoded_field *part)
{
	rdt_json_text(json, "name", part->name);
	rdt_json_text(json, "place", part->place);
	put_value(json, part->value);
	rdt_json_text(json, "code", part->code);
	rdt_json_text(json, "meaning", part->meaning);
	rdt_json_bool(json, "fault", part->fault);
	rdt_json_bool(json, "minor", part->minor);
	rdt_json_bool(json, "unconfirmed", part->unconfirmed);
	rdt_json_texts(json, "variants", &part->variants);
}

static void decoded_json(struct rdt_json *json, const struct rdt_decoded *decoded)
{
	rdt_json_text(json, "input", decoded->input);
	if (decoded->value == RDT_UNKNOWN)
		rdt_json_text(json, "value", NULL);
	else
		put_value(json, decoded->value);
	rdt_json_bool(json, "known", decoded->known);
	rdt_json_text(json, "answer", decoded->answer);
	rdt_json_text(json, "name", decoded->name);
	rdt_json_text(json, "meaning", decoded->meaning);
	rdt_json_number(json, "address", decoded->address);
	rdt_json_number(json, "queue", decoded->queue);
	rdt_json_each(part, &decoded->fields, json, "fields")
		field_json(json, part);
	rdt_json_texts(json, "notes", &decoded->notes);
}

void rdt_decodings_print(struct rdt_heap *heap, const struct rdt_kind *kind,
                         const struct rdt_decodings *all, bool json, FILE *out)
{
	if (!json) {
		rdt_vec_each(decoded, all)
			print_text(&(struct rdt_page){ heap, out, false }, kind, decoded);
		return;
	}
	struct rdt_json *writer = rdt_json_begin(heap, RDT_JSON_DOCUMENT, out);

	rdt_json_number(writer, "format", 1);
	rdt_json_text(writer, "kind", kind->name);
	rdt_json_each(decoded, all, writer, "values")
		decoded_json(writer, decoded);
	rdt_json_end(writer);
}
