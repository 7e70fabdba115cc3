-- For each key that is to be checked, lets as many out of its line as it has free slots. Returns those.
-- Needs the lock of follow_up_executions, so that no two fill the same slot.
create or replace function signalbox.admit_to_slots() returns uuid[]
language plpgsql volatile as $$
declare
    v_admitted uuid[];
begin
    with checked as (
        delete from signalbox.slot_checks where seq = any (array(select seq from signalbox.slot_checks order by seq limit 5000))
        returning task_id, key
    ), next as materialized (
        select first.execution_id, k.*
        from (select distinct * from checked) k
        cross join lateral (
            select execution_id from signalbox.slots where task_id = k.task_id and key = k.key and in_line order by seq
            limit (select greatest(coalesce(concurrency_limit, 2147483647)
                                   - (select count(*) from signalbox.slots where task_id = k.task_id and key = k.key and not in_line), 0)
                   from signalbox.tasks where id = k.task_id)) first
    ), admitted as (
        update signalbox.slots set in_line = false
        where execution_id = any (array(select execution_id from signalbox.slots
                                        where execution_id = any (array(select execution_id from next)) for update skip locked))
        returning execution_id
    ), again as (
        -- Whoever is cancelling one may yet roll back.
        insert into signalbox.slot_checks (task_id, key)
        select distinct task_id, key from next where execution_id not in (select execution_id from admitted)
    )
    select array(select execution_id from admitted) into v_admitted;
    return v_admitted;
end
$$;
