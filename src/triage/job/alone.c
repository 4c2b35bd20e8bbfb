/* Finds the only rank or host that failed, in an input that has too little for the other ways. */
#include "triage/job/weighing.h"

/* The ranks and hosts of some sightings, as long as they may all be one process or node. */
struct only {
	struct rdt_who who;
	const struct rdt_sighting *first;
	bool several_ranks, several_hosts;
};

static void add(struct only *only, const struct rdt_sighting *sighting, struct rdt_who who)
{
	if (!only->first && rdt_is_somebody(who))
		only->first = sighting;
	if (who.host) {
		only->several_hosts |= only->who.host && only->who.host != who.host;
		only->who.host = who.host;
	}
	if (who.rank != RDT_UNKNOWN) {
		only->several_ranks |= only->who.rank != RDT_UNKNOWN && only->who.rank != who.rank;
		only->who.rank = only->several_ranks ? RDT_UNKNOWN : who.rank;
	}
}

static bool is_found(const struct only *only)
{
	return rdt_is_somebody(only->who) && !only->several_hosts;
}

static bool was_killed(struct rdt_weighing *job, const struct rdt_sighting *sighting)
{
	return rdt_holds_for(job, job->knowledge->killed, sighting);
}

/* Whether it failed by itself, as far as an input that names no origin otherwise shows. */
static bool stands_alone(struct rdt_weighing *job, const struct rdt_sighting *sighting)
{
	if (!rdt_is_failure(sighting) || rdt_is_complaint(sighting) ||
	    sighting->role == RDT_ROLE_BYSTANDER ||
	    rdt_holds_for(job, job->knowledge->stopped, sighting))
		return false;
	if (rdt_follows_loss(job, sighting))
		return false;
	return !job->first_complaint || rdt_is_own_fault(job, sighting) ||
	       (was_killed(job, sighting) && !rdt_follows_complaint(job, sighting));
}

/* With its address for a host that has no name. */
static struct rdt_who who_or_address(struct rdt_weighing *job, const struct rdt_sighting *sighting)
{
	struct rdt_who who = sighting->who;

	if (!who.host && sighting->role == RDT_ROLE_LAUNCHER)
		who.host = rdt_job_host(job, rdt_fields_get(sighting->fields, "address").text);
	if (!who.host && sighting->process)
		who.host = rdt_job_host(job, rdt_str_of(sighting->process->address));
	return who;
}

/* A node's ranks are consecutive, so one that has a rank this low is the first node. */
static bool is_global_too(const struct rdt_weighing *job, int64_t local_rank)
{
	rdt_vec_each(process, &job->attempt->processes)
		if ((*process)->rank != RDT_UNKNOWN && (*process)->rank <= local_rank)
			return true;
	return false;
}

/* The rank that serves where the input has no global one. `*fact` then says which it is. */
static int64_t lesser_rank(const struct rdt_weighing *job, const struct rdt_process *process,
                           const char **fact)
{
	if (!process || job->host_count > 1)
		return RDT_UNKNOWN;
	if (process->local_rank != RDT_UNKNOWN &&
	    (!job->voices.count || is_global_too(job, process->local_rank))) {
		*fact = "local";
		return process->local_rank;
	}
	if (process->group_rank == RDT_UNKNOWN || job->voices.count)
		return RDT_UNKNOWN;
	*fact = *fact ? *fact : "grouped";
	return process->group_rank;
}

/* A peer that closed its connections, and is known only by their address. */
static bool is_bare_peer(const struct rdt_answer *answer)
{
	return answer->way == RDT_WAY_COMMON_PEER && answer->blame == RDT_BLAME_UNKNOWN &&
	       answer->who.rank == RDT_UNKNOWN && answer->who.host && !answer->who.host->in_job;
}

struct rdt_answer rdt_weigh_only_failure(struct rdt_weighing *job, struct rdt_answer answer)
{
	struct only only = { .who = RDT_NOBODY };
	const char *fact = NULL;
	bool bare_peer = is_bare_peer(&answer);

	if ((rdt_is_somebody(answer.who) && !bare_peer) || answer.way == RDT_WAY_ALIKE ||
	    job->first_wait || answer.blame == RDT_BLAME_NETWORK)
		return answer;
	rdt_vec_each(sighting, &job->sightings) {
		if (!stands_alone(job, sighting))
			continue;
		struct rdt_who who = who_or_address(job, sighting);

		if (who.rank == RDT_UNKNOWN)
			who.rank = lesser_rank(job, sighting->process, &fact);
		add(&only, sighting, who);
	}
	if (!is_found(&only))
		return answer;
	answer.who = only.who;
	answer.count = 1;
	if (answer.way == RDT_WAY_NONE || bare_peer) {
		answer.way = only.first->role == RDT_ROLE_LAUNCHER ? RDT_WAY_LAUNCHER
		                                                   : RDT_WAY_OWN_FAULT;
		answer.killed = answer.way == RDT_WAY_LAUNCHER && was_killed(job, only.first);
		answer.finding = only.first->finding;
		answer.blame = only.first->blame;
	}
	if (fact && !only.several_ranks)
		rdt_set_fact(job, fact, rdt_int(1));
	return answer;
}

struct rdt_answer rdt_weigh_giving_up(struct rdt_weighing *job, struct rdt_answer peer)
{
	struct only only = { .who = RDT_NOBODY };
	struct rdt_answer answer = RDT_NO_ANSWER;

	/* It stands out only beside a rank that lost its peer, or a host that did not give up. */
	if ((peer.way != RDT_WAY_NONE && !is_bare_peer(&peer)) || peer.blame == RDT_BLAME_NETWORK ||
	    job->first_wait || job->unsigned_complaints ||
	    (!job->first_complaint && job->host_count < 2))
		return answer;
	rdt_vec_each(sighting, &job->sightings)
		if (sighting->role == RDT_ROLE_BYSTANDER && rdt_is_somebody(sighting->who) &&
		    rdt_holds_for(job, job->knowledge->gave_up, sighting) &&
		    !rdt_voice_of(job, sighting->who)->complaint)
			add(&only, sighting, sighting->who);
	if (!is_found(&only))
		return answer;
	answer.way = RDT_WAY_OWN_FAULT;
	answer.who = only.who;
	answer.finding = only.first->finding;
	answer.count = 1;
	rdt_set_fact(job, "gave_up", rdt_int(1));
	return answer;
}

struct rdt_answer rdt_weigh_own_end(struct rdt_weighing *job, struct rdt_answer answer)
{
	struct only only = { .who = RDT_NOBODY };

	if (rdt_is_somebody(answer.who) || answer.way == RDT_WAY_OWN_FAULT)
		return answer;
	rdt_vec_each(sighting, &job->sightings) {
		if (sighting->role != RDT_ROLE_PEER_FAULT ||
		    sighting->finding->severity < RDT_ERROR || !rdt_is_somebody(sighting->who) ||
		    (job->first_wait && rdt_is_earlier(job->first_wait, sighting)))
			continue;
		if (rdt_holds_for(job, job->knowledge->local, sighting)) {
			add(&only, sighting, sighting->who);
		} else if (sighting->who.host && sighting == job->first_complaint &&
		           sighting->blame != RDT_BLAME_CONFIGURATION &&
		           rdt_named_peer(job, sighting).host == sighting->who.host) {
			/* The process that it could not reach is another of that host's. */
			add(&only, sighting, (struct rdt_who){ sighting->who.host, RDT_UNKNOWN });
		}
	}
	if (!is_found(&only))
		return answer;
	rdt_set_fact(job, "own_end", rdt_int(1));
	return (struct rdt_answer){ .way = RDT_WAY_OWN_FAULT,
		                    .who = only.who,
		                    .blame = only.first->blame,
		                    .finding = only.first->finding,
		                    .count = 1 };
}
