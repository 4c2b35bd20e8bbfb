# Intel E810 and X722: irdma, and i40iw before it.
format: 1

define:
  irdma: '(?:(?:ice|i40e|iavf|idpf|irdma) {{pci}}|infiniband|\(NULL ib_device\)|\(null\))(?: (?<dev>[\w.-]+))?: '
  irdma_any: '(?:(?:\S+ {{pci}}|infiniband|\(NULL ib_device\))(?: (?<dev>[\w.-]+))?: )?'

events:
  - name: irdma.harmless
    match:
      - '^{{irdma_any}}abnormal ae_id = 0x(?:50[13ce]|900)'
      - '^irdma driver version'
      - '^i40iw_open: i40iw_open completed'
    examples:
      - 'ice 0000:5e:00.0 irdma0: abnormal ae_id = 0x503 bool qp=1 qp_id = 412, ae_src=2'
      - 'irdma driver version: 1.13.43'
      - 'i40iw_open: i40iw_open completed'

defaults:
  rdma: true
  subject: '{dev or pci}'

rules:
  - id: irdma.async-error
    kind: async
    severity: error
    match: '^{{irdma_any}}abnormal ae_id = (?!0x(?:50[13ce]|900) )(?<event>0x[0-9a-f]+) bool qp=(?:0|1 qp_id = (?<qp>\d+))'
    types: {event: int}
    identity: [event]
    causes: {rules: [unreachable, connect], when: cause.qp == 1}
    title: >-
      {dev or 'irdma'} reported {event|irdma-ae or event|hex}{? on QP {qp}}{?:
      {event|irdma-ae.meaning}}
    fold_across: [qp]
    explanation: >-
      The adapter raised asynchronous event {event|hex}, and the driver moves the queue pair to
      the error state. Its outstanding work is flushed.
    next:
      - >-
        {event in [0x50a, 0x50b] ? 'Check that the peer is up, and that MTU and flow control agree
        along the path: ethtool -S INTERFACE' : event in [0x401, 0x403, 0x406] ? 'Check that the
        destination resolves to a MAC address: ip neigh show' : event < 0x200 ? 'Check the key,
        bounds and access flags of the memory region, and that it outlives the request.' : 'Read
        the log of the peer for the same moment.'}
      - 'Find the owner of the queue pair: rdma resource show qp'
      - 'Log more, then repeat: echo ''module irdma +p'' > /sys/kernel/debug/dynamic_debug/control'
    tests:
      - fires: 'ice 0000:4b:00.1 irdma3: abnormal ae_id = 0x50a bool qp=1 qp_id = 77, ae_src=5'
        title: >-
          irdma3 reported LLP_TOO_MANY_RETRIES on QP 77: the peer did not acknowledge within the
          retry limit
      - fires: 'ice 0000:4b:00.1 irdma3: abnormal ae_id = 0x508 bool qp=1 qp_id = 77, ae_src=2'
      - fires: |
          ice 0000:4b:00.1 irdma3: abnormal ae_id = 0x50a bool qp=1 qp_id = 77, ae_src=5
          ice 0000:4b:00.1 irdma3: abnormal ae_id = 0x50a bool qp=1 qp_id = 78, ae_src=5
        count: 2
      - quiet: 'ice 0000:4b:00.1 irdma3: abnormal ae_id = 0x503 bool qp=1 qp_id = 77'

  - id: irdma.queue-error
    kind: async
    severity: error
    match:
      - '^{{irdma_any}}(?<what>Processing an iWARP related AE for CQ)'
      - '^{{irdma_any}}(?<what>fatal QP event: SQ in error but not flushed), qp: (?<qp>\d+)'
      - '^{{irdma_any}}(?<what>Flush QP)\[(?<qp>\d+)\] failed, SQ has more work'
    identity: [what]
    title: 'a queue of {dev or ''irdma''} failed: {what}'
    explanation: >-
      A completion queue had an error, most often an overflow, or a failed queue pair could not be
      flushed. Its owner may wait for completions that never come.
    next:
      - Check that each completion queue is as large as the queues that feed it.
      - 'Find the owner of the queue pair: rdma resource show qp'
    tests:
      - fires: 'ice 0000:4b:00.1 irdma3: Flush QP[31] failed, SQ has more work'
      - quiet: 'ice 0000:4b:00.1 irdma3: Flush QP[31] done'
      - fires: 'ice 0000:5e:00.0 irdma0: Processing an iWARP related AE for CQ misc = 0x0003'
      - fires: 'ice 0000:5e:00.0 irdma0: fatal QP event: SQ in error but not flushed, qp: 412'

  - id: irdma.command-failed
    kind: command
    severity: error
    match:
      - '^{{irdma_any}}\[(?<command>[^\]]+) Error\]\[op_code=\d+\] status=(?<status>-?\d+|{{errname}}) waiting=\d+ completion_err=\d+ maj=(?<major>\w+) min=(?<minor>\w+)'
      - '^{{irdma_any}}cqp opcode = (?<command>0x\w+) maj_err_code = (?<major>\w+) min_err_code = (?<minor>\w+)'
      - '^i40iw_\w+: (?:error )?cqp (?:command|opcode =) (?<command>0x\w+) (?:completion maj|maj_err_code) = (?<major>\w+) min(?:_err_code)? ?= ?(?<minor>\w+)'
      - '^i40iw_\w+: error cqp command (?<command>0x\w+) (?:timed out|failed)'
      - '^{{irdma_any}}(?<command>modify_qp) timed out waiting for suspend\. qp_id = (?<qp>\d+)'
      - '^{{irdma_any}}WQE: (?<command>CQP) SQ is full'
    identity: [command, major, minor]
    title: >-
      control command {command} failed on {dev or pci or 'the Intel adapter'}{? (major {major},
      minor {minor})}
    # One failure is logged twice, by opcode and by name.
    joins: {rules: irdma.command-failed, within: 2s}
    explanation: >-
      The adapter's control queue refused a command or did not complete it. A major and minor code of 0
      mean that it was not sent or got no answer; Intel publishes no meaning for most other values.
    next:
      - Look just before this for a reset or a PE or HMC error from ice or i40e.
      - 'Compare the firmware with the release that the driver asks for: ethtool -i INTERFACE'
      - 'Log more, then repeat: echo ''module irdma +p'' > /sys/kernel/debug/dynamic_debug/control'
    tests:
      - fires: 'ice 0000:4b:00.1 irdma3: [Modify QP Cmd Error][op_code=8] status=-5 waiting=1 completion_err=1 maj=0xffff min=0x8029'
      - fires: 'i40iw_wait_event: error cqp command 0x5 timed out ret = 0'
      - fires: 'i40iw_handle_cqp_op: error cqp command 0x5 failed'
      - quiet: 'ice 0000:4b:00.1 irdma3: [Modify QP Cmd][op_code=8] done'
      - fires: 'ice 0000:5e:00.0 irdma0: cqp opcode = 0x3 maj_err_code = 0xffff min_err_code = 0x2'
      - fires: 'i40iw_wait_event: error cqp command 0x3 completion maj = 0x8 min=0x2'
      - fires: 'ice 0000:5e:00.0 irdma0: modify_qp timed out waiting for suspend. qp_id = 412, last_ae = 0x3'
      - fires: 'ice 0000:5e:00.0 irdma0: WQE: CQP SQ is full, head 0x3 tail 0x8 size 0x1000'

  - id: irdma.engine-error
    kind: adapter
    severity: critical
    match:
      - '^{{irdma_any}}(?<what>critical PE Error), GLPE_CRITERR=(?<code>\w+)'
      - '^{{irdma}}(?<what>HMC Error|PE Push Error)$'
    identity: [what, code]
    points_to: adapter
    joins: {rules: irdma.engine-notice, within: 2s}
    title: 'the RDMA engine of {dev or pci} failed: {what}{? ({code})}'
    explanation: >-
      The protocol engine, or its cache of host memory, reported a fatal error. The driver asks
      for a reset of the function, which ends every RDMA connection on it.
    next:
      - 'Compare the firmware with the release that the driver asks for: ethtool -i INTERFACE'
      - Look for IOMMU faults and PCIe errors at the same time.
    tests:
      - fires: 'ice 0000:4b:00.1 irdma3: HMC Error'
      - quiet: 'ice 0000:4b:00.1 irdma3: Q1 Resource Check'
      - quiet: 'ice 0000:4b:00.1 irdma3: HMC Error: errinfo=0x00000000 errdata=0x00000000'
      - fires: 'ice 0000:5e:00.0 irdma0: critical PE Error, GLPE_CRITERR=0x00000003'

  - id: irdma.hmc-error
    severity: warning
    match: '^{{irdma}}HMC Error: errinfo=(?<info>0x\w+) errdata=(?<data>0x\w+)'
    identity: [info]
    title: 'the host memory cache of {dev or pci} reported an error ({info})'
    explanation: >-
      The adapter's cache of its tables in host memory met an error. This driver only logs it and does not
      reset the function, so connections may go on working.
    next:
      - Look for IOMMU faults and failed queue pairs at the same time.
      - 'Compare the firmware with the release that the driver asks for: ethtool -i INTERFACE'
    causes: {rules: [async, completion, command], within: 10s, inferred: true}
    outcome: unknown
    tests:
      - fires: 'ice 0000:4b:00.1 irdma3: HMC Error: errinfo=0x00000000 errdata=0x00000000'
      - quiet: 'ice 0000:4b:00.1 irdma3: HMC Error'

  - id: irdma.engine-notice
    severity: info
    match:
      - '^{{irdma}}(?<what>ICE OICR event notification: oicr = \w+)'
      - '^{{irdma}}(?<what>Q1 Resource Check)$'
    title: '{dev or pci} reported {what}'
    explanation: >-
      The network driver passed an interrupt cause to irdma. If it is an error, the next line names it.
    next:
      - Read the next lines from the same device.
    tests:
      - fires: 'ice 0000:4b:00.1 irdma3: Q1 Resource Check'
      - quiet: 'ice 0000:4b:00.1 irdma3: HMC Error'
      - fires: 'ice 0000:5e:00.0 irdma0: ICE OICR event notification: oicr = 0x00000001'

  - id: irdma.reset
    kind: adapter
    severity: error
    match: '^{{irdma}}Requesting a reset$'
    follows: {rules: irdma.command-failed}
    title: 'irdma asked for a reset of {dev or pci or ''its device''}'
    explanation: >-
      The driver does this after an engine error or a control command that timed out. Every RDMA
      connection on the function ends, and the device is registered anew.
    next:
      - Read the lines just before this for the reason.
      - 'See whether the device came back: rdma link show'
    tests:
      - fires: 'ice 0000:4b:00.1 irdma3: Requesting a reset'
      - fires: '(null): Requesting a reset'
        title: 'irdma asked for a reset of its device'
      - quiet: 'ice 0000:4b:00.1 irdma3: Q1 Resource Check'

  - id: irdma.init-failed
    kind: setup
    severity: error
    match:
      - '^{{irdma_any}}IRDMA hardware initialization FAILED init_state=(?<stage>\d+) status=(?<status>-?\d+|{{errname}})'
      - '^{{irdma_any}}HW runtime init FAIL status = (?<status>-?\d+|{{errname}}) last cmpl = (?<stage>\d+)'
      - '^Failed (?:irdma|i40iw\(gen_1\)) auxiliary_driver_register\(\) ret=(?<status>-?\d+|{{errname}})'
      - '^i40iw_\w+: .*status = (?<status>-\d+|{{errname}}) last completion = (?<stage>\d+)'
    types: {status: int, stage: int}
    identity: [stage, status]
    joins: {rules: irdma.init-failed, within: 10s, same: [stage, status]}
    title: 'irdma could not start {dev or pci or ''its device''}: {status|errno or status}'
    explanation: >-
      Set-up stopped{? after step {stage}}, so the port has no RDMA device. A timeout means that
      the adapter did not answer, as when it is being reset. Old drivers print their own codes
      here, not errno values.
    next:
      - 'Check that irdma and ice or i40e come from the same release: modinfo irdma ice'
      - 'Compare the firmware with the release that the driver asks for: ethtool -i INTERFACE'
      - 'Try again once the interface is up: modprobe -r irdma; modprobe irdma'
    tests:
      - fires: 'ice 0000:4b:00.1: IRDMA hardware initialization FAILED init_state=2 status=-12'
      - quiet: 'ice 0000:4b:00.1: PTP init successful'
      - fires: 'ice 0000:5e:00.0: HW runtime init FAIL status = -12 last cmpl = 3'
      - fires: 'Failed irdma auxiliary_driver_register() ret=-22'
      - fires: 'i40iw_open: status = -22 last completion = 3'

  - id: irdma.setting-refused
    kind: config
    severity: warning
    match:
      - '^{{irdma}}(?<what>MTU setting \[\d+\] too low for RDMA traffic)'
      - '^{{irdma}}(?<what>Invalid userspace driver version detected)'
      - '^{{irdma}}(?<what>rd_atomic = \d+, above max_hw_[io]rd=\d+)'
      - '^{{irdma}}(?<what>modify_qp invalid for qp_id=\d+)'
      - '^{{irdma}}(?<what>application TOS\[\d+\] and remote client TOS\[\d+\] mismatch)'
    fields: {step: '{what|shape}'}
    identity: [step]
    points_to: configuration
    title: '{dev or pci}: {what or step}'
    fold_across: [what]
    joins: {rules: irdma.setting-refused, same: [step]}
    explanation: >-
      A setting of the interface, the library or the application is outside what irdma supports.
    next:
      - 'Compare it with the device''s limits and the interface''s MTU: ibv_devinfo -v; ip link'
      - Use the rdma-core release that goes with the driver.
    tests:
      - fires: 'ice 0000:4b:00.1 irdma3: rd_atomic = 300, above max_hw_ord=127'
      - fires: |
          ice 0000:4b:00.1 irdma3: modify_qp invalid for qp_id=7, old_state=0x0, new_state=0x3
          ice 0000:4b:00.1 irdma3: modify_qp invalid for qp_id=8, old_state=0x0, new_state=0x3
        count: 2
      - quiet: 'ice 0000:4b:00.1 irdma3: Q1 Resource Check'
      - fires: 'ice 0000:5e:00.0 irdma0: MTU setting [500] too low for RDMA traffic. Minimum MTU is 576 for IPv4'
      - fires: 'ice 0000:5e:00.0 irdma0: Invalid userspace driver version detected. Detected version 3, should be 5'
      - fires: 'ice 0000:5e:00.0 irdma0: application TOS[3] and remote client TOS[8] mismatch'
