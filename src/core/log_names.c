#include "core/log_names.h"

#include "util/cursor.h"

#define MAX_ROTATION_DIGITS 3
#define DATE_DIGITS 8
#define DATE_AND_HOUR_DIGITS 10
#define CURRENT INT64_MIN

/* Only known endings go, because a host's name may hold dots too. */
static const char *const compression_endings[] = { ".gz",  ".xz",   ".zst", ".bz2",
	                                           ".lz4", ".lzma", ".br",  NULL };
static const char *const archive_endings[] = { ".tar", ".tgz",  ".txz", ".tbz2",
	                                       ".tbz", ".tzst", ".zip", NULL };
static const char *const log_endings[] = { ".log",      ".txt",     ".out",    ".err",
	                                   ".dmesg",    ".kmsg",    ".trace",  ".journal",
	                                   ".journal~", ".console", ".stdout", ".stderr",
	                                   ".output",   ".error",   ".OU",     ".ER",
	                                   ".LOG",      ".TXT",     NULL };

static const char *const generic_stems[] = { "stdout",    "stderr",      "out",         "err",
	                                     "output",    "error",       "errors",      "log",
	                                     "job",       "nohup",       "system",      "system@*",
	                                     "user-1???", "user-1???@*", "consoleText", NULL };
static const char *const role_stems[] = { "host*",   "target*",    "client*",
	                                  "server*", "initiator*", NULL };
static const char *const documents[] = {
	"README*",   "LICENSE*", "COPYING*",          "NOTES*",    "notes",
	"notes.txt", "hosts",    "hosts.txt",         "hostfile*", "nodelist*",
	"nodes.txt", "hostname", "requirements*.txt", NULL
};
static const char *const no_logs[] = { "Makefile",   "Kconfig",  "Dockerfile", "CMakeLists.txt",
	                               "wtmp",       "btmp",     "utmp",       "lastlog",
	                               "faillog",    "tallylog", ".DS_Store",  "._*",
	                               ".*_history", NULL };

/* Each ending is followed by a blank. */
static const char document_endings[] = ".md .rst .tap .csv .tsv .json .xml .html .htm ";
static const char no_log_endings[] =
	".c .h .cc .cpp .cxx .hpp .cu .cuh .f90 .go .rs .java .js .ts .css .py .pyc .ipynb .pl .pm "
	".rb .lua .sh .bash .sbatch .sql .patch .diff .cmake .mk .yaml .yml .toml .ini .conf .cfg "
	".png .jpg .jpeg .gif .svg .pdf .docx .xlsx .pptx .odt .ods .mp4 "
	".a .so .ko .jar .whl .deb .rpm .iso .img .qcow2 .db .sqlite .db-wal .db-shm "
	".pt .pth .ckpt .safetensors .npy .npz .pkl .h5 .parquet .arrow ";

static const struct {
	const char *stem;
	enum rdt_log_kind kind;
} kinds[] = {
	{ "journal", RDT_LOG_JOURNAL },
	{ "journalctl", RDT_LOG_JOURNAL },
	{ "journalctl_-*", RDT_LOG_JOURNAL },
	{ "journalctl-k", RDT_LOG_JOURNAL },
	{ "kern", RDT_LOG_KERN },
	{ "kernel", RDT_LOG_KERN },
	{ "dmesg", RDT_LOG_DMESG },
	{ "dmesg_-*", RDT_LOG_DMESG },
	{ "kmsg", RDT_LOG_DMESG },
	{ "messages", RDT_LOG_SYSLOG },
	{ "syslog", RDT_LOG_SYSLOG },
	{ "vmcore-dmesg", RDT_LOG_CRASH },
	{ "dmesg-efi*-*", RDT_LOG_CRASH },
	{ "dmesg-erst-*", RDT_LOG_CRASH },
	{ "dmesg-ramoops-*", RDT_LOG_CRASH },
	{ "dmesg-pstore_blk-*", RDT_LOG_CRASH },
	{ "console-ramoops*", RDT_LOG_CONSOLE },
	{ "console", RDT_LOG_CONSOLE },
	{ "serial", RDT_LOG_CONSOLE },
	{ "ttyS?", RDT_LOG_CONSOLE },
};

static bool cut_ending(struct rdt_str *name, const char *ending)
{
	if (name->len == strlen(ending) || !rdt_ends_with(*name, ending))
		return false;
	name->len -= strlen(ending);
	return true;
}

static bool cut_any_ending(struct rdt_str *name, const char *const *endings)
{
	while (*endings && !cut_ending(name, *endings))
		endings++;
	return *endings;
}

static bool has_letter(struct rdt_str name)
{
	for (size_t i = 0; i < name.len; i++)
		if (rdt_is_alpha(name.ptr[i]))
			return true;
	return false;
}

/* Takes "-2024-01-31" off a name. */
static bool cut_dashed_date(struct rdt_str *name, int64_t *date)
{
	static const char shape[] = "-0000-00-00";
	const size_t len = sizeof(shape) - 1;

	if (name->len <= len)
		return false;
	*date = 0;
	for (size_t i = 0; i < len; i++) {
		char c = name->ptr[name->len - len + i];

		if (shape[i] == '-' ? c != '-' : !rdt_is_digit(c))
			return false;
		if (c != '-')
			*date = *date * 10 + (c - '0');
	}
	name->len -= len;
	return true;
}

/* Takes logrotate's ".2" or "-20240131" off a name, and returns the age that it stands for. */
static int64_t cut_rotation(struct rdt_str *name)
{
	struct rdt_str rest = *name;
	int64_t number;

	if (cut_ending(name, ".old"))
		return 1;
	if (cut_dashed_date(name, &number))
		return -number * 100;
	while (rest.len && rdt_is_digit(rest.ptr[rest.len - 1]))
		rest.len--;
	struct rdt_str digits = rdt_str_skip(*name, rest.len);

	/* The last part of an address such as 10.0.0.1 is no rotation. */
	if (!has_letter(rest) || !rdt_str_to_int(digits, 10, &number))
		return CURRENT;
	if ((digits.len == DATE_DIGITS || digits.len == DATE_AND_HOUR_DIGITS) &&
	    cut_ending(&rest, "-"))
		number *= digits.len == DATE_DIGITS ? -100 : -1;
	else if (digits.len > MAX_ROTATION_DIGITS || !cut_ending(&rest, "."))
		return CURRENT;
	*name = rest;
	return number;
}

/* Takes off what PBS and Grid Engine add to a job's name: ".o123", ".pe123" or ".e123-4". */
static bool cut_job_ending(struct rdt_str *name)
{
	struct rdt_str rest = *name;

	while (rest.len && (rdt_is_digit(rest.ptr[rest.len - 1]) || rest.ptr[rest.len - 1] == '-'))
		rest.len--;
	if (rest.len == name->len || !rdt_is_digit(rest.ptr[rest.len]) ||
	    !cut_any_ending(&rest, (const char *const[]){ ".o", ".e", ".po", ".pe", NULL }))
		return false;
	*name = rest;
	return true;
}

static bool is_among(struct rdt_str name, const char *const *globs)
{
	while (*globs && !rdt_glob(*globs, name))
		globs++;
	return *globs;
}

static bool has_ending_among(struct rdt_str name, const char *endings)
{
	const char *dot = memrchr(name.ptr, '.', name.len);
	size_t len = dot ? (size_t)(name.ptr + name.len - dot) : 0;

	for (const char *end; len && (end = strchr(endings, ' ')); endings = end + 1)
		if ((size_t)(end - endings) == len && !memcmp(endings, dot, len))
			return true;
	return false;
}

/* sos names a file for the command that wrote it, or for the file whose tail it holds. */
static void undo_sos_naming(struct rdt_log_name *name)
{
	if (cut_ending(&name->stem, ".tailed"))
		(void)rdt_str_take(&name->stem, "var.log.");
	if (rdt_glob("journalctl_*--boot_-1", name->stem) && cut_ending(&name->stem, "_-1"))
		name->age = 1;
}

struct rdt_log_name rdt_log_name_of(const char *path)
{
	const char *slash = strrchr(path, '/');
	struct rdt_log_name name = { .stem = rdt_str_of(slash ? slash + 1 : path),
		                     .age = CURRENT,
		                     .kind = RDT_LOG_OTHER };

	undo_sos_naming(&name);
	name.packed = cut_any_ending(&name.stem, compression_endings);
	/* Archives are never rotations of one another. */
	if (cut_any_ending(&name.stem, archive_endings)) {
		name.packed = true;
		return name;
	}
	if (name.age == CURRENT)
		name.age = cut_rotation(&name.stem);
	if (has_ending_among(name.stem, no_log_endings) || is_among(name.stem, no_logs))
		name.class = RDT_NAME_NO_LOG;
	else if (has_ending_among(name.stem, document_endings) || is_among(name.stem, documents))
		name.class = RDT_NAME_DOCUMENT;
	name.log_like = cut_any_ending(&name.stem, log_endings) || cut_job_ending(&name.stem);
	if (!name.log_like)
		cut_ending(&name.stem, ".json");
	for (size_t i = 0; i < RDT_COUNT(kinds); i++)
		if (rdt_glob(kinds[i].stem, name.stem))
			name.kind = kinds[i].kind;
	name.generic = is_among(name.stem, generic_stems);
	name.log_like |= name.kind != RDT_LOG_OTHER || rdt_str_is(name.stem, "trace") ||
	                 (name.generic && !name.class);
	name.log_like &= !name.class || name.kind != RDT_LOG_OTHER;
	return name;
}

bool rdt_stem_is_role(struct rdt_str stem)
{
	return is_among(stem, role_stems);
}

ptrdiff_t rdt_path_find(struct rdt_str path, const char *const *parts)
{
	for (size_t at = 0; at < path.len; at++)
		for (size_t i = 0; parts[i] && (!at || path.ptr[at - 1] == '/'); i++)
			if (rdt_str_starts(rdt_str_skip(path, at), parts[i]))
				return (ptrdiff_t)at;
	return -1;
}

struct rdt_str rdt_machine_folder(struct rdt_str folder)
{
	static const char *const anywhere_below[] = { "sos_commands/",
		                                      "sos_strings/",
		                                      "var/crash/",
		                                      "var/log/journal/",
		                                      "run/log/journal/",
		                                      "sys/fs/pstore/",
		                                      "var/lib/systemd/pstore/",
		                                      NULL };
	ptrdiff_t at = rdt_path_find(folder, anywhere_below);

	/* Folders below var/log are often those of other hosts, so only these two go. */
	if (at >= 0)
		folder.len = (size_t)at;
	else if (rdt_str_is(folder, "var/log/") || rdt_glob("*/var/log/", folder))
		folder.len -= strlen("var/log/");
	else if (rdt_str_is(folder, "pstore/") || rdt_glob("*/pstore/", folder))
		folder.len -= strlen("pstore/");
	return folder;
}

bool rdt_path_holds_no_logs(const char *path)
{
	static const char *const folders[] = { ".git/",        ".hg/",          ".svn/",
		                               "__pycache__/", "node_modules/", "site-packages/",
		                               "__MACOSX/",    "lost+found/",   NULL };

	return rdt_path_find(rdt_str_of(path), folders) >= 0;
}
