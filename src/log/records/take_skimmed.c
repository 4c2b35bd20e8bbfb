/* The reader's short cuts for skimmed lines. They have the effect of rdt_reader_take(). */
#include "core/line_filter.h"
#include "log/format/program_stamp.h"
#include "log/paste/shell_host.h"
#include "log/records/reading.h"

#include "util/prefetch.h"

#define LINES_AHEAD 12
/* A run may end early, and then the rest of these were checked in vain. */
#define MAX_CHECKED_LINES 64

static inline void count_lines(const struct rdt_delivery *delivery, size_t count,
                               const struct rdt_prefix *prefix)
{
	delivery->timeline->lines += count;
	if (!prefix->layers)
		return;
	delivery->source->prefixed_lines += count;
	delivery->timeline->prefixed_lines += count;
	if (!(prefix->layers & RDT_LOG_LAYERS))
		return;
	delivery->source->timed_lines += count;
	delivery->source->log_lines += count;
	if (prefix->origin == RDT_ORIGIN_KERNEL)
		delivery->timeline->kernel_lines += count;
}

/* RDT_UNKNOWN if it has none. */
static inline int64_t time_of(const struct rdt_skimmed *line)
{
	return line->kernel_us != RDT_UNKNOWN ? line->kernel_us : line->wall_us;
}

/* A line's effect on the clocks is undone by the next, so only its count is needed. */
static size_t skip_ignorable(struct rdt_reader *reader, const struct rdt_skimmed *line,
                             size_t count)
{
	struct rdt_timeline *timeline = reader->delivery.timeline;
	struct rdt_scope *scope = timeline->scope;
	int64_t from_us = time_of(line - 1);
	size_t most = line->ignorable < count ? line->ignorable : count - 1, ignorable = 0;

	if (scope->now_us > scope->wake_us || timeline->clock.former_offset_us != RDT_UNKNOWN)
		return 0;
	int64_t until_wake_us = from_us == RDT_UNKNOWN ? 0 : scope->wake_us - scope->now_us;

	if (most && time_of(line + most - 1) - from_us <= until_wake_us)
		ignorable = most;
	while (ignorable < most && time_of(line + ignorable) - from_us <= until_wake_us)
		ignorable++;
	scope->lines += ignorable;
	return ignorable;
}

static inline bool is_ordinary(const struct rdt_skimmed *line)
{
	return line->steady &&
	       (line->hints == rdt_no_literal || line->hints == (const char *)&rdt_ordinary_hint);
}

/* A rank of a job prints hundreds of lines in a row, all with one head. */
static size_t skip_countable(struct rdt_reader *reader, const struct rdt_skimmed *lines,
                             size_t count, uint64_t number)
{
	const struct rdt_record_sink *sink = &reader->delivery.sink;
	struct rdt_scope *scope = reader->delivery.timeline->scope;
	const struct rdt_place next = { .source = reader->now.source->id, .line = number };
	struct rdt_str head = sink->countable_head(sink->self, &next, scope);
	size_t same = 0;

	for (; head.len && same < count && is_ordinary(lines + same); same++) {
		struct rdt_str message = rdt_skimmed_message(lines + same);

		if (message.len <= head.len || memcmp(message.ptr, head.ptr, head.len) != 0)
			break;
	}
	if (same < 2)
		return 0;
	scope->lines += same - 1;
	sink->count(sink->self, same - 1);
	return same - 1;
}

/* `prefix` is that of a line which this one is steady with. */
static inline int64_t read_time(struct rdt_timeline *timeline, const struct rdt_skimmed *line,
                                struct rdt_prefix *prefix)
{
	prefix->kernel_us = line->kernel_us;
	if (line->wall_us != RDT_UNKNOWN) {
		prefix->wall = line->prefix->wall;
		prefix->wall.local_us = line->wall_us;
		rdt_calendar_complete(&timeline->host->calendar, &prefix->wall);
	}
	return rdt_clock_read(&timeline->clock, prefix);
}

/* The line is no notice, and has the origin, host and boot of the one before. */
static inline void take_steady(struct rdt_reader *reader, const struct rdt_skimmed *line,
                               uint64_t number, struct rdt_prefix *prefix)
{
	struct rdt_source *source = reader->now.source;
	struct rdt_timeline *timeline = reader->delivery.timeline;
	struct rdt_scope *scope = timeline->scope;
	int64_t time_us = read_time(timeline, line, prefix);
	uint32_t run = prefix->origin == RDT_ORIGIN_KERNEL ? 0 : scope->run;
	struct rdt_record record;

	/* An initialiser would clear all of it first, which costs more than the rest. */
	record.line.at =
		(struct rdt_place){ source->id,     run,     number + source->skipped_lines,
		                    ++scope->lines, time_us, scope->test };
	record.line.text = (struct rdt_str){ line->text, line->len };
	record.message = rdt_skimmed_message(line);
	record.hints = (struct rdt_str){ line->hints, line->hint_bytes };
	if (line->looks & RDT_LOOKS_LED)
		record.hints = rdt_reader_drop_lead(reader, &record.message, record.hints);
	record.scope = scope;
	record.origin = prefix->origin;
	record.level = RDT_LEVEL_UNKNOWN;
	record.caller = line->caller;
	record.enveloped = false;
	record.repeats = 1;
	source->lines = number;
	rdt_scope_move_clock(scope, &timeline->clock);
	if (prefix->layers & RDT_LAYER_SYSLOG)
		rdt_host_remember(timeline->host, record.message, record.origin);
	reader->delivery.sink.record(reader->delivery.sink.self, &record);
}

/* Another CPU may have skimmed them. Each step reads what the one before has fetched. */
static inline void prefetch_lines(const struct rdt_skimmed *lines, size_t count)
{
	if (count > 1 && lines[1].ignorable > 2 * LINES_AHEAD && lines[1].ignorable < count - 1) {
		rdt_prefetch(lines + lines[1].ignorable, 3 * sizeof(*lines));
		return;
	}
	if (count <= (size_t)2 * LINES_AHEAD)
		return;
	const struct rdt_skimmed *soon = lines + LINES_AHEAD;

	rdt_prefetch(soon + LINES_AHEAD, 1);
	rdt_prefetch(soon->text, 1);
	rdt_prefetch(soon->text + soon->len / 2, 1);
	rdt_prefetch(soon->text + soon->len, 1);
	rdt_prefetch(soon->hints, 1);
	rdt_prefetch(soon->hints + soon->hint_bytes / 2, 1);
	rdt_prefetch(soon->hints + soon->hint_bytes, 1);
}

/* Such a line changes how the next ones are peeled, so it must be read the long way. */
static inline bool names_new_host(const struct rdt_reader *reader, const struct rdt_skimmed *line)
{
	return line->hint_bytes && line->hints != (const char *)&rdt_ordinary_hint &&
	       !line->prefix->layers &&
	       rdt_host_of_listing(rdt_skimmed_message(line), &reader->aids.lookup).len;
}

/* Takes the steady lines at the start of `lines`, and returns how many. */
static size_t take_run(struct rdt_reader *reader, const struct rdt_skimmed *lines, size_t count,
                       uint64_t number)
{
	const struct rdt_scope *scope = reader->delivery.timeline->scope;
	bool may_skip = !reader->options.every_record;
	struct rdt_prefix prefix = *lines->prefix;
	bool may_count = may_skip && !prefix.layers && reader->delivery.sink.countable_head;
	size_t i = 0;

	prefix.wall.local_us = lines->wall_us;
	for (; i < count && lines[i].steady; i++) {
		if (!scope->watchers && lines[i].ignorable && may_skip &&
		    (number + i > RDT_PASTE_LINES || reader->now.source->id > RDT_PASTE_SOURCES))
			i += skip_ignorable(reader, lines + i, count - i);
		else if (may_count && scope->watchers && is_ordinary(lines + i))
			i += skip_countable(reader, lines + i, count - i, number + i);
		if (names_new_host(reader, lines + i))
			break;
		prefetch_lines(lines + i, count - i);
		take_steady(reader, lines + i, number + i, &prefix);
	}
	count_lines(&reader->delivery, i, &prefix);
	for (size_t n = 0; n < i && !reader->now.source->log_lines; n++)
		reader->now.source->log_lines =
			rdt_has_logger_stamp((struct rdt_str){ lines[n].text, lines[n].len });
	return i;
}

static inline bool is_agreed(const struct rdt_reader *reader, const struct rdt_skimmed *line)
{
	return rdt_peeler_agrees(&reader->now.peeler, line->prefix, rdt_skimmed_message(line));
}

/* How many a run may take. Lines that name a host were checked against it as they were skimmed. */
static size_t count_agreed(const struct rdt_reader *reader, const struct rdt_skimmed *lines,
                           size_t count)
{
	size_t agreed = 0;

	if (lines->prefix->host.len || !rdt_peeler_knows_hosts(&reader->now.peeler))
		return count;
	while (agreed < count && agreed < MAX_CHECKED_LINES && lines[agreed].steady &&
	       is_agreed(reader, lines + agreed))
		agreed++;
	return agreed;
}

/* False if it had to be peeled again, so that the next line is not steady with it. */
static bool take_one(struct rdt_reader *reader, const struct rdt_skimmed *line, uint64_t number)
{
	const struct rdt_entry entry = { { line->text, line->len }, number, NULL };
	struct rdt_str hints = { line->hints, line->hint_bytes };
	struct rdt_prefix prefix;

	if (line->looks & RDT_LOOKS_ODD || !is_agreed(reader, line) ||
	    names_new_host(reader, line)) {
		rdt_reader_take_entry(reader, &entry);
		return false;
	}
	rdt_skimmed_prefix(line, &prefix);
	rdt_peeler_learn(&reader->now.peeler, &prefix);
	if (line->looks & RDT_LOOKS_LED) {
		reader->now.with_lead = prefix.message;
		hints = rdt_reader_drop_lead(reader, &prefix.message, hints);
	}
	rdt_reader_take(reader, &entry, &prefix, hints);
	return true;
}

void rdt_reader_take_skimmed(void *self, const struct rdt_skimmed *lines, size_t count,
                             uint64_t number)
{
	struct rdt_reader *reader = self;
	bool takes_all = !reader->delivery.selecting && !reader->overlap.log;

	for (size_t i = 0; i < count;) {
		bool may_go_on = take_one(reader, lines + i, number + i) && takes_all;

		if (++i < count && may_go_on && lines[i].steady)
			i += take_run(reader, lines + i, count_agreed(reader, lines + i, count - i),
			              number + i);
	}
}
