#include "triage/unexplained.h"

#include "util/text.h"

#include <stdlib.h>

#define MAX_COLUMNS 500
#define CLOSE_US 60000000
#define MAX_INCIDENTS_COMPARED 50

struct rdt_unexplained rdt_unexplained_make(struct rdt_unexplained_set *set,
                                            const struct rdt_record *record, unsigned weight,
                                            enum rdt_level level)
{
	static const unsigned for_level[] = { [RDT_LEVEL_INFO] = 0,
		                              [RDT_LEVEL_UNKNOWN] = 1,
		                              [RDT_LEVEL_WARNING] = 1,
		                              [RDT_LEVEL_ERROR] = 2 };

	set->scratch.arena.heap = set->scratch.buf.heap = set->notes->heap;
	rdt_arena_reset(&set->scratch.arena);
	struct rdt_str shape = rdt_text_shape(rdt_text(record->message), &set->scratch).text;

	/* Daemons log errors on healthy machines too, so kernel lines rank higher. */
	return (struct rdt_unexplained){
		.line = { record->line.at, rdt_text_fit(record->line.text, MAX_COLUMNS) },
		.scope = record->scope,
		.count = record->repeats,
		.rank = weight + for_level[level] + (record->origin == RDT_ORIGIN_PROGRAM ? 0 : 2),
		.shape = (int64_t)(rdt_hash(RDT_HASH_START, shape) >> 1),
	};
}

void rdt_unexplained_add(struct rdt_unexplained_set *set, struct rdt_unexplained line)
{
	struct rdt_heap *heap = set->by_shape.heap = set->notes->heap;
	struct rdt_str key = RDT_BYTES(line.shape);
	struct rdt_unexplained *kept = rdt_map_get(&set->by_shape, key);

	if (kept) {
		kept->count += line.count;
		return;
	}
	line.rank %= RDT_UNEXPLAINED_RANKS;
	if (set->of_rank[line.rank]++ == RDT_MAX_UNEXPLAINED)
		RDT_NOTE(set->notes, RDT_NOTE_TOO_MANY_UNEXPLAINED);
	if (set->of_rank[line.rank] > RDT_MAX_UNEXPLAINED)
		return;
	kept = RDT_NEW(heap, struct rdt_unexplained);
	*kept = line;
	kept->line.text = rdt_text_fit(line.line.text, MAX_COLUMNS);
	kept->line.text.ptr = rdt_strdup(heap, kept->line.text);
	rdt_map_put(&set->by_shape, key, kept);
	rdt_vec_push(heap, &set->lines, kept);
}

/* More for a line that is near an incident's cause in time, and most for one of its `nearby`. */
static unsigned closeness(const struct rdt_unexplained *line, const struct rdt_incident *incident)
{
	const struct rdt_place *at = &line->line.at, *cause = &incident->cause->at;

	rdt_vec_each(each, &incident->nearby)
		if ((*each)->shape == line->shape)
			return RDT_UNEXPLAINED_RANKS;
	return line->scope == incident->cause->scope && at->time_us != RDT_UNKNOWN &&
	                       cause->time_us != RDT_UNKNOWN &&
	                       llabs(cause->time_us - at->time_us) <= CLOSE_US
	               ? 2
	               : 0;
}

struct ranked {
	struct rdt_unexplained *line;
	unsigned rank;
	size_t position;
};

static int by_rank(const void *left, const void *right)
{
	const struct ranked *a = left, *b = right;

	return a->rank != b->rank ? RDT_ORDER(b->rank, a->rank)
	                          : RDT_ORDER(a->position, b->position);
}

struct rdt_unexplained_lines rdt_unexplained_ranked(struct rdt_unexplained_set *set,
                                                    const struct rdt_incidents *incidents)
{
	struct rdt_heap *heap = set->notes->heap;
	RDT_VEC(struct ranked) all = { 0 };

	rdt_vec_each(line, &set->lines) {
		unsigned most = 0;

		for (size_t i = 0; i < incidents->count && i < MAX_INCIDENTS_COMPARED; i++) {
			unsigned close = closeness(*line, incidents->at[i]);

			most = RDT_MAX(most, close);
		}
		rdt_vec_push(heap, &all,
		             (struct ranked){ *line, (*line)->rank + most,
		                              (size_t)(line - set->lines.at) });
	}
	rdt_vec_sort(&all, by_rank);
	set->ranked.count = 0;
	rdt_vec_each(each, &all)
		rdt_vec_push(heap, &set->ranked, each->line);
	rdt_free(all.at);
	return set->ranked;
}
