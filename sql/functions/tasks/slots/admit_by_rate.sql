-- Lets the next executions of each key whose time has come out of their rate_limit's line, and returns them. A key waits
-- until those that it admitted before have started, or they would all start together when a slot or a worker is free.
-- Needs the lock of follow_up_executions.
create or replace function signalbox.admit_by_rate() returns uuid[]
language plpgsql volatile as $$
declare
    -- A worker looks this often, so a faster rate lets several out at once.
    c_poll constant float8 := 0.5;
    v_now      timestamptz := signalbox.now();
    v_key      record;
    v_next     uuid[];
    v_admitted uuid[] := '{}';
    v_is_held  boolean;
begin
    with noticed as (
        update signalbox.rate_lines set state = 'in_line'
        where execution_id = any (array(select execution_id from signalbox.rate_lines where state = 'new'
                                        order by seq limit 5000 for update skip locked))
        returning task_id, key_hash
    )
    insert into signalbox.rate_keys select distinct v_now, key_hash, task_id from noticed on conflict do nothing;

    for v_key in
        select k.*, (select start_spacing from signalbox.tasks where id = k.task_id) as spacing
        from signalbox.rate_keys k where next_at <= v_now order by next_at limit 1000 for update skip locked
    loop
        delete from signalbox.rate_lines where execution_id = any (array(
            select execution_id from signalbox.rate_lines l
            where task_id = v_key.task_id and key_hash = v_key.key_hash and state = 'admitted'
              and (select waits_for in ('slot', 'cancel_on') or waits_for = 'worker' and not started and (token is null or to_arm)
                   from signalbox.jobs where execution_id = l.execution_id) is not true
            for update skip locked));
        v_is_held := v_key.spacing is not null and exists (
            select from signalbox.rate_lines where task_id = v_key.task_id and key_hash = v_key.key_hash and state = 'admitted');
        v_next := array(
            select execution_id from signalbox.rate_lines
            where task_id = v_key.task_id and key_hash = v_key.key_hash and state = 'in_line' and not v_is_held order by seq
            limit case when v_key.spacing is null then 1000 else greatest(
                floor(least(date_part('epoch', v_now - v_key.next_at + v_key.spacing), c_poll) / date_part('epoch', v_key.spacing)), 1) end
            for update skip locked);
        update signalbox.rate_lines set state = 'admitted' where execution_id = any (v_next);
        v_admitted := v_admitted || v_next;
        if exists (select from signalbox.rate_lines where task_id = v_key.task_id and key_hash = v_key.key_hash) then
            update signalbox.rate_keys set next_at = v_now + coalesce(v_key.spacing, '0') where task_id = v_key.task_id and key_hash = v_key.key_hash;
        else
            delete from signalbox.rate_keys where task_id = v_key.task_id and key_hash = v_key.key_hash;
        end if;
    end loop;
    perform signalbox.queue_for_slots(v_admitted);
    return v_admitted;
end
$$;
