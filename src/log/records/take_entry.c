/* Makes lines with peeled prefixes of an entry: one for each message in it, and for each host. */
#include "log/paste/glued.h"
#include "log/paste/lead.h"
#include "log/paste/shell_host.h"
#include "log/records/reading.h"

/* Each costs a look at all the rest of the line. */
#define MAX_KNOWN_JUNCTIONS 8
/* For a line that the line filter has not seen. */
#define NO_HINTS ((struct rdt_str){ NULL, 0 })

static bool is_timed(const struct rdt_envelope *envelope)
{
	return envelope->kernel_us != RDT_UNKNOWN || envelope->wall_us != RDT_UNKNOWN;
}

static void apply_envelope(const struct rdt_envelope *envelope, struct rdt_prefix *prefix)
{
	if (!prefix->host.len && envelope->host.len)
		prefix->host = envelope->host;
	if (prefix->origin == RDT_ORIGIN_TRACE && envelope->origin == RDT_ORIGIN_KERNEL)
		return;
	if (prefix->kernel_us == RDT_UNKNOWN)
		prefix->kernel_us = envelope->kernel_us;
	if (prefix->wall.local_us == RDT_UNKNOWN && envelope->wall_us != RDT_UNKNOWN)
		prefix->wall = (struct rdt_date){ envelope->wall_us, 0, true, true };
	if (envelope->level)
		prefix->level = envelope->level;
	if (!prefix->caller)
		prefix->caller = envelope->caller;
	if (envelope->origin != RDT_ORIGIN_UNKNOWN) {
		prefix->origin = envelope->origin;
		prefix->layers |= RDT_LAYER_ENVELOPE;
	}
}

/* An envelope that knows who wrote the message has taken the place of the outer prefixes. */
static void peel(struct rdt_peeler *peeler, const struct rdt_entry *entry,
                 struct rdt_prefix *prefix)
{
	const struct rdt_envelope *envelope = entry->envelope;

	if (!envelope || envelope->origin == RDT_ORIGIN_UNKNOWN ||
	    (envelope->origin == RDT_ORIGIN_KERNEL && !is_timed(envelope))) {
		rdt_peeler_peel(peeler, entry->text, prefix);
	} else {
		rdt_prefix_none(rdt_skip_blanks(entry->text), prefix);
		prefix->origin = envelope->origin;
		if (envelope->origin == RDT_ORIGIN_KERNEL)
			rdt_prefix_peel_stamp(prefix);
	}
	if (envelope)
		apply_envelope(envelope, prefix);
}

/* Machines that all call themselves localhost are still several. */
static bool is_shared(const struct rdt_entry *entry, const struct rdt_prefix *prefix)
{
	return entry->envelope && entry->envelope->hosts.len &&
	       (!prefix->host.len || rdt_str_starts(prefix->host, "localhost"));
}

struct rdt_str rdt_reader_drop_lead(const struct rdt_reader *reader, struct rdt_str *message,
                                    struct rdt_str hints)
{
	size_t len = message->len;

	*message = rdt_without_lead(*message, &reader->aids.lookup);
	return message->len == len ? hints : NO_HINTS;
}

/* Delivery rewrites a trace's lines, and those with syslog's escapes. A repeat is of another. */
static bool is_delivered_as_is(const struct rdt_prefix *prefix)
{
	struct rdt_str message = prefix->message;

	return prefix->origin != RDT_ORIGIN_TRACE && !rdt_may_continue_trace(message) &&
	       !memchr(message.ptr, RDT_SYSLOG_ESCAPE, message.len) &&
	       !rdt_str_starts(message, RDT_REPEATED_START) &&
	       !rdt_str_starts(message, "last " RDT_REPEATED_START);
}

static bool is_ignorable(const struct rdt_reader *reader, const struct rdt_prefix *prefix)
{
	return is_delivered_as_is(prefix) &&
	       rdt_meaning_of(&reader->aids.lookup, prefix->message).ignorable;
}

/* Whether the entry's hints are those of the message that will be delivered. */
static bool has_hints(const struct rdt_entry *entry, const struct rdt_prefix *prefix, bool led)
{
	return entry->envelope && entry->envelope->hints.ptr &&
	       prefix->message.len == rdt_skip_blanks(entry->text).len &&
	       is_delivered_as_is(prefix) && !(led && rdt_has_lead(prefix->message));
}

static void take_for_hosts(struct rdt_reader *reader, const struct rdt_entry *entry,
                           struct rdt_prefix prefix)
{
	bool shared = is_shared(entry, &prefix);
	bool led = rdt_may_have_lead(&prefix) && reader->now.peeler.allowed;
	struct rdt_str hints = NO_HINTS;

	if (led)
		reader->now.with_lead = prefix.message;
	if (has_hints(entry, &prefix, led))
		hints = entry->envelope->hints;
	/* Most lines match nothing, and one search shows that for every lead and host. */
	else if ((led || (shared && entry->envelope->hosts.len > RDT_MAX_HOST_BYTES)) &&
	         is_ignorable(reader, &prefix))
		hints = RDT_STR("");
	else if (led)
		prefix.message = rdt_without_lead(prefix.message, &reader->aids.lookup);
	if (!shared) {
		rdt_reader_take(reader, entry, &prefix, hints);
		return;
	}
	struct rdt_str hosts = entry->envelope->hosts, host;

	while (rdt_str_next_word(&hosts, &host)) {
		struct rdt_prefix own = prefix;

		own.host = host;
		rdt_reader_take(reader, entry, &own, hints);
	}
}

/*
 * A program may pass on a kernel's line, long after and from anywhere. So unless the rest has a
 * whole header, it keeps the time and host of what stands before it.
 */
static bool has_own_prefix(const struct rdt_entry *entry, const struct rdt_prefix *before,
                           const struct rdt_prefix *rest)
{
	if (entry->envelope && is_timed(entry->envelope))
		return false;
	if (rest->layers & RDT_LAYER_SYSLOG && rest->wall.local_us != RDT_UNKNOWN)
		return true;
	return before->origin != RDT_ORIGIN_PROGRAM && rest->layers & RDT_LOG_LAYERS;
}

static void take_glued(struct rdt_reader *reader, struct rdt_entry entry, struct rdt_prefix prefix)
{
	struct rdt_envelope envelope = entry.envelope ? *entry.envelope : RDT_EMPTY_ENVELOPE;
	const char *end = entry.text.ptr + entry.text.len;
	struct rdt_junction junction;

	envelope.hints = NO_HINTS;
	if (entry.envelope)
		entry.envelope = &envelope;
	for (int known = 0;;) {
		if ((is_timed(&envelope) || !rdt_find_sure_junction(&prefix, &junction)) &&
		    (known++ == MAX_KNOWN_JUNCTIONS ||
		     !rdt_find_known_junction(&prefix, &reader->aids.lookup, &junction)))
			break;
		struct rdt_str text = { junction.next, (size_t)(end - junction.next) };
		struct rdt_prefix rest = rdt_prefix_of(text);
		bool apart = has_own_prefix(&entry, &prefix, &rest);

		if (apart)
			entry.text.len = (size_t)(junction.end - entry.text.ptr);
		prefix.message.len = (size_t)(junction.end - prefix.message.ptr);
		prefix.message = rdt_drop_end_blanks(prefix.message);
		take_for_hosts(reader, &entry, prefix);
		envelope.lost = prefix.dropped = 0;
		prefix.message = rest.message;
		if (apart) {
			entry.text = text;
			peel(&reader->now.peeler, &entry, &prefix);
		}
	}
	take_for_hosts(reader, &entry, prefix);
}

void rdt_reader_take_entry(void *self, const struct rdt_entry *whole)
{
	struct rdt_reader *reader = self;
	struct rdt_prefix prefix;

	peel(&reader->now.peeler, whole, &prefix);
	struct rdt_str host = prefix.layers
	                              ? RDT_STR("")
	                              : rdt_host_of_listing(prefix.message, &reader->aids.lookup);

	if (host.len) {
		rdt_peeler_trust_host(&reader->now.peeler, host);
		peel(&reader->now.peeler, whole, &prefix);
	}
	if (rdt_may_be_glued(&prefix))
		take_glued(reader, *whole, prefix);
	else if (whole->envelope || rdt_may_have_lead(&prefix))
		take_for_hosts(reader, whole, prefix);
	else
		rdt_reader_take(reader, whole, &prefix, NO_HINTS);
}
