#include "analysis/live/live.h"

#include "analysis/live/idle.h"
#include "log/source/content.h"
#include "log/source/file.h"
#include "log/source/follow.h"
#include "output/writer/notes.h"
#include "util/clock.h"

#include <fcntl.h>
#include <unistd.h>

#define READ_SLICE_US 4000
#define EVENTS_PER_AGEING 20000
/* Linking findings and running queries each take at most about this share of the time. */
#define REST_FACTOR 5
#define SETTLE_REST_US 20000
#define QUERY_REST_US 200000

/* How long the input has been quiet when what is held back gets another look. */
static const int64_t pauses_us[] = { 40000, RDT_BRIEF_PAUSE_US, 2000000, 3000000, 5000000 };

struct rdt_live {
	struct rdt_heap *heap;
	struct rdt_live_options options;
	struct rdt_pipeline *pipeline;
	const struct rdt_result *result;
	struct rdt_follower *follower; /* NULL for what is read all at once */
	struct rdt_scrollback *scrollback;
	struct rdt_idle idle;
	struct rdt_redacted_result mirror; /* used only with a redactor */
	struct rdt_buf redacted;
	bool mirrors_model; /* as it now is */
	struct screen_input shown;
	bool busy, has_queries;

	/* On the monotonic clock. */
	int64_t last_read_us, idle_due_us, settle_from_us, query_from_us;
	size_t pauses; /* taken since the last read */

	/* Counts as they were when last acted on. */
	uint64_t records, reported_records, reported_events, aged_events, queried_events;
	uint64_t settled_revision;
};

/* Every line teaches names, even if it is not kept. */
static void redact_record(struct rdt_live *live, const struct rdt_record *record)
{
	struct rdt_record copy = *record;

	if (record->scope->id > live->mirror.scopes.count)
		rdt_redact_update_inputs(&live->mirror);
	rdt_redactor_learn_line(live->options.redactor, rdt_str_of(record->scope->host),
	                        record->line.text, record->message);
	if (!live->options.scrollback)
		return;
	live->redacted.len = 0;
	rdt_redact_text(live->options.redactor, &live->redacted, record->line.text);
	copy.line.text = rdt_buf_str(&live->redacted);
	copy.message = record->message.len == record->line.text.len ? copy.line.text : RDT_STR("");
	copy.scope = live->mirror.scopes.at[record->scope->id - 1];
	rdt_scrollback_add(live->scrollback, &copy);
}

/* Brings the redacted copy into step with what changed, and passes that on. */
static unsigned mirrored(struct rdt_live *live, unsigned changes)
{
	if (!live->options.redactor)
		return changes;
	if (changes)
		live->mirrors_model = false;
	if (changes & RDT_LIVE_FINDINGS)
		rdt_redact_update_findings(&live->mirror);
	else
		rdt_redact_update_inputs(&live->mirror);
	return changes;
}

static void on_record(void *self, const struct rdt_record *record)
{
	struct rdt_live *live = self;

	live->records++;
	if (live->options.redactor)
		redact_record(live, record);
	else if (live->options.scrollback)
		rdt_scrollback_add(live->scrollback, record);
}

static bool can_follow(struct rdt_heap *heap, const char *path)
{
	struct stat status;
	char head[512];

	if (!strcmp(path, RDT_STDIN_PATH) || stat(path, &status) ||
	    !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
		return true;
	(void)rdt_input_check(heap, path);
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	ssize_t got = fd < 0 ? -1 : read(fd, head, sizeof(head));

	if (fd >= 0)
		(void)close(fd);
	return got >= 0 && rdt_content_packing((struct rdt_str){ head, (size_t)got }) == RDT_PLAIN;
}

struct rdt_live *rdt_live_open(struct rdt_heap *heap, const struct rdt_ruleset *rules,
                               const struct rdt_live_options *options)
{
	struct rdt_live *live = RDT_NEW(heap, struct rdt_live);

	live->heap = live->idle.heap = heap;
	live->options = *options;
	live->options.pipeline.live = true;
	live->options.pipeline.observer = live;
	live->options.pipeline.observe = on_record;
	live->scrollback = rdt_scrollback_new(heap);
	live->pipeline = rdt_pipeline_new(heap, rules, &live->options.pipeline);
	live->result = rdt_pipeline_result(live->pipeline);
	live->has_queries = rdt_pipeline_has_queries(live->pipeline);
	live->busy = true;
	live->idle_due_us = INT64_MAX;
	live->redacted.heap = heap;
	live->mirror = (struct rdt_redacted_result){ .heap = heap,
		                                     .redactor = options->redactor,
		                                     .original = live->result };
	if (options->redactor) {
		rdt_redactor_learn_host(options->redactor, options->host);
		rdt_redact_update_findings(&live->mirror);
		rdt_redact_update_model(&live->mirror);
	}
	if (can_follow(heap, options->path))
		live->follower = rdt_follow_open(
			heap, rdt_pipeline_reader(live->pipeline),
			rdt_pipeline_notes(live->pipeline),
			(struct rdt_follow_options){ options->path, options->host, false });
	return live;
}

int rdt_live_fd(const struct rdt_live *live)
{
	return live->follower && !live->shown.finished ? rdt_follow_fd(live->follower) : -1;
}

static bool queries_are_stale(const struct rdt_live *live)
{
	return live->has_queries && live->queried_events != live->result->events;
}

static bool findings_are_stale(const struct rdt_live *live)
{
	return live->settled_revision != rdt_pipeline_revision(live->pipeline);
}

static int64_t earlier(int64_t a, int64_t b)
{
	return a < b ? a : b;
}

int rdt_live_timeout_ms(const struct rdt_live *live)
{
	int64_t now_us = rdt_monotonic_us(), due_us = live->idle_due_us;

	if (live->shown.finished || live->busy)
		return live->shown.finished ? -1 : 0;
	if (live->pauses < RDT_COUNT(pauses_us))
		due_us = earlier(due_us, live->last_read_us + pauses_us[live->pauses]);
	if (findings_are_stale(live))
		due_us = earlier(due_us, live->settle_from_us);
	if (queries_are_stale(live))
		due_us = earlier(due_us, live->query_from_us);
	if (rdt_follow_is_file(live->follower))
		due_us = earlier(due_us, now_us + RDT_FOLLOW_POLL_MS * 1000);
	if (due_us == INT64_MAX)
		return -1;
	return due_us <= now_us ? 0 : (int)earlier((due_us - now_us + 999) / 1000, INT32_MAX);
}

static enum rdt_follow_state read_a_while(struct rdt_live *live)
{
	int64_t until_us = rdt_monotonic_us() + READ_SLICE_US;
	enum rdt_follow_state state;

	while ((state = rdt_follow_feed(live->follower)) == RDT_FOLLOW_MORE) {
		live->last_read_us = rdt_monotonic_us();
		live->pauses = 0;
		if (live->last_read_us > until_us)
			break;
	}
	return state;
}

static void pass_time(struct rdt_live *live)
{
	int64_t now_us = rdt_monotonic_us();

	while (live->pauses < RDT_COUNT(pauses_us) &&
	       now_us >= live->last_read_us + pauses_us[live->pauses])
		rdt_pipeline_pause(live->pipeline, pauses_us[live->pauses++]);
	live->idle_due_us = rdt_idle_advance(&live->idle, live->pipeline, now_us);
}

/* When work that began at `began_us`, and has just ended, may next be done. */
static int64_t after_rest(int64_t began_us, int64_t least_us)
{
	int64_t now_us = rdt_monotonic_us(), rest_us = (now_us - began_us) * REST_FACTOR;

	return now_us + (rest_us > least_us ? rest_us : least_us);
}

static bool settle_if_due(struct rdt_live *live)
{
	int64_t now_us = rdt_monotonic_us();
	bool query = queries_are_stale(live) && now_us >= live->query_from_us;

	if (!query && (!findings_are_stale(live) || now_us < live->settle_from_us))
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

static void read_all(struct rdt_live *live)
{
	struct rdt_names paths = { &live->options.path, 1, 1 };
	const struct rdt_notes *notes = rdt_pipeline_notes(live->pipeline);

	rdt_inputs_read(live->heap, rdt_pipeline_reader(live->pipeline),
	                rdt_pipeline_notes(live->pipeline), &paths, live->options.host, NULL);

	(void)mirrored(live, 0);
	live->shown.damage = rdt_redacted(
		live->options.redactor, live->heap, rdt_redact_note,
		notes->unread.at ? rdt_unread_text(live->heap, notes->unread.at) : NULL);
}

unsigned rdt_live_step(struct rdt_live *live)
{
	if (live->shown.finished)
		return 0;
	if (!live->follower) {
		read_all(live);
		return rdt_live_finish(live);
	}
	enum rdt_follow_state state = read_a_while(live);
	unsigned changes = 0;

	/* A pipe that is merely slow has not reached its end. */
	if (state == RDT_FOLLOW_ENDED || (state == RDT_FOLLOW_IDLE && !live->options.follow &&
	                                  !rdt_follow_is_pipe(live->follower)))
		return rdt_live_finish(live);
	live->busy = state == RDT_FOLLOW_MORE;
	if (!live->busy && live->options.follow)
		pass_time(live);
	else if (!live->busy)
		live->pauses = RDT_COUNT(pauses_us);
	if (live->result->events - live->aged_events >= EVENTS_PER_AGEING) {
		live->aged_events = live->result->events;
		rdt_model_age(live->result->model);
	}
	if (settle_if_due(live))
		changes |= RDT_LIVE_FINDINGS | RDT_LIVE_MODEL;
	if (live->reported_events != live->result->events + live->result->conclusions)
		changes |= RDT_LIVE_MODEL;
	if (live->reported_records != live->records)
		changes |= RDT_LIVE_LINES;
	live->reported_events = live->result->events + live->result->conclusions;
	live->reported_records = live->records;
	return mirrored(live, changes);
}

unsigned rdt_live_finish(struct rdt_live *live)
{
	if (live->shown.finished)
		return 0;
	live->shown.finished = true;
	/* So that a file which is no log gets its note. */
	if (live->result->sources->count == 1 && live->records)
		live->result->sources->at[0]->live = false;
	(void)rdt_pipeline_finish(live->pipeline);
	return mirrored(live,
	                RDT_LIVE_LINES | RDT_LIVE_MODEL | RDT_LIVE_FINDINGS | RDT_LIVE_FINISHED);
}

bool rdt_live_is_finished(const struct rdt_live *live)
{
	return live->shown.finished;
}

const struct rdt_result *rdt_live_result(const struct rdt_live *live)
{
	return live->options.redactor ? &live->mirror.result : live->result;
}

static void update_model(void *self)
{
	struct rdt_live *live = self;

	if (!live->shown.finished)
		rdt_pipeline_store(live->pipeline);
	if (live->options.redactor && !live->mirrors_model) {
		rdt_redactor_learn_model(live->options.redactor, live->result->model);
		rdt_redact_update_model(&live->mirror);
		live->mirrors_model = true;
	}
}

const struct screen_input *rdt_live_screen_input(struct rdt_live *live, const char *name)
{
	live->shown.name = name;
	live->shown.result = rdt_live_result(live);
	live->shown.scrollback = live->scrollback;
	live->shown.update_model = update_model;
	live->shown.owner = live;
	return &live->shown;
}

const char *rdt_live_damage(const struct rdt_live *live)
{
	return live->shown.damage;
}
