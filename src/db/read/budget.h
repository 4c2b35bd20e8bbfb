/* What one query may spend: steps, which repeat from run to run, and as a last resort CPU time. */
#ifndef RDT_DB_READ_BUDGET_H
#define RDT_DB_READ_BUDGET_H

#include "util/heap.h"

#include <stdint.h>

/* SQLite's steps between two calls of rdt_budget_check(). */
#define RDT_STEPS_PER_CHECK 100
/* Of the values that functions take and make. */
#define RDT_BYTES_PER_STEP 16

enum rdt_overrun {
	RDT_OVERRUN_NONE,
	RDT_OVERRUN_STEPS,
	RDT_OVERRUN_DISK,
	RDT_OVERRUN_TIME,
};

struct rdt_budget {
	enum rdt_overrun overrun;
	int64_t steps, max_steps;
	int64_t max_temp_bytes;
	int64_t checks;
	int64_t largest_bytes, growths; /* its largest allocation, and how often that has grown */
	int64_t first_cpu_us;
	int64_t resumed_us, running_us; /* real time, spent in SQLite */
};

struct rdt_budget rdt_budget_for(int64_t model_bytes);
/* Around each call that makes SQLite work on the query. */
void rdt_budget_resume(struct rdt_budget *budget);
void rdt_budget_pause(struct rdt_budget *budget);
/* These two return false once the query is to stop. */
bool rdt_budget_charge(struct rdt_budget *budget, int64_t steps);
bool rdt_budget_check(struct rdt_budget *budget);
/* Says which limit was passed. */
_Noreturn void rdt_budget_refuse(struct rdt_heap *heap, const struct rdt_budget *budget);

#endif
