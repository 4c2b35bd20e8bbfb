/* Each failed job: its origin and blame, and a picture of its ranks. */
#include "output/report/jobs.h"

#include "output/html/rank_chart.h"

#define MAX_PICTURES 3
#define RANKS_BYTES 160

static void put_job(struct html *page, const struct rdt_job *job)
{
	const struct rdt_finding *cause = job->origin.finding;

	html_put(page, "<article class=\"error\">\n<h3>%s</h3>\n<dl>\n<dt>Blame</dt><dd>%s</dd>\n",
	         html_text(page, rdt_job_headline(page->heap, page->result, job)),
	         rdt_job_blame_text(job));
	if (cause)
		html_put(page, "<dt>Cause</dt><dd>%s %s %s</dd>\n", html_chip(page, cause),
		         html_text(page, cause->title),
		         html_place(page, RDT_LINE_KEY(cause->at.source, cause->at.line)));
	html_term(page, "How", job->explanation);
	if (job->affected)
		html_put(page, "<dt>Ranks</dt><dd>%s timed out or lost a peer</dd>\n",
		         html_ranks(page, job->affected, RANKS_BYTES));
	html_steps(page, &job->next);
	html_put(page, "</dl>\n</article>\n");
}

void html_jobs(struct html *page)
{
	size_t shown = rdt_jobs_to_show(page->report);

	for (size_t i = 0; i < shown; i++) {
		put_job(page, &page->result->jobs.at[i]);
		if (i >= MAX_PICTURES)
			continue;
		struct html_rank_chart chart = html_chart_ranks(page, &page->result->jobs.at[i]);

		if (chart.lanes.count)
			html_draw_ranks(page, &chart, rdt_format(page->heap, "ranks-%zu", i + 1));
	}
	html_left_out(page, rdt_jobs_left_out(page->report), "failed job", HTML_SEE_VERBOSE);
}
