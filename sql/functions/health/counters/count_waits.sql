-- Keeps the counter "waits" equal to the open waits, and counts those of their executions as live that have no job. The subject is the task's id.
create or replace function signalbox.count_waits() returns trigger
language plpgsql volatile as $$
begin
    if tg_op = 'UPDATE' then
        insert into signalbox.live_deltas values (-1, old.task_id, old.queue, signalbox.without_rounds(old.step), 'event');
        return null;
    end if;
    with counted as (
        select count(*), count(*) filter (where branch = 0 and not beside_job) as executions, task_id, queue, step,
               case tg_op when 'INSERT' then 1 else -1 end as sign
        from changed_rows where kind = 'wait' and not cancels group by task_id, queue, step
    ), live as (
        insert into signalbox.live_deltas
        select sign * executions, task_id, queue, signalbox.without_rounds(step), 'event' from counted where executions > 0
    )
    insert into signalbox.counter_deltas select signalbox.now(), sign * count, 'waits', task_id::text from counted;
    return null;
end
$$;

create or replace trigger count_inserted after insert on signalbox.event_subscriptions
    referencing new table as changed_rows execute function signalbox.count_waits();
create or replace trigger count_deleted after delete on signalbox.event_subscriptions
    referencing old table as changed_rows execute function signalbox.count_waits();
create or replace trigger count_updated after update of beside_job on signalbox.event_subscriptions for each row
    when (new.beside_job and not old.beside_job and new.branch = 0) execute function signalbox.count_waits();
