#include "log/format/emitter.h"

#include "log/format/lines.h"
#include "log/paste/clean.h"

void rdt_emitter_address(struct rdt_emitter *emitter, struct rdt_entry entry)
{
	struct rdt_envelope envelope = entry.envelope ? *entry.envelope : RDT_EMPTY_ENVELOPE;

	entry.envelope = &envelope;
	envelope.lost = emitter->lost;
	emitter->lost = 0;
	envelope.hosts = rdt_buf_str(&emitter->hosts);
	emitter->sink.entry(emitter->sink.self, &entry);
}

static struct rdt_str take_line(struct rdt_str *message)
{
	const char *end = message->ptr + message->len;
	const char *at = rdt_find_odd(message->ptr, end);

	while (at < end && *at != '\n' && *at != '\r')
		at = rdt_find_odd(at + 1, end);

	struct rdt_str line = { message->ptr, (size_t)(at - message->ptr) };

	*message = rdt_str_skip(*message, line.len + (at < end));
	return line;
}

void rdt_emitter_message(struct rdt_emitter *emitter, struct rdt_str message, uint64_t line,
                         const struct rdt_envelope *envelope)
{
	struct rdt_entry entry = { .line = line, .envelope = envelope };
	bool first = true;

	do {
		entry.text = rdt_drop_end_blanks(
			rdt_clean(&emitter->cleaned, take_line(&message), false));
		if (entry.text.len || first)
			rdt_emitter_send(emitter, &entry);
		first = false;
	} while (message.len);
}
