#include "util/ci_commands.h"

#include <strings.h>

static const char *const github_names[] = {
	"add-mask",   "add-matcher", "add-path",   "debug",         "echo",
	"endgroup",   "error",       "group",      "notice",        "remove-matcher",
	"save-state", "set-env",     "set-output", "stop-commands", "warning",
};

/* A name ends at `closer`, or at the blank before its properties, which other text may supply. */
static bool begins_with_name(struct rdt_str text, const char *closer)
{
	for (size_t i = 0; i < RDT_COUNT(github_names); i++) {
		size_t len = strlen(github_names[i]);

		if (text.len < len || strncasecmp(text.ptr, github_names[i], len) != 0)
			continue;
		struct rdt_str rest = rdt_str_skip(text, len);

		if (!rest.len || *rest.ptr == ' ' || rdt_str_starts(rest, closer))
			return true;
	}
	return false;
}

bool rdt_ci_is_inline_command(struct rdt_str text)
{
	if (rdt_str_starts(text, "##["))
		return begins_with_name(rdt_str_skip(text, strlen("##[")), "]");
	return rdt_str_starts(text, "##vso[") || rdt_str_starts(text, "##teamcity[");
}

/* The runner first trims Unicode's blanks, which here include the marks of no width beside them. */
static size_t blank_bytes(struct rdt_str text)
{
	static const char *const blanks[] = {
		" ", "\xc2\xa0", "\xe1\x9a\x80", "\xe2\x80\xaf", "\xe2\x81\x9f", "\xe3\x80\x80"
	};

	if (text.len >= 3 && rdt_str_starts(text, "\xe2\x80") && (text.ptr[2] & 0xf0) == 0x80)
		return 3;
	for (size_t i = 0; i < RDT_COUNT(blanks); i++)
		if (rdt_str_starts(text, blanks[i]))
			return strlen(blanks[i]);
	return 0;
}

const char *rdt_ci_line_command(struct rdt_str text)
{
	for (size_t bytes; text.len && !rdt_is_word(*text.ptr) && (bytes = blank_bytes(text));)
		text = rdt_str_skip(text, bytes);
	return rdt_str_starts(text, "::") &&
	                       begins_with_name(rdt_str_skip(text, strlen("::")), "::")
	               ? text.ptr
	               : NULL;
}
