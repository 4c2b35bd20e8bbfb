/* The rows above and below the panes. Each says less as the screen narrows. */
#include "output/report/phrases.h"
#include "output/screen/screen.h"

#include <inttypes.h>
#include <limits.h>

#define MIN_NAME_COLUMNS 12

/* `right` is shown whole, and `left` as far as it fits. */
static void spread(struct screen_row *row, const struct screen_row *left,
                   const struct screen_row *right, enum rdt_span_style gap, size_t width)
{
	size_t start = screen_less(width, right->width);

	screen_add_clipped(row, left, 0, start);
	screen_pad(row, gap, start);
	screen_add_clipped(row, right, 0, width);
}

/* Cuts the start off, which matters least in a path or a prompt. */
static void add_end(struct screen_row *row, enum rdt_span_style style, const char *text,
                    size_t columns)
{
	struct screen_row whole = SCREEN_ROW_LIKE(row);
	size_t end = row->width + columns;

	screen_puts(&whole, style, text);
	if (whole.width > columns && columns)
		screen_puts(row, style, "<");
	screen_add_clipped(row, &whole, screen_less(whole.width, end - row->width), end);
}

static void add_counts(struct screen_row *row, const struct rdt_result *result, bool all,
                       size_t width)
{
	uint64_t counts[RDT_CRITICAL + 1] = { 0 };

	rdt_vec_each(finding, &result->findings)
		counts[(*finding)->severity]++;
	for (int i = RDT_CRITICAL; i >= (all ? RDT_INFO : RDT_WARNING); i--) {
		const char *text =
			rdt_format(row->heap, " %" PRIu64 " %s ", counts[i], rdt_severity_names[i]);

		if ((all || counts[i]) && row->width + strlen(text) <= width)
			screen_puts(row,
			            counts[i] ? screen_severity_style((enum rdt_severity)i)
			                      : RDT_SPAN_FAINT,
			            text);
	}
	if (row->width)
		return;
	if (!rdt_result_is_understood(result))
		screen_puts(row, screen_severity_style(RDT_WARNING), " nothing understood ");
	else
		screen_addf(row, RDT_SPAN_GOOD, " %s ", rdt_phrase_no_faults(result));
}

void screen_put_header(struct rdt_screen *screen, struct screen_row *row)
{
	struct screen_row left = SCREEN_ROW_LIKE(row), figures = SCREEN_ROW_LIKE(row),
			  right = SCREEN_ROW_LIKE(row);
	const char *lost = rdt_count_text(row->heap, screen->lost_lines, NULL);

	add_counts(&right, screen->input->result, screen->width >= 110, screen->width * 2 / 3);
	size_t room = screen_less(screen->width, right.width + 1);

	screen_addf(&figures, RDT_SPAN_BAR, "  %s  %s/s  %s lost ",
	            rdt_count_text(row->heap, screen->lines, "line"),
	            rdt_count_text(row->heap, screen->rate, NULL), lost);
	if (figures.width + MIN_NAME_COLUMNS / 2 > room) {
		figures = SCREEN_ROW_LIKE(row);
		if (screen->lost_lines)
			screen_addf(&figures, RDT_SPAN_BAR, " %s lost ", lost);
	}
	screen_puts(&left, RDT_SPAN_BAR, " ");
	add_end(&left, RDT_SPAN_BAR, screen->input->name, screen_less(room, figures.width));
	screen_add_clipped(&left, &figures, 0, screen->width);
	spread(row, &left, &right, RDT_SPAN_BAR, screen->width);
}

static void add_mode(struct rdt_screen *screen, struct screen_row *row)
{
	if (screen->paused)
		screen_puts(row, RDT_SPAN_WARNING, " PAUSED ");
	else if (screen->input->finished)
		screen_puts(row, RDT_SPAN_FAINT, " ended ");
	else if (screen->view == VIEW_LOG && screen->log.held)
		screen_puts(row, RDT_SPAN_ACCENT, " G follows ");
	else
		screen_puts(row, RDT_SPAN_GOOD, " following ");
}

/* Only the view on show has more than `letters` of its name. */
static struct screen_row tabs(const struct rdt_screen *screen, const struct screen_row *like,
                              int letters)
{
	const struct rdt_result *result = screen->input->result;
	struct screen_row row = SCREEN_ROW_LIKE(like);

	for (enum screen_view_id i = VIEW_LOG; i < VIEW_HELP; i++) {
		enum rdt_span_style style = i == screen->view ? RDT_SPAN_CHOSEN : RDT_SPAN_PLAIN;
		size_t count = i == VIEW_INCIDENTS     ? result->incidents.count
		               : i == VIEW_UNEXPLAINED ? result->unexplained.count
		                                       : 0;

		screen_addf(&row, i == screen->view ? style : RDT_SPAN_ACCENT, " %d ", (int)i + 1);
		if (!letters && i != screen->view)
			continue;
		screen_addf(&row, style, "%.*s ", i == screen->view ? INT_MAX : letters,
		            screen_views[i]->name);
		if (count)
			screen_addf(&row, style, "(%zu) ", count);
	}
	return row;
}

void screen_put_tabs(struct rdt_screen *screen, struct screen_row *row)
{
	static const int letters[] = { INT_MAX, 5, 3, 0 };
	struct screen_row left, right = SCREEN_ROW_LIKE(row);
	size_t tried = 0;

	add_mode(screen, &right);
	do
		left = tabs(screen, row, letters[tried]);
	while (left.width + right.width > screen->width && letters[tried++]);
	spread(row, &left, &right, RDT_SPAN_PLAIN, screen->width);
}

/* The finding at the cursor, or while the log is followed the most important incident. */
static void add_finding(struct rdt_screen *screen, struct screen_row *row)
{
	const struct rdt_incidents *incidents = &screen->input->result->incidents;
	const struct screen_mark *mark = screen_log_mark_at(screen, screen_focus(screen)->cursor);
	const struct rdt_finding *finding = mark ? screen_finding(screen, mark->finding) : NULL;

	if (!screen->log.held && incidents->count) {
		screen_add_severity(row, incidents->at[0]->severity);
		screen_put_incident(row, incidents->at[0]);
	} else if (finding) {
		screen_add_severity(row, finding->severity);
		screen_puts(row, RDT_SPAN_STRONG, rdt_phrase_title(row->heap, finding));
	}
}

static void add_position(struct rdt_screen *screen, struct screen_row *row)
{
	const struct screen_page *page = screen_page(screen);
	const struct screen_pane *pane = screen_focus(screen);

	if (screen->paused && screen->height < 8)
		add_mode(screen, row);
	if (page->filter.text[0]) {
		screen_puts(row, RDT_SPAN_WARNING, " &");
		add_end(row, RDT_SPAN_WARNING, page->filter.text, screen->width / 5);
	}
	if (pane->shift)
		screen_addf(row, RDT_SPAN_FAINT, " col %zu", pane->shift + 1);
	if (!pane->count)
		return;
	if (screen->view != VIEW_LOG)
		screen_addf(row, RDT_SPAN_FAINT, " %zu/%zu%s", pane->cursor + 1, pane->count,
		            page->cut && !page->in_detail ? "+" : "");
	else if (screen->log.held)
		screen_addf(row, RDT_SPAN_FAINT, " line %" PRIu64,
		            screen_log_line(screen, pane->cursor).line);
}

void screen_put_status(struct rdt_screen *screen, struct screen_row *row)
{
	struct screen_row left = SCREEN_ROW_LIKE(row), right = SCREEN_ROW_LIKE(row);
	const char *damage = screen->input->damage;

	if (screen->prompt.key) {
		screen_addf(row, RDT_SPAN_ACCENT, "%s",
		            screen->prompt.key == '/'   ? "Search: "
		            : screen->prompt.key == '&' ? "Filter: "
		                                        : "Go to line or time: ");
		add_end(row, RDT_SPAN_PLAIN, screen->prompt.text,
		        screen_less(screen->width, row->width + 1));
		screen_puts(row, RDT_SPAN_CHOSEN, " ");
		return;
	}
	if (screen->message[0]) {
		screen_puts(row, screen->message_style, screen->message);
		return;
	}
	if (damage && !(screen->view == VIEW_LOG && screen->log.held))
		screen_puts(&left, RDT_SPAN_BAD, damage);
	else if (screen->view == VIEW_LOG)
		add_finding(screen, &left);
	else if (screen->view == VIEW_CONNECTIONS)
		screen_put_queue_legend(&left);
	add_position(screen, &right);
	spread(row, &left, &right, RDT_SPAN_PLAIN, screen->width);
}

/* Nothing if it would pass column `end`. */
static void add_hint(struct screen_row *row, const char *key, const char *action, size_t end)
{
	if (!action || row->width + strlen(key) + strlen(action) + 3 > end)
		return;
	screen_addf(row, RDT_SPAN_STRONG, " %s ", key);
	screen_addf(row, RDT_SPAN_BAR, "%s ", action);
}

void screen_put_footer(struct rdt_screen *screen, struct screen_row *row)
{
	struct screen_row left = SCREEN_ROW_LIKE(row), right = SCREEN_ROW_LIKE(row);
	bool in_detail = screen_page(screen)->in_detail;

	if (screen->prompt.key) {
		add_hint(row, "Enter", "apply", screen->width);
		add_hint(row, "Esc", "cancel", screen->width);
		add_hint(row, "Up Down", "history", screen->width);
		screen_pad(row, RDT_SPAN_BAR, screen->width);
		return;
	}
	add_hint(&right, "?", "help", screen->width);
	add_hint(&right, "q", "quit", screen->width);
	size_t end = screen->width - right.width;

	add_hint(&left, "Enter", in_detail ? "log line" : screen_views[screen->view]->opens, end);
	add_hint(&left, "Esc", in_detail || screen->came_from != screen->view ? "back" : NULL, end);
	add_hint(&left, "h l", screen->view == VIEW_CONNECTIONS && !in_detail ? "queue" : NULL,
	         end);
	add_hint(&left, "Space", screen->paused ? "go on" : "pause", end);
	add_hint(&left, "/", "search", end);
	add_hint(&left, "] [", "finding", end);
	add_hint(&left, "&", "filter", end);
	add_hint(&left, "s", "save", end);
	add_hint(&left, ":", "go to", end);
	add_hint(&left, "^W", "wrap", end);
	add_hint(&left, "Tab", "view", end);
	spread(row, &left, &right, RDT_SPAN_BAR, screen->width);
}
