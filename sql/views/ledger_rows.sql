-- Whole effects, for finding them by id, key, event or execution. effect_states finds them by status.
create or replace view signalbox.ledger_rows as
select f.id, f.created_at, f.channel_id, f.engine_born, f.event_id, f.execution_id, f.effect_key, f.route, f.template, f.step, f.message,
       f.data, f.original_key, f.replay_id, f.is_call, f.is_erased,
       s.status, s.waits_for, s.cause, s.actor, signalbox.settled_by(s.status, s.cause, s.actor, f.route) as settled_by,
       s.reason, s.due_at, s.sending_at, s.settled_at, s.expires_at, s.order_key, s.owner, s.token, s.attempts,
       s.unclear_since, s.has_arrived, s.body_version_id, s.reopens_as,
       (select digest_id from signalbox.digest_members where effect_id = f.id),
       (select size from signalbox.digests where effect_id = f.id) as digest_size, f.alert_key, f.is_resolution, f.fallback_for
from signalbox.effect_ledger f
cross join lateral (select * from signalbox.effect_states where effect_id = f.id limit 1) s;
