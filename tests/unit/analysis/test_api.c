/* The library as a caller sees it: through rdmatriage.h. */
#include "rdmatriage.h"
#include "support.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#define STALL "acme card0: ring 4 stalled"

static const char acme_rules[] = "format: 1\n"
				 "rules:\n"
				 "  - id: acme.ring-stall\n"
				 "    severity: error\n"
				 "    match: '^acme (?<dev>\\S+): ring (?<queue>\\d+) stalled'\n"
				 "    title: 'ring {queue} of {dev} stalled'\n"
				 "    subject: '{dev}'\n"
				 "    explanation: The ring stopped.\n"
				 "    next: [Reset the card.]\n";
static const char acme_log[] = "[    1.000000] acme card0: probed\n[    2.000000] " STALL;

static void remove_file(void *path)
{
	unlink(path);
}

static const char *temporary_file(const char *content)
{
	const char *folder = getenv("TMPDIR");
	char *path = rdt_format(test_heap, "%s/rdt-api-XXXXXX", folder ? folder : "/tmp");
	int fd = mkstemp(path);

	ck_assert_int_ge(fd, 0);
	rdt_defer(test_heap, remove_file, path);
	ck_assert_int_eq(write(fd, content, strlen(content)), (ssize_t)strlen(content));
	close(fd);
	return path;
}

static void free_rules(void *rules)
{
	rdt_rules_free(rules);
}

static void close_analysis(void *analysis)
{
	rdt_analysis_close(analysis);
}

static struct rdt_rules *rules_with(const char *yaml)
{
	struct rdt_rules *rules = rdt_rules_new();

	rdt_defer(test_heap, free_rules, rules);
	ck_assert_int_eq(rdt_rules_add_path(rules, temporary_file(yaml)), 0);
	return rules;
}

static struct rdt_analysis *open_expecting(const struct rdt_analysis_options *options, int code)
{
	struct rdt_analysis *analysis;

	ck_assert_int_eq(rdt_analysis_open(options, &analysis), code);
	rdt_defer(test_heap, close_analysis, analysis);
	return analysis;
}

static struct rdt_analysis *open_with(struct rdt_rules *rules, int code)
{
	struct rdt_analysis_options options = { .size = sizeof(options), .rules = rules };

	return open_expecting(&options, code);
}

/* The log is the second source, and arrives a byte at a time. */
static struct rdt_analysis *analyse(struct rdt_rules *rules, const char *log)
{
	struct rdt_analysis *analysis = open_with(rules, 0);

	ck_assert_int_eq(rdt_analysis_begin(analysis, "empty.log", "n0"), 0);
	ck_assert_int_eq(rdt_analysis_begin(analysis, "acme.log", "n1"), 0);
	for (const char *at = log; *at; at++)
		ck_assert_int_eq(rdt_analysis_feed(analysis, at, 1), 0);
	ck_assert_int_eq(rdt_analysis_finish(analysis), 0);
	return analysis;
}

static enum rdt_verdict verdict_of(struct rdt_analysis *analysis)
{
	enum rdt_verdict verdict;

	ck_assert_int_eq(rdt_analysis_verdict(analysis, &verdict), 0);
	return verdict;
}

#define assert_holds(text, part)                                                                   \
	ck_assert_msg(strstr((text), (part)), "no '%s' in: %s", (part), (text))

START_TEST(an_incident_leads_to_its_cause)
{
	struct rdt_analysis *analysis = analyse(rules_with(acme_rules), acme_log);
	const struct rdt_incident *incident = rdt_analysis_incident(analysis, 0);

	ck_assert_int_eq(verdict_of(analysis), RDT_VERDICT_FAULT);
	ck_assert_uint_eq(rdt_incident_id(incident), 1);
	ck_assert_int_eq(rdt_incident_severity(incident), RDT_ERROR);
	ck_assert_str_eq(rdt_incident_title(incident), "ring 4 of card0 stalled");
	ck_assert(!rdt_incident_is_rdma(incident));
	ck_assert_ptr_eq(rdt_incident_finding(incident, 0), rdt_analysis_finding(analysis, 0));
	ck_assert_int_eq(rdt_incident_outcome(incident),
	                 rdt_finding_outcome(rdt_incident_finding(incident, 0)));
	ck_assert_ptr_null(rdt_incident_finding(incident, 1));
	ck_assert_ptr_null(rdt_analysis_incident(analysis, 1));
	ck_assert_ptr_null(rdt_analysis_finding(analysis, 1));
}
END_TEST

START_TEST(a_finding_says_what_and_where)
{
	const struct rdt_finding *finding =
		rdt_analysis_finding(analyse(rules_with(acme_rules), acme_log), 0);
	const struct rdt_evidence *evidence = rdt_finding_evidence(finding, 0);
	struct rdt_str text;

	ck_assert_uint_eq(rdt_finding_id(finding), 1);
	ck_assert_str_eq(rdt_finding_rule(finding), "acme.ring-stall");
	ck_assert_int_eq(rdt_finding_severity(finding), RDT_ERROR);
	ck_assert_str_eq(rdt_finding_title(finding), "ring 4 of card0 stalled");
	ck_assert_str_eq(rdt_finding_subject(finding), "card0");
	ck_assert_str_eq(rdt_finding_host(finding), "n1");
	ck_assert_str_eq(rdt_finding_explanation(finding), "The ring stopped.");
	ck_assert_str_eq(rdt_finding_next_step(finding, 0), "Reset the card.");
	ck_assert_ptr_null(rdt_finding_next_step(finding, 1));
	ck_assert_uint_eq(rdt_finding_count(finding), 1);
	ck_assert_uint_eq(rdt_finding_source(finding), 1);
	ck_assert_uint_eq(rdt_finding_line(finding), 2);

	ck_assert_uint_eq(rdt_evidence_source(evidence), 1);
	ck_assert_uint_eq(rdt_evidence_line(evidence), 2);
	text.ptr = rdt_evidence_text(evidence, &text.len);
	assert_holds(rdt_strdup(test_heap, text), STALL);
	ck_assert_ptr_null(rdt_finding_evidence(finding, 1));
}
END_TEST

START_TEST(fields_keep_their_types)
{
	const struct rdt_finding *finding =
		rdt_analysis_finding(analyse(rules_with(acme_rules), acme_log), 0);
	struct rdt_str text;
	int64_t number;

	ck_assert_ptr_nonnull(rdt_finding_field_name(finding, 1));
	ck_assert_ptr_null(rdt_finding_field_name(finding, 2));
	ck_assert_int_eq(rdt_finding_field_int(finding, "queue", &number), 0);
	ck_assert_int_eq(number, 4);
	ck_assert_int_eq(rdt_finding_field_text(finding, "dev", &text.ptr, &text.len), 0);
	assert_str(text, "card0");
	ck_assert_int_eq(rdt_finding_field_int(finding, "dev", &number), -EINVAL);
	ck_assert_int_eq(rdt_finding_field_text(finding, "queue", &text.ptr, &text.len), -EINVAL);
	ck_assert_int_eq(rdt_finding_field_int(finding, "port", &number), -ENOENT);
}
END_TEST

START_TEST(analyses_share_rules_and_nothing_else)
{
	struct rdt_rules *rules = rules_with(acme_rules);
	struct rdt_analysis *first = analyse(rules, acme_log), *second = analyse(rules, STALL);
	struct rdt_analysis *prose = analyse(rules, "Dear all,\nthe link is slow.\n");

	ck_assert_uint_eq(rdt_finding_fingerprint(rdt_analysis_finding(first, 0)),
	                  rdt_finding_fingerprint(rdt_analysis_finding(second, 0)));
	ck_assert_int_eq(verdict_of(prose), RDT_VERDICT_UNKNOWN);
	ck_assert_ptr_nonnull(rdt_analysis_note(prose, 0));
	ck_assert_ptr_null(rdt_analysis_note(prose, SIZE_MAX));
	ck_assert_int_eq(rdt_rules_add_path(rules, temporary_file(acme_rules)), -EBUSY);
}
END_TEST

START_TEST(calls_out_of_order_change_nothing)
{
	struct rdt_analysis *analysis = open_expecting(NULL, 0);
	enum rdt_verdict verdict;

	ck_assert_int_eq(rdt_analysis_feed(analysis, "x", 1), -EINVAL);
	assert_holds(rdt_analysis_error(analysis), "rdt_analysis_begin");
	ck_assert_int_eq(rdt_analysis_verdict(analysis, &verdict), -EINVAL);
	ck_assert_int_eq(rdt_analysis_report(analysis, "text", stdout), -EINVAL);
	ck_assert_int_eq(rdt_analysis_save(analysis, "unused.db"), -EINVAL);
	assert_holds(rdt_analysis_error(analysis), "rdt_analysis_finish");
	ck_assert_ptr_null(rdt_analysis_incident(analysis, 0));
	ck_assert_int_eq(rdt_analysis_begin(analysis, NULL, NULL), -EINVAL);

	ck_assert_int_eq(rdt_analysis_finish(analysis), 0);
	ck_assert_int_eq(rdt_analysis_feed(analysis, "x", 1), -EINVAL);
	assert_holds(rdt_analysis_error(analysis), "finished");
	ck_assert_int_eq(rdt_analysis_begin(analysis, "late.log", NULL), -EINVAL);
	ck_assert_int_eq(rdt_analysis_finish(analysis), -EINVAL);
	ck_assert_int_eq(verdict_of(analysis), RDT_VERDICT_UNKNOWN);
}
END_TEST

START_TEST(options_may_be_older_or_newer)
{
	struct {
		struct rdt_analysis_options known;
		uint64_t added;
	} newer = { .known.size = sizeof(newer) };

	open_expecting(&newer.known, 0);
	newer.added = 1;
	open_expecting(&newer.known, -ENOTSUP);
	open_expecting(&(struct rdt_analysis_options){ 0 }, -EINVAL);

	/* Rules beyond the caller's size would fail to open if they were read. */
	newer.known.rules = rules_with("format: 1\nrules: [{id: acme.bare}]\n");
	newer.known.size = sizeof(size_t);
	open_expecting(&newer.known, 0);
}
END_TEST

START_TEST(bad_rules_are_refused_with_their_place)
{
	struct rdt_rules *rules =
		rules_with("format: 1\nrules:\n  - id: acme.x\n    severty: error\n");
	struct rdt_analysis *analysis = open_with(rules, -EINVAL);

	assert_holds(rdt_analysis_error(analysis), ":4:5: ");
	ck_assert_int_eq(rdt_analysis_begin(analysis, "a.log", NULL), -EINVAL);
	assert_holds(rdt_analysis_error(open_with(rules, -EINVAL)), "severty");

	rules = rules_with(acme_rules);
	ck_assert_int_eq(rdt_rules_add_path(rules, "/nonexistent/acme.yaml"), -ENOENT);
	assert_holds(rdt_rules_error(rules), "/nonexistent/acme.yaml");
}
END_TEST

START_TEST(a_failed_report_can_be_tried_again)
{
	struct rdt_analysis *analysis = analyse(rules_with(acme_rules), acme_log);
	char tiny[8], roomy[4096] = "";
	FILE *full = fmemopen(tiny, sizeof(tiny), "w"), *out = fmemopen(roomy, sizeof(roomy), "w");

	ck_assert_int_eq(rdt_analysis_report(analysis, "prose", out), -EINVAL);
	assert_holds(rdt_analysis_error(analysis), "prose");
	ck_assert_int_lt(rdt_analysis_report(analysis, "json", full), 0);
	ck_assert_int_eq(rdt_analysis_report(analysis, "json", out), 0);
	assert_holds(roomy, "\"acme.ring-stall\"");
	fclose(full);
	fclose(out);
}
END_TEST

START_TEST(saving_spares_other_files)
{
	struct rdt_analysis *analysis = analyse(NULL, acme_log);
	const char *path = temporary_file("");
	char magic[16] = "";

	ck_assert_int_lt(rdt_analysis_save(analysis, temporary_file("precious\n")), 0);
	ck_assert_int_eq(rdt_analysis_save(analysis, path), 0);
	FILE *saved = fopen(path, "rb");

	ck_assert_uint_eq(fread(magic, 1, sizeof(magic), saved), sizeof(magic));
	ck_assert_str_eq(magic, "SQLite format 3");
	fclose(saved);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("api");
	TCase *tests = test_case(suite, "api");

	tcase_set_timeout(tests, 60);
	tcase_add_test(tests, an_incident_leads_to_its_cause);
	tcase_add_test(tests, a_finding_says_what_and_where);
	tcase_add_test(tests, fields_keep_their_types);
	tcase_add_test(tests, analyses_share_rules_and_nothing_else);
	tcase_add_test(tests, calls_out_of_order_change_nothing);
	tcase_add_test(tests, options_may_be_older_or_newer);
	tcase_add_test(tests, bad_rules_are_refused_with_their_place);
	tcase_add_test(tests, a_failed_report_can_be_tried_again);
	tcase_add_test(tests, saving_spares_other_files);
	return suite;
}
