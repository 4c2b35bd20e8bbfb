#include "log/paste/machine.h"

#include "log/format/lines.h"

#include <strings.h>

#define MAX_USER_BYTES 32
#define MAX_NAME_BYTES 64
#define MAX_HEADING_BYTES 72

static const char *const roles[] = {
	"client", "server", "target", "initiator", "host", "sender", "receiver",
};

/* What a heading may say besides. */
static const char *const heading_words[] = {
	"on",   "the",     "from",   "in",   "at",       "of",     "and",     "s",
	"side", "end",     "log",    "logs", "dmesg",    "syslog", "output",  "kernel",
	"node", "machine", "system", "says", "messages", "shows",  "here",    "is",
	"i",    "we",      "see",    "get",  "this",     "error",  "errors",  "following",
	"nvme", "nvmf",    "nvmeof", "nfs",  "iser",     "srp",    "iscsi",   "smb",
	"rdma", "lustre",  "spdk",   "my",   "while",    "trace",  "console", "meanwhile",
};

/* "user@node7:~$", "[root@node7 ~]#" or "(venv) user@node7:~ $" */
static struct rdt_str host_of_prompt(struct rdt_str line)
{
	const struct rdt_str none = { "", 0 };

	if (*line.ptr == '(' && rdt_ends_with(rdt_take_word(&line), ")"))
		line = rdt_skip_blanks(line);
	if (!memchr(line.ptr, '@', rdt_first_bytes(line, MAX_USER_BYTES).len))
		return none;
	bool bracketed = rdt_str_take(&line, "[");

	if (!rdt_str_take_while(&line, rdt_is_name_byte).len || !rdt_str_take(&line, "@"))
		return none;
	struct rdt_str host = rdt_str_take_while(&line, rdt_is_name_byte);

	if (!host.len || host.len > MAX_NAME_BYTES)
		return none;
	if (bracketed)
		line = rdt_skip_blanks(line);
	else if (rdt_peek(line, 0) != ':' && rdt_peek(line, 0) != '$' && rdt_peek(line, 0) != '#')
		return none;
	struct rdt_str word = rdt_take_word(&line);

	if (!rdt_ends_with(word, "$") && !rdt_ends_with(word, "#")) {
		line = rdt_skip_blanks(line);
		word = rdt_take_word(&line);
		if (!rdt_str_is(word, "$") && !rdt_str_is(word, "#"))
			return none;
	}
	return host;
}

static const char *listed(struct rdt_str word, const char *const *list, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if ((*word.ptr | ' ') == *list[i] && strlen(list[i]) == word.len &&
		    !strncasecmp(word.ptr, list[i], word.len))
			return list[i];
	return NULL;
}

static bool is_between_words(char byte)
{
	return !rdt_is_word(byte);
}

/* "Target:", "=== client log ===" or "On the NFS server I see:" */
static const char *role_of_heading(struct rdt_str line)
{
	const char *role = NULL;
	size_t len = line.len;

	/* Nearly every line of a log has a digit near its start, and no heading has. */
	for (size_t i = 0; i < len; i++)
		if (rdt_is_digit(line.ptr[i]))
			return NULL;
	for (rdt_str_take_while(&line, is_between_words); line.len;
	     rdt_str_take_while(&line, is_between_words)) {
		struct rdt_str word = rdt_str_take_while(&line, rdt_is_word);
		const char *found = listed(word, roles, RDT_COUNT(roles));

		/* In "target host" the first word is the role. */
		if (found ? role && strcmp(found, "host") != 0 && strcmp(found, "server") != 0
		          : !listed(word, heading_words, RDT_COUNT(heading_words)))
			return NULL;
		role = role ? role : found;
	}
	/* The word on its own may be the end of a wrapped line. */
	return role && strlen(role) < len ? role : NULL;
}

struct rdt_machine rdt_machine_named(struct rdt_str line)
{
	const char *role = line.len <= MAX_HEADING_BYTES ? role_of_heading(line) : NULL;

	if (role)
		return (struct rdt_machine){ rdt_str_of(role), true };
	return (struct rdt_machine){ line.len ? host_of_prompt(line) : line, false };
}
