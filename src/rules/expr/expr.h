/*
 * In: the expressions, templates and code tables of rdmatriage-rules(5), and an event's fields.
 * Out: their values and text.
 * Uses: util.
 */
#ifndef RDT_RULES_EXPR_EXPR_H
#define RDT_RULES_EXPR_EXPR_H

#include "rules/expr/codes.h"
#include "util/arena.h"

struct rdt_expr;
struct rdt_template;

/* Where an expression is written, and so what it may name. */
struct rdt_expr_site {
	struct rdt_heap *heap;
	const struct rdt_code_tables *codes;
	const struct rdt_names *fields; /* NULL: any name will do */
	bool link;                      /* names begin with cause. or effect. */
	bool advice;                    /* names may begin with near. or machine. */
};

/* Each gives NULL for a NULL node, and raises at the node when its text is wrong. */
const struct rdt_expr *rdt_expr_parse(const struct rdt_expr_site *site,
                                      const struct rdt_node *node);
const struct rdt_template *rdt_template_parse(const struct rdt_expr_site *site,
                                              const struct rdt_node *node);
/* For trusted text that is seldom rendered: it is parsed at each use, and not checked now. */
const struct rdt_template *rdt_template_defer(const struct rdt_expr_site *site,
                                              const struct rdt_node *node);
/* A deferred template, parsed onto `heap`. Any other is returned as it is. */
const struct rdt_template *rdt_template_resolve(struct rdt_heap *heap,
                                                const struct rdt_template *template);
/* Raises unless the site has a field of this name. */
void rdt_expr_check_field(const struct rdt_expr_site *site, const struct rdt_node *node,
                          const char *name);
bool rdt_expr_reads(const struct rdt_expr *expr, const char *field);
/* Whether a link's expression names fields of both the cause and the effect. */
bool rdt_expr_relates(const struct rdt_expr *expr);

/* Holds the text that evaluation makes. Reset the arena now and then. */
struct rdt_scratch {
	struct rdt_arena arena;
	struct rdt_buf buf;
};

#define RDT_SCRATCH(owner) ((struct rdt_scratch){ .arena.heap = (owner), .buf.heap = (owner) })

/* Moves what the scratch buffer holds past `mark` into the arena. */
static inline struct rdt_str rdt_scratch_take(struct rdt_scratch *scratch, size_t mark)
{
	struct rdt_str text = rdt_str_skip(rdt_buf_str(&scratch->buf), mark);

	text.ptr = rdt_arena_copy(&scratch->arena, text);
	scratch->buf.len = mark;
	return text;
}

/* The value as it prints. */
static inline struct rdt_str rdt_scratch_text(struct rdt_scratch *scratch, struct rdt_value value)
{
	size_t mark = scratch->buf.len;

	if (value.type != RDT_INT)
		return value.text;
	rdt_buf_int(&scratch->buf, value.number);
	return rdt_scratch_take(scratch, mark);
}

struct rdt_env {
	const struct rdt_fields *fields; /* in a link, the effect's */
	const struct rdt_fields *cause;  /* in advice, the neighbour's, or NULL */
	struct rdt_scratch *scratch;
	const struct rdt_fields *machine; /* set in advice only */
};

/* The filter `shape`: the text with N for each number. */
struct rdt_value rdt_text_shape(struct rdt_value value, struct rdt_scratch *scratch);

/* Results borrow from the fields, the expression and the scratch arena. */
struct rdt_value rdt_expr_value(const struct rdt_expr *expr, const struct rdt_env *env);
/* True for NULL: no condition. */
bool rdt_expr_holds(const struct rdt_expr *expr, const struct rdt_env *env);
/* Text in which a null is a question mark. */
struct rdt_str rdt_template_text(const struct rdt_template *template, const struct rdt_env *env);
/* The same, for text that may hold a shell command: what comes from a field is quoted. */
struct rdt_str rdt_template_command(const struct rdt_template *template, const struct rdt_env *env);
/* Null if the template, or any part that is not optional, is. */
struct rdt_value rdt_template_value(const struct rdt_template *template, const struct rdt_env *env);

#endif
