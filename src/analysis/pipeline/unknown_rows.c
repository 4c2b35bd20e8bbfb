#include "analysis/pipeline/unknown_rows.h"

#define MIN_COLUMNS 3
#define MAX_NAME_BYTES 40

/* Either columns that tabs, bars or several blanks divide, or a name and its value. */
static bool is_row(struct rdt_str text)
{
	size_t columns = 1;
	bool in_gap = false;

	text = rdt_str_trim(text);
	for (size_t i = 1; i + 1 < text.len; i++) {
		char c = text.ptr[i], next = text.ptr[i + 1];
		bool divides = c == '\t' || c == '|' || (c == ' ' && next == ' ');

		if (i < MAX_NAME_BYTES && (c == ':' || c == '=') && (next == ' ' || next == '\t'))
			return true;
		columns += divides && !in_gap;
		in_gap = divides || (in_gap && c == ' ');
	}
	return columns >= MIN_COLUMNS;
}

static void drop_from(struct rdt_unknown_rows *rows, size_t count)
{
	while (rows->firsts.count > count)
		rdt_free(rows->firsts.at[--rows->firsts.count].line.text.ptr);
	rows->settled = RDT_MIN(rows->settled, count);
	rows->last_began = false;
}

/* One row alone may be a sentence. */
static void end_block(struct rdt_unknown_rows *rows)
{
	if (rows->last_began)
		drop_from(rows, rows->firsts.count - 1);
}

void rdt_unknown_rows_see(struct rdt_unknown_rows *rows, const struct rdt_record *record,
                          bool is_known, bool is_in_listing)
{
	struct rdt_heap *heap = rows->unexplained->notes->heap;
	const struct rdt_place *at = &record->line.at;

	if (!is_in_listing)
		rows->settled = rows->firsts.count;
	/* What stands between two lines of one listing is that tool's too. */
	if (is_known && rows->firsts.count > rows->settled)
		drop_from(rows, rows->settled);
	if (is_known || record->origin != RDT_ORIGIN_UNKNOWN || !is_row(record->message))
		return;
	/* A rule or an empty line may stand between two rows. */
	bool goes_on = rows->firsts.count && at->source == rows->last.source &&
	               at->line <= rows->last.line + 2;

	rows->last = *at;
	if (goes_on) {
		rows->last_began = false;
		return;
	}
	end_block(rows);
	struct rdt_unexplained first =
		rdt_unexplained_make(rows->unexplained, record, 0, RDT_LEVEL_UNKNOWN);

	first.line.text = rdt_str_of(rdt_strdup(heap, first.line.text));
	rdt_vec_push(heap, &rows->firsts, first);
	rows->last_began = true;
}

void rdt_unknown_rows_finish(struct rdt_unknown_rows *rows, const struct rdt_sources *sources)
{
	end_block(rows);
	if (sources->count > RDT_PASTE_SOURCES)
		return;
	rdt_vec_each(first, &rows->firsts) {
		const struct rdt_source *source = sources->at[first->line.at.source - 1];

		/* A program prints tables of its own, and `collect` saves those of known tools. */
		if (source->tool_events && !source->timed_lines && !source->is_sample &&
		    !rows->is_log[source->id])
			rdt_unexplained_add(rows->unexplained, *first);
	}
}
