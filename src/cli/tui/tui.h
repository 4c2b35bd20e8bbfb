/*
 * In: a followed log, by its handle in rdmatriage_live.h, and the user's keys.
 * Out: the library's screen, painted on the terminal.
 * Uses: include, the rest of cli, util.
 */
#ifndef RDT_CLI_TUI_TUI_H
#define RDT_CLI_TUI_TUI_H

#include "cli/cli.h"
#include "rdmatriage_live.h"

/* Reads on and shows the screen, until the user quits or the terminal goes. */
void tui_run(struct cli *cli, struct rdt_live *live);

#endif
