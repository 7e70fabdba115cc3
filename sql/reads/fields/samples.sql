-- The latest few payloads of up to 200 event names, or of :name, with their metadata, and the latest inputs and replies.
with recursive names(name) as (
    select coalesce(:name::text collate "C", min(name)) from signalbox.event_log
    union all
    select (select min(name) from signalbox.event_log where name > names.name) from names where name is not null and :name is null
)
select name, scope::text from (
    select n.name, jsonb_build_object('payload', e.payload, 'metadata', e.metadata)
    from (select name from names limit 200) n,
         lateral (select payload, metadata from signalbox.event_log where name = n.name
                  order by emitted_at desc, seq desc limit case when :name is null then 20 else 200 end) e
    where pg_column_size(e.payload) < 8000
    union all
    select null, jsonb_build_object('payload', input, 'metadata', metadata)
    from (select * from signalbox.execution_log order by id desc limit 200) x where :name is null and pg_column_size(input) < 8000
    union all
    select null, jsonb_build_object('reply', signalbox.as_json(reply))
    from (select * from signalbox.effect_attempts order by effect_id desc limit 200) a where starts_with(reply, '{')) samples(name, scope)
