/* Finds the faults that are new, worse or gone, by fingerprint. */
#include "db/read/results.h"
#include "output/inspect/diff/diff.h"

/* A count is much higher when it is at least this many times as high, and this many more. */
#define COUNT_FACTOR 3
#define COUNT_STEP 5

struct fault {
	struct rdt_diff_fault shown;
	RDT_VEC(const struct rdt_finding *) with_subjects;
};

struct faults {
	RDT_VEC(struct fault *) all;
	struct rdt_map by_fingerprint; /* the former ones too */
};

static int worst_first(const void *left, const void *right)
{
	const struct rdt_finding_row *a = left, *b = right;
	int order = RDT_ORDER(b->finding.severity, a->finding.severity);

	order = order ? order : RDT_ORDER(a->position, b->position);
	return order ? order : RDT_ORDER(a->finding.id, b->finding.id);
}

static struct faults load(struct rdt_heap *heap, struct rdt_diff_run *run)
{
	struct rdt_finding_rows rows = rdt_read_findings(heap, run->model);
	struct faults faults = { .by_fingerprint.heap = heap };

	run->has_findings = rows.count;
	rdt_vec_sort(&rows, worst_first);
	rdt_vec_each(row, &rows) {
		const struct rdt_finding *finding = &row->finding;

		if (finding->withdrawn)
			continue;
		struct fault *fault = rdt_map_entry(
			&faults.by_fingerprint, RDT_BYTES(finding->fingerprint), sizeof(*fault));

		if (!fault->shown.finding) {
			fault->shown.finding = finding;
			rdt_vec_push(heap, &faults.all, fault);
		}
		fault->shown.count += (int64_t)finding->count;
		if (finding->subject && *finding->subject)
			rdt_vec_push(heap, &fault->with_subjects, finding);
	}
	rdt_vec_each(fault, &faults.all)
		rdt_vec_each(former, &(*fault)->shown.finding->former_fingerprints)
			if (!rdt_map_get(&faults.by_fingerprint, RDT_BYTES(*former)))
				rdt_map_put(&faults.by_fingerprint, RDT_BYTES(*former), *fault);
	return faults;
}

/* Two faults that merely replace the same older one are not the same. */
static const struct fault *counterpart(const struct faults *others, const struct fault *fault)
{
	const struct rdt_finding *finding = fault->shown.finding;
	const struct fault *other =
		rdt_map_get(&others->by_fingerprint, RDT_BYTES(finding->fingerprint));

	if (other)
		return other;
	rdt_vec_each(former, &finding->former_fingerprints) {
		other = rdt_map_get(&others->by_fingerprint, RDT_BYTES(*former));
		if (other && other->shown.finding->fingerprint == *former)
			return other;
	}
	return NULL;
}

/* Adds the subject, less the pid that changes from run to run. False if it was there. */
static bool add_subject(struct rdt_map *seen, const struct rdt_finding *finding)
{
	struct rdt_buf pid = { .heap = seen->heap };
	const char *subject = finding->subject, *at;

	rdt_buf_putc(&pid, ':');
	rdt_value_print(&pid, rdt_fields_get(finding->fields, "pid"));
	while (pid.len > 1 && (at = strstr(subject, rdt_buf_cstr(&pid))))
		subject = rdt_format(seen->heap, "%.*s%s", (int)(at - subject), subject,
		                     at + pid.len);
	return rdt_map_add(seen, rdt_str_of(subject));
}

static struct rdt_names new_subjects(struct rdt_heap *heap, const struct fault *good,
                                     const struct fault *bad)
{
	struct rdt_map seen = { .heap = heap };
	struct rdt_names fresh = { 0 };

	rdt_vec_each(finding, &good->with_subjects)
		(void)add_subject(&seen, *finding);
	rdt_vec_each(finding, &bad->with_subjects)
		if (add_subject(&seen, *finding))
			rdt_vec_push(heap, &fresh, (*finding)->subject);
	return fresh;
}

static void compare(struct rdt_diff *diff, const struct fault *good, const struct fault *bad)
{
	struct rdt_diff_fault fault = bad->shown;
	enum rdt_severity severity = fault.finding->severity;

	if (good) {
		fault.good_count = good->shown.count;
		fault.good_severity = good->shown.finding->severity;
		fault.new_subjects = new_subjects(diff->heap, good, bad);
	}
	bool more = fault.count / COUNT_FACTOR >= fault.good_count &&
	            fault.count - fault.good_count >= COUNT_STEP;

	/* What was harmless in GOOD is no excuse for a fault in BAD. */
	if (!good || (fault.good_severity == RDT_INFO && severity > RDT_INFO))
		rdt_vec_push(diff->heap, &diff->fresh, fault);
	else if (severity > RDT_INFO &&
	         (more || fault.new_subjects.count || severity > fault.good_severity))
		rdt_vec_push(diff->heap, &diff->worse, fault);
}

void rdt_diff_findings(struct rdt_diff *diff)
{
	struct faults good = load(diff->heap, &diff->runs[RDT_GOOD]);
	struct faults bad = load(diff->heap, &diff->runs[RDT_BAD]);

	rdt_vec_each(fault, &bad.all)
		compare(diff, counterpart(&good, *fault), *fault);
	rdt_vec_each(fault, &good.all)
		if (!counterpart(&bad, *fault))
			rdt_vec_push(diff->heap, &diff->gone, (*fault)->shown);
}
