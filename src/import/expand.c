/* Expands the macros in an expression, as the C preprocessor does. */
#include "import/defines.h"

enum {
	MAX_DEPTH = 64,
	MAX_BYTES = 1 << 18 /* of all the text that one expression's macros stand for */
};

struct expansion {
	struct rdt_defines *defines;
	struct rdt_heap *heap;
	size_t bytes;
	const char *error;
};

static void expand(struct expansion *expansion, struct rdt_str text, unsigned depth,
                   struct rdt_buf *out);

/* Takes a word, or else one byte. */
static struct rdt_str next_piece(struct rdt_str *text)
{
	struct rdt_str piece = rdt_str_take_while(text, rdt_is_word);

	if (!piece.len) {
		piece.len = 1;
		*text = rdt_str_skip(*text, 1);
	}
	return piece;
}

/* False, with nothing taken, unless the text begins with arguments in parentheses. */
static bool take_arguments(struct rdt_heap *heap, struct rdt_str *text, struct rdt_names *arguments)
{
	struct rdt_str rest = rdt_str_trim(*text);
	size_t start = 0, open = 0;

	if (!rdt_str_take(&rest, "("))
		return false;
	for (size_t i = 0; i < rest.len; i++) {
		char c = rest.ptr[i];

		if (open || (c != ',' && c != ')')) {
			open = open + (c == '(') - (c == ')');
			continue;
		}
		struct rdt_str argument =
			rdt_str_trim((struct rdt_str){ rest.ptr + start, i - start });

		if (argument.len)
			rdt_vec_push(heap, arguments, rdt_strdup(heap, argument));
		start = i + 1;
		if (c == ')') {
			*text = rdt_str_skip(rest, start);
			return true;
		}
	}
	return false;
}

/* The macro's body with the arguments in it. */
static struct rdt_str substitute(struct expansion *expansion, const struct rdt_define *macro,
                                 const struct rdt_names *arguments, unsigned depth)
{
	struct rdt_buf out = { .heap = expansion->heap };
	struct rdt_str body = rdt_str_of(macro->body);
	bool pasted = false;

	while (body.len && !expansion->error) {
		struct rdt_str piece = next_piece(&body), after = rdt_str_trim(body);
		bool pastes = rdt_str_take(&after, "##");
		size_t i = 0;

		while (i < arguments->count && !rdt_str_is(piece, macro->parameters.at[i]))
			i++;
		if (i == arguments->count)
			rdt_buf_add(&out, piece);
		else if (pasted || pastes)
			rdt_buf_puts(&out, arguments->at[i]);
		else
			expand(expansion, rdt_str_of(arguments->at[i]), depth + 1, &out);
		pasted = pastes;
		if (pastes)
			body = rdt_str_trim(after);
	}
	return rdt_buf_str(&out);
}

static void expand(struct expansion *expansion, struct rdt_str text, unsigned depth,
                   struct rdt_buf *out)
{
	expansion->bytes += text.len + 1;
	if (depth > MAX_DEPTH || expansion->bytes > MAX_BYTES)
		expansion->error = "its macros are too many or too deeply nested";
	while (text.len && !expansion->error) {
		struct rdt_str piece = next_piece(&text);
		struct rdt_define *macro = rdt_map_get(&expansion->defines->by_name, piece);
		struct rdt_names arguments = { 0 };

		if (macro && macro->expanding && !macro->is_function) {
			expansion->error =
				rdt_format(expansion->heap, "%s is defined by itself", macro->name);
		} else if (!macro || macro->expanding ||
		           (macro->is_function &&
		            !take_arguments(expansion->heap, &text, &arguments))) {
			rdt_buf_add(out, piece);
		} else if (arguments.count != macro->parameters.count) {
			expansion->error =
				rdt_format(expansion->heap,
			                   "%s() gets the wrong number of arguments", macro->name);
		} else {
			struct rdt_str body = substitute(expansion, macro, &arguments, depth);

			macro->expanding = true;
			expand(expansion, body, depth + 1, out);
			macro->expanding = false;
		}
	}
}

const char *rdt_defines_evaluate(struct rdt_defines *defines, const char *expression,
                                 struct rdt_number *number)
{
	struct rdt_heap *heap = defines->import->heap;
	struct expansion expansion = { defines, rdt_heap_child(heap), 0, NULL };
	struct rdt_buf text = { .heap = expansion.heap };

	expand(&expansion, rdt_str_of(expression), 0, &text);
	const char *error = expansion.error
	                            ? rdt_text_copy(heap, expansion.error)
	                            : rdt_number_read(heap, rdt_buf_str(&text),
	                                              (struct rdt_number_names){ 0 }, number);

	rdt_heap_free(expansion.heap);
	return error;
}
