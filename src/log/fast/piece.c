/* First every line is found and peeled, and then the filter looks at those that have candidates. */
#include "log/fast/piece.h"

#include "log/fast/alike.h"
#include "log/format/framing.h"
#include "log/format/lines.h"
#include "log/format/notices.h"
#include "log/paste/glued.h"
#include "log/paste/lead.h"

#define MARKED_EVERY 8
#define UNUSUAL_LAYERS (RDT_LAYER_MARK | RDT_LAYER_DROPPED | RDT_LAYER_DELTA | RDT_LAYER_TRACE)

struct rdt_piece_filler {
	struct rdt_heap *heap;
	struct rdt_zeroed_table *table;
	rdt_skim_alike_fn *skim_alike;
	struct rdt_framing_starts forms;
	struct rdt_peeler peeler;
	struct rdt_buf hints;

	struct rdt_piece *piece;
	struct rdt_str text;
	size_t bytes;
	struct rdt_lines_to_hint to_hint;
};

static inline bool is_bare(const struct rdt_prefix *prefix)
{
	return !prefix->layers;
}

/* Whether its prefixes mean the same whatever came before, but for rdt_peeler_agrees(). */
static inline bool stands_alone(const struct rdt_prefix *prefix)
{
	struct rdt_str message = prefix->message;
	bool dated = prefix->wall.local_us != RDT_UNKNOWN;

	if (prefix->layers & UNUSUAL_LAYERS || prefix->minute_only)
		return false;
	if (!(prefix->layers & RDT_LOG_LAYERS))
		return !rdt_may_continue_trace(message);
	if (prefix->layers & RDT_LAYER_SYSLOG &&
	    (!dated || memchr(message.ptr, RDT_SYSLOG_ESCAPE, message.len)))
		return false;
	/* A name that is not taken for a host's here may be known as one. */
	if (prefix->layers & RDT_LAYER_HOST &&
	    (!prefix->host.len || rdt_str_starts(prefix->host, "localhost")))
		return false;
	if (prefix->origin == RDT_ORIGIN_PROGRAM)
		return (prefix->layers & RDT_LOG_LAYERS) == RDT_LAYER_SYSLOG;
	return prefix->origin == RDT_ORIGIN_KERNEL && (dated || prefix->kernel_us != RDT_UNKNOWN);
}

/* Whether no framing takes it, and nothing that mends a paste would change it. */
static inline bool is_whole(const struct rdt_piece_filler *filler, const struct rdt_prefix *prefix,
                            struct rdt_str text)
{
	struct rdt_str body = rdt_skip_margin(text);

	return prefix->message.ptr + prefix->message.len == text.ptr + text.len &&
	       *text.ptr != '>' && (is_bare(prefix) || body.len == text.len) &&
	       rdt_framing_begun(&filler->forms, body) < 0;
}

/* A line with no stamp is only cut where a pattern was missed, so add_hints() looks at that. */
static inline bool is_odd(const struct rdt_prefix *prefix)
{
	struct rdt_str message = prefix->message;

	return (rdt_may_be_notice(prefix) && rdt_notice_of(prefix).kind) ||
	       rdt_is_banner(message) ||
	       (prefix->kernel_us != RDT_UNKNOWN && rdt_may_be_glued(prefix)) ||
	       (prefix->host.len && !(prefix->layers & RDT_LAYER_SYSLOG) &&
	        rdt_str_equal(rdt_first_word(message), prefix->host));
}

static inline bool is_steady(const struct rdt_skimmed *before, const struct rdt_prefix *prefix)
{
	const struct rdt_prefix *like = before->prefix;

	if (like->layers != prefix->layers || like->origin != prefix->origin ||
	    prefix->kernel_us < before->kernel_us ||
	    (prefix->kernel_us == RDT_UNKNOWN) != (before->kernel_us == RDT_UNKNOWN))
		return false;
	if (!rdt_str_equal(like->host, prefix->host))
		return false;
	if (prefix->wall.local_us == RDT_UNKNOWN || before->wall_us == RDT_UNKNOWN)
		return prefix->wall.local_us == before->wall_us;
	return prefix->wall.local_us >= before->wall_us &&
	       prefix->wall.local_us / RDT_DAY_US == before->wall_us / RDT_DAY_US &&
	       rdt_dates_alike(&like->wall, &prefix->wall);
}

static void *keep(struct rdt_piece *piece, const void *bytes, size_t len)
{
	void *kept = memcpy((char *)piece->extra + piece->extra_bytes, bytes, len);

	for (size_t at = 0; at < len; at += RDT_CACHE_LINE_BYTES)
		rdt_prefetch_to_write((char *)kept + at + RDT_WRITE_AHEAD_BYTES);
	piece->extra_bytes += len;
	return kept;
}

/* `bytes` includes the line end. Returns whether it filled in `line` and `prefix`. */
static bool peel_line(struct rdt_piece_filler *filler, struct rdt_skimmed *line,
                      struct rdt_prefix *prefix, struct rdt_str text, size_t bytes, bool joined)
{
	struct rdt_piece *piece = filler->piece;

	if (!text.len || bytes > RDT_MAX_SKIMMED_LINE_BYTES ||
	    piece->extra_bytes + sizeof(*prefix) > RDT_MAX_PIECE_EXTRA_BYTES)
		return false;
	rdt_peeler_peel(&filler->peeler, text, prefix);
	if (!stands_alone(prefix) || !is_whole(filler, prefix, text))
		return false;
	/* A bare line may be the rest of one with a prefix. */
	joined = joined && (!is_bare(prefix) || is_bare(line[-1].prefix));
	bool odd = is_odd(prefix), steady = joined && !odd && is_steady(line - 1, prefix);

	if (!joined)
		piece->breaks[piece->break_count++] = (uint16_t)(line - piece->lines);
	*line = (struct rdt_skimmed){
		.text = text.ptr,
		.prefix = steady ? line[-1].prefix : keep(piece, prefix, sizeof(*prefix)),
		.kernel_us = prefix->kernel_us,
		.wall_us = prefix->wall.local_us,
		.hints = rdt_no_literal,
		.caller = prefix->caller,
		.len = (uint16_t)text.len,
		.message_at = (uint16_t)(prefix->message.ptr - text.ptr),
		.bytes = (uint16_t)bytes,
		.steady = steady,
		.looks = odd ? RDT_LOOKS_ODD : 0,
	};
	return true;
}

/* Returns how many it found. */
static size_t find_lines(struct rdt_piece_filler *filler)
{
	struct rdt_skimmed *lines = filler->piece->lines;
	const char *at = filler->text.ptr, *end = at + filler->text.len,
		   *limit = at + filler->bytes;
	const struct rdt_alike_text text = { limit, end, &filler->forms, filler->table,
		                             &filler->to_hint };
	struct rdt_prefix prefix;
	size_t count = 0, misses = 0;
	bool joined = false;

	/* Where few lines are ordinary, the rest are not worth peeling twice. */
	while (at < limit && count < RDT_MAX_PIECE_LINES && misses < 32 + count) {
		const char *stop = rdt_find_odd(at, end);

		while (stop < end && *stop == '\t')
			stop = rdt_find_odd(stop + 1, end);
		const char *newline = end - stop > 1 && *stop == '\r' ? stop + 1 : stop;

		joined = newline < end && *newline == '\n' &&
		         peel_line(filler, lines + count, &prefix,
		                   rdt_drop_end_blanks((struct rdt_str){ at, (size_t)(stop - at) }),
		                   (size_t)(newline + 1 - at), joined);
		if (joined) {
			filler->to_hint.at[filler->to_hint.count++] = (struct rdt_line_to_hint){
				lines + count++, rdt_zeroed_table_get(filler->table, prefix.message)
			};
			count += filler->skim_alike(&prefix, lines + count,
			                            RDT_MAX_PIECE_LINES - count, &text);
			at = lines[count - 1].text + lines[count - 1].bytes;
		} else {
			at = rdt_after_newline(stop, end);
			misses++;
		}
	}
	return count;
}

/* False if there is no room. */
static bool add_hints(struct rdt_piece_filler *filler, struct rdt_skimmed *line,
                      const struct rdt_zeroed_entry *entry)
{
	struct rdt_buf *hints = &filler->hints;

	hints->len = 0;
	enum rdt_tried tried =
		rdt_zeroed_table_hint(filler->table, entry, rdt_skimmed_message(line), hints);

	if (tried == RDT_NONE_TRIED)
		return true;
	if (rdt_hints_are_ordinary(rdt_buf_str(hints))) {
		line->hints = (const char *)&rdt_ordinary_hint;
		line->hint_bytes = sizeof(rdt_ordinary_hint);
		return true;
	}
	line->hints = (const char *)filler->piece->extra;
	if (tried == RDT_SOME_MISSED && rdt_may_have_lead(line->prefix) &&
	    rdt_has_lead(rdt_skimmed_message(line)))
		line->looks |= RDT_LOOKS_LED;
	if (tried == RDT_SOME_MISSED && line->kernel_us == RDT_UNKNOWN &&
	    rdt_may_be_glued(&(struct rdt_prefix){ .message = rdt_skimmed_message(line),
	                                           .kernel_us = RDT_UNKNOWN })) {
		line->looks |= RDT_LOOKS_ODD;
		line->steady = false;
	}
	if (!hints->len)
		return true;
	if (hints->len > UINT16_MAX ||
	    filler->piece->extra_bytes + hints->len > RDT_MAX_PIECE_EXTRA_BYTES)
		return false;
	line->hint_bytes = (uint16_t)hints->len;
	line->hints = keep(filler->piece, hints->ptr, hints->len);
	return true;
}

/* Gives the reader the lines up to `last`, and marks those before it as ignorable. */
static inline void publish(struct rdt_piece *piece, size_t last)
{
	/* The reader mostly skips from the first or second, so few of the rest are marked. */
	for (size_t i = piece->count; i < last; i += i == piece->count ? 1 : MARKED_EVERY)
		piece->lines[i].ignorable = (uint16_t)(last - i);
	piece->count = last + 1;
}

static void fill(void *arg)
{
	struct rdt_piece_filler *filler = arg;
	struct rdt_skimmed *lines = filler->piece->lines;
	struct rdt_journal_piece *journal = &filler->piece->journal;

	rdt_zeroed_table_begin(filler->table);
	if (rdt_str_starts(filler->text, "{"))
		rdt_journal_piece_find(journal, filler->text, filler->bytes);
	if (journal->count) {
		rdt_journal_piece_hint(journal, filler->table, &filler->hints);
		return;
	}
	size_t count = find_lines(filler);

	rdt_zeroed_table_search(filler->table);
	rdt_vec_each(each, &filler->to_hint) {
		size_t i = (size_t)(each->line - lines);

		if (!add_hints(filler, each->line, each->entry))
			return;
		if (!lines[i].steady && i > filler->piece->count)
			publish(filler->piece, i - 1);
		if (lines[i].hint_bytes || lines[i].looks)
			publish(filler->piece, i);
	}
	if (count > filler->piece->count)
		publish(filler->piece, count - 1);
}

struct rdt_piece_filler *rdt_piece_filler_new(struct rdt_heap *heap, struct rdt_line_filter filter,
                                              bool own_thread, bool vectors)
{
	struct rdt_piece_filler *filler = RDT_NEW(heap, struct rdt_piece_filler);

	filler->heap = filler->hints.heap = heap;
	filler->table = rdt_zeroed_table_new(heap, filter, own_thread);
	filler->skim_alike = rdt_choose_alike(vectors);
	rdt_peeler_init(&filler->peeler, NULL);
	filler->peeler.forgets_hosts = true;
	rdt_framing_starts_init(&filler->forms, NULL);
	return filler;
}

void rdt_piece_fill(struct rdt_piece_filler *filler, struct rdt_piece *piece, struct rdt_str text,
                    size_t bytes)
{
	piece->count = piece->journal.count = piece->extra_bytes = piece->break_count = 0;
	filler->to_hint.count = 0;
	filler->piece = piece;
	filler->text = text;
	filler->bytes = bytes;
	(void)rdt_try(filler->heap, fill, filler);
}
