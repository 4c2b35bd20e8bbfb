#include "analysis/live/live.h"

#include "analysis/live/logs.h"
#include "analysis/sites.h"
#include "core/log_paths.h"
#include "log/format/prefix.h"
#include "log/format/program_stamp.h"
#include "output/writer/notes.h"
#include "rules/knowledge/site_forms.h"
#include "util/clock.h"

#define EVENTS_PER_AGEING 20000
/* After linking findings or running queries, rest this many times as long as that took. */
#define REST_FACTOR 5
#define SETTLE_REST_US 10000
#define QUERY_REST_US 200000

struct live_log {
	struct rdt_heap *heap;
	struct rdt_analysis *analysis;
	struct rdt_redactor *redactor; /* if set, all that is given out is redacted */
	struct rdt_pipeline *pipeline;
	const struct rdt_result *result; /* never redacted */
	struct live_logs *logs;
	struct rdt_site_forms *site_forms;   /* NULL if no sites are wanted */
	struct rdt_scrollback scrollback;    /* has no heap without a screen */
	struct rdt_redacted_result redacted; /* used only with a redactor */
	struct rdt_buf line;                 /* the redacted text of the latest record */
	bool model_is_redacted;              /* since it last changed */
	struct screen_input shown;
	bool stopping, has_records, has_new_records;
	bool has_unjoined_records; /* since a host's log and its target's were last joined */
	int64_t settle_from_us, query_from_us, join_from_us; /* on the monotonic clock */

	/* Counts as they were when last acted on. */
	uint64_t reported_events, aged_events, queried_events;
	uint64_t settled_revision;
	uint32_t sited_id; /* of the last finding */
};

static struct rdt_kept_times times_of(const struct live_log *live, const struct rdt_record *record)
{
	struct rdt_kept_times times = { live_logs_written_us(live->logs), RDT_UNKNOWN };
	const struct rdt_scope *scope = record->scope;
	struct rdt_date date = { .has_year = scope->wall_has_year };

	if (record->line.at.time_us != RDT_UNKNOWN && scope->wall_offset_us != RDT_UNKNOWN)
		times.date_us = record->line.at.time_us + scope->wall_offset_us;
	else if (record->origin == RDT_ORIGIN_UNKNOWN && record->line.at.time_us == RDT_UNKNOWN &&
	         rdt_read_program_stamp(record->line.text, &date) && date.local_us != RDT_UNKNOWN)
		times.date_us =
			rdt_date_utc_us(&date) + (date.has_year ? 0 : rdt_new_year_us(RDT_NO_YEAR));
	return times;
}

/* The redactor learns names from every line, even when there is no screen to show it. */
static void redact_record(struct live_log *live, const struct rdt_record *record)
{
	struct rdt_record copy = *record;

	if (record->scope->id > live->redacted.scopes.count)
		rdt_redact_update_inputs(&live->redacted);
	rdt_redactor_learn_line(live->redactor, rdt_str_of(record->scope->host), record->line.text,
	                        record->message);
	if (!live->scrollback.heap)
		return;
	live->line.len = 0;
	rdt_redact_text(live->redactor, &live->line, record->line.text);
	copy.line.text = rdt_buf_str(&live->line);
	copy.message = record->message.len == record->line.text.len ? copy.line.text : RDT_STR("");
	copy.scope = live->redacted.scopes.at[record->scope->id - 1];
	rdt_scrollback_add(&live->scrollback, &copy, times_of(live, record));
}

static void find_sites(struct live_log *live)
{
	const struct rdt_findings *findings = &live->result->findings;

	if (!live->site_forms || !findings->count ||
	    findings->at[findings->count - 1]->id <= live->sited_id)
		return;
	rdt_find_named_sites(live->analysis, live->result, live->site_forms, live->sited_id);
	live->sited_id = findings->at[findings->count - 1]->id;
}

/* Brings what the analysis gives out into step with `changes`, and returns them. */
static unsigned publish(struct live_log *live, unsigned changes)
{
	const struct rdt_notes *notes = live->shown.result->notes;
	struct rdt_names *texts = &live->analysis->notes;

	live->model_is_redacted &= !changes;
	if (changes & RDT_LIVE_FINDINGS)
		find_sites(live);
	if (live->redactor && changes & RDT_LIVE_FINDINGS)
		rdt_redact_update_findings(&live->redacted);
	else if (live->redactor)
		rdt_redact_update_inputs(&live->redacted);
	while (texts->count < notes->all.count)
		rdt_vec_push(live->heap, texts,
		             rdt_note_text(live->heap, notes->all.at[texts->count]));
	return changes;
}

static void on_record(void *self, const struct rdt_record *record)
{
	struct live_log *live = self;

	live->has_records = live->has_new_records = live->has_unjoined_records = true;
	if (live->redactor)
		redact_record(live, record);
	else if (live->scrollback.heap)
		rdt_scrollback_add(&live->scrollback, record, times_of(live, record));
}

struct live_log *live_open(struct rdt_analysis *analysis, const char *const *paths, size_t count,
                           bool follow)
{
	struct rdt_heap *heap = analysis->heap;
	struct rdt_pipeline_options options = rdt_analysis_start(analysis, RDT_STAGE_TAKEN, true);
	struct live_log *live = RDT_NEW(heap, struct live_log);

	live->heap = live->line.heap = heap;
	live->analysis = analysis;
	live->redactor = analysis->redactor;
	/* So that rdt_analysis_redact() knows them, should opening one fail. */
	for (size_t i = 0; i < count; i++)
		rdt_vec_push(heap, &analysis->paths, rdt_text_copy(heap, paths[i]));
	options.live = true;
	options.several = count > 1;
	options.observer = live;
	options.observe = on_record;
	live->pipeline = rdt_pipeline_new(heap, analysis->rules->set, &options);
	live->result = rdt_pipeline_result(live->pipeline);
	live->redacted = (struct rdt_redacted_result){ .heap = heap,
		                                       .redactor = live->redactor,
		                                       .original = live->result };
	if (live->redactor) {
		rdt_redactor_learn_host(live->redactor, analysis->settings.host);
		rdt_redact_update_findings(&live->redacted);
		rdt_redact_update_model(&live->redacted);
	}
	analysis->result = live->shown.result =
		live->redactor ? &live->redacted.result : live->result;
	if (!analysis->settings.no_sites)
		live->site_forms = rdt_site_forms_new(heap, analysis->rules->set);
	live->logs = live_logs_open(heap, live->pipeline, &analysis->paths, analysis->settings.host,
	                            follow);
	return live;
}

int live_fd(const struct live_log *live)
{
	return live->shown.finished ? -1 : live_logs_fd(live->logs);
}

static bool queries_are_stale(const struct live_log *live)
{
	return live->queried_events != live->result->events &&
	       rdt_pipeline_has_queries(live->pipeline);
}

static bool findings_are_stale(const struct live_log *live)
{
	return live->settled_revision != rdt_pipeline_revision(live->pipeline);
}

static bool ends_are_stale(const struct live_log *live)
{
	return live->has_unjoined_records && rdt_pipeline_has_two_ends(live->pipeline);
}

int live_timeout_ms(const struct live_log *live)
{
	if (live->shown.finished)
		return -1;
	int64_t due_us = live_logs_due_us(live->logs);

	if (findings_are_stale(live))
		due_us = rdt_earlier_us(due_us, live->settle_from_us);
	if (queries_are_stale(live))
		due_us = rdt_earlier_us(due_us, live->query_from_us);
	if (ends_are_stale(live))
		due_us = rdt_earlier_us(due_us, live->join_from_us);
	return rdt_sooner_ms(-1, due_us);
}

/* When work that began at `began_us`, and has just ended, may next be done. */
static int64_t after_rest(int64_t began_us, int64_t least_us)
{
	int64_t now_us = rdt_monotonic_us(), rest_us = (now_us - began_us) * REST_FACTOR;

	return now_us + RDT_MAX(rest_us, least_us);
}

static bool settle_if_due(struct live_log *live)
{
	int64_t now_us = rdt_monotonic_us();
	bool query = queries_are_stale(live) && now_us >= live->query_from_us;
	bool join = ends_are_stale(live) && now_us >= live->join_from_us;

	if (join) {
		rdt_pipeline_join_ends(live->pipeline);
		live->has_unjoined_records = false;
		live->join_from_us = after_rest(now_us, QUERY_REST_US);
	}
	if (!query && !join && (!findings_are_stale(live) || now_us < live->settle_from_us))
		return false;
	rdt_pipeline_settle(live->pipeline, query);
	live->settled_revision = rdt_pipeline_revision(live->pipeline);
	if (query) {
		live->queried_events = live->result->events;
		live->query_from_us = after_rest(now_us, QUERY_REST_US);
	} else {
		live->settle_from_us = after_rest(now_us, SETTLE_REST_US);
	}
	return true;
}

static void tell_damage(struct live_log *live)
{
	const struct rdt_notes *notes = live->result->notes;

	if (live->shown.damage || !notes->unread.count)
		return;
	(void)publish(live, 0);
	live->analysis->damage = live->shown.damage =
		rdt_redacted(live->redactor, live->heap, rdt_redact_note,
	                     rdt_unread_text(live->heap, notes->unread.at));
}

static unsigned finish(struct live_log *live)
{
	live->shown.finished = true;
	live_logs_end(live->logs);
	/* A live source is never called unrecognised. Now that it has ended, it may be. */
	if (live->result->sources->count == live->analysis->paths.count && live->has_records)
		rdt_vec_each(source, live->result->sources)
			(*source)->live &= !(*source)->lines;
	(void)rdt_pipeline_finish(live->pipeline);
	return publish(live,
	               RDT_LIVE_LINES | RDT_LIVE_MODEL | RDT_LIVE_FINDINGS | RDT_LIVE_FINISHED);
}

unsigned live_step(struct live_log *live)
{
	if (live->shown.finished)
		return 0;
	bool goes_on = !live->stopping && live_logs_read(live->logs);
	unsigned changes = 0;

	tell_damage(live);
	if (!goes_on)
		return finish(live);
	if (live->result->events - live->aged_events >= EVENTS_PER_AGEING) {
		live->aged_events = live->result->events;
		rdt_model_age(live->result->model);
	}
	if (settle_if_due(live))
		changes |= RDT_LIVE_FINDINGS | RDT_LIVE_MODEL;
	if (live->reported_events != live->result->events + live->result->conclusions)
		changes |= RDT_LIVE_MODEL;
	if (live->has_new_records)
		changes |= RDT_LIVE_LINES;
	live->reported_events = live->result->events + live->result->conclusions;
	live->has_new_records = false;
	return publish(live, changes);
}

void live_stop(struct live_log *live)
{
	live->stopping = true;
}

static void update_model(void *self)
{
	struct live_log *live = self;

	if (!live->shown.finished)
		rdt_pipeline_store(live->pipeline);
	if (live->redactor && !live->model_is_redacted) {
		rdt_redactor_learn_model(live->redactor, live->result->model);
		rdt_redact_update_model(&live->redacted);
		live->model_is_redacted = true;
	}
}

static int64_t zone_us(struct rdt_str line)
{
	struct rdt_prefix prefix = rdt_prefix_of(line);

	if (prefix.wall.local_us == RDT_UNKNOWN && !rdt_read_program_stamp(line, &prefix.wall))
		return 0;
	return prefix.wall.zone_s * RDT_SECOND_US;
}

static struct screen_ports own_ports(void *self, struct rdt_heap *heap)
{
	return live_own_ports(((struct live_log *)self)->analysis, heap);
}

const struct screen_input *live_screen_input(struct live_log *live)
{
	struct rdt_buf names = { .heap = live->heap };

	rdt_vec_each(path, &live->analysis->paths)
		rdt_buf_printf(&names, "%s%s", names.len ? ", " : "",
		               rdt_path_is_stdin(*path) ? "standard input"
		                                        : rdt_redacted(live->redactor, live->heap,
		                                                       rdt_redact_path, *path));
	live->scrollback.heap = live->heap;
	live->shown.scrollback = &live->scrollback;
	live->shown.name = rdt_buf_cstr(&names);
	live->shown.several = live->analysis->paths.count > 1;
	live->shown.update_model = update_model;
	live->shown.own_ports = own_ports;
	live->shown.zone_us = zone_us;
	live->shown.owner = live;
	return &live->shown;
}
