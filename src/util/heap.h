/*
 * In: nothing of the product. util/ has heaps, strings, containers and the worker pool.
 * Out: those tools, for every other folder.
 * Uses: no other folder.
 *
 * Every allocation belongs to a heap and is freed with it. Failure, running out of memory included,
 * unwinds to the nearest rdt_try(), so code below an entry point checks no allocation and has no
 * cleanup paths. Objects of other libraries are handed to rdt_defer(). Never unwind through
 * another library's stack frames: wrap a callback's body in rdt_try().
 *
 * A heap and its children are used by one thread at a time.
 */
#ifndef RDT_UTIL_HEAP_H
#define RDT_UTIL_HEAP_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define RDT_COUNT(array) (sizeof(array) / sizeof((array)[0]))
/* -1, 0 or 1, as qsort() wants. */
#define RDT_ORDER(a, b) (((a) > (b)) - ((a) < (b)))
/* These evaluate their arguments twice. */
#define RDT_MIN(a, b) ((a) < (b) ? (a) : (b))
#define RDT_MAX(a, b) ((a) > (b) ? (a) : (b))
#define RDT_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#define RDT_ERROR_BYTES 1024

struct rdt_heap;
struct rdt_cleanup;

/* NULL when out of memory. */
struct rdt_heap *rdt_heap_new(void);
/* A heap that raises to its parent's rdt_try(), and is freed with the parent if not before. */
struct rdt_heap *rdt_heap_child(struct rdt_heap *parent);
/*
 * A child for very many small blocks that are kept to the end. They are quick to get and to free,
 * but what is given back sooner is not used again.
 */
struct rdt_heap *rdt_heap_lasting_child(struct rdt_heap *parent);
/* Runs the deferred calls, newest first, then frees the memory. Accepts NULL. */
void rdt_heap_free(struct rdt_heap *heap);

/*
 * Whether small blocks that are given back are used again, which hides them from a sanitizer and
 * from a failing malloc(). A test may define its own.
 */
bool rdt_heaps_keep_spares(void);

/* Zeroed memory. */
void *rdt_alloc(struct rdt_heap *heap, size_t bytes) __attribute__((returns_nonnull));
/* Like realloc(): added bytes are not zeroed. */
void *rdt_realloc(struct rdt_heap *heap, void *memory, size_t bytes)
	__attribute__((returns_nonnull));
/* Gives memory back before its heap goes. Accepts NULL. */
void rdt_free(const void *memory);
#define RDT_NEW(heap, type) ((type *)rdt_alloc((heap), sizeof(type)))

/* Calls release(object) when the heap is freed, or at once if that cannot be arranged. */
struct rdt_cleanup *rdt_defer(struct rdt_heap *heap, void (*release)(void *), void *object);
/* Makes a deferred call now instead. Accepts NULL. */
void rdt_release(struct rdt_cleanup *cleanup);

/* Runs work(arg). Returns 0, or the negative errno that it raised. */
int rdt_try(struct rdt_heap *heap, void (*work)(void *), void *arg);
/* `code` is a negative errno. The message names the cause and, where it can, the remedy. */
_Noreturn void rdt_raise(struct rdt_heap *heap, int code, const char *format, ...) RDT_PRINTF(3, 4);
_Noreturn void rdt_raise_nomem(struct rdt_heap *heap);
/* The message of the last raise. It is for people: programs go by the code. */
const char *rdt_heap_error(const struct rdt_heap *heap);

#endif
