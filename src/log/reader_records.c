/* Places each peeled line in its host and boot, and sends its record if it is selected. */
#include "log/reading.h"

static void report_gap(struct rdt_reader *reader, const struct rdt_record *record,
                       enum rdt_loss loss, uint64_t count, struct rdt_str function)
{
	rdt_tally_loss(&reader->delivery.tally, reader->delivery.source, loss, count,
	               record->line.at.line);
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

static bool is_wanted(const struct rdt_reader *reader, const struct rdt_timeline *timeline)
{
	const struct rdt_selection *selection = &reader->options.selection;

	if (selection->host && !rdt_glob(selection->host, timeline->host->name))
		return false;
	if (reader->replay)
		return rdt_replay_is_boot(reader->replay, timeline, selection->boot);
	return !selection->boot || (uint32_t)selection->boot == timeline->boot;
}

static bool is_selected(struct rdt_reader *reader, const struct rdt_peeled_line *line,
                        struct rdt_timeline *timeline)
{
	struct rdt_selection_tally *tally = &reader->delivery.tally.selection;
	enum rdt_side side = rdt_selects_times(&reader->options.selection)
	                             ? rdt_window_side(reader, line, timeline)
	                             : RDT_SIDE_INSIDE;
	bool selected = (side == RDT_SIDE_INSIDE || side == RDT_SIDE_UNKNOWN) &&
	                is_wanted(reader, timeline);

	tally->read += selected;
	tally->left_out += !selected;
	tally->unplaced += selected && side == RDT_SIDE_UNKNOWN;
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

static void remember_message(struct rdt_host *host, struct rdt_str message, enum rdt_origin origin)
{
	host->last_message.len = 0;
	rdt_buf_add(&host->last_message, message);
	host->last_origin = origin;
}

static void send_syslog(struct rdt_reader *reader, struct rdt_record *record, struct rdt_host *host,
                        const struct rdt_notice *notice)
{
	if (notice->kind != RDT_NOTICE_LAST_REPEATED) {
		remember_message(host, record->message, record->origin);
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

static void leave_out(const struct rdt_reader *reader, const struct rdt_peeled_line *line,
                      const struct rdt_host *host)
{
	struct rdt_str hints = reader->delivery.hints;
	const struct rdt_prefix *prefix = line->prefix;

	reader->options.left_out(reader->options.left_out_self,
	                         prefix->host.len ? prefix->host : host->name, line->text,
	                         hints.ptr && !hints.len ? RDT_STR("") : prefix->message);
}

void rdt_reader_deliver(struct rdt_reader *reader, struct rdt_peeled_line *line)
{
	struct rdt_delivery *delivery = &reader->delivery;
	struct rdt_prefix *prefix = line->prefix;
	const struct rdt_notice *notice = &line->notice;
	struct rdt_timeline *timeline =
		rdt_tracker_place(&reader->tracker, prefix, notice, &line->placing);
	int64_t time_us = rdt_clock_read(&timeline->clock, prefix);

	delivery->timeline = timeline;
	if (reader->selecting && !is_selected(reader, line, timeline)) {
		if (reader->options.left_out)
			leave_out(reader, line, timeline->host);
		/* Its repeats may be selected. */
		if (prefix->layers & RDT_LAYER_SYSLOG && notice->kind != RDT_NOTICE_LAST_REPEATED)
			remember_message(timeline->host, prefix->message, prefix->origin);
		return;
	}
	if (!timeline->scope)
		rdt_tracker_open(&reader->tracker, timeline);
	timeline->scope->last_source = delivery->source->id;

	struct rdt_scope *scope = timeline->scope;
	struct rdt_record record = {
		.line.at = {
			.source = delivery->source->id,
			.run = prefix->origin == RDT_ORIGIN_KERNEL ? 0 : scope->run,
			.line = line->number + delivery->source->skipped_lines,
			.time_us = time_us,
			.test = scope->test,
		},
		.line.text = line->text,
		.message = prefix->message,
		.scope = scope,
		.origin = timeline->trace ? RDT_ORIGIN_TRACE : prefix->origin,
		.caller = prefix->caller,
		.hints = delivery->hints,
		.enveloped = line->enveloped,
		.repeats = notice->kind == RDT_NOTICE_REPEATED ? notice->count : 1,
	};

	rdt_scope_move_clock(scope, &timeline->clock);
	if (line->lost)
		report_gap(reader, &record, RDT_LOSS_SEQUENCE, line->lost, RDT_STR(""));
	if (prefix->dropped || notice->kind)
		report_gaps(reader, &record, prefix, notice);
	if (timeline->trace)
		record.message = without_padding(&reader->message, record.message);
	if (prefix->layers & RDT_LAYER_SYSLOG)
		send_syslog(reader, &record, timeline->host, notice);
	else
		send(reader, &record);
}

void rdt_reader_begin_delivery(struct rdt_reader *reader, struct rdt_source *source,
                               struct rdt_str host)
{
	reader->delivery = (struct rdt_delivery){
		.source = source,
		.window = { .waiting = reader->delivery.window.waiting,
		            .calendar = reader->tracker.calendar },
	};
	rdt_tracker_begin(&reader->tracker, source->id, host);
}

void rdt_reader_end_delivery(struct rdt_reader *reader)
{
	struct rdt_delivery *delivery = &reader->delivery;
	const struct rdt_selection_tally *selection = &delivery->tally.selection;

	if (!delivery->source)
		return;
	rdt_window_flush(reader);
	rdt_tally_note(reader->notes, &delivery->tally, delivery->source);
	reader->selected.read += selection->read;
	reader->selected.left_out += selection->left_out;
	reader->selected.unplaced += selection->unplaced;
	reader->selected.has_clock |= selection->has_clock;
	delivery->source = NULL;
}
