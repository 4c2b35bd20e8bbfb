/* Finds the addresses that are written as one hexadecimal number, among pointers and registers. */
#include "output/redact/scan.h"

#define IPV4_DIGITS 8
#define MAC_DIGITS 12
#define GUID_DIGITS 16
#define GID_DIGITS 32

static const struct rdt_sighting nothing;

/* Fills `count` bytes from the right, passing over what is no digit. */
static void unhex(const char *from, size_t len, unsigned char *bytes, size_t count)
{
	memset(bytes, 0, count);
	for (size_t done = 0; len-- && done < 2 * count;) {
		int digit = rdt_hex_digit(from[len]);

		if (digit < 0)
			continue;
		bytes[count - 1 - done / 2] |= (unsigned char)(digit << 4 * (done % 2));
		done++;
	}
}

/* Those that are neither all zeros nor all ones. */
static size_t mixed_bytes(const unsigned char *bytes, size_t count)
{
	size_t mixed = 0;

	for (size_t i = 0; i < count; i++)
		mixed += bytes[i] && bytes[i] != 0xff;
	return mixed;
}

bool rdt_is_telling(const unsigned char *address)
{
	return address[0] != 0xff && (address[0] || address[1] || address[2] || address[3]);
}

bool rdt_is_guid_vendor(const struct rdt_redactor *redactor, const unsigned char *oui)
{
	return rdt_map_get(&redactor->knowledge.vendors, rdt_bytes_key(oui, RDT_OUI_BYTES));
}

/* The stack of a program lies at 00007ffffe123456, and a mask has more ones before its ff:fe. */
static bool is_made_from_mac(const unsigned char *bytes)
{
	return bytes[3] == 0xff && bytes[4] == 0xfe && !(bytes[0] & 1) && bytes[2] != 0xff &&
	       (bytes[0] || bytes[1] || bytes[2] > 0x7f);
}

bool rdt_is_guid(const struct rdt_redactor *redactor, const unsigned char *bytes)
{
	return rdt_is_telling(bytes) &&
	       (is_made_from_mac(bytes) ||
	        (rdt_is_guid_vendor(redactor, bytes) &&
	         mixed_bytes(bytes + RDT_OUI_BYTES, RDT_GUID_BYTES - RDT_OUI_BYTES)) ||
	        rdt_map_get(&redactor->addresses, rdt_bytes_key(bytes, RDT_GUID_BYTES)));
}

struct rdt_secret *rdt_secret_guid(struct rdt_redactor *redactor, struct rdt_str text)
{
	unsigned char bytes[RDT_GUID_BYTES];

	text = rdt_str_skip(text, rdt_spot_sees(rdt_spot_of(text), "0x") ? 2 : 0);
	if (text.len < MAC_DIGITS || text.len > GUID_DIGITS ||
	    rdt_digits_at(rdt_spot_of(text), 16) != text.len)
		return NULL;
	unhex(text.ptr, text.len, bytes, sizeof(bytes));
	return rdt_is_telling(bytes)
	               ? rdt_secret_address(redactor, RDT_SECRET_GUID, bytes, sizeof(bytes))
	               : NULL;
}

/* One that was cut short is known by the groups that it has left. */
struct rdt_sighting rdt_sight_uuid(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	static const size_t widths[] = { 8, 4, 4, 4, 12 };
	unsigned char bytes[RDT_GID_BYTES];
	size_t len = 0, whole = 0;

	while (whole < RDT_COUNT(widths) &&
	       (!whole || rdt_spot_char(spot, (ptrdiff_t)len) == '-')) {
		size_t digits = rdt_digits_at(rdt_spot_plus(spot, len + !!whole), 16);

		if (!digits || digits > widths[whole])
			break;
		len += !!whole + digits;
		if (digits < widths[whole])
			break;
		whole++;
	}
	if (whole < 3 || (whole < RDT_COUNT(widths) && rdt_digits_at(spot, 10) == widths[0]))
		return nothing;
	unhex(spot.at, len, bytes, sizeof(bytes));
	return (struct rdt_sighting){ len, rdt_secret_address(redactor, RDT_SECRET_UUID, bytes,
		                                              sizeof(bytes)) };
}

/* A number in a text. */
struct number {
	struct rdt_spot spot;
	size_t prefix, digits;
	unsigned char bytes[RDT_GID_BYTES]; /* filled from the right */
};

static const unsigned char *last_bytes(const struct number *number, size_t count)
{
	return number->bytes + RDT_GID_BYTES - count;
}

static struct rdt_secret *as_gid(struct rdt_redactor *redactor, const struct number *number)
{
	static const unsigned char mapped[12] = { [10] = 0xff, [11] = 0xff };
	const unsigned char *bytes = number->bytes;
	bool is_gid = number->prefix || !memcmp(bytes, mapped, sizeof(mapped)) ||
	              bytes[0] == 0xfe ||
	              rdt_is_guid(redactor, last_bytes(number, RDT_GUID_BYTES)) ||
	              rdt_spot_labelled(number->spot, "gid|dest");

	return rdt_secret_address(redactor, is_gid ? RDT_SECRET_IP : RDT_SECRET_UUID, bytes,
	                          RDT_GID_BYTES);
}

/* A driver may print it in either byte order. */
static struct rdt_secret *as_ipv4(struct rdt_redactor *redactor, const struct number *number)
{
	const unsigned char *bytes = last_bytes(number, 4);
	const unsigned char swapped[4] = { bytes[3], bytes[2], bytes[1], bytes[0] };
	struct rdt_secret *known = NULL;

	if (mixed_bytes(bytes, 4) > 2) {
		known = rdt_map_get(&redactor->addresses, rdt_bytes_key(bytes, 4));
		known = known ? known
		              : rdt_map_get(&redactor->addresses, rdt_bytes_key(swapped, 4));
	}
	if (!known && rdt_spot_labelled(number->spot,
	                                "ipaddr|ip_addr|ip addr|ip address|ipv4|saddr|daddr|_ip"))
		return rdt_secret_address(redactor, RDT_SECRET_IP, bytes, 4);
	return known;
}

static struct rdt_secret *as_mac(struct rdt_redactor *redactor, const struct number *number)
{
	const unsigned char *bytes = last_bytes(number, RDT_MAC_BYTES);

	if (number->prefix == 3 || rdt_spot_labelled(number->spot, "mac|mac address|mac_addr"))
		return rdt_secret_address(redactor, RDT_SECRET_MAC, bytes, RDT_MAC_BYTES);
	return rdt_is_telling(bytes)
	               ? rdt_map_get(&redactor->addresses, rdt_bytes_key(bytes, RDT_MAC_BYTES))
	               : NULL;
}

/* A bare 64-bit number is a pointer or a register, unless its form or the text says otherwise. */
static struct rdt_secret *as_guid(struct rdt_redactor *redactor, const struct number *number)
{
	const unsigned char *bytes = last_bytes(number, RDT_GUID_BYTES);
	/* Without its leading zeros and its 0x, it may be a count in decimal. */
	bool is_hex = number->prefix || number->digits == GUID_DIGITS ||
	              rdt_digits_at(number->spot, 10) < number->digits;

	if ((is_hex && rdt_is_guid(redactor, bytes)) ||
	    rdt_spot_labelled(
		    number->spot,
		    "guid|guids|guid is|guid of|guid to|guid from|gid|id_ext|interface_id|"
		    "interface id|eui|eui64|fe80000000000000"))
		return rdt_secret_address(redactor, RDT_SECRET_GUID, bytes, RDT_GUID_BYTES);
	return NULL;
}

/* The start of a GUID or a GID, where the text ends. */
static struct rdt_secret *as_cut(struct rdt_redactor *redactor, const struct number *number)
{
	const char *digits = number->spot.at + number->prefix;
	unsigned char start[4];

	if (!rdt_is_cut_at(rdt_spot_plus(number->spot, number->prefix + number->digits)))
		return NULL;
	unhex(digits, 2 * sizeof(start), start, sizeof(start));
	bool is_gid = number->digits > GUID_DIGITS;

	if (!(is_gid ? start[0] == 0xfe ||
	                       rdt_spot_sees(rdt_spot_plus(number->spot, number->prefix),
	                                     "00000000000000000000ffff")
	             : number->digits < GUID_DIGITS && rdt_is_guid_vendor(redactor, start)) &&
	    !rdt_spot_labelled(number->spot, "guid|gid"))
		return NULL;
	return rdt_secret_fragment(redactor, is_gid ? RDT_SECRET_IP : RDT_SECRET_GUID,
	                           (struct rdt_str){ digits, number->digits });
}

struct rdt_sighting rdt_sight_number(struct rdt_redactor *redactor, struct rdt_spot spot)
{
	struct number number = { .spot = spot };
	struct rdt_secret *secret = NULL;

	if (*spot.at == '0')
		number.prefix = (rdt_spot_char(spot, 1) | 0x20) == 'x' ? 2 : 0;
	else if (rdt_spot_char(spot, 2) == 'x' && rdt_spot_sees(spot, "enx|wlx"))
		number.prefix = 3;
	number.digits = rdt_digits_at(rdt_spot_plus(spot, number.prefix), 16);
	size_t len = number.prefix + number.digits;

	if (number.digits < IPV4_DIGITS || number.digits > GID_DIGITS ||
	    rdt_is_alnum(rdt_spot_char(spot, (ptrdiff_t)len)))
		return nothing;
	unhex(spot.at + number.prefix, number.digits, number.bytes, RDT_GID_BYTES);
	if (number.digits == GID_DIGITS)
		secret = as_gid(redactor, &number);
	if (number.digits == IPV4_DIGITS)
		secret = as_ipv4(redactor, &number);
	if (number.digits == MAC_DIGITS)
		secret = as_mac(redactor, &number);
	if (!secret && number.digits >= MAC_DIGITS && number.digits <= GUID_DIGITS)
		secret = as_guid(redactor, &number);
	if (!secret && number.digits > IPV4_DIGITS)
		secret = as_cut(redactor, &number);
	return secret ? (struct rdt_sighting){ len, secret } : nothing;
}
