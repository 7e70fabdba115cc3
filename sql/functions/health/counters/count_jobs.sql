-- Keeps the counts of live executions equal to the jobs, and adds to the counter "runs.started". Its subject is the task's id.
create or replace function signalbox.count_jobs() returns trigger
language plpgsql volatile as $$
begin
    if tg_op = 'UPDATE' then
        insert into signalbox.live_deltas
        select sum(delta), task_id, queue, signalbox.without_rounds(step), waits_for
        from (select -1 as delta, task_id, queue, step, waits_for from former_rows
              union all
              select 1, task_id, queue, step, waits_for from changed_rows) moves
        group by task_id, queue, step, waits_for having sum(delta) <> 0;
        return null;
    end if;
    with counted as (
        select count(*), count(*) filter (where not started) as fresh, task_id, queue, step, waits_for
        from changed_rows group by task_id, queue, step, waits_for
    ), live as (
        insert into signalbox.live_deltas
        select case tg_op when 'INSERT' then count else -count end, task_id, queue, signalbox.without_rounds(step), waits_for from counted
    )
    insert into signalbox.counter_deltas
    select signalbox.now(), fresh, 'runs.started', task_id::text from counted where tg_op = 'INSERT' and fresh > 0;
    return null;
end
$$;

create or replace trigger count_inserted after insert on signalbox.jobs
    referencing new table as changed_rows execute function signalbox.count_jobs();
create or replace trigger count_deleted after delete on signalbox.jobs
    referencing old table as changed_rows execute function signalbox.count_jobs();
create or replace trigger count_updated after update on signalbox.jobs
    referencing old table as former_rows new table as changed_rows execute function signalbox.count_jobs();
