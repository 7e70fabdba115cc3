-- Records open steps with the answers that their passes have gone on with. What has timed out is given up.
create or replace function signalbox.close_steps(p_actions signalbox.step_action[]) returns void
language plpgsql volatile as $$
declare
    v_now   timestamptz := signalbox.now();
    v_steps signalbox.finished_step[];
begin
    perform signalbox.check_payload(value, 'the result') from unnest(p_actions) where kind = 'answer' and pg_column_size(value) >= 512;
    with closed as (
        delete from signalbox.open_steps o using unnest(p_actions) a
        where a.kind = 'answer' and o.execution_id = any (array[a.execution_id]) and o.step = any (array[a.step])
        returning o.*, a.value
    )
    select array_agg(row(execution_id, (select task_id from signalbox.jobs where execution_id = closed.execution_id), step, kind, began_at,
                         case kind when 'sleep' then greatest(began_at, least(due_at, v_now)) else v_now end,
                         case when kind <> 'sleep' then value end, null,
                         case kind when 'invoke' then signalbox.reached_seq((value ->> 'id')::uuid) end)::signalbox.finished_step)
    into v_steps from closed;
    perform signalbox.add_steps(v_steps);

    v_steps := array(select s from unnest(v_steps) s where result ->> 'error' is not null);
    if v_steps <> '{}' then
        perform signalbox.count_step_failure(execution_id, step) from unnest(v_steps);
        perform signalbox.abandon_step(execution_id, step, 'cancelled at the timeout of its parent''s step ' || step)
        from unnest(v_steps) where result ->> 'status' in ('timed_out', 'ambiguous');
    end if;
end
$$;
