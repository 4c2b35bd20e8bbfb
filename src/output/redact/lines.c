/*
 * Runs the rules' patterns on lines that reach no model: a command's output, and what --host and
 * --since leave out. Also on any line that may show a register.
 */
#include "output/redact/redactor.h"

#include "rules/run/recognise.h"
#include "util/recent.h"

#define MAX_HELD_BYTES 65536

struct rdt_line_reader {
	struct rdt_recogniser *recogniser;
	struct rdt_scope scope;
	/* Where the recogniser reports a pattern that is too costly. Nobody reads them. */
	struct rdt_sources sources;
	struct rdt_notes notes;
	struct rdt_buf last_host;
	struct rdt_recent *recent; /* for a message, whether it was learnt from */
	bool recognised;           /* the line at hand */
	struct rdt_str reading;    /* its message, while it is searched for registers alone */
};

static void on_event(void *self, const struct rdt_message *message, const struct rdt_event *event)
{
	struct rdt_redactor *redactor = self;

	(void)message;
	if (redactor->line_reader->reading.len) {
		rdt_identify_reading(redactor, redactor->line_reader->reading, event->fields);
		return;
	}
	redactor->line_reader->recognised = true;
	rdt_vec_each(field, event->fields)
		rdt_identify_value(redactor, rdt_field_holding(&redactor->knowledge, field->name),
		                   field->value.text);
	redactor->identified.count = 0;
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

static void recognise(struct rdt_line_reader *reader, struct rdt_str text, struct rdt_str message)
{
	const struct rdt_record record = { .line = { .at = { .source = 1, .time_us = RDT_UNKNOWN },
		                                     .text = text },
		                           .message = message,
		                           .scope = &reader->scope,
		                           .repeats = 1 };

	rdt_scope_watch(&reader->scope, RDT_SLOT_REGISTERS, reader->reading.len);
	rdt_recognise(reader->recogniser, &record, record.scope->watchers);
	rdt_recogniser_flush(reader->recogniser, &reader->scope, true);
}

void rdt_identify_by_registers(struct rdt_redactor *redactor, struct rdt_str text)
{
	if (!rdt_may_be_reading(text))
		return;
	struct rdt_str host, message = rdt_str_trim(redactor->split(text, &host));

	if (!rdt_may_be_reading(message))
		return;
	struct rdt_line_reader *reader = line_reader(redactor);

	reader->reading = message;
	recognise(reader, text, message);
	reader->reading.len = 0;
}

void rdt_redactor_learn_line(struct rdt_redactor *redactor, struct rdt_str host,
                             struct rdt_str text, struct rdt_str message)
{
	struct rdt_line_reader *reader = line_reader(redactor);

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
	recognise(reader, text, message);
	if (rdt_identify_by_patterns(redactor, text) || reader->recognised)
		rdt_redact_walk(redactor, NULL, text, RDT_BY_LOG);
}

/* A progress bar ends its line with a carriage return. */
static bool ends_line(char c)
{
	return c == '\n' || c == '\r';
}

static struct rdt_str take_line(struct rdt_str *rest)
{
	struct rdt_str line = { rest->ptr, 0 };

	while (line.len < rest->len && !ends_line(line.ptr[line.len]))
		line.len++;
	*rest = rdt_str_skip(*rest, line.len + (line.len < rest->len));
	return line;
}

static void learn_raw_line(struct rdt_redactor *redactor, struct rdt_str line)
{
	struct rdt_str host, message = redactor->split(line, &host);

	rdt_redactor_learn_line(redactor, host, line, message);
}

static void redact_lines(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text)
{
	while (text.len) {
		struct rdt_str line = take_line(&text);

		rdt_redact_text(redactor, out, line);
		rdt_keep(out, line.ptr + line.len, text.ptr);
	}
}

void rdt_redactor_learn_file(struct rdt_redactor *redactor, struct rdt_str text)
{
	while (text.len) {
		struct rdt_str line = take_line(&text);

		learn_raw_line(redactor, line);
		rdt_redactor_learn(redactor, line);
	}
}

void rdt_redact_file(struct rdt_redactor *redactor, struct rdt_buf *out, struct rdt_str text)
{
	redactor->keeps_forms = true;
	redact_lines(redactor, out, text);
	redactor->keeps_forms = false;
}

/* Gives out the first `len` bytes that are held. */
static struct rdt_str release(struct rdt_redactor *redactor, struct rdt_redacted_stream *stream,
                              size_t len)
{
	const struct rdt_str whole = { stream->held.ptr, len };

	stream->out.heap = redactor->heap;
	stream->out.len = 0;
	if (!len)
		return RDT_STR("");
	for (struct rdt_str rest = whole; rest.len;)
		learn_raw_line(redactor, take_line(&rest));
	redact_lines(redactor, &stream->out, whole);
	stream->held.len -= len;
	memmove(stream->held.ptr, stream->held.ptr + len, stream->held.len);
	return rdt_buf_str(&stream->out);
}

struct rdt_str rdt_redact_stream(struct rdt_redactor *redactor, struct rdt_redacted_stream *stream,
                                 struct rdt_str bytes)
{
	struct rdt_buf *held = &stream->held;
	size_t unended = 0;

	held->heap = redactor->heap;
	rdt_buf_add(held, bytes);
	while (unended < bytes.len && !ends_line(bytes.ptr[bytes.len - 1 - unended]))
		unended++;
	if (unended < bytes.len)
		return release(redactor, stream, held->len - unended);
	if (held->len <= MAX_HELD_BYTES)
		return RDT_STR("");
	/* No name has a blank in it. */
	const char *blank = memrchr(held->ptr, ' ', held->len);

	return release(redactor, stream, blank ? (size_t)(blank + 1 - held->ptr) : held->len);
}

struct rdt_str rdt_redact_stream_end(struct rdt_redactor *redactor,
                                     struct rdt_redacted_stream *stream)
{
	return release(redactor, stream, stream->held.len);
}
