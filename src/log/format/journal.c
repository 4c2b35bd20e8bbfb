#include "log/format/journal.h"

#include "log/format/framing.h"

#define NAME(text)                                                                                 \
	{                                                                                          \
		text, sizeof(text) - 1                                                             \
	}

const struct rdt_str rdt_journal_names[RDT_JOURNAL_OTHER] = {
	[RDT_JOURNAL_MESSAGE] = NAME("MESSAGE"),
	[RDT_JOURNAL_HOST] = NAME("_HOSTNAME"),
	[RDT_JOURNAL_BOOT] = NAME("_BOOT_ID"),
	[RDT_JOURNAL_TRANSPORT] = NAME("_TRANSPORT"),
	[RDT_JOURNAL_FACILITY] = NAME("SYSLOG_FACILITY"),
	[RDT_JOURNAL_IDENTIFIER] = NAME("SYSLOG_IDENTIFIER"),
	[RDT_JOURNAL_SOURCE_TIME] = NAME("_SOURCE_MONOTONIC_TIMESTAMP"),
	[RDT_JOURNAL_RECEIPT_TIME] = NAME("__MONOTONIC_TIMESTAMP"),
	[RDT_JOURNAL_WALL_TIME] = NAME("__REALTIME_TIMESTAMP"),
	[RDT_JOURNAL_CURSOR] = NAME("__CURSOR"),
	[RDT_JOURNAL_PRIORITY] = NAME("PRIORITY"),
};

static bool is_name_byte(char c)
{
	return rdt_is_upper(c) || c == '_' || rdt_is_digit(c);
}

struct rdt_str rdt_journal_name(struct rdt_str text)
{
	return rdt_is_digit(rdt_peek(text, 0)) ? RDT_STR("")
	                                       : rdt_str_take_while(&text, is_name_byte);
}

enum rdt_journal_field rdt_journal_field(struct rdt_str name)
{
	enum rdt_journal_field field = RDT_JOURNAL_MESSAGE;

	/* Unrolled, each comparison is of a known length, and needs no call. */
#pragma GCC unroll 16
	for (; field < RDT_JOURNAL_OTHER; field++)
		if (rdt_str_equal(rdt_journal_names[field], name))
			break;
	return field;
}

void rdt_journal_set(struct rdt_journal *journal, enum rdt_journal_field field,
                     struct rdt_str value)
{
	if (field == RDT_JOURNAL_OTHER)
		return;
	journal->values[field].heap = journal->emitter->heap;
	journal->values[field].len = 0;
	rdt_buf_add(&journal->values[field], value);
	journal->has[field] = true;
}

void rdt_journal_withheld(struct rdt_journal *journal)
{
	journal->emitter->counts.unread_lines++;
	RDT_NOTE(journal->emitter->notes, RDT_NOTE_JOURNAL_WITHOUT_TEXT,
	         .path = journal->emitter->path);
}

static int64_t number_of(struct rdt_str text)
{
	uint64_t number;

	return text.len && rdt_take_long_number(&text, &number) && !text.len ? (int64_t)number
	                                                                     : RDT_UNKNOWN;
}

/* The name, unless it has bytes that no name has. */
static struct rdt_str name_of(struct rdt_str text)
{
	return text.len && rdt_find_odd(text.ptr, text.ptr + text.len) == text.ptr + text.len
	               ? text
	               : RDT_STR("");
}

void rdt_journal_entry_of(const struct rdt_journal_fields *fields, struct rdt_journal_entry *entry)
{
	const struct rdt_str *values = fields->values;
	struct rdt_envelope *envelope = &entry->envelope;
	int64_t priority = number_of(values[RDT_JOURNAL_PRIORITY]);

	entry->message = values[RDT_JOURNAL_MESSAGE];
	entry->receipt_us = RDT_UNKNOWN;
	*envelope = (struct rdt_envelope){
		.host = name_of(values[RDT_JOURNAL_HOST]),
		.boot_id = name_of(values[RDT_JOURNAL_BOOT]),
		.kernel_us = RDT_UNKNOWN,
		.wall_us = number_of(values[RDT_JOURNAL_WALL_TIME]),
		.level = priority < 0 ? RDT_LEVEL_UNKNOWN : rdt_level_of((uint64_t)priority),
	};
	/* rsyslog and other relays hand kernel messages on by another transport. */
	if (rdt_str_is(values[RDT_JOURNAL_TRANSPORT], "kernel") ||
	    rdt_str_is(values[RDT_JOURNAL_IDENTIFIER], "kernel")) {
		envelope->origin = rdt_framing_origin(number_of(values[RDT_JOURNAL_FACILITY]) > 0);
	} else if (values[RDT_JOURNAL_TRANSPORT].ptr) {
		envelope->origin = RDT_ORIGIN_PROGRAM;
		return;
	}
	/* Also where --output-fields has left out all that tells who wrote a message. */
	envelope->kernel_us = number_of(values[RDT_JOURNAL_SOURCE_TIME]);
	entry->receipt_us = number_of(values[RDT_JOURNAL_RECEIPT_TIME]);
}

struct rdt_envelope rdt_journal_envelope(struct rdt_journal *journal,
                                         const struct rdt_journal_entry *entry)
{
	struct rdt_envelope envelope = entry->envelope;

	/* The time of receipt is late and on another clock, so it is the last resort. */
	journal->seen_source_time |= envelope.kernel_us != RDT_UNKNOWN;
	if (!journal->seen_source_time)
		envelope.kernel_us = entry->receipt_us;
	return envelope;
}

void rdt_journal_send_fields(struct rdt_journal *journal, const struct rdt_journal_fields *fields)
{
	struct rdt_journal_entry entry;

	rdt_journal_entry_of(fields, &entry);
	struct rdt_envelope envelope = rdt_journal_envelope(journal, &entry);

	if (entry.message.ptr)
		rdt_emitter_message(journal->emitter, entry.message, journal->line, &envelope);
}

void rdt_journal_send(struct rdt_journal *journal)
{
	struct rdt_journal_fields fields = { 0 };

	for (size_t i = 0; i < RDT_JOURNAL_OTHER; i++)
		if (journal->has[i])
			fields.values[i] = rdt_buf_str(&journal->values[i]);
	rdt_journal_send_fields(journal, &fields);
	memset(journal->has, 0, sizeof(journal->has));
}
