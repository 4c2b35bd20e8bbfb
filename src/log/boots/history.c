#include "log/boots/history.h"

/* Two daemons date one line differently. */
#define KERNEL_SLACK_US (10 * RDT_SECOND_US)
/* What a program logged during the last fault is best read with it, even if out of order. */
#define PROGRAM_SLACK_US (5 * RDT_MINUTE_US)
/* Of one host's stretches, the newest. It bounds the time that a line takes. */
#define MAX_SEARCHED 1000

void rdt_history_resume(struct rdt_host *host, uint32_t log)
{
	if (host->history.log == log)
		return;
	host->history = (struct rdt_history){ .log = log,
		                              .stretch = host->last_stretch,
		                              .end.local_us = RDT_UNKNOWN,
		                              .caught_up = !host->log.boot };
	host->calendar.resumes = true;
	if (host->log.boot)
		host->history.end = host->log.clock.wall;
}

/* How long after an earlier log's `date` the line is. */
static int64_t time_after(const struct rdt_date *date, const struct rdt_prefix *prefix,
                          const struct rdt_placing *placing)
{
	struct rdt_date own = prefix->wall;

	if (placing->shifted) {
		own.local_us += placing->shift_us;
		own.has_zone = false;
	}
	return rdt_date_gap_us(&own, date);
}

bool rdt_history_is_old(struct rdt_host *host, const struct rdt_prefix *prefix,
                        const struct rdt_placing *placing)
{
	struct rdt_history *history = &host->history;
	bool from_kernel = prefix->origin == RDT_ORIGIN_KERNEL;

	if (history->caught_up)
		return false;
	if (prefix->wall.local_us == RDT_UNKNOWN)
		return history->in_old;
	/* With no date to compare, their last message shows where the earlier logs ended. */
	if (history->end.local_us == RDT_UNKNOWN) {
		history->caught_up = placing->past_end || !host->log.kernel_lines;
		return history->in_old = from_kernel && !history->caught_up;
	}
	int64_t after_us = time_after(&history->end, prefix, placing);

	history->caught_up = after_us > KERNEL_SLACK_US;
	return history->in_old = after_us < -(from_kernel ? KERNEL_SLACK_US : PROGRAM_SLACK_US);
}

/* The boot that the earlier logs were in at the line's date, or 0 if they begin after it. */
static uint32_t boot_at(const struct rdt_boots *boots, const struct rdt_host *host,
                        const struct rdt_prefix *prefix, const struct rdt_placing *placing)
{
	uint32_t boot = 0, at = host->history.stretch;

	for (int i = 0; at && i < MAX_SEARCHED; i++) {
		const struct rdt_stretch *stretch = &boots->stretches.at[at - 1];

		if (stretch->dated && stretch->boot > boot &&
		    time_after(&stretch->first, prefix, placing) >= -KERNEL_SLACK_US)
			boot = stretch->boot;
		at = stretch->before;
	}
	return boot;
}

/* Whether the earlier logs show the very start of their first boot. */
static bool begins_at_boot(const struct rdt_boots *boots, const struct rdt_host *host)
{
	for (uint32_t at = host->history.stretch; at; at = boots->stretches.at[at - 1].before)
		if (boots->stretches.at[at - 1].boot == 1 && boots->stretches.at[at - 1].from_start)
			return true;
	return false;
}

/* Makes room for one more boot before all but the old ones of this log. */
static void renumber(struct rdt_boots *boots, struct rdt_host *host)
{
	for (uint32_t at = host->last_stretch; at; at = boots->stretches.at[at - 1].before) {
		struct rdt_stretch *stretch = &boots->stretches.at[at - 1];

		if (at > host->history.stretch && stretch->is_old)
			continue;
		stretch->boot++;
		if (stretch->scope)
			stretch->scope->boot = stretch->boot;
	}
	host->log.boot++;
	host->trace.boot += host->trace.boot != 0;
}

uint32_t rdt_history_next_boot(struct rdt_boots *boots, struct rdt_host *host,
                               const struct rdt_prefix *prefix, const struct rdt_placing *placing,
                               bool reboots)
{
	struct rdt_history *history = &host->history;
	bool goes_on = host->old.stretch > history->stretch;

	if (prefix->wall.local_us == RDT_UNKNOWN)
		return 0;
	uint32_t boot = boot_at(boots, host, prefix, placing);

	if (boot)
		return goes_on && boot == host->old.boot ? 0 : boot;
	if (goes_on && (!reboots || history->old_boots == MAX_SEARCHED))
		return 0;
	/* Unless they begin with a boot, the earlier logs continue the last of the old ones. */
	if (history->old_boots || begins_at_boot(boots, host))
		renumber(boots, host);
	return ++history->old_boots;
}
