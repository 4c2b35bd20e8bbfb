#include "log/format/prefix.h"
#include "support.h"

#include "output/redact/redact.h"

static struct rdt_redactor *new_redactor(void)
{
	struct rdt_ruleset *rules = rdt_ruleset_new_without_tests(test_heap);

	rdt_ruleset_seal(rules, false);
	return rdt_redactor_new(test_heap, rules, rdt_prefix_split);
}

static const char *redacted(struct rdt_redactor *redactor, const char *text)
{
	rdt_redactor_learn(redactor, rdt_str_of(text));
	return rdt_redacted(redactor, test_heap, rdt_redact_text, text);
}

static const struct {
	const char *host, *input, *output;
} cases[] = {
	{ NULL, "10.1.2.3:4420 ::ffff:10.1.2.3 10.1.2.3@o2ib1 10.1.2.30.",
	  "ip-1:4420 ip-1 ip-1@o2ib1 ip-2." },
	{ NULL, "GID: 00:00:00:00:00:00:00:00:00:00:255:255:10:01:02:03 daddr=0x0a010203",
	  "GID: ip-1 daddr=ip-1" },
	{ NULL, "[fd00::7]:20049 fd00:0000:0000:0000:0000:0000:0000:0007:4420",
	  "[ip-1]:20049 ip-1:4420" },
	{ NULL, "from 0x0002c90300a1b2c3, guid 0002:c903:00a1:b2c3", "from guid-1, guid guid-1" },
	{ NULL, "52:54:00:AB:cd:01 enx525400abcd01 52-54-00-ab-cd-01", "mac-1 mac-1 mac-1" },
	{ NULL, "NQN \"nqn.2020-01.org.lab:a\", iqn.2020-01.org.lab:b,t,0x1",
	  "NQN \"nqn-1\", iqn-1,t,0x1" },
	{ NULL, "ada@zeus7:/home/ada/x zeus7.lab.example.com ZEUS7",
	  "user-1@host-1:/home/user-1/x host-1 host-1" },
	{ NULL, "localGid fd00::1:2 remoteGidsfd00:0:0:0:0:0:1:3 Gidfd00::1:2",
	  "localGid ip-1 remoteGidsip-2 Gidip-1" },
	{ NULL, "db7.east.example.com db7.west.example.com", "host-1 host-2" },
	{ NULL, "gpu-3:71:90 [2] NCCL WARN on gpu-3, not gpu-30",
	  "host-1:71:90 [2] NCCL WARN on host-1, not gpu-30" },
	{ NULL, "10.0.0.1 is not ip-1", "ip-2 is not ip-1" },
	{ "host-1", "host-1 is down", "host-2 is down" },
	{ "target", "May  1 10:00:00 target kernel: ask Target, not nvme_target or targets",
	  "May  1 10:00:00 host-1 kernel: ask host-1, not nvme_target or targets" },
	{ "server", "nfs: server server OK", "nfs: server host-1 OK" },
	{ "host", "nvmet: connect by host alpha for subsystem test not allowed",
	  "nvmet: connect by host nqn-1 for subsystem nqn-2 not allowed" },
	{ "a", "a: [ 1.5] drbd r0 b: a bug", "host-1: [ 1.5] drbd r0 host-2: a bug" },
	{ "17", "17: [ 1.5] took 17 s", "host-1: [ 1.5] took 17 s" },
	{ "m\xc3\xbcller+1", "to m\xc3\xbcller+1.", "to host-1." },
	{ "_gateway", "via _gateway", "via host-1" },
	{ "01-nas.acme.xyz", "01-nas, db.acme.xyz and acme.xyz", "host-1, host-2 and host-3" },
	{ "filer7", "filer7.acme filer7.log filerN", "host-1 host-1.log name-1" },
	{ "gpu03", "on gpu[01,03-05] and gpu05, not cpu[1-3] or gpu[7]",
	  "on host-1 and host-2, not cpu[1-3] or gpu[7]" },
	{ "n7", "a#01210.1.2.3#011n7\\n10.1.2.3", "a#012ip-1#011host-1\\nip-1" },
	{ NULL, "gpu_7: [ 1.000000] gpu_7", "host-1: [ 1.000000] host-1" },
	{ "zeus7", "\033[1;31mzeus7\033[0m", "\033[1;31mhost-1\033[0m" },
	{ NULL, "[3f2a9c01b7de:71] ada@7filer [15b3:1017] [2025-01-01T10:00:00]",
	  "[host-1:71] user-1@host-2 [15b3:1017] [2025-01-01T10:00:00]" },
	/* GUIDs that nothing labels. */
	{ NULL, "0002c90300a1b2c3 0x2c90300a1b2c3 0002-c903-00a1-b2c3 B8CEF60300A1B2C3",
	  "guid-1 guid-1 guid-1 guid-2" },
	{ NULL, "0x505400fffe123456 0011750101a1b2c3", "guid-1 guid-2" },
	{ NULL, "7a11223344556677 of fd00::7a11:2233:4455:6677", "guid-1 of ip-1" },
	{ NULL, "SRP.T10:7A11223344556677 7a11223344556677", "SRP.T10:guid-1 guid-1" },
	{ NULL, "RSP: 00007ffffe123456 RDI: ffff88fffe123456 R08: 00fffffffe000000 0x7ffffe123456",
	  NULL },
	{ NULL, "cookie 0x9e3779b97f4a7c15 dead000000000122 0017ffffc0000000 11750101112233 ns",
	  NULL },
	{ NULL, "guid ffffffffffffffff RAX: ffffffffffffffff fe80::1 RBX: 0000000000000001",
	  "guid guid-1 RAX: ffffffffffffffff ip-1 RBX: 0000000000000001" },
	/* Cut short. */
	{ NULL, "192.168.44 is 10.7.1.9 or 10.7.1.", "ip-1 is ip-2 or ip-3." },
	{ NULL, "GID fe80:0000:0000:0000:0002:c903:00", "GID ip-1" },
	{ NULL, "b8:59:9f:01 0002:c903:00a 0x0002c90300a1", "mac-1 guid-1 guid-2" },
	{ NULL, "id 3f2a9c01-b7de-4c11-8a", "id uuid-1" },
	{ NULL, "gcc 10.2.1", NULL },
	{ NULL, "sd 10:10:10:10 0003:046D:C52B.0001 20250101-1200-1300", NULL },
	/* In a hex dump. */
	{ NULL, "0010: 00 00 00 00 00 00 00 00  00 00 ff ff 0a 01 02 03 07", "0010: ip-1 07" },
	{ NULL, "20: 00000001 0002c903 00a1b2c3 00000002", "20: 00000001 guid-1 00000002" },
	{ NULL, "52:54:00:ab:cd:01 10.1.2.3: 45 52 54 00 ab cd 01 0a 01 02 03 0302010a",
	  "mac-1 ip-1: 45 mac-1 ip-1 ip-1" },
	{ NULL, "Code: 48 8b 05 00 00 00 00 0f 0b 00000000 00000000 0000ffff ffffffff", NULL },
	{ NULL, "SerialNumber: MT2041X09876, S/N: PT4110 of MT2041X09876",
	  "SerialNumber: serial-1, S/N: serial-2 of serial-1" },
	{ NULL, "SerialNumber: 0000:00:14.0 SerialNumber=1 Serial: 8250/16550 serial 00:04: ttyS0",
	  NULL },
	{ "n1", "n1 lost nvme0n1 in n1_probe+0x10/0x20",
	  "host-1 lost nvme0n1 in n1_probe+0x10/0x20" },
	{ NULL, "0000:3b:00.0 12:34:56.789 sd 7:0:0:1: RIP: 0010:ffff888003a1b2c3 c10d::add",
	  NULL },
	{ NULL, "6.6.87.2-microsoft-standard 5.4.17-2136.7.3.1.el8uek firmware version: 2.4.1.0",
	  NULL },
	{ NULL,
	  "user@1000.service eth0@if5 CPU#1 stuck for 22s! [fio:812] libfoo.so.1 verbs.c:12:3",
	  NULL },
};

START_TEST(replaces_what_identifies_and_nothing_else)
{
	struct rdt_redactor *redactor = new_redactor();

	rdt_redactor_learn_host(redactor, cases[_i].host);
	ck_assert_str_eq(redacted(redactor, cases[_i].input),
	                 cases[_i].output ? cases[_i].output : cases[_i].input);
}
END_TEST

static const struct {
	const char *input, *output;
} notes[] = {
	{ "target and b were taken for the two ends",
	  "host-1 and host-2 were taken for the two ends" },
	{ "Skipped 3 files: chert7, a.tar:flint/x and 1 more; see own.yaml:3:1: it is empty.",
	  "Skipped 3 files: name-1, name-2/x and 1 more; see name-3:3:1: it is empty." },
	{ "The target of a link is no target.", NULL },
	{ "Skipped racks/chert and flint.bin by port.down.",
	  "Skipped name-1/name-2 and name-3 by port.down." },
};

START_TEST(a_note_loses_its_names_and_keeps_its_words)
{
	struct rdt_redactor *redactor = new_redactor();

	rdt_redactor_learn_host(redactor, "target");
	rdt_redactor_learn_host(redactor, "b");
	ck_assert_str_eq(rdt_redacted(redactor, test_heap, rdt_redact_note, notes[_i].input),
	                 notes[_i].output ? notes[_i].output : notes[_i].input);
}
END_TEST

START_TEST(a_stream_may_be_split_anywhere)
{
	const struct rdt_str text =
		RDT_STR("nfs: server 7filer OK\r\n\n7filer 10%\r10.1.2.3 is 7filer");
	struct rdt_redactor *redactor = new_redactor();
	struct rdt_redacted_stream stream = { 0 };
	struct rdt_buf out = { .heap = test_heap };

	for (struct rdt_str rest = text; rest.len;) {
		struct rdt_str piece = { rest.ptr, rest.len < (size_t)_i ? rest.len : (size_t)_i };

		rdt_buf_add(&out, rdt_redact_stream(redactor, &stream, piece));
		rest = rdt_str_skip(rest, piece.len);
	}
	rdt_buf_add(&out, rdt_redact_stream_end(redactor, &stream));
	ck_assert_str_eq(rdt_buf_cstr(&out),
	                 "nfs: server host-1 OK\r\n\nhost-1 10%\rip-1 is host-1");
}
END_TEST

#define ORIGINALS 40
#define SPELLINGS 4

static const char *const stand_ins[] = { "ip", "ip", "mac", "guid" };

/* Originals of different indices differ. */
static const char *spelt(unsigned index, unsigned a, unsigned b, unsigned spelling)
{
	switch (index % RDT_COUNT(stand_ins) * SPELLINGS + spelling) {
	case 0:
		return rdt_format(test_heap, "10.%u.%u.%u", a, b, index);
	case 1:
		return rdt_format(test_heap, "::ffff:10.%u.%u.%u", a, b, index);
	case 2:
		return rdt_format(test_heap, "0000:0000:0000:0000:0000:ffff:0a%02x:%02x%02x", a, b,
		                  index);
	case 3:
		return rdt_format(test_heap, "0x00000000000000000000ffff0a%02x%02x%02x", a, b,
		                  index);
	case 4:
		return rdt_format(test_heap, "fd00:%x::%x:%x", a, b, index);
	case 5:
		return rdt_format(test_heap, "FD00:%X:0:0:0:0:%X:%X", a, b, index);
	case 6:
		return rdt_format(test_heap, "fd00%04x0000000000000000%04x%04x", a, b, index);
	case 7:
		return rdt_format(test_heap,
		                  "fd:00:00:%02x:00:00:00:00:00:00:00:00:00:%02x:00:%02x", a, b,
		                  index);
	case 8:
		return rdt_format(test_heap, "b8:59:9f:%02x:%02x:%02x", a, b, index);
	case 9:
		return rdt_format(test_heap, "B8-59-9F-%02X-%02X-%02X", a, b, index);
	case 10:
		return rdt_format(test_heap, "b859.9f%02x.%02x%02x", a, b, index);
	case 11:
		return rdt_format(test_heap, "enxb8599f%02x%02x%02x", a, b, index);
	case 12:
		return rdt_format(test_heap, "0002:c903:00%02x:%02x%02x", a, b, index);
	case 13:
		return rdt_format(test_heap, "00:02:c9:03:00:%02x:%02x:%02x", a, b, index);
	case 14:
		return rdt_format(test_heap, "0x0002c90300%02x%02x%02x", a, b, index);
	default:
		return rdt_format(test_heap, "0002C90300%02X%02X%02X", a, b, index);
	}
}

START_TEST(each_original_has_one_stand_in_in_any_spelling_and_place)
{
	static const char *const around[][2] = {
		{ "", "" },        { "peer=", "," },      { "(", ")" },
		{ "[", "]:4420" }, { "/sys/", "/state" }, { "to ", "." },
		{ "\"", "\"" },    { "at ", ": gone" }
	};
	struct rdt_redactor *redactor = new_redactor();
	uint64_t seed = (uint64_t)_i + 1;
	unsigned a[ORIGINALS], b[ORIGINALS], numbers[ORIGINALS] = { 0 },
					     given[RDT_COUNT(stand_ins)] = { 0 };

	for (unsigned i = 0; i < ORIGINALS; i++) {
		a[i] = (unsigned)(test_random(&seed) % 256);
		b[i] = (unsigned)(test_random(&seed) % 256);
		rdt_redactor_learn(redactor, rdt_str_of(spelt(i, a[i], b[i], 0)));
	}
	for (int round = 0; round < 2000; round++) {
		unsigned i = (unsigned)(test_random(&seed) % ORIGINALS),
			 kind = i % RDT_COUNT(stand_ins);
		const char *const *ends = around[test_random(&seed) % RDT_COUNT(around)];
		const char *original =
			spelt(i, a[i], b[i], (unsigned)(test_random(&seed) % SPELLINGS));

		if (!numbers[i])
			numbers[i] = ++given[kind ? kind : 1];
		ck_assert_str_eq(redacted(redactor, rdt_format(test_heap, "%s%s%s", ends[0],
		                                               original, ends[1])),
		                 rdt_format(test_heap, "%s%s-%u%s", ends[0], stand_ins[kind],
		                            numbers[i], ends[1]));
	}
}
END_TEST

/* Each text fills its block exactly, so that a sanitizer sees a read past the end. */
START_TEST(an_address_goes_whatever_noise_is_beside_it)
{
	static const char *const pieces[] = { ":",    "::",  ".",   "-",  "@",    "/",      "0x",
		                              "fe80", "1",   "255", "ab", "nqn.", "/home/", "[",
		                              "]",    "com", "\\",  "_",  "\xff", "guid=" };
	struct rdt_redactor *redactor = new_redactor();
	uint64_t seed = 7;

	for (int round = 0; round < 5000; round++) {
		struct rdt_buf text = { .heap = test_heap }, out = { .heap = test_heap };

		for (int i = 0; i < 25; i++)
			rdt_buf_puts(&text,
			             i == 12 ? " 172.19.88.77 "
			                     : pieces[test_random(&seed) % RDT_COUNT(pieces)]);
		char *exact = memcpy(rdt_alloc(test_heap, text.len), text.ptr, text.len);

		rdt_redact_text(redactor, &out, (struct rdt_str){ exact, text.len });
		ck_assert_msg(!strstr(rdt_buf_cstr(&out), "88.77") && strstr(out.ptr, " ip-"), "%s",
		              rdt_buf_cstr(&text));
	}
}
END_TEST

Suite *test_suite(void)
{
	Suite *suite = suite_create("redact");
	TCase *all = test_case(suite, "redact");

	tcase_add_loop_test(all, replaces_what_identifies_and_nothing_else, 0,
	                    (int)RDT_COUNT(cases));
	tcase_add_loop_test(all, each_original_has_one_stand_in_in_any_spelling_and_place, 0, 5);
	tcase_add_test(all, an_address_goes_whatever_noise_is_beside_it);
	tcase_add_loop_test(all, a_note_loses_its_names_and_keeps_its_words, 0,
	                    (int)RDT_COUNT(notes));
	tcase_add_loop_test(all, a_stream_may_be_split_anywhere, 1, 12);
	return suite;
}
