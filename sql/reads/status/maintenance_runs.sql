-- Per queue: its last maintenance run and its next.
select q.name, q.next_maintenance_at as next_at, r.started_at as last_at, r.started_by,
       case when r.id is null then 'never_run' when r.finished_at is null then 'running'
            when r.phase = 'stopped' then 'stopped' else 'completed' end as state,
       case when r.id is not null then coalesce(
           (select string_agg(value || ' ' || replace(key, '_', ' '), ', ' order by key)
            from jsonb_each_text(r.removed) where value <> '0'), 'nothing') end as removed
from signalbox.queues q
left join lateral (select * from signalbox.maintenance_runs where queue = q.name order by id desc limit 1) r on true
order by q.name <> 'internal', q.name
