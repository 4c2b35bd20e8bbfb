/* Finds the peer that a job's failed connections have in common. */
#include "triage/job/weighing.h"

#include <inttypes.h>

/* One end of failed connections: a host, or a rank whose host is not known. */
struct end {
	struct rdt_who who;
	bool several_ranks; /* of its host were named */
	const struct rdt_sighting *first_named, *first_report;
	size_t named_by, names; /* how many other ends */
	bool several_reporters; /* more than one rank names it */
	size_t partners;        /* the ends that did either */
};

struct graph {
	struct rdt_weighing *job;
	struct rdt_map by_key, edges;
	RDT_VEC(struct end *) ends;
	size_t pairs;
	const struct rdt_sighting *first;
};

/* A peer that closed its connection is reachable, and its process has gone. */
static bool was_closed(const struct rdt_weighing *job, const struct rdt_sighting *sighting)
{
	if (sighting->blame != RDT_BLAME_NETWORK &&
	    rdt_fields_find(sighting->fields, "peer_rank") &&
	    !rdt_fields_find(sighting->fields, "unreached"))
		return true;
	rdt_vec_each(line, &sighting->finding->evidence)
		if (rdt_names_match(&job->knowledge->closed, (*line)->text))
			return true;
	return false;
}

static struct end *end_of(struct graph *graph, struct rdt_who who)
{
	struct rdt_heap *heap = graph->job->heap;
	struct rdt_str key =
		rdt_str_of(who.host ? who.host->name : rdt_format(heap, "rank %" PRId64, who.rank));
	struct end *end = rdt_map_get(&graph->by_key, key);

	if (!end) {
		end = RDT_NEW(heap, struct end);
		end->who = (struct rdt_who){ who.host, RDT_UNKNOWN };
		rdt_map_put(&graph->by_key, key, end);
		rdt_vec_push(heap, &graph->ends, end);
	}
	if (!who.host)
		end->who = who;
	return end;
}

static void add_edge(struct graph *graph, const struct rdt_sighting *sighting, struct rdt_who peer)
{
	struct end *from = end_of(graph, sighting->who), *to = end_of(graph, peer);
	const struct end *edge[] = { from, to }, *reverse[] = { to, from };

	if (!graph->first || rdt_is_earlier(sighting, graph->first))
		graph->first = sighting;
	if (!from->first_report)
		from->first_report = sighting;
	if (!to->first_named)
		to->first_named = sighting;
	to->several_reporters |= to->first_named->process != sighting->process;
	if (peer.rank != RDT_UNKNOWN) {
		to->several_ranks |= to->who.rank != RDT_UNKNOWN && to->who.rank != peer.rank;
		to->who.rank = to->several_ranks ? RDT_UNKNOWN : peer.rank;
	}
	if (rdt_map_get(&graph->edges, RDT_BYTES(edge)))
		return;
	if (!rdt_map_get(&graph->edges, RDT_BYTES(reverse))) {
		graph->pairs++;
		from->partners++;
		to->partners += to != from;
	}
	rdt_map_put(&graph->edges, RDT_BYTES(edge), from);
	from->names++;
	to->named_by++;
}

/* Lines without a prefix count as one process's, and only their finding has all their peers. */
static void add_other_peers(struct graph *graph, const struct rdt_sighting *sighting)
{
	struct rdt_str list = rdt_fields_get(sighting->finding->fields, "peers").text, word;

	while (rdt_str_next_word(&list, &word)) {
		struct rdt_job_host *host = rdt_peer_host(graph->job, word);

		if (host && !rdt_str_is(word, "..."))
			add_edge(graph, sighting, (struct rdt_who){ host, RDT_UNKNOWN });
	}
}

/* Of the connections to where all ranks meet, or else of all others. */
static struct graph make_graph(struct rdt_weighing *job, bool closed, bool rendezvous)
{
	struct graph graph = { .job = job, .by_key.heap = job->heap, .edges.heap = job->heap };
	const struct rdt_finding *known = NULL;
	struct rdt_map names_rank = { .heap = job->heap };
	bool is_closed = false;

	rdt_vec_each(sighting, &job->sightings) {
		if (sighting->role != RDT_ROLE_PEER_FAULT ||
		    sighting->finding->severity < RDT_WARNING ||
		    (rdt_number_of(sighting->fields, "rendezvous") == 1) != rendezvous ||
		    rdt_number_of(sighting->fields, "any_host") == 1)
			continue;
		if (sighting->finding != known)
			is_closed = was_closed(job, sighting);
		known = sighting->finding;
		struct rdt_who peer =
			is_closed == closed ? rdt_named_peer(job, sighting) : RDT_NOBODY;

		const void *process = sighting->process;

		/* One error may give its peer's rank, and then an address that is not in the map.
		 */
		if (peer.rank != RDT_UNKNOWN)
			rdt_map_put(&names_rank, RDT_BYTES(process), sighting);
		else if (!peer.host ||
		         (!peer.host->in_job && rdt_map_get(&names_rank, RDT_BYTES(process))))
			continue;
		add_edge(&graph, sighting, peer);
		if (!rdt_is_somebody(sighting->who) && sighting->finding->by_rank.count < 2)
			add_other_peers(&graph, sighting);
	}
	return graph;
}

static struct rdt_answer answer_for(const struct end *end, size_t count)
{
	const struct rdt_sighting *sighting =
		end->first_named ? end->first_named : end->first_report;

	return (struct rdt_answer){ .way = RDT_WAY_COMMON_PEER,
		                    .who = end->who,
		                    .blame = sighting->blame,
		                    .finding = sighting->finding,
		                    .count = (int64_t)count };
}

/* The one that others name and that reports nothing itself, if it stands out among such. */
static const struct end *quiet_end(const struct graph *graph)
{
	const struct end *best = NULL;
	size_t second = 0;

	rdt_vec_each(each, &graph->ends) {
		const struct end *end = *each;

		if (!end->named_by || rdt_voice_of(graph->job, end->who)->complaint)
			continue;
		if (!best || end->named_by > best->named_by) {
			second = best ? best->named_by : 0;
			best = end;
		} else if (end->named_by > second) {
			second = end->named_by;
		}
	}
	return best && best->named_by > 2 * second ? best : NULL;
}

static size_t hosts_heard(const struct rdt_weighing *job)
{
	struct rdt_map heard = { .heap = job->heap };

	rdt_vec_each(process, &job->attempt->processes)
		if ((*process)->lines && (*process)->host)
			rdt_map_put(&heard, rdt_str_of((*process)->host), *process);
	return heard.count;
}

/* Whether its own reports all name one adapter, which is then the device. */
static const char *reported_device(const struct rdt_weighing *job, const struct end *end,
                                   int64_t *rank)
{
	const struct rdt_sighting *first = end->first_report;
	bool one_rank = true;

	if (!first)
		return NULL;
	struct rdt_str dev = rdt_fields_get(first->fields, "dev").text;

	rdt_vec_each(sighting, &job->sightings) {
		if (sighting->finding->rule != first->finding->rule ||
		    sighting->who.host != first->who.host)
			continue;
		if (!rdt_str_equal(dev, rdt_fields_get(sighting->fields, "dev").text))
			return NULL;
		one_rank &= sighting->who.rank == first->who.rank;
	}
	if (one_rank && *rank == RDT_UNKNOWN)
		*rank = first->who.rank;
	return dev.len ? rdt_strdup(job->heap, dev) : NULL;
}

/* A connection that gets no reply may be broken at either end, so one pair names neither. */
static struct rdt_answer weigh_unanswered(struct rdt_weighing *job, const struct graph *graph)
{
	const struct end *common = NULL, *quiet = quiet_end(graph);
	struct rdt_answer answer = RDT_NO_ANSWER;

	rdt_vec_each(each, &graph->ends)
		if ((*each)->partners > 1 && 4 * (*each)->partners > 3 * graph->pairs &&
		    rdt_is_somebody((*each)->who))
			common = *each;
	/* If only its own output is here, every connection has it as one end. */
	if (common && !common->named_by && hosts_heard(job) < 2)
		common = NULL;
	if (!common && quiet && quiet->named_by > 1 && 2 * quiet->named_by > graph->pairs)
		common = quiet;
	/* Were the fault the reporters', a third host would have failed to reach them. */
	if (!common && quiet && graph->pairs == 1 && quiet->several_reporters &&
	    rdt_voice_of(job, quiet->who)->heard && hosts_heard(job) > 2)
		common = quiet;
	job->pair[0] = graph->first->who.host;
	job->first_peer = rdt_named_peer(job, graph->first);
	job->pair[1] = job->first_peer.host;
	rdt_set_fact(job, "pairs", rdt_int((int64_t)graph->pairs));
	if (common) {
		answer = answer_for(common, common->partners);
		answer.device.name = reported_device(job, common, &answer.who.rank);
		answer.device.is_rdma = answer.device.name;
		return answer;
	}
	answer.finding = graph->first->finding;
	answer.blame = graph->first->blame;
	return answer;
}

/* Ranks close their connections as they exit, so only one that reported nothing went first. */
static struct rdt_answer weigh_closed(struct rdt_weighing *job, const struct graph *graph)
{
	const struct end *end = quiet_end(graph);

	/* The other ranks of its host report the loss too. */
	rdt_vec_each(each, &graph->ends)
		if (!end && (*each)->named_by == graph->edges.count && (*each)->who.host &&
		    !(*each)->who.host->voice.waited)
			end = *each;
	if (!end || (job->first_wait && !rdt_is_earlier(graph->first, job->first_wait))) {
		if (!rdt_is_somebody(job->first_peer))
			job->first_peer = rdt_named_peer(job, graph->first);
		rdt_set_fact(job, "closed", rdt_int(0));
		return RDT_NO_ANSWER;
	}
	struct rdt_answer answer = answer_for(end, end->named_by);

	/* The ranks of one host are one end, and each is a witness. */
	if (answer.count == 1 && end->several_reporters)
		answer.count = 2;
	answer.blame = RDT_BLAME_UNKNOWN;
	rdt_set_fact(job, "closed", rdt_int(1));
	return answer;
}

struct rdt_answer rdt_weigh_peers(struct rdt_weighing *job)
{
	struct graph unanswered = make_graph(job, false, false),
		     closed = make_graph(job, true, false);

	/* Every rank names the store, whichever failed, so any other peer says more. */
	if (!unanswered.first && !closed.first) {
		unanswered = make_graph(job, false, true);
		closed = make_graph(job, true, true);
	}
	struct rdt_answer answer =
		unanswered.first ? weigh_unanswered(job, &unanswered) : RDT_NO_ANSWER;

	if (answer.way != RDT_WAY_NONE || !closed.first ||
	    (unanswered.first && answer.blame == RDT_BLAME_NETWORK &&
	     !rdt_is_earlier(closed.first, unanswered.first)))
		return answer;
	struct rdt_answer gone = weigh_closed(job, &closed);

	return gone.way != RDT_WAY_NONE ? gone : answer;
}
