-- Keeps the counters "executions.<state>" and the problems equal to the finished executions. The subject is the task's id.
-- Whatever ends an execution thereby also unties it.
create or replace function signalbox.count_outcomes() returns trigger
language plpgsql volatile as $$
declare
    v_failed uuid[];
begin
    with counted as (
        insert into signalbox.counter_deltas
        select signalbox.now(), case tg_op when 'INSERT' then count(*) else -count(*) end, 'executions.' || state, task_id::text
        from changed_rows group by state, task_id
    )
    select array_agg(execution_id) into v_failed from changed_rows where state = 'failed';

    if tg_op = 'INSERT' then
        perform signalbox.untie_executions(array(select execution_id from changed_rows));
    end if;
    if v_failed is not null and tg_op = 'INSERT' then
        perform signalbox.add_failed_executions(v_failed);
    elsif v_failed is not null then
        perform signalbox.remove_failures(null, v_failed);
    end if;
    return null;
end
$$;

create or replace trigger count_inserted after insert on signalbox.execution_outcomes
    referencing new table as changed_rows execute function signalbox.count_outcomes();
create or replace trigger count_deleted after delete on signalbox.execution_outcomes
    referencing old table as changed_rows execute function signalbox.count_outcomes();
