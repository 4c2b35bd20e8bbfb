/* Text with expressions in braces. */
#include "rules/expr/syntax.h"
#include "util/shell.h"

enum {
	MAX_DEPTH = 8,
	MAX_TEXT_BYTES = 1 << 18
};

/* Literal text, then an expression or an optional part if either is set. */
struct rdt_template {
	struct rdt_str text;
	const struct rdt_expr *expr;
	const struct rdt_template *optional;
	const struct rdt_template *next;
	/* Instead of all those, for a template that is parsed at each use. */
	const struct rdt_node *deferred;
	const struct rdt_code_tables *codes;
};

static const struct rdt_template *parse_parts(const struct rdt_expr_site *site,
                                              const struct rdt_node *node, const char **at,
                                              unsigned depth);

static void parse_braces(const struct rdt_expr_site *site, const struct rdt_node *node,
                         const char **at, unsigned depth, struct rdt_template *part)
{
	const char *open = (*at)++;

	if (**at == '?') {
		/* An optional part may name a field that only some rules have. */
		struct rdt_expr_site lenient = *site;

		lenient.fields = NULL;
		if (depth == MAX_DEPTH)
			rdt_node_fail(site->heap, node, "optional parts nest too deeply");
		++*at;
		part->optional = parse_parts(&lenient, node, at, depth + 1);
	} else {
		part->expr = rdt_expr_parse_prefix(site, node, at);
	}
	if (**at != '}')
		rdt_node_fail(site->heap, node,
		              "\"%.32s\" lacks its }; write {{ for a brace itself", open);
	++*at;
}

static const struct rdt_template *parse_parts(const struct rdt_expr_site *site,
                                              const struct rdt_node *node, const char **at,
                                              unsigned depth)
{
	const struct rdt_template *first = NULL;
	const struct rdt_template **link = &first;

	do {
		struct rdt_template *part = RDT_NEW(site->heap, struct rdt_template);

		*link = part;
		link = &part->next;
		part->text = (struct rdt_str){ *at, strcspn(*at, "{}") };
		*at += part->text.len;
		if (**at == '{' && (*at)[1] != '{') {
			parse_braces(site, node, at, depth, part);
		} else if (**at == '{' || (**at == '}' && !depth)) {
			part->text.len++;
			*at += (*at)[1] == **at ? 2 : 1;
		}
	} while (**at && !(depth && **at == '}'));
	return first;
}

const struct rdt_template *rdt_template_parse(const struct rdt_expr_site *site,
                                              const struct rdt_node *node)
{
	const char *at = rdt_node_text(site->heap, node);

	return at ? parse_parts(site, node, &at, 0) : NULL;
}

const struct rdt_template *rdt_template_defer(const struct rdt_expr_site *site,
                                              const struct rdt_node *node)
{
	if (!rdt_node_text(site->heap, node))
		return NULL;
	struct rdt_template *template = RDT_NEW(site->heap, struct rdt_template);

	*template = (struct rdt_template){ .deferred = node, .codes = site->codes };
	return template;
}

const struct rdt_template *rdt_template_resolve(struct rdt_heap *heap,
                                                const struct rdt_template *template)
{
	if (!template || !template->deferred)
		return template;
	struct rdt_expr_site site = { .heap = heap, .codes = template->codes, .advice = true };

	return rdt_template_parse(&site, template->deferred);
}

/* In place of the offset in the scratch buffer at which a command begins. */
#define NO_COMMAND SIZE_MAX

/* Appends to the scratch buffer. False if a null had to be printed. */
static bool render(const struct rdt_template *part, const struct rdt_env *env, size_t command)
{
	struct rdt_buf *out = &env->scratch->buf;
	bool complete = true;

	/* The parsed template is not kept, because threads share the deferred one. */
	if (part && part->deferred) {
		struct rdt_heap *heap = rdt_heap_child(out->heap);

		complete = render(rdt_template_resolve(heap, part), env, command);
		rdt_heap_free(heap);
		return complete;
	}
	/* Fields made of fields could otherwise double in length at each step. */
	for (; part && out->len < MAX_TEXT_BYTES; part = part->next) {
		rdt_buf_add(out, part->text);
		size_t mark = out->len;

		if (part->optional && !render(part->optional, env, command))
			out->len = mark;
		if (!part->expr)
			continue;
		struct rdt_value value = rdt_expr_value(part->expr, env);

		complete &= value.type != RDT_NULL;
		const char *field = command != NO_COMMAND && value.type == RDT_TEXT
		                            ? rdt_expr_origin(part->expr, env)
		                            : NULL;

		if (field)
			rdt_shell_add(out, command, value.text, field);
		else
			rdt_value_print(out,
			                value.type == RDT_NULL ? rdt_text(RDT_STR("?")) : value);
	}
	return complete;
}

struct rdt_str rdt_template_text(const struct rdt_template *template, const struct rdt_env *env)
{
	size_t mark = env->scratch->buf.len;

	render(template, env, NO_COMMAND);
	return rdt_str_trim(rdt_scratch_take(env->scratch, mark));
}

struct rdt_str rdt_template_command(const struct rdt_template *template, const struct rdt_env *env)
{
	size_t mark = env->scratch->buf.len;

	render(template, env, mark);
	return rdt_str_trim(rdt_scratch_take(env->scratch, mark));
}

struct rdt_value rdt_template_value(const struct rdt_template *template, const struct rdt_env *env)
{
	if (!template)
		return RDT_NO_VALUE;
	if (template->expr && !template->text.len && !template->next)
		return rdt_expr_value(template->expr, env);
	size_t mark = env->scratch->buf.len;
	bool complete = render(template, env, NO_COMMAND);
	struct rdt_str text = rdt_str_trim(rdt_scratch_take(env->scratch, mark));

	return complete && text.len ? rdt_text(text) : RDT_NO_VALUE;
}
