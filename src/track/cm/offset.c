#include "track/cm/offset.h"

#include <stdlib.h>

#define MAX_WINDOWS 256
#define MAX_REQUESTS 1024
#define DIFFERENT_US 1000000

/* Where the offsets that put one request inside one window begin or end. */
struct edge {
	int64_t offset_us;
	uint32_t window;
	bool opens;
};

static int by_offset(const void *left, const void *right)
{
	const struct edge *a = left, *b = right;

	return a->offset_us != b->offset_us ? RDT_ORDER(a->offset_us, b->offset_us)
	                                    : b->opens - a->opens;
}

static void keep_better(struct rdt_cm_offset *best, struct rdt_cm_offset found, int64_t expected_us)
{
	if (found.fitting < best->fitting)
		return;
	if (found.fitting == best->fitting) {
		found.ambiguous = best->ambiguous |=
			llabs(found.offset_us - best->offset_us) > DIFFERENT_US;
		if (expected_us == RDT_UNKNOWN ? found.error_us <= best->error_us
		                               : llabs(found.offset_us - expected_us) >=
		                                         llabs(best->offset_us - expected_us))
			return;
	}
	*best = found;
}

struct rdt_cm_offset rdt_cm_find_offset(struct rdt_heap *heap, struct rdt_cm_connects connects,
                                        int64_t expected_us)
{
	/* The latest of each, since two logs that were saved together end together. */
	size_t windows = RDT_MIN(connects.windows.count, MAX_WINDOWS);
	size_t requests = RDT_MIN(connects.requests_us.count, MAX_REQUESTS);
	struct edge *edges = rdt_alloc(heap, 2 * windows * requests * sizeof(*edges));
	uint32_t inside[MAX_WINDOWS] = { 0 };
	struct rdt_cm_offset best = { 0 };
	size_t count = 0, fitting = 0;

	for (uint32_t i = 0; i < windows; i++) {
		struct rdt_cm_window window = connects.windows.at[connects.windows.count - 1 - i];

		for (size_t j = 0; j < requests; j++) {
			int64_t request_us =
				connects.requests_us.at[connects.requests_us.count - 1 - j];

			edges[count++] = (struct edge){ window.from_us - request_us, i, true };
			edges[count++] = (struct edge){ window.to_us - request_us, i, false };
		}
	}
	qsort(edges, count, sizeof(*edges), by_offset);
	for (size_t i = 0; i + 1 < count; i++) {
		int64_t error_us = (edges[i + 1].offset_us - edges[i].offset_us) / 2;

		if (edges[i].opens)
			fitting += !inside[edges[i].window]++;
		else
			fitting -= !--inside[edges[i].window];
		if (edges[i].opens && !edges[i + 1].opens)
			keep_better(&best,
			            (struct rdt_cm_offset){ edges[i].offset_us + error_us, error_us,
			                                    RDT_MIN(fitting, requests), false },
			            expected_us);
	}
	rdt_free(edges);
	return best;
}
