#include "util/crew.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>

/* A job is mostly over sooner than a sleeping thread wakes, but one that reads a disk is not. */
#define YIELDS_BEFORE_SLEEP 200

struct worker {
	struct rdt_crew *crew;
	pthread_t thread;
	size_t free_slots[RDT_CREW_DEPTH], free_count; /* the last freed is the first used */
};

struct ticket {
	size_t slot;
	atomic_bool done;
};

struct rdt_crew {
	struct rdt_crew_task task;
	size_t worker_count, thread_count;
	struct ticket *tickets; /* a ring, with room for every slot */

	pthread_mutex_t lock; /* for what follows, and the free slots */
	pthread_cond_t offered, finished;
	size_t oldest, next,
		end; /* the jobs before `next` are begun, and from `oldest` hold slots */
	bool ending;
	struct worker workers[];
};

static struct ticket *ticket_of(const struct rdt_crew *crew, size_t job)
{
	return &crew->tickets[job % (crew->worker_count * RDT_CREW_DEPTH)];
}

/* Called with the lock, and returns with it. False if the worker can take on nothing now. */
static bool do_next(struct rdt_crew *crew, struct worker *worker)
{
	if (crew->next == crew->end || !worker->free_count)
		return false;
	size_t job = crew->next++, slot = worker->free_slots[--worker->free_count];
	struct ticket *ticket = ticket_of(crew, job);

	ticket->slot = slot;
	ticket->done = false;
	pthread_mutex_unlock(&crew->lock);
	crew->task.run(crew->task.self, slot, job);
	pthread_mutex_lock(&crew->lock);
	ticket->done = true;
	pthread_cond_signal(&crew->finished);
	return true;
}

static void *help(void *arg)
{
	struct worker *worker = arg;
	struct rdt_crew *crew = worker->crew;

	pthread_mutex_lock(&crew->lock);
	while (!crew->ending)
		if (!do_next(crew, worker))
			pthread_cond_wait(&crew->offered, &crew->lock);
	pthread_mutex_unlock(&crew->lock);
	return NULL;
}

static void dismiss(void *object)
{
	struct rdt_crew *crew = object;

	pthread_mutex_lock(&crew->lock);
	crew->ending = true;
	pthread_cond_broadcast(&crew->offered);
	pthread_mutex_unlock(&crew->lock);
	for (size_t i = 1; i <= crew->thread_count; i++)
		pthread_join(crew->workers[i].thread, NULL);
}

static void release(void *object)
{
	struct rdt_crew *crew = object;

	pthread_cond_destroy(&crew->finished);
	pthread_cond_destroy(&crew->offered);
	pthread_mutex_destroy(&crew->lock);
}

struct rdt_crew *rdt_crew_new(struct rdt_heap *heap, size_t workers, struct rdt_crew_task task)
{
	struct rdt_crew *crew = rdt_alloc(heap, sizeof(*crew) + workers * sizeof(struct worker));

	crew->task = task;
	crew->worker_count = workers;
	crew->tickets = rdt_alloc(heap, workers * RDT_CREW_DEPTH * sizeof(*crew->tickets));
	for (size_t slot = workers * RDT_CREW_DEPTH; slot--;) {
		struct worker *worker = &crew->workers[slot / RDT_CREW_DEPTH];

		worker->crew = crew;
		worker->free_slots[worker->free_count++] = slot;
	}
	pthread_mutex_init(&crew->lock, NULL);
	pthread_cond_init(&crew->offered, NULL);
	pthread_cond_init(&crew->finished, NULL);
	rdt_defer(heap, release, crew);
	return crew;
}

void rdt_crew_hire(struct rdt_crew *crew, struct rdt_heap *heap)
{
	sigset_t all, former;

	rdt_defer(heap, dismiss, crew);
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &former);
	/* With fewer threads, or none, the owner does the rest. */
	for (size_t i = 1; i < crew->worker_count; i++) {
		if (pthread_create(&crew->workers[i].thread, NULL, help, &crew->workers[i]))
			break;
		crew->thread_count++;
	}
	pthread_sigmask(SIG_SETMASK, &former, NULL);
}

void rdt_crew_start(struct rdt_crew *crew, size_t first, size_t end)
{
	pthread_mutex_lock(&crew->lock);
	crew->oldest = crew->next = first;
	crew->end = end;
	pthread_mutex_unlock(&crew->lock);
	if (end - first > 1)
		pthread_cond_broadcast(&crew->offered);
}

/* Called with the lock, and returns with it. */
static void await(struct rdt_crew *crew, const struct ticket *ticket)
{
	if (ticket->done)
		return;
	pthread_mutex_unlock(&crew->lock);
	for (int i = 0; i < YIELDS_BEFORE_SLEEP && !ticket->done; i++)
		sched_yield();
	pthread_mutex_lock(&crew->lock);
	while (!ticket->done)
		pthread_cond_wait(&crew->finished, &crew->lock);
}

/* Called with the lock. Frees the slots of the jobs before `job`, and skips those not begun. */
static void pass(struct rdt_crew *crew, size_t job)
{
	for (; crew->oldest < job && crew->oldest < crew->next; crew->oldest++) {
		const struct ticket *ticket = ticket_of(crew, crew->oldest);
		struct worker *worker = &crew->workers[ticket->slot / RDT_CREW_DEPTH];

		await(crew, ticket);
		worker->free_slots[worker->free_count++] = ticket->slot;
		/* Waking a thread for each job would cost too much of the job. */
		if (worker != crew->workers && worker->free_count == RDT_CREW_DEPTH / 2)
			pthread_cond_broadcast(&crew->offered);
	}
	if (crew->next < job)
		crew->oldest = crew->next = job;
}

size_t rdt_crew_take(struct rdt_crew *crew, size_t job)
{
	const struct ticket *ticket = ticket_of(crew, job);

	pthread_mutex_lock(&crew->lock);
	pass(crew, job);
	while ((crew->next == job || !ticket->done) && do_next(crew, crew->workers))
		continue;
	await(crew, ticket);
	size_t slot = ticket->slot;

	pthread_mutex_unlock(&crew->lock);
	return slot;
}

void rdt_crew_stop(struct rdt_crew *crew)
{
	pthread_mutex_lock(&crew->lock);
	crew->end = crew->next;
	pass(crew, crew->end);
	pthread_mutex_unlock(&crew->lock);
}
