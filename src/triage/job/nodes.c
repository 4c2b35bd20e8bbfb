/* Joins a job's failure to the faults in its nodes' kernel logs and state. */
#include "triage/job/weighing.h"
#include "triage/tracked.h"
#include "util/clock.h"

#include <time.h>

/* Allows for clocks that differ, and for the retries of a connection. */
#define SLACK_US (120 * RDT_SECOND_US)
/* PyTorch's longest default, for a timeout that does not give its length. */
#define USUAL_TIMEOUT_US (1800 * RDT_SECOND_US)
#define ZONE_STEP_US (1800 * RDT_SECOND_US)
#define MAX_ZONE_STEPS 28
/* An Xid's address lacks the function: 0000:9b:00. */
#define PCI_DEVICE_BYTES 10
/* Among more logs than a paste has, a fault without a date must be tied to the job otherwise. */
#define MAX_PASTED_LOGS 3

/* How a fault's time fits the job's, the worst first. */
enum timing {
	OUTSIDE,
	UNDATED,
	STILL_THERE, /* it began before the job, and had not ended */
	OTHER_ZONE,
	IN_TIME,
};

/* What else ties a fault to the job, the weakest first. */
enum tie {
	FOREIGN,
	UNTIED,
	BY_HOST, /* another way points at its host */
	BY_PROCESS,
};

/* When a fault may have caused the failure, in microseconds from its first sign. */
struct window {
	int64_t failed_us; /* on the wall clock, or RDT_UNKNOWN */
	int64_t from_us, to_us, started_us;
	bool is_open; /* no error has a date, so failed_us is only the last that the job printed */
};

struct candidate {
	struct rdt_finding *finding;
	struct rdt_who who;
	enum rdt_blame blame;
	enum timing timing;
	enum tie tie;
	int64_t before_us; /* before the first sign of failure, or RDT_UNKNOWN */
};

/* A line without a date has the last one before it, which may be the job's start. */
static bool has_own_date(const struct rdt_finding *finding)
{
	rdt_vec_each(line, &finding->evidence) {
		struct rdt_str text = (*line)->text;

		for (size_t i = 2; i + 5 < text.len; i++)
			if (text.ptr[i] == ':' && text.ptr[i + 3] == ':' &&
			    rdt_is_digit(text.ptr[i - 1]) && rdt_is_digit(text.ptr[i - 2]) &&
			    (i == 2 || !rdt_is_digit(text.ptr[i - 3])) &&
			    rdt_is_digit(text.ptr[i + 1]) && rdt_is_digit(text.ptr[i + 2]) &&
			    rdt_is_digit(text.ptr[i + 4]))
				return true;
	}
	return finding->at.time_us != RDT_UNKNOWN && !finding->by_rank.count;
}

void rdt_find_failure_time(struct rdt_weighing *job)
{
	struct rdt_map dated = { .heap = job->heap }, undated = { .heap = job->heap };

	job->failed_us = RDT_UNKNOWN;
	rdt_vec_each(sighting, &job->sightings) {
		struct rdt_str key = RDT_BYTES(sighting->finding->id);
		int64_t us = sighting->at.wall_us;

		if (sighting->finding->severity <
		    (sighting->role == RDT_ROLE_BYSTANDER ? RDT_WARNING : RDT_ERROR))
			continue;
		if (!rdt_map_get(&dated, key) && !rdt_map_get(&undated, key))
			rdt_map_put(has_own_date(sighting->finding) ? &dated : &undated, key,
			            sighting);
		if (us != RDT_UNKNOWN && rdt_map_get(&dated, key) &&
		    (job->failed_us == RDT_UNKNOWN || us < job->failed_us))
			job->failed_us = us;
	}
	job->partly_dated = undated.count;
}

static struct window window_of(const struct rdt_weighing *job)
{
	struct window window = { job->failed_us, -SLACK_US, SLACK_US, INT64_MIN, false };
	const struct rdt_sighting *wait = job->first_wait;
	int64_t started_us = job->attempt->first.wall_us;

	if (window.failed_us == RDT_UNKNOWN)
		return (struct window){ .failed_us = job->attempt->last.wall_us, .is_open = true };
	if (wait) {
		int64_t ms = rdt_number_of(wait->fields, "timeout_ms");

		window.from_us -= ms > 0 && ms < RDT_DAY_US / 1000 ? ms * 1000 : USUAL_TIMEOUT_US;
	}
	/* An error without a date came some time before the launcher noticed. */
	if (job->partly_dated)
		window.from_us -= SLACK_US;
	/* If the output begins with the failure, it does not show when the job began. */
	if (started_us != RDT_UNKNOWN && started_us < window.failed_us - SLACK_US / 4)
		window.started_us = started_us - window.failed_us;
	return window;
}

static int64_t without_year(int64_t us)
{
	time_t seconds = (time_t)(us / RDT_SECOND_US);
	struct tm date;

	if (!gmtime_r(&seconds, &date))
		return 0;
	date.tm_year = 70;
	return (int64_t)timegm(&date) * RDT_SECOND_US + us % RDT_SECOND_US;
}

/* A time of the scope, from the first sign of failure. A missing year is the nearest one. */
static int64_t from_failure(const struct rdt_weighing *job, const struct window *window,
                            const struct rdt_scope *scope, int64_t time_us)
{
	int64_t wall_us = time_us + scope->wall_offset_us;

	if (scope->wall_has_year && job->attempt->has_year)
		return wall_us - window->failed_us;
	int64_t us = without_year(wall_us) - without_year(window->failed_us);

	if (llabs(us) > 183 * RDT_DAY_US)
		us += us < 0 ? 365 * RDT_DAY_US : -365 * RDT_DAY_US;
	return us;
}

static bool overlaps(const struct window *window, int64_t first_us, int64_t last_us)
{
	return first_us <= window->to_us && last_us >= window->from_us &&
	       last_us >= window->started_us;
}

static enum timing time_span(const struct window *window, int64_t first_us, int64_t last_us,
                             bool lasts)
{
	if (window->is_open)
		return last_us < -RDT_DAY_US ? OUTSIDE : UNDATED;
	if (overlaps(window, first_us, last_us))
		return IN_TIME;
	for (int64_t step = -MAX_ZONE_STEPS; step <= MAX_ZONE_STEPS; step++)
		if (overlaps(window, first_us + step * ZONE_STEP_US,
		             first_us + step * ZONE_STEP_US))
			return OTHER_ZONE;
	return lasts && first_us < 0 && first_us > -RDT_DAY_US ? STILL_THERE : OUTSIDE;
}

static void time_fault(const struct rdt_weighing *job, const struct window *window,
                       struct candidate *fault)
{
	struct rdt_finding *finding = fault->finding;
	const struct rdt_scope *scope = finding->scope;
	struct rdt_span whole = { .first = finding->at, .last = finding->at };
	const struct rdt_span *spans = &whole;
	size_t count = 1;

	fault->before_us = RDT_UNKNOWN;
	fault->timing = finding->outcome == RDT_OUTCOME_RECOVERED ? OUTSIDE : UNDATED;
	if (window->failed_us == RDT_UNKNOWN || finding->at.time_us == RDT_UNKNOWN ||
	    scope->wall_offset_us == RDT_UNKNOWN)
		return;
	if (finding->id > job->saved) {
		spans = rdt_tracked_of(finding)->spans.at;
		count = rdt_tracked_of(finding)->spans.count;
	}
	fault->timing = OUTSIDE;
	for (const struct rdt_span *span = spans; span < spans + count; span++) {
		int64_t end_us = span->ended ? span->end.time_us : span->last.time_us;

		if (span->first.time_us == RDT_UNKNOWN || end_us == RDT_UNKNOWN)
			continue;
		int64_t first_us = from_failure(job, window, scope, span->first.time_us);
		enum timing timing =
			time_span(window, first_us, from_failure(job, window, scope, end_us),
		                  !span->ended && finding->outcome == RDT_OUTCOME_ONGOING);

		if (timing == UNDATED && span->ended && span->outcome == RDT_OUTCOME_RECOVERED)
			continue;
		if (timing > fault->timing) {
			fault->timing = timing;
			fault->before_us = timing == UNDATED ? RDT_UNKNOWN : -first_us;
		}
	}
}

static bool has_pci(const struct rdt_process *process, struct rdt_str pci)
{
	return process->pci && pci.len >= PCI_DEVICE_BYTES &&
	       !strncasecmp(process->pci, pci.ptr, PCI_DEVICE_BYTES);
}

static bool uses_adapter(const struct rdt_process *process, struct rdt_str dev)
{
	struct rdt_str list = rdt_str_of(process->devs), word;

	while (rdt_str_next_word(&list, &word))
		if (rdt_str_equal(word, dev))
			return true;
	return false;
}

/* Looks for the fault's process, GPU and adapter among the job's, and takes the rank from them. */
static enum tie tie_to_processes(const struct rdt_processes *processes, struct candidate *fault)
{
	const struct rdt_fields *fields = fault->finding->fields;
	struct rdt_str pci = rdt_fields_get(fields, "pci").text;
	struct rdt_str dev = rdt_fields_get(fields, "dev").text;
	int64_t pid = rdt_number_of(fields, "pid");
	bool devs_known = false, dev_used = false;

	rdt_vec_each(each, processes) {
		const struct rdt_process *process = *each;

		if (pid != RDT_UNKNOWN && process->pid == pid) {
			fault->who.rank = process->rank;
			return BY_PROCESS;
		}
		if (fault->who.host && has_pci(process, pci))
			fault->who.rank = process->rank;
		devs_known |= process->devs != NULL;
		dev_used |= uses_adapter(process, dev);
	}
	return dev.len && devs_known && !dev_used ? FOREIGN : UNTIED;
}

static bool all_hosts_known(const struct rdt_weighing *job)
{
	return job->attempt->size != RDT_UNKNOWN && job->placed_ranks >= job->attempt->size;
}

static void tie_fault(const struct rdt_weighing *job, const struct rdt_answer *answer,
                      struct candidate *fault)
{
	const struct rdt_job_host *host = fault->who.host;
	bool named = host && (host == answer->who.host ||
	                      (!answer->who.host &&
	                       ((host == job->pair[0] && fault->blame == RDT_BLAME_NETWORK) ||
	                        host == job->pair[1])));

	fault->tie = tie_to_processes(host ? &host->processes : &job->attempt->processes, fault);
	if (fault->tie != UNTIED)
		return;
	if (named || (fault->who.rank != RDT_UNKNOWN && fault->who.rank == answer->who.rank))
		fault->tie = BY_HOST;
	else if (host && !host->in_job && all_hosts_known(job))
		fault->tie = FOREIGN;
}

/* Whether the fault could bring about what the job's own output shows. */
static bool may_explain(const struct rdt_weighing *job, const struct rdt_answer *answer,
                        const struct candidate *fault)
{
	bool printed = answer->way == RDT_WAY_OWN_FAULT ||
	               (answer->way == RDT_WAY_ALIKE && answer->blame != RDT_BLAME_UNKNOWN);

	if (fault->blame == RDT_BLAME_NETWORK)
		return printed ? answer->blame == RDT_BLAME_NETWORK : job->first_complaint != NULL;
	if (!printed || fault->tie == BY_PROCESS)
		return true;
	return (fault->tie == BY_HOST || !answer->who.host || !fault->who.host) &&
	       (fault->blame == answer->blame ||
	        rdt_ruleset_among(job->result->rules, answer->finding->rule,
	                          &job->knowledge->may_be_hardware) ||
	        (fault->tie == BY_HOST && fault->timing == IN_TIME));
}

static bool is_suspect(const struct rdt_weighing *job, const struct rdt_answer *answer,
                       const struct candidate *fault)
{
	bool grave = fault->finding->severity >= RDT_ERROR;

	if (fault->tie == FOREIGN || fault->timing == OUTSIDE || !may_explain(job, answer, fault))
		return false;
	/* A port that goes down is harmless in its host's log, until others lose that host. */
	if (!grave && fault->blame != RDT_BLAME_NETWORK)
		return false;
	if (fault->tie == BY_PROCESS &&
	    (!answer->who.host || !fault->who.host || answer->who.host == fault->who.host))
		return true;
	if (fault->tie == BY_HOST)
		return grave || fault->timing >= STILL_THERE ||
		       (fault->finding->severity == RDT_WARNING &&
		        answer->blame == RDT_BLAME_NETWORK);
	if (answer->who.host && fault->who.host &&
	    (answer->way != RDT_WAY_LAUNCHER || answer->killed))
		return false;
	if (fault->timing == UNDATED)
		return grave && job->result->scopes->count <= MAX_PASTED_LOGS;
	return fault->timing == IN_TIME && (grave || !rdt_is_somebody(answer->who));
}

/* A GPU's fault that can be neither tied to an error nor ruled out leaves its blame open. */
static bool casts_doubt(const struct rdt_weighing *job, const struct rdt_answer *answer,
                        const struct candidate *fault)
{
	return answer->way == RDT_WAY_OWN_FAULT && answer->blame == RDT_BLAME_APPLICATION &&
	       !answer->who.host && fault->tie == UNTIED && fault->timing == UNDATED &&
	       fault->blame == RDT_BLAME_GPU &&
	       rdt_ruleset_among(job->result->rules, answer->finding->rule,
	                         &job->knowledge->may_be_hardware);
}

static int strength(const struct candidate *fault)
{
	return 16 * (int)fault->tie + 2 * (int)fault->timing +
	       (fault->finding->severity >= RDT_ERROR);
}

static struct rdt_answer answer_for(struct rdt_weighing *job, const struct rdt_answer *before,
                                    const struct candidate *fault)
{
	struct rdt_answer answer = { .way = RDT_WAY_OWN_FAULT,
		                     .who = fault->who,
		                     .blame = fault->blame,
		                     .finding = fault->finding,
		                     .device = rdt_device_of(job->heap, fault->finding->fields),
		                     .count = 1 };

	if (!answer.who.host && answer.who.rank == RDT_UNKNOWN && before->way == RDT_WAY_OWN_FAULT)
		answer.who = before->who;
	if (answer.who.rank == RDT_UNKNOWN &&
	    (!before->who.host || before->who.host == answer.who.host) &&
	    (before->who.host || before->way == RDT_WAY_OWN_FAULT))
		answer.who.rank = before->who.rank;
	rdt_set_fact(job, "in_node_log", rdt_int(1));
	rdt_set_fact(job, "undated", rdt_int(fault->timing == UNDATED));
	rdt_set_fact(job, "other_zone", rdt_int(fault->timing == OTHER_ZONE));
	rdt_set_fact(job, "tied", rdt_int(fault->tie >= BY_HOST));
	if (fault->timing != OTHER_ZONE && fault->before_us > 0)
		rdt_set_fact(job, "seconds_before", rdt_int(fault->before_us / RDT_SECOND_US));
	return answer;
}

static bool has_job_output(const struct rdt_weighing *job, uint32_t source)
{
	rdt_vec_each(sighting, &job->sightings)
		if (sighting->at.source == source)
			return true;
	rdt_vec_each(process, &job->attempt->processes)
		if ((*process)->lines && (*process)->last.source == source)
			return true;
	return false;
}

bool rdt_has_node_log(struct rdt_weighing *job, const struct rdt_job_host *host)
{
	rdt_vec_each(each, job->result->scopes) {
		const struct rdt_scope *scope = *each;

		/* A tool's output has no times. */
		if (scope->logged_us != RDT_UNKNOWN &&
		    rdt_job_host(job, rdt_str_of(scope->host)) == host &&
		    !has_job_output(job, scope->first_source))
			return true;
	}
	return false;
}

struct rdt_answer rdt_weigh_nodes(struct rdt_weighing *job, struct rdt_answer answer)
{
	const struct window window = window_of(job);
	struct candidate best = { 0 };
	bool several_hosts = false, in_doubt = false;

	rdt_vec_each(each, job->node_faults) {
		struct candidate fault = { .finding = *each, .who = RDT_NOBODY };

		time_fault(job, &window, &fault);
		if (fault.timing == OUTSIDE)
			continue;
		fault.who.host = rdt_job_host(job, rdt_str_of((*each)->scope->host));
		fault.blame = rdt_blame_of(job->result->rules, *each);
		tie_fault(job, &answer, &fault);
		if (!is_suspect(job, &answer, &fault)) {
			in_doubt |= casts_doubt(job, &answer, &fault);
			continue;
		}
		int order = best.finding ? strength(&fault) - strength(&best) : 1;

		if (order >= 0)
			several_hosts =
				!order && (several_hosts || fault.who.host != best.who.host);
		if (order > 0 || (!order && fault.before_us > best.before_us))
			best = fault;
	}
	if (!best.finding && in_doubt)
		answer.blame = RDT_BLAME_UNKNOWN;
	if (!best.finding || (several_hosts && best.timing == UNDATED))
		return answer;
	answer = answer_for(job, &answer, &best);
	if (several_hosts) {
		answer.way = RDT_WAY_ALIKE;
		answer.who = RDT_NOBODY;
		answer.device = (struct rdt_device){ 0 };
	}
	return answer;
}
