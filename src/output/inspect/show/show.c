#include "output/inspect/show/show.h"

#include "db/read/results.h"
#include "output/report/phrases.h"

#include <inttypes.h>

/* Clocks that have a date. The others are numbered by a boot's id. */
enum {
	DATED_CLOCK = -2,
	YEARLESS_CLOCK = -1
};

void rdt_show_left_out(struct rdt_show *show, size_t count, const char *noun)
{
	if (count)
		rdt_show_remark(show, "%s left out. --all, csv and json have them all.",
		                rdt_count_text(show->heap, count, noun));
}

struct rdt_row_writer *rdt_show_rows(const struct rdt_show *show, const char *const *keys)
{
	return rdt_row_writer_begin(show->heap, keys, show->format, show->out);
}

static void read_sources(struct rdt_show *show)
{
	struct rdt_source_rows sources = rdt_read_sources(show->heap, show->model);
	struct rdt_map names = { .heap = show->heap };

	rdt_vec_each(source, &sources) {
		const char *slash = strrchr(source->path, '/');
		const char *name = slash ? slash + 1 : source->path;

		rdt_map_put(&names, rdt_str_of(name), show);
		rdt_vec_push(show->heap, &show->paths, source->path);
		rdt_vec_push(show->heap, &show->file_names, name);
	}
	if (names.count < sources.count)
		show->file_names = show->paths;
}

static const struct rdt_show_boot no_boot = { .clock = INT64_MAX };

static struct rdt_str boot_key(struct rdt_show *show, const char *host, int64_t number)
{
	show->key.len = 0;
	rdt_buf_add(&show->key, RDT_BYTES(number));
	rdt_buf_puts(&show->key, host);
	return rdt_buf_str(&show->key);
}

const struct rdt_show_boot *rdt_show_boot_named(struct rdt_show *show, const char *host,
                                                int64_t number)
{
	const struct rdt_show_boot *boot =
		rdt_map_get(&show->boots_by_name, boot_key(show, host, number));

	return boot ? boot : &no_boot;
}

const struct rdt_show_boot *rdt_show_boot(const struct rdt_show *show, int64_t id)
{
	const struct rdt_show_boot *boot = rdt_map_get(&show->boots_by_id, RDT_BYTES(id));

	return boot ? boot : &no_boot;
}

/* A trace is put on the clock of its log, and a target on that of its host. */
static void set_clock(struct rdt_show *show, struct rdt_show_boot *boot)
{
	const struct rdt_show_boot *root = boot;

	for (int hops = 0; hops < 2; hops++) {
		const struct rdt_show_boot *log =
			rdt_show_boot_named(show, root->scope.host, root->scope.boot);
		const struct rdt_show_boot *leader =
			log != root ? log : rdt_show_boot(show, root->partner_id);

		if (leader == &no_boot)
			break;
		boot->shift_us += root->scope.to_log_us;
		root = leader;
	}
	boot->clock = root->scope.id;
	boot->dated = root->scope.wall_offset_us != RDT_UNKNOWN;
	if (boot->dated) {
		boot->has_year = root->scope.wall_has_year;
		boot->clock = boot->has_year ? DATED_CLOCK : YEARLESS_CLOCK;
		boot->shift_us += root->scope.wall_offset_us;
	}
}

static void read_boots(struct rdt_show *show)
{
	struct rdt_boot_rows rows = rdt_read_boots(show->heap, show->model);

	/* The logs come first, so that a name finds a trace only if it has no log. */
	for (int traces = 0; traces < 2; traces++)
		rdt_vec_each(row, &rows)
			if (row->scope.trace == traces)
				rdt_vec_push(
					show->heap, &show->boots,
					(struct rdt_show_boot){ .scope = row->scope,
				                                .partner_id = row->partner_id });
	rdt_vec_each(boot, &show->boots) {
		struct rdt_str key = boot_key(show, boot->scope.host, boot->scope.boot);
		struct rdt_show_boot *log = rdt_map_get(&show->boots_by_name, key);
		int64_t id = boot->scope.id;

		if (!log)
			rdt_map_put(&show->boots_by_name, key, boot);
		/* The parts of one boot's log are shown as one. */
		rdt_map_put(&show->boots_by_id, RDT_BYTES(id),
		            log && !boot->scope.trace ? log : boot);
	}
	rdt_vec_each(boot, &show->boots)
		set_clock(show, boot);
}

void rdt_show_begin(struct rdt_show *show, const struct rdt_ruleset *rules)
{
	show->boots_by_id.heap = show->boots_by_name.heap = show->key.heap = show->heap;
	show->page = (struct rdt_page){ show->heap, show->out, false };
	show->rules = rules;
	show->display = rdt_ruleset_display(rules);
	read_sources(show);
	read_boots(show);
}

struct rdt_show_place rdt_show_place(struct rdt_show *show, struct rdt_row_place at,
                                     int64_t boot_id)
{
	return (struct rdt_show_place){ boot_id ? rdt_show_boot(show, boot_id)
		                                : rdt_show_boot_named(show, at.host, at.boot),
		                        at.source, at.line, at.time_us };
}

const char *rdt_show_path(const struct rdt_show *show, int64_t source)
{
	return source >= 1 && (size_t)source <= show->paths.count ? show->paths.at[source - 1]
	                                                          : NULL;
}

void rdt_show_put_place(const struct rdt_show *show, struct rdt_row_writer *rows,
                        struct rdt_show_place place)
{
	rdt_put_text_cell(rows, rdt_show_path(show, place.source));
	rdt_put_number_cell(rows, place.line);
	rdt_put_number_cell(rows, place.time_us);
	rdt_put_text_cell(rows, place.boot->scope.host);
	rdt_put_cell(rows, place.boot->scope.boot ? rdt_int(place.boot->scope.boot) : RDT_NO_VALUE);
}

const char *rdt_show_where(const struct rdt_show *show, struct rdt_heap *heap,
                           const struct rdt_show_place *place)
{
	if (!rdt_show_path(show, place->source) || place->line == RDT_UNKNOWN)
		return "";
	if (show->paths.count == 1)
		return rdt_format(heap, "line %" PRId64, place->line);
	return rdt_format(heap, "%s:%" PRId64, show->file_names.at[place->source - 1], place->line);
}

const char *rdt_show_boot_name(const struct rdt_show *show, struct rdt_heap *heap,
                               const struct rdt_show_boot *boot)
{
	const char *host = boot->scope.host && show->boots.count > 1 ? boot->scope.host : "";

	if (boot->scope.boot <= 1)
		return host;
	return rdt_format(heap, "%s%sboot %u", host, *host ? " " : "", boot->scope.boot);
}

const char *rdt_show_number(struct rdt_heap *heap, int64_t number)
{
	return number == RDT_UNKNOWN ? "" : rdt_format(heap, "%" PRId64, number);
}

const char *rdt_show_duration(struct rdt_heap *heap, int64_t us)
{
	if (us == RDT_UNKNOWN)
		return "";
	return us < 10000 ? rdt_format(heap, "%" PRId64 " µs", us) : rdt_phrase_duration(heap, us);
}

const char *rdt_show_seconds(struct rdt_heap *heap, int64_t us)
{
	if (us == RDT_UNKNOWN)
		return "";
	int64_t size = imaxabs(us);

	return rdt_format(heap, "%s%" PRId64 ".%06" PRId64, us < 0 ? "-" : "", size / 1000000,
	                  size % 1000000);
}
