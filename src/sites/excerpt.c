#include "sites/excerpt.h"

#include "sites/excerpt_syntax.h"
#include "sites/tree.h"
#include "util/cursor.h"

#include <fcntl.h>

#define MAX_LINE_BYTES 400
#define MAX_STATEMENT_LINES 6
#define MAX_CONDITIONS 2
#define MAX_CASES 4
#define MAX_JUMPS 4
/* How many statements before a condition the tested value may be assigned. */
#define MAX_DISTANCE 4

enum mark {
	SHOWN = 1,
	CONDITION = 2,
	MESSAGE = 4,
};

struct statements {
	struct rdt_c_statement *at;
	size_t count, room;
};

struct excerpt {
	struct rdt_heap *heap; /* freed when the lines have been copied */
	struct rdt_str text;
	struct rdt_c_tokens tokens;
	size_t target;         /* the first token on the site's line */
	size_t head, function; /* the first token of its function, and the opening brace */
	unsigned char *marks;  /* by line */
};

static bool is(const struct excerpt *excerpt, size_t at, const char *text)
{
	return rdt_c_is(&excerpt->tokens, at, text);
}

static bool has_token(const struct excerpt *excerpt, size_t begin, size_t end, struct rdt_str text)
{
	for (size_t i = begin; i < end; i++)
		if (rdt_str_equal(excerpt->tokens.at[i].text, text))
			return true;
	return false;
}

static void mark(struct excerpt *excerpt, size_t begin, size_t end, unsigned how)
{
	uint32_t first = excerpt->tokens.at[begin].line, last = excerpt->tokens.at[end - 1].line;

	for (uint32_t line = first; line <= last && line < first + MAX_STATEMENT_LINES; line++)
		excerpt->marks[line] |= (unsigned char)(how | SHOWN);
}

/* The outermost braces round the target that follow parameters, and so are no namespace's. */
static bool find_function(struct excerpt *excerpt)
{
	bool has_parameters = false;

	for (size_t i = 0; i < excerpt->target;) {
		size_t after = excerpt->tokens.at[i].after;
		bool is_brace = is(excerpt, i, "{"), encloses = after > excerpt->target;

		if (is_brace && encloses && has_parameters) {
			excerpt->function = i;
			return true;
		}
		has_parameters |= is(excerpt, i, "(");
		if (is_brace || is(excerpt, i, ";")) {
			has_parameters = false;
			excerpt->head = encloses ? i + 1 : after;
		}
		i = encloses ? i + 1 : after;
	}
	return false;
}

/* The statements of a block that begin at or before `token`. */
static struct statements statements_until(const struct excerpt *excerpt,
                                          const struct rdt_c_statement *block, size_t token)
{
	struct statements all = { 0 };

	for (size_t at = block->body; at <= token; at = all.at[all.count - 1].end)
		rdt_vec_push(excerpt->heap, &all, rdt_c_statement_at(&excerpt->tokens, at));
	return all;
}

/* The statements that hold a token, from the function's body inwards. */
static struct statements path_to(const struct excerpt *excerpt, size_t token)
{
	struct rdt_c_statement at = rdt_c_statement_at(&excerpt->tokens, excerpt->function);
	struct statements path = { 0 };

	for (;;) {
		rdt_vec_push(excerpt->heap, &path, at);
		if (token < at.body || token >= at.end || path.count > RDT_MAX_NESTING)
			return path;
		bool is_block = at.kind == RDT_C_BLOCK;

		at = rdt_c_statement_at(&excerpt->tokens, at.otherwise && token > at.otherwise
		                                                  ? at.otherwise + 1
		                                                  : at.body);
		while (is_block && at.end <= token)
			at = rdt_c_statement_at(&excerpt->tokens, at.end);
	}
}

static bool leaves(const struct excerpt *excerpt, size_t at)
{
	return is(excerpt, at, "return") || is(excerpt, at, "goto") || is(excerpt, at, "break") ||
	       is(excerpt, at, "continue");
}

/* Whether control does not pass from a statement to the next. */
static bool ends_flow(const struct excerpt *excerpt, const struct rdt_c_statement *statement)
{
	if (statement->kind != RDT_C_BLOCK || statement->end - statement->begin < 3)
		return leaves(excerpt, statement->begin);
	struct statements all = statements_until(excerpt, statement, statement->end - 2);

	return all.count && leaves(excerpt, all.at[all.count - 1].begin);
}

/* Whether the condition uses the value of that name. `ring->state` uses `state`, not `ring`. */
static bool is_tested(const struct excerpt *excerpt, const struct rdt_c_statement *test,
                      struct rdt_str name)
{
	for (size_t i = test->begin; i < test->body; i++)
		if (rdt_str_equal(excerpt->tokens.at[i].text, name) && !is(excerpt, i + 1, "->") &&
		    !is(excerpt, i + 1, "."))
			return true;
	return false;
}

/* Whether the statement assigns to a name that `test` tests, or passes its address. */
static bool sets_tested(const struct excerpt *excerpt, const struct rdt_c_statement *statement,
                        const struct rdt_c_statement *test)
{
	for (size_t i = statement->begin; i < statement->end; i++) {
		bool is_output = i > 1 && is(excerpt, i - 1, "&") &&
		                 (is(excerpt, i - 2, ",") || is(excerpt, i - 2, "(")) &&
		                 (is(excerpt, i + 1, ",") || is(excerpt, i + 1, ")"));

		if (rdt_c_is_name(&excerpt->tokens, i) && (is_output || is(excerpt, i + 1, "=")) &&
		    is_tested(excerpt, test, excerpt->tokens.at[i].text))
			return true;
	}
	return false;
}

/* Marks where the value that the statement at `level` tests comes from, if that is one place. */
static void mark_tested(struct excerpt *excerpt, const struct statements *path, size_t level)
{
	const struct rdt_c_statement *test = &path->at[level];
	size_t distance = 0;

	if (has_token(excerpt, test->begin, test->body, RDT_STR("=")))
		return;
	while (level--) {
		if (path->at[level].kind == RDT_C_LOOP)
			return;
		if (path->at[level].kind != RDT_C_BLOCK)
			continue;
		struct statements all =
			statements_until(excerpt, &path->at[level], path->at[level + 1].begin);

		for (size_t i = all.count; i-- > 1;) {
			const struct rdt_c_statement *earlier = &all.at[i - 1];

			if (++distance > MAX_DISTANCE || earlier->kind == RDT_C_LABEL ||
			    earlier->kind == RDT_C_CASE)
				return;
			if (!sets_tested(excerpt, earlier, test))
				continue;
			if (earlier->kind == RDT_C_SIMPLE)
				mark(excerpt, earlier->begin, earlier->end, SHOWN);
			return;
		}
	}
}

/*
 * The labels or cases from which control runs on to the statement below `level`, nearest first.
 * No labels if it gets there without a jump too.
 */
static struct statements labels_before(const struct excerpt *excerpt, const struct statements *path,
                                       size_t level, unsigned kind)
{
	struct statements labels = { 0 };

	if (path->at[level].kind != RDT_C_BLOCK)
		return labels;
	struct statements all =
		statements_until(excerpt, &path->at[level], path->at[level + 1].begin);

	for (size_t i = all.count; i-- > 1;) {
		if (ends_flow(excerpt, &all.at[i - 1]))
			return labels;
		if (all.at[i - 1].kind == kind)
			rdt_vec_push(excerpt->heap, &labels, all.at[i - 1]);
	}
	return kind == RDT_C_CASE ? labels : (struct statements){ 0 };
}

/* Whether the statement at `level` decides if the one below it runs. If so, marks how. */
static bool mark_condition(struct excerpt *excerpt, const struct statements *path, size_t level)
{
	const struct rdt_c_statement *outer = &path->at[level], *inner = outer + 1;
	struct statements cases = labels_before(excerpt, path, level, RDT_C_CASE);

	for (size_t i = 0; i < cases.count && i < MAX_CASES; i++)
		mark(excerpt, cases.at[i].begin, cases.at[i].end, CONDITION);
	if (outer->kind != RDT_C_IF && outer->kind != RDT_C_SWITCH)
		return false;
	bool is_else = outer->otherwise && inner->begin > outer->otherwise;

	/* The test before an `else` was false, so it is not marked as one that held. */
	mark(excerpt, outer->begin, outer->body, is_else ? SHOWN : CONDITION);
	if (is_else)
		mark(excerpt, outer->otherwise, outer->otherwise + 1, CONDITION);
	return true;
}

/* Marks an `if` just before the statement, if it returns or jumps. */
static void mark_early_exit(struct excerpt *excerpt, const struct statements *path)
{
	if (path->count < 2 || path->at[path->count - 2].kind != RDT_C_BLOCK)
		return;
	const struct rdt_c_statement *last = &path->at[path->count - 1];
	struct statements all = statements_until(excerpt, last - 1, last->begin);
	const struct rdt_c_statement *test = all.count > 1 ? &all.at[all.count - 2] : last;

	if (test == last || test->kind != RDT_C_IF || test->otherwise ||
	    !leaves(excerpt, test->body))
		return;
	mark(excerpt, test->begin, test->end, SHOWN);
	path->at[path->count - 1] = *test;
	mark_tested(excerpt, path, path->count - 1);
}

/* Marks the innermost `most` conditions, and returns how many there were. */
static size_t mark_conditions(struct excerpt *excerpt, const struct statements *path, size_t most)
{
	size_t found = 0;

	for (size_t level = path->count - 1; level-- && found < most;) {
		if (!mark_condition(excerpt, path, level))
			continue;
		mark_tested(excerpt, path, level);
		found++;
	}
	return found;
}

/* Any of the jumps may have been taken, so it shows all of them, or none if they are many. */
static bool mark_jumps(struct excerpt *excerpt, const struct statements *path)
{
	size_t end = excerpt->tokens.at[excerpt->function].after;
	struct statements labels = { 0 };
	RDT_VEC(size_t) jumps = { 0 };

	for (size_t level = path->count - 1; level-- && !labels.count;)
		labels = labels_before(excerpt, path, level, RDT_C_LABEL);
	rdt_vec_each(label, &labels) {
		if (label < labels.at + MAX_JUMPS)
			mark(excerpt, label->begin, label->end, SHOWN);
		for (size_t i = excerpt->function; i + 1 < end && jumps.count <= MAX_JUMPS; i++)
			if (is(excerpt, i, "goto") &&
			    has_token(excerpt, i + 1, i + 2, excerpt->tokens.at[label->begin].text))
				rdt_vec_push(excerpt->heap, &jumps, i);
	}
	for (size_t i = 0; jumps.count <= MAX_JUMPS && i < jumps.count; i++) {
		struct statements to_jump = path_to(excerpt, jumps.at[i]);

		mark(excerpt, jumps.at[i], jumps.at[i] + 1, SHOWN);
		(void)mark_conditions(excerpt, &to_jump, 1);
	}
	return labels.count;
}

static void choose_lines(struct excerpt *excerpt)
{
	size_t call = excerpt->target;
	uint32_t line = excerpt->tokens.at[call].line;

	/* On a line such as `if (ret) pr_err(...)`, the call is in the last statement. */
	for (size_t i = call; i < excerpt->tokens.count && excerpt->tokens.at[i].line == line;
	     i = is(excerpt, i, "{") ? i + 1 : excerpt->tokens.at[i].after)
		if (rdt_c_is_name(&excerpt->tokens, i) && is(excerpt, i + 1, "("))
			call = i;
	struct statements path = path_to(excerpt, call);
	const struct rdt_c_statement *last = &path.at[path.count - 1];

	mark(excerpt, last->begin, last->body, MESSAGE);
	if (last->kind == RDT_C_IF)
		mark_tested(excerpt, &path, path.count - 1);
	size_t conditions = mark_conditions(excerpt, &path, MAX_CONDITIONS);

	if (!mark_jumps(excerpt, &path) && !conditions && last->kind != RDT_C_IF)
		mark_early_exit(excerpt, &path);
}

static void copy_lines(struct rdt_heap *heap, const struct excerpt *excerpt, struct rdt_site *site)
{
	struct rdt_str rest = excerpt->text;

	for (uint32_t number = 1; rest.len; number++) {
		struct rdt_str line = rdt_take_line(&rest);
		unsigned how = excerpt->marks[number];

		line.len = RDT_MIN(line.len - rdt_ends_with(line, "\r"), MAX_LINE_BYTES);
		if (how)
			rdt_vec_push(heap, &site->code,
			             (struct rdt_code_line){ number, rdt_strdup(heap, line),
			                                     how & CONDITION, how & MESSAGE });
	}
}

/* Whether the site's line is in a function. */
static bool open_excerpt(struct rdt_heap *heap, const struct rdt_site *site,
                         struct excerpt *excerpt)
{
	*excerpt = (struct excerpt){ .heap = rdt_heap_child(heap) };
	heap = excerpt->heap;
	struct rdt_buf text = { .heap = heap };

	rdt_read_source(AT_FDCWD, rdt_format(heap, "%s/%s", site->tree, site->file), &text);
	excerpt->text = rdt_buf_str(&text);
	rdt_str_take(&excerpt->text, "\xef\xbb\xbf");
	excerpt->tokens = rdt_c_tokens_of(heap, excerpt->text, site->line);
	/* A text has no more lines than bytes. */
	excerpt->marks = rdt_alloc(heap, excerpt->text.len + 2);
	for (; excerpt->target < excerpt->tokens.count; excerpt->target++)
		if (excerpt->tokens.at[excerpt->target].line == site->line)
			return find_function(excerpt);
	return false;
}

void rdt_site_add_code(struct rdt_heap *heap, struct rdt_site *site)
{
	struct excerpt excerpt;

	if (open_excerpt(heap, site, &excerpt))
		choose_lines(&excerpt);
	if (site->line <= excerpt.text.len)
		excerpt.marks[site->line] |= SHOWN | MESSAGE;
	copy_lines(heap, &excerpt, site);
	rdt_heap_free(excerpt.heap);
}

static bool calls_macro(const struct excerpt *excerpt, const struct rdt_names *macros)
{
	const struct rdt_c_token *tokens = excerpt->tokens.at;

	for (size_t i = excerpt->target;
	     i < excerpt->tokens.count && tokens[i].line == tokens[excerpt->target].line; i++)
		if (is(excerpt, i + 1, "(") && rdt_names_match(macros, tokens[i].text))
			return true;
	return false;
}

bool rdt_site_add_code_of_macro(struct rdt_heap *heap, struct rdt_site *site,
                                const struct rdt_names *macros)
{
	struct excerpt excerpt;
	bool fits = open_excerpt(heap, site, &excerpt) && calls_macro(&excerpt, macros) &&
	            (!site->function || has_token(&excerpt, excerpt.head, excerpt.function,
	                                          rdt_str_of(site->function)));

	if (fits) {
		choose_lines(&excerpt);
		copy_lines(heap, &excerpt, site);
	}
	rdt_heap_free(excerpt.heap);
	return fits;
}
