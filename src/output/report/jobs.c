#include "output/report/jobs.h"

#include "triage/job/certainty.h"

#include <inttypes.h>

#define SHOWN_JOBS 3

static void add_origin(struct rdt_buf *text, const struct rdt_result *result,
                       const struct rdt_job *job)
{
	static const char *const verbs[] = { [RDT_CERTAINTY_SHOWN] = "began",
		                             [RDT_CERTAINTY_LIKELY] = "probably began",
		                             [RDT_CERTAINTY_POSSIBLE] = "may have begun" };
	const char *host = job->origin.host;
	bool has_rank = job->origin.rank != RDT_UNKNOWN;

	if (!host && !has_rank) {
		rdt_buf_puts(text, job->way == RDT_WAY_ALIKE
		                           ? "no one node is to blame"
		                           : "the input does not show on which node");
		return;
	}
	rdt_buf_printf(text, "it %s on %s%s",
	               verbs[rdt_origin_certainty(text->heap, result->rules, job)],
	               host ? host : "", host && has_rank ? ", " : "");
	if (has_rank)
		rdt_buf_printf(text, "rank %" PRId64, job->origin.rank);
	if (has_rank && job->ranks > job->origin.rank)
		rdt_buf_printf(text, " of %" PRId64, job->ranks);
	if (job->origin.device)
		rdt_buf_printf(text, ", at %s", job->origin.device);
}

const char *rdt_job_headline(struct rdt_heap *heap, const struct rdt_result *result,
                             const struct rdt_job *job)
{
	struct rdt_buf text = { .heap = heap };

	if (job->id)
		rdt_buf_printf(&text, "job %s: ", job->id);
	else
		rdt_buf_puts(&text, "the job ");
	if (!job->failed) {
		rdt_buf_puts(&text, "shows no failure");
		return rdt_buf_cstr(&text);
	}
	rdt_buf_puts(&text, rdt_job_was_stopped(job) ? "was stopped" : "failed");
	if (job->failed_at)
		rdt_buf_printf(&text, " at %s", job->failed_at);
	rdt_buf_puts(&text, "; ");
	if (rdt_job_was_stopped(job))
		rdt_buf_puts(&text, job->origin.finding->title);
	else
		add_origin(&text, result, job);
	return rdt_buf_cstr(&text);
}

const char *rdt_job_blame_text(const struct rdt_job *job)
{
	static const char *const texts[] = {
		[RDT_BLAME_NETWORK] = "the network",
		[RDT_BLAME_GPU] = "a GPU; it is not the network",
		[RDT_BLAME_HOST] = "the host; it is not the network",
		[RDT_BLAME_APPLICATION] = "the application; it is not the network",
		[RDT_BLAME_CONFIGURATION] = "a setting or limit; it is not a fault of the network",
		[RDT_BLAME_UNKNOWN] = "unknown",
	};

	if (job->blame == RDT_BLAME_UNKNOWN && rdt_job_was_stopped(job))
		return "none that this output shows";
	return texts[job->blame];
}

static size_t count_failed(const struct rdt_jobs *jobs)
{
	size_t count = 0;

	while (count < jobs->count && jobs->at[count].failed)
		count++;
	return count;
}

size_t rdt_jobs_to_show(const struct rdt_report *report)
{
	return rdt_report_limit(report, count_failed(&report->result->jobs), SHOWN_JOBS);
}

size_t rdt_jobs_left_out(const struct rdt_report *report)
{
	return count_failed(&report->result->jobs) - rdt_jobs_to_show(report);
}
