/* Finds addresses that the log cut short, and those that a hex dump spreads over several words. */
#include "output/redact/redactor.h"

bool rdt_is_cut_at(struct rdt_pos pos)
{
	char next = rdt_pos_char(pos, 0);

	if ((next == '.' || next == ':') && rdt_pos_char(pos, 1) != '.')
		next = rdt_pos_char(pos, 1);
	return !next || next == '\n' || next == '\r' ||
	       ((next == '.' || next & 0x80) && rdt_pos_before(pos, "...|\xe2\x80\xa6"));
}

struct rdt_alias *rdt_alias_fragment(struct rdt_redactor *redactor, enum rdt_alias_kind kind,
                                     struct rdt_str text)
{
	return rdt_alias_in(&redactor->fragments, kind, rdt_alias_key(redactor, text));
}

static bool starts_known_address(const struct rdt_redactor *redactor, const unsigned char *bytes,
                                 size_t count)
{
	return rdt_map_get(&redactor->address_starts, rdt_bytes_key(bytes, count));
}

/* Three numbers are more often a version. */
static bool is_cut_ipv4(const struct rdt_redactor *redactor, struct rdt_pos pos,
                        const struct rdt_groups *groups)
{
	unsigned char bytes[3];

	if (groups->count != 3 || !rdt_groups_pack(groups, 3, 1, bytes) || !bytes[0] ||
	    rdt_pos_char(pos, -1) == '.')
		return false;
	bool is_private =
		(bytes[0] == 192 && bytes[1] == 168) || (bytes[0] == 172 && bytes[1] >> 4 == 1);

	if (!is_private &&
	    !(rdt_is_cut_at(rdt_pos_plus(pos, groups->len)) &&
	      (starts_known_address(redactor, bytes, 2) ||
	       rdt_pos_labelled(pos,
	                        "addr|address|peer|server|ip|src|dst|dest|connection to|ffff"))))
		return false;
	return !rdt_is_in_version(pos, groups->len);
}

/* Times, PCI addresses and SCSI devices have colons too. Returns RDT_ALIAS_KINDS for those. */
static enum rdt_alias_kind kind_of_cut(const struct rdt_redactor *redactor, struct rdt_pos pos,
                                       const struct rdt_groups *groups, size_t width)
{
	size_t count = 4 / width;
	unsigned char bytes[4];

	if (groups->count < count || !rdt_groups_pack(groups, count, width, bytes) ||
	    (rdt_pos_char(pos, -1) == ':' && rdt_is_hex(rdt_pos_char(pos, -2))))
		return RDT_ALIAS_KINDS;
	if (rdt_is_guid_vendor(redactor, bytes))
		return width == 1 ? RDT_ALIAS_MAC : RDT_ALIAS_GUID;
	bool is_known = rdt_is_distinctive(bytes) && starts_known_address(redactor, bytes, 4);

	if (width == 1)
		return is_known || rdt_pos_labelled(pos, "mac|mac address|ether|lladdr")
		               ? RDT_ALIAS_MAC
		               : RDT_ALIAS_KINDS;
	bool is_routed = bytes[0] >> 4 == 2 || bytes[0] >= 0xfc;

	return is_known || groups->count > 4 ||
	                       (groups->count > 2 && is_routed &&
	                        rdt_is_cut_at(rdt_pos_plus(pos, groups->len))) ||
	                       rdt_pos_labelled(pos, "gid|guid")
	               ? RDT_ALIAS_IP
	               : RDT_ALIAS_KINDS;
}

struct rdt_hit rdt_find_cut_address(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	size_t digits = rdt_digits_at(pos, 16);
	enum rdt_alias_kind kind = RDT_ALIAS_KINDS;
	struct rdt_groups groups;

	if (pos.at[digits] == '.') {
		rdt_groups_at(&groups, pos, '.', 10, 3);
		kind = is_cut_ipv4(redactor, pos, &groups) ? RDT_ALIAS_IP : kind;
	} else if (pos.at[digits] == ':' && (digits == 2 || digits == 4)) {
		rdt_groups_at(&groups, pos, ':', 16, digits);
		kind = kind_of_cut(redactor, pos, &groups, digits / 2);
	}
	if (kind == RDT_ALIAS_KINDS)
		return RDT_NO_HIT;
	/* The GID of an IPv4 address may end in dotted numbers, all four or fewer. */
	while (kind == RDT_ALIAS_IP && rdt_pos_char(pos, (ptrdiff_t)groups.len) == '.' &&
	       rdt_is_digit(rdt_pos_char(pos, (ptrdiff_t)groups.len + 1)))
		groups.len += 1 + rdt_digits_at(rdt_pos_plus(pos, groups.len + 1), 10);
	return (struct rdt_hit){ groups.len,
		                 rdt_alias_fragment(redactor, kind,
		                                    (struct rdt_str){ pos.at, groups.len }) };
}

/* Words of one width, each followed by a blank. Returns how many bytes they gave. */
static size_t read_dump(struct rdt_pos pos, size_t digits, unsigned char *bytes, size_t *ends)
{
	size_t count = 0;

	for (size_t at = 0; count < RDT_GID_BYTES &&
	                    rdt_digits_at(rdt_pos_plus(pos, at), 16) == digits &&
	                    !rdt_is_alnum(rdt_pos_char(pos, (ptrdiff_t)(at + digits)));) {
		rdt_unhex(pos.at + at, digits, bytes + count, digits / 2);
		at += digits;
		for (size_t i = 0; i < digits / 2; i++)
			ends[count++] = at;
		if (rdt_pos_char(pos, (ptrdiff_t)at) != ' ')
			break;
		/* hexdump(1) has two in the middle of a row. */
		at += rdt_pos_char(pos, (ptrdiff_t)at + 1) == ' ' ? 2 : 1;
	}
	return count;
}

/* How many of the bytes are an address, or 0. */
static size_t address_bytes(const struct rdt_redactor *redactor, const unsigned char *bytes,
                            size_t count)
{
	static const unsigned char link_local[8] = { 0xfe, 0x80 };
	static const size_t sizes[] = { RDT_GID_BYTES, RDT_MAC_BYTES, 4 };

	if (count == RDT_GID_BYTES && (!memcmp(bytes, link_local, sizeof(link_local)) ||
	                               (rdt_is_mapped_ipv4(bytes) && bytes[12] && bytes[12] < 224)))
		return RDT_GID_BYTES;
	if (count >= RDT_GUID_BYTES && rdt_is_guid(redactor, bytes))
		return RDT_GUID_BYTES;
	if (count < 4 || !rdt_is_distinctive(bytes) || !starts_known_address(redactor, bytes, 3))
		return 0;
	for (size_t i = 0; i < RDT_COUNT(sizes); i++)
		if (sizes[i] <= count && rdt_known_address(redactor, bytes, sizes[i]))
			return sizes[i];
	return 0;
}

struct rdt_hit rdt_find_dumped_address(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	size_t digits = rdt_digits_at(pos, 16), ends[RDT_GID_BYTES];
	unsigned char bytes[RDT_GID_BYTES];

	if (digits != 2 && digits != 4 && digits != 8)
		return RDT_NO_HIT;
	size_t count = address_bytes(redactor, bytes, read_dump(pos, digits, bytes, ends));

	/* One word alone is a register's value. */
	if (2 * count <= digits)
		return RDT_NO_HIT;
	return rdt_address_hit(redactor, count == RDT_GUID_BYTES ? RDT_ALIAS_GUID : RDT_ALIAS_IP,
	                       bytes, count, ends[count - 1]);
}
