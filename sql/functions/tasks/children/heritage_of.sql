-- What an event or a child inherits from the execution that makes it.
create or replace function signalbox.heritage_of(p_execution_id uuid)
returns table (depth smallint, engine_born boolean, metadata jsonb, root_id uuid)
language sql stable as $$
    select x.depth, x.engine_born, coalesce(x.metadata, e.metadata), coalesce(x.root_id, e.root_id, x.event_id, x.id)
    from signalbox.execution_log x
    left join lateral (select metadata, root_id from signalbox.event_log where id = x.event_id offset 0) e on true
    where x.id = p_execution_id
    offset 0
$$;
