#include "record/tally.h"

#include <errno.h>
#include <inttypes.h>

static const char *const causes[RDT_LOSS_COUNT] = {
	[RDT_LOSS_CONSOLE] = "dropped by the console",
	[RDT_LOSS_RATE_LIMIT] = "suppressed by rate limits",
	[RDT_LOSS_SEQUENCE] = "lost to a gap in the sequence or to damage",
	[RDT_LOSS_LOGGER] = "missed by the log daemon",
	[RDT_LOSS_BLOB] = "hidden as blob data by journalctl without -a",
	[RDT_LOSS_TRACE] = "dropped by the trace buffer",
};

static const char *plural(uint64_t count)
{
	return count == 1 ? "" : "s";
}

void rdt_tally_loss(struct rdt_tally *tally, struct rdt_source *source, enum rdt_loss loss,
                    uint64_t count, uint64_t line)
{
	uint64_t room = INT64_MAX - source->lost_lines;

	if (!source->lost_lines)
		tally->first_gap_line = line;
	source->lost_lines += count < room ? count : room;
	tally->losses |= 1U << loss;
}

static void note_losses(struct rdt_notes *notes, const struct rdt_tally *tally,
                        const struct rdt_source *source)
{
	struct rdt_buf cause = { .heap = notes->heap };

	for (size_t i = 0; i < RDT_LOSS_COUNT; i++)
		if (tally->losses & 1U << i)
			rdt_buf_printf(&cause, "%s%s", cause.len ? " or " : "", causes[i]);
	rdt_note(notes,
	         "%s lacks %" PRIu64 " %s%s %s (first at line %" PRIu64
	         "), so counts may be too low.",
	         source->path, source->lost_lines,
	         tally->losses == 1U << RDT_LOSS_TRACE ? "event" : "kernel message",
	         plural(source->lost_lines), rdt_buf_cstr(&cause), tally->first_gap_line);
	rdt_buf_free(&cause);
}

void rdt_note_damage(struct rdt_notes *notes, const struct rdt_source *source,
                     uint64_t first_cut_line)
{
	if (source->cut_lines)
		rdt_note(notes,
		         "%s has %" PRIu64
		         " line%s cut to the limit of %d KiB (first at line %" PRIu64 ").",
		         source->path, source->cut_lines, plural(source->cut_lines),
		         RDT_MAX_LINE_BYTES / 1024, first_cut_line);
	uint64_t damaged = source->unread_lines - source->costly_lines;

	if (damaged)
		rdt_note(notes, "%s has %" PRIu64 " damaged line%s that could not be read.",
		         source->path, damaged, plural(damaged));
}

void rdt_tally_note(struct rdt_notes *notes, const struct rdt_tally *tally,
                    const struct rdt_source *source)
{
	uint64_t unplaced = tally->selection.unplaced;

	if (source->lost_lines)
		note_losses(notes, tally, source);
	if (unplaced && !tally->selection.has_clock)
		rdt_note(notes,
		         "%s lacks the kind of time that --since or --until gives, and was read "
		         "whole.",
		         source->path);
	else if (unplaced)
		rdt_note(notes,
		         "%s has %" PRIu64 " line%s that --since or --until cannot place, which %s "
		         "read.",
		         source->path, unplaced, plural(unplaced), unplaced == 1 ? "was" : "were");
	if (tally->guessed_year)
		rdt_note(notes,
		         "%s gives no year, and was taken to begin in %" PRId32
		         "; --year sets another.",
		         source->path, tally->guessed_year);
}

void rdt_note_untimed(struct rdt_notes *notes, const struct rdt_sources *sources)
{
	static const char effect[] = "so the order of lines stands in for time";
	const char *first = NULL;
	uint64_t others = 0;

	rdt_vec_each(each, sources) {
		const struct rdt_source *source = *each;

		if (source->timed_lines || (!source->prefixed_lines && !source->events))
			continue;
		if (first)
			others++;
		else
			first = source->path;
	}
	if (others)
		rdt_note(notes, "%s and %" PRIu64 " other log%s have no usable timestamps, %s.",
		         first, others, plural(others), effect);
	else if (first)
		rdt_note(notes, "%s has no usable timestamps, %s.", first, effect);
}

void rdt_note_selection(struct rdt_notes *notes, const struct rdt_selection *selection,
                        const struct rdt_selection_tally *tally)
{
	bool dates = rdt_selection_date(selection) != NULL;
	uint64_t selected = tally->read, all = selected + tally->left_out;

	if (tally->unplaced && !tally->has_clock)
		rdt_raise(
			notes->heap, -EINVAL, "cannot apply --since or --until: %s",
			dates ? "the log has no dates; if it has kernel stamps, give seconds since "
				"boot"
			      : "the log has no seconds since boot; if it has dates, give a date");
	if (all && !selected)
		rdt_note(notes,
		         "The selection leaves none of the %" PRIu64
		         " line%s, so nothing was checked.",
		         all, plural(all));
	else if (selected < all)
		rdt_note(notes, "Only the %" PRIu64 " selected line%s of %" PRIu64 " %s checked.",
		         selected, plural(selected), all, selected == 1 ? "was" : "were");
}
