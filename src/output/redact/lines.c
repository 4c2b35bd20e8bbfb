/* Learns from lines that reach no model, such as those that --host and --since leave out. */
#include "output/redact/scan.h"

#include "rules/run/recognise.h"
#include "util/recent.h"

struct rdt_line_reader {
	struct rdt_recogniser *recogniser;
	struct rdt_scope scope;
	/* Where the recogniser reports a pattern that is too costly. Nobody reads them. */
	struct rdt_sources sources;
	struct rdt_notes notes;
	struct rdt_buf last_host;
	struct rdt_recent *recent; /* for a message, whether it was learnt from */
	bool recognised;           /* the line at hand */
};

static void on_event(void *self, const struct rdt_message *message, const struct rdt_event *event)
{
	struct rdt_redactor *redactor = self;

	(void)message;
	redactor->line_reader->recognised = true;
	rdt_vec_each(field, event->fields)
		rdt_mark_value(redactor, rdt_field_holding(&redactor->knowledge, field->name),
		               field->value.text);
	redactor->marks.count = 0;
}

static struct rdt_line_reader *line_reader(struct rdt_redactor *redactor)
{
	struct rdt_heap *heap = redactor->heap;
	struct rdt_line_reader *reader = redactor->line_reader;

	if (reader)
		return reader;
	reader = RDT_NEW(heap, struct rdt_line_reader);
	reader->recogniser = rdt_recogniser_new(heap, redactor->rules, false,
	                                        (struct rdt_event_sink){ redactor, on_event });
	reader->recent = rdt_recent_new(heap, sizeof(bool), NULL, NULL);
	reader->scope.heap = reader->notes.heap = reader->last_host.heap = heap;
	rdt_vec_push(heap, &reader->sources, RDT_NEW(heap, struct rdt_source));
	reader->sources.at[0]->path = "";
	rdt_recogniser_report_to(reader->recogniser, &reader->sources, &reader->notes);
	return redactor->line_reader = reader;
}

void rdt_redactor_learn_line(struct rdt_redactor *redactor, struct rdt_str host,
                             struct rdt_str text, struct rdt_str message)
{
	struct rdt_line_reader *reader = line_reader(redactor);
	const struct rdt_record record = { .line = { .at = { .source = 1, .time_us = RDT_UNKNOWN },
		                                     .text = text },
		                           .message = message,
		                           .scope = &reader->scope,
		                           .repeats = 1 };

	if (!rdt_str_equal(host, rdt_buf_str(&reader->last_host))) {
		rdt_redact_host(redactor, NULL, host);
		reader->last_host.len = 0;
		rdt_buf_add(&reader->last_host, host);
	}
	bool *is_repeat = message.len ? rdt_recent_answer(reader->recent, message) : NULL;

	if (!is_repeat || *is_repeat)
		return;
	*is_repeat = true;
	reader->recognised = false;
	rdt_recognise(reader->recogniser, &record);
	rdt_recogniser_flush(reader->recogniser, &reader->scope, true);
	if (rdt_mark_patterns(redactor, text) || reader->recognised)
		rdt_scan(redactor, NULL, text, RDT_BY_LOG);
}
