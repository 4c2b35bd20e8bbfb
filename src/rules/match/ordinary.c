#include "rules/match/ordinary.h"

#include "util/zeroed.h"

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
	"nvme_rdma "
	/* What a server prints for each of its hundreds of PCI functions, CPUs and tables. */
	"pci 0000:00:00.0: [8086:0000] type 00 class 0x060000 type 01 class 0x060400 0x088000 "
	"0x020000 conventional PCI endpoint PCIe Root Complex Integrated Endpoint Root Port "
	"reg 0x10: BAR 0 [io  0x0000-0x0fff 64bit pref]: assigned BAR 1: assigned [mem size "
	"PCI bridge to [bus 01]:   bridge window [mem root bus resource [mem window] "
	"PME# supported from D0 D3hot D3cold supports D1 D2 Adding to iommu group "
	"enabling device (0000 -> 0002) Plug and Play ACPI device, IDs has been reserved "
	"_OSC: platform does not support OS now controls capability Interrupt link configured "
	"SRAT: PXM 0 -> APIC Node NUMA Reserving BIOS-e820: usable smpboot: CPU microcode: update "
	"DMAR: IOMMU Registered protocol family transport module Initializing "
	"SATA link down input: /devices/ Product: Manufacturer: hub found ports detected ";

void rdt_ordinary_add(struct rdt_ordinary *ordinary, struct rdt_str text)
{
	for (size_t at = 0; at + RDT_GRAM_BYTES <= text.len; at++) {
		uint32_t bit = rdt_gram_slot(text.ptr + at);

		ordinary->bits[bit / 64] |= UINT64_C(1) << bit % 64;
	}
}

void rdt_ordinary_init(struct rdt_ordinary *ordinary)
{
	char zeroed[sizeof(ordinary_text)];

	rdt_ordinary_add(ordinary, rdt_str_of(ordinary_text));
	rdt_ordinary_add(ordinary, rdt_zero_digits(rdt_str_of(ordinary_text), zeroed));
}
