-- Ends an execution whose job the caller holds.
create or replace function signalbox.end_as_failed(p_execution_id uuid, p_step text, p_error text) returns void
language plpgsql volatile as $$
begin
    with job as (delete from signalbox.jobs where execution_id = p_execution_id returning task_id)
    insert into signalbox.execution_outcomes (execution_id, finished_at, task_id, state, error)
    select p_execution_id, signalbox.now(), task_id, 'failed', coalesce('step ' || p_step || ': ', '') || p_error from job;
    perform signalbox.emit_engine_event('signalbox.execution.failed', jsonb_build_object(
        'task', t.name, 'execution_id', x.id, 'event_id', x.event_id, 'step', p_step, 'error', p_error))
    from signalbox.execution_log x join signalbox.tasks t on t.id = x.task_id
    where x.id = p_execution_id and not x.engine_born;
end
$$;
