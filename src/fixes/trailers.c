#include "fixes/trailers.h"

#include <strings.h>

#define MIN_SHORT_ID_DIGITS 7

/* What stands around the upstream id, on a line of its own, in any case. */
static const struct {
	const char *before, *after;
} backport_forms[] = {
	{ "commit ", " upstream" },
	{ "[ upstream commit ", "" },
	{ "[upstream commit ", "" },
	{ "[ commit ", " upstream" },
	{ "upstream commit ", "" },
	{ "(cherry picked from commit ", "" },
	{ "(backported from commit ", "" },
	{ "git-commit: ", "" },
	{ "origin: https://git.kernel.org/linus/", "" },
};

static bool take_any_case(struct rdt_str *text, const char *prefix)
{
	size_t len = strlen(prefix);

	if (text->len < len || (len && (text->ptr[0] | 0x20) != (prefix[0] | 0x20)) ||
	    strncasecmp(text->ptr, prefix, len) != 0)
		return false;
	*text = rdt_str_skip(*text, len);
	return true;
}

static struct rdt_str id_between(struct rdt_str line, const char *before, const char *after)
{
	if (!take_any_case(&line, before))
		return RDT_STR("");
	struct rdt_str id = rdt_str_take_while(&line, rdt_is_hex);

	return id.len == RDT_ID_DIGITS && take_any_case(&line, after) ? id : RDT_STR("");
}

static void read_culprit(struct rdt_trailers *trailers, struct rdt_str rest)
{
	rest = rdt_str_trim(rest);
	take_any_case(&rest, "commit ");

	struct rdt_str id = rdt_str_take_while(&rest, rdt_is_hex);

	if (id.len >= MIN_SHORT_ID_DIGITS && id.len <= RDT_ID_DIGITS &&
	    trailers->culprit_count < RDT_MAX_CULPRITS)
		trailers->culprits[trailers->culprit_count++] = id;
}

struct rdt_trailers rdt_read_trailers(struct rdt_str message)
{
	struct rdt_trailers trailers = { .mainline = RDT_STR("") };
	struct rdt_str line;

	while (rdt_next_line(&message, &line)) {
		line = rdt_str_trim(line);
		for (size_t i = 0; !trailers.upstream.len && i < RDT_COUNT(backport_forms); i++)
			trailers.upstream =
				id_between(line, backport_forms[i].before, backport_forms[i].after);
		if (!trailers.reverted.len)
			trailers.reverted = id_between(line, "this reverts commit ", "");
		if (take_any_case(&line, "fixes:"))
			read_culprit(&trailers, line);
		else if (take_any_case(&line, "patch-mainline:"))
			trailers.mainline = rdt_str_trim(line);
	}
	return trailers;
}
