/* Finds the faults that are new, worse or gone, by fingerprint. */
#include "output/inspect/diff/diff.h"
#include "util/map.h"

/* A count is much higher when it is at least this many times as high, and this many more. */
#define COUNT_FACTOR 3
#define COUNT_STEP 5

struct subject {
	const char *text;
	const char *lasting; /* without a pid */
};

struct fault {
	struct rdt_diff_fault shown;
	struct rdt_names fingerprints; /* its own, and the former ones */
	RDT_VEC(struct subject) subjects;
};

struct faults {
	RDT_VEC(struct fault *) all;
	struct rdt_map by_fingerprint; /* the former ones too */
};

static const char sql[] =
	"SELECT fingerprint, rule, title, severity, source_id, line, count, subject,"
	" replace(subject, coalesce(':' || json_extract(fields, '$.pid'), ''), ''),"
	" (SELECT group_concat(value) FROM json_each(former_fingerprints)) "
	"FROM findings WHERE state = 'open' "
	"ORDER BY instr('critical error warning info', severity), position, id";

static enum rdt_severity severity_named(struct rdt_str name)
{
	for (int i = 0; rdt_severity_names[i]; i++)
		if (rdt_str_is(name, rdt_severity_names[i]))
			return (enum rdt_severity)i;
	return RDT_INFO;
}

static struct fault *new_fault(struct rdt_heap *heap, struct rdt_query *query)
{
	struct fault *fault = RDT_NEW(heap, struct fault);
	struct rdt_str word;

	fault->shown = (struct rdt_diff_fault){
		.fingerprint = rdt_strdup(heap, rdt_query_value(query, 0).text),
		.rule = rdt_strdup(heap, rdt_query_value(query, 1).text),
		.title = rdt_strdup(heap, rdt_query_value(query, 2).text),
		.severity = severity_named(rdt_query_value(query, 3).text),
		.at = rdt_diff_place(query, 4),
		.subject = rdt_diff_text(heap, query, 7),
	};
	rdt_vec_push(heap, &fault->fingerprints, fault->shown.fingerprint);
	for (struct rdt_str former = rdt_query_value(query, 9).text;
	     rdt_str_next_word(&former, &word);)
		rdt_vec_push(heap, &fault->fingerprints, rdt_strdup(heap, word));
	return fault;
}

static struct faults load(struct rdt_heap *heap, struct rdt_model *model)
{
	struct rdt_query *query = rdt_query_scan(heap, model, sql);
	struct faults faults = { .by_fingerprint.heap = heap };

	while (rdt_query_next(query)) {
		struct fault *fault =
			rdt_map_get(&faults.by_fingerprint, rdt_query_value(query, 0).text);
		struct subject subject = { rdt_diff_text(heap, query, 7),
			                   rdt_diff_text(heap, query, 8) };

		if (!fault) {
			fault = new_fault(heap, query);
			rdt_vec_push(heap, &faults.all, fault);
			rdt_map_put(&faults.by_fingerprint, rdt_str_of(fault->shown.fingerprint),
			            fault);
		}
		fault->shown.count += rdt_query_value(query, 6).number;
		if (subject.text && *subject.text)
			rdt_vec_push(heap, &fault->subjects, subject);
	}
	rdt_query_close(query);
	rdt_vec_each(fault, &faults.all)
		rdt_vec_each(each, &(*fault)->fingerprints)
			if (!rdt_map_get(&faults.by_fingerprint, rdt_str_of(*each)))
				rdt_map_put(&faults.by_fingerprint, rdt_str_of(*each), *fault);
	return faults;
}

/* Two faults that merely replace the same older one are not the same. */
static const struct fault *counterpart(const struct faults *others, const struct fault *fault)
{
	rdt_vec_each(each, &fault->fingerprints) {
		const struct fault *other = rdt_map_get(&others->by_fingerprint, rdt_str_of(*each));

		if (other && (each == fault->fingerprints.at ||
		              rdt_str_is(rdt_str_of(other->shown.fingerprint), *each)))
			return other;
	}
	return NULL;
}

static struct rdt_names new_subjects(struct rdt_heap *heap, const struct fault *good,
                                     const struct fault *bad)
{
	struct rdt_map seen = { .heap = heap };
	struct rdt_names fresh = { 0 };

	rdt_vec_each(subject, &good->subjects)
		rdt_map_put(&seen, rdt_str_of(subject->lasting), subject);
	rdt_vec_each(subject, &bad->subjects) {
		if (!rdt_map_get(&seen, rdt_str_of(subject->lasting)))
			rdt_vec_push(heap, &fresh, subject->text);
		rdt_map_put(&seen, rdt_str_of(subject->lasting), subject);
	}
	return fresh;
}

static void compare(struct rdt_diff *diff, const struct fault *good, const struct fault *bad)
{
	struct rdt_diff_fault fault = bad->shown;

	if (good) {
		fault.good_count = good->shown.count;
		fault.good_severity = good->shown.severity;
		fault.new_subjects = new_subjects(diff->heap, good, bad);
	}
	bool more = fault.count / COUNT_FACTOR >= fault.good_count &&
	            fault.count - fault.good_count >= COUNT_STEP;

	/* What was harmless in GOOD is no excuse for a fault in BAD. */
	if (!good || (fault.good_severity == RDT_INFO && fault.severity > RDT_INFO))
		rdt_vec_push(diff->heap, &diff->fresh, fault);
	else if (fault.severity > RDT_INFO &&
	         (more || fault.new_subjects.count || fault.severity > fault.good_severity))
		rdt_vec_push(diff->heap, &diff->worse, fault);
}

void rdt_diff_findings(struct rdt_diff *diff)
{
	struct faults good = load(diff->heap, diff->runs[RDT_GOOD].model);
	struct faults bad = load(diff->heap, diff->runs[RDT_BAD].model);

	rdt_vec_each(fault, &bad.all)
		compare(diff, counterpart(&good, *fault), *fault);
	rdt_vec_each(fault, &good.all)
		if (!counterpart(&bad, *fault))
			rdt_vec_push(diff->heap, &diff->gone, (*fault)->shown);
}
