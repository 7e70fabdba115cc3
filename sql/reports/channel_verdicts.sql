-- How each channel stands. It is failing after five bad attempts in a row, while something is left of them and the last
-- is under an hour old, and stalled when an effect has been due for a minute in which none was tried.
create or replace view signalbox.channel_verdicts as
select c.*, s.failures_in_row, s.failing_since, s.last_error, oldest.due_at as oldest_due_at, oldest.created_at as oldest_pending_at,
       case when c.removed then 'removed'
            when c.paused then 'paused'
            when c.problem is not null then 'blocked'
            when s.failures_in_row >= 5 and c.pending + c.ambiguous + c.failed > 0
                 and s.last_failure_at > signalbox.statement_time() - interval '1 hour' then 'failing'
            when oldest.due_at is not null and greatest(oldest.due_at, s.next_send_at) < signalbox.statement_time() - interval '1 minute'
                 and not exists (select from signalbox.channel_history where channel_id = c.id and bucket_seconds = 5
                                                                         and bucket > signalbox.statement_time() - interval '1 minute')
                 and not exists (select from signalbox.claims_on(c.id) where lease_until > signalbox.statement_time())
                 then 'stalled'
            else 'active' end as state
from signalbox.channel_status c
join signalbox.channel_states s on s.channel_id = c.id
-- Subqueries under a condition: a channel with nothing pending costs no lookup.
cross join lateral (
    select case when c.pending > 0 then signalbox.next_effect_due(c.id, '-infinity') end as due_at,
           case when c.pending > 0 then (select created_at from signalbox.open_effects
                                         where status = 'pending' and (channel_id, effect_id) > (c.id, 0) and channel_id <= c.id
                                         order by channel_id, effect_id limit 1) end as created_at offset 0) oldest;
