-- Per queue: how much is due and not taken, since when, and how much is running.
create or replace view signalbox.queue_status as
select q.name, q.paused, coalesce(w.depth, 0) as depth, w.oldest_at, coalesce(w.running, 0) as running, q.next_maintenance_at
from signalbox.queues q
left join (
    select queue, (sum(count) filter (where is_due))::bigint as depth, min(oldest_at) filter (where is_due) as oldest_at,
           (sum(count) filter (where waits_for = 'running'))::bigint as running
    from (select *, waits_for in ('worker', 'paused_queue') as is_due
          from (select * from signalbox.undispatched_work() where kind = 'event' union all select * from signalbox.live_work()) parts) work
    group by queue) w on w.queue = q.name;
