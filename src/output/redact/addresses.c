/* Finds addresses. Each is known by its bytes, so that its spellings share a stand-in. */
#include "output/redact/redactor.h"

#include <arpa/inet.h>

#define MAPPED_PREFIX_BYTES 12

/* By its first bytes an address is known again where it is cut short, or in a hex dump. */
static void learn_starts(struct rdt_redactor *redactor, const unsigned char *bytes, size_t count)
{
	for (size_t len = count == 4 ? 2 : 3; len <= 4 && len < count; len++)
		rdt_map_put(&redactor->address_starts, rdt_bytes_key(bytes, len), redactor);
}

struct rdt_alias *rdt_alias_address(struct rdt_redactor *redactor, enum rdt_alias_kind kind,
                                    const unsigned char *bytes, size_t count)
{
	if (count == RDT_GID_BYTES && rdt_is_mapped_ipv4(bytes)) {
		bytes += MAPPED_PREFIX_BYTES;
		count -= MAPPED_PREFIX_BYTES;
	}
	struct rdt_alias *alias = rdt_known_address(redactor, bytes, count);

	if (alias)
		return alias;
	learn_starts(redactor, bytes, count);
	/* A GID or an IPoIB address ends in a port's GUID, which may also appear alone. */
	if (count >= RDT_GID_BYTES && kind != RDT_ALIAS_UUID &&
	    rdt_is_distinctive(bytes + count - RDT_GUID_BYTES))
		(void)rdt_alias_address(redactor, RDT_ALIAS_GUID, bytes + count - RDT_GUID_BYTES,
		                        RDT_GUID_BYTES);
	alias = rdt_alias_in(&redactor->addresses, kind, rdt_bytes_key(bytes, count));
	alias->address =
		(struct rdt_str){ rdt_strdup(redactor->heap, rdt_bytes_key(bytes, count)), count };
	rdt_vec_push(redactor->heap, &redactor->learnt, alias);
	return alias;
}

struct rdt_hit rdt_address_hit(struct rdt_redactor *redactor, enum rdt_alias_kind kind,
                               const unsigned char *bytes, size_t count, size_t len)
{
	return (struct rdt_hit){ len, rdt_alias_address(redactor, kind, bytes, count) };
}

size_t rdt_digits_at(struct rdt_pos pos, int base)
{
	size_t len = 0;

	/* No address has more, and a longer run would be counted again from each of its digits. */
	for (int digit; len <= (size_t)2 * RDT_MAX_GROUPS &&
	                (digit = rdt_hex_digit(rdt_pos_char(pos, (ptrdiff_t)len))) >= 0 &&
	                digit < base;)
		len++;
	return len;
}

void rdt_groups_at(struct rdt_groups *groups, struct rdt_pos pos, char separator, int base,
                   size_t max_width)
{
	groups->count = groups->len = groups->widest = 0;
	groups->narrowest = max_width;
	for (size_t at = 0; groups->count < RDT_MAX_GROUPS; at++) {
		size_t width = rdt_digits_at(rdt_pos_plus(pos, at), base);
		unsigned value = 0;

		if (!width || width > max_width)
			break;
		for (size_t end = at + width; at < end; at++)
			value = value * (unsigned)base + (unsigned)rdt_hex_digit(pos.at[at]);
		groups->values[groups->count++] = value;
		groups->narrowest = RDT_MIN(groups->narrowest, width);
		groups->widest = RDT_MAX(groups->widest, width);
		groups->len = at;
		if (rdt_pos_char(pos, (ptrdiff_t)at) != separator)
			break;
	}
}

bool rdt_groups_pack(const struct rdt_groups *groups, size_t count, size_t width,
                     unsigned char *bytes)
{
	for (size_t i = 0; i < count; i++) {
		if (groups->values[i] >> 8 * width)
			return false;
		for (size_t left = width; left--;)
			*bytes++ = (unsigned char)(groups->values[i] >> 8 * left);
	}
	return true;
}

/* Four numbers are also found in 6.6.87.2-microsoft and 5.4.17-2136.7.3.1.el8uek. */
bool rdt_is_in_version(struct rdt_pos pos, size_t len)
{
	struct rdt_pos from = pos, after = rdt_pos_plus(pos, len);

	while (pos.at - from.at < 64 && rdt_pos_char(from, -1) &&
	       strchr("0123456789.-", from.at[-1]))
		from.at--;
	struct rdt_groups release;

	rdt_groups_at(&release, from, '.', 10, 3);
	if (from.at < pos.at && release.count == 3 &&
	    rdt_pos_char(from, (ptrdiff_t)release.len) == '-')
		return true;
	if (rdt_pos_labelled(from, "version|firmware|fw_ver| fw| ver| rev|bios|tainted") ||
	    rdt_pos_after(from, " v|(v|-v"))
		return true;
	after.at += rdt_name_at(after).len;
	return rdt_pos_before(after, " #|+ #") ||
	       rdt_pos_before(rdt_pos_plus(pos, len), "-microsoft");
}

struct rdt_hit rdt_find_ipv4(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	struct rdt_groups groups;
	unsigned char bytes[4];
	size_t len = 0;

	rdt_groups_at(&groups, pos, '.', 10, 3);
	if (groups.count < 4 || !rdt_groups_pack(&groups, 4, 1, bytes))
		return RDT_NO_HIT;
	for (int i = 0; i < 4; i++)
		len += rdt_digits_at(rdt_pos_plus(pos, len), 10) + (i < 3);
	return rdt_is_in_version(pos, len) ? RDT_NO_HIT
	                                   : rdt_address_hit(redactor, RDT_ALIAS_IP, bytes, 4, len);
}

/* MACs, GUIDs, GIDs and IPoIB's 20 bytes. perftest prints a GID in decimal. */
static struct rdt_hit find_bytes(struct rdt_redactor *redactor, struct rdt_pos pos, char separator)
{
	struct rdt_groups hex, decimal;
	unsigned char bytes[RDT_MAX_GROUPS];

	rdt_groups_at(&hex, pos, separator, 16, 2);
	rdt_groups_at(&decimal, pos, separator, 10, 3);
	if (decimal.count == RDT_GID_BYTES && decimal.widest == 3 &&
	    rdt_groups_pack(&decimal, RDT_GID_BYTES, 1, bytes))
		return rdt_address_hit(redactor, RDT_ALIAS_IP, bytes, RDT_GID_BYTES, decimal.len);
	/* The last group may be the start of a word. */
	if (hex.count > RDT_MAC_BYTES && hex.count % 2) {
		while (pos.at[--hex.len] != separator)
			continue;
		rdt_groups_at(&hex, (struct rdt_pos){ pos.at, pos.at, pos.at + hex.len }, separator,
		              16, 2);
	}
	if (hex.count < RDT_MAC_BYTES || hex.narrowest < 2 ||
	    !rdt_groups_pack(&hex, hex.count, 1, bytes))
		return RDT_NO_HIT;
	/* Not the end of a date such as 2025-01-02-03-04-05-06. */
	if (separator == '-' && decimal.count >= hex.count && rdt_pos_after(pos, "-") &&
	    rdt_is_digit(rdt_pos_char(pos, -2)))
		return RDT_NO_HIT;
	return rdt_address_hit(redactor,
	                       hex.count == RDT_GUID_BYTES  ? RDT_ALIAS_GUID
	                       : hex.count == RDT_GID_BYTES ? RDT_ALIAS_IP
	                                                    : RDT_ALIAS_MAC,
	                       bytes, hex.count, hex.len);
}

/* 0002:c903:00a1:b2c3, and a switch's 0002.c9a1.b2c3. Dashes also part dates and UUIDs. */
static struct rdt_hit find_quads(struct rdt_redactor *redactor, struct rdt_pos pos, char separator)
{
	size_t count = separator == '.' ? 3 : 4;
	struct rdt_groups groups;
	unsigned char bytes[RDT_GUID_BYTES];

	rdt_groups_at(&groups, pos, separator, 16, 4);
	if (groups.count != count || groups.narrowest < 4 ||
	    !rdt_groups_pack(&groups, count, 2, bytes) ||
	    (separator == '-' && !rdt_is_guid(redactor, bytes)))
		return RDT_NO_HIT;
	return rdt_address_hit(redactor, count == 4 ? RDT_ALIAS_GUID : RDT_ALIAS_MAC, bytes,
	                       2 * count, groups.len);
}

/* c10d::add is a function. */
static bool is_likely_ipv6(struct rdt_str text)
{
	if (rdt_count_byte(text, ':') > 2)
		return true;
	if (text.ptr[0] == ':')
		return text.len > 2 && rdt_is_digit(text.ptr[2]);
	return text.len > 5 && text.ptr[4] == ':' &&
	       rdt_pos_before(rdt_pos_of(text), "2|3|fc|fd|fe|ff");
}

/* The longest address that ends at a boundary, as a port may follow it. */
static struct rdt_hit find_ipv6(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	char text[INET6_ADDRSTRLEN];
	unsigned char bytes[RDT_GID_BYTES];
	size_t len = 0, colons = 0;

	for (char c; len < sizeof(text) - 1 &&
	             (rdt_is_hex(c = rdt_pos_char(pos, (ptrdiff_t)len)) || c == ':' || c == '.');) {
		text[len++] = c;
		colons += c == ':';
	}
	for (; colons >= 2 && len > 2; len--) {
		text[len] = '\0';
		if (rdt_is_alnum(rdt_pos_char(pos, (ptrdiff_t)len)) ||
		    inet_pton(AF_INET6, text, bytes) != 1)
			continue;
		if (!is_likely_ipv6((struct rdt_str){ text, len }))
			break;
		return rdt_address_hit(redactor, RDT_ALIAS_IP, bytes, RDT_GID_BYTES, len);
	}
	return RDT_NO_HIT;
}

static struct rdt_hit find_grouped(struct rdt_redactor *redactor, struct rdt_pos pos, size_t digits,
                                   char separator)
{
	struct rdt_hit hit = RDT_NO_HIT;

	if (separator == ':' ? digits && digits <= 3 : separator == '-' && digits == 2)
		hit = find_bytes(redactor, pos, separator);
	if (!hit.len && separator == ':' && digits <= 4)
		hit = find_ipv6(redactor, pos);
	if (!hit.len && digits == 4)
		hit = find_quads(redactor, pos, separator);
	if (!hit.len && separator == '.' && digits <= 3)
		hit = rdt_find_ipv4(redactor, pos);
	if (!hit.len && separator == '-' && digits == 8)
		hit = rdt_find_uuid(redactor, pos);
	return hit.len || digits > 4 ? hit : rdt_find_cut_address(redactor, pos);
}

struct rdt_hit rdt_find_address(struct rdt_redactor *redactor, struct rdt_pos pos)
{
	size_t digits = rdt_digits_at(pos, 16);
	char next = rdt_pos_char(pos, (ptrdiff_t)digits);
	char after = rdt_pos_char(pos, (ptrdiff_t)digits + 1);
	struct rdt_hit hit = RDT_NO_HIT;

	if (rdt_is_hex(after) || (after == ':' && next == ':')) {
		if (next == ':' || next == '.' || next == '-')
			hit = find_grouped(redactor, pos, digits, next);
		else if (next == ' ' && digits)
			hit = rdt_find_dumped_address(redactor, pos);
	}
	return hit.len || (digits < 8 && next != 'x' && next != 'X' && after != 'x' && after != 'l')
	               ? hit
	               : rdt_find_number(redactor, pos);
}
