# What the fleet report needs to know: whose fault a finding is, and whose address is whose.
format: 1

fleet:
  own_faults: [bus, adapter, link]
  peer_faults: [timeout, unreachable, lost, reconnect, connect, completion]
  peer_fields: [peer, address, server, node]
  own_addresses:
    - {event: fleet.own-address, field: address}
    - {event: lustre.ni-added, field: peer}
  peer_addresses:
    - {event: nvme.connected, field: address, same: ctrl}
    - {event: fleet.peer-address, field: address, same: ctrl}
  no_log:
    - {event: fleet.no-log, field: hosts}

events:
  - name: fleet.own-address
    match:
      - '^nvmet_(?:rdma|tcp): enabling port \d+ \((?<address>\S+)\)'
      - ' Target Listening on (?<address>\S+) port \d+'
      - 'NCCL INFO Bootstrap ?: Using [^\s:]+:(?<address>[0-9a-f.:]+)'
      - '^RDS/IB: (?>.*?conn).* connected <(?<address>[^,>]{1,64}),'
      - '\): state changed new lease, address=(?<address>[\d.]+)'
      - ': DHCPv4 address (?<address>[\d.]+)/\d+'
      - 'Registering new address record for (?<address>[0-9a-f.:]+) on '
      - 'Listen normally on \d+ \S+ (?<address>\S+:123)\b'

  - name: fleet.peer-address
    match:
      - '^scsi (?<ctrl>host\d+): +ib_srp: +new target: .* (?:dest|dgid) (?<address>\S+)'
      - match: 'Connection(?<session>\d+):\d+ to \[target: \S+, portal: (?<address>\S+),\d+\] through'
        fields: {ctrl: 'session{session}'}

  # What a parallel shell leaves in place of a host's log.
  - name: fleet.no-log
    match:
      - '(?:^|\s)clush: (?<hosts>[\w.,\[\]-]+)(?: \(\d+\))?: (?:exited with exit code|command timeout)'
      - '^pdsh@\S+: (?<hosts>[\w.-]+): (?:\w+ exited with exit code|command timeout|connect: timed out)'
      - '^(?:(?<hosts>[\w.-]+): )?ssh: (?:connect to host|Could not resolve hostname) '
      - '^(?:(?<hosts>[\w.-]+): )?dmesg: read kernel buffer failed'
