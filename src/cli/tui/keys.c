/* What each key does to the screen's state. */
#include "cli/tui/views.h"

static void move_to(struct tui_screen *screen, size_t position)
{
	struct tui_page *page = tui_page(screen);
	struct tui_pane *pane = tui_focus(screen);

	position = tui_min(position, tui_less(pane->count, 1));
	if (screen->view == TUI_LOG) {
		screen->log.held = position + 1 < pane->count;
	} else if (!page->in_detail && position != pane->cursor) {
		page->detail_stale = true;
		page->detail.cursor = page->detail.top = page->detail.shift = 0;
	}
	pane->cursor = position;
}

/* Takes the window along, so that the cursor keeps its place in it. */
static void scroll_by(struct tui_screen *screen, size_t rows, bool down)
{
	struct tui_pane *pane = tui_focus(screen);

	rows += !rows;
	pane->top = down ? pane->top + rows : tui_less(pane->top, rows);
	move_to(screen, down ? pane->cursor + rows : tui_less(pane->cursor, rows));
}

static void move_sideways(struct tui_screen *screen, bool right)
{
	struct tui_page *page = tui_page(screen);
	struct tui_pane *pane = tui_focus(screen);
	const struct tui_row *row = tui_chosen(pane);
	size_t step = screen->width / 4 + 1;

	if (row && row->cells.count) {
		size_t last = row->cells.count - 1;

		page->cell = right ? tui_min(page->cell + 1, last)
		                   : tui_less(tui_min(page->cell, last), 1);
		page->detail_stale = true;
		page->detail.cursor = page->detail.top = 0;
	} else if (!right) {
		pane->shift = tui_less(pane->shift, step);
	} else if (pane->shift < pane->excess) {
		pane->shift = tui_min(pane->shift + step, pane->excess);
	}
}

typedef bool row_test(struct tui_screen *screen, size_t position);

static bool matches(struct tui_screen *screen, size_t position)
{
	if (screen->view == TUI_LOG)
		return tui_pattern_find(&screen->search, tui_log_line(screen, position).text).len;
	struct rdt_buf text = { .heap = screen->heap };

	tui_row_print(&text, tui_focus(screen)->rows.at[position]);
	bool found = tui_pattern_find(&screen->search, rdt_buf_str(&text)).len;

	rdt_buf_free(&text);
	return found;
}

static bool is_finding(struct tui_screen *screen, size_t position)
{
	const struct tui_mark *mark = tui_log_mark_at(screen, position);

	return mark && mark->telling && mark->severity > RDT_INFO;
}

/* Goes round the ends, and says so. */
static bool seek(struct tui_screen *screen, row_test *wanted, bool forward)
{
	struct tui_pane *pane = tui_focus(screen);

	for (size_t i = 1; i <= pane->count; i++) {
		size_t position = (pane->cursor + (forward ? i : pane->count - i)) % pane->count;

		if (!wanted(screen, position))
			continue;
		if (forward ? position <= pane->cursor : position >= pane->cursor)
			tui_say(screen, TUI_FAINT, "Went on from the %s.",
			        forward ? "top" : "bottom");
		if (position < pane->top || position >= pane->top + pane->height)
			pane->top = tui_less(position, pane->height / 2);
		move_to(screen, position);
		screen->log.held |= screen->view == TUI_LOG;
		return true;
	}
	return false;
}

static void search(struct tui_screen *screen, bool forward)
{
	if (!screen->search.text[0])
		tui_say(screen, TUI_WARNING, "No search yet: press /");
	else if (!seek(screen, matches, forward))
		tui_say(screen, TUI_WARNING, "Not found: %s", screen->search.text);
}

static void seek_finding(struct tui_screen *screen, bool forward)
{
	if (screen->view != TUI_LOG)
		tui_show(screen, TUI_LOG);
	if (seek(screen, is_finding, forward))
		screen->message[0] = '\0'; /* the status line names the finding */
	else
		tui_say(screen, TUI_WARNING, "No finding of warning or worse in these lines.");
}

static void set_filter(struct tui_screen *screen, const struct tui_pattern *filter)
{
	tui_page(screen)->filter = *filter;
	tui_page(screen)->in_detail = false;
	if (screen->view == TUI_LOG)
		tui_log_refilter(screen);
	else
		tui_refresh(screen);
}

static void submit(struct tui_screen *screen)
{
	if (screen->prompt == '&') {
		set_filter(screen, &screen->typed);
	} else {
		if (screen->typed.text[0])
			screen->search = screen->typed;
		search(screen, true);
	}
	screen->prompt = 0;
}

static void type(struct tui_screen *screen, int key)
{
	char *text = screen->typed.text;
	size_t len = strlen(text);

	if (key == TUI_KEY_ENTER) {
		submit(screen);
	} else if (key == TUI_KEY_ESCAPE || (key == TUI_KEY_BACKSPACE && !len)) {
		screen->prompt = 0;
	} else if (key == TUI_KEY_BACKSPACE) {
		while (--len && screen->utf8 && (text[len] & 0xc0) == 0x80)
			continue;
	} else if (key == TUI_CTRL('u')) {
		len = 0;
	} else if (key >= ' ' && key <= 0xff && len + 1 < sizeof(screen->typed.text)) {
		text[len++] = (char)key;
	}
	text[len] = '\0';
}

static void open_incident(struct tui_screen *screen)
{
	const struct tui_mark *mark = tui_log_mark_at(screen, tui_focus(screen)->cursor);
	struct tui_page *page = &screen->pages[TUI_INCIDENTS];
	/* While the log is followed, the status line names the first incident. */
	uint64_t key = mark && screen->log.held ? tui_incident_key(screen, mark->finding) : 0;

	if (!mark && screen->log.held) {
		tui_say(screen, TUI_WARNING, "No finding quotes this line: ] goes to the next.");
		return;
	}
	page->filter.text[0] = '\0';
	page->in_detail = false;
	tui_show(screen, TUI_INCIDENTS);
	screen->came_from = TUI_LOG;
	move_to(screen, 0);
	for (size_t i = 0; i < page->list.count; i++)
		if (page->list.rows.at[i]->key == key)
			move_to(screen, i);
}

static void enter(struct tui_screen *screen)
{
	struct tui_page *page = tui_page(screen);
	const struct tui_row *row = tui_chosen(tui_focus(screen));

	if (screen->view == TUI_LOG)
		open_incident(screen);
	else if (!row || !tui_views[screen->view]->detail)
		return;
	else if (!page->in_detail)
		page->in_detail = true;
	else if (row->place.line)
		tui_log_jump(screen, row->place);
	else
		tui_say(screen, TUI_WARNING, "This row quotes no line of the log.");
}

static void go_back(struct tui_screen *screen)
{
	if (tui_page(screen)->in_detail)
		tui_page(screen)->in_detail = false;
	else if (screen->came_from != screen->view)
		tui_show(screen, screen->came_from);
	else if (screen->search.text[0])
		screen->search.text[0] = '\0';
	else if (tui_page(screen)->filter.text[0])
		set_filter(screen, &(struct tui_pattern){ "" });
}

static void toggle_help(struct tui_screen *screen)
{
	enum tui_view_id from = screen->view;

	tui_show(screen, from == TUI_HELP ? screen->came_from : TUI_HELP);
	if (from != TUI_HELP)
		screen->came_from = from;
}

static bool move(struct tui_screen *screen, int key)
{
	const struct tui_pane *pane = tui_focus(screen);

	switch (key) {
	case 'j':
	case TUI_KEY_DOWN:
	case TUI_CTRL('n'):
		move_to(screen, pane->cursor + 1);
		break;
	case 'k':
	case TUI_KEY_UP:
	case TUI_CTRL('p'):
		move_to(screen, tui_less(pane->cursor, 1));
		break;
	case 'f':
	case TUI_KEY_PAGE_DOWN:
	case TUI_CTRL('f'):
		scroll_by(screen, pane->height, true);
		break;
	case 'b':
	case TUI_KEY_PAGE_UP:
	case TUI_CTRL('b'):
		scroll_by(screen, pane->height, false);
		break;
	case 'd':
	case TUI_CTRL('d'):
		scroll_by(screen, pane->height / 2, true);
		break;
	case 'u':
	case TUI_CTRL('u'):
		scroll_by(screen, pane->height / 2, false);
		break;
	case 'g':
	case TUI_KEY_HOME:
		move_to(screen, 0);
		break;
	case 'G':
	case 'F':
	case TUI_KEY_END:
		move_to(screen, pane->count);
		break;
	case 'h':
	case TUI_KEY_LEFT:
		move_sideways(screen, false);
		break;
	case 'l':
	case TUI_KEY_RIGHT:
		move_sideways(screen, true);
		break;
	default:
		return false;
	}
	return true;
}

static void command(struct tui_screen *screen, int key)
{
	switch (key) {
	case '\t':
		tui_show(screen, screen->view + 1 < TUI_HELP ? screen->view + 1 : TUI_LOG);
		break;
	case TUI_KEY_BACK_TAB:
		tui_show(screen, (screen->view == TUI_LOG ? TUI_HELP : screen->view) - 1);
		break;
	case TUI_KEY_ENTER:
		enter(screen);
		break;
	case TUI_KEY_ESCAPE:
	case TUI_KEY_BACKSPACE:
		go_back(screen);
		break;
	case '/':
	case '&':
		screen->prompt = (char)key;
		screen->typed.text[0] = '\0';
		break;
	case 'n':
	case 'N':
		search(screen, key == 'n');
		break;
	case ']':
	case '[':
		seek_finding(screen, key == ']');
		break;
	case ' ':
		tui_log_sync(screen);
		screen->paused = !screen->paused;
		break;
	case 's':
		tui_save(screen);
		break;
	case '?':
	case TUI_KEY_HELP:
		toggle_help(screen);
		break;
	case 'q':
		screen->quit = true;
		break;
	default:
		if (key >= '1' && key < '1' + TUI_HELP)
			tui_show(screen, (enum tui_view_id)(key - '1'));
		else
			tui_say(screen, TUI_FAINT, "That key does nothing: ? lists the keys.");
	}
}

void tui_press(struct tui_screen *screen, int key)
{
	screen->changed = true;
	screen->message[0] = '\0';
	if (screen->prompt)
		type(screen, key);
	else if (!move(screen, key))
		command(screen, key);
}
