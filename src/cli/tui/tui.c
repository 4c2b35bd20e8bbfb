/* The loop that joins the analysis, the screen and the terminal. */
#include "cli/tui/terminal.h"

#include "util/clock.h"

#define FRAME_US 50000

struct session {
	struct rdt_heap *heap;
	struct rdt_live *live;
	const struct tui_options *options;
};

static void paint(struct rdt_screen *screen, const struct tui_terminal *terminal)
{
	struct rdt_heap *heap = rdt_heap_child(screen->heap);
	struct screen_rows frame = screen_layout(screen, heap);

	tui_terminal_paint(terminal, &frame);
	rdt_heap_free(heap);
}

static int timeout_ms(const struct rdt_live *live, int64_t due_us)
{
	int reading = rdt_live_timeout_ms(live);

	if (due_us == INT64_MAX)
		return reading;
	int64_t left_us = due_us - rdt_monotonic_us();
	int own = left_us > 0 ? (int)((left_us + 999) / 1000) : 0;

	return reading >= 0 && reading < own ? reading : own;
}

static void run(void *arg)
{
	const struct session *session = arg;
	struct rdt_live *live = session->live;
	struct tui_terminal *terminal = tui_terminal_open(session->heap, session->options->colour);
	struct rdt_screen *screen = screen_new(
		session->heap, rdt_live_screen_input(live, session->options->source_name),
		tui_terminal_is_utf8());
	int64_t frame_us = 0;
	bool touched = false;

	tui_terminal_measure(screen);
	paint(screen, terminal);
	while (!screen->quit) {
		unsigned changes = rdt_live_step(live);
		int64_t due_us = screen_update(screen, changes, rdt_monotonic_us());

		/* A key is answered at once. */
		if (screen->changed && (touched || rdt_monotonic_us() >= frame_us)) {
			paint(screen, terminal);
			frame_us = rdt_monotonic_us() + FRAME_US;
		}
		if (screen->changed && frame_us < due_us)
			due_us = frame_us;
		touched = tui_terminal_wait(terminal, screen, rdt_live_fd(live),
		                            timeout_ms(live, due_us));
	}
}

void tui_run(struct rdt_heap *heap, struct rdt_live *live, const struct tui_options *options)
{
	struct session session = { rdt_heap_child(heap), live, options };
	int code = rdt_try(session.heap, run, &session);

	/* The terminal goes back first, so that a message about the error stays to be read. */
	rdt_heap_free(session.heap);
	if (code)
		rdt_raise(heap, code, "%s", rdt_heap_error(heap));
}
