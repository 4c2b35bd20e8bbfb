#include "output/report/metrics.h"

#include "triage/fleet/fleet.h"
#include "util/map.h"
#include "util/text.h"
#include "util/vec.h"

#include <inttypes.h>

#define SEVERITIES (RDT_CRITICAL + 1)
#define OUTCOMES (RDT_OUTCOME_GAVE_UP + 1)
#define MAX_RULE_SERIES 200

struct tally {
	const char *rule;
	uint64_t count;
};

/* All are gauges, since a finding can be withdrawn and each scan starts afresh. */
static void put_family(FILE *out, const char *name, const char *help)
{
	(void)fprintf(out, "# HELP rdmatriage_%s %s\n# TYPE rdmatriage_%s gauge\n", name, help,
	              name);
}

static void put_gauge(FILE *out, const char *name, const char *help, uint64_t value)
{
	put_family(out, name, help);
	(void)fprintf(out, "rdmatriage_%s %" PRIu64 "\n", name, value);
}

/* A saved database can hold any text as a rule's id. */
static const char *label_value(struct rdt_heap *heap, const char *text)
{
	struct rdt_buf value = { .heap = heap };

	for (const char *at = rdt_text_safe(heap, text); *at; at++) {
		if (*at == '\\' || *at == '"')
			rdt_buf_putc(&value, '\\');
		rdt_buf_putc(&value, *at);
	}
	return rdt_buf_cstr(&value);
}

static void put_incidents(const struct rdt_result *result, FILE *out)
{
	uint64_t counts[SEVERITIES][OUTCOMES][2] = { 0 };

	rdt_vec_each(incident, &result->incidents)
		counts[(*incident)->severity][(*incident)->outcome][(*incident)->rdma]++;
	put_family(out, "incidents", "Incidents in the log.");
	for (int severity = RDT_WARNING; severity < SEVERITIES; severity++)
		for (int outcome = 0; outcome < OUTCOMES; outcome++)
			for (int rdma = 0; rdma < 2; rdma++)
				(void)fprintf(out,
				              "rdmatriage_incidents{severity=\"%s\",outcome=\"%s\","
				              "rdma=\"%s\"} %" PRIu64 "\n",
				              rdt_severity_names[severity],
				              rdt_outcome_names[outcome], rdma ? "true" : "false",
				              counts[severity][outcome][rdma]);
}

static void put_findings(const struct rdt_result *result, FILE *out)
{
	uint64_t counts[SEVERITIES] = { 0 };

	rdt_vec_each(finding, &result->findings)
		if (!(*finding)->withdrawn)
			counts[(*finding)->severity] += (*finding)->count;
	put_family(out, "findings", "Findings in the log, repeats included.");
	for (int severity = 0; severity < SEVERITIES; severity++)
		(void)fprintf(out, "rdmatriage_findings{severity=\"%s\"} %" PRIu64 "\n",
		              rdt_severity_names[severity], counts[severity]);
}

/* The rules that fired first keep their series, so that none vanishes while a log grows. */
static void put_rules(struct rdt_heap *heap, const struct rdt_result *result, FILE *out)
{
	struct rdt_map by_rule = { .heap = heap };
	RDT_VEC(struct tally) tallies = { 0 };

	rdt_vec_each(finding, &result->findings) {
		if ((*finding)->withdrawn || (*finding)->severity == RDT_INFO)
			continue;
		const char *rule = label_value(heap, (*finding)->rule);

		if (tallies.count >= MAX_RULE_SERIES && !rdt_map_get(&by_rule, rdt_str_of(rule)))
			rule = "other";
		size_t index = rdt_map_number(&by_rule, rdt_str_of(rule));

		if (index >= tallies.count)
			rdt_vec_push(heap, &tallies, (struct tally){ rule, 0 });
		tallies.at[index].count += (*finding)->count;
	}
	put_family(out, "rule_findings", "Findings of warning or worse, repeats included.");
	rdt_vec_each(tally, &tallies)
		(void)fprintf(out, "rdmatriage_rule_findings{rule=\"%s\"} %" PRIu64 "\n",
		              tally->rule, tally->count);
}

void rdt_report_metrics(struct rdt_heap *heap, const struct rdt_result *result, bool damaged,
                        time_t now, FILE *out)
{
	uint64_t lines = 0, lost = 0;

	rdt_vec_each(source, result->sources) {
		lines += (*source)->lines;
		lost += (*source)->lost_lines;
	}
	put_incidents(result, out);
	put_findings(result, out);
	put_rules(heap, result, out);
	if (result->own_faults)
		put_gauge(out, "own_faults",
		          "Faults of this machine's own that have not recovered.",
		          result->own_faults->count);
	put_gauge(out, "lines_read", "Lines that were read.", lines);
	put_gauge(out, "lines_lost", "Lines that the log says are missing.", lost);
	put_gauge(out, "hosts_missing", "Hosts that gave no log.",
	          result->fleet ? result->fleet->missing.count : 0);
	put_gauge(out, "input_damaged", "1 if some input could not be read.",
	          damaged || result->notes->unread.count);
	put_gauge(out, "input_unknown", "1 if nothing in the input was understood.",
	          !rdt_result_is_understood(result));
	put_gauge(out, "last_update_timestamp_seconds", "When this file was written.",
	          (uint64_t)now);
}
