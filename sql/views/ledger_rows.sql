-- Whole effects, for finding them by id, key, event or execution. effect_states finds them by status.
create or replace view signalbox.ledger_rows as
select f.*, s.status, s.waits_for, s.cause, s.actor, signalbox.settled_by(s.status, s.cause, s.actor, f.route) as settled_by,
       s.reason, s.due_at, s.sending_at, s.settled_at, s.expires_at, s.order_key, s.owner, s.token, s.attempts,
       s.unclear_since, s.has_arrived, s.body_version_id, s.reopens_as,
       (select digest_id from signalbox.digest_members where effect_id = f.id),
       (select size from signalbox.digests where effect_id = f.id) as digest_size
from signalbox.effect_ledger f
cross join lateral (select * from signalbox.effect_states where effect_id = f.id limit 1) s;
