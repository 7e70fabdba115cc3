-- Channels with their state and their effects by status, the worst first.
select name, kind, state, pending, delivered, ambiguous, failed, discarded, duplicate_suppressed, paused, paused_by, pause_reason,
       paused_at, probe_at, problem, case when failures_in_row > 0 then last_error end as last_error, oldest_pending_at,
       case when ambiguous > 0 then (select broken from signalbox.channel_verifications where id = c.id) end as broken_verify,
       (select max(ends_at) from signalbox.live_mutes where channel_id = c.id) as muted_until
from signalbox.channel_verdicts c
order by case when removed then 3 when paused_by is not null then 1 when state <> 'active' then 0
              when ambiguous + failed > 0 then 1 else 2 end,
         ambiguous + failed + case when state <> 'active' then pending else 0 end desc, name
