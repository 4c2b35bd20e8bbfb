/* Threads that help one owner through numbered jobs, whose results it takes in order. */
#ifndef RDT_UTIL_CREW_H
#define RDT_UTIL_CREW_H

#include "util/heap.h"

/*
 * How many results a worker may hold. It keeps them in slots of its own, so that their memory
 * stays in its CPU's cache: worker W has those from W * RDT_CREW_DEPTH.
 */
#define RDT_CREW_DEPTH 12

struct rdt_crew_task {
	void *self;
	/* Worker 0 is the owner's thread. It must not raise. */
	void (*run)(void *self, size_t slot, size_t job);
};

struct rdt_crew;

/* At first the owner is the only one of the `workers` at work. */
struct rdt_crew *rdt_crew_new(struct rdt_heap *heap, size_t workers, struct rdt_crew_task task);
/* Starts the others, once and between rounds. They take no signals, and end with `heap`. */
void rdt_crew_hire(struct rdt_crew *crew, struct rdt_heap *heap);
/* Begins a round, of the jobs from `first` to `end` - 1. The last one must have been stopped. */
void rdt_crew_start(struct rdt_crew *crew, size_t first, size_t end);
/*
 * Returns the slot of that job once it is done, and works meanwhile. Earlier jobs give up their
 * slots, or are never done.
 */
size_t rdt_crew_take(struct rdt_crew *crew, size_t job);
/* Drops the jobs that nobody has begun, waits for the others, and frees every slot. */
void rdt_crew_stop(struct rdt_crew *crew);

#endif
