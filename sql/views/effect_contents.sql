-- What each effect's message is made from. An invoked execution stands in for the event that it does not have.
-- A digest goes on without its erased events, and the first that is left speaks for it.
create or replace view signalbox.effect_contents as
select f.id, f.effect_key, f.channel_id, f.event_id, coalesce(e.name, x.task, '') as type,
       coalesce(e.emitted_at, f.created_at) as happened_at, coalesce(e.payload, x.input, '{}') as payload,
       coalesce(e.metadata, x.metadata) as metadata, f.data, f.template, f.message,
       (select (select jsonb_agg(signalbox.event_scope(l) order by m.id) filter (where l.erased is distinct from 'wholly')
                from signalbox.parts_of_digest(f.id) m, lateral (select * from signalbox.event_log where id = m.event_id offset 0) l)
        from signalbox.digests where effect_id = f.id) as members,
       f.alert_key, f.is_resolution, f.execution_id
from signalbox.effect_ledger f
left join lateral (
    select name, emitted_at, payload, metadata from signalbox.event_log where id = f.event_id and erased is distinct from 'wholly'
    union all
    select l.name, l.emitted_at, l.payload, l.metadata
    from signalbox.digest_members m, lateral (select * from signalbox.event_log
                                              where id = (select event_id from signalbox.effect_ledger where id = m.effect_id) offset 0) l
    where m.digest_id = f.id and l.erased is distinct from 'wholly'
    limit 1) e on true
left join lateral (
    select t.name as task, x.input, x.metadata
    from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id
    where f.event_id is null and x.id = f.execution_id offset 0) x on true;
