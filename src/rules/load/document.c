#include "rules/load/document.h"

#include "util/map.h"

#include <errno.h>
#include <stdio.h>
#include <yaml.h>

enum {
	MAX_DEPTH = 32,
	/* Both count what an alias stands for each time that it is used. */
	MAX_NODES = 1000000,
	MAX_EXPANDED_BYTES = 16 << 20,
	SMALL_MAP = 24,
	READ_BYTES = 65536,
};

struct extent {
	size_t nodes, bytes;
};

struct anchor {
	const struct rdt_node *node;
	struct extent extent;
};

struct reader {
	struct rdt_heap *heap, *temporary;
	const char *name;
	struct rdt_str text;
	yaml_parser_t parser;
	yaml_event_t event;
	struct rdt_map anchors;
	struct extent extent;
	RDT_VEC(const struct rdt_node *) stack; /* the items of unfinished collections */
};

static void close_parser(void *object)
{
	struct reader *reader = object;

	yaml_event_delete(&reader->event);
	yaml_parser_delete(&reader->parser);
}

static struct rdt_node place(const struct reader *reader, yaml_mark_t mark)
{
	return (struct rdt_node){ .file = reader->name,
		                  .line = (unsigned)mark.line + 1,
		                  .column = (unsigned)mark.column + 1 };
}

static _Noreturn void fail_syntax(const struct reader *reader)
{
	const yaml_parser_t *parser = &reader->parser;
	yaml_mark_t mark = parser->problem_mark;

	if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
		rdt_raise_nomem(reader->heap);
	/* An encoding error has only an offset. */
	if (parser->error == YAML_READER_ERROR) {
		mark = (yaml_mark_t){ 0 };
		for (size_t i = 0; i < parser->problem_offset && i < reader->text.len; i++) {
			mark.line += reader->text.ptr[i] == '\n';
			mark.column = reader->text.ptr[i] == '\n' ? 0 : mark.column + 1;
		}
	}
	struct rdt_node at = place(reader, mark);

	rdt_node_fail(
		reader->heap, &at, "not valid YAML: %s%s%s; %s", parser->problem,
		parser->context ? " " : "", parser->context ? parser->context : "",
		parser->error == YAML_READER_ERROR
			? "save the file as UTF-8 text"
			: "indent with spaces, and put patterns and templates in single quotes");
}

static yaml_event_type_t advance(struct reader *reader)
{
	yaml_event_delete(&reader->event);
	if (!yaml_parser_parse(&reader->parser, &reader->event))
		fail_syntax(reader);
	return reader->event.type;
}

static void grow(struct reader *reader, const struct rdt_node *at, struct extent by)
{
	reader->extent.nodes += by.nodes;
	reader->extent.bytes += by.bytes;
	if (reader->extent.nodes > MAX_NODES || reader->extent.bytes > MAX_EXPANDED_BYTES)
		rdt_node_fail(
			reader->heap, at,
			"with its aliases expanded the file exceeds %d nodes or %d MiB; split it",
			MAX_NODES, MAX_EXPANDED_BYTES >> 20);
}

static void check_keys(struct reader *reader, const struct rdt_node *map)
{
	struct rdt_map seen = { .heap = rdt_heap_child(reader->temporary) };

	for (size_t i = 0; i < map->count; i++) {
		const struct rdt_node *key = rdt_node_key(map, i);

		if (key->type != RDT_NODE_SCALAR)
			rdt_node_fail(reader->heap, key,
			              "a key must be text; quote text that holds braces");
		if (rdt_map_get(&seen, rdt_str_of(key->text)))
			rdt_node_fail(reader->heap, key, "'%s' is given twice; keep one",
			              key->text);
		rdt_map_put(&seen, rdt_str_of(key->text), reader);
	}
	rdt_heap_free(seen.heap);
}

/* A map at the same place, with no pairs yet and room for this many. */
static struct rdt_node *empty_map(struct rdt_heap *heap, const struct rdt_node *at, size_t pairs)
{
	struct rdt_node *map = RDT_NEW(heap, struct rdt_node);

	*map = *at;
	map->count = 0;
	map->items = rdt_alloc(heap, 2 * pairs * sizeof(void *));
	return map;
}

/* Leaves out YAML's merge key. */
static void add_pair(struct rdt_node *to, const struct rdt_node *from, size_t index)
{
	if (!strcmp(rdt_node_key(from, index)->text, "<<"))
		return;
	to->items[2 * to->count] = rdt_node_key(from, index);
	to->items[2 * to->count++ + 1] = rdt_node_value(from, index);
}

void rdt_document_index_keys(struct rdt_node *map)
{
	map->lacks = UINT64_MAX;
	for (size_t i = 0; i < map->count; i++)
		map->lacks &= ~rdt_name_bit(rdt_node_key(map, i)->text);
}

const struct rdt_node *rdt_document_overlay(struct rdt_heap *heap, const struct rdt_node *over,
                                            const struct rdt_node *under)
{
	if (!rdt_node_pairs(heap, under))
		return over;
	struct rdt_node *map = empty_map(heap, over, over->count + under->count);
	/* To search a large map for each key would take too long. */
	struct rdt_map taken = { .heap = over->count > SMALL_MAP ? rdt_heap_child(heap) : NULL };

	for (size_t i = 0; i < over->count; i++) {
		add_pair(map, over, i);
		if (taken.heap)
			rdt_map_put(&taken, rdt_str_of(rdt_node_key(over, i)->text), map);
	}
	for (size_t i = 0; i < under->count; i++) {
		const char *key = rdt_node_key(under, i)->text;

		if (taken.heap ? !rdt_map_get(&taken, rdt_str_of(key)) : !rdt_node_get(over, key))
			add_pair(map, under, i);
	}
	rdt_heap_free(taken.heap);
	rdt_document_index_keys(map);
	return map;
}

const struct rdt_node *rdt_document_without(struct rdt_heap *heap, const struct rdt_node *map,
                                            const char *const *keys)
{
	struct rdt_node *kept = empty_map(heap, map, map->count);

	for (size_t i = 0; i < map->count; i++) {
		const char *const *key = keys;

		while (*key && strcmp(*key, rdt_node_key(map, i)->text) != 0)
			key++;
		if (!*key)
			add_pair(kept, map, i);
	}
	return kept;
}

static const struct rdt_node *read_node(struct reader *reader, unsigned depth);

static const struct rdt_node *read_scalar(struct reader *reader, struct rdt_node at)
{
	size_t len = reader->event.data.scalar.length;
	struct rdt_node *node = rdt_alloc(reader->heap, sizeof(*node) + len + 1);

	*node = at;
	node->text = memcpy(node + 1, reader->event.data.scalar.value, len);
	if (strlen(node->text) != len)
		rdt_node_fail(reader->heap, node, "text may not hold a NUL; use single quotes");
	grow(reader, node, (struct extent){ 1, len });
	return node;
}

static const struct rdt_node *read_collection(struct reader *reader, struct rdt_node at,
                                              unsigned depth)
{
	bool is_map = reader->event.type == YAML_MAPPING_START_EVENT;
	size_t base = reader->stack.count;

	if (depth == MAX_DEPTH)
		rdt_node_fail(reader->heap, &at, "nested more than %d deep", MAX_DEPTH);
	grow(reader, &at, (struct extent){ 1, 0 });
	while (advance(reader) != (is_map ? YAML_MAPPING_END_EVENT : YAML_SEQUENCE_END_EVENT)) {
		const struct rdt_node *item = read_node(reader, depth + 1);

		rdt_vec_push(reader->temporary, &reader->stack, item);
	}
	size_t count = reader->stack.count - base;
	struct rdt_node *node = rdt_alloc(reader->heap, sizeof(*node) + count * sizeof(void *));

	*node = at;
	node->type = is_map ? RDT_NODE_MAP : RDT_NODE_LIST;
	node->items = (const struct rdt_node **)(node + 1);
	node->count = is_map ? count / 2 : count;
	for (size_t i = 0; i < count; i++)
		node->items[i] = reader->stack.at[base + i];
	reader->stack.count = base;
	if (!is_map)
		return node;
	check_keys(reader, node);
	return rdt_document_overlay(reader->heap, node, rdt_node_get(node, "<<"));
}

static const struct rdt_node *read_alias(struct reader *reader, struct rdt_node at)
{
	const char *name = (const char *)reader->event.data.alias.anchor;
	const struct anchor *anchor = rdt_map_get(&reader->anchors, rdt_str_of(name));

	if (!anchor)
		rdt_node_fail(reader->heap, &at, "no anchor &%s stands before this alias", name);
	grow(reader, &at, anchor->extent);
	return anchor->node;
}

static const char *anchor_name(const yaml_event_t *event)
{
	if (event->type == YAML_SCALAR_EVENT)
		return (const char *)event->data.scalar.anchor;
	if (event->type == YAML_SEQUENCE_START_EVENT)
		return (const char *)event->data.sequence_start.anchor;
	return (const char *)event->data.mapping_start.anchor;
}

/* Reads the node that the current event begins. */
static const struct rdt_node *read_node(struct reader *reader, unsigned depth)
{
	struct rdt_node at = place(reader, reader->event.start_mark);
	struct extent before = reader->extent;

	if (reader->event.type == YAML_ALIAS_EVENT)
		return read_alias(reader, at);
	const char *name = rdt_text_copy(reader->temporary, anchor_name(&reader->event));
	const struct rdt_node *node = reader->event.type == YAML_SCALAR_EVENT
	                                      ? read_scalar(reader, at)
	                                      : read_collection(reader, at, depth);

	if (name) {
		struct anchor *anchor = RDT_NEW(reader->temporary, struct anchor);

		anchor->node = node;
		anchor->extent.nodes = reader->extent.nodes - before.nodes;
		anchor->extent.bytes = reader->extent.bytes - before.bytes;
		rdt_map_put(&reader->anchors, rdt_str_of(name), anchor);
	}
	return node;
}

static const struct rdt_node *read_document(struct reader *reader)
{
	advance(reader);
	const struct rdt_node *root = read_node(reader, 0);

	advance(reader);
	if (advance(reader) == YAML_STREAM_END_EVENT)
		return root;
	struct rdt_node at = place(reader, reader->event.start_mark);

	rdt_node_fail(reader->heap, &at,
	              "a second document begins here; give it a file of its own");
}

/* NULL if there is no document. */
static const struct rdt_node *parse(struct rdt_heap *heap, const char *name, struct rdt_str text)
{
	struct rdt_heap *temporary = rdt_heap_child(heap);
	struct reader *reader = RDT_NEW(temporary, struct reader);

	*reader =
		(struct reader){ .heap = heap, .temporary = temporary, .name = name, .text = text };
	reader->anchors.heap = temporary;
	if (text.len > RDT_MAX_YAML_BYTES)
		rdt_raise(heap, -EINVAL, "%s:1:1: the file is larger than %u MiB; split it", name,
		          RDT_MAX_YAML_BYTES >> 20);
	if (!yaml_parser_initialize(&reader->parser))
		rdt_raise_nomem(heap);
	rdt_defer(temporary, close_parser, reader);
	yaml_parser_set_input_string(&reader->parser, (const unsigned char *)text.ptr, text.len);
	advance(reader);
	const struct rdt_node *root =
		advance(reader) == YAML_DOCUMENT_START_EVENT ? read_document(reader) : NULL;

	rdt_heap_free(temporary);
	return root;
}

static const struct rdt_node *not_empty(struct rdt_heap *heap, const char *name,
                                        const struct rdt_node *root)
{
	if (!root)
		rdt_raise(heap, -EINVAL, "%s:1:1: the file is empty; begin it with 'format: 1'",
		          name);
	return root;
}

const struct rdt_node *rdt_document_parse(struct rdt_heap *heap, const char *name,
                                          struct rdt_str text)
{
	return not_empty(heap, name, parse(heap, name, text));
}

static void close_file(void *file)
{
	(void)fclose(file);
}

const struct rdt_node *rdt_document_read_optional(struct rdt_heap *heap, const char *path)
{
	struct rdt_buf text = { .heap = heap };
	FILE *file = fopen(path, "rbe");

	if (!file)
		rdt_raise(heap, -errno, "%s: %s", path, strerror(errno));
	struct rdt_cleanup *open = rdt_defer(heap, close_file, file);

	while (text.len <= RDT_MAX_YAML_BYTES && !feof(file)) {
		char *room = rdt_buf_reserve(&text, READ_BYTES);

		text.len += fread(room, 1, READ_BYTES, file);
		if (ferror(file))
			rdt_raise(heap, -EIO, "%s: %s", path, strerror(errno));
	}
	rdt_release(open);
	const struct rdt_node *root = parse(heap, rdt_text_copy(heap, path), rdt_buf_str(&text));

	rdt_buf_free(&text);
	return root;
}

const struct rdt_node *rdt_document_read(struct rdt_heap *heap, const char *path)
{
	return not_empty(heap, path, rdt_document_read_optional(heap, path));
}
