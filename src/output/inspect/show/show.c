#include "output/inspect/show/show.h"

#include "output/report/phrases.h"

#include <inttypes.h>

/* Clocks that have a date. The others are numbered by a boot's id. */
enum {
	DATED_CLOCK = -2,
	YEARLESS_CLOCK = -1
};

void rdt_show_remark(struct rdt_show *show, const char *text)
{
	rdt_vec_push(show->heap, &show->remarks, text);
}

struct rdt_query *rdt_show_query(struct rdt_show *show, const char *sql)
{
	return rdt_query_scan(show->heap, show->model, sql);
}

int64_t rdt_show_int(struct rdt_query *query, size_t column)
{
	struct rdt_value value = rdt_query_value(query, column);

	return value.type == RDT_INT ? value.number : RDT_UNKNOWN;
}

const char *rdt_show_word(struct rdt_show *show, struct rdt_query *query, size_t column)
{
	struct rdt_value value = rdt_query_value(query, column);

	if (value.type != RDT_TEXT)
		return NULL;
	char *word = rdt_map_get(&show->words, value.text);

	if (!word) {
		word = rdt_strdup(show->heap, value.text);
		rdt_map_put(&show->words, value.text, word);
	}
	return word;
}

static void read_sources(struct rdt_show *show)
{
	struct rdt_query *query =
		rdt_show_query(show, "SELECT coalesce(path, '') FROM sources ORDER BY id");
	struct rdt_map taken = { .heap = show->heap };
	bool alike = false;

	while (rdt_query_next(query)) {
		const char *path = rdt_show_word(show, query, 0);
		const char *slash = strrchr(path, '/');
		const char *name = slash ? slash + 1 : path;

		alike |= rdt_map_get(&taken, rdt_str_of(name)) != NULL;
		rdt_map_put(&taken, rdt_str_of(name), show);
		rdt_vec_push(show->heap, &show->paths, path);
		rdt_vec_push(show->heap, &show->file_names, name);
	}
	if (alike)
		show->file_names = show->paths;
}

static struct rdt_str boot_key(struct rdt_show *show, struct rdt_str host, int64_t number)
{
	show->key.len = 0;
	rdt_buf_add(&show->key, (struct rdt_str){ (const char *)&number, sizeof(number) });
	rdt_buf_add(&show->key, host);
	return rdt_buf_str(&show->key);
}

/* The boot whose clock `offset_us` leads to, or NULL. */
static struct rdt_show_boot *leader_of(struct rdt_show *show, const struct rdt_show_boot *boot)
{
	struct rdt_show_boot *log = rdt_map_get(
		&show->boots_by_name, boot_key(show, rdt_str_of(boot->host), boot->number));

	if (log != boot)
		return log;
	if (boot->partner_id != RDT_UNKNOWN)
		rdt_vec_each(other, &show->boots)
			if ((*other)->id == boot->partner_id)
				return *other;
	return NULL;
}

/* A trace follows its log, and a target its host. */
static void set_clock(struct rdt_show *show, struct rdt_show_boot *boot)
{
	const struct rdt_show_boot *root = boot, *leader;

	for (int hops = 0; hops < 2 && (leader = leader_of(show, root)); hops++) {
		boot->shift_us += root->offset_us;
		root = leader;
	}
	boot->clock = root->id;
	boot->dated = root->wall_offset_us != RDT_UNKNOWN;
	if (boot->dated) {
		boot->clock = root->has_year ? DATED_CLOCK : YEARLESS_CLOCK;
		boot->shift_us += root->wall_offset_us;
		boot->has_year = root->has_year;
	}
}

static void read_boots(struct rdt_show *show)
{
	struct rdt_query *query = rdt_show_query(
		show,
		"SELECT id, boot, partner_id, coalesce(offset_us, 0), wall_offset_us, host, kernel,"
		" trace, wall_has_year FROM boots ORDER BY trace, id");

	while (rdt_query_next(query)) {
		struct rdt_show_boot *boot = RDT_NEW(show->heap, struct rdt_show_boot);

		*boot = (struct rdt_show_boot){
			.id = rdt_show_int(query, 0),
			.number = rdt_show_int(query, 1),
			.partner_id = rdt_show_int(query, 2),
			.offset_us = rdt_show_int(query, 3),
			.wall_offset_us = rdt_show_int(query, 4),
			.host = rdt_show_word(show, query, 5),
			.kernel = rdt_show_word(show, query, 6),
			.is_trace = rdt_show_int(query, 7) == 1,
			.has_year = rdt_show_int(query, 8) == 1,
		};
		struct rdt_str key = boot_key(show, rdt_str_of(boot->host), boot->number);
		struct rdt_show_boot *log = rdt_map_get(&show->boots_by_name, key);

		if (log)
			log->trace = boot;
		else
			rdt_map_put(&show->boots_by_name, key, boot);
		rdt_vec_push(show->heap, &show->boots, boot);
	}
	rdt_vec_each(boot, &show->boots)
		set_clock(show, *boot);
}

/* A trace has the host and boot of its log, so only a row's line tells which clock it is on. */
static void read_traced_lines(struct rdt_show *show)
{
	bool any = false;

	rdt_vec_each(boot, &show->boots)
		any |= (*boot)->trace != NULL;
	if (!any)
		return;
	struct rdt_query *query = rdt_show_query(
		show, "SELECT source_id, line FROM events WHERE name GLOB 'trace.*'");

	while (rdt_query_next(query)) {
		int64_t key[] = { rdt_show_int(query, 0), rdt_show_int(query, 1) };

		rdt_map_put(&show->traced_lines, (struct rdt_str){ (const char *)key, sizeof(key) },
		            show);
	}
}

void rdt_show_begin(struct rdt_show *show)
{
	show->boots_by_name.heap = show->traced_lines.heap = show->words.heap = show->key.heap =
		show->heap;
	show->no_boot = (struct rdt_show_boot){ .number = RDT_UNKNOWN, .clock = INT64_MAX };
	read_sources(show);
	read_boots(show);
	read_traced_lines(show);
}

struct rdt_show_place rdt_show_place(struct rdt_show *show, struct rdt_query *query)
{
	int64_t key[] = { rdt_show_int(query, 0), rdt_show_int(query, 1) };
	const struct rdt_show_boot *boot =
		rdt_map_get(&show->boots_by_name,
	                    boot_key(show, rdt_query_value(query, 3).text, rdt_show_int(query, 4)));

	if (!boot)
		boot = &show->no_boot;
	if (boot->trace &&
	    rdt_map_get(&show->traced_lines, (struct rdt_str){ (const char *)key, sizeof(key) }))
		boot = boot->trace;
	return (struct rdt_show_place){ boot, key[0], key[1], rdt_show_int(query, 2) };
}

const char *rdt_show_path(const struct rdt_show *show, int64_t source)
{
	return source >= 1 && (size_t)source <= show->paths.count ? show->paths.at[source - 1]
	                                                          : NULL;
}

struct rdt_value *rdt_show_put_place(const struct rdt_show *show,
                                     const struct rdt_show_place *place, struct rdt_value *row)
{
	*row++ = rdt_text_or_null(rdt_show_path(show, place->source));
	*row++ = rdt_int_or_null(place->line);
	*row++ = rdt_int_or_null(place->time_us);
	*row++ = rdt_text_or_null(place->boot->host);
	*row++ = rdt_int_or_null(place->boot->number);
	return row;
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
	const char *host = boot->host && show->boots.count > 1 ? boot->host : "";

	if (boot->number <= 1)
		return host;
	return rdt_format(heap, "%s%sboot %" PRId64, host, *host ? " " : "", boot->number);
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
