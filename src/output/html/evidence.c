/* The lines that the page links to, with their neighbours, in file order. */
#include "db/read/event_summaries.h"
#include "output/html/html.h"

/* Findings get only part of the cited lines, so that the pictures can link to some too. */
#define MAX_FINDING_LINES 450
#define MAX_CITED_LINES 650
#define MAX_NEIGHBOUR_BYTES (120 * 1024)
#define ROW_BYTES 60 /* of markup around a line */
#define NEIGHBOURS 2
#define LINE_COLUMNS 220
#define MAX_CHIPS 3

static uint32_t source_of(int64_t key)
{
	return (uint32_t)(key >> RDT_LINE_BITS);
}

static int64_t number_of(int64_t key)
{
	return key & ((INT64_C(1) << RDT_LINE_BITS) - 1);
}

static struct html_line *find_line(const struct html *page, int64_t key)
{
	return rdt_map_get(&page->lines_by_key, RDT_BYTES(key));
}

static struct html_line *add_line(struct html *page, int64_t key)
{
	struct html_line *line = rdt_map_entry(&page->lines_by_key, RDT_BYTES(key), sizeof(*line));

	line->key = key;
	rdt_vec_push(page->heap, &page->lines, line);
	return line;
}

static struct html_line *cite(struct html *page, int64_t key, size_t max_lines)
{
	struct html_line *line = find_line(page, key);

	if (line || !rdt_result_path(page->result, source_of(key)) || !number_of(key))
		return line;
	if (!page->verbose && page->lines.count >= max_lines) {
		page->lines_left_out++;
		return NULL;
	}
	line = add_line(page, key);
	line->cited = true;
	return line;
}

const char *html_cite(struct html *page, int64_t key)
{
	return cite(page, key, MAX_CITED_LINES)
	               ? rdt_format(page->heap, " href=\"#l%u-%" PRId64 "\"", source_of(key),
	                            number_of(key))
	               : "";
}

const char *html_place(struct html *page, int64_t key)
{
	if (!rdt_result_path(page->result, source_of(key)) || !number_of(key))
		return "";
	const char *file =
		page->result->sources->count == 1
			? "line "
			: rdt_format(page->heap, "%s:",
	                             html_text(page, page->report->file_names[source_of(key) - 1]));

	return rdt_format(page->heap, "<a class=\"place\"%s>%s%" PRId64 "</a>",
	                  html_cite(page, key), file, number_of(key));
}

void html_cite_findings(struct html *page)
{
	rdt_vec_each(finding, &page->shown) {
		rdt_vec_each(quoted, &(*finding)->evidence) {
			struct html_line *line =
				cite(page, RDT_LINE_KEY((*quoted)->at.source, (*quoted)->at.line),
			             MAX_FINDING_LINES);

			if (!line)
				continue;
			if (!line->text.ptr)
				line->text = (*quoted)->text;
			if (!line->findings.count ||
			    line->findings.at[line->findings.count - 1] != *finding)
				rdt_vec_push(page->heap, &line->findings, *finding);
		}
	}
}

/* The texts of the events within reach of a cited line, by key. */
static struct rdt_map read_texts(struct html *page)
{
	struct rdt_map texts = { .heap = page->heap };
	RDT_VEC(int64_t) keys = { 0 };

	rdt_vec_each(line, &page->lines)
		for (int64_t step = -NEIGHBOURS; step <= NEIGHBOURS; step++)
			rdt_vec_push(page->heap, &keys, (*line)->key + step);
	const struct rdt_event_summary *event =
		rdt_read_event_texts(page->heap, page->result->model, keys.at, keys.count);

	while (rdt_cursor_next(event)) {
		int64_t key = RDT_LINE_KEY(event->at.source, event->at.line);

		rdt_map_put(&texts, RDT_BYTES(key), (void *)rdt_str_of(event->text).ptr);
	}
	return texts;
}

static const char *line_markup(struct html *page, struct rdt_str text)
{
	char *copy = rdt_strdup(page->heap, text);

	/* A tab is harmless, and hard to read as \x09. */
	for (size_t i = 0; i < text.len; i++)
		if (copy[i] == '\t')
			copy[i] = ' ';
	return html_fit(page, (struct rdt_str){ copy, text.len },
	                page->verbose ? SIZE_MAX : LINE_COLUMNS);
}

/* The lines were cited most important first, so those get their neighbours first. */
static void add_neighbours(struct html *page)
{
	struct rdt_map texts = read_texts(page);
	size_t cited = page->lines.count, bytes = 0;

	for (size_t i = 0; i < cited; i++) {
		int64_t middle = page->lines.at[i]->key;

		for (int64_t key = middle - NEIGHBOURS; key <= middle + NEIGHBOURS; key++) {
			const char *text = rdt_map_get(&texts, RDT_BYTES(key));
			struct html_line *line = find_line(page, key);

			if (text && !line && (page->verbose || bytes < MAX_NEIGHBOUR_BYTES)) {
				line = add_line(page, key);
				bytes += ROW_BYTES + strlen(line_markup(page, rdt_str_of(text)));
			}
			if (text && line && !line->text.ptr)
				line->text = rdt_str_of(text);
		}
	}
}

static int by_key(const void *a, const void *b)
{
	return RDT_ORDER((*(struct html_line *const *)a)->key,
	                 (*(struct html_line *const *)b)->key);
}

static void put_gap(struct html *page, int64_t lines)
{
	if (lines > 0)
		html_put(page, "<div class=\"gap\">%s not shown</div>\n",
		         rdt_count_text(page->heap, (uint64_t)lines, "line"));
}

static void put_line(struct html *page, const struct html_line *line)
{
	html_put(page, "<div");
	if (line->cited)
		html_put(page, " id=\"l%u-%" PRId64 "\"", source_of(line->key),
		         number_of(line->key));
	if (line->findings.count)
		html_put(page, " class=\"quoted %s\"",
		         rdt_severity_names[line->findings.at[0]->severity]);
	html_put(page, "><i>%" PRId64 "</i>", number_of(line->key));
	if (line->text.ptr)
		html_put(page, "<samp>%s</samp>", line_markup(page, line->text));
	else
		html_put(page, "<em>The text of this line was not kept.</em>");
	for (size_t i = 0; i < line->findings.count && i < MAX_CHIPS; i++)
		html_put(page, "%s", html_chip(page, line->findings.at[i]));
	html_put(page, "</div>\n");
}

/* Returns the index of the next file's first line. */
static size_t put_file(struct html *page, size_t i)
{
	uint32_t source = source_of(page->lines.at[i]->key);
	int64_t last = 0;

	html_put(page, "<h3>%s</h3>\n<div class=\"log\">\n",
	         html_text(page, page->report->file_names[source - 1]));
	for (; i < page->lines.count && source_of(page->lines.at[i]->key) == source; i++) {
		put_gap(page, number_of(page->lines.at[i]->key) - last - 1);
		put_line(page, page->lines.at[i]);
		last = number_of(page->lines.at[i]->key);
	}
	put_gap(page, (int64_t)page->result->sources->at[source - 1]->lines - last);
	html_put(page, "</div>\n");
	return i;
}

void html_evidence(struct html *page)
{
	if (!page->lines.count)
		return;
	add_neighbours(page);
	rdt_vec_sort(&page->lines, by_key);
	html_put(page,
	         "<p class=\"lead\">The lines that this page refers to, with the recognised "
	         "messages next to them.%s</p>\n",
	         page->shown.count ? " A number on the right is a finding that rests on the line."
	                           : "");
	for (size_t i = 0; i < page->lines.count;)
		i = put_file(page, i);
	html_left_out(page, page->lines_left_out, "further reference", HTML_SEE_VERBOSE);
}
