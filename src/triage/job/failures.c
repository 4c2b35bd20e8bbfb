/* Weighs the failures of ranks themselves: as they printed them, and as a launcher saw them. */
#include "triage/job/weighing.h"

/* A fault that comes this long after the job's first timeout or lost peer did not cause it. */
#define LATE_US (60 * RDT_SECOND_US)
/* Launchers wait at least this long between SIGTERM and SIGKILL. */
#define GRACE_US (20 * RDT_SECOND_US)
/* A job that goes on for this long has survived the loss of a node, or was started again. */
#define SURVIVED_US (3600 * RDT_SECOND_US)
/* Launchers poll their processes, so a smaller gap says nothing. */
#define CLEAR_GAP_US (2 * RDT_SECOND_US)

/* The different ranks and hosts among some sightings. */
struct spread {
	const struct rdt_sighting *first; /* of those that are somebody's */
	struct rdt_map ranks, hosts;
};

static void add_to_spread(struct spread *spread, struct rdt_sighting *sighting)
{
	struct rdt_who who = sighting->who;

	if (rdt_is_somebody(who) && (!spread->first || rdt_is_earlier(sighting, spread->first)))
		spread->first = sighting;
	if (who.rank != RDT_UNKNOWN)
		rdt_map_put(&spread->ranks, RDT_BYTES(who.rank), sighting);
	if (who.host)
		rdt_map_put(&spread->hosts, rdt_str_of(who.host->name), sighting);
}

static bool precedes_by(const struct rdt_sighting *a, const struct rdt_sighting *b, int64_t us)
{
	return a->at.wall_us != RDT_UNKNOWN && b->at.wall_us != RDT_UNKNOWN &&
	       b->at.wall_us - a->at.wall_us >= us;
}

bool rdt_follows_loss(const struct rdt_weighing *job, const struct rdt_sighting *sighting)
{
	return job->first_loss && rdt_is_earlier(job->first_loss, sighting) &&
	       !precedes_by(job->first_loss, sighting, SURVIVED_US);
}

bool rdt_follows_complaint(const struct rdt_weighing *job, const struct rdt_sighting *sighting)
{
	const void *process = sighting->process;
	const struct rdt_sighting *own = rdt_map_get(&job->lost_peer, RDT_BYTES(process));

	if (rdt_is_hardware(sighting->blame) && sighting->role == RDT_ROLE_OWN_FAULT)
		return false;
	if (sighting->role != RDT_ROLE_LAUNCHER && rdt_follows_loss(job, sighting))
		return true;
	/* No peer changes this host's limits or settings. */
	bool is_local =
		sighting->role == RDT_ROLE_OWN_FAULT && sighting->blame == RDT_BLAME_CONFIGURATION;

	return (own && !is_local && own->at.source == sighting->at.source &&
	        own->at.line <= sighting->at.line) ||
	       (job->first_wait && precedes_by(job->first_wait, sighting, LATE_US));
}

/* An error that no list names counts too, if it has a blame and follows no lost peer. */
bool rdt_is_own_fault(const struct rdt_weighing *job, const struct rdt_sighting *sighting)
{
	bool listed = sighting->role == RDT_ROLE_OWN_FAULT;

	for (const struct rdt_finding *cause = sighting->finding->follows;
	     cause && sighting->role == RDT_ROLE_NONE; cause = cause->follows)
		if (rdt_role_of(job->result->rules, cause, cause->fields) == RDT_ROLE_PEER_FAULT)
			return false;

	return rdt_is_failure(sighting) &&
	       (listed ||
	        (sighting->role == RDT_ROLE_NONE && sighting->blame != RDT_BLAME_UNKNOWN)) &&
	       !rdt_follows_complaint(job, sighting);
}

static const struct rdt_sighting *first_own_fault(const struct rdt_weighing *job)
{
	const struct rdt_sighting *best = NULL;
	bool best_is_hard = false;

	rdt_vec_each(sighting, &job->sightings) {
		bool hard =
			sighting->role == RDT_ROLE_OWN_FAULT && rdt_is_hardware(sighting->blame);

		if (rdt_is_own_fault(job, sighting) &&
		    (!best || (hard != best_is_hard ? hard : rdt_is_earlier(sighting, best)))) {
			best = sighting;
			best_is_hard = hard;
		}
	}
	return best;
}

/* Sets whose fault it is, given all who had it. */
static void place_fault(const struct rdt_weighing *job, const struct spread *spread,
                        struct rdt_answer *answer)
{
	int64_t ranks = (int64_t)spread->ranks.count, hosts = (int64_t)spread->hosts.count;
	bool few = 2 * ranks <= job->rank_count;

	answer->count = RDT_MAX(ranks, hosts);
	if (!spread->first)
		return;
	if (answer->count == 1) {
		answer->who = spread->first->who;
	} else if (hosts == 1 && spread->first->who.host &&
	           (few || job->host_count > 1 || answer->blame != RDT_BLAME_APPLICATION)) {
		answer->who.host = spread->first->who.host;
		/* Every rank of a host sees a fault of its hardware, and any may print it first. */
		if (few && answer->way == RDT_WAY_OWN_FAULT &&
		    answer->blame == RDT_BLAME_APPLICATION)
			answer->who.rank = spread->first->who.rank;
	} else {
		answer->way = RDT_WAY_ALIKE;
	}
}

struct rdt_answer rdt_weigh_whole_job(struct rdt_weighing *job)
{
	const struct rdt_sighting *own = first_own_fault(job), *wait = job->first_wait;
	struct rdt_answer answer = RDT_NO_ANSWER;

	rdt_vec_each(notice, &job->sightings) {
		if (!rdt_ruleset_among(job->result->rules, notice->finding->rule,
		                       &job->knowledge->whole_job))
			continue;
		/* A job that has failed may hang until its time is up. */
		if ((own && rdt_is_earlier(own, notice)) ||
		    (wait && rdt_is_earlier(wait, notice)) ||
		    (job->first_complaint && precedes_by(job->first_complaint, notice, LATE_US)))
			break;
		answer.way = RDT_WAY_LAUNCHER;
		answer.blame = notice->blame;
		answer.finding = notice->finding;
		break;
	}
	return answer;
}

struct rdt_answer rdt_weigh_own_faults(struct rdt_weighing *job)
{
	const struct rdt_sighting *first = first_own_fault(job);
	struct spread spread = { .ranks.heap = job->heap, .hosts.heap = job->heap };
	struct rdt_answer answer = RDT_NO_ANSWER;

	if (!first)
		return answer;
	answer.way = RDT_WAY_OWN_FAULT;
	answer.finding = first->finding;
	answer.blame = first->blame;
	rdt_vec_each(sighting, &job->sightings)
		if (sighting->finding->rule == first->finding->rule &&
		    rdt_is_own_fault(job, sighting))
			add_to_spread(&spread, sighting);
	place_fault(job, &spread, &answer);
	if (answer.count == 1)
		answer.device = rdt_device_of(job->heap, first->fields);
	return answer;
}

bool rdt_holds_for(struct rdt_weighing *job, const struct rdt_expr *expr,
                   const struct rdt_sighting *notice)
{
	return expr && rdt_expr_holds(expr, &(struct rdt_env){ .fields = notice->fields,
	                                                       .scratch = &job->scratch });
}

static bool is_lost_node(const struct rdt_weighing *job, const struct rdt_sighting *notice)
{
	return rdt_ruleset_among(job->result->rules, notice->finding->rule,
	                         &job->knowledge->lost_nodes);
}

/*
 * 2 if the process died of something that no peer causes, 1 if it failed by itself as far as the
 * input shows, and 0 if it only followed: each node's launcher names one of its own ranks.
 */
static int weight_of(struct rdt_weighing *job, const struct rdt_sighting *notice,
                     struct rdt_who about)
{
	if (notice->role != RDT_ROLE_LAUNCHER || notice->finding->severity < RDT_WARNING ||
	    (rdt_is_somebody(about) && !rdt_who_agree(about, notice->who)) ||
	    rdt_holds_for(job, job->knowledge->stopped, notice))
		return 0;
	bool after_wait = job->first_wait && rdt_is_earlier(job->first_wait, notice);

	if (!rdt_is_somebody(notice->who) ||
	    rdt_ruleset_among(job->result->rules, notice->finding->rule,
	                      &job->knowledge->whole_job))
		return !rdt_is_somebody(notice->who) && notice->blame != RDT_BLAME_UNKNOWN &&
		       !after_wait;
	if (is_lost_node(job, notice))
		return 2;
	bool killed = rdt_holds_for(job, job->knowledge->killed, notice);

	if (!killed && rdt_is_hardware(notice->blame))
		return 2;
	if (rdt_voice_of(job, notice->who)->complaint)
		return 0;
	/* Launchers end with SIGKILL what is left of a job that has failed. */
	if (killed)
		return after_wait ? rdt_is_somebody(about)
		       : job->first_complaint && precedes_by(job->first_complaint, notice, GRACE_US)
		               ? 1
		               : 2;
	if (rdt_is_somebody(about))
		return 1;
	/* A complaint without a rank may be this very process's. */
	const struct rdt_sighting *of_host =
		notice->who.host ? notice->who.host->voice.complaint : NULL;

	return !job->unsigned_complaints && !after_wait &&
	       !(of_host && of_host->who.rank == RDT_UNKNOWN);
}

static bool is_clearly_first(struct rdt_weighing *job, const struct rdt_sighting *first,
                             struct rdt_who about, int weight)
{
	rdt_vec_each(notice, &job->sightings)
		if (weight_of(job, notice, about) == weight && rdt_is_somebody(notice->who) &&
		    !rdt_who_agree(notice->who, first->who) &&
		    !precedes_by(first, notice, CLEAR_GAP_US))
			return false;
	return true;
}

/* Several notices may be about one process, and only one of them have its rank or its blame. */
static void add_agreeing(struct rdt_weighing *job, struct rdt_answer *answer, int weight,
                         bool one_rank)
{
	rdt_vec_each(notice, &job->sightings) {
		if (weight_of(job, notice, answer->who) < weight)
			continue;
		if (!answer->who.host)
			answer->who.host = notice->who.host;
		if (one_rank && answer->who.rank == RDT_UNKNOWN)
			answer->who.rank = notice->who.rank;
		if (answer->blame == RDT_BLAME_UNKNOWN)
			answer->blame = notice->blame;
	}
}

struct rdt_answer rdt_weigh_launcher(struct rdt_weighing *job, struct rdt_who about)
{
	struct spread spread = { .ranks.heap = job->heap, .hosts.heap = job->heap };
	struct rdt_answer answer = RDT_NO_ANSWER;
	const struct rdt_sighting *first = NULL;
	int most = 0;

	rdt_vec_each(notice, &job->sightings) {
		int weight = weight_of(job, notice, about);

		if (weight > most || (weight && weight == most && rdt_is_earlier(notice, first))) {
			first = notice;
			most = weight;
		}
	}
	if (!first)
		return answer;
	rdt_vec_each(notice, &job->sightings)
		if (weight_of(job, notice, about) == most)
			add_to_spread(&spread, notice);
	answer.way = RDT_WAY_LAUNCHER;
	answer.finding = first->finding;
	answer.blame = first->blame;
	answer.killed = most == 2;
	answer.lost = is_lost_node(job, first);
	place_fault(job, &spread, &answer);
	if (answer.count > 1 && !answer.lost && is_clearly_first(job, spread.first, about, most)) {
		answer.way = RDT_WAY_LAUNCHER;
		answer.who = spread.first->who;
	}
	if (rdt_is_somebody(answer.who))
		add_agreeing(job, &answer, most, spread.ranks.count == 1);
	return answer;
}
