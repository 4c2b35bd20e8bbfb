/* Decides for each finding whether it fails the gate, and if not why. */
#include "triage/gate/judge.h"

#include "core/lookup.h"
#include "rules/rule.h"

const char *const rdt_standing_names[] = { "below", "fails", "waived", "known", "expected" };
const char *const rdt_gate_names[] = { "pass", "fail", "incomplete" };
const char *const rdt_waiver_state_names[] = { "used", "unused", "expired", "exceeded" };

/* Incidents by rank, and each finding before those that follow from it. */
static struct rdt_findings in_reading_order(struct rdt_heap *heap, const struct rdt_result *result)
{
	struct rdt_findings findings = { 0 };

	rdt_vec_each(incident, &result->incidents)
		rdt_vec_each(finding, &(*incident)->findings)
			rdt_vec_push(heap, &findings, *finding);
	rdt_vec_each(finding, &result->findings)
		if (!(*finding)->incident)
			rdt_vec_push(heap, &findings, *finding);
	return findings;
}

static bool matters(const struct rdt_policy *policy, const struct rdt_finding *finding)
{
	return finding->severity > RDT_INFO || policy->fail_on == RDT_INFO;
}

static struct rdt_waiver_use use_of(const struct rdt_policy *policy,
                                    const struct rdt_waiver *waiver,
                                    const struct rdt_findings *findings,
                                    const struct rdt_tests *tests)
{
	struct rdt_waiver_use use = { waiver, RDT_WAIVER_UNUSED, 0 };

	rdt_vec_each(finding, findings)
		if (matters(policy, *finding) &&
		    rdt_waiver_matches(waiver, policy->rules, *finding))
			use.count += (*finding)->count;
	if (!use.count)
		rdt_vec_each(test, tests)
			use.count += rdt_waiver_covers_test(waiver, *test);
	if (waiver->until && strcmp(waiver->until, policy->today) < 0)
		use.state = RDT_WAIVER_EXPIRED;
	else if (waiver->max != RDT_UNKNOWN && use.count > (uint64_t)waiver->max)
		use.state = RDT_WAIVER_EXCEEDED;
	else if (use.count)
		use.state = RDT_WAIVER_USED;
	return use;
}

static bool is_kernel_bug(const struct rdt_policy *policy, const struct rdt_finding *finding)
{
	if (rdt_same_text(finding->points_to, "kernel"))
		return true;
	/* A panic has no `points_to`, as a hang can cause one. If its cause is only inferred, it
	 * counts as a bug. */
	const struct rdt_rule_info *rule = policy->rules && finding->inferred
	                                           ? rdt_ruleset_find(policy->rules, finding->rule)
	                                           : NULL;

	return rule && rule->bug;
}

/*
 * The cause whose waiver may cover the finding, or NULL. A crash after a waived fault is a second
 * fault, and just what a fault-injection test looks for. Nor does a cause excuse repeats that
 * differ or that outlast it, since only the first of them was linked to it.
 */
static const struct rdt_finding *excusing_cause(const struct rdt_policy *policy,
                                                const struct rdt_finding *finding)
{
	const struct rdt_finding *cause = finding->follows;

	if (!cause || finding->mixed || finding->outlives_cause)
		return NULL;
	return !is_kernel_bug(policy, finding) || is_kernel_bug(policy, cause) ? cause : NULL;
}

static uint64_t *count_in_test(struct rdt_map *counts, const struct rdt_finding *finding)
{
	return rdt_count_in_test(counts, finding->fingerprint, finding->at.test,
	                         finding->scope ? finding->scope->host : NULL);
}

static struct rdt_ruling against_baseline(const struct rdt_baseline *baseline,
                                          struct rdt_map *counts, const struct rdt_finding *finding,
                                          const struct rdt_known *known)
{
	struct rdt_ruling ruling = { RDT_STANDING_FAILS,
		                     .before = rdt_baseline_in_test(baseline, known,
		                                                    finding->at.test),
		                     .count = *count_in_test(counts, finding) };

	if (!ruling.before && finding->unredacted)
		ruling.before = rdt_baseline_in_test(baseline, known, finding->unredacted->at.test);
	if (!ruling.before)
		ruling.novelty = RDT_NEW_PLACE;
	/* What was harmless then and is not now, as a port that goes down under load, is new. */
	else if (ruling.before->severity < finding->severity)
		ruling.novelty = RDT_NEW_SEVERITY;
	else if (ruling.count / RDT_NEW_AT_TIMES >= ruling.before->count)
		ruling.novelty = RDT_NEW_COUNT;
	else
		ruling.standing = RDT_STANDING_KNOWN;
	return ruling;
}

/* The worst consequence that its waiver covers. An inferred cause may be below its `if_cause`. */
static enum rdt_severity covers(const struct rdt_policy *policy, const struct rdt_finding *finding)
{
	const struct rdt_rule_info *rule =
		policy->rules ? rdt_ruleset_find(policy->rules, finding->rule) : NULL;
	int as_cause = rule ? rdt_rule_of(rule)->if_cause : -1;

	return as_cause > (int)finding->severity ? (enum rdt_severity)as_cause : finding->severity;
}

static struct rdt_ruling rule_on(const struct rdt_judgement *judgement, struct rdt_map *counts,
                                 const struct rdt_finding *finding)
{
	const struct rdt_policy *policy = judgement->policy;
	const struct rdt_finding *cause = excusing_cause(policy, finding);
	const struct rdt_ruling *above = cause ? &judgement->rulings[cause->id] : NULL;
	const struct rdt_known *known = rdt_baseline_find(&policy->baseline, finding);
	struct rdt_ruling ruling = { .standing = RDT_STANDING_FAILS };

	rdt_vec_each(use, &judgement->waivers)
		if (!ruling.waiver && use->state == RDT_WAIVER_USED && matters(policy, finding) &&
		    rdt_waiver_matches(use->waiver, policy->rules, finding))
			ruling = (struct rdt_ruling){ RDT_STANDING_WAIVED, use->waiver,
				                      .covers = covers(policy, finding) };
	rdt_vec_each(glob, &policy->expected)
		if (rdt_ruleset_names(policy->rules, finding->rule, *glob))
			ruling = (struct rdt_ruling){ RDT_STANDING_EXPECTED, NULL,
				                      .covers = covers(policy, finding) };
	bool inherits = above && finding->severity <= above->covers &&
	                (above->standing == RDT_STANDING_WAIVED ||
	                 above->standing == RDT_STANDING_EXPECTED);

	if (ruling.standing != RDT_STANDING_FAILS) {
		/* Its own waiver must not cover less than the one of its cause does. */
		ruling.covers = inherits ? above->covers : ruling.covers;
		return ruling;
	}
	if (inherits)
		return *above;
	if (finding->severity < policy->fail_on)
		return (struct rdt_ruling){ .standing = RDT_STANDING_BELOW };
	return known ? against_baseline(&policy->baseline, counts, finding, known) : ruling;
}

/* Another fault matters to a search only if it may have ended the run before the sought one. */
static struct rdt_ruling in_search(struct rdt_judgement *judgement, struct rdt_ruling ruling,
                                   const struct rdt_finding *finding)
{
	rdt_vec_each(fingerprint, &judgement->policy->sought)
		if (rdt_finding_answers_to(finding, *fingerprint)) {
			judgement->found = judgement->found ? judgement->found : finding;
			return (struct rdt_ruling){ .standing = RDT_STANDING_FAILS };
		}
	if (ruling.standing == RDT_STANDING_FAILS && finding->severity < RDT_CRITICAL)
		ruling.standing = RDT_STANDING_BELOW;
	return ruling;
}

static void find_gone(struct rdt_heap *heap, struct rdt_judgement *judgement,
                      const struct rdt_findings *findings)
{
	const struct rdt_baseline *baseline = &judgement->policy->baseline;
	bool *seen = rdt_alloc(heap, baseline->count);

	rdt_vec_each(finding, findings) {
		const struct rdt_known *known = rdt_baseline_find(baseline, *finding);

		if (known && (*finding)->severity > RDT_INFO)
			seen[known->index] = true;
	}
	rdt_vec_each(known, baseline)
		if (!seen[(*known)->index] && (*known)->severity > RDT_INFO)
			rdt_vec_push(heap, &judgement->gone, *known);
}

static void choose_to_waive(struct rdt_heap *heap, struct rdt_judgement *judgement,
                            const struct rdt_findings *findings, size_t ids)
{
	/* The finding whose suggested waiver covers it, by its id. */
	const struct rdt_finding **covered =
		(const struct rdt_finding **)rdt_alloc(heap, ids * sizeof(void *));
	struct rdt_map chosen = { .heap = heap };

	rdt_vec_each(each, findings) {
		struct rdt_finding *finding = *each;
		const struct rdt_finding *cause = excusing_cause(judgement->policy, finding);

		if (cause && covered[cause->id] &&
		    finding->severity <= covers(judgement->policy, covered[cause->id]))
			covered[finding->id] = covered[cause->id];
		if (covered[finding->id] ||
		    rdt_standing_of(judgement, finding) != RDT_STANDING_FAILS)
			continue;
		struct rdt_str key =
			rdt_str_of(rdt_format(heap, RDT_FINGERPRINT "%s", finding->fingerprint,
		                              finding->at.test ? finding->at.test : ""));

		covered[finding->id] = finding;
		if (!rdt_map_get(&chosen, key))
			rdt_vec_push(heap, &judgement->to_waive, finding);
		rdt_map_put(&chosen, key, finding);
	}
}

const struct rdt_judgement *rdt_judge(struct rdt_heap *heap, const struct rdt_result *result,
                                      const struct rdt_policy *policy)
{
	static const struct rdt_policy usual = { .fail_on = RDT_ERROR };
	struct rdt_judgement *judgement = RDT_NEW(heap, struct rdt_judgement);
	struct rdt_findings findings = in_reading_order(heap, result);
	size_t count = result->findings.count;
	size_t ids = count ? (size_t)result->findings.at[count - 1]->id + 1 : 0;
	struct rdt_map counts = { .heap = heap };

	judgement->policy = policy = policy ? policy : &usual;
	judgement->rulings = rdt_alloc(heap, ids * sizeof(*judgement->rulings));
	rdt_vec_each(waiver, &policy->waivers)
		rdt_vec_push(heap, &judgement->waivers,
		             use_of(policy, waiver, &findings, result->tests));
	rdt_vec_each(finding, &findings)
		if (policy->baseline.count)
			*count_in_test(&counts, *finding) += (*finding)->count;
	rdt_vec_each(finding, &findings) {
		struct rdt_ruling ruling = rule_on(judgement, &counts, *finding);

		if (policy->sought.count)
			ruling = in_search(judgement, ruling, *finding);
		judgement->rulings[(*finding)->id] = ruling;
		judgement->counts[ruling.standing] += matters(policy, *finding);
	}
	find_gone(heap, judgement, &findings);
	if (!judgement->found)
		choose_to_waive(heap, judgement, &findings, ids);
	rdt_judge_cases(heap, result, &findings, judgement);
	return judgement;
}

static uint64_t waivers_of(const void *self, const struct rdt_finding *finding)
{
	const struct rdt_policy *policy = self;
	uint64_t hash = 0;

	for (size_t i = 0; i < policy->waivers.count; i++)
		if (rdt_waiver_matches(&policy->waivers.at[i], policy->rules, finding))
			hash = rdt_quick_hash(hash, RDT_BYTES(i));
	return hash;
}

struct rdt_fold_judge rdt_policy_fold_judge(const struct rdt_policy *policy)
{
	return (struct rdt_fold_judge){ policy, waivers_of };
}
