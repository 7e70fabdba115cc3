-- The jobs of a queue and task that a worker holds. No index has them, so that a claim changes none. They are found at the
-- head of the queue, where claims are made.
create or replace function signalbox.running_jobs(p_queue text, p_task_id integer) returns setof signalbox.jobs
language plpgsql stable as $$
declare
    v_now  timestamptz := signalbox.statement_time();
    v_last timestamptz := (select run_at from signalbox.jobs
                           where queue = p_queue and task_id = p_task_id and run_at <= v_now and token is null
                           order by run_at offset 100 limit 1);
begin
    -- A batch is due all at once, and a claim takes at most 4,000.
    return query
    select * from (select * from signalbox.jobs where queue = p_queue and task_id = p_task_id and run_at <= coalesce(v_last, v_now)
                   order by run_at limit 8000) head
    where lease_until > v_now;
end
$$;
