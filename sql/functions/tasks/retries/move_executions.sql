-- Operator: puts live executions on today's version of their workflows. They keep the steps whose id and kind it has too, and
-- at once take those that they have come past without taking them. Returns how many.
create or replace function signalbox.move_executions(p_ids uuid[], p_by text default null, p_note text default null) returns integer
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_now timestamptz := signalbox.now();
    v_ids uuid[];
    v_waits bigint[];
begin
    perform signalbox.keep_definitions(), signalbox.wake_workers();
    p_ids := array(select id from signalbox.execution_log x
                   where id = any (p_ids) and version_id <> (select version_id from signalbox.tasks where id = x.task_id));
    -- An execution may turn from a job into a wait, or back, between the statements.
    loop
        v_ids := array(select execution_id from signalbox.jobs where execution_id = any (p_ids) order by 1 for update);
        exit when not exists (select from signalbox.event_subscriptions where execution_id = any (p_ids) and not cancels and not beside_job)
              and cardinality(v_ids) = (select count(*) from signalbox.jobs where execution_id = any (p_ids));
        v_waits := signalbox.hold_waits(array(
            select id from signalbox.event_subscriptions where execution_id = any (p_ids) and not cancels and not beside_job));
        with moved as (
            update signalbox.event_subscriptions set beside_job = true where id = any (v_waits) and not beside_job returning *
        ), opened as (
            insert into signalbox.open_steps (execution_id, began_at, step, kind) select execution_id, created_at, step, 'wait' from moved where branch = 0
        )
        insert into signalbox.jobs (execution_id, run_at, task_id, queue, started, step)
        select execution_id, v_now, task_id, queue, true, step from moved where branch = 0;
    end loop;

    update signalbox.jobs
    set waits_for = 'worker', run_at = least(run_at, v_now), waiting_since = null, started = true, token = null, worker = null, lease_until = null
    where execution_id = any (v_ids) and not to_arm and waits_for not in ('slot', 'rate_limit', 'cancel_on');
    v_ids := signalbox.take_latest_version(v_ids);
    insert into signalbox.execution_retries (execution_id, retried_at, retried_by, note, moved, is_move)
    select unnest(v_ids), v_now, coalesce(nullif(p_by, ''), session_user), nullif(p_note, ''), true, true;
    return signalbox.audit_executions(p_by, 'move execution', v_ids, p_note);
end
$$;
