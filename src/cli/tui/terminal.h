/* The painter and the keyboard: the only part that knows ncurses. One may be open at a time. */
#ifndef RDT_CLI_TUI_TERMINAL_H
#define RDT_CLI_TUI_TERMINAL_H

#include "cli/tui/tui.h"
#include "output/screen/screen.h"

struct tui_terminal;

/* Takes the terminal over until `heap` is freed or a signal ends the program. */
struct tui_terminal *tui_terminal_open(struct rdt_heap *heap, bool colour);
bool tui_terminal_is_utf8(void);
void tui_terminal_measure(struct rdt_screen *screen);
void tui_terminal_paint(const struct tui_terminal *terminal, const struct screen_rows *frame);
/*
 * Waits as poll() does for `fd`, a key or a signal, and passes keys and new sizes to the screen.
 * Returns whether there were any. The screen is told to quit if the terminal has gone.
 */
bool tui_terminal_wait(struct tui_terminal *terminal, struct rdt_screen *screen, int fd,
                       int timeout_ms);

#endif
