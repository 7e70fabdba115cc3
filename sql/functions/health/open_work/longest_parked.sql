-- Of each task, the 2,000 executions that have waited longest for a reply, or for a child, but for those that will time out.
create or replace function signalbox.longest_parked(p_waits_for text) returns setof uuid
language sql stable as $$
    select j.execution_id
    from (select distinct task_id from signalbox.live_executions where waits_for = p_waits_for) t,
         lateral (select execution_id from signalbox.jobs
                  where task_id = t.task_id and waits_for = p_waits_for and waiting_since is not null
                  order by waiting_since limit 2000) j
    where (select true from signalbox.execution_deadlines where execution_id = j.execution_id) is null
$$;
