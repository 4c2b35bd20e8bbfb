#include "rules/load/emit.h"

#include "util/cursor.h"
#include "util/text.h"

#include <yaml.h>

struct emitter {
	yaml_emitter_t yaml;
	struct rdt_buf text;
	struct rdt_str chunk;
};

static void add_chunk(void *arg)
{
	struct emitter *emitter = arg;

	rdt_buf_add(&emitter->text, emitter->chunk);
}

static int write_chunk(void *arg, unsigned char *bytes, size_t len)
{
	struct emitter *emitter = arg;

	emitter->chunk = (struct rdt_str){ (char *)bytes, len };
	return !rdt_try(emitter->text.heap, add_chunk, emitter);
}

static void delete_emitter(void *yaml)
{
	yaml_emitter_delete(yaml);
}

/* The text came from the parser, so only memory can be lacking. */
static void emit(struct emitter *emitter, yaml_event_t *event, int initialized)
{
	if (!initialized || !yaml_emitter_emit(&emitter->yaml, event))
		rdt_raise_nomem(emitter->text.heap);
}

static yaml_scalar_style_t style_of(struct rdt_heap *heap, const char *text)
{
	/* A block that ends in blank lines would need a document's end after it. */
	if (rdt_ends_with(rdt_str_of(text), "\n\n") || *text == '\n')
		return YAML_DOUBLE_QUOTED_SCALAR_STYLE;
	for (struct rdt_str rest = rdt_str_of(text); rest.len;) {
		struct rdt_str line = rdt_take_line(&rest);
		struct rdt_buf escaped = { .heap = heap };

		rdt_text_escape(&escaped, line);
		if (escaped.len != line.len)
			return YAML_DOUBLE_QUOTED_SCALAR_STYLE;
	}
	if (strchr(text, '\n'))
		return YAML_LITERAL_SCALAR_STYLE;
	return rdt_is_word(*text) ? YAML_ANY_SCALAR_STYLE : YAML_SINGLE_QUOTED_SCALAR_STYLE;
}

static void emit_node(struct emitter *emitter, const struct rdt_node *node)
{
	bool is_map = node->type == RDT_NODE_MAP;
	yaml_event_t event;

	if (node->type == RDT_NODE_SCALAR) {
		emit(emitter, &event,
		     yaml_scalar_event_initialize(
			     &event, NULL, NULL, (yaml_char_t *)node->text, -1, 1, 1,
			     node->quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
					  : style_of(emitter->text.heap, node->text)));
		return;
	}
	emit(emitter, &event,
	     is_map ? yaml_mapping_start_event_initialize(&event, NULL, NULL, 1,
	                                                  YAML_BLOCK_MAPPING_STYLE)
	            : yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
	                                                   YAML_BLOCK_SEQUENCE_STYLE));
	for (size_t i = 0; i < (is_map ? 2 * node->count : node->count); i++)
		emit_node(emitter, node->items[i]);
	emit(emitter, &event,
	     is_map ? yaml_mapping_end_event_initialize(&event)
	            : yaml_sequence_end_event_initialize(&event));
}

const char *rdt_node_yaml(struct rdt_heap *heap, const struct rdt_node *node)
{
	struct emitter *emitter = RDT_NEW(heap, struct emitter);
	yaml_event_t event;

	emitter->text.heap = heap;
	if (!yaml_emitter_initialize(&emitter->yaml))
		rdt_raise_nomem(heap);
	struct rdt_cleanup *cleanup = rdt_defer(heap, delete_emitter, &emitter->yaml);

	yaml_emitter_set_output(&emitter->yaml, write_chunk, emitter);
	yaml_emitter_set_unicode(&emitter->yaml, 1);
	yaml_emitter_set_width(&emitter->yaml, -1);
	emit(emitter, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
	emit(emitter, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
	emit_node(emitter, node);
	emit(emitter, &event, yaml_document_end_event_initialize(&event, 1));
	rdt_release(cleanup);
	return rdt_buf_cstr(&emitter->text);
}
