#include "sites/macros.h"

#include "sites/format.h"

#define MAX_CALL_TOKENS 2000
#define MAX_EXPANDED_TOKENS 50000
#define MAX_VALUES 8
#define MAX_VALUE_BYTES 4096

size_t rdt_call_end(struct rdt_tokens tokens, size_t name)
{
	size_t depth = 0;

	if (name + 1 >= tokens.count || tokens.at[name].kind != RDT_TOKEN_NAME ||
	    !rdt_token_is(&tokens.at[name + 1], '('))
		return 0;
	for (size_t i = name + 1; i < tokens.count && i < name + MAX_CALL_TOKENS; i++) {
		depth += rdt_token_is(&tokens.at[i], '(');
		if (rdt_token_is(&tokens.at[i], ')') && !--depth)
			return i;
	}
	return 0;
}

/* The index of the first such mark outside parentheses, or the count. */
static size_t find_mark(struct rdt_tokens tokens, size_t from, char mark)
{
	int depth = 0;

	for (; from < tokens.count && (depth || !rdt_token_is(&tokens.at[from], mark)); from++)
		depth += rdt_token_is(&tokens.at[from], '(') - rdt_token_is(&tokens.at[from], ')');
	return from;
}

struct rdt_arguments rdt_arguments_split(struct rdt_heap *heap, struct rdt_tokens inside)
{
	struct rdt_arguments arguments = { 0 };

	for (size_t first = 0, end; first < inside.count; first = end + 1) {
		end = find_mark(inside, first, ',');
		rdt_vec_push(heap, &arguments, rdt_tokens_part(inside, first, end));
	}
	return arguments;
}

void rdt_tokens_add(struct rdt_heap *heap, struct rdt_tokens *tokens, struct rdt_tokens more)
{
	rdt_vec_each(token, &more)
		rdt_vec_push(heap, tokens, *token);
}

void rdt_macro_parse(struct rdt_heap *heap, struct rdt_macro *macro)
{
	struct rdt_lexer lexer = rdt_lexer_of_directive(&macro->directive);
	struct rdt_token token;
	bool after_name = false;

	if (macro->is_parsed)
		return;
	rdt_lexer_next(&lexer, &token);
	rdt_lexer_next(&lexer, &token);
	macro->takes_arguments = lexer.at < lexer.end && *lexer.at == '(';
	while (macro->takes_arguments && rdt_lexer_next(&lexer, &token) &&
	       !rdt_token_is(&token, ')')) {
		bool begins_dots = rdt_token_is(&token, '.') && !macro->is_variadic;

		macro->is_variadic |= begins_dots;
		if (begins_dots && !after_name)
			token = (struct rdt_token){ .text = RDT_STR("__VA_ARGS__") };
		after_name = token.kind == RDT_TOKEN_NAME;
		if (after_name)
			rdt_vec_push(heap, &macro->parameters, token);
	}
	while (rdt_lexer_next(&lexer, &token))
		rdt_vec_push(heap, &macro->body, token);
	macro->is_parsed = true;
}

static bool is_visible(const struct rdt_expansion *expansion, const struct rdt_macro *macro)
{
	if (macro->file == expansion->file)
		return macro->directive.line <= expansion->line &&
		       expansion->line < macro->end_line;
	return macro->file->seen_from == expansion->file && macro->end_line == UINT32_MAX;
}

struct rdt_definitions rdt_macro_find(struct rdt_expansion *expansion, struct rdt_str name)
{
	struct rdt_definitions plain = { 0 }, defaults = { 0 };

	for (struct rdt_macro *macro = rdt_map_get(&expansion->files->macros, name); macro;
	     macro = macro->next) {
		struct rdt_definitions *list = macro->is_default ? &defaults : &plain;

		if (list->count == RDT_MAX_DEFINITIONS || !is_visible(expansion, macro))
			continue;
		rdt_macro_parse(expansion->files->heap, macro);
		list->at[list->count++] = macro;
	}
	return plain.count ? plain : defaults;
}

/* False if the token is no parameter. */
static bool find_argument(const struct rdt_macro *macro, const struct rdt_token *token,
                          struct rdt_tokens inside, struct rdt_tokens *argument)
{
	size_t first = 0;

	for (size_t i = 0; token->kind == RDT_TOKEN_NAME && i < macro->parameters.count; i++) {
		bool takes_rest = macro->is_variadic && i + 1 == macro->parameters.count;
		size_t end = takes_rest ? inside.count : find_mark(inside, first, ',');

		if (rdt_str_equal(macro->parameters.at[i].text, token->text)) {
			*argument = rdt_tokens_part(inside, first, RDT_MIN(end, inside.count));
			return true;
		}
		first = end + 1;
	}
	return false;
}

static struct rdt_token stringify(struct rdt_heap *heap, struct rdt_tokens tokens)
{
	struct rdt_buf text = { .heap = heap };
	const char *last_end = NULL;

	rdt_vec_each(token, &tokens) {
		if (last_end && last_end != token->text.ptr)
			rdt_buf_putc(&text, ' ');
		rdt_buf_add(&text, token->text);
		last_end = token->text.ptr + token->text.len;
	}
	return (struct rdt_token){ .text = rdt_buf_str(&text), .kind = RDT_TOKEN_STRING };
}

/* Joins the last token with the first of `more`, if they make a name. */
static void paste(struct rdt_heap *heap, struct rdt_tokens *out, struct rdt_tokens *more)
{
	struct rdt_token *last = &out->at[out->count - 1];

	if (!more->count || last->kind != RDT_TOKEN_NAME || more->at->kind == RDT_TOKEN_STRING ||
	    more->at->kind == RDT_TOKEN_MARK)
		return;
	last->text = rdt_str_of(
		rdt_format(heap, "%.*s%.*s", RDT_STR_ARG(last->text), RDT_STR_ARG(more->at->text)));
	*more = rdt_tokens_part(*more, 1, more->count);
}

struct rdt_tokens rdt_macro_expand(struct rdt_expansion *expansion, const struct rdt_macro *macro,
                                   struct rdt_tokens inside)
{
	struct rdt_tokens out = { 0 }, body = macro->body;
	size_t optional_end = 0;
	bool pastes = false;

	for (size_t i = 0; i < body.count; i++) {
		struct rdt_tokens more = rdt_tokens_part(body, i, i + 1);
		struct rdt_token string;

		if (expansion->tokens > MAX_EXPANDED_TOKENS)
			return (struct rdt_tokens){ 0 };
		if (body.at[i].kind == RDT_TOKEN_MARK && rdt_str_is(body.at[i].text, "##")) {
			pastes = out.count;
			continue;
		}
		if (rdt_str_is(body.at[i].text, "__VA_OPT__")) {
			optional_end = rdt_call_end(body, i++);
			continue;
		}
		if (i && i == optional_end)
			continue;
		if (rdt_token_is(&body.at[i], '#') && i + 1 < body.count &&
		    find_argument(macro, &body.at[++i], inside, &more)) {
			string = stringify(expansion->heap, more);
			more = (struct rdt_tokens){ &string, 1, 0 };
		} else {
			find_argument(macro, &body.at[i], inside, &more);
		}
		if (pastes)
			paste(expansion->heap, &out, &more);
		pastes = false;
		rdt_tokens_add(expansion->heap, &out, more);
		expansion->tokens += more.count + 1;
	}
	return out;
}

static struct rdt_names values_of(struct rdt_expansion *expansion, struct rdt_tokens tokens,
                                  int depth);

static void add_values(struct rdt_heap *heap, struct rdt_names *values, struct rdt_names more)
{
	rdt_vec_each(value, &more)
		if (values->count < MAX_VALUES && !rdt_names_have(values, *value))
			rdt_vec_push(heap, values, *value);
}

/* What <inttypes.h> or the rules say that a name stands for, or NULL. */
static const char *known_string(struct rdt_expansion *expansion, struct rdt_str name)
{
	rdt_vec_each(known, &expansion->files->printing->strings)
		if (rdt_names_match(&known->names, name))
			return rdt_pattern_of(expansion->heap, known->text);
	if (rdt_str_take(&name, "PRI") && name.len > 1 && strchr("diouxX", name.ptr[0]))
		return rdt_format(expansion->heap, "%c", name.ptr[0]);
	return NULL;
}

/* Moves `at` to the last token of the string, name or call that begins there. */
static struct rdt_names term_values(struct rdt_expansion *expansion, struct rdt_tokens tokens,
                                    size_t *at, int depth)
{
	const struct rdt_token *token = &tokens.at[*at];
	struct rdt_heap *heap = expansion->heap;
	struct rdt_buf text = { .heap = heap };
	struct rdt_names values = { 0 };

	if (token->kind == RDT_TOKEN_STRING) {
		rdt_string_decode(&text, token->text);
		rdt_vec_push(heap, &values, rdt_buf_cstr(&text));
		return values;
	}
	size_t end = rdt_call_end(tokens, *at);
	struct rdt_tokens inside = rdt_tokens_part(tokens, *at + 2, end);
	const char *known = known_string(expansion, token->text);
	struct rdt_definitions found = rdt_macro_find(expansion, token->text);

	*at = end ? end : *at;
	if (known) {
		rdt_vec_push(heap, &values, known);
		return values;
	}
	for (size_t i = 0; i < found.count; i++)
		if (found.at[i]->takes_arguments == (end != 0))
			add_values(heap, &values,
			           values_of(expansion,
			                     rdt_macro_expand(expansion, found.at[i], inside),
			                     depth + 1));
	return values;
}

/* Strings and names that stand side by side. */
static struct rdt_names joined_values(struct rdt_expansion *expansion, struct rdt_tokens tokens,
                                      int depth)
{
	const char *nothing = "", *unknown = (const char[]){ RDT_ANY_TEXT, 0 };
	struct rdt_names values = { &nothing, 1, 0 };
	struct rdt_heap *heap = expansion->heap;
	bool is_string = false, has_unknown = false;

	for (size_t at = 0; at < tokens.count; at++) {
		if (tokens.at[at].kind != RDT_TOKEN_STRING && tokens.at[at].kind != RDT_TOKEN_NAME)
			return (struct rdt_names){ 0 };
		struct rdt_names ends = term_values(expansion, tokens, &at, depth), longer = { 0 };

		is_string |= ends.count > 0;
		has_unknown |= !ends.count;
		if (!ends.count)
			ends = (struct rdt_names){ &unknown, 1, 0 };
		rdt_vec_each(start, &values)
			rdt_vec_each(end, &ends)
				if (longer.count < MAX_VALUES &&
				    strlen(*start) + strlen(*end) < MAX_VALUE_BYTES)
					rdt_vec_push(heap, &longer,
					             rdt_format(heap, "%s%s", *start, *end));
		values = longer;
	}
	expansion->has_unknown |= is_string && has_unknown;
	return is_string ? values : (struct rdt_names){ 0 };
}

static struct rdt_names values_of(struct rdt_expansion *expansion, struct rdt_tokens tokens,
                                  int depth)
{
	if (!tokens.count || depth > RDT_MAX_MACRO_DEPTH)
		return (struct rdt_names){ 0 };
	if (rdt_token_is(tokens.at, '(') && find_mark(tokens, 1, ')') == tokens.count - 1)
		return values_of(expansion, rdt_tokens_part(tokens, 1, tokens.count - 1),
		                 depth + 1);
	size_t question = find_mark(tokens, 0, '?');

	if (question == tokens.count)
		return joined_values(expansion, tokens, depth);
	size_t colon = find_mark(tokens, question, ':');
	struct rdt_names values =
		values_of(expansion, rdt_tokens_part(tokens, question + 1, colon), depth + 1);
	struct rdt_names others =
		values_of(expansion, rdt_tokens_part(tokens, colon + 1, tokens.count), depth + 1);

	if (!values.count || !others.count)
		return (struct rdt_names){ 0 };
	add_values(expansion->heap, &values, others);
	return values;
}

struct rdt_names rdt_string_values(struct rdt_expansion *expansion, struct rdt_tokens expression)
{
	return values_of(expansion, expression, 0);
}
