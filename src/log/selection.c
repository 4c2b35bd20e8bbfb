#include "log/selection.h"

static bool parse_seconds(struct rdt_str text, int64_t *time_us)
{
	uint32_t seconds;

	*time_us = 0;
	if (!rdt_take_number(&text, &seconds) ||
	    (rdt_str_take(&text, ".") && !rdt_take_fraction(&text, time_us)))
		return false;
	*time_us += seconds * RDT_SECOND_US;
	return !text.len;
}

bool rdt_bound_parse(struct rdt_str text, bool last, struct rdt_bound *bound)
{
	struct rdt_written_date written;
	struct rdt_str day = text;
	int64_t span_us = RDT_DAY_US;

	*bound = (struct rdt_bound){ .kind = RDT_BOUND_SINCE_BOOT };
	if (parse_seconds(text, &bound->time.local_us))
		return true;
	bound->kind = RDT_BOUND_DATE;
	bound->time.has_year = true;
	if (!rdt_take_iso_day(&day, &bound->time.local_us))
		return false;
	if (day.len) {
		if (!rdt_take_iso_date(&text, &written) || text.len)
			return false;
		bound->time = written.date;
		span_us = written.seconds.len ? RDT_SECOND_US : RDT_MINUTE_US;
		if (written.fraction_digits)
			span_us = 1;
	}
	if (last)
		bound->time.local_us += span_us - 1;
	return true;
}

const struct rdt_date *rdt_selection_date(const struct rdt_selection *selection)
{
	if (selection->since.kind == RDT_BOUND_DATE)
		return &selection->since.time;
	return selection->until.kind == RDT_BOUND_DATE ? &selection->until.time : NULL;
}

/* How long after the bound the moment is, or RDT_UNKNOWN. */
static int64_t past(const struct rdt_bound *bound, const struct rdt_moment *moment)
{
	const struct rdt_date *date = &moment->date;

	if (bound->kind == RDT_BOUND_NONE)
		return 0;
	int64_t time_us = bound->kind == RDT_BOUND_DATE ? date->local_us : moment->since_boot_us;

	if (time_us == RDT_UNKNOWN)
		return RDT_UNKNOWN;
	/* Unless both name a zone, they are compared as written. */
	if (bound->time.has_zone && date->has_zone)
		return rdt_date_utc_us(date) - rdt_date_utc_us(&bound->time);
	return time_us - bound->time.local_us;
}

enum rdt_side rdt_side_of(const struct rdt_selection *selection, const struct rdt_moment *moment)
{
	int64_t since_us = past(&selection->since, moment),
		until_us = past(&selection->until, moment);

	if (since_us != RDT_UNKNOWN && since_us < 0)
		return RDT_SIDE_BEFORE;
	if (until_us > 0)
		return RDT_SIDE_AFTER;
	return since_us == RDT_UNKNOWN || until_us == RDT_UNKNOWN ? RDT_SIDE_UNKNOWN
	                                                          : RDT_SIDE_INSIDE;
}

struct rdt_moment rdt_moment_of(const struct rdt_prefix *prefix, const struct rdt_clock *clock)
{
	struct rdt_moment moment = { prefix->kernel_us, prefix->wall };
	bool dated = prefix->wall.local_us != RDT_UNKNOWN;

	/* Only a line that had both tells how dates and stamps go together. */
	if (moment.since_boot_us == RDT_UNKNOWN && clock->since_boot && (clock->anchored || !dated))
		moment.since_boot_us = clock->line_us;
	if (!dated && clock->offset_us != RDT_UNKNOWN && (clock->anchored || !clock->since_boot)) {
		moment.date = clock->wall;
		moment.date.local_us =
			clock->line_us + clock->offset_us + clock->wall.zone_s * RDT_SECOND_US;
	}
	return moment;
}
