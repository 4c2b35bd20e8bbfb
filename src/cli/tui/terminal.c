#include "cli/tui/terminal.h"

#include "cli/tui/rescue.h"
#include "util/process.h"
#include "util/str.h"

#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>
#include <term.h>
#include <unistd.h>

#define ESCAPE_WAIT_MS 50

static const struct {
	short fore, back;
	attr_t coloured, plain;
} attributes[] = {
	[RDT_SPAN_PLAIN] = { -1, -1, A_NORMAL, A_NORMAL },
	[RDT_SPAN_STRONG] = { -1, -1, A_BOLD, A_BOLD },
	[RDT_SPAN_FAINT] = { -1, -1, A_DIM, A_DIM },
	[RDT_SPAN_ACCENT] = { COLOR_CYAN, -1, A_NORMAL, A_NORMAL },
	[RDT_SPAN_GOOD] = { COLOR_GREEN, -1, A_NORMAL, A_NORMAL },
	[RDT_SPAN_WARNING] = { COLOR_YELLOW, -1, A_BOLD, A_BOLD },
	[RDT_SPAN_BAD] = { COLOR_RED, -1, A_BOLD, A_BOLD },
	[RDT_SPAN_BAR] = { COLOR_WHITE, COLOR_BLUE, A_NORMAL, A_REVERSE },
	[RDT_SPAN_CHOSEN] = { COLOR_BLACK, COLOR_CYAN, A_NORMAL, A_REVERSE | A_BOLD },
	[RDT_SPAN_MATCH] = { COLOR_BLACK, COLOR_YELLOW, A_NORMAL, A_UNDERLINE | A_BOLD },
};

struct tui_terminal {
	struct rdt_heap *heap;
	FILE *keyboard;
	SCREEN *curses;
	int signals;
	sigset_t former_mask;
	struct sigaction former_stop;
	const char *leave; /* the codes that undo what ncurses set up */
	attr_t styles[RDT_COUNT(attributes)];
};

static void close_terminal(void *object)
{
	struct tui_terminal *terminal = object;

	if (terminal->curses) {
		endwin();
		tui_rescue_arm(NULL);
		delscreen(terminal->curses);
	}
	if (terminal->keyboard)
		fclose(terminal->keyboard);
	rdt_fd_close(&terminal->signals);
	sigaction(SIGTSTP, &terminal->former_stop, NULL);
	sigprocmask(SIG_SETMASK, &terminal->former_mask, NULL);
}

/* It never blocks, since a program earlier in the pipeline may take a key first. */
static void open_keyboard(struct tui_terminal *terminal)
{
	const int flags = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
	const char *name = ttyname(STDOUT_FILENO);
	int fd = open("/dev/tty", flags);

	if (fd < 0 && name)
		fd = open(name, flags);
	if (fd < 0)
		rdt_raise(terminal->heap, -errno, "cannot read keys from /dev/tty: %s",
		          strerror(errno));
	terminal->keyboard = fdopen(fd, "r");
	if (!terminal->keyboard) {
		close(fd);
		rdt_raise_nomem(terminal->heap);
	}
}

static void do_nothing(int number)
{
	(void)number;
}

/* These signals are read in turn with the keys. */
static void divert_signals(struct tui_terminal *terminal)
{
	sigset_t set = RDT_SIGNALS(SIGWINCH, SIGCONT);

	if (terminal->former_stop.sa_handler != SIG_IGN) {
		sigaddset(&set, SIGTSTP);
		/* ncurses leaves a signal alone only if it has a handler. */
		signal(SIGTSTP, do_nothing);
	}
	sigprocmask(SIG_BLOCK, &set, NULL);
	terminal->signals = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
	if (terminal->signals < 0)
		rdt_raise(terminal->heap, -errno, "cannot watch for signals: %s", strerror(errno));
}

static const char *leaving_codes(struct rdt_heap *heap)
{
	static const char *const names[] = { "sgr0", "op", "cnorm", "rmkx", "rmcup" };
	struct rdt_buf codes = { .heap = heap };

	for (size_t i = 0; i < RDT_COUNT(names); i++) {
		const char *code = tigetstr(names[i]);
		const char *delay = code ? strstr(code, "$<") : NULL;

		rdt_buf_add(&codes, delay ? (struct rdt_str){ code, (size_t)(delay - code) }
		                          : rdt_str_of(code));
	}
	return rdt_buf_cstr(&codes);
}

static void choose_styles(struct tui_terminal *terminal, bool colour)
{
	colour = colour && has_colors() && start_color() == OK && use_default_colors() == OK;
	for (size_t i = 0; i < RDT_COUNT(attributes); i++) {
		terminal->styles[i] = attributes[i].plain;
		if (colour &&
		    init_pair((short)(i + 1), attributes[i].fore, attributes[i].back) == OK)
			terminal->styles[i] =
				attributes[i].coloured | (attr_t)COLOR_PAIR((int)i + 1);
	}
}

/* Asked first, because a newterm() that fails leaks its screen. */
static bool can_draw(void)
{
	int cause;

	if (setupterm(NULL, STDOUT_FILENO, &cause) != OK)
		return false;
	bool addressable = tigetstr("cup");

	del_curterm(cur_term);
	return addressable;
}

struct tui_terminal *tui_terminal_open(struct rdt_heap *heap, bool colour)
{
	struct tui_terminal *terminal = RDT_NEW(heap, struct tui_terminal);

	terminal->heap = heap;
	terminal->signals = -1;
	sigprocmask(SIG_BLOCK, NULL, &terminal->former_mask);
	sigaction(SIGTSTP, NULL, &terminal->former_stop);
	tui_rescue_install(heap);
	rdt_defer(heap, close_terminal, terminal);
	open_keyboard(terminal);
	divert_signals(terminal);
	setlocale(LC_CTYPE, "");
	terminal->curses = can_draw() ? newterm(NULL, stdout, terminal->keyboard) : NULL;
	if (!terminal->curses)
		rdt_raise(heap, -ENOTTY,
		          "cannot draw on a terminal of type '%s'; set TERM, or pipe the output to "
		          "get lines",
		          rdt_str_of(getenv("TERM")).ptr);
	terminal->leave = leaving_codes(heap);
	tui_rescue_arm(terminal->leave);
	cbreak();
	noecho();
	nodelay(stdscr, TRUE);
	keypad(stdscr, TRUE);
	idlok(stdscr, TRUE);
	typeahead(-1);
	curs_set(0);
	if (!getenv("ESCDELAY"))
		set_escdelay(ESCAPE_WAIT_MS);
	choose_styles(terminal, colour);
	return terminal;
}

bool tui_terminal_is_utf8(void)
{
	return !strcmp(nl_langinfo(CODESET), "UTF-8");
}

int tui_terminal_measure(struct rdt_live *live)
{
	struct winsize size;

	if (!ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) && size.ws_row && size.ws_col)
		resize_term(size.ws_row, size.ws_col);
	clearok(curscr, TRUE);
	return rdt_live_resize(live, (size_t)COLS, (size_t)LINES);
}

static void paint(void *terminal, size_t row, size_t column, enum rdt_span_style style,
                  const char *text, size_t len_bytes)
{
	(void)attrset((int)((struct tui_terminal *)terminal)->styles[style]);
	mvaddnstr((int)row, (int)column, text, (int)len_bytes);
}

int tui_terminal_draw(struct tui_terminal *terminal, struct rdt_live *live)
{
	erase();
	int code = rdt_live_draw(live, paint, terminal);

	refresh();
	return code;
}

static void suspend(const struct tui_terminal *terminal)
{
	const sigset_t stop = RDT_SIGNALS(SIGTSTP);

	endwin();
	tui_rescue_arm(NULL);
	signal(SIGTSTP, SIG_DFL);
	raise(SIGTSTP);
	sigprocmask(SIG_UNBLOCK, &stop, NULL);
	sigprocmask(SIG_BLOCK, &stop, NULL);
	signal(SIGTSTP, do_nothing);
	tui_rescue_arm(terminal->leave);
}

static void take_signals(const struct tui_terminal *terminal)
{
	struct signalfd_siginfo info;

	while (read(terminal->signals, &info, sizeof(info)) == sizeof(info)) {
		if (info.ssi_signo == SIGTSTP)
			suspend(terminal);
		/* After SIGSTOP the shell has had the terminal, so set it up again. */
		else if (info.ssi_signo == SIGCONT && !isendwin())
			endwin();
	}
	if (isendwin())
		refresh();
}

int tui_terminal_key(void)
{
	static const int keys[][2] = {
		{ KEY_UP, RDT_KEY_UP },
		{ KEY_DOWN, RDT_KEY_DOWN },
		{ KEY_LEFT, RDT_KEY_LEFT },
		{ KEY_RIGHT, RDT_KEY_RIGHT },
		{ KEY_PPAGE, RDT_KEY_PAGE_UP },
		{ KEY_NPAGE, RDT_KEY_PAGE_DOWN },
		{ KEY_HOME, RDT_KEY_HOME },
		{ KEY_END, RDT_KEY_END },
		{ KEY_BTAB, RDT_KEY_BACK_TAB },
		{ KEY_F(1), RDT_KEY_HELP },
		{ KEY_ENTER, RDT_KEY_ENTER },
		{ '\r', RDT_KEY_ENTER },
		{ KEY_BACKSPACE, RDT_KEY_BACKSPACE },
		{ '\b', RDT_KEY_BACKSPACE },
	};

	for (int code; (code = getch()) != ERR;) {
		for (size_t i = 0; i < RDT_COUNT(keys); i++)
			if (keys[i][0] == code)
				return keys[i][1];
		if (code <= 0xff)
			return code;
	}
	return -1;
}

unsigned tui_terminal_wait(struct tui_terminal *terminal, int fd, int timeout_ms)
{
	struct pollfd watched[] = { { fileno(terminal->keyboard), POLLIN, 0 },
		                    { terminal->signals, POLLIN, 0 },
		                    { fd, POLLIN, 0 } };

	if (poll(watched, RDT_COUNT(watched), timeout_ms) < 0 && errno != EINTR)
		rdt_raise(terminal->heap, -errno, "cannot wait for input: %s", strerror(errno));
	if (watched[0].revents & (POLLHUP | POLLERR | POLLNVAL))
		return TUI_GONE;
	if (watched[1].revents)
		take_signals(terminal);
	return (watched[0].revents ? TUI_KEYS : 0U) | (watched[1].revents ? TUI_RESIZED : 0U);
}
