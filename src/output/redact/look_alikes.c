/*
 * Stand-ins for addresses in files that will be analysed again. Each is an address of the same kind
 * in the same spelling: link-local stays link-local, and those of one subnet still share one.
 */
#include "output/redact/redactor.h"

#include <arpa/inet.h>

#define PREFIX_BYTES 8
#define MAPPED_BYTES (RDT_GID_BYTES - RDT_IPV4_BYTES)
#define IPOIB_BYTES 20
/* 100.64.0.0, the shared address space of RFC 6598. */
#define FIRST_NETWORK 0x6440U

/* Of a locally administered MAC or GUID, which no maker gives out. */
static const unsigned char made_up[] = { 0x0e, 0x5a, 0x5a };

static bool is_all(const unsigned char *bytes, size_t count, unsigned char value)
{
	while (count && bytes[count - 1] == value)
		count--;
	return !count;
}

static void put_number(unsigned char *bytes, size_t count, uint64_t number)
{
	for (; count--; number >>= 8)
		bytes[count] = (unsigned char)number;
}

/* A number that is 0 at first. `use` keeps apart what has the same bytes. */
static uint64_t *slot(struct rdt_redactor *redactor, char use, const unsigned char *bytes,
                      size_t count)
{
	char key[1 + RDT_GID_BYTES] = { use };

	memcpy(key + 1, bytes, count);
	return RDT_MAP_ENTRY(&redactor->look_alikes, ((struct rdt_str){ key, 1 + count }),
	                     uint64_t);
}

/* Counts from 1 the originals that begin with the same `shared` bytes. */
static uint64_t number_of(struct rdt_redactor *redactor, char use, const unsigned char *bytes,
                          size_t count, size_t shared)
{
	uint64_t *number = slot(redactor, use, bytes, count);

	if (!*number)
		*number = ++*slot(redactor, use, bytes, shared);
	return *number;
}

static void replace_network(struct rdt_redactor *redactor, unsigned char *bytes)
{
	uint64_t *network = slot(redactor, 'n', bytes, 2), *used = slot(redactor, 'n', bytes, 0);

	while (!*network) {
		uint64_t next = FIRST_NETWORK + (*used)++;

		put_number(bytes, 2, next);
		if (next > UINT16_MAX ||
		    !rdt_map_get(&redactor->address_starts, rdt_bytes_key(bytes, 2)))
			*network = next;
	}
	put_number(bytes, 2, *network);
}

/* The last byte stays, and with it what lies in which subnet of a /24 or smaller. */
static void replace_ipv4(struct rdt_redactor *redactor, unsigned char *bytes)
{
	if (!bytes[0] || bytes[0] == 127 || bytes[0] >= 224)
		return;
	if (bytes[0] == 169 && bytes[1] == 254) {
		put_number(bytes + 2, 2,
		           0x5a00 + number_of(redactor, 'l', bytes, RDT_IPV4_BYTES, 0));
		return;
	}
	bytes[2] = (unsigned char)(number_of(redactor, 's', bytes, 3, 2) - 1);
	replace_network(redactor, bytes);
}

static void replace_mac(struct rdt_redactor *redactor, unsigned char *bytes)
{
	if (is_all(bytes, RDT_MAC_BYTES, 0) || is_all(bytes, RDT_MAC_BYTES, 0xff))
		return;
	put_number(bytes + 3, 3, number_of(redactor, 'm', bytes, RDT_MAC_BYTES, 0));
	memcpy(bytes, made_up, sizeof(made_up));
}

/* One that was made from a MAC is made from that MAC's stand-in. */
static void replace_guid(struct rdt_redactor *redactor, unsigned char *bytes)
{
	if (is_all(bytes, RDT_GUID_BYTES, 0) || is_all(bytes, RDT_GUID_BYTES, 0xff))
		return;
	if (bytes[3] != 0xff || bytes[4] != 0xfe) {
		put_number(bytes + 3, 5, number_of(redactor, 'g', bytes, RDT_GUID_BYTES, 0));
		memcpy(bytes, made_up, sizeof(made_up));
		return;
	}
	unsigned char mac[] = { bytes[0] ^ 2U, bytes[1], bytes[2], bytes[5], bytes[6], bytes[7] };

	replace_mac(redactor, mac);
	mac[0] ^= 2U;
	memcpy(bytes, mac, 3);
	memcpy(bytes + 5, mac + 3, 3);
}

static void replace_gid(struct rdt_redactor *redactor, unsigned char *bytes)
{
	static const unsigned char documentation[] = { 0x20, 0x01, 0x0d, 0xb8, 0x5a };
	unsigned char *id = bytes + PREFIX_BYTES;

	if (rdt_is_mapped_ipv4(bytes)) {
		replace_ipv4(redactor, bytes + MAPPED_BYTES);
		return;
	}
	/* Nothing, the loopback address, and the multicast groups that every network has. */
	if (is_all(bytes, RDT_GID_BYTES - 1, 0) || (bytes[0] == 0xff && is_all(id, 4, 0)))
		return;
	if (bytes[0] == 0xfe && !is_all(bytes + 2, PREFIX_BYTES - 2, 0)) {
		put_number(bytes + 2, PREFIX_BYTES - 2,
		           0x5a0000 + number_of(redactor, 'p', bytes, PREFIX_BYTES, 0));
	} else if (bytes[0] < 0xfe && !is_all(bytes, PREFIX_BYTES, 0)) {
		put_number(bytes, PREFIX_BYTES, number_of(redactor, 'p', bytes, PREFIX_BYTES, 0));
		memcpy(bytes, documentation, sizeof(documentation));
	}
	replace_guid(redactor, id);
}

static bool replace(struct rdt_redactor *redactor, unsigned char *bytes, size_t count)
{
	if (count == RDT_IPV4_BYTES)
		replace_ipv4(redactor, bytes);
	else if (count == RDT_MAC_BYTES)
		replace_mac(redactor, bytes);
	else if (count == RDT_GUID_BYTES)
		replace_guid(redactor, bytes);
	else if (count == RDT_GID_BYTES || count == IPOIB_BYTES)
		replace_gid(redactor, bytes + count - RDT_GID_BYTES);
	else
		return false;
	return true;
}

/* Writes `text` with the digits of `bytes` in place of its own. */
static void put_digits(struct rdt_buf *out, struct rdt_str text, const unsigned char *bytes)
{
	for (size_t i = 0, done = 0; i < text.len; i++) {
		if (!rdt_is_hex(text.ptr[i])) {
			rdt_buf_putc(out, text.ptr[i]);
			continue;
		}
		rdt_buf_putc(out, "0123456789abcdef"[bytes[done / 2] >> (done % 2 ? 0 : 4) & 15]);
		done++;
	}
}

/* `bytes` follow the prefix of an IPv4-mapped GID, for an address that was spelt as one. */
static bool put_spelt(struct rdt_buf *out, struct rdt_str text, const unsigned char *bytes,
                      size_t count)
{
	size_t colons = rdt_count_byte(text, ':'), digits = rdt_count_if(text, rdt_is_hex);
	bool is_ip = count == RDT_IPV4_BYTES || count == RDT_GID_BYTES;
	bool is_dotted = is_ip && rdt_count_byte(text, '.');
	const unsigned char *gid = is_ip ? bytes + count - RDT_GID_BYTES : NULL;
	char spelt[INET6_ADDRSTRLEN] = "";

	if (!is_dotted && digits == 2 * count && (!is_ip || !colons || count == RDT_GID_BYTES)) {
		put_digits(out, text, bytes);
	} else if (count == RDT_GUID_BYTES && digits == text.len) {
		put_digits(out, RDT_STR("0000000000000000"), bytes);
	} else if (!is_ip) {
		return false;
	} else if (!is_dotted && digits == (size_t)2 * RDT_GID_BYTES) {
		put_digits(out, text, gid);
	} else if (colons == RDT_GID_BYTES - 1) {
		for (size_t i = 0; i < RDT_GID_BYTES; i++)
			rdt_buf_printf(out, "%s%02u", i ? ":" : "", gid[i]);
	} else {
		(void)inet_ntop(colons ? AF_INET6 : AF_INET, colons ? gid : bytes, spelt,
		                sizeof(spelt));
		rdt_buf_puts(out, spelt);
	}
	return true;
}

bool rdt_put_look_alike(struct rdt_redactor *redactor, struct rdt_buf *out,
                        const struct rdt_alias *alias, struct rdt_str original)
{
	unsigned char room[MAPPED_BYTES + IPOIB_BYTES] = { [MAPPED_BYTES - 2] = 0xff, 0xff };
	unsigned char *bytes = room + MAPPED_BYTES;
	size_t count = alias->address.len, before = out->len;
	struct rdt_str digits = original;

	if (alias->kind == RDT_ALIAS_REGISTER) {
		rdt_buf_puts(out, rdt_pos_before(rdt_pos_of(original), "0x") ? "0x0" : "0");
		return true;
	}
	if (!count || count > IPOIB_BYTES || alias->kind == RDT_ALIAS_UUID)
		return false;
	memcpy(bytes, alias->address.ptr, count);
	if (!replace(redactor, bytes, count))
		return false;
	if (!memcmp(bytes, alias->address.ptr, count)) {
		rdt_buf_add(out, original);
		return true;
	}
	(void)(rdt_str_take(&digits, "0x") || rdt_str_take(&digits, "0X") ||
	       rdt_str_take(&digits, "enx") || rdt_str_take(&digits, "wlx"));
	rdt_keep(out, original.ptr, digits.ptr);
	if (put_spelt(out, digits, bytes, count))
		return true;
	out->len = before;
	return false;
}
