-- Whether a task's executions have anything to do before their first step, and so are made live by add_jobs.
create or replace function signalbox.starts_in_stages(t signalbox.tasks) returns boolean
language sql immutable as $$
    select t.concurrency_limit is not null or t.cancel_on is not null or t.start_spacing is not null
$$;
