-- What an event or execution is about, by its own `about` or else by that of the event which began its chain.
create or replace function signalbox.subjects_of(p_event_id uuid, p_execution_id uuid) returns table (kind text, value text)
language sql stable as $$
    select kind, value
    from (select p.kind::text, value, rank() over (order by source.is_own desc)
          from signalbox.origin_of(p_event_id, p_execution_id) o
          cross join lateral (select true, o.name, o.payload
                              union all
                              select false, name, payload from signalbox.event_log where id = o.root_id) source(is_own, name, payload)
          join signalbox.subject_paths p on p.event_name = source.name
          cross join signalbox.subject_values(source.payload, p.path) value) subjects
    where rank = 1 order by kind desc limit 20
$$;
