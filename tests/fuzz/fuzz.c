#include "fuzz.h"

#include "output/report/report.h"

#include <errno.h>

void fuzz_fail(const char *file, int line, const char *what)
{
	fprintf(stderr, "%s:%d: %s\n", file, line, what);
	abort();
}

struct rdt_heap *fuzz_heap(void)
{
	struct rdt_heap *heap = rdt_heap_new();

	REQUIRE(heap);
	return heap;
}

bool fuzz_try(struct rdt_heap *heap, void (*work)(void *), void *arg)
{
	int code = rdt_try(heap, work, arg);

	REQUIRE(code <= 0);
	REQUIRE(!code || rdt_heap_error(heap)[0]);
	/* Inputs are small, so either means a wild size or a bad statement of our own. */
	if (code == -ENOMEM || code == -EIO)
		fuzz_fail(__FILE__, __LINE__, rdt_heap_error(heap));
	return !code;
}

static void check_place(const struct rdt_result *result, const struct rdt_place *at)
{
	REQUIRE(at->source >= 1 && at->source <= result->sources->count);
	REQUIRE(at->line >= 1 && at->line <= result->sources->at[at->source - 1]->lines);
}

static size_t incidents_holding(const struct rdt_result *result, const struct rdt_finding *finding)
{
	size_t times = 0;

	rdt_vec_each(incident, &result->incidents)
		rdt_vec_each(member, &(*incident)->findings)
			times += *member == finding;
	return times;
}

static void check_finding(const struct rdt_result *result, const struct rdt_finding *finding)
{
	REQUIRE(finding->rule && finding->title);
	REQUIRE(finding->count >= 1 && finding->count <= INT64_MAX);
	REQUIRE(!finding->withdrawn);
	REQUIRE(finding->incident || finding->severity == RDT_INFO);
	REQUIRE(incidents_holding(result, finding) == (finding->incident ? 1 : 0));
	REQUIRE(finding->evidence.count <= RDT_MAX_EVIDENCE);
	/* An SQL rule may select any place, or none, and then has no line to quote. */
	if (finding->evidence.count)
		check_place(result, &finding->at);
	rdt_vec_each(line, &finding->evidence)
		check_place(result, &(*line)->at);
}

static void check_incident(const struct rdt_incident *incident)
{
	const struct rdt_findings *members = &incident->findings;
	enum rdt_severity worst = RDT_INFO;

	REQUIRE(members->count && members->at[0] == incident->cause);
	REQUIRE(incident->duration_us == RDT_UNKNOWN || incident->duration_us >= 0);
	for (size_t i = 0; i < members->count; i++) {
		const struct rdt_finding *finding = members->at[i];
		bool follows_earlier = false;

		for (size_t j = 0; j < i; j++)
			follows_earlier |= finding->follows == members->at[j];
		REQUIRE(!finding->follows || follows_earlier);
		REQUIRE(finding->incident == incident && !finding->withdrawn);
		worst = finding->severity > worst ? finding->severity : worst;
	}
	REQUIRE(incident->severity == worst);
}

static void check_result(const struct rdt_result *result)
{
	enum rdt_severity worst = RDT_INFO;
	uint32_t last_id = 0;

	rdt_vec_each(finding, &result->findings) {
		check_finding(result, *finding);
		REQUIRE((*finding)->id > last_id);
		last_id = (*finding)->id;
		worst = (*finding)->severity > worst ? (*finding)->severity : worst;
	}
	rdt_vec_each(incident, &result->incidents)
		check_incident(*incident);
	REQUIRE((result->verdict == RDT_VERDICT_FAULT) == (worst >= RDT_ERROR));
	REQUIRE((result->verdict == RDT_VERDICT_WARNING) == (worst == RDT_WARNING));
}

static void write_reports(struct rdt_heap *heap, const struct rdt_result *result, bool verbose)
{
	static FILE *nowhere;

	if (!nowhere)
		nowhere = fopen("/dev/null", "we");
	REQUIRE(nowhere);
	for (const struct rdt_format *format = rdt_formats; format->name; format++)
		rdt_report_write(
			format, heap, result,
			&(struct rdt_report_options){ .colour = verbose, .verbose = verbose },
			nowhere);
}

void fuzz_analyse(struct rdt_heap *heap, const struct rdt_ruleset *rules, struct rdt_str log)
{
	struct rdt_pipeline *pipeline =
		rdt_pipeline_new(heap, rules, &(struct rdt_pipeline_options){ 0 });
	struct rdt_reader *reader = rdt_pipeline_reader(pipeline);

	rdt_reader_begin(reader, "fuzz.log", NULL);
	rdt_reader_feed(reader, log);
	rdt_reader_end(reader);
	const struct rdt_result *result = rdt_pipeline_finish(pipeline);

	check_result(result);
	write_reports(heap, result, log.len % 2);
}
