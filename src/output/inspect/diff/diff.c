/* Runs the comparisons, and holds what they share. */
#include "output/inspect/diff/diff.h"

const char *const rdt_run_names[RDT_RUN_COUNT] = { "GOOD", "BAD" };

const char *rdt_diff_text(struct rdt_heap *heap, struct rdt_query *query, size_t column)
{
	struct rdt_value value = rdt_query_value(query, column);
	struct rdt_buf text = { .heap = heap };

	if (value.type != RDT_INT)
		return value.type == RDT_NULL ? NULL : rdt_strdup(heap, value.text);
	rdt_value_print(&text, value);
	return rdt_buf_cstr(&text);
}

int64_t rdt_diff_int(struct rdt_query *query, size_t column)
{
	return rdt_value_int(rdt_query_value(query, column));
}

struct rdt_diff_place rdt_diff_place(struct rdt_query *query, size_t first_column)
{
	return (struct rdt_diff_place){ rdt_diff_int(query, first_column),
		                        rdt_diff_int(query, first_column + 1) };
}

/* Nowhere comes last. */
int rdt_diff_place_order(struct rdt_diff_place a, struct rdt_diff_place b)
{
	if (a.source != b.source)
		return (uint64_t)a.source - 1 < (uint64_t)b.source - 1 ? -1 : 1;
	return (a.line > b.line) - (a.line < b.line);
}

const char *rdt_diff_source(const struct rdt_diff *diff, enum rdt_run run, struct rdt_diff_place at)
{
	const struct rdt_names *sources = &diff->runs[run].sources;

	return at.source > 0 && at.line > 0 && (size_t)at.source <= sources->count
	               ? sources->at[at.source - 1]
	               : NULL;
}

size_t rdt_diff_new_faults(const struct rdt_diff *diff)
{
	size_t count = 0;

	rdt_vec_each(fault, &diff->fresh)
		count += fault->severity >= RDT_WARNING;
	return count;
}

static struct rdt_names texts_of(const struct rdt_diff *diff, enum rdt_run run, const char *sql)
{
	struct rdt_query *query = rdt_query_scan(diff->heap, diff->runs[run].model, sql);
	struct rdt_names texts = { 0 };

	while (rdt_query_next(query))
		rdt_vec_push(diff->heap, &texts,
		             rdt_strdup(diff->heap, rdt_query_value(query, 0).text));
	rdt_query_close(query);
	return texts;
}

static void describe_run(struct rdt_diff *diff, enum rdt_run run)
{
	struct rdt_names notes = texts_of(diff, run, "SELECT text FROM notes ORDER BY id");
	struct rdt_names versions = texts_of(diff, run, "SELECT version FROM analysis");

	diff->runs[run].sources = texts_of(diff, run, "SELECT path FROM sources ORDER BY id");
	diff->runs[run].unknown =
		texts_of(diff, run,
	                 "SELECT 'x' WHERE EXISTS (SELECT 1 FROM t_unread) OR NOT EXISTS"
	                 " (SELECT 1 FROM t_sources WHERE understood UNION SELECT 1 FROM "
	                 "t_findings)")
			.count;
	rdt_vec_each(note, &notes)
		rdt_vec_push(diff->heap, &diff->notes,
		             rdt_format(diff->heap, "%s: %s", rdt_run_names[run], *note));
	rdt_vec_each(version, &versions)
		if (strcmp(*version, rdt_version()) != 0)
			rdt_vec_push(diff->heap, &diff->notes,
			             rdt_format(diff->heap,
			                        "%s was saved by rdmatriage %s, whose rules may "
			                        "differ from these.",
			                        rdt_run_names[run], *version));
}

/* A shape keeps the letters of a name, in a form that no redactor knows, so it is made again. */
static void redact_shapes(struct rdt_diff *diff)
{
	struct rdt_buf text = { .heap = diff->heap }, shape = { .heap = diff->heap };

	rdt_vec_each(message, &diff->messages) {
		text.len = 0;
		rdt_redact_text(diff->redactor, &text, message->first);
		rdt_shape_of(&shape, rdt_buf_str(&text));
		message->shape = rdt_strdup(diff->heap, rdt_buf_str(&shape));
	}
}

/* One run may show a name to be a host that the other only mentions. */
static void redact(struct rdt_diff *diff)
{
	for (int i = 0; i < RDT_RUN_COUNT; i++)
		rdt_redactor_learn_model(diff->redactor, diff->runs[i].model);
	rdt_vec_each(message, &diff->messages)
		rdt_redactor_learn(diff->redactor, message->first);
	for (int i = 0; i < RDT_RUN_COUNT; i++) {
		struct rdt_diff_run *run = &diff->runs[i];

		run->path = rdt_redacted(diff->redactor, diff->heap, rdt_redact_path, run->path);
		run->model = rdt_redact_model(diff->redactor, diff->heap, run->model);
	}
	redact_shapes(diff);
}

void rdt_diff_compare(struct rdt_diff *diff)
{
	if (diff->redactor)
		redact(diff);
	rdt_diff_findings(diff);
	rdt_diff_connections(diff);
	rdt_diff_registers(diff);
	if (diff->runs[RDT_GOOD].saved || diff->runs[RDT_BAD].saved)
		rdt_diff_events(diff);
	describe_run(diff, RDT_GOOD);
	describe_run(diff, RDT_BAD);
}
