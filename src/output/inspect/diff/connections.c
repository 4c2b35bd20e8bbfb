/* Finds the step at which matching connections begin to differ, and connect times that moved. */
#include "output/inspect/diff/lives.h"

#include <inttypes.h>

/* A time has moved if it is this many times as long or as short, and by at least this much. */
#define TIME_FACTOR 3
#define MEDIAN_STEP_US 1000
#define SINGLE_STEP_US 20000
#define MIN_FOR_MEDIAN 4

struct pair {
	const struct rdt_life *of[RDT_RUN_COUNT]; /* one may be NULL */
};

struct pairs {
	struct pair *at;
	size_t count, room;
};

struct comparison {
	struct rdt_diff *diff;
	struct rdt_heap *heap;
	struct rdt_lives lives[RDT_RUN_COUNT];
	struct rdt_map departures; /* to their indices */
	struct rdt_map timed;      /* the groups, to their indices */
	RDT_VEC(struct pairs) groups;
};

static void add_queue(struct rdt_heap *heap, struct rdt_diff_queues *queues, struct pair pair)
{
	const struct rdt_life *life = pair.of[RDT_BAD] ? pair.of[RDT_BAD] : pair.of[RDT_GOOD];

	if (!life)
		return;
	if (!queues->connections++) {
		queues->transport = life->transport;
		queues->label = life->label;
		queues->side = life->side;
		const char *name =
			(!life->row->active && life->peer ? life->peer : life)->row->controller;

		queues->controller = name && *name ? name : NULL;
		for (int run = 0; run < RDT_RUN_COUNT; run++)
			if (pair.of[run])
				queues->at[run] = RDT_DIFF_PLACE(pair.of[run]->row->at);
	}
	rdt_vec_each(qid, &queues->qids)
		if (*qid == life->row->qid)
			return;
	if (life->row->qid != RDT_UNKNOWN)
		rdt_vec_push(heap, &queues->qids, life->row->qid);
}

/* A step that has no line of its own stands at the last one that has. */
static struct rdt_diff_place place_of_step(const struct rdt_life *life, size_t index)
{
	struct rdt_diff_place at = RDT_DIFF_PLACE(life->row->at);

	for (size_t i = 0; i <= index && i < life->steps.count; i++)
		if (life->steps.at[i].at.source > 0)
			at = life->steps.at[i].at;
	return at;
}

static const char *step_text(const struct rdt_life *life, size_t index)
{
	return index < life->steps.count ? life->steps.at[index].text : NULL;
}

/* Its step is 0 if they never differ. */
static struct rdt_diff_departure departure_of(struct pair pair)
{
	struct rdt_diff_departure departure = { 0 };
	const char *good, *bad;
	size_t index = 0;

	for (;; index++) {
		good = step_text(pair.of[RDT_GOOD], index);
		bad = step_text(pair.of[RDT_BAD], index);
		if (!good || !bad || strcmp(good, bad) != 0)
			break;
		departure.after = good;
	}
	departure.step = good || bad ? (int64_t)index + 1 : 0;
	for (int run = 0; run < RDT_RUN_COUNT; run++) {
		departure.next[run] = step_text(pair.of[run], index);
		departure.queues.at[run] = place_of_step(pair.of[run], index);
	}
	return departure;
}

/* The queues of one controller that differ in the same way make one entry. */
static void add_departure(struct comparison *comparison, const char *group, struct pair pair,
                          struct rdt_diff_departure departure)
{
	struct rdt_diff *diff = comparison->diff;
	const struct rdt_life *good = pair.of[RDT_GOOD];
	char *key = rdt_format(comparison->heap, "%s|%s|%" PRId64 "|%s|%s", group,
	                       good ? good->side : "", departure.step,
	                       rdt_str_of(departure.next[RDT_GOOD]).ptr,
	                       rdt_str_of(departure.next[RDT_BAD]).ptr);
	size_t index = rdt_map_number(&comparison->departures, rdt_str_of(key));

	if (index == diff->departures.count)
		rdt_vec_push(diff->heap, &diff->departures, departure);
	struct rdt_diff_queues *queues = &diff->departures.at[index].queues;

	add_queue(diff->heap, queues, pair);
	if (queues->connections == 1 && departure.step)
		memcpy(queues->at, departure.queues.at, sizeof(queues->at));
	rdt_free(key);
}

static void compare_steps(struct comparison *comparison, struct pair pair)
{
	const char *group = pair.of[RDT_BAD]->group;
	struct pair peers = { { pair.of[RDT_GOOD]->peer, pair.of[RDT_BAD]->peer } };
	struct rdt_diff_departure own = departure_of(pair), far = { 0 };

	if (peers.of[RDT_GOOD] && peers.of[RDT_BAD])
		far = departure_of(peers);
	if (far.step &&
	    (!own.step || rdt_diff_place_order(far.queues.at[RDT_BAD], own.queues.at[RDT_BAD]) < 0))
		add_departure(comparison, group, peers, far);
	else if (own.step)
		add_departure(comparison, group, pair, own);
}

static void keep_times(struct comparison *comparison, struct pair pair)
{
	if (pair.of[RDT_GOOD]->row->connect_us <= 0 || pair.of[RDT_BAD]->row->connect_us <= 0)
		return;
	size_t index = rdt_map_number(&comparison->timed, rdt_str_of(pair.of[RDT_BAD]->group));

	if (index == comparison->groups.count)
		rdt_vec_push(comparison->heap, &comparison->groups, (struct pairs){ 0 });
	rdt_vec_push(comparison->heap, &comparison->groups.at[index], pair);
}

static bool has_moved(int64_t a, int64_t b, int64_t least_us)
{
	int64_t low = RDT_MIN(a, b), high = RDT_MAX(a, b);

	return high / TIME_FACTOR >= low && high - low >= least_us;
}

static struct rdt_diff_timing timing_of(struct rdt_heap *heap, const struct pair *pairs,
                                        size_t count)
{
	int64_t *times = rdt_alloc(heap, count * sizeof(*times));
	struct rdt_diff_timing timing = { 0 };

	for (int run = 0; run < RDT_RUN_COUNT; run++) {
		for (size_t i = 0; i < count; i++)
			times[i] = pairs[i].of[run]->row->connect_us;
		rdt_numbers_sort(&(struct rdt_numbers){ times, count, count });
		timing.connect_us[run] = times[count / 2];
	}
	for (size_t i = 0; i < count; i++)
		add_queue(heap, &timing.queues, pairs[i]);
	rdt_free(times);
	return timing;
}

/* If the whole controller moved, a queue is named only if it stands out from that too. */
static void compare_times(struct rdt_diff *diff, const struct pairs *pairs)
{
	struct rdt_diff_timing all = timing_of(diff->heap, pairs->at, pairs->count);
	bool moved = pairs->count >= MIN_FOR_MEDIAN &&
	             has_moved(all.connect_us[RDT_GOOD], all.connect_us[RDT_BAD], MEDIAN_STEP_US);

	if (moved)
		rdt_vec_push(diff->heap, &diff->timings, all);
	rdt_vec_each(pair, pairs) {
		int64_t good = pair->of[RDT_GOOD]->row->connect_us,
			bad = pair->of[RDT_BAD]->row->connect_us;
		double against_all = (double)bad / (double)good * (double)all.connect_us[RDT_GOOD] /
		                     (double)all.connect_us[RDT_BAD];

		if (has_moved(good, bad, SINGLE_STEP_US) &&
		    (!moved || against_all >= TIME_FACTOR || against_all * TIME_FACTOR <= 1))
			rdt_vec_push(diff->heap, &diff->timings, timing_of(diff->heap, pair, 1));
	}
}

/* Whether it means something that the other run lacks `life`: its CM lines may have been off. */
static bool absence_counts(struct comparison *comparison, enum rdt_run run,
                           const struct rdt_life *life)
{
	const struct rdt_lives *others = &comparison->lives[!run];
	const struct rdt_life *like = rdt_lives_first(others, life);

	if (!like && rdt_lives_first(&comparison->lives[run], life) == life)
		rdt_diff_note(comparison->diff,
		              "Only %s logs the %s side of %s connections, so those are "
		              "not compared.",
		              rdt_run_names[run], life->side, life->label);
	/* A passive end may be there under its peer's key. */
	return like && !others->cut && (life->row->active || !like->peer);
}

static void compare_life(struct comparison *comparison, enum rdt_run run,
                         const struct rdt_life *life)
{
	struct pair pair;

	pair.of[run] = life;
	pair.of[!run] = rdt_map_get(&comparison->lives[!run].by_key, rdt_str_of(life->key));
	if (pair.of[!run] && run == RDT_BAD) {
		compare_steps(comparison, pair);
		keep_times(comparison, pair);
	} else if (!pair.of[!run] && absence_counts(comparison, run, life)) {
		add_departure(comparison, life->group, pair, (struct rdt_diff_departure){ 0 });
	}
}

static int earliest_first(const void *left, const void *right)
{
	const struct rdt_diff_queues *a = &((const struct rdt_diff_departure *)left)->queues;
	const struct rdt_diff_queues *b = &((const struct rdt_diff_departure *)right)->queues;
	int order = rdt_diff_place_order(a->at[RDT_BAD], b->at[RDT_BAD]);

	return order ? order : rdt_diff_place_order(a->at[RDT_GOOD], b->at[RDT_GOOD]);
}

void rdt_diff_connections(struct rdt_diff *diff)
{
	struct rdt_heap *heap = diff->heap;
	struct comparison comparison = {
		.diff = diff, .heap = heap, .departures.heap = heap, .timed.heap = heap
	};

	for (int run = 0; run < RDT_RUN_COUNT; run++)
		comparison.lives[run] = rdt_lives_load(heap, diff->runs[run].model);
	for (int run = 0; run < RDT_RUN_COUNT; run++)
		rdt_vec_each(life, &comparison.lives[run])
			if (life->key)
				compare_life(&comparison, (enum rdt_run)run, life);
	rdt_vec_each(group, &comparison.groups)
		compare_times(diff, group);
	rdt_vec_sort(&diff->departures, earliest_first);
	if (comparison.lives[RDT_GOOD].cut || comparison.lives[RDT_BAD].cut)
		rdt_diff_note(diff,
		              "Only the first %d ends of connections in each run are compared.",
		              RDT_MAX_LIVES);
}
