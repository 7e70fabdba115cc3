-- How each effect stands, open or not. One that waits for its turn or its digest has no due time.
create or replace view signalbox.effect_states as
select effect_id, channel_id, created_at, status, waits_for, cause, actor, reason,
       case when waits_for not in ('turn', 'digest') then due_at end as due_at, sending_at, settled_at, expires_at, order_key,
       owner, lease_until, token, attempts, ever_unclear, unclear_since, has_arrived, body_version_id, null::text as reopens_as,
       line
from signalbox.open_effects
union all
select effect_id, channel_id, created_at, status, null::text collate "C", cause, actor, reason, due_at, sending_at, settled_at, expires_at, order_key,
       null::text, null::timestamptz, token, attempts, ever_unclear, unclear_since, has_arrived, null::integer, reopens_as,
       null::uuid
from signalbox.effect_outcomes;
