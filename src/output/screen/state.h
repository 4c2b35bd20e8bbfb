/*
 * What the screen shows and where the user is in it. Keys change it, and the layout turns it into
 * rows. It holds copies and ids, never a pointer to a finding.
 */
#ifndef RDT_OUTPUT_SCREEN_STATE_H
#define RDT_OUTPUT_SCREEN_STATE_H

#include "core/result.h"
#include "output/screen/pattern.h"
#include "output/screen/rows.h"
#include "output/screen/timeline.h"
#include "triage/inventory/inventory.h"

/* Below this many columns, lists give up their times and their alignment. */
#define SCREEN_NARROW 60

struct screen_ports {
	struct rdt_inventory_ports ports;
	const char *problem; /* why they could not be read, or NULL */
};

/* All that the screen reads of a live analysis, which keeps it up to date. */
struct screen_input {
	const char *name; /* of the logs */
	bool several;
	const struct rdt_result *result;
	const struct rdt_scrollback *scrollback;
	const char *damage; /* why some input could not be read, or NULL */
	bool finished;
	/* Call it before reading result->model, which it may replace. */
	void (*update_model)(void *owner);
	/* Of the machine that it runs on, as they are now. */
	struct screen_ports (*own_ports)(void *owner, struct rdt_heap *heap);
	/* The zone that a line's date is written in, as its distance east of UTC. */
	int64_t (*zone_us)(struct rdt_str line);
	void *owner;
};

enum screen_view_id {
	VIEW_LOG,
	VIEW_INCIDENTS,
	VIEW_CONNECTIONS,
	VIEW_STACKS,
	VIEW_REGISTERS,
	VIEW_UNEXPLAINED,
	VIEW_PORTS,
	VIEW_HELP, /* has no tab */
	VIEW_COUNT,
};

struct screen_pane {
	struct screen_rows rows; /* none for the log, whose rows are made as they are shown */
	size_t count, cursor, top;
	size_t shift;  /* columns scrolled off to the left */
	size_t height; /* the rows on show as last laid out, where one that wraps counts once */
	size_t excess; /* columns by which its widest row on show was too wide */
};

/* A view's state: a list, and the detail of the chosen row. */
struct screen_page {
	struct screen_pane list, detail;
	struct screen_pattern filter;
	size_t cell; /* chosen within the row */
	bool in_detail;
	bool stale;        /* the analysis has moved on since the list was made */
	bool detail_stale; /* the list or the choice has */
	bool cut;          /* there was more than the list holds */
};

/* A line that a finding quotes. */
struct screen_mark {
	struct screen_place place;
	uint32_t finding;
	enum rdt_severity severity;
	bool is_main; /* the line that the finding is reported at, and no other evidence */
};

/* A line on show, when those are not simply the scrollback's in its order. */
struct screen_entry {
	int64_t time_us; /* on the timeline of several logs; otherwise 0 */
	uint64_t index;
};

struct screen_log {
	uint64_t first, end; /* the part of the scrollback that is shown */
	RDT_VEC(struct screen_entry) entries;
	bool listed; /* by `entries`, because of a filter or several logs */
	struct screen_timeline timeline;
	size_t label_columns;
	bool held;                         /* the cursor stays, and does not follow the last line */
	RDT_VEC(struct screen_mark) marks; /* by place, one for each line */
};

struct screen_prompt {
	char key; /* that opened it, or 0 */
	char text[SCREEN_TYPED_BYTES];
	struct rdt_names patterns, places; /* what was entered before, the latest last */
	size_t recalled;                   /* how far back in one of those the text is from */
};

struct rdt_screen {
	struct rdt_heap *heap;
	const struct screen_input *input;
	bool utf8;
	bool several_hosts;
	size_t width, height; /* call screen_refresh() after a change */

	enum screen_view_id view, came_from;
	struct screen_page pages[VIEW_COUNT];
	struct screen_log log;
	bool paused, wraps, quit;
	bool changed; /* since it was laid out */

	struct screen_prompt prompt;
	struct screen_pattern search;
	char message[RDT_ERROR_BYTES]; /* shown until the next key */
	enum rdt_span_style message_style;

	int64_t refresh_us; /* no list is made again before this */
	int64_t rate_us;    /* when the rate was last taken */
	uint64_t lines, lost_lines;
	uint64_t rate_lines, rate; /* the lines at that time, and lines a second */
};

static inline struct screen_page *screen_page(struct rdt_screen *screen)
{
	return &screen->pages[screen->view];
}

/* NULL if the pane has no rows. */
static inline const struct screen_row *screen_chosen(const struct screen_pane *pane)
{
	return pane->cursor < pane->rows.count ? pane->rows.at[pane->cursor] : NULL;
}

/* The row must have cells. */
static inline const struct screen_cell *screen_chosen_cell(struct rdt_screen *screen,
                                                           const struct screen_row *row)
{
	return &row->cells.at[RDT_MIN(screen_page(screen)->cell, row->cells.count - 1)];
}

/* Sets the message of the status line. */
void screen_say(struct rdt_screen *screen, enum rdt_span_style style, const char *format, ...)
	RDT_PRINTF(3, 4);
/* NULL once it is withdrawn. */
const struct rdt_finding *screen_finding(const struct rdt_screen *screen, uint64_t id);
/* The key of the row of the incidents view that now lists that finding. */
uint64_t screen_incident_key(const struct rdt_screen *screen, uint64_t finding_id);
/* Adds the host, if there is more than one. */
void screen_add_host(const struct rdt_screen *screen, struct screen_row *row, const char *host);
/* Starts a row of a list with its time, if the screen has room, and its host. */
void screen_add_origin(const struct rdt_screen *screen, struct screen_row *row, int64_t time_us,
                       const char *host);

#endif
