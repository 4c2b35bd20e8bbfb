# The life of SRP channels, from the debug lines of drivers/infiniband/ulp/srpt/ib_srpt.c.
# The initiator logs neither the start of a connect nor its own logout, so it has no ends here.
format: 1

transports:
  srp: {label: SRP, active: initiator, passive: target}

events:
  # "Received SRP_LOGIN_REQ" is always on, and alone would leave every channel connecting for ever.
  - name: srpt.requested
    match: '^{{srpt}}srpt_create_ch_ib: max_cqe='
    fields: {event: '4'}
    cm: {transport: srp, side: passive, do: event}
    examples:
      - 'ib_srpt srpt_create_ch_ib: max_cqe= 8191 max_sge= 30 sq_size = 4096 cm_id= 00000000a1b2c3d4'

  - name: srpt.rejecting
    match: '^{{srpt}}Rejecting login with reason'
    cm: {transport: srp, side: passive, do: failed}

  # The target posts an empty write when a channel goes live, and another to drain it at its close.
  - name: srpt.live
    match: '^{{srpt}}\S+-\d+ wc->status 0$'
    fields: {event: '9'}
    cm: {transport: srp, side: passive, do: event}
    examples:
      - 'ib_srpt 192.0.2.1-412 wc->status 0'

  - name: srpt.drained
    match: '^{{srpt}}\S+-\d+ wc->status [1-9]\d*$'
    cm: {transport: srp, side: passive, do: closing}
    examples:
      - 'ib_srpt 192.0.2.1-412 wc->status 5'
