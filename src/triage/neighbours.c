/*
 * Remembers what stands beside findings: the events that advice looks for, and unexplained lines.
 * Of each sort it keeps the latest few, and a new finding makes those, and the next few, stay for
 * good.
 */
#include "triage/tracked.h"
#include "util/map.h"

enum {
	EACH_SIDE = 8,
	MAX_KEPT = 1024,
};

struct history {
	struct rdt_neighbours events; /* the oldest first */
	size_t kept;                  /* how many of the first stay */
	size_t to_keep;               /* of those yet to come */
};

static struct history *find_or_add(struct rdt_triage *triage, const struct rdt_scope *scope,
                                   uint32_t sort)
{
	const uint32_t key[] = { scope->id, sort };

	return RDT_MAP_ENTRY(&triage->neighbours, RDT_BYTES(key), struct history);
}

static void remember(struct rdt_triage *triage, struct history *history, struct rdt_neighbour added)
{
	struct rdt_neighbours *events = &history->events;

	if (events->count - history->kept == EACH_SIDE) {
		struct rdt_neighbour *oldest = events->at + history->kept;

		rdt_free(oldest->line);
		rdt_free(oldest->fields);
		memmove(oldest, oldest + 1, (EACH_SIDE - 1) * sizeof(*oldest));
		events->count--;
	}
	rdt_vec_push(triage->heap, events, added);
	if (history->to_keep) {
		history->to_keep--;
		history->kept = events->count;
		triage->revision++;
	}
}

void rdt_neighbours_see(void *self, const struct rdt_clause *clause, const struct rdt_event *event)
{
	struct rdt_triage *triage = self;

	remember(triage, find_or_add(triage, event->scope, clause->place),
	         (struct rdt_neighbour){ .line = rdt_line_clone(triage->heap, event->lines),
	                                 .fields = rdt_fields_clone(triage->heap, event->fields) });
}

void rdt_triage_see_unexplained(struct rdt_triage *triage, const struct rdt_unexplained *line)
{
	remember(triage, find_or_add(triage, line->scope, RDT_UNEXPLAINED_NEIGHBOURS),
	         (struct rdt_neighbour){ .line = rdt_line_clone(triage->heap, &line->line),
	                                 .rank = line->rank,
	                                 .shape = line->shape,
	                                 .repeats = line->count });
}

static void keep(struct history *history)
{
	if (history->kept < MAX_KEPT) {
		history->kept = history->events.count;
		history->to_keep = EACH_SIDE;
	}
}

void rdt_neighbours_keep(struct rdt_triage *triage, const struct rdt_tracked *tracked)
{
	const struct rdt_scope *scope = tracked->finding.scope;

	keep(find_or_add(triage, scope, RDT_UNEXPLAINED_NEIGHBOURS));
	rdt_vec_each(advice, &tracked->rule->advice)
		if ((*advice)->near && !(*advice)->near->rules.count)
			keep(find_or_add(triage, scope, (*advice)->index));
}

struct rdt_neighbours rdt_neighbours_of(const struct rdt_triage *triage,
                                        const struct rdt_scope *scope, uint32_t sort)
{
	const uint32_t key[] = { scope->id, sort };
	const struct history *history = rdt_map_get(&triage->neighbours, RDT_BYTES(key));

	return history ? history->events : (struct rdt_neighbours){ 0 };
}
