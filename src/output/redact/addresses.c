/* Finds addresses. Each is known by its bytes, so that its spellings share a stand-in. */
#include "output/redact/scan.h"

#include <arpa/inet.h>

static const unsigned char mapped[12] = { [10] = 0xff, [11] = 0xff };
static const struct rdt_sighting nothing;

/* What is left of an address that was cut short, or that begins a piece of a hex dump. */
static void learn_starts(struct rdt_redactor *redactor, const unsigned char *bytes, size_t count)
{
	for (size_t len = count == 4 ? 2 : 3; len <= 4 && len < count; len++)
		rdt_map_put(&redactor->address_starts, rdt_bytes_key(bytes, len), redactor);
}

struct rdt_secret *rdt_secret_address(struct rdt_redactor *redactor, enum rdt_secret_kind kind,
                                      const unsigned char *bytes, size_t count)
{
	if (count == RDT_GID_BYTES && !memcmp(bytes, mapped, sizeof(mapped))) {
		bytes += sizeof(mapped);
		count -= sizeof(mapped);
	}
	struct rdt_secret *secret = rdt_map_get(&redactor->addresses, rdt_bytes_key(bytes, count));

	if (secret)
		return secret;
	learn_starts(redactor, bytes, count);
	/* A GID ends in its port's GUID, and so does IPoIB's address. That may stand bare
	 * elsewhere. */
	if (count >= RDT_GID_BYTES && kind != RDT_SECRET_UUID &&
	    rdt_is_telling(bytes + count - RDT_GUID_BYTES))
		(void)rdt_secret_address(redactor, RDT_SECRET_GUID, bytes + count - RDT_GUID_BYTES,
		                         RDT_GUID_BYTES);
	return rdt_secret_in(&redactor->addresses, kind, rdt_bytes_key(bytes, count));
}

static struct rdt_sighting sighted(struct rdt_redactor *redactor, enum rdt_secret_kind kind,
                                   const unsigned char *bytes, size_t count, size_t len)
{
	return (struct rdt_sighting){ len, rdt_secret_address(redactor, kind, bytes, count) };
}

size_t rdt_digits_at(struct rdt_spot spot, int base)
{
	size_t len = 0;

	/* No address has more, and a longer run would be counted again from each of its digits. */
	for (int digit; len <= (size_t)2 * RDT_MAX_GROUPS &&
	                (digit = rdt_hex_digit(rdt_spot_char(spot, (ptrdiff_t)len))) >= 0 &&
	                digit < base;)
		len++;
	return len;
}

void rdt_groups_at(struct rdt_groups *groups, struct rdt_spot spot, char separator, int base,
                   size_t max_width)
{
	groups->count = groups->len = groups->widest = 0;
	groups->narrowest = max_width;
	for (size_t at = 0; groups->count < RDT_MAX_GROUPS; at++) {
		size_t width = rdt_digits_at(rdt_spot_plus(spot, at), base);
		unsigned value = 0;

		if (!width || width > max_width)
			break;
		for (size_t end = at + width; at < end; at++)
			value = value * (unsigned)base + (unsigned)rdt_hex_digit(spot.at[at]);
		groups->values[groups->count++] = value;
		groups->narrowest = width < groups->narrowest ? width : groups->narrowest;
		groups->widest = width > groups->widest ? width : groups->widest;
		groups->len = at;
		if (rdt_spot_char(spot, (ptrdiff_t)at) != separator)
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
bool rdt_is_in_version(struct rdt_spot spot, size_t len)
{
	struct rdt_spot from = spot, after = rdt_spot_plus(spot, len);

	while (spot.at - from.at < 64 && rdt_spot_char(from, -1) &&
	       strchr("0123456789.-", from.at[-1]))
		from.at--;
	struct rdt_groups release;

	rdt_groups_at(&release, from, '.', 10, 3);
	if (from.at < spot.at && release.count == 3 &&
	    rdt_spot_char(from, (ptrdiff_t)release.len) == '-')
		return true;
	if (rdt_spot_labelled(from, "version|firmware|fw_ver| fw| ver| rev|bios|tainted") ||
	    rdt_spot_follows(from, " v|(v|-v"))
		return true;
	after.at += rdt_name_at(after).len;
	return rdt_spot_sees(after, " #|+ #") ||
	       rdt_spot_sees(rdt_spot_plus(spot, len), "-microsoft");
}

struct rdt_sighting rdt_sight_ipv4(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	struct rdt_groups groups;
	unsigned char bytes[4];
	size_t len = 0;

	rdt_groups_at(&groups, spot, '.', 10, 3);
	if (groups.count < 4 || !rdt_groups_pack(&groups, 4, 1, bytes))
		return nothing;
	for (int i = 0; i < 4; i++)
		len += rdt_digits_at(rdt_spot_plus(spot, len), 10) + (i < 3);
	return rdt_is_in_version(spot, len) ? nothing
	                                    : sighted(redactor, RDT_SECRET_IP, bytes, 4, len);
}

/* MACs, GUIDs, GIDs and IPoIB's 20 bytes. perftest prints a GID in decimal. */
static struct rdt_sighting sight_bytes(struct rdt_redactor *redactor, struct rdt_spot spot,
                                       char separator)
{
	struct rdt_groups hex, decimal;
	unsigned char bytes[RDT_MAX_GROUPS];

	rdt_groups_at(&hex, spot, separator, 16, 2);
	rdt_groups_at(&decimal, spot, separator, 10, 3);
	if (decimal.count == RDT_GID_BYTES && decimal.widest == 3 &&
	    rdt_groups_pack(&decimal, RDT_GID_BYTES, 1, bytes))
		return sighted(redactor, RDT_SECRET_IP, bytes, RDT_GID_BYTES, decimal.len);
	/* The last group may be the start of a word. */
	if (hex.count > RDT_MAC_BYTES && hex.count % 2) {
		hex.count--;
		while (spot.at[--hex.len] != separator)
			continue;
		rdt_groups_at(&hex, (struct rdt_spot){ spot.at, spot.at, spot.at + hex.len },
		              separator, 16, 2);
	}
	if (hex.count < RDT_MAC_BYTES || hex.narrowest < 2 ||
	    !rdt_groups_pack(&hex, hex.count, 1, bytes))
		return nothing;
	/* Not the end of a date such as 2025-01-02-03-04-05-06. */
	if (separator == '-' && decimal.count >= hex.count && rdt_spot_follows(spot, "-") &&
	    rdt_is_digit(rdt_spot_char(spot, -2)))
		return nothing;
	return sighted(redactor,
	               hex.count == RDT_GUID_BYTES  ? RDT_SECRET_GUID
	               : hex.count == RDT_GID_BYTES ? RDT_SECRET_IP
	                                            : RDT_SECRET_MAC,
	               bytes, hex.count, hex.len);
}

/* 0002:c903:00a1:b2c3, and a switch's 0002.c9a1.b2c3. Dashes also part dates and UUIDs. */
static struct rdt_sighting sight_quads(struct rdt_redactor *redactor, struct rdt_spot spot,
                                       char separator)
{
	size_t count = separator == '.' ? 3 : 4;
	struct rdt_groups groups;
	unsigned char bytes[RDT_GUID_BYTES];

	rdt_groups_at(&groups, spot, separator, 16, 4);
	if (groups.count != count || groups.narrowest < 4 ||
	    !rdt_groups_pack(&groups, count, 2, bytes) ||
	    (separator == '-' && !rdt_is_guid(redactor, bytes)))
		return nothing;
	return sighted(redactor, count == 4 ? RDT_SECRET_GUID : RDT_SECRET_MAC, bytes, 2 * count,
	               groups.len);
}

/* c10d::add is a function. */
static bool is_likely_ipv6(struct rdt_str text)
{
	size_t colons = 0;

	for (size_t i = 0; i < text.len; i++)
		colons += text.ptr[i] == ':';
	if (colons > 2)
		return true;
	if (text.ptr[0] == ':')
		return text.len > 2 && rdt_is_digit(text.ptr[2]);
	return text.len > 5 && text.ptr[4] == ':' &&
	       rdt_spot_sees(rdt_spot_of(text), "2|3|fc|fd|fe|ff");
}

/* The longest address that ends at a boundary, as a port may follow it. */
static struct rdt_sighting sight_ipv6(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	char text[INET6_ADDRSTRLEN];
	unsigned char bytes[RDT_GID_BYTES];
	size_t len = 0, colons = 0;

	for (char c; len < sizeof(text) - 1 &&
	             (rdt_hex_digit(c = rdt_spot_char(spot, (ptrdiff_t)len)) >= 0 || c == ':' ||
	              c == '.');) {
		text[len++] = c;
		colons += c == ':';
	}
	for (; colons >= 2 && len > 2; len--) {
		text[len] = '\0';
		if (rdt_is_alnum(rdt_spot_char(spot, (ptrdiff_t)len)) ||
		    inet_pton(AF_INET6, text, bytes) != 1)
			continue;
		if (!is_likely_ipv6((struct rdt_str){ text, len }))
			break;
		return sighted(redactor, RDT_SECRET_IP, bytes, RDT_GID_BYTES, len);
	}
	return nothing;
}

static struct rdt_sighting sight_grouped(struct rdt_redactor *redactor, struct rdt_spot spot,
                                         size_t digits, char separator)
{
	struct rdt_sighting seen = nothing;

	if (separator == ':' ? digits && digits <= 3 : separator == '-' && digits == 2)
		seen = sight_bytes(redactor, spot, separator);
	if (!seen.len && separator == ':' && digits <= 4)
		seen = sight_ipv6(redactor, spot);
	if (!seen.len && digits == 4)
		seen = sight_quads(redactor, spot, separator);
	if (!seen.len && separator == '.' && digits <= 3)
		seen = rdt_sight_ipv4(redactor, spot);
	if (!seen.len && separator == '-' && digits == 8)
		seen = rdt_sight_uuid(redactor, spot);
	return seen.len || digits > 4 ? seen : rdt_sight_cut_address(redactor, spot);
}

struct rdt_sighting rdt_sight_address(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	size_t digits = rdt_digits_at(spot, 16);
	char next = rdt_spot_char(spot, (ptrdiff_t)digits);
	char after = rdt_spot_char(spot, (ptrdiff_t)digits + 1);
	struct rdt_sighting seen = nothing;

	if (rdt_hex_digit(after) >= 0 || (after == ':' && next == ':')) {
		if (next == ':' || next == '.' || next == '-')
			seen = sight_grouped(redactor, spot, digits, next);
		else if (next == ' ' && digits)
			seen = rdt_sight_dumped_address(redactor, spot);
	}
	return seen.len || (digits < 8 && next != 'x' && next != 'X' && after != 'x' &&
	                    after != 'l')
	               ? seen
	               : rdt_sight_number(redactor, spot);
}
