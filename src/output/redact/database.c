/*
 * Makes the redacted copy of a model. Events are stored in pieces, so they go through their view.
 * Every other table is copied cell by cell, and a column that is not known here counts as log text.
 */
#include "output/redact/redactor.h"

#include "db/json_columns.h"
#include "db/read/ranks.h"
#include "db/read/registers.h"
#include "db/read/results.h"
#include "util/text.h"

#include <errno.h>

/* These hold our own words and hashes, or the names of kernel functions. */
static const char kept_columns[] =
	" rule severity verdict outcome state side phase kind points_to transport transport_label"
	" map access fingerprint former_fingerprints signature digest version function module"
	" wait wait_site blame way affected failed_at ";

/* Their text comes from the rule files alone. */
static const char knowledge_tables[] =
	" t_transports t_cm_event_names t_register_forms t_register_fields ";
/* A rule's own sentences, with the finding's fields filled in. */
static const char prose_columns[] = " subject explanation relation ";

struct pass {
	struct rdt_heap *heap;
	struct rdt_heap *row; /* for the row that is being redacted */
	struct rdt_redactor *redactor;
	struct rdt_model *from, *to; /* with no `to`, it only learns */
	struct rdt_fields fields;
	struct rdt_arena values; /* the text of `fields` */
	struct rdt_map titles;   /* the findings' new ones, by their old */
	/* A model knows names by their addresses, which must last as long as it does. */
	struct rdt_map interned;
	struct rdt_repeats *repeats; /* that teach nothing; or in a copy, that stay as they are */
	struct rdt_map hidden_decodings; /* those of address registers, by id */
};

static void begin_row(struct pass *pass)
{
	rdt_heap_free(pass->row);
	pass->row = rdt_heap_child(pass->heap);
	pass->fields = (struct rdt_fields){ 0 };
	rdt_arena_reset(&pass->values);
}

static void check_json(const struct pass *pass, struct rdt_str json, bool valid)
{
	if (!valid && json.len)
		rdt_raise(pass->heap, -EINVAL, "cannot redact the database, as it holds bad JSON");
}

static void read_fields(struct pass *pass, struct rdt_str json)
{
	check_json(pass, json, rdt_fields_from_json(pass->row, &pass->fields, json));
	rdt_vec_each(field, &pass->fields)
		field->name = rdt_map_intern(&pass->interned, rdt_str_of(field->name));
}

static void note_for_repeats(const struct pass *pass)
{
	if (!pass->to || !pass->redactor->replaced)
		rdt_repeats_note(pass->repeats);
}

static void redact_log_text(struct pass *pass, struct rdt_buf *out, struct rdt_str text)
{
	rdt_repeats_add(pass->repeats, text);
	if (rdt_is_repeat(pass->repeats)) {
		rdt_buf_add(out, text);
		return;
	}
	rdt_redact_text(pass->redactor, out, text);
	note_for_repeats(pass);
}

static void redact_steps(struct pass *pass, struct rdt_buf *out, struct rdt_str json)
{
	struct rdt_names steps = { 0 };

	check_json(pass, json, rdt_strings_from_json(pass->row, &steps, json));
	rdt_vec_each(step, &steps)
		*step = rdt_redacted(pass->redactor, pass->row, rdt_redact_prose, *step);
	rdt_strings_to_json(out, &steps);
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

static void redact_cell(struct pass *pass, const char *table, const char *column,
                        struct rdt_buf *out, struct rdt_str text)
{
	if (rdt_is_among(rdt_str_of(column), kept_columns)) {
		rdt_buf_add(out, text);
	} else if (!strcmp(column, "fields")) {
		rdt_text_json_fields(out, &pass->fields);
	} else if (!strcmp(column, "next")) {
		redact_steps(pass, out, text);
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
		redact_log_text(pass, out, text);
	}
}

/* The values are copied before their fields. */
static void redact_register(struct pass *pass, struct rdt_fields *row, bool is_field)
{
	int64_t decoding = rdt_value_int(rdt_fields_get(row, "decoding_id"));
	int64_t value = rdt_value_int(rdt_fields_get(row, "value"));

	if (is_field ? !rdt_map_get(&pass->hidden_decodings, RDT_BYTES(decoding))
	             : !rdt_is_address_register(pass->redactor, rdt_fields_get(row, "name").text))
		return;
	rdt_map_put(&pass->hidden_decodings, RDT_BYTES(decoding), pass);
	rdt_fields_set(pass->row, row, "value",
	               rdt_int(is_field ? 0 : rdt_register_stand_in(pass->redactor, value)));
}

static void redact_row(void *self, const char *table, struct rdt_fields *row)
{
	struct pass *pass = self;
	const struct rdt_field *fields = rdt_fields_find(row, "fields");

	begin_row(pass);
	if (rdt_is_among(rdt_str_of(table), " t_register_forms t_register_fields "))
		redact_register(pass, row, !strcmp(table, "t_register_fields"));
	/* The fields go first, as they show which words of the other cells are names. */
	if (fields) {
		read_fields(pass, fields->value.text);
		rdt_redact_fields(pass->redactor,
		                  rdt_map_intern(&pass->interned, rdt_fields_get(row, "rule").text),
		                  &pass->fields, &pass->values);
	}
	rdt_vec_each(cell, row) {
		struct rdt_buf text = { .heap = pass->row };

		if (!strcmp(cell->name, "redaction")) {
			cell->value = rdt_int(0);
		} else if (cell->value.type == RDT_TEXT) {
			redact_cell(pass, table, cell->name, &text, cell->value.text);
			cell->value.text = rdt_buf_str(&text);
		}
	}
}

static void redact_events(struct pass *pass)
{
	struct rdt_query *events =
		rdt_events_open(pass->heap, pass->from, NULL, RDT_EVENTS_AS_WRITTEN);
	struct rdt_buf text = { .heap = pass->heap };
	struct rdt_scope scope = { 0 };

	for (struct rdt_event_row row; rdt_events_next(events, &row); text.len = 0) {
		rdt_repeats_add(pass->repeats, row.line.text);
		rdt_repeats_add(pass->repeats, row.fields);
		bool is_repeat = rdt_is_repeat(pass->repeats);

		if (is_repeat && !pass->to)
			continue;
		begin_row(pass);
		read_fields(pass, row.fields);
		if (!is_repeat) {
			rdt_redact_fields(pass->redactor, NULL, &pass->fields,
			                  pass->to ? &pass->values : NULL);
			rdt_redact_text(pass->redactor, pass->to ? &text : NULL, row.line.text);
			row.line.text = rdt_buf_str(&text);
			note_for_repeats(pass);
		}
		scope.id = row.scope_id;
		struct rdt_event event = { .name = rdt_map_intern(&pass->interned, row.name),
			                   .scope = &scope,
			                   .fields = &pass->fields,
			                   .lines = &row.line,
			                   .line_count = 1,
			                   .repeats = row.repeats };

		if (pass->to)
			rdt_model_put_event(pass->to, &event);
	}
	rdt_query_close(events);
}

static struct pass begin(struct rdt_redactor *redactor, struct rdt_heap *parent,
                         struct rdt_model *from)
{
	struct rdt_heap *heap = rdt_heap_child(parent);

	return (struct pass){ .heap = heap,
		              .redactor = redactor,
		              .from = from,
		              .repeats = rdt_repeats_new(heap, redactor),
		              .interned.heap = heap,
		              .values.heap = heap,
		              .titles.heap = heap,
		              .hidden_decodings.heap = heap };
}

static void learn_inputs(const struct pass *pass)
{
	struct rdt_boot_rows boots = rdt_read_boots(pass->heap, pass->from);
	struct rdt_source_rows sources = rdt_read_sources(pass->heap, pass->from);
	struct rdt_unread_rows unread = rdt_read_unread(pass->heap, pass->from);
	struct rdt_job_rows jobs = rdt_read_jobs(pass->heap, pass->from);
	const struct rdt_rank_row *rank = rdt_read_ranks(pass->heap, pass->from);

	while (rdt_cursor_next(rank))
		rdt_redactor_learn_host(pass->redactor, rank->host);
	rdt_vec_each(boot, &boots)
		rdt_redactor_learn_host(pass->redactor, boot->scope.host);
	rdt_vec_each(row, &jobs)
		rdt_redactor_learn_host(pass->redactor, row->job.origin.host);
	rdt_vec_each(file, &unread)
		rdt_redactor_learn_host(pass->redactor, file->host);
	rdt_vec_each(source, &sources)
		rdt_redactor_learn_path(pass->redactor, source->path);
	rdt_vec_each(file, &unread)
		rdt_redactor_learn_path(pass->redactor, file->path);
}

static void learn_registers(const struct pass *pass)
{
	const struct rdt_register_row *row = rdt_read_named_values(pass->heap, pass->from);

	while (rdt_cursor_next(row))
		if (rdt_is_address_register(pass->redactor, rdt_str_of(row->name)))
			(void)rdt_register_stand_in(pass->redactor, row->value);
}

static void learn_results(const struct pass *pass)
{
	struct rdt_finding_rows findings = rdt_read_findings(pass->heap, pass->from);
	struct rdt_test_rows tests = rdt_read_tests(pass->heap, pass->from);
	struct rdt_unexplained_rows lines = rdt_read_unexplained(pass->heap, pass->from);
	struct rdt_nearby_rows nearby = rdt_read_nearby(pass->heap, pass->from);

	rdt_vec_each(row, &findings)
		rdt_redact_fields(pass->redactor, NULL, row->finding.fields, NULL);
	rdt_vec_each(row, &findings)
		rdt_vec_each(line, &row->finding.evidence)
			rdt_redactor_learn(pass->redactor, (*line)->text);
	rdt_vec_each(test, &tests)
		rdt_redactor_learn(pass->redactor, rdt_str_of(test->name));
	rdt_vec_each(row, &lines)
		rdt_redactor_learn(pass->redactor, row->unexplained.line.text);
	rdt_vec_each(row, &nearby)
		rdt_redactor_learn(pass->redactor, row->nearby.line.text);
}

void rdt_redactor_learn_model(struct rdt_redactor *redactor, struct rdt_model *model)
{
	struct pass pass = begin(redactor, redactor->heap, model);

	learn_inputs(&pass);
	learn_registers(&pass);
	redact_events(&pass);
	learn_results(&pass);
	rdt_heap_free(pass.heap);
}

struct rdt_model *rdt_redact_tables(struct rdt_redactor *redactor, struct rdt_heap *heap,
                                    struct rdt_model *model, bool only_state)
{
	struct pass pass = begin(redactor, heap, model);

	pass.interned.heap = heap;
	pass.to = rdt_model_new(heap);
	if (!only_state)
		redact_events(&pass);
	rdt_model_copy_edited(pass.heap, pass.to, model, only_state, redact_row, &pass);
	rdt_heap_free(pass.heap);
	return pass.to;
}

struct rdt_model *rdt_redact_model(struct rdt_redactor *redactor, struct rdt_heap *heap,
                                   struct rdt_model *model)
{
	return rdt_redact_tables(redactor, heap, model, false);
}
