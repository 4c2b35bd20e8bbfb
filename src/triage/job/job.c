/* Tries the ways of finding each job's origin in their order. */
#include "triage/job/job.h"

#include "triage/job/certainty.h"
#include "triage/job/weighing.h"
#include "triage/triage.h"

#include <inttypes.h>
#include <time.h>

static const struct rdt_attempt no_attempt = { .size = RDT_UNKNOWN,
	                                       .first.wall_us = RDT_UNKNOWN,
	                                       .last.wall_us = RDT_UNKNOWN };

struct search {
	struct rdt_heap *heap, *scratch;
	struct rdt_result *result;
	size_t saved;
	struct rdt_sorted sorted;
	bool *taken;
};

static const struct rdt_sighting *first_error(const struct rdt_weighing *job)
{
	const struct rdt_sighting *first = NULL;

	rdt_vec_each(sighting, &job->sightings)
		if (rdt_is_failure(sighting) && (!first || (first->role == RDT_ROLE_BYSTANDER &&
		                                            sighting->role != first->role)))
			first = sighting;
	return first;
}

/* Adds what the launcher saw of the same process: its rank, and how it ended. */
static struct rdt_answer with_notice(struct rdt_weighing *job, struct rdt_answer answer)
{
	struct rdt_answer notice = rdt_weigh_launcher(job, answer.who);

	if (!rdt_is_somebody(notice.who))
		return answer;
	if (notice.who.host && (!answer.who.host || !answer.who.host->in_job))
		answer.who.host = notice.who.host;
	if (answer.who.rank == RDT_UNKNOWN &&
	    (answer.way != RDT_WAY_OWN_FAULT || answer.count == 1))
		answer.who.rank = notice.who.rank;
	/* Its adapters and its management port fell silent together. */
	if (notice.lost && answer.blame == RDT_BLAME_NETWORK)
		notice.blame = RDT_BLAME_HOST;
	/* A rank that hangs is killed in the end, which is not what went wrong. */
	if (answer.way == RDT_WAY_COMMON_PEER &&
	    (notice.killed || answer.blame != RDT_BLAME_NETWORK)) {
		answer.finding = notice.finding;
		answer.blame = notice.blame;
		answer.killed = notice.killed;
		answer.lost = notice.lost;
	}
	return answer;
}

/* A traceback seldom has a rank, and the launcher's notice after it has. */
static struct rdt_answer place_by_launcher(struct rdt_weighing *job, struct rdt_answer own)
{
	if (own.way == RDT_WAY_ALIKE)
		return own;
	if (rdt_is_somebody(own.who))
		return with_notice(job, own);

	bool unsigned_complaints = job->unsigned_complaints;

	job->unsigned_complaints = false;
	struct rdt_answer notice = rdt_weigh_launcher(job, RDT_NOBODY);

	job->unsigned_complaints = unsigned_complaints;
	if (notice.way == RDT_WAY_ALIKE && !job->first_complaint) {
		own.way = RDT_WAY_ALIKE;
		own.count = notice.count;
	}
	own.who = notice.who;
	return own;
}

static struct rdt_answer weigh_output(struct rdt_weighing *job)
{
	struct rdt_answer own = rdt_weigh_own_faults(job), peer = rdt_weigh_peers(job);

	if (own.way != RDT_WAY_NONE)
		return place_by_launcher(job, own);
	struct rdt_answer notice = rdt_weigh_launcher(job, RDT_NOBODY);
	bool notice_is_surer =
		rdt_is_somebody(notice.who) && !rdt_who_agree(notice.who, peer.who) &&
		(notice.killed ||
	         (peer.who.host && !peer.who.host->in_job && peer.blame != RDT_BLAME_NETWORK));

	struct rdt_answer gave_up = notice.killed ? RDT_NO_ANSWER : rdt_weigh_giving_up(job, peer);

	if (gave_up.way != RDT_WAY_NONE)
		return with_notice(job, gave_up);
	/* The address that stopped answering is no other node's, so it is taken for the lost one's.
	 */
	if (notice.lost && notice.count == 1 && peer.blame == RDT_BLAME_NETWORK && job->pair[1] &&
	    !job->pair[1]->in_job)
		notice.blame = RDT_BLAME_HOST;
	if (notice_is_surer)
		return notice;
	if (peer.way != RDT_WAY_NONE)
		return with_notice(job, peer);
	/* Ranks stop without a word once their connection has failed. */
	if (peer.blame == RDT_BLAME_NETWORK)
		return peer;
	struct rdt_answer waiting = rdt_weigh_collectives(job);

	if (rdt_is_somebody(waiting.who))
		return with_notice(job, waiting);
	if (notice.way != RDT_WAY_NONE)
		return notice;
	if (peer.finding && !waiting.finding)
		return peer;
	return waiting;
}

/* The rules' links may lead from the job's output to a fault that is a node's. */
static struct rdt_finding *settle_cause(struct rdt_weighing *job, struct rdt_answer *answer)
{
	struct rdt_finding *cause = rdt_cause_behind(job, answer);
	const struct rdt_ruleset *rules = job->result->rules;

	if (cause == answer->finding)
		return cause;
	if (rdt_blame_of(rules, cause) != RDT_BLAME_UNKNOWN)
		answer->blame = rdt_blame_of(rules, cause);
	rdt_vec_each(sighting, &job->sightings)
		if (sighting->finding == cause)
			return cause;
	if (answer->way == RDT_WAY_ALIKE || cause->severity == RDT_INFO ||
	    rdt_job_role_of(rules, cause->rule) != RDT_ROLE_OWN_FAULT)
		return cause;
	if (!rdt_is_somebody(answer->who))
		answer->who.host = rdt_job_host(job, rdt_str_of(cause->scope->host));
	if (!answer->device.name)
		answer->device = rdt_device_of(job->heap, cause->fields);
	if (!rdt_fields_find(&job->facts, "in_node_log"))
		rdt_set_fact(job, "undated", rdt_int(1));
	rdt_set_fact(job, "in_node_log", rdt_int(1));
	answer->way = RDT_WAY_OWN_FAULT;
	return cause;
}

static bool may_have_waited(const struct rdt_finding *finding)
{
	return finding->fields && rdt_number_of(finding->fields, "may_have_waited") == 1;
}

/* The kind of an exception blames the program, and its advice has read the message. */
static enum rdt_blame final_blame(const struct rdt_weighing *job, const struct rdt_answer *answer,
                                  const struct rdt_finding *cause)
{
	struct rdt_str place = rdt_str_of(cause->points_to);

	/* A local completion error never left the host. */
	if (answer->blame == RDT_BLAME_NETWORK && rdt_str_is(place, "host") &&
	    rdt_fields_find(&job->facts, "own_end"))
		return RDT_BLAME_HOST;
	if (answer->blame != RDT_BLAME_APPLICATION)
		return answer->blame;
	if (may_have_waited(cause))
		return RDT_BLAME_UNKNOWN;
	/* One node of several that lacks a GPU or disk space may be broken, or only set up so. */
	if (rdt_str_is(place, "host") && answer->who.host && job->host_count > 1)
		return RDT_BLAME_UNKNOWN;
	return rdt_str_is(place, "host") || rdt_str_is(place, "configuration")
	               ? RDT_BLAME_CONFIGURATION
	               : answer->blame;
}

static const char *failure_date(struct rdt_heap *heap, const struct rdt_weighing *job)
{
	int64_t us = job->failed_us;
	time_t seconds = (time_t)(us / RDT_SECOND_US);
	struct tm date;
	char text[64];

	if (us == RDT_UNKNOWN || !gmtime_r(&seconds, &date))
		return NULL;
	if (date.tm_year > 71)
		(void)strftime(text, sizeof(text), "%Y-%m-%d %H:%M:%S", &date);
	else
		(void)strftime(text, sizeof(text), "%b %d %H:%M:%S", &date);
	return rdt_text_copy(heap, text);
}

static const char *affected_ranks(struct rdt_heap *heap, const struct rdt_weighing *job,
                                  int64_t origin)
{
	RDT_VEC(int64_t) ranks = { 0 };
	struct rdt_buf text = { .heap = heap };

	rdt_vec_each(sighting, &job->sightings)
		if (rdt_is_complaint(sighting) && sighting->who.rank != RDT_UNKNOWN &&
		    sighting->who.rank != origin)
			rdt_vec_push(job->heap, &ranks, sighting->who.rank);
	rdt_ranks_fold(&text, ranks.at, ranks.count);
	return text.len ? rdt_buf_cstr(&text) : NULL;
}

/* The values of the field `launcher` in the job's findings, as a list. */
static const char *launchers_of(const struct rdt_weighing *job)
{
	struct rdt_map seen = { .heap = job->heap };
	struct rdt_buf list = { .heap = job->heap };

	rdt_vec_each(sighting, &job->sightings) {
		struct rdt_str name = rdt_fields_get(sighting->fields, "launcher").text;

		if (!name.len || rdt_map_get(&seen, name))
			continue;
		rdt_map_put(&seen, name, sighting);
		rdt_buf_printf(&list, "%s%.*s", list.len ? "," : "", RDT_STR_ARG(name));
	}
	return list.len ? rdt_buf_cstr(&list) : NULL;
}

static bool names_devices(const struct rdt_attempt *attempt)
{
	rdt_vec_each(process, &attempt->processes)
		if ((*process)->pci || (*process)->devs)
			return true;
	return false;
}

static void set_facts(struct rdt_weighing *job, const struct rdt_answer *answer,
                      const struct rdt_job *row)
{
	const struct rdt_job_host *near = job->pair[0], *far = job->pair[1];
	struct rdt_who peer = job->first_peer;

	rdt_set_fact(job, "way", rdt_text_or_null(rdt_way_names[row->way]));
	rdt_set_fact(job, "blame", rdt_text_or_null(rdt_blame_names[row->blame]));
	rdt_set_fact(job, "rule", rdt_text_or_null(row->origin.finding->rule));
	rdt_set_fact(job, "host", rdt_text_or_null(row->origin.host));
	rdt_set_fact(job, "rank", rdt_int_or_null(row->origin.rank));
	rdt_set_fact(job, "device", rdt_text_or_null(row->origin.device));
	rdt_set_fact(job, "is_rdma_device", rdt_int(answer->device.is_rdma));
	rdt_set_fact(job, "id", rdt_text_or_null(row->id));
	rdt_set_fact(job, "launchers", rdt_text_or_null(launchers_of(job)));
	rdt_set_fact(job, "from_outside", rdt_int(rdt_job_was_stopped(row)));
	rdt_set_fact(job, "count", rdt_int(answer->count));
	rdt_set_fact(job, "hosts", rdt_int((int64_t)job->host_count));
	rdt_set_fact(job, "names_devices", rdt_int(names_devices(job->attempt)));
	rdt_set_fact(job, "may_have_waited", rdt_int(may_have_waited(row->origin.finding)));
	rdt_set_fact(job, "waited", rdt_int(job->first_wait != NULL));
	rdt_set_fact(job, "lost", rdt_int(answer->lost));
	rdt_set_fact(job, "killed", rdt_int(answer->killed));
	if (answer->who.host) {
		far = near == answer->who.host ? far : near;
		near = answer->who.host;
		rdt_set_fact(job, "named_only", rdt_int(!near->in_job));
		if (!rdt_fields_find(&job->facts, "in_node_log") && rdt_has_node_log(job, near))
			rdt_set_fact(job, "in_node_log", rdt_int(0));
	}
	if (near && far && near != far) {
		rdt_set_fact(job, "near", rdt_text_or_null(near->name));
		rdt_set_fact(job, "far", rdt_text_or_null(far->name));
	} else if (!rdt_is_somebody(answer->who) && rdt_is_somebody(peer) &&
	           (!near || near != far)) {
		rdt_set_fact(job, "near", rdt_text_or_null(near ? near->name : NULL));
		rdt_set_fact(job, "far",
		             rdt_text_or_null(peer.host ? peer.host->name
		                                        : rdt_format(job->heap, "rank %" PRId64,
		                                                     peer.rank)));
	}
}

static void advise(struct rdt_heap *heap, struct rdt_weighing *job, struct rdt_job *row)
{
	const struct rdt_env env = { .fields = &job->facts, .scratch = &job->scratch };
	bool has_steps = false;

	/* A user's files come last, and win. */
	for (size_t file = job->knowledge->advice.count; file--;) {
		rdt_node_each(entry, job->knowledge->advice.at[file]) {
			struct rdt_job_advice advice =
				rdt_job_advice_parse(job->heap, job->result->rules, entry);

			if (!rdt_expr_holds(advice.when, &env))
				continue;
			if (advice.explanation && !row->explanation)
				row->explanation = rdt_strdup(
					heap, rdt_template_text(advice.explanation, &env));
			for (size_t i = 0; !has_steps && i < advice.next.count; i++)
				rdt_vec_push(heap, &row->next,
				             rdt_strdup(heap, rdt_template_command(
								      advice.next.at[i], &env)));
			has_steps |= advice.has_next;
		}
	}
}

static void find_origin(struct search *search, struct rdt_weighing *job, struct rdt_job *row)
{
	struct rdt_heap *heap = search->heap;
	struct rdt_answer answer = rdt_weigh_whole_job(job);

	if (answer.way == RDT_WAY_NONE) {
		answer = rdt_weigh_own_end(job, rdt_weigh_only_failure(job, weigh_output(job)));
		answer.who = rdt_complete(job, answer.who);
		answer = rdt_weigh_nodes(job, answer);
	}
	if (!answer.finding) {
		const struct rdt_sighting *first =
			job->first_complaint ? job->first_complaint : first_error(job);

		answer.finding = first->finding;
		answer.blame = first->blame;
	}
	struct rdt_finding *cause = settle_cause(job, &answer);

	if (!answer.lost &&
	    (answer.who.rank != RDT_UNKNOWN || !rdt_fields_find(&job->facts, "in_node_log")))
		answer.who = rdt_complete(job, answer.who);
	row->blame = final_blame(job, &answer, cause);
	row->way = answer.way;
	row->origin.host = rdt_text_copy(heap, answer.who.host ? answer.who.host->name : NULL);
	row->origin.rank = answer.who.rank;
	row->origin.device = rdt_text_copy(heap, answer.device.name);
	row->origin.finding = cause;
	/* One program's error, with no sign of other ranks, is told well enough by its incident. */
	row->failed = rdt_is_somebody(answer.who) || job->rank_count > 1 || job->host_count > 1 ||
	              row->id || job->first_wait || answer.way == RDT_WAY_LAUNCHER;
	if (!row->failed && !row->number)
		return;
	row->failed = true;
	row->failed_at = failure_date(heap, job);
	row->affected = affected_ranks(heap, job, answer.who.rank);
	set_facts(job, &answer, row);
	advise(heap, job, row);
	rdt_gather_incident(heap, search->result, job, &answer, cause, search->taken);
}

static struct rdt_weighing begin_weighing(struct rdt_heap *heap, const struct rdt_result *result,
                                          const struct rdt_sorted *sorted, size_t saved,
                                          const struct rdt_attempt *attempt)
{
	return (struct rdt_weighing){ .heap = heap,
		                      .result = result,
		                      .knowledge = &result->rules->jobs,
		                      .node_faults = &sorted->node_faults,
		                      .saved = saved,
		                      .attempt = attempt,
		                      .sightings = sorted->of_attempt[attempt->id],
		                      .scratch = RDT_SCRATCH(heap),
		                      .first_peer = RDT_NOBODY,
		                      .hosts.heap = heap,
		                      .voices.heap = heap,
		                      .lost_peer.heap = heap };
}

struct rdt_chosen_list rdt_find_last_words(struct rdt_heap *heap, const struct rdt_result *result,
                                           const struct rdt_kept_words *kept, size_t saved)
{
	struct rdt_chosen_list chosen = { 0 };

	if (!kept->count)
		return chosen;
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct rdt_sorted sorted = rdt_sort_findings(scratch, result, saved);

	for (size_t i = 0; i <= result->attempts.count; i++) {
		struct rdt_weighing job = begin_weighing(
			scratch, result, &sorted, saved,
			i < result->attempts.count ? result->attempts.at[i] : &no_attempt);

		rdt_learn_members(&job);
		rdt_choose_last_words(heap, &job, kept, &chosen);
	}
	rdt_heap_free(scratch);
	return chosen;
}

static void weigh(struct search *search, const struct rdt_attempt *attempt)
{
	struct rdt_heap *heap = rdt_heap_child(search->scratch);
	struct rdt_weighing job =
		begin_weighing(heap, search->result, &search->sorted, search->saved, attempt);
	struct rdt_job row = { .number = attempt->id,
		               .id = attempt->job,
		               .ranks = attempt->size,
		               .blame = RDT_BLAME_UNKNOWN,
		               .way = RDT_WAY_NONE,
		               .origin.rank = RDT_UNKNOWN };

	if (first_error(&job)) {
		rdt_learn_members(&job);
		rdt_find_failure_time(&job);
		find_origin(search, &job, &row);
	}
	if (row.failed || row.number)
		rdt_vec_push(search->heap, &search->result->jobs, row);
	rdt_heap_free(heap);
}

static void put_failed_first(struct rdt_jobs *jobs)
{
	size_t placed = 0;

	for (size_t i = 0; i < jobs->count; i++) {
		struct rdt_job job = jobs->at[i];

		if (!job.failed)
			continue;
		memmove(jobs->at + placed + 1, jobs->at + placed, (i - placed) * sizeof(job));
		jobs->at[placed++] = job;
	}
}

/* A job that nothing explains stays behind a graver fault in its own file. */
static void put_incidents_first(struct rdt_result *result)
{
	struct rdt_incident **at = result->incidents.at;
	size_t placed = 0;

	rdt_vec_each(job, &result->jobs) {
		const struct rdt_finding *cause = job->failed ? job->origin.finding : NULL;
		size_t i = placed;

		while (cause && i < result->incidents.count && at[i] != cause->incident)
			i++;
		if (!cause || i >= result->incidents.count ||
		    (job->way >= RDT_WAY_ALIKE && at[placed]->cause->at.source == cause->at.source))
			continue;
		memmove((void *)(at + placed + 1), (void *)(at + placed),
		        (i - placed) * sizeof(void *));
		at[placed++] = cause->incident;
	}
}

void rdt_find_origins(struct rdt_heap *heap, struct rdt_result *result, size_t saved)
{
	struct search search = { heap, rdt_heap_child(heap), result, saved, .taken = NULL };
	size_t count = result->attempts.count;
	uint32_t last_id = 0;

	search.sorted = rdt_sort_findings(search.scratch, result, saved);
	rdt_vec_each(finding, &result->findings)
		last_id = (*finding)->id > last_id ? (*finding)->id : last_id;
	search.taken = rdt_alloc(search.scratch, (size_t)last_id + 1);
	for (size_t i = 0; i < count; i++)
		weigh(&search, result->attempts.at[i]);
	weigh(&search, &no_attempt);
	rdt_heap_free(search.scratch);
	if (!result->jobs.count)
		return;
	put_failed_first(&result->jobs);
	rdt_result_rank(result);
	put_incidents_first(result);
}
