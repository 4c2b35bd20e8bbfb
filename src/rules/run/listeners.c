#include "rules/run/listeners.h"

/* Past this many the cache starts afresh. */
#define MAX_KNOWN 1024

static bool stack_fits(const struct rdt_rule *rule, const struct rdt_fields *fields)
{
	bool fits = !rule->stack_kinds.count;

	rdt_vec_each(kind, &rule->stack_kinds)
		fits = fits || rdt_glob_any_word(*kind, rdt_fields_get(fields, "kind").text);
	rdt_vec_each(frame, &rule->stack_frames)
		fits = fits && rdt_glob_any_word(*frame, rdt_fields_get(fields, "frames").text);
	return fits;
}

static struct rdt_listeners *gather(struct rdt_heap *heap, const struct rdt_topic *topic,
                                    const struct rdt_fields *fields)
{
	struct rdt_listeners *listeners =
		rdt_alloc(heap, sizeof(*listeners) +
	                                topic->listeners.count * sizeof(const struct rdt_clause *));

	rdt_vec_each(clause, &topic->listeners)
		if ((*clause)->role != RDT_TRIGGER || stack_fits((*clause)->rule, fields))
			listeners->at[listeners->count++] = *clause;
	return listeners;
}

const struct rdt_listeners *rdt_listeners_of(struct rdt_listener_cache *listener_cache,
                                             const struct rdt_topic *topic,
                                             const struct rdt_fields *fields)
{
	struct rdt_str kind = rdt_fields_get(fields, "kind").text;
	const uint64_t head[] = { (uintptr_t)topic, kind.len };
	struct rdt_buf *key = &listener_cache->key;
	struct rdt_map *known = &listener_cache->known;

	key->len = 0;
	rdt_buf_add(key, (struct rdt_str){ (const char *)head, sizeof(head) });
	rdt_buf_add(key, kind);
	rdt_buf_add(key, rdt_fields_get(fields, "frames").text);
	struct rdt_listeners *listeners = rdt_map_get(known, rdt_buf_str(key));

	if (listeners)
		return listeners;
	if (!known->heap || known->count == MAX_KNOWN) {
		struct rdt_heap *fresh = rdt_heap_child(listener_cache->heap);

		rdt_heap_free(known->heap);
		*known = (struct rdt_map){ .heap = fresh };
	}
	listeners = gather(known->heap, topic, fields);
	rdt_map_put(known, rdt_buf_str(key), listeners);
	return listeners;
}
