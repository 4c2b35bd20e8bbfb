/* Chooses, for a job whose findings show only that it ended, the unknown line that says why. */
#include "triage/job/weighing.h"

/* How many lines may lie between the words and the ending, by grade. Stack traces stand there. */
static const uint64_t reach[] = { [RDT_GRADE_PEER] = 40,
	                          [RDT_GRADE_FAILURE] = 12,
	                          [RDT_GRADE_ERROR] = 80,
	                          [RDT_GRADE_FATAL] = 400 };
/* A launcher's notice may overtake what the rank wrote. */
#define MAX_LINES_LATE 30
#define MAX_LINES_IN_MESSAGE 3
#define MAX_LINES_FROM_END 60
/* A process that went on for this long after an error did not end by it. */
#define MAX_EARLY_US (300 * RDT_SECOND_US)
#define NO_GRADE (RDT_GRADE_FATAL + 1)

static bool is_ending(const struct rdt_sighting *sighting)
{
	return rdt_is_failure(sighting) ||
	       (sighting->role == RDT_ROLE_BYSTANDER && sighting->finding->severity > RDT_INFO);
}

static struct rdt_process *process_of(const struct rdt_words *words)
{
	return words->speaker.process ? rdt_process_now(words->speaker.process) : NULL;
}

static struct rdt_who who_said(struct rdt_weighing *job, const struct rdt_words *words)
{
	const struct rdt_process *process = process_of(words);

	if (!process || !process->attempt->id)
		return RDT_NOBODY;
	return (struct rdt_who){ rdt_job_host(job, rdt_str_of(process->host)), process->rank };
}

static bool surely_differ(struct rdt_who a, struct rdt_who b)
{
	return (a.host && b.host && a.host != b.host) ||
	       (a.rank != RDT_UNKNOWN && b.rank != RDT_UNKNOWN && a.rank != b.rank);
}

static bool stands_after(const struct rdt_words *words, const struct rdt_sighting *sighting)
{
	return words->line.at.source == sighting->at.source &&
	       words->line.at.line > sighting->at.line;
}

/* A launcher's notice that a process ended itself. */
static bool is_exit(struct rdt_weighing *job, const struct rdt_sighting *sighting)
{
	return sighting->role == RDT_ROLE_LAUNCHER &&
	       rdt_number_of(sighting->fields, "status") != RDT_UNKNOWN &&
	       !rdt_holds_for(job, job->knowledge->killed, sighting) &&
	       !rdt_holds_for(job, job->knowledge->stopped, sighting);
}

/* The least grade at which the words tell more than this finding does. */
static int grade_to_beat(struct rdt_weighing *job, const struct rdt_words *words,
                         const struct rdt_sighting *sighting, bool cleaned_up)
{
	bool is_other = surely_differ(who_said(job, words), sighting->who);
	bool is_late = stands_after(words, sighting);

	if (sighting->role == RDT_ROLE_BYSTANDER)
		return RDT_GRADE_PEER;
	if (rdt_holds_for(job, job->knowledge->killed, sighting)) {
		if (cleaned_up && sighting->role == RDT_ROLE_LAUNCHER)
			return RDT_GRADE_ERROR;
		/* The others fail in many ways once a rank has died. */
		if (is_late || is_other)
			return NO_GRADE;
		return sighting->role == RDT_ROLE_OWN_FAULT ? RDT_GRADE_ERROR : RDT_GRADE_FATAL;
	}
	if (rdt_is_complaint(sighting)) {
		if (sighting->blame == RDT_BLAME_NETWORK ||
		    (is_late && (!is_other || sighting->role == RDT_ROLE_WAITING)))
			return NO_GRADE;
		return sighting->role == RDT_ROLE_WAITING ? RDT_GRADE_FATAL : RDT_GRADE_ERROR;
	}
	if (sighting->role == RDT_ROLE_NONE && sighting->blame == RDT_BLAME_UNKNOWN)
		return is_late                   ? NO_GRADE
		       : sighting->finding->rdma ? RDT_GRADE_FATAL
		                                 : RDT_GRADE_ERROR;
	/* An exit status may have a blame, and still does not say which file was missing. */
	return sighting->role == RDT_ROLE_LAUNCHER &&
	                       (sighting->blame == RDT_BLAME_UNKNOWN || is_exit(job, sighting)) &&
	                       !rdt_ruleset_among(job->result->rules, sighting->finding->rule,
	                                          &job->knowledge->lost_nodes)
	               ? RDT_GRADE_PEER
	               : NO_GRADE;
}

static bool is_near(struct rdt_weighing *job, const struct rdt_words *words,
                    const struct rdt_sighting *ending)
{
	const struct rdt_place *at = &words->line.at;
	const struct rdt_process *process = process_of(words);

	if (at->source != ending->at.source)
		return false;
	if (at->line > ending->at.line)
		return words->grade >= RDT_GRADE_ERROR &&
		       at->line - ending->at.line <= MAX_LINES_LATE &&
		       rdt_holds_for(job, job->knowledge->overtakes, ending) &&
		       !surely_differ(who_said(job, words), ending->who);
	if (process && words->speaker.at.wall_us != RDT_UNKNOWN &&
	    ending->at.wall_us != RDT_UNKNOWN && words->grade < RDT_GRADE_FATAL &&
	    ending->at.wall_us - rdt_attempt_date(process->attempt, words->speaker.at.wall_us) >
	            MAX_EARLY_US)
		return false;
	return ending->at.line - at->line <= reach[words->grade];
}

/* A rank's own file has no launcher's notice, and neither has many an excerpt. */
static bool ends_its_file(struct rdt_weighing *job, const struct rdt_words *words, bool failed)
{
	const struct rdt_place *at = &words->line.at;
	uint64_t lines = job->result->sources->at[at->source - 1]->lines;

	/* After a launcher's notice, a file ends with what its other processes say of that. */
	rdt_vec_each(sighting, &job->sightings)
		if (rdt_is_failure(sighting) && stands_after(words, sighting))
			return false;
	return words->grade >= (failed ? RDT_GRADE_ERROR : RDT_GRADE_FATAL) &&
	       rdt_is_somebody(who_said(job, words)) &&
	       at->line + (failed ? MAX_LINES_IN_MESSAGE : 0) +
	                       (words->grade == RDT_GRADE_FATAL ? MAX_LINES_FROM_END : 0) >=
	               lines;
}

/* Some launchers end the other ranks with SIGKILL, and print a notice for each. */
static bool killed_several(struct rdt_weighing *job)
{
	const struct rdt_sighting *first = NULL;

	rdt_vec_each(sighting, &job->sightings) {
		if (sighting->role != RDT_ROLE_LAUNCHER ||
		    !rdt_holds_for(job, job->knowledge->killed, sighting))
			continue;
		if (first && surely_differ(first->who, sighting->who))
			return true;
		first = first ? first : sighting;
	}
	return false;
}

/* If only other processes exited, this one was still running when the launcher stopped it. */
static bool outlived_others(struct rdt_weighing *job, const struct rdt_words *words)
{
	bool others_exited = false;

	rdt_vec_each(sighting, &job->sightings) {
		if (!is_exit(job, sighting))
			continue;
		if (!surely_differ(who_said(job, words), sighting->who))
			return false;
		others_exited = true;
	}
	return others_exited;
}

static bool may_be_cause(struct rdt_weighing *job, const struct rdt_words *words, bool cleaned_up)
{
	bool failed = false, near = false;

	for (size_t i = 0; i < job->sightings.count && !near; i++) {
		const struct rdt_sighting *sighting = &job->sightings.at[i];

		failed |= rdt_is_failure(sighting);
		near = is_ending(sighting) && is_near(job, words, sighting) &&
		       (rdt_is_failure(sighting) || words->grade >= RDT_GRADE_ERROR);
	}
	if ((!near && !ends_its_file(job, words, failed)) ||
	    (words->grade < RDT_GRADE_FATAL && outlived_others(job, words)))
		return false;
	rdt_vec_each(sighting, &job->sightings)
		if (is_ending(sighting) &&
		    (int)words->grade < grade_to_beat(job, words, sighting, cleaned_up))
			return false;
	return true;
}

static bool is_of_job(const struct rdt_weighing *job, const struct rdt_words *words)
{
	const struct rdt_process *process = process_of(words);

	return (process ? process->attempt->id : 0) == job->attempt->id;
}

/* NULL unless the line at `index` continues the message of `words`. */
static const struct rdt_words *beside(struct rdt_weighing *job, const struct rdt_kept_words *kept,
                                      const struct rdt_words *words, uint64_t index,
                                      enum rdt_grade least)
{
	const struct rdt_words *other = kept->ring[index % RDT_MAX_KEPT_WORDS];

	return other && other->line.at.source == words->line.at.source &&
	                       llabs((int64_t)(other->line.at.line - words->line.at.line)) <=
	                               MAX_LINES_IN_MESSAGE &&
	                       other->grade >= least && other->shape != words->shape &&
	                       !surely_differ(who_said(job, words), who_said(job, other))
	               ? other
	               : NULL;
}

void rdt_choose_last_words(struct rdt_heap *heap, struct rdt_weighing *job,
                           const struct rdt_kept_words *kept, struct rdt_chosen_list *chosen)
{
	uint64_t oldest = kept->count > RDT_MAX_KEPT_WORDS ? kept->count - RDT_MAX_KEPT_WORDS : 0;
	const struct rdt_words *best = NULL;
	struct rdt_chosen_words first = { 0 };
	bool cleaned_up = killed_several(job);
	struct rdt_map survived = { .heap = job->heap };

	for (uint64_t i = oldest; i < kept->count; i++) {
		struct rdt_words *words = kept->ring[i % RDT_MAX_KEPT_WORDS];

		/* What the job has survived once does not end it the next time. */
		if (words->survived && words->grade < RDT_GRADE_FATAL)
			rdt_map_put(&survived, RDT_BYTES(words->shape), words);
		if ((best && words->grade <= best->grade) || !is_of_job(job, words) ||
		    words->survived || rdt_map_get(&survived, RDT_BYTES(words->shape)) ||
		    !may_be_cause(job, words, cleaned_up))
			continue;
		best = words;
		first = (struct rdt_chosen_words){
			.words = words,
			.before = beside(job, kept, words, i - 1, RDT_GRADE_ERROR),
			.after = beside(job, kept, words, i + 1, RDT_GRADE_PEER)
		};
	}
	if (!best)
		return;
	first.message = first.before ? first.before->message : best->message;
	rdt_vec_push(heap, chosen, first);
	/* If others said the same, the fault is not this one's alone. */
	for (uint64_t i = oldest; i < kept->count; i++) {
		const struct rdt_words *words = kept->ring[i % RDT_MAX_KEPT_WORDS];

		if (words != best && words->shape == best->shape && is_of_job(job, words) &&
		    !words->survived)
			rdt_vec_push(heap, chosen,
			             (struct rdt_chosen_words){ .words = words,
			                                        .message = first.message });
	}
}
