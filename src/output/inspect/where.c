#include "output/inspect/where.h"

#include "output/writer/json.h"
#include "output/writer/page.h"

#include <inttypes.h>

#define MAX_SITES_SHOWN 10

static void put_sites(const struct rdt_page *page, const struct rdt_sites *sites, bool with_trees)
{
	for (size_t i = 0; i < sites->count && i < MAX_SITES_SHOWN; i++) {
		const struct rdt_site *site = &sites->at[i];
		const char *tree = with_trees ? site->tree : "";
		bool needs_slash = *tree && tree[strlen(tree) - 1] != '/';

		rdt_page_line(page, rdt_format(page->heap, "    %s %s%s%s:%" PRIu32 "  %s",
		                               i ? "or" : "at", tree, needs_slash ? "/" : "",
		                               site->file, site->line,
		                               site->function ? site->function : "(in a macro)"));
	}
	if (sites->count > MAX_SITES_SHOWN)
		rdt_page_line(page,
		              rdt_format(page->heap, "    or %zu more, which --format json lists",
		                         sites->count - MAX_SITES_SHOWN));
}

void rdt_where_text(struct rdt_heap *heap, const struct rdt_placed_lines *lines, bool with_trees,
                    FILE *out)
{
	size_t unplaced = 0, ambiguous = 0;
	struct rdt_page page = { .out = out };

	rdt_vec_each(line, lines) {
		page.heap = rdt_heap_child(heap);
		rdt_page_line(&page, rdt_format(page.heap, "%s:%" PRIu64 "  %s", line->source,
		                                line->line, line->text));
		put_sites(&page, line->sites, with_trees);
		unplaced += !line->sites->count;
		ambiguous += line->sites->count > 1;
		rdt_heap_free(page.heap);
	}
	page.heap = heap;
	if (lines->count)
		rdt_page_blank(&page);
	rdt_page_printf(&page, NULL, "%s: %s with one site, %s with several, %s with none",
	                rdt_count_text(heap, lines->count, "line"),
	                rdt_count_text(heap, lines->count - unplaced - ambiguous, NULL),
	                rdt_count_text(heap, ambiguous, NULL),
	                rdt_count_text(heap, unplaced, NULL));
}

void rdt_where_json(struct rdt_heap *heap, const struct rdt_placed_lines *lines, FILE *out)
{
	struct rdt_json *json = rdt_json_begin(heap, RDT_JSON_ROWS, out);

	rdt_vec_each(line, lines) {
		rdt_json_object(json, NULL);
		rdt_json_text(json, "source", line->source);
		rdt_json_ordinal(json, "line", line->line);
		rdt_json_text(json, "text", line->text);
		rdt_json_bool(json, "frame", line->is_frame);
		rdt_json_each(site, line->sites, json, "sites") {
			rdt_json_text(json, "file", site->file);
			rdt_json_ordinal(json, "line", site->line);
			rdt_json_text(json, "function", site->function);
			rdt_json_text(json, "tree", site->tree);
		}
		rdt_json_close(json);
	}
	rdt_json_end(json);
}
