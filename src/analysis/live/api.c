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
	int64_t screen_due_us;
	unsigned changes; /* of the last step */
};

static void open_live(struct rdt_call *call)
{
	struct rdt_live *live = RDT_NEW(call->analysis->heap, struct rdt_live);

	live->analysis = call->analysis;
	live->log = live_open(call->analysis, call->name, !(call->number & RDT_LIVE_NO_FOLLOW));
	live->screen_due_us = INT64_MAX;
	*(struct rdt_live **)call->answer = live;
}

int rdt_live_open(struct rdt_analysis *analysis, const char *path, unsigned flags,
                  struct rdt_live **live)
{
	struct rdt_call call = {
		.analysis = analysis, .name = path, .number = flags, .answer = live
	};

	*live = NULL;
	if (!analysis->failure && (!path || analysis->paths.count))
		return rdt_refuse(analysis->heap, -EINVAL,
		                  "following needs one path, and no other input");
	if (!analysis->failure && flags & ~(unsigned)RDT_LIVE_NO_FOLLOW)
		return rdt_refuse(analysis->heap, -ENOTSUP, "a flag needs a newer rdmatriage");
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
	unsigned changes = call->number ? live_finish(live->log) : live_step(live->log);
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

static int take_step(struct rdt_live *live, bool last, unsigned *changes)
{
	int code = advance(live, step, last);

	*changes = code ? 0 : live->changes;
	return code;
}

int rdt_live_step(struct rdt_live *live, unsigned *changes)
{
	return take_step(live, false, changes);
}

int rdt_live_finish(struct rdt_live *live, unsigned *changes)
{
	return take_step(live, true, changes);
}

int rdt_live_add_feed(struct rdt_live *live, const char *format, FILE *out)
{
	struct rdt_heap *heap = live->analysis->heap;
	bool json = rdt_str_is(rdt_str_of(format), "jsonl");

	if (live->analysis->failure)
		return live->analysis->failure;
	if (live->feed.out || !out || !(json || rdt_str_is(rdt_str_of(format), "text")))
		return rdt_refuse(heap, -EINVAL, "add one feed, with a stream, as text or jsonl");
	live->feed = (struct rdt_feed){ .heap = heap, .out = out, .json = json, .told.heap = heap };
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

/* The arguments of a call on the screen. */
struct screen_call {
	struct rdt_screen *screen;
	size_t columns, rows;
	int key;
	void (*paint)(void *, size_t, size_t, enum rdt_span_style, const char *, size_t);
	void *context;
};

static int on_screen(struct rdt_live *live, void (*work)(void *), struct screen_call call)
{
	struct rdt_analysis *analysis = live->analysis;

	call.screen = live->screen;
	if (analysis->failure)
		return analysis->failure;
	if (!live->screen)
		return rdt_refuse(analysis->heap, -EINVAL, "call rdt_live_add_screen() first");
	return analysis->failure = rdt_try(analysis->heap, work, &call);
}

static void resize(void *arg)
{
	const struct screen_call *call = arg;

	screen_resize(call->screen, call->columns, call->rows);
}

int rdt_live_resize(struct rdt_live *live, size_t columns, size_t rows)
{
	return on_screen(live, resize, (struct screen_call){ .columns = columns, .rows = rows });
}

static void press(void *arg)
{
	const struct screen_call *call = arg;

	screen_press(call->screen, call->key);
}

int rdt_live_press(struct rdt_live *live, int key, bool *quit)
{
	int code = on_screen(live, press, (struct screen_call){ .key = key });

	*quit = !code && live->screen->quit;
	return code;
}

bool rdt_live_needs_drawing(const struct rdt_live *live)
{
	return live->screen && live->screen->changed;
}

static void draw(void *arg)
{
	const struct screen_call *call = arg;
	struct rdt_heap *heap = rdt_heap_child(call->screen->heap);
	struct screen_rows frame = screen_layout(call->screen, heap);

	for (size_t row = 0; row < frame.count; row++) {
		size_t column = 0;

		rdt_vec_each(span, &frame.at[row]->spans) {
			if (span->text.len)
				call->paint(call->context, row, column, span->style, span->text.ptr,
				            span->text.len);
			column += rdt_text_width(span->text);
		}
	}
	rdt_heap_free(heap);
}

int rdt_live_draw(struct rdt_live *live,
                  void (*paint)(void *context, size_t row, size_t column, enum rdt_span_style style,
                                const char *text, size_t len_bytes),
                  void *context)
{
	return on_screen(live, draw, (struct screen_call){ .paint = paint, .context = context });
}
