#include "analysis/live/idle.h"

int64_t rdt_idle_advance(struct rdt_idle *idle, struct rdt_pipeline *pipeline, int64_t real_us)
{
	const struct rdt_scopes *scopes = rdt_pipeline_result(pipeline)->scopes;
	int64_t due_us = INT64_MAX;

	for (size_t i = 0; i < scopes->count; i++) {
		struct rdt_scope *scope = scopes->at[i];

		if (i == idle->anchors.count)
			rdt_vec_push(idle->heap, &idle->anchors,
			             (struct rdt_anchor){ RDT_UNKNOWN, 0 });
		struct rdt_anchor *anchor = &idle->anchors.at[i];

		if (!scope->heap || scope->logged_us == RDT_UNKNOWN)
			continue;
		if (anchor->logged_us != scope->logged_us)
			*anchor = (struct rdt_anchor){ scope->logged_us, real_us };
		int64_t ahead_us = anchor->real_us - anchor->logged_us;

		if (real_us - ahead_us > scope->wake_us)
			rdt_pipeline_advance(pipeline, scope, real_us - ahead_us);
		if (scope->wake_us != INT64_MAX && scope->wake_us + ahead_us < due_us)
			due_us = scope->wake_us + ahead_us + 1;
	}
	return due_us;
}
