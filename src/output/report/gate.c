#include "output/report/gate.h"

#include "output/report/phrases.h"
#include "output/report/sites.h"
#include "rules/load/emit.h"
#include "util/ci_commands.h"
#include "util/text.h"

#define MAX_REASON_COLUMNS 84

static const char *outcome_of(struct rdt_heap *heap, const struct rdt_test_outcome *outcome)
{
	struct rdt_buf text = { .heap = heap };

	rdt_buf_printf(&text, "%s: %s", rdt_str_of(outcome->harness).ptr,
	               rdt_test_status_names[outcome->status]);
	if (outcome->reason)
		rdt_buf_printf(&text, " (%s)", outcome->reason);
	if (outcome->file)
		rdt_buf_printf(&text, ", see %s", outcome->file);
	return rdt_buf_cstr(&text);
}

const char *rdt_phrase_outcome(struct rdt_heap *heap, const struct rdt_case *item)
{
	if (!item->test || !item->test->outcome.status)
		return NULL;
	const char *text = outcome_of(heap, &item->test->outcome);

	return rdt_is_excused(item->standing)
	               ? rdt_format(heap, "%s, %s", text, rdt_standing_names[item->standing])
	               : text;
}

const char *rdt_phrase_why(struct rdt_heap *heap, const struct rdt_case *item)
{
	const char *problem = rdt_phrase_problem(heap, &item->problem);
	const char *outcome = item->problem.test ? NULL : rdt_phrase_outcome(heap, item);

	if (problem && outcome)
		return rdt_format(heap, "%s; %s", problem, outcome);
	return problem ? problem : outcome;
}

bool rdt_case_is_skipped(const struct rdt_case *item)
{
	return item->test && item->test->outcome.status == RDT_TEST_NOT_RUN && !item->problem.kind;
}

const char *rdt_phrase_problem(struct rdt_heap *heap, const struct rdt_problem *problem)
{
	const char *name = problem->name, *detail = problem->detail;
	const char *lines = rdt_plural(heap, problem->lines, "line");

	switch (problem->kind) {
	case RDT_PROBLEM_NONE:
		break;
	case RDT_PROBLEM_FINDING:
		return detail ? rdt_format(heap, "%s (it began in the earlier test %s)", name,
		                           detail)
		              : name;
	case RDT_PROBLEM_NOT_FIRED:
		return rdt_format(heap, "%s was expected and did not fire", name);
	case RDT_PROBLEM_COMMAND:
		return rdt_format(heap, "%s %s", name, detail);
	case RDT_PROBLEM_HARNESS:
		return rdt_format(heap, "%s%s", outcome_of(heap, &problem->test->outcome),
		                  problem->test->outcome.by_log ? ", and no rule explains that"
		                                                : "");
	case RDT_PROBLEM_UNFINISHED:
		return rdt_format(heap, "%s began it and recorded no result",
		                  rdt_str_of(problem->test->outcome.harness).ptr);
	case RDT_PROBLEM_NONE_RUN:
		return "the harness ran none of its tests";
	case RDT_PROBLEM_DAMAGE:
		return detail;
	case RDT_PROBLEM_UNREAD:
		return rdt_format(heap, "could not read all of %s (%s)", name, detail);
	case RDT_PROBLEM_ABSENT_HOSTS:
		return rdt_format(heap, "no log from %s", rdt_fleet_ranges(heap, &problem->hosts));
	case RDT_PROBLEM_EMPTY:
		return "the log is empty; --min-lines 0 allows that";
	case RDT_PROBLEM_NOT_UNDERSTOOD:
		return rdt_format(heap, "nothing was understood in %s", lines);
	case RDT_PROBLEM_TOO_FEW_LINES:
		return rdt_format(heap, "the log has %s, fewer than the %" PRIu64 " required",
		                  lines, problem->required);
	case RDT_PROBLEM_LOST_LINES:
		return rdt_format(heap, "%s lost from %s", lines, name);
	case RDT_PROBLEM_CUT_LINES:
		return rdt_format(heap, "%s not read whole in %s", lines, name);
	}
	return NULL;
}

/* A results folder keeps few logs or none, so its tests say more than its lines. */
static const char *extent_of(struct rdt_heap *heap, const struct rdt_judgement *judgement)
{
	const char *lines = rdt_plural(heap, judgement->lines, "line");
	size_t tests = 0;

	rdt_vec_each(each, &judgement->cases)
		tests += each->test && each->test->outcome.status && !rdt_case_is_skipped(each);
	if (!tests)
		return lines;
	return judgement->lines
	               ? rdt_format(heap, "%s and %s", rdt_plural(heap, tests, "test"), lines)
	               : rdt_plural(heap, tests, "test");
}

static void add_tests_with(struct rdt_buf *reason, const struct rdt_judgement *judgement,
                           enum rdt_problem_kind kind, const char *words)
{
	const char *first = NULL;
	size_t count = 0;

	rdt_vec_each(each, &judgement->cases)
		if (each->problem.kind == kind && !count++)
			first = each->name;
	if (count)
		rdt_add_part(reason, "; ", "%s %s%s: %s", rdt_plural(reason->heap, count, "test"),
		             words, count > 1 ? ", first" : "", first);
}

static void explain_pass(struct rdt_buf *reason, const struct rdt_judgement *judgement,
                         const char *threshold)
{
	struct rdt_heap *heap = reason->heap;

	for (enum rdt_standing each = RDT_STANDING_WAIVED; each < RDT_STANDING_COUNT; each++)
		if (judgement->counts[each])
			rdt_buf_printf(reason, "%s %s, ",
			               rdt_plural(heap, judgement->counts[each], "finding"),
			               rdt_standing_names[each]);
	size_t excused = 0;

	rdt_vec_each(each, &judgement->cases)
		excused += rdt_is_excused(each->standing);
	if (excused)
		rdt_buf_printf(reason, "%s let through, ",
		               rdt_plural(heap, excused, "failed test"));
	rdt_buf_printf(reason, "%s at %s in %s", reason->len ? "and nothing else" : "nothing",
	               threshold, extent_of(heap, judgement));
	if (judgement->absent.count)
		rdt_buf_printf(reason, ", but no log from %s",
		               rdt_fleet_ranges(heap, &judgement->absent));
}

static void explain_failure(struct rdt_buf *reason, const struct rdt_judgement *judgement,
                            const char *threshold)
{
	size_t failing = judgement->counts[RDT_STANDING_FAILS];
	const char *noun =
		judgement->policy->baseline.by_fingerprint.heap ? "new finding" : "finding";

	for (enum rdt_gate verdict = RDT_GATE_UNJUDGED; verdict > RDT_GATE_PASS; verdict--)
		rdt_vec_each(each, &judgement->cases)
			if (each->verdict == verdict && rdt_is_failed_check(each))
				rdt_add_part(reason, "; ", "%s",
				             rdt_phrase_problem(reason->heap, &each->problem));
	add_tests_with(reason, judgement, RDT_PROBLEM_UNFINISHED, "did not finish");
	if (judgement->to_waive.at)
		rdt_add_part(reason, "; ", "%s at %s%s: %s",
		             rdt_plural(reason->heap, failing, noun), threshold,
		             failing > 1 ? ", first" : "", judgement->to_waive.at[0]->title);
	add_tests_with(reason, judgement, RDT_PROBLEM_HARNESS, "failed by the harness");
}

static void explain_search(struct rdt_buf *reason, const struct rdt_judgement *judgement)
{
	struct rdt_buf doubt = { .heap = reason->heap };

	if (judgement->found) {
		rdt_buf_printf(reason, RDT_FINGERPRINT " came: %s", judgement->found->fingerprint,
		               judgement->found->title);
		return;
	}
	rdt_vec_each(fingerprint, &judgement->policy->sought)
		rdt_add_part(reason, " and ", RDT_FINGERPRINT, *fingerprint);
	explain_failure(&doubt, judgement, rdt_severity_names[RDT_CRITICAL]);
	if (doubt.len)
		rdt_buf_printf(reason, " did not come, but %s", rdt_buf_cstr(&doubt));
	else
		rdt_buf_printf(reason, " did not come in %s", extent_of(reason->heap, judgement));
}

const char *rdt_phrase_reason(struct rdt_heap *heap, const struct rdt_judgement *judgement)
{
	enum rdt_severity fail_on = judgement->policy->fail_on;
	const char *threshold = rdt_format(heap, "%s%s", rdt_severity_names[fail_on],
	                                   fail_on == RDT_CRITICAL ? "" : " or worse");
	struct rdt_buf reason = { .heap = heap };

	if (judgement->policy->sought.count)
		explain_search(&reason, judgement);
	else if (judgement->verdict == RDT_GATE_PASS)
		explain_pass(&reason, judgement, threshold);
	else
		explain_failure(&reason, judgement, threshold);
	return rdt_buf_cstr(&reason);
}

const char *rdt_phrase_excuse(struct rdt_heap *heap, const struct rdt_judgement *judgement,
                              const struct rdt_finding *finding)
{
	const struct rdt_ruling *ruling = &judgement->rulings[finding->id];

	if (ruling->standing == RDT_STANDING_WAIVED)
		return rdt_format(heap, "waived: %s",
		                  rdt_phrase_prose(heap, ruling->waiver->reason));
	if (ruling->standing == RDT_STANDING_KNOWN)
		return "known from the baseline";
	return ruling->standing == RDT_STANDING_EXPECTED ? "expected" : NULL;
}

const char *rdt_phrase_verdict(struct rdt_heap *heap, const struct rdt_judgement *judgement)
{
	static const char *const words[] = { "PASS", "FAIL", "INCOMPLETE" };

	return rdt_format(heap, "%s: %s", words[judgement->verdict],
	                  rdt_phrase_reason(heap, judgement));
}

const char *rdt_phrase_case(const struct rdt_report *report, const struct rdt_case *item)
{
	rdt_vec_each(scope, report->result->scopes)
		if (item->host && !rdt_same_text(item->host, (*scope)->host))
			return rdt_format(report->heap, "%s on %s", item->name, item->host);
	return item->name;
}

static const char *trouble_with(struct rdt_heap *heap, const struct rdt_waiver_use *use)
{
	if (use->state == RDT_WAIVER_EXPIRED)
		return rdt_format(heap, "expired after %s", use->waiver->until);
	if (use->state == RDT_WAIVER_UNUSED)
		return "is unused";
	return rdt_format(heap, "allows %" PRId64 ", and the log has %" PRIu64, use->waiver->max,
	                  use->count);
}

static const char *why_new(struct rdt_heap *heap, const struct rdt_ruling *ruling, bool in_test)
{
	if (ruling->novelty == RDT_NEW_PLACE)
		return in_test ? "the baseline does not have it in this test"
		               : "the baseline has it only inside tests";
	if (ruling->novelty == RDT_NEW_SEVERITY)
		return rdt_format(heap, "in the baseline it is only %s",
		                  rdt_severity_names[ruling->before->severity]);
	return rdt_format(heap, "it came %" PRIu64 " times, and the baseline has %" PRIu64,
	                  ruling->count, ruling->before->count);
}

struct rdt_names rdt_phrase_remarks(struct rdt_heap *heap, const struct rdt_judgement *judgement)
{
	struct rdt_names remarks = { 0 };

	rdt_vec_each(use, &judgement->waivers)
		if (use->state != RDT_WAIVER_USED)
			rdt_names_printf(heap, &remarks, "The waiver at %s %s: %s",
			                 use->waiver->place, trouble_with(heap, use),
			                 rdt_phrase_prose(heap, use->waiver->reason));
	rdt_vec_each(finding, &judgement->to_waive) {
		const struct rdt_ruling *ruling = &judgement->rulings[(*finding)->id];

		if (ruling->novelty != RDT_NOT_NEW)
			rdt_names_printf(heap, &remarks, "New, as %s: %s",
			                 why_new(heap, ruling, (*finding)->at.test),
			                 (*finding)->title);
	}
	rdt_vec_each(known, &judgement->gone)
		rdt_names_printf(heap, &remarks,
		                 "Gone since the baseline: %s [%s " RDT_FINGERPRINT "]",
		                 (*known)->title, (*known)->rule, (*known)->fingerprint);
	return remarks;
}

struct rdt_names rdt_phrase_notes_and_remarks(const struct rdt_report *report)
{
	struct rdt_names all = rdt_shown_notes(report);
	struct rdt_names remarks = rdt_phrase_remarks(report->heap, report->judgement);

	rdt_vec_each(remark, &remarks)
		rdt_vec_push(report->heap, &all, *remark);
	return all;
}

static void add_line(struct rdt_heap *heap, struct rdt_names *lines, const char *label,
                     const char *text)
{
	if (text)
		rdt_names_printf(heap, lines, "  %s%s", label, rdt_phrase_prose(heap, text));
}

struct rdt_names rdt_phrase_finding(const struct rdt_report *report,
                                    const struct rdt_finding *finding)
{
	struct rdt_heap *heap = report->heap;
	const char *file = rdt_result_path(report->result, finding->at.source);
	struct rdt_names lines = { 0 };

	rdt_names_printf(heap, &lines, "%s: %s%s [%s]", rdt_severity_names[finding->severity],
	                 finding->title, rdt_phrase_count(heap, finding->count), finding->rule);
	add_line(heap, &lines, "", rdt_phrase_excuse(heap, report->judgement, finding));
	add_line(heap, &lines, "", rdt_phrase_began(heap, finding));
	if (finding->follows)
		add_line(heap, &lines, finding->inferred ? "likely follows: " : "follows: ",
		         finding->follows->title);
	if (finding->subject && !strstr(finding->title, finding->subject))
		add_line(heap, &lines, "subject: ", finding->subject);
	add_line(heap, &lines, "at: ", rdt_phrase_place(heap, file, finding->at.line));
	if (finding->evidence.count)
		add_line(heap, &lines, "log: ", rdt_strdup(heap, finding->evidence.at[0]->text));
	for (size_t i = 0; i < rdt_fixes_to_show(&finding->fixes, false); i++)
		add_line(heap, &lines, "fix: ",
		         rdt_format(heap, "%s. %s", rdt_phrase_fix(heap, &finding->fixes.at[i]),
		                    rdt_phrase_fix_status(heap, &finding->fixes.at[i])));
	if (finding->follows)
		return lines;
	add_line(heap, &lines, "why: ", finding->explanation);
	rdt_vec_each(step, &finding->next)
		add_line(heap, &lines, "next: ", *step);
	return lines;
}

/* A glob for this text in printable ASCII, which survives any terminal, editor and CI runner. */
static const char *glob_for(struct rdt_heap *heap, const char *text)
{
	char *glob = rdt_strdup(heap, rdt_str_of(text));

	for (char *at = glob; *at; at++)
		if (*at < ' ' || *at > '~' || *at == '*' ||
		    rdt_ci_is_inline_command(rdt_str_of(at)))
			*at = '?';
	return glob;
}

static void add_pair(struct rdt_buf *yaml, struct rdt_heap *heap, const char *key, const char *text,
                     bool quoted)
{
	const char *value =
		rdt_node_yaml(heap, &(struct rdt_node){ .text = text, .quoted = quoted });

	rdt_buf_printf(yaml, "%s: %.*s\n", key, (int)strcspn(value, "\n"), value);
}

void rdt_waiver_suggest(struct rdt_buf *yaml, const struct rdt_finding *finding)
{
	struct rdt_heap *heap = rdt_heap_child(yaml->heap);
	struct rdt_str title = rdt_str_of(rdt_text_safe(heap, finding->title));

	add_pair(yaml, heap, "  - reason",
	         rdt_strdup(heap, rdt_text_wrap(&title, MAX_REASON_COLUMNS)), true);
	add_pair(yaml, heap, "    rule", rdt_text_safe(heap, finding->rule), false);
	add_pair(yaml, heap, "    fingerprint",
	         rdt_format(heap, RDT_FINGERPRINT, finding->fingerprint), true);
	if (finding->at.test)
		add_pair(yaml, heap, "    test", glob_for(heap, finding->at.test), true);
	rdt_heap_free(heap);
}
