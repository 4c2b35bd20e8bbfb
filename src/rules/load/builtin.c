#include "rules/load/builtin.h"

#ifdef RDT_PACK_RULES

#include "rules/load/packed.h"

#include <stdlib.h>

const struct rdt_node *rdt_builtin_file(struct rdt_heap *heap, size_t index, bool with_tests)
{
	static const struct rdt_node no_tests = { .type = RDT_NODE_LIST, .file = "" };
	const struct rdt_packed *all = &rdt_packed_rules;

	if (index == all->file_count)
		return NULL;
	const struct rdt_packed_file *file = &all->files[index];
	size_t count = with_tests ? file->nodes : file->nodes_before_tests;
	size_t item_count = with_tests ? file->items : file->items_before_tests;
	struct rdt_node *nodes = rdt_realloc(heap, NULL, count * sizeof(*nodes));
	const struct rdt_node **items = rdt_realloc(heap, NULL, item_count * sizeof(void *));

	for (size_t i = 0; i < count; i++) {
		const struct rdt_packed_node *packed = &all->nodes[file->first + i];

		nodes[i] = (struct rdt_node){ .type = (enum rdt_node_type)packed->type,
			                      .line = packed->line,
			                      .column = packed->column,
			                      .file = all->text + file->name };
		if (packed->type == RDT_NODE_SCALAR) {
			nodes[i].text = all->text + packed->at;
			continue;
		}
		const uint32_t *list = &all->items[packed->at];

		nodes[i].items = items;
		nodes[i].count = packed->type == RDT_NODE_MAP ? list[0] / 2 : list[0];
		for (size_t j = 1; j <= list[0]; j++)
			*items++ = list[j] < count ? &nodes[list[j]] : &no_tests;
	}
	return nodes;
}

static int by_regex(const void *regex, const void *pattern)
{
	return strcmp(regex,
	              rdt_packed_rules.text + ((const struct rdt_packed_pattern *)pattern)->regex);
}

bool rdt_builtin_literals(const char *regex, struct rdt_str *start, struct rdt_literals *required)
{
	const struct rdt_packed *all = &rdt_packed_rules;
	const struct rdt_packed_pattern *pattern =
		bsearch(regex, all->patterns, all->pattern_count, sizeof(*pattern), by_regex);

	if (!pattern)
		return false;
	const char *at = all->text + pattern->literals;

	*start = (struct rdt_str){ regex + pattern->start_at, pattern->start_len };
	required->count = pattern->count;
	for (struct rdt_literal *each = required->at; each < required->at + pattern->count;
	     each++) {
		each->len = (uint8_t)*at++;
		memcpy(each->text, at, each->len);
		at += each->len;
	}
	return true;
}

#else

#include "rules/load/document.h"
#include "util/embedded.h"

const struct rdt_node *rdt_builtin_file(struct rdt_heap *heap, size_t index, bool with_tests)
{
	const struct rdt_embedded *file = &rdt_builtin_rules[index];

	(void)with_tests;
	if (!file->name)
		return NULL;
	return rdt_document_parse(heap, file->name,
	                          (struct rdt_str){ file->text, file->len_bytes });
}

bool rdt_builtin_literals(const char *regex, struct rdt_str *start, struct rdt_literals *required)
{
	(void)regex;
	(void)start;
	(void)required;
	return false;
}

#endif
