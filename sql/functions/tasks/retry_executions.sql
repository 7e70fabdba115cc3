-- Operator: failed and cancelled executions go on from their first unfinished step. With p_latest they do so on today's
-- version of their workflow, and keep the finished steps whose id and kind it has too. So do the parents that failed
-- with them, on their own versions. Returns how many.
create or replace function signalbox.retry_executions(
    p_ids uuid[], p_by text default null, p_note text default null, p_latest boolean default false)
returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_ids   uuid[];
    v_moved uuid[] := '{}';
begin
    perform signalbox.keep_definitions(), signalbox.wake_workers();
    v_ids := signalbox.reopen_executions(p_ids, coalesce(nullif(p_by, ''), session_user));
    if p_latest then
        -- Another name sets a step aside, and leaves it in the trace.
        update signalbox.execution_steps s set step = format('%s (%s, version %s)', s.step, s.kind, o.version_id)
        from signalbox.outdated_steps(v_ids) o
        where s.execution_id = any (array[o.execution_id]) and s.step = o.step and o.is_replaced;
        with moved as (
            update signalbox.execution_log x set version_id = t.version_id
            from signalbox.tasks t where x.id = any (v_ids) and t.id = x.task_id and x.version_id <> t.version_id
            returning x.id
        )
        select array(select id from moved) into v_moved;
    end if;
    v_ids := v_ids || signalbox.reopen_executions(signalbox.failed_ancestors(v_ids), coalesce(nullif(p_by, ''), session_user));
    insert into signalbox.execution_retries (execution_id, retried_at, retried_by, note, moved)
    select id, signalbox.now(), coalesce(nullif(p_by, ''), session_user), nullif(p_note, ''), id in (select unnest(v_moved)) from unnest(v_ids) id;
    return signalbox.audit_executions(p_by, 'retry execution', v_ids, p_note,
                                      case when p_latest then '{"latest": true}'::jsonb else '{}' end);
end
$$;
