#include "rules/match/ordinary.h"

static const char ordinary_text[] =
	" 0000:00:00.0: 0x0000000000000000 ffffffffffff ffff8880 [mem 0x0000 pci 0000: PCI: ACPI: "
	"usb 1-1: new USB device number using driver registered interface for the port to be "
	"enabled disabled with version from not found address memory table reserved initialized "
	"audit: type=1400 audit( apparmor= operation= profile= name= pid= comm= systemd[1]: "
	"Started Starting Finished Stopped Reached target service socket session of user kernel: "
	"eth0: link is up, Link becomes ready entered blocking forwarding state mode renamed "
	"EXT4-fs mounted filesystem on data scsi sd 0:0:0:0: Attached disk write read cache bytes "
	"blocks size IN= OUT= MAC= SRC= DST= LEN= PROTO=TCP 192.168. nvme nvme0: mlx5_core queue "
	"controller connection connected status 0 error failed "
	"failed: failed, failed to Failed to returned (0): status 0 id 00000000 disconnected "
	"connect request "
	"established resolved: added adding device: nvmet_rdma: infiniband: rdma_c RDMA ib_ "
	"timeout timed out "
	"could not Couldn't unable to Unable to allocate create invalid unknown error: Error: "
	"firmware "
	"resource resources Detected assign space condition transfer process processor valid "
	"nvme_rdma ";

void rdt_ordinary_init(struct rdt_ordinary *ordinary)
{
	for (size_t at = 0; at + RDT_GRAM_BYTES < sizeof(ordinary_text); at++) {
		uint32_t bit = rdt_gram_hash(rdt_gram_at(ordinary_text + at)) >> 16;

		ordinary->bits[bit / 64] |= UINT64_C(1) << bit % 64;
	}
}
