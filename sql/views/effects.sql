-- The effect ledger, with each channel under its present name.
create or replace view signalbox.effects as
select f.effect_key, f.event_id, c.name as channel, f.status, f.attempts, f.reason,
       f.id, f.execution_id, f.route, f.step, f.created_at, f.due_at, f.owner, f.lease_until, f.sending_at,
       f.settled_at, f.settled_by, f.original_key, f.replay_id, f.order_key, f.expires_at, f.digest_size,
       (select effect_key from signalbox.effect_ledger where id = f.digest_id) as digest_effect_key
from signalbox.effect_ledger f
join signalbox.channels c on c.id = f.channel_id
-- Always true. It opens the index by channel and status.
where f.channel_id > 0;
