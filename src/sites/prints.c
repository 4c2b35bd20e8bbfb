/* Follows each call that has a string through the macros around it, to the lines that it prints. */
#include "sites/format.h"
#include "sites/macros.h"
#include "sites/outline.h"

#define MAX_PRINTS_PER_CALL 192
#define MAX_VARIANTS 4

/* A call in the file, while its macros are expanded down to a function that prints. */
struct call {
	struct rdt_expansion expansion;
	struct rdt_source_file *file;
	struct rdt_print print; /* what all its prints share */
	size_t first_print;
	bool is_continued;   /* a later call of its function adds to a line */
	bool seems_to_print; /* one of the macros has a name such as *_log */
	bool has_target;     /* the macros have led to some function */
};

static const struct rdt_printer *find_printer(const struct rdt_printing *printing,
                                              struct rdt_str name)
{
	/* Backwards, so that the user's entries come first. */
	for (size_t i = printing->printers.count; i--;)
		if (rdt_names_match(&printing->printers.at[i].names, name))
			return &printing->printers.at[i];
	return NULL;
}

static unsigned fixed_bytes(struct rdt_str pattern)
{
	unsigned bytes = 0;

	for (size_t i = 0; i < pattern.len; i++)
		bytes += (unsigned char)pattern.ptr[i] > ' ';
	return bytes;
}

static void add_print(struct call *call, struct rdt_print print, const char *pattern)
{
	struct rdt_heap *heap = call->expansion.files->heap;
	struct rdt_source_file *file = call->file;

	if (file->prints.count - call->first_print >= MAX_PRINTS_PER_CALL)
		return;
	for (size_t i = call->first_print; i < file->prints.count; i++)
		if (!strcmp(file->prints.at[i].pattern, pattern)) {
			file->prints.at[i].is_dynamic |= print.is_dynamic;
			return;
		}
	print.pattern = rdt_text_copy(heap, pattern);
	rdt_vec_push(heap, &file->prints, print);
}

/* Only the first line of a format has the prefix. */
static void add_lines(struct call *call, const struct rdt_printer *printer, const char *pattern)
{
	struct rdt_heap *heap = call->expansion.heap;
	struct rdt_print print = call->print;
	const char *suffix = rdt_pattern_of(heap, printer ? printer->suffix : "");

	/* In a header or a macro, the pr_fmt is that of the file which uses it. */
	bool is_included = !print.function.len || !rdt_glob("*.c", rdt_str_of(call->file->path));
	bool has_any_prefix =
		!printer || printer->has_any_prefix || (printer->wrapper && is_included);
	const char *start = (const char[]){ has_any_prefix ? RDT_ANY_PREFIX : 0, 0 };

	print.is_guess = !printer;
	for (const char *line = pattern; *line; line += *line == '\n') {
		struct rdt_str text = { line, strcspn(line, "\n") };
		size_t prefixes = printer && line == pattern ? printer->prefixes.count : 0;
		unsigned bytes = fixed_bytes(text);

		print.own_bytes = RDT_MIN(bytes, call->print.own_bytes);
		print.is_dynamic = printer && printer->is_dynamic && line == pattern;
		print.names_device = (prefixes && printer->names_device) || *line == RDT_ANY_TEXT;
		for (size_t i = 0; text.len && (!i || i < prefixes); i++) {
			const char *prefix =
				prefixes ? rdt_pattern_of(heap, printer->prefixes.at[i]) : "";
			char *whole = rdt_format(heap, "%s%s%.*s%s", start, prefix,
			                         RDT_STR_ARG(text), line[text.len] ? "" : suffix);

			add_print(call, print, whole);
			if (!line[text.len] && call->is_continued)
				add_print(call, print,
				          rdt_format(heap, "%s%c", whole, RDT_ANY_TEXT));
		}
		line += text.len;
	}
}

/* What a conversion may print: the strings that its argument tells of, or else its wildcard. */
static struct rdt_names conversion_texts(struct call *call, char wildcard,
                                         struct rdt_tokens argument, size_t most)
{
	struct rdt_expansion expansion = call->expansion;
	struct rdt_names values = rdt_string_values(&expansion, argument);

	if (values.count && values.count <= most &&
	    (wildcard == RDT_ANY_TEXT || values.at[0][0] == RDT_THE_LINE))
		return values;
	values.count = 0;
	rdt_vec_push(expansion.heap, &values, rdt_format(expansion.heap, "%c", wildcard));
	return values;
}

/*
 * Where arguments are one of a few strings, `variant` picks among them, and `variants` is set to
 * how many there are. NULL if the format passes on another call's message.
 */
static const char *make_pattern(struct call *call, struct rdt_str format,
                                const struct rdt_arguments *arguments, size_t variant,
                                size_t *variants)
{
	struct rdt_buf pattern = { .heap = call->expansion.heap };
	size_t last = 0;

	*variants = 1;
	while (format.len) {
		if (format.ptr[0] != '%') {
			rdt_buf_putc(&pattern, format.ptr[0]);
			format = rdt_str_skip(format, 1);
			continue;
		}
		struct rdt_conversion conversion = rdt_conversion_take(&format);
		struct rdt_tokens argument = { 0 };

		if (conversion.wildcard == RDT_ANY_FORMAT)
			return NULL;
		last += conversion.arguments;
		if (conversion.arguments && last < arguments->count)
			argument = arguments->at[last];
		struct rdt_names texts = conversion_texts(call, conversion.wildcard, argument,
		                                          MAX_VARIANTS / *variants);

		if (conversion.is_padded)
			rdt_buf_putc(&pattern, RDT_ANY_BLANKS);
		rdt_buf_puts(&pattern, texts.at[variant / *variants % texts.count]);
		*variants *= texts.count;
		/* The blanks of a padded value may be all that parts it from what follows. */
		if (conversion.is_padded && !rdt_str_starts(format, " "))
			rdt_buf_putc(&pattern, RDT_ANY_BLANKS);
	}
	return rdt_buf_cstr(&pattern);
}

/* `tokens` has the format and what follows it. */
static void add_format(struct call *call, const struct rdt_printer *printer,
                       struct rdt_tokens tokens)
{
	struct rdt_arguments arguments = rdt_arguments_split(call->expansion.heap, tokens);

	if (!arguments.count)
		return;
	call->expansion.has_unknown = false;
	struct rdt_names formats = rdt_string_values(&call->expansion, arguments.at[0]);

	/* In a macro's body the unknown part is the caller's format, and the site is the caller. */
	if (call->expansion.has_unknown && !call->print.function.len)
		return;
	rdt_vec_each(format, &formats)
		for (size_t i = 0, variants = 1; i < variants; i++) {
			const char *pattern =
				make_pattern(call, rdt_str_of(*format), &arguments, i, &variants);

			if (pattern && (printer || call->seems_to_print || strchr(pattern, '\n')))
				add_lines(call, printer, pattern);
		}
}

static bool has_own_string(struct rdt_tokens tokens)
{
	rdt_vec_each(token, &tokens)
		if (token->is_of_call)
			return true;
	return false;
}

/* The first string that has a conversion, or else the first. A level or tag may come before it. */
static const struct rdt_tokens *find_format(struct call *call, const struct rdt_printer *printer,
                                            const struct rdt_arguments *arguments)
{
	const struct rdt_tokens *first = NULL;

	rdt_vec_each(argument, arguments) {
		struct rdt_names values = rdt_string_values(&call->expansion, *argument);
		bool is_own = has_own_string(*argument);

		if (values.count && strpbrk(values.at[0], "%\n"))
			return argument;
		if (values.count && is_own && (!first || !printer))
			first = argument;
	}
	return first;
}

static void add_function_call(struct call *call, const struct rdt_printer *printer,
                              struct rdt_tokens inside)
{
	struct rdt_expansion *expansion = &call->expansion;
	struct rdt_arguments arguments = rdt_arguments_split(expansion->heap, inside);
	const struct rdt_tokens *format = find_format(call, printer, &arguments);
	struct rdt_definitions wrappers = { 0 };

	if (!format)
		return;
	size_t first = (size_t)(format->at - inside.at);

	call->has_target = true;
	if (printer && printer->wrapper)
		wrappers = rdt_macro_find(expansion, rdt_str_of(printer->wrapper));
	if (!wrappers.count)
		add_format(call, printer, rdt_tokens_part(inside, first, inside.count));
	for (size_t i = 0; i < wrappers.count; i++) {
		struct rdt_tokens tokens = rdt_macro_expand(expansion, wrappers.at[i], *format);

		rdt_tokens_add(expansion->heap, &tokens,
		               rdt_tokens_part(inside, first + format->count, inside.count));
		add_format(call, printer, tokens);
	}
}

static void follow_call(struct call *call, struct rdt_tokens tokens, int depth);

static void follow_calls(struct call *call, struct rdt_tokens tokens, int depth)
{
	for (size_t i = 0; i < tokens.count; i++) {
		size_t end = rdt_call_end(tokens, i);

		if (end > i && has_own_string(rdt_tokens_part(tokens, i, end))) {
			struct rdt_tokens inner = { tokens.at + i, end + 1 - i, 0 };
			bool had_target = call->has_target;

			call->has_target = false;
			follow_call(call, inner, depth);
			i = call->has_target ? end : i;
			call->has_target |= had_target;
		}
	}
}

/* `tokens` is a name and its parentheses. */
static void follow_call(struct call *call, struct rdt_tokens tokens, int depth)
{
	struct rdt_expansion *expansion = &call->expansion;
	const struct rdt_printing *printing = expansion->files->printing;
	struct rdt_tokens inside = rdt_tokens_part(tokens, 2, tokens.count - 1);
	struct rdt_str name = tokens.at[0].text;

	if (depth > RDT_MAX_MACRO_DEPTH || rdt_names_match(&printing->silent, name))
		return;
	const struct rdt_printer *printer = find_printer(printing, name);
	struct rdt_definitions macros = rdt_macro_find(expansion, name);

	call->seems_to_print |= !printer && rdt_names_match(&printing->likely, name);

	for (size_t i = 0; i < macros.count; i++) {
		const struct rdt_macro *macro = macros.at[i];

		if (printer && rdt_names_match(&printing->headers, rdt_str_of(macro->file->path)))
			continue;
		struct rdt_tokens body = rdt_macro_expand(expansion, macro, inside);

		if (!macro->takes_arguments)
			rdt_tokens_add(expansion->heap, &body,
			               rdt_tokens_part(tokens, 1, tokens.count));
		follow_calls(call, body, depth + 1);
	}
	if (!call->has_target)
		add_function_call(call, printer, inside);
}

/* The bytes of fixed text in a string, or in the string that a macro stands for. -1 for others. */
static int string_bytes(struct rdt_expansion *expansion, struct rdt_token *token)
{
	int bytes = 0;

	if (token->kind != RDT_TOKEN_STRING &&
	    (token->kind != RDT_TOKEN_NAME || !rdt_macro_find(expansion, token->text).count))
		return -1;
	struct rdt_names values = rdt_string_values(expansion, (struct rdt_tokens){ token, 1, 0 });

	if (!values.count || !values.at[0][0])
		return -1;
	for (struct rdt_str text = rdt_str_of(values.at[0]); text.len;) {
		if (text.ptr[0] == '%') {
			rdt_conversion_take(&text);
		} else {
			bytes += (unsigned char)text.ptr[0] > ' ';
			text = rdt_str_skip(text, 1);
		}
	}
	return bytes;
}

/* Marks the strings of a call, but not those of the calls within it. False if it has none. */
static bool mark_strings(struct call *call, struct rdt_tokens tokens)
{
	bool has_string = false;

	rdt_vec_each(token, &tokens)
		token->is_of_call = false;
	for (size_t i = 2; i < tokens.count; i++) {
		size_t end = rdt_call_end(tokens, i);

		if (end && !rdt_macro_find(&call->expansion, tokens.at[i].text).count) {
			i = end;
			continue;
		}
		int bytes = end ? -1 : string_bytes(&call->expansion, &tokens.at[i]);

		tokens.at[i].is_of_call = bytes >= 0;
		has_string |= bytes >= 0;
		call->print.own_bytes += bytes > 0 ? (unsigned)bytes : 0;
	}
	return has_string;
}

static void add_calls(struct rdt_source_files *files, struct rdt_source_file *file,
                      struct rdt_str function, struct rdt_tokens tokens)
{
	struct rdt_heap *heap = rdt_heap_child(files->heap);
	size_t last_continuation = 0;

	for (size_t i = 0; i < tokens.count; i++)
		if (tokens.at[i].kind == RDT_TOKEN_NAME &&
		    rdt_names_match(&files->printing->continuations, tokens.at[i].text))
			last_continuation = i;
	for (size_t i = 0; i < tokens.count; i++) {
		size_t end = rdt_call_end(tokens, i);

		if (!end)
			continue;
		struct rdt_tokens own = { tokens.at + i, end + 1 - i, 0 };
		struct call call = {
			.expansion = { heap, files, file, tokens.at[i].line, 0, false },
			.file = file,
			.print = { .function = function,
			           .line = tokens.at[i].line,
			           .last_line = tokens.at[end].line },
			.first_print = file->prints.count,
			.is_continued = last_continuation > end,
		};

		if (mark_strings(&call, own))
			follow_call(&call, own, 0);
		/* The calls among its arguments only make parts of its line. */
		if (call.has_target)
			i = end;
	}
	rdt_heap_free(heap);
}

void rdt_find_prints(struct rdt_source_files *files, struct rdt_source_file *file)
{
	struct rdt_tokens tokens = { 0 };
	struct rdt_token token;

	if (file->has_prints)
		return;
	file->has_prints = true;
	rdt_files_follow_includes(files, file);
	rdt_vec_each(function, &file->functions) {
		struct rdt_lexer lexer = rdt_lexer_of_file(function->body);
		struct rdt_outline outline = { .now.braces = 1 };

		lexer.line = function->body_line;
		tokens.count = 0;
		while (rdt_lexer_next(&lexer, &token)) {
			if (token.kind == RDT_TOKEN_DIRECTIVE)
				rdt_outline_take(&outline, &token);
			else if (!outline.disabled_at)
				rdt_vec_push(files->heap, &tokens, token);
		}
		add_calls(files, file, function->name.text, tokens);
	}
	rdt_vec_each(macro, &file->macros) {
		rdt_macro_parse(files->heap, *macro);
		tokens.count = 0;
		rdt_tokens_add(files->heap, &tokens, (*macro)->body);
		add_calls(files, file, RDT_STR(""), tokens);
	}
	rdt_free(tokens.at);
}
