#include "util/shell.h"

static bool is_plain(char c)
{
	return rdt_is_word(c) || (c && strchr("@%+=:,./-", c));
}

/* These split or expand a word, and can do no more. */
static bool is_inert(char c)
{
	return c && strchr(" []*?#~^", c);
}

bool rdt_shell_is_active(struct rdt_str text)
{
	for (size_t i = 0; i < text.len; i++)
		if (!is_plain(text.ptr[i]) && !is_inert(text.ptr[i]))
			return true;
	return false;
}

/* An apostrophe between two letters belongs to the prose that leads up to the command. */
static bool is_inside_quotes(struct rdt_str text)
{
	char open = 0;

	for (size_t i = 0; i < text.len; i++) {
		char c = text.ptr[i];
		bool in_word = i && i + 1 < text.len && rdt_is_alpha(text.ptr[i - 1]) &&
		               rdt_is_alpha(text.ptr[i + 1]);

		if (c == '\\' && open != '\'')
			i++;
		else if (open && c == open)
			open = 0;
		else if (!open && (c == '"' || c == '`' || (c == '\'' && !in_word)))
			open = c;
	}
	return open;
}

/* These hand their words to another shell, which would undo one level of quoting. */
static bool has_second_shell(struct rdt_str text)
{
	static const char *const programs[] = { "ssh", "pdsh", "clush", "eval",     "watch",  "su",
		                                "sh",  "bash", "xargs", "parallel", "ansible" };

	for (size_t i = 0; i < RDT_COUNT(programs); i++)
		if (rdt_glob_any_word(programs[i], text))
			return true;
	return false;
}

/* A backslash cannot escape these, or the report would print them differently. */
static bool cannot_be_escaped(struct rdt_str value)
{
	for (size_t i = 0; i < value.len; i++)
		if (value.ptr[i] == '\'' || value.ptr[i] < ' ' || value.ptr[i] > '~')
			return true;
	return false;
}

/* No quoting keeps a program from taking such a word for an option. */
static bool is_option(struct rdt_str before, struct rdt_str value)
{
	bool starts_word = !before.len || before.ptr[before.len - 1] == ' ';

	return starts_word && value.len > 1 && value.ptr[0] == '-' && !rdt_is_digit(value.ptr[1]) &&
	       !rdt_str_starts(value, "-E");
}

void rdt_shell_add(struct rdt_buf *command, size_t start, struct rdt_str value, const char *name)
{
	struct rdt_str before = rdt_str_skip(rdt_buf_str(command), start);
	bool active = rdt_shell_is_active(value), quoted = is_inside_quotes(before);
	size_t plain = 0;

	while (plain < value.len && is_plain(value.ptr[plain]))
		plain++;
	if (is_option(before, value) ||
	    (active && (quoted || has_second_shell(before) || cannot_be_escaped(value)))) {
		for (; *name; name++)
			rdt_buf_putc(command, (char)(rdt_is_alpha(*name) ? *name & ~0x20 : *name));
	} else if (plain == value.len || quoted) {
		rdt_buf_add(command, value);
	} else if (!active) {
		rdt_buf_printf(command, "'%.*s'", RDT_STR_ARG(value));
	} else {
		/* Backslashes, unlike quotes, survive pasting one line of a wrapped step. */
		for (size_t i = 0; i < value.len; i++) {
			if (!is_plain(value.ptr[i]))
				rdt_buf_putc(command, '\\');
			rdt_buf_putc(command, value.ptr[i]);
		}
	}
}
