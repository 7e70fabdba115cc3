-- Keeps the counter "waits" equal to the open waits. The subject is the task's id.
create or replace function signalbox.count_waits() returns trigger
language plpgsql volatile as $$
begin
    insert into signalbox.counter_deltas
    select signalbox.now(), case tg_op when 'INSERT' then count(*) else -count(*) end, 'waits', task_id::text
    from changed_rows where kind = 'wait' and not cancels group by task_id;
    return null;
end
$$;

create or replace trigger count_inserted after insert on signalbox.event_subscriptions
    referencing new table as changed_rows execute function signalbox.count_waits();
create or replace trigger count_deleted after delete on signalbox.event_subscriptions
    referencing old table as changed_rows execute function signalbox.count_waits();
