/* Runs the comparisons, and holds what they share. */
#include "output/inspect/diff/diff.h"

#include "db/read/results.h"

const char *const rdt_run_names[RDT_RUN_COUNT] = { "GOOD", "BAD" };

/* Nowhere comes last. */
int rdt_diff_place_order(struct rdt_diff_place a, struct rdt_diff_place b)
{
	if (a.source != b.source)
		return (uint64_t)a.source - 1 < (uint64_t)b.source - 1 ? -1 : 1;
	return RDT_ORDER(a.line, b.line);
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
		count += fault->finding->severity >= RDT_WARNING;
	return count;
}

static void describe_run(struct rdt_diff *diff, enum rdt_run which)
{
	struct rdt_diff_run *run = &diff->runs[which];
	struct rdt_names notes = rdt_read_notes(diff->heap, run->model);
	struct rdt_source_rows sources = rdt_read_sources(diff->heap, run->model);
	const char *version = rdt_read_analysis(diff->heap, run->model).version;
	bool understood = run->has_findings;

	rdt_vec_each(source, &sources) {
		rdt_vec_push(diff->heap, &run->sources, source->path);
		understood |= source->log_lines > 0;
	}
	run->unknown = !understood || rdt_read_unread(diff->heap, run->model).count;
	rdt_vec_each(note, &notes)
		rdt_diff_note(diff, "%s: %s", rdt_run_names[which], rdt_str_of(*note).ptr);
	if (version && strcmp(version, rdt_version()) != 0)
		rdt_diff_note(diff,
		              "%s was saved by rdmatriage %s, whose rules may differ from these.",
		              rdt_run_names[which], version);
}

/* A shape may hold part of a name, which the redactor would miss. Redact the message instead. */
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

/* The redactor learns from both runs first: only one may show that a word is a host's name. */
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
	rdt_diff_register_counters(diff);
	rdt_diff_state(diff);
	if (diff->runs[RDT_GOOD].saved || diff->runs[RDT_BAD].saved)
		rdt_diff_events(diff);
	describe_run(diff, RDT_GOOD);
	describe_run(diff, RDT_BAD);
}
