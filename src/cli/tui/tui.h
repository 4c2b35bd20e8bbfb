/* The screen of `rdmatriage tail`. */
#ifndef RDT_CLI_TUI_TUI_H
#define RDT_CLI_TUI_TUI_H

#include "analysis/live/live.h"

struct tui_options {
	const char *source_name;
	bool colour;
};

/* Reads on and shows `live`, which keeps a scrollback, until the user quits or the terminal goes.
 */
void tui_run(struct rdt_heap *heap, struct rdt_live *live, const struct tui_options *options);

#endif
