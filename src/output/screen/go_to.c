/* Finds the line that a typed place stands for. A place is read from where the cursor is. */
#include "core/ranks.h"
#include "output/screen/screen.h"
#include "util/cursor.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* More would overflow as microseconds. */
#define MAX_DIGITS 12

static size_t count_of(const struct rdt_screen *screen)
{
	return screen->pages[VIEW_LOG].list.count;
}

static struct rdt_kept_line cursor_line(const struct rdt_screen *screen)
{
	return screen_log_line(screen, screen->pages[VIEW_LOG].list.cursor);
}

static bool go(struct rdt_screen *screen, struct rdt_kept_line line)
{
	return screen_log_seek(screen, (struct screen_place){ line.source, line.line });
}

/* The latest source whose label or path has that name in it, or 0. A whole name wins. */
static uint32_t source_called(const struct rdt_screen *screen, const char *name)
{
	const struct rdt_scrollback *kept = screen->input->scrollback;
	uint32_t partly = 0;

	for (uint64_t i = kept->end; i-- > kept->first;) {
		struct rdt_kept_line line = rdt_scrollback_line(kept, i);

		if (!strcmp(screen_log_label(screen, &line), name))
			return line.source;
		if (!partly &&
		    strstr(screen->input->result->sources->at[line.source - 1]->path, name))
			partly = line.source;
	}
	return partly;
}

/* Not every line of a file is a message, so it takes the next one that is. */
static bool go_to_line(struct rdt_screen *screen, uint32_t source, uint64_t wanted)
{
	const struct rdt_scrollback *kept = screen->input->scrollback;
	uint64_t first = UINT64_MAX, next = UINT64_MAX, last = 0;

	for (uint64_t i = kept->first; i < kept->end; i++) {
		struct rdt_kept_line line = rdt_scrollback_line(kept, i);

		if (line.source != source)
			continue;
		first = RDT_MIN(first, line.line);
		last = RDT_MAX(last, line.line);
		next = line.line >= wanted && line.line < next ? line.line : next;
	}
	if (wanted > last)
		screen_say(screen, RDT_SPAN_WARNING, "The last line is %" PRIu64 ".", last);
	else if (wanted < first && kept->first)
		screen_say(screen, RDT_SPAN_WARNING, "The lines before %" PRIu64 " have aged out.",
		           first);
	return screen_log_seek(screen,
	                       (struct screen_place){ source, wanted > last ? last : next });
}

/* To the first line at or after that time: since the start of `boot`, or without one a date. */
static bool go_to_time(struct rdt_screen *screen, const struct rdt_scope *boot, int64_t wanted_us,
                       int year)
{
	struct rdt_kept_line last = { 0 };

	for (size_t i = 0; i < count_of(screen); i++) {
		struct rdt_kept_line line = screen_log_line(screen, i);
		int64_t time_us = boot ? line.time_us : line.times.date_us;

		if (time_us == RDT_UNKNOWN || (boot && (line.scope != boot || !boot->since_boot)))
			continue;
		if ((boot ? time_us : screen_date_in_year(time_us, year)) >= wanted_us)
			return go(screen, line);
		last = line;
	}
	if (!last.source) {
		screen_say(screen, RDT_SPAN_WARNING, "These lines have no seconds since boot.");
		return false;
	}
	screen_say(screen, RDT_SPAN_WARNING, "No line is that late.");
	return go(screen, last);
}

/* "12", "12.5" or ".5". Returns what follows. */
static const char *take_seconds(const char *text, int64_t *time_us)
{
	*time_us = 0;
	for (size_t digits = 0; rdt_is_digit(*text) && digits < MAX_DIGITS; digits++)
		*time_us = *time_us * 10 + (*text++ - '0') * RDT_SECOND_US;
	if (*text != '.')
		return text;
	for (int64_t unit_us = RDT_SECOND_US / 10; rdt_is_digit(*++text); unit_us /= 10)
		*time_us += (*text - '0') * unit_us;
	return text;
}

/* The nearest at or above the cursor, or else below. Its source is 0 if there is none. */
static struct rdt_kept_line dated_line(const struct rdt_screen *screen)
{
	size_t cursor = screen->pages[VIEW_LOG].list.cursor;

	for (size_t i = 0; i < count_of(screen); i++) {
		struct rdt_kept_line line = screen_log_line(screen, i <= cursor ? cursor - i : i);

		if (line.times.date_us != RDT_UNKNOWN)
			return line;
	}
	return (struct rdt_kept_line){ 0 };
}

/* What the text leaves out of its day stays as it is in `date`. */
static bool read_date(const char *text, struct tm *date, int64_t *fraction_us)
{
	static const char *const forms[] = { "%H:%M",       "%Y-%m-%dT%H:%M", "%Y-%m-%d %H:%M",
		                             "%b %d %H:%M", "%Y-%m-%d",       "%b %d" };

	for (size_t i = 0; i < RDT_COUNT(forms); i++) {
		struct tm read = { .tm_year = date->tm_year,
			           .tm_mon = date->tm_mon,
			           .tm_mday = date->tm_mday };
		const char *rest = strptime(text, forms[i], &read);

		*fraction_us = 0;
		if (rest && *rest == ':')
			rest = take_seconds(rest + 1, fraction_us);
		if (rest && !*rest) {
			*date = read;
			return true;
		}
	}
	return false;
}

static bool go_to_date(struct rdt_screen *screen, const char *text)
{
	struct rdt_kept_line near = dated_line(screen);
	int64_t zone_us = near.source ? screen->input->zone_us(near.text) : 0, seconds_us;
	time_t near_s = (time_t)((near.times.date_us + zone_us) / RDT_SECOND_US);
	struct tm date = { 0 };

	(void)gmtime_r(&near_s, &date);
	if (!read_date(text, &date, &seconds_us)) {
		screen_say(screen, RDT_SPAN_WARNING,
		           "Give a line (120, target:120), a time (19.5, 09:14:07, 2026-03-03 "
		           "09:14) or 50%%.");
		return false;
	}
	if (!near.source) {
		screen_say(screen, RDT_SPAN_WARNING,
		           "These lines have no dates; give seconds, such as 19.5.");
		return false;
	}
	int64_t wanted_us = (int64_t)timegm(&date) * RDT_SECOND_US + seconds_us - zone_us;
	int year = rdt_date_has_year(wanted_us) ? date.tm_year : screen->log.timeline.year;

	return go_to_time(screen, NULL, screen_date_in_year(wanted_us, year), year);
}

static bool is_number(const char *text)
{
	return *text && rdt_is_all(rdt_str_of(text), rdt_is_digit);
}

bool screen_go_to(struct rdt_screen *screen, const char *place)
{
	char name[SCREEN_TYPED_BYTES];
	int64_t time_us;

	screen_log_sync(screen);
	/* lnav's command, and the bracket of a stamp that was pasted. */
	place += strncmp(place, "goto ", 5) ? 0 : 5;
	place += strspn(place, " [");
	if (!*place || !count_of(screen))
		return false;
	const char *rest = take_seconds(place, &time_us), *colon = strrchr(place, ':');

	if (is_number(place))
		return go_to_line(screen, cursor_line(screen).source, strtoull(place, NULL, 10));
	if (rest > place && !strcmp(rest, "%")) {
		size_t share = RDT_MIN((size_t)(time_us / RDT_SECOND_US), 100);

		return go(screen, screen_log_line(screen, (count_of(screen) - 1) * share / 100));
	}
	if (rest > place && !rest[strspn(rest, "s] ")])
		return go_to_time(screen, cursor_line(screen).scope, time_us, 0);
	(void)snprintf(name, sizeof(name), "%.*s", colon ? (int)(colon - place) : 0, place);
	uint32_t source = colon && *name && !is_number(name) && is_number(colon + 1)
	                          ? source_called(screen, name)
	                          : 0;

	return source ? go_to_line(screen, source, strtoull(colon + 1, NULL, 10))
	              : go_to_date(screen, place);
}
