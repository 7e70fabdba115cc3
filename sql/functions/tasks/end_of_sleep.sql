-- When an execution's last step ends. One that was cancelled in its sleep and is retried sleeps on until then.
create or replace function signalbox.end_of_sleep(p_execution_id uuid) returns timestamptz
language sql stable as $$
    select max(finished_at) from signalbox.execution_steps where execution_id = p_execution_id and not archived
$$;
