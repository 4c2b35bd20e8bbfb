/* Reads an expression by precedence climbing. */
#include "rules/expr/syntax.h"

/* Bounds the recursion of the parser and the evaluator alike. */
enum {
	MAX_TERMS = 1000
};

enum level {
	LEVEL_OR,
	LEVEL_AND,
	LEVEL_NOT,
	LEVEL_COMPARE,
	LEVEL_BITS,
	LEVEL_SHIFT,
	LEVEL_SUM,
	LEVEL_PRODUCT,
	LEVEL_OPERAND
};

/* Where one token starts another, the longer comes first. */
static const struct binary {
	const char *token;
	enum level level;
	enum rdt_op op;
} binaries[] = {
	{ "or", LEVEL_OR, RDT_OP_OR },        { "and", LEVEL_AND, RDT_OP_AND },
	{ "<<", LEVEL_SHIFT, RDT_OP_SHL },    { ">>", LEVEL_SHIFT, RDT_OP_SHR },
	{ "==", LEVEL_COMPARE, RDT_OP_EQ },   { "!=", LEVEL_COMPARE, RDT_OP_NE },
	{ "<=", LEVEL_COMPARE, RDT_OP_LE },   { ">=", LEVEL_COMPARE, RDT_OP_GE },
	{ "<", LEVEL_COMPARE, RDT_OP_LT },    { ">", LEVEL_COMPARE, RDT_OP_GT },
	{ "in", LEVEL_COMPARE, RDT_OP_IN },   { "like", LEVEL_COMPARE, RDT_OP_LIKE },
	{ "has", LEVEL_COMPARE, RDT_OP_HAS }, { "&", LEVEL_BITS, RDT_OP_BITAND },
	{ "+", LEVEL_SUM, RDT_OP_ADD },       { "-", LEVEL_SUM, RDT_OP_SUB },
	{ "*", LEVEL_PRODUCT, RDT_OP_MUL },   { "/", LEVEL_PRODUCT, RDT_OP_DIV },
	{ "%", LEVEL_PRODUCT, RDT_OP_MOD },
};

struct parser {
	const struct rdt_expr_site *site;
	const struct rdt_node *node;
	const char *at;
	unsigned terms;
};

static struct rdt_expr *parse_choice(struct parser *parser);

static _Noreturn void expected(const struct parser *parser, const char *what)
{
	if (*parser->at)
		rdt_node_fail(parser->site->heap, parser->node, "expected %s before \"%.24s\"",
		              what, parser->at);
	rdt_node_fail(parser->site->heap, parser->node, "expected %s at the end of \"%.60s\"", what,
	              parser->node->text);
}

/* Moves past blanks, and returns the byte after them. */
static char next_byte(struct parser *parser)
{
	while (*parser->at == ' ' || *parser->at == '\n' || *parser->at == '\t')
		parser->at++;
	return *parser->at;
}

static bool is_next(struct parser *parser, const char *token)
{
	if (next_byte(parser) != *token)
		return false;
	size_t len = strlen(token);

	return !strncmp(parser->at, token, len) &&
	       !(rdt_is_word(*token) && rdt_is_word(parser->at[len]));
}

static bool accept(struct parser *parser, const char *token)
{
	bool seen = is_next(parser, token);

	if (seen)
		parser->at += strlen(token);
	return seen;
}

static void require(struct parser *parser, const char *token)
{
	if (!accept(parser, token))
		expected(parser, rdt_format(parser->site->heap, "'%s'", token));
}

static void count_term(struct parser *parser)
{
	if (++parser->terms > MAX_TERMS)
		rdt_node_fail(parser->site->heap, parser->node,
		              "this expression has more than %d terms; split it", MAX_TERMS);
}

static struct rdt_expr *make(struct parser *parser, enum rdt_op op, const struct rdt_expr *a)
{
	struct rdt_expr *expr = RDT_NEW(parser->site->heap, struct rdt_expr);

	count_term(parser);
	expr->op = op;
	expr->a = a;
	return expr;
}

static struct rdt_expr *constant(struct parser *parser, struct rdt_value value)
{
	struct rdt_expr *expr = make(parser, RDT_OP_CONSTANT, NULL);

	expr->constant = value;
	return expr;
}

static struct rdt_str take_word(struct parser *parser, bool dashes)
{
	const char *start = parser->at;

	while (rdt_is_word(*parser->at) || (dashes && *parser->at == '-'))
		parser->at++;
	return (struct rdt_str){ start, (size_t)(parser->at - start) };
}

void rdt_expr_check_field(const struct rdt_expr_site *site, const struct rdt_node *node,
                          const char *name)
{
	struct rdt_buf known = { .heap = site->heap };

	if (!site->fields || rdt_names_have(site->fields, name))
		return;
	/* Triage gives these to any finding in a job's output. */
	if (!strcmp(name, "rank") || !strcmp(name, "ranks") || !strcmp(name, "host"))
		return;
	rdt_vec_each(field, site->fields)
		rdt_buf_printf(&known, "%s%s", known.len ? ", " : ", or use one of: ", *field);
	rdt_node_fail(site->heap, node, "there is no field '%s'; capture it with (?<%s>...)%s",
	              name, name, rdt_buf_cstr(&known));
}

static struct rdt_expr *parse_field(struct parser *parser)
{
	struct rdt_expr *expr = make(parser, RDT_OP_FIELD, NULL);

	if (parser->site->link) {
		if (accept(parser, "cause"))
			expr->op = RDT_OP_CAUSE_FIELD;
		else if (!accept(parser, "effect"))
			expected(parser, "cause.FIELD or effect.FIELD");
		require(parser, ".");
	}
	struct rdt_str name = take_word(parser, false);
	bool is_near = rdt_str_is(name, "near");

	if (*parser->at == '.' && (is_near || rdt_str_is(name, "machine"))) {
		if (!parser->site->advice)
			rdt_node_fail(parser->site->heap, parser->node,
			              "'%.*s.' is known only in advice, explanations and steps",
			              RDT_STR_ARG(name));
		parser->at++;
		expr->op = is_near ? RDT_OP_CAUSE_FIELD : RDT_OP_MACHINE_FACT;
		name = take_word(parser, false);
	}
	expr->field = rdt_strdup(parser->site->heap, name);
	if (expr->op == RDT_OP_FIELD)
		rdt_expr_check_field(parser->site, parser->node, expr->field);
	return expr;
}

static struct rdt_expr *parse_string(struct parser *parser)
{
	const char *start = parser->at + 1;
	const char *end = strchr(start, *parser->at);

	if (!end)
		rdt_node_fail(parser->site->heap, parser->node,
		              "the string %.24s lacks its closing quote", parser->at);
	parser->at = end + 1;
	return constant(parser, rdt_text((struct rdt_str){ start, (size_t)(end - start) }));
}

static struct rdt_expr *parse_primary(struct parser *parser)
{
	int64_t number = 0;

	count_term(parser);
	if (accept(parser, "(")) {
		struct rdt_expr *inner = parse_choice(parser);

		require(parser, ")");
		return inner;
	}
	if (accept(parser, "-")) {
		struct rdt_expr *negated = make(parser, RDT_OP_SUB, constant(parser, rdt_int(0)));

		negated->b = parse_primary(parser);
		return negated;
	}
	if (accept(parser, "true"))
		return constant(parser, rdt_int(1));
	if (accept(parser, "false"))
		return constant(parser, rdt_int(0));
	if (accept(parser, "null"))
		return constant(parser, RDT_NO_VALUE);
	if (*parser->at == '\'' || *parser->at == '"')
		return parse_string(parser);
	if (rdt_is_digit(*parser->at)) {
		struct rdt_str digits = take_word(parser, false);

		if (!rdt_str_to_int(digits, 10, &number))
			rdt_node_fail(parser->site->heap, parser->node, "'%.*s' is not a number",
			              RDT_STR_ARG(digits));
		return constant(parser, rdt_int(number));
	}
	if (!rdt_is_word(*parser->at))
		expected(parser, "a field, a number or a string");
	return parse_field(parser);
}

static struct rdt_expr *parse_filter(struct parser *parser, const struct rdt_expr *input)
{
	struct rdt_expr *expr = make(parser, RDT_OP_FILTER, input);

	parser->at += strspn(parser->at, " ");
	struct rdt_str name = take_word(parser, true);

	for (expr->filter = rdt_filters; expr->filter->name; expr->filter++)
		if (rdt_str_is(name, expr->filter->name))
			return expr;
	expr->table = rdt_codes_table(parser->site->codes, name);
	if (!expr->table)
		rdt_node_fail(parser->site->heap, parser->node,
		              "'%.*s' is neither a filter nor a code table; add it under 'codes'",
		              RDT_STR_ARG(name));
	expr->op = accept(parser, ".meaning") ? RDT_OP_CODE_MEANING : RDT_OP_CODE_NAME;
	return expr;
}

static struct rdt_expr *parse_list(struct parser *parser)
{
	require(parser, "[");
	struct rdt_expr *first = parse_choice(parser);

	for (struct rdt_expr *last = first; accept(parser, ",");) {
		struct rdt_expr *item = parse_choice(parser);

		last->next = item;
		last = item;
	}
	require(parser, "]");
	return first;
}

static const struct binary *next_binary(struct parser *parser)
{
	char first = next_byte(parser);

	for (size_t i = 0; i < RDT_COUNT(binaries); i++)
		if (*binaries[i].token == first && is_next(parser, binaries[i].token))
			return &binaries[i];
	return NULL;
}

/* Reads operators of `level` and tighter. */
static struct rdt_expr *parse_from(struct parser *parser, enum level level)
{
	struct rdt_expr *left = NULL;

	if (level <= LEVEL_NOT && accept(parser, "not")) {
		left = make(parser, RDT_OP_NOT, NULL);
		left->a = parse_from(parser, LEVEL_NOT);
	} else {
		left = parse_primary(parser);
		while (accept(parser, "|"))
			left = parse_filter(parser, left);
	}
	for (const struct binary *op; (op = next_binary(parser)) && op->level >= level;) {
		parser->at += strlen(op->token);
		left = make(parser, op->op, left);
		left->b = op->op == RDT_OP_IN ? parse_list(parser)
		                              : parse_from(parser, op->level + 1);
	}
	return left;
}

static struct rdt_expr *parse_choice(struct parser *parser)
{
	struct rdt_expr *expr = parse_from(parser, LEVEL_OR);

	if (!accept(parser, "?"))
		return expr;
	expr = make(parser, RDT_OP_CHOICE, expr);
	expr->b = parse_choice(parser);
	require(parser, ":");
	expr->c = parse_choice(parser);
	return expr;
}

const struct rdt_expr *rdt_expr_parse_prefix(const struct rdt_expr_site *site,
                                             const struct rdt_node *node, const char **text)
{
	struct parser parser = { site, node, *text, 0 };
	const struct rdt_expr *expr = parse_choice(&parser);

	*text = parser.at;
	return expr;
}

const struct rdt_expr *rdt_expr_parse(const struct rdt_expr_site *site, const struct rdt_node *node)
{
	if (!node)
		return NULL;
	struct parser parser = { site, node, rdt_node_text(site->heap, node), 0 };
	const struct rdt_expr *expr = parse_choice(&parser);

	if (*parser.at)
		expected(&parser, "an operator such as == or 'and'");
	return expr;
}

/* Whether it has a field of this kind, with this name or for NULL with any. */
static bool has_field(const struct rdt_expr *expr, enum rdt_op op, const char *name)
{
	if (!expr)
		return false;
	return (expr->op == op && (!name || rdt_same_name(expr->field, name))) ||
	       has_field(expr->a, op, name) || has_field(expr->b, op, name) ||
	       has_field(expr->c, op, name) || has_field(expr->next, op, name);
}

bool rdt_expr_reads(const struct rdt_expr *expr, const char *field)
{
	return has_field(expr, RDT_OP_FIELD, field);
}

bool rdt_expr_relates(const struct rdt_expr *expr)
{
	return has_field(expr, RDT_OP_FIELD, NULL) && has_field(expr, RDT_OP_CAUSE_FIELD, NULL);
}
