#include "output/writer/yaml.h"

#include <yaml.h>

/* The node's id, or 0 if memory ran out. */
static int add_scalar(yaml_document_t *document, const char *text, bool quoted)
{
	return yaml_document_add_scalar(document, NULL, (const yaml_char_t *)text, -1,
	                                quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE
	                                       : YAML_ANY_SCALAR_STYLE);
}

static bool make_document(yaml_document_t *document, const struct rdt_yaml_pair *pairs,
                          size_t count)
{
	if (!yaml_document_initialize(document, NULL, NULL, NULL, 1, 1))
		return false;
	int map = yaml_document_add_mapping(document, NULL, YAML_BLOCK_MAPPING_STYLE);
	bool made = map;

	for (size_t i = 0; made && i < count; i++) {
		int key = add_scalar(document, pairs[i].key, false);
		int value = add_scalar(document, pairs[i].value, pairs[i].quoted);

		made = key && value && yaml_document_append_mapping_pair(document, map, key, value);
	}
	if (!made)
		yaml_document_delete(document);
	return made;
}

void rdt_yaml_add_item(struct rdt_buf *out, const struct rdt_yaml_pair *pairs, size_t count)
{
	size_t room = 1, len = 0;
	yaml_document_t document;
	yaml_emitter_t emitter;

	/* Nothing may raise while libyaml holds memory. At worst a byte becomes \xNN. */
	for (size_t i = 0; i < count; i++)
		room += 4 * (strlen(pairs[i].key) + strlen(pairs[i].value)) + sizeof("'': ''\n");
	char *text = rdt_alloc(out->heap, room);

	if (!yaml_emitter_initialize(&emitter))
		rdt_raise_nomem(out->heap);
	yaml_emitter_set_output_string(&emitter, (unsigned char *)text, room - 1, &len);
	yaml_emitter_set_unicode(&emitter, 1);
	yaml_emitter_set_width(&emitter, -1);
	bool written = yaml_emitter_open(&emitter) && make_document(&document, pairs, count) &&
	               yaml_emitter_dump(&emitter, &document);

	yaml_emitter_delete(&emitter);
	if (!written)
		rdt_raise_nomem(out->heap);
	for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1)
		rdt_buf_printf(out, "  %c %.*s\n", line == text ? '-' : ' ', (int)(end - line),
		               line);
	rdt_free(text);
}
