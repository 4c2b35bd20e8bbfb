/* Identifies names by the field or the rule files' pattern that holds them, whatever their look. */
#include "output/redact/redactor.h"

void rdt_identify(struct rdt_redactor *redactor, struct rdt_str text, struct rdt_alias *alias)
{
	if (alias && text.len)
		rdt_vec_push(redactor->heap, &redactor->identified,
		             (struct rdt_identified){ text.ptr, { text.len, alias } });
}

static bool is_all_of(struct rdt_str text, const char *characters)
{
	for (size_t i = 0; i < text.len; i++)
		if (!strchr(characters, text.ptr[i]))
			return false;
	return true;
}

/* NULL for what is no name, and for an address, which the walk finds anyway. */
static struct rdt_alias *host_alias(struct rdt_redactor *redactor, struct rdt_str name,
                                    bool may_be_new)
{
	struct rdt_alias *known = rdt_alias_known(redactor, name);

	if (known && known->kind == RDT_ALIAS_HOST && known->certain && name.len == known->len)
		return known;
	if (!name.len || !may_be_new || rdt_pos_before(rdt_pos_of(name), "0x") ||
	    rdt_is_among(name, " unknown none null unspec ") || rdt_holds_ipv4(redactor, name))
		return NULL;
	if (memchr(name.ptr, '.', name.len) && is_all_of(name, "0123456789."))
		return rdt_alias_fragment(redactor, RDT_ALIAS_IP, name);
	if (rdt_ambiguity_of(redactor, name) == RDT_NAME_BRIEF && !rdt_is_alpha(*name.ptr))
		return NULL;
	return rdt_alias_certain_host(redactor, name);
}

/* Identifies the host that a word such as [name]:4420, \\name\share or name<4711> begins with. */
static void identify_host(struct rdt_redactor *redactor, struct rdt_str word, bool may_be_new)
{
	while (word.len && (*word.ptr == '[' || *word.ptr == '\\' || *word.ptr == '/'))
		word = rdt_str_skip(word, 1);
	struct rdt_pos pos = rdt_pos_of(word);
	struct rdt_str name = { word.ptr, rdt_host_list_length(pos) };

	if (name.len) {
		rdt_identify(redactor, name,
		             may_be_new ? rdt_alias_host_list(redactor, name) : NULL);
		return;
	}
	while (name.len < word.len && !strchr(":<>()[]\\/@;\"'", word.ptr[name.len]))
		name.len++;
	if (!name.len || rdt_find_storage_name(redactor, pos).len ||
	    rdt_find_address(redactor, pos).len >= name.len)
		return;
	/* Not the user of user@host, nor the first group of an IPv6 address. */
	if (rdt_pos_char(pos, (ptrdiff_t)name.len) == '@' ||
	    (name.len <= 4 && name.len < word.len && is_all_of(word, "0123456789abcdefABCDEF:.") &&
	     !is_all_of(rdt_str_skip(word, name.len + 1), "0123456789")))
		return;
	while (name.len && name.ptr[name.len - 1] == '.')
		name.len--;
	rdt_identify(redactor, name, host_alias(redactor, name, may_be_new));
}

/* A value with blanks, but for those after commas, is prose and no list of hosts. */
static void identify_hosts(struct rdt_redactor *redactor, struct rdt_str value)
{
	bool is_list = true;

	for (size_t i = 1; i < value.len; i++)
		is_list &= value.ptr[i] != ' ' || value.ptr[i - 1] == ',';
	for (struct rdt_pos rest = rdt_pos_of(value); rest.at < rest.end;) {
		struct rdt_str word = { rest.at, rdt_host_list_length(rest) };

		while (!strchr(" ,", rdt_pos_char(rest, (ptrdiff_t)word.len)))
			word.len++;
		if (word.len && (is_list || !rdt_is_digit(*word.ptr)))
			identify_host(redactor, word, is_list);
		rest.at += word.len ? word.len : 1;
	}
}

void rdt_identify_value(struct rdt_redactor *redactor, enum rdt_holding holding,
                        struct rdt_str value)
{
	struct rdt_pos pos = rdt_pos_of(value);

	if (!value.len)
		return;
	if (holding == RDT_HOLDS_HOST ||
	    (holding == RDT_HOLDS_ADDRESS && rdt_digits_at(pos, 16) != value.len))
		identify_hosts(redactor, value);
	else if (holding == RDT_HOLDS_GUID)
		rdt_identify(redactor, value, rdt_alias_guid(redactor, value));
	else if (holding == RDT_HOLDS_USER)
		rdt_identify(redactor, value, rdt_alias_named(redactor, RDT_ALIAS_USER, value));
	else if (holding == RDT_HOLDS_SERIAL)
		rdt_identify(redactor, value, rdt_alias_named(redactor, RDT_ALIAS_SERIAL, value));
	else if (holding == RDT_HOLDS_NQN && !rdt_find_storage_name(redactor, pos).len)
		rdt_identify(redactor, value, rdt_alias_named(redactor, RDT_ALIAS_NQN, value));
}

/* A line may hold several messages, so the search goes on after each match. */
static bool identify_pattern(struct rdt_redactor *redactor, struct rdt_matcher *matcher,
                             uint32_t id, struct rdt_str text)
{
	struct rdt_fields *captures = &redactor->captures;

	for (struct rdt_str rest = text;;) {
		size_t done = 0;

		captures->count = 0;
		if (!rest.len || !rdt_matcher_run(matcher, id, rest, redactor->heap, captures))
			return rest.len < text.len;
		rdt_vec_each(capture, captures) {
			struct rdt_str value = capture->value.text;
			size_t end = (size_t)(value.ptr - rest.ptr) + value.len;

			rdt_identify_value(redactor, rdt_group_holding(capture->name), value);
			done = value.len && end > done ? end : done;
		}
		rest = rdt_str_skip(rest, done ? done : rest.len);
	}
}

const struct rdt_patterns *rdt_redactor_host_patterns(const struct rdt_redactor *redactor)
{
	return redactor->knowledge.of_hosts;
}

void rdt_redactor_learn_hosts(struct rdt_redactor *redactor, struct rdt_str text,
                              struct rdt_str message)
{
	struct rdt_matcher *matcher = redactor->host_matcher;
	const uint32_t *ids = NULL;
	/* The skimmer goes by the message alone, and a line must tell the same if it is not
	 * skimmed. */
	size_t count = rdt_matcher_candidates(matcher, message, &ids)
	                       ? rdt_matcher_candidates(matcher, text, &ids)
	                       : 0;

	for (size_t i = 0; i < count; i++)
		(void)identify_pattern(redactor, matcher, ids[i], text);
}

bool rdt_identify_by_patterns(struct rdt_redactor *redactor, struct rdt_str text)
{
	const uint32_t *ids = NULL;
	size_t count = text.len ? rdt_matcher_candidates(redactor->matcher, text, &ids) : 0;
	bool matched = false;

	for (size_t i = 0; i < count; i++)
		matched |= identify_pattern(redactor, redactor->matcher, ids[i], text);
	if (redactor->hosts_overflowed) {
		struct rdt_str host;

		(void)redactor->split(text, &host);
		rdt_redact_host(redactor, NULL, host);
	}
	return matched;
}
