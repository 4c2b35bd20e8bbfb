/* Makes one incident of a job's findings, with its origin's finding as the cause. */
#include "triage/job/weighing.h"

struct branch {
	struct rdt_finding *finding;
	struct branch *child, *sibling, *parent;
};

static bool can_be_cause(const struct rdt_weighing *job, const struct rdt_finding *finding)
{
	enum rdt_job_role role = rdt_role_of(job->result->rules, finding, finding->fields);

	return role == RDT_ROLE_OWN_FAULT || role == RDT_ROLE_LAUNCHER || role == RDT_ROLE_NONE;
}

static bool is_elsewhere(struct rdt_weighing *job, const struct rdt_answer *answer,
                         const struct rdt_finding *finding)
{
	bool somebody = false;

	rdt_vec_each(sighting, &job->sightings) {
		if (sighting->finding != finding)
			continue;
		if (rdt_who_agree(sighting->who, answer->who))
			return false;
		somebody |= rdt_is_somebody(sighting->who);
	}
	const struct rdt_job_host *host = rdt_job_host(job, rdt_str_of(finding->scope->host));

	return rdt_is_somebody(answer->who) &&
	       (somebody || (host && host->in_job && answer->who.host && host != answer->who.host));
}

struct rdt_finding *rdt_cause_behind(struct rdt_weighing *job, const struct rdt_answer *answer)
{
	const struct rdt_finding *cause = answer->finding;

	/* Where nothing stands out, the rules' own links are all that is known. */
	bool by_links = !rdt_is_somebody(answer->who) && answer->way != RDT_WAY_OWN_FAULT;

	/* A lost connection may stand between a rank's exit and the fault behind it. */
	for (const struct rdt_finding *at = cause->follows; at; at = at->follows) {
		if (by_links || (can_be_cause(job, at) && !is_elsewhere(job, answer, at)))
			cause = at;
		else if (answer->way != RDT_WAY_LAUNCHER)
			break;
	}
	return (struct rdt_finding *)cause;
}

static bool descends(const struct rdt_finding *finding, const struct rdt_finding *ancestor)
{
	while (finding != ancestor && finding->follows)
		finding = finding->follows;
	return finding == ancestor;
}

static void put_under(struct rdt_finding *finding, const struct rdt_finding *cause)
{
	if (descends(finding, cause) || descends(cause, finding))
		return;
	finding->follows = cause;
	finding->relation = NULL;
	finding->inferred = true;
	finding->outlives_cause = false;
}

/* Orders the findings so that each comes before those that follow it, and `first` first. */
static void order_findings(struct rdt_heap *heap, struct rdt_findings *findings,
                           const struct rdt_finding *first)
{
	struct rdt_heap *scratch = rdt_heap_child(heap);
	struct branch *branches = rdt_alloc(scratch, findings->count * sizeof(*branches));
	struct branch *roots = NULL, *head = NULL;
	struct rdt_map by_id = { .heap = scratch };
	size_t count = 0;

	for (size_t i = 0; i < findings->count; i++) {
		branches[i].finding = findings->at[i];
		rdt_map_put(&by_id, RDT_BYTES(findings->at[i]->id), &branches[i]);
	}
	for (size_t i = findings->count; i--;) {
		struct branch *branch = &branches[i];
		const struct rdt_finding *follows = branch->finding->follows;

		branch->parent = follows ? rdt_map_get(&by_id, RDT_BYTES(follows->id)) : NULL;
		struct branch **list = branch->parent ? &branch->parent->child : &roots;

		if (branch->finding == first) {
			head = branch;
			continue;
		}
		branch->sibling = *list;
		*list = branch;
	}
	if (head)
		head->sibling = roots;
	for (struct branch *at = head ? head : roots; at;) {
		findings->at[count++] = at->finding;
		if (at->child) {
			at = at->child;
			continue;
		}
		while (!at->sibling && at->parent)
			at = at->parent;
		at = at->sibling;
	}
	rdt_heap_free(scratch);
}

static void sum_up(struct rdt_incident *incident)
{
	incident->severity = RDT_INFO;
	incident->rdma = false;
	rdt_vec_each(each, &incident->findings) {
		(*each)->incident = incident;
		if ((*each)->severity > incident->severity)
			incident->severity = (*each)->severity;
		incident->rdma |= (*each)->rdma && (*each)->severity > RDT_INFO;
	}
	if (!incident->findings.count || incident->cause == incident->findings.at[0])
		return;
	incident->cause = incident->findings.at[0];
	incident->title = incident->cause->title;
	incident->nearby.count = 0;
}

/* Moves to `into` what now follows from its cause. What remains may be no incident. */
static void take_from(struct rdt_heap *heap, struct rdt_incident *from, struct rdt_incident *into,
                      const struct rdt_finding *cause)
{
	size_t kept = 0;
	bool whole = descends(from->cause, cause);

	rdt_vec_each(each, &from->findings) {
		if (whole || descends(*each, cause))
			rdt_vec_push(heap, &into->findings, *each);
		else
			from->findings.at[kept++] = *each;
	}
	if (kept == from->findings.count)
		return;
	from->findings.count = kept;
	sum_up(from);
	if (from->severity > RDT_INFO)
		return;
	rdt_vec_each(each, &from->findings) {
		(*each)->incident = NULL;
		(*each)->follows = NULL;
		(*each)->relation = NULL;
		(*each)->inferred = false;
	}
	from->findings.count = 0;
}

/* A warning of its own, such as a slow path, is no part of the failure. */
static bool is_consequence(const struct rdt_sighting *sighting)
{
	return sighting->finding->incident &&
	       (sighting->role != RDT_ROLE_NONE || sighting->finding->severity >= RDT_ERROR);
}

static void link_findings(const struct rdt_weighing *job, const struct rdt_answer *answer,
                          struct rdt_finding *cause, bool *taken)
{
	cause->follows = NULL;
	cause->relation = NULL;
	cause->inferred = false;
	taken[cause->id] = true;
	rdt_vec_each(sighting, &job->sightings) {
		struct rdt_finding *finding = sighting->finding;

		if (taken[finding->id] || !is_consequence(sighting))
			continue;
		taken[finding->id] = true;
		/* It stays under an error of the job, which is moved in its turn. */
		if (!finding->follows || finding->follows->severity < RDT_ERROR ||
		    !finding->follows->by_rank.count)
			put_under(finding, answer->finding);
	}
}

void rdt_gather_incident(struct rdt_heap *heap, struct rdt_result *result,
                         const struct rdt_weighing *job, const struct rdt_answer *answer,
                         struct rdt_finding *cause, bool *taken)
{
	struct rdt_incident *incident = RDT_NEW(heap, struct rdt_incident);
	struct rdt_incidents incidents = { 0 };
	uint32_t last_id = 0;

	if (taken[cause->id])
		return;
	*incident = cause->incident ? *cause->incident
	                            : (struct rdt_incident){ .outcome = cause->outcome,
		                                             .duration_us = RDT_UNKNOWN };
	incident->findings = (struct rdt_findings){ 0 };
	if (cause->severity == RDT_INFO)
		cause->severity = RDT_WARNING;
	link_findings(job, answer, cause, taken);
	if (!cause->incident)
		rdt_vec_push(heap, &incident->findings, cause);
	struct rdt_incident *former = cause->incident;

	rdt_vec_push(heap, &incidents, incident);
	rdt_vec_each(each, &result->incidents) {
		last_id = RDT_MAX((*each)->id, last_id);
		take_from(heap, *each, incident, cause);
		if ((*each)->findings.count)
			rdt_vec_push(heap, &incidents, *each);
	}
	if (!former || former->findings.count)
		incident->id = last_id + 1;
	order_findings(heap, &incident->findings, cause);
	sum_up(incident);
	rdt_free(result->incidents.at);
	result->incidents = incidents;
}
