#include "support.h"
#include "util/pool.h"

#include <sched.h>

#define ROUNDS 60
#define MAX_JOBS 300

struct work {
	size_t results[RDT_MAX_WORKERS * RDT_POOL_DEPTH];
	unsigned runs[MAX_JOBS];
	size_t tasks;
};

static void run_job(void *self, size_t slot, size_t job)
{
	struct work *work = self;

	if (job % 7 == 0)
		sched_yield();
	work->results[slot] = job;
	work->runs[job]++;
}

static void run_task(void *self)
{
	((struct work *)self)->tasks++;
}

/* Takes some of the jobs, adds tasks between them, and stops early. Returns the tasks added. */
static size_t play_round(struct rdt_pool *pool, struct work *work, bool shared, uint64_t *seed)
{
	size_t first = test_random(seed) % 10, end = first + test_random(seed) % (MAX_JOBS - 10),
	       tasks = 0;
	bool started = rdt_pool_start(pool);

	memset(work->runs, 0, sizeof(work->runs));
	rdt_pool_submit(pool, (struct rdt_pool_round){ work, run_job, first, end, shared });
	for (size_t job = first; job < end && test_random(seed) % 200;) {
		size_t slot = rdt_pool_take(pool, job);

		ck_assert(work->results[slot] == job && (shared || slot < RDT_POOL_DEPTH));
		if (started && job % 3 == 0) {
			(void)rdt_pool_add_task(pool, run_task, work);
			tasks++;
		}
		job += test_random(seed) % 20 ? 1 : test_random(seed) % 80;
	}
	rdt_pool_stop(pool);
	for (size_t job = 0; job < MAX_JOBS; job++)
		ck_assert(work->runs[job] <= (job >= first && job < end));
	return tasks;
}

START_TEST(each_job_is_done_once_at_most_and_each_task_once)
{
	struct rdt_pool *pool = rdt_pool_new(test_heap, (size_t)_i * (size_t)_i);
	struct work *work = RDT_NEW(test_heap, struct work);
	uint64_t seed = 1;
	size_t tasks = 0;

	ck_assert(rdt_pool_start(pool) == (_i > 1));
	for (int round = 0; round < ROUNDS; round++) {
		tasks += play_round(pool, work, round % 5, &seed);
		rdt_pool_await_tasks(pool, (size_t)round % 2 * 5);
		if (round % 2 == 0)
			ck_assert_uint_eq(work->tasks, tasks);
	}
	rdt_pool_await_tasks(pool, 0);
	ck_assert_uint_eq(work->tasks, tasks);
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("pool");

	tcase_add_loop_test(test_case(suite, "pool"),
	                    each_job_is_done_once_at_most_and_each_task_once, 0, 4);
	return suite;
}
