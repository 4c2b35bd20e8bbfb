/* Finds addresses that the log cut short, and those that a hex dump spreads over several words. */
#include "output/redact/scan.h"

static const struct rdt_sighting nothing;

bool rdt_is_cut_at(struct rdt_spot spot)
{
	char next = rdt_spot_char(spot, 0);

	if ((next == '.' || next == ':') && rdt_spot_char(spot, 1) != '.')
		next = rdt_spot_char(spot, 1);
	return !next || next == '\n' || next == '\r' ||
	       ((next == '.' || next & 0x80) && rdt_spot_sees(spot, "...|\xe2\x80\xa6"));
}

struct rdt_secret *rdt_secret_fragment(struct rdt_redactor *redactor, enum rdt_secret_kind kind,
                                       struct rdt_str text)
{
	return rdt_secret_in(&redactor->fragments, kind, rdt_secret_key(redactor, text));
}

static bool starts_known_address(const struct rdt_redactor *redactor, const unsigned char *bytes,
                                 size_t count)
{
	return rdt_map_get(&redactor->address_starts, rdt_bytes_key(bytes, count));
}

/* Three numbers are more often a version. */
static bool is_cut_ipv4(const struct rdt_redactor *redactor, struct rdt_spot spot,
                        const struct rdt_groups *groups)
{
	unsigned char bytes[3];

	if (groups->count != 3 || !rdt_groups_pack(groups, 3, 1, bytes) || !bytes[0] ||
	    rdt_spot_char(spot, -1) == '.')
		return false;
	bool is_private =
		(bytes[0] == 192 && bytes[1] == 168) || (bytes[0] == 172 && bytes[1] >> 4 == 1);

	if (!is_private &&
	    !(rdt_is_cut_at(rdt_spot_plus(spot, groups->len)) &&
	      (starts_known_address(redactor, bytes, 2) ||
	       rdt_spot_labelled(spot,
	                         "addr|address|peer|server|ip|src|dst|dest|connection to|ffff"))))
		return false;
	return !rdt_is_in_version(spot, groups->len);
}

/* Times, PCI addresses and SCSI devices have colons too. Returns RDT_SECRET_KINDS for those. */
static enum rdt_secret_kind kind_of_cut(const struct rdt_redactor *redactor, struct rdt_spot spot,
                                        const struct rdt_groups *groups, size_t width)
{
	size_t count = 4 / width;
	unsigned char bytes[4];

	if (groups->count < count || !rdt_groups_pack(groups, count, width, bytes) ||
	    (rdt_spot_char(spot, -1) == ':' && rdt_hex_digit(rdt_spot_char(spot, -2)) >= 0))
		return RDT_SECRET_KINDS;
	if (rdt_is_guid_vendor(redactor, bytes))
		return width == 1 ? RDT_SECRET_MAC : RDT_SECRET_GUID;
	bool is_known = rdt_is_telling(bytes) && starts_known_address(redactor, bytes, 4);

	if (width == 1)
		return is_known || rdt_spot_labelled(spot, "mac|mac address|ether|lladdr")
		               ? RDT_SECRET_MAC
		               : RDT_SECRET_KINDS;
	bool is_routed = bytes[0] >> 4 == 2 || bytes[0] >= 0xfc;

	return is_known || groups->count > 4 ||
	                       (groups->count > 2 && is_routed &&
	                        rdt_is_cut_at(rdt_spot_plus(spot, groups->len))) ||
	                       rdt_spot_labelled(spot, "gid|guid")
	               ? RDT_SECRET_IP
	               : RDT_SECRET_KINDS;
}

struct rdt_sighting rdt_sight_cut_address(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	size_t digits = rdt_digits_at(spot, 16);
	enum rdt_secret_kind kind = RDT_SECRET_KINDS;
	struct rdt_groups groups;

	if (spot.at[digits] == '.') {
		rdt_groups_at(&groups, spot, '.', 10, 3);
		kind = is_cut_ipv4(redactor, spot, &groups) ? RDT_SECRET_IP : kind;
	} else if (spot.at[digits] == ':' && (digits == 2 || digits == 4)) {
		rdt_groups_at(&groups, spot, ':', 16, digits);
		kind = kind_of_cut(redactor, spot, &groups, digits / 2);
	}
	if (kind == RDT_SECRET_KINDS)
		return nothing;
	/* The GID of an IPv4 address may end in that form, whole or not. */
	while (kind == RDT_SECRET_IP && rdt_spot_char(spot, (ptrdiff_t)groups.len) == '.' &&
	       rdt_is_digit(rdt_spot_char(spot, (ptrdiff_t)groups.len + 1)))
		groups.len += 1 + rdt_digits_at(rdt_spot_plus(spot, groups.len + 1), 10);
	return (struct rdt_sighting){
		groups.len,
		rdt_secret_fragment(redactor, kind, (struct rdt_str){ spot.at, groups.len })
	};
}

/* Words of one width, each followed by a blank. Returns how many bytes they gave. */
static size_t read_dump(struct rdt_spot spot, size_t digits, unsigned char *bytes, size_t *ends)
{
	size_t count = 0;

	for (size_t at = 0; count < RDT_GID_BYTES &&
	                    rdt_digits_at(rdt_spot_plus(spot, at), 16) == digits &&
	                    !rdt_is_alnum(rdt_spot_char(spot, (ptrdiff_t)(at + digits)));) {
		for (size_t end = at + digits; at < end; at += 2) {
			bytes[count] = (unsigned char)((unsigned)rdt_hex_digit(spot.at[at]) << 4 |
			                               (unsigned)rdt_hex_digit(spot.at[at + 1]));
			ends[count++] = end;
		}
		if (rdt_spot_char(spot, (ptrdiff_t)at) != ' ')
			break;
		/* hexdump(1) has two in the middle of a row. */
		at += rdt_spot_char(spot, (ptrdiff_t)at + 1) == ' ' ? 2 : 1;
	}
	return count;
}

/* How many of the bytes are an address, or 0. */
static size_t address_bytes(const struct rdt_redactor *redactor, const unsigned char *bytes,
                            size_t count)
{
	static const unsigned char mapped[12] = { [10] = 0xff, [11] = 0xff },
				   link_local[8] = { 0xfe, 0x80 };
	static const size_t sizes[] = { RDT_GID_BYTES, RDT_MAC_BYTES, 4 };

	if (count == RDT_GID_BYTES &&
	    (!memcmp(bytes, link_local, sizeof(link_local)) ||
	     (!memcmp(bytes, mapped, sizeof(mapped)) && bytes[12] && bytes[12] < 224)))
		return RDT_GID_BYTES;
	if (count >= RDT_GUID_BYTES && rdt_is_guid(redactor, bytes))
		return RDT_GUID_BYTES;
	if (count < 4 || !rdt_is_telling(bytes) || !starts_known_address(redactor, bytes, 3))
		return 0;
	for (size_t i = 0; i < RDT_COUNT(sizes); i++)
		if (sizes[i] <= count &&
		    rdt_map_get(&redactor->addresses, rdt_bytes_key(bytes, sizes[i])))
			return sizes[i];
	return 0;
}

struct rdt_sighting rdt_sight_dumped_address(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	size_t digits = rdt_digits_at(spot, 16), ends[RDT_GID_BYTES];
	unsigned char bytes[RDT_GID_BYTES];

	if (digits != 2 && digits != 4 && digits != 8)
		return nothing;
	size_t count = address_bytes(redactor, bytes, read_dump(spot, digits, bytes, ends));

	/* One word alone is a register's value. */
	if (2 * count <= digits)
		return nothing;
	return (struct rdt_sighting){ ends[count - 1],
		                      rdt_secret_address(redactor,
		                                         count == RDT_GUID_BYTES ? RDT_SECRET_GUID
		                                                                 : RDT_SECRET_IP,
		                                         bytes, count) };
}
