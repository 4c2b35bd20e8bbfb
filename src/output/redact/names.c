/* Finds the names of hosts, users and storage: by their look or their place. */
#include "output/redact/redactor.h"

#define CONTAINER_NAME_DIGITS 12
#define MAX_PREFIX_BYTES 512

/* Top-level domains, but for those that are also common endings of files and settings. */
static const char domains[] =
	" com org net edu gov mil int io ai cloud local localdomain lan internal intranet corp"
	" cluster example invalid arpa at au be br ca ch cn cz de dk es eu fi fr hk ie il it jp"
	" kr nl no nz pt ru se sg tw uk us za ";
static const char units[] = " service slice socket mount device scope target timer ";

struct rdt_str rdt_name_at(struct rdt_pos pos)
{
	struct rdt_str name = { pos.at, 0 };

	for (size_t len = 0; len < RDT_MAX_NAME_BYTES; len++) {
		char c = rdt_pos_char(pos, (ptrdiff_t)len);

		if (rdt_is_alnum(c))
			name.len = len + 1;
		else if (c != '.' && c != '-' && c != '_')
			break;
	}
	return name;
}

struct rdt_hit rdt_find_storage_name(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	struct rdt_str name = { pos.at, 4 };

	if (rdt_pos_char(pos, 3) != '.' || !rdt_pos_before(pos, "nqn|iqn|eui|naa") ||
	    !rdt_is_hex(rdt_pos_char(pos, 4)))
		return RDT_NO_HIT;
	for (size_t len = 4;
	     !strchr(" \t\r\n\"'`,;()[]<>{}\\/|", rdt_pos_char(pos, (ptrdiff_t)len)); len++)
		if (!strchr(".:!?", pos.at[len]))
			name.len = len + 1;
	enum rdt_alias_kind kind = rdt_pos_before(pos, "nqn")   ? RDT_ALIAS_NQN
	                           : rdt_pos_before(pos, "iqn") ? RDT_ALIAS_IQN
	                                                        : RDT_ALIAS_EUI;

	return (struct rdt_hit){ name.len, rdt_alias_named(redactor, kind, name) };
}

/* What follows the last dot. Empty if there is no dot. */
static struct rdt_str last_label(struct rdt_str name)
{
	const char *dot = memrchr(name.ptr, '.', name.len), *end = name.ptr + name.len;

	return rdt_between(dot ? dot + 1 : end, end);
}

static bool is_in_known_domain(struct rdt_redactor *redactor, struct rdt_str name)
{
	for (const char *dot; redactor->domains.count && (dot = memchr(name.ptr, '.', name.len));
	     name = rdt_str_skip(name, (size_t)(dot + 1 - name.ptr)))
		if (rdt_map_get(&redactor->domains, rdt_alias_key(redactor, name)))
			return true;
	return false;
}

/* The longest start of the name that ends in a domain, as in node1.example.com.log. */
static size_t qualified_length(struct rdt_redactor *redactor, struct rdt_str name)
{
	for (struct rdt_str label; (label = last_label(name)).len; name.len -= label.len + 1)
		if (rdt_is_among(label, domains) || is_in_known_domain(redactor, name))
			return rdt_is_ambiguous(redactor, name) ? 0 : name.len;
	return 0;
}

/* One that begins with a digit is more often a number, a device's id or a date with its hour. */
static bool may_be_host(struct rdt_str name)
{
	struct rdt_pos pos = rdt_pos_of(name);

	if (rdt_is_alpha(*name.ptr))
		return true;
	if (rdt_digits_at(pos, 16) == name.len)
		return name.len >= CONTAINER_NAME_DIGITS && rdt_digits_at(pos, 10) < name.len;
	return rdt_count_if(name, rdt_is_alpha) > 2 && !rdt_pos_before(pos, "0x");
}

/* Passes over ":123", and says whether it was there. */
static bool skip_number(struct rdt_pos *pos)
{
	size_t digits = rdt_pos_char(*pos, 0) == ':' ? rdt_run_at(*pos, 1, rdt_is_digit) : 0;

	pos->at += digits ? 1 + digits : 0;
	return digits;
}

/* NCCL's host:pid:tid, and [host:pid] of UCX and Open MPI, but not a lockup's [task:pid]. */
static bool is_process_tag(struct rdt_pos pos, struct rdt_str name)
{
	struct rdt_pos after = rdt_pos_plus(pos, name.len);

	if (!skip_number(&after) || rdt_pos_after(pos, "! [|/") ||
	    rdt_is_among(last_label(name), " c h cc cpp cu py go rs "))
		return false;
	if (skip_number(&after) && rdt_pos_before(after, " [| nccl"))
		return true;
	return rdt_pos_after(pos, "[") && rdt_pos_before(after, "]| |:");
}

/* What follows an @, unless it is a Lustre network, a unit of systemd, a device's parent or a
 * symbol's version. */
static bool is_login_host(struct rdt_pos pos)
{
	struct rdt_str name = rdt_name_at(pos), stem = name;
	bool hex = rdt_count_if(name, rdt_is_hex) == name.len;

	while (stem.len && rdt_is_digit(stem.ptr[stem.len - 1]))
		stem.len--;
	return !(hex && name.len > 3) && name.len && may_be_host(name) &&
	       !rdt_is_among(stem, " o2ib tcp lo gni kfi efa if eth ib bond tty ttys none plt ") &&
	       !rdt_is_among(last_label(name), units) &&
	       !rdt_pos_before(rdt_pos_plus(pos, name.len), ": <") &&
	       !rdt_pos_before(pos, "glibc|ibverbs|rdmacm");
}

static bool is_user(struct rdt_redactor *redactor, struct rdt_pos pos, struct rdt_str name)
{
	struct rdt_pos after = rdt_pos_plus(pos, name.len);

	if (rdt_pos_char(pos, -1) == '/' && rdt_pos_after(pos, "/home/|/users/|/homes/"))
		return true;
	if (rdt_pos_char(after, 0) != '@')
		return false;
	after.at++;
	return is_login_host(after) || rdt_find_ipv4(redactor, after).len;
}

/* Where syslog and pdsh put a host, and what else may stand there. */
static bool is_in_prefix(struct rdt_pos pos, struct rdt_str name)
{
	struct rdt_pos after = rdt_pos_plus(pos, name.len);
	char before = rdt_pos_char(pos, -2);

	if (pos.at == pos.start)
		return rdt_pos_before(after, ": ");
	if (pos.at - pos.start == 1)
		return rdt_pos_after(pos, "[") && rdt_pos_before(after, "]");
	if (pos.at - pos.start > MAX_PREFIX_BYTES || pos.at[-1] != ' ' ||
	    !(rdt_is_digit(before) || before == ']' || before == 'Z' || before == 'C' ||
	      before == 'T') ||
	    !rdt_pos_before(after, " "))
		return false;
	after.at++;
	after.at += rdt_name_at(after).len;
	return rdt_pos_before(after, ": |[| - ") &&
	       !memchr(pos.start, '(', (size_t)(pos.at - pos.start));
}

/* A parallel shell's prefix that the reader takes for a driver's name, as it has an underscore. */
static bool is_before_stamp(struct rdt_pos pos, struct rdt_str name)
{
	struct rdt_pos after = rdt_pos_plus(pos, name.len);

	if (pos.at > pos.start || !rdt_pos_before(after, ": [") || !memchr(name.ptr, '_', name.len))
		return false;
	for (after.at += 3; rdt_pos_char(after, 0) == ' ';)
		after.at++;
	after.at += rdt_digits_at(after, 10);
	return rdt_pos_char(after, 0) == '.' && rdt_digits_at(rdt_pos_plus(after, 1), 10) == 6;
}

/* Whether the place alone shows it to be a host, even if it is a word. */
static bool is_surely_host(struct rdt_pos pos, struct rdt_str name)
{
	struct rdt_pos after = rdt_pos_plus(pos, name.len);

	return (rdt_pos_after(pos, "@") && rdt_is_alnum(rdt_pos_char(pos, -2)) &&
	        is_login_host(pos)) ||
	       is_process_tag(pos, name) || is_before_stamp(pos, name) ||
	       rdt_pos_before(after, "@o2ib|@tcp") || rdt_pos_after(pos, "hostname=");
}

static bool is_likely_host(struct rdt_pos pos, struct rdt_str name)
{
	struct rdt_pos after = rdt_pos_plus(pos, name.len);

	return rdt_pos_labelled(pos, "hostname|local host|remote host|peer host|on host|on node") ||
	       rdt_pos_after(pos, "host=|node=|server=|://| //|\\\\") ||
	       (rdt_pos_before(after, ":/") && !rdt_pos_before(after, "://")) ||
	       (rdt_pos_before(after, " kernel: ") && is_in_prefix(pos, name));
}

bool rdt_is_in_host_place(struct rdt_pos pos, struct rdt_str name)
{
	return is_in_prefix(pos, name) || is_likely_host(pos, name) || is_surely_host(pos, name);
}

/* A known host with any domain, as in node1.ib.rack, but not a file that is named for it. */
static bool has_own_domain(struct rdt_redactor *redactor, struct rdt_str name)
{
	struct rdt_str label = last_label(name);
	const char *dot = memchr(name.ptr, '.', name.len);

	if (!dot || rdt_is_among(label, " log txt gz xz zst json out err ") ||
	    rdt_is_among(label, units))
		return false;
	const struct rdt_alias *first = rdt_alias_known(redactor, rdt_between(name.ptr, dot));

	if (!first || first->kind != RDT_ALIAS_HOST)
		return false;
	if (first->ambiguity == RDT_NAME_DISTINCT)
		return dot + 1 != label.ptr || !rdt_is_ambiguous(redactor, label);
	return first->ambiguity == RDT_NAME_WORD && first->certain && dot + 1 != label.ptr &&
	       !rdt_is_ambiguous(redactor, name);
}

/* A cloud's ip-10-0-0-7 spells out the address. */
static bool is_cloud_host(struct rdt_pos pos, struct rdt_str name)
{
	return rdt_pos_before(pos, "ip-") && rdt_is_digit(rdt_pos_char(pos, 3)) &&
	       rdt_glob("*-*-*-*-*", name);
}

bool rdt_holds_ipv4(struct rdt_redactor *redactor, struct rdt_str text)
{
	for (struct rdt_pos pos = rdt_pos_of(text); pos.at < pos.end; pos.at++)
		if (rdt_is_digit(*pos.at) && !rdt_is_digit(rdt_pos_char(pos, -1)) &&
		    rdt_find_ipv4(redactor, pos).len)
			return true;
	return false;
}

/* Most words are plain, with a blank before them and no label that could make them a name. */
static bool is_plain(struct rdt_pos pos, struct rdt_str name)
{
	struct rdt_pos after = rdt_pos_plus(pos, name.len);
	char next = rdt_pos_char(after, 0);

	if (!rdt_count_if(name, rdt_is_alpha))
		return rdt_pos_char(pos, -1) != '/';
	/* As a driver's name before its message. */
	if (next == ':' && rdt_pos_char(after, 1) == ' ')
		next = ' ';
	if (rdt_pos_char(pos, -1) != ' ' || next == ':' || next == '@' ||
	    memchr(name.ptr, '.', name.len) || memchr(name.ptr, '-', name.len))
		return false;
	return !rdt_pos_before(after, " kernel:") &&
	       !rdt_pos_labelled(pos, "nqn|subsystem|name|host|node");
}

static struct rdt_hit find_new(struct rdt_redactor *redactor, struct rdt_pos pos,
                               struct rdt_str name)
{
	size_t len = qualified_length(redactor, name);

	if (is_user(redactor, pos, name))
		return (struct rdt_hit){ name.len,
			                 rdt_alias_named(redactor, RDT_ALIAS_USER, name) };
	if ((rdt_pos_labelled(pos, "nqn") ||
	     rdt_pos_after(pos, "for subsystem |to subsystem |subsystem \"")) &&
	    !rdt_is_ambiguous(redactor, name))
		return (struct rdt_hit){ name.len, rdt_alias_named(redactor, RDT_ALIAS_NQN, name) };
	if (!len && may_be_host(name) &&
	    (is_surely_host(pos, name) || is_cloud_host(pos, name) ||
	     has_own_domain(redactor, name) ||
	     (is_likely_host(pos, name) && !rdt_is_ambiguous(redactor, name))))
		len = name.len;
	name.len = len;
	if (!len || rdt_holds_ipv4(redactor, name))
		return RDT_NO_HIT;
	return (struct rdt_hit){ len, rdt_alias_host(redactor, name) };
}

struct rdt_hit rdt_find_name(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	struct rdt_hit known = rdt_find_known(redactor, pos), fresh;
	char before = rdt_pos_char(pos, -1);

	if ((before == '.' || before == '-' || before == '_') &&
	    rdt_is_alnum(rdt_pos_char(pos, -2)))
		return known;
	struct rdt_str name = rdt_name_at(pos);

	/* The name may end in a dash, as in gpu-[1-4]. */
	if (rdt_pos_char(pos, (ptrdiff_t)name.len) == '[' ||
	    rdt_pos_char(pos, (ptrdiff_t)name.len + 1) == '[') {
		fresh = rdt_find_host_list(redactor, pos);
		if (fresh.len > known.len)
			return fresh;
	}
	if (known.len >= name.len || is_plain(pos, name))
		return known;
	fresh = find_new(redactor, pos, name);
	return fresh.len > known.len ? fresh : known;
}
