-- What the definitions do not say of the map's nodes: how often each event name has come and each route has fired, and
-- when last; the tasks, with their open failures and the triggers of those that programs define; what sources have in quarantine.
select case metric when 'emitted' then 'event ' else 'route ' end || subject as id, sum(value)::bigint as total, max(at) as last_at,
       0::bigint as troubles, null::jsonb as triggers, null::jsonb as waits_for
from (select metric, subject, value, changed_at as at from signalbox.counter_totals
      union all select metric, subject, delta, at from signalbox.counter_deltas
      union all select 'emitted', name, size, emitted_at from signalbox.internal_queue) parts
where metric in ('emitted', 'routed') group by metric, subject
union all
select 'task ' || name, 0, null, (select coalesce(sum(count), 0)::bigint from signalbox.problems where kind = 'execution' and subject = t.name),
       (select jsonb_agg(event_name) from signalbox.event_subscriptions where kind <> 'wait' and task_id = t.id), to_jsonb(waits_for)
from signalbox.tasks t where not removed
union all
select 'source ' || source, 0, null, count(*), null, null from signalbox.quarantined_deliveries group by source
