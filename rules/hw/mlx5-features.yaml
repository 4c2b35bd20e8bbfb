# mlx5: parts that can fail while the adapter goes on working. The pieces are defined in mlx5.yaml.
format: 1

defaults:
  subject: "{dev or pci or 'mlx5'}"
  rdma: true
  types: {status: int}

rules:
  - id: mlx5.sriov-failed
    kind: setup
    severity: error
    match:
      - '^{{mlx5}}(?<step>pci_enable_sriov|mlx5_device_enable_sriov) failed ?: (?<status>-\d+|{{errname}})'
      - '^{{mlx5}}failed to (?<step>enable (?:eswitch SRIOV|VF))(?: \d+)? \((?<status>-\d+|{{errname}})\)'
    title: 'virtual functions could not be enabled ({step}): {status|errno or status}'
    identity: [step, status]
    explanation: >-
      The physical function still works. ENOMEM from pci_enable_sriov means that the machine's firmware
      left no address space or bus numbers for the virtual functions.
    next:
      - Turn on SR-IOV, ARI and Above 4G Decoding in the machine's firmware, or boot with pci=realloc.
      - 'Check SRIOV_EN and NUM_OF_VFS: mstconfig -d {pci} query'
    outcome: gave-up
    tests:
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_sriov_enable:210:(pid 71): pci_enable_sriov failed : -12'
        title: 'virtual functions could not be enabled (pci_enable_sriov): ENOMEM'
      - quiet: 'mlx5_core 0000:5e:00.0: E-Switch: Enable: mode(LEGACY), nvfs(4), active vports(5)'
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_device_enable_sriov:80:(pid 2817): failed to enable eswitch SRIOV (-22)'

  - id: mlx5.bond-failed
    kind: setup
    severity: error
    match:
      - '^{{mlx5}}Failed to (?<step>(?:create|modify) LAG)(?: port selection| in MPESW mode)? ?\((?<status>-\d+|{{errname}})\)'
      - '^{{mlx5}}Failed to (?<step>(?:de)?activate (?:RoCE|VF) LAG)'
    title: 'the driver could not {step}{?: {status|errno or status}}'
    identity: [step, status]
    explanation: >-
      The adapter does not follow the bond of its ports, so RDMA and offloaded traffic may not fail over.
      The firmware refuses the change while virtual functions are bound to a driver.
    next:
      - Unbind the virtual functions, make or change the bond, and then bind them again.
      - 'See whether there is one device for the bond, such as mlx5_bond_0: rdma link show'
    outcome: unknown
    tests:
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_create_lag:590:(pid 71): Failed to create LAG (-22)'
        title: 'the driver could not create LAG: EINVAL'
      - fires: 'mlx5_core 0000:5e:00.0: enable_mpesw:96:(pid 71): Failed to create LAG in MPESW mode (-22)'
      - quiet: 'mlx5_core 0000:5e:00.0: lag map active ports: 1, 2'
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_activate_lag:687:(pid 2817): Failed to activate RoCE LAG'

  - id: mlx5.roce-failed
    kind: setup
    severity: error
    match:
      - '^{{mlx5}}Failed to (?<step>enable RoCE(?: steering)?|add RoCE address): (?<status>-\d+|{{errname}})'
      - '^{{mlx5}}Failed to (?<step>create RDMA RX flow (?:table|group)|add RoCE allow rule)'
    title: 'the driver could not {step}{?: {status|errno or status}}'
    identity: [step, status]
    explanation: The function carries no RoCE traffic. Its Ethernet side may still work.
    next: ['Check that RoCE is on: devlink dev param show pci/{pci} name enable_roce']
    outcome: gave-up
    tests:
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_rdma_enable_roce:160:(pid 71): Failed to enable RoCE: -22'
      - quiet: 'mlx5_core 0000:5e:00.0: firmware version: 22.39.1002'
      - fires: 'mlx5_core 0000:5e:00.0: mlx5_rdma_enable_roce_steering:60:(pid 2817): Failed to create RDMA RX flow table'

  - id: mlx5.offload-failed
    severity: warning
    match:
      - '^{{mlx5}}Failed to (?<step>update (?:flow post acts|flow mod_hdr|(?:cached|slow path|route) [a-z() ]*flows?))(?:(?:, | err=)(?<status>-\d+|{{errname}}))?'
      - '^{{mlx5net}}Failed to (?<step>add post action rule|offload ct flow)'
    title: 'the driver could not {step}{?: {status|errno or status}}'
    identity: [step]
    rdma: false
    joins: {rules: mlx5.offload-failed}
    explanation: A traffic control rule is not in the adapter, so its packets take the slow path or are dropped.
    next: ['Look for rules marked not_in_hw: tc -s filter show dev {netdev or ''INTERFACE''} ingress']
    follows: {rules: [adapter, command], within: 5s}
    outcome: unknown
    tests:
      - fires: 'mlx5_core 0000:5e:00.0 ens2: Failed to add post action rule'
      - quiet: 'mlx5_core 0000:5e:00.0 ens2: Link up'
      - fires: 'mlx5_core 0000:5e:00.0: mlx5e_reoffload_encap:1541:(pid 2817): Failed to update flow mod_hdr err=-22'

  - id: mlx5.integrity-error
    kind: protocol
    severity: critical
    match: '^{{mlx5}}CQN: \S+ Got SIGERR on key: (?<key>\w+) '
    title: 'data{? in region {key}} did not pass its protection check'
    fold_across: [key]
    explanation: >-
      The adapter found a guard, reference or application tag that does not fit its block. The data is
      damaged, or the two ends disagree on the protection format.
    next: [Compare the protection type and block size of the initiator and the target's device.]
    outcome: unknown
    tests:
      - fires: 'infiniband mlx5_2: mlx5_poll_one:570:(pid 0): CQN: 0x41a Got SIGERR on key: 0x1c2e err_type 0 err_offset 200 expected 1f actual 2b'
      - fires: |
          infiniband mlx5_2: mlx5_poll_one:570:(pid 0): CQN: 0x41a Got SIGERR on key: 0x1c2e err_type 0 err_offset 200 expected 1f actual 2b
          infiniband mlx5_2: mlx5_poll_one:570:(pid 0): CQN: 0x41a Got SIGERR on key: 0x1d2f err_type 0 err_offset 200 expected 1f actual 2b
        count: 2
      - quiet: 'infiniband mlx5_2: mlx5_poll_one:527:(pid 0): Requestor error cqe on cqn 0x41a:'
