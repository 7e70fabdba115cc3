-- What has lately gone along each edge of the map, per hour. It is counted in the last hour's events, executions and effects,
-- or in the latest 5,000 of each if there are more. An empty source stands for any.
with since as (
    select signalbox.statement_time() - interval '1 hour' as at
), events as materialized (
    select name, emitted_at as at from signalbox.event_log where emitted_at >= (select at from since)
    order by emitted_at desc, seq desc limit 5000
), executions as materialized (
    select task_id, (select name from signalbox.event_log where id = x.event_id) as name, created_at as at
    from (select * from signalbox.execution_log order by id desc limit 5000) x where created_at >= (select at from since)
), effects as materialized (
    select f.created_at as at, f.event_id, f.route, f.channel_id,
           case when f.route is not null then (select name from signalbox.event_log where id = f.event_id) end as name,
           (select task_id from signalbox.execution_log where id = f.execution_id) as task_id
    from (select * from signalbox.effect_ledger order by id desc limit 5000) f where created_at >= (select at from since)
), weights as (
    select sample, 3600 / extract(epoch from case
               when count(*) = 5000 then greatest(signalbox.statement_time() - min(at), '1 second')
               -- A young database has not had its hour.
               else least(greatest(signalbox.statement_time() - (select min(emitted_at) from signalbox.event_log), '1 minute'), '1 hour') end) as weight
    from (select 'events' as sample, at from events union all select 'executions', at from executions
          union all select 'effects', at from effects) rows group by sample
), counted(sample, source, target, count) as (
    select 'events', '', 'event ' || name, count(*) from events group by name
    union all
    select 'executions', 'event ' || x.name, 'task ' || t.name, count(*)
    from executions x join signalbox.tasks t on t.id = x.task_id where x.name is not null group by 2, 3
    union all
    select 'effects', 'event ' || name, 'route ' || route, count(distinct event_id) from effects where name is not null group by 2, 3
    union all
    select 'effects', coalesce('route ' || f.route, 'task ' || t.name), 'channel ' || c.name, count(*)
    from effects f join signalbox.channels c on c.id = f.channel_id left join signalbox.tasks t on t.id = f.task_id group by 2, 3
)
select source::text, target::text, greatest(round(count * weight), 1)::bigint as per_hour from counted join weights using (sample)
