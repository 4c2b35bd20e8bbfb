#include "db/read/budget.h"

#include "util/clock.h"

#include <errno.h>
#include <inttypes.h>
#include <sqlite3.h>

/* The allowances grow with the model, so that a pass over a big log is never cut short. */
#define BASE_STEPS 50000000
#define STEPS_PER_MODEL_BYTE 20
#define BASE_TEMP_MB 128
/* The views expand what the tables store once, and a sort may hold two copies of that. */
#define TEMP_BYTES_PER_MODEL_BYTE 32
/* About six times what a step takes, so that only work which no count sees can reach it. */
#define STEPS_PER_CPU_US 5
#define CHECKS_PER_CLOCK_READING 8
/* A buffer that doubles its size grows fewer times than this. */
#define FREE_GROWTHS 32
#define COPIED_BYTES_PER_STEP 256
/* More than SQLite allocates at once for pages, each time that it opens a temporary table. */
#define LARGE_BYTES (512 << 10)

static int64_t thread_cpu_us(void)
{
	struct timespec now = { 0 };

	(void)clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return (int64_t)now.tv_sec * RDT_SECOND_US + now.tv_nsec / 1000;
}

struct rdt_budget rdt_budget_for(int64_t model_bytes)
{
	return (struct rdt_budget){
		.max_steps = BASE_STEPS + model_bytes * STEPS_PER_MODEL_BYTE,
		.max_temp_bytes = (BASE_TEMP_MB << 20) + model_bytes * TEMP_BYTES_PER_MODEL_BYTE,
		.first_cpu_us = thread_cpu_us(),
	};
}

void rdt_budget_resume(struct rdt_budget *budget)
{
	budget->resumed_us = rdt_monotonic_us();
}

void rdt_budget_pause(struct rdt_budget *budget)
{
	budget->running_us += rdt_monotonic_us() - budget->resumed_us;
}

bool rdt_budget_charge(struct rdt_budget *budget, int64_t steps)
{
	budget->steps += steps;
	if (budget->steps > budget->max_steps && !budget->overrun)
		budget->overrun = RDT_OVERRUN_STEPS;
	return !budget->overrun;
}

/*
 * SQLite counts a step that makes a long value as one, however slow it is, so we estimate that work
 * from its allocations. A large one is charged by size. If the largest keeps growing, so does some
 * value, and every step since the last check is charged for copying it.
 */
static int64_t unseen_steps(struct rdt_budget *budget)
{
	sqlite3_int64 unused = 0, bytes = 0;

	(void)sqlite3_status64(SQLITE_STATUS_MALLOC_SIZE, &unused, &bytes, true);
	/* The first reading is of what came before the query. */
	if (!budget->checks)
		return 0;
	if (bytes > budget->largest_bytes) {
		budget->largest_bytes = bytes;
		if (++budget->growths > FREE_GROWTHS)
			return RDT_STEPS_PER_CHECK * (bytes / COPIED_BYTES_PER_STEP);
	}
	return bytes > LARGE_BYTES ? bytes / RDT_BYTES_PER_STEP : 0;
}

/* Both clocks must agree: time in SQLite excludes the caller's work between rows, and CPU time
 * excludes waiting on a busy machine. */
static bool is_out_of_time(const struct rdt_budget *budget)
{
	int64_t max_us = budget->max_steps / STEPS_PER_CPU_US;

	return budget->running_us + rdt_monotonic_us() - budget->resumed_us > max_us &&
	       thread_cpu_us() - budget->first_cpu_us > max_us;
}

bool rdt_budget_check(struct rdt_budget *budget)
{
	if (!rdt_budget_charge(budget, RDT_STEPS_PER_CHECK + unseen_steps(budget)))
		return false;
	if (++budget->checks % CHECKS_PER_CLOCK_READING == 0 && is_out_of_time(budget))
		budget->overrun = RDT_OVERRUN_TIME;
	return !budget->overrun;
}

void rdt_budget_refuse(struct rdt_heap *heap, const struct rdt_budget *budget)
{
	if (budget->overrun == RDT_OVERRUN_DISK)
		rdt_raise(heap, -EINVAL,
		          "the query passed its limit of %" PRId64
		          " MB of temporary files; sort or group fewer rows, or shorter ones",
		          budget->max_temp_bytes >> 20);
	if (budget->overrun == RDT_OVERRUN_TIME)
		rdt_raise(heap, -EINVAL,
		          "the query passed its limit of %" PRId64
		          " s of CPU time; look for very long values",
		          budget->max_steps / STEPS_PER_CPU_US / 1000000);
	rdt_raise(heap, -EINVAL,
	          "the query passed its limit of %" PRId64 " million steps; look for endless "
	          "recursion, a join with no condition or very long values",
	          budget->max_steps / 1000000);
}
