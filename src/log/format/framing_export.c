/* journalctl -o export and -o verbose: a line for each field, as NAME=VALUE. */
#include "log/format/framing.h"
#include "log/format/journal.h"

/* ";x=", a 64-bit hash and "]" end the heading of a verbose entry. */
#define HEADING_END_BYTES 20

struct fields {
	struct rdt_journal journal;
	bool open;                   /* a field or a heading has come */
	bool verbose;                /* the entry began with a heading */
	enum rdt_journal_field last; /* the field on the line before */
	size_t margin;               /* of that field's value, or SIZE_MAX after a heading */
};

/* "Tue 2026-03-03 09:14:07.104233 CET [s=...;i=...;b=...;m=...;t=...;x=...]" */
static bool is_heading(struct rdt_str text)
{
	return text.len > HEADING_END_BYTES && text.ptr[text.len - 1] == ']' &&
	       rdt_find(rdt_str_skip(text, text.len - HEADING_END_BYTES), RDT_STR(";x=")) &&
	       rdt_find(text, RDT_STR(" [s="));
}

static bool starts(struct rdt_str text)
{
	struct rdt_str name = rdt_journal_name(text);

	if (name.len < text.len && text.ptr[name.len] == '=')
		return rdt_journal_field(name) != RDT_JOURNAL_OTHER;
	return is_heading(text);
}

static void flush(void *self)
{
	struct fields *fields = self;

	rdt_journal_send(&fields->journal);
	fields->open = fields->verbose = false;
	fields->last = RDT_JOURNAL_OTHER;
}

/* Nothing but the next heading ends a verbose entry. */
static void pause_verbose(void *self)
{
	struct fields *fields = self;

	if (fields->verbose && fields->journal.has[RDT_JOURNAL_MESSAGE])
		rdt_journal_send(&fields->journal);
}

static struct rdt_str cursor_part(struct rdt_str heading, struct rdt_str key)
{
	const char *at = rdt_find(heading, key);

	heading = rdt_str_skip(heading, at ? (size_t)(at - heading.ptr) + key.len : heading.len);
	return rdt_str_take_while(&heading, rdt_is_hex);
}

static void set_time(struct rdt_journal *journal, enum rdt_journal_field field, struct rdt_str hex)
{
	int64_t time_us;

	if (!rdt_str_to_int(hex, 16, &time_us))
		return;
	rdt_journal_set(journal, field, RDT_STR(""));
	rdt_buf_int(&journal->values[field], time_us);
}

/* The cursor holds the times as numbers, so the date and its zone need not be read. */
static void read_heading(struct fields *fields, struct rdt_str heading)
{
	struct rdt_journal *journal = &fields->journal;

	flush(fields);
	fields->open = fields->verbose = true;
	fields->margin = SIZE_MAX;
	rdt_journal_set(journal, RDT_JOURNAL_BOOT, cursor_part(heading, RDT_STR(";b=")));
	set_time(journal, RDT_JOURNAL_RECEIPT_TIME, cursor_part(heading, RDT_STR(";m=")));
	set_time(journal, RDT_JOURNAL_WALL_TIME, cursor_part(heading, RDT_STR(";t=")));
}

/* Verbose output indents the later lines of a value as far as its first. */
static void continue_value(struct fields *fields, struct rdt_str text)
{
	struct rdt_buf *message = &fields->journal.values[RDT_JOURNAL_MESSAGE];

	if (fields->last != RDT_JOURNAL_MESSAGE)
		return;
	if (!fields->journal.has[RDT_JOURNAL_MESSAGE]) {
		rdt_journal_set(&fields->journal, RDT_JOURNAL_MESSAGE, text);
	} else if (message->len + text.len < RDT_MAX_LINE_BYTES) {
		rdt_buf_putc(message, '\n');
		rdt_buf_add(message, text);
	} else {
		fields->journal.emitter->counts.unread_lines++;
	}
}

static void begin_field(struct fields *fields, struct rdt_str name,
                        const struct rdt_framed_line *line)
{
	enum rdt_journal_field field = rdt_journal_field(name);

	/* grep takes away the empty lines between entries. */
	if ((field == RDT_JOURNAL_CURSOR || field == RDT_JOURNAL_MESSAGE) &&
	    fields->journal.has[field])
		rdt_journal_send(&fields->journal);
	if (field == RDT_JOURNAL_MESSAGE)
		fields->journal.line = line->number;
	fields->open = true;
	fields->last = field;
	fields->margin = line->margin + name.len + 1;
}

static void value(void *self, struct rdt_str bytes)
{
	struct fields *fields = self;

	rdt_journal_set(&fields->journal, fields->last, bytes);
}

static bool is_blob(struct rdt_str text)
{
	return rdt_str_starts(text, "[") && text.len < 24 && rdt_find(text, RDT_STR(" blob data]"));
}

static enum rdt_take take(void *self, const struct rdt_framed_line *line)
{
	struct fields *fields = self;
	struct rdt_str name = rdt_journal_name(line->text);
	struct rdt_str rest = rdt_str_skip(line->text, name.len);

	if (!line->text.len) {
		if (!fields->verbose)
			flush(fields);
		return RDT_TAKE_YES;
	}
	if (fields->verbose && line->margin >= fields->margin) {
		continue_value(fields, line->text);
	} else if (name.len && rdt_str_take(&rest, "=")) {
		if (!fields->open && !starts(line->text))
			return RDT_TAKE_NO;
		begin_field(fields, name, line);
		if (fields->last == RDT_JOURNAL_MESSAGE && is_blob(rest))
			rdt_journal_withheld(&fields->journal);
		else
			value(fields, rest);
	} else if (!rest.len && fields->open && !fields->verbose) {
		begin_field(fields, name, line);
		return RDT_TAKE_VALUE;
	} else if (is_heading(line->text)) {
		read_heading(fields, line->text);
	} else {
		return RDT_TAKE_NO;
	}
	return RDT_TAKE_YES;
}

static void *create(struct rdt_emitter *emitter)
{
	struct fields *fields = RDT_NEW(emitter->heap, struct fields);

	fields->journal.emitter = emitter;
	return fields;
}

const struct rdt_framing rdt_framing_export = {
	.names = { "journal-export", "journal-verbose" },
	.first_bytes = "_FMPSTW",
	.starts = starts,
	.create = create,
	.take = take,
	.flush = flush,
	.pause = pause_verbose,
	.value = value,
};
