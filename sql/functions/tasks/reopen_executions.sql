-- Makes failed and cancelled executions ready again, and returns those. Needs keep_definitions.
create or replace function signalbox.reopen_executions(p_ids uuid[]) returns uuid[]
language sql volatile as $$
    with reopened as (
        delete from signalbox.execution_outcomes where execution_id = any (p_ids) and state || '' <> 'completed'
        returning execution_id, task_id
    ), queued as (
        -- One that was cancelled in its sleep sleeps on.
        insert into signalbox.jobs (execution_id, run_at, task_id, queue, started)
        select r.execution_id,
               greatest(signalbox.now(), (select max(finished_at) from signalbox.execution_steps where execution_id = r.execution_id)),
               r.task_id, (select queue from signalbox.execution_log where id = r.execution_id), true
        from reopened r
    )
    select array(select execution_id from reopened)
$$;
