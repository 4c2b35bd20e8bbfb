#include "log/records/delivery.h"

static void report_gap(struct rdt_delivery *delivery, const struct rdt_record *record,
                       enum rdt_loss loss, uint64_t count, struct rdt_str function)
{
	rdt_tally_loss(&delivery->tally, delivery->source, loss, count, record->line.at.line);
	delivery->sink.gap(delivery->sink.self, record->scope, function);
}

static void report_gaps(struct rdt_delivery *delivery, const struct rdt_record *record,
                        const struct rdt_prefix *prefix, const struct rdt_notice *notice)
{
	if (prefix->dropped)
		report_gap(delivery, record,
		           record->scope->trace ? RDT_LOSS_TRACE : RDT_LOSS_CONSOLE,
		           prefix->dropped, RDT_STR(""));
	if (notice->kind == RDT_NOTICE_SUPPRESSED)
		report_gap(delivery, record, RDT_LOSS_RATE_LIMIT, notice->count, notice->text);
	else if (notice->kind == RDT_NOTICE_LOST)
		report_gap(delivery, record, RDT_LOSS_LOGGER, notice->count, RDT_STR(""));
	else if (notice->kind == RDT_NOTICE_BLOB)
		report_gap(delivery, record, RDT_LOSS_BLOB, notice->count, RDT_STR(""));
}

static bool is_wanted(const struct rdt_delivery *delivery, const struct rdt_timeline *timeline)
{
	const struct rdt_selection *selection = &delivery->options->selection;

	if (selection->host && !rdt_glob(selection->host, timeline->host->name))
		return false;
	if (!delivery->counted)
		return !selection->boot || (uint32_t)selection->boot == timeline->boot;
	const struct rdt_stretch *stretch = &delivery->counted->stretches.at[timeline->stretch - 1];
	/* A host may have only a trace. */
	int64_t last = stretch->host->log.boot ? stretch->host->log.boot : 1;

	return stretch->boot ==
	       (selection->boot > 0 ? selection->boot : last + 1 + selection->boot);
}

static bool is_selected(struct rdt_delivery *delivery, const struct rdt_peeled_line *line,
                        struct rdt_timeline *timeline)
{
	struct rdt_selection_tally *tally = &delivery->tally.selection;
	enum rdt_side side =
		rdt_selects_times(&delivery->options->selection)
			? rdt_window_side(&delivery->window, line, timeline, &delivery->tally)
			: RDT_SIDE_INSIDE;
	bool selected = (side == RDT_SIDE_INSIDE || side == RDT_SIDE_UNKNOWN) &&
	                is_wanted(delivery, timeline);

	tally->read += selected;
	tally->left_out += !selected;
	tally->unplaced += selected && side == RDT_SIDE_UNKNOWN;
	/* A line that a rule waits for may be in the part that is left out. */
	if (timeline->selected && !selected)
		delivery->sink.gap(delivery->sink.self, timeline->scope, RDT_STR(""));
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

static void send(struct rdt_delivery *delivery, struct rdt_record *record)
{
	record->line.at.order = ++record->scope->lines;
	delivery->sink.record(delivery->sink.self, record);
}

/* rsyslog writes a tab as #011, and joins the lines of one message with #012. */
static void send_unescaped(struct rdt_delivery *delivery, struct rdt_record *record)
{
	struct rdt_buf *buffer = &delivery->message;

	for (struct rdt_str rest = record->message; rest.len;) {
		buffer->len = 0;
		while (rest.len && !rdt_str_take(&rest, "#012")) {
			if (rdt_str_take(&rest, "#011")) {
				rdt_buf_putc(buffer, '\t');
			} else if (!rdt_str_take(&rest, "#015")) {
				rdt_buf_putc(buffer, *rest.ptr);
				rest = rdt_str_skip(rest, 1);
			}
		}
		struct rdt_record part = *record;

		part.message = rdt_drop_end_blanks(rdt_skip_blanks(rdt_buf_str(buffer)));
		send(delivery, &part);
	}
}

static void send_syslog(struct rdt_delivery *delivery, struct rdt_record *record,
                        struct rdt_host *host, const struct rdt_notice *notice)
{
	if (notice->kind != RDT_NOTICE_LAST_REPEATED) {
		rdt_host_remember(host, record->message, record->origin);
	} else if (host->last_message.len) {
		record->message = rdt_buf_str(&host->last_message);
		record->origin = host->last_origin;
		record->repeats = notice->count;
		if (record->origin == RDT_ORIGIN_KERNEL)
			record->line.at.run = 0;
	}
	if (memchr(record->message.ptr, RDT_SYSLOG_ESCAPE, record->message.len))
		send_unescaped(delivery, record);
	else
		send(delivery, record);
}

static void leave_out(const struct rdt_delivery *delivery, const struct rdt_peeled_line *line,
                      const struct rdt_host *host)
{
	const struct rdt_prefix *prefix = line->prefix;

	delivery->options->left_out(
		delivery->options->left_out_self, prefix->host.len ? prefix->host : host->name,
		line->text, line->hints.ptr && !line->hints.len ? RDT_STR("") : prefix->message);
}

static void deliver(void *self, struct rdt_peeled_line *line)
{
	struct rdt_delivery *delivery = self;
	struct rdt_prefix *prefix = line->prefix;
	const struct rdt_notice *notice = &line->notice;
	struct rdt_timeline *timeline =
		rdt_boots_place(&delivery->boots, prefix, notice, &line->placing);
	int64_t time_us = rdt_clock_read(&timeline->clock, prefix);

	delivery->timeline = timeline;
	if (delivery->selecting && !is_selected(delivery, line, timeline)) {
		if (delivery->options->left_out)
			leave_out(delivery, line, timeline->host);
		/* Its repeats may be selected. */
		if (prefix->layers & RDT_LAYER_SYSLOG && notice->kind != RDT_NOTICE_LAST_REPEATED)
			rdt_host_remember(timeline->host, prefix->message, prefix->origin);
		return;
	}
	if (!timeline->scope)
		rdt_boots_open(&delivery->boots, timeline);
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
		.level = prefix->layers & RDT_LAYER_ENVELOPE ? prefix->level : RDT_LEVEL_UNKNOWN,
		.caller = prefix->caller,
		.hints = line->hints,
		.enveloped = line->enveloped,
		.repeats = notice->kind == RDT_NOTICE_REPEATED ? notice->count : 1,
	};

	rdt_scope_move_clock(scope, &timeline->clock);
	if (line->lost)
		report_gap(delivery, &record, RDT_LOSS_SEQUENCE, line->lost, RDT_STR(""));
	if (prefix->dropped || notice->kind)
		report_gaps(delivery, &record, prefix, notice);
	if (timeline->trace)
		record.message = without_padding(&delivery->message, record.message);
	if (prefix->layers & RDT_LAYER_SYSLOG)
		send_syslog(delivery, &record, timeline->host, notice);
	else
		send(delivery, &record);
}

void rdt_delivery_take(struct rdt_delivery *delivery, struct rdt_peeled_line *line)
{
	if (rdt_selects_times(&delivery->options->selection))
		rdt_window_take(&delivery->window, line, &delivery->boots.host->calendar);
	else
		deliver(delivery, line);
}

void rdt_delivery_init(struct rdt_delivery *delivery, struct rdt_heap *heap,
                       const struct rdt_reader_options *options, struct rdt_record_sink sink,
                       struct rdt_notes *notes)
{
	delivery->options = options;
	delivery->sink = sink;
	delivery->notes = notes;
	delivery->selecting = !rdt_selects_all(&options->selection);
	delivery->message.heap = delivery->window.waiting.held.heap = heap;
	rdt_boots_init(&delivery->boots, heap, sink, notes,
	               rdt_calendar_from(options->year, rdt_selection_date(&options->selection)));
}

void rdt_delivery_begin(struct rdt_delivery *delivery, struct rdt_source *source,
                        struct rdt_str host)
{
	delivery->source = source;
	delivery->tally = (struct rdt_tally){ 0 };
	delivery->window = (struct rdt_window){ &delivery->options->selection, deliver, delivery,
		                                delivery->window.waiting,
		                                .calendar = delivery->boots.calendar };
	rdt_boots_begin(&delivery->boots, source->id, host);
}

void rdt_delivery_end(struct rdt_delivery *delivery)
{
	const struct rdt_selection_tally *selection = &delivery->tally.selection;

	if (!delivery->source)
		return;
	rdt_window_flush(&delivery->window);
	rdt_tally_note(delivery->notes, &delivery->tally, delivery->source);
	delivery->selected.read += selection->read;
	delivery->selected.left_out += selection->left_out;
	delivery->selected.unplaced += selection->unplaced;
	delivery->selected.has_clock |= selection->has_clock;
	delivery->source = NULL;
}
