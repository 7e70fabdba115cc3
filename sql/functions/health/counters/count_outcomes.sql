-- Keeps the counters "executions.<state>" equal to the finished executions, and adds to "runs.<state>", which only grow.
-- The subject is the task's id.
create or replace function signalbox.count_outcomes() returns trigger
language plpgsql volatile as $$
begin
    insert into signalbox.counter_deltas
    select signalbox.now(), case tg_op when 'INSERT' then n else -n end, family || state, task_id::text
    from (select count(*) as n, state, task_id from changed_rows group by state, task_id) counted, unnest('{executions.,runs.}'::text[]) family
    where tg_op = 'INSERT' or family = 'executions.';
    return null;
end
$$;

create or replace trigger count_inserted after insert on signalbox.execution_outcomes
    referencing new table as changed_rows execute function signalbox.count_outcomes();
create or replace trigger count_deleted after delete on signalbox.execution_outcomes
    referencing old table as changed_rows execute function signalbox.count_outcomes();
