#include "track/stack/knowledge.h"

/*
 * Where all code is built in, no module name separates the code that crashed from its distant
 * callers. Then only this many frames count, plumbing aside.
 */
#define BUILT_IN_REACH 4
/* How many callers of a module that is no known subsystem can tell what it was doing. */
#define FOREIGN_REACH 4

/* Rules look for these names in lists of words. */
static const char *need_word(struct rdt_heap *heap, const struct rdt_node *map, const char *key)
{
	const struct rdt_node *node = rdt_node_need(heap, map, key);
	const char *text = rdt_node_text(heap, node);

	if (!text[0] || strpbrk(text, " \t,*?"))
		rdt_node_fail(heap, node, "'%s' must be one word, such as ring_lock", key);
	return text;
}

static struct rdt_stack_wait load_wait(struct rdt_heap *heap, const struct rdt_node *node)
{
	static const char *const keys[] = { "name", "refines", "frames", NULL };
	struct rdt_stack_wait wait = { 0 };

	rdt_node_check_keys(heap, node, keys);
	wait.name = need_word(heap, node, "name");
	wait.refines = rdt_key_text(heap, node, "refines", NULL);
	rdt_node_add_names(heap, rdt_node_need(heap, node, "frames"), &wait.frames);
	return wait;
}

static struct rdt_stack_lock load_lock(struct rdt_heap *heap, const struct rdt_node *node)
{
	static const char *const keys[] = { "name", "wait", "waiters", "under", "holders", NULL };
	struct rdt_stack_lock lock = { 0 };

	rdt_node_check_keys(heap, node, keys);
	lock.name = need_word(heap, node, "name");
	lock.wait = need_word(heap, node, "wait");
	lock.waiters = rdt_key_names(heap, node, "waiters");
	lock.under = rdt_key_names(heap, node, "under");
	lock.holders = rdt_key_names(heap, node, "holders");
	return lock;
}

static struct rdt_stack_subsystem load_subsystem(struct rdt_heap *heap, const struct rdt_node *node)
{
	static const char *const keys[] = { "name", "modules", "functions", NULL };
	struct rdt_stack_subsystem subsystem = { 0 };

	rdt_node_check_keys(heap, node, keys);
	subsystem.name = rdt_node_text(heap, rdt_node_need(heap, node, "name"));
	subsystem.modules = rdt_key_names(heap, node, "modules");
	subsystem.functions = rdt_key_names(heap, node, "functions");
	return subsystem;
}

static struct rdt_stack_situation load_situation(struct rdt_heap *heap, const struct rdt_node *node)
{
	static const char *const keys[] = { "name", "frames", NULL };
	struct rdt_stack_situation situation = { 0 };

	rdt_node_check_keys(heap, node, keys);
	situation.name = need_word(heap, node, "name");
	rdt_node_add_names(heap, rdt_node_need(heap, node, "frames"), &situation.frames);
	return situation;
}

static struct rdt_stack_clue load_clue(struct rdt_heap *heap, const struct rdt_node *node)
{
	static const char *const keys[] = { "text", "field", "value", NULL };
	struct rdt_stack_clue clue = { 0 };

	rdt_node_check_keys(heap, node, keys);
	clue.text = rdt_node_text(heap, rdt_node_need(heap, node, "text"));
	clue.field = need_word(heap, node, "field");
	clue.value = rdt_key_text(heap, node, "value", NULL);
	return clue;
}

void rdt_stack_knowledge_load(struct rdt_heap *heap, void *known, const struct rdt_node *section)
{
	static const char *const keys[] = {
		"plumbing",   "shared", "entries", "interrupts", "rdma_modules", "rdma_functions",
		"waits",      "locks",  "filler",  "subsystems", "situations",   "clues",
		"clue_kinds", "facts",  "traps",   NULL,
	};
	struct rdt_stack_knowledge *knowledge = known;

	rdt_node_check_keys(heap, section, keys);
	rdt_node_add_names(heap, rdt_node_get(section, "plumbing"), &knowledge->plumbing);
	rdt_node_add_names(heap, rdt_node_get(section, "shared"), &knowledge->shared);
	rdt_node_add_names(heap, rdt_node_get(section, "entries"), &knowledge->entries);
	rdt_node_add_names(heap, rdt_node_get(section, "interrupts"), &knowledge->interrupts);
	rdt_node_add_names(heap, rdt_node_get(section, "traps"), &knowledge->traps);
	rdt_node_add_names(heap, rdt_node_get(section, "rdma_modules"), &knowledge->rdma_modules);
	rdt_node_add_names(heap, rdt_node_get(section, "rdma_functions"),
	                   &knowledge->rdma_functions);
	rdt_node_add_names(heap, rdt_node_get(section, "filler"), &knowledge->filler);
	rdt_node_add_names(heap, rdt_node_get(section, "clue_kinds"), &knowledge->clue_kinds);
	rdt_node_each(wait, rdt_node_get(section, "waits"))
		rdt_vec_push(heap, &knowledge->waits, load_wait(heap, wait));
	rdt_node_each(lock, rdt_node_get(section, "locks"))
		rdt_vec_push(heap, &knowledge->locks, load_lock(heap, lock));
	rdt_node_each(subsystem, rdt_node_get(section, "subsystems"))
		rdt_vec_push(heap, &knowledge->subsystems, load_subsystem(heap, subsystem));
	rdt_node_each(situation, rdt_node_get(section, "situations"))
		rdt_vec_push(heap, &knowledge->situations, load_situation(heap, situation));
	rdt_node_each(clue, rdt_node_get(section, "clues"))
		rdt_vec_push(heap, &knowledge->clues, load_clue(heap, clue));
	rdt_node_each(fact, rdt_node_get(section, "facts")) {
		rdt_vec_push(heap, &knowledge->facts, load_clue(heap, fact));
		rdt_node_need(heap, fact, "value");
	}
}

const void *rdt_stack_role_load(struct rdt_heap *heap, const void *knowledge,
                                const struct rdt_node *node)
{
	static const char *const keys[] = {
		"kind",   "continues", "sleeping",  "preamble", "tentative", "fallback", "details",
		"amends", "then",      "may_sleep", "is_frame", "ends",      NULL,
	};
	struct rdt_stack_role *role = RDT_NEW(heap, struct rdt_stack_role);

	(void)knowledge;
	rdt_node_check_keys(heap, node, keys);
	role->kind = rdt_key_text(heap, node, "kind", NULL);
	role->sleeping = rdt_key_bool(heap, node, "sleeping", false);
	role->may_sleep = rdt_key_bool(heap, node, "may_sleep", false);
	role->is_frame = rdt_key_bool(heap, node, "is_frame", false);
	role->preamble = rdt_key_bool(heap, node, "preamble", false);
	role->tentative = rdt_key_bool(heap, node, "tentative", false);
	role->fallback = rdt_key_bool(heap, node, "fallback", false);
	role->details = rdt_key_names(heap, node, "details");
	role->ends = rdt_key_names(heap, node, "ends");
	role->amends = rdt_key_text(heap, node, "amends", NULL);
	role->then = rdt_key_text(heap, node, "then", NULL);
	role->continues = rdt_key_names(heap, node, "continues");
	if (!!role->kind + !!role->amends + !!role->details.count + !!role->ends.count != 1)
		rdt_node_fail(heap, node,
		              "a stack role needs one of 'kind', 'amends', 'details' and 'ends'");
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

static size_t next_significant(const struct rdt_stack_knowledge *knowledge,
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
		at = next_significant(knowledge, frames, count, at + 1);
	if (at == site || at == RDT_NO_FRAME || is_listed(&knowledge->entries, frames[at].function))
		return RDT_NO_FRAME;
	return at;
}

static bool is_rdma(const struct rdt_stack_knowledge *knowledge, const struct rdt_frame *frame)
{
	return frame->reliable && (is_listed(&knowledge->rdma_modules, frame->module) ||
	                           is_listed(&knowledge->rdma_functions, frame->function));
}

/* The search stops at an interrupt, since the task that it interrupted is not involved. */
static void read_innermost(const struct rdt_stack_knowledge *knowledge,
                           const struct rdt_frame *frames, size_t count,
                           struct rdt_stack_reading *reading)
{
	size_t significant = 0;

	for (size_t i = 0; i < count; i++) {
		const struct rdt_frame *frame = &frames[i];

		if (!frame->reliable)
			continue;
		if (is_listed(&knowledge->interrupts, frame->function))
			return;
		if (frame->module.len || significant < BUILT_IN_REACH)
			reading->rdma_innermost |= is_rdma(knowledge, frame);
		if (frame->module.len) {
			reading->innermost_module = i;
			return;
		}
		if (!is_listed(&knowledge->plumbing, frame->function))
			significant++;
	}
}

/* Functions come first, since one module may hold a client and a server. */
static const char *subsystem_of(const struct rdt_stack_knowledge *knowledge,
                                const struct rdt_frame *frame)
{
	rdt_vec_each(subsystem, &knowledge->subsystems)
		if (is_listed(&subsystem->functions, frame->function) &&
		    (!frame->module.len || is_listed(&subsystem->modules, frame->module)))
			return subsystem->name;
	rdt_vec_each(subsystem, &knowledge->subsystems)
		if (is_listed(&subsystem->modules, frame->module))
			return subsystem->name;
	return NULL;
}

/*
 * The kernel's own helpers and shared code mostly fail on what they were given. So the blame goes
 * to the innermost frame of a module or a known subsystem, and from shared code on to its caller.
 */
static void read_blame(const struct rdt_stack_knowledge *knowledge, const struct rdt_frame *frames,
                       size_t count, struct rdt_stack_reading *reading)
{
	size_t built_in = 0;

	for (size_t i = 0; i < count; i++) {
		const struct rdt_frame *frame = &frames[i];

		if (!frame->reliable || is_listed(&knowledge->plumbing, frame->function))
			continue;
		if (is_listed(&knowledge->interrupts, frame->function) ||
		    is_listed(&knowledge->entries, frame->function))
			return;
		const char *subsystem = subsystem_of(knowledge, frame);

		if (!frame->module.len && (!subsystem || built_in >= BUILT_IN_REACH)) {
			built_in++;
			continue;
		}
		bool shared = is_listed(&knowledge->shared, frame->function);

		if (!shared || reading->blame == RDT_NO_FRAME) {
			reading->blame = i;
			reading->subsystem = subsystem;
		}
		if (!shared)
			return;
	}
}

/* What was going on in the first `count` frames, leaving out a task that was interrupted. */
static const char *read_situation(const struct rdt_stack_knowledge *knowledge,
                                  const struct rdt_frame *frames, size_t count)
{
	size_t own = 0;

	while (own < count && !any_listed(&knowledge->interrupts, &frames[own], 1))
		own++;
	rdt_vec_each(situation, &knowledge->situations)
		if (any_listed(&situation->frames, frames, own))
			return situation->name;
	return NULL;
}

/* A bug in a disk's driver has nothing to do with the RDMA completion that sent it the request. */
static size_t situation_reach(const struct rdt_stack_reading *reading,
                              const struct rdt_frame *frames, size_t count)
{
	size_t end = reading->blame;

	if (reading->blame == RDT_NO_FRAME || reading->subsystem)
		return count;
	for (size_t seen = 0; end < count && seen <= FOREIGN_REACH; end++)
		seen += frames[end].reliable;
	return end;
}

/* Waits are built on each other, so the outermost frame that names one is the most specific. */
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
		rdt_buf_printf(&held, "%s%s", held.len ? " " : "", lock->name);
	}
	return held.len ? rdt_buf_cstr(&held) : NULL;
}

struct rdt_stack_reading rdt_stack_read(const struct rdt_stack_knowledge *knowledge,
                                        struct rdt_heap *heap, const struct rdt_frame *frames,
                                        size_t count)
{
	struct rdt_stack_reading reading = {
		.site = next_significant(knowledge, frames, count, 0),
		.caller = RDT_NO_FRAME,
		.innermost_module = RDT_NO_FRAME,
		.blame = RDT_NO_FRAME,
	};
	size_t waiting = count; /* the frames down to the site */

	if (reading.site != RDT_NO_FRAME) {
		waiting = reading.site + 1;
		reading.caller = next_significant(knowledge, frames, count, waiting);
	}
	/* x86 begins the trace at the fault, and so prints its handlers as unreliable. */
	for (size_t i = 0; i < waiting; i++)
		reading.trapped |= is_listed(&knowledge->traps, frames[i].function);
	reading.client = find_client(knowledge, frames, count, reading.site);
	read_innermost(knowledge, frames, count, &reading);
	read_blame(knowledge, frames, count, &reading);
	reading.situation =
		read_situation(knowledge, frames, situation_reach(&reading, frames, count));
	for (size_t i = 0; i < count && !reading.rdma_anywhere; i++)
		reading.rdma_anywhere = is_rdma(knowledge, &frames[i]);
	reading.wait = read_wait(knowledge, frames, waiting);
	if (reading.wait)
		reading.waits_for = read_awaited(knowledge, reading.wait, frames, waiting, count);
	reading.holds = read_held(knowledge, heap, reading.waits_for, frames, count);
	return reading;
}
