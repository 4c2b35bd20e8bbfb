/* Shares the pieces of a text, or of a supply, among the threads. */
#include "log/fast/skim.h"

#include "log/fast/piece.h"
#include "log/format/lines.h"

/* A smaller text is read before a new thread could compile its patterns. */
#define BYTES_WORTH_THREADS ((size_t)512 << 10)
/* A copy that starts on a cache line is the quickest. */
#define ALIGNMENT 64

/* Its memory comes from its worker's heap on first use. If there is none, nothing is skimmed. */
struct slot {
	struct rdt_piece *piece;
	char *buffer;        /* for a supply */
	struct rdt_str text; /* that the supply gave */
};

struct worker {
	const struct rdt_skimmer *skimmer;
	struct rdt_heap *heap;
	struct rdt_piece_filler *filler;
	struct slot slots[RDT_POOL_DEPTH];
};

struct rdt_skimmer {
	struct rdt_heap *heap;
	struct rdt_line_filter filter;
	bool vectors, has_threads;
	struct worker *workers[RDT_MAX_WORKERS];
	struct rdt_pool *pool;
	uint64_t bytes_so_far;

	const struct rdt_supply *supply; /* that the pool is at work on, or NULL */
	const struct slot *fetched;      /* NULL if none is held */
	struct slot spare;               /* for other text while there is a supply */

	struct rdt_str text;
	enum {
		FROM_NOWHERE,
		FROM_POOL,
		FROM_SUPPLY,
		FROM_SPARE
	} source;                      /* of its pieces */
	size_t job;                    /* whose lines are being given out, or SIZE_MAX */
	const struct rdt_piece *piece; /* that job's; may be NULL */
	size_t next_line, next_break, next_entry;
};

struct allocation {
	struct rdt_heap *heap;
	struct slot *slot;
	bool with_buffer;
};

static void allocate(void *arg)
{
	const struct allocation *wanted = arg;
	struct slot *slot = wanted->slot;

	if (!slot->piece)
		slot->piece = rdt_realloc(wanted->heap, NULL, sizeof(*slot->piece));
	slot->piece->count = slot->piece->journal.count = 0;
	if (slot->buffer || !wanted->with_buffer)
		return;
	char *buffer = rdt_realloc(wanted->heap, NULL, RDT_PIECE_BYTES + ALIGNMENT);

	slot->buffer = buffer + ALIGNMENT - (uintptr_t)buffer % ALIGNMENT;
}

static bool is_ready(const struct worker *worker, struct slot *slot, bool with_buffer)
{
	return !rdt_try(worker->heap, allocate,
	                &(struct allocation){ worker->heap, slot, with_buffer });
}

static void skim_text(const struct rdt_skimmer *skimmer, const struct worker *worker,
                      struct slot *slot, size_t job)
{
	const char *end = skimmer->text.ptr + skimmer->text.len;
	const char *at = skimmer->text.ptr + job * RDT_PIECE_BYTES;
	const char *limit = (size_t)(end - at) < RDT_PIECE_BYTES ? end : at + RDT_PIECE_BYTES;

	if (job)
		at = rdt_after_newline(at - 1, end);
	if (is_ready(worker, slot, false) && at < limit)
		rdt_piece_fill(worker->filler, slot->piece,
		               (struct rdt_str){ at, (size_t)(end - at) }, (size_t)(limit - at));
}

/* The first line may have begun in the block before, so it is left out. */
static void skim_block(const struct rdt_supply *supply, const struct worker *worker, size_t index,
                       struct slot *slot, size_t job)
{
	slot->text = RDT_STR("");
	if (!is_ready(worker, slot, true))
		return;
	slot->text = (struct rdt_str){ slot->buffer,
		                       supply->load(supply->self, index, job, slot->buffer) };
	const char *end = slot->text.ptr + slot->text.len,
		   *at = rdt_after_newline(slot->text.ptr, end);
	size_t bytes = (size_t)(end - at);

	rdt_piece_fill(worker->filler, slot->piece, (struct rdt_str){ at, bytes }, bytes);
}

static struct slot *slot_at(const struct rdt_skimmer *skimmer, size_t slot)
{
	return &skimmer->workers[slot / RDT_POOL_DEPTH]->slots[slot % RDT_POOL_DEPTH];
}

static void run_job(void *self, size_t slot, size_t job)
{
	const struct rdt_skimmer *skimmer = self;
	size_t index = slot / RDT_POOL_DEPTH;

	if (skimmer->supply)
		skim_block(skimmer->supply, skimmer->workers[index], index, slot_at(skimmer, slot),
		           job);
	else
		skim_text(skimmer, skimmer->workers[index], slot_at(skimmer, slot), job);
}

static void free_heap(void *heap)
{
	rdt_heap_free(heap);
}

static void make_filler(void *arg)
{
	struct worker *worker = arg;
	const struct rdt_skimmer *skimmer = worker->skimmer;

	worker->filler = rdt_piece_filler_new(worker->heap, skimmer->filter,
	                                      worker->heap != skimmer->heap, skimmer->vectors);
}

/* Another thread needs a heap with errors of its own. */
static struct worker *new_worker(const struct rdt_skimmer *skimmer, bool own_thread)
{
	struct worker *worker = RDT_NEW(skimmer->heap, struct worker);

	worker->skimmer = skimmer;
	worker->heap = own_thread ? rdt_heap_new() : skimmer->heap;
	if (worker->heap && own_thread)
		rdt_defer(skimmer->heap, free_heap, worker->heap);
	if (!worker->heap || rdt_try(worker->heap, make_filler, worker))
		rdt_raise_nomem(skimmer->heap);
	return worker;
}

struct rdt_skimmer *rdt_skimmer_new(struct rdt_heap *heap, struct rdt_line_filter filter,
                                    struct rdt_pool *pool, bool vectors)
{
	struct rdt_skimmer *skimmer = RDT_NEW(heap, struct rdt_skimmer);

	skimmer->heap = heap;
	skimmer->filter = filter;
	skimmer->vectors = vectors;
	skimmer->pool = pool;
	skimmer->workers[0] = new_worker(skimmer, false);
	return skimmer;
}

struct rdt_pool *rdt_skimmer_pool(const struct rdt_skimmer *skimmer)
{
	return skimmer->pool;
}

static void stop_pool(void *pool)
{
	rdt_pool_stop(pool);
}

static void start_round(struct rdt_skimmer *skimmer, size_t first, size_t end, uint64_t bytes)
{
	bool divisible = end - first > 1;

	skimmer->bytes_so_far += bytes;
	if (!skimmer->has_threads && divisible && skimmer->bytes_so_far >= BYTES_WORTH_THREADS) {
		for (size_t i = 1; i < rdt_pool_workers(skimmer->pool); i++)
			skimmer->workers[i] = new_worker(skimmer, true);
		/* No job may outlast its worker's heap. */
		rdt_defer(skimmer->heap, stop_pool, skimmer->pool);
		(void)rdt_pool_start(skimmer->pool);
		skimmer->has_threads = true;
	}
	rdt_pool_submit(skimmer->pool,
	                (struct rdt_pool_round){ skimmer, run_job, first, end,
	                                         skimmer->has_threads && divisible });
}

void rdt_skimmer_supply(struct rdt_skimmer *skimmer, const struct rdt_supply *supply, size_t first)
{
	if (skimmer->supply)
		rdt_pool_stop(skimmer->pool);
	skimmer->supply = supply;
	skimmer->fetched = NULL;
	if (supply)
		start_round(skimmer, first, supply->blocks, supply->bytes);
}

struct rdt_str rdt_skimmer_fetch(struct rdt_skimmer *skimmer, size_t block)
{
	skimmer->fetched = slot_at(skimmer, rdt_pool_take(skimmer->pool, block));
	return skimmer->fetched->text;
}

static bool is_fetched(const struct rdt_skimmer *skimmer, struct rdt_str text)
{
	const struct slot *slot = skimmer->fetched;

	return slot && (uintptr_t)text.ptr - (uintptr_t)slot->text.ptr < slot->text.len &&
	       text.ptr + text.len == slot->text.ptr + slot->text.len;
}

void rdt_skimmer_start(struct rdt_skimmer *skimmer, struct rdt_str text)
{
	skimmer->text = text;
	skimmer->job = SIZE_MAX;
	if (skimmer->supply) {
		skimmer->source = is_fetched(skimmer, text) ? FROM_SUPPLY : FROM_SPARE;
		return;
	}
	start_round(skimmer, 0, (text.len + RDT_PIECE_BYTES - 1) / RDT_PIECE_BYTES, text.len);
	skimmer->source = FROM_POOL;
}

static const struct rdt_piece *piece_for(struct rdt_skimmer *skimmer, size_t job)
{
	if (skimmer->source == FROM_SUPPLY)
		return skimmer->fetched->piece;
	if (skimmer->source == FROM_POOL)
		return slot_at(skimmer, rdt_pool_take(skimmer->pool, job))->piece;
	skim_text(skimmer, skimmer->workers[0], &skimmer->spare, job);
	return skimmer->spare.piece;
}

static const struct rdt_piece *piece_at(struct rdt_skimmer *skimmer, const char *at)
{
	size_t job = (size_t)(at - skimmer->text.ptr) / RDT_PIECE_BYTES;

	if (job != skimmer->job) {
		skimmer->piece = piece_for(skimmer, job);
		skimmer->job = job;
		skimmer->next_line = skimmer->next_break = skimmer->next_entry = 0;
	}
	return skimmer->piece;
}

size_t rdt_skimmer_entries(struct rdt_skimmer *skimmer, const char *at,
                           const struct rdt_skimmed_entry **entries)
{
	const struct rdt_piece *piece = piece_at(skimmer, at);

	if (!piece)
		return 0;
	const struct rdt_journal_piece *journal = &piece->journal;

	while (skimmer->next_entry < journal->count &&
	       journal->entries[skimmer->next_entry].line.ptr < at)
		skimmer->next_entry++;
	*entries = journal->entries + skimmer->next_entry;
	return journal->count - skimmer->next_entry;
}

size_t rdt_skimmer_run(struct rdt_skimmer *skimmer, const char *at,
                       const struct rdt_skimmed **lines)
{
	const struct rdt_piece *piece = piece_at(skimmer, at);
	size_t first = skimmer->next_line;

	if (!piece)
		return 0;
	while (first < piece->count && piece->lines[first].text < at)
		first++;
	skimmer->next_line = first;
	if (first == piece->count || piece->lines[first].text != at)
		return 0;
	const uint16_t *next = piece->breaks + skimmer->next_break,
		       *end = piece->breaks + piece->break_count;

	while (next < end && *next <= first)
		next++;
	skimmer->next_break = (size_t)(next - piece->breaks);
	*lines = piece->lines + first;
	return (next < end && *next < piece->count ? *next : piece->count) - first;
}

void rdt_skimmer_pass(struct rdt_skimmer *skimmer, size_t count)
{
	skimmer->next_line += count;
}

void rdt_skimmer_stop(struct rdt_skimmer *skimmer)
{
	if (skimmer->source == FROM_POOL)
		rdt_pool_stop(skimmer->pool);
	skimmer->source = FROM_NOWHERE;
}
