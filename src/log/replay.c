#include "log/replay.h"

#include "log/reading.h"

struct kept_source {
	struct rdt_source *source;
	struct rdt_str host;
	uint64_t lines;
};

struct rdt_replay {
	struct rdt_reader *reader;
	/* It opens no scope. Given the same lines, the reader's own finds the same timelines. */
	struct rdt_tracker tracker;
	struct rdt_spool spool;
	RDT_VEC(struct kept_source) sources;
	size_t begun; /* of the sources, while it runs */
};

struct rdt_replay *rdt_replay_new(struct rdt_reader *reader)
{
	struct rdt_replay *replay = RDT_NEW(reader->heap, struct rdt_replay);

	replay->reader = reader;
	replay->spool.held.heap = reader->heap;
	rdt_tracker_init(&replay->tracker, reader->heap, reader->sink, reader->notes,
	                 reader->tracker.calendar);
	return replay;
}

void rdt_replay_begin(struct rdt_replay *replay, struct rdt_source *source, struct rdt_str host)
{
	struct rdt_heap *heap = replay->reader->heap;

	rdt_vec_push(heap, &replay->sources,
	             (struct kept_source){ source, { rdt_strdup(heap, host), host.len }, 0 });
	rdt_tracker_begin(&replay->tracker, source->id, host);
}

void rdt_replay_add(struct rdt_replay *replay, const struct rdt_peeled_line *line)
{
	rdt_spool_add(&replay->spool, line);
	replay->sources.at[replay->sources.count - 1].lines++;

	struct rdt_timeline *timeline =
		rdt_tracker_place(&replay->tracker, line->prefix, &line->notice, &line->placing);

	(void)rdt_clock_read(&timeline->clock, line->prefix);
}

/* Goes on to the source of the next line, or past the last. */
static void advance(struct rdt_replay *replay)
{
	while (!replay->begun || !replay->sources.at[replay->begun - 1].lines) {
		rdt_reader_end_delivery(replay->reader);
		if (replay->begun == replay->sources.count)
			return;
		const struct kept_source *next = &replay->sources.at[replay->begun++];

		rdt_reader_begin_delivery(replay->reader, next->source, next->host);
	}
}

static void take_line(void *self, struct rdt_peeled_line *line)
{
	struct rdt_replay *replay = self;

	advance(replay);
	replay->sources.at[replay->begun - 1].lines--;
	rdt_reader_select(replay->reader, line);
}

void rdt_replay_run(struct rdt_replay *replay)
{
	rdt_spool_drain(&replay->spool, take_line, replay);
	advance(replay);
	rdt_buf_free(&replay->spool.held);
}

bool rdt_replay_is_boot(const struct rdt_replay *replay, const struct rdt_timeline *timeline,
                        int32_t boot)
{
	const struct rdt_stretch *stretch = &replay->tracker.stretches.at[timeline->stretch - 1];
	/* A host may have only a trace. */
	int64_t last = stretch->host->log.boot ? stretch->host->log.boot : 1;

	return stretch->boot == (boot > 0 ? boot : last + 1 + boot);
}
