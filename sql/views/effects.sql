-- The effect ledger, with each channel under its present name.
create or replace view signalbox.effects as
select f.effect_key, f.event_id, c.name as channel, s.status, s.attempts, s.reason,
       f.id, f.execution_id, f.route, f.step, f.created_at, coalesce(s.due_at, 'infinity') as due_at, s.owner, s.lease_until,
       s.sending_at, s.settled_at, signalbox.settled_by(s.status, s.cause, s.actor, f.route) collate "default" as settled_by,
       f.original_key, f.replay_id, s.order_key, s.expires_at,
       (select size from signalbox.digests where effect_id = f.id) as digest_size,
       (select effect_key from signalbox.effect_ledger
        where id = (select digest_id from signalbox.digest_members where effect_id = f.id)) as digest_effect_key,
       s.waits_for, s.cause::text, f.is_resolution, (select effect_key from signalbox.effect_ledger where id = f.fallback_for) as fallback_for
from signalbox.effect_ledger f
join signalbox.effect_states s on s.effect_id = f.id
join signalbox.channels c on c.id = s.channel_id;
