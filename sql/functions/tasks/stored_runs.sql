-- For a backtest: the executions of these tasks among the 5,000 before p_before, latest first and up to about 4 MB, with all their
-- steps. The last row says where to go on, and has no task if it is of another.
create or replace function signalbox.stored_runs(p_task_ids integer[], p_since timestamptz, p_before uuid)
returns table (id uuid, task_id integer, created_at timestamptz, is_over boolean, is_erased boolean, event_id uuid, event_name text,
               emitted_at timestamptz, input text, metadata text, steps text)
language plpgsql stable as $$
declare
    -- Ids begin with their time.
    v_least uuid := rpad(lpad(to_hex(greatest(date_part('epoch', p_since - interval '1 hour') * 1000, 0)::bigint), 12, '0'), 32, '0');
    v_next  record;
    v_bytes bigint := 0;
begin
    for v_next in
        select *, x.task_id = any (p_task_ids) and x.created_at >= p_since as is_wanted, lead(false, 1, true) over () as is_last
        from (select l.id, l.task_id, l.created_at, l.is_erased from signalbox.execution_log l
              where l.id < p_before and l.id >= v_least order by l.id desc limit 5000) x
    loop
        id := v_next.id;
        created_at := v_next.created_at;
        task_id := case when v_next.is_wanted then v_next.task_id end;
        continue when not (v_next.is_wanted or v_next.is_last);
        select (select state <> 'cancelled' from signalbox.execution_outcomes where execution_id = v_next.id) is true,
               v_next.is_erased or (select erased from signalbox.event_log e where e.id = d.event_id) is not null,
               d.event_id, d.event_name, d.emitted_at, d.input, d.metadata,
               (select json_object_agg(step, entry) from signalbox.steps_of(v_next.id, true))
        into is_over, is_erased, event_id, event_name, emitted_at, input, metadata, steps from signalbox.job_details(v_next.id, false) d;
        return next;
        v_bytes := v_bytes + coalesce(octet_length(input), 0) + coalesce(octet_length(steps), 0);
        exit when v_bytes > 4000000;
    end loop;
end
$$;
