/* Gathers linked findings into incidents, ranks them, and gives out the ids. */
#include "triage/link/pair.h"

#include <stdlib.h>

#define MAX_PASTED_HOSTS 3

static int in_log_order(const struct rdt_finding *a, const struct rdt_finding *b)
{
	if (a->at.source != b->at.source)
		return RDT_ORDER(a->at.source, b->at.source);
	if (a->at.line != b->at.line)
		return RDT_ORDER(a->at.line, b->at.line);
	if (a->rule != b->rule)
		return strcmp(a->rule, b->rule);
	if (a->fingerprint != b->fingerprint)
		return RDT_ORDER(a->fingerprint, b->fingerprint);
	return strcmp(a->subject ? a->subject : "", b->subject ? b->subject : "");
}

/* A boot shares its incidents with its trace, and with a target that was lined up with it. */
static int compare_boots(const struct rdt_scope *a, const struct rdt_scope *b)
{
	a = a->partner ? a->partner : a;
	b = b->partner ? b->partner : b;
	int order = a->host == b->host ? 0 : strcmp(a->host ? a->host : "", b->host ? b->host : "");

	order = order ? order : RDT_ORDER(a->boot, b->boot);
	return order ? order : RDT_ORDER(a->part, b->part);
}

static int by_boot(const void *left, const void *right)
{
	const struct rdt_finding *a = &(*(struct rdt_tracked *const *)left)->finding;
	const struct rdt_finding *b = &(*(struct rdt_tracked *const *)right)->finding;

	int order = compare_boots(a->scope, b->scope);

	return order ? order : in_log_order(a, b);
}

static int by_id(const void *left, const void *right)
{
	const struct rdt_finding *a = *(struct rdt_finding *const *)left;
	const struct rdt_finding *b = *(struct rdt_finding *const *)right;

	return RDT_ORDER(a->id, b->id);
}

static int by_importance(const void *left, const void *right)
{
	const struct rdt_incident *a = *(struct rdt_incident *const *)left;
	const struct rdt_incident *b = *(struct rdt_incident *const *)right;

	if (a->severity != b->severity)
		return a->severity > b->severity ? -1 : 1;
	if (a->rdma != b->rdma)
		return a->rdma ? -1 : 1;
	if (a->may_follow_peer != b->may_follow_peer)
		return a->may_follow_peer ? 1 : -1;
	return in_log_order(a->cause, b->cause);
}

static struct rdt_tracked_list open_findings(struct rdt_triage *triage)
{
	struct rdt_tracked_list open = { 0 };

	rdt_list_each(link, &triage->all) {
		struct rdt_tracked *tracked = RDT_OWNER(link, struct rdt_tracked, in_triage);
		struct rdt_finding *finding = &tracked->finding;

		tracked->parent = tracked->first_child = tracked->next_sibling = NULL;
		tracked->set = tracked;
		finding->incident = NULL;
		finding->follows = NULL;
		finding->relation = NULL;
		finding->inferred = finding->outlives_cause = false;
		if (tracked->rank_firings.count)
			rdt_supply_ranks(triage, tracked);
		if (!finding->withdrawn)
			rdt_vec_push(triage->settled, &open, tracked);
	}
	rdt_drop_trace_repeats(triage, &open);
	rdt_vec_sort(&open, by_boot);
	return open;
}

static void shift(struct rdt_place *at, int64_t offset_us)
{
	if (at->time_us != RDT_UNKNOWN)
		at->time_us += offset_us;
}

static void shift_spans(struct rdt_tracked *tracked, int64_t offset_us)
{
	rdt_vec_each(span, &tracked->spans) {
		shift(&span->first, offset_us);
		shift(&span->last, offset_us);
		shift(&span->end, offset_us);
	}
}

void rdt_triage_restore_clocks(struct rdt_triage *triage)
{
	rdt_list_each(link, &triage->all) {
		struct rdt_tracked *tracked = RDT_OWNER(link, struct rdt_tracked, in_triage);

		if (tracked->lined_up)
			shift_spans(tracked, -tracked->finding.scope->to_log_us);
		tracked->lined_up = false;
	}
}

static int by_time(const void *left, const void *right)
{
	const struct rdt_tracked *a = *(struct rdt_tracked *const *)left;
	const struct rdt_tracked *b = *(struct rdt_tracked *const *)right;
	int64_t a_us = a->spans.at[0].first.time_us, b_us = b->spans.at[0].first.time_us;

	return a_us != b_us ? RDT_ORDER(a_us, b_us) : in_log_order(&a->finding, &b->finding);
}

/* Puts the findings of two ends on one clock, and in its order. */
static void line_up(struct rdt_tracked **findings, size_t count)
{
	bool two_ends = false;

	for (struct rdt_tracked **each = findings; each < findings + count; each++) {
		const struct rdt_scope *scope = (*each)->finding.scope;

		two_ends |= scope->partner != NULL;
		if (!scope->partner || (*each)->lined_up)
			continue;
		(*each)->lined_up = true;
		shift_spans(*each, scope->to_log_us);
	}
	if (two_ends)
		qsort(findings, count, sizeof(void *), by_time);
}

/*
 * A log and a tool's output come as two files, or behind two prompts, and so as two hosts. Among
 * more hosts than a paste has, the fleet's report says which is to blame.
 */
static void link_state(struct rdt_triage *triage, const struct rdt_scopes *scopes,
                       const struct rdt_tracked_list *open)
{
	const char *hosts[MAX_PASTED_HOSTS];
	size_t count = 0, with_state = 0;

	rdt_vec_each(scope, scopes) {
		size_t at = 0;

		while (at < count && hosts[at] != (*scope)->host)
			at++;
		if (at == MAX_PASTED_HOSTS)
			return;
		count += at == count;
		hosts[at] = (*scope)->host;
		with_state += rdt_fields_find(&(*scope)->facts, RDT_STATE_FACT) != NULL;
	}
	if (count > 1 && with_state && open->count)
		rdt_link_findings(
			(struct rdt_pairing){ triage, .across_hosts = true,
		                              .one_has_state = count == 2 && with_state == 1 },
			open->at, open->count);
}

static void link_each_boot(struct rdt_triage *triage, const struct rdt_scopes *scopes,
                           const struct rdt_tracked_list *open)
{
	for (size_t from = 0, to = 0; from < open->count; from = to) {
		while (to < open->count &&
		       !compare_boots(open->at[to]->finding.scope, open->at[from]->finding.scope))
			to++;
		rdt_advise(triage, open->at + from, to - from);
		line_up(open->at + from, to - from);
		rdt_link_findings((struct rdt_pairing){ .triage = triage }, open->at + from,
		                  to - from);
	}
	link_state(triage, scopes, open);
	for (size_t i = open->count; i-- > 0;) {
		struct rdt_tracked *child = open->at[i];

		if (child->parent) {
			child->finding.outlives_cause = rdt_outlives_cause(child);
			child->next_sibling = child->parent->first_child;
			child->parent->first_child = child;
		}
	}
}

/* Adds a finding and all that follows it, each before its own consequences. */
static void add_tree(struct rdt_heap *heap, struct rdt_incident *incident, struct rdt_tracked *root)
{
	for (struct rdt_tracked *at = root; at; at = rdt_tracked_next(root, at)) {
		struct rdt_finding *finding = &at->finding;

		finding->incident = incident;
		rdt_vec_push(heap, &incident->findings, finding);
		incident->severity = RDT_MAX(incident->severity, finding->severity);
		incident->rdma |= finding->rdma && finding->severity > RDT_INFO;
	}
}

static struct rdt_incidents make_incidents(struct rdt_heap *heap,
                                           const struct rdt_tracked_list *open)
{
	struct rdt_incidents incidents = { 0 };

	rdt_vec_each(tracked, open) {
		struct rdt_finding *representative = &rdt_tracked_root(*tracked)->finding;

		if ((*tracked)->finding.severity > RDT_INFO && !representative->incident) {
			representative->incident = RDT_NEW(heap, struct rdt_incident);
			rdt_vec_push(heap, &incidents, representative->incident);
		}
	}
	rdt_vec_each(tracked, open) {
		struct rdt_incident *incident = rdt_tracked_root(*tracked)->finding.incident;

		if (incident && !(*tracked)->parent)
			add_tree(heap, incident, *tracked);
		if (!incident) {
			(*tracked)->finding.follows = NULL;
			(*tracked)->finding.relation = NULL;
			(*tracked)->finding.inferred = false;
		}
	}
	rdt_vec_each(incident, &incidents) {
		(*incident)->cause = (*incident)->findings.at[0];
		(*incident)->title = (*incident)->cause->title;
		rdt_incident_conclude(heap, *incident);
	}
	rdt_vec_sort(&incidents, by_importance);
	return incidents;
}

/* An incident keeps the oldest id that its findings had, unless another has taken it. */
static void number_incidents(struct rdt_triage *triage, const struct rdt_incidents *incidents)
{
	bool *taken = rdt_alloc(triage->settled, (size_t)triage->last_incident_id + 1);

	rdt_vec_each(each, incidents) {
		struct rdt_incident *incident = *each;

		rdt_vec_each(finding, &incident->findings) {
			uint32_t former = rdt_tracked_of(*finding)->incident_id;

			if (former && !taken[former] && (!incident->id || former < incident->id))
				incident->id = former;
		}
		taken[incident->id] = true;
		if (!incident->id)
			incident->id = ++triage->last_incident_id;
		rdt_vec_each(finding, &incident->findings)
			rdt_tracked_of(*finding)->incident_id = incident->id;
	}
}

static struct rdt_findings withdrawn_findings(struct rdt_triage *triage)
{
	struct rdt_findings withdrawn = { 0 };

	rdt_list_each(link, &triage->all) {
		struct rdt_tracked *tracked = RDT_OWNER(link, struct rdt_tracked, in_triage);

		if (tracked->finding.withdrawn && tracked->finding.id && !tracked->withdrawal_shown)
			rdt_vec_push(triage->settled, &withdrawn, &tracked->finding);
	}
	return withdrawn;
}

void rdt_triage_forget_withdrawn(struct rdt_result *result)
{
	rdt_vec_each(finding, &result->withdrawn) {
		struct rdt_tracked *tracked = rdt_tracked_of(*finding);

		tracked->withdrawal_shown = true;
		if (tracked->dropped) {
			rdt_list_remove(&tracked->in_triage);
			rdt_heap_free(tracked->heap);
		}
	}
	result->withdrawn = (struct rdt_findings){ 0 };
}

void rdt_triage_skip_ids(struct rdt_triage *triage, size_t findings, size_t incidents)
{
	triage->last_finding_id += (uint32_t)findings;
	triage->last_incident_id += (uint32_t)incidents;
}

static bool is_local(const struct rdt_result *result, const struct rdt_incident *incident)
{
	const struct rdt_rule_info *rule = rdt_ruleset_find(result->rules, incident->cause->rule);

	return rule && rdt_rule_of(rule)->links.local;
}

/* Between two machines whose clocks are not lined up, the order of the input says nothing. */
static void compare_two_hosts(const struct rdt_result *result)
{
	const char *hosts[2] = { NULL };
	bool has_local[2] = { false };
	size_t count = 0;

	rdt_vec_each(each, &result->incidents) {
		const char *host = (*each)->cause->scope->host;
		size_t at = 0;

		while (at < count && hosts[at] != host)
			at++;
		if (at == RDT_COUNT(hosts))
			return;
		count += at == count;
		hosts[at] = host;
		has_local[at] |= is_local(result, *each);
	}
	rdt_vec_each(each, &result->incidents)
		(*each)->may_follow_peer = has_local[(*each)->cause->scope->host == hosts[0]] &&
		                           !is_local(result, *each);
}

void rdt_result_rank(struct rdt_result *result)
{
	rdt_vec_each(each, &result->incidents)
		(*each)->may_follow_peer = false;
	compare_two_hosts(result);
	rdt_vec_sort(&result->incidents, by_importance);
	result->verdict = rdt_result_is_understood(result) && !result->notes->unread.count
	                          ? RDT_VERDICT_CLEAN
	                          : RDT_VERDICT_UNKNOWN;
	if (result->incidents.count)
		result->verdict = result->incidents.at[0]->severity >= RDT_ERROR
		                          ? RDT_VERDICT_FAULT
		                          : RDT_VERDICT_WARNING;
}

void rdt_triage_settle(struct rdt_triage *triage, struct rdt_result *result)
{
	rdt_heap_free(triage->settled);
	triage->settled = NULL;
	triage->settled = rdt_heap_child(triage->heap);

	struct rdt_tracked_list open = open_findings(triage);

	link_each_boot(triage, result->scopes, &open);
	result->incidents = make_incidents(triage->settled, &open);
	number_incidents(triage, &result->incidents);
	rdt_vec_each(incident, &result->incidents)
		rdt_find_nearby(triage, *incident);
	rdt_answer_from_other_end(triage, result->scopes, &open);
	result->findings = (struct rdt_findings){ 0 };
	rdt_vec_each(tracked, &open) {
		if (!(*tracked)->finding.id)
			(*tracked)->finding.id = ++triage->last_finding_id;
		rdt_vec_push(triage->settled, &result->findings, &(*tracked)->finding);
	}
	rdt_vec_sort(&result->findings, by_id);
	result->withdrawn = withdrawn_findings(triage);
	result->fired_notes = triage->fired_notes;
	rdt_result_rank(result);
}
