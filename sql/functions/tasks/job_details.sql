-- What a worker needs to run an execution. `steps` maps each finished step to {kind, result}; the result of a wait is the
-- event that it took, or null. An open step has `is_open` too, and a result once it has its answer.
-- The input is null if it is stored in more than p_most_bytes. A claim gives p_now, as its statement may have begun before the job was due.
create or replace function signalbox.job_details(
    p_execution_id uuid, p_with_steps boolean default true, p_most_bytes integer default null, p_now timestamptz default null)
returns table (version_id integer, event_id uuid, event_name text, emitted_at timestamptz, input text, metadata text, steps text, root_id uuid)
language sql stable as $$
    select x.version_id, x.event_id, e.name, x.since_at,
           case when (pg_column_size(coalesce(x.input, e.payload)) > p_most_bytes) is not true then coalesce(x.input, e.payload)::text end,
           coalesce(x.metadata, e.metadata)::text,
           case when p_with_steps then coalesce((select json_object_agg(step, entry)::text from signalbox.steps_of(x.id, false, p_now)), '{}') end,
           coalesce(x.root_id, e.root_id)
    from signalbox.execution_log x
    left join lateral (select name, payload, metadata, root_id from signalbox.event_log
                       where id = x.event_id and x.event_id is not null offset 0) e on true
    where x.id = p_execution_id
    offset 0
$$;
