/* Finds the rank that the others waited for: one that is behind, or one that says nothing. */
#include "triage/job/weighing.h"

/* With fewer, a paste that lacks one rank's lines is as likely as a rank that hangs. */
#define LEAST_WAITING 3

/* The ranks that fit, which name somebody only if they are one, or share a host. */
struct suspects {
	struct rdt_who who;
	int64_t count;
	bool scattered;
	const struct rdt_sighting *first;
};

static void add_suspect(struct suspects *suspects, struct rdt_who who)
{
	if (!suspects->count) {
		suspects->who = who;
	} else if (who.rank != suspects->who.rank) {
		suspects->scattered |= !who.host || who.host != suspects->who.host;
		suspects->who.rank = RDT_UNKNOWN;
	} else {
		return;
	}
	suspects->count++;
}

/* Each group counts its own collectives. */
static struct rdt_str group_of(struct rdt_weighing *job, const struct rdt_sighting *sighting)
{
	return rdt_scratch_text(&job->scratch, rdt_fields_get(sighting->fields, "group"));
}

/* For each group, the sighting of the earliest collective that a rank timed out in. */
static struct rdt_map stuck_collectives(struct rdt_weighing *job)
{
	struct rdt_map groups = { .heap = job->heap };

	rdt_vec_each(sighting, &job->sightings) {
		int64_t sequence = rdt_number_of(sighting->fields, "sequence");

		if (sighting->role != RDT_ROLE_WAITING || sequence == RDT_UNKNOWN)
			continue;
		struct rdt_str group = group_of(job, sighting);
		const struct rdt_sighting *known = rdt_map_get(&groups, group);

		if (!known || sequence < rdt_number_of(known->fields, "sequence"))
			rdt_map_put(&groups, group, sighting);
	}
	return groups;
}

static struct rdt_answer find_behind(struct rdt_weighing *job)
{
	struct rdt_map groups = stuck_collectives(job), stuck = { .heap = job->heap };
	struct suspects behind = { .who = RDT_NOBODY };
	struct rdt_answer answer = RDT_NO_ANSWER;

	rdt_vec_each(sighting, &job->sightings)
		if (sighting->role == RDT_ROLE_WAITING &&
		    rdt_number_of(sighting->fields, "sequence") != RDT_UNKNOWN)
			rdt_map_put(&stuck, RDT_BYTES(sighting->who.rank), sighting);
	rdt_vec_each(sighting, &job->sightings) {
		int64_t enqueued = rdt_number_of(sighting->fields, "enqueued");

		/* A rank that timed out in another group was kept from this one. */
		if (enqueued == RDT_UNKNOWN || sighting->who.rank == RDT_UNKNOWN ||
		    rdt_map_get(&stuck, RDT_BYTES(sighting->who.rank)))
			continue;
		const struct rdt_sighting *waiter = rdt_map_get(&groups, group_of(job, sighting));

		if (!waiter && groups.count == 1)
			waiter = rdt_map_get(&groups, RDT_STR(""));
		if (!waiter || enqueued >= rdt_number_of(waiter->fields, "sequence"))
			continue;
		add_suspect(&behind, sighting->who);
		behind.first = behind.first ? behind.first : sighting;
		rdt_set_fact(job, "sequence", rdt_fields_get(waiter->fields, "sequence"));
		rdt_set_fact(job, "enqueued", rdt_int(enqueued));
	}
	if (!behind.first || behind.scattered)
		return answer;
	answer.way = RDT_WAY_BEHIND;
	answer.who = behind.who;
	answer.finding = behind.first->finding;
	answer.count = (int64_t)stuck.count;
	return answer;
}

/* A timeout may say which rank it waited for, as a monitored barrier does. */
static struct rdt_answer find_awaited(struct rdt_weighing *job)
{
	struct suspects awaited = { .who = RDT_NOBODY };
	struct rdt_answer answer = RDT_NO_ANSWER;

	rdt_vec_each(sighting, &job->sightings) {
		struct rdt_who peer = sighting->role == RDT_ROLE_WAITING
		                              ? rdt_named_peer(job, sighting)
		                              : RDT_NOBODY;

		if (peer.rank == RDT_UNKNOWN || rdt_voice_of(job, peer)->complaint)
			continue;
		add_suspect(&awaited, peer);
		answer.finding = answer.finding ? answer.finding : sighting->finding;
	}
	if (!awaited.count || awaited.scattered)
		return RDT_NO_ANSWER;
	answer.way = RDT_WAY_SILENT;
	answer.who = awaited.who;
	return answer;
}

static struct rdt_answer find_silent(struct rdt_weighing *job)
{
	struct suspects silent = { .who = RDT_NOBODY };
	struct rdt_answer answer = RDT_NO_ANSWER;
	bool all_heard = true;

	if (job->unsigned_complaints)
		return answer;
	/* It stops at the second host, so a wrong size costs nothing. */
	for (int64_t rank = 0; rank < job->rank_count && !silent.scattered; rank++) {
		const struct rdt_voice *voice = rdt_rank_voice(job, rank);

		if (voice->complaint) {
			answer.count++;
			continue;
		}
		all_heard &= voice->heard;
		add_suspect(&silent, rdt_complete(job, (struct rdt_who){ NULL, rank }));
	}
	if (!silent.count && answer.count > 1) {
		answer.way = RDT_WAY_ALIKE;
	} else if (silent.count && !silent.scattered && answer.count >= silent.count &&
	           (all_heard || (silent.count == 1 && answer.count >= LEAST_WAITING))) {
		answer.way = RDT_WAY_SILENT;
		answer.who = silent.who;
	}
	return answer;
}

struct rdt_answer rdt_weigh_collectives(struct rdt_weighing *job)
{
	if (!job->first_wait)
		return RDT_NO_ANSWER;
	struct rdt_answer answer = find_behind(job);

	if (answer.way == RDT_WAY_NONE)
		answer = find_awaited(job);
	if (answer.way == RDT_WAY_NONE)
		answer = find_silent(job);
	if (!answer.finding)
		answer.finding = job->first_wait->finding;
	return answer;
}
