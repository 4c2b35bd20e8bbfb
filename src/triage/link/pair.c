#include "triage/link/pair.h"

#include "util/clock.h"

/* Without times, how many lines stand in for "just before" and for "just after its end". */
#define NEAR_LINES 60

int rdt_fields_agree(const struct rdt_names *names, const struct rdt_fields *a,
                     const struct rdt_fields *b)
{
	int shared = 0;

	rdt_vec_each(name, names) {
		struct rdt_value left = rdt_fields_get(a, *name);
		struct rdt_value right = left.type == RDT_NULL ? left : rdt_fields_get(b, *name);

		if (right.type != RDT_NULL && !rdt_value_equal(left, right))
			return -1;
		shared += right.type != RDT_NULL;
	}
	return shared;
}

static bool near(const struct rdt_place *earlier, const struct rdt_place *later, int64_t limit_us,
                 bool by_order)
{
	if (earlier->time_us != RDT_UNKNOWN && later->time_us != RDT_UNKNOWN)
		return later->time_us - earlier->time_us <= limit_us;
	/* Only times can show that two lines are under a second apart. */
	if (limit_us < RDT_SECOND_US)
		return false;
	return by_order ||
	       (earlier->source == later->source && later->line <= earlier->line + NEAR_LINES);
}

static bool reaches(const struct rdt_link *link, const struct rdt_tracked *cause,
                    const struct rdt_span *span, const struct rdt_place *effect)
{
	if (link->timeless)
		return cause->finding.outcome != RDT_OUTCOME_RECOVERED;
	if (span->first.run != effect->run)
		return false;
	/* A long `before` says that order does not matter, as for the tasks of one hang. */
	if (rdt_place_compare(effect, &span->first) < 0)
		return link->before_us && near(effect, &span->first, link->before_us,
		                               link->before_us >= RDT_MINUTE_US);
	if (span->ended && rdt_place_compare(effect, &span->end) > 0)
		return near(link->lasting || span->outcome == RDT_OUTCOME_GAVE_UP ? &span->end
		                                                                  : &span->last,
		            effect, link->within_us, false);
	if (link->lasting && (span->ended || cause->finding.outcome == RDT_OUTCOME_ONGOING))
		return true;
	return near(&span->last, effect, link->within_us, true);
}

const struct rdt_span *rdt_reaching_span(const struct rdt_link *link,
                                         const struct rdt_tracked *cause,
                                         const struct rdt_place *effect)
{
	const struct rdt_span *found = NULL;

	rdt_vec_each(span, &cause->spans) {
		bool later = rdt_place_compare(effect, &span->first) < 0;

		if (!(later && found) && reaches(link, cause, span, effect))
			found = span;
		if (later)
			break;
	}
	return found;
}

struct rdt_env rdt_link_env(struct rdt_triage *triage, const struct rdt_tracked *cause,
                            const struct rdt_tracked *effect)
{
	rdt_arena_reset(&triage->scratch.arena);
	return (struct rdt_env){ .fields = effect->finding.fields,
		                 .cause = cause->finding.fields,
		                 .scratch = &triage->scratch };
}

static bool on_two_machines(const struct rdt_tracked *a, const struct rdt_tracked *b)
{
	return a->finding.scope->host != b->finding.scope->host;
}

int64_t rdt_clock_error_us(const struct rdt_tracked *a, const struct rdt_tracked *b)
{
	return on_two_machines(a, b) ? a->finding.scope->error_us + b->finding.scope->error_us : 0;
}

/* As rdt_fields_agree(), for the state of one host and a finding of another. */
static int state_fits(const struct rdt_pairing *pairing, const struct rdt_link *link,
                      const struct rdt_tracked *cause, const struct rdt_tracked *effect, int shared)
{
	if (!link->timeless || effect->parent || !on_two_machines(cause, effect) ||
	    !rdt_fields_find(&cause->finding.scope->facts, RDT_STATE_FACT))
		return -1;
	if (pairing->one_has_state)
		return shared;
	/* In a paste, the lines above the first prompt may be of any of its machines. */
	bool pasted = cause->finding.at.source == effect->finding.at.source;

	if (link->when || cause->finding.severity == RDT_INFO)
		return -1;
	return pasted || !effect->rule->links.local ? 0 : -1;
}

static bool in_two_attempts(const struct rdt_finding *a, const struct rdt_finding *b)
{
	return a->by_rank.count && b->by_rank.count &&
	       a->by_rank.at->process->attempt != b->by_rank.at->process->attempt;
}

int rdt_link_fits(const struct rdt_pairing *pairing, const struct rdt_link *link,
                  const struct rdt_tracked *cause, const struct rdt_tracked *effect)
{
	if (in_two_attempts(&cause->finding, &effect->finding))
		return -1;
	int shared = rdt_fields_agree(&link->same, cause->finding.fields, effect->finding.fields);
	struct rdt_env env = rdt_link_env(pairing->triage, cause, effect);

	/* What is so now does not explain a fault that is over. */
	if (link->timeless && effect->finding.outcome == RDT_OUTCOME_RECOVERED)
		return -1;
	/* Names differ between machines, and a fault crosses only by way of a connection. */
	if (pairing->across_hosts)
		shared = state_fits(pairing, link, cause, effect, shared);
	else if (on_two_machines(cause, effect))
		shared = effect->rule->links.local || link->relates ? -1 : 0;
	if (shared < 0 || cause->finding.severity < link->at_least ||
	    !rdt_expr_holds(link->when, &env))
		return -1;
	rdt_vec_each(name, &pairing->triage->rules->fields.prefer_same)
		shared += rdt_value_equal(rdt_fields_get(env.cause, *name),
		                          rdt_fields_get(env.fields, *name));
	return shared;
}
