-- Records a failed attempt. The execution runs again after p_retry_in, or is failed if that is null.
create or replace function signalbox.fail_job(p_execution_id uuid, p_token bigint, p_step text, p_error text, p_retry_in interval)
returns void
language plpgsql volatile set lock_timeout = '1s' as $$
declare
    v_now timestamptz := signalbox.now();
begin
    perform signalbox.hold_job(p_execution_id, p_token);
    insert into signalbox.execution_errors (execution_id, failed_at, worker, step, error)
    select execution_id, v_now, worker, p_step, p_error from signalbox.jobs where execution_id = p_execution_id;
    perform signalbox.count_step_failure(p_execution_id, p_step);

    if p_retry_in is not null then
        update signalbox.jobs
        set waits_for = 'retry', waiting_since = v_now, step = coalesce(p_step, step), run_at = v_now + p_retry_in,
            failures = failures + 1, blocked_since = null,
            started = true, token = null, worker = null, lease_until = null
        where execution_id = p_execution_id;
    else
        with job as (delete from signalbox.jobs where execution_id = p_execution_id returning task_id)
        insert into signalbox.execution_outcomes (execution_id, finished_at, task_id, state, error)
        select p_execution_id, v_now, task_id, 'failed', coalesce('step ' || p_step || ': ', '') || p_error from job;
        perform signalbox.emit_engine_event('signalbox.execution.failed', jsonb_build_object(
            'task', t.name, 'execution_id', x.id, 'event_id', x.event_id, 'step', p_step, 'error', p_error))
        from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id
        where x.id = p_execution_id and not x.engine_born;
    end if;
end
$$;
