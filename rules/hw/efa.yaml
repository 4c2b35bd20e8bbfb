# The Elastic Fabric Adapter of Amazon EC2.
format: 1

define:
  # A device has no name until it is registered.
  efa: '(?:efa {{pci}}|infiniband(?= (?:efa_|rdmap))|\(NULL ib_device\)|\(null\))(?: \(null\)| (?<dev>[\w.-]+))?: '

events:
  - name: efa.harmless
    match:
      - '^{{efa}}IB device registered$'
      - '^{{efa}}Setup irq:'
      - '^{{efa}}Unregister ib device'
      # The caller passes on the refusal of efa.query-refused.
      - '^{{efa}}Failed to get stats type-\S+ scope-\S+ \[-(?:95|EOPNOTSUPP)\]'
    examples:
      - 'efa 0000:5e:00.0 efa_0: IB device registered'
      - 'efa 0000:5e:00.0: Setup irq:45 name:efa-mgmnt@pci:0000:5e:00.0'
      - 'efa 0000:5e:00.0 efa_0: Unregister ib device'
      - 'efa 0000:5e:00.0 efa_0: Failed to get stats type-2 scope-0.0 [-95]'

defaults:
  rdma: true
  subject: '{dev or pci}'

rules:
  - id: efa.command-failed
    kind: command
    severity: error
    match: &command '^{{efa}}Failed to (?:process|submit) command (?<command>\w+) \(opcode \d+\)(?: comp_status (?<device_status>\d+))? err (?<status>-?\d+|{{errname}})'
    types: {status: int}
    when: not (command == 'DEREG_MR' and status == -22) and not (command like 'GET_*' and status == -95)
    identity: [command, status]
    title: 'the command {command} failed on {dev or pci or ''an EFA device''}: {status|errno or status}'
    explanation: >-
      The device refused an admin command, or did not complete it. ENOMEM here means that the
      device ran out of that resource, not the host of memory. For REG_MR that is the limit on
      registered pages, which huge pages relieve.
    next:
      - 'Compare what is in use with the limits: rdma resource show; ibv_devinfo -v'
      - 'Look for earlier jobs that still hold the device: fuser -v /dev/infiniband/uverbs*'
    tests:
      - fires: 'efa 0000:10:1b.0 rdmap16s27: Failed to process command REG_MR (opcode 7) comp_status 7 err -12'
        title: 'the command REG_MR failed on rdmap16s27: ENOMEM'
      - quiet: 'efa 0000:10:1b.0 rdmap16s27: IB device registered'

  - id: efa.query-refused
    severity: info
    match: *command
    types: {status: int}
    when: command like 'GET_*' and status == -95
    identity: [command]
    title: '{dev or pci or ''the EFA device''} does not support {command}'
    explanation: The driver or a monitoring tool asked for counters or a feature that this device lacks.
    next: [Nothing is needed unless a tool failed at this moment.]
    tests:
      - fires: 'efa 0000:10:1b.0 rdmap16s27: Failed to process command GET_STATS (opcode 13) err -95'
      - quiet: 'efa 0000:10:1b.0 rdmap16s27: Failed to process command GET_STATS (opcode 13) err -62'

  - id: efa.region-gone
    severity: info
    match: *command
    types: {status: int}
    when: command == 'DEREG_MR' and status == -22
    title: '{dev or pci} would not deregister a memory region'
    explanation: >-
      This is usual when a process that registered accelerator memory ends: the accelerator's driver and
      the process both release it, and the second is refused.
    next: [Nothing is needed unless a job failed at this moment.]
    tests:
      - fires: 'efa 0000:10:1b.0 rdmap16s27: Failed to process command DEREG_MR (opcode 8) comp_status 7 err -22'
      - quiet: 'efa 0000:10:1b.0 rdmap16s27: Failed to process command REG_MR (opcode 7) comp_status 7 err -22'

  - id: efa.device-timeout
    kind: adapter
    severity: critical
    match:
      - '^{{efa}}(?<what>The device didn''t send any completion) for admin cmd (?<command>\w+)'
      - '^{{efa}}The device sent a completion but (?<what>the driver didn''t receive any MSI-X interrupt) for admin cmd (?<command>\w+)'
      - '^{{efa}}(?<what>Wait for completion \(polling\) timeout|Reading register timed out|Admin queue is closed)'
      - '^{{efa}}(?<what>Reset indication didn''t turn o\w+|Device isn''t ready)'
    identity: [what]
    points_to: adapter
    causes: {rules: resource}
    title: '{dev or pci or ''the EFA device''} does not answer: {what}{? ({command})}'
    fold_across: [command]
    explanation: >-
      The device did not answer in time. After one such timeout the driver closes its admin queue,
      and every later command fails.
    next:
      - 'Reload the driver: modprobe -r efa; modprobe efa'
      - If it recurs, stop and start the instance, which usually moves it to another host.
    tests:
      - fires: 'efa 0000:10:1b.0 rdmap16s27: Admin queue is closed'
      - fires: '(null): Device isn''t ready, can''t reset device'
        title: 'the EFA device does not answer: Device isn''t ready'
      - quiet: 'efa 0000:10:1b.0 rdmap16s27: IB device registered'
      - fires: "efa 0000:5e:00.0 efa_0: The device didn't send any completion for admin cmd CREATE_QP(1) status 0 (ctx 0x00000000a1b2c3d4, sq producer: 42, sq consumer: 41, cq consumer: 41)"
      - fires: "efa 0000:5e:00.0 efa_0: The device sent a completion but the driver didn't receive any MSI-X interrupt for admin cmd CREATE_QP(1) status 1 (ctx: 0x00000000a1b2c3d4, sq producer: 42, sq consumer: 42, cq consumer: 42)"

  - id: efa.verb-failed
    kind: resource
    severity: error
    match:
      - '^{{efa}}(?<what>Failed to (?:create|destroy|modify|query|register|de-register|allocate|deallocate) (?:qp|cq|CQ|eq|EQ|mr|ah|pd|uar))\b.*\[(?<status>-\d+|{{errname}})\]'
      - '^{{efa}}(?<what>Failed to map DMA address|Unable to map pbl to DMA address)'
    fields: {step: '{what|shape}'}
    when: not (what == 'Failed to de-register mr' and status == -22)
    identity: [step]
    types: {status: int}
    title: '{dev or pci or ''efa''}: {what}{? ({status|errno or status})}'
    joins: {rules: efa.verb-failed}
    explanation: >-
      The driver could not make, change or free an RDMA object. An address handle fails when the
      peer is not an EFA device that this one can reach.
    next:
      - 'Compare what is in use with the limits: rdma resource show; ibv_devinfo -v'
      - For an address handle, check that both instances are in one availability zone.
    tests:
      - fires: 'efa 0000:10:1b.0 rdmap16s27: Failed to register mr [-12]'
      - quiet: 'infiniband mlx5_0: Failed to create cq[-12]'
      - fires: 'efa 0000:5e:00.0 efa_0: Unable to map pbl to DMA address'

  - id: efa.init-failed
    kind: setup
    severity: error
    match:
      - '^{{efa}}(?<what>EFA (?:ctrl )?version is lower than the minimal|EFA device init failed|Failed to init readless MMIO)'
      - '^efa {{pci}}(?: (?<dev>\S+))?: (?<what>Failed to (?:enable MSI-X|request irq|remap register bar|get (?:event )?\w+ attributes)|(?:Doorbells BAR|BARs) unavailable)'
      - '^\(null\): (?<what>Failed to get (?:device|(?:event )?queue|network|aenq) attributes)'
    identity: [what]
    title: 'efa could not start {dev or pci or ''its device''}: {what}'
    explanation: The probe gave up, so there is no RDMA device.
    next:
      - 'Check the instance and the installed EFA software: fi_info -p efa; modinfo efa'
    tests:
      - fires: 'efa 0000:10:1b.0 rdmap16s27: Failed to enable MSI-X. error -28'
      - fires: '(null): Failed to get event queue attributes -22'
      - quiet: 'efa 0000:10:1b.0 rdmap16s27: IB device registered'
      - fires: 'efa 0000:5e:00.0 efa_0: EFA ctrl version is lower than the minimal ctrl version the driver supports'
