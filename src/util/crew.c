#include "util/crew.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdatomic.h>

/* A job is mostly over sooner than a sleeping thread wakes, but one that reads a disk is not. */
#define YIELDS_BEFORE_SLEEP 200
/* Waking a thread for each chore or job would cost too much of it. */
#define WAKE_CHORES 4
#define WAKE_SLOTS (RDT_CREW_DEPTH / 2)
#define CHORE_WORKER 1

struct worker {
	struct rdt_crew *crew;
	pthread_t thread;
	pthread_cond_t wake;
	size_t free_slots[RDT_CREW_DEPTH], free_count; /* the last freed is the first used */
};

struct ticket {
	size_t slot;
	atomic_bool done;
};

struct rdt_crew {
	size_t worker_count, thread_count;
	bool hired;
	struct ticket *tickets; /* a ring, with room for every slot */

	pthread_mutex_t lock; /* for what follows, and the free slots */
	struct rdt_crew_round round;
	size_t oldest, next; /* the jobs before `next` are begun, and from `oldest` hold slots */
	void (*chore)(void *self);
	void *chore_self;
	size_t chores, awaited_chores; /* pending, and how few of them will wake the owner */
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
	if (crew->next == crew->round.end || !worker->free_count ||
	    (!crew->round.shared && worker != crew->workers))
		return false;
	size_t job = crew->next++, slot = worker->free_slots[--worker->free_count];
	struct ticket *ticket = ticket_of(crew, job);

	ticket->slot = slot;
	ticket->done = false;
	pthread_mutex_unlock(&crew->lock);
	crew->round.run(crew->round.self, slot, job);
	pthread_mutex_lock(&crew->lock);
	ticket->done = true;
	pthread_cond_signal(&crew->workers[0].wake);
	return true;
}

/* Likewise. */
static bool do_chore(struct rdt_crew *crew, const struct worker *worker)
{
	if (!crew->chores || worker != crew->workers + CHORE_WORKER)
		return false;
	void (*chore)(void *) = crew->chore;
	void *self = crew->chore_self;

	pthread_mutex_unlock(&crew->lock);
	chore(self);
	pthread_mutex_lock(&crew->lock);
	if (--crew->chores == crew->awaited_chores)
		pthread_cond_signal(&crew->workers[0].wake);
	return true;
}

static void *help(void *arg)
{
	struct worker *worker = arg;
	struct rdt_crew *crew = worker->crew;

	pthread_mutex_lock(&crew->lock);
	while (!crew->ending)
		if (!do_chore(crew, worker) && !do_next(crew, worker))
			pthread_cond_wait(&worker->wake, &crew->lock);
	pthread_mutex_unlock(&crew->lock);
	return NULL;
}

static void wake_helpers(struct rdt_crew *crew)
{
	for (size_t i = 1; i <= crew->thread_count; i++)
		pthread_cond_signal(&crew->workers[i].wake);
}

static void disband(void *object)
{
	struct rdt_crew *crew = object;

	pthread_mutex_lock(&crew->lock);
	crew->ending = true;
	pthread_mutex_unlock(&crew->lock);
	wake_helpers(crew);
	for (size_t i = 1; i <= crew->thread_count; i++)
		pthread_join(crew->workers[i].thread, NULL);
	for (size_t i = 0; i < crew->worker_count; i++)
		pthread_cond_destroy(&crew->workers[i].wake);
	pthread_mutex_destroy(&crew->lock);
}

struct rdt_crew *rdt_crew_new(struct rdt_heap *heap, size_t workers)
{
	workers = workers < RDT_MAX_WORKERS ? workers + !workers : RDT_MAX_WORKERS;
	struct rdt_crew *crew = rdt_alloc(heap, sizeof(*crew) + workers * sizeof(struct worker));

	crew->worker_count = workers;
	crew->tickets = rdt_alloc(heap, workers * RDT_CREW_DEPTH * sizeof(*crew->tickets));
	for (size_t i = 0; i < workers; i++) {
		struct worker *worker = &crew->workers[i];

		worker->crew = crew;
		pthread_cond_init(&worker->wake, NULL);
		for (size_t slot = RDT_CREW_DEPTH; slot--;)
			worker->free_slots[worker->free_count++] = i * RDT_CREW_DEPTH + slot;
	}
	pthread_mutex_init(&crew->lock, NULL);
	rdt_defer(heap, disband, crew);
	return crew;
}

size_t rdt_crew_workers(const struct rdt_crew *crew)
{
	return crew->worker_count;
}

bool rdt_crew_hire(struct rdt_crew *crew)
{
	sigset_t all, former;

	if (crew->hired)
		return crew->thread_count;
	crew->hired = true;
	sigfillset(&all);
	pthread_sigmask(SIG_SETMASK, &all, &former);
	/* With fewer threads, or none, the owner does the rest. */
	for (size_t i = 1; i < crew->worker_count; i++) {
		if (pthread_create(&crew->workers[i].thread, NULL, help, &crew->workers[i]))
			break;
		crew->thread_count++;
	}
	pthread_sigmask(SIG_SETMASK, &former, NULL);
	return crew->thread_count;
}

void rdt_crew_start(struct rdt_crew *crew, struct rdt_crew_round round)
{
	pthread_mutex_lock(&crew->lock);
	crew->round = round;
	crew->oldest = crew->next = round.first;
	pthread_mutex_unlock(&crew->lock);
	if (round.shared)
		wake_helpers(crew);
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
		pthread_cond_wait(&crew->workers[0].wake, &crew->lock);
}

/* Called with the lock. Frees the slots of the jobs before `job`, and skips those not begun. */
static void pass(struct rdt_crew *crew, size_t job)
{
	for (; crew->oldest < job && crew->oldest < crew->next; crew->oldest++) {
		const struct ticket *ticket = ticket_of(crew, crew->oldest);
		struct worker *worker = &crew->workers[ticket->slot / RDT_CREW_DEPTH];

		await(crew, ticket);
		worker->free_slots[worker->free_count++] = ticket->slot;
		if (worker->free_count == WAKE_SLOTS)
			pthread_cond_signal(&worker->wake);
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
	crew->round.end = crew->next;
	pass(crew, crew->next);
	pthread_mutex_unlock(&crew->lock);
}

size_t rdt_crew_add_chore(struct rdt_crew *crew, void (*run)(void *self), void *self)
{
	pthread_mutex_lock(&crew->lock);
	crew->chore = run;
	crew->chore_self = self;
	size_t pending = ++crew->chores;

	pthread_mutex_unlock(&crew->lock);
	if (pending == WAKE_CHORES)
		pthread_cond_signal(&crew->workers[CHORE_WORKER].wake);
	return pending;
}

void rdt_crew_await_chores(struct rdt_crew *crew, size_t left)
{
	pthread_mutex_lock(&crew->lock);
	crew->awaited_chores = left;
	while (crew->chores > left) {
		pthread_cond_signal(&crew->workers[CHORE_WORKER].wake);
		pthread_cond_wait(&crew->workers[0].wake, &crew->lock);
	}
	pthread_mutex_unlock(&crew->lock);
}
