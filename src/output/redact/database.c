/*
 * Makes the redacted copy of a model. Events are stored in pieces, so they go through their view.
 * Every other table is copied cell by cell, and a column that is not known here counts as log text.
 */
#include "output/redact/redactor.h"

#include "db/model.h"
#include "util/text.h"

#include <errno.h>
#include <jansson.h>

/* The columns that place_of() reads come first. */
#define PLACED(columns, view)                                                                      \
	"SELECT b.scope, source_id, line, time_us, " columns " FROM " view " v LEFT JOIN"          \
	" (SELECT min(id) AS scope, host, boot FROM boots GROUP BY host, boot) b"                  \
	" ON b.host IS v.host AND b.boot = v.boot"
#define TABLES_SQL "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 't_*'"

/* Our own words and hashes, and what must stay. */
static const char kept_columns[] =
	" rule severity verdict outcome state side phase kind points_to transport transport_label "
	"map"
	" access fingerprint former_fingerprints signature digest version function module"
	" wait wait_site ";

/* Their text comes from the rule files alone. */
static const char knowledge_tables[] =
	" t_transports t_cm_event_names t_register_forms t_register_fields ";
/* What a finding's rule makes of its fields. */
static const char prose_columns[] = " subject explanation relation ";

struct pass {
	struct rdt_heap *heap;
	struct rdt_redactor *redactor;
	struct rdt_model *from, *to; /* with no `to`, it only learns */
	json_t *json;                /* that is being read */
	struct rdt_fields fields;
	struct rdt_arena values; /* the text of `fields` */
	struct rdt_map titles;   /* the findings' new ones, by their old */
	struct rdt_map interned;
	struct rdt_buf text;
};

static void drop_json(void *pass)
{
	json_decref(((struct pass *)pass)->json);
}

static void parse(struct pass *pass, struct rdt_str text)
{
	json_error_t error;

	json_decref(pass->json);
	pass->json = json_loadb(text.ptr, text.len, JSON_ALLOW_NUL, &error);
	if (!pass->json && text.len)
		rdt_raise(pass->heap, -EINVAL,
		          "cannot redact the database, as it holds bad JSON: %s", error.text);
}

static struct rdt_str string_of(const json_t *value)
{
	return (struct rdt_str){ json_string_value(value), json_string_length(value) };
}

/* The model knows names by their addresses, which must last as long as it does. */
static const char *intern(struct pass *pass, struct rdt_str name)
{
	char *known = rdt_map_get(&pass->interned, name);

	if (!known) {
		known = rdt_strdup(pass->interned.heap, name);
		rdt_map_put(&pass->interned, name, known);
	}
	return known;
}

/* Where redacted text goes: nowhere while learning. */
static struct rdt_buf *emptied(const struct pass *pass, struct rdt_buf *buf)
{
	buf->len = 0;
	buf->heap = pass->heap;
	return pass->to ? buf : NULL;
}

/* `rule` is NULL for an event. */
static void redact_fields(struct pass *pass, const char *rule, struct rdt_str json)
{
	const char *name;
	json_t *value;

	parse(pass, json);
	pass->fields.count = 0;
	json_object_foreach(pass->json, name, value)
	{
		struct rdt_field field = { intern(pass, rdt_str_of(name)),
			                   json_is_string(value)
			                           ? rdt_text(string_of(value))
			                           : rdt_int(json_integer_value(value)) };

		rdt_vec_push(pass->heap, &pass->fields, field);
	}
	rdt_arena_reset(&pass->values);
	rdt_redact_fields(pass->redactor, rule, &pass->fields, pass->to ? &pass->values : NULL);
}

static void redact_list(struct pass *pass, struct rdt_buf *out, struct rdt_str json)
{
	parse(pass, json);
	rdt_buf_putc(out, '[');
	for (size_t i = 0; i < json_array_size(pass->json); i++) {
		rdt_redact_prose(pass->redactor, emptied(pass, &pass->text),
		                 string_of(json_array_get(pass->json, i)));
		rdt_buf_puts(out, i ? "," : "");
		rdt_text_json(out, rdt_buf_str(&pass->text));
	}
	rdt_buf_putc(out, ']');
}

/* An incident has the title of its cause, whose table is copied first. */
static void redact_title(struct pass *pass, const char *table, struct rdt_buf *out,
                         struct rdt_str title)
{
	const char *known = rdt_map_get(&pass->titles, title);

	if (!strcmp(table, "t_findings")) {
		rdt_redact_prose(pass->redactor, out, title);
		if (!known)
			rdt_map_put(&pass->titles, title, rdt_strdup(pass->heap, rdt_buf_str(out)));
	} else if (known) {
		rdt_buf_puts(out, known);
	} else {
		rdt_redact_text(pass->redactor, out, title);
	}
}

/* Before the other cells, as they show which words of those are names. */
static void redact_row_fields(struct pass *pass, struct rdt_query *rows)
{
	struct rdt_value rule = RDT_NO_VALUE, fields = RDT_NO_VALUE;

	for (size_t i = 0; i < rdt_query_columns(rows); i++) {
		if (!strcmp(rdt_query_column_name(rows, i), "rule"))
			rule = rdt_query_value(rows, i);
		else if (!strcmp(rdt_query_column_name(rows, i), "fields"))
			fields = rdt_query_value(rows, i);
	}
	redact_fields(pass, intern(pass, rule.text), fields.text);
}

static void redact_cell(struct pass *pass, const char *table, const char *column,
                        struct rdt_buf *out, struct rdt_str text)
{
	if (rdt_is_among(rdt_str_of(column), kept_columns)) {
		rdt_buf_add(out, text);
	} else if (!strcmp(column, "fields")) {
		rdt_text_json_fields(out, &pass->fields);
	} else if (!strcmp(column, "next")) {
		redact_list(pass, out, text);
	} else if (!strcmp(column, "host")) {
		rdt_redact_host(pass->redactor, out, text);
	} else if (!strcmp(column, "path")) {
		rdt_redact_path(pass->redactor, out, text);
	} else if (!strcmp(column, "kernel")) {
		rdt_redact_version(pass->redactor, out, text);
	} else if (!strcmp(column, "title")) {
		redact_title(pass, table, out, text);
	} else if (!strcmp(table, "t_findings") &&
	           rdt_is_among(rdt_str_of(column), prose_columns)) {
		rdt_redact_prose(pass->redactor, out, text);
	} else if (rdt_is_among(rdt_str_of(table), knowledge_tables)) {
		rdt_redact_walk(pass->redactor, out, text, RDT_BY_KNOWLEDGE);
	} else if (!strcmp(table, "t_notes") || !strcmp(table, "t_unread")) {
		rdt_redact_note(pass->redactor, out, text);
	} else {
		rdt_redact_text(pass->redactor, out, text);
	}
}

static void copy_table(struct pass *pass, const char *name)
{
	struct rdt_query *rows = rdt_query_tables(pass->heap, pass->from,
	                                          rdt_format(pass->heap, "SELECT * FROM %s", name));
	size_t columns = rdt_query_columns(rows);
	struct rdt_value *row = rdt_alloc(pass->heap, columns * sizeof(*row));
	struct rdt_buf *texts = rdt_alloc(pass->heap, columns * sizeof(*texts));
	struct rdt_table *table = rdt_model_table(pass->to, name);
	bool has_fields = false;

	for (size_t i = 0; i < columns; i++)
		has_fields |= !strcmp(rdt_query_column_name(rows, i), "fields");
	while (rdt_query_next(rows)) {
		if (has_fields)
			redact_row_fields(pass, rows);
		for (size_t i = 0; i < columns; i++) {
			row[i] = rdt_query_value(rows, i);
			if (!strcmp(rdt_query_column_name(rows, i), "redaction"))
				row[i] = rdt_int(0);
			if (row[i].type != RDT_TEXT)
				continue;
			(void)emptied(pass, &texts[i]);
			redact_cell(pass, name, rdt_query_column_name(rows, i), &texts[i],
			            row[i].text);
			row[i].text = rdt_buf_str(&texts[i]);
		}
		rdt_table_put(table, row, columns);
	}
	rdt_query_close(rows);
}

/* Those that the events have not filled. The names are ours, and not the file's. */
static struct rdt_names empty_tables(const struct pass *pass)
{
	struct rdt_query *query = rdt_query_tables(pass->heap, pass->to, TABLES_SQL);
	struct rdt_names all = { 0 }, empty = { 0 };

	while (rdt_query_next(query))
		rdt_vec_push(pass->heap, &all,
		             rdt_strdup(pass->heap, rdt_query_value(query, 0).text));
	rdt_query_close(query);
	rdt_vec_each(name, &all) {
		query = rdt_query_tables(pass->heap, pass->to,
		                         rdt_format(pass->heap, "SELECT 1 FROM %s", *name));
		if (!rdt_query_next(query))
			rdt_vec_push(pass->heap, &empty, *name);
		rdt_query_close(query);
	}
	return empty;
}

static int64_t number_at(struct rdt_query *rows, size_t column)
{
	return rdt_value_int(rdt_query_value(rows, column));
}

static struct rdt_place place_of(struct rdt_query *rows, struct rdt_scope *scope)
{
	scope->id = (uint32_t)number_at(rows, 0);
	return (struct rdt_place){ .source = (uint32_t)number_at(rows, 1),
		                   .line = (uint64_t)number_at(rows, 2),
		                   .time_us = number_at(rows, 3) };
}

static void copy_events(struct pass *pass)
{
	struct rdt_query *rows =
		rdt_query_scan(pass->heap, pass->from,
	                       PLACED("name, fields, text, repeats", "events") " ORDER BY v.id");
	struct rdt_scope scope = { 0 };

	while (rdt_query_next(rows)) {
		redact_fields(pass, NULL, rdt_query_value(rows, 5).text);
		rdt_redact_text(pass->redactor, emptied(pass, &pass->text),
		                rdt_query_value(rows, 6).text);
		struct rdt_line line = { place_of(rows, &scope), rdt_buf_str(&pass->text) };
		struct rdt_event event = { .name = intern(pass, rdt_query_value(rows, 4).text),
			                   .scope = &scope,
			                   .fields = &pass->fields,
			                   .lines = &line,
			                   .line_count = 1,
			                   .repeats = (uint64_t)number_at(rows, 7) };

		if (pass->to)
			rdt_model_put_event(pass->to, &event);
	}
	rdt_query_close(rows);
}

/* They hold no text, but may share the rows of events. */
static void copy_cm_events(const struct pass *pass)
{
	struct rdt_query *rows = rdt_query_scan(pass->heap, pass->from,
	                                        PLACED("endpoint_id, event, status", "cm_events"));
	struct rdt_scope scope = { 0 };

	while (rdt_query_next(rows)) {
		struct rdt_place at = place_of(rows, &scope);

		rdt_model_put_cm_event(pass->to, &scope, &at, number_at(rows, 4),
		                       number_at(rows, 5), number_at(rows, 6));
	}
	rdt_query_close(rows);
}

static struct pass *begin(struct rdt_redactor *redactor, struct rdt_heap *parent,
                          struct rdt_model *from)
{
	struct rdt_heap *heap = rdt_heap_child(parent);
	struct pass *pass = RDT_NEW(heap, struct pass);

	*pass = (struct pass){ .heap = heap,
		               .redactor = redactor,
		               .from = from,
		               .interned.heap = heap,
		               .values.heap = heap,
		               .titles.heap = heap };
	rdt_defer(heap, drop_json, pass);
	return pass;
}

static void learn_text(struct rdt_redactor *redactor, const char *text)
{
	rdt_redactor_learn(redactor, rdt_str_of(text));
}

static void learn_finding_fields(struct pass *pass)
{
	struct rdt_query *rows =
		rdt_query_scan(pass->heap, pass->from, "SELECT fields FROM findings");

	while (rdt_query_next(rows))
		redact_fields(pass, NULL, rdt_query_value(rows, 0).text);
	rdt_query_close(rows);
}

static void learn_rows(const struct pass *pass, const char *sql,
                       void (*learn)(struct rdt_redactor *, const char *))
{
	struct rdt_query *rows = rdt_query_scan(pass->heap, pass->from, sql);

	while (rdt_query_next(rows)) {
		char *text = rdt_strdup(pass->heap, rdt_query_value(rows, 0).text);

		learn(pass->redactor, text);
		rdt_free(text);
	}
	rdt_query_close(rows);
}

void rdt_redactor_learn_model(struct rdt_redactor *redactor, struct rdt_model *model)
{
	struct pass *pass = begin(redactor, redactor->heap, model);

	learn_rows(pass, "SELECT host FROM boots UNION ALL SELECT host FROM unread",
	           rdt_redactor_learn_host);
	learn_rows(pass, "SELECT path FROM sources UNION ALL SELECT path FROM unread",
	           rdt_redactor_learn_path);
	copy_events(pass);
	learn_finding_fields(pass);
	learn_rows(pass,
	           "SELECT text FROM evidence UNION ALL SELECT name FROM tests UNION ALL SELECT "
	           "text FROM unexplained",
	           learn_text);
	rdt_heap_free(pass->heap);
}

struct rdt_model *rdt_redact_model(struct rdt_redactor *redactor, struct rdt_heap *heap,
                                   struct rdt_model *model)
{
	struct pass *pass = begin(redactor, heap, model);

	pass->interned.heap = heap;
	struct rdt_model *copy = pass->to = rdt_model_new(heap);

	copy_cm_events(pass);
	copy_events(pass);
	struct rdt_names tables = empty_tables(pass);

	rdt_vec_each(name, &tables)
		copy_table(pass, *name);
	rdt_heap_free(pass->heap);
	return copy;
}
