/* Hands each record to the trackers and the patterns, and each event to the trackers and rules. */
#include "analysis/pipeline/pipeline.h"

#include "triage/devices.h"

/* Beyond these, repeats are taken like any event, which only costs time. */
#define MAX_REPEATED 65536
#define RESULTS_HARNESS "results"

static bool stores(const struct rdt_pipeline *pipeline, const struct rdt_topic *topic,
                   const struct rdt_event *event)
{
	const struct rdt_pipeline_options *options = &pipeline->options;

	return pipeline->stores_all || (topic && topic->is_queried) ||
	       (options->wants_stored && options->wants_stored(options->sifter, event));
}

void rdt_pipeline_take_derived(void *self, const struct rdt_event *event)
{
	struct rdt_pipeline *pipeline = self;
	const struct rdt_topic *topic =
		rdt_map_get(&pipeline->rules->topics, rdt_str_of(event->name));

	pipeline->result.conclusions += !pipeline->previews;
	if (!pipeline->previews && stores(pipeline, topic, event))
		rdt_model_put_conclusion(pipeline->result.model, event);
	if (topic)
		rdt_engine_event(pipeline->engine, topic, event);
}

static void begin_run(struct rdt_pipeline *pipeline, struct rdt_scope *scope)
{
	for (size_t i = 0; i < RDT_TRACKER_COUNT; i++)
		if (rdt_trackers[i]->run_end)
			rdt_trackers[i]->run_end(pipeline->trackers[i], scope);
	rdt_sequencer_end(pipeline->sequencer, scope, true);
	scope->run++;
}

static void mark_test(struct rdt_pipeline *pipeline, enum rdt_mark mark,
                      const struct rdt_event *event)
{
	struct rdt_buf name = { .heap = pipeline->heap }, began = name;

	if (pipeline->result.sources->at[event->lines[0].at.source - 1]->test)
		return;
	if (pipeline->rules->own_markers && strcmp(event->name, RDT_OWN_MARKER))
		return;
	rdt_value_print(&name, rdt_fields_get(event->fields, "test"));
	rdt_value_print(&began, rdt_fields_get(event->fields, "began"));
	struct rdt_test *recorded = rdt_tests_find_run(&pipeline->tests, event->scope->host,
	                                               rdt_buf_str(&name), rdt_buf_str(&began));

	if (recorded)
		rdt_tests_enter(event->scope, event->name, recorded);
	else if (mark == RDT_MARK_TEST)
		rdt_tests_begin(&pipeline->tests, event->scope, event->name, rdt_buf_str(&name),
		                &event->lines[0].at);
	else
		rdt_tests_end(event->scope, event->name);
	rdt_buf_free(&name);
	rdt_buf_free(&began);
}

static void on_unexplained(struct rdt_pipeline *pipeline, unsigned weight)
{
	/* Tracepoints print a field such as `error=0` whatever happened. */
	if (pipeline->record->origin == RDT_ORIGIN_TRACE)
		return;
	struct rdt_unexplained line =
		rdt_unexplained_make(&pipeline->unexplained, pipeline->record, weight,
	                             rdt_record_level(pipeline->record));

	rdt_unexplained_add(&pipeline->unexplained, line);
	rdt_triage_see_unexplained(pipeline->triage, &line);
}

/* False if a job's line only repeats what is known, as NCCL does for each channel and rank. */
static bool learn_machine(struct rdt_pipeline *pipeline, const struct rdt_event *event)
{
	size_t known = event->scope->facts.count;

	rdt_vec_each(fact, event->fields)
		rdt_scope_learn(pipeline->heap, event->scope, fact->name, fact->value);
	return event->scope->facts.count > known || !rdt_ranks_in_job(pipeline->ranks, event);
}

static bool is_repeat(struct rdt_pipeline *pipeline, const struct rdt_event *event)
{
	const uint32_t where[] = { event->lines[0].at.source, event->scope->id };
	uint64_t hash =
		rdt_quick_hash(rdt_quick_hash(0, RDT_BYTES(where)), rdt_str_of(event->name));

	rdt_vec_each(field, event->fields) {
		hash = rdt_quick_hash(hash + field->value.type, rdt_str_of(field->name));
		hash = rdt_quick_hash(hash + (uint64_t)field->value.number, field->value.text);
	}
	if (rdt_map_get(&pipeline->repeated, RDT_BYTES(hash)))
		return true;
	if (pipeline->repeated.count < MAX_REPEATED)
		rdt_map_put(&pipeline->repeated, RDT_BYTES(hash), pipeline);
	return false;
}

static void see_last_words(struct rdt_pipeline *pipeline, const struct rdt_message *message,
                           const struct rdt_event *event)
{
	struct rdt_kept_words *kept = &pipeline->last_words;
	const char *progress = pipeline->rules->jobs.progress;
	struct rdt_source *source = pipeline->result.sources->at[event->lines[0].at.source - 1];

	if (message->weight || (message->generic && message->mark != RDT_MARK_UNKNOWN)) {
		if (rdt_last_words_see(kept, pipeline->ranks, pipeline->record))
			source->log_lines += !source->log_lines;
	} else if (kept->survived < kept->count && progress && event->name &&
	           !strcmp(event->name, progress)) {
		rdt_words_survived(kept, &event->lines[0].at);
	}
}

static void on_event(void *self, const struct rdt_message *message, const struct rdt_event *event)
{
	struct rdt_pipeline *pipeline = self;
	struct rdt_scope *scope = event->scope;
	struct rdt_event first_of_run;
	struct rdt_line line;
	struct rdt_source *source = pipeline->result.sources->at[event->lines[0].at.source - 1];

	pipeline->is_known = true;
	see_last_words(pipeline, message, event);
	if (message->weight) {
		on_unexplained(pipeline, message->weight);
		return;
	}
	source->log_lines +=
		!source->log_lines && !message->topic->no_log && !message->only_introduces;
	if (source->id <= RDT_PASTE_SOURCES && !message->only_introduces &&
	    !(scope->watchers & 1U << RDT_SLOT_STATE))
		pipeline->unknown_rows.is_log[source->id] = true;
	if (message->mark == RDT_MARK_UNKNOWN ||
	    (message->mark == RDT_MARK_REPEATED && is_repeat(pipeline, event)))
		return;
	if (message->mark != RDT_MARK_MACHINE &&
	    !rdt_ranks_take(pipeline->ranks, message->roles[RDT_JOB_TRACKER], event,
	                    pipeline->record))
		return;
	if (message->mark == RDT_MARK_RUN) {
		begin_run(pipeline, scope);
		line = event->lines[0];
		line.at.run = scope->run;
		first_of_run = *event;
		first_of_run.lines = &line;
		first_of_run.line_count = 1;
		event = &first_of_run;
	}
	if (message->mark == RDT_MARK_KERNEL)
		rdt_scope_learn(pipeline->heap, scope, "kernel",
		                rdt_fields_get(event->fields, "version"));
	if (message->mark == RDT_MARK_MACHINE && !learn_machine(pipeline, event)) {
		rdt_engine_event(pipeline->engine, message->topic, event);
		return;
	}
	if (message->mark == RDT_MARK_DEVICE)
		rdt_devices_learn(event);
	if (message->mark == RDT_MARK_TEST || message->mark == RDT_MARK_TEST_END)
		mark_test(pipeline, message->mark, event);
	if (message->topic->enables_query)
		rdt_map_put(&pipeline->seen_events, rdt_str_of(event->name), pipeline);
	pipeline->is_event |= pipeline->record && event->lines == &pipeline->record->line;
	pipeline->result.events++;
	source->events++;
	source->tool_events += message->opens_listing || scope->watchers & 1U << RDT_SLOT_STATE;
	pipeline->is_state |= message->opens_listing;
	if (stores(pipeline, message->topic, event))
		rdt_model_put_event(pipeline->result.model, event);
	for (size_t i = 0; i < RDT_TRACKER_COUNT; i++)
		if (message->roles[i] && rdt_trackers[i]->event)
			rdt_trackers[i]->event(pipeline->trackers[i], message->roles[i], event);
	rdt_engine_event(pipeline->engine, message->topic, event);
}

static void tick(struct rdt_pipeline *pipeline, struct rdt_scope *scope)
{
	scope->wake_us = INT64_MAX;
	rdt_recogniser_flush(pipeline->recogniser, scope, false);
	for (size_t i = 0; i < RDT_TRACKER_COUNT; i++)
		if (rdt_trackers[i]->tick && scope->slots[rdt_trackers[i]->slot])
			rdt_trackers[i]->tick(pipeline->trackers[i], scope);
	rdt_sequencer_tick(pipeline->sequencer, scope);
}

static bool explained(struct rdt_pipeline *pipeline, const struct rdt_record *record)
{
	for (size_t i = 0; i < RDT_TRACKER_COUNT; i++)
		if (record->scope->watchers & 1U << rdt_trackers[i]->slot &&
		    rdt_trackers[i]->line && rdt_trackers[i]->line(pipeline->trackers[i], record)) {
			pipeline->is_state = rdt_trackers[i]->slot == RDT_SLOT_STATE;
			return true;
		}
	return false;
}

static void on_gap(void *self, struct rdt_scope *scope, struct rdt_str function)
{
	struct rdt_pipeline *pipeline = self;

	for (size_t i = 0; i < RDT_TRACKER_COUNT; i++)
		if (rdt_trackers[i]->gap)
			rdt_trackers[i]->gap(pipeline->trackers[i], scope, function);
	rdt_sequencer_gap(pipeline->sequencer, scope, function);
}

/* All of a test's own log belongs to it, marker or not. What was logged between two is lost. */
static void follow_test_logs(struct rdt_pipeline *pipeline, struct rdt_record *record)
{
	struct rdt_test *test = pipeline->result.sources->at[record->line.at.source - 1]->test;
	struct rdt_scope *scope = record->scope;

	if (test && scope->test != test->name) {
		rdt_recogniser_flush(pipeline->recogniser, scope, true);
		if (scope->test)
			on_gap(pipeline, scope, RDT_STR(""));
		rdt_tests_end(scope, NULL);
		rdt_tests_enter(scope, RESULTS_HARNESS, test);
		if (test->outcome.kernel && !scope->kernel)
			rdt_scope_learn(pipeline->heap, scope, "kernel",
			                rdt_text(rdt_str_of(test->outcome.kernel)));
	} else if (!test && record->line.at.source != pipeline->source) {
		rdt_tests_end(scope, RESULTS_HARNESS);
	}
	record->line.at.test = scope->test;
}

/* Whether it would change anything to know that the line is an ordinary one. */
static bool needs_ordinary(const struct rdt_pipeline *pipeline, const struct rdt_place *at)
{
	return !pipeline->result.sources->at[at->source - 1]->log_lines ||
	       (at->source <= RDT_PASTE_SOURCES &&
	        (at->line <= RDT_PASTE_LINES || !pipeline->unknown_rows.is_log[at->source]));
}

static void on_record(void *self, struct rdt_record *record)
{
	struct rdt_pipeline *pipeline = self;
	struct rdt_scope *scope = record->scope;
	bool may_be_notable =
		pipeline->options.see_notable && (record->hints.len || !record->hints.ptr);

	if (pipeline->tests.recorded)
		follow_test_logs(pipeline, record);
	if (rdt_hints_are_ordinary(record->hints) && !needs_ordinary(pipeline, &record->line.at))
		record->hints = (struct rdt_str){ rdt_no_literal, 0 };
	pipeline->record = record;
	pipeline->is_state = pipeline->is_known = pipeline->is_event = false;
	if (pipeline->options.observe && !pipeline->options.observe_no_state)
		pipeline->options.observe(pipeline->options.observer, record);
	for (size_t i = 0; record->line.at.order == 1 && i < RDT_TRACKER_COUNT; i++)
		if (rdt_trackers[i]->scope_begin)
			rdt_trackers[i]->scope_begin(pipeline->trackers[i], scope);
	if (scope->now_us > scope->wake_us)
		tick(pipeline, scope);
	if (record->origin == RDT_ORIGIN_PROGRAM)
		rdt_scope_learn(pipeline->heap, scope, "system_log", rdt_int(1));
	bool has_header = false;

	if (scope->watchers & 1U << RDT_SLOT_RANKS || record->line.at.source != pipeline->source ||
	    record->line.at.order == 1) {
		pipeline->source = record->line.at.source;
		has_header = rdt_ranks_see(pipeline->ranks, record);
	}
	bool is_taken = scope->watchers && explained(pipeline, record);
	bool is_in_listing = scope->watchers & 1U << RDT_SLOT_STATE;

	if (!is_taken)
		rdt_recognise(pipeline->recogniser, record,
		              scope->watchers & ~(has_header ? 1U << RDT_SLOT_RANKS : 0));
	if (record->line.at.line <= RDT_PASTE_LINES && record->line.at.source <= RDT_PASTE_SOURCES)
		rdt_unknown_rows_see(&pipeline->unknown_rows, record,
		                     is_taken || pipeline->is_known, is_in_listing);
	/* A line with a header may be only counted, and its host is known as a rank's. */
	if (may_be_notable && !is_taken && !has_header && !pipeline->is_event)
		pipeline->options.see_notable(pipeline->options.see_notable_self, record->line.text,
		                              record->message);
	pipeline->record = NULL;
	if (pipeline->options.observe_no_state && pipeline->options.observe && !pipeline->is_state)
		pipeline->options.observe(pipeline->options.observer, record);
}

static struct rdt_str countable_head(void *self, const struct rdt_place *next,
                                     const struct rdt_scope *scope)
{
	const struct rdt_pipeline *pipeline = self;

	if (scope->watchers != 1U << RDT_SLOT_RANKS || scope->now_us > scope->wake_us ||
	    needs_ordinary(pipeline, next))
		return RDT_STR("");
	return rdt_ranks_last_head(pipeline->ranks, next->source);
}

static void count_lines(void *self, size_t lines)
{
	rdt_ranks_count_lines(((struct rdt_pipeline *)self)->ranks, lines);
}

static void on_scope_end(void *self, struct rdt_scope *scope)
{
	struct rdt_pipeline *pipeline = self;

	rdt_recogniser_flush(pipeline->recogniser, scope, true);
	for (size_t i = 0; i < RDT_TRACKER_COUNT; i++)
		if (rdt_trackers[i]->scope_end && scope->slots[rdt_trackers[i]->slot])
			rdt_trackers[i]->scope_end(pipeline->trackers[i], scope);
	rdt_sequencer_end(pipeline->sequencer, scope, false);
	rdt_tests_end(scope, NULL);
}

struct rdt_record_sink rdt_pipeline_record_sink(struct rdt_pipeline *pipeline)
{
	return (struct rdt_record_sink){ pipeline,     on_record,      on_gap,
		                         on_scope_end, countable_head, count_lines };
}

struct rdt_event_sink rdt_pipeline_event_sink(struct rdt_pipeline *pipeline)
{
	return (struct rdt_event_sink){ pipeline, on_event };
}

void rdt_pipeline_end_tests(struct rdt_pipeline *pipeline)
{
	rdt_vec_each(scope, pipeline->result.scopes)
		rdt_tests_end(*scope, NULL);
}

void rdt_pipeline_pause(struct rdt_pipeline *pipeline, struct rdt_scope *scope, int64_t quiet_us)
{
	if (quiet_us >= RDT_MESSAGE_PATIENCE_US)
		rdt_recogniser_flush(pipeline->recogniser, scope, true);
	for (size_t i = 0; i < RDT_TRACKER_COUNT; i++)
		if (rdt_trackers[i]->pause && scope->slots[rdt_trackers[i]->slot])
			rdt_trackers[i]->pause(pipeline->trackers[i], scope, quiet_us);
}

void rdt_pipeline_advance(struct rdt_pipeline *pipeline, struct rdt_scope *scope, int64_t now_us)
{
	scope->now_us = now_us;
	tick(pipeline, scope);
}
