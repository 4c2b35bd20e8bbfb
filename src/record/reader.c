#include "record/reader.h"

#include "record/notices.h"
#include "record/program_stamp.h"
#include "record/reading.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>

/* A date to select by is the best guess at the year of a log that gives none. */
static int32_t first_year(const struct rdt_reader_options *options)
{
	const struct rdt_selection *selection = &options->selection;

	if (options->year)
		return options->year;
	if (selection->since.kind == RDT_BOUND_DATE)
		return rdt_year_of(selection->since.time.local_us);
	if (selection->until.kind == RDT_BOUND_DATE)
		return rdt_year_of(selection->until.time.local_us);
	return 0;
}

struct rdt_reader *rdt_reader_new(struct rdt_heap *heap, const struct rdt_reader_options *options,
                                  struct rdt_record_sink sink, struct rdt_notes *notes)
{
	struct rdt_reader *reader = RDT_NEW(heap, struct rdt_reader);

	reader->heap = reader->message.heap = reader->overlap.heap = heap;
	if (options)
		reader->options = *options;
	reader->selecting = !rdt_selects_all(&reader->options.selection);
	reader->sink = sink;
	reader->notes = notes;
	rdt_tracker_init(&reader->tracker, heap, sink, notes, first_year(&reader->options));
	return reader;
}

static void report_gap(struct rdt_reader *reader, const struct rdt_record *record,
                       enum rdt_loss loss, uint64_t count, struct rdt_str function)
{
	rdt_tally_loss(&reader->now.tally, reader->now.source, loss, count, record->line.at.line);
	reader->sink.gap(reader->sink.self, record->scope, function);
}

static void report_gaps(struct rdt_reader *reader, const struct rdt_record *record,
                        const struct rdt_prefix *prefix, const struct rdt_notice *notice)
{
	if (prefix->dropped)
		report_gap(reader, record, record->scope->trace ? RDT_LOSS_TRACE : RDT_LOSS_CONSOLE,
		           prefix->dropped, RDT_STR(""));
	if (notice->kind == RDT_NOTICE_SUPPRESSED)
		report_gap(reader, record, RDT_LOSS_RATE_LIMIT, notice->count, notice->text);
	else if (notice->kind == RDT_NOTICE_LOST)
		report_gap(reader, record, RDT_LOSS_LOGGER, notice->count, RDT_STR(""));
	else if (notice->kind == RDT_NOTICE_BLOB)
		report_gap(reader, record, RDT_LOSS_BLOB, notice->count, RDT_STR(""));
}

static bool is_selected(struct rdt_reader *reader, struct rdt_timeline *timeline)
{
	enum rdt_selected verdict =
		rdt_select(&reader->options.selection, rdt_host_name(timeline->host),
	                   timeline->boot, &timeline->clock);
	bool selected = verdict == RDT_SELECTED;

	reader->now.tally.selection.lines[verdict]++;
	/* What was awaited may be in the part that is left out. */
	if (timeline->selected && !selected)
		reader->sink.gap(reader->sink.self, timeline->scope, RDT_STR(""));
	timeline->selected = selected;
	return selected;
}

/* trace-cmd pads the name of an event. */
static struct rdt_str without_padding(struct rdt_buf *buffer, struct rdt_str message)
{
	struct rdt_str rest = message, name = rdt_take_word(&rest);

	if (!rdt_str_starts(rest, "  ") || !rdt_ends_with(name, ":"))
		return message;
	buffer->len = 0;
	rdt_buf_add(buffer, name);
	rdt_buf_putc(buffer, ' ');
	rdt_buf_add(buffer, rdt_skip_blanks(rest));
	return rdt_buf_str(buffer);
}

static void send(struct rdt_reader *reader, struct rdt_record *record)
{
	record->line.at.order = ++record->scope->lines;
	reader->sink.record(reader->sink.self, record);
}

/* rsyslog writes a tab as #011, and joins the lines of one message with #012. */
static void send_unescaped(struct rdt_reader *reader, struct rdt_record *record)
{
	struct rdt_buf *buffer = &reader->message;

	for (struct rdt_str rest = record->message; rest.len;) {
		buffer->len = 0;
		while (rest.len && !rdt_take(&rest, "#012")) {
			if (rdt_take(&rest, "#011")) {
				rdt_buf_putc(buffer, '\t');
			} else if (!rdt_take(&rest, "#015")) {
				rdt_buf_putc(buffer, *rest.ptr);
				rest = rdt_str_skip(rest, 1);
			}
		}
		struct rdt_record part = *record;

		part.message = rdt_drop_end_blanks(rdt_skip_blanks(rdt_buf_str(buffer)));
		send(reader, &part);
	}
}

static void send_syslog(struct rdt_reader *reader, struct rdt_record *record, struct rdt_host *host,
                        const struct rdt_notice *notice)
{
	if (notice->kind != RDT_NOTICE_LAST_REPEATED) {
		host->last_message.len = 0;
		rdt_buf_add(&host->last_message, record->message);
		host->last_origin = record->origin;
	} else if (host->last_message.len) {
		record->message = rdt_buf_str(&host->last_message);
		record->origin = host->last_origin;
		record->repeats = notice->count;
		if (record->origin == RDT_ORIGIN_KERNEL)
			record->line.at.run = 0;
	}
	if (memchr(record->message.ptr, '#', record->message.len))
		send_unescaped(reader, record);
	else
		send(reader, record);
}

static inline bool is_trace_line(struct rdt_reading_state *now, const struct rdt_prefix *prefix,
                                 const struct rdt_notice *notice)
{
	if (prefix->origin == RDT_ORIGIN_UNKNOWN && notice->kind != RDT_NOTICE_TRACE_HEADING)
		return now->in_trace && rdt_may_continue_trace(prefix->message);
	now->in_trace =
		prefix->origin == RDT_ORIGIN_TRACE || notice->kind == RDT_NOTICE_TRACE_HEADING;
	return now->in_trace;
}

static void deliver(struct rdt_reader *reader, const struct rdt_entry *entry,
                    struct rdt_prefix *prefix, const struct rdt_notice *notice)
{
	struct rdt_reading_state *now = &reader->now;
	struct rdt_placing placing = {
		.boot_id = entry->envelope ? entry->envelope->boot_id : RDT_STR(""),
		.trace = is_trace_line(now, prefix, notice),
	};
	struct rdt_timeline *timeline = rdt_tracker_place(&reader->tracker, prefix, &placing);
	int64_t time_us = rdt_clock_read(&timeline->clock, prefix);

	now->timeline = timeline;
	if (reader->selecting && !is_selected(reader, timeline))
		return;
	if (!timeline->scope)
		rdt_tracker_open(&reader->tracker, timeline);
	timeline->scope->last_source = now->source->id;

	struct rdt_scope *scope = timeline->scope;
	struct rdt_record record = {
		.line.at = {
			.source = now->source->id,
			.run = prefix->origin == RDT_ORIGIN_KERNEL ? 0 : scope->run,
			.line = entry->line + now->source->skipped_lines,
			.time_us = time_us,
			.test = scope->test,
		},
		.line.text = entry->text,
		.message = prefix->message,
		.scope = scope,
		.origin = placing.trace ? RDT_ORIGIN_TRACE : prefix->origin,
		.caller = prefix->caller,
.hints = now->hints,
.enveloped = entry->envelope != NULL,
		.repeats = notice->kind == RDT_NOTICE_REPEATED ? notice->count : 1,
	};

	rdt_scope_move_clock(scope, &timeline->clock);
	if (entry->envelope && entry->envelope->lost)
		report_gap(reader, &record, RDT_LOSS_SEQUENCE, entry->envelope->lost, RDT_STR(""));
	if (prefix->dropped || notice->kind)
		report_gaps(reader, &record, prefix, notice);
	if (placing.trace)
		record.message = without_padding(&reader->message, record.message);
	if (prefix->layers & RDT_LAYER_SYSLOG)
		send_syslog(reader, &record, timeline->host, notice);
	else
		send(reader, &record);
}

/* Takes off a repeat count what an earlier log of the host held. */
static bool is_duplicate(struct rdt_overlap *overlap, const struct rdt_prefix *prefix,
                         struct rdt_notice *notice)
{
	if (notice->kind != RDT_NOTICE_REPEATED || !prefix->message.len)
		return rdt_overlap_seen(overlap, prefix->message, prefix->kernel_us,
		                        prefix->origin == RDT_ORIGIN_KERNEL);
	notice->count = rdt_overlap_new_copies(overlap, prefix->message, notice->count);
	return !notice->count;
}

static void count_line(struct rdt_source *source, const struct rdt_entry *entry,
                       const struct rdt_prefix *prefix)
{
	bool timed = prefix->kernel_us != RDT_UNKNOWN || prefix->delta_us != RDT_UNKNOWN ||
	             prefix->wall.local_us != RDT_UNKNOWN;

	if (entry->line > source->lines)
		source->lines = entry->line;
	source->prefixed_lines += prefix->layers != 0;
	source->timed_lines += timed;
	source->log_lines += timed || prefix->layers & RDT_LOG_LAYERS ||
	                     (!source->log_lines && rdt_has_logger_stamp(entry->text));
}

void rdt_reader_take(struct rdt_reader *reader, const struct rdt_entry *entry,
                     struct rdt_prefix *prefix)
{
	struct rdt_reading_state *now = &reader->now;
	struct rdt_notice notice = { RDT_NOTICE_NONE, 0, { "", 0 } };

	count_line(now->source, entry, prefix);
	if (reader->selecting && prefix->wall.local_us != RDT_UNKNOWN && !prefix->wall.has_year)
		now->tally.yearless = true;
	if (rdt_may_be_notice(prefix))
		notice = rdt_notice_of(prefix);
	if (notice.kind == RDT_NOTICE_BOOT) {
		reader->tracker.boot_announced = true;
		return;
	}
	if (notice.kind == RDT_NOTICE_REPEATED) {
		prefix->message = notice.text;
		if (prefix->origin != RDT_ORIGIN_PROGRAM)
			rdt_prefix_peel_stamp(prefix);
	}
	if (reader->overlap.log && is_duplicate(&reader->overlap, prefix, &notice))
		return;
	deliver(reader, entry, prefix, &notice);
}

void rdt_reader_use_skimmer(struct rdt_reader *reader, struct rdt_skimmer *skimmer)
{
	if (!reader->options.form)
		reader->skimmer = skimmer;
}

void rdt_reader_use_lookup(struct rdt_reader *reader, struct rdt_lookup lookup)
{
	reader->lookup = lookup;
}

struct rdt_skimmer *rdt_reader_skimmer(struct rdt_reader *reader)
{
	return reader->skimmer;
}

struct rdt_source *rdt_reader_begin(struct rdt_reader *reader, const char *path, const char *host)
{
	rdt_reader_end(reader);

	struct rdt_source *source = RDT_NEW(reader->heap, struct rdt_source);
	struct rdt_reading_state *now = &reader->now;

	source->id = (uint32_t)reader->sources.count + 1;
	source->path = rdt_strdup(reader->heap, rdt_str_of(path));
	rdt_vec_push(reader->heap, &reader->sources, source);
	*now = (struct rdt_reading_state){ .heap = rdt_heap_child(reader->heap) };
	now->entries = rdt_entries_new(
		now->heap, source->path, reader->options.form,
		(struct rdt_entry_sink){ reader, rdt_reader_take_entry, reader->skimmer,
	                                 rdt_reader_take_skimmed, reader->lookup },
		reader->notes);
	rdt_peeler_init(&now->peeler, reader->options.form);
	rdt_tracker_begin(&reader->tracker, source->id, rdt_str_of(host));
	now->source = source;
	return source;
}

void rdt_reader_accept_binary(struct rdt_reader *reader)
{
	rdt_entries_accept_binary(reader->now.entries);
}

static void copy_counts(struct rdt_reading_state *now)
{
	const struct rdt_entry_counts *counts = rdt_entries_counts(now->entries);

	now->source->lines = counts->lines;
	now->source->cut_lines = counts->cut_lines;
	now->source->unread_lines = counts->unread_lines;
	now->tally.first_cut_line = counts->first_cut_line + now->source->skipped_lines;
}

void rdt_reader_feed(struct rdt_reader *reader, struct rdt_str bytes)
{
	if (!reader->now.source)
		rdt_raise(reader->heap, -EINVAL, "log text was fed before a source was begun");
	if (reader->options.digest)
		rdt_digest_add(&reader->now.digest, bytes);
	rdt_entries_feed(reader->now.entries, bytes);
	copy_counts(&reader->now);
}

void rdt_reader_pause(struct rdt_reader *reader)
{
	if (!reader->now.source)
		return;
	rdt_entries_pause(reader->now.entries);
	copy_counts(&reader->now);
}

void rdt_reader_end(struct rdt_reader *reader)
{
	struct rdt_reading_state *now = &reader->now;
	struct rdt_source *source = now->source;

	if (!source)
		return;
	rdt_entries_end(now->entries);
	copy_counts(now);
	if (reader->options.digest)
		(void)snprintf(source->digest, sizeof(source->digest), "%016" PRIx64,
		               rdt_digest_value(&now->digest));
	rdt_tally_note(reader->notes, &now->tally, source);
	if (now->tally.yearless && !reader->options.year && reader->tracker.year)
		rdt_note(reader->notes,
		         "%s gives no year, and was taken to begin in %" PRId32
		         "; --year sets another.",
		         source->path, reader->tracker.year);
	for (size_t i = 0; i < RDT_COUNT(reader->selected.lines); i++)
		reader->selected.lines[i] += now->tally.selection.lines[i];
	rdt_heap_free(now->heap);
	now->source = NULL;
}

void rdt_reader_finish(struct rdt_reader *reader)
{
	rdt_reader_end(reader);
	rdt_tracker_finish(&reader->tracker);
	rdt_note_untimed(reader->notes, &reader->sources);
	if (reader->selecting)
		rdt_note_selection(reader->notes, &reader->options.selection, &reader->selected);
}

struct rdt_overlap *rdt_reader_overlap(struct rdt_reader *reader)
{
	return &reader->overlap;
}

struct rdt_sources *rdt_reader_sources(struct rdt_reader *reader)
{
	return &reader->sources;
}

struct rdt_scopes *rdt_reader_scopes(struct rdt_reader *reader)
{
	return &reader->tracker.scopes;
}
