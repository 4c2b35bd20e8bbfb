# What lies under an adapter: PCIe, the IOMMU, the driver core and the module loader.
# These serve every device, so a finding is `rdma` only if its line names an RDMA or DMA driver.
format: 1

define:
  platformdev: '(?<driver>[\w.-]+) {{pci}}: (?:AER: +)?'
  platformrow: '\S+ \S+: +(?:AER: +)?'
  platformdrivers: '(?:mlx[45]_\w+|ib_\w+|iw_\w+|rdma\w*|irdma|i40iw|bnxt_re|qedr|ocrdma|hfi1|efa|erdma|mana_ib|hns[-_]roce\w*|\w+[-_]rdma|vmw_pvrdma|usnic_verbs|[qx]dma\w*|xilinx[-_][xq]?dma|onic|xocl|xclmgmt|xrnic|ernic)(?:[.-][\w.-]+)?'
  platformmodules: '(?:{{platformdrivers}}|(?=\w*?rdma)\w+|mlx_compat|ko2iblnd|siw|rtrs\w+|nv_peer_mem|nvidia[-_]peermem|isert_scst)'
  platformsymbols: '_*(?:ib|rdma|iw_cm|mlx[45]|uverbs|backport_dependency)_\w+'

defaults:
  subject: '{pci}'

events:
  # Keeps an adapter's share of a report from counting as an unknown failure.
  - name: platform.harmless
    match:
      - '^{{platformrow}}device \[\w+:\w+\] error status/mask='
      - '^{{platformrow}}TLP Header: '
      - '^{{platformrow}}\[ ?\d+\] (?:\w+ )*(?:Timeout|Receiver Error|Non-Fatal)'
      - '^{{platformrow}}Error of this Agent'
      - '^{{platformrow}}(?:aer_layer|aer_uncor_severity|aer_status)[=:]'
      - '^\S+ \S+: (?:VF )?(?:BAR \d+|ROM).*(?:failed to assign|no space|can''t assign)'
    examples:
      - 'mlx5_core 0000:5e:00.0: AER:   TLP Header: 40000001 0000000f fe400010 00000000'
      - 'pcieport 0000:5d:00.0:    [12] Replay Timer Timeout'
      - 'mlx5_core 0000:5e:00.0: AER:   Error of this Agent is reported first'
      - 'mlx5_core 0000:5e:00.0: aer_uncor_severity: 0x00062030'
      - "pci 0000:5e:00.0: VF BAR 0 [mem size 0x10000000 64bit pref]: can't assign; no space"
  - name: platform.recovered
    match:
      - '^{{platformrow}}[Dd]evice recovery successful'
      - '^EEH: (?:Recovery successful|Notify device driver to resume)'
    examples:
      - 'EEH: Recovery successful.'
  - name: platform.not-recovered
    match:
      - match: '^{{platformdev}}(?:[Dd]evice recovery failed|subordinate device reset failed)'
      - '^EEH: (?:Unable to recover from failure|PHB#\S+ has failed \d+ times)'
    examples:
      - 'EEH: Unable to recover from failure from PHB#3-PE#fd.'
  # An emulated root port claims 2.5 GT/s x1 whatever the real link is, so that one is left out.
  - name: platform.slowest-link
    match: '^(?<driver>{{platformdrivers}}|ice|bnxt_en|cxgb4) {{pci}}: (?<available>[\d.]+) Gb/s available PCIe bandwidth, limited by (?<link>2\.5 GT/s (?:PCIe )?x(?:2|4|8|16)) link at (?<bridge>\S+) \(capable of (?<capable>[\d.]+) Gb/s with (?:8|16|32|64)'

rules:
  # ---- PCIe ----

  - id: platform.pcie-corrected
    severity: info
    match:
      - &corrected
        match: '^{{platformdev}}PCIe Bus Error: severity=Correct(?:ed|able), type=(?<layer>[\w ]+)'
        then: &aer-rows
          - '^{{platformrow}}device \[(?<ids>\w+:\w+)\] error status/mask=(?<status>\w+)/'
          - '^{{platformrow}}\[ ?(?<bit>\d+)\] '
      - '^\S+ \S+: AER: (?:Multiple )?Correct(?:ed|able) error (?:message )?received(?::| from) {{pci}}'
    types: &bit {bit: int}
    title: 'PCIe corrected an error at {pci}{?: {bit|aer-correctable}}'
    fold_across: [bit]
    rdma: &named >-
      driver has 'mlx* ib_* *rdma* bnxt_re qedr hfi1 efa qdma* xdma* onic xocl'
    explanation: 'The hardware repaired it and no data was lost{?: {bit|aer-correctable.meaning}}. A few are normal.'
    next: [&counters 'See how many there have been: cat /sys/bus/pci/devices/{pci}/aer_dev_correctable']
    tests:
      - fires: |
          mlx5_core 0000:5e:00.0: PCIe Bus Error: severity=Correctable, type=Data Link Layer, (Receiver ID)
          mlx5_core 0000:5e:00.0:   device [15b3:101b] error status/mask=00000040/00002000
          mlx5_core 0000:5e:00.0:    [ 6] BadTLP
        title: 'PCIe corrected an error at 0000:5e:00.0: bad TLP'
      - fires: |
          pcieport 0000:5d:00.0: AER: Correctable error message received from 0000:5e:00.0
          mlx5_core 0000:5e:00.0: PCIe Bus Error: severity=Correctable, type=Data Link Layer, (Receiver ID)
          mlx5_core 0000:5e:00.0:    [ 6] BadTLP
        title: 'PCIe corrected an error at 0000:5e:00.0: bad TLP'
      - quiet: 'pcieport 0000:5d:00.0: AER: enabled with IRQ 31'

  - id: platform.pcie-noisy
    severity: warning
    match: [*corrected]
    types: *bit
    count: {times: 5, within: 10m, same: [pci]}
    title: 'the PCIe link at {pci} keeps needing correction{?: {bit|aer-correctable}}'
    fold_across: [bit]
    points_to: host
    rdma: *named
    explanation: >-
      No data is lost, but each retry costs bandwidth, and a marginal link can go on to fail. The usual
      causes are a badly seated card, a riser, or link power management.
    next: [*counters, 'Reseat the card or try another slot, and try booting with pcie_aspm=off.']
    causes: {rules: [platform.pcie-uncorrectable], within: 5m}
    tests:
      - fires: |
          [ 10.0] pcieport 0000:5d:00.0: PCIe Bus Error: severity=Corrected, type=Physical Layer, (Receiver ID)
          [ 20.0] pcieport 0000:5d:00.0: PCIe Bus Error: severity=Corrected, type=Physical Layer, (Receiver ID)
          [ 30.0] pcieport 0000:5d:00.0: PCIe Bus Error: severity=Corrected, type=Physical Layer, (Receiver ID)
          [ 40.0] pcieport 0000:5d:00.0: PCIe Bus Error: severity=Corrected, type=Physical Layer, (Receiver ID)
          [ 50.0] pcieport 0000:5d:00.0: PCIe Bus Error: severity=Corrected, type=Physical Layer, (Receiver ID)
      - quiet: '[ 10.0] pcieport 0000:5d:00.0: PCIe Bus Error: severity=Corrected, type=Physical Layer, (Receiver ID)'

  - id: platform.pcie-uncorrectable
    kind: bus
    severity: error
    match:
      - match: '^{{platformdev}}PCIe Bus Error: severity=Uncorrect(?:ed|able) \((?<grade>[\w-]+)\)'
        then: *aer-rows
      - '^\S+ \S+: AER: (?:Multiple )?Uncorrect(?:ed|able) \((?<grade>[\w-]+)\) error (?:message )?received(?::| from) {{pci}}'
      - '^{{platformdev}}(?:Multiple )?Uncorrected \((?<grade>[\w-]+)\) error received: id='
    types: *bit
    title: 'uncorrectable PCIe error at {pci}{?: {bit|aer-uncorrectable}}'
    fold_across: [bit]
    rdma: *named
    explanation: >-
      A transaction was lost{?: {bit|aer-uncorrectable.meaning}}. The kernel asks the drivers below that
      point to recover, and resets the link if the error is fatal.
    next: &slot
      - 'See what is at or below that address: lspci -tv; lspci -vvv -s {pci}'
      - 'Look for power, heat or slot events: ipmitool sel elist'
    # A port reports for whatever is below it, under another address, and the log does not show the
    # tree. So these links go by time alone, and are short.
    causes: &below
      - rules: [adapter, command, bus, generic.driver, generic.dma-driver]
        within: 15s
        before: 1s
        same: [dev]
        when: not cause.driver or cause.driver in ['pcieport', 'dpc', 'pciehp']
        inferred: true
    recovered_by: &recovered {event: platform.recovered}
    gave_up_by: &not-recovered {event: platform.not-recovered}
    tests:
      - fires: |
          pcieport 0000:5d:00.0: AER: Uncorrected (Fatal) error received: 0000:5e:00.0
          xdma 0000:5e:00.0: AER: PCIe Bus Error: severity=Uncorrected (Fatal), type=Transaction Layer, (Requester ID)
          xdma 0000:5e:00.0: AER:   device [10ee:9038] error status/mask=00004000/00000000
          xdma 0000:5e:00.0: AER:    [14] CmpltTO (First)
          pcieport 0000:5d:00.0: AER: device recovery successful
        fields: {bit: 14, pci: '0000:5e:00.0'}
        outcome: recovered
      - quiet: 'pcieport 0000:5d:00.0: AER: Corrected error received: 0000:5e:00.0'
      - fires: 'pcieport 0000:5d:00.0: AER: Uncorrected (Fatal) error received: id=5e00'

  - id: platform.pcie-firmware-report
    kind: bus
    severity: error
    match:
      - match: '^\{\d+\}\[Hardware Error\]: +Error \d+, type: (?<grade>fatal|recoverable)'
        then:
          - '\[Hardware Error\]: +section_type: (?<section>PCIe) error'
          - '\[Hardware Error\]: +port_type: \d+, (?<role>.+)'
          - '\[Hardware Error\]: +device_id: {{pci}}'
          - '\[Hardware Error\]: +vendor_id: (?<vendor>\w+)'
    when: section == 'PCIe'
    title: 'the firmware reported a {grade} PCIe error{? at {pci}}'
    joins: {rules: platform.pcie-firmware-report}
    explanation: >-
      The platform's firmware handles PCIe errors first and passed this one on through APEI. A fatal
      one makes the kernel panic.
    next: *slot
    causes:
      - {rules: [adapter, command, bus], within: 15s, same: [dev], inferred: true}
      - {rules: crash, within: 2s, when: cause.grade == 'fatal'}
    recovered_by: *recovered
    gave_up_by: *not-recovered
    tests:
      - fires: |
          {2}[Hardware Error]:  Error 0, type: fatal
          {2}[Hardware Error]:   section_type: PCIe error
          {2}[Hardware Error]:   port_type: 4, root port
          {2}[Hardware Error]:   device_id: 0000:5d:02.0
        title: the firmware reported a fatal PCIe error at 0000:5d:02.0
      - quiet: |
          {2}[Hardware Error]:  Error 0, type: recoverable
          {2}[Hardware Error]:   section_type: memory error
      - fires: |
          {2}[Hardware Error]:  Error 0, type: fatal
          {2}[Hardware Error]:   section_type: PCIe error
          {2}[Hardware Error]:   port_type: 4, root port
          {2}[Hardware Error]:   device_id: 0000:5d:02.0
          {2}[Hardware Error]:   vendor_id: 0x8086, device_id: 0x2030
        fields: {vendor: '0x8086'}

  - id: platform.pcie-contained
    kind: bus
    severity: error
    match:
      - match: '^(?<driver>pcieport|dpc) {{pci}}(?::pcie\d+)?: DPC:? containment event(?:, status:\w+(?:: (?<reason>.+) detected|, (?<reason>ERR_\w+) received))?'
        then: '^\S+ \S+: DPC:? (?<reason>.+) detected'
    title: 'the PCIe port {pci} cut off the devices below it{? ({reason})}'
    fold_across: [reason]
    explanation: >-
      Downstream Port Containment takes the link down on an uncorrectable error, so that bad data cannot
      spread. Every function below the port is unreachable until the link is reset.
    next: *slot
    causes: *below
    recovered_by: *recovered
    gave_up_by: *not-recovered
    tests:
      - fires: 'pcieport 0000:5d:00.0: DPC: containment event, status:0x1f05 source:0x5e00'
      - fires: 'pcieport 0000:5d:00.0: DPC: containment event, status:0x1f05, ERR_FATAL received from 0000:5e:00.0'
        fields: {reason: ERR_FATAL}
      - fires: 'pcieport 0000:5d:00.0: DPC: containment event, status:0x1f01: unmasked uncorrectable error detected'
        fields: {reason: unmasked uncorrectable error}
      - quiet: 'pcieport 0000:5d:00.0: DPC: enabled with IRQ 31'
      - fires: |
          dpc 0000:5d:00.0:pcie010: DPC containment event, status:0x1f01 source:0x0000
          dpc 0000:5d:00.0:pcie010: DPC unmasked uncorrectable error detected, remove downstream devices
        fields: {reason: unmasked uncorrectable error}

  - id: platform.eeh
    kind: bus
    severity: error
    match:
      - '^EEH: (?:Frozen|Recovering) (?<slot>PHB#\w+-PE#\w+)'
      - '^EEH: (?<slot>PHB#\w+) failure detected'
      - '^EEH: Recovering (?<slot>PHB#\w+), location'
    title: 'the platform froze the PCI devices of {slot}'
    subject: '{slot}'
    explanation: >-
      POWER's error handling isolated the slot after a bus error or a DMA to an unmapped address. Reads
      return all ones until it is reset, and a slot that fails too often is disabled.
    next: ['Find the slot''s location code in the EEH lines that follow, and its record in the service processor''s log.']
    causes: {rules: [adapter, command], before: 5s}
    recovered_by: *recovered
    gave_up_by: *not-recovered
    tests:
      - fires: 'EEH: Frozen PHB#3-PE#fd detected'
      - fires: 'EEH: Recovering PHB#3, location: U78C9.001'
        subject: 'PHB#3'
      - quiet: 'EEH: PCI Enhanced I/O Error Handling Enabled'
      - fires: 'EEH: PHB#3 failure detected, location: N/A'

  - id: platform.recovery-failed
    kind: bus
    severity: error
    event: platform.not-recovered
    title: 'recovery from a PCI error failed{? at {pci}}'
    explanation: >-
      The reset did not bring the devices back, or one of their drivers cannot recover. They may be
      unusable until they are probed again or the machine is power-cycled.
    next:
      - 'See whether the device still answers: lspci -vvv'
      - 'Write 1 to the device''s remove file in sysfs, and then find it again: echo 1 > /sys/bus/pci/rescan'
    follows: {rules: [platform.pcie-uncorrectable, platform.pcie-contained], within: 2m, same: [dev]}
    tests:
      - fires: 'pcieport 0000:5d:00.0: AER: device recovery failed'
      - quiet: 'pcieport 0000:5d:00.0: AER: device recovery successful'

  - id: platform.slot-link-down
    severity: warning
    if_cause: error
    match:
      - '^(?<driver>pcieport|pciehp) {{pci}}(?::pcie\d+)?: (?:pciehp: )?[Ss]lot ?\((?<slot>[^)]+)\): (?:Link Down(?: event)?$|Power fault|Surprise Removal)'
    title: 'PCIe slot {slot} lost its link or power'
    explanation: >-
      The kernel removes the devices in the slot. Unless the card was pulled, reset or reprogrammed on
      purpose, it has lost power or crashed.
    next: *slot
    follows: {rules: [platform.pcie-uncorrectable, platform.pcie-contained]}
    causes: [{rules: [adapter, command, bus, lost, timeout, io], within: 15s, before: 1s, same: [dev], inferred: true}]
    recovered_by: {match: 'Slot\((?<slot>[^()]+)\): Link Up', same: [slot]}
    tests:
      - fires: 'pcieport 0000:5d:00.0: pciehp: Slot(7): Link Down'
      - quiet: 'pcieport 0000:5d:00.0: pciehp: Slot(7): Link Up'

  - id: platform.device-inaccessible
    kind: bus
    severity: error
    match:
      - '^{{platformdev}}(?:Unable to|[Cc]an''t) change power state from .*(?:device|config space) inaccessible'
      - '^{{platformdev}}not ready \d+ms after [^;]+; giving up'
      - '^{{platformdev}}(?:BAR \d+: )?error updating \((?:high )?\w+ != 0xffffffff\)'
      - '^{{platformdev}}Device config space inaccessible; unable to '
    title: '{pci} does not answer on the bus'
    rdma: *named
    explanation: >-
      Its configuration space reads as all ones or never became ready, which means that the device has
      no power, no link or no working firmware.
    next: *slot
    tests:
      - fires: 'mlx5_core 0000:5e:00.0: Unable to change power state from D3cold to D0, device inaccessible'
      - fires: 'mlx5_core 0000:5e:00.0: not ready 65535ms after PM D3hot->D0; giving up'
      - fires: 'mlx5_core 0000:5e:00.0: Device config space inaccessible; unable to save state'
      - quiet: 'pci 0000:5e:00.0: not ready 1023ms after FLR; waiting'
      - fires: 'mlx5_core 0000:5e:00.0: BAR 0: error updating (high 0x00000380 != 0xffffffff)'

  - id: platform.link-limited
    severity: info
    match: '^(?<driver>{{platformdrivers}}|ice|bnxt_en|cxgb4) {{pci}}: (?<available>[\d.]+) Gb/s available PCIe bandwidth, limited by (?<link>.+?) link at (?<bridge>\S+) \(capable of (?<capable>[\d.]+) Gb/s'
    title: '{pci} has {available} of the {capable} Gb/s of PCIe bandwidth that it can use'
    rdma: *named
    explanation: >-
      The link at {bridge} runs at {link}. That matters only if the ports need more, and in a virtual
      machine the figure is often not real.
    next: ['Compare LnkCap with LnkSta: lspci -vv -s {bridge}']
    tests:
      - fires: 'mlx5_core 0000:5e:00.0: 31.504 Gb/s available PCIe bandwidth, limited by 8.0 GT/s PCIe x4 link at 0000:5d:00.0 (capable of 126.016 Gb/s with 8.0 GT/s PCIe x16 link)'
      - quiet: 'mlx5_core 0000:5e:00.0: 126.016 Gb/s available PCIe bandwidth (8.0 GT/s PCIe x16 link)'

  - id: platform.link-degraded
    severity: warning
    event: platform.slowest-link
    replaces: platform.link-limited
    title: 'the PCIe link of {pci} runs at its lowest speed: {available} of {capable} Gb/s'
    subject: '{pci}'
    points_to: host
    rdma: *named
    explanation: >-
      The link at {bridge} trained at {link}, two or more generations below the adapter. A link falls
      back so when its signal is poor, or when the firmware's settings hold it there.
    next:
      - 'Compare LnkCap with LnkSta at both ends: lspci -vv -s {bridge}; lspci -vv -s {pci}'
      - Reseat the card, and try it without a riser or in another slot.
    # Every function behind the link says this.
    joins: {rules: platform.link-degraded, within: 5m, same: [bridge]}
    tests:
      - fires: 'mlx5_core 0000:5e:00.0: 16.000 Gb/s available PCIe bandwidth, limited by 2.5 GT/s PCIe x8 link at 0000:5d:00.0 (capable of 126.016 Gb/s with 8.0 GT/s PCIe x16 link)'
      - quiet: 'mlx5_core 0000:01:00.0: 2.000 Gb/s available PCIe bandwidth, limited by 2.5 GT/s PCIe x1 link at 0000:00:02.0 (capable of 126.016 Gb/s with 8.0 GT/s PCIe x16 link)'

  # Healthy boots fail to assign many BARs, so this waits until a driver misses one.
  - id: platform.bar-missing
    kind: config
    severity: error
    match:
      - '^(?<driver>{{platformdrivers}}) {{pci}}: (?:can''t enable device: )?BAR \d+.*(?<problem>not claimed|not assigned|can''t reserve)'
      - '^(?<driver>{{platformdrivers}}) {{pci}}: (?<problem>not enough MMIO resources for SR-IOV|can''t enable \d+ VFs)'
    title: '{pci} lacks the address space that it needs: {problem}'
    points_to: configuration
    rdma: true
    joins: {rules: platform.bar-missing}
    explanation: The firmware and the kernel found no room for its registers, or something else holds them.
    next:
      - Turn on Above 4G Decoding and SR-IOV in the firmware's settings, or boot with pci=realloc.
      - 'See its regions and who holds them: lspci -vv -s {pci}; cat /proc/iomem'
    tests:
      - fires: 'mlx5_core 0000:5e:00.0: not enough MMIO resources for SR-IOV'
      - quiet: 'pci 0000:5e:00.0: BAR 7: failed to assign [mem size 0x04000000 64bit pref]'
      - fires: "mlx5_core 0000:5e:00.0: BAR 0: can't reserve [mem 0xfc000000-0xfdffffff 64bit pref]"

  # ---- The IOMMU ----

  - id: platform.iommu-fault
    kind: bus
    severity: error
    match:
      - match: '^(?:DMAR: ?)?\[DMA (?<access>Read|Write)[^\]]*\] Request device \[(?:(?<domain>\w{4}):)?(?:0x)?(?<bus>\w\w):(?:0x)?(?<slot>\w\w\.\d)\].* fault addr (?<address>\w+)(?: \[fault reason (?<reason>\w+)\])?'
        fields: &address {pci: "{domain or '0000'}:{bus}:{slot}"}
      - match: '^(?:AMD-Vi: )?Event logged \[IO_PAGE_FAULT device=(?:(?<domain>\w{4}):)?(?<bus>\w\w):(?<slot>\w\w\.\d)(?:.* address=(?<address>\w+))?'
        fields: *address
      - '^{{platformdev}}(?:AMD-Vi: )?Event logged \[IO_PAGE_FAULT(?:.* address=(?<address>\w+))?'
      - '^arm-smmu (?<unit>\S+): Unhandled context fault(?:.* iova=(?<address>\w+))?'
      - '^arm-smmu-v3 (?<unit>\S+): event 0x1[0-3] received'
      - '^arm-smmu-v3 (?<unit>\S+): event: F_(?:TRANSLATION|PERMISSION|ACCESS|ADDR_SIZE) client: {{pci}}'
    types: &reason {reason: int}
    title: "the IOMMU blocked a DMA {access|lower or 'access'}{? by {pci}}{?: {reason|iommu-dmar}}"
    fold_across: [access, reason]
    subject: '{pci or unit}'
    rdma: *named
    # An Arm SMMU logs a fault twice: raw under its own name, and then under the device's.
    joins: {rules: platform.iommu-fault, within: 1s}
    explanation: >-
      The device used an address{? ({address})} that is not mapped for it. Usually a buffer was unmapped
      while still in use, or the device was given a physical or stale address, as with peer-to-peer
      memory.
    next:
      - 'See which device and driver it is: lspci -k{? -s {pci}}'
      - 'Find who last mapped the address: trace-cmd record -e iommu:map -e iommu:unmap'
      - Booting with iommu=pt hides the fault, but a stale address then corrupts memory.
    tests:
      - fires: 'DMAR: [DMA Write NO_PASID] Request device [5e:00.1] fault addr 0xfe120000 [fault reason 0x05] PTE Write access is not set'
        title: 'the IOMMU blocked a DMA write by 0000:5e:00.1: page not mapped for writing'
      - fires: 'AMD-Vi: Event logged [IO_PAGE_FAULT device=21:00.0 domain=0x0011 address=0x00000000ab000000 flags=0x0020]'
        subject: '0000:21:00.0'
      - fires: 'arm-smmu-v3 arm-smmu-v3.2.auto: event 0x10 received:'
      - fires: |
          DMAR: [DMA Write NO_PASID] Request device [5e:00.1] fault addr 0xfe120000 [fault reason 0x05] PTE Write access is not set
          DMAR: [DMA Read NO_PASID] Request device [5e:00.1] fault addr 0xfe121000 [fault reason 0x06] PTE Read access is not set
        count: 2
        title: 'the IOMMU blocked a DMA access by 0000:5e:00.1'
      - quiet: 'DMAR: DRHD base: 0x000000d37fc000 flags: 0x0'
      - fires: 'mlx5_core 0000:5e:00.0: AMD-Vi: Event logged [IO_PAGE_FAULT domain=0x0003 address=0xfe400000 flags=0x0008]'
      - fires: 'arm-smmu 5000000.iommu: Unhandled context fault: fsr=0x402, iova=0xfe400000, fsynr=0x10, cbfrsynra=0x100, cb=3'
      - fires: 'arm-smmu-v3 arm-smmu-v3.0.auto: event: F_TRANSLATION client: 0000:5e:00.0 sid: 0x5e00 ssid: 0x0 iova: 0xfe400000 ipa: 0x0'

  - id: platform.interrupt-blocked
    kind: bus
    severity: error
    match: '^\[?INTR-REMAP\]?:? Request device \[+(?:(?<domain>\w{4}):)?(?:0x)?(?<bus>\w\w):(?:0x)?(?<slot>\w\w\.\d)\](?:.* \[fault reason (?<reason>\w+)\])?'
    types: *reason
    fields: *address
    title: 'the IOMMU blocked an interrupt from {pci}{?: {reason|iommu-dmar}}'
    identity: [reason]
    explanation: >-
      The interrupt did not match the remapping table, so its driver never saw it. Commands to the
      device then finish only by timing out.
    next:
      - 'See which device it is, and its MSI-X state: lspci -vv -s {pci}'
      - To confirm the cause, boot once with intremap=off.
    tests:
      - fires: 'DMAR: [INTR-REMAP] Request device [5e:00.3] fault index 2a [fault reason 0x26] Blocked an interrupt request due to source-id verification failure'
        title: 'the IOMMU blocked an interrupt from 0000:5e:00.3: interrupt from the wrong requester'
      - quiet: 'DMAR-IR: Enabled IRQ remapping in x2apic mode'

  - id: platform.dma-mapping-failed
    kind: resource
    severity: error
    match:
      - '^{{platformdev}}(?<problem>swiotlb buffer is full)'
      - '^{{platformdev}}(?<problem>iommu_alloc failed)'
      - '^DMA: (?<problem>Out of SW-IOMMU space) for \d+ bytes at device {{pci}}'
    title: 'memory could not be mapped for {pci}: {problem}'
    identity: [problem]
    points_to: configuration
    rdma: *named
    explanation: >-
      The bounce buffers or the DMA window ran out, or one mapping was too large for them. RDMA from
      user space cannot work through bounce buffers at all.
    next:
      - 'See why they are used, and how large they are: dmesg | grep -iE ''swiotlb|software IO TLB|iommu'''
      - Enable the IOMMU, or raise swiotlb= on the kernel's command line.
    causes: {rules: [io, completion, reconnect], within: 10s}
    tests:
      - fires: 'mlx5_core 0000:5e:00.0: swiotlb buffer is full (sz: 262144 bytes), total 32768 (slots), used 32700 (slots)'
      - quiet: 'software IO TLB: area num 16.'
      - fires: 'mlx5_core 0003:01:00.0: iommu_alloc failed, tbl 00000000a1b2c3d4 vaddr 00000000b2c3d4e5 npages 16'
      - fires: 'DMA: Out of SW-IOMMU space for 65536 bytes at device 0000:5e:00.0'

  # ---- Drivers and modules ----

  - id: platform.probe-failed
    kind: setup
    severity: error
    match:
      - '^(?<driver>{{platformdrivers}}): probe of (?:{{pci}}|(?<device>\S+)) failed with error (?<error>-?\d+|{{errname}})'
      - '^\S+ (?:{{pci}}|(?<device>\S+)): probe with driver (?<driver>{{platformdrivers}}) failed with error (?<error>-?\d+|{{errname}})'
    types: {error: int}
    title: '{driver} could not start {pci or device}: {error|errno or error}'
    subject: '{pci or device}'
    identity: [driver, error]
    rdma: true
    explanation: 'The driver gave up on the device with error {error}, so the device is not available.'
    next:
      - Read the driver's own lines just above; the first failure is the reason.
      - 'Try again once that is mended: echo {pci or device} > /sys/bus/{pci ? ''pci'' : ''auxiliary''}/drivers_probe'
    follows: {rules: [timeout, protocol], within: 5s, when: cause.pci == effect.pci}
    tests:
      - fires: 'erdma: probe of 0000:5e:00.0 failed with error -5'
      - fires: 'mana_ib.rdma mana.rdma.3: probe with driver mana_ib.rdma failed with error -12'
      - quiet: 'i8042: probe of i8042 failed with error -5'

  - id: platform.transmit-timeout
    kind: timeout
    severity: error
    match:
      - '^NETDEV WATCHDOG: (?<netdev>\S+) \((?<driver>[^)]*)\): transmit (?:queue (?<queue>\d+) )?timed out'
      - '^(?<driver>\S+) (?:{{pci}}|\S+) (?<netdev>\S+): NETDEV WATCHDOG: CPU: \d+: transmit queue (?<queue>\d+) timed out'
    title: '{netdev} stopped transmitting{? on queue {queue}}'
    fold_across: [queue]
    subject: '{netdev}'
    identity: [driver]
    rdma: *named
    explanation: >-
      A transmit queue stayed full with no completion for seconds. The adapter has stalled, an interrupt
      was lost, or the switch is holding it with pause frames.
    next:
      - 'Look for rising pause counters: ethtool -S {netdev} | grep -i pause'
      - 'Ask the driver what it saw: devlink health show'
    causes:
      - {rules: crash, within: 2s, before: 2s, when: effect.function like 'dev_watchdog*'}
    tests:
      - fires: 'NETDEV WATCHDOG: ib3 (mlx5_core): transmit queue 5 timed out'
      - fires: 'ice 0000:5e:00.0 ens2f0: NETDEV WATCHDOG: CPU: 9: transmit queue 3 timed out 5120 ms'
      - fires: |
          ice 0000:5e:00.0 ens2f0: NETDEV WATCHDOG: CPU: 9: transmit queue 3 timed out 5120 ms
          ice 0000:5e:00.0 ens2f0: NETDEV WATCHDOG: CPU: 9: transmit queue 4 timed out 5120 ms
        count: 2
        title: 'ens2f0 stopped transmitting'
      - quiet: 'NMI watchdog: Enabled. Permanently consumes one hw-PMU counter.'

  - id: platform.symbol-mismatch
    kind: config
    severity: error
    match:
      - '^(?<module>[\w-]+): disagrees about version of symbol (?<symbol>{{platformsymbols}})'
      - '^(?<module>[\w-]+): Unknown symbol (?<symbol>{{platformsymbols}})'
      - '^(?<module>{{platformmodules}}): disagrees about version of symbol (?<symbol>\w+)'
      - '^(?<module>{{platformmodules}}): Unknown symbol (?<symbol>\w+)'
      - '^(?<module>{{platformmodules}}): exports duplicate symbol (?<symbol>\w+)'
      - '^(?<module>{{platformmodules}}): version magic .* should be '
    title: '{module} does not fit the kernel or RDMA stack that is loaded'
    subject: '{module}'
    identity: [module]
    collect: {symbols: '{symbol}'}
    rdma: true
    points_to: configuration
    explanation: >-
      It needs symbols{? such as {symbol}} that are missing or have another version, so it was not loaded.
      This is usual when a vendor's OFED is mixed with modules built for the kernel's own RDMA stack.
    next:
      - 'See where each comes from: modinfo -F filename {module} ib_core'
      - Rebuild the module against the Module.symvers of the stack in use, or install that stack's own build of it.
    causes: {rules: [setup, connect, app], within: 10s, before: 5s}
    joins: {rules: platform.symbol-mismatch, within: 10s}
    tests:
      - fires: |
          rpcrdma: disagrees about version of symbol ib_create_qp
          rpcrdma: Unknown symbol ib_create_qp (err -22)
        count: 2
      - quiet: 'snd_hda: Unknown symbol snd_card_new (err -2)'
      - fires: 'rpcrdma: disagrees about version of symbol xprt_register_transport'
      - fires: 'ko2iblnd: Unknown symbol lnet_register_lnd (err -2)'
      - fires: 'ib_core: exports duplicate symbol rdma_port_get_link_layer (owned by kernel)'
      - fires: "mlx_compat: version magic '6.1.0-17-amd64 SMP preempt mod_unload modversions ' should be '6.1.0-18-amd64 SMP preempt mod_unload '"

  - id: platform.module-not-loaded
    kind: setup
    severity: error
    match:
      - '^ERROR: could not insert (?:''|module (?:\S*/)?)(?<module>{{platformmodules}})(?:''|\.ko\S*): (?<reason>(?!File exists|Module already)[^,(]*\w)'
      - '^(?:FATAL|WARNING): Error inserting (?<module>{{platformmodules}}) \(\S+\): (?<reason>[^,(]*\w)'
    title: '{module} could not be loaded: {reason}'
    subject: '{module}'
    identity: [module, reason]
    rdma: true
    explanation: >-
      The kernel refused the module. "Invalid argument" and "Unknown symbol" usually mean that it was
      built for another RDMA stack; a rejected key means that Secure Boot wants it signed.
    next: ['Read the kernel''s reason: dmesg | tail -50']
    tests:
      - fires: "modprobe: ERROR: could not insert 'ib_isert': Invalid argument"
      - quiet: "modprobe: ERROR: could not insert 'kvm_intel': Operation not supported"
      - fires: 'FATAL: Error inserting ib_ipoib (/lib/modules/2.6.32/updates/ib_ipoib.ko): Invalid module format'
