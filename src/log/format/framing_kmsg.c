/*
 * /dev/kmsg, and extended netconsole, which sends the same records over UDP:
 * [RELEASE,]PRIORITY,SEQUENCE,MICROSECONDS,FLAG[,KEY=VALUE]...;MESSAGE
 */
#include "log/format/framing.h"
#include "log/paste/clean.h"

/* Records that may wait for an earlier one, or for their own fragments. */
#define MAX_WAITING 16
#define MAX_RECORD_BYTES 8192
#define MAX_HEADER_BYTES 256
#define MAX_PRIORITY 2047 /* the facility has 8 bits */
/* A record further back than either is from another boot, not late. */
#define MAX_LATE_RECORDS 64
#define MAX_LATE_US RDT_SECOND_US

struct stamp {
	uint64_t priority, sequence, time_us;
	uint32_t caller;
};

struct header {
	struct stamp stamp;
	struct rdt_str shared;  /* of a fragment: the text that its siblings start with too */
	uint64_t offset, total; /* of a fragment; `total` is 0 for a whole record */
	struct rdt_str body;
};

struct waiting {
	struct stamp stamp;
	uint64_t line;
	uint64_t total, have; /* bytes */
	struct rdt_buf body;
};

struct kmsg {
	struct rdt_emitter *emitter;
	bool started;
	uint64_t next, time_us; /* the sequence number that is due, and the last time */
	struct waiting waiting[MAX_WAITING]; /* by rising sequence number */
	size_t count;
	uint64_t last_sequence; /* of the line before */
	size_t margin;
	struct rdt_buf unescaped;
};

static bool take_field(struct rdt_str *text, uint64_t *number)
{
	return rdt_take_long_number(text, number) && rdt_str_take(text, ",");
}

/* Takes "6.12.9-1.el9," off the start, if it is there. */
static void skip_release(struct rdt_str *text)
{
	struct rdt_str rest = *text;
	uint64_t major;

	if (!rdt_take_long_number(&rest, &major) || major > 99 || !rdt_str_take(&rest, "."))
		return;
	while (rest.len && *rest.ptr != ',' && *rest.ptr != ' ')
		rest = rdt_str_skip(rest, 1);
	if (rdt_str_take(&rest, ","))
		*text = rest;
}

static void read_option(struct rdt_str option, const char *start, struct header *header)
{
	if (rdt_str_take(&option, "caller=")) {
		header->stamp.caller = rdt_take_caller(&option);
	} else if (rdt_str_take(&option, "ncfrag=")) {
		header->shared = (struct rdt_str){ start, (size_t)(option.ptr - start) };
		if (!rdt_take_long_number(&option, &header->offset) ||
		    !rdt_str_take(&option, "/") || !rdt_take_long_number(&option, &header->total) ||
		    header->total > MAX_RECORD_BYTES || header->offset > header->total)
			header->offset = header->total = 0;
	}
}

static bool parse(struct rdt_str text, struct header *header)
{
	struct stamp *stamp = &header->stamp;
	struct rdt_str option;

	*header = (struct header){ 0 };
	skip_release(&text);

	const char *start = text.ptr;

	if (!take_field(&text, &stamp->priority) || stamp->priority > MAX_PRIORITY ||
	    !take_field(&text, &stamp->sequence) || !take_field(&text, &stamp->time_us) ||
	    text.len < 2 || (*text.ptr != '-' && *text.ptr != 'c' && *text.ptr != '+') ||
	    (text.ptr[1] != ',' && text.ptr[1] != ';'))
		return false;

	const char *end = memchr(text.ptr, ';', RDT_MIN(text.len, MAX_HEADER_BYTES));

	if (!end)
		return false;
	struct rdt_str options = { text.ptr + 1, (size_t)(end - text.ptr) - 1 };

	while (rdt_str_next_word(&options, &option))
		read_option(option, start, header);
	header->body = rdt_str_skip(text, (size_t)(end - text.ptr) + 1);
	return true;
}

static bool starts(struct rdt_str text)
{
	struct header header;
	struct rdt_str rest = text;
	uint64_t number;

	/* Every line of a log with ISO dates comes by here. */
	(void)rdt_take_digits(&rest, &number);
	return (rdt_peek(rest, 0) == ',' || rdt_peek(rest, 0) == '.') && parse(text, &header);
}

static void send(struct kmsg *kmsg, const struct stamp *stamp, struct rdt_str body, uint64_t line)
{
	struct rdt_envelope envelope = RDT_EMPTY_ENVELOPE;

	envelope.kernel_us = (int64_t)stamp->time_us;
	envelope.origin = rdt_framing_origin(stamp->priority / 8);
	envelope.level = rdt_level_of(stamp->priority);
	envelope.caller = stamp->caller;
	if (stamp->sequence >= kmsg->next) {
		kmsg->emitter->lost += stamp->sequence - kmsg->next;
		kmsg->next = stamp->sequence + 1;
		kmsg->time_us = stamp->time_us;
	}
	rdt_emitter_message(kmsg->emitter, rdt_unescape(&kmsg->unescaped, body, true), line,
	                    &envelope);
}

/* The total counts the record's final newline. */
static bool is_whole(const struct waiting *record)
{
	return record->have + 1 >= record->total;
}

static void send_first(struct kmsg *kmsg)
{
	struct waiting first = kmsg->waiting[0];

	/* Its buffer goes to the back, for the next record to use. */
	memmove(kmsg->waiting, kmsg->waiting + 1, --kmsg->count * sizeof(first));
	kmsg->waiting[kmsg->count] = first;
	kmsg->emitter->lost += !is_whole(&first);
	send(kmsg, &first.stamp, rdt_buf_str(&first.body), first.line);
}

static void send_due(struct kmsg *kmsg)
{
	while (kmsg->count && kmsg->waiting->stamp.sequence <= kmsg->next &&
	       is_whole(kmsg->waiting))
		send_first(kmsg);
}

static void flush(void *self)
{
	struct kmsg *kmsg = self;

	while (kmsg->count)
		send_first(kmsg);
}

static struct waiting *find_unfinished(struct kmsg *kmsg, uint64_t sequence)
{
	for (struct waiting *record = kmsg->waiting; record < kmsg->waiting + kmsg->count; record++)
		if (record->stamp.sequence == sequence && !is_whole(record))
			return record;
	return NULL;
}

static struct waiting *add_waiting(struct kmsg *kmsg, const struct header *header, uint64_t line)
{
	if (kmsg->count == MAX_WAITING)
		send_first(kmsg);

	struct waiting *record = kmsg->waiting + kmsg->count++;
	struct rdt_buf spare = record->body;

	for (; record > kmsg->waiting && record[-1].stamp.sequence > header->stamp.sequence;
	     record--)
		record[0] = record[-1];
	spare.heap = kmsg->emitter->heap;
	spare.len = 0;
	*record = (struct waiting){ header->stamp, line, header->total, 0, spare };
	return record;
}

static void keep(struct kmsg *kmsg, const struct header *header, uint64_t line)
{
	struct waiting *record =
		header->total ? find_unfinished(kmsg, header->stamp.sequence) : NULL;
	size_t end = (size_t)header->offset + header->body.len;

	if (!record)
		record = add_waiting(kmsg, header, line);
	if (!header->offset)
		record->line = line;
	if (end > record->body.len) {
		size_t more = end - record->body.len;

		memset(rdt_buf_reserve(&record->body, more), ' ', more);
		record->body.len = end;
	}
	if (header->body.len)
		memcpy(record->body.ptr + header->offset, header->body.ptr, header->body.len);
	record->have += header->body.len;
}

static bool restarts(const struct kmsg *kmsg, const struct stamp *stamp)
{
	if (!kmsg->started)
		return true;
	return stamp->sequence < kmsg->next &&
	       (!stamp->sequence || kmsg->next - stamp->sequence > MAX_LATE_RECORDS ||
	        stamp->time_us + MAX_LATE_US < kmsg->time_us ||
	        stamp->time_us > kmsg->time_us + MAX_LATE_US);
}

static void accept(struct kmsg *kmsg, const struct header *header, uint64_t line)
{
	if (restarts(kmsg, &header->stamp)) {
		flush(kmsg);
		kmsg->started = true;
		kmsg->next = header->stamp.sequence;
	}
	kmsg->last_sequence = header->stamp.sequence;
	if (!header->total && header->stamp.sequence <= kmsg->next)
		send(kmsg, &header->stamp, header->body, line);
	else
		keep(kmsg, header, line);
	send_due(kmsg);
}

/* " DEVICE=+pci:0000:3b:00.0", or what the user has told netconsole to add. */
static bool is_property(const struct kmsg *kmsg, const struct rdt_framed_line *line)
{
	struct rdt_str rest = line->text;

	return line->margin > kmsg->margin && rdt_str_take_while(&rest, rdt_is_name_byte).len &&
	       rdt_peek(rest, 0) == '=';
}

static enum rdt_take take_other(struct kmsg *kmsg, const struct rdt_framed_line *line)
{
	if (!line->text.len)
		return RDT_TAKE_YES;
	if (!is_property(kmsg, line))
		return RDT_TAKE_NO;

	struct waiting *record = find_unfinished(kmsg, kmsg->last_sequence);

	if (record) {
		record->have += strlen("\n ") + line->text.len;
		send_due(kmsg);
	}
	return RDT_TAKE_YES;
}

static enum rdt_take take(void *self, const struct rdt_framed_line *line)
{
	struct kmsg *kmsg = self;
	struct header header, sibling;

	/* A fragment may end in a blank. */
	if (!parse((struct rdt_str){ line->text.ptr, line->text.len + line->end_blanks }, &header))
		return take_other(kmsg, line);
	kmsg->margin = line->margin;
	/* Only the last fragment ends in a newline, so a plain receiver runs them together. */
	while (header.total) {
		const char *at = rdt_find(header.body, header.shared);

		if (!at ||
		    !parse(rdt_str_skip(header.body, (size_t)(at - header.body.ptr)), &sibling))
			break;
		header.body.len = (size_t)(at - header.body.ptr);
		accept(kmsg, &header, line->number);
		header = sibling;
	}
	accept(kmsg, &header, line->number);
	return RDT_TAKE_YES;
}

static void *create(struct rdt_emitter *emitter)
{
	struct kmsg *kmsg = RDT_NEW(emitter->heap, struct kmsg);

	kmsg->emitter = emitter;
	kmsg->unescaped.heap = emitter->heap;
	return kmsg;
}

const struct rdt_framing rdt_framing_kmsg = {
	.names = { "kmsg", "netconsole" },
	.first_bytes = "0123456789",
	.starts = starts,
	.create = create,
	.take = take,
	.flush = flush,
	.pause = flush,
};
