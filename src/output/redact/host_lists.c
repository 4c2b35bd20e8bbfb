/* Finds lists of hosts in Slurm's notation, which spell none of their names whole. */
#include "output/redact/redactor.h"

#include "util/hostlist.h"

/* Past this many names, a list's own hosts are no longer added to them. */
#define MAX_NAMES 200000
/* In one name, as rack[1-4]n[01-16] has two. */
#define MAX_BRACKETS 4

size_t rdt_host_list_length(struct rdt_pos pos)
{
	bool inside = false, ranged = false;
	size_t len = 0, whole = 0, brackets = 0;

	for (char c;
	     (c = rdt_pos_char(pos, (ptrdiff_t)len)) && (ranged || len < RDT_MAX_NAME_BYTES);
	     len++) {
		if (c == '[' && ++brackets > MAX_BRACKETS)
			break;
		if (c == (inside ? ']' : '['))
			inside = !inside;
		else if (inside ? !rdt_is_digit(c) && c != '-' && c != ','
		                : !rdt_is_word(c) && c != '-')
			break;
		ranged |= inside && (c == '-' || c == ',');
		if (!inside && ranged && (c == ']' || rdt_is_alnum(c)))
			whole = len + 1;
	}
	return whole;
}

struct rdt_alias *rdt_alias_host_list(struct rdt_redactor *redactor, struct rdt_str list)
{
	if (!rdt_alias_known(redactor, list) && redactor->names.count < MAX_NAMES) {
		struct rdt_heap *heap = rdt_heap_child(redactor->heap);
		struct rdt_names hosts = { 0 };

		(void)rdt_hostlist_expand(heap, list, &hosts);
		rdt_vec_each(host, &hosts)
			(void)rdt_alias_certain_host(redactor, rdt_str_of(*host));
		rdt_heap_free(heap);
	}
	return rdt_alias_named(redactor, RDT_ALIAS_HOST, list);
}

struct rdt_hit rdt_find_host_list(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	struct rdt_str list = { pos.at, rdt_host_list_length(pos) };
	const char *open = memchr(list.ptr, '[', list.len);
	size_t stem = open ? (size_t)(open - list.ptr) : 0;
	char name[2 * RDT_MAX_NAME_BYTES];

	if (!stem || stem > RDT_MAX_NAME_BYTES)
		return RDT_NO_HIT;
	memcpy(name, list.ptr, stem);
	for (pos.at = open; *pos.at != ']';) {
		size_t digits = rdt_digits_at(rdt_pos_plus(pos, 1), 10);

		memcpy(name + stem, pos.at + 1, digits);
		const struct rdt_alias *host =
			rdt_alias_known(redactor, (struct rdt_str){ name, stem + digits });

		if (host && host->kind == RDT_ALIAS_HOST)
			return (struct rdt_hit){ list.len, rdt_alias_host_list(redactor, list) };
		pos.at += 1 + digits;
	}
	return RDT_NO_HIT;
}
