/* What each key does to the screen's state. */
#include "output/screen/screen.h"

/* Each first key does what the second does, but in a prompt. */
static const int aliases[][2] = {
	{ RDT_KEY_DOWN, 'j' },
	{ SCREEN_CTRL('n'), 'j' },
	{ RDT_KEY_UP, 'k' },
	{ SCREEN_CTRL('p'), 'k' },
	{ RDT_KEY_PAGE_DOWN, 'f' },
	{ SCREEN_CTRL('f'), 'f' },
	{ RDT_KEY_PAGE_UP, 'b' },
	{ SCREEN_CTRL('b'), 'b' },
	{ SCREEN_CTRL('d'), 'd' },
	{ SCREEN_CTRL('u'), 'u' },
	{ RDT_KEY_HOME, 'g' },
	{ RDT_KEY_END, 'G' },
	{ 'F', 'G' },
	{ '<', 'g' },
	{ '>', 'G' },
	{ '=', ' ' },
	{ 'Q', 'q' },
	{ SCREEN_CTRL('w'), 'S' },
	{ RDT_KEY_LEFT, 'h' },
	{ RDT_KEY_RIGHT, 'l' },
	{ RDT_KEY_HELP, '?' },
};

static void move_to(struct rdt_screen *screen, size_t position)
{
	struct screen_page *page = screen_page(screen);
	struct screen_pane *pane = screen_focus(screen);

	position = RDT_MIN(position, screen_less(pane->count, 1));
	if (screen->view == VIEW_LOG) {
		screen->log.held = position + 1 < pane->count;
	} else if (!page->in_detail && position != pane->cursor) {
		page->detail_stale = true;
		page->detail.cursor = page->detail.top = page->detail.shift = 0;
	}
	pane->cursor = position;
}

/* Takes the window along, so that the cursor keeps its place in it. */
static void scroll_by(struct rdt_screen *screen, size_t rows, bool down)
{
	struct screen_pane *pane = screen_focus(screen);

	rows += !rows;
	pane->top = down ? pane->top + rows : screen_less(pane->top, rows);
	move_to(screen, down ? pane->cursor + rows : screen_less(pane->cursor, rows));
}

static void move_sideways(struct rdt_screen *screen, bool right)
{
	struct screen_page *page = screen_page(screen);
	struct screen_pane *pane = screen_focus(screen);
	const struct screen_row *row = screen_chosen(pane);
	size_t step = screen->width / 4 + 1;

	if (row && row->cells.count) {
		size_t last = row->cells.count - 1;

		page->cell = right ? RDT_MIN(page->cell + 1, last)
		                   : screen_less(RDT_MIN(page->cell, last), 1);
		page->detail_stale = true;
		page->detail.cursor = page->detail.top = 0;
	} else if (!right) {
		pane->shift = screen_less(pane->shift, step);
	} else if (pane->shift < pane->excess) {
		pane->shift = RDT_MIN(pane->shift + step, pane->excess);
	}
}

typedef bool row_test(struct rdt_screen *screen, size_t position);

static bool matches(struct rdt_screen *screen, size_t position)
{
	struct rdt_str text = screen->view == VIEW_LOG
	                              ? screen_log_line(screen, position).text
	                              : screen_row_text(screen_focus(screen)->rows.at[position]);

	return screen_pattern_admits(&screen->search, text);
}

static bool is_finding(struct rdt_screen *screen, size_t position)
{
	const struct screen_mark *mark = screen_log_mark_at(screen, position);

	return mark && mark->is_main && mark->severity > RDT_INFO;
}

static bool is_error(struct rdt_screen *screen, size_t position)
{
	return is_finding(screen, position) &&
	       screen_log_mark_at(screen, position)->severity > RDT_WARNING;
}

static bool is_warning(struct rdt_screen *screen, size_t position)
{
	return is_finding(screen, position) && !is_error(screen, position);
}

/* Moves to the next or previous wanted row. It wraps round at either end, and says so. */
static bool seek(struct rdt_screen *screen, row_test *wanted, bool forward)
{
	struct screen_pane *pane = screen_focus(screen);

	for (size_t i = 1; i <= pane->count; i++) {
		size_t position = (pane->cursor + (forward ? i : pane->count - i)) % pane->count;

		if (!wanted(screen, position))
			continue;
		if (!screen->message[0] &&
		    (forward ? position <= pane->cursor : position >= pane->cursor))
			screen_say(screen, RDT_SPAN_FAINT, "Went on from the %s.",
			           forward ? "top" : "bottom");
		if (position < pane->top || position >= pane->top + pane->height)
			pane->top = screen_less(position, pane->height / 2);
		move_to(screen, position);
		screen->log.held |= screen->view == VIEW_LOG;
		return true;
	}
	return false;
}

static void search(struct rdt_screen *screen, bool forward)
{
	if (!screen->search.text[0])
		screen_say(screen, RDT_SPAN_WARNING, "No search yet: press /");
	else if (!seek(screen, matches, forward))
		screen_say(screen, RDT_SPAN_WARNING, "Not found%s: %s",
		           screen->message[0] ? ", and no regular expression" : "",
		           screen->search.text);
}

static void seek_finding(struct rdt_screen *screen, row_test *wanted, const char *what,
                         bool forward)
{
	if (screen->view != VIEW_LOG)
		screen_show(screen, VIEW_LOG);
	if (seek(screen, wanted, forward))
		screen->message[0] = '\0'; /* the status line names the finding */
	else
		screen_say(screen, RDT_SPAN_WARNING, "No %s in these lines.", what);
}

static void set_pattern(struct rdt_screen *screen, struct screen_pattern *pattern, const char *text)
{
	const char *problem =
		screen_pattern_set(pattern, screen->heap, text, pattern != &screen->search);

	if (problem)
		screen_say(screen, RDT_SPAN_WARNING, "Taken as plain text: %s", problem);
}

static void set_filter(struct rdt_screen *screen, const char *text)
{
	set_pattern(screen, &screen_page(screen)->filter, text);
	screen_page(screen)->in_detail = false;
	if (screen->view == VIEW_LOG)
		screen_log_refilter(screen);
	else
		screen_refresh(screen);
}

/* Shows a view from which Esc leads back to the present one. */
static void visit(struct rdt_screen *screen, enum screen_view_id view)
{
	enum screen_view_id from = screen->view;

	screen_show(screen, view);
	screen->came_from = from;
}

static void submit(struct rdt_screen *screen)
{
	const char *text = screen->prompt.text;
	char key = screen->prompt.key;

	screen->prompt.key = 0;
	if (key == '&') {
		set_filter(screen, text);
	} else if (key == '/') {
		if (*text)
			set_pattern(screen, &screen->search, text);
		search(screen, true);
	} else if (screen_go_to(screen, text) && screen->view != VIEW_LOG) {
		visit(screen, VIEW_LOG);
	}
}

static void open_incident(struct rdt_screen *screen)
{
	const struct screen_mark *mark = screen_log_mark_at(screen, screen_focus(screen)->cursor);
	struct screen_page *page = &screen->pages[VIEW_INCIDENTS];
	/* While the log is followed, the status line names the first incident. */
	uint64_t key = mark && screen->log.held ? screen_incident_key(screen, mark->finding) : 0;

	if (!mark && screen->log.held) {
		screen_say(screen, RDT_SPAN_WARNING,
		           "No finding quotes this line: ] goes to the next.");
		return;
	}
	page->filter.text[0] = '\0';
	page->in_detail = false;
	visit(screen, VIEW_INCIDENTS);
	move_to(screen, 0);
	for (size_t i = 0; i < page->list.count; i++)
		if (page->list.rows.at[i]->key == key)
			move_to(screen, i);
}

static void enter(struct rdt_screen *screen)
{
	struct screen_page *page = screen_page(screen);
	const struct screen_row *row = screen_chosen(screen_focus(screen));

	if (screen->view == VIEW_LOG)
		open_incident(screen);
	else if (!row || !screen_views[screen->view]->opens)
		return;
	else if (!page->in_detail && screen_views[screen->view]->detail)
		page->in_detail = true;
	else if (!row->place.line)
		screen_say(screen, RDT_SPAN_WARNING, "This row quotes no line of the log.");
	else if (screen_log_seek(screen, row->place))
		visit(screen, VIEW_LOG);
}

static void go_back(struct rdt_screen *screen)
{
	if (screen_page(screen)->in_detail)
		screen_page(screen)->in_detail = false;
	else if (screen->came_from != screen->view)
		screen_show(screen, screen->came_from);
	else if (screen->search.text[0])
		screen->search.text[0] = '\0';
	else if (screen_page(screen)->filter.text[0])
		set_filter(screen, "");
}

static void command(struct rdt_screen *screen, int key)
{
	const struct screen_pane *pane = screen_focus(screen);

	switch (key) {
	case 'j':
	case 'k':
		move_to(screen, key == 'j' ? pane->cursor + 1 : screen_less(pane->cursor, 1));
		break;
	case 'f':
	case 'b':
		scroll_by(screen, pane->height, key == 'f');
		break;
	case 'd':
	case 'u':
		scroll_by(screen, pane->height / 2, key == 'd');
		break;
	case 'g':
	case 'G':
		move_to(screen, key == 'G' ? pane->count : 0);
		break;
	case 'h':
	case 'l':
		move_sideways(screen, key == 'l');
		break;
	case '\t':
		screen_show(screen, screen->view + 1 < VIEW_HELP ? screen->view + 1 : VIEW_LOG);
		break;
	case RDT_KEY_BACK_TAB:
		screen_show(screen, (screen->view == VIEW_LOG ? VIEW_HELP : screen->view) - 1);
		break;
	case RDT_KEY_ENTER:
		enter(screen);
		break;
	case RDT_KEY_ESCAPE:
	case RDT_KEY_BACKSPACE:
		go_back(screen);
		break;
	case '/':
	case '&':
	case ':':
		screen->prompt.key = (char)key;
		screen->prompt.text[0] = '\0';
		screen->prompt.recalled = 0;
		break;
	case 'n':
	case 'N':
		search(screen, key == 'n');
		break;
	case ']':
	case '[':
		seek_finding(screen, is_finding, "finding of warning or worse", key == ']');
		break;
	case 'e':
	case 'E':
		seek_finding(screen, is_error, "finding of error or worse", key == 'e');
		break;
	case 'w':
	case 'W':
		seek_finding(screen, is_warning, "warning", key == 'w');
		break;
	case '-': /* less has -S */
		break;
	case 'S':
		screen->wraps = !screen->wraps;
		for (size_t i = 0; i < VIEW_COUNT; i++)
			screen->pages[i].list.shift = screen->pages[i].detail.shift = 0;
		screen_say(screen, RDT_SPAN_FAINT, "Long lines %s.",
		           screen->wraps ? "wrap" : "are cut");
		break;
	case ' ':
		screen_log_sync(screen);
		screen->paused = !screen->paused;
		break;
	case 's':
		screen_save(screen);
		break;
	case '?':
		if (screen->view == VIEW_HELP)
			screen_show(screen, screen->came_from);
		else
			visit(screen, VIEW_HELP);
		break;
	case 'q':
		screen->quit = true;
		break;
	default:
		if (key >= '1' && key < '1' + VIEW_HELP)
			screen_show(screen, (enum screen_view_id)(key - '1'));
		else
			screen_say(screen, RDT_SPAN_FAINT,
			           "That key does nothing: ? lists the keys.");
	}
}

void screen_press(struct rdt_screen *screen, int key)
{
	screen->changed = true;
	screen->message[0] = '\0';
	if (screen->prompt.key) {
		if (screen_prompt_press(screen, key))
			submit(screen);
		return;
	}
	for (size_t i = 0; i < RDT_COUNT(aliases); i++)
		if (key == aliases[i][0])
			key = aliases[i][1];
	command(screen, key);
}
