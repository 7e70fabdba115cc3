-- The ledger's state machine. A new effect is pending, unless a mute discards it or it is suppressed.
create or replace view signalbox.effect_transitions as
select * from (values
    ('pending', 'pending', '{attempt,lease,restore}'::text[]),
    ('pending', 'delivered', '{attempt,receipt}'),
    ('pending', 'failed', '{attempt}'),
    ('pending', 'ambiguous', '{attempt,lease,forgotten,expiry,cancel,timeout,apply,restore}'),
    ('pending', 'discarded', '{operator,expiry,cancel,timeout,resolution}'),
    ('ambiguous', 'pending', '{operator,log,verify}'),
    ('ambiguous', 'delivered', '{operator,log,verify,receipt}'),
    ('ambiguous', 'discarded', '{operator,log}'),
    ('failed', 'pending', '{operator,replay,retry}'),
    ('failed', 'delivered', '{receipt}'),
    ('failed', 'discarded', '{operator,retry,resolution}'),
    ('delivered', 'pending', '{redeliver,reopen}'),
    ('delivered', 'ambiguous', '{reopen}'),
    ('delivered', 'failed', '{reopen}'),
    ('discarded', 'pending', '{redeliver,reopen,retry,unmute}'),
    ('discarded', 'ambiguous', '{reopen}'),
    ('discarded', 'failed', '{reopen}')
) transitions(was, status, causes);
