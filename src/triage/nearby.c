/* Picks the unexplained lines that may be behind an incident's cause. */
#include "triage/tracked.h"

#include <stdlib.h>

enum {
	MAX_NEARBY = 3,
	/* What counts as just before. */
	BEFORE_LINES = 10,
	BEFORE_US = 5000000,
	/* How far off a line may be that names the same device or process. */
	NAMING_LINES = 200,
	NAMING_US = 60000000,
	/* A shorter name, such as a small pid, would be found by chance. */
	MIN_NAME_BYTES = 4,
	/* What each adds to a line's rank. */
	FOR_NAMING = 4,
	FOR_BEING_BEFORE = 2,
};

static bool has_word(struct rdt_str text, struct rdt_str word)
{
	const char *end = text.ptr + text.len;

	for (const char *at = text.ptr; (at = memmem(at, (size_t)(end - at), word.ptr, word.len));
	     at++)
		if ((at == text.ptr || !rdt_is_word(at[-1])) &&
		    (at + word.len == end || !rdt_is_word(at[word.len])))
			return true;
	return false;
}

static bool names_cause(struct rdt_triage *triage, const struct rdt_finding *cause,
                        struct rdt_str text)
{
	rdt_vec_each(field, &triage->rules->fields.names) {
		struct rdt_str name =
			rdt_scratch_text(&triage->scratch, rdt_fields_get(cause->fields, *field));

		if (name.len >= MIN_NAME_BYTES && has_word(text, name))
			return true;
	}
	return false;
}

static bool is_within(const struct rdt_place *a, const struct rdt_place *b, uint64_t lines,
                      int64_t us)
{
	bool timed = a->time_us != RDT_UNKNOWN && b->time_us != RDT_UNKNOWN;

	if (timed && llabs(a->time_us - b->time_us) > us)
		return false;
	if (a->source != b->source)
		return timed;
	return (a->line > b->line ? a->line - b->line : b->line - a->line) <= lines;
}

/* 0 if it has nothing to do with the cause. */
static unsigned rank_of(struct rdt_triage *triage, const struct rdt_finding *cause,
                        const struct rdt_neighbour *neighbour)
{
	const struct rdt_place *at = &neighbour->line->at;

	if (at->run != cause->at.run && at->run && cause->at.run)
		return 0;
	bool before = rdt_place_compare(at, &cause->at) < 0 &&
	              is_within(at, &cause->at, BEFORE_LINES, BEFORE_US);
	bool naming = is_within(at, &cause->at, NAMING_LINES, NAMING_US) &&
	              names_cause(triage, cause, neighbour->line->text);

	return before || naming ? neighbour->rank + (before ? FOR_BEING_BEFORE : 0) +
	                                  (naming ? FOR_NAMING : 0)
	                        : 0;
}

static bool is_quoted(const struct rdt_incident *incident, const struct rdt_place *at)
{
	rdt_vec_each(line, &incident->cause->evidence)
		if (!rdt_place_compare(&(*line)->at, at))
			return true;
	return false;
}

/* Of equals, the later in the log is the nearer to the cause. */
static int likeliest_first(const void *left, const void *right)
{
	const struct rdt_unexplained *a = *(struct rdt_unexplained *const *)left;
	const struct rdt_unexplained *b = *(struct rdt_unexplained *const *)right;

	return a->rank != b->rank ? RDT_ORDER(b->rank, a->rank)
	                          : rdt_place_compare(&b->line.at, &a->line.at);
}

static int in_log_order(const void *left, const void *right)
{
	return rdt_place_compare(&(*(struct rdt_unexplained *const *)left)->line.at,
	                         &(*(struct rdt_unexplained *const *)right)->line.at);
}

void rdt_find_nearby(struct rdt_triage *triage, struct rdt_incident *incident)
{
	const struct rdt_finding *cause = incident->cause;
	const struct rdt_neighbours lines =
		rdt_neighbours_of(triage, cause->scope, RDT_UNEXPLAINED_NEIGHBOURS);
	struct rdt_unexplained_lines *nearby = &incident->nearby;

	rdt_arena_reset(&triage->scratch.arena);
	rdt_vec_each(each, &lines) {
		unsigned rank = rank_of(triage, cause, each);
		struct rdt_unexplained *alike = NULL;

		if (!rank || is_quoted(incident, &each->line->at))
			continue;
		rdt_vec_each(known, nearby)
			alike = (*known)->shape == each->shape ? *known : alike;
		if (!alike) {
			alike = RDT_NEW(triage->settled, struct rdt_unexplained);
			*alike = (struct rdt_unexplained){ .line = *rdt_line_clone(triage->settled,
				                                                   each->line),
				                           .scope = cause->scope,
				                           .shape = each->shape };
			rdt_vec_push(triage->settled, nearby, alike);
		}
		alike->count += each->repeats;
		alike->rank = RDT_MAX(alike->rank, rank);
	}
	rdt_vec_sort(nearby, likeliest_first);
	if (nearby->count > MAX_NEARBY)
		nearby->count = MAX_NEARBY;
	rdt_vec_sort(nearby, in_log_order);
}
