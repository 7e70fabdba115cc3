-- Counts a failed attempt at a step of an execution that still has its job.
create or replace function signalbox.count_step_failure(p_execution_id uuid, p_step text) returns void
language sql volatile as $$
    insert into signalbox.step_deltas
    select signalbox.now(), 0, 0, 1, task_id, 0, signalbox.without_rounds(p_step) from signalbox.jobs
    where execution_id = p_execution_id and p_step is not null
$$;
