/* Gives each test, and the gate as a whole, a verdict. */
#include "triage/gate/judge.h"

static void add_finding(struct rdt_heap *heap, const struct rdt_judgement *judgement,
                        struct rdt_case *into, struct rdt_finding *finding)
{
	rdt_vec_push(heap, &into->findings, finding);
	if (into->problem.kind || rdt_standing_of(judgement, finding) != RDT_STANDING_FAILS)
		return;
	into->verdict = RDT_GATE_FAIL;
	into->problem = (struct rdt_problem){ RDT_PROBLEM_FINDING, .name = finding->title,
		                              .detail = finding->began_in_test };
}

/* Whether a finding accounts for what a harness found in the test's log. */
static bool is_accounted_for(const struct rdt_judgement *judgement, const struct rdt_case *item)
{
	rdt_vec_each(finding, &item->findings)
		if ((*finding)->severity >= RDT_ERROR ||
		    rdt_is_excused(rdt_standing_of(judgement, *finding)))
			return true;
	return false;
}

/* Its harness may have seen what no log shows, such as wrong output. */
static void judge_outcome(const struct rdt_judgement *judgement, struct rdt_case *item)
{
	const struct rdt_policy *policy = judgement->policy;
	const struct rdt_test_outcome *outcome = &item->test->outcome;
	bool failed = outcome->status == RDT_TEST_FAILED;

	if (item->problem.kind || (!failed && outcome->status != RDT_TEST_UNFINISHED) ||
	    (failed && policy->sought.count) ||
	    (outcome->by_log && is_accounted_for(judgement, item)))
		return;
	if (failed && rdt_map_get(&policy->baseline.failed_tests, rdt_str_of(item->name)))
		item->standing = RDT_STANDING_KNOWN;
	rdt_vec_each(use, &judgement->waivers)
		if (use->state == RDT_WAIVER_USED &&
		    rdt_waiver_covers_test(use->waiver, item->test))
			item->standing = RDT_STANDING_WAIVED;
	if (rdt_is_excused(item->standing))
		return;
	item->verdict = failed ? RDT_GATE_FAIL : RDT_GATE_UNJUDGED;
	item->problem = (struct rdt_problem){ failed ? RDT_PROBLEM_HARNESS : RDT_PROBLEM_UNFINISHED,
		                              .test = item->test };
}

static bool none_was_run(const struct rdt_tests *tests)
{
	rdt_vec_each(test, tests)
		if ((*test)->outcome.status != RDT_TEST_NOT_RUN)
			return false;
	return tests->count;
}

/* What is logged outside the tests has a case too, so that nothing fails unseen. */
static void add_log_cases(struct rdt_heap *heap, const struct rdt_result *result,
                          const struct rdt_findings *findings, struct rdt_judgement *judgement)
{
	const struct rdt_tests *tests = result->tests;
	struct rdt_buf key = { .heap = heap };

	rdt_vec_each(test, tests)
		rdt_vec_push(heap, &judgement->cases,
		             (struct rdt_case){
				     .name = (*test)->name, .host = (*test)->host, .test = *test });
	rdt_vec_push(heap, &judgement->cases,
	             (struct rdt_case){ .name = tests->count ? "(outside any test)" : "log" });
	rdt_vec_each(each, findings) {
		struct rdt_finding *finding = *each;
		const struct rdt_test *test =
			rdt_tests_find(tests, &key, finding->scope->host, finding->at.test);

		if (finding->severity > RDT_INFO || judgement->policy->fail_on == RDT_INFO ||
		    rdt_standing_of(judgement, finding) == RDT_STANDING_FAILS)
			add_finding(heap, judgement,
			            &judgement->cases.at[test ? test->index : tests->count],
			            finding);
	}
	for (size_t i = 0; i < tests->count; i++)
		judge_outcome(judgement, &judgement->cases.at[i]);
	if (tests->count && !judgement->cases.at[tests->count].findings.count)
		judgement->cases.count--;
}

static uint64_t lines_in(const struct rdt_result *result, const struct rdt_policy *policy)
{
	uint64_t lines = 0, selected = 0;

	rdt_vec_each(source, result->sources)
		lines += (*source)->lines;
	/* A command's output must not hide an empty log. It is the last source. */
	if (policy->command && result->sources->at)
		lines -= result->sources->at[result->sources->count - 1]->lines;
	rdt_vec_each(scope, result->scopes)
		selected += (*scope)->lines;
	return policy->selecting && selected < lines ? selected : lines;
}

/* An empty log may be a quiet one, and a list of expected hosts says which ones count. */
static bool is_needed(const struct rdt_fleet *fleet, const struct rdt_fleet_host *host)
{
	return fleet->has_expected ? host->expected : host->absence != RDT_ABSENT_EMPTY_LOG;
}

/* Why the input is not enough to judge by, if it is not. */
static struct rdt_problem shortfall(struct rdt_heap *heap, const struct rdt_result *result,
                                    const struct rdt_judgement *judgement)
{
	const struct rdt_policy *policy = judgement->policy;
	const struct rdt_unread *file = result->notes->unread.at;
	struct rdt_problem problem = { .lines = judgement->lines, .required = policy->min_lines };

	rdt_vec_each(host, &judgement->absent)
		if (policy->strict || (result->fleet && is_needed(result->fleet, *host)))
			rdt_vec_push(heap, &problem.hosts, *host);
	if (policy->damage)
		return (struct rdt_problem){ RDT_PROBLEM_DAMAGE, .detail = policy->damage };
	if (file)
		return (struct rdt_problem){ RDT_PROBLEM_UNREAD, .name = file->path,
			                     .detail = file->why };
	if (problem.hosts.count)
		problem.kind = RDT_PROBLEM_ABSENT_HOSTS;
	else if (!policy->any_input && !rdt_result_is_understood(result))
		problem.kind = problem.lines ? RDT_PROBLEM_NOT_UNDERSTOOD : RDT_PROBLEM_EMPTY;
	else if (!policy->any_input && none_was_run(result->tests))
		problem.kind = RDT_PROBLEM_NONE_RUN;
	else if (problem.lines < problem.required)
		problem.kind = RDT_PROBLEM_TOO_FEW_LINES;
	if (problem.kind || !policy->strict)
		return problem;
	rdt_vec_each(each, result->sources) {
		const struct rdt_source *source = *each;
		uint64_t lost = source->lost_lines, cut = source->cut_lines + source->unread_lines;

		if (lost || cut)
			return (struct rdt_problem){ lost ? RDT_PROBLEM_LOST_LINES
				                          : RDT_PROBLEM_CUT_LINES,
				                     source->path, .lines = lost ? lost : cut };
	}
	return problem;
}

static void add_check(struct rdt_heap *heap, struct rdt_judgement *judgement, const char *name,
                      enum rdt_gate verdict, struct rdt_problem problem)
{
	problem.kind = verdict == RDT_GATE_PASS ? RDT_PROBLEM_NONE : problem.kind;
	rdt_vec_push(heap, &judgement->cases,
	             (struct rdt_case){ name, .verdict = verdict, .problem = problem });
}

static void check_expected(struct rdt_heap *heap, const struct rdt_findings *findings,
                           struct rdt_judgement *judgement, const char *glob)
{
	bool fired = false;

	rdt_vec_each(finding, findings)
		fired = fired ||
		        rdt_ruleset_names(judgement->policy->rules, (*finding)->rule, glob);
	if (!fired)
		rdt_vec_push(heap, &judgement->missing, glob);
	add_check(heap, judgement, rdt_format(heap, "expect %s", glob),
	          fired ? RDT_GATE_PASS : RDT_GATE_FAIL,
	          (struct rdt_problem){ RDT_PROBLEM_NOT_FIRED, .name = glob });
}

void rdt_judge_cases(struct rdt_heap *heap, const struct rdt_result *result,
                     const struct rdt_findings *in_order, struct rdt_judgement *judgement)
{
	const struct rdt_command_result *command = judgement->policy->command;

	judgement->lines = lines_in(result, judgement->policy);
	if (result->fleet)
		judgement->absent = result->fleet->missing;
	add_log_cases(heap, result, in_order, judgement);
	rdt_vec_each(glob, &judgement->policy->expected)
		check_expected(heap, in_order, judgement, *glob);
	if (command)
		add_check(heap, judgement, "command",
		          command->failure ? RDT_GATE_FAIL : RDT_GATE_PASS,
		          (struct rdt_problem){ RDT_PROBLEM_COMMAND, command->name,
		                                .detail = command->failure });
	struct rdt_problem incomplete = shortfall(heap, result, judgement);

	if (incomplete.kind)
		add_check(heap, judgement, "complete log", RDT_GATE_UNJUDGED, incomplete);
	rdt_vec_each(each, &judgement->cases)
		judgement->verdict = RDT_MAX(judgement->verdict, each->verdict);
	/* A sought fault that came is proof enough. That none came shows only in a whole run. */
	if (judgement->policy->sought.count && judgement->verdict)
		judgement->verdict = judgement->found ? RDT_GATE_FAIL : RDT_GATE_UNJUDGED;
}
