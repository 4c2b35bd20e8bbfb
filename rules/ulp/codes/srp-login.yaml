# Why an SRP target refuses a login: include/scsi/srp.h, as ib_srpt uses the codes.
format: 1

codes:
  srp-login-reject:
    about: Reasons in an SRP login reject.
    values:
      0x10000: [unable to establish a channel, the target gave no reason]
      0x10001: [insufficient resources, 'ib_srpt says this when its port is not enabled, or when it cannot create the queues']
      0x10002: [request size too large, the initiator asked for a larger request than the target's srp_max_req_size]
      0x10003: [unable to associate the channel, id_ext and ioc_guid do not name this target]
      0x10004: [unsupported descriptor format, the two ends have no buffer descriptor format in common]
      0x10005: [multiple channels unsupported, the target takes one channel for each initiator; use ch_count=1]
      0x10006: [channel limit reached, 'ib_srpt also says this when no ACL matches the initiator, which is the usual cause']
