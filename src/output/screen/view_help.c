/* The keys, and the remarks on the input that a report would end with. */
#include "output/screen/views.h"
#include "output/writer/notes.h"

static const char *const keys[][2] = {
	{ "j k Down Up", "move by a row" },
	{ "f b PgDn PgUp", "move by a page; d and u by half of one" },
	{ "g G Home End", "go to the start or the end; G follows the log again" },
	{ "h l Left Right", "scroll sideways, or choose a queue" },
	{ "Tab 1-7", "go to the next view, or to that one" },
	{ "Enter", "open the detail; from there, go to the line in the log" },
	{ "Esc Backspace", "go back; then clear the search, then the filter" },
	{ "] [", "go to the next or previous finding of warning or worse" },
	{ "e E w W", "go to the next or previous error, or warning" },
	{ ":", "go to a line (120, target:120), a time (19.5, 09:14:07) or 50%" },
	{ "/ n N", "search for a regular expression; next or previous match" },
	{ "&", "show only the rows that match, or with !text the others" },
	{ "", "lower case matches any case; Up and Down recall earlier ones" },
	{ "Ctrl-W -S", "wrap long lines, or cut them again" },
	{ "Space =", "pause the screen while reading goes on" },
	{ "s", "save the report and the database in the current folder" },
	{ "Ctrl-L Ctrl-Z", "redraw; suspend" },
	{ "? F1", "show or leave this help" },
	{ "q", "quit" },
};

static bool list(struct rdt_screen *screen, struct screen_rows *rows)
{
	struct rdt_names notes = rdt_notes_text(rows->heap, screen->input->result->notes);

	for (size_t i = 0; i < RDT_COUNT(keys); i++) {
		screen_addf(screen_row_new(rows), RDT_SPAN_ACCENT, " %-16s", keys[i][0]);
		screen_add_wrapped(rows, RDT_SPAN_PLAIN, keys[i][1], screen->width);
	}
	rdt_vec_each(note, &notes) {
		screen_row_new(rows);
		screen_puts(screen_row_new(rows), RDT_SPAN_WARNING, " Note: ");
		screen_add_wrapped(rows, RDT_SPAN_PLAIN, *note, screen->width);
	}
	return false;
}

const struct screen_view screen_help_view = { .name = "Help", .empty = "", .list = list };
