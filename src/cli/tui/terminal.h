/* The painter and the keyboard: the only part that knows ncurses. One may be open at a time. */
#ifndef RDT_CLI_TUI_TERMINAL_H
#define RDT_CLI_TUI_TERMINAL_H

#include "rdmatriage_live.h"
#include "util/heap.h"

/* Bits. */
enum tui_event {
	TUI_KEYS = 1,
	TUI_RESIZED = 2, /* or back from a suspension: measure it again */
	TUI_GONE = 4,
};

struct tui_terminal;

/* Takes the terminal over until `heap` is freed or a signal ends the program. */
struct tui_terminal *tui_terminal_open(struct rdt_heap *heap, bool colour);
bool tui_terminal_is_utf8(void);
/* Both return what the library does. After measuring, the next drawing repaints everything. */
int tui_terminal_measure(struct rdt_live *live);
int tui_terminal_draw(struct tui_terminal *terminal, struct rdt_live *live);
/* Waits as poll() does for `fd`, a key or a signal. Returns bits of enum tui_event. */
unsigned tui_terminal_wait(struct tui_terminal *terminal, int fd, int timeout_ms);
/* The next key for rdt_live_press(), or -1 if none is waiting. */
int tui_terminal_key(void);

#endif
