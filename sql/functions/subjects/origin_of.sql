-- What fields mean for a row that belongs to an event or an execution: the execution's input, or else the event's.
create or replace function signalbox.origin_of(p_event_id uuid, p_execution_id uuid)
returns table (name text, payload jsonb, metadata jsonb, dedupe_key text, root_id uuid)
language sql stable as $$
    select e.name, coalesce(x.input, e.payload), coalesce(x.metadata, e.metadata), coalesce(x.dedupe_key, e.dedupe_key),
           coalesce(x.root_id, e.root_id)
    from (select) one
    left join lateral (select * from signalbox.execution_log where id = p_execution_id offset 0) x on true
    left join lateral (select * from signalbox.event_log where id = coalesce(p_event_id, x.event_id) offset 0) e on true
$$;
