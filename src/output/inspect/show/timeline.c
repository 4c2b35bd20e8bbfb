/* The moments of all inputs, in a section for each clock. */
#include "output/inspect/show/moments.h"

#include <inttypes.h>

/* Without --all, a table has at most this many routine rows, and as many of the others. */
#define MAX_ROWS 300

static const struct {
	const char *key, *word;
	bool routine;
} kinds[] = {
	[RDT_MOMENT_BOOT] = { "boot", "boot", false },
	[RDT_MOMENT_TEST] = { "test", "test", true },
	[RDT_MOMENT_CONTROLLER] = { "controller", "", true },
	[RDT_MOMENT_CONNECTED] = { "queues-connected", "", true },
	[RDT_MOMENT_FAILED] = { "queues-failed", "", true },
	[RDT_MOMENT_CLOSED] = { "queues-closed", "", true },
	[RDT_MOMENT_FINDING] = { "finding", NULL, false },
	[RDT_MOMENT_RECOVERED] = { "recovered", "recovered", false },
	[RDT_MOMENT_GAVE_UP] = { "gave-up", "gave up", false },
};

struct listing {
	struct rdt_show *show;
	struct rdt_moments moments;
	size_t next;
	size_t counts[2], hidden;
};

static bool begins_clock(const struct rdt_moments *moments, size_t at)
{
	return !at || moments->at[at].at.boot->clock != moments->at[at - 1].at.boot->clock;
}

static const char *const keys[] = {
	"clock", "clock_us",    "wall_us", "kind",       "severity",          "subject", "text",
	"count", "duration_us", "rule",    "finding_id", RDT_SHOW_PLACE_KEYS, NULL,
};

static void print_rows(const struct rdt_show *show, const struct rdt_moments *moments)
{
	struct rdt_row_writer *rows = rdt_show_rows(show, keys);
	int64_t clock = 0;

	for (size_t i = 0; i < moments->count; i++) {
		const struct rdt_moment *moment = &moments->at[i];

		clock += begins_clock(moments, i);
		rdt_put_number_cell(rows, clock);
		rdt_put_number_cell(rows, rdt_moment_us(moment));
		rdt_put_number_cell(rows,
		                    moment->at.boot->dated ? rdt_moment_us(moment) : RDT_UNKNOWN);
		rdt_put_text_cell(rows, kinds[moment->kind].key);
		rdt_put_text_cell(rows, moment->severity);
		rdt_put_text_cell(rows, moment->subject);
		rdt_put_text_cell(rows, moment->text);
		rdt_put_number_cell(rows, moment->count);
		rdt_put_number_cell(rows, moment->duration_us);
		rdt_put_text_cell(rows, moment->rule);
		rdt_put_number_cell(rows, moment->finding_id);
		rdt_show_put_place(show, rows, moment->at);
	}
	rdt_row_writer_end(rows);
}

static const char *time_of(struct rdt_heap *heap, const struct rdt_moment *moment)
{
	int64_t us = rdt_moment_us(moment);
	const char *format = moment->at.boot->has_year ? "%Y-%m-%d %H:%M:%S" : "%b %e %H:%M:%S";

	if (!moment->at.boot->dated || us < 0)
		return rdt_show_seconds(heap, us);
	return rdt_format(heap, "%s.%03d", rdt_date_text(heap, us, format),
	                  (int)(us / 1000 % 1000));
}

static const char *kind_of(struct rdt_heap *heap, const struct rdt_moment *moment)
{
	if (kinds[moment->kind].word)
		return kinds[moment->kind].word;
	char *word = rdt_strdup(heap, rdt_str_of(moment->severity));

	for (char *at = word; *at; at++)
		if (rdt_is_alpha(*at))
			*at &= ~0x20;
	return word;
}

static const char *words_of(struct rdt_heap *heap, const struct rdt_moment *moment)
{
	struct rdt_buf text = { .heap = heap };

	if (moment->rule && moment->duration_us != RDT_UNKNOWN)
		rdt_buf_printf(&text, "after %s: ", rdt_show_duration(heap, moment->duration_us));
	if (moment->rule && moment->subject && !strstr(moment->text, moment->subject))
		rdt_buf_printf(&text, "%s: ", moment->subject);
	rdt_buf_puts(&text, moment->text);
	if (!moment->end && moment->count > 1)
		rdt_buf_printf(&text, " (x%" PRId64 " in all)", moment->count);
	return rdt_buf_cstr(&text);
}

static bool has_hosts(const struct rdt_show *show)
{
	rdt_vec_each(boot, &show->boots)
		if (!rdt_show_same_host(boot, show->boots.at))
			return true;
	return false;
}

static const char *clock_title(const struct rdt_show *show, struct rdt_heap *heap,
                               const struct rdt_show_boot *boot)
{
	if (boot->dated)
		return boot->has_year ? "By date" : "By date, in a year that the log does not give";
	const struct rdt_scope *owner = &rdt_show_boot(show, boot->clock)->scope;

	if (!owner->id)
		return "At no known time";
	return rdt_format(heap, "By the clock of %s%sboot %u", owner->host ? owner->host : "",
	                  owner->host ? ", " : "", owner->boot);
}

static void print_clock(struct listing *listing, bool titled, bool with_hosts)
{
	const struct rdt_show *show = listing->show;
	const struct rdt_show_boot *boot = listing->moments.at[listing->next].at.boot;
	struct rdt_heap *heap = rdt_heap_child(show->heap);
	struct rdt_grid grid = { heap, "rllll",
		                 .heading.cells = { "TIME", "HOST", "WHERE", "", "WHAT" } };
	bool is_first = !listing->next;

	do {
		const struct rdt_moment *moment = &listing->moments.at[listing->next++];
		const char *where, *host = moment->at.boot->scope.host;

		if (++listing->counts[kinds[moment->kind].routine] > MAX_ROWS && !show->all) {
			listing->hidden++;
			continue;
		}
		where = rdt_show_where(show, heap, &moment->at);
		if (!with_hosts || (host && rdt_str_starts(rdt_str_of(where), host)))
			host = NULL;
		struct rdt_grid_row row = { .cells = { time_of(heap, moment), host, where,
			                               kind_of(heap, moment),
			                               words_of(heap, moment) } };

		rdt_grid_add(&grid, &row);
	} while (listing->next < listing->moments.count &&
	         !begins_clock(&listing->moments, listing->next));
	if (grid.rows.count) {
		(void)fputs(is_first ? "" : "\n", show->out);
		if (titled)
			rdt_page_text(&show->page, "", clock_title(show, heap, boot));
		rdt_grid_print(&grid, show->out);
	}
	rdt_heap_free(heap);
}

/* Says how far the order can be trusted, and returns the number of clocks. */
static size_t remark_on_clocks(struct listing *listing)
{
	struct rdt_show *show = listing->show;
	const struct rdt_show_boot *dated = NULL;
	size_t clocks = 0;
	bool untimed = false, by_dates = false;

	for (size_t i = 0; i < listing->moments.count; i++) {
		const struct rdt_show_place *at = &listing->moments.at[i].at;

		if (begins_clock(&listing->moments, i)) {
			clocks++;
			dated = NULL;
		}
		untimed |= at->time_us == RDT_UNKNOWN;
		if (at->boot->dated && !at->boot->partner_id) {
			by_dates |= dated && !rdt_show_same_host(dated, at->boot);
			dated = at->boot;
		}
	}
	if (clocks > 1)
		rdt_show_remark(show,
		                "These %zu clocks cannot be compared, so each is "
		                "in order only by itself. Logs with full dates "
		                "can be: use journalctl -k -o short-iso-precise.",
		                clocks);
	if (by_dates)
		rdt_show_remark(show, "Hosts are ordered by their dates, which is only as good as "
		                      "their clocks agree.");
	if (untimed)
		rdt_show_remark(show, "Lines with no time come first, in the order of their file.");
	rdt_vec_each(boot, &show->boots)
		if (boot->partner_id)
			rdt_show_remark(show,
			                "The times of %s are moved by %s s, to its partner's "
			                "clock. 'rdmatriage scan' says how closely they fit.",
			                boot->scope.host ? boot->scope.host : "the target",
			                rdt_show_seconds(show->heap, boot->scope.to_log_us));
	return clocks;
}

void rdt_show_timeline(struct rdt_show *show)
{
	struct listing listing = { .show = show, .moments = rdt_show_read_moments(show) };
	size_t clocks = remark_on_clocks(&listing);
	bool with_hosts = has_hosts(show);

	if (show->format != RDT_SHOW_TABLE)
		print_rows(show, &listing.moments);
	while (show->format == RDT_SHOW_TABLE && listing.next < listing.moments.count)
		print_clock(&listing, clocks > 1, with_hosts);
	if (listing.hidden)
		rdt_show_remark(show,
		                "%zu rows are left out: all but the first %d of boots and "
		                "findings, and the first %d of the rest. --all shows them.",
		                listing.hidden, MAX_ROWS, MAX_ROWS);
	if (listing.moments.count)
		return;
	rdt_show_remark(
		show,
		"Nothing to show: the input has no boot, test, controller, connection or fault.");
	rdt_show_remark(show, "'rdmatriage show connections' says how to log connections, and "
	                      "--all adds harmless findings.");
}
