/*
 * What the screen shows and where the user is in it. Keys change it, and the layout turns it into
 * rows. It holds copies and ids, never a pointer to a finding, and knows nothing of terminals.
 */
#ifndef RDT_CLI_TUI_SCREEN_H
#define RDT_CLI_TUI_SCREEN_H

#include "cli/tui/pattern.h"
#include "cli/tui/rows.h"
#include "cli/tui/tui.h"

#define TUI_NEVER INT64_MAX
#define TUI_CTRL(letter) ((letter)&0x1f)

/* Any other key is its byte. */
enum tui_key {
	TUI_KEY_ENTER = '\n',
	TUI_KEY_ESCAPE = 0x1b,
	TUI_KEY_BACKSPACE = 0x7f,
	TUI_KEY_UP = 0x100,
	TUI_KEY_DOWN,
	TUI_KEY_LEFT,
	TUI_KEY_RIGHT,
	TUI_KEY_PAGE_UP,
	TUI_KEY_PAGE_DOWN,
	TUI_KEY_HOME,
	TUI_KEY_END,
	TUI_KEY_BACK_TAB,
	TUI_KEY_HELP,
};

enum tui_view_id {
	TUI_LOG,
	TUI_INCIDENTS,
	TUI_CONNECTIONS,
	TUI_STACKS,
	TUI_REGISTERS,
	TUI_HELP, /* has no tab */
	TUI_VIEW_COUNT,
};

struct tui_pane {
	struct tui_rows rows; /* none for the log, whose rows are made as they are shown */
	size_t count, cursor, top;
	size_t shift;  /* columns scrolled off to the left */
	size_t height; /* as last laid out */
	size_t excess; /* columns by which its widest row on show was too wide */
};

/* A view's state: a list, and the detail of the chosen row. */
struct tui_page {
	struct tui_pane list, detail;
	struct tui_pattern filter;
	size_t cell; /* chosen within the row */
	bool in_detail;
	bool stale;        /* the analysis has moved on since the list was made */
	bool detail_stale; /* the list or the choice has */
	bool cut;          /* there was more than the list holds */
};

/* A line that a finding quotes. */
struct tui_mark {
	struct tui_place place;
	uint32_t finding;
	enum rdt_severity severity;
	bool telling; /* the finding's own line */
};

struct tui_log {
	uint64_t first, end;        /* the part of the scrollback that is shown */
	RDT_VEC(uint64_t) admitted; /* by the filter, if there is one */
	bool filtered;
	bool held;                      /* the cursor stays, and does not follow the last line */
	RDT_VEC(struct tui_mark) marks; /* by place, the weightiest first */
};

struct tui_screen {
	struct rdt_heap *heap;
	struct rdt_live *live;
	struct rdt_model *model; /* set before a view that reads it is listed */
	const char *source_name;
	bool utf8;
	bool several_hosts;
	size_t width, height;

	enum tui_view_id view, came_from;
	struct tui_page pages[TUI_VIEW_COUNT];
	struct tui_log log;
	bool paused, quit;
	bool changed; /* since it was laid out */

	char prompt; /* the key that opened it, or 0 */
	struct tui_pattern typed, search;
	char message[RDT_ERROR_BYTES]; /* shown until the next key */
	enum tui_style message_style;

	int64_t refresh_us; /* no list is made again before this */
	int64_t rate_us;    /* when the rate was last taken */
	uint64_t rate_lines, rate;
};

/* screen.c */

struct tui_screen *tui_screen_new(struct rdt_heap *heap, struct rdt_live *live,
                                  const char *source_name, bool utf8);
void tui_resize(struct tui_screen *screen, size_t width, size_t height);
/* Takes in what rdt_live_step() returned. Returns when to call again, if nothing changes before. */
int64_t tui_update(struct tui_screen *screen, unsigned changes, int64_t now_us);
/* Makes the list of the view on show again, and keeps the cursor on what it was on. */
void tui_refresh(struct tui_screen *screen);
void tui_show(struct tui_screen *screen, enum tui_view_id view);
/* The detail of the chosen row, brought up to date. */
struct tui_pane *tui_detail(struct tui_screen *screen);
/* The pane that keys act on. */
struct tui_pane *tui_focus(struct tui_screen *screen);
void tui_say(struct tui_screen *screen, enum tui_style style, const char *format, ...)
	RDT_PRINTF(3, 4);

static inline struct tui_page *tui_page(struct tui_screen *screen)
{
	return &screen->pages[screen->view];
}

/* NULL if the pane has no rows. */
static inline const struct tui_row *tui_chosen(const struct tui_pane *pane)
{
	return pane->cursor < pane->rows.count ? pane->rows.at[pane->cursor] : NULL;
}

/* keys.c */
void tui_press(struct tui_screen *screen, int key);
/* layout.c: exactly as many rows as the screen is high, none wider than it. */
struct tui_rows tui_layout(struct tui_screen *screen, struct rdt_heap *heap);
/* bars.c: each fills one row. */
void tui_put_header(struct tui_screen *screen, struct tui_row *row);
void tui_put_tabs(struct tui_screen *screen, struct tui_row *row);
void tui_put_status(struct tui_screen *screen, struct tui_row *row);
void tui_put_footer(struct tui_screen *screen, struct tui_row *row);
/* save.c: writes the report and the database into the current folder, and says how it went. */
void tui_save(struct tui_screen *screen);

#endif
