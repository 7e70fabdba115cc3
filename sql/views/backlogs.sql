-- The backlog of each task and channel, and of the queue "internal".
create or replace view signalbox.backlogs as
select case queue when 'internal' then 'event' else kind end as kind, case queue when 'internal' then queue else subject end as subject,
       sum(count)::bigint as count, min(oldest_at) as oldest_at
from signalbox.all_work()
where signalbox.is_backlog(waits_for)
group by 1, 2;
