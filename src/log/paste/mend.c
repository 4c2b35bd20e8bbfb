#include "log/paste/mend.h"

#include "log/format/prefix.h"
#include "log/paste/lead.h"
#include "log/paste/line_break.h"

#define MIN_WIDTH 40
#define MAX_WIDTH 240
/* A terminal is at least this wide, and breaks a line even in a word. */
#define TERMINAL_WIDTH 80

static struct rdt_str part_at(const struct rdt_mender *mender, size_t index)
{
	const char *at = mender->held.ptr;

	for (size_t i = 0; i < index; i++)
		at += mender->lens[i];
	return (struct rdt_str){ at, mender->lens[index] };
}

static bool could_go_on(const struct rdt_entry *entry)
{
	return entry->line < RDT_MENDED_LINES && entry->text.len >= MIN_WIDTH &&
	       entry->text.len <= MAX_WIDTH;
}

static bool could_be_rest(struct rdt_str before, struct rdt_str text)
{
	struct rdt_str body = rdt_skip_margin(text);

	/* A wrapper that had room for this line would not have broken the one before. */
	if (!body.len || body.len > before.len + 1 + rdt_first_word(body).len ||
	    rdt_has_same_label(before, text))
		return false;
	return !rdt_prefix_of(body).layers && rdt_judge_break(before, body) != RDT_BREAK_APART;
}

static struct rdt_meaning meaning_of(const struct rdt_mender *mender, struct rdt_str text)
{
	const struct rdt_lookup *lookup = &mender->emitter->sink.lookup;
	struct rdt_prefix prefix = rdt_prefix_of(text);

	if (rdt_may_have_lead(&prefix))
		prefix.message = rdt_without_lead(prefix.message, lookup);

	struct rdt_meaning meaning = rdt_meaning_of(lookup, prefix.message);

	return meaning.generic ? (struct rdt_meaning){ 0 } : meaning;
}

/* Puts the first `count` parts in `whole`. True if that is a message which needs both its ends. */
static bool makes_a_message(struct rdt_mender *mender, size_t count, bool with_blanks)
{
	size_t head_len = 0;

	mender->whole.len = 0;
	for (size_t i = 0; i < count; i++) {
		head_len = mender->whole.len;
		if (i && with_blanks)
			rdt_buf_putc(&mender->whole, ' ');
		rdt_buf_add(&mender->whole,
		            i ? rdt_skip_margin(part_at(mender, i)) : part_at(mender, i));
	}

	struct rdt_str text = rdt_buf_str(&mender->whole);
	struct rdt_meaning whole = meaning_of(mender, text);

	if (!whole.count)
		return false;
	struct rdt_meaning head = meaning_of(mender, rdt_first_bytes(text, head_len));
	struct rdt_meaning tail = meaning_of(mender, rdt_str_skip(text, mender->lens[0]));
	struct rdt_str last = rdt_skip_margin(part_at(mender, count - 1));

	/* A rest that is known alone is joined only to a kernel's line or a known message. */
	if (rdt_meaning_loses(&whole, &tail) &&
	    rdt_prefix_of(part_at(mender, 0)).origin != RDT_ORIGIN_KERNEL &&
	    (!head.count ||
	     rdt_judge_break(part_at(mender, 0), rdt_skip_margin(part_at(mender, 1))) <
	             RDT_BREAK_POSSIBLE))
		return false;
	if (count > 2) {
		struct rdt_meaning end = meaning_of(mender, last);

		if (end.count &&
		    (rdt_judge_break(part_at(mender, count - 2), last) < RDT_BREAK_POSSIBLE ||
		     !rdt_meaning_spans(&whole, &head, &end)))
			return false;
	}
	return rdt_meaning_spans(&whole, &head, &tail) && !rdt_meaning_loses(&whole, &head);
}

/* How many of the waiting lines the first message takes. */
static size_t first_message(struct rdt_mender *mender)
{
	for (size_t count = mender->count; count > 1; count--)
		if (makes_a_message(mender, count, true) ||
		    (mender->lens[0] >= TERMINAL_WIDTH && makes_a_message(mender, count, false)))
			return count;
	return 1;
}

static void send_first(struct rdt_mender *mender)
{
	size_t count = first_message(mender);
	struct rdt_entry entry = { count > 1 ? rdt_buf_str(&mender->whole) : part_at(mender, 0),
		                   mender->first_line, NULL };
	struct rdt_str last = part_at(mender, count - 1);
	size_t bytes = (size_t)(last.ptr - mender->held.ptr) + last.len;

	rdt_emitter_send(mender->emitter, &entry);
	mender->first_line += count;
	mender->count -= count;
	mender->held.len -= bytes;
	memmove(mender->held.ptr, mender->held.ptr + bytes, mender->held.len);
	memmove(mender->lens, mender->lens + count, mender->count * sizeof(*mender->lens));
}

void rdt_mender_flush(struct rdt_mender *mender)
{
	while (mender->count)
		send_first(mender);
}

void rdt_mender_take(struct rdt_mender *mender, const struct rdt_entry *entry)
{
	if (mender->count && (entry->line != mender->first_line + mender->count ||
	                      !could_be_rest(part_at(mender, mender->count - 1), entry->text)))
		rdt_mender_flush(mender);
	if (!mender->count && !could_go_on(entry)) {
		rdt_emitter_send(mender->emitter, entry);
		return;
	}
	if (!mender->count)
		mender->first_line = entry->line;
	rdt_buf_add(&mender->held, entry->text);
	mender->lens[mender->count++] = entry->text.len;
	if (!could_go_on(entry))
		rdt_mender_flush(mender);
	else if (mender->count == RDT_MAX_MENDED_PARTS)
		send_first(mender);
}
