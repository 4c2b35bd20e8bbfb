#include "log/fast/plain.h"

#include "log/fast/bare.h"
#include "log/format/lines.h"
#include "log/format/notices.h"
#include "log/paste/machine.h"

#define STAMP_FRACTION_DIGITS 6
#define HOST_BYTES 64 /* that are compared */

/* Bytes that need the long way, and the ends of stamps, which may begin a line glued to this. */
static inline uint64_t stops_at(const char *at, uint32_t layers)
{
	uint64_t stops = ~rdt_within(at, ' ', 0x7f) | rdt_within(at, '\\', '\\');

	if (!layers)
		return stops | rdt_signs_at(at);
	if (layers & RDT_LAYER_SYSLOG)
		stops |= rdt_within(at, RDT_SYSLOG_ESCAPE, RDT_SYSLOG_ESCAPE);
	return stops |
	       (rdt_within(at, ']', ']') & rdt_within(at, '.', '.') << (STAMP_FRACTION_DIGITS + 1));
}

/* One before "09" or "[20" may end the name of a CI system's step. */
static inline bool is_plain_tab(const char *at)
{
	const char *next = at + 1 + (at[1] == '[');

	return *at == '\t' && !(rdt_is_digit(next[0]) && rdt_is_digit(next[1]));
}

/* The newline is one, if no earlier byte is. */
static const char *first_stop(const char *at, uint32_t layers)
{
	for (;;) {
		uint64_t stops = stops_at(at, layers);

		if (stops && !is_plain_tab(at += rdt_first_bit(stops)))
			return at;
		at += stops ? 1 : RDT_MASK_STEP;
	}
}

/* A notice, a boot's banner, or what the peeler takes off a line's end. */
static bool may_be_special(struct rdt_str message)
{
	const char *end = message.ptr + message.len;

	return message.len < 4 || rdt_starts_like_notice(message.ptr) ||
	       rdt_begins(message.ptr, RDT_BANNER_START) || end[-1] == *RDT_FENCE ||
	       rdt_ends_like_notice(end);
}

static struct rdt_str zeroed_host(const struct rdt_prefix *prefix, char *out)
{
	return rdt_zero_digits(rdt_first_bytes(prefix->host, HOST_BYTES), out);
}

/* Whether another prefix could follow a kernel line's: see is_all_peeled() in prefix.c. */
static bool may_go_on(const struct rdt_prefix *prefix, struct rdt_str message)
{
	if (rdt_punctuation_start(*message.ptr) || rdt_may_be_dumped_trace(message) ||
	    (!(prefix->layers & RDT_FROM(DATE)) && rdt_is_digit(*message.ptr)))
		return true;
	if (prefix->layers & RDT_LAYER_SYSLOG)
		return false;
	const char *blank = memchr(message.ptr, ' ', message.len);
	struct rdt_str word = { message.ptr, blank ? (size_t)(blank - message.ptr) : message.len };
	char host[HOST_BYTES];

	return (blank && (rdt_begins(blank + 1, RDT_KERNEL_TAG) ||
	                  rdt_begins(blank + 1, RDT_SYSTEMD_TAG))) ||
	       rdt_begins(word.ptr, RDT_KERNEL_TAG) ||
	       rdt_str_equal(rdt_first_bytes(word, HOST_BYTES), zeroed_host(prefix, host));
}

static bool is_plainly_bare(const struct rdt_framing_starts *forms, struct rdt_str message)
{
	/* A heading has no digit, and a prompt has an early @ or begins with "(venv)". */
	bool may_name_machine = !rdt_within(message.ptr, '0', '0') ||
	                        (uint32_t)rdt_within(message.ptr, '@', '@') || *message.ptr == '(';

	return rdt_is_surely_bare(message) && !rdt_may_continue_trace(message) &&
	       rdt_framing_begun(forms, message) < 0 &&
	       !(may_name_machine && rdt_machine_named(message).name.len);
}

uint64_t rdt_plain_context(const struct rdt_prefix *prefix)
{
	char host[HOST_BYTES];

	return rdt_quick_hash(prefix->layers, zeroed_host(prefix, host)) | 1;
}

struct rdt_str rdt_plain_message(const struct rdt_prefix *prefix,
                                 const struct rdt_framing_starts *forms, char *text, size_t len)
{
	struct rdt_str line = { text, len - (len && text[len - 1] == '\r') };
	struct rdt_str message = rdt_drop_end_blanks(rdt_skip_blanks(line));

	memset(text + len + 1, 0, RDT_PLAIN_REACH_BYTES - 1);
	if (first_stop(text, prefix->layers) != text + line.len || may_be_special(message) ||
	    (prefix->layers ? may_go_on(prefix, message) : !is_plainly_bare(forms, message)))
		return (struct rdt_str){ NULL, 0 };
	return message;
}
