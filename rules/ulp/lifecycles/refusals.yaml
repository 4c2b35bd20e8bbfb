# A connect that both ends log as refused, which lines up their logs when nothing ever connected.
# The field `refusal` is the same at both ends.
format: 1

events:
  - name: nvme.refusal
    match:
      - match: '^nvme nvme\d+: Connect Invalid Data Parameter, subsysnqn "(?<nqn>[^"]*)'
        fields: {refusal: 'unknown {nqn}'}
      - match: '^nvme nvme\d+: Connect for subsystem (?<nqn>\S+) is not allowed'
        fields: {refusal: 'forbidden {nqn}'}
      - match: '^nvme nvme\d+: Connect rejected: status .* nvme status (?<detail>[1-9]\d*)'
        fields: {refusal: 'status {detail}'}
    cm: {transport: nvme, side: active, do: refusal}

  - name: nvmet.refusal
    match:
      - match: '^nvmet: connect request for invalid subsystem (?<nqn>\S*)!'
        fields: {refusal: 'unknown {nqn}'}
      - match: '^nvmet: connect by host \S+ for subsystem (?<nqn>\S+) not allowed'
        fields: {refusal: 'forbidden {nqn}'}
      - match: '^nvmet_rdma: rejecting connect request: status (?<detail>\d+)'
        fields: {refusal: 'status {detail}'}
    cm: {transport: nvme, side: passive, do: refusal}

  - name: srp.refusal
    match: '^{{srp}}SRP LOGIN (?:from \S+ to \S+ )?REJECTED, reason (?<refusal>0x\w+)'
    types: {refusal: int}
    cm: {transport: srp, side: active, do: refusal}

  - name: srpt.refusal
    match: '^{{srpt}}Rejecting login with reason (?<refusal>0x\w+)'
    types: {refusal: int}
    cm: {transport: srp, side: passive, do: refusal}
