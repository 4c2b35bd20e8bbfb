/* Gives each test, and the gate as a whole, a verdict and a reason. */
#include "triage/gate/judge.h"

#include "triage/fleet/fleet.h"

#include <inttypes.h>

static const char *counted(struct rdt_heap *heap, uint64_t count, const char *noun)
{
	return rdt_format(heap, "%" PRIu64 " %s%s", count, noun, count == 1 ? "" : "s");
}

static void add_finding(struct rdt_heap *heap, const struct rdt_judgement *judgement,
                        struct rdt_case *into, struct rdt_finding *finding)
{
	rdt_vec_push(heap, &into->findings, finding);
	if (into->problem || rdt_standing_of(judgement, finding) != RDT_STANDING_FAILS)
		return;
	into->verdict = RDT_GATE_FAIL;
	into->problem = finding->began_in_test
	                        ? rdt_format(heap, "%s (it began in the earlier test %s)",
	                                     finding->title, finding->began_in_test)
	                        : finding->title;
}

/* What is logged outside the tests has a case too, so that nothing fails unseen. */
static void add_log_cases(struct rdt_heap *heap, const struct rdt_result *result,
                          const struct rdt_findings *findings, struct rdt_judgement *judgement)
{
	const struct rdt_tests *tests = result->tests;
	struct rdt_case rest = { .name = tests->count ? "(outside any test)" : "log" };
	struct rdt_buf key = { .heap = heap };

	rdt_vec_each(test, tests)
		rdt_vec_push(heap, &judgement->cases,
		             (struct rdt_case){
				     .name = (*test)->name, .host = (*test)->host, .test = *test });
	rdt_vec_each(each, findings) {
		struct rdt_finding *finding = *each;
		const struct rdt_test *test =
			rdt_tests_find(tests, &key, finding->scope->host, finding->at.test);

		if (finding->severity > RDT_INFO || judgement->policy->fail_on == RDT_INFO)
			add_finding(heap, judgement,
			            test && judgement->cases.at ? &judgement->cases.at[test->index]
			                                        : &rest,
			            finding);
	}
	if (!tests->count || rest.findings.count)
		rdt_vec_push(heap, &judgement->cases, rest);
}

static uint64_t lines_in(const struct rdt_result *result, const struct rdt_policy *policy)
{
	uint64_t lines = 0, selected = 0;

	rdt_vec_each(source, result->sources)
		lines += (*source)->lines;
	/* A talkative command must not hide an empty log. Its output is the last source. */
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

/* Names the hosts that gave no log, or only those that are needed. NULL if there are none. */
static const char *absentees(struct rdt_heap *heap, const struct rdt_result *result, bool all)
{
	struct rdt_fleet_hosts hosts = { 0 };

	if (!result->fleet)
		return NULL;
	rdt_vec_each(host, &result->fleet->missing)
		if (all || is_needed(result->fleet, *host))
			rdt_vec_push(heap, &hosts, *host);
	return hosts.count ? rdt_format(heap, "no log from %s", rdt_fleet_ranges(heap, &hosts))
	                   : NULL;
}

/* Why the input is not enough to judge by, or NULL. */
static const char *shortfall(struct rdt_heap *heap, const struct rdt_result *result,
                             const struct rdt_policy *policy)
{
	uint64_t lines = lines_in(result, policy);
	const char *absent = absentees(heap, result, policy->strict);

	if (policy->damage)
		return policy->damage;
	if (result->notes->unread.at)
		return rdt_format(heap, "could not read all of %s (%s)",
		                  result->notes->unread.at->path, result->notes->unread.at->why);
	if (absent)
		return absent;
	if (!policy->any_input && !rdt_result_is_understood(result))
		return lines ? rdt_format(heap, "nothing was understood in %s",
		                          counted(heap, lines, "line"))
		             : "the log is empty; --min-lines 0 allows that";
	if (lines < policy->min_lines)
		return rdt_format(heap, "the log has %s, fewer than the %" PRIu64 " required",
		                  counted(heap, lines, "line"), policy->min_lines);
	rdt_vec_each(each, result->sources) {
		const struct rdt_source *source = *each;
		uint64_t unread = source->cut_lines + source->unread_lines;

		if (policy->strict && source->lost_lines)
			return rdt_format(heap, "%s lost from %s",
			                  counted(heap, source->lost_lines, "line"), source->path);
		if (policy->strict && unread)
			return rdt_format(heap, "%s not read whole in %s",
			                  counted(heap, unread, "line"), source->path);
	}
	return NULL;
}

static void add_check(struct rdt_heap *heap, struct rdt_judgement *judgement, const char *name,
                      enum rdt_gate verdict, const char *problem)
{
	rdt_vec_push(heap, &judgement->cases,
	             (struct rdt_case){ .name = name,
	                                .verdict = problem ? verdict : RDT_GATE_PASS,
	                                .problem = problem });
}

static void add_checks(struct rdt_heap *heap, const struct rdt_result *result,
                       struct rdt_judgement *judgement)
{
	const struct rdt_policy *policy = judgement->policy;
	const struct rdt_command_result *command = policy->command;
	const char *incomplete = shortfall(heap, result, policy);

	rdt_vec_each(glob, &policy->expected) {
		bool missing = false;

		rdt_vec_each(each, &judgement->missing)
			missing |= *each == *glob;
		add_check(heap, judgement, rdt_format(heap, "expect %s", *glob), RDT_GATE_FAIL,
		          missing ? rdt_format(heap, "%s was expected and did not fire", *glob)
		                  : NULL);
	}
	if (command)
		add_check(heap, judgement, "command", RDT_GATE_FAIL,
		          command->failure
		                  ? rdt_format(heap, "%s %s", command->name, command->failure)
		                  : NULL);
	if (incomplete)
		add_check(heap, judgement, "complete log", RDT_GATE_UNJUDGED, incomplete);
}

static void add_part(struct rdt_buf *reason, const char *part)
{
	rdt_buf_printf(reason, "%s%s", reason->len ? "; " : "", part);
}

static void add_threshold(struct rdt_buf *reason, const struct rdt_policy *policy)
{
	rdt_buf_printf(reason, " at %s%s", rdt_severity_names[policy->fail_on],
	               policy->fail_on == RDT_CRITICAL ? "" : " or worse");
}

static void explain_pass(struct rdt_buf *reason, const struct rdt_result *result,
                         const struct rdt_judgement *judgement)
{
	for (enum rdt_standing each = RDT_STANDING_WAIVED; each < RDT_STANDING_COUNT; each++)
		if (judgement->counts[each])
			rdt_buf_printf(reason, "%s %s, ",
			               counted(reason->heap, judgement->counts[each], "finding"),
			               rdt_standing_names[each]);
	rdt_buf_puts(reason, reason->len ? "and nothing else" : "nothing");
	add_threshold(reason, judgement->policy);
	rdt_buf_printf(reason, " in %s",
	               counted(reason->heap, lines_in(result, judgement->policy), "line"));
	const char *absent = absentees(reason->heap, result, true);

	if (absent)
		rdt_buf_printf(reason, ", but %s", absent);
}

static void explain_failure(struct rdt_buf *reason, const struct rdt_judgement *judgement)
{
	size_t failing = judgement->counts[RDT_STANDING_FAILS];

	for (enum rdt_gate verdict = RDT_GATE_UNJUDGED; verdict > RDT_GATE_PASS; verdict--)
		rdt_vec_each(each, &judgement->cases)
			if (each->verdict == verdict && !each->findings.count)
				add_part(reason, each->problem);
	if (!judgement->to_waive.at)
		return;
	add_part(reason, counted(reason->heap, failing,
	                         judgement->policy->baseline.by_fingerprint.heap ? "new finding"
	                                                                         : "finding"));
	add_threshold(reason, judgement->policy);
	rdt_buf_printf(reason, "%s: %s", failing > 1 ? ", first" : "",
	               judgement->to_waive.at[0]->title);
}

void rdt_judge_cases(struct rdt_heap *heap, const struct rdt_result *result,
                     const struct rdt_findings *in_order, struct rdt_judgement *judgement)
{
	struct rdt_buf reason = { .heap = heap };

	add_log_cases(heap, result, in_order, judgement);
	add_checks(heap, result, judgement);
	rdt_vec_each(each, &judgement->cases)
		if (each->verdict > judgement->verdict)
			judgement->verdict = each->verdict;
	if (judgement->verdict == RDT_GATE_PASS)
		explain_pass(&reason, result, judgement);
	else
		explain_failure(&reason, judgement);
	judgement->reason = rdt_buf_cstr(&reason);
}
