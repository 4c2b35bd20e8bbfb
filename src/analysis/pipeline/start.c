/* Makes the stages, and joins them. */
#include "analysis/pipeline/pipeline.h"

#include "log/format/prefix.h"
#include "log/format/program_stamp.h"

static int64_t date_of_line(struct rdt_str line, size_t *seen)
{
	struct rdt_date date;

	if (!rdt_find_program_stamp(line, &date, seen) || date.local_us == RDT_UNKNOWN)
		return RDT_UNKNOWN;
	return rdt_date_utc_us(&date) + (date.has_year ? 0 : rdt_new_year_us(RDT_NO_YEAR));
}

static bool may_query_any_event(const struct rdt_ruleset *rules)
{
	rdt_vec_each(rule, &rules->rules)
		if ((*rule)->sql && (*rule)->info.enabled && !(*rule)->names_its_events)
			return true;
	return false;
}

struct rdt_pipeline *rdt_pipeline_new(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                                      const struct rdt_pipeline_options *options)
{
	struct rdt_pipeline *pipeline = RDT_NEW(heap, struct rdt_pipeline);
	struct rdt_notes *notes = &pipeline->notes;
	/*
	 * A heap frees the newest first, so these two outlast the model's writer thread, which runs
	 * in the pool and reads the names of captured fields from the matching heap.
	 */
	struct rdt_pool *pool = rdt_pool_new(heap, options->threads);
	struct rdt_heap *matching = rdt_heap_child(heap);
	struct rdt_model *model = rdt_model_new(heap);

	pipeline->heap = heap;
	pipeline->rules = rules;
	pipeline->options = *options;
	pipeline->options.reader.every_record = options->observe != NULL;
	pipeline->stores_all = !options->no_query || may_query_any_event(rules);
	if (!pipeline->stores_all)
		rdt_model_hold_rows(model);
	rdt_model_allow_thread(model, pool);
	notes->heap = pipeline->seen_events.heap = pipeline->repeated.heap = heap;
	pipeline->unexplained.notes = notes;
	pipeline->unknown_rows.unexplained = &pipeline->unexplained;
	if (options->first_note)
		RDT_NOTE(notes, RDT_NOTE_TEXT, .name = options->first_note);
	pipeline->tests = (struct rdt_tests){ .heap = heap, .notes = notes, .by_key.heap = heap };
	pipeline->reader = rdt_reader_new(heap, &pipeline->options.reader,
	                                  rdt_pipeline_record_sink(pipeline), notes);
	pipeline->recogniser = rdt_recogniser_new(matching, rules, options->exhaustive,
	                                          rdt_pipeline_event_sink(pipeline));
	rdt_recogniser_report_to(pipeline->recogniser, rdt_reader_sources(pipeline->reader), notes);
	rdt_reader_aids(pipeline->reader)->lookup = rdt_recogniser_lookup(pipeline->recogniser);
	rdt_recogniser_mark_used(pipeline->recogniser, options->used_patterns);
	if (!options->exhaustive)
		rdt_reader_aids(pipeline->reader)->skimmer = rdt_skimmer_new(
			matching, rdt_recogniser_filter(pipeline->recogniser, options->notable),
			pool, !options->portable);
	pipeline->context = (struct rdt_tracker_context){ heap,
		                                          model,
		                                          notes,
		                                          rules->codes,
		                                          pipeline,
		                                          rdt_pipeline_take_derived,
		                                          !options->live || options->several,
		                                          rdt_reader_sources(pipeline->reader),
		                                          options->register_map };
	for (size_t i = 0; i < RDT_TRACKER_COUNT; i++)
		pipeline->trackers[i] =
			rdt_trackers[i]->start(rules->knowledge[i], &pipeline->context);
	pipeline->triage = rdt_triage_new(heap, rules, notes, options->judge);
	pipeline->ranks = pipeline->trackers[RDT_JOB_TRACKER];
	rdt_ranks_use(pipeline->ranks, rdt_recogniser_lookup(pipeline->recogniser), date_of_line);
	rdt_reader_aids(pipeline->reader)->output_test =
		(struct rdt_output_test){ pipeline->ranks, rdt_ranks_is_output };
	rdt_reader_aids(pipeline->reader)->results =
		(struct rdt_results_use){ rules->harnesses, &pipeline->tests };
	pipeline->last_words = (struct rdt_kept_words){ .heap = pipeline->heap,
		                                        .knowledge = &pipeline->rules->jobs };
	rdt_triage_use_ranks(pipeline->triage, rdt_ranks_finder(pipeline->ranks));
	pipeline->engine = rdt_engine_new(heap, rdt_triage_sink(pipeline->triage), notes);
	pipeline->sequencer = rdt_engine_sequencer(pipeline->engine);
	pipeline->result = (struct rdt_result){ .sources = rdt_reader_sources(pipeline->reader),
		                                .scopes = rdt_reader_scopes(pipeline->reader),
		                                .tests = &pipeline->tests,
		                                .notes = notes,
		                                .rules = rules,
		                                .model = model,
		                                .counted_model = model,
		                                .few_events = options->no_query };
	return pipeline;
}

struct rdt_reader *rdt_pipeline_reader(struct rdt_pipeline *pipeline)
{
	return pipeline->reader;
}

struct rdt_notes *rdt_pipeline_notes(struct rdt_pipeline *pipeline)
{
	return &pipeline->notes;
}

void rdt_pipeline_add_saved(struct rdt_pipeline *pipeline, struct rdt_names paths, const char *host)
{
	pipeline->options.saved = paths;
	pipeline->options.saved_host = host;
}
