/* Counts what a source lacks and what was left out of it, and says so in notes. */
#ifndef RDT_LOG_RECORDS_TALLY_H
#define RDT_LOG_RECORDS_TALLY_H

#include "core/notes.h"
#include "log/options.h"

struct rdt_selection_tally {
	uint64_t read, left_out;
	uint64_t unplaced; /* of those read, that have no time to select them by */
	bool has_clock;    /* some line has such a time */
};

/* Of one source. */
struct rdt_tally {
	uint32_t losses; /* a bit for each kind seen */
	uint64_t first_gap_line;
	struct rdt_selection_tally selection;
	int32_t guessed_year; /* of its first date, if it has none and a bound gave one; or 0 */
};

void rdt_tally_loss(struct rdt_tally *tally, struct rdt_source *source, enum rdt_loss loss,
                    uint64_t count, uint64_t line);
/* What could not be made into lines. */
void rdt_note_damage(struct rdt_notes *notes, const struct rdt_source *source,
                     uint64_t first_cut_line);
void rdt_tally_note(struct rdt_notes *notes, const struct rdt_tally *tally,
                    const struct rdt_source *source);
/* One note for all the logs in which no line has a time. */
void rdt_note_untimed(struct rdt_notes *notes, const struct rdt_sources *sources);
/* Raises if no log has the clock that the selection needs. */
void rdt_note_selection(struct rdt_notes *notes, const struct rdt_selection *selection,
                        const struct rdt_selection_tally *tally);

#endif
