#include "log/overlap/copies.h"

#define MAX_COPIES ((size_t)3 << 19)
/* Of the copies in a span that do not fit, so that no search is slow. */
#define MAX_MISFITS 64

struct rdt_copy_row {
	uint64_t text;
	int64_t time_us;
	uint32_t copy;
	uint32_t skip; /* so many rows from this one on are known to have nothing left */
};

/* One log may give the domain and another not, and early in a boot there is no name yet. */
static uint32_t hash_of_host(struct rdt_str host)
{
	const char *dot = memchr(host.ptr, '.', host.len);

	if (!host.len || rdt_str_starts(host, "localhost"))
		return 0;
	if (dot && !rdt_is_digit(*host.ptr))
		host.len = (size_t)(dot - host.ptr);
	return (uint32_t)rdt_quick_hash(0, host) | 1;
}

struct rdt_copy rdt_copy_of(const struct rdt_prefix *line)
{
	const struct rdt_date *date = &line->wall;
	struct rdt_copy copy = {
		.text = rdt_quick_hash(0, line->message),
		.stamp_us = line->kernel_us,
		.date_us = RDT_UNKNOWN,
		.host = hash_of_host(line->host),
		.count = 1,
	};

	if (date->local_us == RDT_UNKNOWN || line->minute_only)
		return copy;
	copy.date_us = date->has_year ? rdt_time_of_year(date->local_us) : date->local_us;
	copy.year = date->has_year ? (uint16_t)rdt_year_of(date->local_us) : 0;
	copy.zone_s = date->zone_s;
	copy.has_zone = date->has_zone;
	copy.estimated = line->layers & (RDT_LAYER_DATE | RDT_LAYER_TALOS);
	return copy;
}

bool rdt_copies_add(struct rdt_copies *copies, const struct rdt_copy *copy)
{
	if (copies->all.count == MAX_COPIES)
		return false;
	rdt_vec_push(copies->heap, &copies->all, *copy);
	return true;
}

/* RDT_UNKNOWN if the copy is not in that index. */
static int64_t time_in(enum rdt_copy_index index, const struct rdt_copy *copy)
{
	bool stamped = copy->stamp_us != RDT_UNKNOWN, dated = copy->date_us != RDT_UNKNOWN;

	if (copy->repeats || (!stamped && !dated))
		return index == RDT_BY_TEXT ? 0 : RDT_UNKNOWN;
	if (index == (dated ? RDT_BY_STAMP : RDT_BY_STAMP_ALONE))
		return copy->stamp_us;
	return index == (stamped ? RDT_BY_DATE : RDT_BY_DATE_ALONE) ? copy->date_us : RDT_UNKNOWN;
}

static int compare_rows(const void *left, const void *right)
{
	const struct rdt_copy_row *a = left, *b = right;

	if (a->text != b->text)
		return a->text < b->text ? -1 : 1;
	if (a->time_us != b->time_us)
		return a->time_us < b->time_us ? -1 : 1;
	return RDT_ORDER(a->copy, b->copy);
}

static void make_index(struct rdt_copies *copies, enum rdt_copy_index index)
{
	struct rdt_copy_rows *rows = &copies->indexes[index];
	size_t count = 0;

	rdt_vec_each(copy, &copies->all)
		count += time_in(index, copy) != RDT_UNKNOWN;
	if (!count)
		return;
	rows->at = rdt_realloc(copies->heap, rows->at, count * sizeof(*rows->at));
	rows->count = 0;
	for (uint32_t i = 0; i < copies->all.count; i++) {
		const struct rdt_copy *copy = &copies->all.at[i];
		int64_t time_us = time_in(index, copy);

		if (time_us != RDT_UNKNOWN)
			rows->at[rows->count++] =
				(struct rdt_copy_row){ copy->text, time_us, i, 0 };
	}
	qsort(rows->at, rows->count, sizeof(*rows->at), compare_rows);
}

void rdt_copies_index(struct rdt_copies *copies)
{
	rdt_vec_each(copy, &copies->all)
		copy->left = copy->count;
	for (enum rdt_copy_index index = 0; index < RDT_COPY_INDEX_COUNT; index++)
		make_index(copies, index);
}

static size_t first_row(const struct rdt_copy_rows *rows, uint64_t text, int64_t time_us)
{
	size_t low = 0, high = rows->count;

	while (low < high) {
		size_t middle = low + (high - low) / 2;
		const struct rdt_copy_row *row = &rows->at[middle];

		if (row->text < text || (row->text == text && row->time_us < time_us))
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

/* The first row from `from` on that has another text, or something left. */
static size_t skip_used(const struct rdt_copies *copies, const struct rdt_copy_rows *rows,
                        size_t from, uint64_t text)
{
	size_t at = from;

	while (at < rows->count && rows->at[at].text == text &&
	       !copies->all.at[rows->at[at].copy].left)
		at += rows->at[at].skip ? rows->at[at].skip : 1;
	while (from < at) {
		size_t step = rows->at[from].skip ? rows->at[from].skip : 1;

		rows->at[from].skip = (uint32_t)(at - from);
		from += step;
	}
	return at;
}

struct rdt_copy *rdt_copies_find(struct rdt_copies *copies, const struct rdt_copy_search *search)
{
	const struct rdt_copy_rows *rows = &copies->indexes[search->index];
	const struct rdt_copy *like = search->like;
	size_t at = first_row(rows, like->text, search->from_us);

	for (int misfits = 0; misfits < MAX_MISFITS; misfits++, at++) {
		at = skip_used(copies, rows, at, like->text);
		if (at == rows->count || rows->at[at].text != like->text ||
		    rows->at[at].time_us > search->to_us)
			break;
		struct rdt_copy *copy = &copies->all.at[rows->at[at].copy];

		if ((!copy->host || !like->host || copy->host == like->host) &&
		    (!search->fits || search->fits(search, copy)))
			return copy;
	}
	return NULL;
}

const struct rdt_copy *rdt_copies_latest(const struct rdt_copies *copies, enum rdt_copy_index index,
                                         uint64_t text, bool *only)
{
	const struct rdt_copy_rows *rows = &copies->indexes[index];
	size_t end = first_row(rows, text, INT64_MAX);

	if (!end || rows->at[end - 1].text != text)
		return NULL;
	*only = end == 1 || rows->at[end - 2].text != text;
	return &copies->all.at[rows->at[end - 1].copy];
}

void rdt_copies_free(struct rdt_copies *copies)
{
	rdt_free(copies->all.at);
	for (size_t i = 0; i < RDT_COPY_INDEX_COUNT; i++)
		rdt_free(copies->indexes[i].at);
	*copies = (struct rdt_copies){ .heap = copies->heap };
}
