/* The views: each turns a part of the analysis into rows. */
#ifndef RDT_OUTPUT_SCREEN_VIEWS_H
#define RDT_OUTPUT_SCREEN_VIEWS_H

#include "db/read/cursor.h"
#include "output/screen/state.h"

#define SCREEN_MAX_LISTED 2000

struct screen_view {
	const char *name;
	const char *empty; /* said in place of an empty list */
	const char *opens; /* what Enter leads to */
	unsigned changes;  /* of the analysis, which make the list stale */
	int64_t poll_us;   /* if not 0, it is stale after this long, whatever the logs do */
	/* Either may be NULL. `list` returns whether it left some out. */
	bool (*list)(struct rdt_screen *screen, struct screen_rows *rows);
	void (*detail)(struct rdt_screen *screen, const struct screen_row *chosen,
	               struct screen_rows *rows);
};

extern const struct screen_view screen_log_view, screen_incidents_view, screen_connections_view,
	screen_stacks_view, screen_registers_view, screen_unexplained_view, screen_ports_view,
	screen_help_view;

/* view_log.c. A position counts the lines that the filter admits, in the order shown. */

/* Takes in new lines unless paused, and lets go of those that have aged out. */
void screen_log_sync(struct rdt_screen *screen);
void screen_log_refilter(struct rdt_screen *screen);
void screen_log_mark(struct rdt_screen *screen);
struct rdt_kept_line screen_log_line(const struct rdt_screen *screen, size_t position);
/* NULL if no finding quotes that line. */
const struct screen_mark *screen_log_mark_at(const struct rdt_screen *screen, size_t position);
/* Among several logs: its host, or else its file. */
const char *screen_log_label(const struct rdt_screen *screen, const struct rdt_kept_line *line);
void screen_log_put(struct rdt_screen *screen, size_t position, struct screen_row *row);
/* Puts the log's cursor on that line. False, with a message, if it has aged out. */
bool screen_log_seek(struct rdt_screen *screen, struct screen_place place);

/* view_incidents.c: its title and how it ended. */
void screen_put_incident(struct screen_row *row, const struct rdt_incident *incident);

/* view_connections.c */
void screen_put_queue_legend(struct screen_row *row);

/* For the views that read the model. */

static inline struct screen_place screen_place_of(const struct rdt_row_place *at)
{
	return (struct screen_place){ (uint32_t)at->source, at->line > 0 ? (uint64_t)at->line : 0 };
}

/* A new row of a list, for what the model has under `id`. */
static inline struct screen_row *screen_start_row(const struct rdt_screen *screen,
                                                  struct screen_rows *rows, int64_t id,
                                                  const struct rdt_row_place *at)
{
	struct screen_row *row = screen_row_at(rows, screen_place_of(at));

	row->key = (uint64_t)id;
	screen_add_origin(screen, row, at->time_us, at->host);
	return row;
}

#endif
