#include "triage/unexplained.h"

#include "util/text.h"

#define MAX_COLUMNS 500

void rdt_unexplained_see(struct rdt_unexplained_set *set, const struct rdt_record *record,
                         unsigned weight)
{
	/* Tracepoints print a field such as `error=0` whatever happened. */
	if (record->origin == RDT_ORIGIN_TRACE)
		return;
	set->scratch.arena.heap = set->scratch.buf.heap = set->notes->heap;
	rdt_arena_reset(&set->scratch.arena);
	struct rdt_str shape = rdt_text_shape(rdt_text(record->message), &set->scratch).text;

	/* Daemons log errors on healthy machines too, so kernel lines rank higher. */
	rdt_unexplained_add(set,
	                    (struct rdt_unexplained){
				    .line = record->line,
				    .scope = record->scope,
				    .count = record->repeats,
				    .rank = weight + (record->origin == RDT_ORIGIN_PROGRAM ? 0 : 2),
				    .shape = (int64_t)(rdt_hash(RDT_HASH_START, shape) >> 1) });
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
	for (struct rdt_unexplained **at = &set->lines.at[set->lines.count - 1];
	     at > set->lines.at && at[-1]->rank < kept->rank; at--) {
		at[0] = at[-1];
		at[-1] = kept;
	}
}
