/* Puts the terminal back when a signal ends the program, wherever it is and even in a crash. */
#ifndef RDT_CLI_TUI_RESCUE_H
#define RDT_CLI_TUI_RESCUE_H

#include "util/heap.h"

#include <stdbool.h>

/* Remembers the modes of standard output, and catches the signals until `heap` is freed. */
void tui_rescue_install(struct rdt_heap *heap);
/* `codes` are what to send to the terminal, or NULL while it needs no rescue. */
void tui_rescue_arm(const char *codes);

#endif
