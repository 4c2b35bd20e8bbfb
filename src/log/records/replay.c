#include "log/records/replay.h"

struct kept_source {
	struct rdt_source *source;
	struct rdt_str host;
	uint64_t lines;
};

struct rdt_replay {
	struct rdt_delivery *delivery;
	/* It opens no scope. Given the same lines, the delivery's own finds the same timelines. */
	struct rdt_boots boots;
	struct rdt_spool spool;
	RDT_VEC(struct kept_source) sources;
	size_t begun; /* of the sources, while it runs */
};

struct rdt_replay *rdt_replay_new(struct rdt_delivery *delivery)
{
	struct rdt_heap *heap = delivery->boots.heap;
	struct rdt_replay *replay = RDT_NEW(heap, struct rdt_replay);

	replay->delivery = delivery;
	replay->spool.held.heap = heap;
	rdt_boots_init(&replay->boots, heap, delivery->sink, delivery->notes,
	               delivery->boots.calendar);
	delivery->counted = &replay->boots;
	return replay;
}

void rdt_replay_begin(struct rdt_replay *replay, struct rdt_source *source, struct rdt_str host)
{
	struct rdt_heap *heap = replay->boots.heap;

	rdt_vec_push(heap, &replay->sources,
	             (struct kept_source){ source, { rdt_strdup(heap, host), host.len }, 0 });
	rdt_boots_begin(&replay->boots, source->id, host);
}

void rdt_replay_add(struct rdt_replay *replay, const struct rdt_peeled_line *line)
{
	rdt_spool_add(&replay->spool, line);
	replay->sources.at[replay->sources.count - 1].lines++;

	struct rdt_timeline *timeline =
		rdt_boots_place(&replay->boots, line->prefix, &line->notice, &line->placing);

	(void)rdt_clock_read(&timeline->clock, line->prefix);
}

/* Goes on to the source of the next line, or past the last. */
static void advance(struct rdt_replay *replay)
{
	while (!replay->begun || !replay->sources.at[replay->begun - 1].lines) {
		rdt_delivery_end(replay->delivery);
		if (replay->begun == replay->sources.count)
			return;
		const struct kept_source *next = &replay->sources.at[replay->begun++];

		rdt_delivery_begin(replay->delivery, next->source, next->host);
	}
}

static void take_line(void *self, struct rdt_peeled_line *line)
{
	struct rdt_replay *replay = self;

	advance(replay);
	replay->sources.at[replay->begun - 1].lines--;
	rdt_delivery_take(replay->delivery, line);
}

void rdt_replay_run(struct rdt_replay *replay)
{
	rdt_spool_drain(&replay->spool, take_line, replay);
	advance(replay);
	rdt_buf_free(&replay->spool.held);
}
