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

struct tui_size {
	size_t columns, rows;
};

struct tui_terminal;

/* Takes the terminal over until `heap` is freed or a signal ends the program. */
struct tui_terminal *tui_terminal_open(struct rdt_heap *heap, bool colour);
bool tui_terminal_is_utf8(void);
/* Also makes the next flush repaint everything. */
struct tui_size tui_terminal_measure(void);
/* To show a frame: erase, pass tui_terminal_paint() to rdt_live_draw(), and flush. */
void tui_terminal_erase(void);
void tui_terminal_paint(void *terminal, size_t row, size_t column, enum rdt_span_style style,
                        const char *text, size_t len_bytes);
void tui_terminal_flush(void);
/* Waits as poll() does for `fd`, a key or a signal. Returns bits of enum tui_event. */
unsigned tui_terminal_wait(struct tui_terminal *terminal, int fd, int timeout_ms);
/* The next key for rdt_live_press(), or -1 if none is waiting. */
int tui_terminal_key(void);

#endif
