-- What each effect's message is made from. An invoked execution stands in for the event that it does not have.
create or replace view signalbox.effect_contents as
select f.id, f.effect_key, f.channel_id, f.event_id, coalesce(e.name, x.task, '') as type,
       coalesce(e.emitted_at, f.created_at) as happened_at, coalesce(e.payload, x.input, '{}') as payload,
       coalesce(e.metadata, x.metadata) as metadata, f.data, f.template, f.message,
       (select (select jsonb_agg((select signalbox.event_scope(l) from signalbox.event_log l where l.id = m.event_id) order by m.id)
                from signalbox.parts_of_digest(f.id) m)
        from signalbox.digests where effect_id = f.id) as members
from signalbox.effect_ledger f
left join lateral (select name, emitted_at, payload, metadata from signalbox.event_log where id = f.event_id offset 0) e on true
left join lateral (
    select t.name as task, x.input, x.metadata
    from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id
    where f.event_id is null and x.id = f.execution_id offset 0) x on true;
