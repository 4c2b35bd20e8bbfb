#include "rules/run/memory.h"

enum {
	MAX_REMEMBERED = 200000, /* keys and waiting events of one scope */
	/* Past this many keys, a clause drops those that are out of its time, or have no time. */
	MANY_KEYS = 32768,
};

struct rdt_clause_queue *rdt_memory_queue(struct rdt_memory *memory,
                                          struct rdt_clause_queues *queues,
                                          const struct rdt_clause *clause)
{
	rdt_vec_each(queue, queues)
		if ((*queue)->clause == clause)
			return *queue;
	struct rdt_clause_queue *queue = RDT_NEW(memory->heap, struct rdt_clause_queue);

	queue->clause = clause;
	rdt_list_init(&queue->by_age);
	rdt_vec_push(memory->heap, queues, queue);
	return queue;
}

static struct rdt_memo *oldest(const struct rdt_clause_queue *queue)
{
	return RDT_OWNER(queue->by_age.next, struct rdt_memo, by_age);
}

static void forget_oldest(struct rdt_memory *memory, struct rdt_clause_queue *queue)
{
	struct rdt_memo *memo = oldest(queue);

	rdt_map_remove(&memory->keys, memo->key);
	rdt_list_remove(&memo->by_age);
	queue->count--;
	for (size_t i = 0; i < memo->line_count; i++)
		rdt_free(memo->lines[i]);
	rdt_free(memo->times_us.at);
	rdt_free(memo);
}

bool rdt_memory_make_room(struct rdt_memory *memory, const struct rdt_clause *clause)
{
	struct rdt_clause_queue *longest = NULL;

	if (memory->keys.count + memory->waiting < MAX_REMEMBERED)
		return true;
	rdt_vec_each(queue, &memory->memos)
		if ((*queue)->count > (longest ? longest->count : MANY_KEYS / 8))
			longest = *queue;
	RDT_NOTE(memory->notes, RDT_NOTE_TOO_MANY_SEQUENCES,
	         .name = (longest ? longest->clause : clause)->rule->info.id,
	         .limit = MAX_REMEMBERED);
	if (longest)
		forget_oldest(memory, longest);
	return longest != NULL;
}

static void trim(struct rdt_memory *memory, struct rdt_clause_queue *queue, int64_t now_us)
{
	const struct rdt_clause *clause = queue->clause;
	bool counts = clause->role == RDT_TRIGGER;
	int64_t within_us = counts ? clause->rule->times_within_us : clause->within_us;

	if (queue->count < MANY_KEYS)
		return;
	if (!rdt_in_time(oldest(queue)->time_us, now_us, within_us)) {
		forget_oldest(memory, queue);
	} else if (!counts && within_us == RDT_NO_DURATION) {
		forget_oldest(memory, queue);
		queue->forgot = true;
	}
}

static struct rdt_memo *new_memo(struct rdt_memory *memory, struct rdt_str key, size_t line_count)
{
	struct rdt_memo *memo =
		rdt_alloc(memory->heap, sizeof(*memo) + line_count * sizeof(void *) + key.len);

	memo->line_count = line_count;
	memo->key = (struct rdt_str){ memcpy(memo->lines + line_count, key.ptr, key.len), key.len };
	rdt_map_put(&memory->keys, key, memo);
	return memo;
}

struct rdt_memo *rdt_memory_touch(struct rdt_memory *memory, const struct rdt_clause *clause,
                                  struct rdt_str key, int64_t time_us)
{
	struct rdt_clause_queue *queue = rdt_memory_queue(memory, &memory->memos, clause);
	struct rdt_memo *memo = rdt_map_get(&memory->keys, key);

	if (memo) {
		rdt_list_remove(&memo->by_age);
	} else {
		trim(memory, queue, time_us);
		if (!rdt_memory_make_room(memory, clause))
			return NULL;
		memo = new_memo(memory, key, clause->role == RDT_TRIGGER ? RDT_MEMO_LINES : 2);
		queue->count++;
	}
	memo->time_us = time_us;
	rdt_list_append(&queue->by_age, &memo->by_age);
	return memo;
}

const struct rdt_memo *rdt_memory_recall(struct rdt_memory *memory, const struct rdt_clause *clause,
                                         struct rdt_str key)
{
	const struct rdt_memo *memo = rdt_map_get(&memory->keys, key);

	if (!memo && rdt_memory_queue(memory, &memory->memos, clause)->forgot)
		RDT_NOTE(memory->notes, RDT_NOTE_SHORT_LOOK_BACK, .name = clause->rule->info.id,
		         .limit = MANY_KEYS);
	return memo;
}
