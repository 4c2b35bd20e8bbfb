/* Finds the names of hosts, users and storage: by their form or their place. */
#include "output/redact/scan.h"

#define CONTAINER_NAME_DIGITS 12
#define MAX_PREFIX_BYTES 512

/* Those that are not also common endings of files and settings. */
static const char domains[] =
	" com org net edu gov mil int io ai cloud local localdomain lan internal intranet corp "
	"cluster"
	" example invalid arpa at au be br ca ch cn cz de dk es eu fi fr hk ie il it jp kr nl no nz"
	" pt ru se sg tw uk us za ";
static const char units[] = " service slice socket mount device scope target timer ";

static const struct rdt_sighting nothing;

struct rdt_str rdt_name_at(struct rdt_spot spot)
{
	struct rdt_str name = { spot.at, 0 };

	for (size_t len = 0; len < RDT_MAX_NAME_BYTES; len++) {
		char c = rdt_spot_char(spot, (ptrdiff_t)len);

		if (rdt_is_alnum(c))
			name.len = len + 1;
		else if (c != '.' && c != '-' && c != '_')
			break;
	}
	return name;
}

struct rdt_sighting rdt_sight_storage_name(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	struct rdt_str name = { spot.at, 4 };

	if (rdt_spot_char(spot, 3) != '.' || !rdt_spot_sees(spot, "nqn|iqn|eui|naa") ||
	    rdt_hex_digit(rdt_spot_char(spot, 4)) < 0)
		return nothing;
	for (size_t len = 4;
	     !strchr(" \t\r\n\"'`,;()[]<>{}\\/|", rdt_spot_char(spot, (ptrdiff_t)len)); len++)
		if (!strchr(".:!?", spot.at[len]))
			name.len = len + 1;
	enum rdt_secret_kind kind = rdt_spot_sees(spot, "nqn")   ? RDT_SECRET_NQN
	                            : rdt_spot_sees(spot, "iqn") ? RDT_SECRET_IQN
	                                                         : RDT_SECRET_EUI;

	return (struct rdt_sighting){ name.len, rdt_secret_named(redactor, kind, name) };
}

/* Empty if there is only one. */
static struct rdt_str last_label(struct rdt_str name)
{
	size_t at = name.len;

	while (at && name.ptr[at - 1] != '.')
		at--;
	return rdt_str_skip(name, at ? at : name.len);
}

static bool is_in_known_domain(struct rdt_redactor *redactor, struct rdt_str name)
{
	for (const char *dot; redactor->domains.count && (dot = memchr(name.ptr, '.', name.len));
	     name = rdt_str_skip(name, (size_t)(dot + 1 - name.ptr)))
		if (rdt_map_get(&redactor->domains, rdt_secret_key(redactor, name)))
			return true;
	return false;
}

/* The longest start of the name that ends in a domain, as in node1.example.com.log. */
static size_t qualified_length(struct rdt_redactor *redactor, struct rdt_str name)
{
	for (struct rdt_str label; (label = last_label(name)).len; name.len -= label.len + 1)
		if (rdt_is_among(label, domains) || is_in_known_domain(redactor, name))
			return rdt_is_wordy(redactor, name) ? 0 : name.len;
	return 0;
}

/* One that begins with a digit is more often a number, a device's id or a date with its hour. */
static bool may_be_host(struct rdt_str name)
{
	struct rdt_spot spot = rdt_spot_of(name);

	if (rdt_is_alpha(*name.ptr))
		return true;
	if (rdt_digits_at(spot, 16) == name.len)
		return name.len >= CONTAINER_NAME_DIGITS && rdt_digits_at(spot, 10) < name.len;
	size_t letters = 0;

	for (size_t i = 0; i < name.len; i++)
		letters += rdt_is_alpha(name.ptr[i]);
	return letters > 2 && !rdt_spot_sees(spot, "0x");
}

/* Passes over ":123", and says whether it was there. */
static bool skip_number(struct rdt_spot *spot)
{
	if (rdt_spot_char(*spot, 0) != ':' || !rdt_is_digit(rdt_spot_char(*spot, 1)))
		return false;
	for (spot->at++; rdt_is_digit(rdt_spot_char(*spot, 0));)
		spot->at++;
	return true;
}

/* NCCL's host:pid:tid, and [host:pid] from UCX and Open MPI. A lockup names its task so too. */
static bool is_process_tag(struct rdt_spot spot, struct rdt_str name)
{
	struct rdt_spot after = rdt_spot_plus(spot, name.len);

	if (!skip_number(&after) || rdt_spot_follows(spot, "! [|/") ||
	    rdt_is_among(last_label(name), " c h cc cpp cu py go rs "))
		return false;
	if (skip_number(&after) && rdt_spot_sees(after, " [| nccl"))
		return true;
	return rdt_spot_follows(spot, "[") && rdt_spot_sees(after, "]| |:");
}

/* Not a Lustre network, a unit of systemd, a device's parent or a symbol's version. */
static bool is_login_host(struct rdt_spot spot)
{
	struct rdt_str name = rdt_name_at(spot), stem = name;
	bool hex = true;

	for (size_t i = 0; i < name.len; i++)
		hex &= rdt_hex_digit(name.ptr[i]) >= 0;
	while (stem.len && rdt_is_digit(stem.ptr[stem.len - 1]))
		stem.len--;
	return !(hex && name.len > 3) && name.len && may_be_host(name) &&
	       !rdt_is_among(stem, " o2ib tcp lo gni kfi efa if eth ib bond tty ttys none plt ") &&
	       !rdt_is_among(last_label(name), units) &&
	       !rdt_spot_sees(spot, "glibc|ibverbs|rdmacm");
}

static bool is_user(struct rdt_redactor *redactor, struct rdt_spot spot, struct rdt_str name)
{
	struct rdt_spot after = rdt_spot_plus(spot, name.len);

	if (rdt_spot_char(spot, -1) == '/' && rdt_spot_follows(spot, "/home/|/users/|/homes/"))
		return true;
	if (rdt_spot_char(after, 0) != '@')
		return false;
	after.at++;
	return is_login_host(after) || rdt_sight_ipv4(redactor, after).len;
}

/* Where syslog and pdsh put a host, and what else may stand there. */
static bool is_in_prefix(struct rdt_spot spot, struct rdt_str name)
{
	struct rdt_spot after = rdt_spot_plus(spot, name.len);
	char before = rdt_spot_char(spot, -2);

	if (spot.at == spot.start)
		return rdt_spot_sees(after, ": ");
	if (spot.at - spot.start == 1)
		return rdt_spot_follows(spot, "[") && rdt_spot_sees(after, "]");
	if (spot.at - spot.start > MAX_PREFIX_BYTES || spot.at[-1] != ' ' ||
	    !(rdt_is_digit(before) || before == ']' || before == 'Z' || before == 'C' ||
	      before == 'T') ||
	    !rdt_spot_sees(after, " "))
		return false;
	after.at++;
	after.at += rdt_name_at(after).len;
	return rdt_spot_sees(after, ": |[| - ") &&
	       !memchr(spot.start, '(', (size_t)(spot.at - spot.start));
}

/* A parallel shell's prefix that the reader takes for a driver's name, as it has an underscore. */
static bool is_before_stamp(struct rdt_spot spot, struct rdt_str name)
{
	struct rdt_spot after = rdt_spot_plus(spot, name.len);

	if (spot.at > spot.start || !rdt_spot_sees(after, ": [") ||
	    !memchr(name.ptr, '_', name.len))
		return false;
	for (after.at += 3; rdt_spot_char(after, 0) == ' ';)
		after.at++;
	after.at += rdt_digits_at(after, 10);
	return rdt_spot_char(after, 0) == '.' && rdt_digits_at(rdt_spot_plus(after, 1), 10) == 6;
}

/* Whether the place alone shows it to be a host, even if it is a word. */
static bool is_surely_host(struct rdt_spot spot, struct rdt_str name)
{
	struct rdt_spot after = rdt_spot_plus(spot, name.len);

	return (rdt_spot_follows(spot, "@") && rdt_is_alnum(rdt_spot_char(spot, -2)) &&
	        is_login_host(spot)) ||
	       is_process_tag(spot, name) || is_before_stamp(spot, name) ||
	       rdt_spot_sees(after, "@o2ib|@tcp") || rdt_spot_follows(spot, "hostname=");
}

static bool is_likely_host(struct rdt_spot spot, struct rdt_str name)
{
	struct rdt_spot after = rdt_spot_plus(spot, name.len);

	return rdt_spot_labelled(spot,
	                         "hostname|local host|remote host|peer host|on host|on node") ||
	       rdt_spot_follows(spot, "host=|node=|server=|://| //|\\\\") ||
	       (rdt_spot_sees(after, ":/") && !rdt_spot_sees(after, "://")) ||
	       (rdt_spot_sees(after, " kernel: ") && is_in_prefix(spot, name));
}

bool rdt_is_in_host_place(struct rdt_spot spot, struct rdt_str name)
{
	return is_in_prefix(spot, name) || is_likely_host(spot, name) || is_surely_host(spot, name);
}

/* A known host with a domain of any kind, as in node1.ib.rack, and not a file that is named for it.
 */
static bool has_own_domain(struct rdt_redactor *redactor, struct rdt_str name)
{
	struct rdt_str label = last_label(name);
	const char *dot = memchr(name.ptr, '.', name.len);

	if (!dot || rdt_is_among(label, " log txt gz xz zst json out err ") ||
	    rdt_is_among(label, units))
		return false;
	const struct rdt_secret *first =
		rdt_secret_known(redactor, (struct rdt_str){ name.ptr, (size_t)(dot - name.ptr) });

	if (!first || first->kind != RDT_SECRET_HOST)
		return false;
	if (first->form == RDT_NAME_DISTINCT)
		return dot + 1 != label.ptr || !rdt_is_wordy(redactor, label);
	return first->form == RDT_NAME_WORD && first->certain && dot + 1 != label.ptr &&
	       !rdt_is_wordy(redactor, name);
}

/* A cloud's ip-10-0-0-7 spells out the address. */
static bool is_cloud_host(struct rdt_spot spot, struct rdt_str name)
{
	return rdt_spot_sees(spot, "ip-") && rdt_is_digit(rdt_spot_char(spot, 3)) &&
	       rdt_glob("*-*-*-*-*", name);
}

bool rdt_holds_ipv4(struct rdt_redactor *redactor, struct rdt_str text)
{
	for (struct rdt_spot spot = rdt_spot_of(text); spot.at < spot.end; spot.at++)
		if (rdt_is_digit(*spot.at) && !rdt_is_digit(rdt_spot_char(spot, -1)) &&
		    rdt_sight_ipv4(redactor, spot).len)
			return true;
	return false;
}

/* Most words are plain, with a blank before them and no label that could make them a name. */
static bool is_plain(struct rdt_spot spot, struct rdt_str name)
{
	struct rdt_spot after = rdt_spot_plus(spot, name.len);
	char next = rdt_spot_char(after, 0);
	bool lettered = false;

	for (size_t i = 0; i < name.len; i++)
		lettered |= rdt_is_alpha(name.ptr[i]);
	if (!lettered)
		return rdt_spot_char(spot, -1) != '/';
	/* As a driver's name before its message. */
	if (next == ':' && rdt_spot_char(after, 1) == ' ')
		next = ' ';
	if (rdt_spot_char(spot, -1) != ' ' || next == ':' || next == '@' ||
	    memchr(name.ptr, '.', name.len) || memchr(name.ptr, '-', name.len))
		return false;
	return !rdt_spot_sees(after, " kernel:") &&
	       !rdt_spot_labelled(spot, "nqn|subsystem|name|host|node");
}

static struct rdt_sighting sight_new(struct rdt_redactor *redactor, struct rdt_spot spot,
                                     struct rdt_str name)
{
	size_t len = qualified_length(redactor, name);

	if (is_user(redactor, spot, name))
		return (struct rdt_sighting){ name.len,
			                      rdt_secret_named(redactor, RDT_SECRET_USER, name) };
	if ((rdt_spot_labelled(spot, "nqn") ||
	     rdt_spot_follows(spot, "for subsystem |to subsystem |subsystem \"")) &&
	    !rdt_is_wordy(redactor, name))
		return (struct rdt_sighting){ name.len,
			                      rdt_secret_named(redactor, RDT_SECRET_NQN, name) };
	if (!len && may_be_host(name) &&
	    (is_surely_host(spot, name) || is_cloud_host(spot, name) ||
	     has_own_domain(redactor, name) ||
	     (is_likely_host(spot, name) && !rdt_is_wordy(redactor, name))))
		len = name.len;
	name.len = len;
	if (!len || rdt_holds_ipv4(redactor, name))
		return nothing;
	return (struct rdt_sighting){ len, rdt_secret_host(redactor, name) };
}

struct rdt_sighting rdt_sight_name(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	struct rdt_sighting known = rdt_sight_known(redactor, spot), fresh;
	char before = rdt_spot_char(spot, -1);

	if ((before == '.' || before == '-' || before == '_') &&
	    rdt_is_alnum(rdt_spot_char(spot, -2)))
		return known;
	struct rdt_str name = rdt_name_at(spot);

	/* The name may end in a dash, as in gpu-[1-4]. */
	if (rdt_spot_char(spot, (ptrdiff_t)name.len) == '[' ||
	    rdt_spot_char(spot, (ptrdiff_t)name.len + 1) == '[') {
		fresh = rdt_sight_host_list(redactor, spot);
		if (fresh.len > known.len)
			return fresh;
	}
	if (known.len >= name.len || is_plain(spot, name))
		return known;
	fresh = sight_new(redactor, spot, name);
	return fresh.len > known.len ? fresh : known;
}
