#include "output/screen/timeline.h"

#include "core/ranks.h"
#include "util/clock.h"

#include <time.h>

/* A clock that moves by less is not worth sorting every line again. */
#define TOLERANCE_US 2000

struct reading {
	uint32_t clock;
	int64_t time_us; /* may be RDT_UNKNOWN */
};

static struct tm calendar_of(int64_t date_us)
{
	time_t seconds = (time_t)(date_us / RDT_SECOND_US);
	struct tm date = { 0 };

	(void)gmtime_r(&seconds, &date);
	return date;
}

int64_t screen_date_in_year(int64_t date_us, int year)
{
	if (!year || rdt_date_has_year(date_us))
		return date_us;
	struct tm date = calendar_of(date_us);

	/* A log with no years begins in 1970, and may run into the next. */
	date.tm_year = year + (date.tm_year == 71);
	return (int64_t)timegm(&date) * RDT_SECOND_US + date_us % RDT_SECOND_US;
}

static struct reading reading_of(const struct screen_timeline *timeline,
                                 const struct rdt_kept_line *line)
{
	const struct rdt_scope *partner = line->scope->partner;
	int64_t date_us = line->times.date_us;

	if (partner && line->time_us != RDT_UNKNOWN) {
		int64_t time_us = line->time_us + line->scope->to_log_us;

		if (partner->wall_offset_us == RDT_UNKNOWN)
			return (struct reading){ partner->id, time_us };
		date_us = time_us + partner->wall_offset_us;
	}
	if (date_us == RDT_UNKNOWN)
		return (struct reading){ line->scope->id, line->time_us };
	return (struct reading){ 0, screen_date_in_year(date_us,
		                                        timeline->year ? timeline->year : 70) };
}

static uint64_t offsets_of(const struct rdt_scopes *scopes)
{
	uint64_t hash = 0;

	rdt_vec_each(scope, scopes) {
		if (!(*scope)->partner)
			continue;
		const int64_t pair[] = { (*scope)->id, (*scope)->partner->id, (*scope)->to_log_us };

		hash = rdt_quick_hash(hash, RDT_BYTES(pair));
	}
	return hash;
}

static bool learn_year(struct screen_timeline *timeline, const struct rdt_scrollback *kept,
                       uint64_t from, uint64_t end)
{
	for (uint64_t i = from; !timeline->year && i < end; i++) {
		int64_t date_us = rdt_scrollback_line(kept, i).times.date_us;

		if (rdt_date_has_year(date_us)) {
			timeline->year = calendar_of(date_us).tm_year;
			return true;
		}
	}
	return false;
}

bool screen_timeline_learn(struct screen_timeline *timeline, const struct rdt_scrollback *kept,
                           uint64_t end, const struct rdt_scopes *scopes)
{
	uint64_t from = RDT_MAX(timeline->learnt, kept->first);
	uint64_t offsets = offsets_of(scopes);
	bool moved = learn_year(timeline, kept, from, end) || offsets != timeline->offsets;

	if (moved) {
		from = kept->first;
		timeline->clocks.count = 0;
	}
	while (timeline->clocks.count <= scopes->count)
		rdt_vec_push(timeline->heap, &timeline->clocks,
		             (struct screen_clock){ INT64_MAX, INT64_MAX });
	for (uint64_t i = from; i < end; i++) {
		struct rdt_kept_line line = rdt_scrollback_line(kept, i);
		struct reading reading = reading_of(timeline, &line);
		struct screen_clock *clock = &timeline->clocks.at[reading.clock];

		if (reading.time_us == RDT_UNKNOWN ||
		    line.times.read_us - reading.time_us >= clock->offset_us)
			continue;
		clock->offset_us = line.times.read_us - reading.time_us;
		moved |= clock->offset_us < clock->used_us - TOLERANCE_US;
	}
	timeline->learnt = end;
	timeline->offsets = offsets;
	return moved;
}

/* RDT_UNKNOWN for a line that has no time of its own. */
static int64_t own_time(const struct screen_timeline *timeline, const struct rdt_kept_line *line)
{
	struct reading reading = reading_of(timeline, line);
	int64_t offset_us = timeline->clocks.at[reading.clock].used_us;

	return reading.time_us == RDT_UNKNOWN || offset_us == INT64_MAX
	               ? RDT_UNKNOWN
	               : reading.time_us + offset_us;
}

static struct screen_timed_line *last_of(struct screen_timeline *timeline, uint32_t source)
{
	while (timeline->last.count <= source)
		rdt_vec_push(timeline->heap, &timeline->last,
		             (struct screen_timed_line){ RDT_UNKNOWN, 0 });
	return &timeline->last.at[source];
}

void screen_timeline_rewind(struct screen_timeline *timeline, const struct rdt_scrollback *kept)
{
	timeline->last.count = 0;
	rdt_vec_each(clock, &timeline->clocks)
		clock->used_us = clock->offset_us;
	/* The lines above a source's first time go just before it. */
	for (uint64_t i = kept->first; i < timeline->learnt; i++) {
		struct rdt_kept_line line = rdt_scrollback_line(kept, i);
		struct screen_timed_line *last = last_of(timeline, line.source);

		if (last->time_us == RDT_UNKNOWN)
			*last = (struct screen_timed_line){ own_time(timeline, &line),
				                            line.times.read_us };
	}
}

int64_t screen_timeline_time(struct screen_timeline *timeline, const struct rdt_kept_line *line)
{
	struct screen_timed_line *last = last_of(timeline, line->source);
	int64_t time_us = own_time(timeline, line), read_us = line->times.read_us;

	if (time_us == RDT_UNKNOWN)
		time_us = last->time_us == RDT_UNKNOWN ? read_us
		                                       : last->time_us + read_us - last->read_us;
	last->time_us = RDT_MAX(last->time_us, time_us);
	last->read_us = RDT_MAX(last->read_us, read_us);
	return last->time_us;
}
