/* The calls of rdmatriage_live.h: a followed log, with the feed and the screen that show it. */
#include "analysis/live/live.h"
#include "output/report/feed.h"
#include "output/screen/screen.h"
#include "util/clock.h"
#include "util/text.h"

#include <errno.h>

struct rdt_live {
	struct rdt_analysis *analysis;
	struct live_log *log;
	struct rdt_feed feed;      /* unused while it has no stream */
	struct rdt_screen *screen; /* may be NULL */
	struct screen_rows frame;  /* while it is being drawn */
	int64_t screen_due_us;
	unsigned changes; /* of the last step */
};

static void open_live(struct rdt_call *call)
{
	struct rdt_live *live = RDT_NEW(call->analysis->heap, struct rdt_live);

	live->analysis = call->analysis;
	live->log = live_open(call->analysis, call->list, call->count,
	                      !(call->number & RDT_LIVE_NO_FOLLOW));
	live->screen_due_us = INT64_MAX;
	*(struct rdt_live **)call->answer = live;
}

int rdt_live_open(struct rdt_analysis *analysis, const char *path, unsigned flags,
                  struct rdt_live **live)
{
	return rdt_live_open_all(analysis, &path, 1, flags, live);
}

int rdt_live_open_all(struct rdt_analysis *analysis, const char *const *paths, size_t count,
                      unsigned flags, struct rdt_live **live)
{
	struct rdt_call call = {
		.analysis = analysis, .list = paths, .count = count, .number = flags, .answer = live
	};
	bool named = paths && count;

	*live = NULL;
	for (size_t i = 0; named && i < count; i++)
		named = paths[i];
	if (!named || analysis->paths.count)
		return rdt_analysis_refuse(analysis, -EINVAL,
		                           "following needs a path, and no other input");
	if (flags & ~(unsigned)RDT_LIVE_NO_FOLLOW)
		return rdt_analysis_refuse(analysis, -ENOTSUP, "a flag needs a newer rdmatriage");
	return rdt_analysis_advance(RDT_STAGE_OPEN, open_live, call);
}

/* Runs work that finds `live` in call->answer. If it fails, nothing more can be done. */
static int advance(struct rdt_live *live, rdt_call_work *work, int64_t number)
{
	struct rdt_call call = { .analysis = live->analysis, .number = number, .answer = live };

	return rdt_analysis_advance(RDT_STAGE_TAKEN, work, call);
}

int rdt_live_fd(const struct rdt_live *live)
{
	return live_fd(live->log);
}

int rdt_live_timeout_ms(const struct rdt_live *live)
{
	return rdt_sooner_ms(rdt_sooner_ms(live_timeout_ms(live->log), live->screen_due_us),
	                     rdt_feed_due_us(&live->feed));
}

static void step(struct rdt_call *call)
{
	struct rdt_live *live = call->answer;
	unsigned changes = live_step(live->log);
	int64_t now_us = rdt_monotonic_us();

	live->feed.verbose = live->analysis->settings.verbose;
	if (live->feed.out &&
	    (changes & RDT_LIVE_FINDINGS || now_us >= rdt_feed_due_us(&live->feed)))
		rdt_feed_update(&live->feed, live->analysis->result, now_us,
		                changes & RDT_LIVE_FINISHED);
	if (live->screen)
		live->screen_due_us = screen_update(live->screen, changes, now_us);
	live->changes = changes;
}

int rdt_live_step(struct rdt_live *live, unsigned *changes)
{
	int code = advance(live, step, 0);

	*changes = code ? 0 : live->changes;
	return code;
}

int rdt_live_finish(struct rdt_live *live, unsigned *changes)
{
	live_stop(live->log);
	return rdt_live_step(live, changes);
}

int rdt_live_add_feed(struct rdt_live *live, const char *format, FILE *out)
{
	struct rdt_heap *heap = live->analysis->heap;
	bool json = rdt_same_text(format, "jsonl");

	if (live->analysis->failure)
		return live->analysis->failure;
	if (live->feed.out || !out || !(json || rdt_same_text(format, "text")))
		return rdt_refuse(heap, -EINVAL, "add one feed, with a stream, as text or jsonl");
	live->feed =
		(struct rdt_feed){ .heap = heap, .out = out, .json = json, .written.heap = heap };
	return 0;
}

static void add_screen(struct rdt_call *call)
{
	struct rdt_live *live = call->answer;

	if (!live->screen)
		live->screen = screen_new(live->analysis->heap, live_screen_input(live->log),
		                          call->number);
}

int rdt_live_add_screen(struct rdt_live *live, bool utf8)
{
	return advance(live, add_screen, utf8);
}

/* As advance(), for work that needs the screen. */
static int on_screen(struct rdt_live *live, rdt_call_work *work, int64_t number)
{
	if (!live->screen)
		return rdt_analysis_refuse(live->analysis, -EINVAL,
		                           "call rdt_live_add_screen() first");
	return advance(live, work, number);
}

static void refresh(struct rdt_call *call)
{
	screen_refresh(((struct rdt_live *)call->answer)->screen);
}

int rdt_live_resize(struct rdt_live *live, size_t columns, size_t rows)
{
	if (live->screen) {
		live->screen->width = columns;
		live->screen->height = rows;
	}
	return on_screen(live, refresh, 0);
}

static void press(struct rdt_call *call)
{
	screen_press(((struct rdt_live *)call->answer)->screen, (int)call->number);
}

int rdt_live_press(struct rdt_live *live, int key, bool *quit)
{
	int code = on_screen(live, press, key);

	*quit = !code && live->screen->quit;
	return code;
}

bool rdt_live_needs_drawing(const struct rdt_live *live)
{
	return live->screen && live->screen->changed;
}

static void lay_out(struct rdt_call *call)
{
	struct rdt_live *live = call->answer;

	live->frame = screen_layout(live->screen, rdt_heap_child(live->analysis->heap));
}

int rdt_live_draw(struct rdt_live *live, rdt_live_painter paint, void *context)
{
	int code = on_screen(live, lay_out, 0);

	if (code)
		return code;
	for (size_t row = 0; row < live->frame.count; row++) {
		size_t column = 0;

		rdt_vec_each(span, &live->frame.at[row]->spans) {
			if (span->text.len)
				paint(context, row, column, span->style, span->text.ptr,
				      span->text.len);
			column += rdt_text_width(span->text);
		}
	}
	rdt_heap_free(live->frame.heap);
	return 0;
}
