/* The loop that joins the followed log and the terminal. */
#include "cli/tui/tui.h"

#include "cli/logs.h"
#include "cli/output.h"
#include "cli/tui/terminal.h"
#include "util/clock.h"

#define FRAME_US 50000
#define FINDINGS_FRAME_US 5000
/* Drawing takes no more than one part in this many of the time. */
#define DRAWING_SHARE 10
#define CTRL_L '\f'

struct session {
	struct rdt_heap *heap;
	struct cli *cli;
	struct rdt_live *live;
	struct tui_terminal *terminal;
	bool quit;
};

/* Waits until the log or the terminal has something. Returns whether the terminal had. */
static bool take_input(struct session *session, int64_t due_us)
{
	unsigned events =
		tui_terminal_wait(session->terminal, rdt_live_fd(session->live),
	                          rdt_sooner_ms(rdt_live_timeout_ms(session->live), due_us));

	session->quit = events & TUI_GONE;
	if (events & TUI_RESIZED)
		cli_check(session->cli, tui_terminal_measure(session->live));
	for (int key; events & TUI_KEYS && !session->quit && (key = tui_terminal_key()) >= 0;)
		cli_check(session->cli,
		          key == CTRL_L ? tui_terminal_measure(session->live)
		                        : rdt_live_press(session->live, key, &session->quit));
	return events;
}

static void run(void *arg)
{
	struct session *session = arg;
	struct rdt_live *live = session->live;
	int64_t drawn_us = 0, rest_us = 0, hurry_until_us = 0;
	bool touched = false;
	unsigned changes;

	session->terminal =
		tui_terminal_open(session->heap, cli_wants_colour(session->cli, stdout));
	cli_check(session->cli, rdt_live_add_screen(live, tui_terminal_is_utf8()));
	cli_check(session->cli, tui_terminal_measure(session->live));
	cli_check(session->cli, tui_terminal_draw(session->terminal, live));
	while (!session->quit) {
		cli_check(session->cli, rdt_live_step(live, &changes));
		int64_t now_us = rdt_monotonic_us();

		/* The screen may make its list anew a little after the findings changed. */
		if (changes & RDT_LIVE_FINDINGS)
			hurry_until_us = now_us + FRAME_US;
		int64_t gap_us = now_us < hurry_until_us ? FINDINGS_FRAME_US : FRAME_US;
		int64_t frame_us = drawn_us + RDT_MAX(gap_us, rest_us);

		/* A key is answered at once, and the log no more than once in each frame. */
		if (rdt_live_needs_drawing(live) && (touched || now_us >= frame_us)) {
			cli_check(session->cli, tui_terminal_draw(session->terminal, live));
			drawn_us = rdt_monotonic_us();
			rest_us = rdt_earlier_us((drawn_us - now_us) * DRAWING_SHARE, FRAME_US);
		}
		touched = take_input(session, rdt_live_needs_drawing(live) ? frame_us : INT64_MAX);
	}
}

void tui_run(struct cli *cli, struct rdt_live *live)
{
	struct session session = { .heap = rdt_heap_child(cli->heap), .cli = cli, .live = live };
	int code = rdt_try(session.heap, run, &session);

	/* The terminal goes back first, so that a message about the error stays to be read. */
	rdt_heap_free(session.heap);
	if (code)
		rdt_raise(cli->heap, code, "%s", rdt_heap_error(cli->heap));
}
