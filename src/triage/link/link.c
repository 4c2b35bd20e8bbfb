/*
 * In: the findings of one boot, and the links of their rules.
 * Out: each finding's cause; settle.c then gathers them into incidents.
 * Uses: pair.h, triage/tracked.h, rules, core, util.
 */
#include "triage/link/pair.h"

#include <stdlib.h>

enum {
	CANDIDATES = 3, /* causes kept for each finding, in case the best would close a circle */
	/* Between two rules with very many findings, each is compared with its neighbours only. */
	MAX_PAIRS = 100000,
	LEAST_NEIGHBOURS = 16,
	ROUNDS = 3,
	TIMELESS_RANK = -64,
};

struct edge {
	struct rdt_tracked *cause;
	const struct rdt_link *link;
	struct rdt_place from; /* the start of the cause's span */
	bool ahead;            /* the effect was logged first */
	int rank;
	size_t place_in_list;
	bool by_clock_error; /* it fits only if the two machines' clocks are out */
};

struct node {
	struct rdt_tracked *tracked;
	struct edge edges[CANDIDATES]; /* the best first */
	size_t position;
};

/* The findings of one rule. */
struct group {
	struct node *at;
	size_t count;
	uint64_t protocols; /* a bit for each that the rule belongs to */
};

struct linker {
	struct rdt_pairing pairing;
	struct rdt_heap *heap;
	RDT_VEC(struct group) groups;
	size_t place_in_list; /* of the other rule, in the `follows` link under way */
};

struct rdt_tracked *rdt_tracked_root(struct rdt_tracked *tracked)
{
	while (tracked->set != tracked) {
		tracked->set = tracked->set->set;
		tracked = tracked->set;
	}
	return tracked;
}

static void unite(struct rdt_tracked *a, struct rdt_tracked *b)
{
	a = rdt_tracked_root(a);
	a->set = rdt_tracked_root(b);
}

static bool better(const struct edge *a, const struct edge *b)
{
	if (!b->cause || a->rank != b->rank)
		return !b->cause || a->rank > b->rank;
	if (a->link == b->link && a->place_in_list != b->place_in_list)
		return a->place_in_list < b->place_in_list;
	int order = rdt_place_compare(&a->from, &b->from);

	return a->ahead ? order < 0 : order > 0;
}

static void offer(struct node *effect, struct edge edge)
{
	for (size_t i = 0; i < CANDIDATES && edge.cause; i++) {
		if (better(&edge, &effect->edges[i])) {
			struct edge displaced = effect->edges[i];

			effect->edges[i] = edge;
			edge = displaced;
		}
	}
}

static const struct rdt_place *start_of(const struct rdt_tracked *tracked)
{
	return &tracked->spans.at[0].first;
}

static void consider_cause(struct linker *linker, const struct rdt_link *link, struct node *cause,
                           struct node *effect)
{
	struct rdt_tracked *from = cause->tracked;
	const struct rdt_place *at = start_of(effect->tracked);

	/* One finding of a rule explains another only if the link compares the two. */
	if ((from->rule == effect->tracked->rule && !link->relates) ||
	    (from->finding.severity == RDT_INFO &&
	     (from->rule->if_cause < 0 || from->rule->info.severity > RDT_INFO)))
		return;
	const struct rdt_span *span = rdt_reaching_span(link, from, at);
	struct rdt_place latest = *at;
	bool by_clock_error = !span;

	if (!span && rdt_clock_error_us(from, effect->tracked) && at->time_us != RDT_UNKNOWN) {
		latest.time_us += rdt_clock_error_us(from, effect->tracked);
		span = rdt_reaching_span(link, from, &latest);
	}
	int shared = span ? rdt_link_fits(&linker->pairing, link, from, effect->tracked) : -1;

	if (shared < 0)
		return;
	bool ahead = !link->timeless && rdt_place_compare(at, &span->first) < 0;

	int rank = 4 * link->relates + 2 * !ahead + (shared > 0);

	/* State comes in above the log's own chain of causes, and the gravest first. */
	if (link->timeless)
		rank += TIMELESS_RANK + 8 * (int)from->finding.severity;
	offer(effect, (struct edge){ from, link, span->first, ahead, rank, linker->place_in_list,
	                             by_clock_error });
}

static bool is_above_info(const struct rdt_tracked *tracked)
{
	return tracked->finding.severity > RDT_INFO;
}

/*
 * Joins a further possible cause to the effect's incident, if the two share a field such as the
 * device, come from one rule, or are compared by the link.
 */
static void consider_other_cause(struct linker *linker, const struct rdt_link *link,
                                 struct node *cause, struct node *effect)
{
	struct rdt_tracked *a = cause->tracked;
	struct rdt_tracked *b = effect->tracked;

	if (is_above_info(a) && is_above_info(b) && rdt_tracked_root(a) != rdt_tracked_root(b) &&
	    rdt_reaching_span(link, a, start_of(b)) &&
	    rdt_link_fits(&linker->pairing, link, a, b) >= (a->rule != b->rule && !link->relates))
		unite(a, b);
}

static void consider_join(struct linker *linker, const struct rdt_link *link, struct node *own,
                          struct node *other)
{
	struct rdt_tracked *a = own->tracked;
	struct rdt_tracked *b = other->tracked;

	if (is_above_info(a) && is_above_info(b) && rdt_tracked_root(a) != rdt_tracked_root(b) &&
	    (rdt_reaching_span(link, a, start_of(b)) || rdt_reaching_span(link, b, start_of(a))) &&
	    rdt_link_fits(&linker->pairing, link, a, b) >= 0)
		unite(a, b);
}

struct pass {
	enum rdt_link_sense sense;
	void (*consider)(struct linker *, const struct rdt_link *, struct node *, struct node *);
};

static void each_pair(struct linker *linker, struct pass pass, const struct rdt_link *link,
                      const struct group *own, const struct group *other)
{
	const struct group *causes = pass.sense == RDT_FOLLOWS ? other : own;
	const struct group *effects = pass.sense == RDT_FOLLOWS ? own : other;

	size_t reach = causes->count;
	size_t middle = 0;

	if (causes->count * effects->count > MAX_PAIRS) {
		reach = LEAST_NEIGHBOURS + MAX_PAIRS / effects->count / 2;
		RDT_NOTE(linker->pairing.triage->notes, RDT_NOTE_TOO_MANY_TO_LINK,
		         .name = (causes->count > effects->count ? causes : effects)
		                         ->at->tracked->rule->info.id);
	}
	rdt_vec_each(effect, effects) {
		while (middle < causes->count && causes->at[middle].position < effect->position)
			middle++;
		for (size_t i = middle > reach ? middle - reach : 0;
		     i < causes->count && i < middle + reach; i++)
			if (causes->at + i != effect)
				pass.consider(linker, link, causes->at + i, effect);
	}
}

uint64_t rdt_protocols_of(const struct rdt_ruleset *rules, const struct rdt_rule *rule)
{
	uint64_t bits = 0;

	for (size_t i = 0; i < rules->protocols.count; i++)
		bits |= (uint64_t)rdt_rule_among(rule, &rules->protocols.at[i].rules) << i;
	return bits;
}

/* One protocol's connection does not break another's, however close in time the two fail. */
static bool protocols_fit(const struct linker *linker, const struct rdt_link *link,
                          const struct group *a, const struct group *b)
{
	if (link->protocol)
		return a->protocols & b->protocols &
		       rdt_protocol_bit(linker->pairing.triage->rules, link->protocol);
	return !a->protocols || !b->protocols || a->protocols & b->protocols;
}

static void each_link(struct linker *linker, struct pass pass)
{
	rdt_vec_each(own, &linker->groups) {
		rdt_vec_each(link, &own->at->tracked->rule->links.by_sense[pass.sense]) {
			rdt_vec_each(other, &linker->groups) {
				size_t place =
					rdt_rule_place(other->at->tracked->rule, &(*link)->rules);

				linker->place_in_list = pass.sense == RDT_FOLLOWS ? place : 0;
				if (place < (*link)->rules.count &&
				    protocols_fit(linker, *link, own, other))
					each_pair(linker, pass, *link, own, other);
			}
		}
	}
}

static bool descends(const struct rdt_tracked *from, const struct rdt_tracked *ancestor)
{
	while (from && from != ancestor)
		from = from->parent;
	return from != NULL;
}

static void choose_cause(struct linker *linker, struct node *node)
{
	struct rdt_tracked *effect = node->tracked;

	for (const struct edge *edge = node->edges; edge < node->edges + CANDIDATES && edge->cause;
	     edge++) {
		if (descends(edge->cause, effect))
			continue;
		struct rdt_env env = rdt_link_env(linker->pairing.triage, edge->cause, effect);

		effect->parent = edge->cause;
		effect->finding.follows = &edge->cause->finding;
		effect->finding.inferred = edge->link->inferred || linker->pairing.across_hosts ||
		                           rdt_clock_error_us(edge->cause, effect);
		if (edge->link->says)
			effect->finding.relation =
				rdt_strdup(linker->pairing.triage->settled,
			                   rdt_template_text(edge->link->says, &env));
		unite(effect, edge->cause);
		return;
	}
}

/*
 * Of two findings that could each explain the other, the first to be linked is the effect. What is
 * known to print ahead of its cause goes first, or order alone would reverse the two.
 */
static int round_of(const struct edge *edge)
{
	if (edge->by_clock_error || (edge->cause && edge->link->timeless))
		return ROUNDS - 1;
	return !edge->ahead;
}

/*
 * A guess makes a harmless line worth a look, and no error. It is more than a guess if the two name
 * one device, or if the cause is an RDMA outage, such as a port that is down.
 */
static void promote_causes(const struct rdt_ruleset *rules, struct rdt_tracked *tracked)
{
	for (; is_above_info(tracked) && tracked->parent; tracked = tracked->parent) {
		struct rdt_tracked *cause = tracked->parent;
		bool is_outage = cause->finding.rdma && cause->rule->can_end;
		bool guessed = tracked->finding.inferred && !is_outage &&
		               rdt_fields_agree(&rules->fields.same, cause->finding.fields,
		                                tracked->finding.fields) <= 0;
		int severity = guessed && cause->rule->if_cause > RDT_WARNING
		                       ? RDT_WARNING
		                       : cause->rule->if_cause;

		if (severity <= (int)cause->finding.severity)
			return;
		cause->finding.severity = (enum rdt_severity)severity;
	}
}

static int by_rule(const void *left, const void *right)
{
	const struct node *a = left;
	const struct node *b = right;

	if (a->tracked->rule != b->tracked->rule)
		return RDT_ORDER(a->tracked->rule->index, b->tracked->rule->index);
	return RDT_ORDER(a->position, b->position);
}

void rdt_link_findings(struct rdt_pairing pairing, struct rdt_tracked **findings, size_t count)
{
	struct rdt_triage *triage = pairing.triage;
	struct linker linker = { .pairing = pairing, .heap = rdt_heap_child(triage->heap) };
	struct node *nodes = rdt_alloc(linker.heap, count * sizeof(*nodes));
	struct node **in_order = rdt_alloc(linker.heap, count * sizeof(void *));

	for (size_t i = 0; i < count; i++)
		nodes[i] = (struct node){ .tracked = findings[i], .position = i };
	qsort(nodes, count, sizeof(*nodes), by_rule);
	for (size_t i = 0; i < count; i++) {
		if (!i || nodes[i].tracked->rule != nodes[i - 1].tracked->rule)
			rdt_vec_push(linker.heap, &linker.groups,
			             (struct group){ nodes + i, 0,
			                             rdt_protocols_of(triage->rules,
			                                              nodes[i].tracked->rule) });
		linker.groups.at[linker.groups.count - 1].count++;
		in_order[nodes[i].position] = nodes + i;
	}
	each_link(&linker, (struct pass){ RDT_CAUSES, consider_cause });
	each_link(&linker, (struct pass){ RDT_FOLLOWS, consider_cause });
	for (int round = 0; round < ROUNDS; round++)
		for (size_t i = 0; i < count; i++)
			if (round_of(in_order[i]->edges) == round)
				choose_cause(&linker, in_order[i]);
	for (size_t i = 0; i < count; i++)
		promote_causes(triage->rules, findings[i]);
	each_link(&linker, (struct pass){ RDT_CAUSES, consider_other_cause });
	each_link(&linker, (struct pass){ RDT_FOLLOWS, consider_other_cause });
	each_link(&linker, (struct pass){ RDT_JOINS, consider_join });
	rdt_heap_free(linker.heap);
}
