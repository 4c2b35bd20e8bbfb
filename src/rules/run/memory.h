/* What the sequencer keeps for one scope, by clause and key, within bounds. */
#ifndef RDT_RULES_RUN_MEMORY_H
#define RDT_RULES_RUN_MEMORY_H

#include "core/notes.h"
#include "rules/rule.h"
#include "util/list.h"

#define RDT_MEMO_LINES 10

/* The past of one key: a count, or the latest events of a preceded_by clause. */
struct rdt_memo {
	struct rdt_list by_age;
	int64_t time_us; /* of its latest event */
	struct rdt_str key;
	RDT_VEC(int64_t) times_us; /* of a count: a ring of the latest `times` */
	uint64_t seen, fired;
	size_t line_count;
	struct rdt_line *lines[]; /* its own, or NULL */
};

struct rdt_clause_queue {
	const struct rdt_clause *clause;
	struct rdt_list by_age;
	size_t count; /* of memos */
	bool forgot;  /* a memo that could still have mattered */
};

struct rdt_clause_queues {
	struct rdt_clause_queue **at;
	size_t count, room;
};

struct rdt_memory {
	struct rdt_heap *heap;
	struct rdt_notes *notes;
	struct rdt_map keys; /* a memo, or a list of waiting triggers */
	struct rdt_clause_queues memos, waits;
	size_t waiting;
};

/* Without times, order stands in. */
static inline bool rdt_in_time(int64_t from_us, int64_t to_us, int64_t within_us)
{
	return within_us == RDT_NO_DURATION || from_us == RDT_UNKNOWN || to_us == RDT_UNKNOWN ||
	       to_us - from_us <= within_us;
}

struct rdt_clause_queue *rdt_memory_queue(struct rdt_memory *memory,
                                          struct rdt_clause_queues *queues,
                                          const struct rdt_clause *clause);
/* Forgets an old memo if it must. False, with a note, if waiting triggers take all the room. */
bool rdt_memory_make_room(struct rdt_memory *memory, const struct rdt_clause *clause);
/* The key's memo, zeroed if new, as the clause's youngest. NULL when there is no room. */
struct rdt_memo *rdt_memory_touch(struct rdt_memory *memory, const struct rdt_clause *clause,
                                  struct rdt_str key, int64_t time_us);
/* NULL if there is none, with a note if that may be because it was forgotten. */
const struct rdt_memo *rdt_memory_recall(struct rdt_memory *memory, const struct rdt_clause *clause,
                                         struct rdt_str key);

#endif
