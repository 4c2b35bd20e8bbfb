/* Stacks, folded by signature or as the kernel printed them. */
#include "output/writer/grid.h"
#include "util/text.h"

#include <inttypes.h>
#include <stdlib.h>

/* Of a table without --all. */
#define MAX_FOLDS 50
#define MAX_TASKS 8

#define TASK_SQL "coalesce(comm || ':' || pid, comm, 'pid ' || pid)"

/* The reports that have one signature. */
struct fold {
	struct rdt_show_place at; /* of the first */
	int64_t stack_id, reports, seconds;
	const char *signature, *wait, *wait_site;
	struct rdt_names kinds, tasks;
};

struct listing {
	struct rdt_show *show;
	RDT_VEC(struct fold *) folds;
	size_t next;
	struct rdt_heap *row_heap;
};

/* Adds `word` unless the list has had it, from the boot if one is given. */
static void add_once(struct rdt_map *seen, struct rdt_names *list, const char *word,
                     const struct rdt_show_boot *boot)
{
	const uintptr_t key[] = { (uintptr_t)list, (uintptr_t)word, (uintptr_t)boot };
	struct rdt_str bytes = { (const char *)key, sizeof(key) };

	if (!word || rdt_map_get(seen, bytes))
		return;
	rdt_map_put(seen, bytes, list);
	rdt_vec_push(seen->heap, list, word);
}

static int by_reports(const void *left, const void *right)
{
	const struct fold *a = *(struct fold *const *)left, *b = *(struct fold *const *)right;

	if (a->reports != b->reports)
		return a->reports > b->reports ? -1 : 1;
	return (a->stack_id > b->stack_id) - (a->stack_id < b->stack_id);
}

static void read_folds(struct listing *listing)
{
	enum {
		ID = RDT_SHOW_PLACE_COLUMNS,
		KEY,
		SIGNATURE,
		KIND,
		TASK,
		WAIT,
		WAIT_SITE,
		SECONDS
	};
	struct rdt_show *show = listing->show;
	struct rdt_query *query = rdt_show_query(
		show, "SELECT " RDT_SHOW_PLACE
		      ", id, coalesce(signature, kind, ''), signature, kind, " TASK_SQL
		      ", wait, wait_site, seconds FROM stacks ORDER BY id");
	struct rdt_map folds = { .heap = show->heap }, seen = { .heap = show->heap };

	while (rdt_query_next(query)) {
		struct rdt_show_place at = rdt_show_place(show, query);
		struct fold *fold = rdt_map_get(&folds, rdt_query_value(query, KEY).text);

		if (!fold) {
			fold = RDT_NEW(show->heap, struct fold);
			*fold = (struct fold){ at, rdt_show_int(query, ID), .seconds = RDT_UNKNOWN,
				               .signature = rdt_show_word(show, query, SIGNATURE) };
			rdt_map_put(&folds, rdt_query_value(query, KEY).text, fold);
			rdt_vec_push(show->heap, &listing->folds, fold);
		}
		fold->reports++;
		add_once(&seen, &fold->kinds, rdt_show_word(show, query, KIND), NULL);
		add_once(&seen, &fold->tasks, rdt_show_word(show, query, TASK), at.boot);
		if (!fold->wait_site) {
			fold->wait = rdt_show_word(show, query, WAIT);
			fold->wait_site = rdt_show_word(show, query, WAIT_SITE);
		}
		if (rdt_show_int(query, SECONDS) > fold->seconds)
			fold->seconds = rdt_show_int(query, SECONDS);
	}
	if (listing->folds.count)
		qsort(listing->folds.at, listing->folds.count, sizeof(struct fold *), by_reports);
}

/* NULL for an empty list. */
static const char *joined(struct rdt_heap *heap, const struct rdt_names *names, size_t most)
{
	struct rdt_buf text = { .heap = heap };

	for (size_t i = 0; i < names->count && i < most; i++)
		rdt_buf_printf(&text, "%s%s", i ? ", " : "", names->at[i]);
	if (names->count > most)
		rdt_buf_printf(&text, " and %zu more", names->count - most);
	return names->count ? rdt_buf_cstr(&text) : NULL;
}

static struct rdt_query *frames_of(const struct rdt_show *show, struct rdt_heap *heap,
                                   const struct fold *fold)
{
	return rdt_query_scan(
		heap, show->model,
		rdt_format(heap,
	                   "SELECT function, module FROM frames WHERE stack_id = %" PRId64
	                   " AND reliable ORDER BY depth",
	                   fold->stack_id));
}

static const char *const keys[] = {
	"signature",  "kinds",  "reports",  "task_count",        "tasks", "wait", "wait_site",
	"blocked_us", "frames", "stack_id", RDT_SHOW_PLACE_KEYS,
};

static bool next_row(void *self, struct rdt_value *row)
{
	struct listing *listing = self;

	if (listing->next == listing->folds.count)
		return false;
	rdt_heap_free(listing->row_heap);
	struct rdt_heap *heap = listing->row_heap = rdt_heap_child(listing->show->heap);
	const struct fold *fold = listing->folds.at[listing->next++];
	struct rdt_query *query = frames_of(listing->show, heap, fold);
	struct rdt_buf frames = { .heap = heap };
	int64_t blocked_us;

	while (rdt_query_next(query))
		rdt_buf_printf(&frames, "%s%.*s", frames.len ? " " : "",
		               RDT_STR_ARG(rdt_query_value(query, 0).text));
	*row++ = rdt_text_or_null(fold->signature);
	*row++ = rdt_text_or_null(joined(heap, &fold->kinds, SIZE_MAX));
	*row++ = rdt_int(fold->reports);
	*row++ = rdt_int((int64_t)fold->tasks.count);
	*row++ = rdt_text_or_null(joined(heap, &fold->tasks, SIZE_MAX));
	*row++ = rdt_text_or_null(fold->wait);
	*row++ = rdt_text_or_null(fold->wait_site);
	*row++ = __builtin_mul_overflow(fold->seconds, 1000000, &blocked_us) ? RDT_NO_VALUE
	                                                                     : rdt_int(blocked_us);
	*row++ = frames.len ? rdt_text(rdt_buf_str(&frames)) : RDT_NO_VALUE;
	*row++ = rdt_int(fold->stack_id);
	(void)rdt_show_put_place(listing->show, &fold->at, row);
	return true;
}

static void print_frames(const struct rdt_show *show, struct rdt_heap *heap,
                         const struct fold *fold)
{
	struct rdt_query *query = frames_of(show, heap, fold);
	const char *site = fold->wait_site;

	if (!fold->signature)
		rdt_show_prose(heap, "    ", "(the log has no reliable frames)", show->out);
	while (rdt_query_next(query)) {
		struct rdt_str function = rdt_query_value(query, 0).text,
			       module = rdt_query_value(query, 1).text;
		bool is_site = site && rdt_str_is(function, site);

		rdt_show_prose(heap, is_site ? "  > " : "    ",
		               rdt_format(heap, "%.*s%s%.*s%s", RDT_STR_ARG(function),
		                          module.len ? " [" : "", RDT_STR_ARG(module),
		                          module.len ? "]" : ""),
		               show->out);
		if (is_site)
			site = NULL;
	}
}

static void print_fold(const struct rdt_show *show, const struct fold *fold)
{
	struct rdt_heap *heap = rdt_heap_child(show->heap);
	struct rdt_buf text = { .heap = heap };

	rdt_buf_printf(&text, "%" PRId64 " report%s", fold->reports,
	               rdt_show_plural(fold->reports));
	if (fold->tasks.count)
		rdt_buf_printf(&text, " of %zu task%s", fold->tasks.count,
		               rdt_show_plural((int64_t)fold->tasks.count));
	if (fold->kinds.count)
		rdt_buf_printf(&text, " (%s)", joined(heap, &fold->kinds, SIZE_MAX));
	rdt_buf_printf(&text, ", %sat %s", fold->reports > 1 ? "first " : "",
	               rdt_show_where(show, heap, &fold->at));
	if (fold->signature)
		rdt_buf_printf(&text, ", signature %s", fold->signature);
	rdt_show_prose(heap, "", rdt_buf_cstr(&text), show->out);
	if (fold->tasks.count)
		rdt_show_prose(heap, "  Tasks  ",
		               joined(heap, &fold->tasks, show->all ? SIZE_MAX : MAX_TASKS),
		               show->out);
	if (fold->wait_site) {
		text.len = 0;
		rdt_buf_printf(&text, "in %s", fold->wait_site);
		if (fold->wait)
			rdt_buf_printf(&text, " (%s)", fold->wait);
		if (fold->seconds != RDT_UNKNOWN)
			rdt_buf_printf(&text, ", for %" PRId64 " s when last reported",
			               fold->seconds);
		rdt_show_prose(heap, "  Waits  ", rdt_buf_cstr(&text), show->out);
	}
	print_frames(show, heap, fold);
	rdt_heap_free(heap);
}

static void print_table(const struct listing *listing)
{
	struct rdt_show *show = listing->show;
	size_t count = listing->folds.count;

	for (size_t i = 0; i < count && (show->all || i < MAX_FOLDS); i++) {
		(void)fputs(i ? "\n" : "", show->out);
		print_fold(show, listing->folds.at[i]);
	}
	if (!show->all && count > MAX_FOLDS)
		rdt_show_remark(show, rdt_format(show->heap,
		                                 "%zu rarer stacks are left out. --all shows them.",
		                                 count - MAX_FOLDS));
}

static void add_raw_frame(struct rdt_buf *frames, struct rdt_str text, bool reliable)
{
	/* The parenthesis that opened it stood before the symbol, as on s390. */
	if (text.len && text.ptr[text.len - 1] == ')' && !memchr(text.ptr, '(', text.len))
		text.len--;
	rdt_buf_puts(frames, reliable || rdt_glob("*(unreliable)", text) ? " " : " ? ");
	rdt_text_escape(frames, text);
	rdt_buf_putc(frames, '\n');
}

/* Stacks of one signature may differ in their offsets, so these are folded by their text. */
static bool print_raw(struct rdt_show *show)
{
	enum {
		ID = RDT_SHOW_PLACE_COLUMNS,
		TITLE,
		TEXT,
		RELIABLE
	};
	struct rdt_query *query = rdt_show_query(
		show, "SELECT " RDT_SHOW_PLACE
		      ", id, coalesce(kind, 'stack') || coalesce(' of ' || " TASK_SQL
		      ", ''), text, reliable"
		      " FROM stacks JOIN frames ON stack_id = id ORDER BY id, depth");
	struct rdt_map seen = { .heap = show->heap };
	struct rdt_buf frames = { .heap = show->heap };
	bool more = rdt_query_next(query), any = more;

	while (more && !ferror(show->out)) {
		struct rdt_heap *heap = rdt_heap_child(show->heap);
		struct rdt_show_place at = rdt_show_place(show, query);
		int64_t id = rdt_show_int(query, ID);
		const char *title = rdt_format(heap, "%.*s at %s",
		                               RDT_STR_ARG(rdt_query_value(query, TITLE).text),
		                               rdt_show_where(show, heap, &at));

		for (frames.len = 0; more && rdt_show_int(query, ID) == id;
		     more = rdt_query_next(query))
			add_raw_frame(&frames, rdt_query_value(query, TEXT).text,
			              rdt_show_int(query, RELIABLE) == 1);
		if (show->all || !rdt_map_get(&seen, rdt_buf_str(&frames)))
			(void)fprintf(show->out, "# %s\nCall Trace:\n%s\n",
			              rdt_text_safe(heap, title), rdt_buf_cstr(&frames));
		if (!show->all)
			rdt_map_put(&seen, rdt_buf_str(&frames), show);
		rdt_heap_free(heap);
	}
	return any;
}

static bool print_folded(struct rdt_show *show)
{
	struct listing listing = { .show = show };

	read_folds(&listing);
	if (show->format == RDT_SHOW_TABLE)
		print_table(&listing);
	else
		rdt_rows_write_from(
			show->heap,
			&(struct rdt_row_source){ keys, RDT_COUNT(keys), next_row, &listing },
			show->format, show->out);
	return listing.folds.count;
}

void rdt_show_stacks(struct rdt_show *show)
{
	if (show->raw ? print_raw(show) : print_folded(show))
		return;
	rdt_show_remark(show, "No stacks to show: the input has no kernel call trace.");
	rdt_show_remark(show, "To log those of all blocked tasks: echo w > /proc/sysrq-trigger");
}
