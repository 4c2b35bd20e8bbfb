#include "track/stack/knowledge.h"

/*
 * Where all code is built in, no module name marks off the code that crashed from its distant
 * callers. Only this many telling frames count then.
 */
#define BUILT_IN_REACH 4

struct wait {
	const char *name;
	const char *refines; /* the wait that an inner frame must have shown, or NULL */
	struct rdt_names frames;
};

struct lock {
	const char *name;
	const char *wait;
	struct rdt_names waiters, under, holders;
};

struct rdt_stack_knowledge {
	struct rdt_heap *heap;
	struct rdt_names plumbing, shared, entries, interrupts, rdma_modules, rdma_functions;
	RDT_VEC(struct wait) waits;
	RDT_VEC(struct lock) locks;
};

struct rdt_stack_knowledge *rdt_stack_knowledge_new(struct rdt_heap *heap)
{
	struct rdt_stack_knowledge *knowledge = RDT_NEW(heap, struct rdt_stack_knowledge);

	knowledge->heap = heap;
	return knowledge;
}

static void add_names(struct rdt_heap *heap, struct rdt_names *names, const struct rdt_node *list)
{
	for (size_t i = 0; i < rdt_node_count(list); i++)
		rdt_vec_push(heap, names, rdt_node_text(heap, rdt_node_item(list, i)));
}

/* Rules look for these names in lists of words. */
static const char *need_word(struct rdt_heap *heap, const struct rdt_node *map, const char *key)
{
	const struct rdt_node *node = rdt_node_need(heap, map, key);
	const char *text = rdt_node_text(heap, node);

	if (!text[0] || strpbrk(text, " \t,*?"))
		rdt_node_fail(heap, node, "'%s' must be one word, such as ring_lock", key);
	return text;
}

static struct wait load_wait(struct rdt_heap *heap, const struct rdt_node *node)
{
	static const char *const keys[] = { "name", "refines", "frames", NULL };
	struct wait wait = { 0 };

	rdt_node_check_keys(heap, node, keys);
	wait.name = need_word(heap, node, "name");
	wait.refines = rdt_node_text(heap, rdt_node_get(node, "refines"));
	add_names(heap, &wait.frames, rdt_node_need(heap, node, "frames"));
	return wait;
}

static struct lock load_lock(struct rdt_heap *heap, const struct rdt_node *node)
{
	static const char *const keys[] = { "name", "wait", "waiters", "under", "holders", NULL };
	struct lock lock = { 0 };

	rdt_node_check_keys(heap, node, keys);
	lock.name = need_word(heap, node, "name");
	lock.wait = need_word(heap, node, "wait");
	add_names(heap, &lock.waiters, rdt_node_get(node, "waiters"));
	add_names(heap, &lock.under, rdt_node_get(node, "under"));
	add_names(heap, &lock.holders, rdt_node_get(node, "holders"));
	return lock;
}

void rdt_stack_knowledge_load(struct rdt_stack_knowledge *knowledge, const struct rdt_node *section)
{
	static const char *const keys[] = {
		"plumbing",       "shared", "entries", "interrupts", "rdma_modules",
		"rdma_functions", "waits",  "locks",   NULL,
	};
	struct rdt_heap *heap = knowledge->heap;
	const struct rdt_node *waits = rdt_node_get(section, "waits");
	const struct rdt_node *locks = rdt_node_get(section, "locks");

	rdt_node_check_keys(heap, section, keys);
	add_names(heap, &knowledge->plumbing, rdt_node_get(section, "plumbing"));
	add_names(heap, &knowledge->shared, rdt_node_get(section, "shared"));
	add_names(heap, &knowledge->entries, rdt_node_get(section, "entries"));
	add_names(heap, &knowledge->interrupts, rdt_node_get(section, "interrupts"));
	add_names(heap, &knowledge->rdma_modules, rdt_node_get(section, "rdma_modules"));
	add_names(heap, &knowledge->rdma_functions, rdt_node_get(section, "rdma_functions"));
	for (size_t i = 0; i < rdt_node_count(waits); i++)
		rdt_vec_push(heap, &knowledge->waits, load_wait(heap, rdt_node_item(waits, i)));
	for (size_t i = 0; i < rdt_node_count(locks); i++)
		rdt_vec_push(heap, &knowledge->locks, load_lock(heap, rdt_node_item(locks, i)));
}

const struct rdt_stack_role *rdt_stack_role_load(struct rdt_stack_knowledge *knowledge,
                                                 const struct rdt_node *node)
{
	static const char *const keys[] = {
		"kind",     "continues", "sleeping", "preamble", "tentative",
		"fallback", "details",   "amends",   "then",     NULL,
	};
	struct rdt_heap *heap = knowledge->heap;
	struct rdt_stack_role *role = RDT_NEW(heap, struct rdt_stack_role);

	rdt_node_check_keys(heap, node, keys);
	role->kind = rdt_node_text(heap, rdt_node_get(node, "kind"));
	role->sleeping = rdt_node_bool(heap, rdt_node_get(node, "sleeping"), false);
	role->preamble = rdt_node_bool(heap, rdt_node_get(node, "preamble"), false);
	role->tentative = rdt_node_bool(heap, rdt_node_get(node, "tentative"), false);
	role->fallback = rdt_node_bool(heap, rdt_node_get(node, "fallback"), false);
	add_names(heap, &role->details, rdt_node_get(node, "details"));
	role->amends = rdt_node_text(heap, rdt_node_get(node, "amends"));
	role->then = rdt_node_text(heap, rdt_node_get(node, "then"));
	add_names(heap, &role->continues, rdt_node_get(node, "continues"));
	if (!!role->kind + !!role->amends + !!role->details.count != 1)
		rdt_node_fail(heap, node,
		              "a stack role needs one of 'kind', 'amends' and 'details'");
	if (role->then && !role->amends)
		rdt_node_fail(heap, node, "'then' goes with 'amends', and not with 'kind'");
	if (role->continues.count && !role->kind)
		rdt_node_fail(heap, node, "'continues' goes with 'kind', and not with 'amends'");
	return role;
}

static bool is_listed(const struct rdt_names *globs, struct rdt_str name)
{
	if (!name.len)
		return false;
	for (size_t i = 0; i < globs->count; i++) {
		const char *glob = globs->at[i];

		if ((glob[0] == name.ptr[0] || !rdt_is_word(glob[0])) && rdt_glob(glob, name))
			return true;
	}
	return false;
}

static bool any_listed(const struct rdt_names *globs, const struct rdt_frame *frames, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (frames[i].reliable && is_listed(globs, frames[i].function))
			return true;
	return false;
}

static size_t next_telling(const struct rdt_stack_knowledge *knowledge,
                           const struct rdt_frame *frames, size_t count, size_t from)
{
	for (size_t i = from; i < count; i++)
		if (frames[i].reliable && !is_listed(&knowledge->plumbing, frames[i].function))
			return i;
	return RDT_NO_FRAME;
}

static size_t find_client(const struct rdt_stack_knowledge *knowledge,
                          const struct rdt_frame *frames, size_t count, size_t site)
{
	size_t at = site;

	while (at != RDT_NO_FRAME && is_listed(&knowledge->shared, frames[at].function) &&
	       !is_listed(&knowledge->entries, frames[at].function))
		at = next_telling(knowledge, frames, count, at + 1);
	if (at == site || at == RDT_NO_FRAME || is_listed(&knowledge->entries, frames[at].function))
		return RDT_NO_FRAME;
	return at;
}

static bool is_rdma(const struct rdt_stack_knowledge *knowledge, const struct rdt_frame *frame)
{
	return frame->reliable && (is_listed(&knowledge->rdma_modules, frame->module) ||
	                           is_listed(&knowledge->rdma_functions, frame->function));
}

/* The search stops where an interrupt came in: the task that it interrupted is a bystander. */
static void read_innermost(const struct rdt_stack_knowledge *knowledge,
                           const struct rdt_frame *frames, size_t count,
                           struct rdt_stack_reading *reading)
{
	size_t telling = 0;

	for (size_t i = 0; i < count; i++) {
		const struct rdt_frame *frame = &frames[i];

		if (!frame->reliable)
			continue;
		if (is_listed(&knowledge->interrupts, frame->function))
			return;
		if (frame->module.len || telling < BUILT_IN_REACH)
			reading->rdma_innermost |= is_rdma(knowledge, frame);
		if (frame->module.len) {
			reading->innermost_module = i;
			return;
		}
		if (!is_listed(&knowledge->plumbing, frame->function))
			telling++;
	}
}

/* One wait is built on another, so the outermost frame that names one knows best. */
static const char *read_wait(const struct rdt_stack_knowledge *knowledge,
                             const struct rdt_frame *frames, size_t count)
{
	const char *name = NULL;

	for (size_t i = 0; i < count; i++) {
		rdt_vec_each(wait, &knowledge->waits) {
			bool fits = !wait->refines || (name && !strcmp(name, wait->refines));

			if (fits && any_listed(&wait->frames, &frames[i], 1))
				name = wait->name;
		}
	}
	return name;
}

static const char *read_awaited(const struct rdt_stack_knowledge *knowledge, const char *wait,
                                const struct rdt_frame *frames, size_t waiting, size_t count)
{
	rdt_vec_each(lock, &knowledge->locks) {
		if (!strcmp(lock->wait, wait) && any_listed(&lock->waiters, frames, waiting) &&
		    (!lock->under.count || any_listed(&lock->under, frames, count)))
			return lock->name;
	}
	return NULL;
}

static const char *read_held(const struct rdt_stack_knowledge *knowledge, struct rdt_heap *heap,
                             const char *awaited, const struct rdt_frame *frames, size_t count)
{
	struct rdt_buf held = { .heap = heap };

	rdt_vec_each(lock, &knowledge->locks) {
		if ((awaited && !strcmp(awaited, lock->name)) ||
		    !any_listed(&lock->holders, frames, count))
			continue;
		if (held.len)
			rdt_buf_putc(&held, ' ');
		rdt_buf_puts(&held, lock->name);
	}
	return held.len ? rdt_buf_cstr(&held) : NULL;
}

struct rdt_stack_reading rdt_stack_read(const struct rdt_stack_knowledge *knowledge,
                                        struct rdt_heap *heap, const struct rdt_frame *frames,
                                        size_t count)
{
	struct rdt_stack_reading reading = {
		.site = next_telling(knowledge, frames, count, 0),
		.caller = RDT_NO_FRAME,
		.innermost_module = RDT_NO_FRAME,
	};
	size_t waiting = count; /* the frames down to the site */

	if (reading.site != RDT_NO_FRAME) {
		waiting = reading.site + 1;
		reading.caller = next_telling(knowledge, frames, count, waiting);
	}
	reading.client = find_client(knowledge, frames, count, reading.site);
	read_innermost(knowledge, frames, count, &reading);
	for (size_t i = 0; i < count && !reading.rdma_anywhere; i++)
		reading.rdma_anywhere = is_rdma(knowledge, &frames[i]);
	reading.wait = read_wait(knowledge, frames, waiting);
	if (reading.wait)
		reading.waits_for = read_awaited(knowledge, reading.wait, frames, waiting, count);
	reading.holds = read_held(knowledge, heap, reading.waits_for, frames, count);
	return reading;
}
