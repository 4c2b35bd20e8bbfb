#include "output/report/fleet.h"

#include "output/report/phrases.h"
#include "util/clock.h"

#define MAX_BURSTS 2
#define MAX_DIFFERING 3
#define MAX_SUBJECTS 3

static const char *const absences[] = {
	[RDT_ABSENT_EMPTY_LOG] = "empty log",
	[RDT_ABSENT_UNREADABLE_LOG] = "unreadable log",
	[RDT_ABSENT_COLLECTION_FAILED] = "collection failed",
	[RDT_ABSENT_NOT_IN_INPUT] = "not in the input",
};

static const char *const no_suspect[] = {
	[RDT_NO_SUSPECT_MANY_PEERS] = "hosts fail to reach many peers, and none stands out",
	[RDT_NO_SUSPECT_MANY_FAULTY] =
		"too many hosts have adapter or link faults for one to stand out",
	[RDT_NO_SUSPECT_MANY_IMPLICATED] = "too many hosts are implicated for one to stand out",
	[RDT_NO_SUSPECT_NOTHING_STANDS_OUT] = "nothing in these logs singles out a host or a peer",
};

const char *rdt_fleet_time(struct rdt_heap *heap, const struct rdt_fleet *fleet, int64_t wall_us)
{
	return rdt_phrase_date(heap, wall_us, fleet->has_year);
}

struct rdt_incidents rdt_fleet_incidents(struct rdt_heap *heap, const struct rdt_result *result)
{
	struct rdt_incidents incidents = { 0 };

	if (!result->fleet)
		return result->incidents;
	rdt_vec_each(group, &result->fleet->groups)
		if (rdt_is_cause(group->example))
			rdt_vec_push(heap, &incidents, group->example->incident);
	return incidents;
}

const char *rdt_fleet_title(struct rdt_heap *heap, const struct rdt_fleet_group *group)
{
	return rdt_format(heap, "%s%s", rdt_is_cause(group->example) ? "" : "then ",
	                  group->example->title);
}

static const char *timing(struct rdt_heap *heap, const struct rdt_fleet_suspect *suspect)
{
	if (suspect->lead_us == RDT_UNKNOWN)
		return "; no wall clock shows which came first";
	if (suspect->lead_us < RDT_SECOND_US)
		return " at about the same time";
	return rdt_format(heap, " from %s later", rdt_phrase_duration(heap, suspect->lead_us));
}

static void add_difference(struct rdt_buf *text, const struct rdt_fleet_difference *difference)
{
	static const char *const words[] = { [RDT_ASPECT_RATE] = "a rate of",
		                             [RDT_ASPECT_MTU] = "an MTU of",
		                             [RDT_ASPECT_FIRMWARE] = "firmware" };

	if (difference->aspect == RDT_ASPECT_ACTIVE_PORTS)
		rdt_buf_printf(text, "%s active port%s", difference->value,
		               strcmp(difference->value, "1") != 0 ? "s" : "");
	else
		rdt_buf_printf(text, "%s %s", words[difference->aspect], difference->value);
	if (difference->subjects.count)
		rdt_buf_printf(text, " on %s",
		               rdt_list_text(text->heap, &difference->subjects, MAX_SUBJECTS));
	rdt_buf_printf(text, ", where %s like it have %s",
	               rdt_count_text(text->heap, difference->usual_hosts, "host"),
	               difference->usual);
}

static const char *differences_of(struct rdt_heap *heap, const struct rdt_fleet *fleet,
                                  const struct rdt_fleet_host *host)
{
	struct rdt_buf text = { .heap = heap };

	rdt_vec_each(difference, &fleet->differences) {
		if (difference->host != host)
			continue;
		rdt_buf_puts(&text, text.len ? "; and " : "");
		add_difference(&text, difference);
	}
	return rdt_buf_cstr(&text);
}

const char *rdt_fleet_reason(struct rdt_heap *heap, const struct rdt_fleet *fleet,
                             const struct rdt_fleet_suspect *suspect)
{
	const char *hosts = rdt_count_text(heap, suspect->witnesses.count, "host");
	const struct rdt_fleet_host *host = suspect->host;
	const char *where = host && suspect->address && strcmp(host->name, suspect->address) != 0
	                            ? rdt_format(heap, " (%s)", suspect->address)
	                            : "";

	if (suspect->only_differs)
		return rdt_format(heap, "it has %s", differences_of(heap, fleet, host));
	if (!suspect->fault)
		return rdt_format(heap, "%s failed to reach it%s, and %s", hosts, where,
		                  !host           ? "no log shows which host it is"
		                  : host->absence ? "it gave no log"
		                                  : "its log shows no adapter or link fault then");
	if (suspect->address)
		return rdt_format(heap, "it has a fault of its own, and %s failed to reach it%s%s",
		                  hosts, where, timing(heap, suspect));
	if (suspect->witnesses.count)
		return rdt_format(
			heap,
			"it has a fault of its own, and connections failed on %s%s; no log "
			"shows that they led to it",
			hosts, timing(heap, suspect));
	return fleet->faulty.count == 1 ? "it has a fault of its own, and no other host has any"
	                                : "it has a fault of its own, but nothing ties the other "
	                                  "hosts' faults to it";
}

static void add(struct rdt_heap *heap, struct rdt_fleet_lines *lines, const char *label,
                const char *text, bool alarming)
{
	rdt_vec_push(heap, lines, (struct rdt_fleet_line){ label, text, alarming });
}

static void add_suspect(struct rdt_heap *heap, struct rdt_fleet_lines *lines,
                        const struct rdt_fleet *fleet, const struct rdt_fleet_suspect *suspect)
{
	add(heap, lines, "Suspect",
	    rdt_format(heap, "%s (%s confidence, inferred): %s",
	               suspect->host ? suspect->host->name : suspect->address,
	               rdt_confidence_names[suspect->confidence],
	               rdt_fleet_reason(heap, fleet, suspect)),
	    true);
	if (suspect->fault)
		add(heap, lines, "Its fault", suspect->fault->title, false);
	if (suspect->witnesses.count && fleet->suspects.count == 1)
		add(heap, lines, "Seen from", rdt_fleet_ranges(heap, &suspect->witnesses), false);
}

/* Leaves out the suspects whose reason already says it. */
static void add_differing(struct rdt_heap *heap, struct rdt_fleet_lines *lines,
                          const struct rdt_fleet *fleet)
{
	struct rdt_fleet_hosts rest = { 0 };
	size_t shown = 0;

	rdt_vec_each(host, &fleet->differing) {
		const char *name = (*host)->name;
		bool said = false;

		rdt_vec_each(suspect, &fleet->suspects)
			said |= suspect->host == *host && suspect->only_differs;
		if (said)
			continue;
		if (shown++ < MAX_DIFFERING)
			add(heap, lines, "Differs",
			    rdt_format(heap, "%s has %s", name, differences_of(heap, fleet, *host)),
			    false);
		else
			rdt_vec_push(heap, &rest, *host);
	}
	if (rest.count)
		add(heap, lines, "Differs",
		    rdt_format(heap, "%s, as --format json shows: %s",
		               rdt_count_text(heap, rest.count, "more host"),
		               rdt_fleet_ranges(heap, &rest)),
		    false);
}

static void add_missing(struct rdt_heap *heap, struct rdt_fleet_lines *lines,
                        const struct rdt_fleet *fleet)
{
	bool listed[RDT_COUNT(absences)] = { false };
	struct rdt_buf text = { .heap = heap };

	rdt_vec_each(first, &fleet->missing) {
		enum rdt_absence why = (*first)->absence;
		struct rdt_fleet_hosts hosts = { 0 };

		if (listed[why])
			continue;
		listed[why] = true;
		rdt_vec_each(host, &fleet->missing)
			if ((*host)->absence == why)
				rdt_vec_push(heap, &hosts, *host);
		rdt_add_part(&text, "; ", "%s (%s)", rdt_fleet_ranges(heap, &hosts), absences[why]);
	}
	if (text.len)
		add(heap, lines, "Missing", rdt_buf_cstr(&text), true);
}

static void add_bursts(struct rdt_heap *heap, struct rdt_fleet_lines *lines,
                       const struct rdt_fleet *fleet)
{
	size_t shown = 0;

	rdt_vec_each(group, &fleet->groups) {
		const struct rdt_fleet_burst *burst = &group->together;
		int64_t span_us = burst->last_us - burst->first_us;

		if (!burst->hosts.count || !rdt_is_cause(group->example) || shown++ >= MAX_BURSTS)
			continue;
		add(heap, lines, "Together",
		    rdt_format(heap, "%s within %s from %s, %s: %s",
		               rdt_count_text(heap, burst->hosts.count, "host"),
		               rdt_phrase_duration(heap, RDT_MAX(span_us, RDT_SECOND_US)),
		               rdt_fleet_time(heap, fleet, burst->first_us),
		               group->is_remote ? "which points at the fabric or a shared target"
		                                : "so they may have a job or a change in common",
		               group->example->title),
		    false);
	}
	if (fleet->undated.count && fleet->faulty.count > 1)
		add(heap, lines, "Clock",
		    rdt_format(
			    heap,
			    "no wall clock to compare on %s with faults, so it is unknown whether "
			    "those began together",
			    rdt_count_text(heap, fleet->undated.count, "host")),
		    false);
}

struct rdt_fleet_lines rdt_fleet_summary(struct rdt_heap *heap, const struct rdt_fleet *fleet)
{
	struct rdt_fleet_lines lines = { 0 };

	rdt_vec_each(suspect, &fleet->suspects)
		add_suspect(heap, &lines, fleet, suspect);
	if (fleet->no_suspect)
		add(heap, &lines, "Suspect",
		    rdt_format(heap, "none: %s", no_suspect[fleet->no_suspect]), false);
	add_differing(heap, &lines, fleet);
	add_missing(heap, &lines, fleet);
	add_bursts(heap, &lines, fleet);
	return lines;
}
