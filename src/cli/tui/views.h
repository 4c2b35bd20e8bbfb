/* The views: each turns a part of the analysis into rows. */
#ifndef RDT_CLI_TUI_VIEWS_H
#define RDT_CLI_TUI_VIEWS_H

#include "cli/tui/screen.h"

#define TUI_MAX_LISTED 2000
/* Below this many columns, lists give up their times and their alignment. */
#define TUI_NARROW 60

struct tui_view {
	const char *name;
	const char *empty; /* said in place of an empty list */
	const char *opens; /* what Enter leads to */
	unsigned changes;  /* of the analysis, which make the list stale */
	/* Either may be NULL. `list` returns whether it left some out. */
	bool (*list)(struct tui_screen *screen, struct tui_rows *rows);
	void (*detail)(struct tui_screen *screen, const struct tui_row *chosen,
	               struct tui_rows *rows);
};

extern const struct tui_view tui_log_view, tui_incidents_view, tui_connections_view,
	tui_stacks_view, tui_registers_view, tui_help_view;
extern const struct tui_view *const tui_views[TUI_VIEW_COUNT];

/* view_log.c. A position counts the lines that the filter admits. */

/* Takes in new lines unless paused, and lets go of those that have aged out. */
void tui_log_sync(struct tui_screen *screen);
void tui_log_refilter(struct tui_screen *screen);
void tui_log_mark(struct tui_screen *screen);
struct rdt_kept_line tui_log_line(const struct tui_screen *screen, size_t position);
/* NULL if no finding quotes that line. */
const struct tui_mark *tui_log_mark_at(const struct tui_screen *screen, size_t position);
void tui_log_put(const struct tui_screen *screen, size_t position, struct tui_row *row);
/* Shows the log at that line, or says why it cannot. */
void tui_log_jump(struct tui_screen *screen, struct tui_place place);

/* view_incidents.c */

/* NULL once it is withdrawn. */
const struct rdt_finding *tui_finding(const struct tui_screen *screen, uint64_t id);
/* The key of the row that now lists that finding. */
uint64_t tui_incident_key(const struct tui_screen *screen, uint64_t finding_id);
void tui_put_incident(struct tui_row *row, const struct rdt_incident *incident);

/* view_connections.c */

void tui_put_queue_legend(struct tui_row *row);

/* queries.c: reading the model. */

/* A pass over the model as the last call of rdt_live_model() left it. */
struct rdt_query *tui_query(struct tui_screen *screen, struct rdt_heap *heap, const char *format,
                            ...) RDT_PRINTF(3, 4);
/* On `heap`, and empty for NULL. */
const char *tui_text_at(struct rdt_heap *heap, struct rdt_query *query, size_t column);
/* RDT_UNKNOWN for NULL. */
int64_t tui_int_at(struct rdt_query *query, size_t column);
/* From the columns source_id and line. */
struct tui_place tui_place_at(struct rdt_query *query, size_t column);
/* Starts a row of a list with its time, if the screen has room, and its host. */
void tui_add_origin(const struct tui_screen *screen, struct tui_row *row, int64_t time_us,
                    const char *host);
/* Adds the host, if there is more than one. */
void tui_add_host(const struct tui_screen *screen, struct tui_row *row, const char *host);

#endif
