-- Operator: failed and cancelled executions go on from their first unfinished step. With p_latest they do so on today's
-- version of their workflow, and keep the finished steps whose id and kind it has too. So do the parents that failed
-- with them, on their own versions. With p_from, executions that have ended in any way run again from that step, on today's
-- version. Returns how many.
create or replace function signalbox.retry_executions(
    p_ids uuid[], p_by text default null, p_note text default null, p_latest boolean default false, p_from text default null)
returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_by      text := coalesce(nullif(p_by, ''), session_user);
    v_ids     uuid[];
    v_moved   uuid[] := '{}';
begin
    perform signalbox.keep_definitions(), signalbox.wake_workers();
    if p_from is not null then
        p_ids := array(select execution_id from signalbox.execution_outcomes o
                       where execution_id = any (p_ids) and not (select is_erased from signalbox.execution_log where id = o.execution_id)
                       order by 1 for update);
        v_moved := signalbox.take_latest_version(p_ids);
        perform signalbox.rewind_execution(id, p_from, v_by) from unnest(p_ids) id;
    end if;
    v_ids := signalbox.reopen_executions(p_ids, v_by, p_completed_too => p_from is not null);
    if p_latest or p_from is not null then
        v_moved := v_moved || signalbox.take_latest_version(v_ids);
    end if;
    v_ids := v_ids || signalbox.reopen_executions(signalbox.failed_ancestors(v_ids), v_by);
    insert into signalbox.execution_retries (execution_id, retried_at, retried_by, note, moved, from_step)
    select id, signalbox.now(), v_by, nullif(p_note, ''), id in (select unnest(v_moved)), case when id in (select unnest(p_ids)) then p_from end
    from unnest(v_ids) id;
    return signalbox.audit_executions(p_by, 'retry execution', v_ids, p_note,
                                      jsonb_strip_nulls(jsonb_build_object('latest', nullif(p_latest, false), 'from', p_from)));
end
$$;
