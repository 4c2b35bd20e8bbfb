/* The library as a caller sees it: through rdmatriage.h. */
#include "rdmatriage.h"
#include "support.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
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
/* The same, through gzip. */
static const char acme_gzip[] =
	"\x1f\x8b\x08\x00\x00\x00\x00\x00\x02\x03\x8b\x56\x00\x02\x43\x3d\x03\x30\x88\x55"
	"\x48\x4c\xce\x4d\x55\x48\x4e\x2c\x4a\x31\xb0\x52\x28\x28\xca\x4f\x4a\x4d\xe1\x8a"
	"\x06\xa9\x30\xc2\xaa\xa2\x28\x33\x2f\x5d\xc1\x44\xa1\xb8\x24\x31\x27\x07\xa8\x12"
	"\x00\x89\x81\x0e\xc0\x4c\x00\x00\x00";

static void remove_file(void *path)
{
	unlink(path);
}

static const char *temporary_bytes(struct rdt_str content)
{
	const char *folder = getenv("TMPDIR");
	char *path = rdt_format(test_heap, "%s/rdt-api-XXXXXX", folder ? folder : "/tmp");
	int fd = mkstemp(path);

	ck_assert_int_ge(fd, 0);
	rdt_defer(test_heap, remove_file, path);
	ck_assert_int_eq(write(fd, content.ptr, content.len), (ssize_t)content.len);
	close(fd);
	return path;
}

static const char *temporary_file(const char *content)
{
	return temporary_bytes(rdt_str_of(content));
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

struct capture {
	FILE *stream;
	char *text; /* up to date after each flush */
	size_t len;
};

static void close_capture(void *arg)
{
	struct capture *out = arg;

	fclose(out->stream);
	free(out->text);
}

static struct capture *capture(void)
{
	struct capture *out = RDT_NEW(test_heap, struct capture);

	out->stream = open_memstream(&out->text, &out->len);
	rdt_defer(test_heap, close_capture, out);
	return out;
}

static void read_log(struct rdt_analysis *analysis, const char *log)
{
	ck_assert_int_eq(rdt_analysis_add_path(analysis, temporary_file(log)), 0);
	ck_assert_int_eq(rdt_analysis_finish(analysis), 0);
}

/* What the callbacks were told. */
struct heard {
	struct rdt_buf warnings;
	uint64_t bytes;
	int temporaries_made, temporaries_gone;
};

static void hear_progress(void *context, uint64_t bytes, uint64_t total_bytes)
{
	ck_assert_uint_le(bytes, total_bytes);
	if (bytes)
		((struct heard *)context)->bytes = bytes;
}

static void hear_warning(void *context, const char *message)
{
	rdt_buf_puts(&((struct heard *)context)->warnings, message);
}

static void hear_temporary(void *context, const char *path)
{
	struct heard *heard = context;

	heard->temporaries_made += path && !access(path, F_OK);
	heard->temporaries_gone += !path;
}

static struct rdt_analysis *open_heard(struct heard *heard)
{
	struct rdt_analysis_options options = { .size = sizeof(options),
		                                .rules = rules_with(acme_rules),
		                                .context = heard,
		                                .progress = hear_progress,
		                                .warn = hear_warning,
		                                .temporary = hear_temporary };

	return open_expecting(&options, 0);
}

START_TEST(a_compressed_log_is_read_by_its_path)
{
	struct rdt_analysis *analysis = open_with(rules_with(acme_rules), 0);
	const char *path = temporary_bytes((struct rdt_str){ acme_gzip, sizeof(acme_gzip) - 1 });

	ck_assert_int_eq(rdt_analysis_add_path(analysis, NULL), -EINVAL);
	ck_assert_int_eq(rdt_analysis_add_path(analysis, path), 0);
	ck_assert_int_eq(rdt_analysis_finish(analysis), 0);
	ck_assert_str_eq(rdt_finding_rule(rdt_analysis_finding(analysis, 0)), "acme.ring-stall");
	ck_assert_str_eq(rdt_analysis_source(analysis, 0), path);
	ck_assert_ptr_null(rdt_analysis_source(analysis, 1));
	ck_assert_ptr_null(rdt_analysis_damage(analysis));
	ck_assert_int_eq(rdt_analysis_add_path(analysis, path), -EINVAL);
}
END_TEST

START_TEST(compressed_bytes_are_refused_with_the_call_to_use)
{
	struct rdt_analysis *analysis = open_with(NULL, 0);
	size_t len = sizeof(acme_gzip) - 1, piece = _i ? 1 : len;
	int code = rdt_analysis_begin(analysis, "acme.log.gz", NULL);

	for (size_t at = 0; !code && at < len; at += piece)
		code = rdt_analysis_feed(analysis, acme_gzip + at, piece);
	ck_assert_int_lt(code ? code : rdt_analysis_finish(analysis), 0);
	assert_holds(rdt_analysis_error(analysis), "rdt_analysis_add_path()");
}
END_TEST

START_TEST(an_unread_file_is_told_and_the_rest_analysed)
{
	struct heard heard = { .warnings.heap = test_heap };
	struct rdt_analysis *analysis = open_heard(&heard);

	ck_assert_int_eq(rdt_analysis_add_path(analysis, temporary_file(acme_log)), 0);
	ck_assert_int_eq(rdt_analysis_add_path(analysis, "/nonexistent/b.log"), 0);
	ck_assert_int_eq(rdt_analysis_finish(analysis), 0);
	ck_assert_int_eq(verdict_of(analysis), RDT_VERDICT_FAULT);
	assert_holds(rdt_analysis_damage(analysis), "/nonexistent/b.log");
	assert_holds(rdt_buf_cstr(&heard.warnings), "/nonexistent/b.log");
	ck_assert_uint_eq(heard.bytes, strlen(acme_log));

	ck_assert_int_eq(rdt_analysis_save(analysis, temporary_file("")), 0);
	ck_assert_int_eq(heard.temporaries_made, 1);
	ck_assert_int_eq(heard.temporaries_gone, 1);

	analysis = open_with(NULL, 0);
	ck_assert_int_eq(rdt_analysis_add_path(analysis, "/nonexistent/b.log"), 0);
	ck_assert_int_eq(rdt_analysis_finish(analysis), -ENOENT);
}
END_TEST

START_TEST(a_bad_setting_changes_nothing)
{
	static const struct {
		const char *name, *value, *complaint;
	} bad[] = {
		{ NULL, "1", "NULL" },
		{ "sinse", "1", "sinse" },
		{ "since", NULL, "needs a value" },
		{ "since", "soon", "soon" },
		{ "since", "9", "later than" },
		{ "jobs", "0", "from 1" },
		{ "boot", "first", "first" },
		{ "year", "26", "four digits" },
		{ "input-form", "fax", "fax" },
		{ "fail-on", "fatal", "fatal" },
		{ "min-lines", "-1", "whole number" },
		{ "expect-hosts", "n1,n[2-", "n[2-" },
		{ "redact", "maybe", "yes or no" },
	};
	struct rdt_analysis *analysis = open_with(rules_with(acme_rules), 0);

	ck_assert_int_eq(rdt_analysis_set(analysis, "until", "5"), 0);
	for (size_t i = 0; i < RDT_COUNT(bad); i++) {
		ck_assert_int_eq(rdt_analysis_set(analysis, bad[i].name, bad[i].value), -EINVAL);
		assert_holds(rdt_analysis_error(analysis), bad[i].complaint);
	}
	ck_assert_int_eq(rdt_analysis_set(analysis, "expect", "acme.ring-stal"), -ENOENT);
	assert_holds(rdt_analysis_error(analysis), "did you mean acme.ring-stall?");
	read_log(analysis, acme_log);
	ck_assert_int_eq(verdict_of(analysis), RDT_VERDICT_FAULT);
	ck_assert_int_eq(rdt_analysis_set(analysis, "since", "1"), -EBUSY);
	ck_assert_int_eq(rdt_analysis_set(analysis, "verbose", NULL), 0);
}
END_TEST

START_TEST(every_choice_is_taken)
{
	struct rdt_analysis *analysis = open_with(NULL, 0);
	FILE *out = capture()->stream;
	const char *name;

	for (size_t i = 0; (name = rdt_choice(RDT_CHOICES_INPUT_FORM, i)); i++)
		ck_assert_int_eq(rdt_analysis_set(analysis, "input-form", name), 0);
	for (size_t i = 0; (name = rdt_choice(RDT_CHOICES_FAIL_ON, i)); i++)
		ck_assert_int_eq(rdt_analysis_set(analysis, "fail-on", name), 0);
	ck_assert_int_eq(rdt_analysis_set(analysis, "input-form", "auto"), 0);
	read_log(analysis, acme_log);
	for (size_t i = 0; (name = rdt_choice(RDT_CHOICES_REPORT, i)); i++)
		ck_assert_int_eq(rdt_analysis_report(analysis, name, out), 0);
	for (size_t i = 0; (name = rdt_choice(RDT_CHOICES_ROWS, i)); i++)
		for (size_t k = 0; rdt_choice(RDT_CHOICES_SUBJECT, k); k++)
			ck_assert_int_eq(rdt_analysis_show(analysis,
			                                   rdt_choice(RDT_CHOICES_SUBJECT, k), name,
			                                   out),
			                 0);
	ck_assert_int_eq(rdt_analysis_show(analysis, "weather", "table", out), -EINVAL);
	ck_assert_int_eq(rdt_analysis_show(analysis, "stacks", "table", NULL), -EINVAL);
	ck_assert_str_eq(rdt_choice(RDT_CHOICES_REPORT, 0), "text");
	ck_assert_ptr_null(rdt_choice(RDT_CHOICES_REPORT, SIZE_MAX));
}
END_TEST

START_TEST(a_gate_judges_by_its_settings)
{
	static const struct {
		const char *name, *value;
		enum rdt_status status;
	} cases[] = {
		{ "gate", "no", RDT_STATUS_FAIL },
		{ "fail-on", "critical", RDT_STATUS_PASS },
		{ "expect", "acme.*", RDT_STATUS_PASS },
		{ "min-lines", "3", RDT_STATUS_UNJUDGED },
	};
	struct rdt_rules *rules = rules_with(acme_rules);
	enum rdt_status status;
	const char *reason;

	for (size_t i = 0; i < RDT_COUNT(cases); i++) {
		struct rdt_analysis *analysis = open_with(rules, 0);

		ck_assert_int_eq(rdt_analysis_gate(analysis, &status, NULL), -EINVAL);
		ck_assert_int_eq(status, RDT_STATUS_UNJUDGED);
		ck_assert_int_eq(rdt_analysis_set(analysis, cases[i].name, cases[i].value), 0);
		read_log(analysis, acme_log);
		ck_assert_int_eq(rdt_analysis_gate(analysis, &status, &reason), 0);
		ck_assert_msg(status == cases[i].status, "%s: %s", cases[i].name, reason);
	}
	struct rdt_analysis *analysis = open_with(rules, 0);

	ck_assert_int_eq(rdt_analysis_set(analysis, "waivers", "/nonexistent/w.yaml"), -ENOENT);
	ck_assert_int_eq(rdt_analysis_finish(analysis), -ENOENT);
}
END_TEST

START_TEST(a_gate_judges_the_output_and_status_of_a_command)
{
	struct rdt_analysis *analysis = open_with(rules_with(acme_rules), 0);
	struct rdt_str output = RDT_STR(STALL);
	struct capture *report = capture();
	int fd, timeout_ms;

	ck_assert_int_eq(rdt_command_end(analysis, 0), -EINVAL);
	assert_holds(rdt_analysis_error(analysis), "rdt_command_begin");
	ck_assert_int_eq(rdt_analysis_set(analysis, "log", temporary_file("")), 0);
	ck_assert_int_eq(rdt_command_begin(analysis, NULL), -EINVAL);
	ck_assert_int_eq(rdt_command_begin(analysis, "stress"), 0);
	ck_assert_int_eq(rdt_command_follow(analysis, &fd, &timeout_ms), 0);
	ck_assert_int_ge(timeout_ms, 0);
	ck_assert_int_eq(rdt_command_output(analysis, true, &output.ptr, &output.len), 0);
	assert_str(output, STALL);
	ck_assert_int_eq(rdt_analysis_finish(analysis), -EINVAL);
	assert_holds(rdt_analysis_error(analysis), "rdt_command_end");
	ck_assert_int_eq(rdt_command_end(analysis, W_EXITCODE(3, 0)), 0);
	ck_assert_int_eq(rdt_analysis_finish(analysis), 0);
	ck_assert_int_eq(rdt_analysis_report(analysis, "json", report->stream), 0);
	assert_holds(report->text, "exited with status 3");
	assert_holds(report->text, "acme.ring-stall");
}
END_TEST

START_TEST(redaction_covers_results_and_messages)
{
	struct rdt_analysis *analysis = open_with(rules_with(acme_rules), 0);

	ck_assert_str_eq(rdt_analysis_redact(analysis, "10.1.2.3 is down", NULL, 0),
	                 "10.1.2.3 is down");
	ck_assert_int_eq(rdt_analysis_set(analysis, "redact", NULL), 0);
	ck_assert_int_eq(rdt_analysis_set(analysis, "as-host", "vault7"), 0);
	read_log(analysis, acme_log);
	const char *host = rdt_finding_host(rdt_analysis_finding(analysis, 0));

	ck_assert_str_ne(host, "vault7");
	assert_holds(rdt_analysis_redact(analysis, "vault7 is down", NULL, 0), host);
}
END_TEST

START_TEST(saved_databases_are_loaded_read_and_merged)
{
	const char *path = temporary_file(""), *merged = temporary_file("");
	const char *sql = "SELECT rule FROM findings";
	struct rdt_analysis *analysis = open_with(NULL, 0);
	struct capture *out = capture();

	ck_assert_int_eq(rdt_analysis_save(analyse(rules_with(acme_rules), acme_log), path), 0);
	ck_assert_int_eq(rdt_analysis_query(analysis, sql, NULL, NULL), 0);
	ck_assert_int_lt(rdt_analysis_query(analysis, "SELECT * FROM nothing_here", NULL, NULL), 0);
	ck_assert_int_eq(rdt_analysis_query(analysis, sql, "csv", out->stream), -EINVAL);
	ck_assert_int_eq(rdt_analysis_add_path(analysis, path), 0);
	ck_assert_int_eq(rdt_analysis_load(analysis, path), -EINVAL);
	ck_assert_int_eq(rdt_analysis_merge(analysis, merged, out->stream), 0);
	assert_holds(out->text, "1 incident");

	analysis = open_with(NULL, 0);
	ck_assert_int_eq(rdt_analysis_load(analysis, merged), 0);
	ck_assert_int_eq(rdt_analysis_query(analysis, sql, "csv", out->stream), 0);
	assert_holds(out->text, "acme.ring-stall");
	ck_assert_int_eq(rdt_analysis_report(analysis, "text", out->stream), -EINVAL);

	analysis = open_with(NULL, 0);
	ck_assert_int_eq(rdt_analysis_set(analysis, "since", "1"), 0);
	ck_assert_int_eq(rdt_analysis_load(analysis, path), -EDOM);
	ck_assert_int_eq(rdt_analysis_add_path(analysis, path), 0);
	ck_assert_int_eq(rdt_analysis_finish(analysis), -EDOM);
}
END_TEST

START_TEST(a_comparison_fails_on_a_new_fault)
{
	struct rdt_analysis *analysis = open_with(rules_with(acme_rules), 0);
	const char *good = temporary_file("[    1.000000] acme card0: probed\n");
	const char *bad = temporary_file(acme_log);
	struct capture *out = capture();
	enum rdt_status status;

	ck_assert_int_eq(rdt_analysis_diff(analysis, good, bad, "xml", out->stream, &status),
	                 -EINVAL);
	ck_assert_int_eq(rdt_analysis_diff(analysis, good, NULL, "json", out->stream, &status),
	                 -EINVAL);
	ck_assert_int_eq(rdt_analysis_diff(analysis, good, bad, "json", out->stream, &status), 0);
	ck_assert_int_eq(status, RDT_STATUS_FAIL);
	assert_holds(out->text, "acme.ring-stall");
	ck_assert_int_eq(rdt_analysis_finish(analysis), -EINVAL);
}
END_TEST

START_TEST(inputs_and_logs_are_no_targets)
{
	struct rdt_analysis *analysis = open_with(rules_with(acme_rules), 0);
	const char *input = temporary_file("notes\n");

	ck_assert_int_eq(rdt_analysis_check_target(analysis, input, false, NULL, "-o"), 0);
	ck_assert_int_eq(rdt_analysis_check_target(analysis, input, true, NULL, "-o"), -EEXIST);
	ck_assert_int_eq(rdt_analysis_add_path(analysis, input), 0);
	ck_assert_int_eq(rdt_analysis_check_target(analysis, input, false, NULL, "-o"), -EINVAL);
	assert_holds(rdt_analysis_error(analysis), "-o would overwrite");
	ck_assert_int_eq(
		rdt_analysis_check_target(analysis, temporary_file(acme_log), false, NULL, NULL),
		-EEXIST);
	assert_holds(rdt_analysis_error(analysis), "looks like a log");

	ck_assert_int_eq(rdt_analysis_set(analysis, "no-save", NULL), 0);
	ck_assert_int_eq(rdt_analysis_finish(analysis), 0);
	ck_assert_int_eq(rdt_analysis_save(analysis, temporary_file("")), -EDOM);
}
END_TEST

START_TEST(rules_are_listed_checked_and_tested)
{
	struct rdt_rules *rules = rules_with(
		rdt_format(test_heap, "%s    tests: [{fires: all is well}]\n", acme_rules));
	const char *const globs[] = { "acme", "acme.ring-stal" };
	struct capture *out = capture();
	enum rdt_status status;

	ck_assert_int_eq(rdt_rules_list(rules, globs, 1, "full", out->stream), 0);
	assert_holds(out->text, "acme.ring-stall (yours)");
	ck_assert_str_eq(rdt_rules_id(rules, 0), "acme.ring-stall");
	ck_assert_ptr_null(rdt_rules_id(rules, SIZE_MAX));
	ck_assert_int_eq(rdt_rules_list(rules, globs, 2, "text", out->stream), -ENOENT);
	ck_assert_int_eq(rdt_rules_list(rules, globs, 1, "xml", out->stream), -EINVAL);
	ck_assert_int_eq(rdt_rules_list(rules, NULL, 1, "text", out->stream), -EINVAL);
	ck_assert_int_eq(rdt_rules_check(rules, out->stream, &status), 0);
	ck_assert_int_eq(status, RDT_STATUS_PASS);
	ck_assert_int_eq(rdt_rules_test(rules, NULL, 0, out->stream, &status), 0);
	ck_assert_int_eq(status, RDT_STATUS_FAIL);
	assert_holds(out->text, "1 rule tested: 0 passed, 1 failed");
	ck_assert_int_eq(rdt_rules_add_test_marker(rules, "^begin"), -EBUSY);
}
END_TEST

START_TEST(rules_without_tests_still_decode)
{
	struct capture *out = capture();
	struct rdt_rules *rules;
	enum rdt_status status;

	ck_assert_int_eq(rdt_rules_open(NULL, 0, 1U << 20, &rules), -ENOTSUP);
	rdt_rules_free(rules);
	ck_assert_int_eq(rdt_rules_open(NULL, 0, RDT_RULES_NO_TESTS, &rules), 0);
	rdt_defer(test_heap, free_rules, rules);
	ck_assert_ptr_null(rdt_rules_note(rules));
	ck_assert_int_eq(rdt_rules_decode(rules, "errno", NULL, (const char *[]){ "-110" }, 1,
	                                  "text", out->stream),
	                 0);
	assert_holds(out->text, "ETIMEDOUT");
	ck_assert_int_eq(rdt_rules_decode(rules, NULL, "cpm4", NULL, 0, "text", out->stream),
	                 -EINVAL);
	ck_assert_int_eq(rdt_rules_decode(rules, rdt_rules_kind(rules, 0), NULL, NULL, 0, "json",
	                                  out->stream),
	                 0);
	ck_assert_ptr_null(rdt_rules_kind(rules, SIZE_MAX));
	ck_assert_int_eq(rdt_rules_check(rules, out->stream, &status), -EINVAL);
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
	tcase_add_test(tests, a_compressed_log_is_read_by_its_path);
	tcase_add_loop_test(tests, compressed_bytes_are_refused_with_the_call_to_use, 0, 2);
	tcase_add_test(tests, an_unread_file_is_told_and_the_rest_analysed);
	tcase_add_test(tests, a_bad_setting_changes_nothing);
	tcase_add_test(tests, every_choice_is_taken);
	tcase_add_test(tests, a_gate_judges_by_its_settings);
	tcase_add_test(tests, a_gate_judges_the_output_and_status_of_a_command);
	tcase_add_test(tests, redaction_covers_results_and_messages);
	tcase_add_test(tests, saved_databases_are_loaded_read_and_merged);
	tcase_add_test(tests, a_comparison_fails_on_a_new_fault);
	tcase_add_test(tests, inputs_and_logs_are_no_targets);
	tcase_add_test(tests, rules_are_listed_checked_and_tested);
	tcase_add_test(tests, rules_without_tests_still_decode);
	return suite;
}
