#include "output/report/history.h"

#include "core/lookup.h"
#include "output/writer/json.h"
#include "output/writer/page.h"

#define MAX_MARKS 60
#define MAX_TESTS 6

static const char *run_text(const struct rdt_past *past, size_t run, const char *kernel)
{
	const char *path = past->runs.at[run].path;

	return kernel ? rdt_format(past->heap, "%s (kernel %s)", path, kernel) : path;
}

static const struct rdt_sighting *last_of(const struct rdt_past_fault *fault)
{
	return &fault->sightings.at[fault->sightings.count - 1];
}

/* The last run that was free of it before it first came, or SIZE_MAX. */
static size_t last_good(const struct rdt_past_fault *fault)
{
	const char *mark = memrchr(fault->marks, '.', fault->sightings.at->run);

	return mark ? (size_t)(mark - fault->marks) : SIZE_MAX;
}

static void put_fault(const struct rdt_page *page, const struct rdt_past *past,
                      const struct rdt_past_fault *fault)
{
	static const char *const leads[] = { "NEW     ", "FLAKY   ", "ALWAYS  ", "GONE    " };
	const struct rdt_sighting *first = fault->sightings.at, *last = last_of(fault);
	size_t hidden = past->runs.count > MAX_MARKS ? past->runs.count - MAX_MARKS : 0;
	size_t good = last_good(fault);

	rdt_page_blank(page);
	rdt_page_text(page, leads[fault->trend], fault->title);
	rdt_page_printf(page, "  Fault:  ", RDT_FINGERPRINT ", %s, %s", fault->fingerprint,
	                rdt_severity_names[fault->severity], fault->rule);
	rdt_page_printf(page, "  Runs:   ", "%s%s  %zu of %zu (%zu%%), %s", hidden ? "<" : "",
	                fault->marks + hidden, fault->sightings.count, fault->chances,
	                (fault->sightings.count * 100 + fault->chances / 2) / fault->chances,
	                rdt_count_text(page->heap, fault->count, "time"));
	if (fault->trend == RDT_TREND_NEW)
		rdt_page_text(page, "  Not in: ", run_text(past, good, past->runs.at[good].kernel));
	rdt_page_text(page, "  First:  ", run_text(past, first->run, first->kernel));
	rdt_page_text(page, "  Last:   ", run_text(past, last->run, last->kernel));
	if (fault->tests.count)
		rdt_page_text(page,
		              "  Tests:  ", rdt_list_text(page->heap, &fault->tests, MAX_TESTS));
}

void rdt_past_print_text(const struct rdt_past *past, FILE *out)
{
	const struct rdt_page page = { past->heap, out, false };
	struct rdt_buf text = { .heap = past->heap };
	size_t counts[RDT_TRENDS] = { 0 }, partial = 0;

	rdt_vec_each(fault, &past->faults)
		counts[(*fault)->trend]++;
	rdt_vec_each(run, &past->runs)
		partial += !run->is_whole;
	rdt_buf_printf(&text, "%s: %s", rdt_count_text(past->heap, past->runs.count, "run"),
	               past->faults.count ? rdt_count_text(past->heap, past->faults.count, "fault")
	                                  : "no faults");
	for (size_t i = 0; i < RDT_TRENDS; i++)
		if (counts[i])
			rdt_buf_printf(&text, ", %zu %s", counts[i], rdt_trend_names[i]);
	if (partial)
		rdt_buf_printf(&text, "; %s incomplete",
		               rdt_count_text(past->heap, partial, "run"));
	rdt_page_text(&page, NULL, rdt_buf_cstr(&text));
	rdt_vec_each(fault, &past->faults)
		put_fault(&page, past, *fault);
	if (!past->faults.count)
		return;
	rdt_page_blank(&page);
	rdt_page_printf(
		&page, "Runs: ",
		"from %s to %s. X: it came. A dot: it did not. ?: the run was incomplete, or "
		"left out the fault's tests.",
		past->runs.at->path, past->runs.at[past->runs.count - 1].path);
}

static void put_sighting(struct rdt_json *json, const char *key, const struct rdt_past *past,
                         const struct rdt_sighting *sighting)
{
	rdt_json_object(json, key);
	rdt_json_ordinal(json, "run", sighting->run + 1);
	rdt_json_text(json, "path", past->runs.at[sighting->run].path);
	rdt_json_text(json, "kernel", sighting->kernel);
	rdt_json_number(json, "count", (int64_t)sighting->count);
	rdt_json_close(json);
}

static void put_json_fault(struct rdt_json *json, const struct rdt_past *past,
                           const struct rdt_past_fault *fault)
{
	rdt_json_fingerprint(json, "fingerprint", fault->fingerprint);
	rdt_json_text(json, "rule", fault->rule);
	rdt_json_text(json, "severity", rdt_severity_names[fault->severity]);
	rdt_json_text(json, "title", fault->title);
	rdt_json_text(json, "trend", rdt_trend_names[fault->trend]);
	rdt_json_text(json, "marks", fault->marks);
	rdt_json_number(json, "runs", (int64_t)fault->sightings.count);
	rdt_json_number(json, "of_runs", (int64_t)fault->chances);
	rdt_json_number(json, "count", (int64_t)fault->count);
	put_sighting(json, "first", past, fault->sightings.at);
	put_sighting(json, "last", past, last_of(fault));
	rdt_json_texts(json, "tests", &fault->tests);
}

void rdt_past_print_json(const struct rdt_past *past, FILE *out)
{
	struct rdt_json *json = rdt_json_begin(past->heap, RDT_JSON_DOCUMENT, out);

	rdt_json_number(json, "format", 1);
	rdt_json_each(run, &past->runs, json, "runs") {
		rdt_json_text(json, "path", run->path);
		rdt_json_text(json, "kernel", run->kernel);
		rdt_json_bool(json, "complete", run->is_whole);
	}
	rdt_json_each(fault, &past->faults, json, "faults")
		put_json_fault(json, past, *fault);
	rdt_json_end(json);
}
