#include "rules/load/macros.h"

enum {
	MAX_MACRO_DEPTH = 8,
	MAX_MACRO_USES = 1000,
	MAX_PATTERN_BYTES = 32768
};

struct expansion {
	const struct rdt_map *macros;
	const struct rdt_node *node;
	struct rdt_buf text;
	unsigned uses;
};

static void expand(struct expansion *out, const char *text, unsigned depth)
{
	struct rdt_heap *heap = out->text.heap;

	if (depth > MAX_MACRO_DEPTH || ++out->uses > MAX_MACRO_USES)
		rdt_node_fail(heap, out->node,
		              "its {{pieces}} nest too deeply; does one use itself?");
	for (const char *open; (open = strstr(text, "{{"));) {
		struct rdt_str name = { open + 2, 0 };

		while (rdt_is_word(name.ptr[name.len]) || name.ptr[name.len] == '-')
			name.len++;
		bool is_macro = name.len && !strncmp(name.ptr + name.len, "}}", 2);

		rdt_buf_add(&out->text,
		            (struct rdt_str){ text, (size_t)(open - text) + !is_macro });
		text = is_macro ? name.ptr + name.len + 2 : open + 1;
		if (!is_macro)
			continue;
		const struct rdt_node *piece = rdt_map_get(out->macros, name);

		if (!piece)
			rdt_node_fail(heap, out->node, "{{%.*s}} is unknown; add it under 'define'",
			              RDT_STR_ARG(name));
		expand(out, piece->text, depth + 1);
	}
	rdt_buf_puts(&out->text, text);
	if (out->text.len > MAX_PATTERN_BYTES)
		rdt_node_fail(heap, out->node, "the pattern is longer than %d bytes; split it",
		              MAX_PATTERN_BYTES);
}

const char *rdt_macros_expand(struct rdt_heap *heap, const struct rdt_map *macros,
                              const struct rdt_node *node)
{
	struct expansion out = { macros, node, { .heap = heap }, 0 };

	expand(&out, rdt_node_text(heap, node), 0);
	/* A YAML block scalar ends in a newline, which no message does. */
	while (out.text.len && out.text.ptr[out.text.len - 1] == '\n')
		out.text.len--;
	if (!out.text.len)
		rdt_node_fail(heap, node, "the pattern is empty");
	return rdt_buf_cstr(&out.text);
}
