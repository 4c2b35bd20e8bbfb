/*
 * Two stamps must be equal, and two dates close. Where the clocks differ by more, as a stamp and a
 * date do, or two zones, the lines themselves have to show by how much. In doubt a line is new.
 */
#include "log/overlap/overlap.h"

/* Two daemons each note when a line reached them. */
#define DELAY_US (10 * RDT_SECOND_US)
/* At boot one starts long after the other. It is allowed for once the logs are seen to overlap. */
#define BACKLOG_US (90 * RDT_SECOND_US)
#define DRIFT_US RDT_MINUTE_US
/* Most dates have whole seconds. */
#define ROUNDING_US (RDT_SECOND_US * 3 / 2)
#define ZONE_STEP_US (15 * RDT_MINUTE_US)
#define MAX_ZONE_US (14 * RDT_HOUR_US + BACKLOG_US)
#define MAX_REPEATING_US RDT_HOUR_US
/* How many lines must agree on an offset. A fault that recurs brings the same lines again. */
#define SHORT_RUN 4
#define LONG_RUN 32

static bool same_year(const struct rdt_copy *a, const struct rdt_copy *b)
{
	return !a->year || !b->year || a->year == b->year;
}

static bool both_zoned(const struct rdt_copy *a, const struct rdt_copy *b)
{
	return a->has_zone && b->has_zone;
}

/* How much later `copy` is dated than `line`. */
static int64_t date_gap(const struct rdt_copy *copy, const struct rdt_copy *line)
{
	int64_t zones_s = both_zoned(copy, line) ? copy->zone_s - line->zone_s : 0;

	return copy->date_us - line->date_us - zones_s * RDT_SECOND_US;
}

static void vote_for_offset(struct rdt_overlap *overlap, struct rdt_alignment *alignment,
                            int64_t offset_us, struct rdt_str message)
{
	if (!alignment->run || llabs(offset_us - alignment->candidate_us) > DELAY_US) {
		alignment->run = 0;
		alignment->run_is_known = false;
	}
	alignment->candidate_us = offset_us;
	if (++alignment->run <= SHORT_RUN && !alignment->run_is_known)
		alignment->run_is_known = rdt_meaning_of(&overlap->lookup, message).count;
	if (alignment->run >= (alignment->run_is_known ? LONG_RUN : SHORT_RUN))
		*alignment = (struct rdt_alignment){ .trusted = true, .offset_us = offset_us };
}

/* The copy of that very second comes first, or a periodic message would be taken for an older. */
static struct rdt_copy *find_near(struct rdt_overlap *overlap, struct rdt_copy_search search,
                                  int64_t time_us, int64_t slack_us)
{
	search.from_us = time_us - ROUNDING_US;
	search.to_us = time_us + slack_us;

	struct rdt_copy *copy = rdt_copies_find(&overlap->copies, &search);

	search.from_us = time_us - slack_us;
	return copy ? copy : rdt_copies_find(&overlap->copies, &search);
}

static struct rdt_copy *find_any(struct rdt_overlap *overlap, enum rdt_copy_index index,
                                 const struct rdt_copy *line)
{
	return rdt_copies_find(&overlap->copies, &(struct rdt_copy_search){ .index = index,
	                                                                    .like = line,
	                                                                    .from_us = INT64_MIN,
	                                                                    .to_us = INT64_MAX });
}

/* Every boot has the same stamps on its first lines. */
static bool fits_boot(const struct rdt_copy_search *search, const struct rdt_copy *copy)
{
	const struct rdt_copy *line = search->like;
	int64_t gap_us = line->date_us == RDT_UNKNOWN ? 0 : llabs(date_gap(copy, line));

	return same_year(copy, line) && gap_us <= MAX_ZONE_US;
}

static struct rdt_copy *find_by_stamp(struct rdt_overlap *overlap, const struct rdt_copy *line)
{
	struct rdt_copy_search search = { RDT_BY_STAMP_ALONE, line, line->stamp_us,
		                          line->stamp_us,     NULL, NULL };
	struct rdt_copy *copy = rdt_copies_find(&overlap->copies, &search);

	search.index = RDT_BY_STAMP;
	search.fits = fits_boot;
	return copy ? copy : rdt_copies_find(&overlap->copies, &search);
}

struct dating {
	int64_t shift_us, slack_us;
	bool learnt;
};

static bool fits_date(const struct rdt_copy_search *search, const struct rdt_copy *copy)
{
	const struct dating *dating = search->context;
	const struct rdt_copy *line = search->like;
	int64_t slack_us = dating->slack_us;

	if ((copy->estimated || line->estimated) && slack_us < DRIFT_US)
		slack_us = DRIFT_US;
	if (!dating->learnt && both_zoned(copy, line) && llabs(date_gap(copy, line)) > slack_us)
		return false;
	return same_year(copy, line) &&
	       llabs(copy->date_us - line->date_us - dating->shift_us) <= slack_us;
}

static struct rdt_copy *find_shifted(struct rdt_overlap *overlap, enum rdt_copy_index index,
                                     const struct rdt_copy *line, int64_t shift_us, bool learnt)
{
	struct dating dating = { shift_us,
		                 learnt || overlap->now.shares_dates ? BACKLOG_US : DELAY_US,
		                 learnt };

	if (line->repeats)
		dating.slack_us = MAX_REPEATING_US;
	return find_near(overlap, (struct rdt_copy_search){ index, line, 0, 0, fits_date, &dating },
	                 line->date_us + shift_us, RDT_MAX(dating.slack_us, DRIFT_US));
}

/* A date with no zone is tried as written, and as UTC. */
static struct rdt_copy *find_by_date(struct rdt_overlap *overlap, enum rdt_copy_index index,
                                     const struct rdt_copy *line)
{
	const struct rdt_alignment *dates = &overlap->now.dates;
	struct rdt_copy *copy = NULL;

	if (dates->trusted)
		copy = find_shifted(overlap, index, line, dates->offset_us, true);
	if (!copy)
		copy = find_shifted(overlap, index, line, 0, false);
	for (size_t i = 0; !copy && i < overlap->zone_count; i++)
		if (overlap->zones_s[i] != line->zone_s)
			copy = find_shifted(overlap, index, line,
			                    (overlap->zones_s[i] - line->zone_s) * RDT_SECOND_US,
			                    false);
	return copy;
}

/* Whether a zone, a backlog or the drift of dmesg could account for the dates. */
static bool fits_skew(const struct rdt_copy_search *search, const struct rdt_copy *copy)
{
	const struct rdt_copy *line = search->like;
	int64_t gap_us = llabs(date_gap(copy, line));

	if (!both_zoned(copy, line))
		gap_us = (gap_us + BACKLOG_US) % ZONE_STEP_US - BACKLOG_US;
	return same_year(copy, line) &&
	       (copy->estimated || line->estimated || gap_us <= BACKLOG_US);
}

static void learn_skew(struct rdt_overlap *overlap, const struct rdt_copy *line,
                       struct rdt_str message)
{
	struct rdt_copy_search search = {
		RDT_BY_DATE_ALONE,           line,      line->date_us - MAX_ZONE_US,
		line->date_us + MAX_ZONE_US, fits_skew, NULL
	};
	const struct rdt_copy *copy = rdt_copies_find(&overlap->copies, &search);

	search.index = RDT_BY_DATE;
	if (!copy && line->stamp_us == RDT_UNKNOWN)
		copy = rdt_copies_find(&overlap->copies, &search);
	if (copy)
		vote_for_offset(overlap, &overlap->now.dates, copy->date_us - line->date_us,
		                message);
}

/*
 * The ring buffer is the end of what a dated log holds, so a text's latest copy shows when the
 * machine booted. Until that is known the text alone decides, up to the dated log's last line.
 */
static struct rdt_copy *find_stamp_in_dates(struct rdt_overlap *overlap,
                                            const struct rdt_copy *line, struct rdt_str message)
{
	struct rdt_alignment *stamps = &overlap->now.stamps;
	struct rdt_copy *copy = NULL;
	bool only = false;
	const struct rdt_copy *latest =
		rdt_copies_latest(&overlap->copies, RDT_BY_DATE_ALONE, line->text, &only);

	if (!latest)
		return NULL;
	if (stamps->trusted)
		copy = find_near(
			overlap,
			(struct rdt_copy_search){ .index = RDT_BY_DATE_ALONE, .like = line },
			line->stamp_us + stamps->offset_us, BACKLOG_US + DRIFT_US);
	else if (!overlap->now.past_end)
		copy = find_any(overlap, RDT_BY_DATE_ALONE, line);
	if (copy && only)
		*stamps = (struct rdt_alignment){ .trusted = true,
			                          .offset_us = copy->date_us - line->stamp_us };
	else if (latest->left && !overlap->now.past_end && !(copy && stamps->trusted))
		vote_for_offset(overlap, stamps, latest->date_us - line->stamp_us, message);
	return copy;
}

static bool fits_repeats(const struct rdt_copy_search *search, const struct rdt_copy *copy)
{
	const struct rdt_copy *line = search->like;
	const int64_t *shift_us = search->context;

	return copy->date_us == RDT_UNKNOWN || line->date_us == RDT_UNKNOWN ||
	       (same_year(copy, line) &&
	        llabs(copy->date_us - line->date_us - *shift_us) <= MAX_REPEATING_US);
}

static struct rdt_copy *find_dated(struct rdt_overlap *overlap, const struct rdt_copy *line)
{
	struct rdt_copy *copy = find_by_date(overlap, RDT_BY_DATE_ALONE, line);

	if (line->stamp_us != RDT_UNKNOWN)
		return copy;
	if (!copy)
		copy = find_by_date(overlap, RDT_BY_DATE, line);
	return copy ? copy : find_any(overlap, RDT_BY_STAMP_ALONE, line);
}

static struct rdt_copy *find(struct rdt_overlap *overlap, const struct rdt_copy *line,
                             struct rdt_str message)
{
	bool stamped = line->stamp_us != RDT_UNKNOWN, dated = line->date_us != RDT_UNKNOWN;
	struct rdt_copy *copy = stamped ? find_by_stamp(overlap, line) : NULL;

	if (!copy && dated)
		copy = find_dated(overlap, line);
	else if (!copy && stamped)
		copy = find_stamp_in_dates(overlap, line, message);
	for (enum rdt_copy_index index = 0; !copy && !stamped && !dated && index < RDT_BY_TEXT;
	     index++)
		copy = find_any(overlap, index, line);
	if (!copy && !(stamped && overlap->now.past_end))
		copy = rdt_copies_find(&overlap->copies,
		                       &(struct rdt_copy_search){ RDT_BY_TEXT, line, 0, 0,
		                                                  fits_repeats,
		                                                  &overlap->now.shift_us });
	if (!copy && dated && !line->repeats)
		learn_skew(overlap, line, message);
	return copy;
}

/* Returns how many it took. */
static uint32_t take(struct rdt_overlap *overlap, struct rdt_copy *copy,
                     const struct rdt_copy *line)
{
	struct rdt_overlap_log *now = &overlap->now;
	uint32_t taken = RDT_MIN(copy->left, line->count);

	copy->left -= taken;
	overlap->shared_lines += taken;
	now->past_end |= !copy->left && (size_t)(copy - overlap->copies.all.at) + 1 == overlap->end;
	if (copy->date_us != RDT_UNKNOWN && line->date_us != RDT_UNKNOWN && !copy->repeats &&
	    !line->repeats) {
		now->shares_dates = true;
		now->shift_us = copy->date_us - line->date_us;
		now->dates.run = 0;
	}
	return taken;
}

static void remember(struct rdt_overlap *overlap, const struct rdt_copy *line, bool from_kernel)
{
	size_t zone = 0;

	if (!rdt_copies_add(&overlap->copies, line)) {
		overlap->full = true;
		return;
	}
	if (from_kernel)
		overlap->newest = overlap->copies.all.count;
	while (zone < overlap->zone_count && overlap->zones_s[zone] != line->zone_s)
		zone++;
	if (zone == overlap->zone_count && zone < RDT_COUNT(overlap->zones_s))
		overlap->zones_s[overlap->zone_count++] = line->zone_s;
}

/* Returns how many of its messages are new. */
static uint32_t compare(struct rdt_overlap *overlap, struct rdt_copy line,
                        const struct rdt_prefix *prefix)
{
	struct rdt_copy *copy;

	while (line.count && overlap->log > 1 && (copy = find(overlap, &line, prefix->message)))
		line.count -= take(overlap, copy, &line);
	if (line.count)
		remember(overlap, &line, prefix->origin == RDT_ORIGIN_KERNEL);
	return line.count;
}

void rdt_overlap_next_log(struct rdt_overlap *overlap)
{
	rdt_copies_index(&overlap->copies);
	/* With several logs behind, none is known to end last. */
	overlap->end = overlap->log == 1 || overlap->newest == overlap->end ? overlap->newest : 0;
	overlap->log++;
	overlap->logs++;
	overlap->now = (struct rdt_overlap_log){ 0 };
}

bool rdt_overlap_seen(struct rdt_overlap *overlap, const struct rdt_prefix *line)
{
	return line->message.len && !compare(overlap, rdt_copy_of(line), line);
}

uint32_t rdt_overlap_new_repeats(struct rdt_overlap *overlap, const struct rdt_prefix *line,
                                 uint32_t count)
{
	struct rdt_copy copy = rdt_copy_of(line);

	copy.stamp_us = RDT_UNKNOWN;
	copy.count = count;
	copy.repeats = true;
	return compare(overlap, copy, line);
}

void rdt_overlap_end(struct rdt_overlap *overlap, struct rdt_notes *notes)
{
	if (overlap->shared_lines)
		RDT_NOTE(notes, RDT_NOTE_OVERLAP);
	if (overlap->full)
		RDT_NOTE(notes, RDT_NOTE_TOO_MANY_TO_COMPARE);
	rdt_copies_free(&overlap->copies);
	*overlap = (struct rdt_overlap){ .copies = overlap->copies,
		                         .lookup = overlap->lookup,
		                         .logs = overlap->logs };
}
