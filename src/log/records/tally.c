#include "log/records/tally.h"

#include <errno.h>
#include <inttypes.h>

void rdt_tally_loss(struct rdt_tally *tally, struct rdt_source *source, enum rdt_loss loss,
                    uint64_t count, uint64_t line)
{
	uint64_t room = INT64_MAX - source->lost_lines;

	if (!source->lost_lines)
		tally->first_gap_line = line;
	source->lost_lines += RDT_MIN(count, room);
	tally->losses |= 1U << loss;
}

void rdt_note_damage(struct rdt_notes *notes, const struct rdt_source *source,
                     uint64_t first_cut_line)
{
	if (source->cut_lines)
		RDT_NOTE(notes, RDT_NOTE_CUT_LINES, .path = source->path,
		         .count = source->cut_lines, .limit = RDT_MAX_LINE_BYTES / 1024,
		         .line = first_cut_line);
	uint64_t damaged = source->unread_lines - source->costly_lines;

	if (damaged)
		RDT_NOTE(notes, RDT_NOTE_DAMAGED_LINES, .path = source->path, .count = damaged);
}

void rdt_tally_note(struct rdt_notes *notes, const struct rdt_tally *tally,
                    const struct rdt_source *source)
{
	uint64_t unplaced = tally->selection.unplaced;

	if (source->lost_lines)
		RDT_NOTE(notes, RDT_NOTE_LOST_LINES, .path = source->path,
		         .count = source->lost_lines, .line = tally->first_gap_line,
		         .losses = tally->losses);
	if (unplaced && !tally->selection.has_clock)
		RDT_NOTE(notes, RDT_NOTE_NO_SUCH_CLOCK, .path = source->path);
	else if (unplaced)
		RDT_NOTE(notes, RDT_NOTE_UNPLACED_LINES, .path = source->path, .count = unplaced);
	if (tally->guessed_year)
		RDT_NOTE(notes, RDT_NOTE_GUESSED_YEAR, .path = source->path,
		         .count = (uint64_t)tally->guessed_year);
}

void rdt_note_untimed(struct rdt_notes *notes, const struct rdt_sources *sources)
{
	const char *first = NULL;
	uint64_t others = 0;

	rdt_vec_each(each, sources) {
		const struct rdt_source *source = *each;
		bool only_tools = source->events && source->tool_events == source->events;

		if (source->timed_lines || source->is_sample || only_tools ||
		    (!source->prefixed_lines && !source->events))
			continue;
		if (first)
			others++;
		else
			first = source->path;
	}
	if (others)
		RDT_NOTE(notes, RDT_NOTE_SEVERAL_UNTIMED, .path = first, .count = others);
	else if (first)
		RDT_NOTE(notes, RDT_NOTE_UNTIMED, .path = first);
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
	if (all && !selected && !selection->boot && !selection->host)
		RDT_NOTE(notes, RDT_NOTE_QUIET_WINDOW, .count = all);
	else if (all && !selected)
		RDT_NOTE(notes, RDT_NOTE_NONE_SELECTED, .count = all);
	else if (selected < all)
		RDT_NOTE(notes, RDT_NOTE_SELECTED, .count = selected, .limit = all);
}
