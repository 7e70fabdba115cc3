-- Each queue and task that has a job due from p_from on. It skips through their index, so idle ones cost nothing, and
-- backwards, since the dead rows of a backlog are at its head.
create or replace function signalbox.job_sources(p_from timestamptz) returns table (queue text, task_id integer)
language sql stable as $$
    with recursive found(queue, task_id) as (
        (select queue, task_id from signalbox.jobs where run_at >= p_from order by queue desc, task_id desc, run_at desc limit 1)
        union all
        select next.* from found f,
               lateral (select j.queue, j.task_id from signalbox.jobs j
                        where (j.queue, j.task_id) < (f.queue, f.task_id) and j.run_at >= p_from
                        order by j.queue desc, j.task_id desc, j.run_at desc limit 1) next
    )
    select queue, task_id from found
$$;
