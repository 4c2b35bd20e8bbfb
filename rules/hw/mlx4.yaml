# ConnectX to ConnectX-3 Pro: mlx4_core, mlx4_ib and mlx4_en.
format: 1

define:
  mlx4: 'mlx4_(?:core|en):? {{pci}}: +'
  mlx4ib: '(?:<mlx4_ib> \w+|mlx4_ib): '
  mlx4net: 'mlx4_en:? (?:{{pci}}:? )?(?<netdev>[^\s:]+): '

defaults:
  subject: "{pci or 'mlx4'}"
  rdma: true

events:
  - name: netdev.down
    match: '^{{mlx4net}}Link Down$'
    marks: device
    examples:
      - 'mlx4_en: eth2: Link Down'
  - name: netdev.up
    match: '^{{mlx4net}}Link Up$'
    marks: device
    examples:
      - 'mlx4_en: eth2: Link Up'
  - name: mlx4.renamed
    match: '^mlx4_core {{pci}} (?<netdev>[^\s:]+): renamed from '
    marks: device
    examples:
      - 'mlx4_core 0000:5e:00.0 ens2: renamed from eth0'
  - name: mlx4.command-status
    match:
      - '^{{mlx4}}command 0x(?<opcode>\w+) failed: .*fw status = 0x(?<status>\w+)'
      - '^{{mlx4}}vhcr command:0x(?<opcode>\w+) slave:\d+ failed with error'
    types: {opcode: hex, status: hex}
    fields:
      # Queries, with DIAG_RPRT and DUMP_ETH_STATS, which read counters.
      routine: "{status == 2 or (((opcode|mlx4-command) like 'QUERY_*' or opcode in [0x30, 0x49]) and status in [3, 4, 5])}"
    examples:
      - 'mlx4_core 0000:5e:00.0: vhcr command:0x3 slave:8 failed with error:2, status -22'
  - name: mlx4.harmless
    match:
      - '^{{mlx4}}(?:Timestamping is not supported|Detected virtual function|Received reset from slave|Sending reset|VF reset is not needed|Old device ETS support)'
      - '^{{mlx4net}}Close port called'
      # The driver carries on without these.
      - '^{{mlx4}}Warning: couldn''t set 64-bit '
      - '^{{mlx4}}(?:Failed to map internal clock|QUERY_HCA command failed, disable timestamp|Fail to get physical port id)'
      - '^{{mlx4}}(?:Failed to override log_pg_sz|Optimized steering validation failed|can''t allocate counter from old PF)'
      - '^{{mlx4}}failed to get port \d+ default ib capabilities'
      - '^{{mlx4ib}}Unable to get (?:default|current) sl to vl mapping'
      # Something asked for the contents of a cable that is absent or cannot be read.
      - '^{{mlx4net}}mlx4_get_module_info i\(\d+\) '
    examples:
      - 'mlx4_core 0000:5e:00.0: Timestamping is not supported in slave mode'
      - 'mlx4_en: eth2: Close port called'
      - "mlx4_core 0000:5e:00.0: Warning: couldn't set 64-bit PCI DMA mask"
      - 'mlx4_core 0000:5e:00.0: QUERY_HCA command failed, disable timestamp'
      - 'mlx4_core 0000:5e:00.0: Optimized steering validation failed'
      - 'mlx4_core 0000:5e:00.0: failed to get port 1 default ib capabilities (-22). Continuing with caps = 0'
      - '<mlx4_ib> mlx4_init_sl2vl_tbl: Unable to get default sl to vl mapping for port 1.  Using all zeroes (-22)'
      - 'mlx4_en: eth2: mlx4_get_module_info i(3) offset(8) len(4096)'

rules:
  - id: mlx4.internal-error
    kind: adapter
    severity: critical
    match:
      - match: '^{{mlx4}}Internal error detected:'
        then: [&buf '^{{mlx4}}buf\[\w\w\]: \w{8}', *buf, *buf, *buf, *buf, *buf, *buf, *buf,
               *buf, *buf, *buf, *buf, *buf, *buf, *buf, *buf]
      - '^{{mlx4}}Internal error (?:detected(?:,| on the communication)|mark was detected)'
    title: the adapter reported a catastrophic error
    points_to: adapter
    explanation: >-
      The firmware has stopped, and the driver resets the adapter, which ends every connection. The
      words of the error buffer have no public meaning; if all are ffffffff, the adapter is off the bus.
    next:
      - &firmware 'Read the firmware version, and compare it with the last release for the card: ibv_devinfo'
      - &lspci 'Check its PCIe link and error status: lspci -vvv{? -s {pci}}'
      - For a virtual function, read the hypervisor's log.
    recovered_by: &restarted
      match: '^{{mlx4}}(?:mlx4_restart_one was ended, ret=0|Reset succeeded)'
      same: [pci]
    tests:
      - fires: |
          mlx4_core 0000:82:00.0: Internal error detected:
          mlx4_core 0000:82:00.0:   buf[00]: 00170c31
      - quiet: &up 'mlx4_en: ens5: Link Up'
      - fires: 'mlx4_core 0000:5e:00.0: Internal error detected on the communication channel'

  - id: mlx4.reset
    kind: adapter
    severity: error
    match: '^{{mlx4}}(?:device is going to be reset|device was reset successfully|mlx4_pci_err_detected was called|VF is sending reset request)'
    title: the driver reset the adapter
    explanation: This follows a failed command, a firmware failure or a PCIe error, and ends every connection on the adapter.
    next: [Look for the first mlx4 or PCIe error before this., *lspci]
    recovered_by: *restarted
    tests:
      - fires: |
          mlx4_core 0000:82:00.0: device is going to be reset
          mlx4_core 0000:82:00.0: mlx4_restart_one was ended, ret=0
        outcome: recovered
      - quiet: *up

  - id: mlx4.reset-failed
    kind: adapter
    severity: critical
    match:
      - '^{{mlx4}}(?<problem>Fail(?:ed)? to reset HCA|PCI device did not come back after reset|Failed to obtain HW semaphore|PCI can''t be accessed|Fail to send reset|mlx4_restart_one was ended, ret=(?:-\d+|{{errname}}))'
      - '^{{mlx4}}(?<problem>Couldn''t map HCA reset register)'
      - '^{{mlx4}}mlx4_(?:restart_one_up: ERROR|pci_resume): (?<problem>mlx4_load_one failed)'
    title: 'the adapter could not be reset: {problem}'
    joins: {rules: mlx4.reset-failed}
    explanation: The adapter does not answer, or did not start again, and stays down.
    next: [*lspci, Power the machine off and on.]
    outcome: gave-up
    tests:
      - fires: 'mlx4_core 0000:82:00.0: Failed to obtain HW semaphore, aborting'
      - fires: 'mlx4_core 0000:82:00.0: Couldn''t map HCA reset register, aborting'
      - fires: 'mlx4_core 0000:82:00.0: mlx4_pci_resume: mlx4_load_one failed, err=-5'
      - fires: 'mlx4_core 0000:82:00.0: mlx4_restart_one was ended, ret=-EIO'
        title: 'the adapter could not be reset: mlx4_restart_one was ended, ret=-EIO'
      - quiet: 'mlx4_core 0000:82:00.0: mlx4_restart_one was ended, ret=0'

  - id: mlx4.command-timeout
    kind: adapter
    severity: error
    match:
      - '^{{mlx4}}command 0x(?<opcode>\w+) timed out'
      - '^{{mlx4}}[Cc]ommunication channel command \S+ (?:\(op=0x(?<opcode>\w+)\) )?timed out'
      - '^{{mlx4}}(?:\w+:cmd_pending failed|Could not post command|Communication channel is not idle|failed execution of VHCR_POST)'
    types: {opcode: hex}
    title: "the firmware did not answer {opcode|mlx4-command or 'a command'} in time"
    fold_across: [opcode]
    collect: {commands: '{opcode|mlx4-command}'}
    explanation: >-
      The firmware is stuck, or its interrupts or DMA do not get through. A virtual function's commands
      go through the hypervisor's driver, which may be the one that is stuck.
    next: ['See whether its interrupts arrive: grep mlx4 /proc/interrupts', *firmware]
    recovered_by: *restarted
    tests:
      - fires: 'mlx4_core 0000:82:00.0: command 0x24 timed out (go bit not cleared)'
        title: the firmware did not answer MAD_IFC in time
      - fires: |
          mlx4_core 0000:82:00.0: command 0x24 timed out (go bit not cleared)
          mlx4_core 0000:82:00.0: command 0x49 timed out (go bit not cleared)
        count: 2
        title: 'the firmware did not answer a command in time'
      - quiet: &refused 'mlx4_core 0000:82:00.0: command 0x19 failed: fw status = 0x9'
      - fires: 'mlx4_core 0000:5e:00.0: Communication channel command 0x3 timed out'
      - fires: 'mlx4_core 0000:5e:00.0: failed execution of VHCR_POST command opcode 0x3'

  - id: mlx4.command-failed
    kind: command
    severity: error
    event: mlx4.command-status
    when: not routine
    title: 'the firmware refused {opcode|mlx4-command or opcode|hex}{?: {status|mlx4-command-status or status|hex}}'
    identity: [opcode, status]
    explanation: One command failed, and with it whatever the driver was setting up or taking down.
    next: [*firmware, 'Compare what is in use with the limits: rdma resource show; ibv_devinfo -v']
    outcome: unknown
    tests:
      - fires: *refused
        title: 'the firmware refused RST2INIT_QP: bad resource state'
      - fires: 'mlx4_core 0000:82:00.0: command 0x43 failed: fw status = 0x1'
      - quiet: *up

  - id: mlx4.command-unsupported
    kind: command
    severity: info
    if_cause: error
    event: mlx4.command-status
    when: routine
    title: "the firmware {status == 2 ? 'does not support' : 'declined'} {opcode|mlx4-command or opcode|hex}"
    identity: [opcode]
    explanation: >-
      The driver and monitoring tools try commands that older firmware or a virtual function lacks, and
      usually go on without the feature.
    next: [*firmware]
    tests:
      - fires: 'mlx4_core 0000:82:00.0: command 0x68 failed: fw status = 0x2'
      - fires: 'mlx4_core 0000:82:00.0: command 0x30 failed: fw status = 0x3'
        title: 'the firmware declined DIAG_RPRT'
        severity: info
      - quiet: *refused

  # It has no kind: it repeats for days, and would be blamed for whatever failed nearby.
  - id: mlx4.verb-failed
    severity: error
    match:
      - '^{{mlx4ib}}(?<problem>modify QP \w+ to RESET failed|Couldn''t (?:create|register|change) .*)'
      - '^{{mlx4}}(?<problem>(?:SW2HW|HW2SW)_(?:MPT|CQ|SRQ|EQ) failed)'
    fields: {what: '{problem|shape}'}
    title: 'an operation on an RDMA object failed: {problem or what}'
    fold_across: [problem]
    explanation: The firmware did not create, change or release the object. If this repeats, the firmware may be failing.
    next: [Look for a failed command or an internal error near this., *firmware]
    follows: {rules: [mlx4.command-failed, mlx4.command-timeout, mlx4.internal-error, mlx4.reset]}
    outcome: unknown
    tests:
      - fires: '<mlx4_ib> destroy_qp_common: modify QP 0002c7 to RESET failed.'
      - fires: |
          <mlx4_ib> destroy_qp_common: modify QP 0002c7 to RESET failed.
          <mlx4_ib> destroy_qp_common: modify QP 000310 to RESET failed.
          <mlx4_ib> destroy_qp_common: modify QP 00a0ff to RESET failed.
        count: 3
      - quiet: '<mlx4_ib> mlx4_ib_add: counter index 5 for port 2 allocated 1'
      - fires: 'mlx4_core 0000:5e:00.0: SW2HW_EQ failed (-22)'

  - id: mlx4.queue-error
    kind: async
    severity: error
    match:
      - '^{{mlx4}}(?<problem>CQ (?:overrun|access violation)) on CQN (?<cq>\w+)'
      - '^{{mlx4}}(?<problem>EQ overrun) on EQN'
    title: '{problem}{? on queue 0x{cq}}'
    fold_across: [cq]
    identity: [problem]
    explanation: >-
      The adapter could not write to the queue: in an overrun it was full, and in an access violation
      its memory could not be reached. Whatever uses the queue stops.
    next: ['Find its owner and size, which must cover all requests that can be outstanding: rdma resource show cq']
    outcome: unknown
    tests:
      - fires: 'mlx4_core 0000:82:00.0: CQ overrun on CQN 0000b3'
      - fires: |
          mlx4_core 0000:82:00.0: CQ overrun on CQN 0000b3
          mlx4_core 0000:82:00.0: CQ overrun on CQN 0000b4
        count: 2
        title: 'CQ overrun'
      - quiet: *up
      - fires: 'mlx4_core 0000:5e:00.0: EQ overrun on EQN 3'

  - id: mlx4.error-cqe
    kind: completion
    severity: error
    match:
      - match: '^(?:{{mlx4ib}}|mlx4: )?local QP operation err \(QPN (?<qp>\w+), WQE index \w+, vendor syndrome (?<vendor_syndrome>\w+)'
        fields: {syndrome: '{2}'}
      - '^{{mlx4net}}CQE (?:completed in error|error) - (?:cqn \w+, ci \w+, )?vendor syndrome?: ?(?:0x)?(?<vendor_syndrome>\w+) syndrome?: ?(?<syndrome>\w+)'
    types: {qp: hex, syndrome: int}
    # Both generations number their syndromes alike.
    title: 'a work request failed{? on QP {qp|hex}}{? on {netdev}}: {syndrome|mlx5-syndrome or syndrome}'
    fold_across: [qp]
    identity: [syndrome, vendor_syndrome]
    rdma: not netdev
    explanation: >-
      The adapter completed a request in error{?: {syndrome|mlx5-syndrome.meaning}}. Vendor syndrome
      {vendor_syndrome} has no public meaning.
    next: ["Check the request's opcode, length and buffers against the queue's limits."]
    outcome: unknown
    tests:
      - fires: 'mlx4: local QP operation err (QPN 0002c7, WQE index 1f, vendor syndrome 6f, opcode = 5e)'
        title: 'a work request failed on QP 0x2c7: local qp operation error'
      - fires: 'mlx4_en: eth2: CQE error - cqn 0x8e, ci 0x1a2b, vendor syndrome: 0x57 syndrome: 0x4'
        title: 'a work request failed on eth2: local protection error'
      - quiet: *up

  - id: mlx4.probe-failed
    kind: setup
    severity: error
    match:
      - '^{{mlx4}}(?<problem>.+?)[,;.]? aborting(?: \((?<status>-\d+|{{errname}})\))?\.?$'
      - '^{{mlx4}}(?<problem>Missing DCS), aborting'
      - '^mlx4_core: (?<problem>probe) of {{pci}} failed with error (?<status>-\d+|{{errname}})'
      - '^{{mlx4}}(?<problem>probe) with driver \S+ failed with error (?<status>-\d+|{{errname}})'
      - '^{{mlx4}}(?<problem>Installed FW has unsupported command interface revision|Multiple PFs not yet supported)'
      - '^{{mlx4}}(?<problem>The host (?:doesn''t support \w+ interface|supports neither eth nor rdma)|slave driver version is not supported)'
      - '^{{mlx4}}(?<problem>PF is not responsive|Communication channel is offline|Failed to (?:initialize slave|obtain slave caps))'
    when: not (problem like '*semaphore' or problem like '*reset*')
    types: {status: int}
    fields: {what: '{problem|shape}'}
    title: 'setting up the adapter failed: {problem or what}{? ({status|errno or status})}'
    fold_across: [problem]
    identity: [what, status]
    explanation: >-
      The driver could not start the adapter. A virtual function depends on the driver in its host, which
      must be running and of a version that fits. "Multiple PFs" means that another function, or a driver
      that ran before, still owns the card.
    next:
      - 'Check that it has its memory regions and interrupts: lspci -vvv -s {pci}'
      - 'Check the firmware''s version and settings: mstflint -d {pci} query; mstconfig -d {pci} query'
    outcome: gave-up
    replaces: platform.probe-failed
    tests:
      - fires: 'mlx4_core 0000:82:00.1: QUERY_FUNC_CAP general command failed, aborting (-5)'
        fields: {status: -5}
      - fires: 'mlx4_core 0000:82:00.1: Multiple PFs not yet supported - Skipping PF'
      - fires: 'mlx4_core 0000:82:00.0: Missing UAR, aborting'
      - fires: 'mlx4_core 0000:82:00.0: Missing DCS, aborting (driver_data: 0x2, pci_resource_flags(pdev, 0):0x0)'
      - quiet: 'mlx4_core: Initializing 0000:82:00.0'
      - fires: 'mlx4_core: probe of 0000:5e:00.0 failed with error -5'
      - fires: 'mlx4_core 0000:5e:00.0: probe with driver mlx4_core failed with error -5'
      - fires: 'mlx4_core 0000:5e:00.0: The host supports neither eth nor rdma interfaces'
      - fires: 'mlx4_core 0000:5e:00.0: Communication channel is offline.'

  - id: mlx4.sriov-failed
    severity: warning
    match:
      - '^{{mlx4}}Failed to enable SR-IOV(?:.*err = (?<status>-\d+|{{errname}}))?'
      - '^{{mlx4}}requested vfs \(\d+\) > available vfs'
    types: {status: int}
    title: 'the adapter runs without virtual functions{?: {status|errno or status}}'
    identity: [status]
    points_to: configuration
    explanation: SR-IOV was asked for and could not be turned on. The physical function still works.
    next:
      - Turn on SR-IOV and Above 4G Decoding in the machine's firmware, or boot with pci=realloc.
      - 'Compare num_vfs of mlx4_core with SRIOV_EN and NUM_OF_VFS: mstconfig -d {pci} query'
    follows: {rules: platform.bar-missing, within: 5s}
    tests:
      - fires: 'mlx4_core 0000:82:00.0: Failed to enable SR-IOV, continuing without SR-IOV (err = -38)'
      - quiet: 'mlx4_core 0000:82:00.0: Enabling SR-IOV with 4 VFs'
      - fires: 'mlx4_core 0000:5e:00.0: requested vfs (16) > available vfs (8). Continuing without SR_IOV'

  - id: mlx4.no-interrupt
    kind: command
    severity: warning
    if_cause: error
    match: '^{{mlx4}}NOP command failed to generate MSI-X interrupt'
    title: the adapter's test interrupt did not arrive
    points_to: host
    explanation: The driver tries again with one legacy interrupt, which is slow and which a virtual function lacks.
    next: [Look for interrupt remapping faults from the IOMMU; in a guest check the hypervisor's MSI-X support.]
    causes: {rules: mlx4.probe-failed, within: 2m}
    tests:
      - fires: 'mlx4_core 0000:82:00.0: NOP command failed to generate MSI-X interrupt IRQ 61)'
      - quiet: *up

  - id: mlx4.hot
    kind: bus
    severity: warning
    if_cause: error
    match: '^{{mlx4}}Temperature Threshold was reached!(?:.*Current Temperature: (?<celsius>\d+))?'
    title: 'the adapter is too hot{?: {celsius} C}'
    fold_across: [celsius]
    points_to: host
    explanation: The adapter passed its temperature threshold, and may shut down.
    next: [Check the fans and the airflow over the card.]
    tests:
      - fires: 'mlx4_core 0000:82:00.0: Temperature Threshold was reached! Threshold: 105 celsius degrees; Current Temperature: 108'
        title: 'the adapter is too hot: 108 C'
      - fires: |
          mlx4_core 0000:82:00.0: Temperature Threshold was reached! Threshold: 105 celsius degrees; Current Temperature: 108
          mlx4_core 0000:82:00.0: Temperature Threshold was reached! Threshold: 105 celsius degrees; Current Temperature: 109
        count: 2
      - quiet: *up

  - id: mlx4.bad-cable
    kind: link
    severity: warning
    match: '^{{mlx4}}(?:Bad cable detected on port (?<port>\d+)|Unsupported cable detected)'
    title: 'the cable{? in port {port}} is bad or not supported'
    joins: {rules: mlx4.bad-cable}
    explanation: The firmware rejected the cable or transceiver, so the link may stay down.
    next: [Seat the cable again or try one that the firmware supports.]
    tests:
      - fires: 'mlx4_core 0000:82:00.0: Bad cable detected on port 2'
      - quiet: *up

  - id: mlx4.queue-timeout
    kind: timeout
    severity: error
    match: '^{{mlx4net}}TX timeout on queue'
    title: a queue of {netdev} stopped moving
    subject: '{netdev}'
    rdma: false
    explanation: The adapter completed no send on an Ethernet queue for seconds, so the driver restarts the port.
    next: ['Look for pause frames: ethtool -S {netdev} | grep pause', *firmware]
    outcome: unknown
    tests:
      - fires: 'mlx4_en: ens5: TX timeout on queue: 3, QP: 0x21b, CQ: 0x9a, Cons: 0x11, Prod: 0x52'
      - quiet: *up
