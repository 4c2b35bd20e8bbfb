#include "log/source/catalog/sosreport.h"

#include "core/log_names.h"
#include "log/source/glob_list.h"

ptrdiff_t rdt_sosreport_root(const char *path)
{
	static const char *const marks[] = { "sos_commands/", "sos_logs/", "sos_reports/", NULL };

	return rdt_path_find(rdt_str_of(path), marks);
}

/* sos names a file for its command line, with '_' for each blank. */
static bool is_state(struct rdt_str path)
{
	static const char commands[] =
		"infiniband/ibstat* infiniband/ibv_devinfo* infiniband/iblinkinfo* "
		"infiniband/sminfo* infiniband/perfquery* mellanox_firmware/m??link_* "
		"networking/ethtool_-S_* networking/ethtool_-a_* networking/ethtool_-i_* "
		"networking/ethtool_-m_* networking/ip_-d_address networking/ip_-s_-d_link "
		"networking/ip_-s_link networking/ip_address pci/lspci_-*vv* */rdma_* "
		"*/devlink_health*";

	if (!rdt_str_take(&path, "sos_commands/"))
		return rdt_str_is(path, "(sysfs)") || rdt_glob("proc/*/stack", path);
	return rdt_name_is_among(path, commands) ||
	       (rdt_str_take(&path, "networking/ethtool_") && !rdt_str_starts(path, "-"));
}

enum rdt_sos_file rdt_sosreport_file(const char *path)
{
	static const char main_places[] =
		"sos_commands/kernel/* sos_commands/logs/* sos_strings/logs/* "
		"var/crash/* sys/fs/pstore/* var/lib/systemd/pstore/*";
	static const char other_places[] = "var/log/* run/log/journal/* var/crash/* sos_strings/*";
	/* An installer's logs are of another kernel, and sysstat's are tables. */
	static const char passed_over[] =
		"var/log/anaconda/* var/log/installer/* var/log/sa/* var/log/sysstat/* version.txt";
	struct rdt_log_name name = rdt_log_name_of(path);
	struct rdt_str text = rdt_str_of(path);
	bool at_top = !strchr(path, '/');

	if (rdt_str_is(text, "sos_commands/host/hostname") ||
	    rdt_str_is(text, "sos_commands/general/hostname"))
		return RDT_SOS_HOSTNAME;
	if (rdt_name_is_among(text, passed_over) ||
	    rdt_name_is_among(name.stem, "*--disk-usage* *--list-boots*"))
		return RDT_SOS_NO_LOG;
	if (is_state(text))
		return RDT_SOS_STATE;
	if (rdt_glob("sys/kernel/*tracing/trace", text))
		return RDT_SOS_MAIN_LOG;
	if (name.kind != RDT_LOG_OTHER &&
	    (at_top || rdt_name_is_among(text, main_places) ||
	     (rdt_str_starts(text, "var/log/") && !rdt_glob("var/log/*/*", text))))
		return RDT_SOS_MAIN_LOG;
	if (name.kind != RDT_LOG_OTHER && rdt_str_starts(text, "sos_"))
		return RDT_SOS_EXCERPT;
	return rdt_name_is_among(text, other_places) || (at_top && name.log_like)
	               ? RDT_SOS_OTHER_LOG
	               : RDT_SOS_NO_LOG;
}
